//! What is painted on a figure: a flash, and how far it has faded away.

use crate::style;
use godot::classes::ShaderMaterial;
use godot::classes::shader::Mode;
use godot::prelude::*;
use heft_core::figure::{Coverage, EDGE_UNIFORM, FADE_UNIFORM, FLASH_UNIFORM};

/// How strongly a 2D afterimage is tinted. Below 1, the figure's own art shows through.
const GHOST_TINT: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
pub struct Ink {
    /// The flash's colour, with its strength as alpha.
    pub color: Color,
    pub is_rim: bool,
    /// The fade, and the root of the figure that is fading.
    pub fade: Option<(Fade, InstanceId)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Fade {
    pub mode: FadeMode,
    /// At 1 nothing is left.
    pub amount: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FadeMode {
    /// `grain` is the size of the burnt holes.
    Burn {
        edge: Color,
        grain: f32,
    },
    Fade,
    /// An afterimage, which is see-through from the start by this colour's alpha.
    Ghost(Color),
}

/// Inks with the same key share materials. A fading ink changes in every draw, and so shares none.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct InkKey([u32; 4], bool, Option<InstanceId>);

impl Ink {
    pub const NONE: Self = Self::flash(Color::TRANSPARENT_WHITE, false);

    pub const fn flash(color: Color, is_rim: bool) -> Self {
        Self { color, is_rim, fade: None }
    }

    pub fn key(&self) -> InkKey {
        let Color { r, g, b, a } = self.color;
        match self.fade {
            Some((_, figure)) => InkKey([0; 4], false, Some(figure)),
            None => InkKey([r, g, b, a].map(f32::to_bits), self.is_rim, None),
        }
    }

    pub fn coverage(&self) -> Coverage {
        match self {
            Self { fade: Some(_), .. } => Coverage::Fading,
            Self { is_rim: true, .. } => Coverage::Rim,
            Self { color, .. } if color.a < 1.0 => Coverage::Partial,
            _ => Coverage::Full,
        }
    }

    /// In 3D an afterimage is only a shape, of this colour.
    pub fn ghost(&self) -> Option<Color> {
        let (Fade { mode: FadeMode::Ghost(color), amount }, _) = self.fade? else { return None };
        Some(color.with_alpha(color.a.clamp(0.0, 1.0) * (1.0 - amount)))
    }

    pub fn put_on_copy(&self, material: &mut Gd<ShaderMaterial>) {
        let mut color = self.color;
        if let Some((Fade { mode, mut amount }, _)) = self.fade {
            let (mut edge, mut grain) = (Color::TRANSPARENT_WHITE, 0.0);
            if let FadeMode::Burn { edge: burning, grain: size } = mode {
                (edge, grain) = (burning, size);
            } else if let Some(ghost) = self.ghost() {
                (color, amount) = (ghost.with_alpha(GHOST_TINT), 1.0 - ghost.a);
            }
            let is_pixel_art = style::is_pixel_art()
                && material
                    .get_shader()
                    .is_some_and(|shader| shader.get_mode() == Mode::CANVAS_ITEM);
            let fade = Vector4::new(amount, grain, u8::from(is_pixel_art).into(), 0.0);
            material.set_shader_parameter(FADE_UNIFORM, &fade.to_variant());
            material.set_shader_parameter(EDGE_UNIFORM, &edge.to_variant());
        }
        material.set_shader_parameter(FLASH_UNIFORM, &color.to_variant());
    }

    pub fn put_on_overlay(&self, overlay: &mut Gd<ShaderMaterial>) {
        overlay
            .set_shader_parameter(FLASH_UNIFORM, &self.ghost().unwrap_or(self.color).to_variant());
        overlay.set_shader_parameter("is_rim", &self.is_rim.to_variant());
    }
}

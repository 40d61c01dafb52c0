//! The materials that stand in for a game's own during a flash. Parts that share a material and a
//! colour share its stand-in, which follows the original once in each draw.

use super::ink::{Ink, InkKey};
use super::look::Look;
use super::replica;
use super::shaders::{Shaders, Variation};
use godot::classes::canvas_item_material::{BlendMode, LightMode};
use godot::classes::{
    BaseMaterial3D, CanvasItemMaterial, Material, Shader, ShaderMaterial, StandardMaterial3D,
    shader,
};
use godot::prelude::*;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Materials {
    shaders: Shaders,
    tints: Cache<Tint>,
    overlays: Cache<(Gd<ShaderMaterial>, Option<Look>)>,
    copies: Cache<Gd<BaseMaterial3D>>,
    replicas: Cache<Gd<ShaderMaterial>>,
    last_plain: Option<(Ink, Rid)>,
    blank: Option<Gd<BaseMaterial3D>>,
}

/// What a flash makes of a material.
#[derive(Clone)]
pub enum Tint {
    Material(Gd<ShaderMaterial>),
    /// The part stays as it is.
    Colourless,
    /// The material's shader cannot be copied.
    Unreadable,
}

/// What a stand-in was made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    source: Option<InstanceId>,
    next_pass: Option<InstanceId>,
    ink: InkKey,
}

/// Stand-ins, each with whether this draw has used it yet.
struct Cache<T>(BTreeMap<Key, (T, bool)>);

impl Materials {
    /// The flash for a 2D part with no material, which most are. Found once for each colour in a draw.
    pub fn plain(&mut self, ink: Ink) -> Rid {
        match self.last_plain {
            Some((last_ink, rid)) if last_ink == ink => rid,
            _ => {
                let rid =
                    self.for_item(None, ink).map_or(Rid::Invalid, |material| material.get_rid());
                self.last_plain = Some((ink, rid));
                rid
            }
        }
    }

    /// The flash for a 2D part. `None` leaves the part as it is.
    pub fn for_item(
        &mut self,
        original: Option<&Gd<Material>>,
        ink: Ink,
    ) -> Option<Gd<ShaderMaterial>> {
        match self.tint(original, ink) {
            Tint::Material(material) => Some(material),
            Tint::Colourless => None,
            Tint::Unreadable if original.is_some() => self.for_item(None, ink),
            Tint::Unreadable => None,
        }
    }

    /// `original` with a copy of its shader that ends in the flash.
    pub fn tint(&mut self, original: Option<&Gd<Material>>, ink: Ink) -> Tint {
        let key = Key::new(original.map(Gd::instance_id), None, ink);
        self.tints.get(key, |old| {
            if let (Some(old), None, None) = (&old, original, ink.fade) {
                return old.clone();
            }
            let coverage = ink.coverage();
            let custom =
                original.and_then(|material| material.clone().try_cast::<ShaderMaterial>().ok());
            let shader = custom.as_ref().and_then(|custom| custom.get_shader());
            let variation = match &shader {
                Some(shader) => self.shaders.copy_of(shader, coverage),
                None => self.shaders.plain(&render_modes(original), coverage),
            };
            let (copy, uniforms) = match variation {
                Variation::Tinted(copy, uniforms) => (copy, uniforms),
                Variation::Colourless => return Tint::Colourless,
                Variation::Unreadable => return Tint::Unreadable,
            };
            let mut material = match old {
                Some(Tint::Material(material)) => material,
                _ => ShaderMaterial::new_gd(),
            };
            if material.get_shader().as_ref() != Some(&copy) {
                material.set_shader(&copy);
            }
            if let Some((custom, shader)) = custom.zip(shader) {
                copy_parameters(&mut material, &custom, &shader, &uniforms);
            }
            // An outline pass would be left standing as the surface faded.
            if ink.fade.is_some() && material.get_next_pass().is_some() {
                material.set_next_pass(Gd::null_arg());
            }
            ink.put_on_copy(&mut material);
            Tint::Material(material)
        })
    }

    /// A pass over a surface that has this `look`. `source` is what the look was read from.
    pub fn overlay(
        &mut self,
        source: Option<InstanceId>,
        look: &Look,
        next_pass: Option<&Gd<Material>>,
        ink: Ink,
    ) -> Gd<ShaderMaterial> {
        let key = Key::new(source, next_pass.map(Gd::instance_id), ink);
        let (overlay, _) = self.overlays.get(key, |old| {
            let (mut overlay, old_look) = old.unwrap_or_else(|| (ShaderMaterial::new_gd(), None));
            if old_look.as_ref() != Some(look) {
                look.put_on(&mut overlay, &mut self.shaders);
                overlay.set_next_pass(next_pass);
            }
            ink.put_on_overlay(&mut overlay);
            (overlay, Some(look.clone()))
        });
        overlay
    }

    /// `original` with an overlay as its next pass. The engine has no overlay for one surface alone.
    pub fn with_overlay(&mut self, original: &Gd<BaseMaterial3D>, ink: Ink) -> Gd<BaseMaterial3D> {
        let source = Some(original.instance_id());
        let overlay = self.overlay(
            source,
            &Look::of_material(original),
            original.get_next_pass().as_ref(),
            ink,
        );
        self.copies.get(Key::new(source, None, ink), |old| {
            let mut copy = old.unwrap_or_else(|| original.duplicate_resource());
            // Only the albedo is kept up to date: it is what a game fades as a figure is hit.
            copy.set_albedo(original.get_albedo());
            copy.set_next_pass(&overlay);
            copy
        })
    }

    /// A shader that draws as a standard material or a sprite does, and so can be made to fade.
    pub fn replica(&mut self, source: &Gd<Object>, look: &Look) -> Gd<ShaderMaterial> {
        self.replicas.get(Key::new(Some(source.instance_id()), None, Ink::NONE), |old| {
            let mut material = old.unwrap_or_else(ShaderMaterial::new_gd);
            look.put_on_replica(&mut material, &mut self.shaders);
            replica::paint(&mut material, source);
            material
        })
    }

    /// What the renderer draws a surface with if it has no material.
    pub fn blank(&mut self) -> Gd<BaseMaterial3D> {
        let make = || {
            let mut blank = StandardMaterial3D::new_gd();
            blank.set_albedo(Color::from_rgb(0.6, 0.6, 0.6).linear_to_srgb());
            blank.set_roughness(0.8);
            blank.set_metallic(0.2);
            blank.upcast()
        };
        self.blank.get_or_insert_with(make).clone()
    }

    /// Lets go of the stand-ins that this draw did not use.
    pub fn end_draw(&mut self) {
        self.last_plain = None;
        self.tints.end_draw();
        self.overlays.end_draw();
        self.copies.end_draw();
        self.replicas.end_draw();
    }
}

/// Takes on whatever the game has set, so that a dissolve or a sway goes on through the flash.
fn copy_parameters(
    copy: &mut Gd<ShaderMaterial>,
    original: &Gd<ShaderMaterial>,
    shader: &Gd<Shader>,
    uniforms: &[StringName],
) {
    for name in uniforms {
        let mut value = original.get_shader_parameter(name);
        if value.is_nil() {
            // A VisualShader keeps its textures here.
            value = shader.get_default_texture_parameter(name).to_variant();
        }
        copy.set_shader_parameter(name, &value);
    }
    if shader.get_mode() == shader::Mode::SPATIAL {
        copy.set_next_pass(original.get_next_pass().as_ref());
        copy.set_render_priority(original.get_render_priority());
    }
}

/// The shader language's words for a CanvasItemMaterial.
fn render_modes(original: Option<&Gd<Material>>) -> String {
    let Some(original) =
        original.and_then(|material| material.clone().try_cast::<CanvasItemMaterial>().ok())
    else {
        return "blend_mix".into();
    };
    let blend = match original.get_blend_mode() {
        BlendMode::ADD => "blend_add",
        BlendMode::SUB => "blend_sub",
        BlendMode::MUL => "blend_mul",
        BlendMode::PREMULT_ALPHA => "blend_premul_alpha",
        _ => "blend_mix",
    };
    let light = match original.get_light_mode() {
        LightMode::UNSHADED => ", unshaded",
        LightMode::LIGHT_ONLY => ", light_only",
        _ => "",
    };
    format!("{blend}{light}")
}

impl Key {
    fn new(source: Option<InstanceId>, next_pass: Option<InstanceId>, ink: Ink) -> Self {
        Self { source, next_pass, ink: ink.key() }
    }
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Cache<T> {
    /// `update` is given the last draw's value, if any, the first time that this draw asks.
    fn get(&mut self, key: Key, update: impl FnOnce(Option<T>) -> T) -> T {
        if let Some((value, true)) = self.0.get(&key) {
            return value.clone();
        }
        let value = update(self.0.remove(&key).map(|(old, _)| old));
        self.0.insert(key, (value.clone(), true));
        value
    }

    fn end_draw(&mut self) {
        self.0.retain(|_, (_, is_used)| std::mem::take(is_used));
    }
}

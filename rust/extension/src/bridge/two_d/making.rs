//! Making a Bridge2D's planks, and putting them in place.

use super::art::GeneratedPlank;
use super::plank_node::BridgePlank;
use super::settings::Settings;
use crate::style;
use crate::support::convert::Spatial;
use godot::classes::Sprite2D;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::bridge::hang;

pub fn make(settings: &Settings, index: usize) -> Gd<BridgePlank> {
    let sprite = || {
        let texture = settings.plank_texture.as_ref()?;
        let mut sprite = Sprite2D::new_alloc();
        sprite.set_texture(texture);
        Some(sprite.upcast())
    };
    let art = settings.plank_scene.as_ref().and_then(|scene| scene.instantiate()).or_else(sprite);
    let (mut plank, generated) = match art.map(|art| art.try_cast::<BridgePlank>()) {
        Some(Ok(plank)) => (plank, GeneratedPlank { index, ..GeneratedPlank::default() }),
        art => {
            let (mut plank, art) = (BridgePlank::new_alloc(), art.and_then(Result::err));
            if let Some(art) = &art {
                plank.add_child(art);
            }
            BridgePlank::state(&plank).settings.borrow_mut().size = Vector2::ZERO;
            (
                plank,
                GeneratedPlank {
                    index,
                    wood: art.is_none(),
                    hangs: settings.is_side_view(),
                    rounded: None,
                },
            )
        }
    };
    plank.set_name(&format!("Plank{index}"));
    BridgePlank::state(&plank).generated.set(generated);
    fit(&plank, settings);
    plank
}

/// Brings a plank up to date with its bridge, and keeps its motion.
pub fn fit(node: &Gd<BridgePlank>, settings: &Settings) {
    let (plank, is_side) = (BridgePlank::state(node), settings.is_side_view());
    let sag = DVec3::Y * if is_side { settings.tuning.rest_sag } else { 0.0 };
    let (centre, chord) = hang(
        settings.end_point.to_3d(),
        sag,
        plank.generated.get().index,
        settings.plank_count as usize,
    );
    let (centre, pitch) = (Vector2::from_3d(centre), (chord.length() as f32).max(0.01));
    let size = match is_side {
        true => Vector2::new(pitch, settings.side_thickness as f32),
        false => Vector2::new(settings.plank_width as f32, pitch),
    };
    let (generated, old_size) =
        (plank.generated.get(), std::mem::replace(&mut plank.settings.borrow_mut().size, size));
    plank.settings.borrow_mut().rider_mask = settings.tuning.rider_mask;
    if let Some(mut art) = node.get_children().get(0).and_then(|art| art.try_cast::<Node2D>().ok())
    {
        if generated.hangs {
            art.translate(Vector2::DOWN * (size.y - old_size.y) / 2.0);
        }
        if settings.plank_scene.is_none()
            && let Some(texture) = &settings.plank_texture
        {
            art.set_scale(size / texture.get_size().coord_max(Vector2::ONE));
        }
    }
    // Whichever way the bridge runs, a plank's own "down" points down the screen if it can.
    let along = Vector2::from_3d(chord).try_normalized().unwrap_or(Vector2::DOWN);
    let right = if is_side { along } else { Vector2::new(along.y, -along.x) };
    let right = if right.x < 0.0 { -right } else { right };
    let below_the_deck = Vector2::new(-right.y, right.x)
        * if is_side && !generated.hangs { size.y / 2.0 } else { 0.0 };
    let position = centre + below_the_deck;
    let rounded = (is_side && style::is_pixel_art()).then(|| {
        [(0.0, position.round()), (right.angle(), position)]
            .map(|(angle, origin)| Transform2D::from_angle_origin(angle, origin))
    });
    plank.generated.set(GeneratedPlank { rounded, ..generated });
    match rounded {
        Some([level, _]) => plank.place(level.origin, 0.0),
        None => plank.place(position, right.angle()),
    }
}

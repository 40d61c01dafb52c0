//! What a flash has to copy from a 3D instance in order to cover the same pixels.

use godot::classes::base_material_3d::{Flags, TextureParam, Transparency};
use godot::classes::sprite_base_3d::DrawFlags;
use godot::classes::{
    AnimatedSprite3D, BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D, Sprite3D,
    SpriteBase3D, Texture2D,
};
use godot::prelude::*;

#[derive(Default)]
pub struct Look {
    /// The texture whose alpha shapes it.
    pub outline: Option<Gd<Texture2D>>,
    pub transparency: f32,
    /// A `BaseMaterial3D.BillboardMode`.
    pub billboard: i32,
    pub fixed_size: bool,
    pub no_depth_test: bool,
    pub priority: i32,
    /// Its own shader may put the surface anywhere, so an overlay might not be on top.
    pub moves_vertices: bool,
}

impl Look {
    pub fn of(instance: Gd<GeometryInstance3D>) -> Self {
        let materials: Vec<_> = match_class! { instance.clone(),
            mesh @ MeshInstance3D => (0..mesh.get_surface_override_material_count()).map(|surface| mesh.get_active_material(surface)).collect(),
            _ => vec![instance.get_material_override()],
        };
        let standard = |material: &Gd<Material>| material.clone().try_cast::<BaseMaterial3D>().ok();
        let moves_vertices = materials
            .iter()
            .flatten()
            .any(|material| standard(material).is_none_or(|material| material.is_grow_enabled()));
        let look = match (instance.try_cast::<SpriteBase3D>(), &materials[..]) {
            (Ok(sprite), _) => Self::of_sprite(&sprite),
            // One material covers every surface, so only a mesh with a single one can be cut out.
            (_, [Some(material)]) => {
                standard(material).as_ref().map(Self::of_material).unwrap_or_default()
            }
            _ => Self::default(),
        };
        Self { moves_vertices, ..look }
    }

    fn of_sprite(sprite: &Gd<SpriteBase3D>) -> Self {
        let outline = match_class! { sprite.clone(),
            still @ Sprite3D => still.get_texture(),
            animated @ AnimatedSprite3D => {
                let animation = animated.get_animation();
                let frames = animated.get_sprite_frames().filter(|frames| frames.has_animation(&animation));
                frames.and_then(|frames| frames.get_frame_texture(&animation, animated.get_frame()))
            },
            _ => None,
        };
        Self {
            outline,
            transparency: 1.0 - sprite.get_modulate().a,
            billboard: sprite.get_billboard_mode().ord(),
            fixed_size: sprite.get_draw_flag(DrawFlags::FIXED_SIZE),
            no_depth_test: sprite.get_draw_flag(DrawFlags::DISABLE_DEPTH_TEST),
            priority: sprite.get_render_priority(),
            moves_vertices: false,
        }
    }

    fn of_material(material: &Gd<BaseMaterial3D>) -> Self {
        let has_alpha = material.get_transparency() != Transparency::DISABLED;
        Self {
            outline: material.get_texture(TextureParam::ALBEDO).filter(|_| has_alpha),
            transparency: if has_alpha { 1.0 - material.get_albedo().a } else { 0.0 },
            billboard: material.get_billboard_mode().ord(),
            fixed_size: material.get_flag(Flags::FIXED_SIZE),
            no_depth_test: material.get_flag(Flags::DISABLE_DEPTH_TEST),
            priority: material.get_render_priority(),
            moves_vertices: false,
        }
    }
}

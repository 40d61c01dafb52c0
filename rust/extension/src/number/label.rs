//! The nodes that show numbers.
//!
//! A number is a Label on a canvas layer of Heft's, where no light, fog or glow of the scene reaches
//! it. Only a number that walls are to hide stands in the world.

use super::fonts::Lettering;
use super::screen::Screen;
use crate::support::convert::ToEngine;
use crate::support::stage::Stage;
use crate::support::{Weak, state, tree};
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::control::LayoutDirection;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{
    CanvasLayer, Label as Label2D, Label3D, RenderingServer, Shader, ShaderMaterial, StyleBoxEmpty,
};
use godot::prelude::*;
use heft_core::bridge::Bounds;
use heft_core::view::Rect;
use std::collections::BTreeMap;

pub enum Label {
    Flat(Weak<Label2D>),
    /// The label, and the opacity that its style gives its fill and its outline.
    InWorld(Weak<Label3D>, Vector2),
}

/// The layers, by viewport and order, and the hidden labels that wait on them to be used again.
#[derive(Default)]
pub struct Labels {
    layers: BTreeMap<(InstanceId, i32), Weak<CanvasLayer>>,
    spare: Vec<Label>,
}

struct InWorld(Gd<Shader>);

impl Default for InWorld {
    fn default() -> Self {
        let mut shader = Shader::new_gd();
        shader.set_code(include_str!("in_world.gdshaderinc"));
        Self(shader)
    }
}

impl Labels {
    /// Adding a node runs the game's code.
    pub fn take(&mut self, screen: &Screen) -> Option<Label> {
        let is_flat = screen.depth_layers.is_none();
        let host =
            if is_flat { self.layer(screen)?.as_node() } else { screen.view.viewport.as_node() };
        self.spare.retain(|label| label.node().is_some());
        let is_on_host =
            |label: &Label| label.node().and_then(|node| node.get_parent()) == host.get();
        if let Some(at) = self.spare.iter().rposition(is_on_host) {
            return Some(self.spare.swap_remove(at));
        }
        let (mut host, label) = (host.get()?, Label::new(is_flat));
        adopt(&mut host, label.node()?, "HeftNumber");
        Some(label)
    }

    pub fn put_back(&mut self, label: Label) {
        label.set_visible(false);
        self.spare.push(label);
    }

    pub fn free(self) {
        let layers = self.layers.values().filter_map(Weak::get).map(Gd::upcast::<Node>);
        for mut node in self.spare.iter().filter_map(Label::node).chain(layers) {
            node.queue_free();
        }
    }

    fn layer(&mut self, screen: &Screen) -> Option<Weak<CanvasLayer>> {
        self.layers.retain(|_, layer| layer.is_alive());
        let key = (screen.view.viewport.id(), screen.order());
        if let Some(layer) = self.layers.get(&key) {
            return Some(layer.clone());
        }
        let (mut viewport, mut layer) =
            (screen.view.viewport.get()?.upcast(), CanvasLayer::new_alloc());
        layer.set_layer(key.1);
        self.layers.insert(key, Weak::new(&layer));
        adopt(&mut viewport, layer.upcast(), "HeftNumbers");
        self.layers.get(&key).cloned()
    }
}

/// A Label3D has no switch for fog, and makes its materials anew whenever it changes.
fn keep_out_of_fog(mesh: Rid) {
    let (mut server, shader) = (RenderingServer::singleton(), state::<InWorld>().0.get_rid());
    for surface in 0..server.mesh_get_surface_count(mesh) {
        let material = server.mesh_surface_get_material(mesh, surface);
        server.material_set_shader(material, shader);
    }
}

fn adopt(host: &mut Gd<Node>, mut node: Gd<Node>, name: &str) {
    node.set_name(name);
    node.set_process_mode(ProcessMode::ALWAYS);
    node.set_auto_translate_mode(AutoTranslateMode::DISABLED);
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    tree::add_internal(host, &node);
}

impl Label {
    fn new(is_flat: bool) -> Self {
        if is_flat {
            let mut label = Label2D::new_alloc();
            label.set_layout_direction(LayoutDirection::LTR);
            label.add_theme_stylebox_override("normal", &StyleBoxEmpty::new_gd());
            return Self::Flat(label.into());
        }
        let mut label = Label3D::new_alloc();
        label.set_billboard_mode(BillboardMode::ENABLED);
        label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
        label.set_render_priority(101);
        label.set_outline_render_priority(100);
        Self::InWorld(label.into(), Vector2::ONE)
    }

    /// Draws every digit where the renderer will compile the shaders, but nobody will see.
    pub fn rehearse(lettering: &Lettering, hides: bool, stage: &mut Stage) {
        const DIGITS: &str = "0123456789";
        let (item, corner, size) =
            (stage.item(None), Vector2::DOWN * 8.0, lettering.style.get_font_size());
        let outline = lettering.style.get_outline_size();
        lettering
            .font
            .draw_string_outline_ex(item, corner, DIGITS)
            .font_size(size)
            .size(outline)
            .done();
        lettering.font.draw_string_ex(item, corner, DIGITS).font_size(size).done();
        if hides && stage.wants_3d() {
            let mut label = Self::new(false);
            label.write(&DIGITS.into(), lettering, Some(0));
            if let Self::InWorld(label, _) = label
                && let Some(label) = label.get()
            {
                let mut material = ShaderMaterial::new_gd();
                material.set_shader(&state::<InWorld>().0);
                stage.instance(label.get_base());
                let fogless = stage.instance(label.get_base());
                RenderingServer::singleton()
                    .instance_geometry_set_material_override(fogless, material.get_rid());
                stage.keep(material);
                stage.adopt(label);
            }
        }
    }

    pub fn write(&mut self, text: &GString, lettering: &Lettering, depth_layers: Option<u32>) {
        let style = &lettering.style;
        match self {
            Self::Flat(label) => {
                let Some(mut label) = label.get() else { return };
                label.set_label_settings(style);
                label.set_texture_filter(if lettering.is_crisp {
                    TextureFilter::NEAREST
                } else {
                    TextureFilter::LINEAR
                });
                label.set_text(text);
                label.set_visibility_layer(u32::MAX);
                label.reset_size();
            }
            Self::InWorld(label, alphas) => {
                let Some(mut label) = label.get() else { return };
                label.set_text(text);
                label.set_layer_mask(depth_layers.unwrap_or(0));
                label.set_font(&lettering.font);
                label.set_font_size(style.get_font_size());
                label.set_modulate(style.get_font_color());
                label.set_outline_size(style.get_outline_size());
                label.set_outline_modulate(style.get_outline_color());
                *alphas = Vector2::new(style.get_font_color().a, style.get_outline_color().a);
            }
        }
        self.set_visible(true);
    }

    /// Shows the text in `rect`. A Label3D stands in front of `victim`, so that it is not hidden by it.
    pub fn place(&self, screen: &Screen, rect: Rect, victim: Bounds, opacity: f32) {
        match self {
            Self::Flat(label) => {
                let Some(mut label) = label.get() else { return };
                label.set_position(rect.min.to_engine());
                label.set_modulate(Color::WHITE.with_alpha(opacity));
            }
            Self::InWorld(label, alphas) => {
                let Some((mut label, viewport)) = label.get().zip(screen.view.viewport.get())
                else {
                    return;
                };
                let Some(camera) = viewport.get_camera_3d() else { return };
                let seen =
                    camera.get_camera_transform().affine_inverse() * victim.centre.to_engine();
                let depth = (-seen.z - victim.half.max_element() as f32).max(-seen.z / 2.0);
                let is_orthogonal = camera.get_projection() == ProjectionType::ORTHOGONAL;
                let focal_length =
                    if is_orthogonal { 1.0 } else { camera.get_camera_projection().cols[1].y };
                keep_out_of_fog(label.get_base());
                let (fill, outline) = (label.get_modulate(), label.get_outline_modulate());
                label.set_position(camera.project_position(rect.centre().to_engine(), depth));
                label.set_pixel_size(
                    2.0 / (viewport.get_visible_rect().size.y * focal_length).max(1e-3),
                );
                label.set_modulate(fill.with_alpha(alphas.x * opacity));
                label.set_outline_modulate(outline.with_alpha(alphas.y * opacity));
            }
        }
    }

    fn set_visible(&self, is_visible: bool) {
        if let Some(mut node) = self.node() {
            node.set("visible", &is_visible.to_variant());
        }
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        match self {
            Self::Flat(label) => label.get().map(Gd::upcast),
            Self::InWorld(label, _) => label.get().map(Gd::upcast),
        }
    }
}

//! The node that shows one damage number.
//!
//! It stands in the victim's world, so that it shakes with the view and every split screen sees
//! it, but is turned and sized against the camera, so that it reads the same at any zoom or angle.

use super::fonts;
use crate::style;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::stage::Stage;
use crate::support::tree::{self, Place, Space};
use crate::view::{self, Camera};
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::canvas_item_material::LightMode;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::{AutoTranslateMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{
    CanvasItemMaterial, CanvasLayer, GeometryInstance3D, Label as Label2D, Label3D, LabelSettings,
    RenderingServer, Viewport,
};
use godot::prelude::*;
use heft_core::{DAffine2, DVec2};
use std::sync::atomic::Ordering::Relaxed;

/// Where a victim is drawn.
pub struct Screen {
    viewport: Weak<Viewport>,
    layer: Option<Weak<CanvasLayer>>,
    /// The render layers that the players see there.
    render_layers: u32,
    /// If walls hide it: how far towards the camera to stand, so that the victim itself does not.
    clearance: Option<f32>,
}

/// An internal child of its screen, hidden while it waits in the pool.
pub enum Label {
    /// A Node2D with the Label below it: a Control cannot take just any transform.
    TwoD(Weak<Node2D>, Weak<Label2D>),
    ThreeD(Weak<Label3D>),
}

/// The material of every 2D label. The engine drops its compiled shader with its last user.
pub struct Unlit(Gd<CanvasItemMaterial>);

impl Default for Unlit {
    fn default() -> Self {
        let mut material = CanvasItemMaterial::new_gd();
        material.set_light_mode(LightMode::UNSHADED);
        Self(material)
    }
}

impl Screen {
    pub fn of(victim: &Gd<Node>, place: Place) -> Option<Self> {
        let camera = view::camera_on(victim);
        let viewport =
            camera.as_ref().and_then(Camera::viewport).or_else(|| victim.get_viewport())?;
        Some(Self {
            render_layers: camera.map_or(viewport.get_canvas_cull_mask(), |camera| {
                view::layers_for_players(place, &camera)
            }),
            viewport: Weak::new(&viewport),
            layer: tree::layer_of(victim).as_ref().map(Weak::new),
            clearance: (place.space == Space::ThreeD && style::NUMBERS_HIDE.load(Relaxed))
                .then(|| reach(victim, place)),
        })
    }

    pub fn shares_screen(&self, other: &Self) -> bool {
        self.viewport.id() == other.viewport.id()
    }

    /// Where `place` is on screen.
    pub fn project(&self, place: Place) -> DVec2 {
        if place.space == Space::TwoD {
            return self.canvas().transform_point2(place.point.truncate());
        }
        let (camera, point) = (
            self.viewport.peek().and_then(|viewport| viewport.get_camera_3d()),
            place.point.to_engine(),
        );
        camera
            .filter(|camera| !camera.is_position_behind(point))
            .map_or(DVec2::ZERO, |camera| camera.unproject_position(point).to_core())
    }

    fn host(&self) -> Option<Gd<Node>> {
        let host = match &self.layer {
            Some(layer) => layer.get()?.upcast::<Node>(),
            None => self.viewport.get()?.upcast(),
        };
        host.is_inside_tree().then_some(host)
    }

    fn canvas(&self) -> DAffine2 {
        let canvas = match &self.layer {
            Some(layer) => layer.peek().map(|layer| layer.get_final_transform()),
            None => self.viewport.peek().map(|viewport| viewport.get_canvas_transform()),
        };
        canvas.map_or(DAffine2::IDENTITY, ToCore::to_core)
    }

    /// A point that is drawn in the same spot as `point`, in front of the victim.
    fn clear_of_victim(&self, point: Vector3) -> Vector3 {
        let camera = || self.viewport.peek()?.get_camera_3d();
        let Some((clearance, camera)) = self.clearance.and_then(|own| Some((own, camera()?)))
        else {
            return point;
        };
        let eye = camera.get_camera_transform();
        if camera.get_projection() == ProjectionType::ORTHOGONAL {
            return point + eye.basis.col_c() * clearance;
        }
        point.move_toward(eye.origin, clearance.min(point.distance_to(eye.origin) / 2.0))
    }

    /// The `pixel_size` at which a fixed-size Label3D's pixels are screen pixels.
    fn pixel_size(&self) -> Option<f32> {
        let viewport = self.viewport.peek()?;
        let perspective = viewport
            .get_camera_3d()
            .filter(|camera| camera.get_projection() != ProjectionType::ORTHOGONAL);
        let focal_length =
            perspective.map_or(1.0, |camera| camera.get_camera_projection().cols[1].y);
        Some(2.0 / (viewport.get_visible_rect().size.y * focal_length))
            .filter(|size| size.is_finite())
    }
}

impl Label {
    pub fn new(space: Space, unlit: &Unlit) -> Self {
        let label = if space == Space::TwoD {
            let (mut holder, mut text) = (Node2D::new_alloc(), Label2D::new_alloc());
            text.set_material(&unlit.0);
            holder.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
            holder.add_child(&text);
            Self::TwoD(Weak::new(&holder), Weak::new(&text))
        } else {
            let mut text = Label3D::new_alloc();
            text.set_billboard_mode(BillboardMode::ENABLED);
            text.set_draw_flag(DrawFlags::FIXED_SIZE, true);
            text.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
            text.set_render_priority(101);
            text.set_outline_render_priority(100);
            Self::ThreeD(Weak::new(&text))
        };
        if let Some(mut node) = label.node() {
            node.set_name("HeftNumber");
            node.set_process_mode(ProcessMode::ALWAYS);
            node.set_auto_translate_mode(AutoTranslateMode::DISABLED);
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        }
        label
    }

    pub fn space(&self) -> Space {
        if matches!(self, Self::TwoD(..)) { Space::TwoD } else { Space::ThreeD }
    }

    pub fn is_alive(&self) -> bool {
        self.node().is_some()
    }

    pub fn is_on(&self, screen: &Screen) -> bool {
        self.node().is_some_and(|node| node.is_inside_tree()) && screen.host().is_some()
    }

    /// Puts the label on `screen` and returns its size on screen. Frees it if the screen has gone.
    pub fn show(
        &self,
        screen: &Screen,
        text: &GString,
        style: &Gd<LabelSettings>,
    ) -> Option<DVec2> {
        let node = self.node()?;
        let parent = node.get_parent();
        if parent.is_none() || parent != screen.host() {
            if let Some(mut parent) = parent {
                parent.remove_child(&node);
            }
            let Some(mut host) = screen.host() else {
                self.node()?.free();
                return None;
            };
            tree::add_internal(&mut host, &self.node()?);
        }
        if let Self::ThreeD(label) = self {
            label.get()?.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, screen.clearance.is_none());
        }
        self.write(text, style, screen.render_layers)
    }

    /// Draws every digit where the renderer will compile the shaders, but nobody will see.
    pub fn rehearse(self, style: &Gd<LabelSettings>, stage: &mut Stage) -> Option<()> {
        const DIGITS: &str = "0123456789";
        stage.adopt(self.node()?);
        self.write(&DIGITS.into(), style, 0)?;
        match self {
            Self::TwoD(_, label) => {
                let (item, font) = (stage.item(&label.peek()?.get_material()?), fonts::of(style)?);
                let (corner, size) = (Vector2::DOWN * 8.0, style.get_font_size());
                font.draw_string_outline_ex(item, corner, DIGITS)
                    .font_size(size)
                    .size(style.get_outline_size())
                    .done();
                font.draw_string_ex(item, corner, DIGITS).font_size(size).done();
            }
            Self::ThreeD(label) => _ = stage.instance(label.peek()?.get_base()),
        }
        Some(())
    }

    /// Returns its size on screen.
    fn write(
        &self,
        text: &GString,
        style: &Gd<LabelSettings>,
        render_layers: u32,
    ) -> Option<DVec2> {
        let is_pixel_art = self.space() == Space::TwoD && style::is_pixel_art();
        let font =
            fonts::of(style).map(|font| if is_pixel_art { fonts::crisp(font) } else { font })?;
        let size = font.get_multiline_string_size_ex(text).font_size(style.get_font_size()).done();
        match self {
            Self::TwoD(holder, label) => {
                let mut label = label.get()?;
                let mut style = style.duplicate_resource();
                style.set_font(&font);
                label.set_label_settings(&style);
                label.set_texture_filter(if is_pixel_art {
                    TextureFilter::NEAREST
                } else {
                    TextureFilter::PARENT_NODE
                });
                label.set_text(text);
                label.set_position(if is_pixel_art { (-size / 2.0).round() } else { -size / 2.0 });
                label.set_visibility_layer(render_layers);
                holder.get()?.set_visibility_layer(render_layers);
                holder.get()?.show();
            }
            Self::ThreeD(label) => {
                let mut label = label.get()?;
                label.set_text(text);
                label.set_layer_mask(render_layers);
                label.set_font(&font);
                label.set_font_size(style.get_font_size());
                label.set_modulate(style.get_font_color());
                label.set_outline_size(style.get_outline_size());
                label.set_outline_modulate(style.get_outline_color());
                label.set_meta(
                    "alphas",
                    &Vector2::new(style.get_font_color().a, style.get_outline_color().a)
                        .to_variant(),
                );
                label.show();
            }
        }
        Some(size.to_core() + DVec2::X * (4.0 + f64::from(style.get_outline_size())))
    }

    /// Shows it `offset` screen pixels from `place`.
    pub fn place(&self, screen: &Screen, place: Place, offset: DVec2, opacity: f64) -> Option<()> {
        match self {
            Self::TwoD(holder, _) => {
                let spot = screen.project(place) + offset;
                let spot = if style::is_pixel_art() { spot.round() } else { spot };
                let placed = screen.canvas().inverse() * DAffine2::from_translation(spot);
                let mut holder = holder.get().filter(|_| placed.is_finite())?;
                holder.set_transform(placed.to_engine());
                holder.set_modulate(Color::WHITE.with_alpha(opacity as f32));
            }
            Self::ThreeD(label) => {
                let mut label = label.get()?;
                let alphas = label.get_meta("alphas").try_to::<Vector2>().ok()? * opacity as f32;
                let (fill, outline) = (label.get_modulate(), label.get_outline_modulate());
                label.set_position(screen.clear_of_victim(place.point.to_engine()));
                label.set_pixel_size(screen.pixel_size()?);
                label.set_offset(DVec2::new(offset.x, -offset.y).to_engine());
                label.set_modulate(fill.with_alpha(alphas.x));
                label.set_outline_modulate(outline.with_alpha(alphas.y));
            }
        }
        Some(())
    }

    pub fn hide(&self) {
        if let Some(mut node) = self.node() {
            node.set("visible", &false.to_variant());
        }
    }

    pub fn free(self) {
        if let Some(mut node) = self.node() {
            self.hide();
            node.queue_free();
        }
    }

    fn node(&self) -> Option<Gd<Node>> {
        match self {
            Self::TwoD(holder, _) => holder.get().map(Gd::upcast),
            Self::ThreeD(label) => label.get().map(Gd::upcast),
        }
    }
}

/// How far a 3D victim's meshes reach from `place`, along any one axis.
fn reach(victim: &Gd<Node>, place: Place) -> f32 {
    let mut bounds = Aabb::new(place.point.to_engine(), Vector3::ZERO);
    tree::walk(victim.clone(), |node| {
        if let Ok(mesh) = node.clone().try_cast::<GeometryInstance3D>() {
            bounds = bounds.merge((mesh.get_global_transform() * mesh.get_aabb()).abs());
        }
        true
    });
    let [before, after] =
        [bounds.position, bounds.end()].map(|corner| (corner - place.point.to_engine()).abs());
    before.coord_max(after).to_array().into_iter().fold(0.0, f32::max)
}

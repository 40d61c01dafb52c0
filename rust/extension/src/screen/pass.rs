//! The one quad that draws a view's effects. It is the renderer's alone, and no node.

use super::shown::Order;
use crate::style;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::stage::Stage;
use godot::classes::{RenderingServer, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::screen::{MOST_RINGS, Picture, Rgba, Ring, Tint};

const SOURCE: &str = include_str!("pass.gdshaderinc");

/// The most that the curve across a ring comes to in the shader.
const PEAK_OF_RING: f64 = 0.286;

/// Each variation draws the tints, and is compiled apart so that a frame pays only for what it shows.
#[derive(Clone, Copy, PartialEq)]
enum Variation {
    /// This variation does not read the screen, so the renderer makes no copy of the screen.
    Tint,
    Bend,
    Smear,
    TwoTone,
}

/// Each variation's shader, for smooth art and for pixel art.
#[derive(Default)]
pub struct Shaders([[Option<Gd<Shader>>; 2]; Variation::ALL.len()]);

pub struct Pass {
    canvas: Rid,
    item: Rid,
    material: Gd<ShaderMaterial>,
    shader: Option<(Variation, bool)>,
}

impl Variation {
    const ALL: [Self; 4] = [Self::Tint, Self::Bend, Self::Smear, Self::TwoTone];

    fn of(picture: &Picture) -> Self {
        match picture {
            Picture { two_tone: Some(_), .. } => Self::TwoTone,
            _ if picture.smears() => Self::Smear,
            _ if !picture.rings.is_empty() => Self::Bend,
            _ => Self::Tint,
        }
    }
}

impl Shaders {
    pub fn rehearse(&mut self, stage: &mut Stage) {
        for variation in Variation::ALL {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(self.get(variation, style::is_pixel_art()));
            let item = stage.item(Some(&material.upcast()));
            cover(item, Rect2::new(Vector2::ZERO, Vector2::ONE));
        }
    }

    fn get(&mut self, variation: Variation, is_pixel_art: bool) -> &Gd<Shader> {
        self.0[variation as usize][usize::from(is_pixel_art)].get_or_insert_with(|| {
            let name = ["TINT", "BEND", "SMEAR", "TWO_TONE"][variation as usize];
            let art = if is_pixel_art { "PIXEL_ART" } else { "SMOOTH" };
            let mut shader = Shader::new_gd();
            shader.set_code(&format!("#define {name}\n#define {art}\n{SOURCE}"));
            shader
        })
    }
}

impl Pass {
    pub fn new(viewport: &Gd<Viewport>) -> Self {
        let (mut server, material) = (RenderingServer::singleton(), ShaderMaterial::new_gd());
        let (canvas, item) = (server.canvas_create(), server.canvas_item_create());
        server.viewport_attach_canvas(viewport.get_viewport_rid(), canvas);
        server.canvas_item_set_parent(item, canvas);
        server.canvas_item_set_visibility_layer(item, u32::MAX);
        Self { canvas, item, material, shader: None }
    }

    /// `grid` is the size of a pixel of pixel art and a corner of one, in shares of the screen.
    pub fn draw(
        &mut self,
        viewport: &Gd<Viewport>,
        (layer, place): Order,
        grid: Option<[DVec2; 2]>,
        picture: &Picture,
        shaders: &mut Shaders,
    ) {
        let (mut server, variation) = (RenderingServer::singleton(), Variation::of(picture));
        let shader = (variation, style::is_pixel_art());
        if self.shader.replace(shader) != Some(shader) {
            self.material.set_shader(shaders.get(shader.0, shader.1));
            server.canvas_item_set_material(self.item, self.material.get_rid());
        }
        // Of two canvases in one place the newer is drawn later, and this is the newest.
        server.viewport_set_canvas_stacking(viewport.get_viewport_rid(), self.canvas, layer, place);
        // The margin is for the editor's 2D view, which a preview shakes as a whole.
        let (screen, pan) = (viewport.get_visible_rect(), viewport.get_global_canvas_transform());
        if pan.determinant() != 0.0 {
            cover(self.item, pan.affine_inverse() * screen.grow(screen.size.length()));
        }
        let [size, corner] = grid.unwrap_or_default();
        let size = size.max(screen.size.to_core().recip());
        self.set("grid", vector([size.x, size.y, corner.x, corner.y]));
        self.set("pixels", size.recip().to_engine());
        self.set("to_heights", screen.size / screen.size.y);
        self.fill(picture);
    }

    fn fill(&mut self, picture: &Picture) {
        if let Some(([dark, light], strength, focus)) = picture.two_tone {
            self.set("dark", color(dark).with_alpha(strength as f32));
            self.set("light", color(light));
            self.set("focus", focus.to_engine());
        } else {
            self.set("focus", picture.focus.0.to_engine());
        }
        self.set("wash", tint(&picture.wash));
        self.set("vignette", tint(&picture.vignette));
        self.set("edges", vector(picture.edges));
        let width = picture.vignette_width;
        self.set("vignette_steepness", (width * (2.0 - width)).max(1e-6).recip());
        self.set("smear", (picture.fringes + picture.blur) / 2.0);
        self.set("blur_share", picture.blur / (picture.fringes + picture.blur).max(1e-9));
        let ring = |&Ring { middle, radius, half_thickness, .. }: &Ring| {
            let slope = 0.5 / (radius * half_thickness);
            vector([middle.x, middle.y, slope, slope * radius * radius])
        };
        let unused = Ring { middle: DVec2::ZERO, radius: 1.0, half_thickness: 1.0, shift: 0.0 };
        let rings = || (0..MOST_RINGS).map(|at| picture.rings.get(at).unwrap_or(&unused));
        self.set("rings", rings().map(ring).collect::<PackedVector4Array>());
        let pulls = rings().map(|ring| (ring.shift / ring.radius / PEAK_OF_RING) as f32);
        self.set("ring_pulls", pulls.collect::<PackedFloat32Array>());
    }

    fn set(&mut self, uniform: &str, value: impl ToGodot) {
        self.material.set_shader_parameter(uniform, &value.to_variant());
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut server = RenderingServer::singleton();
        server.free_rid(self.item);
        server.free_rid(self.canvas);
    }
}

fn cover(item: Rid, rect: Rect2) {
    let mut server = RenderingServer::singleton();
    server.canvas_item_clear(item);
    server.canvas_item_add_rect(item, rect, Color::WHITE);
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba(red, green, blue, alpha)
}

fn tint(tint: &Tint) -> Color {
    color(tint.color().extend(tint.strength).as_vec4().to_array())
}

fn vector(values: [f64; 4]) -> Vector4 {
    Vector4::from_array(values.map(|value| value as f32))
}

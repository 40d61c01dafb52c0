//! The default look of a plank.

use crate::bridge::any_bridge::DARK_WOOD;
use crate::style;
use crate::support::role;
use godot::prelude::*;

const WOOD: Color = Color::from_rgb(0.66, 0.44, 0.25);
/// How much each plank is darkened. The list repeats at a length that the eye does not pick out.
const SHADES: [f64; 7] = [0.0, 0.12, 0.04, 0.17, 0.08, 0.0, 0.14];

/// What a Bridge2D notes on a plank that it makes.
#[derive(Clone, Copy, Default)]
pub struct GeneratedPlank {
    /// Its place along the bridge.
    pub index: usize,
    /// Whether the plank draws itself as wood.
    pub wood: bool,
    /// Whether the plank's origin is on its top edge rather than in its middle.
    pub hangs: bool,
    /// In pixel art: where it was put, level and on whole pixels, and where it would be otherwise.
    pub rounded: Option<[Transform2D; 2]>,
}

/// What a plank covers, in its own space.
pub fn outline(size: Vector2, generated: GeneratedPlank) -> Rect2 {
    Rect2::new(Vector2::new(-size.x / 2.0, if generated.hangs { 0.0 } else { -size.y / 2.0 }), size)
}

pub fn draw_plank(node: &mut Gd<Node2D>, size: Vector2, generated: GeneratedPlank) {
    let whole = outline(size, generated);
    if !generated.wood {
        if role::in_editor() {
            node.draw_rect_ex(whole, Color::ORANGE.with_alpha(0.6)).filled(false).done();
        }
        return;
    }
    let shade = generated.index;
    let (wood, line) =
        (WOOD.darkened(SHADES[shade % SHADES.len()]), (size.x.min(size.y) / 8.0).min(1.5));
    let line = if style::is_pixel_art() { line.round().max(1.0) } else { line };
    // The gap between planks runs across the way that riders walk.
    let board = if generated.hangs {
        whole.grow_individual(-line, 0.0, -line, 0.0)
    } else {
        whole.grow_individual(0.0, -line / 2.0, 0.0, -line / 2.0)
    };
    let face = board.grow_individual(-line, 0.0, -line, -line * 1.5);
    let grain = face.position + face.size * Vector2::new(0.15 + 0.11 * (shade % 5) as f32, 0.55);
    for (part, color) in [
        (board, DARK_WOOD),
        (face, wood),
        (Rect2::new(face.position, Vector2::new(face.size.x, line)), wood.lightened(0.25)),
        (Rect2::new(grain, Vector2::new(face.size.x * 0.25, line * 0.7)), wood.darkened(0.2)),
    ] {
        node.draw_rect(if style::is_pixel_art() { on_whole_pixels(part) } else { part }, color);
    }
}

fn on_whole_pixels(rect: Rect2) -> Rect2 {
    let [start, end] =
        [rect.position, rect.end()].map(|corner| (corner + Vector2::splat(0.5)).floor());
    Rect2::new(start, (end - start).coord_max(Vector2::ZERO))
}

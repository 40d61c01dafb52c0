//! The default look of a plank.

use super::plank::Made;
use crate::support::role;
use godot::prelude::*;

pub const DARK_WOOD: Color = Color::from_rgb(0.27, 0.16, 0.1);
const WOOD: Color = Color::from_rgb(0.66, 0.44, 0.25);
/// Repeats at a length that the eye does not pick out.
const SHADES: [f64; 7] = [0.0, 0.12, 0.04, 0.17, 0.08, 0.0, 0.14];

/// What a plank covers, in its own space.
pub fn outline(size: Vector2, made: Made) -> Rect2 {
    Rect2::new(Vector2::new(-size.x / 2.0, if made.hangs { 0.0 } else { -size.y / 2.0 }), size)
}

pub fn draw_plank(node: &mut Gd<Node2D>, size: Vector2, made: Made) {
    let whole = outline(size, made);
    let Some(shade) = made.wood.then_some(made.index) else {
        if role::in_editor() {
            node.draw_rect_ex(whole, Color::ORANGE.with_alpha(0.6)).filled(false).done();
        }
        return;
    };
    let (wood, line) =
        (WOOD.darkened(SHADES[shade % SHADES.len()]), (size.x.min(size.y) / 8.0).min(1.5));
    // The gap between planks runs across the way that riders walk.
    let board = if made.hangs {
        whole.grow_individual(-line, 0.0, -line, 0.0)
    } else {
        whole.grow_individual(0.0, -line / 2.0, 0.0, -line / 2.0)
    };
    let face = board.grow_individual(-line, 0.0, -line, -line * 1.5);
    node.draw_rect(board, DARK_WOOD);
    node.draw_rect(face, wood);
    node.draw_rect(
        Rect2::new(face.position, Vector2::new(face.size.x, line)),
        wood.lightened(0.25),
    );
    let grain = face.position + face.size * Vector2::new(0.15 + 0.11 * (shade % 5) as f32, 0.55);
    node.draw_rect(
        Rect2::new(grain, Vector2::new(face.size.x * 0.25, line * 0.7)),
        wood.darkened(0.2),
    );
}

//! Moving a plank away from where it was placed, and back exactly.

use godot::prelude::*;

/// A plank that is not at rest.
#[derive(Clone, Copy)]
pub struct Placement {
    pub rest: Transform2D,
    written: Transform2D,
    /// Rotation, skew and scale as the game gave them. A matrix does not give them back bit for
    /// bit, nor with the same signs. `None` once the game has changed any of them.
    parts: Option<(f32, f32, Vector2)>,
}

impl Placement {
    pub fn new(node: &Node2D) -> Self {
        let rest = node.get_transform();
        Self {
            rest,
            written: rest,
            parts: Some((node.get_rotation(), node.get_skew(), node.get_scale())),
        }
    }

    /// Takes in a move by the game as a move of the rest pose, and says whether there was one.
    pub fn absorb(&mut self, current: Transform2D) -> bool {
        if current == self.written {
            return false;
        }
        let origin = self.rest.origin + (current.origin - self.written.origin);
        if (current.a, current.b) != (self.written.a, self.written.b) {
            let can_undo = self.written.is_finite() && self.written.determinant() != 0.0;
            self.rest = if can_undo {
                current * self.written.affine_inverse() * self.rest
            } else {
                current
            };
            self.parts = None;
        }
        self.rest.origin = if origin.is_finite() { origin } else { current.origin };
        self.written = current;
        true
    }

    pub fn write(&mut self, node: &mut Node2D, pose: Transform2D) {
        if pose != self.written {
            self.written = pose;
            node.set_transform(pose);
        }
    }

    pub fn restore(self, node: &mut Node2D) {
        node.set_transform(self.rest);
        if let Some((rotation, skew, scale)) = self.parts
            && (node.get_rotation(), node.get_skew(), node.get_scale()) != (rotation, skew, scale)
        {
            node.set_rotation(rotation);
            node.set_skew(skew);
            node.set_scale(scale);
        }
    }
}

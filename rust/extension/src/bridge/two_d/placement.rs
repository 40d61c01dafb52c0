//! Moving a plank away from where it was placed, and back exactly.

use godot::prelude::*;

/// A plank that is not at rest.
#[derive(Clone, Copy)]
pub struct Placement {
    pub rest: Transform2D,
    /// Where Heft last put it.
    pub written: Transform2D,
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

    /// This is a saved format: the two axes and the origin at rest, and then as displaced.
    pub fn pack(self) -> PackedFloat32Array {
        let columns =
            [self.rest, self.written].into_iter().flat_map(|pose| [pose.a, pose.b, pose.origin]);
        columns.flat_map(|column| column.to_array()).collect()
    }

    pub fn unpack(numbers: &PackedFloat32Array) -> Option<Self> {
        let numbers = <[f32; 12]>::try_from(numbers.as_slice()).ok()?;
        let column = |at: usize| Vector2::new(numbers[at], numbers[at + 1]);
        let [rest, written] =
            [0, 6].map(|at| Transform2D::from_cols(column(at), column(at + 2), column(at + 4)));
        (rest.is_finite() && written.is_finite()).then_some(Self { rest, written, parts: None })
    }

    /// Takes in a move by the game as a move of the rest pose, and says whether that moved.
    #[inline]
    pub fn absorb(&mut self, current: Transform2D) -> bool {
        current != self.written && self.follow(current)
    }

    #[cold]
    fn follow(&mut self, current: Transform2D) -> bool {
        // `=` and `+=` cannot be told apart for sure. A value nearer the rest pose than the
        // displaced one is taken as assigned, which is right for a tween or an animation.
        let axis = |rest: f32, written: f32, current: f32| {
            let added = rest + (current - written);
            if (current - rest).abs() < (current - written).abs() || !added.is_finite() {
                current
            } else {
                added
            }
        };
        let (rest, written) = (self.rest, self.written);
        let away =
            |other: Transform2D| current.a.distance_to(other.a) + current.b.distance_to(other.b);
        // Setting any part of a transform rounds the others.
        if away(written) > 1e-5 && away(rest) > 1e-5 {
            let is_added = away(written) < away(rest) && written.determinant() != 0.0;
            self.rest = if is_added { current * written.affine_inverse() * rest } else { current };
            self.parts = None;
        }
        self.rest.origin = Vector2::new(
            axis(rest.origin.x, written.origin.x, current.origin.x),
            axis(rest.origin.y, written.origin.y, current.origin.y),
        );
        self.written = current;
        self.rest != rest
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

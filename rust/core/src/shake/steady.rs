//! Keeping a node still on screen while its view shakes. 2D leaves `z` alone.
//!
//! A shake on a camera's properties is seen by scripts. So a node that a script places from the
//! camera, such as a crosshair at the mouse, has last frame's shake in its position already, and one
//! that stands by itself does not. Which kind a node is shows in whether its steps follow the shake's.

use glam::{DAffine3, DVec3};

/// What a shake has done to a view. Each is a transform of the world that moves as the view did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Jolt {
    /// The part that is on the camera's properties.
    pub on_camera: DAffine3,
    /// As much of `on_camera` as the steady node inherits, by being below the camera.
    pub inherited: DAffine3,
    /// The part that is only drawn.
    pub drawn: DAffine3,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Steadier {
    /// The node's position at the last draw, and the shake that scripts had seen by then.
    last: Option<(DVec3, DAffine3)>,
    /// The shake on the camera at the last draw, which scripts have seen since.
    seen: DAffine3,
    /// Sums over the frames: the node's step times the shake's, and the shake's step squared.
    agreement: f64,
    evidence: f64,
}

impl Steadier {
    /// The transform of the world to draw the node with, given where it is.
    pub fn correction(&mut self, jolt: Jolt, position: DVec3) -> DAffine3 {
        let inverse = jolt.inherited.inverse();
        let position = inverse.transform_point3(position);
        let seen = std::mem::replace(&mut self.seen, jolt.on_camera);
        if let Some((last, seen_before)) = self.last.replace((position, seen)) {
            let shake_step = (seen * seen_before.inverse()).transform_point3(last) - last;
            self.agreement += (position - last).dot(shake_step);
            self.evidence += shake_step.length_squared();
        }
        let follows = self.agreement > self.evidence / 2.0;
        jolt.drawn * jolt.on_camera * if follows { seen.inverse() * inverse } else { inverse }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, prelude::*};

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_kind_of_node_stays_where_it_is_on_screen(
            kind in 0..3,
            shakes in vec((1.0..30.0, -30.0..30.0, -0.1..0.1), 20),
        ) {
            let (mut steadier, mut seen, rest) = (Steadier::default(), DAffine3::IDENTITY, DVec3::new(90.0, 40.0, 0.0));
            for (x, y, roll) in shakes {
                let turn = DAffine3::from_rotation_z(roll);
                let on_camera = DAffine3::from_translation(DVec3::new(x, y, 0.0)) * turn;
                let drawn = DAffine3::from_translation(DVec3::new(y, x, 0.0));
                let (inherited, position) = match kind {
                    0 => (DAffine3::IDENTITY, rest),
                    1 => (turn, turn.transform_point3(rest)),
                    _ => (DAffine3::IDENTITY, seen.transform_point3(rest)),
                };
                let correction = steadier.correction(Jolt { on_camera, inherited, drawn }, position);
                let on_screen = ((drawn * on_camera).inverse() * correction).transform_point3(position);
                prop_assert!(on_screen.distance(rest) < 1e-6);
                seen = on_camera;
            }
        }
    }
}

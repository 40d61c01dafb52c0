//! Taking a rigid body through a physics step at its own rate.
//!
//! A space has one step for all. A body at rate `r` follows its usual path if, for that step, its
//! velocities are `r` times their own and its accelerations `r²` times.

use glam::DVec3;

/// A body that has been still for this long is at rest, and not at the top of an arc.
const RESTING_SECONDS: f64 = 0.1;
/// Godot's default for sleep: 8° a second.
const STILL_SPIN: f64 = 0.14;

#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub linear: DVec3,
    pub angular: DVec3,
}

/// What physics does to a body that touches nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Medium {
    pub gravity: DVec3,
    pub linear_damp: f64,
    pub angular_damp: f64,
    /// The step that physics is about to take.
    pub seconds: f64,
    /// The length of a step at full speed.
    pub usual_seconds: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dilation {
    still_seconds: f64,
    /// In the body's own time, from the start of one step to the start of the next.
    acceleration: DVec3,
    step: Step,
}

#[derive(Clone, Copy, Debug, Default)]
struct Step {
    rate: f64,
    own_seconds: f64,
    from: DVec3,
    /// A greater change of velocity than this is a collision.
    most_change: f64,
    /// Added to the body's velocity for the step. Physics accelerates a body before it moves it, so the
    /// height of an arc would otherwise depend on the length of the steps.
    lead: DVec3,
}

impl Dilation {
    /// A body at rest is left alone, so that it can go to sleep.
    pub fn is_at_rest(&mut self, own: Motion, still_speed: f64, own_seconds: f64) -> bool {
        let is_still = own.linear.length() < still_speed && own.angular.length() < STILL_SPIN;
        self.still_seconds = if is_still { self.still_seconds + own_seconds } else { 0.0 };
        self.still_seconds > RESTING_SECONDS
    }

    /// The motion to give the body for the step.
    pub fn enter(&mut self, own: Motion, rate: f64, medium: &Medium) -> Motion {
        let Medium { gravity, linear_damp, angular_damp, seconds, usual_seconds } = *medium;
        let own_seconds = rate * seconds;
        let kept = |damp: f64, seconds: f64| (1.0 - damp * seconds).max(1e-3);
        let own_kept = |damp: f64| kept(damp, usual_seconds).powf(own_seconds / usual_seconds);
        let falling = gravity - own.linear * linear_damp;
        let acceleration = (own.linear - self.step.from) / self.step.own_seconds.max(1e-9);
        let is_like = |other: DVec3| acceleration.distance(other) < other.length() / 4.0;
        let is_steady = is_like(self.acceleration) || is_like(falling);
        let steady = if is_steady { acceleration } else { DVec3::ZERO };
        let lead = steady * (usual_seconds - own_seconds) / 2.0;
        let most_change = 1.5 * steady.length().max(falling.length()) * own_seconds;
        self.acceleration = acceleration;
        self.step = Step { rate, own_seconds, from: own.linear, most_change, lead };
        // In steps of the usual length, what gravity adds in one is damped in the next.
        let damped_fall = gravity * linear_damp * own_seconds * (own_seconds - usual_seconds) / 2.0;
        // Physics is about to damp all that it is given, for the whole of its step.
        Motion {
            linear: (own.linear * own_kept(linear_damp) - damped_fall + lead) * rate
                / kept(linear_damp, seconds),
            angular: own.angular * own_kept(angular_damp) * rate / kept(angular_damp, seconds),
        }
    }

    /// The body's own motion, from the motion that the step has left it with.
    pub fn leave(&self, stepped: Motion) -> Motion {
        let Step { rate, from, most_change, lead, .. } = self.step;
        let (linear, angular) = (stepped.linear / rate, stepped.angular / rate);
        // A collision has used up the lead.
        let has_collided = (linear - lead).distance(from) > most_change;
        Motion { linear: if has_collided { linear } else { linear - lead }, angular }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// The top of a throw's arc, and how long it takes to get there.
    fn top(rate: f64, damp: f64) -> (f64, f64) {
        let (seconds, gravity) = (1.0 / 60.0, DVec3::Y * -980.0);
        let medium = Medium {
            gravity,
            linear_damp: damp,
            angular_damp: 0.0,
            seconds,
            usual_seconds: seconds,
        };
        let mut own = Motion { linear: DVec3::Y * 600.0, ..Motion::default() };
        let (mut dilation, mut height, mut age) = (Dilation::default(), 0.0, 0.0);
        while own.linear.y > 0.0 {
            assert!(!dilation.is_at_rest(own, 2.0, rate * seconds));
            let mut motion = dilation.enter(own, rate, &medium);
            motion.linear =
                motion.linear * (1.0 - damp * seconds) + gravity * rate * rate * seconds;
            (height, age) = (height + motion.linear.y.max(0.0) * seconds, age + seconds);
            own = dilation.leave(motion);
        }
        (height, age)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_throw_is_as_high_and_takes_as_long_as_its_rate_implies(rate in 0.05..4.0, damp in 0.0..0.3) {
            let ((height, seconds), (usual_height, usual_seconds)) = (top(rate, damp), top(1.0, damp));
            prop_assert!((height / usual_height - 1.0).abs() < 0.03, "{height} {usual_height}");
            prop_assert!((seconds * rate - usual_seconds).abs() <= rate.max(1.0) / 60.0 + 0.01);
        }
    }
}

//! Ways of moving towards a target that give the same motion at any frame rate.

use std::f64::consts::PI;

/// Falls from 1, overshoots by about a fifth and is exactly 0 from `progress` 1 on.
pub fn rebound(progress: f64) -> f64 {
    if progress >= 1.0 {
        return 0.0;
    }
    (1.5 * PI * progress).cos() * (1.0 - progress).powi(2)
}

/// Falls from 1 with no overshoot, and is exactly 0 from `progress` 1 on.
pub fn settle(progress: f64) -> f64 {
    let progress = progress.min(1.0);
    (1.0 - progress).powi(2) * (1.0 + progress)
}

/// Rises from 0 to 1 in the first quarter, as a knock does, and eases back to 0.
pub fn out_and_back(progress: f64) -> f64 {
    const OUT: f64 = 0.25;
    if progress < OUT {
        return 1.0 - (1.0 - progress / OUT).powi(2);
    }
    1.0 - ease((progress - OUT) / (1.0 - OUT))
}

/// Rises from 0 to 1, gently at both ends.
pub fn ease(progress: f64) -> f64 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// The share of the way to cover in `seconds`, for a value that covers `per_frame` at 60 fps.
pub fn blend(per_frame: f64, seconds: f64) -> f64 {
    1.0 - (1.0 - per_frame).powf(60.0 * seconds)
}

/// One step of a damped spring, solved exactly, so that no stiffness or step can make it diverge.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpringStep([f64; 4]);

impl SpringStep {
    /// `response_seconds` is half an undamped swing. `bounce` runs from 0 (none) to below 1.
    pub fn new(response_seconds: f64, bounce: f64, seconds: f64) -> Self {
        let natural = PI / response_seconds;
        let damping = natural * (1.0 - bounce).min(0.9999);
        let damped = (natural * natural - damping * damping).sqrt();
        let fade = (-damping * seconds).exp();
        let (sin, cos) = (damped * seconds).sin_cos();
        let (sin, cos) = (fade * sin / damped, fade * cos);
        Self([cos + damping * sin, sin, -natural * natural * sin, cos - damping * sin])
    }

    /// The next value and velocity.
    pub fn apply(self, value: f64, velocity: f64, target: f64) -> (f64, f64) {
        let ([a, b, c, d], gap) = (self.0, value - target);
        (target + a * gap + b * velocity, c * gap + d * velocity)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn rebound_starts_full_overshoots_and_ends_at_zero() {
        assert_eq!((rebound(0.0), rebound(1.0)), (1.0, 0.0));
        assert!((-0.25..-0.1).contains(&rebound(0.5)));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn two_half_steps_make_a_whole(response in 0.02..2.0, bounce in 0.0..0.95, seconds in 0.0..1.0) {
            let half = SpringStep::new(response, bounce, seconds / 2.0);
            let (value, velocity) = half.apply(0.0, 0.0, 16.0);
            let whole = SpringStep::new(response, bounce, seconds).apply(0.0, 0.0, 16.0).0;
            prop_assert!((half.apply(value, velocity, 16.0).0 - whole).abs() < 1e-6);
            prop_assert!((-1e-9..=32.0).contains(&whole));
        }
    }
}

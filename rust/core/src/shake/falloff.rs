//! How a shake weakens with distance.

/// How far `distance` is from the inner radius (0) to the outer (1), or `None` beyond that.
pub fn reach(distance: f64, inner: f64, outer: f64) -> Option<f64> {
    if distance <= inner {
        return Some(0.0);
    }
    (distance < outer).then(|| (distance - inner) / (outer - inner))
}

/// The trauma that shows `share` of the amplitude that `trauma` would.
pub fn trauma_for_share(trauma: f64, share: f64, power: f64) -> f64 {
    trauma * share.powf(power.recip())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn reach_runs_between_the_radii() {
        assert_eq!([5.0, 20.0, 30.0].map(|at| reach(at, 10.0, 30.0)), [Some(0.0), Some(0.5), None]);
        assert_eq!(reach(11.0, 10.0, 5.0), None);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_share_applies_to_the_amplitude(trauma in 0.0..1.0f64, share in 0.0..1.0, power in 0.1..8.0) {
            let amplitude = trauma_for_share(trauma, share, power).powf(power);
            prop_assert!((amplitude - share * trauma.powf(power)).abs() < 1e-9);
        }
    }
}

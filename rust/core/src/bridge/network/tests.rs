use super::*;
use crate::bridge::{MAX_SPREAD, Motion, RopeRule, Units, sub_steps};
use proptest::{collection::vec, prelude::*};

struct Rig {
    network: Network,
    motions: Vec<Motion>,
}

impl Rig {
    /// Planks 1 to `count` in a row.
    fn chain(count: usize, rope: Option<RopeRule>) -> Self {
        let mut network = Network::default();
        (0..count).for_each(|_| _ = network.add());
        let end = if rope.is_some() { Link::Anchor } else { Link::Free };
        let link = |to| if (1..=count).contains(&to) { Link::Plank(to) } else { end };
        for plank in 1..=count {
            network.configure(
                plank,
                Rule::default(),
                rope.map(|rule| Rope::new(rule, plank - 1, count, 24.0, true, Units::PIXELS)),
            );
            network.link(plank, [link(plank - 1), link(plank + 1)]);
        }
        Self { network, motions: vec![Motion::default(); count + 1] }
    }

    fn load(&mut self, plank: PlankId, weight: f64, off_center: f64) {
        self.network.set_standing_load(Load { plank, weight, off_center });
    }

    fn run(&mut self, frames: usize, fps: f64) {
        for _ in 0..frames {
            let moved = |plank: PlankId, motion| self.motions[plank] = motion;
            self.network.advance(sub_steps(1.0 / fps), |_| 1.0 / fps, |_, _, _| {}, moved);
        }
    }

    fn is_flat_and_asleep(&self) -> bool {
        self.network.is_asleep() && self.motions.iter().all(|motion| !motion.is_displaced())
    }
}

#[test]
fn settles_on_the_published_table_and_sleeps_there() {
    let mut rig = Rig::chain(61, None);
    rig.load(31, 1.0, 1.0);
    rig.run(1800, 60.0);
    for (away, (sink, tilt)) in
        [(1.118, 9.285), (0.427, 6.377), (0.163, 4.379), (0.062, 3.008)].into_iter().enumerate()
    {
        let motion = rig.motions[31 + away];
        assert!(
            (motion.sink - sink).abs() < 5e-4 && (motion.tilt_degrees - tilt).abs() < 5e-4,
            "{motion:?}"
        );
    }
    assert!(rig.network.is_asleep());
}

#[test]
fn a_load_wakes_only_the_planks_near_it() {
    for rope in [None, Some(RopeRule::default())] {
        let mut rig = Rig::chain(5000, rope);
        rig.load(2500, 1.0, 1.0);
        rig.run(20, 60.0);
        assert!((5..120).contains(&rig.network.awake.len()));
    }
}

#[test]
fn a_rope_sags_by_its_depth_and_spread() {
    let mut rig = Rig::chain(101, Some(RopeRule::default()));
    rig.load(51, 1.0, 0.0);
    rig.run(300, 60.0);
    assert!(
        (rig.motions[51].sink - 16.0).abs() < 1e-3 && (rig.motions[52].sink - 12.8).abs() < 1e-3
    );
    rig.load(51, 0.0, 0.0);
    rig.run(300, 60.0);
    assert!(rig.is_flat_and_asleep());
}

#[test]
fn a_round_dip_is_as_deep_and_flatter_underfoot() {
    let sinks = |roundness, loaded| {
        let mut rig = Rig::chain(16, Some(RopeRule { roundness, ..RopeRule::default() }));
        rig.load(loaded, 1.0, 0.0);
        rig.run(300, 60.0);
        rig.motions.iter().map(|motion| motion.sink).collect::<Vec<_>>()
    };
    for loaded in 1..=16 {
        assert!((sinks(1.0, loaded)[loaded] - sinks(0.0, loaded)[loaded]).abs() < 1e-3);
    }
    let bend = |sinks: Vec<f64>| 2.0 * sinks[8] - sinks[7] - sinks[9];
    assert!(bend(sinks(1.0, 8)) < 0.4 * bend(sinks(0.0, 8)));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_links_at_the_largest_spread_come_back_to_rest(links in vec((0..=8usize, 0..=8usize), 8), gone in 1..=8usize) {
        let mut rig = Rig::chain(8, None);
        let rule = Rule { sink_spread: MAX_SPREAD, tilt_spread: MAX_SPREAD, response: 1.0, ..Rule::default() };
        for (plank, (up, down)) in (1..).zip(links) {
            rig.network.configure(plank, rule, None);
            rig.network.link(plank, [up, down].map(|to| if to == 0 { Link::Free } else { Link::Plank(to) }));
            rig.load(plank, 1.0, 1.0);
        }
        rig.run(600, 60.0);
        prop_assert!(rig.motions.iter().all(|motion| motion.sink < 126.0));
        (1..=8).for_each(|plank| rig.load(plank, 0.0, 0.0));
        rig.network.remove(gone);
        rig.motions[gone] = Motion::default();
        rig.run(900, 60.0);
        prop_assert!(rig.is_flat_and_asleep());
    }

    #[test]
    fn frame_rates_agree(plank in 1..=15usize, sixths in 1..6usize, side_view: bool) {
        let [slow, fast] = [30, 144].map(|fps| {
            let mut rig = Rig::chain(15, side_view.then(RopeRule::default));
            rig.load(plank, 1.0, 1.0);
            rig.run(fps * sixths / 6, fps as f64);
            rig.motions
        });
        let peak = slow.iter().map(|motion| motion.sink).fold(0.0, f64::max);
        prop_assert!(slow.iter().zip(&fast).all(|(slow, fast)| (slow.sink - fast.sink).abs() < 0.005 * peak));
    }
}

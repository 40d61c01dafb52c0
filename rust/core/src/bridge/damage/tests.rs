use super::*;
use glam::DVec3;
use proptest::prelude::*;

const FALL: Fall = Fall {
    down: Some(DVec3::Y),
    is_3d: false,
    stays_level: false,
    units: crate::bridge::Units::PIXELS,
};

fn rest(index: usize) -> DAffine3 {
    DAffine3::from_translation(DVec3::X * (10.0 + 20.0 * index as f64))
}

/// Six planks that are cut after the second, while they sag by `depth`.
fn cut_deck(depth: f64) -> Damage {
    let plank = |index| {
        let sink = depth * (1.0 - (index as f64 - 2.5).abs() / 3.0);
        let start = DAffine3::from_translation(DVec3::Y * sink) * rest(index);
        Hanging { index: Some(index), rest: rest(index), start }
    };
    let (mut damage, anchors) = (Damage::default(), [DVec3::ZERO, DVec3::X * 120.0]);
    damage
        .cut(1, |split| Some(Collapse::new(anchors, (0..6).map(plank).collect(), DVec3::Y, split)));
    damage
}

#[test]
fn halves_hang_from_their_anchors_and_the_middle_falls() {
    let mut damage = cut_deck(0.0);
    assert_eq!(damage.hanging(3), Some(rest(3)));
    damage.cut(3, |_| None);
    let drawn: BTreeMap<_, _> = damage.animate(9.0, FALL, &rest).into_iter().collect();
    assert!(!damage.is_moving() && drawn[&2].opacity == 0.0 && drawn[&3].opacity == 0.0);
    assert!(drawn[&1].pose.translation.abs_diff_eq(DVec3::new(0.0, 30.0, 0.0), 1e-9));
    assert!(drawn[&4].pose.translation.abs_diff_eq(DVec3::new(120.0, 30.0, 0.0), 1e-9));
}

#[test]
fn damage_follows_its_planks_when_one_is_taken_away() {
    let mut damage = Damage::default();
    damage.cut(4, |_| None);
    damage.snap(1);
    damage.snap(3);
    damage.renumber(&|index| (index != 1).then(|| index - usize::from(index > 1)));
    assert!(damage.is_cut_after(3) && damage.broken().iter().eq([&2]));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_cut_deck_falls_from_where_it_was_and_hangs_at_its_own_length(depth in 0.0..40.0) {
        let mut damage = cut_deck(depth);
        let height = |damage: &Damage| damage.hanging(2).unwrap().translation.y;
        prop_assert!((height(&damage) - depth * 5.0 / 6.0).abs() < 1e-9);
        for _ in 0..15 {
            let before = height(&damage);
            damage.animate(1.0 / 60.0, FALL, &rest);
            prop_assert!(height(&damage) > before);
        }
        damage.animate(9.0, FALL, &rest);
        prop_assert!((height(&damage) - 70.0).abs() < 1e-9);
    }

    #[test]
    fn a_collapse_takes_each_plank_once_and_on_time(from in 0..12usize, pace in 1.0..200.0, fps in 20.0..240.0) {
        let mut damage = Damage::default();
        damage.crumble(from, 12, pace, 0.2);
        let mut heard = Vec::new();
        for frame in 1..=(13.0 * fps) as usize {
            heard.extend(damage.count_down(1.0 / fps).into_iter().map(|event| (event, frame as f64 / fps)));
        }
        for index in 0..12usize {
            let reached = index.abs_diff(from) as f64 / pace;
            for (event, due) in [(DamageEvent::Trembled(index), reached), (DamageEvent::Broke(index), reached + 0.2)] {
                let times: Vec<_> = heard.iter().filter(|(other, _)| *other == event).collect();
                prop_assert!(times.len() == 1 && (-1e-5..=1.001 / fps).contains(&(times[0].1 - due)));
            }
        }
        prop_assert_eq!((heard.len(), heard[24].0), (25, DamageEvent::Crumbled));
    }
}

use super::*;
use crate::bridge::{DeckRule, Hull, Layout, Plank, RopeRule, Rule, Slab, Units, hang, row_link};
use glam::{DAffine3, DVec3};
use proptest::{collection::vec, prelude::*};

const SPAN: SpanId = 7;
const COUNT: usize = 16;

/// A deck of 384 pixels along x, with y pointing down.
struct Rig {
    simulation: Simulation,
    units: Units,
    feet: Vec<Foot>,
    motions: [Motion; COUNT],
    slabs: [Option<Slab>; COUNT],
    events: Vec<Event>,
    /// How far ahead a body needs exact slabs. At first that is the whole deck.
    foresight_seconds: f64,
}

impl Rig {
    fn new(units: Units, follows: bool, width: f64, rope: RopeRule) -> Self {
        let mut simulation = Simulation::default();
        let ids: Vec<_> = (0..COUNT).map(|_| simulation.add_plank()).collect();
        let plank = |index| Plank {
            id: ids[index],
            rest: DAffine3::from_cols(
                DVec3::Z,
                DVec3::X,
                DVec3::Y,
                hang(DVec3::X * units.of(384.0), DVec3::ZERO, index, COUNT).0,
            ),
            size: DVec3::new(width, 24.0, 8.0) * units.of(1.0),
            layers: 1,
            links: [0, 1].map(|side| row_link(&ids, index, side, true)),
            rule: Rule::default(),
        };
        let rope = RopeRule { depth: units.of(rope.depth), ..rope };
        let deck =
            Some(DeckRule { rope, anchored: true, layers: 1, follows, ..DeckRule::default() });
        let planks = (0..COUNT).map(plank).collect();
        simulation
            .lay_out(SPAN, Layout { planks, deck, units, is_bridge: true, is_automatic: true });
        simulation.locate(SPAN, Some(Site { world: 1, to_world: DAffine3::IDENTITY }));
        let (motions, slabs) = ([Motion::REST; COUNT], [None; COUNT]);
        Self {
            simulation,
            units,
            feet: Vec::new(),
            motions,
            slabs,
            events: Vec::new(),
            foresight_seconds: 1.0,
        }
    }

    fn side_view(follows: bool) -> Self {
        Self::new(Units::PIXELS, follows, 0.0, RopeRule::default())
    }

    /// A rigid box of 20 pixels whose bottom is at this point, given in pixels.
    fn add_box(&mut self, x: f64, y: f64, z: f64) -> &mut Foot {
        let id = self.feet.len() as u64;
        let corners = [(-10.0, 0.0), (10.0, 0.0), (-10.0, -20.0), (10.0, -20.0)];
        let mut body = Body::new(id, true);
        body.hull =
            Hull(corners.map(|(x, y)| (DVec3::new(x, y, 0.0) * self.units.of(1.0), 0.0)).into());
        body.pose = DAffine3::from_translation(DVec3::new(x, y, z) * self.units.of(1.0));
        (body.up, body.layers, body.mask) = (DVec3::NEG_Y, 1, 1);
        self.feet.push(Foot { world: Some(1), ..Foot::new(id, Some(body)) });
        &mut self.feet[id as usize]
    }

    fn body(&mut self, at: usize) -> &mut Body {
        self.feet[at].body.as_mut().unwrap()
    }

    /// Frames at 60 fps, each with one tick.
    fn run(&mut self, frames: usize) {
        let mut feet: Vec<_> = self.feet.iter_mut().collect();
        for _ in 0..frames {
            for foot in &mut feet {
                self.simulation.begin_tick(foot, 1.0 / 60.0);
            }
            for clock in [Clock::Ticks, Clock::Frames] {
                let step = Step {
                    clock,
                    seconds: 1.0 / 60.0,
                    seconds_for: &|_| 1.0 / 60.0,
                    tick_fraction: 1.0,
                };
                self.simulation.step(&mut feet, &step);
            }
            self.simulation.watch(
                SPAN,
                &feet,
                &Vec::from_iter(0..feet.len()),
                self.foresight_seconds,
            );
            for (index, slab) in self.simulation.commit_deck(SPAN) {
                self.slabs[index] = slab;
            }
            self.simulation.show(&mut feet, &|_| 1.0);
            for change in self.simulation.moves.drain(..) {
                self.motions[change.index] = change.motion;
            }
            self.events.append(&mut self.simulation.events);
        }
    }

    fn count(&self, is_wanted: fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }
}

#[test]
fn a_body_that_the_deck_does_not_stop_lands_only_on_a_floor_of_its_own() {
    for (mask, is_on_floor, lands) in [(1, false, true), (2, false, false), (2, true, true)] {
        let mut rig = Rig::side_view(false);
        rig.add_box(180.0, -30.0, 0.0);
        (rig.body(0).mask, rig.body(0).velocity) = (mask, DVec3::Y * 300.0);
        rig.run(3);
        (rig.body(0).pose.translation.y, rig.body(0).is_on_floor) = (0.0, is_on_floor);
        rig.run(1);
        assert_eq!(
            rig.count(|event| matches!(event, Event::Landed { speed: 300.0, .. })),
            usize::from(lands)
        );
    }
}

#[test]
fn a_plank_is_overloaded_by_a_stack_or_a_push_but_not_by_a_landing() {
    let overloads = |rig: &mut Rig| {
        rig.events.clear();
        rig.run(1);
        rig.count(|event| matches!(event, Event::Overloaded { index: 7, weight: 2.0, .. }))
    };
    let mut rig = Rig::side_view(false);
    rig.simulation.tune(SPAN, 0.0, Some(1.5));
    rig.add_box(190.0, 0.0, 0.0);
    rig.body(0).velocity.y = 2000.0;
    assert_eq!(overloads(&mut rig), 0);
    rig.simulation.push(SPAN, DVec3::X * 180.0, 1.0);
    assert_eq!(overloads(&mut rig), 1);
    rig.run(9);
    assert_eq!(overloads(&mut rig), 0);
    rig.add_box(190.0, -20.0, 0.0);
    assert_eq!(overloads(&mut rig), 1);
}

#[test]
fn a_box_over_a_hole_loads_the_lip_that_it_reaches() {
    for (x, loaded) in [(170.0, Some(6)), (180.0, None), (189.0, Some(8))] {
        let mut rig = Rig::side_view(false);
        rig.simulation.set_broken(SPAN, &[7].into());
        rig.add_box(x, 0.0, 0.0);
        rig.run(1);
        assert_eq!(rig.feet[0].standing().map(|(_, footing)| footing.main.index), loaded);
    }
}

#[test]
fn planks_that_are_held_down_rise_once_there_is_room() {
    let mut rig = Rig::side_view(true);
    rig.add_box(180.0, 0.0, 0.0);
    rig.run(200);
    rig.feet[0].weight = 0.0;
    let step =
        Step { clock: Clock::Ticks, seconds: 0.1, seconds_for: &|_| 0.1, tick_fraction: 1.0 };
    let mut feet: Vec<_> = rig.feet.iter_mut().collect();
    rig.simulation.step(&mut feet, &step);
    let passenger =
        rig.simulation.passengers(SPAN, &feet, &Vec::from_iter(0..feet.len())).remove(0);
    assert!(passenger.rise > 10.0 && passenger.planks.contains(&7));
    rig.simulation.hold_down(SPAN, &passenger, 1.0);
    assert!(
        (0.5..1.1).contains(
            &rig.simulation.passengers(SPAN, &feet, &Vec::from_iter(0..feet.len()))[0].rise
        )
    );
    rig.feet.clear();
    rig.run(400);
    assert!(rig.simulation.is_asleep() && rig.motions == [Motion::REST; COUNT]);
}

#[test]
fn slabs_are_exact_near_a_body_and_close_enough_elsewhere() {
    let [mut exact, mut lazy] = [true; 2].map(Rig::side_view);
    lazy.foresight_seconds = 1.0 / 60.0;
    let mut neglect = 0.0f64;
    for frame in 0..400 {
        for rig in [&mut exact, &mut lazy] {
            if frame == 0 {
                rig.add_box(60.0, 0.0, 0.0);
            }
            rig.body(0).pose.translation.x = 60.0 + 5.0 * f64::from(frame.min(50));
            rig.run(1);
        }
        let x = lazy.body(0).pose.translation.x;
        for (slab, exact) in lazy.slabs.iter().flatten().zip(exact.slabs.iter().flatten()) {
            let error = slab.shifts_from(exact).map(DVec3::length).into_iter().fold(0.0, f64::max);
            let is_near = (slab.top[0][0].x + 12.0 - x).abs() < 32.0;
            assert!(error < if is_near || frame == 399 { 0.05 } else { 3.05 });
            neglect = neglect.max(error);
        }
    }
    assert!(neglect > 1.0);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_walk_enters_steps_on_each_plank_in_order_and_leaves_it_at_rest(speed in 60.0..2300.0f64, follows: bool) {
        let mut rig = Rig::side_view(follows);
        rig.add_box(-80.0, 0.0, 0.0);
        for _ in 0..(520.0 / speed * 60.0) as usize {
            rig.body(0).pose.translation.x += speed / 60.0;
            rig.run(1);
        }
        rig.run(400);
        let stepped = rig.events.iter().filter_map(|event| match event {
            Event::SteppedOn { index, .. } => Some(*index),
            _ => None,
        });
        prop_assert!(stepped.eq(0..COUNT));
        prop_assert_eq!(rig.count(|event| matches!(event, Event::Entered { .. })), 1);
        prop_assert_eq!(rig.count(|event| matches!(event, Event::Exited { .. })), 1);
        prop_assert!(rig.simulation.is_asleep() && rig.motions == [Motion::REST; COUNT]);
    }

    #[test]
    fn metres_move_as_pixels_do(x in 5.0..379.0, z in -40.0..40.0, fall in 0.0..2000.0, frames in 1..40usize) {
        let [pixels, metres] = [Units::PIXELS, Units::METRES].map(|units| {
            let mut rig = Rig::new(units, true, 80.0, RopeRule::default());
            rig.add_box(x, 0.0, z);
            rig.body(0).velocity.y = units.of(fall);
            rig.run(frames);
            rig
        });
        prop_assert_eq!(pixels.events.len(), metres.events.len());
        for (pixels, metres) in pixels.motions.iter().zip(metres.motions) {
            prop_assert!((pixels.sink - metres.sink * 50.0).abs() < 0.05);
            prop_assert!((pixels.tilt_degrees - metres.tilt_degrees).abs() < 0.05);
            prop_assert!(pixels.tilt_degrees * z >= 0.0);
        }
    }

    #[test]
    fn a_stack_of_any_height_weighs_and_sinks_as_one(height in 1..20usize, x in 100.0..280.0, lean in -3.0..3.0) {
        let (mut stacked, mut heavy) = (Rig::side_view(false), Rig::side_view(false));
        for level in (0..height).rev() {
            stacked.add_box(x + lean * level as f64, -20.0 * level as f64, 0.0).weight = 0.2;
        }
        heavy.add_box(x, 0.0, 0.0).weight = 0.2 * height as f64;
        [&mut stacked, &mut heavy].into_iter().for_each(|rig| rig.run(200));
        let sink = |foot: &Foot| foot.underfoot().unwrap().surface.motion.sink;
        prop_assert!(stacked.feet.iter().all(|foot| (sink(foot) - sink(&heavy.feet[0])).abs() < 1e-6));
        prop_assert_eq!(stacked.count(|event| matches!(event, Event::Entered { .. })), 1);
    }

    #[test]
    fn a_solid_deck_has_no_step_and_no_wall_under_any_load(loads in vec((0.0..384.0, 0.0..30.0), 1..5), spread in 0.0..0.99, roundness in 0.0..1.0) {
        let mut rig = Rig::new(Units::PIXELS, true, 0.0, RopeRule { spread, roundness, ..RopeRule::default() });
        loads.into_iter().for_each(|(x, weight)| rig.add_box(x, 0.0, 0.0).weight = weight);
        for _ in 0..30 {
            rig.run(1);
            let mut edge = DVec3::ZERO;
            for [near, far] in rig.slabs.map(|slab| slab.unwrap().top.map(|edge| edge[0])) {
                prop_assert!(near.distance(edge) < 0.05 && (far.y - near.y).abs() < far.x - near.x, "{near} {far}");
                edge = far;
            }
            prop_assert_eq!(edge, DVec3::X * 384.0);
        }
    }

    #[test]
    fn wind_sways_a_deck_and_leaves_it_exactly_at_rest(wind in 0.1..4.0, follows: bool) {
        let mut rig = Rig::new(Units::METRES, follows, 80.0, RopeRule::default());
        rig.simulation.tune(SPAN, wind, None);
        let mut widest = 0.0f64;
        for _ in 0..300 {
            rig.run(1);
            widest = widest.max(rig.motions[8].swing.abs());
        }
        prop_assert!((0.1..0.2).contains(&(widest / wind)));
        rig.simulation.tune(SPAN, 0.0, None);
        rig.run(200);
        prop_assert!(rig.simulation.is_asleep() && rig.motions == [Motion::REST; COUNT]);
    }
}

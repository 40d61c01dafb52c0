use super::*;
use proptest::{collection::vec, prelude::*, sample::select};

/// The sums of the engine's main loop, with `physics_jitter_fix` at 0.
struct Loop {
    bank: TickBank,
    next: Outlook,
    saved_seconds: f64,
    /// The game time that `_process` has been given, and the ticks that have run.
    processed: f64,
    ticks: u32,
}

impl Loop {
    fn new(fps: u32, ticks_per_second: u32, is_interpolating: bool) -> Self {
        let next = Outlook {
            ticks_per_second,
            most_ticks: 8,
            time_scale: 1.0,
            is_stopped: false,
            forced_tick_speed: Some(1.0),
            seconds: f64::from(fps).recip(),
            margin_seconds: 1e-6,
            may_stall: false,
            is_interpolating,
        };
        Self { bank: TickBank::default(), next, saved_seconds: 0.0, processed: 0.0, ticks: 0 }
    }

    /// Returns how many ticks the frame had. Each must have the usual length.
    fn frame(&mut self, is_stopped: bool) -> u32 {
        let time_scale = if is_stopped { 1e-10 } else { 1.0 };
        let plan = self.bank.plan(&Outlook { is_stopped, time_scale, ..self.next });
        let (game_rate, seconds) = (self.next.ticks_per_second, self.next.seconds);
        let rate = f64::from(plan.map_or(game_rate, |plan| plan.ticks_per_second));
        let scale = plan.map_or(1.0, |plan| plan.time_scale);
        self.saved_seconds += seconds;
        let ticks = (self.saved_seconds * rate).floor();
        self.saved_seconds -= ticks / rate;
        assert!(ticks == 0.0 || (scale / rate * f64::from(game_rate) - 1.0).abs() < 1e-15);
        self.bank.record(plan, game_rate, seconds, self.saved_seconds * rate);
        self.processed += seconds * scale;
        self.ticks += ticks as u32;
        ticks as u32
    }

    fn frames(&mut self, count: usize, is_stopped: bool) -> Vec<u32> {
        (0..count).map(|_| self.frame(is_stopped)).collect()
    }
}

#[test]
fn a_thaws_tick_is_the_usual_one_to_the_last_bit() {
    for rate in 1..=60 {
        let scale = scale_for_usual_tick(rate, 60, 1.0);
        assert_eq!(1.0 / f64::from(rate) * scale, 1.0 / 60.0, "at {rate}");
    }
}

#[test]
fn a_stop_of_several_seconds_has_one_real_tick_in_each() {
    let mut engine = Loop::new(60, 60, false);
    assert_eq!(engine.frames(200, true).iter().sum::<u32>(), 3);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn in_step_no_frame_misses_its_tick_once_they_are_back(stops in vec(1..55usize, 1..8), per_frame in 1..=2u32) {
        let mut engine = Loop::new(60, 60 * per_frame, false);
        for frames in stops {
            prop_assert_eq!(engine.frames(frames, true), vec![0; frames]);
            let after = engine.frames(40, false);
            let back = after.iter().position(|&ticks| ticks > 0).unwrap();
            prop_assert!(back <= 4 && after[back..].iter().all(|&ticks| ticks == per_frame), "{after:?}");
            prop_assert_eq!(engine.bank.stage, None);
        }
    }

    #[test]
    fn process_keeps_up_with_physics_however_many_stops_there_are(
        stops in vec((0.02..0.2f64, 0.1..0.5f64), 60),
        fps in select(&[30u32, 60, 75, 144, 240][..]),
        is_interpolating: bool,
    ) {
        let mut engine = Loop::new(fps, 60, is_interpolating);
        for (stopped, playing) in stops {
            engine.frames((stopped * f64::from(fps)).ceil() as usize, true);
            engine.frames((playing * f64::from(fps)).ceil() as usize, false);
        }
        engine.frames(fps as usize, false);
        let behind = f64::from(engine.ticks) / 60.0 - engine.processed;
        prop_assert!(behind.abs() < 0.02 + 4.0 / f64::from(fps.min(60)), "{behind}");
        prop_assert_eq!(engine.bank.stage, None);
    }
}

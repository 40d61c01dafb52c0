use super::*;
use proptest::{collection::vec, option, prelude::*};

/// A game that runs at a fixed rate and notes which frames were stopped.
struct Game {
    freezes: Freezes<u8>,
    fps: f64,
    share: f64,
    stopped: Vec<bool>,
}

impl Game {
    fn new(fps: u32, share: f64) -> Self {
        Self { freezes: Freezes::default(), fps: fps.into(), share, stopped: Vec::new() }
    }

    /// Runs one frame, with these hits in the middle of it.
    fn frame(&mut self, hits: &[f64]) {
        let frame = Frame::exact(1.0 / self.fps);
        self.freezes.begin_frame(None);
        self.stopped.push(self.freezes.lowest_scale().is_some());
        for &seconds in hits {
            self.freezes.request_hit_stop(seconds, HIT_STOP_SCALE, self.share, frame);
        }
        self.freezes.end_frame(frame, self.share, |_| true);
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..self.frames(seconds) {
            self.frame(&[]);
        }
    }

    /// Lands one hit, and returns for how many frames it stopped the game.
    fn hit(&mut self, seconds: f64) -> usize {
        self.frame(&[seconds]);
        let start = self.stopped.len();
        while !self.freezes.is_empty() {
            self.frame(&[]);
        }
        self.stopped.len() - start
    }

    fn frames(&self, seconds: f64) -> usize {
        (seconds * self.fps - 1e-4).ceil() as usize
    }

    fn stop_lengths(&self) -> Vec<usize> {
        self.stopped
            .split(|stopped| !stopped)
            .map(<[_]>::len)
            .filter(|&frames| frames > 0)
            .collect()
    }

    fn stopped_share(&self) -> f64 {
        self.stop_lengths().iter().sum::<usize>() as f64 / self.stopped.len() as f64
    }
}

#[test]
fn one_gun_is_within_the_budget_from_the_second_second_on() {
    let mut game = Game::new(60, 0.2);
    for frame in 0..1200 {
        game.frame(if frame % 6 == 0 { &[0.05] } else { &[] });
        assert!(frame < 120 || game.stopped_share() <= 0.2, "frame {frame}");
    }
    assert!(game.stopped_share() > 0.18);
    assert!(game.stop_lengths().iter().all(|&frames| frames == 3));
}

#[test]
fn a_crowd_of_light_hits_takes_at_most_a_twentieth_of_the_time() {
    let mut game = Game::new(60, 0.2);
    for frame in 0..3600 {
        game.frame(if frame % 2 == 0 { &[0.05] } else { &[] });
        assert!(frame < 540 || game.stopped_share() <= 0.05, "frame {frame}");
    }
    assert!(game.stop_lengths().len() > 20);
}

#[test]
fn every_heavy_hit_among_gunfire_plays_whole() {
    for frames_apart in [45, 60, 100, 400] {
        let mut game = Game::new(60, 0.2);
        for frame in 0..2400 {
            if frame == 1200 {
                game.stopped.clear();
            }
            game.frame(if frame % frames_apart == 10 { &[0.05, 0.12] } else { &[0.05] });
        }
        game.wait(0.2);
        let heavy = (1200..2400).filter(|frame| frame % frames_apart == 10).count();
        assert_eq!(game.stop_lengths().iter().filter(|&&frames| frames >= 8).count(), heavy);
    }
}

#[test]
fn a_budget_of_none_leaves_only_finishers_and_one_of_all_leaves_everything() {
    let (mut none, mut all) = (Game::new(60, 0.0), Game::new(60, 1.0));
    assert!((0..50).all(|_| none.hit(0.1) == 0 && all.hit(0.1) == 6));
    none.freezes.request(Source::Finisher, 0.1, HIT_STOP_SCALE);
    assert_eq!(none.freezes.lowest_scale(), Some(HIT_STOP_SCALE));
}

#[test]
fn finishers_run_up_no_more_debt_than_a_combo() {
    let mut game = Game::new(60, 0.2);
    for _ in 0..20 {
        game.freezes.request(Source::Finisher, 1.0, HIT_STOP_SCALE);
        game.wait(1.0);
    }
    assert_eq!(game.stopped_share(), 1.0);
    game.wait(2.1);
    assert!((0..8).all(|_| game.hit(0.05) == 3));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_lone_hit_is_exact(seconds in 0.001..1.0, fps in 30..240u32, share in 0.01..1.0) {
        let mut game = Game::new(fps, share);
        prop_assert_eq!(game.hit(seconds), game.frames(seconds));
    }

    #[test]
    fn a_combo_after_any_load_and_a_quiet_spell_is_exact(
        load in vec(0.0..0.15, 0..300), parts in vec((0.05..1.0, 0.0..0.3), 1..9), fps in 30..240u32,
    ) {
        let mut game = Game::new(fps, 0.2);
        for seconds in load {
            game.frame(&[seconds]);
        }
        game.wait(3.0);
        let whole: f64 = parts.iter().map(|(part, _)| part).sum();
        for (part, gap) in parts {
            let seconds = 0.4 * part / whole;
            prop_assert_eq!(game.hit(seconds), game.frames(seconds));
            game.wait(gap);
        }
    }

    #[test]
    fn any_sustained_load_keeps_to_the_budget_without_stutter(
        pattern in vec(option::weighted(0.3, 0.005..0.3), 1..200), fps in 30..145u32, share in 0.1..0.5,
    ) {
        let mut game = Game::new(fps, share);
        let frames = game.frames(120.0);
        for hit in pattern.iter().cycle().take(frames) {
            game.frame(hit.as_slice());
        }
        // What was lent may be outstanding at the end.
        prop_assert!(game.stopped_share() <= share + 0.7 / 120.0, "{}", game.stopped_share());

        let mut flood = Game::new(fps, share);
        for (frame, hit) in pattern.iter().cycle().take(frames).enumerate() {
            flood.frame(&[hit.unwrap_or(0.001)]);
            if frame == frames / 2 {
                flood.wait(0.3);
                flood.stopped.clear();
            }
        }
        let lengths = flood.stop_lengths();
        prop_assert!(lengths.iter().rev().skip(1).all(|&frames| frames > 1), "{lengths:?}");
    }

    #[test]
    fn the_lowest_running_scale_wins_and_each_owner_ends_once(
        requests in vec((option::of(0..4u8), 1..30usize, 0..4u8), 1..12),
    ) {
        let mut freezes = Freezes::default();
        for &(owner, frames, scale) in &requests {
            freezes.request(owner.map_or(Source::Nobody, Source::Owner), frames as f64 / 60.0, scale.into());
        }
        // An owner's requests are one freeze, as long as the longest.
        let length = |&(owner, frames, _): &(Option<u8>, usize, u8)| {
            let merged = requests.iter().filter(|other| owner.is_some() && other.0 == owner);
            merged.map(|other| other.1).fold(frames, usize::max)
        };
        let mut ended = Vec::new();
        for frame in 0..31 {
            freezes.begin_frame(None);
            let running = requests.iter().filter(|request| length(request) > frame);
            prop_assert_eq!(freezes.lowest_scale(), running.map(|request| request.2).min().map(f64::from));
            ended.extend(freezes.end_frame(Frame::exact(1.0 / 60.0), 0.2, |_| true));
        }
        let mut owners: Vec<_> = requests.iter().filter_map(|request| request.0).collect();
        owners.sort();
        owners.dedup();
        ended.sort();
        prop_assert_eq!(ended, owners);
    }
}

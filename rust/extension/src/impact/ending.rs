//! Telling a HeftPlayer when its hit has played out.

use super::playing::Playing;
use crate::frame::pause::Owner;
use crate::frame::{Feature, Tick};
use crate::knock;
use crate::support::{Crossing, IdMap, Weak, state};
use godot::prelude::*;
use std::cell::RefCell;

pub const FEATURE: Feature = Feature { name: "impact", advance, crossed, clear, ..Feature::NONE };

/// The hit that is playing out, by HeftPlayer.
#[derive(Default)]
struct Endings(RefCell<IdMap<Ending>>);

struct Ending {
    player: Weak<Node>,
    /// What is left of the parts that play through a stop.
    unscaled_seconds: f64,
    /// What is left of the knock, which waits for a stop to end.
    game_seconds: f64,
}

/// Has `player` emit `finished` once this hit and its earlier ones are over.
pub fn announce(player: &Weak<Node>, playing: &Playing) {
    if !player.is_inside_tree() {
        return;
    }
    let (distance, height) = playing.throw_distances();
    let thrown = match playing.settings.knock_duration {
        seconds if height > 0.0 => knock::hop_seconds(seconds),
        seconds if distance > 0.0 && playing.hit.direction.is_some() => seconds,
        _ => 0.0,
    };
    let state = state::<Endings>();
    let mut endings = state.0.borrow_mut();
    let new = || Ending { player: player.clone(), unscaled_seconds: 0.0, game_seconds: 0.0 };
    let ending = endings.entry(player.id()).or_insert_with(new);
    ending.unscaled_seconds = ending.unscaled_seconds.max(playing.seconds_on_victim());
    ending.game_seconds = ending.game_seconds.max(thrown);
}

fn advance(tick: &Tick) {
    let state = state::<Endings>();
    let over: Vec<_> =
        state.0.borrow_mut().extract_if(.., |_, ending| ending.is_over(tick)).collect();
    for (_, ending) in over {
        ending.player.emit("finished", &[]);
    }
}

fn crossed(node: &Gd<Node>, crossing: Crossing) {
    if crossing == Crossing::Left {
        state::<Endings>().0.borrow_mut().remove(&node.instance_id_unchecked());
    }
}

fn clear(node: &Gd<Node>) {
    if let Some(ending) = state::<Endings>().0.borrow_mut().get_mut(&node.instance_id_unchecked()) {
        (ending.unscaled_seconds, ending.game_seconds) = (0.0, 0.0);
    }
}

impl Ending {
    fn is_over(&mut self, tick: &Tick) -> bool {
        let Some(player) = self.player.peek() else { return true };
        let was_over = self.unscaled_seconds <= 0.0 && self.game_seconds <= 0.0;
        if !tick.waits(Owner::Node(player)) {
            self.unscaled_seconds -= tick.unscaled.seconds;
            if player.can_process() {
                self.game_seconds -= tick.game_seconds(self.player.id());
            }
        }
        was_over
    }
}

//! Keeping Heft out of the simulation of an online game.

use crate::binding::check::Call;
use crate::frame::{self, Feature};
use crate::support::{Classed, role, state};
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{MultiplayerApi, OfflineMultiplayerPeer};
use godot::prelude::*;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

pub const FEATURE: Feature = Feature { name: "cosmetic", begin: |_| follow(), ..Feature::NONE };

/// What [`is_on`] said at the start of the frame, for other threads to read.
static WAS_ON: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
struct State {
    /// `None` until the game sets `Heft.cosmetic_only`.
    choice: Cell<Option<bool>>,
}

/// Whether `Heft.cosmetic_only` is on. Then nothing may change the time scale, and no bridge may
/// move a body.
pub fn is_on() -> bool {
    if !role::in_game() {
        return WAS_ON.load(Ordering::Relaxed);
    }
    let is_tree_online = || frame::tree().is_some_and(|tree| is_online(tree.get_multiplayer()));
    state::<State>().choice.get().unwrap_or_else(is_tree_online)
}

/// Whether this peer may hold or move `node`.
pub fn may_act_on(node: &Gd<Node>) -> bool {
    match state::<State>().choice.get() {
        Some(is_on) => !is_on,
        None => !is_online(node.get_multiplayer()) || node.is_multiplayer_authority(),
    }
}

pub fn choose(is_on: bool) {
    if Call::begin("Heft.set_cosmetic_only", None).is_some() {
        state::<State>().choice.set(Some(is_on));
        announce(is_on);
    }
}

/// Runs `end` if `Heft.cosmetic_only` is on. For a feature's `refresh` step.
pub fn enforce(end: fn()) {
    if is_on() {
        end();
    }
}

fn follow() {
    let is_on = is_on();
    if is_on != WAS_ON.load(Ordering::Relaxed) {
        announce(is_on);
    }
}

fn announce(is_on: bool) {
    WAS_ON.store(is_on, Ordering::Relaxed);
    frame::each(|feature| (feature.refresh)());
}

fn is_online(multiplayer: Option<Gd<MultiplayerApi>>) -> bool {
    let Some(peer) = multiplayer.and_then(|api| api.get_multiplayer_peer()) else { return false };
    !peer.is::<OfflineMultiplayerPeer>()
        && peer.get_connection_status() != ConnectionStatus::DISCONNECTED
}

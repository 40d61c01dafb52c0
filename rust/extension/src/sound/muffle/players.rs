//! The game's audio players, and what a muffle has changed on them.
//!
//! A player's own values are kept in its metadata, so that a copy or a saved scene gets them back too.

use super::twins;
use crate::frame::{self, Census};
use crate::support::tree::Space;
use crate::support::{Classed, Crossing, Native, Weak};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    AudioStreamPlayer, AudioStreamPlayer2D, AudioStreamPlayer3D, ProjectSettings,
};
use godot::prelude::*;

/// A saved format: the bus that the game gave the player.
const OWN_BUS: &str = "_heft_own_bus";
/// A saved format: a Vector2 of the `pitch_scale` that the game gave the player, and the one put in its place.
const OWN_PITCH: &str = "_heft_own_pitch";
/// The same for `volume_db`.
const OWN_VOLUME: &str = "_heft_own_volume";
const PLAYBACK_SETTING: &str = "audio/general/default_playback_type";
const PLAYBACK_DEFAULT: i64 = 0;
const PLAYBACK_SAMPLE: i64 = 2;

#[derive(Default)]
pub struct Players(Census);

pub struct Player(Weak<Node>);

/// The three kinds of player share the names of their properties, but no base class.
fn is_player(node: &Gd<Node>) -> bool {
    node.is::<AudioStreamPlayer>()
        || node.is::<AudioStreamPlayer2D>()
        || node.is::<AudioStreamPlayer3D>()
}

impl Players {
    pub fn all(&self) -> impl Iterator<Item = Player> {
        self.0.all(is_player).into_iter().map(Player)
    }

    pub fn note(&self, node: &Gd<Node>, crossing: Crossing) {
        self.0.note(node, crossing, is_player);
        if is_player(node) {
            Player(Weak::new(node)).restore();
        }
    }
}

impl Player {
    pub fn id(&self) -> InstanceId {
        self.0.id()
    }

    /// The bus that the game gave the player. `None` if the player has been freed.
    pub fn own_bus(&self) -> Option<StringName> {
        let bus: StringName = self.0.peek()?.native("bus").try_to().ok()?;
        let Some(noted) = self.noted::<StringName>(OWN_BUS) else { return Some(bus) };
        // The engine answers with the first bus for one that is not there, such as a removed twin.
        let is_sent = twins::is_twin(&bus) || (bus == "Master" && !twins::exists_for(&noted));
        Some(if is_sent { noted } else { bus })
    }

    /// Sends the player to the twin of its own bus. With no `twin`, sends it back to that bus.
    pub fn send(&self, own_bus: &StringName, twin: Option<StringName>) {
        let Some(mut node) = self.0.get() else { return };
        let (is_sent, bus) =
            (node.has_meta(OWN_BUS), twin.as_ref().unwrap_or(own_bus).to_variant());
        if (twin.is_none() && !is_sent) || (twin.is_some() && node.native("bus") == bus) {
            return;
        }
        node.set_native("bus", &bus);
        node.set_meta(OWN_BUS, &if twin.is_some() { own_bus.to_variant() } else { Variant::nil() });
    }

    /// A positional player takes a new bus or pitch only in a physics tick, and a stop has none.
    pub fn catch_up(&self) {
        if let Some(mut node) = self.0.get()
            && Space::of(&node).is_some_and(frame::can_ask_physics)
            && node.is_physics_processing_internal()
            && node.can_process()
        {
            node.notify(NodeNotification::INTERNAL_PHYSICS_PROCESS);
        }
    }

    /// Multiplies the player's `pitch_scale`, to take back the part of the server's speed that it is spared.
    pub fn correct_pitch(&self, times: f32) {
        self.adjust("pitch_scale", OWN_PITCH, (times != 1.0).then_some(&|pitch| pitch * times));
    }

    pub fn duck(&self, decibels: f32) {
        self.adjust(
            "volume_db",
            OWN_VOLUME,
            (decibels != 0.0).then_some(&|volume| volume - decibels),
        );
    }

    /// With no `change`, puts back the game's own value.
    fn adjust(&self, property: &str, key: &str, change: Option<&dyn Fn(f32) -> f32>) {
        let noted = self.noted::<Vector2>(key);
        if change.is_none() && noted.is_none() {
            return;
        }
        let Some(mut node) = self.0.get() else { return };
        let now: f32 = node.native(property).try_to().unwrap_or(1.0);
        // A value that is very near to ours was made from ours, as by a fade that uses `+=`.
        let own = match noted {
            Some(Vector2 { x: own, y: ours }) if (now - ours).abs() <= (own - ours).abs() / 8.0 => {
                own + (now - ours)
            }
            _ => now,
        };
        let written = change.map_or(own, |change| change(own));
        node.set_native(property, &written.to_variant());
        let note =
            if change.is_some() { Vector2::new(own, written).to_variant() } else { Variant::nil() };
        node.set_meta(key, &note);
    }

    fn restore(&self) {
        if self.noted::<StringName>(OWN_BUS).is_some()
            && let Some(bus) = self.own_bus()
        {
            self.send(&bus, None);
        }
        self.correct_pitch(1.0);
        self.duck(0.0);
    }

    fn noted<T: FromGodot>(&self, name: &str) -> Option<T> {
        let node = self.0.peek()?;
        node.has_meta(name).then(|| node.get_meta(name))?.try_to().ok()
    }

    /// A browser plays a sample by itself. No filter or speed reaches it, and it cannot change bus.
    pub fn plays_samples(&self) -> bool {
        if !cfg!(target_family = "wasm") {
            return false;
        }
        let Some(node) = self.0.peek() else { return false };
        let by_default = || {
            ProjectSettings::singleton().get_setting_with_override(PLAYBACK_SETTING).booleanize()
        };
        let kind: i64 = node.native("playback_type").try_to().unwrap_or(0);
        let stream = node.native("stream").try_to::<Gd<Object>>();
        (kind == PLAYBACK_SAMPLE || (kind == PLAYBACK_DEFAULT && by_default()))
            && stream.ok().is_none_or(|mut stream| stream.call("can_be_sampled", &[]).booleanize())
    }
}

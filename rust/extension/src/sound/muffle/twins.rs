//! The buses that a muffle adds. They come after the game's, whose indices so stay as they are.

use crate::frame;
use godot::classes::audio_effect_filter::FilterDb;
use godot::classes::{AudioEffectLowPassFilter, AudioServer, Engine};
use godot::prelude::*;
use heft_core::sound::Dullness;

const PREFIX: &str = "HeftMuffle ";
/// The engine's own limit.
const MOST_BUSES: i32 = 255;
/// A positional player changes bus only in a physics tick, and the mixer then fades it over.
const LINGER_TICKS: u64 = 2;
const LINGER_SECONDS: f64 = 0.05;

#[derive(Default)]
pub struct Twins(Vec<Twin>);

struct Twin {
    bus: StringName,
    name: StringName,
    filter: Gd<AudioEffectLowPassFilter>,
    last_use: Option<LastUse>,
}

#[derive(Clone, Copy)]
struct LastUse {
    frame: u64,
    physics_tick: u64,
    time: f64,
}

pub fn is_twin(bus: &StringName) -> bool {
    bus.begins_with(PREFIX)
}

pub fn exists_for(bus: &StringName) -> bool {
    AudioServer::singleton().get_bus_index(&format!("{PREFIX}{bus}")) > 0
}

/// Whether `bus` is one of `names`, in any letter case, or sends its sound through one.
pub fn feeds(bus: &StringName, names: &[GString]) -> bool {
    let server = AudioServer::singleton();
    // A bus that does not send to an earlier one goes to the first.
    let next = |&at: &i32| {
        let send = server.get_bus_index(&server.get_bus_send(at));
        (at > 0).then_some(if (0..at).contains(&send) { send } else { 0 })
    };
    std::iter::successors(Some(server.get_bus_index(bus).max(0)), next)
        .any(|at| names.iter().any(|name| name.to_lower() == server.get_bus_name(at).to_lower()))
}

impl Twins {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name of the twin of `bus`, made this dull. `None` if there is no room for another bus.
    pub fn of(&mut self, bus: &StringName, dullness: Dullness) -> Option<StringName> {
        if self.0.iter().all(|twin| twin.bus != *bus) {
            let (name, mut filter) = (format!("{PREFIX}{bus}"), AudioEffectLowPassFilter::new_gd());
            filter.set_db(FilterDb::FILTER_12DB);
            self.0.push(Twin { bus: bus.clone(), name: (&name).into(), filter, last_use: None });
        }
        let twin = self.0.iter_mut().find(|twin| twin.bus == *bus)?;
        if twin.last_use.is_none_or(|last| last.frame != frame::index()) {
            let at = twin.index()?;
            AudioServer::singleton().set_bus_volume_db(at, -dullness.duck_db as f32);
            twin.filter.set_cutoff(dullness.cutoff_hz as f32);
            twin.last_use = Some(LastUse {
                frame: frame::index(),
                physics_tick: Engine::singleton().get_physics_frames(),
                time: frame::now(),
            });
        }
        Some(twin.name.clone())
    }

    pub fn remove_unused(&mut self) {
        let (mut server, tick) =
            (AudioServer::singleton(), Engine::singleton().get_physics_frames());
        let is_spent = |twin: &mut Twin| {
            twin.last_use.is_none_or(|last| {
                tick > last.physics_tick + LINGER_TICKS && frame::now() > last.time + LINGER_SECONDS
            })
        };
        for twin in self.0.extract_if(.., is_spent) {
            let at = server.get_bus_index(&twin.name);
            if at > 0 {
                server.remove_bus(at);
            }
        }
    }
}

impl Twin {
    /// Adds the bus if it is not there, as when the game has loaded another layout meanwhile.
    fn index(&self) -> Option<i32> {
        let mut server = AudioServer::singleton();
        let count = server.get_bus_count();
        if server.get_bus_index(&self.name) < 0 && count < MOST_BUSES {
            // On the web, `add_bus` puts the browser's buses in another order than the engine's.
            server.set_bus_count(count + 1);
            server.set_bus_name(count, &GString::from(&self.name));
            server.set_bus_send(count, &self.bus);
            server.add_bus_effect(count, &self.filter);
        }
        Some(server.get_bus_index(&self.name)).filter(|&at| at > 0)
    }
}

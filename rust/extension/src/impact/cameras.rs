//! What a hit does to one camera. Of like hits in one frame, a camera feels only the strongest.

use super::resource::Settings;
use crate::effect::Hit;
use crate::frame;
use crate::shake::character::Looping;
use crate::shake::listeners::Listener;
use crate::shake::{ZOOM_RANGE, playing};
use crate::support::convert::ToCore;
use crate::support::{IdMap, state};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::figure::Precedence;
use heft_core::shake::Climb;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

#[derive(Default)]
struct State {
    frame: Cell<u64>,
    histories: RefCell<BTreeMap<Key, History>>,
    /// By camera, the strength of its last kick and when that began.
    kicks: RefCell<IdMap<(f64, f64)>>,
}

/// A camera, and the settings with which an impact moves it. Copies of an impact so share a key.
type Key = (InstanceId, Option<InstanceId>, [u32; 10]);

/// A kick has swung out and back by now, so that a weaker one takes nothing from it.
const KICK_SECONDS: f64 = 0.15;

#[derive(Clone, Copy, Default)]
struct History {
    /// The strongest jolt in this frame.
    jolt: Jolt,
    climb: Climb,
}

#[derive(Clone, Copy, Default)]
struct Jolt {
    trauma: f64,
    kick: f64,
    /// The hit's strength times this camera's share of it.
    force: f64,
}

/// Runs the game's code, which may free the victim.
pub fn jolt(settings: &Settings, hit: &Hit, listener: Listener, share: f64) {
    let (victim, direction, strength) = (&hit.victim, hit.direction, hit.options.strength);
    let direction =
        direction.map_or(settings.kick_direction.to_core(), |blow| listener.to_screen(blow));
    let jolt = Jolt {
        trauma: listener.trauma_for((settings.trauma * strength).min(1.0), share),
        // A blow straight into the screen has no direction on it, and so kicks less.
        kick: settings.kick * strength * share * direction.clamp_length_max(1.0).length(),
        force: strength * share,
    };
    let (earlier, level) = state::<State>().note(settings, &listener, jolt);
    let camera = listener.camera.id();
    let (shaker, more_force) = (listener.shaker.clone(), jolt.force - earlier.force);
    if more_force > 0.0
        && let Some(victim) = victim.peek()
    {
        if let Some(shake) = &settings.shake {
            playing::play_for(victim, shake, Looping::Never, vec![(listener.clone(), more_force)]);
        }
        let zoom =
            (settings.zoom_amount * jolt.force).clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
        playing::punch(victim, listener, zoom, settings.zoom_duration, Precedence::Strongest);
    }
    let more_trauma =
        level.map_or(jolt.trauma - earlier.trauma, |level| level - shaker.model().trauma());
    if more_trauma > 0.0 {
        shaker.add_trauma(more_trauma);
    }
    if jolt.kick > earlier.kick + 1e-9
        && direction != DVec2::ZERO
        && state::<State>().may_kick(camera, jolt.kick)
    {
        shaker.kick(direction, jolt.kick);
    }
    if more_force > 0.0 {
        shaker.kick_angles(settings.kick_angles * more_force as f32);
    }
}

fn key(settings: &Settings, listener: &Listener) -> Key {
    let (way, angles) = (settings.kick_direction, settings.kick_angles);
    let [a, b, c, d, e] = [
        settings.trauma,
        settings.max_trauma,
        settings.kick,
        settings.zoom_amount,
        settings.zoom_duration,
    ]
    .map(|value| value as f32);
    let values = [a, b, c, d, e, way.x, way.y, angles.x, angles.y, angles.z];
    (listener.camera.id(), settings.shake.as_ref().map(Gd::instance_id), values.map(f32::to_bits))
}

impl State {
    fn may_kick(&self, camera: InstanceId, strength: f64) -> bool {
        let (mut kicks, now) = (self.kicks.borrow_mut(), frame::now());
        kicks.retain(|_, (_, began)| now - *began < KICK_SECONDS);
        let is_strongest = kicks.get(&camera).is_none_or(|(last, _)| strength >= *last);
        if is_strongest {
            kicks.insert(camera, (strength, now));
        }
        is_strongest
    }

    /// Returns the frame's strongest jolt before this one, and with `max_trauma` the level to rise to.
    fn note(&self, settings: &Settings, listener: &Listener, jolt: Jolt) -> (Jolt, Option<f64>) {
        let (mut histories, now) = (self.histories.borrow_mut(), frame::now());
        if self.frame.replace(frame::index()) != frame::index() {
            histories.retain(|_, history| {
                history.jolt = Jolt::default();
                !history.climb.is_spent(now)
            });
        }
        let history = histories.entry(key(settings, listener)).or_default();
        let earlier = history.jolt;
        history.jolt = Jolt {
            trauma: earlier.trauma.max(jolt.trauma),
            kick: earlier.kick.max(jolt.kick),
            force: earlier.force.max(jolt.force),
        };
        let (more, most) = (history.jolt.trauma - earlier.trauma, settings.max_trauma);
        (earlier, (most < 1.0).then(|| history.climb.hit(more, most, now)))
    }
}

//! Playing an impact's effects on a victim.

use super::resource::{STOP_FREEZE, STOP_HIT_STOP, STOP_HOLD, Settings};
use crate::figure::{flash, pose};
use crate::frame;
use crate::shake::listeners::{self, Listener};
use crate::support::Weak;
use crate::support::convert::ToCore;
use crate::support::state;
use crate::support::tree::{Place, Space};
use crate::time::{freezes, holds};
use crate::{knock, number, rumble, view};
use godot::prelude::*;
use heft_core::knock::share_of_blast;
use heft_core::shake::reach;
use heft_core::{DVec2, DVec3};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub struct Hit {
    pub impact: InstanceId,
    pub settings: Settings,
    pub place: Place,
    pub from: Option<DVec3>,
    pub strength: f64,
}

/// The most that each impact has done to each camera in this frame.
#[derive(Default)]
struct State {
    frame: Cell<u64>,
    by_impact_and_camera: RefCell<HashMap<(InstanceId, InstanceId), Jolt>>,
}

#[derive(Clone, Copy, Default)]
struct Jolt {
    trauma: f64,
    kick: f64,
}

/// The reach of an impact that has a radius.
struct Blast {
    centre: Place,
    radius: f64,
}

impl State {
    /// Takes note of a jolt, and returns the most before it.
    fn raise(&self, key: (InstanceId, InstanceId), jolt: Jolt) -> Jolt {
        let mut jolts = self.by_impact_and_camera.borrow_mut();
        if self.frame.replace(frame::index()) != frame::index() {
            jolts.clear();
        }
        let most = jolts.entry(key).or_default();
        std::mem::replace(
            most,
            Jolt { trauma: most.trauma.max(jolt.trauma), kick: most.kick.max(jolt.kick) },
        )
    }
}

impl Blast {
    fn share_at(&self, distance: f64) -> f64 {
        1.0 - reach(distance, 0.0, self.radius).unwrap_or(1.0)
    }
}

impl Hit {
    pub fn play(&self, victim: &Gd<Node>, text: GString) {
        let (settings, weak) = (&self.settings, Weak::new(victim));
        let audience = if settings.shake_enabled { self.audience(victim) } else { Vec::new() };
        let felt = self.felt();
        if self.strength > 0.0 {
            self.strike(victim, felt);
        }
        number::show(victim, self.place, text);
        // From here on the game's code can run, and may free the victim.
        for (listener, share) in audience {
            self.shake(&listener, share);
        }
        let duration = settings.stop_duration * self.strength;
        match (settings.stop_mode, weak.get()) {
            (STOP_FREEZE, _) if felt > 0.0 => freezes::freeze_for_nobody(duration, 0.0),
            (STOP_HIT_STOP, _) if felt > 0.0 => freezes::hit_stop(duration, settings.finisher),
            (STOP_HOLD, Some(victim)) => holds::hold(&victim, duration),
            _ => {}
        }
    }

    fn strike(&self, victim: &Gd<Node>, felt: f64) {
        let settings = &self.settings;
        if settings.flash_enabled {
            flash::flash(victim, settings.flash_color, settings.flash_duration);
        }
        if settings.squash_enabled {
            let amount = (settings.squash_amount * self.strength)
                .clamp(*pose::SQUASH_RANGE.start(), *pose::SQUASH_RANGE.end());
            pose::squash(victim, self.place.space, amount, settings.squash_duration);
        }
        if settings.knock_enabled
            && self.knock_distance() > 0.0
            && let Some(direction) = self.direction()
            && let Some(body) = knock::Mover::of(victim, self.place.space)
        {
            let displacement = body.along_the_floor(direction) * self.knock_distance();
            knock::knock(body, displacement, settings.knock_duration);
        }
        if settings.rumble_enabled {
            rumble::rumble(
                (settings.rumble_strength * self.strength).min(1.0) * felt,
                settings.rumble_duration,
                settings.rumble_device,
            );
        }
    }

    /// The cameras that shake, and the share of the amplitude that each gets.
    fn audience(&self, victim: &Gd<Node>) -> Vec<(Listener, f64)> {
        let Some(blast) = self.blast() else {
            return listeners::showing(victim)
                .into_iter()
                .map(|listener| (listener, 1.0))
                .collect();
        };
        let hear = |(listener, distance)| (listener, blast.share_at(distance));
        listeners::around(blast.centre).into_iter().map(hear).collect()
    }

    /// How much of it the nearest player feels, whether or not their camera listens for shakes.
    fn felt(&self) -> f64 {
        let Some(blast) = self.blast() else { return 1.0 };
        let cameras = view::player_cameras(blast.centre);
        let distances = cameras.iter().filter_map(|camera| camera.distance_to(blast.centre));
        // A game with no camera is all on one screen.
        distances.reduce(f64::min).map_or(1.0, |distance| blast.share_at(distance))
    }

    fn blast(&self) -> Option<Blast> {
        let radius = self.by_space(self.settings.radius, self.settings.radius_3d);
        let centre = Place { point: self.from.unwrap_or(self.place.point), ..self.place };
        (radius > 0.0).then_some(Blast { centre, radius })
    }

    fn knock_distance(&self) -> f64 {
        let whole = self.by_space(self.settings.knock_distance, self.settings.knock_distance_3d)
            * self.strength;
        match self.blast() {
            Some(blast) if self.settings.knock_falloff => {
                whole * share_of_blast(blast.centre.point.distance(self.place.point), blast.radius)
            }
            _ => whole,
        }
    }

    /// Of one impact's hits in one frame, a camera feels only the strongest.
    fn shake(&self, listener: &Listener, share: f64) {
        let trauma = listener.trauma_for((self.settings.trauma * self.strength).min(1.0), share);
        let direction = match self.direction() {
            Some(direction) => listener.to_screen(direction),
            None => self.settings.kick_direction.to_core(),
        };
        // A blow straight into the screen has no direction on it, and so kicks less.
        let kick =
            self.settings.kick * self.strength * share * direction.clamp_length_max(1.0).length();
        let earlier =
            state::<State>().raise((self.impact, listener.camera.id()), Jolt { trauma, kick });
        if trauma > earlier.trauma {
            listener.shaker.add_trauma(trauma - earlier.trauma);
        }
        if kick > earlier.kick + 1e-9 && direction != DVec2::ZERO {
            listener.shaker.kick(direction, kick);
        }
    }

    fn direction(&self) -> Option<DVec3> {
        (self.place.point - self.from?).try_normalize()
    }

    fn by_space(&self, pixels: f64, metres: f64) -> f64 {
        if self.place.space == Space::TwoD { pixels } else { metres }
    }
}

//! Playing an impact's effects on a victim.

use super::resource::{STOP_FREEZE, STOP_HIT_STOP, STOP_HOLD, Settings};
use crate::figure::{flash, pose};
use crate::frame;
use crate::shake::listeners::{self, Listener};
use crate::support::Weak;
use crate::support::convert::ToCore;
use crate::support::state;
use crate::support::state::Borrowing;
use crate::support::tree::{Place, Space};
use crate::time::{freezes, holds};
use crate::{knock, number, rumble};
use godot::prelude::*;
use heft_core::shake::reach;
use heft_core::{DVec2, DVec3};
use std::cell::RefCell;
use std::collections::HashMap;

pub struct Hit {
    pub impact: InstanceId,
    pub settings: Settings,
    pub place: Place,
    pub from: Option<DVec3>,
    pub strength: f64,
}

#[derive(Default)]
struct State {
    shaken: RefCell<Dealt>,
}

/// What each impact has done to each camera in this frame.
#[derive(Default)]
struct Dealt {
    frame: u64,
    trauma_and_kick: HashMap<(InstanceId, InstanceId), (f64, f64)>,
}

impl Hit {
    pub fn play(&self, victim: &Gd<Node>, text: &Variant) {
        let (settings, weak) = (&self.settings, Weak::new(victim));
        let audience = self.audience(victim);
        // A blast beyond every camera's reach is not the player's to feel.
        let felt = audience.iter().map(|&(_, share)| share).reduce(f64::max).unwrap_or(1.0);
        if self.strength > 0.0 {
            self.strike(victim, felt);
        }
        // From here on the game's code can run, and may free the victim.
        let text = Some(text)
            .filter(|text| settings.number_enabled && !text.is_nil())
            .map(Variant::stringify);
        if let (Some(text), Some(victim)) = (text, weak.get()) {
            number::show(&victim, self.place, text);
        }
        for (listener, share) in audience.into_iter().filter(|_| settings.shake_enabled) {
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
            pose::squash(victim, amount, settings.squash_duration);
        }
        if let Some(direction) = self.direction().filter(|_| settings.knock_enabled)
            && let Some(body) = knock::mover(victim)
        {
            let distance =
                self.by_space(settings.knock_distance, settings.knock_distance_3d) * self.strength;
            knock::knock(
                &body,
                self.place.space,
                knock::along_the_floor(&body, direction) * distance,
                settings.knock_duration,
            );
        }
        if settings.rumble_enabled {
            rumble::rumble(
                (settings.rumble_strength * self.strength).min(1.0) * felt,
                settings.rumble_duration,
                settings.rumble_device,
            );
        }
    }

    /// The cameras that may feel it, and the share of the amplitude that each gets.
    fn audience(&self, victim: &Gd<Node>) -> Vec<(Listener, f64)> {
        let radius = self.by_space(self.settings.radius, self.settings.radius_3d);
        if radius == 0.0 {
            return Listener::showing(victim).map(|listener| (listener, 1.0)).into_iter().collect();
        }
        let centre = Place { point: self.from.unwrap_or(self.place.point), ..self.place };
        let hear =
            |(listener, distance)| (listener, 1.0 - reach(distance, 0.0, radius).unwrap_or(1.0));
        listeners::around(centre).into_iter().map(hear).collect()
    }

    /// Of one impact's hits in one frame, a camera feels only the strongest.
    fn shake(&self, listener: &Listener, share: f64) {
        let trauma = listener.trauma_for((self.settings.trauma * self.strength).min(1.0), share);
        let direction = match self.direction() {
            Some(direction) => listener.camera.to_screen(direction),
            None => self.settings.kick_direction.to_core(),
        };
        // A blow straight into the screen has no direction on it, and so kicks less.
        let kick =
            self.settings.kick * self.strength * share * direction.clamp_length_max(1.0).length();
        let (earlier_trauma, earlier_kick) = state::<State>().shaken.with_borrow_mut(|dealt| {
            if std::mem::replace(&mut dealt.frame, frame::index()) != dealt.frame {
                dealt.trauma_and_kick.clear();
            }
            let most =
                dealt.trauma_and_kick.entry((self.impact, listener.camera.id())).or_default();
            std::mem::replace(most, (most.0.max(trauma), most.1.max(kick)))
        });
        if trauma > earlier_trauma {
            listener.shaker.add_trauma(trauma - earlier_trauma);
        }
        if kick > earlier_kick + 1e-9 && direction != DVec2::ZERO {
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

//! One playing of an impact: its settings, as they work out for one hit.

use super::parts;
use super::resource::{HeftImpact, STOP_HOLD, STOP_NONE, Settings};
use crate::binding::check::Call;
use crate::effect::{self, Blast, Cue, HeftEffect, Hit};
use crate::number::{self, Content};
use crate::shake::listeners::{self, Listener};
use crate::sparks::{self, Instance};
use crate::support::tree::Place;
use crate::time::{cosmetic, freezes};
use godot::prelude::*;
use heft_core::knock::share_of_blast;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

/// With `Heft.cosmetic_only`, a stop shows as a vibration of at least this size and length.
const TREMBLE_PIXELS: f64 = 4.0;
const TREMBLE_METRES: f64 = 0.06;
const TREMBLE_SECONDS: f64 = 0.12;

#[derive(Clone)]
pub struct Playing {
    pub impact: Gd<HeftImpact>,
    pub settings: Arc<Settings>,
    pub hit: Hit,
}

/// A playing that nothing can refuse any more, with what had to be made to know that.
pub struct Admitted {
    pub playing: Playing,
    pub number: Option<Content>,
    pub sparks: Cell<Option<Instance>>,
}

fn is_empty_text(value: &Variant) -> bool {
    value.get_type() == VariantType::STRING && !value.booleanize()
}

impl Playing {
    pub fn new(impact: &Gd<HeftImpact>, hit: Hit) -> Self {
        let mut playing =
            Self { impact: impact.clone(), settings: HeftImpact::settings(impact), hit };
        playing.hit.blast = playing.blast();
        playing
    }

    /// Says false if the hit was refused, and then nothing has changed.
    pub fn play(self, call: Call) -> bool {
        let stop_seconds = self.stop_seconds();
        let flash_seconds =
            if self.settings.flash_enabled { self.settings.flash_duration } else { 0.0 };
        let Some((admitted, cues)) = self.admit(call) else { return false };
        effect::play(&admitted.playing.hit, cues, stop_seconds.max(flash_seconds));
        true
    }

    /// Turning an object into text runs its script, and so does making a scene. Either may free the victim.
    fn admit(self, call: Call) -> Option<(Rc<Admitted>, Vec<Cue>)> {
        let (settings, options, space) = (&self.settings, &self.hit.options, self.hit.place.space);
        let style = options.style.clone().or_else(|| settings.number_style.clone());
        let has_number =
            settings.number_enabled && !options.text.is_nil() && !is_empty_text(&options.text);
        let number =
            if has_number { number::admit(call, &options.text, style).ok()? } else { None };
        let effects = self
            .effects()
            .map(|effect| HeftEffect::admit(&effect, &self.hit))
            .collect::<Option<Vec<_>>>()?;
        let scene = if options.strength > 0.0 { settings.scene_for(space) } else { None };
        let sparks = Cell::new(sparks::admit(call, scene, space)?);
        self.hit.victim.peek()?;
        let admitted = Rc::new(Admitted { playing: self, number, sparks });
        let cues = parts::cues(&admitted, effects.into_iter().flatten());
        Some((admitted, cues))
    }

    /// The added effects that are switched on.
    pub fn effects(&self) -> impl Iterator<Item = Gd<HeftEffect>> + use<> {
        let all: Vec<_> = self.settings.effects.0.iter_shared().flatten().collect();
        all.into_iter().filter(|effect| HeftEffect::settings(effect).enabled)
    }

    /// The vibration's size and length.
    pub fn vibration(&self) -> (f64, f64) {
        let (size, seconds) = (
            self.distance(self.settings.vibration, self.settings.vibration_3d),
            self.stop_seconds(),
        );
        if seconds > 0.0 && cosmetic::is_on() {
            return (
                size.max(self.hit.distance(TREMBLE_PIXELS, TREMBLE_METRES)),
                seconds.max(TREMBLE_SECONDS),
            );
        }
        (size, seconds)
    }

    /// How far the hit knocks its victim if it has a direction, and how high it launches the victim.
    pub fn throw_distances(&self) -> (f64, f64) {
        let settings = &self.settings;
        let knock = self.thrown(settings.knock_distance, settings.knock_distance_3d);
        (
            if settings.knock_enabled { knock } else { 0.0 },
            self.thrown(settings.launch_height, settings.launch_height_3d),
        )
    }

    /// How long the hit's stop, flash, squash and added effects last.
    pub fn seconds_on_victim(&self) -> f64 {
        let settings = &self.settings;
        let flash = if settings.flash_enabled { settings.flash_duration } else { 0.0 };
        let squash = if settings.squash_enabled { settings.squash_duration } else { 0.0 };
        let ends = self
            .effects()
            .map(|effect| HeftEffect::settings(&effect))
            .map(|timing| timing.delay + timing.duration);
        ends.fold(self.stop_seconds().max(flash).max(squash), f64::max)
    }

    pub fn stop_seconds(&self) -> f64 {
        if self.settings.stop_mode == STOP_NONE {
            0.0
        } else {
            self.settings.stop_duration * self.hit.options.strength
        }
    }

    /// How long the whole game is stopped for, if the budget allows.
    pub fn freeze_seconds(&self) -> f64 {
        if self.settings.stop_mode == STOP_HOLD {
            0.0
        } else {
            self.stop_seconds().min(freezes::MAX_DURATION.get())
        }
    }

    /// From the hit, through any stop, until the slow motion begins to ease out.
    pub fn slow_motion_seconds(&self) -> Option<f64> {
        let slows = self.settings.slow_motion_scale < 1.0 && self.hit.options.strength > 0.0;
        slows.then(|| self.freeze_seconds() + self.settings.slow_motion_duration)
    }

    /// The cameras that shake, and the share of the amplitude that each gets.
    pub fn audience(&self) -> Vec<(Listener, f64)> {
        match self.hit.blast {
            // A shake node can listen on a camera that is no player's, and can refuse to listen.
            Some(blast) if self.hit.options.camera.is_none() => {
                let hear = |(listener, distance)| (listener, blast.share_at(distance));
                listeners::around(blast.centre).into_iter().map(hear).collect()
            }
            _ => self
                .hit
                .audience()
                .into_iter()
                .map(|(camera, share)| (Listener::of(camera), share))
                .collect(),
        }
    }

    /// The one of two distances that is for the victim's space.
    fn distance(&self, pixels: f64, metres: f64) -> f64 {
        if self.settings.use_scale_2d {
            self.hit.distance(pixels, metres)
        } else {
            self.hit.place.space.pick(pixels, metres)
        }
    }

    fn blast(&self) -> Option<Blast> {
        let (hit, radius) =
            (&self.hit, self.distance(self.settings.radius, self.settings.radius_3d));
        let point = || hit.options.origin(hit.place.space).unwrap_or(hit.contact().point);
        (radius > 0.0).then(|| Blast { centre: Place { point: point(), ..hit.place }, radius })
    }

    /// A distance that the victim is moved, after strength and falloff.
    fn thrown(&self, pixels: f64, metres: f64) -> f64 {
        let whole = self.distance(pixels, metres) * self.hit.options.strength;
        match self.hit.blast {
            Some(blast) if self.settings.knock_falloff => {
                whole
                    * share_of_blast(
                        blast.centre.point.distance(self.hit.place.point),
                        blast.radius,
                    )
            }
            _ => whole,
        }
    }
}

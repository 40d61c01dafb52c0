//! Playing an impact's effects on a victim.

use super::cameras;
use super::options::Options;
use super::settings::{STOP_FREEZE, STOP_HIT_STOP, STOP_HOLD, STOP_NONE, Settings};
use crate::binding::check::Call;
use crate::figure::{flash, pose};
use crate::shake::listeners::{self, Listener};
use crate::singleton::Heft;
use crate::support::Weak;
use crate::support::tree::Place;
use crate::time::{cosmetic, freezes, holds, slow_motion};
use crate::view::{self, Camera};
use crate::{knock, number, rumble, sound, sparks};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::figure::Precedence;
use heft_core::knock::share_of_blast;
use heft_core::shake::reach;

/// With `Heft.cosmetic_only`, a stop shows as a vibration of at least this size and length.
const STAND_IN_PIXELS: f64 = 4.0;
const STAND_IN_METRES: f64 = 0.06;
const STAND_IN_SECONDS: f64 = 0.12;

pub struct Hit {
    pub impact: Gd<Resource>,
    pub settings: Settings,
    /// The victim's.
    pub place: Place,
    pub options: Options,
    /// Those that show the victim, the nearest first.
    pub cameras: Vec<Camera>,
    /// What a preset's pixels are multiplied by.
    pub scale: f64,
}

/// The reach of an impact that has a radius.
struct Blast {
    centre: Place,
    radius: f64,
}

impl Blast {
    fn share_at(&self, distance: f64) -> f64 {
        1.0 - reach(distance, 0.0, self.radius).unwrap_or(1.0)
    }
}

impl Hit {
    /// `None` if it was refused, and then nothing has changed.
    pub fn play(&self, call: Call, victim: &Gd<Node>) -> Option<()> {
        let (weak, direction) = (Weak::new(victim), self.options.direction_at(self.place));
        let victim = self.show(call, &weak, direction)?;
        let felt = self.felt();
        if self.options.strength > 0.0 {
            self.throw(&victim, direction);
            self.rumble(felt);
        }
        // From here on the game's code can run, and may free the victim.
        self.jolt_cameras(&weak, direction);
        self.stop(&weak, felt > 0.0);
        self.announce(&weak, direction);
        Some(())
    }

    /// The parts that are only seen or heard, apart from the cameras. Returns the victim.
    pub fn show(
        &self,
        call: Call,
        victim: &Weak<Node>,
        direction: Option<DVec3>,
    ) -> Option<Gd<Node>> {
        let (settings, options) = (&self.settings, &self.options);
        // Turning an object into text runs its script, and so does making a scene. Either may free the victim.
        let text = Some(&options.text).filter(|text| settings.number_enabled && !text.is_nil());
        let style = options.style.clone().or_else(|| settings.number_style.clone());
        let content = text.map_or(Some(None), |text| number::admit(call, text, style))?;
        let scene = settings.scene.as_ref().filter(|_| options.strength > 0.0);
        let instance = sparks::admit(call, scene, self.place.space)?;
        let victim = victim.get()?;
        if options.strength > 0.0 {
            self.strike(self.art(&victim));
            sound::play(&settings.sound, &victim, self.contact(), &self.cameras);
        }
        if let Some(instance) = instance {
            sparks::play(instance, &victim, self.contact(), direction, settings.scene_lifetime);
        }
        if let Some(content) = content {
            number::show(&victim, self.place, options.at, &content);
        }
        Some(victim)
    }

    pub fn jolt_cameras(&self, victim: &Weak<Node>, direction: Option<DVec3>) {
        if !self.settings.shake_enabled || !victim.is_alive() {
            return;
        }
        for (listener, share) in self.audience() {
            cameras::jolt(self, victim, direction, listener, share);
        }
    }

    /// The vibration's size and length.
    pub fn vibration(&self) -> (f64, f64) {
        let (settings, space, seconds) = (&self.settings, self.place.space, self.stop_seconds());
        let size = self.distance(settings.vibration, settings.vibration_3d);
        if cosmetic::is_on() && seconds > 0.0 {
            let least = space.pick(STAND_IN_PIXELS * self.scale, STAND_IN_METRES);
            return (size.max(least), seconds.max(STAND_IN_SECONDS));
        }
        (size, seconds)
    }

    /// How far it knocks a victim that it has a direction for, and how high it launches one.
    pub fn throw_distances(&self) -> (f64, f64) {
        let settings = &self.settings;
        let knock = self.thrown(settings.knock_distance, settings.knock_distance_3d);
        (
            if settings.knock_enabled { knock } else { 0.0 },
            self.thrown(settings.launch_height, settings.launch_height_3d),
        )
    }

    /// The one of two distances that is for the victim's space.
    fn distance(&self, pixels: f64, metres: f64) -> f64 {
        self.place
            .space
            .pick(if self.settings.use_scale_2d { pixels * self.scale } else { pixels }, metres)
    }

    /// How long its stop, flash and squash last.
    pub fn seconds_on_victim(&self) -> f64 {
        let settings = &self.settings;
        let flash = if settings.flash_enabled { settings.flash_duration } else { 0.0 };
        let squash = if settings.squash_enabled { settings.squash_duration } else { 0.0 };
        self.stop_seconds().max(flash).max(squash)
    }

    pub fn stop_seconds(&self) -> f64 {
        if self.settings.stop_mode == STOP_NONE {
            0.0
        } else {
            self.settings.stop_duration * self.options.strength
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
        let slows = self.settings.slow_motion_scale < 1.0 && self.options.strength > 0.0;
        slows.then(|| self.freeze_seconds() + self.settings.slow_motion_duration)
    }

    fn art<'a>(&'a self, victim: &'a Gd<Node>) -> &'a Gd<Node> {
        self.options.art.as_ref().and_then(Weak::peek).unwrap_or(victim)
    }

    fn strike(&self, art: &Gd<Node>) {
        let (settings, space) = (&self.settings, self.place.space);
        if settings.flash_enabled {
            flash::flash(art, settings.flash_color, settings.flash_duration, Precedence::Strongest);
        }
        if settings.squash_enabled {
            let amount = (settings.squash_amount * self.options.strength)
                .clamp(*pose::SQUASH_RANGE.start(), *pose::SQUASH_RANGE.end());
            pose::squash(art, space, amount, settings.squash_duration, Precedence::Strongest);
        }
        let (size, seconds) = self.vibration();
        if size > 0.0 {
            pose::vibrate(art, space, size, seconds, Precedence::Strongest);
        }
    }

    fn rumble(&self, felt: f64) {
        let (settings, options) = (&self.settings, &self.options);
        if settings.rumble_enabled {
            let strength = (settings.rumble_strength * options.strength).min(1.0) * felt;
            rumble::rumble(
                strength,
                settings.rumble_duration,
                options.device.unwrap_or(settings.rumble_device),
            );
        }
    }

    /// The knock and the launch, which are one motion.
    fn throw(&self, victim: &Gd<Node>, direction: Option<DVec3>) {
        let (space, (distance, height)) = (self.place.space, self.throw_distances());
        if (distance == 0.0 || direction.is_none()) && height == 0.0 {
            return;
        }
        let Some(body) = knock::Mover::of(victim, space) else { return };
        let displacement =
            direction.map_or(DVec3::ZERO, |way| body.along_the_floor(way) * distance);
        if displacement != DVec3::ZERO || height > 0.0 {
            knock::throw(
                body,
                self.art(victim),
                displacement,
                height,
                self.settings.knock_duration,
            );
        }
    }

    fn stop(&self, victim: &Weak<Node>, is_felt: bool) {
        let (settings, seconds) = (&self.settings, self.stop_seconds());
        if is_felt && let Some(slow_seconds) = self.slow_motion_seconds() {
            slow_motion::after_a_hit(
                settings.slow_motion_scale,
                slow_seconds,
                settings.slow_motion_ease_out,
            );
        }
        match settings.stop_mode {
            STOP_FREEZE if is_felt => freezes::freeze_for_nobody(seconds, 0.0),
            STOP_HIT_STOP if is_felt => freezes::hit_stop(seconds, settings.finisher),
            STOP_HOLD => {
                let fighters = [victim].into_iter().chain(&self.options.attacker);
                fighters.filter_map(Weak::get).for_each(|fighter| holds::hold(&fighter, seconds));
            }
            _ => {}
        }
    }

    fn announce(&self, victim: &Weak<Node>, direction: Option<DVec3>) {
        const SIGNAL: &str = "impact_played";
        let (mut heft, space) = (Heft::singleton(), self.place.space);
        if heft.get_signal_connection_list(SIGNAL).is_empty() {
            return;
        }
        let details: VarDictionary = vdict! {
            "at" => &space.pack(self.contact().point),
            "direction" => &space.pack(direction.unwrap_or_default()),
            "strength" => self.options.strength,
            "text" => &self.options.text,
            "attacker" => &self.options.attacker.as_ref().and_then(Weak::get).to_variant(),
        };
        heft.emit_signal(SIGNAL, vslice![self.impact, victim.get(), details]);
    }

    /// The cameras that shake, and the share of the amplitude that each gets.
    fn audience(&self) -> Vec<(Listener, f64)> {
        let chosen = self.options.camera.as_ref().and_then(Weak::peek);
        match (self.blast(), chosen) {
            (Some(blast), None) => {
                let hear = |(listener, distance)| (listener, blast.share_at(distance));
                listeners::around(blast.centre).into_iter().map(hear).collect()
            }
            (blast, chosen) => {
                let hear = |listener: Listener| {
                    let share = blast.as_ref().and_then(|blast| {
                        Some(blast.share_at(listener.camera.distance_to(blast.centre)?))
                    });
                    (listener, share.unwrap_or(1.0))
                };
                let cameras = chosen.map_or_else(|| self.cameras.clone(), view::cameras_for);
                cameras.into_iter().map(Listener::of).map(hear).collect()
            }
        }
    }

    /// How much of it the nearest player feels, whether or not their camera listens for shakes.
    fn felt(&self) -> f64 {
        let Some(blast) = self.blast() else { return 1.0 };
        let cameras = view::player_cameras(blast.centre);
        let distances = cameras.iter().filter_map(|camera| camera.distance_to(blast.centre));
        // A game with no camera is all on one screen.
        distances.reduce(f64::min).map_or(1.0, |distance| blast.share_at(distance))
    }

    fn contact(&self) -> Place {
        Place { point: self.options.at.unwrap_or(self.place.point), ..self.place }
    }

    fn blast(&self) -> Option<Blast> {
        let radius = self.distance(self.settings.radius, self.settings.radius_3d);
        let centre = Place {
            point: self.options.origin(self.place.space).unwrap_or(self.contact().point),
            ..self.place
        };
        (radius > 0.0).then_some(Blast { centre, radius })
    }

    /// A distance that the victim is moved, after strength and falloff.
    fn thrown(&self, pixels: f64, metres: f64) -> f64 {
        let whole = self.distance(pixels, metres) * self.options.strength;
        match self.blast() {
            Some(blast) if self.settings.knock_falloff => {
                whole * share_of_blast(blast.centre.point.distance(self.place.point), blast.radius)
            }
            _ => whole,
        }
    }
}

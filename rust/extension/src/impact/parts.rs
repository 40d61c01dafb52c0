//! The parts that every impact has. They play as cues, just as its added effects do.

use super::cameras;
use super::playing::Admitted;
use super::resource::{STOP_FREEZE, STOP_HIT_STOP, STOP_HOLD};
use crate::effect::{Cue, Hit, Part};
use crate::figure::{flash, pose};
use crate::singleton::Heft;
use crate::sound::{self, Sound};
use crate::support::{Weak, name, role};
use crate::time::{freezes, holds, slow_motion};
use crate::{bridge, knock, number, rumble, sparks};
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::figure::Precedence::Strongest;
use std::rc::Rc;

type Start = fn(&Admitted, &Hit);

/// These parts change nothing in the scene, and so play in the editor's preview too.
const SHOWN: [Start; 5] = [pose_and_flash, play_sound, play_sparks, show_number, jolt_cameras];
const IN_GAME: [Start; 4] = [throw, rock_bridges, rumble_gamepad, stop];

/// A part that only starts a feature, which then goes on by itself.
struct BuiltIn(Rc<Admitted>, Start);

impl Part for BuiltIn {
    fn start(&mut self, hit: &Hit) {
        self.1(&self.0, hit);
    }
}

/// An impact's cues, in the order in which they start.
pub fn cues(admitted: &Rc<Admitted>, added: impl Iterator<Item = Cue>) -> Vec<Cue> {
    let cue = |start: Start| Cue::at_once(BuiltIn(admitted.clone(), start));
    let mut cues = Vec::from(SHOWN.map(cue));
    if role::in_game() {
        cues.extend(IN_GAME.map(cue));
    }
    cues.extend(added);
    if role::in_game() {
        cues.push(cue(emit_impact_played));
    }
    cues
}

fn pose_and_flash(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    let (settings, space, strength) = (&playing.settings, hit.place.space, hit.options.strength);
    let Some(art) = hit.art() else { return };
    if strength == 0.0 {
        return;
    }
    if settings.flash_enabled {
        let ink = flash::Ink::flash(settings.flash_color, settings.flash_rim);
        flash::flash(art, ink, settings.flash_duration, Strongest);
    }
    if settings.squash_enabled {
        let amount = (settings.squash_amount * strength)
            .clamp(*pose::SQUASH_RANGE.start(), *pose::SQUASH_RANGE.end());
        pose::squash(art, space, amount, settings.squash_duration, Strongest);
    }
    let (size, seconds) = playing.vibration();
    if size > 0.0 {
        pose::vibrate(art, space, size, seconds, Strongest);
    }
}

fn play_sound(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    let settings = &playing.settings;
    if let Some((stream, victim)) = settings.sound.clone().zip(hit.victim.peek())
        && hit.options.strength > 0.0
    {
        let sound = Sound {
            stream,
            bus: settings.sound_bus.clone(),
            volume_db: settings.sound_volume_db,
            pitch_variation: settings.sound_pitch_variation,
            voices: settings.sound_voices,
        };
        sound::play(sound, victim, hit.contact(), &hit.cameras);
    }
}

fn play_sparks(admitted: &Admitted, hit: &Hit) {
    if let Some((instance, victim)) = admitted.sparks.take().zip(hit.victim.peek()) {
        let spot = instance.fit(victim, hit.contact(), hit.options.at.is_some(), hit.scale);
        sparks::play(
            instance,
            victim,
            spot,
            hit.direction,
            admitted.playing.settings.scene_lifetime,
        );
    }
}

fn show_number(admitted: &Admitted, hit: &Hit) {
    if let Some((content, victim)) = admitted.number.as_ref().zip(hit.victim.peek()) {
        number::show(victim, hit.place, hit.options.at, content);
    }
}

fn jolt_cameras(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    if playing.settings.shake_enabled {
        for (listener, share) in playing.audience() {
            cameras::jolt(&playing.settings, hit, listener, share);
        }
    }
}

/// The knock and the launch, which are one motion.
fn throw(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    let (distance, height) = playing.throw_distances();
    if ((distance > 0.0 && hit.direction.is_some()) || height > 0.0)
        && let Some((victim, art)) = hit.victim.peek().zip(hit.art())
        && let Some(body) = knock::Mover::of(victim, hit.place.space)
    {
        let displacement =
            hit.direction.map_or(DVec3::ZERO, |way| body.along_the_floor(way) * distance);
        if displacement != DVec3::ZERO || height > 0.0 {
            knock::throw(body, art, displacement, height, playing.settings.knock_duration);
        }
    }
}

fn rock_bridges(_: &Admitted, hit: &Hit) {
    if let Some((blast, victim)) = hit.blast.zip(hit.victim.peek()) {
        bridge::blast(victim, blast.centre.point, blast.radius, hit.options.strength);
    }
}

fn rumble_gamepad(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    let (settings, options) = (&playing.settings, &hit.options);
    if settings.rumble_enabled {
        let strength = (settings.rumble_strength * options.strength).min(1.0) * hit.felt();
        rumble::rumble(
            strength,
            settings.rumble_duration,
            options.device.unwrap_or(settings.rumble_device),
        );
    }
}

fn stop(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    let (settings, seconds, is_felt) =
        (&playing.settings, playing.stop_seconds(), hit.felt() > 0.0);
    if is_felt && let Some(slow_seconds) = playing.slow_motion_seconds() {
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
            let fighters = [&hit.victim].into_iter().chain(&hit.options.attacker);
            for fighter in fighters.filter_map(Weak::get) {
                holds::hold(&fighter, seconds);
            }
        }
        _ => {}
    }
}

fn emit_impact_played(Admitted { playing, .. }: &Admitted, hit: &Hit) {
    const SIGNAL: &str = "impact_played";
    let (mut heft, space) = (Heft::singleton(), hit.place.space);
    if heft.get_signal_connection_list(&name(SIGNAL)).is_empty() {
        return;
    }
    let details: VarDictionary = vdict! {
        "at" => &space.pack(hit.contact().point),
        "direction" => &space.pack(hit.direction.unwrap_or_default()),
        "strength" => hit.options.strength,
        "text" => &hit.options.text,
        "attacker" => &hit.options.attacker.as_ref().and_then(Weak::get).to_variant(),
    };
    heft.emit_signal(SIGNAL, vslice![playing.impact, hit.victim.get(), details]);
}

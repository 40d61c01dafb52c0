//! When each part of a hit plays, worked out by running the same models that a game runs.

use super::subject::Plan;
use crate::effect::HeftEffect;
use crate::shake::character::{HeftShake, Looping};
use crate::shake::settings;
use crate::shake::shaker::Shaker;
use crate::{knock, sparks, style};
use godot::builtin::GString;
use heft_core::DVec2;
use heft_core::editor::{self as ahead, MOST_FRAMES, Pauses, STEP, SlowMotion};
use heft_core::shake::{Playback, Pose, Shake};
use std::iter;
use std::ops::Range;

/// How much of a looping shake is shown, after its attack.
const LOOP_SECONDS: f64 = 3.0;

#[derive(Default)]
pub struct Timeline {
    /// The parts that play, with their frames at 60 fps. The hit is in frame 0.
    pub spans: Vec<(String, Range<usize>)>,
    /// What the view has on it in each frame.
    pub poses: Vec<Pose>,
    /// How far along the blow, and how high, the victim is in each frame from frame 1.
    pub path: Vec<DVec2>,
}

impl Timeline {
    pub fn of(plan: &Plan) -> Self {
        let mut timeline = Self::default();
        if plan.playing.hit.options.strength > 0.0 {
            timeline.add_camera(plan);
            timeline.add_motion(plan);
            timeline.add_looks(plan);
            timeline.add_effects(plan);
        }
        timeline
    }

    pub fn frames(&self) -> usize {
        self.spans.iter().map(|(_, frames)| frames.end).max().unwrap_or(0)
    }

    fn add(&mut self, name: &str, frames: Range<usize>) {
        if !frames.is_empty() {
            self.spans.push((name.into(), frames));
        }
    }

    fn add_camera(&mut self, Plan { playing, shake, shake_settings }: &Plan) {
        let (settings, strength, space) =
            (&playing.settings, playing.hit.options.strength, playing.hit.place.space);
        if !settings.shake_enabled {
            return;
        }
        let hit = |shake: &mut Shake| {
            shake.set_trauma((settings.trauma * strength).min(settings.max_trauma));
            shake.kick(DVec2::X * settings.kick * strength);
            shake.kick_angles(settings::angles(settings.kick_angles * strength as f32, space));
        };
        self.mix(Shaker::trace(*shake_settings, hit, STEP).take(MOST_FRAMES));
        for (shake, looping) in [(&settings.shake, Looping::Never), (shake, Looping::AsSet)] {
            let Some(shake) = shake else { continue };
            let character = HeftShake::character(shake, space, looping, playing.hit.scale);
            let most = if character.duration.is_some() {
                MOST_FRAMES
            } else {
                frames_in(character.attack + LOOP_SECONDS)
            };
            let mut playback = Playback::new(character, 0);
            let step = || {
                playback.advance(STEP);
                (!playback.is_over()).then(|| playback.pose() * strength)
            };
            self.mix(iter::from_fn(step).take(most));
        }
        self.add("Shake", 0..self.poses.len());
        let zooms = ahead::wobble_frames(settings.zoom_amount * strength, settings.zoom_duration);
        self.add("Zoom", 0..zooms.len());
        self.mix(zooms.iter().map(|zoom| Pose { zoom: zoom.fade(), ..Pose::default() }));
    }

    fn add_motion(&mut self, Plan { playing, .. }: &Plan) {
        let settings = &playing.settings;
        let stop_seconds = if playing.freeze_seconds() > 0.0 {
            playing.freeze_seconds()
        } else {
            playing.stop_seconds()
        };
        let slow = |seconds| SlowMotion {
            scale: settings.slow_motion_scale,
            seconds,
            ease_seconds: settings.slow_motion_ease_out,
        };
        let speeds =
            Pauses { stop_seconds, slow_motion: playing.slow_motion_seconds().map(slow) }.speeds();
        let thaw = 1 + Pauses { stop_seconds, slow_motion: None }.speeds().len();
        self.add("Stop", 1..thaw);
        self.add("Slow motion", thaw..1 + speeds.len());

        let (distance, height) = playing.throw_distances();
        let along = if distance > 0.0 {
            ahead::knock_shares(settings.knock_duration, &speeds)
        } else {
            Vec::new()
        };
        let up = if height > 0.0 {
            ahead::hop_shares(knock::hop_seconds(settings.knock_duration), &speeds)
        } else {
            Vec::new()
        };
        self.add("Knock", thaw..1 + along.len());
        self.add("Launch", thaw..1 + up.len());
        let point = |at| {
            DVec2::new(
                along.get(at).unwrap_or(&1.0) * distance,
                up.get(at).unwrap_or(&0.0) * height,
            )
        };
        self.path = (0..=along.len().max(up.len())).map(point).collect();
    }

    fn add_looks(&mut self, Plan { playing, .. }: &Plan) {
        let settings = &playing.settings;
        if settings.flash_enabled && settings.flash_color.a > 0.0 {
            self.add("Flash", 0..ahead::countdown_frames(settings.flash_duration));
        }
        if settings.squash_enabled {
            self.add(
                "Squash",
                0..ahead::wobble_frames(settings.squash_amount, settings.squash_duration).len(),
            );
        }
        let (size, seconds) = playing.vibration();
        self.add("Vibration", 0..ahead::wobble_frames(size, seconds).len());
        if settings.number_enabled && !playing.hit.options.text.stringify().is_empty() {
            self.add("Number", 0..frames_in(style::numbers::LIFE.get()));
        }
        if let Some(stream) = &settings.sound {
            self.add("Sound", 0..frames_in(stream.get_length()).max(1));
        }
        if let Some(root) = settings
            .scene_for(playing.hit.place.space)
            .filter(|scene| scene.can_instantiate())
            .and_then(|scene| scene.instantiate())
        {
            let seconds =
                sparks::seconds(&sparks::playables(root.clone()), settings.scene_lifetime);
            self.add("Scene", 0..frames_in(seconds));
            root.free();
        }
        if settings.rumble_enabled && settings.rumble_strength > 0.0 {
            self.add("Rumble", 0..frames_in(settings.rumble_duration));
        }
    }

    fn add_effects(&mut self, Plan { playing, .. }: &Plan) {
        for effect in playing.effects() {
            let (timing, script) = (HeftEffect::settings(&effect), effect.get_script());
            let class = script
                .as_ref()
                .map(|script| GString::from(&script.get_global_name()).trim_prefix("Heft"));
            let file = script.map(|script| script.get_path().get_file().get_basename());
            let name = [Some(effect.get_name()), class, file]
                .into_iter()
                .flatten()
                .find(|name| !name.is_empty());
            let first = frames_in(timing.delay);
            let frames = first..frames_in(timing.delay + timing.duration).max(first + 1);
            self.add(&name.map_or("Effect".into(), |name| name.capitalize().to_string()), frames);
        }
    }

    fn mix(&mut self, poses: impl Iterator<Item = Pose>) {
        for (frame, pose) in poses.enumerate() {
            match self.poses.get_mut(frame) {
                Some(sum) => *sum = *sum + pose,
                None => self.poses.push(pose),
            }
        }
    }
}

/// How many frames begin within this time.
fn frames_in(seconds: f64) -> usize {
    ((seconds / STEP - 1e-6).ceil() as usize).min(MOST_FRAMES)
}

//! Keeping particles and animations at their own speed while the game is stopped.
//!
//! The 2D and 3D classes share their members' names but no base class, so they are reached by name.

use crate::support::{Native, Weak, role};
use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationPlayer, Engine, SpriteFrames};
use godot::prelude::*;

/// Room for the last particle or frame to be drawn.
const MARGIN_SECONDS: f64 = 0.1;
/// Sub-emitters can be set up in a ring.
const LONGEST_CHAIN: usize = 8;

/// One frame's step: what the engine gives, and what the scene should have.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub given_seconds: f64,
    pub wanted_seconds: f64,
}

/// A node that plays something over time.
pub struct Playable {
    node: Weak<Node>,
    kind: Kind,
    is_sped_up: bool,
}

enum Kind {
    /// With the `speed_scale` that the scene gave it, and on the CPU its `fixed_fps`.
    Particles {
        speed: f64,
        cpu_fps: Option<f64>,
    },
    Animation,
    Sprite,
    Sound,
}

impl Pace {
    pub fn is_behind(self) -> bool {
        self.given_seconds > 0.0 && self.wanted_seconds > self.given_seconds
    }
}

impl Playable {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let class = node.get_class().to_string();
        let particles = |cpu_fps| Kind::Particles { speed: number(node, "speed_scale"), cpu_fps };
        let kind = match class.trim_end_matches("2D").trim_end_matches("3D") {
            "GPUParticles" => particles(None),
            "CPUParticles" => particles(Some(number(node, "fixed_fps"))),
            "AnimationPlayer" => Kind::Animation,
            "AnimatedSprite" => Kind::Sprite,
            "AudioStreamPlayer" => Kind::Sound,
            _ => return None,
        };
        Some(Self { node: Weak::new(node), kind, is_sped_up: false })
    }

    /// The editor saves a one-shot emitter as not emitting, and a sprite as not playing.
    /// The nodes in `triggered` are left for the scene's own animation to start.
    pub fn start(&mut self, pace: Pace, triggered: &[InstanceId]) {
        let Some(mut node) = self.node.get() else { return };
        let is_triggered = triggered.contains(&self.node.id());
        match self.kind {
            Kind::Particles { cpu_fps, .. } => {
                // At a fixed rate, some engines count the game's time and not the emitter's. Changing
                // this restarts them on the GPU, so it is set once. A choppy look is kept if it can be.
                let is_choppy =
                    number(&node, "fixed_fps") > 0.0 && !node.native("interpolate").booleanize();
                if cpu_fps.is_none() && !(is_choppy && fixed_rate_follows_speed_scale()) {
                    node.set_native("fixed_fps", &0.to_variant());
                }
                self.keep_pace(pace);
                if !is_triggered {
                    node.set_native("one_shot", &true.to_variant());
                    node.call("restart", &[]);
                }
            }
            // The editor does not autoplay an animation.
            Kind::Animation if role::in_editor() && node.native("autoplay").booleanize() => {
                node.clone().call("play", &[node.native("autoplay")]);
            }
            Kind::Sprite if !is_triggered && animation_of(&node).is_some() => {
                _ = node.call("play", &[])
            }
            _ => {}
        }
    }

    /// The nodes that this one starts: its sub-emitter, or those that its animation calls or sets `emitting` on.
    pub fn triggers(&self) -> Option<Vec<InstanceId>> {
        if let Some(emitter) = sub_emitter(self.node.peek()?) {
            return Some(vec![emitter.instance_id()]);
        }
        let player = self.node.get()?.try_cast::<AnimationPlayer>().ok()?;
        let (animation, root) =
            (first_animation(&player)?, player.get_node_or_null(&player.get_root_node())?);
        let starts = |&track: &i32| {
            animation.track_get_type(track) == TrackType::METHOD
                || animation.track_get_path(track).to_string().ends_with(":emitting")
        };
        let target =
            |track| Some(root.get_node_or_null(&animation.track_get_path(track))?.instance_id());
        Some((0..animation.get_track_count()).filter(starts).filter_map(target).collect())
    }

    /// How long the node has to play, if that is known.
    pub fn seconds(&self) -> Option<f64> {
        let node = self.node.get()?;
        let seconds = match &self.kind {
            Kind::Particles { speed, .. } => {
                let chain =
                    std::iter::successors(sub_emitter(&node), sub_emitter).take(LONGEST_CHAIN);
                let after: f64 = chain
                    .map(|next| number(&next, "lifetime") / number(&next, "speed_scale"))
                    .sum();
                number(&node, "lifetime") * (2.0 - number(&node, "explosiveness")) / speed + after
            }
            Kind::Animation => {
                let player = node.cast::<AnimationPlayer>();
                f64::from(first_animation(&player)?.get_length() / player.get_speed_scale().abs())
            }
            Kind::Sprite => {
                let (frames, name) = animation_of(&node)?;
                let count = frames.get_frame_count(&name);
                (0..count).map(|frame| frame_seconds(&node, &frames, &name, frame)).sum()
            }
            Kind::Sound => node
                .native("stream")
                .try_to::<Gd<Object>>()
                .ok()?
                .call("get_length", &[])
                .try_to()
                .ok()?,
        };
        Some(seconds + MARGIN_SECONDS).filter(|seconds| seconds.is_finite())
    }

    pub fn keep_pace(&mut self, pace: Pace) {
        if !pace.is_behind() && !self.is_sped_up {
            return;
        }
        let Some(node) = self.node.get().filter(|node| node.is_inside_tree() && node.can_process())
        else {
            return;
        };
        self.is_sped_up = pace.is_behind();
        let missing = pace.wanted_seconds - pace.given_seconds;
        match &self.kind {
            Kind::Particles { speed, cpu_fps } => {
                let boost =
                    if pace.is_behind() { pace.wanted_seconds / pace.given_seconds } else { 1.0 };
                node.set_native("speed_scale", &(speed * boost).to_variant());
                // On the CPU a fixed rate counts the game's time, so there has to be one step in a frame.
                if let Some(own_fps) = *cpu_fps {
                    let fps = if pace.is_behind() { 0.0 } else { own_fps };
                    node.set_native("fixed_fps", &(fps.round() as i64).to_variant());
                }
            }
            Kind::Animation if pace.is_behind() => node.cast::<AnimationPlayer>().advance(missing),
            Kind::Sprite if pace.is_behind() => advance_sprite(node, missing),
            _ => {}
        }
    }
}

/// GPU particles' `fixed_fps` follows their `speed_scale` from Godot 4.4.1 on.
fn fixed_rate_follows_speed_scale() -> bool {
    let version = Engine::singleton().get_version_info().get_or_nil("hex");
    version.try_to::<i64>().is_ok_and(|hex| hex >= 0x04_04_01)
}

/// A sprite has no `advance`. It goes on by at most one of its frames in each of the game's.
fn advance_sprite(mut sprite: Gd<Node>, seconds: f64) {
    let Some((frames, name)) = animation_of(&sprite) else { return };
    if !sprite.call("is_playing", &[]).booleanize() {
        return;
    }
    let (frame, last) = (number(&sprite, "frame") as i32, frames.get_frame_count(&name) - 1);
    let progress =
        number(&sprite, "frame_progress") + seconds / frame_seconds(&sprite, &frames, &name, frame);
    let (frame, progress) = match progress {
        1.0.. if frame < last => (frame + 1, progress - 1.0),
        1.0.. if frames.get_animation_loop(&name) => (0, progress - 1.0),
        _ => (frame, progress),
    };
    let weak = Weak::new(&sprite);
    sprite.call("set_frame_and_progress", vslice![frame, progress.clamp(0.0, 1.0)]);
    if frame == last && progress >= 1.0 && !frames.get_animation_loop(&name) {
        let Some(mut sprite) = weak.get() else { return };
        sprite.call("pause", &[]);
        weak.emit("animation_finished", &[]);
    }
}

fn sub_emitter(particles: &Gd<Node>) -> Option<Gd<Node>> {
    let path = particles.native("sub_emitter").try_to::<NodePath>().ok()?;
    particles.get_node_or_null(&path)
}

fn first_animation(player: &AnimationPlayer) -> Option<Gd<Animation>> {
    let playing = Some(player.get_current_animation()).filter(|name| !name.is_empty());
    let name = StringName::from(&playing.unwrap_or_else(|| player.get_autoplay()));
    player.has_animation(&name).then(|| player.get_animation(&name))?
}

fn animation_of(sprite: &Gd<Node>) -> Option<(Gd<SpriteFrames>, StringName)> {
    let frames = sprite.native("sprite_frames").try_to::<Gd<SpriteFrames>>().ok()?;
    let name = sprite.native("animation").try_to::<StringName>().ok()?;
    (frames.has_animation(&name) && frames.get_frame_count(&name) > 0).then_some((frames, name))
}

fn frame_seconds(sprite: &Gd<Node>, frames: &SpriteFrames, name: &StringName, frame: i32) -> f64 {
    let rate = frames.get_animation_speed(name) * number(sprite, "speed_scale").abs();
    f64::from(frames.get_frame_duration(name, frame)) / rate
}

fn number(node: &Gd<Node>, property: &str) -> f64 {
    node.native(property).try_to_relaxed().unwrap_or(0.0)
}

//! Playing a hit in the editor.
//!
//! It runs the game's own effects, but only those that go straight to the renderer or add nodes
//! outside the scene. The knock, which would move a body, is drawn along the timeline's path.

use super::editor_view::{self, HiddenShapes};
use super::subject::Plan;
use super::timeline::Timeline;
use crate::binding::check::Call;
use crate::figure::pose;
use crate::frame::{self, Feature, Tick};
use crate::shake::character::Looping;
use crate::shake::rig::Rig;
use crate::shake::{drawn, listeners, playing};
use crate::style;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use crate::support::{Weak, role, state};
use crate::view::{self, Camera};
use godot::classes::{Camera2D, EditorInterface};
use godot::prelude::*;
use heft_core::editor::STEP;
use heft_core::shake::Pose;
use heft_core::spring::ease;
use heft_core::{DAffine3, DVec2, DVec3};
use std::cell::{Cell, RefCell};

pub const FEATURE: Feature = Feature { name: "preview", advance, draw, ..Feature::NONE };

/// How long a knocked victim takes to slide back, after everything else is over.
const RETURN_SECONDS: f64 = 0.2;

#[derive(Default)]
struct State {
    features: Cell<&'static [Feature]>,
    run: RefCell<Option<Run>>,
}

struct Run {
    subject: InstanceId,
    /// The nodes that get an effect: the victim first, then the camera and the art.
    nodes: Vec<Weak<Node>>,
    camera: Camera,
    /// The 2D editor has no camera, so this one, which is in no tree, collects the shake.
    stand_in: Option<Gd<Camera2D>>,
    /// Along the blow, and up.
    axes: [DVec3; 2],
    path: Vec<DVec2>,
    _shapes: HiddenShapes,
    seconds: f64,
    /// `None` until the first frame.
    age: Option<f64>,
}

pub fn boot(features: &'static [Feature]) {
    if role::in_editor() {
        state::<State>().features.set(features);
    }
}

/// Plays in place of any other preview. With no `camera`, the hit is seen in the editor's own view.
pub fn play(subject: InstanceId, plan: &Plan, victim: &Gd<Node>, camera: Option<Camera>) {
    stop();
    let space = plan.playing.hit.place.space;
    let stand_in = (camera.is_none() && space == Space::TwoD).then(Camera2D::new_alloc);
    let camera = camera.or_else(|| match &stand_in {
        Some(stand_in) => Some(Camera::TwoD(Weak::new(stand_in))),
        None => {
            Camera::current(&EditorInterface::singleton().get_editor_viewport_3d()?.upcast(), space)
        }
    });
    let Some(camera) = camera else { return };
    frame::begin_preview(state::<State>().features.get());
    style::read_settings();
    style::numbers::boot();
    state::<view::Preview>().camera.replace(Some(camera.clone()));
    state::<view::Preview>().fit.set(Some(plan.playing.hit.scale / style::scale_2d()));

    let right = camera.right().and_then(|right| {
        (right.to_core() * space.pick(DVec3::X, DVec3::new(1.0, 0.0, 1.0))).try_normalize()
    });
    let (direction, timeline, weak) =
        (right.unwrap_or(DVec3::X), Timeline::of(plan), Weak::new(victim));
    let axes = [direction, space.pick(DVec3::NEG_Y, DVec3::Y)];
    let lens = if stand_in.is_some() { editor_view::lens_2d() } else { drawn::lens(&camera) };
    let path = timeline.path.iter().map(|point| axes[0] * point.x + axes[1] * point.y);
    let share = lens.map_or(1.0, |lens| editor_view::share_in_view(victim, lens, path));
    state::<State>().run.replace(Some(Run {
        subject,
        nodes: [weak.clone()]
            .into_iter()
            .chain(camera.node().as_ref().map(Weak::new))
            .chain(plan.playing.hit.options.art.clone())
            .collect(),
        camera,
        stand_in,
        axes: axes.map(|axis| axis * share),
        _shapes: HiddenShapes::new(victim),
        seconds: timeline.frames() as f64 * STEP,
        path: timeline.path,
        age: None,
    }));
    let Some(listener) = listeners::showing(victim).pop() else { return };
    listener.shaker.settings.replace(plan.shake_settings);
    listener.shaker.renew_noise();
    let mut playing = plan.playing.clone();
    (playing.hit.direction, playing.hit.cameras) = (Some(direction), vec![listener.camera.clone()]);
    playing.play(Call::assignment(subject));
    if let Some(shake) = &plan.shake {
        playing::play_for(
            victim,
            shake,
            Looping::AsSet,
            vec![(listener, plan.playing.hit.options.strength)],
        );
    }
}

/// What is being previewed, and how many frames it is into its timeline.
pub fn progress() -> Option<(InstanceId, f64)> {
    state::<State>().run.borrow().as_ref().map(|run| (run.subject, run.age.unwrap_or(0.0) / STEP))
}

/// A preview is also over if its victim has left the tree, by being deleted or by a change of scene.
pub fn end_if_over() {
    let is_over =
        |run: &Run| run.age > Some(run.seconds + RETURN_SECONDS) || !run.nodes[0].is_inside_tree();
    if state::<State>().run.borrow().as_ref().is_some_and(is_over) {
        stop();
    }
}

pub fn stop() {
    let Some(run) = state::<State>().run.take() else { return };
    for node in run.nodes.iter().filter_map(Weak::get) {
        frame::each(|feature| (feature.clear)(&node));
    }
    frame::end_preview();
    state::<view::Preview>().camera.take();
    if let Some(stand_in) = run.stand_in {
        editor_view::shake_2d(Pose::default());
        stand_in.free();
    }
}

fn advance(tick: &Tick) {
    if let Some(run) = state::<State>().run.borrow_mut().as_mut() {
        run.age = Some(run.age.map_or(0.0, |age| age + tick.unscaled.seconds));
    }
}

fn draw() {
    let state = state::<State>();
    let Some(run) = &*state.run.borrow() else { return };
    if run.stand_in.is_some() {
        editor_view::shake_2d(Rig::find(&run.camera).map(|rig| rig.on_view()).unwrap_or_default());
    }
    if let Some(victim) = run.nodes[0].peek().filter(|node| node.is_inside_tree()) {
        let point = run.point();
        pose::carry(
            victim,
            DAffine3::from_translation(run.axes[0] * point.x + run.axes[1] * point.y),
        );
    }
}

impl Run {
    fn point(&self) -> DVec2 {
        let age = self.age.unwrap_or(0.0);
        let at = |frame: f64| match (frame as usize).checked_sub(1) {
            Some(at) => self.path.get(at).or(self.path.last()).copied().unwrap_or_default(),
            None => DVec2::ZERO,
        };
        let frame = age / STEP;
        at(frame).lerp(at(frame + 1.0), frame.fract())
            * (1.0 - ease((age - self.seconds) / RETURN_SECONDS))
    }
}

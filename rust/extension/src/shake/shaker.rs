//! One source of shake: what is behind ScreenShake2D, ScreenShake3D, and `Heft.shake` without them.

use super::Shakes;
use super::advice::{self, Advice};
use super::listeners;
use super::noise::Noise;
use super::rig::{Layer, Part, Rig, Source};
use super::settings::{self, APPLY_VIEW, Settings};
use super::spring_arm::Arm;
use crate::binding::class::State;
use crate::binding::help::Warnings;
use crate::frame::{self, Tick};
use crate::support::state::Borrowing;
use crate::support::tree::Space;
use crate::support::{Weak, role, state};
use crate::view::Camera;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use heft_core::shake::{Pose, Shake, Tuning};
use heft_core::{DVec2, DVec3};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Shaker {
    /// `None` for a stand-in, which shakes a camera that has no shake node.
    node: Option<Weak<Node>>,
    space: Space,
    pub settings: RefCell<Settings>,
    chosen_camera: RefCell<Option<Camera>>,
    shake: RefCell<Shake>,
    noise: RefCell<Noise>,
    /// The rig that this shaker is on, and the last pose before comfort and the 2D options.
    shown: RefCell<Option<(Rc<Rig>, Pose)>>,
    /// Between `started` and `settled`.
    shaking: Cell<bool>,
    inside_tree: Cell<bool>,
    listed: Cell<bool>,
    advice: Advice,
    warnings: Warnings,
}

pub fn advance(tick: &Tick) {
    each_awake(|shaker| {
        if let Some(seconds) = shaker.automatic_step(tick) {
            shaker.step(seconds);
        }
    });
    state::<Shakes>().awake.borrow_mut().retain(|slot| {
        let Some(shaker) = slot else { return false };
        let is_needed =
            shaker.shaking.get() && (shaker.inside_tree.get() || shaker.shown.borrow().is_some());
        shaker.listed.set(is_needed);
        is_needed
    });
}

/// Shows every shake again, after a change of comfort.
pub fn refresh() {
    each_awake(Shaker::show_again);
}

/// A shaker that a signal handler wakes during the loop waits for the next frame.
fn each_awake(action: impl Fn(&Rc<Shaker>)) {
    let awake = &state::<Shakes>().awake;
    let count = awake.borrow().len();
    for at in 0..count {
        let shaker = awake.borrow().get(at).cloned().flatten();
        if let Some(shaker) = shaker {
            action(&shaker);
        }
    }
}

impl State for Shaker {}

impl Shaker {
    pub fn new(node: Option<Weak<Node>>, space: Space) -> Self {
        let settings = Settings::new(space);
        Self {
            inside_tree: Cell::new(node.is_none()),
            node,
            space,
            settings: RefCell::new(settings),
            chosen_camera: RefCell::default(),
            shake: RefCell::default(),
            noise: RefCell::new(Noise::new(&settings)),
            shown: RefCell::default(),
            shaking: Cell::default(),
            listed: Cell::default(),
            advice: Advice::default(),
            warnings: Warnings::default(),
        }
    }

    /// A shaker for a camera that has no shake node.
    pub fn stand_in(camera: Camera) -> Self {
        Self {
            chosen_camera: RefCell::new(Some(camera.clone())),
            ..Self::new(None, camera.space())
        }
    }

    pub fn chosen_camera(&self) -> Option<Camera> {
        self.chosen_camera.borrow().clone().filter(Camera::is_alive)
    }

    /// The camera in use.
    pub fn camera(&self) -> Option<Camera> {
        self.chosen_camera()
            .or_else(|| Camera::from_node(&self.node.as_ref()?.parent()?, self.space))
    }

    pub fn choose_camera(self: &Rc<Self>, camera: Option<Gd<Node>>) {
        self.chosen_camera
            .replace(camera.and_then(|camera| Camera::from_node(&camera, self.space)));
        self.move_over();
    }

    pub fn model(&self) -> Shake {
        *self.shake.borrow()
    }

    pub fn tuning(&self) -> Tuning {
        self.settings.borrow().tuning()
    }

    /// Changes the model, and begins a shake if that took it out of rest.
    pub fn change_and_wake(self: &Rc<Self>, change: impl FnOnce(&mut Shake)) {
        change(&mut self.shake.borrow_mut());
        if self.wake() {
            self.emit("started");
        }
    }

    pub fn add_trauma(self: &Rc<Self>, amount: f64) {
        self.change_and_wake(|shake| shake.set_trauma(shake.trauma() + amount));
    }

    /// `direction` is on screen, with +y down.
    pub fn kick(self: &Rc<Self>, direction: DVec2, strength: f64) {
        if strength > 0.0
            && let Some(direction) = direction.try_normalize()
        {
            self.change_and_wake(|shake| shake.kick(direction * strength));
        }
    }

    pub fn kick_angles(self: &Rc<Self>, degrees: Vector3) {
        let angles = settings::angles(degrees, self.space);
        if angles != DVec3::ZERO {
            self.change_and_wake(|shake| shake.kick_angles(angles));
        }
    }

    pub fn stop(&self) {
        self.shake.borrow_mut().stop();
        self.shaking.set(false);
        self.withdraw();
    }

    pub fn step(self: &Rc<Self>, seconds: f64) {
        let tuning = self.tuning();
        self.shake.borrow_mut().advance(seconds, &tuning);
        if !self.shaking.get() && !self.wake() {
            return;
        }
        if let Some(pose) = self.pose_and_decay(seconds, &tuning) {
            self.show(pose);
        } else {
            self.shaking.set(false);
            self.withdraw();
            self.emit("settled");
        }
    }

    /// The second half of a step. `None` if that leaves the shake at rest.
    fn pose_and_decay(&self, seconds: f64, tuning: &Tuning) -> Option<Pose> {
        let pose = self.raw_pose(tuning);
        self.shake.borrow_mut().decay(seconds, tuning);
        (!self.shake.borrow().is_at_rest()).then_some(pose)
    }

    /// What the shake would add to its camera now.
    pub fn sample(&self) -> Pose {
        let camera = self.camera();
        let part = self.part(self.raw_pose(&self.tuning()), camera.as_ref());
        camera.as_ref().map_or(part.pose, |camera| {
            part.fitted(camera, Arm::of(camera).as_ref(), || Rig::added_to(camera).offset)
        })
    }

    /// The pose at each step of a shake with these settings, until it is at rest, for the editor to plot.
    #[cfg(not(target_family = "wasm"))]
    pub fn trace(
        settings: Settings,
        change: impl FnOnce(&mut Shake),
        seconds: f64,
    ) -> impl Iterator<Item = Pose> {
        let shaker = Self::new(None, settings.space);
        shaker.settings.replace(settings);
        shaker.noise.replace(Noise::new(&settings));
        change(&mut shaker.shake.borrow_mut());
        std::iter::from_fn(move || {
            shaker.shake.borrow_mut().advance(seconds, &settings.tuning());
            shaker.pose_and_decay(seconds, &settings.tuning())
        })
    }

    pub fn notify(self: &Rc<Self>, what: NodeNotification) {
        let Some(node) = &self.node else { return };
        match what {
            NodeNotification::ENTER_TREE => {
                Warnings::watch(node, true);
                if frame::start() {
                    self.inside_tree.set(true);
                    listeners::add(node.id(), self);
                    self.wake();
                }
            }
            NodeNotification::EXIT_TREE
            | NodeNotification::UNPARENTED
            | NodeNotification::PREDELETE => {
                if self.inside_tree.replace(false) {
                    listeners::remove(node.id());
                    self.unlist();
                }
                self.withdraw();
            }
            NodeNotification::INTERNAL_PROCESS => {
                self.warnings.update(node, self.configuration_warnings())
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        advice::configuration_warnings(&self.settings.borrow(), self.camera().as_ref())
    }

    pub fn roll_warning(&self) -> Option<&'static str> {
        advice::roll_warning(&self.settings.borrow(), &self.camera()?)
    }

    fn automatic_step(&self, tick: &Tick) -> Option<f64> {
        let settings = self.settings.borrow();
        if !(self.shaking.get() && self.inside_tree.get() && settings.auto_process) {
            return None;
        }
        match &self.node {
            Some(node) => tick.seconds_for(node, settings.ignore_time_scale),
            None => Some(tick.unscaled.seconds),
        }
    }

    /// Lists this shaker if there is anything to show, and says whether a shake began with that.
    fn wake(self: &Rc<Self>) -> bool {
        // In the editor only a preview's stand-in shakes.
        let may_shake = role::in_game() || (self.node.is_none() && role::follows_frames());
        if !may_shake || (self.shake.borrow().is_at_rest() && !self.shaking.get()) {
            return false;
        }
        self.list();
        self.warn_of_hidden_roll();
        !self.shaking.replace(true)
    }

    fn list(self: &Rc<Self>) {
        if !self.listed.replace(true) {
            state::<Shakes>().awake.with_borrow_mut(|awake| awake.push(Some(self.clone())));
        }
    }

    /// A node outside the tree may be freed on another thread, so no list may keep its shaker.
    fn unlist(self: &Rc<Self>) {
        if self.listed.take() {
            let shakes = state::<Shakes>();
            let mut awake = shakes.awake.borrow_mut();
            for slot in awake.iter_mut() {
                slot.take_if(|shaker| Rc::ptr_eq(shaker, self));
            }
        }
    }

    fn raw_pose(&self, tuning: &Tuning) -> Pose {
        let (shake, noise) = (self.shake.borrow(), self.noise.borrow());
        let mut pose =
            shake.pose(tuning, |time, channel| noise.value(time, tuning.frequency, channel));
        pose.angles += shake.kicked_angles();
        if shake.kick_value() != DVec2::ZERO {
            let kick = shake.kick_value() * tuning.maximum.offset.abs();
            pose.offset += match self.space {
                Space::TwoD => self.camera().map_or(kick, |camera| {
                    camera.screen_turn(Rig::added_to(&camera).angles.x).rotate(kick)
                }),
                Space::ThreeD => DVec2::new(kick.x, -kick.y),
            };
        }
        pose
    }

    fn part(&self, raw: Pose, camera: Option<&Camera>) -> Part {
        self.settings.borrow().part(self.key(), self.layer(), raw, camera)
    }

    fn show(self: &Rc<Self>, raw: Pose) {
        let known = self.shown.borrow_mut().as_mut().map(|(rig, pose)| {
            *pose = raw;
            rig.clone()
        });
        let Some(rig) = known.or_else(|| self.attach(raw)) else { return };
        if !rig.put(self.part(raw, Some(&rig.camera))) {
            self.withdraw();
        }
    }

    fn attach(self: &Rc<Self>, raw: Pose) -> Option<Rc<Rig>> {
        let rig = Rig::of(self.camera()?);
        self.shown.replace(Some((rig.clone(), raw)));
        self.list();
        self.warn_of_hidden_roll();
        Some(rig)
    }

    fn withdraw(&self) {
        if let Some((rig, _)) = self.shown.take() {
            rig.remove(self.key());
        }
    }

    fn last_pose(&self) -> Option<Pose> {
        self.shown.borrow().as_ref().map(|(_, pose)| *pose)
    }

    fn show_again(self: &Rc<Self>) {
        if let Some(pose) = self.last_pose() {
            self.show(pose);
        }
    }

    pub fn renew_noise(self: &Rc<Self>) {
        self.noise.replace(Noise::new(&self.settings.borrow()));
    }

    /// Takes the shake to a new camera or mode.
    pub fn move_over(self: &Rc<Self>) {
        let pose = self.last_pose();
        self.withdraw();
        if let Some(pose) = pose {
            self.show(pose);
        }
    }

    fn key(&self) -> Source {
        Source::Shaker(std::ptr::from_ref(self).addr())
    }

    fn layer(&self) -> Layer {
        if self.settings.borrow().apply_mode == APPLY_VIEW {
            Layer::View
        } else {
            Layer::Properties
        }
    }

    fn emit(&self, signal: &str) {
        if let Some(node) = &self.node {
            node.emit(signal, &[]);
        }
    }

    fn warn_of_hidden_roll(&self) {
        if let Some(node) = &self.node
            && self.model().trauma() > 0.0
            && let Some(camera) = self.camera()
        {
            self.advice.check_roll(node.id(), &self.settings.borrow(), &camera);
        }
    }
}

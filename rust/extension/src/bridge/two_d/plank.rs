//! What is behind a BridgePlank.

use super::art::{self, GeneratedPlank};
use super::pose::{self, Pose};
use crate::binding::class::State;
use crate::binding::help::Warnings;
use crate::bridge::any_bridge::EVERY_LAYER;
use crate::bridge::inbox;
use crate::style;
use crate::support::{Weak, role};
use godot::classes::notify::{CanvasItemNotification, NodeNotification};
use godot::prelude::*;
use heft_core::bridge::{Motion, PlankId, Rule, StandingLoad};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A plank's node, and the way from that to what is behind it.
pub type Link = (Weak<Node2D>, fn(Gd<Node2D>) -> Rc<Plank>);

/// Which of a plank's two links. The number is the core's for that side.
#[derive(Clone, Copy)]
pub enum Side {
    Up = 0,
    Down = 1,
}

pub const SIDES: [Side; 2] = [Side::Up, Side::Down];

/// What every frame of motion touches comes first, so that it shares few cache lines.
#[repr(C)]
pub struct Plank {
    pub node: Weak<Node2D>,
    pub motion: Cell<Motion>,
    /// Whether its bridge's damage decides where it is drawn.
    is_loose: Cell<bool>,
    pub pose: Pose,
    pub settings: RefCell<Settings>,
    /// The links that the game has chosen, by `Side`.
    links: RefCell<[Option<Link>; 2]>,
    /// The groups that link to this plank by choice, and must hear when it comes back.
    pub referrers: RefCell<Vec<InstanceId>>,
    /// From `set_load`.
    pub load: Cell<StandingLoad>,
    /// Its number in the simulation, once the world has heard of it.
    pub id: Cell<Option<PlankId>>,
    /// Set by the Bridge2D that made it.
    pub generated: Cell<GeneratedPlank>,
    warnings: Warnings,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub size: Vector2,
    pub rider_mask: i64,
    pub rule: Rule,
    pub auto_process: bool,
    pub ignore_time_scale: bool,
}

impl State for Plank {
    fn changed(self: &Rc<Self>) {
        self.regroup();
    }
}

impl Plank {
    pub fn new(node: Weak<Node2D>) -> Self {
        let (scale, rule) = (style::scale_2d(), Rule::default());
        let settings = Settings {
            size: Vector2::new(32.0, 8.0) * scale as f32,
            rider_mask: EVERY_LAYER,
            rule: Rule { sink_per_weight: rule.sink_per_weight * scale, ..rule },
            auto_process: true,
            ignore_time_scale: false,
        };
        Self {
            node,
            settings: RefCell::new(settings),
            links: RefCell::default(),
            referrers: RefCell::default(),
            load: Cell::default(),
            motion: Cell::default(),
            id: Cell::default(),
            is_loose: Cell::default(),
            generated: Cell::default(),
            pose: Pose::default(),
            warnings: Warnings::default(),
        }
    }

    pub fn redraw(self: &Rc<Self>) {
        if let Some(mut node) = self.node.get() {
            node.queue_redraw();
        }
    }

    /// Puts the plank at rest, with no load. A plank that has fallen, or hangs from a cut, stays so.
    pub fn clear(&self) {
        self.load.take();
        self.motion.take();
        if !self.is_loose.get() {
            self.put_back();
        }
        // A plank with a new number has no motion.
        if let Some(id) = self.id.take() {
            inbox::plank_left(id);
        }
    }

    pub fn link(&self, side: Side) -> Option<Rc<Self>> {
        let (node, plank) = self.links.borrow()[side as usize].clone()?;
        node.peek().map(|node| plank(node.clone()))
    }

    /// Whether the game chose this link, even if that plank has been freed since.
    pub fn has_link(&self, side: Side) -> bool {
        self.links.borrow()[side as usize].is_some()
    }

    pub fn set_link(&self, side: Side, link: Option<Link>) {
        self.links.borrow_mut()[side as usize] = link;
        Warnings::watch(&self.node, self.has_link(Side::Up) || self.has_link(Side::Down));
        self.check_links();
        self.regroup();
    }

    pub fn set_load(&self, load: StandingLoad) {
        if self.load.replace(load) != load
            && let Some(id) = self.id.get()
        {
            inbox::load(id, load);
        }
    }

    /// Siblings form a group. A plank with no parent is one by itself.
    pub fn group(&self) -> InstanceId {
        self.node.parent().map_or(self.node.id(), |parent| parent.instance_id())
    }

    pub fn is_displaced(&self) -> bool {
        self.motion.get().is_displaced()
    }

    /// Where it was placed, in its parent's space.
    pub fn rest(&self) -> Transform2D {
        self.pose.rest(&self.node)
    }

    /// Puts the node where `motion` says.
    pub fn show(&self) {
        if self.is_loose.get() {
            return;
        }
        let motion = self.motion.get();
        if motion.is_displaced() {
            self.displace(motion.moving, |rest| rest * pose::shift(motion));
        } else {
            self.put_back();
        }
    }

    /// Draws it somewhere that the simulation does not have it.
    pub fn come_loose(&self, transform: Transform2D, opacity: f32, moving: bool) {
        self.is_loose.set(true);
        self.displace(moving, |_| transform);
        pose::fade(&self.node, opacity);
    }

    pub fn refasten(&self) {
        if self.is_loose.take() {
            pose::fade(&self.node, 1.0);
            self.show();
        }
    }

    fn displace(&self, moving: bool, from_rest: impl FnOnce(Transform2D) -> Transform2D) {
        if self.pose.displace(&self.node, moving, from_rest) {
            self.regroup();
        }
    }

    fn put_back(&self) {
        if self.pose.put_back(&self.node) {
            self.regroup();
        }
    }

    /// Gives it a new rest pose, without disturbing its motion.
    pub fn place(&self, position: Vector2, rotation: f32) {
        self.put_back();
        if let Some(mut node) = self.node.get() {
            node.set_position(position);
            node.set_rotation(rotation);
            node.queue_redraw();
        }
        self.show();
    }

    /// Handles the notifications that arrive too often to suspend a borrow for. False for any other.
    pub fn notify_quickly(&self, what: CanvasItemNotification) -> bool {
        match what {
            // Only one plank of each group asks for this, to learn when their parent moves.
            CanvasItemNotification::TRANSFORM_CHANGED if role::in_game() => {
                // The engine does not notify again until the transform has been read.
                self.node.global();
                inbox::moved(self.group());
                true
            }
            _ => false,
        }
    }

    pub fn notify(&self, what: CanvasItemNotification) {
        use CanvasItemNotification as Notice;
        let Some(mut node) = self.node.get() else { return };
        match what {
            Notice::ENTER_TREE | Notice::PARENTED => {
                if what == Notice::ENTER_TREE && self.pose.take_up_copy_state() {
                    self.put_back();
                }
                node.set_notify_local_transform(!self.pose.is_driven.get());
                self.regroup();
                if self.id.get().is_some() {
                    // The plank may have been a group by itself.
                    inbox::regroup(self.node.id());
                }
                self.referrers.take().into_iter().for_each(inbox::regroup);
            }
            Notice::EXIT_TREE | Notice::UNPARENTED | Notice::PREDELETE => {
                self.motion.take();
                self.refasten();
                self.put_back();
                match self.id.take() {
                    Some(id) => inbox::plank_left(id),
                    None if what == Notice::EXIT_TREE => self.regroup(),
                    None => {}
                }
            }
            Notice::PAUSED | Notice::UNPAUSED | Notice::DISABLED | Notice::ENABLED => {
                if let Some(id) = self.id.get() {
                    inbox::paused(id);
                }
            }
            Notice::LOCAL_TRANSFORM_CHANGED => self.regroup(),
            Notice::INTERNAL_PROCESS => self.check_links(),
            Notice::DRAW => {
                art::draw_plank(&mut node, self.settings.borrow().size, self.generated.get())
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        let problem = |side: Side| match self.link(side) {
            _ if !self.has_link(side) => None,
            Some(other) if other.node.id() == self.node.id() => Some(
                "This plank is linked to itself, which counts as no link. Clear the link or pick another plank.",
            ),
            Some(other) if other.node.is_inside_tree() => {
                let back = |side| {
                    other
                        .link(side)
                        .map_or(other.group() == self.group() && !other.has_link(side), |back| {
                            back.node.id() == self.node.id()
                        })
                };
                (!back(Side::Up) && !back(Side::Down)).then_some("A linked plank does not link back, so ripples cross one way only. Link it to this plank.")
            }
            _ => Some(
                "A linked plank is no longer in the scene. Clear the link or pick another plank.",
            ),
        };
        let mut warnings: Vec<_> = SIDES.into_iter().filter_map(problem).collect();
        warnings.dedup();
        warnings
    }

    fn check_links(&self) {
        if role::in_editor() && self.node.is_inside_tree() {
            self.warnings.update(&self.node, self.configuration_warnings());
        }
    }

    fn regroup(&self) {
        if role::in_game() || !role::in_editor() {
            inbox::from_any_thread(&self.node, self.group(), inbox::regroup);
        } else if let Some(mut bridge) =
            self.node.parent().filter(|parent| parent.is_class("Bridge2D"))
        {
            // The editor has no world, so the bridge is told to look at its children again.
            bridge.notify(NodeNotification::CHILD_ORDER_CHANGED);
        }
    }
}

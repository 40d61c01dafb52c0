//! What is behind a BridgePlank.

use super::bridge_node::Bridge2D;
use super::placement::Placement;
use super::plank_node::BridgePlank;
use crate::binding::class::State;
use crate::binding::help::Warnings;
use crate::bridge::world::{self, inbox};
use crate::style;
use crate::support::{Weak, role};
use godot::classes::RenderingServer;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use heft_core::bridge::{Motion, PlankId, Rule};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What every frame of motion touches comes first, so that it shares few cache lines.
#[repr(C)]
pub struct Plank {
    pub node: Weak<Node2D>,
    pub motion: Cell<Motion>,
    /// Whether its bridge's damage decides where it is drawn.
    is_loose: Cell<bool>,
    /// While the world writes its transform, and so would hear its own changes.
    driven: Cell<bool>,
    placement: RefCell<Option<Placement>>,
    pub settings: RefCell<Settings>,
    /// Up and down, where the game has chosen them.
    links: RefCell<[Option<Weak<BridgePlank>>; 2]>,
    /// The groups that link to this plank by choice, and must hear when it comes back.
    pub referrers: RefCell<Vec<InstanceId>>,
    /// The weight and off_center from `set_load`.
    pub load: Cell<(f64, f64)>,
    /// Its number in the simulation, once the world has heard of it.
    pub id: Cell<Option<PlankId>>,
    /// Set by the Bridge2D that made it.
    pub made: Cell<Made>,
    /// From the displaced plank that this one is a copy of.
    inherited: Cell<Option<Placement>>,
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

#[derive(Clone, Copy, Default)]
pub struct Made {
    /// Its place along the bridge.
    pub index: usize,
    /// It draws itself as wood.
    pub wood: bool,
    /// Its origin is on its top edge rather than in its middle.
    pub hangs: bool,
    /// In pixel art: where it was put, level and on whole pixels, and where it would be otherwise.
    pub rounded: Option<[Transform2D; 2]>,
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
            rider_mask: 1,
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
            made: Cell::default(),
            placement: RefCell::default(),
            inherited: Cell::default(),
            driven: Cell::default(),
            warnings: Warnings::default(),
        }
    }

    /// The planks among a node's children, in order.
    pub fn all_below(parent: &Gd<Node>) -> Vec<Rc<Self>> {
        let children = parent.get_children_ex().include_internal(true).done();
        children
            .iter_shared()
            .filter_map(|child| Some(BridgePlank::state(&child.try_cast().ok()?)))
            .collect()
    }

    pub fn redraw(self: &Rc<Self>) {
        if let Some(mut node) = self.node.get() {
            node.queue_redraw();
        }
    }

    /// What a copy needs in order to find its rest pose. Empty while it is there.
    pub fn copy_state(&self) -> PackedFloat32Array {
        self.placement.borrow().or(self.inherited.get()).map(Placement::pack).unwrap_or_default()
    }

    /// The engine sets a copy's transform after this, so it waits until the copy enters the tree.
    pub fn set_copy_state(&self, numbers: &PackedFloat32Array) {
        if self.placement.borrow().is_none() {
            self.inherited.set(Placement::unpack(numbers));
        }
    }

    /// Puts it at rest, with no load. One that has fallen, or hangs from a cut, stays so.
    pub fn clear(&self) {
        self.load.take();
        self.motion.take();
        if !self.is_loose.get() {
            self.put_back();
        }
        // A plank with a new number has no motion.
        self.id.take().into_iter().for_each(inbox::left);
    }

    pub fn link(&self, side: usize) -> Option<Gd<BridgePlank>> {
        self.links.borrow()[side].as_ref()?.get()
    }

    /// Whether the game chose this link, even if that plank has been freed since.
    pub fn has_link(&self, side: usize) -> bool {
        self.links.borrow()[side].is_some()
    }

    pub fn set_link(&self, side: usize, plank: Option<Gd<BridgePlank>>) {
        self.links.borrow_mut()[side] = plank.as_ref().map(Weak::new);
        Warnings::watch(&self.node, self.has_link(0) || self.has_link(1));
        self.check_links();
        self.regroup();
    }

    pub fn set_load(self: &Rc<Self>, weight: f64, off_center: f64) {
        if self.load.replace((weight, off_center)) != (weight, off_center)
            && let Some(id) = self.id.get()
        {
            inbox::load((id, (weight, off_center)));
        }
    }

    pub fn step(self: &Rc<Self>, seconds: f64) {
        world::step_plank(self.group(), || self.id.get(), seconds);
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
        let current = self.node.transform().unwrap_or(Transform2D::IDENTITY);
        self.placement.borrow().map_or(current, |mut placement| {
            placement.absorb(current);
            placement.rest
        })
    }

    /// Puts the node where `motion` says.
    pub fn show(&self) {
        if self.is_loose.get() {
            return;
        }
        let motion = self.motion.get();
        if motion.is_displaced() {
            self.pose(motion.moving, |rest| rest * shift(motion));
        } else {
            self.put_back();
        }
    }

    /// Draws it somewhere that the simulation does not have it.
    pub fn come_loose(&self, transform: Transform2D, opacity: f32, moving: bool) {
        self.is_loose.set(true);
        self.pose(moving, |_| transform);
        self.fade(opacity);
    }

    pub fn refasten(&self) {
        if self.is_loose.take() {
            self.fade(1.0);
            self.show();
        }
    }

    /// Puts it at a pose worked out from its rest pose.
    fn pose(&self, moving: bool, from_rest: impl FnOnce(Transform2D) -> Transform2D) {
        let Some(current) = self.node.transform() else { return };
        let mut slot = self.placement.borrow_mut();
        if slot.is_none() {
            *slot = self.node.peek().map(|node| Placement::new(node));
        }
        let Some(placement) = slot.as_mut() else { return };
        let was_moved = placement.absorb(current);
        let pose = from_rest(placement.rest);
        placement.written = pose;
        // Moving the node can run the game's scripts.
        drop(slot);
        if was_moved {
            self.regroup();
        }
        self.drive(true);
        if pose != current {
            self.node.set_transform(pose);
        }
        self.drive(moving);
    }

    fn put_back(&self) {
        if let (Some(mut placement), Some(mut node)) = (self.placement.take(), self.node.get()) {
            if placement.absorb(node.get_transform()) {
                self.regroup();
            }
            self.drive(true);
            placement.restore(&mut node);
            self.drive(false);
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

    /// In the renderer alone, so that no script runs and no property changes.
    fn fade(&self, opacity: f32) {
        if let Some(node) = self.node.peek() {
            let (mut server, item, tint) =
                (RenderingServer::singleton(), node.get_canvas_item(), node.get_modulate());
            server.canvas_item_set_modulate(item, tint.with_alpha(tint.a * opacity));
            // A game that goes on tinting a fallen plank must not bring it back.
            let layers = if opacity > 0.0 { node.get_visibility_layer() } else { 0 };
            server.canvas_item_set_visibility_layer(item, layers);
        }
    }

    /// For the notifications that arrive too often to suspend a borrow for. Says if it was one.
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
                if what == Notice::ENTER_TREE
                    && let Some(inherited) = self.inherited.take()
                {
                    self.placement.replace(Some(inherited));
                    self.put_back();
                }
                node.set_notify_local_transform(!self.driven.get());
                self.regroup();
                if self.id.get().is_some() {
                    // It may have been a group by itself.
                    inbox::regroup(self.node.id());
                }
                self.referrers.take().into_iter().for_each(inbox::regroup);
            }
            Notice::EXIT_TREE | Notice::UNPARENTED | Notice::PREDELETE => {
                self.motion.take();
                self.refasten();
                self.put_back();
                match self.id.take() {
                    Some(id) => inbox::left(id),
                    None if what == Notice::EXIT_TREE => self.regroup(),
                    None => {}
                }
            }
            Notice::PAUSED | Notice::UNPAUSED | Notice::DISABLED | Notice::ENABLED => {
                self.id.get().into_iter().for_each(inbox::paused);
            }
            Notice::LOCAL_TRANSFORM_CHANGED => self.regroup(),
            Notice::INTERNAL_PROCESS => self.check_links(),
            Notice::DRAW => {
                super::art::draw_plank(&mut node, self.settings.borrow().size, self.made.get())
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        let problem = |side: usize| match self.link(side) {
            _ if !self.has_link(side) => None,
            Some(other) if other.instance_id() == self.node.id() => Some(
                "This plank is linked to itself, which counts as no link. Clear the link or pick another plank.",
            ),
            Some(other) if other.is_inside_tree() => {
                let other = BridgePlank::state(&other);
                let back = |side| {
                    other
                        .link(side)
                        .map_or(other.group() == self.group() && !other.has_link(side), |back| {
                            back.instance_id() == self.node.id()
                        })
                };
                (!back(0) && !back(1)).then_some("A linked plank does not link back, so ripples cross one way only. Link it to this plank.")
            }
            _ => Some(
                "A linked plank is no longer in the scene. Clear the link or pick another plank.",
            ),
        };
        let mut warnings: Vec<_> = (0..2).filter_map(problem).collect();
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
        } else if let Some(Ok(bridge)) = self.node.parent().map(Gd::try_cast::<Bridge2D>) {
            Bridge2D::state(&bridge).refresh_later();
        }
    }

    #[inline]
    fn drive(&self, driven: bool) {
        if self.driven.replace(driven) != driven {
            self.switch_driver(driven);
        }
    }

    #[cold]
    fn switch_driver(&self, driven: bool) {
        if let Some(mut node) = self.node.get() {
            node.set_notify_local_transform(!driven);
            // It is moved every frame, so interpolating between ticks would only make it lag. Its
            // parent's motion is still interpolated.
            if node.is_inside_tree() && node.is_physics_interpolated_and_enabled() {
                RenderingServer::singleton()
                    .canvas_item_set_interpolated(node.get_canvas_item(), !driven);
                node.reset_physics_interpolation();
            }
        }
    }
}

/// From a plank at rest to where it is drawn.
#[inline]
pub fn shift(motion: Motion) -> Transform2D {
    let (sink, degrees) = style::sink_and_tilt(motion.sink, motion.turn_degrees());
    let (sin, cos) = (degrees.to_radians() as f32).sin_cos();
    Transform2D::from_cols(
        Vector2::new(cos, sin),
        Vector2::new(-sin, cos),
        Vector2::new(0.0, sink as f32),
    )
}

//! What is behind a Bridge2D.

use super::bridge_node::Bridge2D;
use super::builder;
use super::deck::Deck;
use super::gate::Gate;
use super::plank::Plank;
use super::plank_scene;
use super::ropes::{Rigging, Ropes};
use super::world::{self, inbox};
use crate::binding::check::Call;
use crate::binding::class::State;
use crate::style;
use crate::support::Weak;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::role;
use godot::classes::Texture2D;
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::bridge::{Collapse, RopeRule};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

pub const VIEW_TOP_DOWN: i64 = 0;
pub const VIEW_SIDE: i64 = 1;
const END_FROM_ABOVE: Vector2 = Vector2::new(0.0, 160.0);
const END_FROM_THE_SIDE: Vector2 = Vector2::new(384.0, 0.0);

pub struct Bridge {
    pub node: Weak<Node2D>,
    pub settings: RefCell<Settings>,
    /// In order, as of the last [`Self::survey`].
    planks: RefCell<Vec<Rc<Plank>>>,
    /// The planks that it made.
    pub built: RefCell<Vec<Weak<Node2D>>>,
    needs_building: Cell<bool>,
    needs_arranging: Cell<bool>,
    /// Whether `end_point` is what choosing side view made it, and so goes back with the view.
    is_end_turned: Cell<bool>,
    gate: Gate,
    has_adopted: Cell<bool>,
    refresh_queued: Cell<bool>,
    /// The planks after which it is cut.
    cuts: RefCell<HashSet<InstanceId>>,
    /// In side view, once cut, with the planks as they were then.
    collapse: RefCell<Option<(Collapse, Vec<Rc<Plank>>)>>,
    pub ropes: RefCell<Ropes>,
    pub deck: Deck,
    /// Between `started` and `settled`.
    pub displaced: Cell<bool>,
}

#[derive(Clone)]
pub struct Settings {
    pub view: i64,
    pub end_point: Vector2,
    pub plank_count: i64,
    pub anchored: bool,
    pub rider_mask: i64,
    pub plank_width: f64,
    pub plank_texture: Option<Gd<Texture2D>>,
    pub plank_scene: Option<Gd<PackedScene>>,
    pub ropes_visible: bool,
    pub rope_color: Color,
    pub rope: RopeRule,
    pub side_thickness: f64,
    pub side_rail_height: f64,
    pub side_one_way: bool,
    pub side_collision_layer: i64,
    pub auto_process: bool,
    pub ignore_time_scale: bool,
}

impl Settings {
    pub fn is_side_view(&self) -> bool {
        self.view == VIEW_SIDE
    }
}

/// Many changes in one frame cost one rebuild.
pub fn refresh_later(node: &Gd<Bridge2D>) {
    Bridge2D::state(node).refresh_later();
}

impl State for Bridge {
    fn changed(self: &Rc<Self>) {
        inbox::regroup(self.node.id());
        self.refresh_later();
    }
}

impl Bridge {
    pub fn new(node: Weak<Node2D>) -> Self {
        let (scale, rope) = (style::scale_2d(), RopeRule::default());
        let settings = Settings {
            view: VIEW_TOP_DOWN,
            end_point: END_FROM_ABOVE * scale as f32,
            plank_count: 16,
            anchored: true,
            rider_mask: 1,
            plank_width: 64.0 * scale,
            plank_texture: None,
            plank_scene: None,
            ropes_visible: true,
            rope_color: Color::from_rgb(0.85, 0.74, 0.52),
            rope: RopeRule { depth: rope.depth * scale, ..rope },
            side_thickness: 8.0 * scale,
            side_rail_height: 32.0 * scale,
            side_one_way: false,
            side_collision_layer: 1,
            auto_process: true,
            ignore_time_scale: false,
        };
        Self {
            node,
            settings: RefCell::new(settings),
            planks: RefCell::default(),
            built: RefCell::default(),
            needs_building: Cell::new(true),
            needs_arranging: Cell::default(),
            is_end_turned: Cell::default(),
            gate: Gate::default(),
            has_adopted: Cell::default(),
            refresh_queued: Cell::default(),
            cuts: RefCell::default(),
            collapse: RefCell::default(),
            ropes: RefCell::default(),
            deck: Deck::default(),
            displaced: Cell::default(),
        }
    }

    pub fn rebuild(self: &Rc<Self>) {
        self.needs_building.set(true);
    }

    pub fn rearrange(self: &Rc<Self>) {
        self.needs_arranging.set(true);
    }

    pub fn change_view(self: &Rc<Self>) {
        self.rebuild();
        // Godot keeps one default for both views, and nobody wants a side-view bridge upright.
        let (mut settings, scale) = (self.settings.borrow_mut(), style::scale_2d() as f32);
        if self.is_end_turned.take() {
            settings.end_point = END_FROM_ABOVE * scale;
        } else if settings.is_side_view() && settings.end_point == END_FROM_ABOVE * scale {
            settings.end_point = END_FROM_THE_SIDE * scale;
            self.is_end_turned.set(true);
        }
    }

    pub fn set_end_point(self: &Rc<Self>, end_point: Vector2) {
        self.is_end_turned.set(false);
        if std::mem::replace(&mut self.settings.borrow_mut().end_point, end_point) != end_point {
            self.rearrange();
            self.changed();
        }
    }

    pub fn set_plank_scene(self: &Rc<Self>, scene: Option<Gd<PackedScene>>) {
        if scene != self.settings.borrow().plank_scene
            && scene.as_ref().is_none_or(|scene| plank_scene::admit(&self.node, scene))
        {
            // Dropped after the borrow ends: a resource may have a script.
            let _old = std::mem::replace(&mut self.settings.borrow_mut().plank_scene, scene);
            self.rebuild();
            self.changed();
        }
    }

    /// The planks in order, built first if need be.
    pub fn planks(&self) -> Vec<Rc<Plank>> {
        self.build();
        self.node.get().map_or_else(Vec::new, |node| Plank::all_below(&node.upcast()))
    }

    pub fn step(&self, seconds: f64) {
        self.build();
        world::step_bridge(self.node.id(), seconds);
    }

    pub fn push(&self, point: Vector2, strength: f64) {
        self.build();
        world::push(self.node.id(), point.to_core(), strength);
    }

    pub fn cut(&self, call: Call, index: i64) -> Option<()> {
        let planks = self.planks();
        if planks.is_empty() {
            return call.refuse("the bridge", "without planks", "Give it some before cutting it");
        }
        let index = call.admit("index", index, 0..=planks.len() as i64 - 1)? as usize;
        if self.cuts.borrow_mut().insert(planks[index].node.id())
            && self.settings.borrow().is_side_view()
        {
            match &mut *self.collapse.borrow_mut() {
                Some((collapse, then)) => collapse
                    .cut(then.iter().position(|plank| Rc::ptr_eq(plank, &planks[index]))? + 1),
                none => {
                    let centres =
                        planks.iter().map(|plank| plank.rest().origin.to_core()).collect();
                    *none = Some((
                        Collapse::new(self.anchors(&planks), centres, self.down(), index + 1),
                        planks,
                    ));
                }
            }
        }
        inbox::regroup(self.node.id());
        Some(())
    }

    pub fn repair(&self) {
        self.mend();
        self.build();
    }

    fn mend(&self) {
        self.cuts.take();
        for plank in self.collapse.take().into_iter().flat_map(|(_, planks)| planks) {
            plank.put_back();
            plank.set_shown(true);
        }
        inbox::regroup(self.node.id());
    }

    pub fn is_cut_after(&self, plank: &Plank) -> bool {
        self.cuts.borrow().contains(&plank.node.id())
    }

    pub fn has_collapsed(&self) -> bool {
        self.collapse.borrow().is_some()
    }

    /// Moves the planks of a cut side-view bridge, and says whether they are still moving.
    pub fn fall(&self, seconds: f64) -> bool {
        let mut collapse = self.collapse.borrow_mut();
        let Some((collapse, planks)) = collapse.as_mut() else { return false };
        collapse.advance(seconds);
        for (plank, fallen) in
            planks.iter().zip(collapse.poses()).filter(|(plank, _)| plank.group() == self.node.id())
        {
            let turned = |rest: Transform2D| Transform2D {
                origin: fallen.centre.to_engine(),
                ..rest.rotated(fallen.turn as f32)
            };
            plank.pose(!collapse.is_over(), turned);
            plank.set_shown(!fallen.gone);
        }
        self.ropes.borrow_mut().touch_all();
        !collapse.is_over()
    }

    /// Takes note of which planks it has.
    pub fn survey(&self, planks: &[Rc<Plank>]) {
        self.planks.replace(planks.to_vec());
        self.ropes.borrow_mut().touch_all();
    }

    /// Draws the ropes where planks have moved.
    pub fn draw_ropes(&self) {
        if let Some(node) = self.node.peek() {
            let (planks, settings) = (self.planks.borrow(), self.settings.borrow());
            let rigging = || Rigging {
                bridge: self,
                planks: &planks,
                settings: &settings,
                anchors: self.anchors(&planks),
            };
            self.ropes.borrow_mut().draw(
                node,
                if settings.ropes_visible { planks.len() } else { 0 },
                rigging,
            );
        }
    }

    pub fn notify(self: &Rc<Self>, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::ENTER_TREE => {
                self.gate.open(&self.node);
                self.build();
                self.gate.close();
                self.refresh_later();
            }
            CanvasItemNotification::POST_ENTER_TREE => {
                self.gate.open(&self.node);
                self.build();
            }
            CanvasItemNotification::EXIT_TREE => self.refresh_queued.set(false),
            CanvasItemNotification::CHILD_ORDER_CHANGED => self.refresh_later(),
            CanvasItemNotification::PREDELETE => {
                self.gate.close();
                inbox::regroup(self.node.id());
                self.ropes.take();
                self.planks.take();
                self.collapse.take();
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        let (settings, builds) = (self.settings.borrow(), !self.has_adopted.get());
        let steep =
            settings.is_side_view() && settings.end_point.y.abs() > settings.end_point.x.abs();
        let warnings = [
            (
                builds && settings.end_point == Vector2::ZERO,
                "The bridge has no length. Move End Point away from the origin.",
            ),
            (
                builds && steep,
                "A side-view deck this steep cannot be walked on. Put End Point to the left or right, such as (384, 0).",
            ),
        ];
        warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
    }

    fn refresh_later(self: &Rc<Self>) {
        if role::on_main_thread()
            && self.node.is_inside_tree()
            && !self.refresh_queued.replace(true)
        {
            let id = self.node.id();
            // By ID, because it may be freed on another thread before this runs.
            let refresh = move |_: &[&Variant]| {
                if let Ok(node) = Gd::<Bridge2D>::try_from_instance_id(id)
                    && node.is_inside_tree()
                {
                    Bridge2D::state(&node).refresh();
                }
            };
            Callable::from_fn("Bridge2D", refresh).call_deferred(&[]);
        }
    }

    fn refresh(&self) {
        self.build();
        self.refresh_queued.set(false);
        if self.needs_building.get() {
            // A new plank's script has changed the bridge.
            self.build();
        }
        // In a game the world does the rest.
        if let Some(mut node) = self.node.get().filter(|_| role::in_editor()) {
            self.survey(&self.planks());
            self.draw_ropes();
            node.update_configuration_warnings();
        }
    }

    fn build(&self) {
        self.gate.pass(|| {
            let Some(node) = self.node.get() else { return };
            // A game that frees the last hand-placed plank does not want sixteen new ones.
            let adopts = builder::has_hand_placed_planks(&node)
                || (self.has_adopted.get() && !role::in_editor());
            if (self.has_adopted.replace(adopts) != adopts) | self.needs_building.take() {
                self.mend();
                self.needs_arranging.set(false);
                if builder::rebuild(self, adopts).is_err() {
                    self.needs_building.set(true);
                } else if let Some(mut node) = self.node.get().filter(|_| !adopts) {
                    self.gate.renew(&mut node);
                }
            } else if !self.has_collapsed() && self.needs_arranging.take() {
                builder::arrange(self);
                inbox::regroup(self.node.id());
            }
        });
    }

    /// Where the two ends are tied.
    fn anchors(&self, planks: &[Rc<Plank>]) -> [DVec2; 2] {
        let settings = self.settings.borrow();
        let (true, [first, .., last] | [first @ last]) = (self.has_adopted.get(), planks) else {
            return [DVec2::ZERO, settings.end_point.to_core()];
        };
        let heading = (last.rest().origin - first.rest().origin).to_core();
        let half = |plank: &Plank| {
            let (rest, size) = (plank.rest().to_core(), plank.settings.borrow().size.to_core());
            let half =
                if settings.is_side_view() { rest.x_axis * size.x } else { rest.y_axis * size.y }
                    / 2.0;
            half * half.dot(heading).signum()
        };
        [first.rest().origin.to_core() - half(first), last.rest().origin.to_core() + half(last)]
    }

    /// The way that things fall, in the bridge's own space.
    fn down(&self) -> DVec2 {
        self.node
            .global()
            .and_then(|global| global.inverse().transform_vector2(DVec2::Y).try_normalize())
            .unwrap_or(DVec2::Y)
    }
}

//! What is behind a Bridge2D.

use super::plank::Plank;
use super::plank_node::{BridgePlank, planks_below};
use super::ropes::Ropes;
use super::settings::{END_FROM_ABOVE, END_FROM_THE_SIDE, Settings};
use super::shape::Shape;
use super::{art, making, pose};
use crate::binding::class::State;
use crate::bridge::any_bridge::{AnyBridge, Structure, Tuning};
use crate::bridge::inbox;
use crate::bridge::physics::DeckStyle;
use crate::bridge::placed::Placed;
use crate::bridge::plank_scene;
use crate::style;
use crate::support::convert::Spatial;
use crate::support::{Weak, role};
use godot::classes::notify::CanvasItemNotification;
use godot::prelude::*;
use heft_core::bridge::{Fall, Loose, Rigging, StandingLoad, Units, mean_down};
use heft_core::{DAffine3, DVec3};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Bridge {
    pub node: Weak<Node2D>,
    pub structure: Structure,
    pub settings: RefCell<Settings>,
    /// Its planks in order, and the way into them, as of the last [`Self::survey`].
    surveyed: RefCell<Vec<(Rc<Plank>, Shape)>>,
    into_deck: Cell<DVec3>,
    /// Whether the bridge has the same children as at the last survey.
    is_surveyed: Cell<bool>,
    needs_arranging: Cell<bool>,
    /// Whether `end_point` is what choosing side view made it, and so goes back with the view.
    is_end_turned: Cell<bool>,
    has_adopted: Cell<bool>,
    pub ropes: RefCell<Ropes>,
}

impl State for Bridge {
    fn changed(self: &Rc<Self>) {
        inbox::retuned(self.node.id());
        if role::in_editor() {
            self.structure.builder.refresh_later();
        }
    }
}

impl Bridge {
    pub fn new(node: Weak<Node2D>, refresh: fn(Gd<Node>)) -> Self {
        Self {
            structure: Structure::new(Placed::TwoD(node.clone()), refresh),
            node,
            settings: RefCell::new(Settings::new()),
            surveyed: RefCell::default(),
            into_deck: Cell::default(),
            is_surveyed: Cell::default(),
            needs_arranging: Cell::default(),
            is_end_turned: Cell::default(),
            has_adopted: Cell::default(),
            ropes: RefCell::default(),
        }
    }

    pub fn rebuild(self: &Rc<Self>) {
        self.structure.builder.needs_building.set(true);
        self.relink();
    }

    pub fn rearrange(self: &Rc<Self>) {
        self.needs_arranging.set(true);
        self.relink();
    }

    pub fn relink(self: &Rc<Self>) {
        inbox::regroup(self.node.id());
        self.structure.builder.refresh_later();
    }

    pub fn redraw(self: &Rc<Self>) {
        self.ropes.borrow_mut().touch_all();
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
        }
    }

    pub fn set_plank_scene(self: &Rc<Self>, scene: Option<Gd<PackedScene>>) {
        if scene != self.settings.borrow().plank_scene
            && scene.as_ref().is_none_or(|scene| plank_scene::admit(&self.structure.node, scene))
        {
            // Dropped after the borrow ends: a resource may have a script.
            let _old = std::mem::replace(&mut self.settings.borrow_mut().plank_scene, scene);
            self.rebuild();
        }
    }

    /// The planks in order, built first if need be.
    pub fn planks(&self) -> Vec<Rc<Plank>> {
        self.build();
        self.node.get().map_or_else(Vec::new, |node| planks_below(&node.upcast()))
    }

    /// Takes note of which planks it has. Damage stays with the plank that it was done to.
    pub fn survey(&self, planks: &[Rc<Plank>]) {
        let is_side_view = self.settings.borrow().is_side_view();
        let new: Vec<_> =
            planks.iter().map(|plank| (plank.clone(), Shape::of(plank, is_side_view))).collect();
        self.into_deck.set(mean_down(new.iter().map(|(_, shape)| shape.pose(shape.rest))));
        let old = self.surveyed.replace(new);
        if !old
            .iter()
            .map(|(plank, _)| plank.node.id())
            .eq(planks.iter().map(|plank| plank.node.id()))
        {
            let indices: HashMap<_, _> =
                planks.iter().map(|plank| plank.node.id()).zip(0..).collect();
            let new_index = |index: usize| indices.get(&old.get(index)?.0.node.id()).copied();
            self.structure.damage.borrow_mut().renumber(&new_index);
        }
        self.is_surveyed.set(true);
        self.ropes.borrow_mut().touch_all();
    }

    pub fn notify(self: &Rc<Self>, what: CanvasItemNotification) {
        self.structure.builder.notify(what.into(), || self.build());
        match what {
            CanvasItemNotification::ENTER_TREE => self.structure.builder.refresh_later(),
            CanvasItemNotification::CHILD_ORDER_CHANGED => {
                self.is_surveyed.set(false);
                self.structure.builder.refresh_later();
            }
            // DRAW is also how the engine says that the texture filter has changed.
            CanvasItemNotification::DRAW => {
                self.redraw();
                self.changed();
            }
            CanvasItemNotification::PREDELETE => {
                inbox::regroup(self.node.id());
                self.ropes.take();
                self.surveyed.take();
            }
            _ => {}
        }
    }

    pub fn configuration_warnings(&self) -> Vec<&'static str> {
        self.settings.borrow().warnings(!self.has_adopted.get())
    }

    pub fn refresh(&self) {
        self.structure.builder.refresh(|| self.build());
        // The editor runs no bridge steps, so lay out and draw the planks here. In a game, `world` does that.
        if let Some(mut node) = self.node.get()
            && role::in_editor()
        {
            self.survey(&self.planks());
            self.draw();
            node.update_configuration_warnings();
        }
    }
}

impl AnyBridge for Bridge {
    fn structure(&self) -> &Structure {
        &self.structure
    }

    fn tuning(&self) -> Tuning {
        self.settings.borrow().tuning
    }

    fn deck_style(&self) -> DeckStyle {
        let settings = self.settings.borrow();
        // A fast body gets deeper into a slope than into level ground before the engine stops it.
        let is_level = !settings.side_collider_follows && settings.tuning.rest_sag == 0.0;
        let margin = if is_level { 2.0 } else { 6.0 };
        DeckStyle {
            layers: settings.tuning.solid_layers(&self.structure),
            one_way_margin: settings.side_one_way.then_some(margin),
            rails: None,
        }
    }

    fn build(&self) {
        let builder = &self.structure.builder;
        builder.gate.pass(|| {
            let Some(node) = self.node.get() else { return };
            // A game that frees the last hand-placed plank does not want sixteen new ones.
            let is_plank = |child: Gd<Node>| child.is_dynamic_class_of::<BridgePlank>();
            let adopts = (self.has_adopted.get() && !role::in_editor())
                || node.get_children().iter_shared().any(is_plank);
            if (self.has_adopted.replace(adopts) != adopts) | builder.needs_building.take() {
                (self as &dyn AnyBridge).repair();
                self.needs_arranging.set(false);
                let mut settings = self.settings.borrow().clone();
                // The scene may have been changed, or the bridge saved into it, since it was assigned.
                settings
                    .plank_scene
                    .take_if(|scene| !adopts && !plank_scene::admit(&self.structure.node, scene));
                let count = if adopts { 0 } else { settings.plank_count as usize };
                builder.replace((0..count).map(|index| making::make(&settings, index).upcast()));
            } else if !self.structure.has_collapsed() && self.needs_arranging.take() {
                let (settings, built) =
                    (self.settings.borrow().clone(), builder.built.borrow().clone());
                for plank in built.iter().filter_map(Weak::get) {
                    making::fit(&plank.cast(), &settings);
                }
                inbox::regroup(self.node.id());
            }
        });
    }

    fn count(&self) -> usize {
        self.build();
        // The engine tells of a new child only after that has entered the tree.
        if !self.is_surveyed.get() || self.surveyed.borrow().is_empty() {
            self.survey(&self.planks());
        }
        self.surveyed.borrow().len()
    }

    fn tied(&self, index: usize) -> DAffine3 {
        self.surveyed.borrow().get(index).map_or(DAffine3::IDENTITY, |(plank, shape)| {
            shape.pose(shape.rest * pose::shift(plank.motion.get()))
        })
    }

    fn fall(&self) -> Fall {
        let down = self.settings.borrow().is_side_view().then(|| self.structure.down());
        Fall { down, is_3d: false, stays_level: style::is_pixel_art(), units: Units::PIXELS }
    }

    fn planks_at_rest(&self) -> Vec<(DAffine3, DVec3)> {
        let at_rest = |(plank, _): &(Rc<Plank>, Shape)| {
            let shape = Shape::of(plank, self.settings.borrow().is_side_view());
            (shape.pose(shape.rest), shape.size())
        };
        self.surveyed.borrow().iter().map(at_rest).collect()
    }

    fn navigation_layers(&self) -> i64 {
        if self.settings.borrow().is_side_view() { 0 } else { self.tuning().navigation_layers }
    }

    fn anchors(&self) -> Option<[(DAffine3, DVec3); 2]> {
        let planks = self.surveyed.borrow();
        let mut ends = [planks.first()?.1, planks.last()?.1]
            .map(|shape| (shape.pose(shape.rest), shape.size()));
        let heading = ends[1].0.translation - ends[0].0.translation;
        let built_ends = [DVec3::ZERO, self.settings.borrow().end_point.to_3d()];
        for (((pose, size), outwards), built) in ends.iter_mut().zip([-0.5, 0.5]).zip(built_ends) {
            let length = pose.y_axis * size.y;
            let edge = pose.translation + length * outwards * length.dot(heading).signum();
            pose.translation = if self.has_adopted.get() { edge } else { built };
        }
        Some(ends)
    }

    fn plank_transform(&self, index: usize) -> DAffine3 {
        let plank = &self.surveyed.borrow()[index].0;
        let middle = art::outline(plank.settings.borrow().size, plank.generated.get()).center();
        plank.node.transform().unwrap_or_default().translated_local(middle).to_3d()
    }

    fn set_load(&self, index: usize, load: StandingLoad) {
        self.surveyed.borrow()[index].0.set_load(load);
    }

    fn show_loose(&self, index: usize, loose: Option<Loose>) {
        let Some((plank, shape)) = self.surveyed.borrow().get(index).cloned() else { return };
        self.ropes.borrow_mut().touch(index);
        match loose {
            // The plank may have been taken away since the survey.
            _ if plank.group() != self.node.id() => {}
            Some(Loose { pose, opacity, moving }) => {
                plank.come_loose(shape.transform(pose), opacity as f32, moving)
            }
            None => plank.refasten(),
        }
    }

    fn draw(&self) {
        let Some(node) = self.node.peek() else { return };
        let (planks, settings, damage) =
            (self.surveyed.borrow(), self.settings.borrow(), self.structure.damage.borrow());
        let plank = |index: usize| {
            (damage.hanging(index).unwrap_or_else(|| self.tied(index)), planks[index].1.size())
        };
        let height = if settings.is_side_view() { settings.side_rail_height } else { 0.0 };
        let rigging = Rigging {
            count: planks.len(),
            plank: &plank,
            anchors: if settings.tuning.anchored { self.anchors() } else { None },
            rail: -self.into_deck.get() * height,
            damage: &damage,
        };
        self.ropes.borrow_mut().draw(node, &settings, &rigging);
    }
}

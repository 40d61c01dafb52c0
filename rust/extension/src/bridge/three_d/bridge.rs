//! What is behind a Bridge3D.

use super::art::{self, Art};
use super::settings::{Rest, Settings};
use crate::binding::class::State;
use crate::bridge::any_bridge::{AnyBridge, Structure, Tuning};
use crate::bridge::inbox;
use crate::bridge::physics::DeckStyle;
use crate::bridge::placed::Placed;
use crate::bridge::plank_scene;
use crate::support::convert::ToCore;
use crate::support::{Weak, role};
use crate::time::cosmetic;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use heft_core::bridge::{Bounds, Fall, Loose, Motion, PlankId, Rigging, StandingLoad, Units};
use heft_core::{DAffine3, DVec3};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Bridge {
    pub node: Weak<Node3D>,
    pub structure: Structure,
    pub settings: RefCell<Settings>,
    pub planks: RefCell<Vec<Plank>>,
    /// The planks' numbers in the simulation, once the world has heard of them.
    pub ids: RefCell<Vec<PlankId>>,
    art: RefCell<Option<Rc<Art>>>,
    /// The planks that have to be drawn again. `None` for everything.
    touched: RefCell<Option<Vec<usize>>>,
    needs_arranging: Cell<bool>,
}

#[derive(Clone, Copy)]
pub struct Plank {
    pub rest: Rest,
    pub motion: Motion,
    /// From `set_plank_load`.
    pub load: StandingLoad,
    loose: Option<Loose>,
}

impl State for Bridge {
    fn changed(self: &Rc<Self>) {
        inbox::retuned(self.node.id());
        if role::in_editor() {
            self.structure.builder.refresh_later();
        }
    }
}

impl Plank {
    fn tied(&self) -> DAffine3 {
        self.rest.pose * self.motion.shift()
    }

    fn pose(&self) -> DAffine3 {
        self.loose.map_or_else(|| self.tied(), |loose| loose.pose)
    }
}

impl Bridge {
    pub fn new(node: Weak<Node3D>, refresh: fn(Gd<Node>)) -> Self {
        Self {
            structure: Structure::new(Placed::ThreeD(node.clone()), refresh),
            node,
            settings: RefCell::new(Settings::new()),
            planks: RefCell::default(),
            ids: RefCell::default(),
            art: RefCell::default(),
            touched: RefCell::default(),
            needs_arranging: Cell::new(true),
        }
    }

    pub fn recount(self: &Rc<Self>) {
        self.rebuild();
        self.rearrange();
    }

    pub fn rebuild(self: &Rc<Self>) {
        self.structure.builder.needs_building.set(true);
        self.structure.builder.refresh_later();
    }

    pub fn rearrange(self: &Rc<Self>) {
        self.needs_arranging.set(true);
        self.structure.builder.refresh_later();
    }

    pub fn relink(self: &Rc<Self>) {
        self.redraw();
        inbox::regroup(self.node.id());
    }

    pub fn redraw(self: &Rc<Self>) {
        self.touched.take();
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

    pub fn touch(&self, index: usize) {
        if let Some(touched) = &mut *self.touched.borrow_mut() {
            touched.push(index);
        }
    }

    /// Puts it at rest, with no loads. What has fallen stays so.
    pub fn clear(&self) {
        for plank in self.planks.borrow_mut().iter_mut() {
            plank.load = StandingLoad::default();
        }
        self.give_up_ids().into_iter().for_each(inbox::plank_left);
        self.draw();
    }

    /// Planks with new numbers have no motion.
    pub fn give_up_ids(&self) -> Vec<PlankId> {
        for plank in self.planks.borrow_mut().iter_mut() {
            plank.motion = Motion::REST;
        }
        self.touched.take();
        self.ids.take()
    }

    /// Handles the notifications that arrive too often to suspend a borrow for. False for any other.
    pub fn notify_quickly(&self, what: Node3DNotification) -> bool {
        let has_moved = what == Node3DNotification::TRANSFORM_CHANGED;
        if has_moved && !role::in_editor() {
            // The engine does not notify again until the transform has been read.
            self.structure.placed.global();
            inbox::from_any_thread(&self.node, self.node.id(), inbox::moved);
        }
        has_moved
    }

    pub fn notify(self: &Rc<Self>, what: Node3DNotification) {
        use Node3DNotification as Notice;
        self.structure.builder.notify(what.into(), || self.build());
        match what {
            Notice::ENTER_TREE | Notice::ENTER_WORLD => {
                self.structure.placed.ask_to_hear_of_moves();
                inbox::regroup(self.node.id());
                self.structure.builder.refresh_later();
            }
            Notice::PAUSED | Notice::UNPAUSED | Notice::DISABLED | Notice::ENABLED => {
                self.ids.borrow().iter().copied().for_each(inbox::paused);
            }
            Notice::PREDELETE => {
                inbox::regroup(self.node.id());
                self.art.take();
            }
            _ => {}
        }
    }

    pub fn refresh(&self) {
        self.structure.builder.refresh(|| self.build());
        self.draw();
        if let Some(mut node) = self.node.get()
            && role::in_editor()
        {
            node.update_configuration_warnings();
            node.update_gizmos();
        }
    }

    /// A cut bridge keeps its shape until it is repaired, or has a new number of planks.
    fn arrange(&self) {
        let is_recounted =
            self.planks.borrow().len() != self.settings.borrow().plank_count as usize;
        if is_recounted {
            (self as &dyn AnyBridge).repair();
            self.planks.take();
            self.ids.take().into_iter().for_each(inbox::plank_left);
        }
        if is_recounted || (!self.structure.has_collapsed() && self.needs_arranging.get()) {
            self.needs_arranging.set(false);
            let mut old = self.planks.take().into_iter();
            let moved = |rest: Rest| match old.next() {
                Some(plank) => Plank { rest, ..plank },
                None => Plank { rest, motion: Motion::REST, load: Default::default(), loose: None },
            };
            self.planks.replace(self.settings.borrow().rests().into_iter().map(moved).collect());
            self.touched.take();
            inbox::regroup(self.node.id());
        }
    }

    /// Everywhere that an undamaged bridge is drawn, short of a load that is many times the usual.
    fn reach(&self) -> Bounds {
        let settings = self.settings.borrow();
        let end = settings.end_point.to_core();
        let sag = settings.tuning.rest_sag + 12.0 * settings.tuning.rope.depth;
        let margin = settings.plank_width + settings.rail_height + settings.post_width + 1.0;
        Bounds { centre: end / 2.0, half: end.abs() / 2.0 + DVec3::Y * sag }.grown(margin)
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
        DeckStyle {
            layers: settings.tuning.solid_layers(&self.structure),
            one_way_margin: None,
            rails: if cosmetic::is_on() { settings.rails() } else { None },
        }
    }

    fn build(&self) {
        let builder = &self.structure.builder;
        builder.gate.pass(|| {
            self.arrange();
            // Outside the tree nothing is drawn, and this may be another thread.
            if self.node.is_inside_tree() && builder.needs_building.take() {
                let mut settings = self.settings.borrow().clone();
                // The scene may have been changed, or the bridge saved into it, since it was assigned.
                settings
                    .plank_scene
                    .take_if(|scene| !plank_scene::admit(&self.structure.node, scene));
                let (art, nodes) = Art::new(&settings);
                let _old = self.art.replace(Some(Rc::new(art)));
                self.touched.take();
                self.draw();
                let waiting: Vec<_> = nodes.into_iter().map(Weak::from).collect();
                builder.replace(waiting.iter().filter_map(Weak::get));
                // The engine may have refused to add the nodes.
                for node in &waiting {
                    if node.parent().is_none()
                        && let Some(orphan) = node.get()
                    {
                        orphan.free();
                    }
                }
            }
        });
    }

    fn count(&self) -> usize {
        self.build();
        self.planks.borrow().len()
    }

    fn tied(&self, index: usize) -> DAffine3 {
        self.planks.borrow().get(index).map_or(DAffine3::IDENTITY, Plank::tied)
    }

    fn fall(&self) -> Fall {
        Fall {
            down: Some(self.structure.down()),
            is_3d: true,
            stays_level: false,
            units: Units::METRES,
        }
    }

    fn planks_at_rest(&self) -> Vec<(DAffine3, DVec3)> {
        self.planks.borrow().iter().map(|plank| (plank.rest.pose, plank.rest.size)).collect()
    }

    fn navigation_layers(&self) -> i64 {
        self.tuning().navigation_layers
    }

    fn anchors(&self) -> Option<[(DAffine3, DVec3); 2]> {
        let planks = self.planks.borrow();
        Some([(planks.first()?.rest, -0.5), (planks.last()?.rest, 0.5)].map(|(rest, outwards)| {
            (rest.pose * DAffine3::from_translation(DVec3::Y * rest.size.y * outwards), rest.size)
        }))
    }

    fn set_load(&self, index: usize, load: StandingLoad) {
        self.planks.borrow_mut()[index].load = load;
        if let Some(&id) = self.ids.borrow().get(index) {
            inbox::load(id, load);
        }
    }

    fn plank_transform(&self, index: usize) -> DAffine3 {
        let plank = self.planks.borrow()[index];
        art::node_transform(plank.pose(), plank.rest.size)
    }

    fn show_loose(&self, index: usize, loose: Option<Loose>) {
        if let Some(plank) = self.planks.borrow_mut().get_mut(index) {
            plank.loose = loose;
            self.touch(index);
        }
    }

    /// Nothing stays borrowed while a node is changed, which may run a script of `plank_scene`.
    fn draw(&self) {
        let (settings, count) = (self.settings.borrow().clone(), self.planks.borrow().len());
        let Some(art) = self.art.borrow().clone().filter(|art| art.count == count) else { return };
        art.tint_ropes(settings.rope_color);
        let is_fresh = self.touched.borrow().is_none();
        let mut touched =
            self.touched.replace(Some(Vec::new())).unwrap_or_else(|| (0..count).collect());
        touched.sort_unstable();
        touched.dedup();
        let (planks, damage) = (self.planks.borrow(), self.structure.damage.borrow());
        let plank = |index: usize| {
            (damage.hanging(index).unwrap_or_else(|| planks[index].tied()), planks[index].rest.size)
        };
        let rigging = Rigging {
            count,
            plank: &plank,
            anchors: if settings.tuning.anchored { self.anchors() } else { None },
            rail: DVec3::Y * settings.rail_height,
            damage: &damage,
        };
        if settings.ropes_visible {
            for run in touched.chunk_by(|a, b| a + 1 == *b) {
                // The rope that leaves a plank belongs to the next one.
                art.draw_ropes(run[0]..run[0] + run.len() + 1, &rigging, settings.rope_width);
            }
        }
        if is_fresh {
            art.draw_posts(&rigging, &settings);
            self.damage_changed();
        }
        let moved: Vec<_> = touched.into_iter().map(|index| (index, planks[index])).collect();
        drop((planks, damage));
        for (index, plank) in moved {
            art.draw_plank(
                index,
                plank.pose(),
                plank.rest.size,
                plank.loose.map_or(1.0, |loose| loose.opacity),
            );
        }
    }

    fn damage_changed(&self) {
        let damage = self.structure.damage.borrow();
        let is_whole = !damage.has_collapsed() && damage.broken().is_empty();
        if let Some(art) = self.art.borrow().as_ref() {
            art.stay_within(is_whole.then(|| self.reach()));
        }
    }
}

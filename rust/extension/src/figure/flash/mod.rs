//! Which figures are flashing, and the one owner of the material that a node is drawn with.

mod look;
mod materials;
mod shaders;
mod three_d;
mod tiles;
mod two_d;

use super::State;
use super::parts::{Figure, Figures};
use crate::comfort::{self, Strength};
use crate::frame::{self, Tick};
use crate::support::stage::Stage;
use crate::support::{Crossing, IdMap, Subject, Weak, state, tree};
use godot::classes::{Material, RenderingServer};
use godot::prelude::*;
use heft_core::figure::{FlashLog, Precedence};
use heft_core::time::Countdown;
use materials::Materials;

#[derive(Default)]
pub struct Flashes {
    active: IdMap<Flash>,
    started: u64,
    logs: IdMap<FlashLog>,
    items: Painted<two_d::Item>,
    instances: Painted<three_d::Instance>,
    tiles: Painted<tiles::Tiles>,
    materials: Materials,
}

struct Flash {
    root: Subject,
    color: Color,
    countdown: Countdown,
    /// Where figures overlap, the newest flash wins.
    order: u64,
}

/// A part that the renderer has been given another material for.
trait Paint {
    type Class: GodotClass;

    fn new(node: &Gd<Self::Class>) -> Self;

    /// Gives the renderer whatever the node has now.
    fn wipe(&self, node: &Gd<Self::Class>);
}

/// The parts that the last draw painted.
struct Painted<T: Paint>(IdMap<Coated<T>>);

struct Coated<T: Paint> {
    node: Weak<T::Class>,
    paint: T,
    /// Whether this draw has come to it yet.
    is_done: bool,
}

pub fn flash(node: &Gd<Node>, color: Color, duration: f64, precedence: Precedence) {
    if duration <= 0.0 || color.a <= 0.0 || Strength::Flash.get() == 0.0 {
        return;
    }
    let (state, id) = (state::<State>(), node.instance_id_unchecked());
    let mut flashes = state.flashes.borrow_mut();
    let outlasts = |old: &Flash| old.countdown.remaining() > duration && old.color.a >= color.a;
    if precedence == Precedence::Strongest && flashes.active.get(&id).is_some_and(outlasts) {
        return;
    }
    if flashes.logs.entry(id).or_default().admit(frame::now(), comfort::max_flash_rate()) {
        let mut countdown = Countdown::default();
        countdown.request(duration);
        flashes.started += 1;
        let flash = Flash { root: Subject::new(node), color, countdown, order: flashes.started };
        flashes.active.insert(id, flash);
        state.figures.borrow_mut().forget(id);
    }
}

pub(super) fn advance(tick: &Tick) {
    let state = state::<State>();
    let mut flashes = state.flashes.borrow_mut();
    if !flashes.logs.is_empty() {
        let (now, rate) = (frame::now(), comfort::max_flash_rate());
        flashes.logs.retain(|_, log| log.forget(now, rate));
    }
    // It runs out in a pause too, or its figure would be a blob behind the menu.
    flashes
        .active
        .retain(|_, flash| flash.root.peek().is_some() && !flash.countdown.count(tick.unscaled));
}

pub(super) fn clear(node: &Gd<Node>) {
    let state = state::<State>();
    let mut flashes = state.flashes.borrow_mut();
    flashes.active.remove(&node.instance_id());
    flashes.logs.remove(&node.instance_id());
}

/// Draws everything at and below `root` as a whole and as a partial flash would.
pub(super) fn rehearse(root: &Gd<Node>, stage: &mut Stage) {
    let state = state::<State>();
    let (mut figures, materials) =
        (state.figures.borrow_mut(), &mut state.flashes.borrow_mut().materials);
    // Each node by itself, because a level has many figures, and layers and viewports too.
    let mut everything = Figure::default();
    tree::walk(root.clone(), |node| {
        figures.add_alone(node, &mut everything);
        true
    });
    for color in [Color::WHITE, Color::WHITE.with_alpha(0.5)] {
        two_d::rehearse(&everything, color, materials, stage);
        three_d::rehearse(&everything, color, materials, stage);
    }
}

impl Flashes {
    pub(super) fn note(&mut self, node: InstanceId, crossing: Crossing) {
        if let Some(flash) = self.active.get_mut(&node) {
            flash.root.note(crossing);
        }
        if crossing == Crossing::Left {
            self.items.wipe(node);
            self.instances.wipe(node);
            self.tiles.wipe(node);
        }
    }

    pub(super) fn draw(&mut self, figures: &mut Figures) {
        let mut newest_first: Vec<_> = self.active.values().collect();
        newest_first.sort_by_key(|flash| std::cmp::Reverse(flash.order));
        let (mut spared, mut server) = (Vec::new(), RenderingServer::singleton());
        for flash in newest_first {
            let color =
                flash.color.with_alpha(flash.color.a.min(1.0) * Strength::Flash.get() as f32);
            let Some(root) = flash.root.in_tree() else {
                continue;
            };
            if color.a <= 0.0 {
                continue;
            }
            let (figure, materials) = (figures.of(root), &mut self.materials);
            let plain = if figure.items.is_empty() { Rid::Invalid } else { materials.plain(color) };
            for part in figure.items.iter().filter(|part| part.flashes) {
                self.items.visit(&part.node, |item, node| {
                    item.paint(node, plain, color, materials, &mut server)
                });
            }
            for part in figure.instances.iter().filter(|part| part.flashes) {
                self.instances
                    .visit(&part.node, |instance, node| instance.paint(node, color, materials));
            }
            for layer in &figure.tile_layers {
                self.tiles.visit(layer, |tiles, _| tiles.paint(color, materials));
            }
            spared.push(figure);
        }
        for figure in spared {
            let unflashed = figure.items.iter().filter(|part| !part.flashes).map(|part| &part.node);
            for item in unflashed.chain(&figure.bystanders) {
                self.items.visit(item, |item, node| item.spare(node, &mut server));
            }
        }
        self.items.wipe_the_rest();
        self.instances.wipe_the_rest();
        self.tiles.wipe_the_rest();
        self.materials.end_draw();
    }
}

impl<T: Paint> Default for Painted<T> {
    fn default() -> Self {
        Self(IdMap::new())
    }
}

impl<T: Paint> Painted<T> {
    /// Paints a node, unless it has been freed or a newer flash has painted it in this draw.
    fn visit(&mut self, node: &Weak<T::Class>, paint: impl FnOnce(&mut T, &Gd<T::Class>)) {
        let Some(live) = node.peek() else { return };
        let new = || Coated { node: node.clone(), paint: T::new(live), is_done: false };
        let coated = self.0.entry(node.id()).or_insert_with(new);
        if !std::mem::replace(&mut coated.is_done, true) {
            paint(&mut coated.paint, live);
        }
    }

    fn wipe(&mut self, node: InstanceId) {
        if let Some(coated) = self.0.remove(&node) {
            coated.wipe();
        }
    }

    fn wipe_the_rest(&mut self) {
        self.0.retain(|_, coated| {
            if !coated.is_done {
                coated.wipe();
            }
            std::mem::take(&mut coated.is_done)
        });
    }
}

impl<T: Paint> Coated<T> {
    fn wipe(&self) {
        if let Some(node) = self.node.peek() {
            self.paint.wipe(node);
        }
    }
}

fn rid_of(material: Option<&Gd<Material>>) -> Rid {
    material.map_or(Rid::Invalid, |material| material.get_rid())
}

//! Which figures are flashing, and the one owner of the material that a node is drawn with.

mod ink;
mod look;
mod materials;
mod replica;
mod shaders;
mod three_d;
mod tiles;
mod two_d;

pub use ink::{Fade, FadeMode, Ink};

use super::State;
use super::lit::Areas;
use super::parts::{Figure, Figures};
use crate::comfort::{self, Strength};
use crate::frame::{self, Tick};
use crate::support::stage::Stage;
use crate::support::{Crossing, IdMap, Subject, Weak, state, tree};
use godot::classes::Material;
use godot::prelude::*;
use heft_core::figure::Precedence;
use heft_core::flash_log::FlashLog;
use heft_core::screen::{Onset, Tone};
use heft_core::time::Countdown;
use materials::Materials;
use std::collections::btree_map::Entry;

/// How often the logs of figures that have stopped flashing are dropped.
const SWEEP_FRAMES: u64 = 64;

#[derive(Default)]
pub struct Flashes {
    active: IdMap<Flash>,
    fades: IdMap<Fading>,
    started: u64,
    logs: IdMap<FlashLog>,
    items: Painted<two_d::Item>,
    instances: Painted<three_d::Instance>,
    tiles: Painted<tiles::Tiles>,
    materials: Materials,
}

struct Flash {
    root: Subject,
    ink: Ink,
    countdown: Countdown,
    /// Where figures overlap, the newest flash wins.
    order: u64,
    /// What to ask the limit on flashing. The first draw asks, as it knows where the figure is on screen.
    onset: Option<Onset>,
}

struct Fading {
    root: Subject,
    fade: Fade,
    /// The figure is to be drawn again, as soon as the limit on flashing allows.
    is_over: bool,
}

/// A part that the renderer has been given another material for.
trait Paint: Sized {
    type Class: GodotClass;

    /// `None` if the node has been freed.
    fn new(node: &Weak<Self::Class>) -> Option<Self>;

    /// Gives the renderer whatever the node has now.
    fn restore(&self, node: &Weak<Self::Class>);
}

/// The parts that the last draw painted.
struct Painted<T: Paint>(IdMap<PaintedPart<T>>);

struct PaintedPart<T: Paint> {
    node: Weak<T::Class>,
    paint: T,
    /// Whether this draw has come to the part yet.
    is_done: bool,
}

pub fn flash(node: &Gd<Node>, ink: Ink, duration: f64, precedence: Precedence) {
    if duration <= 0.0 || ink.color.a <= 0.0 || Strength::Flash.get() == 0.0 {
        return;
    }
    let (state, id) = (state::<State>(), node.instance_id_unchecked());
    let mut flashes = state.flashes.borrow_mut();
    let outlasts =
        |old: &Flash| old.countdown.remaining() > duration && old.ink.color.a >= ink.color.a;
    if precedence == Precedence::Strongest && flashes.active.get(&id).is_some_and(outlasts) {
        return;
    }
    if flashes.logs.entry(id).or_default().admit(frame::now(), comfort::max_flash_rate()) {
        let mut countdown = Countdown::default();
        countdown.request(duration);
        flashes.started += 1;
        let onset =
            Some(Onset::steady(Tone::of([ink.color.r, ink.color.g, ink.color.b]), duration));
        let flash =
            Flash { root: Subject::new(node), ink, countdown, order: flashes.started, onset };
        flashes.active.insert(id, flash);
        state.figures.borrow_mut().forget(id);
    }
}

/// Draws a figure partly gone, until this is called with `None`.
pub fn fade(node: &Gd<Node>, fade: Option<Fade>) {
    let (state, id) = (state::<State>(), node.instance_id_unchecked());
    let fades = &mut state.flashes.borrow_mut().fades;
    match fade {
        Some(fade) => {
            fades.insert(id, Fading { root: Subject::new(node), fade, is_over: false });
        }
        None => {
            if let Some(fading) = fades.get_mut(&id) {
                fading.is_over = true;
            }
        }
    }
}

pub(super) fn advance(tick: &Tick) {
    let state = state::<State>();
    let mut flashes = state.flashes.borrow_mut();
    if !flashes.logs.is_empty() && frame::index().is_multiple_of(SWEEP_FRAMES) {
        let (now, rate) = (frame::now(), comfort::max_flash_rate());
        flashes.logs.retain(|_, log| log.forget(now, rate));
    }
    flashes.fades.retain(|_, fading| fading.root.peek().is_some());
    // A flash runs out in a pause too, or its figure would be a blob behind the menu.
    flashes
        .active
        .retain(|_, flash| flash.root.peek().is_some() && !flash.countdown.count(tick.unscaled));
}

pub(super) fn clear(node: &Gd<Node>) {
    let state = state::<State>();
    let mut flashes = state.flashes.borrow_mut();
    flashes.active.remove(&node.instance_id());
    flashes.fades.remove(&node.instance_id());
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
    let mut inks =
        vec![Ink::flash(Color::WHITE, false), Ink::flash(Color::WHITE.with_alpha(0.5), false)];
    if stage.wants_every_ink {
        let fade = Some((Fade { mode: FadeMode::Fade, amount: 0.0 }, root.instance_id()));
        inks.extend([Ink::flash(Color::WHITE, true), Ink { fade, ..Ink::NONE }]);
    }
    for ink in inks {
        two_d::rehearse(&everything, ink, materials, stage);
        three_d::rehearse(&everything, ink, materials, stage);
    }
}

impl Flashes {
    pub(super) fn note(&mut self, node: InstanceId, crossing: Crossing) {
        if let Some(flash) = self.active.get_mut(&node) {
            flash.root.note(crossing);
        }
        if let Some(fading) = self.fades.get_mut(&node) {
            fading.root.note(crossing);
        }
        if crossing == Crossing::Left {
            self.items.restore(node);
            self.instances.restore(node);
            self.tiles.restore(node);
        }
    }

    pub(super) fn hand_over(&mut self, from: InstanceId, to: &Gd<Node>) {
        if let Some(flash) = self.active.remove(&from) {
            self.active.insert(to.instance_id(), Flash { root: Subject::new(to), ..flash });
        }
        if let Some(fading) = self.fades.remove(&from) {
            self.fades.insert(to.instance_id(), Fading { root: Subject::new(to), ..fading });
        }
    }

    /// Each figure with its ink. Where figures overlap the first wins: fades, then the newest flash.
    fn inks<'a>(active: &'a IdMap<Flash>, fades: &'a IdMap<Fading>) -> Vec<(&'a Gd<Node>, Ink)> {
        let strength = Strength::Flash.get() as f32;
        let dimmed = |Flash { ink, .. }: &Flash| Ink {
            color: ink.color.with_alpha(ink.color.a.min(1.0) * strength),
            ..*ink
        };
        let fading = fades.iter().filter_map(|(&id, Fading { root, fade, .. })| {
            let flash = active.get(&id).map_or(Ink::NONE, dimmed);
            Some((root.in_tree()?, Ink { fade: Some((*fade, id)), ..flash }))
        });
        let mut newest_first: Vec<_> =
            if strength > 0.0 { active.values().collect() } else { Vec::new() };
        newest_first.sort_by_key(|flash| std::cmp::Reverse(flash.order));
        fading
            .chain(
                newest_first
                    .into_iter()
                    .filter_map(|flash| Some((flash.root.in_tree()?, dimmed(flash)))),
            )
            .collect()
    }

    /// Drops the new flashes that the limit on flashing refuses, and lets faded figures come back.
    fn apply_flash_limit(&mut self, figures: &mut Figures, areas: &mut Areas) {
        let mut may_flash = |root: &Subject, onset| {
            root.in_tree().is_none_or(|root| areas.may_flash(root, &figures.of(root), onset))
        };
        self.active.retain(|_, flash| {
            flash.onset.take().is_none_or(|onset| may_flash(&flash.root, onset))
        });
        self.fades.retain(|_, fading| {
            !(fading.is_over && may_flash(&fading.root, Onset::steady(Tone::MIXED, 0.0)))
        });
    }

    pub(super) fn draw(&mut self, figures: &mut Figures, areas: &mut Areas) {
        self.apply_flash_limit(figures, areas);
        let mut spared = Vec::new();
        for (root, ink) in Self::inks(&self.active, &self.fades) {
            let (figure, materials) = (figures.of(root), &mut self.materials);
            let plain = if figure.items.is_empty() {
                Rid::Invalid
            } else {
                materials.plain(Ink { is_rim: false, ..ink })
            };
            for part in figure.items.iter().filter(|part| part.flashes) {
                self.items.visit(&part.node, |item, node| {
                    item.paint(node, plain, Ink { is_rim: false, ..ink }, materials)
                });
            }
            for part in figure.instances.iter().filter(|part| part.flashes) {
                self.instances.visit(&part.node, |instance, node| {
                    if let Some(node) = node.peek() {
                        instance.paint(node, ink, materials)
                    }
                });
            }
            for layer in &figure.tile_layers {
                self.tiles.visit(layer, |tiles, _| tiles.paint(ink, materials));
            }
            spared.push(figure);
        }
        for figure in spared {
            let unflashed = figure.items.iter().filter(|part| !part.flashes).map(|part| &part.node);
            for item in unflashed.chain(&figure.bystanders) {
                self.items.visit(item, |item, node| item.spare(node));
            }
        }
        self.items.restore_unvisited();
        self.instances.restore_unvisited();
        self.tiles.restore_unvisited();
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
    fn visit(&mut self, node: &Weak<T::Class>, paint: impl FnOnce(&mut T, &Weak<T::Class>)) {
        let part = match self.0.entry(node.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => {
                let Some(paint) = T::new(node) else { return };
                vacant.insert(PaintedPart { node: node.clone(), paint, is_done: false })
            }
        };
        if !std::mem::replace(&mut part.is_done, true) {
            paint(&mut part.paint, node);
        }
    }

    fn restore(&mut self, node: InstanceId) {
        if let Some(part) = self.0.remove(&node) {
            part.restore();
        }
    }

    fn restore_unvisited(&mut self) {
        self.0.retain(|_, part| {
            if !part.is_done {
                part.restore();
            }
            std::mem::take(&mut part.is_done)
        });
    }
}

impl<T: Paint> PaintedPart<T> {
    fn restore(&self) {
        self.paint.restore(&self.node);
    }
}

fn rid_of(material: Option<&Gd<Material>>) -> Rid {
    material.map_or(Rid::Invalid, |material| material.get_rid())
}

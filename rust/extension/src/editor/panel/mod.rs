//! The preview's controls in the inspector.
//!
//! The inspector throws its controls away and makes new ones at any time, so what the designer has
//! chosen is kept apart from them.

mod controls;

use super::dummy::Dummy;
use super::subject::{self, Plan, Subject};
use super::timeline::Timeline;
use super::{chart, preview, saved_properties};
use crate::impact::resource::HeftImpact;
use crate::style;
use crate::support::tree::{Place, Space};
use crate::support::{Weak, state};
use godot::classes::{Control, EditorInterface, VBoxContainer};
use godot::prelude::*;
use heft_core::DVec3;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A slider that is being dragged replays once it has rested this long.
const REST: Duration = Duration::from_millis(120);
/// Where a preview plays: the picker's entries, each with the space of its dummy.
const VENUES: [(&str, Option<Space>); 3] =
    [("Scene", None), ("2D dummy", Some(Space::TwoD)), ("3D dummy", Some(Space::ThreeD))];

struct State {
    /// The outermost first.
    panels: RefCell<Vec<Rc<Panel>>>,
    /// The object that was last played, which is the one that loops.
    last_played: Cell<Option<InstanceId>>,
    /// The object that is due to play after an edit, and when that edit was.
    edited: Cell<Option<(InstanceId, Instant)>>,
    strength: Cell<f64>,
    loops: Cell<bool>,
    /// An object, and the entry of [`VENUES`] that was picked for it.
    venue: Cell<Option<(InstanceId, usize)>>,
    /// What each panel's object was last seen to hold.
    seen: RefCell<Vec<(InstanceId, Vec<Variant>)>>,
}

struct Panel {
    object: InstanceId,
    root: Weak<VBoxContainer>,
    chart: Weak<Control>,
    dummy: RefCell<Option<Dummy>>,
    audition: RefCell<Option<Gd<HeftImpact>>>,
    timeline: RefCell<(Timeline, Space)>,
    has_playhead: Cell<bool>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            panels: RefCell::default(),
            last_played: Cell::default(),
            edited: Cell::default(),
            strength: Cell::new(1.0),
            loops: Cell::default(),
            venue: Cell::default(),
            seen: RefCell::default(),
        }
    }
}

/// `is_alone` is whether the inspector shows this object by itself, and not as part of another.
pub fn new(object: &Gd<Object>, is_alone: bool) -> Gd<Control> {
    let (mut root, mut chart) = (VBoxContainer::new_alloc(), Control::new_alloc());
    root.set_name("HeftPreview");
    chart.set_name("Timeline");
    let panel = Rc::new(Panel {
        object: object.instance_id(),
        root: Weak::new(&root),
        chart: Weak::new(&chart),
        dummy: RefCell::default(),
        audition: RefCell::default(),
        timeline: RefCell::new((Timeline::default(), Space::TwoD)),
        has_playhead: Cell::default(),
    });
    let has_scene = panel.subject().is_some_and(|subject| subject.victim().is_some());
    let is_resource = object.is_dynamic_class_of::<Resource>();
    let picked =
        state::<State>().venue.get().filter(|(id, _)| *id == panel.object).map(|(_, at)| at);
    let venue = picked
        .filter(|&at| has_scene || at > 0)
        .unwrap_or(usize::from(!has_scene || (is_alone && is_resource)));

    panel.add_controls(&mut root, venue, has_scene);
    root.add_child(&chart);
    panel.on(&mut chart.upcast(), "draw", |panel, _| panel.draw());
    panel.set_venue(venue);
    state::<State>().panels.borrow_mut().push(panel);
    root.upcast()
}

/// Notices edits, whether they come from the inspector, a handle or an undo, and keeps a loop going.
pub fn update_all() {
    let state = state::<State>();
    state.panels.borrow_mut().retain(|panel| panel.root.is_alive());
    let mut panels = state.panels.borrow().clone();
    panels.retain(|panel| panel.root.peek().is_some_and(|root| root.is_visible_in_tree()));
    let shown = |id| panels.iter().find(|panel| panel.object == id);

    let now: Vec<_> = panels.iter().map(|panel| (panel.object, panel.contents())).collect();
    let before = state.seen.replace(now.clone());
    let was_edited = |(id, contents): &&(InstanceId, Vec<Variant>)| {
        before.iter().any(|(old_id, old)| old_id == id && old != contents)
    };
    let edited: Vec<_> = now.iter().filter(was_edited).map(|(id, _)| *id).collect();
    // An edit shows in the panel of every resource around it too. Only one of them plays.
    if let Some(id) =
        state.last_played.get().filter(|id| edited.contains(id)).or(edited.first().copied())
    {
        state.edited.set(Some((id, Instant::now())));
        for panel in &panels {
            panel.update_chart();
        }
    }

    let playing = preview::progress().map(|(id, _)| id);
    if let Some((id, _)) = state.edited.get().filter(|(_, when)| when.elapsed() >= REST) {
        state.edited.set(None);
        if let Some(panel) = shown(id) {
            panel.play();
        }
    } else if playing.is_some_and(|id| shown(id).is_none()) {
        preview::stop();
    } else if playing.is_none()
        && state.loops.get()
        && let Some(panel) = state.last_played.get().and_then(shown)
    {
        panel.play();
    }
    for panel in &panels {
        let has_playhead = playing == Some(panel.object);
        if (panel.has_playhead.replace(has_playhead) || has_playhead)
            && let Some(mut chart) = panel.chart.get()
        {
            chart.queue_redraw();
        }
    }
}

/// Whether there is a preview, and the inspector has been scrolled past its Play button.
pub fn is_out_of_reach() -> bool {
    let Some(root) = current().and_then(|panel| panel.root.get()) else { return false };
    let inspector = EditorInterface::singleton().get_inspector();
    inspector
        .is_some_and(|inspector| root.get_global_position().y < inspector.get_global_position().y)
}

pub fn press_play() {
    if let Some(panel) = current() {
        panel.show_and_play();
    }
}

/// Of the panels in the inspector, the one that was last played, or else the outermost.
fn current() -> Option<Rc<Panel>> {
    let state = state::<State>();
    let panels = state.panels.borrow();
    let mut shown = panels
        .iter()
        .filter(|panel| panel.root.peek().is_some_and(|root| root.is_visible_in_tree()));
    shown
        .clone()
        .find(|panel| Some(panel.object) == state.last_played.get())
        .or_else(|| shown.next())
        .cloned()
}

/// The saved values of an object, and of the resources in it that a preview reads.
fn contents(value: Variant, all: &mut Vec<Variant>) {
    if let Ok(list) = value.try_to::<AnyArray>() {
        for item in list.iter_shared() {
            contents(item, all);
        }
        return;
    }
    let Ok(object) = value.try_to::<Gd<Object>>() else { return all.push(value) };
    let id = object.instance_id().to_variant();
    // A script's effect may export the impact that it is in.
    if all.contains(&id) {
        return all.push(id);
    }
    all.push(id);
    if all.len() == 1
        || object.get_class().begins_with("Heft") && object.is_dynamic_class_of::<Resource>()
        || object.is_class("LabelSettings")
    {
        for (_, value) in saved_properties(&object) {
            contents(value, all);
        }
    }
}

impl Panel {
    fn object(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.object).ok()
    }

    fn subject(&self) -> Option<Subject> {
        Subject::of(self.object()?)
    }

    fn contents(&self) -> Vec<Variant> {
        let mut all = Vec::new();
        contents(self.object().to_variant(), &mut all);
        all.push(state::<State>().strength.get().to_variant());
        all
    }

    fn victim(&self) -> Option<Gd<Node>> {
        match &*self.dummy.borrow() {
            Some(dummy) => dummy.victim.get(),
            None => self.subject()?.victim(),
        }
    }

    fn plan(&self, victim: &Gd<Node>) -> Option<Plan> {
        // A new dummy is not in the tree yet.
        let place = Place::of(victim).or_else(|| {
            Some(Place { space: Space::of(victim)?, world: None, point: DVec3::ZERO })
        })?;
        let mut plan = self.subject()?.plan(
            victim,
            place,
            state::<State>().strength.get(),
            self.audition.borrow().as_ref(),
            if self.dummy.borrow().is_some() { style::scale_2d() } else { subject::scale_2d() },
        );
        if self.dummy.borrow().is_some() {
            plan.playing.hit.options.art = None;
            // A dummy cannot show sparks of the other dimension, and that is no mistake of the designer's.
            let root_class = |scene: &Gd<PackedScene>| {
                Some(scene.get_state().filter(|state| state.get_node_count() > 0)?.get_node_type(0))
            };
            let other = place.space.pick("3D", "2D");
            Arc::make_mut(&mut plan.playing.settings)
                .scene
                .take_if(|scene| root_class(scene).is_some_and(|class| class.ends_with(other)));
        }
        Some(plan)
    }

    fn play(&self) {
        state::<State>().last_played.set(Some(self.object));
        let Some(victim) = self.victim().filter(|victim| victim.is_inside_tree()) else { return };
        let camera = self.dummy.borrow().as_ref().map(|dummy| dummy.camera.clone());
        if let Some(plan) = self.plan(&victim) {
            preview::play(self.object, &plan, &victim, camera);
        }
    }

    /// Turns to the editor's 2D or 3D view first, if that is where the preview plays.
    fn show_and_play(&self) {
        if self.dummy.borrow().is_none()
            && let Some(space) = self.victim().as_ref().and_then(Space::of)
        {
            EditorInterface::singleton().set_main_screen_editor(space.pick("2D", "3D"));
        }
        self.play();
    }

    fn update_chart(&self) {
        let plan = self.victim().and_then(|victim| self.plan(&victim));
        let timeline = plan.map_or((Timeline::default(), Space::TwoD), |plan| {
            (Timeline::of(&plan), plan.playing.hit.place.space)
        });
        if let Some(mut chart) = self.chart.get() {
            chart::fit(&mut chart, &timeline.0);
        }
        self.timeline.replace(timeline);
    }

    fn draw(&self) {
        let playhead =
            preview::progress().filter(|(id, _)| *id == self.object).map(|(_, frame)| frame);
        let (timeline, space) = &*self.timeline.borrow();
        if let Some(chart) = self.chart.get() {
            chart::draw(chart, timeline, *space, playhead);
        }
    }

    fn set_venue(&self, at: usize) {
        let dummy = VENUES[at].1.map(Dummy::new);
        if let Some(frame) = dummy.as_ref().and_then(|dummy| dummy.frame.get()) {
            let Some(mut root) = self.root.get() else { return };
            root.add_child(&frame);
            root.move_child(&frame, -2);
        }
        if let Some(old) = self.dummy.replace(dummy).and_then(|old| old.frame.get()) {
            preview::stop();
            old.free();
        }
        self.update_chart();
    }
}

//! Hidden nodes that change the delta as the engine's walk enters and leaves a zone.
//!
//! The engine goes through each process priority in tree order. So for each of a zone's priorities there
//! is a switch just before its root, as the last child of the sibling before it, and one as its own last
//! child. Nothing is processed out of its usual order, and neither `duplicate` nor a saved scene takes an
//! internal child.

use super::tree_delta;
use super::zone::{self, Zone};
use crate::frame;
use crate::support::state::QuickMap;
use crate::support::{Classed, Weak, role, state};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default)]
struct Switches {
    by_id: RefCell<QuickMap<InstanceId, Switch>>,
    are_outdated: Cell<bool>,
    is_listening: Cell<bool>,
    /// The switches that have left the tree with their host, and have yet to be freed.
    strays: RefCell<Vec<Weak<Node>>>,
    /// The zone that the walk is in, and the priority that it is at.
    current: RefCell<Option<(Rc<Zone>, i32)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    host: InstanceId,
    /// Before the host's children, or else after them.
    is_first: bool,
    priority: i32,
}

struct Switch {
    node: Weak<Node>,
    place: Place,
    boundary: Boundary,
}

/// The zones that a switch closes and opens. Between two siblings with a speed, one switch does both.
#[derive(Default)]
struct Boundary {
    closes: Option<Rc<Zone>>,
    opens: Option<Rc<Zone>>,
}

#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct HeftSpeedSwitch {
    base: Base<Node>,
}

// A notification would borrow the node, which costs more than the rest of a speed put together.
#[godot_api]
impl INode for HeftSpeedSwitch {
    #[func(gd_self)]
    fn process(this: Gd<Self>, _delta: f64) {
        reached(this.instance_id_unchecked());
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        reached(this.instance_id_unchecked());
    }
}

// `propagate_call` reaches internal children too, and finds these in place of Node's own. A zone
// that is opened and never closed would pass its speed to the rest of the tree.
#[godot_api]
impl HeftSpeedSwitch {
    #[func(rename = set_process)]
    fn keep_processing(&self, _is_on: bool) {}

    #[func(rename = set_physics_process)]
    fn keep_physics_processing(&self, _is_on: bool) {}

    #[func(rename = set_process_mode)]
    fn keep_process_mode(&self, _mode: i64) {}
}

fn reached(node: InstanceId) {
    if role::in_game() {
        let switches = state::<Switches>();
        if let Some(switch) = switches.by_id.borrow().get(&node) {
            switches.apply(switch);
        }
    }
}

pub fn is_switch(node: &impl Classed) -> bool {
    state::<Switches>().by_id.borrow().contains_key(&node.object_id())
}

pub fn are_any() -> bool {
    let switches = state::<Switches>();
    !switches.by_id.borrow().is_empty() || !switches.strays.borrow().is_empty()
}

pub fn outdate() {
    state::<Switches>().are_outdated.set(true);
}

/// Puts the switches where they belong, if the zones or the tree have changed. Only between walks.
pub fn arrange(zones: fn() -> Vec<Rc<Zone>>) {
    let switches = state::<Switches>();
    switches.current.take();
    // A host that was only reparented has brought its switches back.
    switches.strays.take().iter().for_each(remove);
    if !switches.are_outdated.get() {
        return;
    }
    let mut boundaries = boundaries_of(&zones());
    let mut spare = Vec::new();
    switches.by_id.borrow_mut().retain(|_, switch| {
        let boundary = boundaries.remove(&switch.place);
        let is_needed = boundary.is_some();
        switch.boundary = boundary.unwrap_or_default();
        if !is_needed {
            spare.push(switch.node.clone());
        }
        is_needed
    });
    spare.iter().for_each(remove);
    for (place, boundary) in boundaries {
        if let Some(node) = add(place) {
            switches.by_id.borrow_mut().insert(node.id(), Switch { node, place, boundary });
        }
    }
    let buried: Vec<_> = switches
        .by_id
        .borrow()
        .values()
        .filter(|switch| switch.is_buried())
        .map(|switch| switch.node.clone())
        .collect();
    for node in buried.iter().filter_map(Weak::get) {
        quietly(node.get_parent(), |host| host.move_child(&node, -1));
    }
    switches.are_outdated.set(false);
    if are_any() && !switches.is_listening.replace(true) {
        frame::after_tree_change(|| {
            state::<Switches>().is_listening.set(false);
            outdate();
        });
    }
}

/// A script may take its own node out of the tree, and with it the switch that was to close its zone.
pub fn left(node: InstanceId) {
    let switches = state::<Switches>();
    let Some(switch) = switches.by_id.borrow_mut().remove(&node) else { return };
    let current = switches.current.borrow().clone();
    if let (Some((zone, priority)), Some(closed)) = (current, &switch.boundary.closes)
        && priority == switch.place.priority
        && zone.lineage().any(|zone| Rc::ptr_eq(&zone, closed))
    {
        switches.apply(&switch);
    }
    if switches.strays.borrow().is_empty() {
        frame::after_tree_change(free_strays);
    }
    switches.strays.borrow_mut().push(switch.node);
}

/// Frees the strays as soon as their hosts are out of the tree, where another thread may free a host.
fn free_strays() {
    let strays = &state::<Switches>().strays;
    let is_free_to_go =
        |stray: &mut Weak<Node>| !stray.above().flatten().is_some_and(|host| host.is_inside_tree());
    let gone: Vec<_> = strays.borrow_mut().extract_if(.., is_free_to_go).collect();
    if !strays.borrow().is_empty() {
        frame::after_tree_change(free_strays);
    }
    gone.iter().for_each(remove);
}

impl Switches {
    fn apply(&self, Switch { boundary, place, .. }: &Switch) {
        let around = || boundary.closes.as_ref()?.outer.borrow().clone();
        let zone = boundary
            .opens
            .clone()
            .or_else(around)
            .and_then(|zone| zone.lineage().find(|zone| !zone.has_ended.get()));
        match &zone {
            Some(zone) => tree_delta::scale(zone.pace.rate.get(), zone.steps.get()),
            None => tree_delta::restore(),
        }
        self.current.replace(zone.map(|zone| (zone, place.priority)));
    }
}

impl Switch {
    /// Whether the switch's host has gained an internal child that comes after it.
    fn is_buried(&self) -> bool {
        let last = || self.node.above()??.child(-1, true)?;
        !self.place.is_first && last().is_some_and(|last| !is_switch(&last))
    }
}

fn boundaries_of(zones: &[Rc<Zone>]) -> BTreeMap<Place, Boundary> {
    let mut boundaries = BTreeMap::<_, Boundary>::new();
    for zone in zones {
        let Some(root) = zone.root.peek() else { continue };
        let Some(parent) = root.get_parent() else { continue };
        let earlier = (0..root.get_index_ex().include_internal(true).done()).rev();
        let sibling = earlier
            .filter_map(|at| parent.get_child_ex(at).include_internal(true).done())
            .find(|sibling| !is_switch(sibling) && !zone::has_thread_group(sibling));
        let (is_first, host) = (sibling.is_none(), sibling.unwrap_or(parent).instance_id());
        for &priority in zone.priorities.borrow().iter() {
            let end = Place { host: zone.root.id(), is_first: false, priority };
            boundaries.entry(Place { host, is_first, priority }).or_default().opens =
                Some(zone.clone());
            boundaries.entry(end).or_default().closes = Some(zone.clone());
        }
    }
    boundaries
}

fn add(Place { host, is_first, priority }: Place) -> Option<Weak<Node>> {
    let host = Gd::<Node>::try_from_instance_id(host).ok().filter(|host| host.is_inside_tree())?;
    let mut node = HeftSpeedSwitch::new_alloc().upcast::<Node>();
    node.set_process_mode(ProcessMode::ALWAYS);
    node.set_process_priority(priority);
    node.set_physics_process_priority(priority);
    quietly(Some(host), |host| {
        host.add_child_ex(&node)
            .internal(if is_first { InternalMode::FRONT } else { InternalMode::BACK })
            .done();
        if is_first {
            host.move_child(&node, 0);
        }
    });
    Some(Weak::from(node))
}

fn remove(switch: &Weak<Node>) {
    if let Some(node) = switch.get() {
        quietly(node.get_parent(), |_| node.free());
    }
}

/// A spawner that listens to `child_entered_tree` must not hear of a switch.
fn quietly(host: Option<Gd<Node>>, change: impl FnOnce(&mut Gd<Node>)) {
    let Some(mut host) = host else { return };
    let was_quiet = host.is_blocking_signals();
    host.set_block_signals(true);
    change(&mut host);
    if host.is_instance_valid() {
        host.set_block_signals(was_quiet);
    }
}

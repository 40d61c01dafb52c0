//! Which zone each node is in. Only the subtrees that have changed are looked at.

use super::zone::{self, SpeedRequest, Zone};
use super::{agents, bodies, particles, platforms, switches};
use crate::frame::pace;
use crate::support::{Classed, Crossing, IdMap, Weak, state, tree};
use crate::time::engine_clock;
use godot::classes::{AnimatableBody2D, AnimatableBody3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// No signal says that a node's process priority has changed, so this many are read again for each walk.
const CHECKS: usize = 16;

#[derive(Default)]
struct Survey {
    /// The zones, by their root.
    zones: RefCell<IdMap<Rc<Zone>>>,
    /// The tops of the subtrees to look at.
    changed: RefCell<IdMap<Weak<Node>>>,
    are_rates_outdated: Cell<bool>,
    /// The nodes whose priorities have yet to be read again in this round.
    unchecked: RefCell<Vec<InstanceId>>,
}

pub fn has_zones() -> bool {
    !state::<Survey>().zones.borrow().is_empty()
}

pub fn zones() -> Vec<Rc<Zone>> {
    state::<Survey>().zones.borrow().values().cloned().collect()
}

pub fn zone_of(node: InstanceId) -> Option<Rc<Zone>> {
    state::<Survey>().zones.borrow().get(&pace::root_of(node)?).cloned()
}

pub fn apply_requests(mut requests: IdMap<SpeedRequest>) {
    let survey = state::<Survey>();
    for zone in zones() {
        let id = zone.root.id();
        if zone.request.replace(requests.remove(&id)).is_some() && zone.request.get().is_none() {
            survey.changed.borrow_mut().insert(id, zone.root.clone());
        }
    }
    for (id, request) in requests {
        if let Ok(root) = Gd::try_from_instance_id(id)
            && zone::obstacle(&root).is_none()
        {
            survey.begin(&root).request.set(Some(request));
            survey.changed.borrow_mut().insert(id, Weak::from(root));
        }
    }
    survey.are_rates_outdated.set(true);
}

pub fn take_in_changes() {
    let survey = state::<Survey>();
    for top in survey.changed.take().values().filter_map(Weak::get) {
        survey.assign(top);
    }
    if survey.are_rates_outdated.take() {
        let share = engine_clock::slow_motion_share();
        for zone in survey.zones.borrow().values() {
            zone.update_rate(share);
        }
    }
}

pub fn check_priorities() {
    let survey = state::<Survey>();
    let mut unchecked = survey.unchecked.borrow_mut();
    if unchecked.is_empty() {
        *unchecked = pace::nodes();
    }
    let first = unchecked.len().saturating_sub(CHECKS);
    for id in unchecked.drain(first..) {
        if let Some(zone) = zone_of(id)
            && let Ok(node) = Gd::try_from_instance_id(id)
        {
            note_priorities(&node, &zone);
        }
    }
}

pub fn note(node: &Gd<Node>, crossing: Crossing) {
    let (survey, id) = (state::<Survey>(), node.instance_id_unchecked());
    if crossing == Crossing::Left {
        survey.changed.borrow_mut().remove(&id);
        survey.end(id);
        enrol(node, None);
    } else if node.get_parent().is_some_and(|parent| pace::root_of(parent.instance_id()).is_some())
    {
        survey.changed.borrow_mut().insert(id, Weak::new(node));
    }
}

/// A body that physics steps takes one step a tick whatever its speed, so inside a zone it is a zone
/// of its own.
pub fn is_stepped_by_physics(node: &impl Classed) -> bool {
    node.is::<RigidBody2D>()
        || node.is::<RigidBody3D>()
        || node.is::<AnimatableBody2D>()
        || node.is::<AnimatableBody3D>()
}

impl Survey {
    fn begin(&self, root: &Gd<Node>) -> Rc<Zone> {
        let zone = Zone::new(root);
        self.zones.borrow_mut().insert(root.instance_id(), zone.clone());
        switches::outdate();
        zone
    }

    fn end(&self, root: InstanceId) {
        if let Some(zone) = self.zones.borrow_mut().remove(&root) {
            zone.has_ended.set(true);
            switches::outdate();
        }
    }

    fn assign(&self, top: Gd<Node>) {
        let around = top.get_parent().and_then(|parent| zone_of(parent.instance_id()));
        let mut pending = vec![(top, around)];
        while let Some((node, around)) = pending.pop() {
            if switches::is_switch(&node) {
                continue;
            }
            let zone = self.zone_for(&node, around);
            enrol(&node, zone.as_ref());
            pending.extend(tree::children(&node).into_iter().map(|child| (child, zone.clone())));
        }
    }

    fn zone_for(&self, node: &Gd<Node>, around: Option<Rc<Zone>>) -> Option<Rc<Zone>> {
        let (id, can_follow) = (node.instance_id(), !zone::has_thread_group(node));
        let known = self.zones.borrow().get(&id).cloned();
        let has_request = known.as_ref().is_some_and(|zone| zone.request.get().is_some());
        if !(can_follow && (has_request || (around.is_some() && is_stepped_by_physics(node)))) {
            self.end(id);
            return if can_follow { around } else { None };
        }
        let zone = known.unwrap_or_else(|| self.begin(node));
        zone.outer.replace(around);
        self.are_rates_outdated.set(true);
        switches::outdate();
        Some(zone)
    }
}

fn enrol(node: &Gd<Node>, zone: Option<&Rc<Zone>>) {
    let was_in_a_zone =
        pace::assign(node.instance_id_unchecked(), zone.map(|zone| zone.pace.clone()));
    if let Some(zone) = zone {
        note_priorities(node, zone);
    }
    if zone.is_some() != was_in_a_zone {
        for follow in [agents::follow, bodies::follow, particles::follow, platforms::follow] {
            follow(node, zone.is_some());
        }
    }
}

fn note_priorities(node: &Gd<Node>, zone: &Rc<Zone>) {
    for priority in [node.get_process_priority(), node.get_physics_process_priority()] {
        for zone in zone.lineage() {
            if zone.priorities.borrow_mut().insert(priority) {
                switches::outdate();
            }
        }
    }
}

//! The BridgePlanks under one parent, as the world sees them.

use super::bridge::Bridge;
use super::bridge_node::Bridge2D;
use super::plank::{Plank, SIDES, Side};
use super::plank_node::{BridgePlank, planks_below};
use super::settings::Settings;
use super::shape::Shape;
use super::sorting::Sorting;
use crate::bridge::any_bridge::AnyBridge;
use crate::bridge::event::{Event, Signal};
use crate::bridge::inbox;
use crate::bridge::placed::Placed;
use crate::bridge::row::{Row, Survey, Timing};
use crate::support::convert::in_3d;
use crate::support::{Weak, role, tree};
use godot::prelude::*;
use heft_core::bridge::{self, Bounds, Layout, Link, Move, PlankId, Simulation, Units, row_link};
use heft_core::{DAffine3, DVec3};
use std::rc::Rc;

/// So many planks stay in the nearest cache between two loops over them.
const BATCH: usize = 64;

struct Planks {
    parent: Weak<Node>,
    bridge: Option<Rc<Bridge>>,
    planks: Vec<Rc<Plank>>,
    /// How many of them are away from rest.
    displaced: usize,
    sorting: Sorting,
    /// The plank that reports when the parent moves.
    transform_watcher: Option<Weak<Node2D>>,
    order_watch: Callable,
}

/// `None` if `node` has no planks.
pub fn row_of(node: &Gd<Node>) -> Option<Box<dyn Row>> {
    members(node).first()?;
    let id = node.instance_id();
    let order_watch = role::callable_for_any_thread(move || inbox::reordered(id));
    node.clone().connect("child_order_changed", &order_watch);
    let bridge = node.clone().try_cast().ok().as_ref().map(Bridge2D::state);
    Some(Box::new(Planks {
        parent: Weak::new(node),
        sorting: Sorting::new(Weak::new(node), bridge.clone()),
        bridge,
        planks: Vec::new(),
        displaced: 0,
        transform_watcher: None,
        order_watch,
    }))
}

impl Row for Planks {
    fn bridge(&self) -> Option<Rc<dyn AnyBridge>> {
        self.bridge.clone().map(|bridge| bridge as _)
    }

    fn survey(&mut self, simulation: &mut Simulation, events: &mut Vec<Event>) -> Survey {
        self.planks = self.parent.peek().map(members).unwrap_or_default();
        if let Some(bridge) = &self.bridge {
            bridge.survey(&self.planks);
        }
        if self.bridge.as_ref().is_some_and(|bridge| bridge.structure.has_collapsed()) {
            // The collapse moves the planks now, so they leave the simulation.
            for plank in std::mem::take(&mut self.planks) {
                if plank.motion.take().is_displaced() {
                    events.push(Event::new(plank.node.id(), Signal::Settled));
                }
                if let Some(id) = plank.id.take() {
                    simulation.remove_plank(id);
                }
            }
        }
        let settings = self.bridge.as_ref().map(|bridge| bridge.settings.borrow().clone());
        let side_view = settings.as_ref().filter(|settings| settings.is_side_view());
        let ids: Vec<_> = self.planks.iter().map(|plank| id_for(plank, simulation)).collect();
        let planks: Vec<_> = (0..ids.len())
            .map(|index| self.describe(index, &ids, settings.as_ref(), simulation))
            .collect();
        let timings: Vec<_> =
            self.planks.iter().map(|plank| self.timing(plank, settings.as_ref())).collect();
        let cover = |plank: &bridge::Plank| {
            Bounds { centre: DVec3::ZERO, half: plank.size / 2.0 }.transformed(plank.rest)
        };
        self.sorting.reset(if side_view.is_none() {
            planks.iter().map(cover).reduce(Bounds::union)
        } else {
            None
        });
        self.displaced = self.planks.iter().filter(|plank| plank.is_displaced()).count();
        let layout = Layout {
            planks,
            deck: side_view.zip(self.bridge.as_ref()).map(|(settings, bridge)| {
                settings.tuning.deck_rule(settings.side_collider_follows, None, &bridge.structure)
            }),
            units: Units::PIXELS,
            is_bridge: self.bridge.is_some(),
            is_automatic: timings.iter().any(|timing| timing.is_automatic),
        };
        let loads = ids.into_iter().zip(self.planks.iter().map(|plank| plank.load.get()));
        Survey { layout, timings, loads: loads.filter(|(_, load)| load.weight != 0.0).collect() }
    }

    fn disband(&mut self) -> Vec<PlankId> {
        // A plank that has moved to another group may have a number there.
        let remaining = self.planks.iter().filter(|plank| plank.group() == self.parent.id());
        remaining.filter_map(|plank| plank.id.take()).collect()
    }

    fn locate(&mut self) -> Option<(Placed, DAffine3)> {
        let first = self.planks.first().and_then(|plank| plank.node.get());
        let mut node = first.filter(|node| node.is_inside_tree())?;
        if self.transform_watcher.as_ref().map(Weak::id) != Some(node.instance_id()) {
            // A plank that has moved to another group may be that group's watcher now.
            if let Some(old) = self.transform_watcher.replace(Weak::new(&node))
                && old.parent().is_some_and(|parent| parent.instance_id() == self.parent.id())
                && let Some(mut old) = old.get()
            {
                old.set_notify_transform(false);
            }
            node.set_notify_transform(true);
            // The engine does not notify until the transform has been read.
            node.get_global_transform();
        }
        let to_world = in_3d(tree::parent_space(&node.clone().upcast()));
        self.sorting.sort(&self.planks, to_world);
        Some((Placed::TwoD(Weak::from(node)), to_world))
    }

    fn show(&mut self, moves: &[Move], events: &mut Vec<Event>) {
        // With no engine call between them, the first loop's waits for memory overlap.
        for batch in moves.chunks(BATCH) {
            for &Move { index, motion, .. } in batch {
                let Some(plank) = self.planks.get(index) else { continue };
                let is_displaced = motion.is_displaced();
                if plank.motion.replace(motion).is_displaced() != is_displaced {
                    self.displaced =
                        self.displaced.saturating_add_signed(if is_displaced { 1 } else { -1 });
                    events.push(Event::started_or_settled(plank.node.id(), is_displaced));
                }
            }
            for plank in batch.iter().filter_map(|change| self.planks.get(change.index)) {
                plank.show();
            }
        }
        if let Some(bridge) = &self.bridge {
            let mut ropes = bridge.ropes.borrow_mut();
            for change in moves {
                ropes.touch(change.index);
            }
        }
    }

    fn is_displaced(&self) -> bool {
        self.displaced > 0
    }

    fn is_in_order(&self) -> bool {
        let index = |plank: &Rc<Plank>| {
            plank.node.peek().map(|node| node.get_index_ex().include_internal(true).done())
        };
        self.planks.iter().map(index).is_sorted()
    }

    fn plank_node(&self, index: usize) -> Option<InstanceId> {
        Some(self.planks.get(index)?.node.id())
    }

    fn stay_under(&mut self, riders: &mut dyn Iterator<Item = &Placed>) {
        if self.sorting.is_outdated() {
            self.locate();
        }
        self.sorting.stay_under(riders);
    }
}

impl Planks {
    fn describe(
        &self,
        index: usize,
        ids: &[PlankId],
        settings: Option<&Settings>,
        simulation: &mut Simulation,
    ) -> bridge::Plank {
        let (plank, is_side_view) =
            (&self.planks[index], settings.is_some_and(Settings::is_side_view));
        let (plank_settings, shape) = (*plank.settings.borrow(), Shape::of(plank, is_side_view));
        let is_cut_after = |index: usize| {
            self.bridge
                .as_ref()
                .is_some_and(|bridge| bridge.structure.damage.borrow().is_cut_after(index))
        };
        let anchored = settings.is_some_and(|settings| settings.tuning.anchored);
        let links = SIDES.map(|side| {
            if (index + side as usize).checked_sub(1).is_some_and(is_cut_after) {
                Link::Free
            } else if plank.has_link(side) && !is_side_view {
                self.chosen_link(plank, side, simulation)
            } else {
                row_link(ids, index, side as usize, anchored)
            }
        });
        // Level planks would make a staircase of a pixel-art deck.
        let exact = plank.generated.get().rounded.filter(|[level, _]| *level == shape.rest);
        let rest = shape.pose(exact.map_or(shape.rest, |[_, exact]| exact));
        bridge::Plank {
            id: ids[index],
            rest,
            size: shape.size(),
            layers: plank_settings.rider_mask as u32,
            links,
            rule: plank_settings.rule,
        }
    }

    fn chosen_link(&self, plank: &Plank, side: Side, simulation: &mut Simulation) -> Link {
        let Some(other) = plank.link(side) else {
            return Link::Free;
        };
        if !other.referrers.borrow().contains(&self.parent.id()) {
            other.referrers.borrow_mut().push(self.parent.id());
        }
        if other.node.is_inside_tree() == plank.node.is_inside_tree() {
            Link::Plank(id_for(&other, simulation))
        } else {
            Link::Free
        }
    }

    fn timing(&self, plank: &Plank, settings: Option<&Settings>) -> Timing {
        let plank_settings = plank.settings.borrow();
        let tuning = settings.map(|settings| settings.tuning);
        let unscaled_by = if plank_settings.ignore_time_scale {
            Some(plank.node.as_node())
        } else if tuning.is_some_and(|tuning| tuning.ignore_time_scale) {
            Some(self.parent.clone())
        } else {
            None
        };
        let is_automatic =
            plank_settings.auto_process && tuning.is_none_or(|tuning| tuning.auto_process);
        Timing::new(self.parent.id(), plank.node.as_node(), is_automatic, unscaled_by)
    }
}

impl Drop for Planks {
    fn drop(&mut self) {
        if let Some(mut node) = self.parent.get() {
            node.disconnect("child_order_changed", &self.order_watch);
        }
    }
}

/// The planks whose group is `node`.
fn members(node: &Gd<Node>) -> Vec<Rc<Plank>> {
    let alone =
        node.clone().try_cast::<BridgePlank>().ok().filter(|plank| plank.get_parent().is_none());
    alone.iter().map(BridgePlank::state).chain(planks_below(node)).collect()
}

fn id_for(plank: &Plank, simulation: &mut Simulation) -> PlankId {
    let id = plank.id.get().unwrap_or_else(|| simulation.add_plank());
    plank.id.set(Some(id));
    id
}

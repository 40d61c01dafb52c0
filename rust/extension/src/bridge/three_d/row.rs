//! A Bridge3D's planks, as the world sees them.

use super::bridge::Bridge;
use super::bridge_node::Bridge3D;
use crate::bridge::any_bridge::AnyBridge;
use crate::bridge::event::Event;
use crate::bridge::placed::Placed;
use crate::bridge::row::{Row, Survey, Timing};
use godot::prelude::*;
use heft_core::DAffine3;
use heft_core::bridge::{Layout, Move, Plank, PlankId, Simulation, Units, row_link};
use std::rc::Rc;

struct Planks {
    bridge: Rc<Bridge>,
    /// How many planks are away from rest.
    displaced: usize,
}

pub fn row_of(node: &Gd<Node>) -> Option<Box<dyn Row>> {
    Some(Box::new(Planks { bridge: Bridge3D::state(&node.clone().try_cast().ok()?), displaced: 0 }))
}

impl Row for Planks {
    fn bridge(&self) -> Option<Rc<dyn AnyBridge>> {
        Some(self.bridge.clone())
    }

    fn survey(&mut self, simulation: &mut Simulation, _: &mut Vec<Event>) -> Survey {
        let Bridge { structure, settings, planks, ids, .. } = &*self.bridge;
        if structure.has_collapsed() {
            // The collapse moves the planks now, so they leave the simulation.
            for id in self.bridge.give_up_ids() {
                simulation.remove_plank(id);
            }
        } else {
            ids.borrow_mut().resize_with(planks.borrow().len(), || simulation.add_plank());
        }
        let (settings, planks, ids) = (settings.borrow(), planks.borrow(), ids.borrow());
        let tuning = settings.tuning;
        self.displaced = planks.iter().filter(|plank| plank.motion.is_displaced()).count();
        let describe = |index: usize| Plank {
            id: ids[index],
            rest: planks[index].rest.pose,
            size: planks[index].rest.size,
            layers: tuning.rider_mask as u32,
            links: [0, 1].map(|side| row_link(&ids, index, side, tuning.anchored)),
            rule: settings.tilt_of(index),
        };
        let layout = Layout {
            planks: (0..ids.len()).map(describe).collect(),
            deck: Some(tuning.deck_rule(true, settings.rails(), structure)),
            units: Units::METRES,
            is_bridge: true,
            is_automatic: tuning.auto_process,
        };
        let unscaled_by = tuning.ignore_time_scale.then(|| structure.node.clone());
        let timing =
            Timing::new(structure.id(), structure.node.clone(), tuning.auto_process, unscaled_by);
        let loads = ids.iter().copied().zip(planks.iter().map(|plank| plank.load));
        Survey { layout, timings: vec![timing; ids.len()], loads: loads.collect() }
    }

    fn disband(&mut self) -> Vec<PlankId> {
        self.bridge.give_up_ids()
    }

    fn locate(&mut self) -> Option<(Placed, DAffine3)> {
        let placed = &self.bridge.structure.placed;
        Some((placed.clone(), placed.global()?))
    }

    fn show(&mut self, moves: &[Move], _: &mut Vec<Event>) {
        let mut planks = self.bridge.planks.borrow_mut();
        for &Move { index, motion, .. } in moves {
            let Some(plank) = planks.get_mut(index) else { continue };
            let change =
                isize::from(motion.is_displaced()) - isize::from(plank.motion.is_displaced());
            (plank.motion, self.displaced) = (motion, self.displaced.saturating_add_signed(change));
            self.bridge.touch(index);
        }
    }

    fn is_displaced(&self) -> bool {
        self.displaced > 0
    }
}

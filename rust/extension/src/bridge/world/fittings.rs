//! What joins a bridge to the level round it: the layers of its banks, thresholds at its ends, and
//! ground for navigation.

use super::state::World;
use crate::bridge::physics::scenery_between;
use crate::bridge::placed::key;
use crate::bridge::{inbox, navigation};
use crate::support::tree::Space;
use heft_core::DVec3;
use heft_core::bridge::{Route, Units};
use std::mem::take;

/// How far the engine's default agent keeps from an edge, in pixels and in metres.
const AGENT_RADIUS: (f64, f64) = (10.0, 0.5);

impl World {
    /// Finds the banks' layers, and the thresholds that they need. Only in a physics tick.
    pub(super) fn raycast_banks(&mut self) {
        for id in take(&mut self.stale_thresholds) {
            let Some(bridge) = self.bridge(id) else { continue };
            let structure = bridge.structure();
            let Some((physics_space, _)) = structure.placed.physics_space() else { continue };
            let mut ignored =
                structure.deck.rids().into_iter().chain(structure.thresholds.rids()).collect();
            let (space, mut banks) = (structure.placed.space(), 0);
            let slabs = [0, 1].map(|end| {
                let mut first = None;
                let slab = self.simulation.threshold(key(id), end, &mut |from, to| {
                    let (point, layers) =
                        scenery_between(space, physics_space, [from, to], &mut ignored)?;
                    first.get_or_insert(layers);
                    Some(point)
                });
                banks |= first.unwrap_or(0);
                slab
            });
            if banks != 0 && structure.bank_layers.replace(banks) != banks {
                inbox::regroup(id);
            }
            if slabs != [None; 2] || !structure.thresholds.rids().is_empty() {
                self.new_thresholds.push((bridge.clone(), slabs));
            }
        }
    }

    pub(super) fn lay_grounds(&mut self) {
        if navigation::has_a_map_changed() {
            self.stale_grounds.extend(self.groups.keys());
        }
        for id in take(&mut self.stale_grounds) {
            let Some((bridge, group)) = self.bridge(id).zip(self.groups.get_mut(&id)) else {
                continue;
            };
            let (structure, layers) = (bridge.structure(), bridge.navigation_layers());
            let (space, damage) = (structure.placed.space(), structure.damage.borrow());
            let route = || {
                let to_world = structure.placed.global()?;
                Some(Route {
                    planks: bridge
                        .planks_at_rest()
                        .into_iter()
                        .map(|(pose, size)| (to_world * pose, size))
                        .collect(),
                    holes: damage.missing_planks().collect(),
                    cuts: damage.cuts().iter().copied().collect(),
                    up: if space == Space::TwoD { DVec3::Z } else { DVec3::Y },
                    clearance: space.pick(AGENT_RADIUS.0, AGENT_RADIUS.1),
                    sink: space.pick(0.0, bridge.tuning().rope.depth),
                    units: space.pick(Units::PIXELS, Units::METRES),
                })
            };
            if layers == 0 {
                group.ground = Default::default();
            } else {
                let world = structure.placed.physics_space().map(|(_, world)| world);
                group.ground.lay(id, (space, world), layers, route);
            }
        }
    }
}

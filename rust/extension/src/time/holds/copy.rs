//! Letting go of a node that was copied, or saved, in the middle of a hold.

use super::pin::Pin;
use crate::frame::pause::{self, HELD_MODES};
use crate::support::Native;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

// What release 0.2 saved with a held node, which it disabled.
const PROCESS_MODE_0_2: &str = "_heft_process_mode";
const DISABLE_MODE_0_2: &str = "_heft_disable_mode";
const VELOCITIES_0_2: &str = "_heft_velocities";

/// Undoes a copied hold on a node that has entered the tree and is not held. Notifies scripts, which
/// may free the node.
pub fn release(node: &Gd<Node>) {
    // Most nodes have no metadata, and asking that once is quicker than asking for each name.
    if node.get_meta_list().is_empty() {
        return;
    }
    if node.has_meta(HELD_MODES) {
        Pin::new(node, pause::given_mode(node), node.get_process_mode()).resume();
    } else {
        release_0_2(node.clone());
    }
}

fn release_0_2(mut node: Gd<Node>) {
    let [mode, disable_mode, velocities] = [PROCESS_MODE_0_2, DISABLE_MODE_0_2, VELOCITIES_0_2]
        .map(|name| {
            let value = node.has_meta(name).then(|| node.get_meta(name))?;
            node.remove_meta(name);
            Some(value)
        });
    if let Some(both) = velocities.and_then(|both| both.try_to::<VarArray>().ok()) {
        for (property, velocity) in
            super::stopped_body::VELOCITIES.into_iter().zip(both.iter_shared())
        {
            node.set_native(property, &velocity);
        }
    }
    if let Some(mode) = mode.and_then(|mode| mode.try_to().ok()) {
        Pin::new(&node, mode, ProcessMode::DISABLED).resume();
    }
    if let Some(disable_mode) = disable_mode
        && node.is_instance_valid()
    {
        node.set_native("disable_mode", &disable_mode);
    }
}

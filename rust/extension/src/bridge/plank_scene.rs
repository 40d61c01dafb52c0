//! Refusing a `plank_scene` that holds its own bridge, whose planks would build bridges without end.

use crate::binding::check::Call;
use crate::support::Weak;
use godot::prelude::*;

/// Says whether `bridge` may build its planks from `scene`, and gives the error if not.
pub fn admit(bridge: &Weak<Node>, scene: &Gd<PackedScene>) -> bool {
    let files = bridge.peek().map(|node| {
        [
            Some(node.get_scene_file_path()),
            node.get_owner().map(|owner| owner.get_scene_file_path()),
        ]
    });
    let own_files: Vec<_> =
        files.into_iter().flatten().flatten().filter(|file| !file.is_empty()).collect();
    if !leads_back(scene, &own_files, &mut Vec::new()) {
        return true;
    }
    let value =
        format!("\"{}\", which holds this bridge or another that builds from it", scene.get_path());
    Call::assignment(bridge.id())
        .refuse("plank_scene", value, "Use a scene of one plank")
        .unwrap_or(false)
}

/// Whether `scene`, the scenes in it, or their bridges' plank scenes come round to one of `above`
/// or to one of the bridge's `own_files`.
fn leads_back(scene: &Gd<PackedScene>, own_files: &[GString], above: &mut Vec<InstanceId>) -> bool {
    if above.contains(&scene.instance_id()) || own_files.contains(&scene.get_path()) {
        return true;
    }
    above.push(scene.instance_id());
    let is_circular = scenes_in(scene).iter().any(|inner| leads_back(inner, own_files, above));
    above.pop();
    is_circular
}

/// Read from the saved state, because making an instance would run the game's scripts.
fn scenes_in(scene: &Gd<PackedScene>) -> Vec<Gd<PackedScene>> {
    let Some(state) = scene.get_state() else { return Vec::new() };
    let mut scenes = Vec::new();
    for node in 0..state.get_node_count() {
        scenes.extend(state.get_node_instance(node));
        for property in 0..state.get_node_property_count(node) {
            if state.get_node_property_name(node, property) == "plank_scene" {
                scenes.extend(
                    state.get_node_property_value(node, property).try_to::<Gd<PackedScene>>(),
                );
            }
        }
    }
    scenes
}

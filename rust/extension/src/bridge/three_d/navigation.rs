//! The link that lets a NavigationAgent3D cross. A mesh cannot be baked on planks that move.
//!
//! The class is named in text, because godot-rust counts it as experimental and leaves it out.

use super::settings::Settings;
use godot::classes::ClassDb;
use godot::prelude::*;

const CLASS: &str = "NavigationLink3D";
/// How many metres onto each bank it reaches. A mesh stops an agent's radius short of the edge.
const ONTO_BANK: f32 = 0.5;

/// `None` in an engine that was built without navigation.
pub fn make_link() -> Option<Gd<Node>> {
    let classes = ClassDb::singleton();
    let mut link: Gd<Node> =
        classes.class_exists(CLASS).then(|| classes.instantiate(CLASS))?.try_to().ok()?;
    link.set_name("Link");
    Some(link)
}

pub fn fit_link(link: &mut Node, settings: &Settings, is_whole: bool) {
    let onwards = Vector3 { y: 0.0, ..settings.end_point }.normalized_or_zero() * ONTO_BANK;
    for (property, value) in [
        ("start_position", (-onwards).to_variant()),
        ("end_position", (settings.end_point + onwards).to_variant()),
        ("navigation_layers", settings.navigation_layers.to_variant()),
        ("enabled", (is_whole && settings.navigation_layers != 0).to_variant()),
    ] {
        if link.get(property) != value {
            link.set(property, &value);
        }
    }
}

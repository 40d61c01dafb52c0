//! `HeftProperty`: a property is punched along a curve.
//!
//! The value is there only while the frame is drawn. So no script or animation ever reads it, and the
//! game's own value comes back exactly, however many punches overlap.

use super::Recipe;
use crate::binding::check::{Any, FiniteColor, Limit, describe, shown};
use crate::effect::{Cue, Hit, Part};
use crate::figure;
use crate::support::{Weak, state};
use godot::classes::Curve;
use godot::prelude::*;
use heft_core::screen::{Onset, Tone};
use heft_core::spring::settle;
use std::cell::RefCell;

/// A property with one of these in its name moves a node, and is no flash.
const MOTIONS: [&str; 6] = ["position", "rotation", "scale", "skew", "offset", "size"];

/// What has been replaced in this draw, in order.
#[derive(Default)]
struct Replaced(RefCell<Vec<(Weak<Node>, NodePath, Variant)>>);

struct Property {
    target: Weak<Node>,
    path: NodePath,
    peak: Variant,
    /// For a shader parameter that has not been set.
    fallback: Variant,
    curve: Option<Gd<Curve>>,
    weight: f64,
    is_on: bool,
    seconds: f64,
    /// The limit on flashing has refused the punch.
    is_dropped: bool,
}

pub(super) fn make(recipe: &Recipe, hit: &Hit) -> Option<Cue> {
    let (call, node): (_, NodePath) = (recipe.call, recipe.read("node", Any)?);
    let victim = hit.victim.get()?;
    let target = if node.is_empty() { Some(victim) } else { victim.get_node_or_null(&node) };
    let fix = || format!("Use a path from {}, or leave it empty", describe(hit.victim.id()));
    let target = Weak::from(target.or_else(|| call.refuse("node", format!("\"{node}\""), &fix()))?);
    let name: GString = recipe.read("property", Any)?;
    let path = NodePath::from(&name).get_as_property_path();
    let fallback = default_of(&target.get()?, &path);
    let now = Some(target.get()?.get_indexed(&path))
        .filter(|now| !now.is_nil())
        .unwrap_or(fallback.clone());
    if now.is_nil() {
        let fix = format!(
            "Use one that {} has, such as material:shader_parameter/glow",
            describe(target.id())
        );
        return call.refuse("property", format!("\"{name}\""), &fix);
    }
    let peak = recipe.effect.get("peak");
    let is_number =
        |value: &Variant| matches!(value.get_type(), VariantType::INT | VariantType::FLOAT);
    let is_alike = peak.get_type() == now.get_type() || (is_number(&peak) && is_number(&now));
    if !is_alike || !is_finite(&peak) {
        let kind = godot::global::type_string(now.get_type().ord().into());
        return call.refuse("peak", shown(&peak), &format!("Use a finite {kind}, as {name} is"));
    }
    let curve = recipe.read("curve", Any)?;
    recipe.on_victim(Property {
        target,
        path,
        peak,
        fallback,
        curve,
        weight: 0.0,
        is_on: false,
        seconds: recipe.seconds(),
        is_dropped: false,
    })
}

fn default_of(target: &Gd<Node>, path: &NodePath) -> Variant {
    let Some(last) = path.get_subname_count().checked_sub(1).filter(|&last| last > 0) else {
        return Variant::nil();
    };
    let owner = target.get_indexed(&path.subpath(..last)).try_to::<Gd<Object>>();
    owner.map_or(Variant::nil(), |owner| {
        // A material knows its parameters once it has listed them.
        owner.get_property_list();
        owner.property_get_revert(&path.get_subname(last))
    })
}

fn is_finite(value: &Variant) -> bool {
    match value.get_type() {
        VariantType::FLOAT => value.to::<f64>().is_finite(),
        VariantType::COLOR => FiniteColor.admit(value.to()).is_ok(),
        VariantType::VECTOR2 | VariantType::VECTOR3 | VariantType::VECTOR4 => {
            value.call("is_finite", &[]).booleanize()
        }
        _ => true,
    }
}

/// What cannot be blended changes at half way.
fn blend(from: &Variant, to: &Variant, weight: f64) -> Variant {
    use VariantType as Type;
    let number = |value: &Variant| value.try_to_relaxed::<f64>().unwrap_or(0.0);
    let between = || number(from) + (number(to) - number(from)) * weight;
    match from.get_type() {
        Type::FLOAT => between().to_variant(),
        Type::INT => (between().round() as i64).to_variant(),
        kind @ (Type::VECTOR2 | Type::VECTOR3 | Type::VECTOR4 | Type::COLOR)
            if kind == to.get_type() =>
        {
            godot::global::lerp(from, to, &weight.to_variant())
        }
        _ => if weight < 0.5 { from } else { to }.clone(),
    }
}

/// A node in 3D would tell the renderer that it has moved only in the next frame.
fn write(target: &Weak<Node>, path: &NodePath, value: &Variant) {
    if let Some(mut node) = target.get() {
        node.set_indexed(path, value);
    }
    if let Some(node) = target.get()
        && node.is_inside_tree()
        && let Ok(mut node) = node.try_cast::<Node3D>()
    {
        node.force_update_transform();
    }
}

fn put_back() {
    for (target, path, value) in state::<Replaced>().0.take().into_iter().rev() {
        write(&target, &path, &value);
    }
}

impl Property {
    /// Whether the property is on a resource that other nodes use too, such as all enemies' material.
    fn is_shared(&self, target: &Gd<Node>) -> bool {
        let owner =
            |length| target.get_indexed(&self.path.subpath(..length)).try_to::<Gd<Resource>>().ok();
        // The target holds one reference to the resource, and `owner` another.
        (1..self.path.get_subname_count())
            .map_while(owner)
            .any(|resource| resource.get_reference_count() > 2)
    }
}

impl Part for Property {
    fn start(&mut self, _hit: &Hit) {
        let (Some(target), first) = (self.target.get(), self.path.get_subname(0).to_string())
        else {
            return;
        };
        let tone = self
            .peak
            .try_to()
            .map_or(Tone::MIXED, |peak: Color| Tone::of([peak.r, peak.g, peak.b]));
        self.is_dropped = !MOTIONS.iter().any(|word| first.contains(word))
            && !figure::may_change(
                &target,
                self.is_shared(&target),
                Onset::fading(tone, self.seconds),
            );
    }

    fn update(&mut self, hit: &Hit, progress: f64) {
        let shape = self
            .curve
            .as_ref()
            .map_or(settle(progress), |curve| curve.sample(progress as f32).into());
        self.weight = shape * hit.options.strength;
    }

    fn before_draw(&mut self, hit: &Hit) {
        self.draw(hit);
    }

    fn draw(&mut self, _hit: &Hit) {
        let Some(target) = self.target.get() else { return };
        if !self.is_dropped && !std::mem::replace(&mut self.is_on, true) {
            let rest = target.get_indexed(&self.path);
            let punched =
                blend(if rest.is_nil() { &self.fallback } else { &rest }, &self.peak, self.weight);
            state::<Replaced>().0.borrow_mut().push((self.target.clone(), self.path.clone(), rest));
            write(&self.target, &self.path, &punched);
        }
    }

    fn drawn(&mut self, _hit: &Hit) {
        self.is_on = false;
        put_back();
    }

    fn finish(&mut self, _hit: &Hit) {
        put_back();
    }
}

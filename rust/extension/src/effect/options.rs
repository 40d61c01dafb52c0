//! What one playing of an impact or an effect is told, apart from its victim.

use crate::binding::check::{Call, STRENGTH, optional, shown};
use crate::rumble::{AnyDevice, TOUCH_AS_MOUSE};
use crate::support::Weak;
use crate::support::tree::{Place, Space};
use godot::classes::LabelSettings;
use godot::prelude::*;
use heft_core::DVec3;

const KEYS: [&str; 10] =
    ["from", "direction", "at", "strength", "text", "style", "attacker", "camera", "device", "art"];

#[derive(Clone)]
pub struct Options {
    pub from: Option<DVec3>,
    pub direction: Option<DVec3>,
    pub at: Option<DVec3>,
    pub strength: f64,
    pub text: Variant,
    pub style: Option<Gd<LabelSettings>>,
    pub attacker: Option<Weak<Node>>,
    pub camera: Option<Weak<Node>>,
    pub device: Option<i64>,
    /// What flashes, squashes and vibrates, if not the whole victim.
    pub art: Option<Weak<Node>>,
}

/// A call's arguments, before they have been checked.
pub enum Given {
    Plain { from: Option<Variant>, strength: f64, text: Variant },
    Options(AnyDictionary),
}

impl Given {
    pub fn admit(self, call: Call, space: Space) -> Option<Options> {
        match self {
            Self::Plain { from: None, strength, text } => Options::plain(call, strength, text),
            Self::Plain { from: Some(from), strength, text } => {
                let options = Options::plain(call, strength, text)?;
                Some(Options { from: Some(call.vector("from", &from, space)?), ..options })
            }
            Self::Options(given) => Options::read(call, &given, space),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            from: None,
            direction: None,
            at: None,
            strength: 1.0,
            text: Variant::nil(),
            style: None,
            attacker: None,
            camera: None,
            device: None,
            art: None,
        }
    }
}

impl Options {
    fn plain(call: Call, strength: f64, text: Variant) -> Option<Self> {
        Some(Self {
            strength: call.admit("strength", strength, STRENGTH)?,
            text,
            ..Self::default()
        })
    }

    /// A key whose value is null counts as left out.
    pub fn read(call: Call, given: &AnyDictionary, space: Space) -> Option<Self> {
        let mut values: [Variant; KEYS.len()] = Default::default();
        for (key, value) in given.iter_shared() {
            let is_text = matches!(key.get_type(), VariantType::STRING | VariantType::STRING_NAME);
            let name = shown(&key);
            let Some(at) = KEYS.iter().position(|known| is_text && *known == name) else {
                return call.refuse(
                    "a key of options",
                    format!("\"{name}\""),
                    &format!("Use {}", KEYS.join(", ")),
                );
            };
            values[at] = value;
        }
        let [from, direction, at, strength, text, style, attacker, camera, device, art] = values;
        let vector = |name, value| optional(value, |value| call.vector(name, value, space));
        let node = |name, value| {
            optional(value, |value| {
                let node = call.node(name, value)?;
                call.inside_tree(name, &node).map(|()| Weak::new(&node))
            })
        };
        let strength = optional(&strength, |value| call.number("strength", value))?;
        let device = optional(&device, |value| {
            let device = value
                .try_to()
                .ok()
                .or_else(|| call.refuse("device", shown(value), "Use an int"))?;
            if device == TOUCH_AS_MOUSE {
                Some(device)
            } else {
                call.admit("device", device, AnyDevice)
            }
        });
        let options = Self {
            from: vector("from", &from)?,
            direction: vector("direction", &direction)?,
            at: vector("at", &at)?,
            style: optional(&style, |value| call.resource("style", value))?,
            attacker: node("attacker", &attacker)?,
            camera: node("camera", &camera)?,
            device: device?,
            art: node("art", &art)?,
            ..Self::plain(call, strength.unwrap_or(1.0), text)?
        };
        if options.from.is_some() && options.direction.is_some() {
            return call.refuse("direction", "given beside from", "Use one of the two");
        }
        if options
            .art
            .as_ref()
            .and_then(Weak::peek)
            .is_some_and(|art| Space::of(art) != Some(space))
        {
            return call.refuse(
                "art",
                shown(&art),
                &format!("Use a {}, as the victim is", space.node_classes()),
            );
        }
        Some(options)
    }

    /// The way that the blow goes, for a victim at `place`.
    pub fn direction_at(&self, place: Place) -> Option<DVec3> {
        self.direction.or_else(|| Some(place.point - self.origin(place.space)?))?.try_normalize()
    }

    /// Where the hit came from, if it was told.
    pub fn origin(&self, space: Space) -> Option<DVec3> {
        if self.from.is_some() {
            return self.from;
        }
        let attacker = Place::of(self.attacker.as_ref()?.peek()?)?;
        (attacker.space == space && self.direction.is_none()).then_some(attacker.point)
    }
}

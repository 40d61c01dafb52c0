//! Refusing bad input with an error that names the node, the value and the fix.

use crate::frame;
use crate::support::role;
use crate::support::settings::Setting;
use crate::support::tree::{Place, Space};
use godot::prelude::*;
use heft_core::DVec3;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Far beyond any use, and small enough that no product of settings overflows a 32-bit float.
pub const LARGE: f64 = 1e9;
/// The longest text that a number shows, and that an error quotes.
const MOST_CHARACTERS: usize = 256;
pub const UNIT: RangeInclusive<f64> = 0.0..=1.0;
pub const NON_NEGATIVE: RangeInclusive<f64> = 0.0..=LARGE;
pub const STRENGTH: RangeInclusive<f64> = 0.0..=100.0;
pub const FINITE: RangeInclusive<f64> = -LARGE..=LARGE;

/// What a property or an argument accepts.
pub trait Limit<T> {
    /// The value to use, clamped if need be, or the bad value as text and the fix.
    fn admit(&self, value: T) -> Result<T, (String, String)>;
}

/// Every value of the type.
pub struct Any;
/// The values of these constants, numbered from 0.
pub struct OneOf(pub &'static [&'static str]);
/// At least 1. More than this many is refused rather than clamped.
pub struct CountUpTo(pub i64);
/// Physics layers. As with the engine's own masks, only the low 32 bits count, so `~2` and -1 work.
pub struct Mask;
/// Any colour without NaN or infinity.
pub struct FiniteColor;

impl<T> Limit<T> for Any {
    fn admit(&self, value: T) -> Result<T, (String, String)> {
        Ok(value)
    }
}

impl Limit<i64> for Mask {
    fn admit(&self, value: i64) -> Result<i64, (String, String)> {
        Ok(value & i64::from(u32::MAX))
    }
}

impl Limit<i64> for OneOf {
    fn admit(&self, value: i64) -> Result<i64, (String, String)> {
        if (0..self.0.len() as i64).contains(&value) {
            return Ok(value);
        }
        Err((value.to_string(), format!("Use {}", self.0.join(" or "))))
    }
}

impl Limit<i64> for CountUpTo {
    fn admit(&self, value: i64) -> Result<i64, (String, String)> {
        if value <= self.0 {
            return Ok(value.max(1));
        }
        Err((value.to_string(), format!("Use at most {}", self.0)))
    }
}

impl Limit<i64> for RangeInclusive<i64> {
    fn admit(&self, value: i64) -> Result<i64, (String, String)> {
        if self.contains(&value) {
            return Ok(value);
        }
        Err((value.to_string(), format!("Use a number from {} to {}", self.start(), self.end())))
    }
}

impl Limit<f64> for RangeInclusive<f64> {
    fn admit(&self, value: f64) -> Result<f64, (String, String)> {
        finite(value.is_finite(), value).map(|value| value.clamp(*self.start(), *self.end()))
    }
}

macro_rules! limit_vector {
    ($($vector:ident),+) => {$(
        impl Limit<$vector> for RangeInclusive<f64> {
            fn admit(&self, value: $vector) -> Result<$vector, (String, String)> {
                let [low, high] = [self.start(), self.end()].map(|end| $vector::splat(*end as f32));
                finite(value.is_finite(), value).map(|value| value.coord_max(low).coord_min(high))
            }
        }
    )+};
}

limit_vector!(Vector2, Vector3);

impl Limit<Color> for FiniteColor {
    fn admit(&self, value: Color) -> Result<Color, (String, String)> {
        finite([value.r, value.g, value.b, value.a].iter().all(|part| part.is_finite()), value)
    }
}

fn finite<T: Display>(is_finite: bool, value: T) -> Result<T, (String, String)> {
    if is_finite { Ok(value) } else { Err((value.to_string(), "Use a finite value".into())) }
}

/// A project setting, or its default if the project has something unusable there.
pub fn setting(setting: &Setting<f64>, limit: RangeInclusive<f64>) -> f64 {
    limit.admit(setting.get()).unwrap_or_else(|(value, fix)| {
        let (name, default) = (setting.name(), setting.default());
        godot_error!("The project setting {name} is {value}, so {default} is used. {fix}.");
        default
    })
}

/// A call from the game, and so what an error should name.
#[derive(Clone, Copy)]
pub struct Call {
    method: Option<&'static str>,
    subject: Option<InstanceId>,
}

impl Call {
    /// An assignment to one of this object's properties.
    pub fn assignment(subject: InstanceId) -> Self {
        Self { method: None, subject: Some(subject) }
    }

    /// A method that acts on the running game. `None` in the editor, where it must do nothing, and
    /// on other threads.
    pub fn begin(method: &'static str, subject: impl Into<Option<InstanceId>>) -> Option<Self> {
        let call = Self { method: Some(method), subject: subject.into() };
        if !role::on_main_thread() {
            return call.refuse("the thread", "not the main one", "Use call_deferred");
        }
        if frame::has_other_main_loop() {
            return call.refuse(
                "the main loop",
                "not a SceneTree",
                "Extend SceneTree, not MainLoop",
            );
        }
        frame::start().then_some(call)
    }

    /// Another thread may set up a node outside the tree, as loading does. Anything else belongs to
    /// the running game.
    #[inline(never)]
    pub fn may_write(self, property: &str, object: &Gd<Object>) -> bool {
        let is_free_standing =
            || object.clone().try_cast::<Node>().is_ok_and(|node| !node.is_inside_tree());
        if role::on_main_thread() || is_free_standing() {
            return true;
        }
        self.log_refusal(property, &"being set from another thread", "Use set_deferred");
        false
    }

    /// Any value as text, as `str` gives it.
    pub fn text(self, name: &str, value: &Variant) -> Option<GString> {
        let fix = format!("Use at most {MOST_CHARACTERS} characters");
        if let Some(size) = size_if_huge(value) {
            return self.refuse(name, format!("{size} long"), &fix);
        }
        let text = value.stringify();
        if text.len() > MOST_CHARACTERS {
            self.refuse(name, format!("{} long", text.len()), &fix)
        } else {
            Some(text)
        }
    }

    /// As [`Self::begin`], for a method whose argument `name` is the node to act on.
    ///
    /// Such arguments are declared as Variant. GDScript passes a typed one as a bare pointer, even
    /// after the node has been freed, and a dead victim is the commonest bad argument of all.
    pub fn begin_on(method: &'static str, name: &str, value: &Variant) -> Option<(Self, Gd<Node>)> {
        let node = value.try_to::<Gd<Node>>().ok();
        let call = Self::begin(method, node.as_ref().map(Gd::instance_id))?;
        Some((call, node.or_else(|| call.node(name, value))?))
    }

    pub fn node(self, name: &str, value: &Variant) -> Option<Gd<Node>> {
        let fix = "Use a node that has not been freed";
        value.try_to().ok().or_else(|| self.refuse(name, shown(value), fix))
    }

    pub fn resource<T: Inherits<Resource>>(self, name: &str, value: &Variant) -> Option<Gd<T>> {
        let fix = || format!("Use a {}", T::class_id());
        value.try_to().ok().or_else(|| self.refuse(name, shown(value), &fix()))
    }

    /// A value of a property's type, or one that the engine would take as such.
    pub fn convert<T: FromGodot>(self, name: &str, value: &Variant) -> Option<T> {
        let is_nan_or_inf = value.try_to::<f64>().is_ok_and(|number| !number.is_finite());
        // A float's own limit refuses NaN. As an int or a bool it would pass for a number.
        if (!is_nan_or_inf || T::godot_shape().variant_type() == VariantType::FLOAT)
            && let Ok(value) = value.try_to_relaxed()
        {
            return Some(value);
        }
        let wanted = T::godot_shape();
        self.refuse_kind(name, value, wanted.variant_type(), &wanted.export_hint().hint_string);
        None
    }

    #[cold]
    #[inline(never)]
    fn refuse_kind(self, name: &str, value: &Variant, kind: VariantType, class: &GString) {
        let kind = if kind == VariantType::OBJECT {
            class.clone()
        } else {
            godot::global::type_string(kind.ord().into())
        };
        let value = if value.get_type() == VariantType::STRING {
            format!("\"{}\"", shown(value))
        } else {
            shown(value)
        };
        self.log_refusal(name, &value, &format!("Use a value of type {kind}"));
    }

    /// An int or a float.
    pub fn number(self, name: &str, value: &Variant) -> Option<f64> {
        if matches!(value.get_type(), VariantType::INT | VariantType::FLOAT)
            && let Ok(number) = value.try_to_relaxed()
        {
            return Some(number);
        }
        self.refuse(name, shown(value), "Use a number")
    }

    pub fn admit<T>(self, name: &str, value: T, limit: impl Limit<T>) -> Option<T> {
        limit.admit(value).map_or_else(|(value, fix)| self.refuse(name, value, &fix), Some)
    }

    pub fn delta(self, delta: f64) -> Option<f64> {
        if delta < 0.0 {
            return self.refuse("delta", delta, "Use 0 or more");
        }
        self.admit("delta", delta, NON_NEGATIVE)
    }

    /// A Vector2 for a 2D subject, a Vector3 for a 3D one.
    pub fn vector(self, name: &str, value: &Variant, space: Space) -> Option<DVec3> {
        let kind = if space == Space::TwoD { "Vector2" } else { "Vector3" };
        let vector = space.unpack(value).filter(|vector| vector.is_finite());
        let clamped = vector.map(|vector| vector.clamp(DVec3::splat(-LARGE), DVec3::splat(LARGE)));
        clamped.or_else(|| self.refuse(name, shown(value), &format!("Use a finite {kind}")))
    }

    /// The space of a node that has to be a visible thing.
    pub fn space(self, name: &str, node: &Gd<Node>) -> Option<Space> {
        Space::of(node).or_else(|| {
            self.refuse(name, format!("a {}", node.get_class()), "Pass a Node2D, Control or Node3D")
        })
    }

    pub fn place(self, name: &str, node: &Gd<Node>) -> Option<Place> {
        let space = self.space(name, node)?;
        self.inside_tree(name, node)?;
        Place::within(space, node)
            .or_else(|| self.refuse(name, "at NaN or infinity", "Give it a finite position"))
    }

    pub fn inside_tree(self, name: &str, node: &Gd<Node>) -> Option<()> {
        if !node.is_inside_tree() {
            return self.refuse(name, "outside the scene tree", "Add it to the tree first");
        }
        Some(())
    }

    pub fn refuse<T>(self, name: &str, value: impl Display, fix: &str) -> Option<T> {
        self.log_refusal(name, &value, fix);
        None
    }

    /// Apart from `refuse`, so that the library has one copy and not one for each property.
    #[cold]
    #[inline(never)]
    fn log_refusal(self, name: &str, value: &dyn Display, fix: &str) {
        let who = match (self.method, self.subject.map(describe)) {
            (Some(method), Some(subject)) => format!("{method}() on {subject}"),
            (Some(method), None) => format!("{method}()"),
            (None, subject) => subject.unwrap_or_default(),
        };
        godot_error!("{who}: {name} is {value}, so nothing was changed. {fix}.");
    }
}

/// Reads a value that may be null. The outer `None` is a refusal.
pub fn optional<T>(value: &Variant, read: impl FnOnce(&Variant) -> Option<T>) -> Option<Option<T>> {
    if value.get_type() == VariantType::NIL { Some(None) } else { read(value).map(Some) }
}

/// A value for an error message.
pub fn shown(value: &Variant) -> String {
    match size_if_huge(value) {
        Some(size) => format!("{size} long"),
        None if value.get_type() == VariantType::NIL => "null".into(),
        None => value.to_string().chars().take(MOST_CHARACTERS).collect(),
    }
}

/// Turning a long string or a large collection into text would itself be the slow part. What a
/// collection holds counts too.
fn size_if_huge(value: &Variant) -> Option<i64> {
    let (mut size, mut pending) = (0, vec![value.clone()]);
    while let Some(value) = pending.pop() {
        let method = match value.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => "length",
            // Dictionary, Array and the packed arrays are the last of the types.
            kind if kind.ord() >= VariantType::DICTIONARY.ord() => "size",
            _ => continue,
        };
        size += value.call(method, &[]).try_to::<i64>().unwrap_or(0);
        if size > MOST_CHARACTERS as i64 {
            return Some(size);
        }
        if let Ok(items) = value.try_to::<AnyArray>() {
            pending.extend(items.iter_shared());
        } else if let Ok(entries) = value.try_to::<AnyDictionary>() {
            pending.extend(entries.iter_shared().flat_map(<[Variant; 2]>::from));
        } else if let Ok(texts) = value.try_to::<PackedStringArray>() {
            pending.extend(texts.as_slice().iter().map(ToGodot::to_variant));
        }
    }
    None
}

/// An object's class, and its path if it has one.
pub fn describe(id: InstanceId) -> String {
    let Ok(object) = Gd::<Object>::try_from_instance_id(id) else { return "a freed object".into() };
    let class = object.get_class();
    let name = match_class! { object,
        node @ Node => match role::on_main_thread() && node.is_inside_tree() {
            true => node.get_path().to_string(),
            false => node.get_name().to_string(),
        },
        resource @ Resource => resource.get_path().to_string(),
        _ => String::new(),
    };
    if name.is_empty() { class.to_string() } else { format!("{class} \"{name}\"") }
}

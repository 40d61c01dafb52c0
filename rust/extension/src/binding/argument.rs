//! Arguments and properties that take more than godot-rust would by itself.

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use std::fmt;

/// `#[opt]` does not take a bare Variant.
#[derive(Clone, Debug)]
pub struct AnyValue(pub Variant);

impl GodotConvert for AnyValue {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for AnyValue {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for AnyValue {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }
}

// SAFETY: the trait promises that a default value cannot be changed by one call and then seen by
// the next. The only defaults are null and an empty string.
unsafe impl GodotImmutable for AnyValue {}

/// A typed array of resources, to which an untyped one may be assigned as to the engine's own.
pub struct ArrayOf<T: Inherits<Resource>>(pub Array<Option<Gd<T>>>);

impl<T: Inherits<Resource>> GodotConvert for ArrayOf<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Option<Gd<T>>>::godot_shape()
    }
}

impl<T: Inherits<Resource>> ToGodot for ArrayOf<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }
}

impl<T: Inherits<Resource>> FromGodot for ArrayOf<T> {
    fn try_from_godot(given: AnyArray) -> Result<Self, ConvertError> {
        let copy = |given: AnyArray| given.iter_shared().map(|item| item.try_to()).collect();
        given.try_cast_array().or_else(copy).map(Self)
    }
}

impl<T: Inherits<Resource>> Clone for ArrayOf<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Inherits<Resource>> PartialEq for ArrayOf<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: Inherits<Resource>> fmt::Debug for ArrayOf<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl<T: Inherits<Resource>> SimpleVar for ArrayOf<T> {}
impl<T: Inherits<Resource>> Export for ArrayOf<T> {}

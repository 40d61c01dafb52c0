//! An optional argument of any type.

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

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

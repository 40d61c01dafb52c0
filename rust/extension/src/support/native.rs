//! An engine class's property by name, past any script.
//!
//! `Object::get` and `set` ask the node's script first, whose `_get` or `_set` may call back into
//! Heft while a feature's state is borrowed.

use godot::classes::ClassDb;
use godot::prelude::*;

pub trait Native {
    /// Nil if the class has no such property, as in an older engine.
    fn native(&self, property: &str) -> Variant;
    fn set_native(&self, property: &str, value: &Variant);
}

impl<T: Inherits<Object>> Native for Gd<T> {
    fn native(&self, property: &str) -> Variant {
        ClassDb::singleton().class_get_property(&self.clone().upcast(), property)
    }

    fn set_native(&self, property: &str, value: &Variant) {
        _ = ClassDb::singleton().class_set_property(&self.clone().upcast(), property, value);
    }
}

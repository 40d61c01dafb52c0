//! Asking what class an object is. The engine answers by comparing names, which a hit would have it do
//! dozens of times, so each answer is remembered.

use super::state::QuickMap;
use super::{Weak, direct, role, state};
use godot::classes::ClassDb;
use godot::prelude::*;
use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// An object's class in the engine. Main thread only.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Class(u64);

#[derive(Default)]
struct Known {
    names: RefCell<Vec<StringName>>,
    by_name: RefCell<HashMap<StringName, Class>>,
    inherits: RefCell<QuickMap<(Class, TypeId), bool>>,
    /// Questions about one object come together.
    last: Cell<Option<(InstanceId, Class)>>,
}

impl Class {
    /// `None` if the object has been freed.
    pub fn of(object: InstanceId) -> Option<Self> {
        state::<Known>().class_of(object)
    }
}

impl Known {
    fn class_of(&self, object: InstanceId) -> Option<Class> {
        if let Some((last, class)) = self.last.get()
            && last == object
        {
            return Some(class);
        }
        let class =
            *self.by_name.borrow_mut().entry(direct::class_name(object)?).or_insert_with_key(
                |name| {
                    let mut names = self.names.borrow_mut();
                    names.push(name.clone());
                    Class(names.len() as u64 - 1)
                },
            );
        self.last.set(Some((object, class)));
        Some(class)
    }
}

pub trait Classed {
    fn object_id(&self) -> InstanceId;

    /// Whether the object is a `T`, or of a class that extends that.
    fn is<T: GodotClass>(&self) -> bool {
        let inherits = |name: &StringName| {
            ClassDb::singleton().is_parent_class(name, &T::class_id().to_string_name())
        };
        if !role::on_main_thread() {
            return direct::class_name(self.object_id()).is_some_and(|name| inherits(&name));
        }
        let known = state::<Known>();
        let Some(class) = known.class_of(self.object_id()) else { return false };
        let ask = || inherits(&known.names.borrow()[class.0 as usize]);
        *known.inherits.borrow_mut().entry((class, TypeId::of::<T>())).or_insert_with(ask)
    }

    fn as_a<T: GodotClass>(&self) -> Option<Weak<T>> {
        // SAFETY: it has just been found to be one.
        self.is::<T>().then(|| unsafe { Weak::from_id(self.object_id()) })
    }
}

impl<T: GodotClass> Classed for Gd<T> {
    fn object_id(&self) -> InstanceId {
        self.instance_id_unchecked()
    }
}

impl<T: GodotClass> Classed for Weak<T> {
    fn object_id(&self) -> InstanceId {
        self.id()
    }
}

//! Declaring a Godot class as a thin shell around shared state.
//!
//! godot-rust borrows an object for the whole of a call. A signal handler that calls back then
//! panics, and one that frees the object aborts the process. So a class here holds only an `Rc` to
//! its state, and every setter and method lets go of the object before doing any work.

use godot::obj::WithBaseField;
use std::rc::Rc;

/// What is behind a class.
pub trait State {
    /// A property that is stored in the `settings` field has a new value.
    fn changed(self: &Rc<Self>) {}
}

/// A setter takes a Variant, so that the error for a value of the wrong kind can name the node.
/// godot-rust wants a setter of the property's type, and finds that setter's name for the engine in a
/// table. So it is given a typed setter that is never called, under the name of the real setter.
macro_rules! setters {
    ($class:ident, $($property:ident: $type:ty,)*) => { pastey::paste! {
        impl $class {
            $(fn [<typed_ $property>](&mut self, _value: $type) {})*
        }

        #[allow(non_upper_case_globals, reason = "godot-rust names each after its method")]
        impl [<__godot_ $class _Funcs>] {
            $(pub const [<typed_ $property>]: &str = concat!("set_", stringify!($property));)*
        }
    }};
}

pub(crate) use setters;

/// Declares the struct, its properties, signals and constants. Methods go in a
/// `#[godot_api(secondary)]` block, and reach the state through `Self::state(&this)`.
///
/// A property is `name: Type, limit => storage;` where the limit is a [`super::check::Limit`] and
/// the storage is one of:
/// - `setting(path.to.field)`, a field of the state's `settings: RefCell<_>`
/// - `setting(path.to.field, handler)`, which also calls a function of `&Rc<State>` on a change
/// - `calls(getter, setter)`, functions of `&Rc<State>`
macro_rules! class {
    (
        $(#[$($attribute:tt)*])*
        $class:ident($base:ident, $state:ident);
        properties { $(
            $(#[$($property_attribute:tt)*])*
            $property:ident: $type:ty, $limit:expr => $storage:ident($($place:tt)*);
        )* }
        read_only { $(
            $(#[$($reading_attribute:tt)*])*
            $reading:ident: $reading_type:ty => $read:expr;
        )* }
        $($signals_and_constants:tt)*
    ) => { pastey::paste! {
        #[derive(GodotClass)]
        $(#[$($attribute)*])*
        pub struct $class {
            $(
                $(#[$($property_attribute)*])*
                #[var(get, set = [<typed_ $property>])]
                $property: PhantomVar<$type>,
            )*
            $(
                $(#[$($reading_attribute)*])*
                #[var(get, no_set)]
                $reading: PhantomVar<$reading_type>,
            )*
            state: std::rc::Rc<$state>,
            base: Base<$base>,
        }

        impl $class {
            fn with_state(base: Base<$base>, state: $state) -> Self {
                Self {
                    $($property: PhantomVar::default(),)*
                    $($reading: PhantomVar::default(),)*
                    state: std::rc::Rc::new(state),
                    base,
                }
            }

            pub fn state(this: &Gd<Self>) -> std::rc::Rc<$state> {
                this.bind().state.clone()
            }
        }

        $crate::binding::class::setters!($class, $($property: $type,)*);

        #[godot_api]
        impl $class {
            $($signals_and_constants)*

            $(
                #[func]
                fn [<get_ $property>](&self) -> $type {
                    $crate::binding::class::class!(@get $storage, &self.state, $($place)*)
                }

                #[func(gd_self)]
                fn [<set_ $property>](this: Gd<Self>, value: Variant) {
                    let name = stringify!($property);
                    let call = $crate::binding::check::Call::assignment(this.instance_id());
                    if call.may_write(name, &this.clone().upcast())
                        && let Some(value) = call.convert::<$type>(name, &value)
                        && let Some(value) = call.admit(name, value, $limit)
                    {
                        let state = Self::state(&this);
                        $crate::binding::class::class!(@set $storage, state, value, $($place)*);
                    }
                }
            )*

            $(
                #[func]
                fn [<get_ $reading>](&self) -> $reading_type {
                    $crate::binding::class::read(&self.state, $read)
                }
            )*
        }
    }};
    (@get setting, $state:expr, $($field:ident).+ $(, $handler:expr)?) => {
        Clone::clone(&$state.settings.borrow().$($field).+)
    };
    (@get calls, $state:expr, $get:expr, $set:expr) => {
        $crate::binding::class::read($state, $get)
    };
    (@set setting, $state:ident, $value:ident, $($field:ident).+ $(, $handler:expr)?) => {
        // The old value is dropped after the borrow ends: a resource may have a script.
        let old = std::mem::replace(&mut $state.settings.borrow_mut().$($field).+, $value);
        if old != $state.settings.borrow().$($field).+ {
            $($crate::binding::class::read(&$state, $handler);)?
            $crate::binding::class::State::changed(&$state);
        }
    };
    (@set calls, $state:ident, $value:ident, $get:expr, $set:expr) => {
        $crate::binding::class::write(&$state, $value, $set)
    };
}

pub(crate) use class;

// `read` and `write` give a closure its parameter types.

pub fn read<S, T>(state: &Rc<S>, getter: impl FnOnce(&Rc<S>) -> T) -> T {
    getter(state)
}

pub fn write<S, T>(state: &Rc<S>, value: T, setter: impl FnOnce(&Rc<S>, T)) {
    setter(state, value);
}

/// Runs a notification handler with the object's borrow suspended, so that the engine may call
/// back into the object meanwhile. The handler must not emit: freeing the object is still fatal.
pub fn unborrowed(object: &mut impl WithBaseField, what: impl Into<i32>, handler: impl FnOnce()) {
    // POSTINITIALIZE and PREDELETE_CLEANUP arrive when the object is not a whole instance of its class.
    if !matches!(what.into(), 0 | 3) {
        let _suspended = object.base_mut();
        handler();
    }
}

/// The `step` and `unscaled_delta` methods of a node whose state has `step(seconds)`.
macro_rules! stepping {
    ($class:ident, $(#[$($step_help:tt)*])*) => {
        #[godot_api(secondary)]
        impl $class {
            $(#[$($step_help)*])*
            #[func(gd_self)]
            fn step(this: Gd<Self>, delta: f64) {
                let call = $crate::binding::check::Call::begin("step", this.instance_id());
                if let Some(seconds) = call.and_then(|call| call.delta(delta)) {
                    Self::state(&this).step(seconds);
                }
            }

            /// This frame's length in seconds, whatever the time scale: real time capped at 0.1 s,
            /// or the fixed step in Movie Maker and under `--fixed-fps`. Outside the tree it
            /// returns `delta`.
            #[func(gd_self)]
            fn unscaled_delta(this: Gd<Self>, delta: f64) -> f64 {
                let call = $crate::binding::check::Call::begin("unscaled_delta", this.instance_id());
                let Some(call) = call else { return delta };
                if call.delta(delta).is_none() {
                    return 0.0;
                }
                if this.is_inside_tree() { $crate::frame::unscaled().seconds } else { delta }
            }
        }
    };
}

pub(crate) use stepping;

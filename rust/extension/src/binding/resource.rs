//! Declaring a resource, whose settings any thread may read or write at any time.

use godot::prelude::*;
use std::sync::{Arc, Mutex, PoisonError};

/// A reader takes the settings as they are, and a later write leaves that snapshot alone.
pub struct Shared<T>(Mutex<Arc<T>>);

impl<T: Clone + Default> Shared<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn get(&self) -> Arc<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn edit<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(Arc::make_mut(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// Declares the class, and a plain struct of its settings. Each property is given once, as
/// `name: Type = default, limit;` where the limit is a [`super::check::Limit`]. Methods go in a
/// `#[godot_api(secondary)]` block, and read `Self::settings(&this)`.
macro_rules! resource {
    (
        $(#[$($attribute:tt)*])*
        $class:ident($settings:ident);
        properties { $(
            $(#[$($property_attribute:tt)*])*
            $property:ident: $type:ty = $default:expr, $limit:expr;
        )* }
        $($constants:tt)*
    ) => { pastey::paste! {
        #[derive(Clone)]
        pub struct $settings {
            $(pub $property: $type,)*
        }

        impl Default for $settings {
            fn default() -> Self {
                Self { $($property: $default,)* }
            }
        }

        #[derive(GodotClass)]
        $(#[$($attribute)*])*
        #[class(tool, base = Resource)]
        pub struct $class {
            $(
                $(#[$($property_attribute)*])*
                #[var(get, set = [<typed_ $property>])]
                $property: PhantomVar<$type>,
            )*
            settings: $crate::binding::resource::Shared<$settings>,
            base: Base<Resource>,
        }

        #[godot_api]
        impl IResource for $class {
            fn init(base: Base<Resource>) -> Self {
                let settings = $crate::binding::resource::Shared::new();
                Self { $($property: PhantomVar::default(),)* settings, base }
            }
        }

        impl $class {
            pub fn settings(this: &Gd<Self>) -> std::sync::Arc<$settings> {
                this.bind().settings.get()
            }
        }

        $crate::binding::class::setters!($class, $($property: $type,)*);

        #[godot_api]
        impl $class {
            $($constants)*

            $(
                #[func]
                fn [<get_ $property>](&self) -> $type {
                    Clone::clone(&self.settings.get().$property)
                }

                #[func(gd_self)]
                fn [<set_ $property>](this: Gd<Self>, value: Variant) {
                    let name = stringify!($property);
                    let call = $crate::binding::check::Call::assignment(this.instance_id());
                    if let Some(value) = call.convert::<$type>(name, &value)
                        && let Some(value) = call.admit(name, value, $limit)
                    {
                        // The old value is dropped after the lock has gone: it may have a script.
                        let old = this.bind().settings.edit(|settings| {
                            std::mem::replace(&mut settings.$property, Clone::clone(&value))
                        });
                        if old != value {
                            $crate::binding::resource::emit_changed(this.upcast());
                        }
                    }
                }
            )*
        }
    }};
}

pub(crate) use resource;

/// Apart from the setters, so that the library has one copy of it.
#[inline(never)]
pub fn emit_changed(mut resource: Gd<Resource>) {
    resource.emit_changed();
}

//! The engine calls that run for every moving node on every frame, as methods of [`Weak`].
//!
//! Before each call godot-rust 0.5 locks a global mutex, to have the class's name ready for an
//! error message. That costs as much as these calls themselves. Here the object is looked up by its
//! ID instead, so a freed one gives `None`.

use super::Weak;
use godot::classes::{Camera2D, Camera3D, CanvasItem};
use godot::prelude::*;
use godot::sys::{self, interface_fn};
use std::ptr;
use std::sync::LazyLock;

struct Method(sys::GDExtensionMethodBindPtr);

// SAFETY: a method bind never changes, and lives as long as the engine.
unsafe impl Send for Method {}
// SAFETY: as above.
unsafe impl Sync for Method {}

impl Method {
    /// The engine finds a method only by the hash of its signature, and keeps old hashes working.
    fn find(class: &str, name: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(name));
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash)
        };
        Self(bind)
    }

    /// # Safety
    /// `object` must be of the method's class, and `arguments` and `R` of the types that it takes
    /// and returns.
    unsafe fn call<R: Default>(
        &self,
        object: InstanceId,
        arguments: &[sys::GDExtensionConstTypePtr],
    ) -> Option<R> {
        let mut result = R::default();
        // SAFETY: the engine answers null for a freed object, and the caller vouches for the types.
        unsafe {
            let object = interface_fn!(object_get_instance_from_id)(object.to_i64() as u64);
            if object.is_null() {
                return None;
            }
            let into = ptr::from_mut(&mut result).cast();
            interface_fn!(object_method_bind_ptrcall)(self.0, object, arguments.as_ptr(), into);
        }
        Some(result)
    }
}

macro_rules! methods {
    ($(fn $name:ident($($argument:ty)?) -> $result:ty = $class:ident.$method:ident, $hash:literal;)*) => {$(
        impl<T: Inherits<$class>> Weak<T> {
            pub fn $name(&self $(, value: $argument)?) -> Option<$result> {
                static METHOD: LazyLock<Method> =
                    LazyLock::new(|| Method::find(stringify!($class), stringify!($method), $hash));
                // SAFETY: T inherits the class, and the list below gives the engine's own types.
                unsafe { METHOD.call(self.id(), &[$(ptr::from_ref::<$argument>(&value).cast())?]) }
            }
        }
    )*};
}

// Signatures and hashes are those of Godot 4.3's extension_api.json. A lone `float` is always
// passed as 64 bits, and so is an RID.
methods! {
    fn can_process() -> bool = Node.can_process, 36873697;
    fn inside_tree() -> bool = Node.is_inside_tree, 36873697;
    fn is_top_level() -> bool = CanvasItem.is_set_as_top_level, 36873697;
    fn canvas() -> u64 = CanvasItem.get_canvas, 2944877500;
    fn transform() -> Transform2D = CanvasItem.get_transform, 3814499831;
    fn global_transform() -> Transform2D = CanvasItem.get_global_transform, 3814499831;
    fn set_transform(Transform2D) -> () = Node2D.set_transform, 2761652528;
    fn rotation() -> f64 = Node2D.get_rotation, 1740695150;
    fn set_rotation(f64) -> () = Node2D.set_rotation, 373806689;
    fn offset() -> Vector2 = Camera2D.get_offset, 3341600327;
    fn set_offset(Vector2) -> () = Camera2D.set_offset, 743155724;
    fn angles() -> Vector3 = Node3D.get_rotation, 3360562783;
    fn set_angles(Vector3) -> () = Node3D.set_rotation, 3460891852;
    fn h_offset() -> f64 = Camera3D.get_h_offset, 1740695150;
    fn set_h_offset(f64) -> () = Camera3D.set_h_offset, 373806689;
    fn v_offset() -> f64 = Camera3D.get_v_offset, 1740695150;
    fn set_v_offset(f64) -> () = Camera3D.set_v_offset, 373806689;
}

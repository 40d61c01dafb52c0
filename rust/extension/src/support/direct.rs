//! The engine calls that run for every moving node on every frame, or many times in each hit, as
//! methods of [`Weak`].
//!
//! Before each call godot-rust 0.5 locks a global mutex, to have the class's name ready for an
//! error message. That costs as much as these calls themselves. Here the object is looked up by its
//! ID instead, so a freed one gives `None`.

use super::Weak;
use godot::classes::{
    Camera2D, Camera3D, CanvasItem, CanvasLayer, CharacterBody2D, Engine, KinematicCollision2D,
    Material, PhysicsBody2D, RenderingServer, Sprite2D, Texture2D, Viewport, Window,
};
use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};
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
    unsafe fn call<R: Returned>(
        &self,
        object: InstanceId,
        arguments: &[sys::GDExtensionConstTypePtr],
    ) -> Option<R> {
        let object = address(object)?;
        // SAFETY: the caller vouches for the types.
        Some(unsafe {
            R::receive(|into| {
                interface_fn!(object_method_bind_ptrcall)(self.0, object, arguments.as_ptr(), into)
            })
        })
    }
}

trait Returned {
    /// # Safety
    /// `call` must write what the engine returns for this type, at the address that it is given.
    unsafe fn receive(call: impl FnOnce(sys::GDExtensionTypePtr)) -> Self;
}

macro_rules! returned_as_they_are {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            unsafe fn receive(call: impl FnOnce(sys::GDExtensionTypePtr)) -> Self {
                let mut result = Self::default();
                call(ptr::from_mut(&mut result).cast());
                result
            }
        }
    )*};
}

returned_as_they_are!((), bool, i64, u64, f64, Vector2, Vector2i, Vector3, Rect2, Transform2D);

impl<T: Inherits<Node>> Returned for Option<Weak<T>> {
    unsafe fn receive(call: impl FnOnce(sys::GDExtensionTypePtr)) -> Self {
        let mut node: sys::GDExtensionObjectPtr = ptr::null_mut();
        call(ptr::from_mut(&mut node).cast());
        if node.is_null() {
            return None;
        }
        // SAFETY: `node` is a live `T`.
        unsafe {
            let id = interface_fn!(object_get_instance_id)(node);
            Some(Weak::from_id(InstanceId::try_from_i64(id as i64)?))
        }
    }
}

impl<T: Inherits<RefCounted>> Returned for Option<Gd<T>> {
    unsafe fn receive(call: impl FnOnce(sys::GDExtensionTypePtr)) -> Self {
        // SAFETY: the engine has counted a reference for the result, which the Gd takes over.
        unsafe { Gd::from_sys_init_opt(call) }
    }
}

pub(super) fn address(object: InstanceId) -> Option<sys::GDExtensionObjectPtr> {
    // SAFETY: the engine answers null for a freed object.
    let address = unsafe { interface_fn!(object_get_instance_from_id)(object.to_i64() as u64) };
    (!address.is_null()).then_some(address)
}

pub fn exists(object: InstanceId) -> bool {
    address(object).is_some()
}

pub fn class_name(object: InstanceId) -> Option<StringName> {
    let object = address(object)?;
    // SAFETY: the object is live, and for such an object the engine always writes the name.
    Some(unsafe {
        StringName::new_with_uninit(|name| {
            interface_fn!(object_get_class_name)(object, ptr::null_mut(), name.cast());
        })
    })
}

macro_rules! singletons {
    ($($name:ident: $class:ty;)*) => {$(
        pub fn $name() -> Weak<$class> {
            static ID: LazyLock<InstanceId> = LazyLock::new(|| <$class>::singleton().instance_id());
            // SAFETY: the ID is that of this class's singleton.
            unsafe { Weak::from_id(*ID) }
        }
    )*};
}

singletons! {
    engine: Engine;
    renderer: RenderingServer;
}

macro_rules! methods {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $class:ident.$method:ident, $hash:literal;)*) => {$(
        impl<T: Inherits<$class>> Weak<T> {
            pub fn $name(&self $(, $argument: $type)*) -> Option<$result> {
                static METHOD: LazyLock<Method> =
                    LazyLock::new(|| Method::find(stringify!($class), stringify!($method), $hash));
                // SAFETY: T inherits the class, and the list below gives the engine's own types.
                unsafe { METHOD.call(self.id(), &[$(ptr::from_ref::<$type>(&$argument).cast()),*]) }
            }
        }
    )*};
}

// Signatures and hashes are those of Godot 4.3's extension_api.json. A lone `float` or `int` is always
// passed as 64 bits, and so are an enum and an RID.
methods! {
    fn has_method(name: StringName) -> bool = Object.has_method, 2619796661;
    fn process_frames() -> u64 = Engine.get_process_frames, 3905245786;
    fn in_physics_frame() -> bool = Engine.is_in_physics_frame, 36873697;
    fn set_item_transform(item: u64, to: Transform2D) -> () = RenderingServer.canvas_item_set_transform, 1246044741;
    fn set_item_material(item: u64, to: u64) -> () = RenderingServer.canvas_item_set_material, 395945892;
    fn current_scene() -> Option<Weak<Node>> = SceneTree.get_current_scene, 3160264692;
    fn visible_rect() -> Rect2 = Viewport.get_visible_rect, 1639390495;
    fn canvas_transform() -> Transform2D = Viewport.get_canvas_transform, 3814499831;
    fn content_scale_size() -> Vector2i = Window.get_content_scale_size, 3690982128;
    fn can_process() -> bool = Node.can_process, 36873697;
    fn inside_tree() -> bool = Node.is_inside_tree, 36873697;
    fn in_group(group: StringName) -> bool = Node.is_in_group, 2619796661;
    fn above() -> Option<Weak<Node>> = Node.get_parent, 3160264692;
    fn child_count(internal: bool) -> i64 = Node.get_child_count, 894402480;
    fn child(at: i64, internal: bool) -> Option<Weak<Node>> = Node.get_child, 541253412;
    fn viewport() -> Option<Weak<Viewport>> = Node.get_viewport, 3596683776;
    fn is_top_level() -> bool = CanvasItem.is_set_as_top_level, 36873697;
    fn visible_in_tree() -> bool = CanvasItem.is_visible_in_tree, 36873697;
    fn clip_children() -> i64 = CanvasItem.get_clip_children_mode, 3581808349;
    fn uses_parent_material() -> bool = CanvasItem.get_use_parent_material, 36873697;
    fn material() -> Option<Gd<Material>> = CanvasItem.get_material, 5934680;
    fn canvas() -> u64 = CanvasItem.get_canvas, 2944877500;
    fn canvas_item() -> u64 = CanvasItem.get_canvas_item, 2944877500;
    fn canvas_layer() -> Option<Weak<CanvasLayer>> = CanvasItem.get_canvas_layer_node, 2602762519;
    fn transform() -> Transform2D = CanvasItem.get_transform, 3814499831;
    fn global_transform() -> Transform2D = CanvasItem.get_global_transform, 3814499831;
    fn set_transform(to: Transform2D) -> () = Node2D.set_transform, 2761652528;
    fn scale() -> Vector2 = Node2D.get_scale, 3341600327;
    fn rotation() -> f64 = Node2D.get_rotation, 1740695150;
    fn set_rotation(to: f64) -> () = Node2D.set_rotation, 373806689;
    fn sprite_rect() -> Rect2 = Sprite2D.get_rect, 1639390495;
    fn texture() -> Option<Gd<Texture2D>> = Sprite2D.get_texture, 3635182373;
    fn move_and_collide(motion: Vector2, is_test: bool, margin: f64, recovers: bool) -> Option<Gd<KinematicCollision2D>> = PhysicsBody2D.move_and_collide, 3681923724;
    fn motion_mode() -> i64 = CharacterBody2D.get_motion_mode, 1160151236;
    fn on_floor() -> bool = CharacterBody2D.is_on_floor, 36873697;
    fn velocity() -> Vector2 = CharacterBody2D.get_velocity, 3341600327;
    fn up_direction() -> Vector2 = CharacterBody2D.get_up_direction, 3341600327;
    fn current() -> bool = Camera2D.is_current, 36873697;
    fn custom_viewport() -> Option<Weak<Node>> = Camera2D.get_custom_viewport, 3160264692;
    fn zoom() -> Vector2 = Camera2D.get_zoom, 3341600327;
    fn offset() -> Vector2 = Camera2D.get_offset, 3341600327;
    fn set_offset(to: Vector2) -> () = Camera2D.set_offset, 743155724;
    fn angles() -> Vector3 = Node3D.get_rotation, 3360562783;
    fn set_angles(to: Vector3) -> () = Node3D.set_rotation, 3460891852;
    fn h_offset() -> f64 = Camera3D.get_h_offset, 1740695150;
    fn set_h_offset(to: f64) -> () = Camera3D.set_h_offset, 373806689;
    fn v_offset() -> f64 = Camera3D.get_v_offset, 1740695150;
    fn set_v_offset(to: f64) -> () = Camera3D.set_v_offset, 373806689;
}

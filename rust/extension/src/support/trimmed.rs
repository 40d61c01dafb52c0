//! Loading in an export template that was built without some of the engine's classes.
//!
//! godot-rust looks up every method of every class as it starts, and panics at the first that is
//! missing. So the entry point stands between it and the engine, and answers such a lookup with a
//! harmless method. Called in place of a getter such as `Viewport.get_camera_3d`, it gives null.
//! In an engine that has every part, a missing method gets a warning.

use godot::classes::ClassDb;
use godot::prelude::*;
use godot::sys::{self, interface_fn};
use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::{Mutex, OnceLock};

type Name = sys::GDExtensionConstStringNamePtr;
type Bind = sys::GDExtensionMethodBindPtr;
type GetProcAddress = unsafe extern "C" fn(*const c_char) -> sys::GDExtensionInterfaceFunctionPtr;
type GetBind = unsafe extern "C" fn(Name, Name, i64) -> Bind;
type Unregister = unsafe extern "C" fn(sys::GDExtensionClassLibraryPtr, Name);
type RaiseLevel = unsafe extern "C" fn(*mut c_void, sys::GDExtensionInitializationLevel);

const GET_BIND: &CStr = c"classdb_get_method_bind";
const UNREGISTER: &CStr = c"classdb_unregister_extension_class";
/// One class from each part that a template can leave out. Such a part also takes methods from the classes
/// that stay, such as `Viewport.get_camera_3d`.
const OPTIONAL_PARTS: [&str; 7] = [
    "Node3D",
    "PhysicsBody2D",
    "PhysicsBody3D",
    "NavigationAgent2D",
    "NavigationAgent3D",
    "XRServer",
    "PopupMenu",
];
// With their hashes in Godot 4.3's extension_api.json.
const HARMLESS: (&str, &str, i64) = ("Object", "notify_property_list_changed", 3218959716);
const PRINTS_ERRORS: (&str, &str, i64) = ("Engine", "is_printing_error_messages", 36873697);
const SET_PRINTS_ERRORS: (&str, &str, i64) = ("Engine", "set_print_error_messages", 2586408642);

/// How to get the engine's own functions.
pub(super) static ENGINE: OnceLock<GetProcAddress> = OnceLock::new();
/// godot-rust's own, for going up a level of initialisation.
static RAISE_LEVEL: OnceLock<Option<RaiseLevel>> = OnceLock::new();

/// The class and the name of each method that is missing from a class that the engine has.
static MISSING: Mutex<Vec<[String; 2]>> = Mutex::new(Vec::new());

/// Whether this engine has a class. Ask before making an object, or getting a singleton, of one that
/// a template can leave out.
pub fn has<T: GodotClass>() -> bool {
    ClassDb::singleton().class_exists(&T::class_id().to_string_name())
}

/// One of the engine's own functions.
///
/// # Safety
/// `F` must be a pointer to a function of its signature.
pub(super) unsafe fn function<F: Copy>(name: &CStr) -> Option<F> {
    // SAFETY: the caller vouches for the type.
    unsafe { ENGINE.get()?(name.as_ptr()).map(|function| std::mem::transmute_copy(&function)) }
}

/// What godot-rust is to call in place of one of the engine's functions.
pub(super) fn replacement_for(name: &CStr) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: godot-rust casts each back to its true signature.
    unsafe {
        if name == GET_BIND {
            return Some(std::mem::transmute::<GetBind, unsafe extern "C" fn()>(get_bind));
        }
        (name == UNREGISTER)
            .then(|| std::mem::transmute::<Unregister, unsafe extern "C" fn()>(unregister))
    }
}

pub(super) fn follow_levels(levels: &mut sys::GDExtensionInitialization) {
    RAISE_LEVEL.get_or_init(|| levels.initialize.replace(raise_level));
}

unsafe extern "C" fn get_bind(class: Name, method: Name, hash: i64) -> Bind {
    // SAFETY: the function of that name has this signature, and the arguments are passed on as they came.
    unsafe {
        let Some(get_bind) = function::<GetBind>(GET_BIND) else { return ptr::null() };
        let bind = quietly(|| get_bind(class, method, hash));
        if !bind.is_null() {
            return bind;
        }
        if !interface_fn!(classdb_get_class_tag)(class).is_null()
            && let Ok(mut missing) = MISSING.lock()
        {
            missing.push([class, method].map(|name| (*name.cast::<StringName>()).to_string()));
        }
        find(HARMLESS)
    }
}

/// Waits for the scene's classes, since only they show what this engine was built without.
fn report_missing_methods() {
    let Ok(mut missing) = MISSING.lock() else { return };
    let missing = std::mem::take(&mut *missing);
    if let Some([class, method]) = missing.first()
        && OPTIONAL_PARTS.into_iter().all(is_registered)
    {
        godot_warn!(
            "Heft: this engine lacks {} of Godot 4.3's methods, such as {class}.{method}, and any that Heft calls will do nothing. Use an official build of Godot, or a newer Heft.",
            missing.len()
        );
    }
}

/// With no Node3D, Heft's classes that extend it cannot be registered. That is no fault of the
/// game's, so it is not logged.
unsafe extern "C" fn raise_level(data: *mut c_void, level: sys::GDExtensionInitializationLevel) {
    let Some(&Some(change)) = RAISE_LEVEL.get() else { return };
    // SAFETY: the arguments are passed on as they came.
    let change = || unsafe { change(data, level) };
    if level == sys::GDEXTENSION_INITIALIZATION_SCENE && !is_registered("Node3D") {
        quietly(change)
    } else {
        change()
    }
    if level >= sys::GDEXTENSION_INITIALIZATION_SCENE {
        report_missing_methods();
    }
}

unsafe extern "C" fn unregister(library: sys::GDExtensionClassLibraryPtr, class: Name) {
    // SAFETY: the function of that name has this signature, and the arguments are passed on as they came.
    unsafe {
        if !interface_fn!(classdb_get_class_tag)(class).is_null()
            && let Some(unregister) = function::<Unregister>(UNREGISTER)
        {
            unregister(library, class);
        }
    }
}

/// Runs `action` with the engine's error messages off. godot-rust's `Engine` is not ready yet.
fn quietly<T>(action: impl FnOnce() -> T) -> T {
    if !is_registered("Engine") {
        return action();
    }
    let (name, set) = (StringName::from("Engine"), find(SET_PRINTS_ERRORS));
    let mut was_printing = true;
    // SAFETY: the singleton is added with its class. One method returns a bool, and one takes it.
    unsafe {
        let engine = interface_fn!(global_get_singleton)(name.string_sys());
        let call = interface_fn!(object_method_bind_ptrcall);
        call(find(PRINTS_ERRORS), engine, ptr::null(), ptr::from_mut(&mut was_printing).cast());
        let print =
            |on: bool| call(set, engine, [ptr::from_ref(&on).cast()].as_ptr(), ptr::null_mut());
        print(false);
        let result = action();
        print(was_printing);
        result
    }
}

fn is_registered(class: &str) -> bool {
    let class = StringName::from(class);
    // SAFETY: the name outlives the call.
    !unsafe { interface_fn!(classdb_get_class_tag)(class.string_sys()) }.is_null()
}

fn find((class, method, hash): (&str, &str, i64)) -> Bind {
    let (class, method) = (StringName::from(class), StringName::from(method));
    // SAFETY: both names outlive the call.
    unsafe {
        function::<GetBind>(GET_BIND)
            .map_or(ptr::null(), |get_bind| get_bind(class.string_sys(), method.string_sys(), hash))
    }
}

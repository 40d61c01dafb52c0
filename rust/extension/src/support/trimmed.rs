//! Loading in an export template that was built without some of the engine's classes.
//!
//! godot-rust looks up every method of every class as it starts, and panics at the first that is
//! missing. So the entry point stands between it and the engine, and answers such a lookup with a
//! harmless method. Called in place of a getter such as `Viewport.get_camera_3d`, it gives null.

use godot::classes::ClassDb;
use godot::prelude::*;
use godot::sys::{self, interface_fn};
use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::OnceLock;

type Name = sys::GDExtensionConstStringNamePtr;
type Bind = sys::GDExtensionMethodBindPtr;
type GetProcAddress = unsafe extern "C" fn(*const c_char) -> sys::GDExtensionInterfaceFunctionPtr;
type GetBind = unsafe extern "C" fn(Name, Name, i64) -> Bind;
type Unregister = unsafe extern "C" fn(sys::GDExtensionClassLibraryPtr, Name);
type RaiseLevel = unsafe extern "C" fn(*mut c_void, sys::GDExtensionInitializationLevel);
type Entry = unsafe extern "C" fn(
    sys::GDExtensionInterfaceGetProcAddress,
    sys::GDExtensionClassLibraryPtr,
    *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool;

const GET_BIND: &CStr = c"classdb_get_method_bind";
const UNREGISTER: &CStr = c"classdb_unregister_extension_class";
// With their hashes in Godot 4.3's extension_api.json.
const HARMLESS: (&str, &str, i64) = ("Object", "notify_property_list_changed", 3218959716);
const PRINTS_ERRORS: (&str, &str, i64) = ("Engine", "is_printing_error_messages", 36873697);
const SET_PRINTS_ERRORS: (&str, &str, i64) = ("Engine", "set_print_error_messages", 2586408642);

/// The engine's own.
static LOOKUPS: OnceLock<(GetProcAddress, GetBind)> = OnceLock::new();
/// godot-rust's own, for going up a level of initialisation.
static RAISE_LEVEL: OnceLock<Option<RaiseLevel>> = OnceLock::new();

/// Whether this engine has a class. Ask before making an object, or getting a singleton, of one that
/// a template can leave out.
pub fn has<T: GodotClass>() -> bool {
    ClassDb::singleton().class_exists(&T::class_id().to_string_name())
}

/// Runs godot-rust's `entry`, with this module in between.
///
/// # Safety
/// The other arguments must be those that the engine gave the library's entry point.
pub unsafe fn enter(
    entry: Entry,
    engine: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    levels: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    let Some(engine) = engine else { return 0 };
    // SAFETY: the function of that name has this signature, and `entry` fills in `levels`.
    unsafe {
        let Some(get_bind) = engine(GET_BIND.as_ptr()) else { return 0 };
        LOOKUPS.get_or_init(|| {
            (engine, std::mem::transmute::<unsafe extern "C" fn(), GetBind>(get_bind))
        });
        let has_loaded = entry(Some(get_proc_address), library, levels);
        if has_loaded != 0 {
            RAISE_LEVEL.get_or_init(|| (*levels).initialize.replace(raise_level));
        }
        has_loaded
    }
}

unsafe extern "C" fn get_proc_address(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: `name` is a C string, and godot-rust casts the answer back to its true signature.
    unsafe {
        if CStr::from_ptr(name) == GET_BIND {
            return Some(std::mem::transmute::<GetBind, unsafe extern "C" fn()>(get_bind));
        }
        if CStr::from_ptr(name) == UNREGISTER {
            return Some(std::mem::transmute::<Unregister, unsafe extern "C" fn()>(unregister));
        }
        LOOKUPS.get()?.0(name)
    }
}

unsafe extern "C" fn get_bind(class: Name, method: Name, hash: i64) -> Bind {
    let Some((_, get_bind)) = LOOKUPS.get() else { return ptr::null() };
    // SAFETY: the arguments are passed on as they came.
    let bind = quietly(|| unsafe { get_bind(class, method, hash) });
    if bind.is_null() { find(HARMLESS) } else { bind }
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
}

unsafe extern "C" fn unregister(library: sys::GDExtensionClassLibraryPtr, class: Name) {
    // SAFETY: the function of that name has this signature, and the arguments are passed on as they came.
    unsafe {
        if !interface_fn!(classdb_get_class_tag)(class).is_null()
            && let Some(unregister) =
                LOOKUPS.get().and_then(|(engine, _)| engine(UNREGISTER.as_ptr()))
        {
            std::mem::transmute::<unsafe extern "C" fn(), Unregister>(unregister)(library, class);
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
    LOOKUPS.get().map_or(ptr::null(), |(_, get_bind)| unsafe {
        get_bind(class.string_sys(), method.string_sys(), hash)
    })
}

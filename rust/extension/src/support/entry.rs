//! Standing between godot-rust and the engine as the library loads.

use super::trimmed;
use godot::sys;
use std::ffi::{CStr, c_char};
use std::ptr;

type Function = unsafe extern "C" fn();
type Print =
    unsafe extern "C" fn(*const c_char, *const c_char, *const c_char, i32, sys::GDExtensionBool);
type GetConstructor =
    unsafe extern "C" fn(sys::GDExtensionVariantType, i32) -> sys::GDExtensionPtrConstructor;
type Entry = unsafe extern "C" fn(
    sys::GDExtensionInterfaceGetProcAddress,
    sys::GDExtensionClassLibraryPtr,
    *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool;

const WARN: &CStr = c"print_warning";
const WRONG_PRECISION: &CStr = c"Heft cannot load, because this Godot was built with precision=double. Use a standard build of Godot.";
/// One library serves the editor and exported games, which halves the download. godot-rust warns under this
/// name when an exported game carries help text. Its own switch for that is an environment variable, which is
/// not safe to set while the engine's other threads run.
const HELP_IN_EXPORT: &str = "RegisterDocsInExport";

/// Runs godot-rust's `entry`, if the library can work in this engine.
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
    trimmed::ENGINE.get_or_init(|| engine);
    // SAFETY: the function of that name has this signature, and `entry` fills in `levels`.
    unsafe {
        if has_double_precision() {
            if let Some(print) = trimmed::function::<Print>(c"print_error") {
                print(
                    WRONG_PRECISION.as_ptr(),
                    c"heft_init".as_ptr(),
                    c"heft.gdextension".as_ptr(),
                    0,
                    1,
                );
            }
            return 0;
        }
        let has_loaded = entry(Some(get_proc_address), library, levels);
        if has_loaded != 0 {
            trimmed::follow_levels(&mut *levels);
        }
        has_loaded
    }
}

/// No class can be asked this early, so the engine is made to build a Vector2 in room for either kind.
fn has_double_precision() -> bool {
    const FROM_X_AND_Y: i32 = 3;
    let (one, mut vector) = (1.0_f64, [0.0_f64; 2]);
    // SAFETY: these are the signatures of that function and that constructor.
    unsafe {
        let get = trimmed::function::<GetConstructor>(c"variant_get_ptr_constructor");
        if let Some(construct) =
            get.and_then(|get| get(sys::GDEXTENSION_VARIANT_TYPE_VECTOR2, FROM_X_AND_Y))
        {
            construct(vector.as_mut_ptr().cast(), [ptr::from_ref(&one).cast(); 2].as_ptr());
        }
    }
    vector[1] != 0.0
}

unsafe extern "C" fn get_proc_address(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: `name` is a C string, and godot-rust casts the answer back to its true signature.
    unsafe {
        let name = CStr::from_ptr(name);
        if name == WARN {
            return Some(std::mem::transmute::<Print, Function>(warn));
        }
        trimmed::replacement_for(name).or_else(|| trimmed::function(name))
    }
}

unsafe extern "C" fn warn(
    text: *const c_char,
    function: *const c_char,
    file: *const c_char,
    line: i32,
    notifies: sys::GDExtensionBool,
) {
    // SAFETY: `text` is a C string, and the arguments are passed on as they came.
    unsafe {
        if !CStr::from_ptr(text).to_string_lossy().contains(HELP_IN_EXPORT)
            && let Some(print) = trimmed::function::<Print>(WARN)
        {
            print(text, function, file, line, notifies);
        }
    }
}

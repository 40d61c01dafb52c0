//! What every feature needs in order to talk to the engine safely.

#![cfg_attr(
    target_os = "android",
    allow(
        clippy::missing_const_for_thread_local,
        reason = "it fires there on ones that are const"
    )
)]

pub mod class;
pub mod convert;
pub mod direct;
pub mod entry;
pub mod field;
#[cfg(feature = "bench")]
mod floor;
mod names;
mod native;
pub mod role;
pub mod settings;
mod shared;
pub mod stage;
pub mod state;
pub mod tree;
pub mod trimmed;
mod weak;

pub use class::Classed;
pub use names::name;
pub use native::Native;
pub use shared::SharedFloat;
pub use state::state;
pub use weak::{Crossing, Subject, Weak};

/// In the order in which the objects were made, and so the same on every run.
pub type IdMap<T> = std::collections::BTreeMap<godot::obj::InstanceId, T>;

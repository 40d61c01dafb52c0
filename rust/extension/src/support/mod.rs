//! What every feature needs in order to talk to the engine safely.

pub mod check;
pub mod class;
pub mod convert;
mod direct;
#[cfg(debug_assertions)]
mod fault;
#[cfg(feature = "bench")]
mod floor;
pub mod help;
pub mod settings;
pub mod tree;
mod weak;

pub use weak::Weak;

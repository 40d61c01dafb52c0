//! What every feature needs in order to talk to the engine safely.

pub mod check;
pub mod class;
pub mod convert;
#[cfg(debug_assertions)]
mod fault;
pub mod help;
pub mod settings;
pub mod tree;
mod weak;

pub use weak::Weak;

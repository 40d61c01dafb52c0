//! The resource that plays a whole hit, and the node that plays one without code.

mod api;
mod cameras;
pub mod ending;
mod parts;
pub mod player;
pub mod playing;
pub mod resource;

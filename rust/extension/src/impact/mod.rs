//! The resource that plays a whole hit.

mod play;
mod resource;

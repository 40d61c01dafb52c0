//! The resource that plays a whole hit.

mod cameras;
mod options;
mod play;
mod resource;
mod settings;

//! The resource that plays a whole hit, and the node that plays one without code.

mod cameras;
pub mod ending;
pub mod options;
pub mod play;
pub mod player;
pub mod resource;
pub mod settings;

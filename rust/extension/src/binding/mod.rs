//! What every Godot class is made with: its declaration, its input checks and its editor help.

pub mod argument;
pub mod check;
pub mod class;
pub mod help;
pub mod resource;

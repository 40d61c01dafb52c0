//! Bridges: linked planks that sink and tilt, and the riders on them.
//!
//! [`Simulation`] takes feet, and returns motions and events. The rest is its parts, and the models
//! that a bridge keeps for itself: its damage, its ropes, and its riders' lean. All of it works in
//! three dimensions, of which a 2D bridge uses two.

mod ball;
mod convex;
mod damage;
mod hull;
mod layout;
mod lean;
mod motion;
mod network;
mod refit;
mod regions;
mod rigging;
mod rope;
mod rule;
mod simulation;
mod slab;
mod solid;
mod span;
mod units;
mod walkway;
mod wind;

pub use damage::{Collapse, Damage, DamageEvent, Fall, Hanging, Loose};
pub use hull::Hull;
pub use layout::{DeckRule, Layout, Plank, hang, row_link};
pub use lean::{Lean, LeanRule, Surface};
pub use motion::Motion;
pub use network::{Link, PlankId, StandingLoad};
pub use refit::{is_evenly_scaled, refit};
pub use regions::Bounds;
pub use rigging::{Bay, Line, Rigging, pixel_runs};
pub use rope::RopeRule;
pub use rule::{MAX_SPREAD, Rule};
pub use simulation::{
    Blast, Body, Clock, Event, Foot, FootId, Move, Passenger, Rail, Simulation, Site, SpanId, Step,
    Underfoot, weight_of_mass,
};
pub use slab::Slab;
pub use span::mean_down;
pub use units::Units;
pub use walkway::{Route, Walkway};

use ball::Ball;
use hull::Outline;
use regions::Regions;
use span::Span;

/// How many sub-steps `seconds` takes. At this length, motion differs between frame rates by far
/// less than 2%. A huge step gets longer sub-steps instead of more of them, which is still stable.
fn sub_steps(seconds: f64) -> u32 {
    (seconds * 240.0 - 1e-3).ceil().clamp(1.0, 4800.0) as u32
}

//! What Bridge2D and Bridge3D have in common.

use super::builder::Builder;
use super::physics::{Deck, DeckStyle};
use super::placed::Placed;
use super::world;
use crate::support::Weak;
use crate::time::cosmetic;
use godot::prelude::*;
use heft_core::bridge::{Collapse, Damage, DeckRule, Fall, Loose, RopeRule};
use heft_core::{DAffine3, DVec3};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

pub const ROPE_COLOR: Color = Color::from_rgb(0.85, 0.74, 0.52);
pub const DARK_WOOD: Color = Color::from_rgb(0.27, 0.16, 0.1);
pub const TOO_SLACK: &str = "The deck hangs so low that its ends are too steep to walk up. Keep Rest Sag under a sixth of the length.";

/// Poses are those of the core's planks, in the bridge's own space.
pub trait AnyBridge {
    fn structure(&self) -> &Structure;
    fn tuning(&self) -> Tuning;
    fn deck_style(&self) -> DeckStyle;
    /// Brings its children up to date with its settings, if the engine allows that now.
    fn build(&self);
    /// How many planks it has, once built.
    fn count(&self) -> usize;
    /// Where the simulation has a plank.
    fn tied(&self, index: usize) -> DAffine3;
    fn fall(&self) -> Fall;
    /// How it would fall from where it is, if cut after `split` planks. `None` if it has no deck.
    fn collapse(&self, split: usize) -> Option<Collapse>;
    /// Draws a plank that damage has taken over. `None` gives it back to the simulation.
    fn show_loose(&self, index: usize, loose: Option<Loose>);
    /// Draws the ropes where planks have moved.
    fn draw(&self);
    /// Catches up with a cut, a broken plank or a repair.
    fn damage_changed(&self) {}
}

pub struct Structure {
    pub placed: Placed,
    pub node: Weak<Node>,
    pub builder: Builder,
    pub damage: RefCell<Damage>,
    pub deck: Deck,
    /// The planks that a repair has put back, until no body is in their way.
    pub withheld: RefCell<BTreeSet<usize>>,
    /// Between `started` and `settled`.
    pub is_displaced: Cell<bool>,
}

/// The settings that mean the same in both spaces.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub anchored: bool,
    pub rider_mask: i64,
    pub collision_layer: i64,
    pub rope: RopeRule,
    pub rest_sag: f64,
    pub wind: f64,
    /// 0 turns either off.
    pub crumble_delay: f64,
    pub max_weight: f64,
    pub auto_process: bool,
    pub ignore_time_scale: bool,
}

impl Tuning {
    pub fn new(rope: RopeRule, rest_sag: f64) -> Self {
        Self {
            anchored: true,
            rider_mask: 1,
            collision_layer: 1,
            rope,
            rest_sag,
            wind: 0.0,
            crumble_delay: 0.0,
            max_weight: 0.0,
            auto_process: true,
            ignore_time_scale: false,
        }
    }

    /// At this sag the ends slope by 34°, and a load takes them to the 45° of a wall.
    pub fn is_too_slack(&self, length: f64) -> bool {
        length > 0.0 && self.rest_sag > length / 6.0
    }

    pub fn deck_rule(&self, follows: bool, structure: &Structure) -> DeckRule {
        DeckRule {
            rope: self.rope,
            anchored: self.anchored,
            layers: self.collision_layer as u32,
            follows: follows && !cosmetic::is_on(),
            is_curved: self.rest_sag != 0.0,
            fall: structure.down(),
        }
    }
}

impl Structure {
    pub fn new(placed: Placed) -> Self {
        Self {
            node: placed.node(),
            builder: Builder::new(placed.node()),
            damage: RefCell::default(),
            deck: Deck::new(placed.space()),
            withheld: RefCell::default(),
            is_displaced: Cell::default(),
            placed,
        }
    }

    pub fn id(&self) -> InstanceId {
        self.node.id()
    }

    pub fn has_collapsed(&self) -> bool {
        self.damage.borrow().has_collapsed()
    }

    /// The way that things fall in the world, as seen in the bridge's own space.
    pub fn down(&self) -> DVec3 {
        let down = self.placed.space().pick(DVec3::Y, DVec3::NEG_Y);
        let own = self.placed.global().map(|global| global.inverse().transform_vector3(down));
        own.and_then(DVec3::try_normalize).unwrap_or(down)
    }
}

impl dyn AnyBridge + '_ {
    pub fn step(&self, seconds: f64) {
        self.build();
        world::step_bridge(self.structure().id(), seconds);
    }

    pub fn push(&self, point: DVec3, strength: f64) {
        self.build();
        world::push(self.structure().id(), point, strength);
    }
}

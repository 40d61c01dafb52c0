//! What Bridge2D and Bridge3D have in common.

use super::builder::Builder;
use super::inbox;
use super::physics::{Deck, DeckStyle};
use super::placed::Placed;
use crate::binding::check::Call;
use crate::support::Weak;
use crate::support::state::Borrowing;
use crate::time::cosmetic;
use godot::prelude::*;
use heft_core::bridge::{Collapse, Damage, DeckRule, Fall, Hanging, Loose, RopeRule, StandingLoad};
use heft_core::{DAffine3, DVec3};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

pub const EVERY_LAYER: i64 = u32::MAX as i64;
pub const ROPE_COLOR: Color = Color::from_rgb(0.85, 0.74, 0.52);
pub const DARK_WOOD: Color = Color::from_rgb(0.27, 0.16, 0.1);
/// How long a plank trembles in a running collapse, if the bridge has no `crumble_delay`.
const TREMBLE_SECONDS: f64 = 0.2;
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
    /// Each plank's pose and size.
    fn planks_at_rest(&self) -> Vec<(DAffine3, DVec3)>;
    /// The first and the last plank at rest, each moved to where its end is tied, and their sizes.
    fn anchors(&self) -> Option<[(DAffine3, DVec3); 2]>;
    /// Where a plank's middle is drawn, as its node would be.
    fn plank_transform(&self, index: usize) -> DAffine3;
    fn set_load(&self, index: usize, load: StandingLoad);
    /// 0 if agents are not to cross it.
    fn navigation_layers(&self) -> i64;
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
    pub thresholds: Deck,
    /// The physics layers of the scenery at its ends.
    pub bank_layers: Cell<u32>,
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
    pub navigation_layers: i64,
    pub rope: RopeRule,
    pub rest_sag: f64,
    pub wind: f64,
    /// 0 turns crumbling off.
    pub crumble_delay: f64,
    /// 0 is no limit.
    pub max_weight: f64,
    pub auto_process: bool,
    pub ignore_time_scale: bool,
}

impl Tuning {
    pub fn new(rope: RopeRule, rest_sag: f64) -> Self {
        Self {
            anchored: true,
            rider_mask: EVERY_LAYER,
            navigation_layers: 1,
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

    /// Left at its default, a deck stops whatever its banks do.
    pub fn solid_layers(&self, structure: &Structure) -> u32 {
        if self.collision_layer == 1 {
            structure.bank_layers.get()
        } else {
            self.collision_layer as u32
        }
    }

    pub fn deck_rule(&self, follows: bool, rails: Option<f64>, structure: &Structure) -> DeckRule {
        DeckRule {
            rope: self.rope,
            anchored: self.anchored,
            layers: self.solid_layers(structure),
            follows: follows && !cosmetic::is_on(),
            is_curved: self.rest_sag != 0.0,
            rails,
            fall: structure.down(),
        }
    }
}

impl Structure {
    /// `refresh` brings a bridge node up to date with its settings.
    pub fn new(placed: Placed, refresh: fn(Gd<Node>)) -> Self {
        Self {
            node: placed.node(),
            builder: Builder::new(placed.node(), refresh),
            damage: RefCell::default(),
            deck: Deck::new("Deck", placed.space()),
            thresholds: Deck::new("Thresholds", placed.space()),
            bank_layers: Cell::new(1),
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
        let local = self.placed.global().map(|global| global.inverse().transform_vector3(down));
        local.and_then(DVec3::try_normalize).unwrap_or(down)
    }
}

impl dyn AnyBridge + '_ {
    /// The index of one of its planks.
    pub fn admit_index(&self, call: Call, index: i64) -> Option<usize> {
        match self.count() as i64 {
            0 => call.refuse("the bridge", "without planks", "Give it some first"),
            count => Some(call.admit("index", index, 0..=count - 1)? as usize),
        }
    }

    pub fn cut(&self, index: usize) {
        let is_first = !self.structure().has_collapsed();
        let collapse = if is_first { self.collapse(index + 1) } else { None };
        self.change_damage(|damage| damage.cut(index, |_| collapse));
        inbox::regroup(self.structure().id());
    }

    /// How it would fall from where it is, if cut after `split` planks. `None` if it has no deck.
    fn collapse(&self, split: usize) -> Option<Collapse> {
        let down = self.fall().down?;
        // Counting brings the bridge's list of planks up to date.
        self.count();
        let hanging =
            |(index, (rest, _))| Hanging { index: Some(index), rest, start: self.tied(index) };
        let planks = self.planks_at_rest().into_iter().enumerate().map(hanging).collect();
        Some(Collapse::new(self.anchors()?.map(|(pose, _)| pose.translation), planks, down, split))
    }

    pub fn break_plank(&self, index: usize) {
        self.change_damage(|damage| damage.snap(index));
    }

    pub fn crumble_from(&self, index: usize, planks_per_second: f64) {
        let (count, delay) = (self.count(), self.tuning().crumble_delay);
        let seconds = if delay > 0.0 { delay } else { TREMBLE_SECONDS };
        self.change_damage(|damage| damage.crumble(index, count, planks_per_second, seconds));
    }

    pub fn repair(&self) {
        let damage = self.structure().damage.take();
        self.structure().withheld.borrow_mut().extend(damage.missing_planks());
        for index in damage.loose_planks() {
            self.show_loose(index, None);
        }
        inbox::regroup(self.structure().id());
    }

    /// Moves the loose planks on by `seconds`.
    pub fn animate(&self, seconds: f64) {
        let (damage, fall) = (&self.structure().damage, self.fall());
        let moved = damage.borrow_mut().animate(seconds, fall, &|index| self.tied(index));
        for (index, loose) in moved {
            self.show_loose(index, Some(loose));
        }
    }

    /// Draws the planks that have stopped falling, for a bridge that is back in the tree.
    pub fn show_wreck(&self) {
        let wreck: Vec<_> = self.structure().damage.with_borrow(|damage| {
            let at_rest = |index: usize| Loose {
                pose: damage.hanging(index).unwrap_or_else(|| self.tied(index)),
                opacity: if damage.broken().contains(&index) { 0.0 } else { 1.0 },
                moving: false,
            };
            damage.loose_planks().map(|index| (index, at_rest(index))).collect()
        });
        for (index, loose) in wreck {
            self.show_loose(index, Some(loose));
        }
        self.animate(0.0);
    }

    fn change_damage(&self, change: impl FnOnce(&mut Damage)) {
        self.structure().damage.with_borrow_mut(change);
        inbox::damaged(self.structure().id());
    }
}

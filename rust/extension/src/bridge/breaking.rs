//! Cutting, breaking and repairing a bridge. The world hears of it, and emits the signals, later.

use super::any_bridge::AnyBridge;
use super::world::inbox;
use crate::binding::check::Call;
use crate::support::state::Borrowing;
use heft_core::bridge::{Damage, Loose};

/// How long a plank trembles in a running collapse, if the bridge has no `crumble_delay`.
const TREMBLE_SECONDS: f64 = 0.2;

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
        let collapse = is_first.then(|| self.collapse(index + 1)).flatten();
        self.harm(|damage| damage.cut(index, |_| collapse));
        inbox::regroup(self.structure().id());
    }

    pub fn break_plank(&self, index: usize) {
        self.harm(|damage| damage.snap(index));
    }

    pub fn crumble_from(&self, index: usize, planks_per_second: f64) {
        let (count, delay) = (self.count(), self.tuning().crumble_delay);
        let seconds = if delay > 0.0 { delay } else { TREMBLE_SECONDS };
        self.harm(|damage| damage.crumble(index, count, planks_per_second, seconds));
    }

    pub fn mend(&self) {
        let damage = self.structure().damage.take();
        self.structure().withheld.borrow_mut().extend(damage.missing_planks());
        damage.loose_planks().for_each(|index| self.show_loose(index, None));
        inbox::regroup(self.structure().id());
    }

    /// Moves the loose planks on by `seconds`.
    pub fn animate(&self, seconds: f64) {
        let (damage, fall) = (&self.structure().damage, self.fall());
        let moved = damage.borrow_mut().animate(seconds, fall, &|index| self.tied(index));
        moved.into_iter().for_each(|(index, loose)| self.show_loose(index, Some(loose)));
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
        wreck.into_iter().for_each(|(index, loose)| self.show_loose(index, Some(loose)));
        self.animate(0.0);
    }

    fn harm(&self, change: impl FnOnce(&mut Damage)) {
        self.structure().damage.with_borrow_mut(change);
        inbox::damaged(self.structure().id());
    }
}

/// The methods that both bridge classes have.
macro_rules! bridge_methods {
    ($class:ident, $vector:ident) => {
        impl $class {
            fn on_bridge<T>(
                this: &Gd<Self>,
                method: &'static str,
                action: impl FnOnce(&dyn AnyBridge, Call) -> Option<T>,
            ) -> Option<T> {
                action(&*Self::state(this), Call::begin(method, this.instance_id())?)
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Shoves the plank nearest to `point`, which is global, as a weight of `strength` would
            /// for a moment. A negative strength lifts it.
            #[func(gd_self)]
            fn push(this: Gd<Self>, point: $vector, #[opt(default = 1.0)] strength: f64) {
                Self::on_bridge(&this, "push", |bridge, call| {
                    let point = call.admit("point", point, FINITE)?;
                    bridge.push(point.to_3d(), call.admit("strength", strength, -1e4..=1e4)?);
                    Some(())
                });
            }

            /// Cuts the ropes just after plank `index`. A deck stops being solid, and its halves
            /// swing down. From above, ripples stop there.
            #[func(gd_self)]
            fn cut(this: Gd<Self>, index: i64) {
                Self::on_bridge(&this, "cut", |bridge, call| {
                    bridge.admit_index(call, index).map(|index| bridge.cut(index))
                });
            }

            /// Drops plank `index`, which leaves a hole. The ropes stay.
            #[func(gd_self)]
            fn break_plank(this: Gd<Self>, index: i64) {
                Self::on_bridge(&this, "break_plank", |bridge, call| {
                    bridge.admit_index(call, index).map(|index| bridge.break_plank(index))
                });
            }

            /// Runs a collapse from plank `index` towards both ends. Each plank trembles for
            /// `crumble_delay`, or 0.2 s if that is 0, and then falls.
            #[func(gd_self)]
            fn crumble_from(
                this: Gd<Self>,
                index: i64,
                #[opt(default = 5.0)] planks_per_second: f64,
            ) {
                Self::on_bridge(&this, "crumble_from", |bridge, call| {
                    let index = bridge.admit_index(call, index)?;
                    if planks_per_second <= 0.0 {
                        return call.refuse(
                            "planks_per_second",
                            planks_per_second,
                            "Use more than 0",
                        );
                    }
                    let pace = call.admit("planks_per_second", planks_per_second, 1e-6..=1e9)?;
                    bridge.crumble_from(index, pace);
                    Some(())
                });
            }

            /// Whether plank `index` has fallen. One that is trembling has not.
            #[func(gd_self)]
            fn is_plank_broken(this: Gd<Self>, index: i64) -> bool {
                let is_broken = Self::on_bridge(&this, "is_plank_broken", |bridge, call| {
                    let index = bridge.admit_index(call, index)?;
                    Some(bridge.structure().damage.borrow().broken().contains(&index))
                });
                is_broken.unwrap_or(false)
            }

            /// Undoes every cut, puts back every broken plank, and stops a running collapse.
            #[func(gd_self)]
            fn repair(this: Gd<Self>) {
                Self::on_bridge(&this, "repair", |bridge, _| {
                    bridge.mend();
                    bridge.build();
                    Some(())
                });
            }
        }
    };
}

pub(super) use bridge_methods;

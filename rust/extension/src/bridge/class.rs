//! The properties, signals and methods that Bridge2D and Bridge3D both have.

/// As `class!`, with the types of a point and a transform. The state behind the class is named `Bridge`.
macro_rules! bridge_class {
    (
        $(#[$($attribute:tt)*])*
        $class:ident($base:ident, $vector:ident, $transform:ident);
        properties { $($properties:tt)* }
        $($constants:tt)*
    ) => {
        use $crate::binding::check::Call;
        use $crate::bridge::any_bridge::AnyBridge;
        use $crate::bridge::world;
        use $crate::support::convert::Spatial;
        use heft_core::bridge::StandingLoad;

        $crate::binding::class::class! {
            $(#[$($attribute)*])*
            $class($base, Bridge);

            properties {
                $($properties)*

                /// A plank that is stepped on trembles for this long, still solid, and then falls. At 0 it
                /// never does.
                #[export_group(name = "Breaking")]
                #[export(range = (0.0, 2.0, 0.05, or_greater, suffix = "s"))]
                crumble_delay: f64, 0.0..=1e6 => setting(tuning.crumble_delay);
                /// A plank that bears more than this snaps. The jolt of a landing does not count. At 0 there
                /// is no limit.
                ///
                /// Riders, what stands on them, loads, pushes and blasts all do.
                #[export(range = (0.0, 8.0, 0.05, or_greater))]
                max_weight: f64, 0.0..=1e6 => setting(tuning.max_weight);

                /// When false, only `step` advances the bridge.
                #[export_group(name = "Timing")]
                #[export]
                auto_process: bool, Any => setting(tuning.auto_process, Bridge::relink);
                /// Go on moving through a freeze, and through a pause unless `process_mode` says otherwise.
                #[export]
                ignore_time_scale: bool, Any => setting(tuning.ignore_time_scale, Bridge::relink);
            }

            read_only {}

            /// A plank has left its rest pose while all the others were in theirs.
            #[signal]
            fn started();

            /// Every plank is back at rest, or a cut bridge has stopped swinging.
            ///
            /// A standing load keeps a bridge from this, but costs nothing once it is still.
            #[signal]
            fn settled();

            /// A foot has come onto the planks. `body` is the physics body, or the rider node if it has none.
            #[signal]
            fn rider_entered(body: Gd<$base>);

            /// A rider has walked off, jumped, or left the tree. `body` is `null` if it has been freed.
            #[signal]
            fn rider_exited(body: Gd<$base>);

            /// A rider has come down on the planks, at `speed` pixels or metres a second. From above, that is when a
            /// BridgeRider's `grounded` turns true, and the speed is 0.
            #[signal]
            fn rider_landed(body: Gd<$base>, speed: f64);

            /// A foot has arrived on a plank.
            #[signal]
            fn plank_stepped_on(index: i64, body: Gd<$base>);

            /// A plank has begun to tremble, and is going to fall.
            #[signal]
            fn plank_trembled(index: i64);

            /// A plank has fallen, for any reason.
            #[signal]
            fn plank_broke(index: i64);

            /// A plank has had `weight` on it, which is more than `max_weight`. `plank_broke` follows.
            #[signal]
            fn plank_overloaded(index: i64, weight: f64);

            /// The collapse that `crumble_from` began is over.
            #[signal]
            fn crumbled();

            $($constants)*
        }

        impl Bridge {
            fn step(&self, seconds: f64) {
                self.build();
                world::step_bridge(self.structure.id(), seconds);
            }
        }

        $crate::binding::class::stepping! {
            $class,
            /// Advances all of the planks by exactly `delta` seconds. A solid deck follows on the next physics tick.
        }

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
                    let point = call.admit("point", point, $crate::binding::check::FINITE)?;
                    let strength = call.admit("strength", strength, -1e4..=1e4)?;
                    bridge.build();
                    world::push(bridge.structure().id(), point.to_3d(), strength);
                    Some(())
                });
            }

            /// Sets a load that stays on plank `index` until it is set again, on top of any riders.
            /// `off_center` runs from -1 at the left edge to 1 at the right. Weight 0 takes the load off.
            #[func(gd_self)]
            fn set_plank_load(this: Gd<Self>, index: i64, weight: f64, #[opt(default = 0.0)] off_center: f64) {
                Self::on_bridge(&this, "set_plank_load", |bridge, call| {
                    let index = bridge.admit_index(call, index)?;
                    let weight = call.admit("weight", weight, 0.0..=1e4)?;
                    let off_center = call.admit("off_center", off_center, -1.0..=1.0)?;
                    bridge.set_load(index, StandingLoad { weight, off_center });
                    Some(())
                });
            }

            /// The middle of plank `index` as it is drawn. In 3D, y is up and -z is towards the far end. It is
            /// global, unless the bridge is outside the tree.
            #[func(gd_self)]
            fn get_plank_transform(this: Gd<Self>, index: i64) -> $transform {
                let drawn = Self::on_bridge(&this, "get_plank_transform", |bridge, call| {
                    let local = bridge.plank_transform(bridge.admit_index(call, index)?);
                    Some(bridge.structure().placed.global().unwrap_or_default() * local)
                });
                Spatial::from_3d(drawn.unwrap_or_default())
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
            ///
            /// A plank turns solid only once any body that is halfway through it has left.
            #[func(gd_self)]
            fn repair(this: Gd<Self>) {
                Self::on_bridge(&this, "repair", |bridge, _| {
                    bridge.repair();
                    bridge.build();
                    Some(())
                });
            }
        }
    };
}

pub(super) use bridge_class;

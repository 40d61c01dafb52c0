//! One node's knock and launch, tick by tick.

use super::{Mover, limbs};
use crate::figure::pose;
use crate::frame::pace;
use crate::frame::pause::{self, Owner};
use crate::support::Weak;
use crate::time::holds;
use godot::classes::Engine;
use godot::prelude::*;
use heft_core::DVec3;
use heft_core::knock::{Knock, Launch, Overwrite};
use std::cell::Cell;

/// A victim that moves this much farther in a tick than its own velocity explains was teleported.
const TELEPORT_PIXELS: f64 = 48.0;
const TELEPORT_METRES: f64 = 1.0;
/// A knock that is only drawn takes this many times as long, because it comes back too.
const RECOIL_TIMES: f64 = 2.5;
/// Any quicker, and a drawn hop reads as a flicker.
const SHORTEST_HOP_SECONDS: f64 = 0.3;

/// Its fields are cells, because moving a node runs the game's code, which may knock it again.
pub struct Victim {
    pub mover: Mover,
    pub has_left: Cell<bool>,
    /// What is drawn hopping if the victim cannot be launched.
    art: Weak<Node>,
    pub knock: Cell<Knock>,
    /// The height of a launch that has yet to begin.
    pub height: Cell<f64>,
    pub launch: Cell<Option<Launch>>,
    /// Physics is moving the victim. The knock is still counted down, so that a weaker knock is left out.
    is_thrown: Cell<bool>,
    /// Where the victim was after the last step.
    seen_at: Cell<Option<[DVec3; 2]>>,
    /// How far the last step moved the victim. A script that undoes that step has not teleported it.
    last_push: Cell<f64>,
    watch: Cell<Watch>,
}

/// Looks for a script that undoes the knock.
#[derive(Clone, Copy, Default)]
struct Watch {
    overwrite: Overwrite,
    /// Where the victim was as the last frame ended, and how far it has been pushed since.
    from: DVec3,
    pushed: DVec3,
}

pub fn hop_seconds(knock_seconds: f64) -> f64 {
    (2.0 * knock_seconds).max(SHORTEST_HOP_SECONDS)
}

impl Victim {
    pub fn new(mover: Mover, art: &Gd<Node>, knock: Knock) -> Self {
        let seen_at = mover.position();
        Self {
            has_left: Cell::new(false),
            art: Weak::by_id(art),
            knock: Cell::new(knock),
            height: Cell::new(0.0),
            launch: Cell::new(None),
            is_thrown: Cell::new(false),
            seen_at: Cell::new(seen_at),
            last_push: Cell::new(0.0),
            watch: Cell::new(Watch { from: seen_at.unwrap_or_default()[0], ..Watch::default() }),
            mover,
        }
    }

    /// The height that the victim is being launched to.
    pub fn launch_height(&self) -> f64 {
        self.launch.get().map_or(self.height.get(), |launch| launch.height())
    }

    /// Moves the victim by one tick, and says whether the knock or launch goes on.
    pub fn step(&self, seconds: f64) -> bool {
        let is_over = self.knock.get().is_over() && self.launch_height() == 0.0;
        if self.has_left.get() || is_over {
            return false;
        }
        let Some(before) = self.mover.position() else { return false };
        if self.seen_at.replace(Some(before)).is_some_and(|last| self.was_teleported(last, before))
        {
            return false;
        }
        if self.mover.node.can_process() != Some(true) {
            // An enemy that the game has put away must not slide when it is brought back.
            let will_go_on = |node| holds::covers(node) || pause::waits(Owner::Node(node));
            return self.mover.node.peek().is_some_and(will_go_on);
        }
        if seconds == 0.0 {
            return true;
        }
        let mut knock = self.knock.get();
        let is_first = !knock.has_begun();
        if (is_first || self.height.get() > 0.0) && !self.begin(knock) {
            self.is_thrown.set(true);
        }
        let motion = knock.advance(seconds);
        self.knock.set(knock);
        if self.is_thrown.get() {
            return true;
        }
        let motion = motion + self.rise(seconds);
        if motion != DVec3::ZERO {
            self.mover.push(motion, is_first);
        }
        let Some(after) = self.mover.position_since(before) else { return false };
        self.seen_at.set(Some(after));
        self.last_push.set(after[0].distance(before[0]));
        self.watch.update(|watch| Watch { pushed: watch.pushed + after[0] - before[0], ..watch });
        true
    }

    /// Call after a frame's scripts. If they undo the knock, this draws it instead, and says false.
    pub fn keeps_pushes(&self) -> bool {
        let mut watch = self.watch.get();
        if watch.overwrite.is_settled() || self.has_left.get() {
            return true;
        }
        let Some([position, _]) = self.mover.position() else { return true };
        // A body that moves by its velocity keeps its pushes, however hard it pushes back.
        let may_assign = !self.mover.is_custom
            && self.mover.own_velocity() == DVec3::ZERO
            && self.launch.get().is_none();
        let is_undone = watch.overwrite.note(position - watch.from, watch.pushed) && may_assign;
        self.watch.set(Watch { from: position, pushed: DVec3::ZERO, ..watch });
        if is_undone && let Some(node) = self.mover.node.peek() {
            let knock = self.knock.get();
            pose::recoil(
                node,
                self.mover.space,
                knock.displacement(),
                knock.duration() * RECOIL_TIMES,
            );
        }
        !is_undone
    }

    /// Throws whatever physics moves, and starts a launch. Says whether the node itself is to be moved.
    fn begin(&self, knock: Knock) -> bool {
        let (height, mover) = (self.height.take(), &self.mover);
        if !mover.node.is_alive() {
            return false;
        }
        let limbs = if mover.is_custom { Vec::new() } else { limbs::of(&mover.node, mover.space) };
        let mut flies = false;
        for body in limbs.iter().chain(mover.is_physics_driven().then_some(mover)) {
            let mut change = if knock.has_begun() {
                DVec3::ZERO
            } else {
                knock.velocity_change(body.velocity())
            };
            if height > 0.0
                && let Some(speed) = body.speed_to_reach(height)
            {
                change += body.up() * (speed - (body.velocity() + change).dot(body.up())).max(0.0);
                flies = true;
            }
            body.speed_up(change);
        }
        let moves = !mover.is_physics_driven() && (limbs.is_empty() || !mover.is_plain());
        if height > 0.0 {
            self.launch.set(if moves { mover.launch(height, knock.duration()) } else { None });
            if !flies && self.launch.get().is_none() {
                self.hop(height);
            }
        }
        moves
    }

    /// The launch's motion in this tick.
    fn rise(&self, seconds: f64) -> DVec3 {
        let Some(mut launch) = self.launch.get() else { return DVec3::ZERO };
        let Some(body_state) = self.mover.body_state() else { return DVec3::ZERO };
        let lift = launch.advance(seconds, body_state);
        self.launch.set((!launch.is_over()).then_some(launch));
        if let Some(speed) = lift.speed {
            self.mover.set_upward_speed(speed);
        }
        if lift.hops {
            self.hop(launch.height());
        }
        self.mover.up() * lift.by
    }

    fn hop(&self, height: f64) {
        if let Some(art) = self.art.peek() {
            pose::hop(art, self.mover.space, height, hop_seconds(self.knock.get().duration()));
        }
    }

    fn was_teleported(&self, last: [DVec3; 2], now: [DVec3; 2]) -> bool {
        // A victim that rides a fast parent moves far in the world, but not from that parent.
        let moved = last[0].distance(now[0]).min(last[1].distance(now[1]));
        let excess =
            moved - self.last_push.get() - self.mover.space.pick(TELEPORT_PIXELS, TELEPORT_METRES);
        let tick = || {
            let engine = Engine::singleton();
            (engine.get_time_scale() * pace::rate_of(self.mover.node.id())).max(1.0)
                / f64::from(engine.get_physics_ticks_per_second())
        };
        excess > 0.0 && excess > self.mover.velocity().length() * tick()
    }
}

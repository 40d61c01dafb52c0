//! What the game meant by a write to a camera that had a shake on it.
//!
//! After `+=` the shake is still in the new value, and has to come off. After `=` it has gone. The
//! engine does not say which it was, but a shake has noise in its low digits and a person's numbers
//! have none: a round value was assigned, and a round change was added. Turning about an axis leaves
//! one entry of the basis as it was. With no such sign, a lone write is taken for an assignment, and
//! the next two writes, if they follow, can overrule that.

use glam::{DMat3, DVec3, EulerRot};
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// Two offsets, and three angles as in [`super::Pose`].
pub type Channels = [f64; 5];

const OFFSET: Range<usize> = 0..2;
const ANGLES: Range<usize> = 2..5;
/// Setting `global_position` makes the engine work the angles out again, this many radians off.
const ANGLE_NOISE: f64 = 4e-6;
/// A camera that is driven from physics at 60 Hz is looked at up to eight times between two writes.
const MOST_LOOKS: u8 = 12;

/// What [`read`] makes of a write.
pub struct Reading {
    /// What the camera would have now with no shake.
    pub base: Channels,
    pub was_turned: bool,
    /// Whether the shake came through the write whole, and so may stay on the properties.
    pub can_stay: bool,
    pub ambiguous: Option<AmbiguousWrite>,
}

/// A write that gave no sign either way, and the writes that have followed it.
#[derive(Clone, Copy, Debug)]
pub struct AmbiguousWrite {
    /// The shake that was in each value that is in doubt, and how much of that was left there.
    shake: Channels,
    left_in: Channels,
    /// What the camera had before and after each of the first two writes.
    first: Write,
    second: Option<Write>,
    left_at: Channels,
    looks_left: u8,
}

#[derive(Clone, Copy, Debug)]
struct Write {
    before: Channels,
    after: Channels,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Untouched,
    Assigned,
    /// `+=` of this amount.
    Added(f64),
    Unknown,
}

/// `order` is `None` for a 2D camera.
pub fn read(base: Channels, written: Channels, now: Channels, order: Option<EulerRot>) -> Reading {
    let mut signs: [Sign; 5] = std::array::from_fn(|at| sign(at, base[at], written[at], now[at]));
    let mut reading = Reading { base, was_turned: false, can_stay: true, ambiguous: None };
    let is_shaken = |at: usize| written[at] != f64::from(base[at] as f32);
    if let Some(order) = order
        && !signs[ANGLES].contains(&Sign::Untouched)
        && let Some(turn) =
            Turn::between(basis(written, order), basis(now, order), basis(base, order))
    {
        signs[ANGLES].fill(Sign::Untouched);
        if !turn.is_none() {
            reading.base[ANGLES].copy_from_slice(&angles(turn.of(basis(base, order)), order));
            (reading.was_turned, reading.can_stay) = (true, false);
        }
    }
    let (mut shake, mut left_in) = ([0.0; 5], [0.0; 5]);
    for group in [OFFSET, ANGLES] {
        let is_partial = group.clone().any(|at| signs[at] == Sign::Untouched && is_shaken(at));
        let is_assigned_whole = !is_partial && signs[group.clone()].contains(&Sign::Assigned);
        // Mouse-look may write a single time, and nothing would put a wrong guess right.
        let is_looking = is_partial && group == ANGLES;
        let touched = group.filter(|&at| signs[at] != Sign::Untouched);
        let is_nudge = touched.clone().all(|at| {
            change(at, written[at], now[at]).abs() < change(at, base[at], now[at]).abs() / 8.0
        });
        for at in touched {
            let added = change(at, written[at], now[at]);
            // Whole pixels have no noise, so there a value and a change are both round.
            let is_either = !is_partial
                && is_round(at, now[at])
                && (now[at].fract() == 0.0 || added.fract() != 0.0);
            reading.was_turned |= ANGLES.contains(&at);
            reading.base[at] = match signs[at] {
                Sign::Added(amount) if !is_either => base[at] + amount,
                Sign::Assigned => now[at],
                _ if is_assigned_whole || !is_shaken(at) => now[at],
                _ => {
                    shake[at] = written[at] - base[at];
                    let is_added = is_looking || is_nudge;
                    left_in[at] = if is_added { 0.0 } else { shake[at] };
                    if is_added { base[at] + added } else { now[at] }
                }
            };
            let is_plain_sum = matches!(signs[at], Sign::Added(_)) && !is_either;
            reading.can_stay &= is_plain_sum;
        }
    }
    if shake != [0.0; 5] {
        let (first, left_at) = (Write { before: written, after: now }, reading.base);
        reading.ambiguous = Some(AmbiguousWrite {
            shake,
            left_in,
            first,
            second: None,
            left_at,
            looks_left: MOST_LOOKS,
        });
    }
    reading
}

impl AmbiguousWrite {
    /// The camera's values, put right if a further write shows that the first guess was wrong.
    pub fn settle(slot: &mut Option<Self>, now: Channels) -> Channels {
        let Some(mut guess) = slot.take() else { return now };
        if guess.channels().all(|at| change(at, guess.left_at[at], now[at]).abs() <= ANGLE_NOISE) {
            *slot = guess.looks_left.checked_sub(1).map(|looks_left| Self { looks_left, ..guess });
            return now;
        }
        let write = Write { before: guess.left_at, after: now };
        let Some(second) = guess.second else {
            // Two cuts in a row are likelier than a sum that is made just twice.
            let left_at =
                if guess.keeps_pace(write, true) { guess.without_shake(now) } else { now };
            *slot = Some(Self { second: Some(write), left_at, looks_left: MOST_LOOKS, ..guess });
            return left_at;
        };
        // Three writes are a driver. One that assigns will overwrite a wrong guess, and one that adds
        // never will.
        let is_assigned = guess.keeps_pace(write, false)
            || guess.channels().all(|at| is_round(at, now[at]) && !is_round(at, write.before[at]));
        let mut values = if is_assigned { now } else { guess.without_shake(now) };
        for at in guess.channels() {
            values[at] = guess.after_third(at, second, write).unwrap_or(values[at]);
        }
        values
    }

    fn channels(&self) -> impl Iterator<Item = usize> {
        (0..5).filter(|&at| self.shake[at] != 0.0)
    }

    /// Whether a write carries on from the first as a sum would, or else as an assignment would.
    fn keeps_pace(&self, Write { before, after }: Write, as_sum: bool) -> bool {
        self.channels().all(|at| {
            let start = self.first.before[at] - if as_sum { 0.0 } else { self.shake[at] };
            let first_step = change(at, start, self.first.after[at]);
            (change(at, before[at], after[at]) - first_step).abs() < self.shake[at].abs() / 4.0
        })
    }

    fn without_shake(&mut self, values: Channels) -> Channels {
        let left_in = std::mem::take(&mut self.left_in);
        std::array::from_fn(|at| values[at] - left_in[at])
    }

    /// A lerp keeps the same share of what it finds on every write: `+=` keeps all, and `=` none. If
    /// three writes agree on that share, it says just how much of the shake is left.
    fn after_third(&self, at: usize, second: Write, third: Write) -> Option<f64> {
        let share =
            |a: Write, b: Write| (b.after[at] - a.after[at]) / (b.before[at] - a.before[at]);
        let kept = share(self.first, second);
        let is_lerp = (0.0..=1.01).contains(&kept) && (share(second, third) - kept).abs() < 0.01;
        let follow =
            |unshaken: f64, write: Write| write.after[at] + kept * (unshaken - write.before[at]);
        let unshaken = self.first.before[at] - self.shake[at];
        is_lerp.then(|| [self.first, second, third].into_iter().fold(unshaken, follow))
    }
}

fn sign(at: usize, base: f64, written: f64, now: f64) -> Sign {
    let (amount, noise) =
        (change(at, written, now), if ANGLES.contains(&at) { ANGLE_NOISE } else { 0.0 });
    if amount.abs() <= noise {
        return Sign::Untouched;
    }
    if !now.is_finite()
        || !base.is_finite()
        || change(at, f64::from(base as f32), now).abs() <= noise
    {
        return Sign::Assigned;
    }
    // The game's `+= 10` was rounded on top of the shake. Taking the round number, 100 + 10 ends at
    // 110 and not at 110.000004.
    let explains = |&round: &f64| {
        [round, f64::from(round as f32)].iter().any(|added| is_same(at, written + added, now))
    };
    match nearest_round(at, amount).into_iter().find(explains) {
        Some(round) => Sign::Added(round),
        None if is_round(at, now) => Sign::Assigned,
        None => Sign::Unknown,
    }
}

/// The nearest numbers that a person might type: pixels or metres, or else radians or degrees.
fn nearest_round(at: usize, value: f64) -> [f64; 2] {
    let steps = if ANGLES.contains(&at) { [1e-3, 0.5f64.to_radians()] } else { [0.01, 1.0 / 64.0] };
    steps.map(|step| (value / step).round() * step)
}

fn is_round(at: usize, value: f64) -> bool {
    nearest_round(at, value).iter().any(|&round| is_same(at, round, value))
}

/// Whether the engine would store `exact` as `stored`. An angle may have been through a basis.
fn is_same(at: usize, exact: f64, stored: f64) -> bool {
    (f64::from(exact as f32) - stored).abs() <= if ANGLES.contains(&at) { 2e-7 } else { 0.0 }
}

/// The engine may give an angle back a whole turn away.
fn change(at: usize, from: f64, to: f64) -> f64 {
    let change = to - from;
    if ANGLES.contains(&at) && change.abs() > PI {
        change - (change / TAU).round() * TAU
    } else {
        change
    }
}

/// A turn about one of the parent's axes and one of the camera's own, as `rotate_y` and
/// `rotate_object_local` make.
struct Turn {
    outer: DMat3,
    inner: DMat3,
}

impl Turn {
    /// `None` if no such turn leads from `old` to `new`.
    fn between(old: DMat3, new: DMat3, unshaken: DMat3) -> Option<Self> {
        if old.abs_diff_eq(new, ANGLE_NOISE) {
            return Some(Self { outer: DMat3::IDENTITY, inner: DMat3::IDENTITY });
        }
        let entry = |basis: DMat3, (row, column): (usize, usize)| basis.col(column)[row];
        // An entry that the shake has left alone could be the same after an assignment too.
        let is_kept = |&at: &(usize, usize)| {
            let moved = |other| (entry(other, at) - entry(old, at)).abs();
            moved(new) < ANGLE_NOISE / 4.0 && moved(unshaken) > 20.0 * ANGLE_NOISE
        };
        let entries = (0..9).map(|at| (at / 3, at % 3)).filter(is_kept);
        let (row, column) =
            entries.min_by(|&a, &b| entry(old, a).abs().total_cmp(&entry(old, b).abs()))?;
        let axis = DVec3::AXES[row];
        let [from, to] = [old, new].map(|basis| basis.col(column).reject_from_normalized(axis));
        let outer = DMat3::from_axis_angle(axis, from.cross(to).dot(axis).atan2(from.dot(to)));
        Some(Self { outer, inner: (outer * old).transpose() * new })
    }

    fn is_none(&self) -> bool {
        self.outer == DMat3::IDENTITY && self.inner == DMat3::IDENTITY
    }

    fn of(&self, basis: DMat3) -> DMat3 {
        self.outer * basis * self.inner
    }
}

/// Which of x, y and z each turn of an order is about.
fn axes(order: EulerRot) -> [usize; 3] {
    match order {
        EulerRot::XYZ => [0, 1, 2],
        EulerRot::XZY => [0, 2, 1],
        EulerRot::YZX => [1, 2, 0],
        EulerRot::ZXY => [2, 0, 1],
        EulerRot::ZYX => [2, 1, 0],
        _ => [1, 0, 2],
    }
}

fn basis(channels: Channels, order: EulerRot) -> DMat3 {
    let [a, b, c] = axes(order).map(|axis| channels[ANGLES][axis]);
    DMat3::from_euler(order, a, b, c)
}

fn angles(basis: DMat3, order: EulerRot) -> [f64; 3] {
    let mut angles = [0.0; 3];
    let unscaled = DMat3::from_quat(glam::DQuat::from_mat3(&basis).normalize());
    for (axis, angle) in axes(order).into_iter().zip(<[f64; 3]>::from(unscaled.to_euler(order))) {
        angles[axis] = angle;
    }
    angles
}

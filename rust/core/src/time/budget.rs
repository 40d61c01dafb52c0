//! Which hit-stops a game can afford.
//!
//! Real time earns stopped time. After a quiet spell a combo may borrow ahead. Once that runs out,
//! stops are rationed: the loan is paid back, and each stop has to be earned before it plays. A stop
//! plays whole or not at all, because a stop that is cut to a frame reads as a stutter. In a crowd,
//! where no one hit can be told from the next, ordinary hits get far less.

/// The stops that play exactly after a quiet spell, in seconds. Also the most that is lent.
const COMBO_SECONDS: f64 = 0.4;
/// This long without a hit, and with nothing owed, is a quiet spell.
const QUIET_SECONDS: f64 = 0.5;
/// A hit counts as recent for between this long and twice as long.
const MEMORY_SECONDS: f64 = 3.0;
/// A hit this many times longer than any recent one is an event, and may borrow even under load.
const STANDS_OUT: f64 = 1.25;
/// Hits are a crowd once more than this many are remembered, which takes about 17 a second. That is
/// more than any combo has.
const CROWD: f64 = 8.5;
const CROWD_MEMORY_SECONDS: f64 = 0.5;
/// The part of the budget that a crowd's ordinary hits may use.
const CROWD_SHARE: f64 = 0.15;
/// Sums such as 8 × 0.05 must not fail by rounding.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// Stopped time that has been earned, or that is owed if negative.
    balance: f64,
    /// The stops that were asked for since nothing was owed.
    combo: f64,
    is_rationed: bool,
    since_last_hit: f64,
    recent: RecentHits,
    crowd: Crowd,
}

#[derive(Clone, Copy, Debug, Default)]
struct Crowd {
    /// The frames with a hit in them, fading with age, and the usual length of their stops.
    hits: f64,
    usual_seconds: f64,
    /// Stopped time that a crowd has yet to earn.
    owed: f64,
}

/// What kept the game stopped through a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spending {
    Nothing,
    Stop,
    Finisher,
}

/// The longest request of this period and of the one before.
#[derive(Clone, Copy, Debug, Default)]
struct RecentHits {
    current: f64,
    previous: f64,
    age: f64,
}

impl Budget {
    /// Whether a stop of `seconds` plays, when `remaining` are left of earlier ones. `share` is the
    /// part of real time that stops may take.
    pub fn admit(&mut self, seconds: f64, remaining: f64, share: f64, frame_seconds: f64) -> bool {
        let stands_out = seconds > self.recent.longest() * STANDS_OUT;
        self.recent.current = self.recent.current.max(seconds);
        let is_one_of_many = self.crowd.note(seconds, self.since_last_hit > 0.0);
        self.since_last_hit = 0.0;
        let added = seconds - remaining;
        if added <= 0.0 || share >= 1.0 {
            return true;
        }
        if share <= 0.0 || (is_one_of_many && self.crowd.owed > 0.0) {
            return false;
        }
        if !self.is_rationed
            && (self.combo == 0.0 || self.combo + added <= COMBO_SECONDS + ROUNDING)
            && self.balance >= -COMBO_SECONDS
        {
            self.combo += added;
            return true;
        }
        self.is_rationed = true;
        let is_stutter = remaining < ROUNDING && seconds < 1.5 * frame_seconds;
        let drags_on = remaining >= ROUNDING && seconds < self.recent.longest();
        // The smaller the hit, the more it has to leave over for a big one.
        let price = 2.0 * self.recent.longest() - seconds;
        !is_stutter && !drags_on && self.balance >= if stands_out { -COMBO_SECONDS } else { price }
    }

    /// Counts a frame of real time.
    pub fn pass(&mut self, seconds: f64, share: f64, spending: Spending) {
        let earned = self.balance + seconds * share;
        self.balance = match spending {
            Spending::Nothing => earned,
            Spending::Stop => earned - seconds,
            // A run of finishers must not leave ordinary hits without a stop for minutes.
            Spending::Finisher => (earned - seconds).max(self.balance.min(-COMBO_SECONDS)),
        };
        self.since_last_hit += seconds;
        self.recent.pass(seconds);
        self.crowd.pass(seconds, share, spending);
        self.is_rationed &= self.balance < 0.0 || self.since_last_hit < QUIET_SECONDS;
        let most_saved = if self.is_rationed { 2.0 * self.recent.longest() } else { 0.0 };
        self.balance = self.balance.min(most_saved);
    }

    /// Call after a frame that leaves no stop running or waiting.
    pub fn rest(&mut self) {
        if self.balance >= 0.0 {
            self.combo = 0.0;
        }
    }
}

impl Crowd {
    /// Takes in a hit, and says whether it is an ordinary one in a crowd.
    fn note(&mut self, seconds: f64, is_first_of_frame: bool) -> bool {
        let is_ordinary = seconds <= self.usual_seconds * STANDS_OUT;
        if is_first_of_frame {
            self.hits += 1.0;
            self.usual_seconds += (seconds - self.usual_seconds) / self.hits;
        }
        is_ordinary && self.hits > CROWD
    }

    fn pass(&mut self, seconds: f64, share: f64, spending: Spending) {
        self.hits *= (-seconds / CROWD_MEMORY_SECONDS).exp();
        let spent = if spending == Spending::Stop { seconds } else { 0.0 };
        let most = if self.hits < 1.0 && spent == 0.0 { 0.0 } else { COMBO_SECONDS };
        self.owed = (self.owed + spent - seconds * share * CROWD_SHARE).clamp(0.0, most);
    }
}

impl RecentHits {
    fn longest(&self) -> f64 {
        self.current.max(self.previous)
    }

    fn pass(&mut self, seconds: f64) {
        self.age += seconds;
        if self.age >= MEMORY_SECONDS {
            *self = Self { current: 0.0, previous: self.current, age: 0.0 };
        }
    }
}

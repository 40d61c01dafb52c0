//! A number that any thread may read and write.

use std::sync::atomic::{AtomicU64, Ordering};

pub struct SharedFloat(AtomicU64);

impl SharedFloat {
    pub const fn new(value: f64) -> Self {
        Self(AtomicU64::new(value.to_bits()))
    }

    /// A number with no value yet.
    pub const fn empty() -> Self {
        Self::new(f64::NAN)
    }

    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }

    /// `None` while the number is empty.
    pub fn known(&self) -> Option<f64> {
        Some(self.get()).filter(|value| !value.is_nan())
    }

    pub fn set(&self, value: f64) {
        self.0.store(value.to_bits(), Ordering::Relaxed);
    }
}

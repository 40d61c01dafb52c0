//! The simulation's distances and speeds are given in pixels, and converted for a 3D world.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    pixel: f64,
}

impl Units {
    pub const PIXELS: Self = Self { pixel: 1.0 };
    /// A platformer's hero is about as tall in either.
    pub const METRES: Self = Self { pixel: 0.02 };

    pub fn of(self, pixels: f64) -> f64 {
        pixels * self.pixel
    }
}

impl Default for Units {
    fn default() -> Self {
        Self::PIXELS
    }
}

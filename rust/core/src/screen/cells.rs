//! A part of the screen, as one bit for each cell of a grid.

use crate::view::Rect;
use std::ops::Range;

const COLUMNS: usize = 128;
const ROWS: usize = 72;
/// WCAG looks at any window that is a third of the screen wide and a third high.
const WINDOW_COLUMNS: usize = COLUMNS.div_ceil(3);
const WINDOW_ROWS: usize = ROWS / 3;
/// Windows are tried this many cells apart.
const STRIDE: usize = 3;

#[derive(Clone)]
pub struct Cells(pub [u128; ROWS]);

/// The cells of a rectangle.
pub struct Block {
    pub rows: Range<usize>,
    pub columns: u128,
}

impl Block {
    /// `area` is in shares of the screen. What is on screen at all takes at least one cell.
    pub fn of(area: Rect) -> Option<Self> {
        let span = |from: f64, to: f64, count: usize| {
            let first = ((from * count as f64).round() as usize).min(count - 1);
            let end = ((to * count as f64).round() as usize).clamp(first + 1, count);
            (to > from.max(0.0) && from < 1.0).then_some(first..end)
        };
        let columns = span(area.min.x, area.max.x, COLUMNS)?;
        Some(Self { rows: span(area.min.y, area.max.y, ROWS)?, columns: bits(columns) })
    }

    /// The most that the block covers of one window.
    pub fn share_of_window(&self) -> f64 {
        let width = (self.columns.count_ones() as usize).min(WINDOW_COLUMNS);
        share(width * self.rows.len().min(WINDOW_ROWS))
    }
}

impl Cells {
    pub const NONE: Self = Self([0; ROWS]);

    pub fn add(&mut self, other: &Self) {
        for (row, more) in self.0.iter_mut().zip(other.0) {
            *row |= more;
        }
    }

    /// Whether the cells cover more than this share of any window.
    pub fn exceed(&self, most: f64) -> bool {
        let count = |rows: &[u128], columns: u128| -> usize {
            rows.iter().map(|row| (row & columns).count_ones() as usize).sum()
        };
        let exceeds = |rows: &[u128]| {
            let lefts = (0..COLUMNS - WINDOW_COLUMNS + STRIDE).step_by(STRIDE);
            let mut windows = lefts.map(|left| bits(left..(left + WINDOW_COLUMNS).min(COLUMNS)));
            share(count(rows, u128::MAX)) > most
                && windows.any(|columns| share(count(rows, columns)) > most)
        };
        self.0.windows(WINDOW_ROWS).step_by(STRIDE).any(exceeds)
    }
}

fn share(cells: usize) -> f64 {
    cells as f64 / (WINDOW_COLUMNS * WINDOW_ROWS) as f64
}

fn bits(columns: Range<usize>) -> u128 {
    u128::MAX >> (COLUMNS - columns.len()) << columns.start
}

//! The well that pieces fall into, as one word of bits for each column.

use super::evaluator::Dialect;
use super::{Features, Placement, WIDTH, kernel};
use crate::Error;
use crate::error::refuse;

const FULL_ROW: i64 = (1 << WIDTH) - 1;

/// The filled cells between moves. No row is full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    /// Bit 0 is the floor.
    pub(super) columns: [u32; WIDTH],
    pub(super) height: u32,
}

/// What a dropped piece did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    /// The board once its full rows have gone.
    pub board: Board,
    /// How many rows went.
    pub lines: u32,
    /// The height of the middle of the piece, in half rows.
    pub(super) half_rows: u32,
    /// Rows removed, times the cells of the piece that were in them.
    pub(super) eroded: u32,
}

impl Board {
    /// The most rows that a board can have.
    pub const MAX_HEIGHT: usize = u32::BITS as usize;

    /// A board with nothing on it.
    pub fn empty(height: usize) -> Result<Self, Error> {
        match height {
            1..=Self::MAX_HEIGHT => Ok(Self { columns: [0; WIDTH], height: height as u32 }),
            _ => refuse!("a board is 1 to {} rows high, not {height}", Self::MAX_HEIGHT),
        }
    }

    /// A board from all its rows, floor first, in each of which bit 0 is the left column.
    pub fn from_rows(rows: &[i64]) -> Result<Self, Error> {
        let mut board = Self::empty(rows.len())?;
        for (row, &value) in rows.iter().enumerate() {
            if !(0..FULL_ROW).contains(&value) {
                refuse!("row {row} is {value}, but a row is 0 to 1022: ten columns, not all of them filled");
            }
            for (x, column) in board.columns.iter_mut().enumerate() {
                *column |= (value as u32 >> x & 1) << row;
            }
        }
        Ok(board)
    }

    /// The number of rows, filled or not.
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// The rows, as [`Self::from_rows`] takes them.
    pub fn rows(&self) -> impl Iterator<Item = u16> {
        (0..self.height)
            .map(|y| self.columns.iter().rfold(0, |row, column| row << 1 | (column >> y & 1) as u16))
    }

    /// The height of the highest column.
    #[inline(always)]
    pub(super) fn stack(&self) -> u32 {
        u32::BITS - self.columns.iter().fold(0, |all, column| all | column).leading_zeros()
    }

    /// Whether 16 bits hold each column, whatever piece is dropped.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    pub(super) fn fits_narrow_lanes(&self) -> bool {
        self.height.min(self.stack() + 4) <= u16::BITS
    }

    /// Drops a piece, unless it would stick out of the top.
    pub fn drop(&self, placement: Placement) -> Option<Landing> {
        kernel::land_one(self, placement)
    }

    /// The column and row of each cell of a dropped piece, before full rows are removed.
    pub fn resting_cells(&self, placement: Placement) -> Option<[(usize, usize); 4]> {
        let (shape, left) = placement.shape_and_column();
        let top_row = shape.cells.iter().map(|&(_, y)| usize::from(y)).max()?;
        let bottom = (self.drop(placement)?.half_rows as usize - top_row) / 2;
        Some(shape.cells.map(|(x, y)| (left + usize::from(x), bottom + usize::from(y))))
    }

    /// The board's features. The first two describe a move, so here they are 0.
    pub fn features(&self) -> Features {
        Features::from_counts(0, 0, kernel::survey_one(self, Dialect::Standard))
    }
}

//! The learned evaluator: a small neural network that rates a board by the risk of losing from it.
//!
//! The first layer is the sum of one table row for each input that is on. Two layers of clipped
//! rectified units lead to the score, which is minus the logarithm of the risk. All of it is in whole
//! numbers, so every engine plays the same games.

mod file;

use std::fmt;

use super::Board;
use super::kernel::{self, INPUTS};

/// The rows of a board that a network sees.
pub(super) const ROWS: u32 = 10;

/// The units of the two hidden layers.
pub(super) const FIRST: usize = 128;
pub(super) const SECOND: usize = 32;

/// The units that the scout uses, which fill a vector register.
pub(super) const GROUP: usize = 16;
pub(super) type Group = [i16; GROUP];

/// The placements of a piece that the scout passes on to the whole network.
pub(super) const SHORTLIST: usize = 4;

/// The binary places of a unit's value, and so of the first layer's weights.
pub(super) const UNIT_BITS: u32 = 9;

/// The binary places of the later layers' weights.
pub(super) const WEIGHT_BITS: u32 = 10;

/// The largest values of the units.
pub(super) const FIRST_CEILING: i16 = 8 << UNIT_BITS;
pub(super) const SECOND_CEILING: i32 = 32 << UNIT_BITS;

const SCORE_BITS: u32 = 12;
pub(super) const OUTPUT_SHIFT: u32 = UNIT_BITS + WEIGHT_BITS - SCORE_BITS;

/// A score that is higher by so much stands for half the risk.
pub(super) const HALVING: i32 = 1 << SCORE_BITS;

/// The [`risk`] of a game that is lost.
pub(super) const CERTAIN: i64 = 1 << 40;

/// With a power of two, an index that is cut to fit needs no check in the inner loop.
const TABLE_ROWS: usize = INPUTS.next_power_of_two();

/// On a tall board, the window rises so that the stack fills no more than so many of its rows.
const STACK_IN_VIEW: u32 = 6;

/// The weights from one input to the first layer.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Row<const UNITS: usize>(pub(super) [i16; UNITS]);

impl<const UNITS: usize> Row<UNITS> {
    fn table() -> Box<[Self; TABLE_ROWS]> {
        vec![Self([0; UNITS]); TABLE_ROWS].try_into().ok().expect("the vector has the array's length")
    }
}

/// For each two units of the first layer, their weights to each unit of the second.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Pairs(pub(super) [[[i16; 2]; SECOND]; FIRST / 2]);

/// The weights of a learned evaluator.
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// The first layer needs no bias, since every board has an input for its count of cells.
    first: Box<[Row<FIRST>; TABLE_ROWS]>,
    /// The first group of each row again, packed closely so that it stays in the cache.
    scout: Box<[Row<GROUP>; TABLE_ROWS]>,
    pub(super) scout_output: Group,
    pub(super) second: Pairs,
    pub(super) second_bias: [i32; SECOND],
    pub(super) output: [i32; SECOND],
    pub(super) output_bias: i32,
}

impl Network {
    /// The evaluator `net`.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("built-in.net")).expect("the built-in network is whole")
    }

    pub(super) fn zero() -> Self {
        Self {
            first: Row::table(),
            scout: Row::table(),
            scout_output: [0; GROUP],
            second: Pairs([[[0; 2]; SECOND]; FIRST / 2]),
            second_bias: [0; SECOND],
            output: [0; SECOND],
            output_bias: 0,
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, input: usize) -> &Row<FIRST> {
        &self.first[input % TABLE_ROWS]
    }

    #[inline(always)]
    pub(super) fn scout_row(&self, input: usize) -> &Group {
        &self.scout[input % TABLE_ROWS].0
    }

    #[inline(always)]
    pub(super) fn set_row(&mut self, input: usize, weights: [i16; FIRST]) {
        self.first[input].0 = weights;
        self.scout[input].0.copy_from_slice(&weights[..GROUP]);
    }

    /// The score of a board as it stands.
    pub(super) fn score(&self, board: &Board) -> i32 {
        kernel::score_board(board, self)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Network").finish_non_exhaustive()
    }
}

/// The [`ROWS`] rows that a network sees. One window serves a whole search, so its scores are comparable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Window {
    /// The rows of a tall board that are beneath the window.
    pub(super) base: u32,
    /// The solid rows that are imagined beneath a low board.
    pub(super) padding: u32,
}

impl Window {
    pub(super) fn on(board: &Board) -> Self {
        let base = board.stack().saturating_sub(STACK_IN_VIEW).min(board.height.saturating_sub(ROWS));
        Self { base, padding: ROWS.saturating_sub(board.height) }
    }
}

/// The risk that a score stands for, from 1 to [`CERTAIN`], to about one part in 5,000.
pub(super) fn risk(score: i32) -> i64 {
    let score = score.clamp(0, 40 * HALVING);
    let fraction = i64::from(score % HALVING);
    // This cubic is 2 to the power of minus the fraction, with 16 binary places.
    let cubic = [-2_590, 15_140, -45_318, 65_536]
        .into_iter()
        .fold(0, |sum, term| ((sum * fraction) >> SCORE_BITS) + term);
    (cubic * (CERTAIN >> 16)) >> (score / HALVING)
}

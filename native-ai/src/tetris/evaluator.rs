//! How good a move is: its nine features, and the weights or outside judge that score them.

use std::fmt::Debug;
use std::sync::Arc;

use super::{Board, Landing, Network, kernel};
use crate::Error;
use crate::error::refuse;

/// How many features a move has.
pub const FEATURES: usize = 9;

/// The features, in the order that every list of features or weights follows.
pub const FEATURE_NAMES: [&str; FEATURES] = [
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "holes",
    "wells",
    "hole_depth",
    "rows_with_holes",
    "diversity",
];

/// The features of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Features {
    /// Twice each feature, which makes the landing height a whole number.
    pub doubled: [i32; FEATURES],
}

impl Features {
    pub(super) fn from_counts(half_rows: u32, eroded: u32, board: [u32; kernel::BOARD_FEATURES]) -> Self {
        let mut doubled = [half_rows as i32, 2 * eroded as i32, 0, 0, 0, 0, 0, 0, 0];
        doubled[2..].iter_mut().zip(board).for_each(|(feature, count)| *feature = 2 * count as i32);
        Self { doubled }
    }

    /// The features themselves.
    pub fn values(&self) -> [f64; FEATURES] {
        self.doubled.map(|doubled| f64::from(doubled) / 2.0)
    }
}

/// Whose definitions of the features a set of weights was made for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Thiery and Scherrer's.
    Standard,
    /// Eroded cells are plain rows removed, and the top of the board is no column transition.
    ElTetris,
}

/// A weight for each feature, to two decimal places.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Weights {
    pub(super) hundredths: [i32; FEATURES],
    pub(super) dialect: Dialect,
}

impl Weights {
    /// The largest size of a weight. It keeps any board's score within 32 bits.
    pub(super) const LIMIT: f64 = 1000.0;

    /// The built-in evaluators, by name.
    pub const BUILT_IN: &[(&str, Self)] = &[
        // Pierre Dellacherie, in Fahey, "Tetris" (2003).
        ("dellacherie", Self::standard([-100, 100, -100, -100, -400, -100, 0, 0, 0])),
        // Islam El-Ashi (2011).
        (
            "el-tetris",
            Self { hundredths: [-450, 342, -322, -935, -790, -339, 0, 0, 0], dialect: Dialect::ElTetris },
        ),
        // Thiery and Scherrer (2009).
        ("bcts", Self::standard([-1263, 660, -922, -1977, -1308, -1049, -161, -2404, 0])),
        // Gabillon, Ghavamzadeh and Scherrer (2013), trained on 10x10 and on 10x20.
        ("dt10", Self::standard([-218, 242, -217, -331, 95, -222, -81, -965, 127])),
        ("dt20", Self::standard([-268, 138, -241, -632, 203, -271, -43, -948, 89])),
        // Our own, by noisy cross-entropy on 10x8 and then on 10x9.
        ("loco10", Self::standard([-543, 342, -518, -792, -421, -557, -300, -1435, 234])),
    ];

    const fn standard(hundredths: [i32; FEATURES]) -> Self {
        Self { hundredths, dialect: Dialect::Standard }
    }

    /// Rounds each weight, which is between -1000 and 1000, to two decimal places.
    pub fn new(values: [f64; FEATURES]) -> Result<Self, Error> {
        for (value, feature) in values.into_iter().zip(FEATURE_NAMES) {
            if !(-Self::LIMIT..=Self::LIMIT).contains(&value) {
                refuse!(
                    "the weight of {feature} is {value:?}, but a weight is between -{0} and {0}",
                    Self::LIMIT
                );
            }
        }
        Ok(Self::rounded(values))
    }

    pub(super) fn rounded(values: [f64; FEATURES]) -> Self {
        Self::standard(values.map(|value| (value * 100.0).round() as i32))
    }

    /// The weights themselves.
    pub fn values(&self) -> [f64; FEATURES] {
        self.hundredths.map(|hundredths| f64::from(hundredths) / 100.0)
    }

    /// The part of a score that comes from the move itself and not from the board it leaves.
    pub(super) fn score_of_move(&self, landing: &Landing) -> i32 {
        self.hundredths[0] * landing.half_rows as i32 + self.hundredths[1] * 2 * self.erosion(landing) as i32
    }

    fn erosion(&self, landing: &Landing) -> u32 {
        match self.dialect {
            Dialect::Standard => landing.eroded,
            Dialect::ElTetris => landing.lines,
        }
    }
}

/// An evaluator that is more than a weighted sum.
pub trait Judge: Debug + Send + Sync {
    /// How good it is to arrive at `board`; the highest score is played. When a search looks two
    /// pieces ahead, the first two features are totals over both pieces.
    fn score(&self, board: &Board, features: &Features) -> i32;
}

/// What scores the moves.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Evaluator {
    /// The weighted sum of the features.
    Weighted(Weights),
    /// Any function of the board and the features.
    Judged(Arc<dyn Judge>),
    /// A network's estimate of the risk that the move leaves.
    Learned(Arc<Network>),
}

impl Evaluator {
    /// The features of a move, as this evaluator defines them.
    pub(super) fn features(&self, landing: &Landing) -> Features {
        let (erosion, dialect) = match self {
            Self::Weighted(weights) => (weights.erosion(landing), weights.dialect),
            Self::Judged(_) | Self::Learned(_) => (landing.eroded, Dialect::Standard),
        };
        Features::from_counts(landing.half_rows, erosion, kernel::survey_one(&landing.board, dialect))
    }
}

//! The inner loop: drop a piece, remove full rows, measure the board and weigh it.
//!
//! The rules are written once, over [`Lanes`]. The portable engine runs them on one placement at a time,
//! and the AVX2 engine on 8 or 16, so the two cannot disagree about anything but a lane operation.
//! Code that is generic over lanes is always inlined and uses no closures, because only then is it
//! compiled with its caller's instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod landing;
mod lanes;
mod survey;

use std::ops::Range;

use super::evaluator::Dialect;
use super::placement::PLACEMENTS;
use super::{Board, FEATURES, Landing, Placement, Weights};
use landing::Surface;
use lanes::Lanes;
pub(super) use survey::BOARD_FEATURES;

/// Room for every placement, and for the spare lanes of a batch that starts at the last.
const SLOTS: usize = PLACEMENTS + 16;

/// The score of a placement that sticks out of the top.
pub(super) const NO_FIT: i32 = i32::MIN;

/// A score for each placement, by its index.
pub(super) type Scores = [i32; SLOTS];

pub(super) const NO_SCORES: Scores = [0; SLOTS];

/// The instructions that score placements. Every engine plays the same games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Engine(Instructions);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
}

impl Engine {
    /// Plain Rust, for any processor.
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// AVX2 if this processor has it, and otherwise the portable engine.
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(detected) = avx2::Detected::new() {
            return Self(Instructions::Avx2(detected));
        }
        Self::PORTABLE
    }

    /// `portable` or `avx2`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
        }
    }

    /// Scores a range of placements. Scores just past its end may be overwritten.
    pub(super) fn score(
        self,
        board: &Board,
        placements: Range<usize>,
        weights: &Weights,
        scores: &mut Scores,
    ) {
        match self.0 {
            Instructions::Portable => score::<u32>(&Surface::new(board), placements, weights, scores),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(detected) => detected.score(board, placements, weights, scores),
        }
    }
}

#[inline(always)]
fn score<L: Lanes>(surface: &Surface, placements: Range<usize>, weights: &Weights, scores: &mut Scores) {
    let mut first = placements.start;
    while first < placements.end {
        let landed = surface.land::<L>(first);
        if L::COUNT == 1 && landed.excess.any() {
            scores[first] = NO_FIT;
            first += 1;
            continue;
        }
        let cells = L::splat(surface.cells + 4) - landed.lines * L::splat(super::WIDTH as u32);
        let counts = survey::survey(&landed.columns, cells, surface.height, weights.dialect);
        let erosion = if weights.dialect == Dialect::ElTetris { landed.lines } else { landed.eroded };
        let mut doubled = [landed.half_rows; FEATURES];
        doubled[1] = erosion + erosion;
        for index in 0..BOARD_FEATURES {
            doubled[2 + index] = counts[index] + counts[index];
        }
        L::weigh(&doubled, &weights.hundredths, landed.excess, &mut scores[first..]);
        first += L::COUNT;
    }
}

pub(super) fn land_one(board: &Board, placement: Placement) -> Option<Landing> {
    let landed = Surface::new(board).land::<u32>(placement.index());
    (landed.excess == 0).then_some(Landing {
        board: Board { columns: landed.columns, ..*board },
        lines: landed.lines,
        half_rows: landed.half_rows,
        eroded: landed.eroded,
    })
}

pub(super) fn survey_one(board: &Board, dialect: Dialect) -> [u32; BOARD_FEATURES] {
    survey::survey(&board.columns, Surface::new(board).cells, board.height, dialect)
}

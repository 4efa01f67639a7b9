//! The inner loop: drop a piece, remove full rows, measure the board and weigh it.
//!
//! The rules are written once, over [`Lanes`]. The portable engine runs them on one placement at a time,
//! and AVX2 and NEON on 4 to 16, so engines cannot disagree about anything but a lane operation.
//! Code that is generic over lanes is always inlined and uses no closures, because only then is it
//! compiled with its caller's instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod inputs;
mod landing;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod neurons;
mod survey;

use std::ops::Range;

use super::evaluator::Dialect;
use super::network::{Group, Window};
use super::placement::PLACEMENTS;
use super::{Board, FEATURES, Landing, Network, Piece, Placement, Weights};
use inputs::Inputs;
pub(super) use inputs::{FIXED, HOLE_INPUTS, INPUTS};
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
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Engine {
    /// Plain Rust, for any processor.
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// AVX2 or NEON if this processor has it, and otherwise the portable engine.
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(detected) = avx2::Detected::new() {
            return Self(Instructions::Avx2(detected));
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Self(Instructions::Neon);
        }
        Self::PORTABLE
    }

    /// `portable`, `avx2` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => "neon",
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
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => {
                score_in_lanes::<neon::Narrow, neon::Wide>(board, placements, weights, scores)
            }
        }
    }

    /// Scores the placements of some pieces by a network.
    pub(super) fn rate(
        self,
        board: &Board,
        pieces: &[Piece],
        network: &Network,
        window: Window,
        scores: &mut Scores,
    ) {
        match self.0 {
            Instructions::Portable => {
                neurons::rate::<u32, Group>(&Surface::new(board), pieces, network, window, scores)
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(detected) => detected.rate(board, pieces, network, window, scores),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => rate_in_lanes::<neon::Narrow, neon::Wide, neon::Registers>(
                board, pieces, network, window, scores,
            ),
        }
    }

    /// Lets the compiler use this engine's instructions for whatever it inlines into `work`.
    pub(super) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(detected) => detected.vectorised(work),
            _ => work(),
        }
    }
}

/// Scores by weights in the narrowest lanes that hold the board.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn score_in_lanes<Narrow: Lanes, Wide: Lanes>(
    board: &Board,
    placements: Range<usize>,
    weights: &Weights,
    scores: &mut Scores,
) {
    /// So many placements left over are quicker in plain registers than in a batch of their own.
    const STRAGGLERS: usize = 1;
    let (surface, narrow) = (Surface::new(board), board.fits_narrow_lanes());
    let spare = placements.len() % if narrow { Narrow::COUNT } else { Wide::COUNT };
    let split = if spare <= STRAGGLERS { placements.end - spare } else { placements.end };
    if narrow {
        score::<Narrow>(&surface, placements.start..split, weights, scores);
    } else {
        score::<Wide>(&surface, placements.start..split, weights, scores);
    }
    score::<u32>(&surface, split..placements.end, weights, scores);
}

/// Scores by a network in the narrowest lanes that hold the board.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn rate_in_lanes<Narrow: Lanes, Wide: Lanes, U: neurons::Units>(
    board: &Board,
    pieces: &[Piece],
    network: &Network,
    window: Window,
    scores: &mut Scores,
) {
    let surface = Surface::new(board);
    if board.fits_narrow_lanes() {
        neurons::rate::<Narrow, U>(&surface, pieces, network, window, scores);
    } else {
        neurons::rate::<Wide, U>(&surface, pieces, network, window, scores);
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

/// A network's score for a board as it stands.
pub(super) fn score_board(board: &Board, network: &Network) -> i32 {
    neurons::score::<Group>(&inputs_of(board), 0, network)
}

/// Appends the inputs that are on for a board as it stands.
#[inline(always)]
pub(super) fn list_inputs(board: &Board, list: &mut Vec<usize>) {
    inputs_of(board).feed(0, list);
}

#[inline(always)]
fn inputs_of(board: &Board) -> Inputs {
    let mut inputs = Inputs::new();
    inputs.read(&board.columns, Window::on(board), 0);
    inputs
}

//! Tetris as the research literature plays it, and players for it.
//!
//! The board is ten columns wide. A piece is turned and shifted above the board and then falls straight
//! down, so every placement can be steered to. One that sticks out of the top, judged before full rows
//! are removed, does not fit; the game is lost when nothing fits.

mod board;
mod evaluator;
mod game;
mod kernel;
mod piece;
mod placement;
mod player;
mod random;
mod training;

#[cfg(test)]
mod tests;

pub use board::{Board, Landing};
pub use evaluator::{Evaluator, FEATURE_NAMES, FEATURES, Features, Judge, Weights};
pub use game::{Game, Series};
pub use kernel::Engine;
pub use piece::Piece;
pub use placement::Placement;
pub use player::{Deliberation, Player, Search};
pub use training::{Generation, Method, Regime, Training};

/// The columns of every board.
pub const WIDTH: usize = 10;

/// Why a board, a piece, a plan or a weight was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has no rows, or too many.
    #[error("a board is 1 to {most} rows high, not {0}", most = Board::MAX_HEIGHT)]
    Height(usize),
    /// A row has cells outside the board, or is full and so would have been removed.
    #[error("row {row} is {value}, but a row is 0 to 1022: ten columns, not all of them filled")]
    Row {
        /// Counted from 0 at the floor.
        row: usize,
        /// What it held.
        value: i64,
    },
    /// The text names no piece.
    #[error("a piece is one of I, O, T, S, Z, L and J, not \"{0}\"")]
    Piece(String),
    /// The keys steer to no placement.
    #[error("a plan is keys U, L and R that stay between the walls, then one D")]
    Plan,
    /// A weight is too large, or not a number.
    #[error("the weight of {feature} is {value}, but a weight is between -{limit} and {limit}", limit = Weights::LIMIT)]
    Weight {
        /// One of [`FEATURE_NAMES`].
        feature: &'static str,
        /// The weight that was given.
        value: f64,
    },
}

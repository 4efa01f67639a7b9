//! Tetris as the research literature plays it, and players for it.
//!
//! The board is ten columns wide. A piece is turned and shifted above the board and then falls straight
//! down, so every placement can be steered to. One that sticks out of the top, judged before full rows
//! are removed, does not fit; the game is lost when nothing fits.

mod board;
mod bytes;
mod evaluator;
mod game;
mod job;
mod kernel;
mod learning;
mod network;
mod piece;
mod placement;
mod player;
mod training;

#[cfg(test)]
mod tests;

pub use board::{Board, Landing};
pub use evaluator::{Evaluator, FEATURE_NAMES, FEATURES, Features, Judge, Weights};
pub use game::{Game, Series};
pub use job::{Candidate, Plan};
pub use kernel::Engine;
pub use learning::{Course, Learning};
pub use network::Network;
pub use piece::Piece;
pub use placement::Placement;
pub use player::{Player, Search};
pub use training::{Generation, Method, Regime, Training};

/// The columns of every board.
pub const WIDTH: usize = 10;

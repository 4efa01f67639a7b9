//! Games of two players who move in turn, and three searches that choose a move in any of them.
//!
//! A value is always a state's worth to the side that is to move in it, so a parent's value is the
//! greatest of its children's values negated (negamax). The searches never call a game. They ask for a
//! state to be described, and either [`Search::advance`] answers from a [`Game`], or the caller does.
//!
//! ```
//! use locobas_native_ai::game::{Method, Options, Search};
//!
//! // Nim: take 1 to 3 matches, and whoever takes the last wins.
//! let mut search = Search::new(10_u32, Options::new(Method::AlphaBeta, 10));
//! while let Some((&matches, _depth_left)) = search.next_state()? {
//!     if matches == 0 {
//!         search.set_value(-1.0)?;
//!     }
//!     for take in 1..=matches.min(3) {
//!         search.add_move(take, matches - take)?;
//!     }
//! }
//! assert_eq!(search.best(), Some((Some(&2), 1.0)));
//! # Ok::<(), locobas_native_ai::Error>(())
//! ```

mod mcts;
mod minimax;
mod search;

use std::fmt;
use std::str::FromStr;

pub use search::Search;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::{quoted, refuse};
use crate::search::DEFAULT_MEMORY;

/// The rules of a game, and a guess at who is ahead.
pub trait Game {
    /// A position, with whose turn it is.
    type State: Clone;
    /// A choice that a player has.
    type Move: Clone;

    /// Each legal move with the state after it, the likeliest first. There is none once the game is over.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (Self::Move, Self::State)>;

    /// What a state is worth to the side to move: the result if the game is over, or else an evaluation.
    fn value(&self, state: &Self::State) -> f64;
}

/// A way to choose a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// The whole tree to a depth, with nothing remembered.
    Minimax,
    /// Minimax's move and value, without the branches that cannot change them.
    #[default]
    AlphaBeta,
    /// Monte Carlo tree search: random playouts, steered towards the moves that have done well.
    Mcts,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Minimax, Self::AlphaBeta, Self::Mcts];

    fn name(self) -> &'static str {
        ["minimax", "alphabeta", "mcts"][self as usize]
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase().replace(['-', ' '], "");
        let Some(&method) = Self::ALL.iter().find(|method| method.name() == name) else {
            refuse!("{} is not a game search: choose from minimax, alphabeta, mcts", quoted(text));
        };
        Ok(method)
    }
}

/// How to search, and within what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The search to use.
    pub method: Method,
    /// The depth in moves of either side, or for [`Method::Mcts`] the number of playouts.
    pub limit: u32,
    /// The seed of the playouts.
    pub seed: u64,
    /// The bytes it may hold before it fails with [`Error::OutOfMemory`]. The default is that of
    /// [`search::Options`](crate::search::Options).
    pub memory_limit: usize,
    /// How many levels of the tree [`Search::branches`] keeps. The default is none.
    pub trace_depth: u32,
}

impl Options {
    /// A search by `method` to `limit`.
    pub fn new(method: Method, limit: u32) -> Self {
        Self { method, limit, seed: 0, memory_limit: DEFAULT_MEMORY, trace_depth: 0 }
    }
}

/// What a search found out about one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch<M> {
    /// The move.
    pub played: M,
    /// Its worth to the side that plays it.
    pub value: Value,
    /// The states described below it, or for [`Method::Mcts`] the playouts through it.
    pub effort: u64,
    /// The moves that alpha-beta pruned anywhere below it.
    pub pruned: u64,
    /// The other side's replies, down to [`Options::trace_depth`].
    pub replies: Vec<Branch<M>>,
}

/// How much a search knows of a move's worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// The minimax value, at the depth searched.
    Exactly(f64),
    /// The move is no better than one already found, so the search stopped here.
    AtMost(f64),
    /// The move is so good that the other side would not allow it, so the search stopped here.
    AtLeast(f64),
    /// The mean result of the playouts.
    Mean(f64),
    /// The move was never looked at.
    Unsearched,
}

impl Value {
    /// The value or its bound, unless the move was never looked at.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Exactly(value) | Self::AtMost(value) | Self::AtLeast(value) | Self::Mean(value) => {
                Some(value)
            }
            Self::Unsearched => None,
        }
    }
}

/// The other side's view of a value. Unlike the minus sign, it never makes a negative zero.
fn opposite(value: f64) -> f64 {
    0.0 - value
}

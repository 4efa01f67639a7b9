//! Searches and game players that know nothing of BASIC.
//!
//! A [`search::Problem`] is a start state, operators with preconditions, and a goal. Six general
//! searches work on any of them, and [`puzzle`], [`labyrinth`] and [`blocks`] each add a fast
//! optimal solver of their own. Every search is a [`search::Job`] that works in slices, so a caller
//! can keep a window alive between them, or cancel by dropping it. A
//! [`search::DrivenSearch`] is the same engines for a caller that describes its problem as it goes.
//!
//! [`game`] has minimax, alpha-beta and Monte Carlo tree search for any game of two players, and
//! [`connect4`] adds an exact solver.
//!
//! ```
//! use locobas_native_ai::puzzle::{PatternTables, Puzzle};
//! use locobas_native_ai::search::{Job, Options};
//!
//! let puzzle = Puzzle::new("083264175".parse()?, "123804765".parse()?)?;
//! let mut search = puzzle.search(Options::default(), &PatternTables::default());
//! while search.advance(10_000)?.is_pending() {
//!     // Draw a frame, or look at the keyboard.
//! }
//! assert_eq!(search.steps().unwrap().concat(), "DDRUULDR");
//! # Ok::<(), locobas_native_ai::Error>(())
//! ```

pub mod blocks;
pub mod connect4;
mod direction;
mod error;
pub mod game;
pub mod labyrinth;
pub mod puzzle;
mod random;
pub mod search;
pub mod table;
pub mod tetris;
pub mod tictactoe;

pub use direction::Direction;
pub use error::Error;
pub use random::Random;

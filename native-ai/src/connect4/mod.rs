//! Connect Four on seven columns and six rows: the rules, a player that searches to a depth, and an
//! exact solver.
//!
//! A score is for the side to move. It is 0 for a draw, and otherwise 22 less the number of stones that
//! the winner has played when it wins, negative for a loss. So a quick win and a slow loss score highest.
//!
//! ```
//! use locobas_native_ai::connect4::Solver;
//!
//! let mut solver = Solver::default();
//! solver.start("4455".parse()?);
//! while solver.advance(10_000).is_pending() {}
//! assert_eq!(solver.best(), Some((Some(3), 18)));
//! # Ok::<(), locobas_native_ai::Error>(())
//! ```

mod bitboard;
mod evaluation;
mod openings;
mod position;
mod solver;
mod table;
mod zugzwang;

pub use evaluation::ConnectFour;
pub use openings::drawn_openings;
pub use position::Position;
pub use solver::Solver;

/// The columns, which are numbered from 1 on the left.
pub const COLUMNS: u8 = 7;

/// The rows.
pub const ROWS: u8 = 6;

//! The solvers against reference values and against each other.

mod blocks;
mod connect4;
mod data;
mod game_trees;
mod graphs;
mod labyrinths;
mod puzzles;
mod saved;
mod searches;
mod tictactoe;

use locobas_native_ai::Direction;
use locobas_native_ai::search::Method;
use locobas_seeded::seeded;

/// Whether a method promises a shortest solution.
fn is_optimal(method: Method) -> bool {
    !matches!(method, Method::DepthFirst | Method::Greedy)
}

/// A step's change of column and row.
fn offset(step: &str) -> (isize, isize) {
    let direction = Direction::from_letter(step.parse().unwrap()).unwrap();
    [(0, -1), (0, 1), (-1, 0), (1, 0)][direction as usize]
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, locobas_native_ai::Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not mention {cause:?}");
}

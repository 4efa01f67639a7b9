//! The 8-puzzle and the 15-puzzle, solved optimally for any goal.

mod board;
mod patterns;
mod solver;
mod table_builder;

pub use board::Board;
pub use patterns::PatternTables;

use crate::error::refuse;
use crate::search::{Options, Problem, Search};
use crate::{Direction, Error};

/// The problem of sliding one [`Board`] into another. An operator is where the blank moves.
#[derive(Clone, Debug)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    /// For each tile and cell, the rows plus the columns to the tile's home. The blank counts 0.
    distances: [[u8; 16]; 16],
}

impl Puzzle {
    /// Fails if the boards differ in size.
    pub fn new(start: Board, goal: Board) -> Result<Self, Error> {
        if start.side() != goal.side() {
            refuse!("the start has {} tiles but the goal has {}", start.cells(), goal.cells());
        }
        let mut distances = [[0; 16]; 16];
        for (home, tile) in goal.tiles().enumerate().filter(|&(_, tile)| tile != 0) {
            distances[usize::from(tile)] = std::array::from_fn(|cell| goal.distance(cell, home) as u8);
        }
        Ok(Self { start, goal, distances })
    }

    /// Begins a search. The best method is IDA*, which turns to `tables` for a hard puzzle.
    pub fn search(self, options: Options, tables: &PatternTables) -> Search<Self> {
        Search::with_best(self, options, |puzzle| Box::new(solver::Solver::new(puzzle, tables)))
    }
}

impl Problem for Puzzle {
    type State = Board;
    type Operator = Direction;

    fn start(&self) -> Board {
        self.start
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }

    fn operators(&self, _: &Board) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter()
    }

    fn allows(&self, board: &Board, &direction: &Direction) -> bool {
        board.can_slide(direction)
    }

    fn apply(&self, board: &Board, &direction: &Direction) -> Board {
        board.slide(direction)
    }

    /// In the notation in which the start was written.
    fn state_text(&self, board: &Board) -> String {
        board.to_string()
    }

    fn operator_text(&self, direction: &Direction) -> String {
        direction.to_string()
    }

    /// The Manhattan distance.
    fn estimate(&self, board: &Board) -> u32 {
        board.tiles().enumerate().map(|(cell, tile)| u32::from(self.distances[usize::from(tile)][cell])).sum()
    }

    fn is_hopeless(&self) -> bool {
        self.start.parity() != self.goal.parity()
    }
}

//! Connect Four.

use std::fmt;
use std::str::FromStr;

use locobas_native_ai::Error;
use locobas_native_ai::connect4::{COLUMNS, ConnectFour, Position, ROWS, Solver, drawn_openings};

use super::{BoardGame, SLICE, Solved};
use crate::report::Style;

/// A position with the columns that led to it, since that is how it is written.
#[derive(Clone, Default)]
pub struct Connect4 {
    moves: String,
    position: Position,
}

impl FromStr for Connect4 {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self { position: text.parse()?, moves: text.trim().replace('-', "") })
    }
}

impl fmt::Display for Connect4 {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.moves.is_empty() { "-" } else { &self.moves })
    }
}

impl BoardGame for Connect4 {
    type Rules = ConnectFour;
    type Solver = Solver;

    const TITLE: &str = "Connect Four";
    const MOVE: &str = "column";
    const STYLE: Style = Style::Discs;
    const COLUMNS: usize = COLUMNS as usize;

    fn openings() -> Vec<Vec<u8>> {
        drawn_openings().map(|moves| moves.bytes().map(|digit| digit - b'0').collect()).collect()
    }

    fn state(&self) -> Position {
        self.position
    }

    fn cells(&self) -> Vec<char> {
        (1..=ROWS)
            .rev()
            .flat_map(|row| (1..=COLUMNS).map(move |column| self.position.cell(column, row)))
            .collect()
    }

    fn play(&self, column: u8) -> Result<Self, Error> {
        Ok(Self { position: self.position.play(column)?, moves: format!("{}{column}", self.moves) })
    }

    fn is_won(&self) -> bool {
        self.position.is_won()
    }

    fn solve<E>(&self, solver: &mut Solver, mut tick: impl FnMut(u64) -> Result<(), E>) -> Result<Solved, E> {
        solver.start(self.position);
        while solver.advance(SLICE).is_pending() {
            tick(solver.work())?;
        }
        let (best, score) = solver.best().unwrap_or_default();
        Ok(Solved { best, score, expanded: solver.expanded() })
    }
}

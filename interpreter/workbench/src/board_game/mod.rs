//! The built-in games of two players, as `solve`, `compare` and `match` all need them: a position with
//! its notation, its drawing and its perfect play.

mod connect4;
mod tictactoe;

use std::convert::Infallible;
use std::fmt::Display;
use std::str::FromStr;

pub use connect4::Connect4;
use locobas_native_ai::Error;
use locobas_native_ai::game::{self, Game, Search};
use locobas_native_ai::search::WORK_PER_MICROSECOND;

use crate::report::{Cell, Diagram, Grid, Kind, Style};

/// The work between two calls of a search's `tick`: about five milliseconds.
const SLICE: u64 = 5_000 * WORK_PER_MICROSECOND;

/// What a position comes to with perfect play.
#[derive(Clone, Copy)]
pub struct Solved {
    /// There is none if the game is over.
    pub best: Option<u8>,
    /// For the side to move. Its sign tells a win from a draw and a loss.
    pub score: i8,
    pub expanded: u64,
}

/// A general search of the game whose positions are `G`.
pub type GameSearch<G> = Search<<<G as BoardGame>::Rules as Game>::State, u8>;

/// A position, which is written as a player reads it. A move is a number from 1.
pub trait BoardGame: Clone + Default + Display + FromStr<Err = Error> + 'static {
    type Rules: Game<Move = u8> + Default;
    /// What perfect play remembers from one position to the next.
    type Solver: Default;

    const TITLE: &str;
    /// What the number of a move counts, such as "square".
    const MOVE: &str;
    const STYLE: Style;
    const COLUMNS: usize;

    /// Short openings that are drawn with best play.
    fn openings() -> Vec<Vec<u8>>;

    fn state(&self) -> <Self::Rules as Game>::State;

    /// `X`, `O` or `.`, by rows from the top left.
    fn cells(&self) -> Vec<char>;

    fn play(&self, played: u8) -> Result<Self, Error>;

    /// Whether the side that moved last has won.
    fn is_won(&self) -> bool;

    /// Plays perfectly. A long search calls `tick` now and then with its work so far, and ends if that fails.
    fn solve<E>(
        &self,
        solver: &mut Self::Solver,
        tick: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Solved, E>;

    /// The same, for a caller that never gives up.
    fn solve_fully(&self, solver: &mut Self::Solver, mut tick: impl FnMut()) -> Solved {
        let Ok(solved) = self.solve(solver, |_| {
            tick();
            Ok::<_, Infallible>(())
        });
        solved
    }

    /// Runs a general search to its end, with a `tick` as for [`solve`](Self::solve).
    fn search<E: From<Error>>(
        &self,
        options: game::Options,
        mut tick: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<GameSearch<Self>, E> {
        let mut search = Search::new(self.state(), options);
        while search.advance(&Self::Rules::default(), SLICE)?.is_pending() {
            tick(search.states())?;
        }
        Ok(search)
    }

    /// The legal moves, in rising order.
    fn moves(&self) -> Vec<u8> {
        let mut moves: Vec<_> =
            Self::Rules::default().moves(&self.state()).map(|(played, _)| played).collect();
        moves.sort_unstable();
        moves
    }

    fn is_over(&self) -> bool {
        self.moves().is_empty()
    }

    fn empty_cells(&self) -> usize {
        self.cells().into_iter().filter(|&cell| cell == '.').count()
    }

    fn side_to_move(&self) -> char {
        if (self.cells().len() - self.empty_cells()).is_multiple_of(2) { 'X' } else { 'O' }
    }

    /// The move that a player's answer names, and the position after it.
    fn play_answer(&self, answer: &str) -> Result<(u8, Self), String> {
        let played =
            answer.parse().map_err(|_| format!("the answer is not the number of a {}", Self::MOVE))?;
        Ok((played, self.play(played).map_err(|error| error.to_string())?))
    }

    /// The position, with a move marked in it if that move is legal.
    fn draw_move(&self, played: Option<u8>) -> Diagram {
        diagram(self, played.as_slice(), |cell, _| cell.marked = true)
    }

    /// The position after a series of moves, each with its number.
    fn draw_line(&self, line: &[u8]) -> Diagram {
        diagram(self, line, |cell, turn| cell.turn = Some(turn))
    }
}

/// "win", "draw" or "loss".
pub fn result_name(score: i8) -> &'static str {
    ["loss", "draw", "win"][(score.signum() + 1) as usize]
}

/// `label` is given the cell that each move fills, and the move's number.
fn diagram<G: BoardGame>(start: &G, line: &[u8], label: impl Fn(&mut Cell, usize)) -> Diagram {
    let kind = |symbol| match symbol {
        'X' => Kind::X,
        'O' => Kind::O,
        _ => Kind::Empty,
    };
    let mut cells: Vec<Cell> = start.cells().into_iter().map(|symbol| kind(symbol).into()).collect();
    let mut position = start.clone();
    for (turn, &played) in (1..).zip(line) {
        let Ok(next) = position.play(played) else { break };
        position = next;
        for (cell, symbol) in
            cells.iter_mut().zip(position.cells()).filter(|(cell, new)| cell.kind != kind(*new))
        {
            cell.kind = kind(symbol);
            label(cell, turn);
        }
    }
    let width = if line.len() < 10 { 3 } else { 4 };
    let text = |(cell, symbol): (&Cell, char)| match cell.turn {
        _ if cell.marked => format!("[{symbol}]"),
        Some(turn) => format!("{:width$}", format!(" {symbol}{turn}")),
        None => format!("{:width$}", format!(" {symbol}")),
    };
    let texts: Vec<_> = cells.iter().zip(position.cells()).map(text).collect();
    let picture: Vec<_> = texts.chunks(G::COLUMNS).map(<[_]>::concat).collect();
    Diagram { grid: Some(Grid { style: G::STYLE, columns: G::COLUMNS, cells }), ..picture.into() }
}

//! Tic-tac-toe.

use locobas_native_ai::Error;
use locobas_native_ai::tictactoe::{Board, TicTacToe};

use super::{BoardGame, Solved};
use crate::report::Style;

impl BoardGame for Board {
    type Rules = TicTacToe;
    type Solver = ();

    const TITLE: &str = "Tic-tac-toe";
    const MOVE: &str = "square";
    const STYLE: Style = Style::Marks;
    const COLUMNS: usize = 3;

    /// Every first move, alone and with each reply that keeps the draw.
    fn openings() -> Vec<Vec<u8>> {
        let lines =
            (1..=9).flat_map(|first| (1..=9).map(move |second| vec![first, second]).chain([vec![first]]));
        let end = |line: &Vec<u8>| line.iter().try_fold(Self::default(), |board, &square| board.play(square));
        lines.filter(|line| end(line).is_ok_and(|board| board.value() == 0)).collect()
    }

    fn state(&self) -> Self {
        *self
    }

    fn cells(&self) -> Vec<char> {
        self.to_string().chars().collect()
    }

    fn play(&self, square: u8) -> Result<Self, Error> {
        Self::play(*self, square)
    }

    fn is_won(&self) -> bool {
        Self::is_won(*self)
    }

    /// The answer comes from a table, so nothing is expanded.
    fn solve<E>(&self, (): &mut (), _: impl FnMut(u64) -> Result<(), E>) -> Result<Solved, E> {
        Ok(Solved { best: self.best_square(), score: self.value(), expanded: 0 })
    }
}

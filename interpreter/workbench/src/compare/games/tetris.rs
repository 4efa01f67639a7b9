//! Tetris positions from one game, and the native two-piece choice in each.

use locobas_native_ai::tetris::{Board, Game, Piece, Placement, Player, Search, WIDTH};

use super::symbols;
use crate::compare::{Position, Verdict};
use crate::drawing::Picture;
use crate::evaluators::Catalogue;

const POSITIONS: usize = 100;
const HEIGHT: usize = 20;
const SEED: u64 = 1986;

/// So many pieces fall between one position and the next.
const SPACING: usize = 3;

struct Turn {
    board: Board,
    piece: Piece,
    next: Piece,
    native: Player,
}

pub(super) fn positions() -> Vec<Box<dyn Position>> {
    let player = |search| Player::new(Catalogue::default().chosen().clone(), search);
    // Without a preview the stack grows rougher, which makes better questions.
    let (builder, native) = (player(Search::One), player(Search::Two));
    let mut game = Game::new(Board::empty(HEIGHT).expect("the height is allowed"), SEED);
    let turn = |_| {
        for _ in 0..SPACING {
            game.play(&builder);
        }
        let [piece, next] = game.pieces();
        Box::new(Turn { board: *game.board(), piece, next, native: native.clone() }) as _
    };
    (0..POSITIONS).map(turn).collect()
}

impl Turn {
    fn placement(&self, answer: &str) -> Result<Placement, String> {
        let keys = symbols(answer).collect::<String>().to_ascii_uppercase();
        Placement::from_keys(self.piece, &keys).map_err(|error| error.to_string())
    }
}

impl Position for Turn {
    fn lines(&self) -> Vec<String> {
        let rows: Vec<_> = self.board.rows().map(|row| row.to_string()).collect();
        vec![rows.join(","), self.piece.to_string(), self.next.to_string()]
    }

    fn best(&self) -> String {
        self.native.choose(&self.board, self.piece, Some(self.next)).expect("the stacks are low").keys()
    }

    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String> {
        Ok(if self.placement(answer)? == self.placement(best)? {
            Verdict::Optimal
        } else {
            Verdict::Worse(format!("not the native place for {}, with {} next", self.piece, self.next))
        })
    }

    fn draw(&self, answer: &str) -> Picture {
        let dropped = self.placement(answer).ok().and_then(|placement| self.board.resting_cells(placement));
        let rows: Vec<_> = self.board.rows().collect();
        let cell = |x, y: usize| match rows[y] >> x & 1 {
            _ if dropped.is_some_and(|cells| cells.contains(&(x, y))) => "##",
            1 => "[]",
            _ => " .",
        };
        let stack = rows.iter().take_while(|&&row| row != 0).count();
        let row = |y| format!("|{}|", (0..WIDTH).map(|x| cell(x, y)).collect::<String>());
        (0..HEIGHT.min(stack + 4)).rev().map(row).chain([format!("+{}+", "--".repeat(WIDTH))]).collect()
    }
}

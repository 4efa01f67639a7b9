//! Every position in which there is a move to make.

use locobas_native_ai::tictactoe::Board;
use serde_json::Value;

use crate::compare::{Position, Verdict};
use crate::drawing::{self, Picture};

pub(super) fn positions() -> Vec<Box<dyn Position>> {
    Board::live_positions().into_iter().map(|board| Box::new(board) as _).collect()
}

impl Position for Board {
    fn lines(&self) -> Vec<String> {
        vec![self.to_string()]
    }

    fn best(&self) -> String {
        self.best_square().unwrap_or(0).to_string()
    }

    fn judge(&self, answer: &str, _: &str) -> Result<Verdict, String> {
        let square = answer.parse().map_err(|_| "the answer is not the number of a square")?;
        let value = self.rate(square).map_err(|error| error.to_string())?;
        let result = |value: i8| ["a loss", "a draw", "a win"][(value + 1) as usize];
        Ok(match self.value() {
            best if best == value => Verdict::Optimal,
            best => Verdict::Worse(format!("it turns {} into {}", result(best), result(value))),
        })
    }

    fn draw(&self, answer: &str) -> Picture {
        drawing::tictactoe(*self, answer.parse().ok())
    }

    fn json(&self, answer: &str) -> Value {
        answer.parse::<u8>().map_or_else(|_| answer.into(), Value::from)
    }
}

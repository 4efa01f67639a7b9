//! A position of a board game as a question, and the judging of a move by perfect play.

use serde_json::Value;

use crate::board_game::{BoardGame, result_name};
use crate::compare::{Fault, Position, Verdict};
use crate::report::Diagram;

pub(super) struct Turn<G>(pub(super) G);

impl<G: BoardGame> Position for Turn<G> {
    fn lines(&self) -> Vec<String> {
        vec![self.0.to_string()]
    }

    fn best(&self) -> String {
        self.0.solve_fully(&mut G::Solver::default(), || ()).best.unwrap_or(0).to_string()
    }

    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String> {
        let (played, after) = self.0.play_answer(answer)?;
        if answer == best {
            return Ok(Verdict::Optimal);
        }
        let mut solver = G::Solver::default();
        let mut solve = |position: &G| position.solve_fully(&mut solver, || ());
        let (possible, kept) = (solve(&self.0).score.signum(), -solve(&after).score.signum());
        if kept == possible {
            return Ok(Verdict::Optimal);
        }
        let (mut line, mut position) = (Vec::new(), after.clone());
        while let Some(best) = solve(&position).best {
            position = position.play(best).map_err(|error| error.to_string())?;
            line.push(best);
        }
        let (opponent, reply) = (after.side_to_move(), line.first().copied().unwrap_or(0));
        let punishment = match line.len().div_ceil(2) {
            _ if kept == 0 => format!("{opponent} answers {reply} and holds the draw."),
            1 => format!("{opponent} answers {reply} and wins at once."),
            moves => {
                let line = line.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
                format!("{opponent} answers {reply} and wins in {moves} moves: {line}.")
            }
        };
        Ok(Verdict::Worse(Fault {
            reason: format!("it turns a {} into a {}", result_name(possible), result_name(kept)),
            punishment: Some(punishment),
            outcome: Some(self.0.draw_line(&[&[played], &line[..]].concat()).captioned("What follows")),
            line,
            ..Fault::default()
        }))
    }

    fn draw(&self, answer: &str) -> Diagram {
        self.0.draw_move(answer.parse().ok())
    }

    fn json(&self, answer: &str) -> Value {
        answer.parse::<u8>().map_or_else(|_| answer.into(), Value::from)
    }
}

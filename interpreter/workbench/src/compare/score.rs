//! What one player made of its positions. The fields are those of the JSON.

use serde::Serialize;
use serde_json::Value;

use super::{Fault, Question, Survival, Verdict};
use crate::players::NoAnswer;
use crate::report::Diagram;

/// The most characters of an answer that a caption quotes.
const CAPTION_LENGTH: usize = 60;

#[derive(Default, Serialize)]
pub(super) struct Score {
    pub(super) program: String,
    pub(super) positions: usize,
    pub(super) optimal: usize,
    pub(super) illegal: usize,
    pub(super) excess_moves: usize,
    /// The native player has none.
    pub(super) cpc_seconds: f64,
    /// The native player's time on these same positions.
    pub(super) native_seconds: f64,
    #[serde(flatten)]
    pub(super) games: Option<Games>,
    /// The mean of [`Fault::loss`] over the legal answers, in a game that has such losses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mean_loss: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) survival: Option<Survival>,
    pub(super) mistakes: Vec<Mistake>,
}

/// The results of a player that plays whole games.
#[derive(Default, Serialize)]
pub(super) struct Games {
    pub(super) games: usize,
    pub(super) wins: usize,
    pub(super) draws: usize,
    pub(super) losses: usize,
}

#[derive(Serialize)]
pub(super) struct Mistake {
    position: String,
    played: Value,
    best: Value,
    #[serde(flatten)]
    pub(super) fault: Fault,
    /// What was played, and what was best.
    #[serde(skip)]
    pub(super) diagrams: [Diagram; 2],
}

impl Score {
    pub(super) fn new(program: &str) -> Self {
        Self { program: program.to_owned(), ..Self::default() }
    }

    /// Judges an answer, or the lack of one.
    pub(super) fn record(&mut self, question: &Question, answer: Result<String, NoAnswer>) {
        let Question { position, best, native_seconds } = question;
        self.positions += 1;
        self.native_seconds += native_seconds;
        let verdict =
            answer.as_ref().map_err(NoAnswer::to_string).and_then(|answer| position.judge(answer, best));
        let fault = match verdict {
            Ok(Verdict::Optimal) => return self.optimal += 1,
            Ok(Verdict::Worse(fault)) => fault,
            Err(reason) => {
                self.illegal += 1;
                Fault { reason: format!("illegal: {reason}"), ..Fault::default() }
            }
        };
        self.excess_moves += fault.excess_moves;
        let diagram = |role: &str, answer: &str| {
            let quoted: String = answer.chars().take(CAPTION_LENGTH).collect();
            let more = if quoted.len() < answer.len() { "..." } else { "" };
            position.draw(answer).captioned(format!("{role} {quoted}{more}"))
        };
        let played =
            answer.as_ref().map_or_else(|_| diagram("No answer", ""), |answer| diagram("Played", answer));
        self.mistakes.push(Mistake {
            position: position.lines().join("\n"),
            played: answer.map_or(Value::Null, |answer| position.json(&answer)),
            best: position.json(best),
            fault,
            diagrams: [played, diagram("Best", best)],
        });
    }

    /// A game of survival has no one right answer, so its mistakes are also weighed by their size.
    pub(super) fn add_survival(&mut self, survival: Option<Survival>) {
        let legal = self.positions - self.illegal;
        let total = self.mistakes.iter().filter_map(|made| made.fault.loss).fold(0.0, |sum, loss| sum + loss);
        self.mean_loss = (survival.is_some() && legal > 0).then(|| total / legal as f64);
        self.survival = survival;
    }
}

//! What one player made of its positions. The fields are those of the JSON.

use locobas_machine::Micros;
use serde::Serialize;
use serde_json::Value;

use super::player::NoAnswer;
use super::{Question, Verdict};
use crate::amounts::count;
use crate::drawing::{Picture, captioned};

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
    pub(super) reason: String,
    /// What was played, and what was best.
    #[serde(skip)]
    pub(super) pictures: [Picture; 2],
}

impl Score {
    pub(super) fn new(program: &str) -> Self {
        Self { program: program.to_owned(), ..Self::default() }
    }

    pub(super) fn add_cpc_time(&mut self, time: Micros) {
        self.cpc_seconds = (self.cpc_seconds * 1e6 + time as f64).round() / 1e6;
    }

    /// Judges an answer, or the lack of one.
    pub(super) fn record(&mut self, question: &Question, answer: Result<String, NoAnswer>) {
        let Question { position, best, native_seconds } = question;
        self.positions += 1;
        self.native_seconds += native_seconds;
        let verdict =
            answer.as_ref().map_err(NoAnswer::to_string).and_then(|answer| position.judge(answer, best));
        let reason = match verdict {
            Ok(Verdict::Optimal) => return self.optimal += 1,
            Ok(Verdict::Longer(excess)) => {
                self.excess_moves += excess;
                format!("{} too many", count(excess, "move"))
            }
            Ok(Verdict::Worse(reason)) => reason,
            Err(reason) => {
                self.illegal += 1;
                format!("illegal: {reason}")
            }
        };
        let picture = |role: &str, answer: &str| {
            let quoted: String = answer.chars().take(CAPTION_LENGTH).collect();
            let more = if quoted.len() < answer.len() { "..." } else { "" };
            captioned(format!("{role} {quoted}{more}"), position.draw(answer))
        };
        let played =
            answer.as_ref().map_or_else(|_| picture("No answer", ""), |answer| picture("Played", answer));
        self.mistakes.push(Mistake {
            position: position.lines().join("\n"),
            played: answer.map_or(Value::Null, |answer| position.json(&answer)),
            best: position.json(best),
            reason,
            pictures: [played, picture("Best", best)],
        });
    }
}

//! Runs BASIC players and the native one on the same positions, and judges their answers.
//!
//! A game is a module of `games` and a row of [`GAMES`]. It supplies [`Position`]s, and everything
//! else here is common: running the players, keeping score and reporting.

mod allowance;
mod games;
mod html;
mod listing_1986;
mod report;
mod score;
mod session;

use std::time::{Duration, Instant};

use locobas_machine::Micros;
use serde_json::Value;

pub(crate) use games::GAMES;

use crate::drawing::Picture;
use crate::progress::Progress;
use crate::source::Source;
use allowance::Allowance;
use score::Score;
use session::Session;

pub(crate) struct Game {
    /// Its name on the command line.
    pub(crate) name: &'static str,
    /// Its name in a heading.
    title: &'static str,
    /// The built-in program that plays when no other is named.
    pub(crate) player: &'static str,
    /// The same positions on every run, and small enough for a CPC.
    positions: fn() -> Vec<Box<dyn Position>>,
}

/// One question for a player. Answers are text, as a BASIC player prints them.
trait Position {
    /// The lines that a player reads.
    fn lines(&self) -> Vec<String>;

    /// The native player's answer, worked out afresh, for this is what gets timed.
    fn best(&self) -> String;

    /// How good a legal answer is beside the `best` one, or else why it is illegal.
    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String>;

    /// The position, with an answer drawn in where it makes sense. The answer may be nonsense.
    fn draw(&self, answer: &str) -> Picture;

    /// How an answer appears in JSON.
    fn json(&self, answer: &str) -> Value {
        answer.into()
    }
}

/// The judgement of a legal answer.
enum Verdict {
    Optimal,
    /// It reaches the goal with so many moves too many.
    Longer(usize),
    /// It is worse in some other way, which the text gives.
    Worse(String),
}

/// The scores of the BASIC players, and last the native one's.
pub(crate) struct Comparison {
    title: &'static str,
    scores: Vec<Score>,
}

impl Comparison {
    /// `max_time` is the CPC time allowed for a position, and `patience` the host's time for a player.
    pub(crate) fn run(game: &Game, players: &[Source], max_time: Option<Micros>, patience: Duration) -> Self {
        let questions: Vec<_> = (game.positions)().into_iter().map(Question::new).collect();
        let score = |player: &Source| match Allowance::new(max_time, patience) {
            allowance if game.name == "tictactoe" && listing_1986::is_one(&player.program) => {
                listing_1986::play_every_game(player, allowance)
            }
            allowance => ask_all(player, &questions, allowance),
        };
        let mut native = Score::new("native");
        for question in &questions {
            native.record(question, Ok(question.best.clone()));
        }
        Self { title: game.title, scores: players.iter().map(score).chain([native]).collect() }
    }
}

/// A position with the native answer, and the host's time for finding it.
struct Question {
    position: Box<dyn Position>,
    best: String,
    native_seconds: f64,
}

impl Question {
    fn new(position: Box<dyn Position>) -> Self {
        let started = Instant::now();
        let best = position.best();
        Self { position, best, native_seconds: started.elapsed().as_secs_f64() }
    }
}

/// Runs a player afresh for each question.
fn ask_all(player: &Source, questions: &[Question], mut allowance: Allowance) -> Score {
    let (mut score, mut progress) = (Score::new(&player.name), Progress::new());
    for (index, question) in questions.iter().enumerate() {
        let mut show = || progress.show(|| player.name.clone(), Some(index as f32 / questions.len() as f32));
        let mut session = Session::new(&player.program, &mut show);
        let answer = session.answer(&question.position.lines(), &mut allowance);
        score.add_cpc_time(session.elapsed());
        score.record(question, answer);
    }
    score
}

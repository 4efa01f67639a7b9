//! Runs BASIC players and the native one on the same positions, and judges their answers.
//!
//! A game is a module of `games` and a row of [`GAMES`]. It supplies [`Position`]s, and everything
//! else here is common: running the players, keeping score and reporting.

mod allowance;
mod games;
mod html;
mod listing_1986;
mod player;
mod report;
mod score;

use locobas_machine::Micros;
use serde_json::Value;

pub use games::GAMES;

use crate::drawing::Picture;
use crate::program::ProgramFile;
use crate::time::{HostClock, to_seconds};
use allowance::Allowance;
use player::Player;
use score::Score;

/// Takes what is going on and, if that is known, what fraction of it is done.
pub type ShowProgress<'a> = &'a mut dyn FnMut(&str, Option<f32>);

pub struct Game {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a heading.
    title: &'static str,
    /// The built-in program that plays when no other is named.
    pub player: &'static str,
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
pub struct Comparison {
    title: &'static str,
    scores: Vec<Score>,
}

impl Comparison {
    /// `max_time` is the CPC time allowed for a position, and `time_limit` the host's time for a player.
    pub fn run(
        game: &Game,
        players: &[ProgramFile],
        max_time: Option<Micros>,
        time_limit: Micros,
        host: &dyn HostClock,
        progress: ShowProgress,
    ) -> Self {
        let questions: Vec<_> = (game.positions)().into_iter().map(|it| Question::new(it, host)).collect();
        let score = |player: &ProgramFile| match Allowance::new(max_time, host.now() + time_limit) {
            allowance if game.name == "tictactoe" && listing_1986::is_one(&player.program) => {
                listing_1986::play_every_game(player, allowance, host, progress)
            }
            allowance => ask_all(player, &questions, allowance, host, progress),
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
    fn new(position: Box<dyn Position>, host: &dyn HostClock) -> Self {
        let started = host.now();
        let best = position.best();
        Self { position, best, native_seconds: to_seconds(host.now() - started) }
    }
}

/// Runs a player afresh for each question.
fn ask_all(
    player: &ProgramFile,
    questions: &[Question],
    mut allowance: Allowance,
    host: &dyn HostClock,
    progress: ShowProgress,
) -> Score {
    let mut score = Score::new(&player.name);
    for (index, question) in questions.iter().enumerate() {
        let mut heartbeat = || {
            progress(&player.name, Some(index as f32 / questions.len() as f32));
            host.now()
        };
        let mut run = Player::new(&player.program, &mut heartbeat);
        let answer = run.answer(&question.position.lines(), &mut allowance);
        score.add_cpc_time(run.elapsed());
        score.record(question, answer);
    }
    score
}

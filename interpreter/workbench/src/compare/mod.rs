//! Runs BASIC players and the native one on the same positions, and judges their answers.
//!
//! A game is a module of `games` and a row of [`GAMES`]. It supplies [`Position`]s, and everything
//! else here is common: running the players, keeping score and reporting.

mod games;
mod report;
mod score;

use locobas_native_ai::tetris::Evaluator;
use serde::Serialize;
use serde_json::Value;

pub use games::GAMES;

use crate::evaluators::Catalogue;
use crate::players::{BasicPlayer, Limits, Monitor};
use crate::program::ProgramFile;
use crate::report::Diagram;
use crate::time::to_seconds;
use score::Score;

/// Only Tetris has a use for the evaluator.
type Positions = fn(&Evaluator) -> Vec<Box<dyn Position>>;

/// Scores a listing that holds a conversation of its own and cannot be given a position, if it is one.
type WholeGames = fn(&ProgramFile, Limits, &mut Monitor) -> Option<Score>;

/// Measures how long a player lasts. No player means the native one.
type Survive = fn(Option<&mut BasicPlayer>, &Evaluator, &mut Monitor) -> Survival;

pub struct Game {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in a heading.
    pub title: &'static str,
    /// What a player reads and answers, in a sentence.
    pub protocol: &'static str,
    /// The built-in program that plays when no other is named.
    pub player: &'static str,
    /// The same positions on every run, and small enough for a CPC.
    positions: Positions,
    whole_games: Option<WholeGames>,
    survival: Option<Survive>,
}

impl Game {
    /// A game in which a player is judged on its positions alone.
    const fn of_positions(
        name: &'static str,
        title: &'static str,
        protocol: &'static str,
        player: &'static str,
        positions: Positions,
    ) -> Self {
        Self { name, title, protocol, player, positions, whole_games: None, survival: None }
    }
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
    fn draw(&self, answer: &str) -> Diagram;

    /// How an answer appears in JSON.
    fn json(&self, answer: &str) -> Value {
        answer.into()
    }
}

/// The judgement of a legal answer.
enum Verdict {
    Optimal,
    Worse(Fault),
}

/// What is wrong with an answer. The serialised fields are those of a mistake in the JSON.
#[derive(Default, Serialize)]
struct Fault {
    reason: String,
    /// What comes of it, in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    punishment: Option<String>,
    /// The moves that follow it with best play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<u8>,
    /// How far it falls short of the best answer by the native evaluator's score.
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<f64>,
    /// Its place among all the answers, the best being first.
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    #[serde(skip)]
    excess_moves: usize,
    /// The position after the punishment.
    #[serde(skip)]
    outcome: Option<Diagram>,
}

/// How long a player lasts in a game that it can only lose.
#[derive(Serialize)]
struct Survival {
    /// The lines removed in each game.
    lines: Vec<u64>,
    mean: f64,
    standard_error: f64,
    /// A game ends when the stack is higher than this, or when it has so many lines.
    rows: usize,
    max_lines: u64,
}

/// The scores of the BASIC players, and last the native one's.
pub struct Comparison {
    title: &'static str,
    scores: Vec<Score>,
}

impl Comparison {
    pub fn run(game: &Game, players: &[ProgramFile], limits: Limits, monitor: &mut Monitor) -> Self {
        Self::run_against(Catalogue::default().chosen(), game, players, limits, monitor)
    }

    /// The same, with another evaluator for the native Tetris player.
    pub fn run_against(
        evaluator: &Evaluator,
        game: &Game,
        players: &[ProgramFile],
        limits: Limits,
        monitor: &mut Monitor,
    ) -> Self {
        monitor.set("Solving the positions", None);
        let questions: Vec<_> =
            (game.positions)(evaluator).into_iter().map(|it| Question::new(it, monitor)).collect();
        let mut scores = Vec::new();
        for file in players {
            let whole_games = game.whole_games.and_then(|play| play(file, limits, monitor));
            scores.push(
                whole_games.unwrap_or_else(|| ask_all(game, evaluator, file, &questions, limits, monitor)),
            );
        }
        let mut native = Score::new("native");
        for question in &questions {
            native.record(question, Ok(question.best.clone()));
        }
        monitor.set("native", None);
        native.add_survival(game.survival.map(|survive| survive(None, evaluator, monitor)));
        scores.push(native);
        Self { title: game.title, scores }
    }
}

/// A position with the native answer, and the host's time for finding it.
struct Question {
    position: Box<dyn Position>,
    best: String,
    native_seconds: f64,
}

impl Question {
    fn new(position: Box<dyn Position>, monitor: &mut Monitor) -> Self {
        monitor.tick();
        let started = monitor.now();
        let best = position.best();
        Self { position, best, native_seconds: to_seconds(monitor.now() - started) }
    }
}

fn ask_all(
    game: &Game,
    evaluator: &Evaluator,
    file: &ProgramFile,
    questions: &[Question],
    limits: Limits,
    monitor: &mut Monitor,
) -> Score {
    let (mut score, mut player) = (Score::new(&file.name), BasicPlayer::new(&file.program, limits));
    for (index, question) in questions.iter().enumerate() {
        monitor.set(&file.name, Some(index as f32 / questions.len() as f32));
        score.record(question, player.ask(&question.position.lines(), monitor));
    }
    score.cpc_seconds = to_seconds(player.cpc_time());
    monitor.set(&format!("{}: playing whole games", file.name), None);
    score.add_survival(game.survival.map(|survive| survive(Some(&mut player), evaluator, monitor)));
    score
}

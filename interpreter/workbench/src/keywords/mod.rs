//! The keywords of the native AI: what they remember, and how they read their arguments.

mod blocks;
mod connect4;
mod game;
mod maze;
mod puzzle;
mod rows;
mod saved;
mod search;
mod solution;
mod table;
mod tetris;
mod tictactoe;

use std::ops::RangeInclusive;

use locobas_basic::extension::{Call, Failure, Outcome};
use locobas_basic::{ErrorCode, Interpreter};
use locobas_machine::disc::Disc;
use locobas_native_ai::puzzle::PatternTables;
use locobas_native_ai::search::Method;
use locobas_native_ai::table::Table;
use locobas_native_ai::{Error, Random};

use crate::evaluators::Catalogue;
pub(crate) use saved::SavedAi;
use solution::{Effort, Solution};
use tetris::Tetris;

/// The memory of a search that a listing drives. It is reached in reasonable time, even at BASIC's pace.
const LISTING_MEMORY: usize = 64 << 20;

/// A CPC just switched on, with `disc` in drive A and the AI keywords installed.
pub fn interpreter(disc: Box<dyn Disc>) -> Interpreter {
    interpreter_with(disc, Catalogue::default())
}

/// The same, with the Tetris evaluators that the user has loaded.
pub fn interpreter_with(disc: Box<dyn Disc>, evaluators: Catalogue) -> Interpreter {
    let mut interpreter = Interpreter::new(disc);
    interpreter.install_checked(Ai { tetris: Tetris::new(evaluators), ..Ai::default() }, rows::COMMANDS);
    interpreter
}

/// What the keywords remember. Like a CPC's extensions, it outlasts RUN and NEW. A copy is cheap.
#[derive(Default)]
pub(crate) struct Ai {
    method: Method,
    patterns: PatternTables,
    table: Table,
    tetris: Tetris,
    /// The last search of a problem that came to its end.
    solution: Option<Solution>,
    /// The effort of the latest search, of a problem or of a game.
    effort: Effort,
    search: search::Stage,
    game: game::Game,
}

/// A search is charged for the tables that it builds, so a copy must not gain those that the original builds later.
impl Clone for Ai {
    fn clone(&self) -> Self {
        Self {
            method: self.method,
            patterns: self.patterns.snapshot(),
            table: self.table.clone(),
            tetris: self.tetris.clone(),
            solution: self.solution.clone(),
            effort: self.effort,
            search: self.search.clone(),
            game: self.game.clone(),
        }
    }
}

type Reply = Result<Outcome<Ai>, Failure>;

/// The CPC's error for one of the native AI's.
fn refusal(error: Error) -> Failure {
    if is_over_limit(&error) { Failure::new(ErrorCode::MemoryFull, error) } else { Failure::improper(error) }
}

fn is_over_limit(error: &Error) -> bool {
    matches!(error, Error::OutOfMemory { .. } | Error::TooManyStates { .. })
}

/// A numeric argument that may be left out.
fn number_or(call: &Call, index: usize, default: f64) -> Result<f64, Failure> {
    if index < call.count() { call.number(index) } else { Ok(default) }
}

/// A string argument, read as a board, a world or a name.
fn parsed<T: std::str::FromStr<Err = Error>>(call: &Call, index: usize) -> Result<T, Failure> {
    call.text(index)?.parse().map_err(refusal)
}

/// A numeric argument, rounded, which a message calls `name`.
fn whole(call: &Call, index: usize, name: &str, range: RangeInclusive<usize>) -> Result<usize, Failure> {
    let (value, (least, most)) = (call.number(index)?.round(), range.into_inner());
    if !(least as f64..=most as f64).contains(&value) {
        return Err(Failure::improper(format!(
            "{name} must be from {least} to {most}, not {}",
            brief(value)
        )));
    }
    Ok(value as usize)
}

/// A whole number for a message.
fn brief(number: f64) -> String {
    if number.abs() < 1e9 { number.to_string() } else { format!("{number:.1E}") }
}

/// A generator seeded by the next RND.
fn random(call: &mut Call) -> Random {
    Random::new(call.random().to_bits())
}

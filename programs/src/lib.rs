//! The BASIC listings built into locobas. To add one, save it as `NAME.bas` in this crate and give it a row.

mod exercise;
mod lessons;

pub use exercise::Exercise;
pub use lessons::{LESSONS, Lesson};

/// A listing that `locobas run` finds by name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the user types.
    pub name: &'static str,
    /// One line for `locobas programs`.
    pub description: &'static str,
    /// The listing.
    pub text: &'static str,
}

macro_rules! table {
    ($($name:literal: $description:literal,)*) => {
        &[$(BuiltIn { name: $name, description: $description, text: include_str!(concat!("../", $name, ".bas")) }),*]
    };
}

const PROGRAMS: &[BuiltIn] = table! {
    "tictactoe": "NT's tic-tac-toe of April 1986, with its misprints mended",
    "tictactoe-published": "NT's tic-tac-toe as it was printed, which stops with an error",
    "tictactoe-duel": "The tic-tac-toe player of 1986 beside the native one, move by move",
    "puzzle": "The 8-puzzle and the 15-puzzle: play, take a hint, or watch them solved",
    "maze": "A labyrinth: walk it, or watch five searches spread through it",
    "blocks": "The blocks world: work the hand, or watch the shortest plan",
    "jugs": "Water jugs: a problem stated in BASIC, and searched by the native engines",
    "river": "The wolf, the goat and the cabbage cross the river",
    "route": "A route with costs: six searches on one map",
    "nim": "Nim: a game stated in BASIC, and played by alpha-beta",
    "connect4": "Connect Four against the native player, at any depth",
    "tetris": "Tetris: play, or hand over to the AI and see why it moves",
    "demo-whirl": "A whirl of lines, set moving by changing its inks",
    "demo-round": "Frere Jacques as a round on three channels, drawn as it plays",
    "demo-clock": "A pendulum clock that ticks and chimes, driven by two timers",
    "demo-fireworks": "Rockets, bangs and fading sparks over a town",
    "player-tictactoe": "For `locobas compare`: tic-tac-toe by three rules of thumb",
    "player-connect4": "For `locobas match` and `compare`: Connect Four, one move ahead",
    "player-puzzle": "For `locobas compare`: the 8-puzzle by IDA*",
    "player-maze": "For `locobas compare`: a labyrinth by heading for the goal",
    "player-blocks": "For `locobas compare`: a greedy planner for the blocks world",
    "player-tetris": "For `locobas compare`: Tetris by height, holes and bumps",
};

/// Every built-in program, and then the listing of each lesson.
pub fn all() -> impl Iterator<Item = &'static BuiltIn> {
    PROGRAMS.iter().chain(LESSONS.iter().map(|lesson| &lesson.listing))
}

/// The built-in program of this name, in any case.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    all().find(|program| program.name.eq_ignore_ascii_case(name))
}

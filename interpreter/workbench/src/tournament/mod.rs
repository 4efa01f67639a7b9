//! Matches: every pair of players meets in the same drawn openings, and plays each from both sides.

mod entrant;
mod referee;
mod report;

use anyhow::ensure;
pub use entrant::Entrant;
use locobas_native_ai::tictactoe::Board;
use serde::Serialize;

use crate::board_game::Connect4;
use crate::players::{Limits, Monitor, listing_1986};
use crate::program::ProgramFile;
use crate::report::Diagram;

/// The most games in one tournament, which all stay in memory.
const MOST_GAMES: usize = 100_000;

type Play = fn(&MatchGame, &[Entrant], Settings, &mut Monitor) -> anyhow::Result<Tournament>;

pub struct MatchGame {
    /// Its name on the command line.
    pub name: &'static str,
    play: Play,
    /// Whether a listing holds a conversation of its own, so that it cannot be given an opening.
    plays_whole_games: fn(&ProgramFile) -> bool,
}

pub const GAMES: &[MatchGame] = &[
    MatchGame {
        name: "tictactoe",
        play: referee::play::<Board>,
        plays_whole_games: |file| listing_1986::is_one(&file.program),
    },
    MatchGame { name: "connect4", play: referee::play::<Connect4>, plays_whole_games: |_| false },
];

#[derive(Clone, Copy)]
pub struct Settings {
    /// The games that each pair plays.
    pub games: usize,
    /// It decides the order of the openings, and every random move.
    pub seed: u64,
    pub limits: Limits,
}

pub struct Tournament {
    title: &'static str,
    /// One for each player, in the order given.
    standings: Vec<Standing>,
    games: Vec<PlayedGame>,
    /// Draws a game from its moves.
    draw: fn(&[u8]) -> Diagram,
}

/// The fields are those of the JSON.
#[derive(Default, Serialize)]
struct Standing {
    program: String,
    wins: usize,
    draws: usize,
    losses: usize,
    /// How many of the losses came from an illegal answer.
    illegal: usize,
    cpc_seconds: f64,
}

struct PlayedGame {
    /// The players of X and of O.
    players: [usize; 2],
    moves: Vec<u8>,
    /// How many of the moves were the opening.
    opening: usize,
    /// The side that won: 0 for X, and 1 for O.
    winner: Option<usize>,
    /// Why the loser's answer was illegal, if that ended the game.
    forfeit: Option<String>,
}

impl Tournament {
    pub fn run(
        game: &MatchGame,
        entrants: &[Entrant],
        settings: Settings,
        monitor: &mut Monitor,
    ) -> anyhow::Result<Self> {
        ensure!(entrants.len() >= 2, "a match needs two players or more");
        let games = (entrants.len() * (entrants.len() - 1) / 2).saturating_mul(settings.games);
        ensure!(games <= MOST_GAMES, "that makes {games} games, and a tournament may have {MOST_GAMES}");
        (game.play)(game, entrants, settings, monitor)
    }
}

//! `locobas tetris play`: a series of games, and its mean with the error of that mean.

use std::num::NonZeroUsize;
use std::time::Instant;

use indicatif::HumanCount;
use locobas_native_ai::tetris::{Board, Game, Player, Search, Series};
use serde::Serialize;

use super::{Hardware, board_name, count_up_to, name_of, one_of, parse_board, watcher};
use crate::commands::json;
use crate::host::signals;
use crate::{evaluators, output};

/// The summary lists the games of a series no longer than this.
const LISTED_GAMES: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many games
    #[arg(long, value_name = "N", default_value = "1", value_parser = count_up_to(1_000_000))]
    games: NonZeroUsize,
    /// The board, from 10x1 to 10x32
    #[arg(long, value_name = "10xH", default_value = "10x20", value_parser = parse_board)]
    board: Board,
    #[command(flatten)]
    evaluators: evaluators::Options,
    /// Look at one piece, at the next too, or at the average over those that may come next
    #[arg(long, default_value = "one", value_parser = one_of(Search::NAMED))]
    search: Search,
    /// Look further from only the N best first placements [default: all for two, 3 for expect]
    #[arg(long, value_name = "N", value_parser = count_up_to(u32::MAX.into()))]
    best: Option<NonZeroUsize>,
    /// Game i, from 0, is dealt from seed S + i
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Stop a game when it has so many lines
    #[arg(long, value_name = "N")]
    max_lines: Option<u64>,
    #[command(flatten)]
    hardware: Hardware,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    lines: Vec<u64>,
    mean: f64,
    standard_error: f64,
    lost: usize,
    moves: u64,
    seconds: f64,
    engine: &'static str,
}

pub(super) fn execute(args: &Args) -> anyhow::Result<()> {
    let catalogue = args.evaluators.load()?;
    let mut player = Player::new(catalogue.chosen().clone(), args.search);
    (player.best, player.engine) = (args.best, args.hardware.engine());

    let start = Instant::now();
    let games = play(args, player);
    let report = Report::new(&games, start.elapsed().as_secs_f64(), args.hardware.engine().name());
    if signals::interrupted() {
        output::note("interrupted: games count as they stood, and those not begun are left out");
    }
    if args.json {
        json::print(&serde_json::to_string(&report)?);
    } else {
        let pruning = args.best.map(|best| format!(", best {best}")).unwrap_or_default();
        let (name, search) = (catalogue.chosen_name(), name_of(Search::NAMED, &args.search));
        output::print(format!(
            "{name} on {}, search {search}{pruning}, seed {}",
            board_name(&args.board),
            args.seed
        ));
        report.print();
    }
    Ok(())
}

fn play(args: &Args, player: Player) -> Vec<Game> {
    let max_lines = args.max_lines.unwrap_or(u64::MAX);
    let series = Series { board: args.board, seed: args.seed, games: args.games.get(), max_lines };
    series.play(
        &[player],
        args.hardware.threads(),
        &watcher("Playing".to_owned(), series.games, args.max_lines),
    )
}

impl Report {
    fn new(games: &[Game], seconds: f64, engine: &'static str) -> Self {
        let lines: Vec<_> = games.iter().map(Game::lines).collect();
        let count = lines.len() as f64;
        let mean = lines.iter().sum::<u64>() as f64 / count;
        let squares: f64 = lines.iter().map(|&lines| (lines as f64 - mean).powi(2)).sum();
        let standard_error = (squares / (count - 1.0).max(1.0) / count).sqrt();
        let lost = games.iter().filter(|game| game.is_lost()).count();
        Self {
            lines,
            mean,
            standard_error,
            lost,
            moves: games.iter().map(Game::moves).sum(),
            seconds,
            engine,
        }
    }

    fn print(&self) {
        let Self { lines, mean, standard_error, lost, moves, seconds, engine } = self;
        output::print(format!("Games  {}, of which {lost} lost", lines.len()));
        if lines.len() <= LISTED_GAMES {
            output::print(format!(
                "Lines  {}",
                lines.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
            ));
        }
        if lines.len() > 1 {
            output::print(format!("Mean   {mean:.1} ± {standard_error:.1} lines"));
        }
        let rate = HumanCount((*moves as f64 / seconds) as u64);
        output::print(format!("Moves  {} in {seconds:.2} s, {rate} a second ({engine})", HumanCount(*moves)));
    }
}

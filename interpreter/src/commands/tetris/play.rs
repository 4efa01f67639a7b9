//! `locobas tetris play`: a series of games, and its mean with the error of that mean.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::HumanCount;
use locobas_machine::Micros;
use locobas_native_ai::tetris::{Board, Game, Player, Search, Series};
use locobas_workbench::amounts::count;
use locobas_workbench::players::{BasicPlayer, Limits, tetris};
use locobas_workbench::text::escape;
use locobas_workbench::time::{parse_seconds, to_seconds};
use serde::Serialize;

use super::{Hardware, board_name, count_up_to, name_of, one_of, parse_board, watcher};
use crate::commands::{json, players};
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
    /// Let a listing play instead, which reads and answers as for `locobas compare tetris`
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["evaluator", "search", "best"])]
    player: Option<PathBuf>,
    /// The CPC time that the listing has for each piece [default: 3600]
    #[arg(long, value_name = "SECONDS", requires = "player", value_parser = parse_seconds)]
    max_time: Option<Micros>,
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
    #[serde(flatten)]
    listing: Option<ListingReport>,
}

#[derive(Serialize)]
struct ListingReport {
    /// How many of the lost games ended with an illegal answer.
    illegal: usize,
    cpc_seconds: f64,
}

pub(super) fn execute(args: &Args) -> anyhow::Result<()> {
    let max_lines = args.max_lines.unwrap_or(u64::MAX);
    let series = Series { board: args.board, seed: args.seed, games: args.games.get(), max_lines };
    let (title, report) = match &args.player {
        Some(path) => play_listing(args, path, &series)?,
        None => play_native(args, &series)?,
    };
    if signals::interrupted() {
        output::note("interrupted: games count as they stood, and those not begun are left out");
    }
    if args.json {
        json::print(&serde_json::to_string(&report)?);
    } else {
        output::print(format!("{title}, seed {}", args.seed));
        report.print();
    }
    Ok(())
}

fn play_native(args: &Args, series: &Series) -> anyhow::Result<(String, Report)> {
    let catalogue = args.evaluators.load()?;
    let mut player = Player::new(catalogue.chosen().clone(), args.search);
    (player.best, player.engine) = (args.best, args.hardware.engine());
    let (start, watch) = (Instant::now(), watcher("Playing".to_owned(), series.games, args.max_lines));
    let games = series.play(&[player], args.hardware.threads(), &watch);
    let pruning = args.best.map(|best| format!(", best {best}")).unwrap_or_default();
    let (name, search) = (catalogue.chosen_name(), name_of(Search::NAMED, &args.search));
    let title = format!("{name} on {}, search {search}{pruning}", board_name(&args.board));
    Ok((title, Report::new(series, &games, start, args.hardware.engine().name())))
}

fn play_listing(args: &Args, path: &Path, series: &Series) -> anyhow::Result<(String, Report)> {
    let file = players::load(path)?;
    // A good player's game is meant to be long, so the host's time has no limit.
    let mut player =
        BasicPlayer::new(&file.program, Limits { max_time: args.max_time, time_limit: Micros::MAX });
    let (start, mut games, mut causes) = (Instant::now(), Vec::new(), Vec::new());
    players::monitored(|monitor| {
        for number in (0..series.games).take_while(|&number| number == 0 || !signals::interrupted()) {
            let mut game = Game::new(series.board, series.seed.wrapping_add(number as u64));
            while !game.is_lost() && game.lines() < series.max_lines && !signals::interrupted() {
                monitor
                    .set(&format!("Game {} of {}: {} lines", number + 1, series.games, game.lines()), None);
                causes.extend(tetris::play(&mut game, &mut player, monitor).err());
            }
            games.push(game);
        }
    });
    if let Some(cause) = causes.first() {
        let games = count(causes.len(), "game");
        output::note(format_args!(
            "{}: {games} ended with an illegal answer. In the first, {cause}",
            file.name
        ));
    }
    let listing = Some(ListingReport { illegal: causes.len(), cpc_seconds: to_seconds(player.cpc_time()) });
    let title = format!("{} on {}", escape(&file.name), board_name(&args.board));
    Ok((title, Report { listing, ..Report::new(series, &games, start, "BASIC") }))
}

impl Report {
    fn new(series: &Series, games: &[Game], start: Instant, engine: &'static str) -> Self {
        let lines: Vec<_> = games.iter().map(|game| game.lines().min(series.max_lines)).collect();
        let (mean, standard_error) = tetris::mean_and_error(&lines);
        let lost = games.iter().filter(|game| game.is_lost()).count();
        Self {
            lines,
            mean,
            standard_error,
            lost,
            moves: games.iter().map(Game::moves).sum(),
            seconds: start.elapsed().as_secs_f64(),
            engine,
            listing: None,
        }
    }

    fn print(&self) {
        let Self { lines, mean, standard_error, lost, moves, seconds, engine, .. } = self;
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

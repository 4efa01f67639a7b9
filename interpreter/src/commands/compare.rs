//! `locobas compare`: BASIC players beside the native one.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use locobas_machine::Micros;
use locobas_workbench::compare::{Comparison, GAMES, Game};
use locobas_workbench::time::parse_seconds;

use super::json;
use crate::atomic_file::{self, AtomicFile, cannot_write};
use crate::clock::SystemClock;
use crate::output;
use crate::progress::Progress;
use crate::source::Source;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = game_parser())]
    game: &'static Game,
    /// Listings that read a position with LINE INPUT and print their answer last [default: a built-in one]
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also write the comparison as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The CPC time allowed for each position [default: 3600, cut to 36 for a player that overruns 20 times]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Micros>,
    /// Ask a player no more once it has taken this long on the host, over all its positions
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    time_limit: Micros,
    /// How many of each player's mistakes to draw [default: 5, and 100 in a page]
    #[arg(long, value_name = "N")]
    show: Option<usize>,
}

fn game_parser() -> impl TypedValueParser<Value = &'static Game> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.name))
        .try_map(|name| GAMES.iter().find(|game| game.name == name).ok_or("unknown game"))
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let mut players =
        args.programs.iter().map(|path| Source::load(path)).collect::<anyhow::Result<Vec<_>>>()?;
    if players.is_empty() {
        players.push(Source::load(Path::new(args.game.player))?);
    }
    players.iter().for_each(Source::show_warnings);
    // A page that cannot be written is better refused before a long run than after it.
    if let Some(path) = args.html.as_deref() {
        atomic_file::ensure_distinct([path], &Vec::from_iter(args.programs.iter().map(PathBuf::as_path)))?;
        AtomicFile::create(path).with_context(|| cannot_write(path))?;
    }

    let players: Vec<_> = players.into_iter().map(|source| source.file).collect();
    let comparison = {
        let mut progress = Progress::new();
        let mut show = |label: &str, fraction| progress.show(|| label.to_owned(), fraction);
        Comparison::run(args.game, &players, args.max_time, args.time_limit, &SystemClock, &mut show)
    };
    if args.json {
        json::print(&comparison.json());
    } else {
        output::print(comparison.text(args.show.unwrap_or(5)));
    }
    if let Some(path) = &args.html {
        let page = comparison.html(args.show.unwrap_or(100));
        atomic_file::write(path, page.as_bytes()).with_context(|| cannot_write(path))?;
    }
    Ok(ExitCode::SUCCESS)
}

//! `locobas compare`: BASIC players beside the native one.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::atomic_file::AtomicFile;
use crate::compare::{Comparison, GAMES, Game};
use crate::output;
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
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_time: Option<f64>,
    /// How many of each player's mistakes to draw [default: 5, and 100 in a page]
    #[arg(long, value_name = "N")]
    show: Option<usize>,
}

fn game_parser() -> impl TypedValueParser<Value = &'static Game> {
    PossibleValuesParser::new(GAMES.iter().map(|game| game.name))
        .try_map(|name| GAMES.iter().find(|game| game.name == name).ok_or("unknown game"))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= 1e9)
        .ok_or("give more than 0 and up to 1e9 seconds")
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let mut players =
        args.programs.iter().map(|path| Source::load(path)).collect::<anyhow::Result<Vec<_>>>()?;
    if players.is_empty() {
        players.push(Source::load(Path::new(args.game.player))?);
    }
    players.iter().for_each(Source::show_warnings);
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    // A page that cannot be written is better refused before a long run than after it.
    let page = args
        .html
        .as_deref()
        .map(|path| AtomicFile::create(path).with_context(|| cannot_write(path)))
        .transpose()?;

    let comparison = Comparison::run(args.game, &players, args.max_time);
    output::print(if args.json { comparison.json() } else { comparison.text(args.show.unwrap_or(5)) });
    if let Some((mut page, path)) = page.zip(args.html) {
        let html = comparison.html(args.show.unwrap_or(100));
        page.write_all(html.as_bytes()).and_then(|()| page.commit()).with_context(|| cannot_write(&path))?;
    }
    Ok(ExitCode::SUCCESS)
}

//! `locobas compare`: BASIC players beside the native one.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use locobas_workbench::compare::{Comparison, GAMES, Game};

use super::page::Page;
use super::{json, players};
use crate::{evaluators, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = players::game_parser(GAMES, |game| game.name))]
    game: &'static Game,
    /// Listings that read a position with LINE INPUT and print their answer last [default: a built-in one]
    #[arg(value_name = "PROGRAM")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    evaluators: evaluators::Options,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    time: players::Time,
    /// How many of each player's mistakes to draw [default: 5, and 100 in a page]
    #[arg(long, value_name = "N")]
    show: Option<usize>,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let paths: Vec<_> = args.programs.iter().map(PathBuf::as_path).collect();
    let named = if paths.is_empty() { &[Path::new(args.game.player)] } else { &paths[..] };
    let files = named.iter().copied().map(players::load).collect::<anyhow::Result<Vec<_>>>()?;
    let catalogue = args.evaluators.load()?;
    args.page.check(&paths)?;
    let comparison = players::monitored(|monitor| {
        Comparison::run_against(catalogue.chosen(), args.game, &files, args.time.limits(), monitor)
    });
    if args.json {
        json::print(&comparison.json());
    } else {
        output::print(comparison.report(args.show.unwrap_or(5)).text());
    }
    args.page.write(|| comparison.report(args.show.unwrap_or(100)))?;
    Ok(ExitCode::SUCCESS)
}

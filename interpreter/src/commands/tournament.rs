//! `locobas match`: a tournament among listings and native players.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use locobas_workbench::tournament::{Entrant, GAMES, MatchGame, Settings, Tournament};

use super::page::Page;
use super::{json, players};
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game to play
    #[arg(value_parser = players::game_parser(GAMES, |game| game.name))]
    game: &'static MatchGame,
    /// Two or more of: a listing, random, native, native:DEPTH and mcts:PLAYOUTS
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<PathBuf>,
    /// How many games each pair plays. Each opening is played from both sides, so an even number is fairest
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Decides the openings and the random moves
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    time: players::Time,
    /// How many of each pair's games to draw [default: none, and 20 in a page]
    #[arg(long, value_name = "N")]
    show: Option<usize>,
}

fn entrant(name: &Path) -> anyhow::Result<Entrant> {
    name.to_str().and_then(Entrant::native).unwrap_or_else(|| players::load(name).map(Entrant::Listing))
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let names: Vec<_> = args.players.iter().map(PathBuf::as_path).collect();
    let entrants = names.iter().copied().map(entrant).collect::<anyhow::Result<Vec<_>>>()?;
    args.page.check(&names)?;
    let settings = Settings { games: args.games as usize, seed: args.seed, limits: args.time.limits() };
    let tournament = players::monitored(|monitor| Tournament::run(args.game, &entrants, settings, monitor))?;
    if args.json {
        json::print(&tournament.json());
    } else {
        output::print(tournament.report(args.show.unwrap_or(0)).text());
    }
    args.page.write(|| tournament.report(args.show.unwrap_or(20)))?;
    Ok(ExitCode::SUCCESS)
}

//! `compare` and `match`, with the editor's program as a player. They block, so the page calls them in a worker.

use anyhow::{Context, ensure};
use locobas_workbench::compare::{self, Comparison};
use locobas_workbench::players::{Limits, Monitor};
use locobas_workbench::program::ProgramFile;
use locobas_workbench::report::STYLE;
use locobas_workbench::time::{HostClock, SECOND};
use locobas_workbench::tournament::{self, Entrant, Settings, Tournament};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::host::{BrowserClock, OnProgress, Result};
use crate::listing;

/// The user can press Stop, so the host's time is generous.
const LIMITS: Limits = Limits { max_time: None, time_limit: 600 * SECOND };

/// These are the defaults of `locobas match`, so that both give the same games.
const SETTINGS: Settings = Settings { games: 10, seed: 1, limits: LIMITS };

/// The most mistakes or games that are drawn.
const SHOWN: usize = 20;

/// The games, in JSON.
#[wasm_bindgen]
pub fn games() -> String {
    let games = compare::GAMES.iter().map(|game| {
        let has_matches = tournament::GAMES.iter().any(|other| other.name == game.name);
        json!({ "name": game.name, "title": game.title, "protocol": game.protocol, "hasMatches": has_matches })
    });
    games.collect::<Value>().to_string()
}

/// The style sheet for a report.
#[wasm_bindgen]
pub fn report_style() -> String {
    STYLE.into()
}

/// Gives the report as HTML, in which the workbench has escaped all text.
#[wasm_bindgen]
pub fn compare(game: &str, name: String, text: &str, progress: &OnProgress) -> Result<String> {
    let game = compare::GAMES.iter().find(|it| it.name == game).context("there is no such game")?;
    let players = [player(name, text)?];
    let comparison = monitored(progress, |monitor| Comparison::run(game, &players, LIMITS, monitor));
    Ok(comparison.report(SHOWN).html_body())
}

/// `opponent` is a native player or a built-in program. The report is as [`compare`] gives it.
#[wasm_bindgen]
pub fn play_match(
    game: &str,
    name: String,
    text: &str,
    opponent: &str,
    progress: &OnProgress,
) -> Result<String> {
    let game = tournament::GAMES.iter().find(|it| it.name == game).context("that game has no matches")?;
    let opponent = Entrant::native(opponent).unwrap_or_else(|| {
        let built_in = locobas_programs::find(opponent).context("there is no such player")?;
        player(opponent.to_owned(), built_in.text).map(Entrant::Listing)
    })?;
    let entrants = [Entrant::Listing(player(name, text)?), opponent];
    let tournament = monitored(progress, |monitor| Tournament::run(game, &entrants, SETTINGS, monitor))?;
    Ok(tournament.report(SHOWN).html_body())
}

fn player(name: String, text: &str) -> anyhow::Result<ProgramFile> {
    let file = ProgramFile { name, ..listing::read(text, None)? };
    ensure!(
        file.program.lines().next().is_some(),
        "the editor is empty. Write a player there, or open the example"
    );
    Ok(file)
}

/// The page hears of progress ten times a second at most, since each report is a message between threads.
fn monitored<T>(progress: &OnProgress, job: impl FnOnce(&mut Monitor) -> T) -> T {
    let mut due = 0;
    let mut show = |label: &str, fraction: Option<f32>| {
        if BrowserClock.now() >= due {
            due = BrowserClock.now() + SECOND / 10;
            progress.report(label, fraction.unwrap_or(0.0));
        }
    };
    job(&mut Monitor::new(&BrowserClock, &mut show))
}

//! What `compare`, `match` and `tetris play` share: loading BASIC players, their time, and the progress.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use locobas_machine::Micros;
use locobas_workbench::players::{Limits, Monitor};
use locobas_workbench::program::ProgramFile;
use locobas_workbench::time::parse_seconds;

use crate::clock::SystemClock;
use crate::progress::Progress;
use crate::source::Source;

#[derive(clap::Args)]
pub(super) struct Time {
    /// The CPC time allowed for each position [default: 3600, cut to 36 for a player that overruns 20 times]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Micros>,
    /// Ask a listing no more once it has taken this long on the host, over all its positions
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    time_limit: Micros,
}

impl Time {
    pub(super) fn limits(&self) -> Limits {
        Limits { max_time: self.max_time, time_limit: self.time_limit }
    }
}

/// Takes the name of one of these games.
pub(super) fn game_parser<G: Sync>(
    games: &'static [G],
    name_of: fn(&G) -> &'static str,
) -> impl TypedValueParser<Value = &'static G> {
    PossibleValuesParser::new(games.iter().map(name_of))
        .try_map(move |name| games.iter().find(|game| name_of(game) == name).ok_or("unknown game"))
}

pub(super) fn load(path: &Path) -> anyhow::Result<ProgramFile> {
    let source = Source::load(path)?;
    source.show_warnings();
    Ok(source.file)
}

/// Runs a job with its progress on standard error.
pub(super) fn monitored<T>(job: impl FnOnce(&mut Monitor) -> T) -> T {
    let mut progress = Progress::new();
    job(&mut Monitor::new(&SystemClock, &mut |label, fraction| progress.show(|| label.to_owned(), fraction)))
}

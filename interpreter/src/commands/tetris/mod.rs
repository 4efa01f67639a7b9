//! `locobas tetris`: the native player on its own, and the options that playing and training share.

mod checkpoint;
mod learn;
mod play;
mod plot;
mod train;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Context;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use indicatif::HumanCount;
use locobas_native_ai::tetris::{Board, Engine, WIDTH};

use crate::host::signals;
use crate::output;
use crate::progress::Progress;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play games and report the lines cleared
    Play(play::Args),
    /// Learn an evaluator by playing: nine weights, or a network
    Train(train::Args),
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    signals::catch().context("cannot catch signals")?;
    match args.command {
        Command::Play(args) => play::execute(&args)?,
        Command::Train(args) => train::execute(&args)?,
    }
    Ok(signals::pass_on().unwrap_or(ExitCode::SUCCESS))
}

/// Options that change how long games take, and never how they go.
#[derive(clap::Args)]
struct Hardware {
    /// How many games to play at once [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    threads: Option<NonZeroUsize>,
    /// Do without AVX2 and NEON
    #[arg(long)]
    portable: bool,
}

impl Hardware {
    fn threads(&self) -> NonZeroUsize {
        self.threads.or_else(|| thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    fn engine(&self) -> Engine {
        if self.portable { Engine::PORTABLE } else { Engine::fastest() }
    }
}

fn count_up_to(most: u64) -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=most).try_map(NonZeroUsize::try_from)
}

fn one_of<T: Copy + Send + Sync>(named: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|entry| entry.0))
        .try_map(|name| named.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or("unknown name"))
}

fn name_of<T: PartialEq>(named: &[(&'static str, T)], value: &T) -> &'static str {
    named.iter().find(|entry| entry.1 == *value).map_or("", |entry| entry.0)
}

fn parse_board(text: &str) -> Result<Board, String> {
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    match size {
        Some((WIDTH, height)) => Board::empty(height).map_err(|error| error.to_string()),
        Some(_) => Err(format!("a board is {WIDTH} columns wide")),
        None => Err("a board is its width and height, such as 10x20".to_owned()),
    }
}

fn board_name(board: &Board) -> String {
    format!("{WIDTH}x{}", board.height())
}

fn note_interruption(generations: usize) {
    if signals::interrupted() {
        output::note(format_args!(
            "interrupted with {generations} generations saved: the same command carries on"
        ));
    }
}

/// Shows how far so many games have come, and stops them at a signal.
fn watcher(title: String, games: usize, max_lines: Option<u64>) -> impl Fn(u64, u64) -> bool + Sync {
    let tally = Mutex::new((Progress::new(), 0, 0));
    move |more_games, more_lines| {
        let (progress, done, lines) = &mut *tally.lock().unwrap_or_else(PoisonError::into_inner);
        (*done, *lines) = (*done + more_games, *lines + more_lines);
        // Games that run to their limit show their progress by their lines.
        let played = (*done as f32).max(max_lines.map_or(0.0, |most| *lines as f32 / most as f32));
        let label = || format!("{title}: {done} of {games} games, {} lines", HumanCount(*lines));
        progress.show(label, (played > 0.0).then(|| played / games as f32));
        !signals::interrupted()
    }
}

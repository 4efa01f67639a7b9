//! `locobas tetris train`: generation after generation, each saved as soon as it is played.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::bail;
use locobas_native_ai::tetris::{
    Board, Evaluator, FEATURE_NAMES, Generation, Method, Regime, Training, Weights,
};
use locobas_workbench::evaluators::Catalogue;

use super::checkpoint::Checkpoint;
use super::plot::plot;
use super::{Hardware, count_up_to, one_of, parse_board, watcher};
use crate::evaluators;
use crate::host::signals;
use crate::output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file of weights to write. It is also the checkpoint: the same command carries on from it
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    /// A genetic algorithm, or noisy cross-entropy
    #[arg(long, default_value = "ce", value_parser = one_of(Method::NAMED))]
    method: Method,
    /// The board to learn on. Each further row makes the games about three times as long
    #[arg(long, value_name = "10xH", default_value = "10x8", value_parser = parse_board)]
    board: Board,
    /// Stop when the run has so many generations
    #[arg(long, value_name = "N", default_value = "60", value_parser = count_up_to(u32::MAX.into()))]
    generations: NonZeroUsize,
    /// The same seed and options learn the same weights
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The candidates in a generation
    #[arg(long, value_name = "N", default_value = "100", value_parser = count_up_to(1000))]
    population: NonZeroUsize,
    /// The games that each candidate plays
    #[arg(long, value_name = "N", default_value = "30", value_parser = count_up_to(1000))]
    games: NonZeroUsize,
    /// Stop a game when it has so many lines
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_lines: u64,
    /// The random change to each weight at the start, for weights of length 20
    #[arg(long, value_name = "SIZE", default_value_t = 1.5, value_parser = parse_noise)]
    noise: f64,
    /// Start from these weights, and not from nothing
    #[arg(long, value_name = "NAME|FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    hardware: Hardware,
}

fn parse_noise(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|noise| (0.0..=100.0).contains(noise))
        .ok_or("the noise is a number from 0 to 100")
}

pub(super) fn execute(args: &Args) -> anyhow::Result<()> {
    let &Args { method, board, seed, population, games, max_lines, noise, .. } = args;
    let mut training = Training {
        regime: Regime { method, board, seed, population, games, max_lines, noise },
        parents: args.from.as_deref().map(starting_weights).into_iter().collect::<Result<_, _>>()?,
        curve: Vec::new(),
    };
    let checkpoint = Checkpoint::new(&args.out, &training);
    checkpoint.resume(&mut training)?;
    // A file that cannot be written is reported before any work is done.
    checkpoint.save(&training)?;
    train(args, &mut training, &checkpoint)?;
    if signals::interrupted() {
        let done = training.curve.len();
        output::note(format_args!("interrupted with {done} generations saved: the same command carries on"));
    }

    output::print(plot(&training.curve));
    output::print(format_args!("\nWeights, saved in {}", output::escape(&args.out.to_string_lossy())));
    for (name, weight) in FEATURE_NAMES.into_iter().zip(training.weights().values()) {
        output::print(format_args!("  {name:<20}{weight:>7.2}"));
    }
    Ok(())
}

fn starting_weights(choice: &Path) -> anyhow::Result<Weights> {
    let mut catalogue = Catalogue::default();
    evaluators::choose_or_add(&mut catalogue, choice)?;
    match catalogue.chosen() {
        Evaluator::Weighted(weights) => Ok(*weights),
        _ => bail!("{} is a library, which has no weights to start from", choice.display()),
    }
}

fn train(args: &Args, training: &mut Training, checkpoint: &Checkpoint) -> anyhow::Result<()> {
    let (last, games) = (args.generations.get(), args.population.get() * args.games.get());
    for number in training.curve.len() + 1..=last {
        let title = format!("Generation {number} of {last}");
        let played =
            training.advance(args.hardware.engine(), args.hardware.threads(), &watcher(title, games, None));
        let Some(Generation { mean, best }) = played else { break };
        checkpoint.save(training)?;
        output::eprint(format_args!("generation {number:>3}: mean {mean:>8.1}, best {best:>8.1}"));
    }
    Ok(())
}

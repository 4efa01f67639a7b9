//! `locobas tetris train`: generation after generation, each saved as soon as it is played.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use locobas_native_ai::tetris::{
    Board, Course, Evaluator, FEATURE_NAMES, Generation, Method, Regime, Training, Weights,
};
use locobas_workbench::evaluators::Catalogue;

use super::checkpoint::Checkpoint;
use super::plot::{Line, plot};
use super::{Hardware, count_up_to, learn, note_interruption, one_of, parse_board, watcher};
use crate::evaluators;
use crate::output;

const fn count(number: usize) -> NonZeroUsize {
    NonZeroUsize::new(number).unwrap()
}

const WEIGHTS_GENERATIONS: NonZeroUsize = count(60);
const WEIGHTS_GAMES: NonZeroUsize = count(30);
const WEIGHTS_HEIGHT: usize = 8;
const POPULATION: NonZeroUsize = count(100);
const MAX_LINES: u64 = 20_000;
const NOISE: f64 = 1.5;

/// These made the built-in network.
const NETWORK_GENERATIONS: NonZeroUsize = count(120);
const NETWORK_GAMES: NonZeroUsize = count(2048);
const NETWORK_HEIGHT: usize = 10;

#[derive(Clone, Copy)]
enum Goal {
    Weights(Method),
    Network,
}

const METHODS: &[(&str, Goal)] = &[
    ("ga", Goal::Weights(Method::Genetic)),
    ("ce", Goal::Weights(Method::CrossEntropy)),
    ("net", Goal::Network),
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The file to write, such as mine.toml or mine.net. The same command carries on from where it was stopped
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Weights by a genetic algorithm, weights by noisy cross-entropy, or a network
    #[arg(long, default_value = "ce", value_parser = one_of(METHODS))]
    method: Goal,
    /// The board to learn on. Each further row makes the games about three times as long [default: 10x8; net: always 10x10]
    #[arg(long, value_name = "10xH", value_parser = parse_board)]
    board: Option<Board>,
    /// Stop when the run has so many generations [default: 60; net: 120]
    #[arg(long, value_name = "N", value_parser = count_up_to(u32::MAX.into()))]
    generations: Option<NonZeroUsize>,
    /// The same seed and options learn the same evaluator
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The games that each candidate plays, or that a network plays side by side [default: 30; net: 2048]
    #[arg(long, value_name = "N", value_parser = count_up_to(Course::MOST_GAMES as u64))]
    games: Option<NonZeroUsize>,
    /// The candidates in a generation [default: 100]
    #[arg(long, value_name = "N", value_parser = count_up_to(1000))]
    population: Option<NonZeroUsize>,
    /// Stop a game when it has so many lines [default: 20000]
    #[arg(long, value_name = "N")]
    max_lines: Option<u64>,
    /// The random change to each weight at the start, for weights of length 20 [default: 1.5]
    #[arg(long, value_name = "SIZE", value_parser = parse_noise)]
    noise: Option<f64>,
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
    match args.method {
        Goal::Weights(method) => train_weights(args, method),
        Goal::Network => train_network(args),
    }
}

fn train_network(args: &Args) -> anyhow::Result<()> {
    for (option, is_given) in [
        ("population", args.population.is_some()),
        ("max-lines", args.max_lines.is_some()),
        ("noise", args.noise.is_some()),
        ("from", args.from.is_some()),
    ] {
        ensure!(!is_given, "--{option} is for the methods ga and ce, and not for net");
    }
    ensure!(
        args.board.is_none_or(|board| board.height() == NETWORK_HEIGHT),
        "a network always learns on 10x{NETWORK_HEIGHT}, and can then play on any board"
    );
    let generations = args.generations.unwrap_or(NETWORK_GENERATIONS);
    learn::execute(
        Course::new(args.seed, generations, args.games.unwrap_or(NETWORK_GAMES)),
        &args.out,
        &args.hardware,
    )
}

fn train_weights(args: &Args, method: Method) -> anyhow::Result<()> {
    let games = args.games.unwrap_or(WEIGHTS_GAMES);
    ensure!(games.get() <= 1000, "a candidate plays up to 1000 games, not {games}");
    let mut training = Training {
        regime: Regime {
            method,
            board: args.board.map_or(Board::empty(WEIGHTS_HEIGHT), Ok)?,
            seed: args.seed,
            population: args.population.unwrap_or(POPULATION),
            games,
            max_lines: args.max_lines.unwrap_or(MAX_LINES),
            noise: args.noise.unwrap_or(NOISE),
        },
        parents: args.from.as_deref().map(starting_weights).into_iter().collect::<Result<_, _>>()?,
        curve: Vec::new(),
    };
    let mut checkpoint = Checkpoint::new(&args.out, args.from.as_deref(), &training);
    checkpoint.resume(&mut training)?;
    // A file that cannot be written is reported before any work is done.
    checkpoint.save(&training)?;
    train(args, &mut training, &checkpoint)?;
    note_interruption(training.curve.len());

    let (means, bests) = training.curve.iter().map(|generation| (generation.mean, generation.best)).unzip();
    output::print("Lines a game: * the population's mean, + its best");
    output::print(plot(&[Line { mark: '*', values: means }, Line { mark: '+', values: bests }]));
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
        _ => bail!("{} is not nine weights, so a run cannot start from it", choice.display()),
    }
}

fn train(args: &Args, training: &mut Training, checkpoint: &Checkpoint) -> anyhow::Result<()> {
    let last = args.generations.unwrap_or(WEIGHTS_GENERATIONS).get();
    let games = training.regime.population.get() * training.regime.games.get();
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

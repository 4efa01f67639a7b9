//! Teaching a network the risk of a board, by fitted value iteration on games that it plays itself.
//!
//! A board's target is the mean, over the seven pieces, of the risk that the best placement leaves, or
//! certainty where nothing fits. A generation's random numbers come from the seed and its number alone,
//! so a run that is stopped and resumed ends exactly as one that was not.

mod checkpoint;
mod estimate;
mod explore;
mod model;

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::network::{HALVING, ROWS, risk};
use super::{Board, Engine, Network, kernel};
use crate::Random;
use explore::{Example, explore_all};
use model::Model;

/// The moves that each game makes in a generation.
const MOVES: usize = 100;

/// The boards that are studied between two steps of descent.
const BATCH: usize = 256;

/// The size of the first step of descent. It falls in a straight line to 0 at the end of the run.
const FIRST_RATE: f64 = 0.004;

/// One game in so many is on a board of fewer rows than the network sees, so that it can play those too.
const LOW_BOARD_SPACING: usize = 16;
const LOWEST_BOARD: usize = 4;

/// Everything that decides the course of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Course {
    /// The source of all chance.
    pub seed: u64,
    /// The length of the run, over which the rate of learning falls.
    pub generations: NonZeroUsize,
    /// The games that are played side by side.
    pub games: NonZeroUsize,
}

impl Course {
    /// The most games that are played side by side.
    pub const MOST_GAMES: usize = 10_000;

    /// A course of no more than [`Self::MOST_GAMES`] games.
    pub fn new(seed: u64, generations: NonZeroUsize, games: NonZeroUsize) -> Self {
        Self { seed, generations, games: games.min(const { NonZeroUsize::new(Self::MOST_GAMES).unwrap() }) }
    }
}

/// The training of a network, between two generations.
#[derive(Clone)]
pub struct Learning {
    course: Course,
    model: Model,
    /// Where each game stands.
    boards: Vec<Board>,
    curve: Vec<f64>,
}

impl Learning {
    /// Starts from random weights.
    pub fn new(course: Course) -> Self {
        let boards = (1..=course.games.get()).map(starting_board).collect();
        Self { course, model: Model::random(&mut Random::new(course.seed)), boards, curve: Vec::new() }
    }

    /// The same run with the length of `course`, or `None` if that has another seed or other games.
    pub fn resumed_as(self, course: Course) -> Option<Self> {
        (Course { generations: course.generations, ..self.course } == course)
            .then_some(Self { course, ..self })
    }

    /// For each generation so far, a rough estimate of the mean lines a game on 10x10 without lookahead.
    pub fn curve(&self) -> &[f64] {
        &self.curve
    }

    /// The result so far.
    pub fn network(&self) -> Network {
        self.model.rounded()
    }

    /// Plays and studies a generation, and returns its point of the curve.
    ///
    /// `watch` hears what share of it is done. If that returns false, or the run is over, nothing changes.
    pub fn advance(
        &mut self,
        engine: Engine,
        threads: NonZeroUsize,
        watch: &mut dyn FnMut(f32) -> bool,
    ) -> Option<f64> {
        let (done, generations) = (self.curve.len(), self.course.generations.get());
        if done >= generations {
            return None;
        }
        let mut random = Random::new(Random::new(self.course.seed).next_u64().wrapping_add(done as u64));
        let (mut model, mut boards, mut network) = (self.model.clone(), self.boards.clone(), self.network());
        for played in 0..MOVES {
            let share = played as f64 / MOVES as f64;
            if !watch(share as f32) {
                return None;
            }
            let rate = FIRST_RATE * (1.0 - (done as f64 + share) / generations as f64);
            for batch in boards.chunks_mut(BATCH) {
                let examples = explore_all(batch, &network, engine, threads, &mut random);
                engine.vectorised(
                    #[inline(always)]
                    || {
                        study(&mut model, &examples);
                        model.descend(rate as f32, &mut network);
                    },
                );
            }
        }
        let lines = estimate::lines_a_game(Arc::new(network), engine, boards.len().div_ceil(4), &mut random);
        (self.model, self.boards) = (model, boards);
        self.curve.push(lines);
        Some(lines)
    }
}

fn starting_board(game: usize) -> Board {
    let height = match game % LOW_BOARD_SPACING {
        0 => LOWEST_BOARD + game / LOW_BOARD_SPACING % (ROWS as usize - LOWEST_BOARD),
        _ => ROWS as usize,
    };
    Board::empty(height).expect("these heights are allowed")
}

#[inline(always)]
fn study(model: &mut Model, examples: &[Example]) {
    let mut inputs = Vec::new();
    for Example { board, target } in examples {
        inputs.clear();
        kernel::list_inputs(board, &mut inputs);
        model.study(&inputs, |output| slope(output, *target));
    }
}

/// The slope of the loss at an output, which counts halvings of the risk.
#[inline(always)]
fn slope(output: f32, target: f64) -> f32 {
    let ratio = (target / risk((output * HALVING as f32) as i32) as f64) as f32;
    // This is close to the logarithm of the ratio, but bounded, so that a wild target does little harm.
    let error = 2.0 * (ratio - 1.0) / (ratio + 1.0);
    // Risk stops at certainty, so an output below 0 needs a pull of its own.
    error + output.min(0.0)
}

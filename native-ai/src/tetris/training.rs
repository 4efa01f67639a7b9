//! Learning weights by playing: a genetic algorithm, and the noisy cross-entropy method.
//!
//! Both breed a population from a few parents, play it, and keep its best as the next parents.
//! A generation's random numbers come from the seed and its number alone, so a run that is
//! stopped and resumed ends exactly as one that was not.

use std::array;
use std::num::NonZeroUsize;

use super::{Board, Engine, Evaluator, FEATURES, Player, Search, Series, Weights};
use crate::Random;

type Vector = [f64; FEATURES];

/// Only the direction of a vector of weights matters, so all are scaled to this length.
const LENGTH: f64 = 20.0;

/// One in so many of a population becomes a parent.
const SELECTION: usize = 5;

/// The noise has halved after so many generations, and is a third after twice as many.
const NOISE_HALF_LIFE: f64 = 10.0;

/// How far beyond either parent a child's weights may lie, as a share of the distance between them.
const BLEND_REACH: f64 = 0.5;

/// The chance that each of a child's weights mutates.
const MUTATION_RATE: f64 = 0.3;

/// How a population is bred from its parents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Blends two parents, and mutates some of the weights.
    Genetic,
    /// Draws from the normal distribution that fits the parents, widened by noise.
    CrossEntropy,
}

impl Method {
    /// The methods, by name.
    pub const NAMED: &[(&str, Self)] = &[("ga", Self::Genetic), ("ce", Self::CrossEntropy)];
}

/// Everything that decides the course of a training run.
#[derive(Debug, Clone, PartialEq)]
pub struct Regime {
    /// How populations are bred.
    pub method: Method,
    /// Where every game starts.
    pub board: Board,
    /// The source of all chance.
    pub seed: u64,
    /// The candidates in a generation.
    pub population: NonZeroUsize,
    /// The games that each candidate plays.
    pub games: NonZeroUsize,
    /// The lines at which a game is stopped.
    pub max_lines: u64,
    /// The standard deviation of the noise at the start, for vectors of length 20.
    pub noise: f64,
}

/// One point of the learning curve, in mean lines a game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Generation {
    /// Over the whole population.
    pub mean: f64,
    /// Of its best candidate.
    pub best: f64,
}

/// A training run between two generations. These fields are all that it takes to resume.
#[derive(Debug, Clone, PartialEq)]
pub struct Training {
    /// The settings.
    pub regime: Regime,
    /// What the next population is bred from. With none, it is drawn at random.
    pub parents: Vec<Weights>,
    /// The generations so far.
    pub curve: Vec<Generation>,
}

impl Training {
    /// The result so far: the mean of the parents, which is steadier than the luckiest of them.
    pub fn weights(&self) -> Weights {
        scaled(self.centre())
    }

    /// Breeds and plays a generation. `watch` is as in [`Series::play`]; if it stops the games, nothing changes.
    pub fn advance(
        &mut self,
        engine: Engine,
        threads: NonZeroUsize,
        watch: &(dyn Fn(u64, u64) -> bool + Sync),
    ) -> Option<Generation> {
        let Regime { board, seed, population, games, max_lines, .. } = self.regime;
        let mut random = Random::new(Random::new(seed).next_u64().wrapping_add(self.curve.len() as u64));
        let candidates: Vec<_> = (0..population.get()).map(|_| scaled(self.breed(&mut random))).collect();
        let player = |&weights| Player { engine, ..Player::new(Evaluator::Weighted(weights), Search::One) };
        let players: Vec<_> = candidates.iter().map(player).collect();

        let series = Series { board, seed: random.next_u64(), games: games.get(), max_lines };
        let played = series.play(&players, threads, watch);
        let finished = played.iter().filter(|game| game.is_lost() || game.lines() == max_lines).count();
        if finished < players.len() * series.games {
            return None;
        }

        let totals =
            played.chunks(series.games).map(|games| games.iter().map(|game| game.lines()).sum::<u64>());
        let mut ranking: Vec<_> = totals.zip(candidates).collect();
        ranking.sort_by_key(|&(lines, _)| std::cmp::Reverse(lines));
        let generation = Generation {
            mean: ranking.iter().map(|&(lines, _)| lines).sum::<u64>() as f64 / played.len() as f64,
            best: ranking[0].0 as f64 / series.games as f64,
        };
        self.parents =
            ranking[..ranking.len().div_ceil(SELECTION)].iter().map(|&(_, weights)| weights).collect();
        self.curve.push(generation);
        Some(generation)
    }

    fn centre(&self) -> Vector {
        let sum = |feature| self.parents.iter().map(|&parent| direction(parent)[feature]).sum::<f64>();
        array::from_fn(|feature| sum(feature) / self.parents.len().max(1) as f64)
    }

    fn breed(&self, random: &mut Random) -> Vector {
        if self.parents.is_empty() {
            return array::from_fn(|_| normal(random));
        }
        let noise = self.regime.noise / (1.0 + self.curve.len() as f64 / NOISE_HALF_LIFE);
        match self.regime.method {
            Method::Genetic => self.crossover(random).map(|weight| {
                if fraction(random) < MUTATION_RATE { weight + noise * normal(random) } else { weight }
            }),
            Method::CrossEntropy => self.sample(random).map(|weight| weight + noise * normal(random)),
        }
    }

    fn crossover(&self, random: &mut Random) -> Vector {
        let [mother, father] = array::from_fn(|_| direction(self.parents[random.below(self.parents.len())]));
        array::from_fn(|feature| {
            let share = fraction(random) * (1.0 + 2.0 * BLEND_REACH) - BLEND_REACH;
            mother[feature] + share * (father[feature] - mother[feature])
        })
    }

    /// A normal mixture of the parents' deviations has their full covariance, with no matrix to factor.
    fn sample(&self, random: &mut Random) -> Vector {
        let centre = self.centre();
        self.parents.iter().fold(centre, |sample, &parent| {
            let (parent, share) = (direction(parent), normal(random) / (self.parents.len() as f64).sqrt());
            array::from_fn(|feature| sample[feature] + share * (parent[feature] - centre[feature]))
        })
    }
}

fn direction(weights: Weights) -> Vector {
    scaled(weights.values()).values()
}

fn scaled(vector: Vector) -> Weights {
    let length = vector.iter().map(|weight| weight * weight).sum::<f64>().sqrt();
    Weights::rounded(vector.map(|weight| if length > 0.0 { weight * LENGTH / length } else { 0.0 }))
}

/// Uniform from 0 up to 1.
pub(super) fn fraction(random: &mut Random) -> f64 {
    (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// Close to a standard normal, by additions alone so that every platform draws the same values.
pub(super) fn normal(random: &mut Random) -> f64 {
    (0..12).map(|_| fraction(random)).sum::<f64>() - 6.0
}

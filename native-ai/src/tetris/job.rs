//! The planning of one move as a [`Job`], whose steps are the keys to press.

use std::cmp::Reverse;
use std::task::Poll;

use super::network::{CERTAIN, HALVING, risk};
use super::player::Deliberation;
use super::{Board, Evaluator, Features, Piece, Placement, Player};
use crate::Error;
use crate::search::{Job, Progress};

/// The work of scoring one placement by weights.
const WEIGHTED_WORK: u64 = 1;

/// A network takes about so many times as long as weights.
const LEARNED_WORK: u64 = 4;

/// A judge may be slow, so it is charged enough to keep a caller's slices short.
const JUDGED_WORK: u64 = 200;

/// What a weighted score is multiplied by, to make it whole: weights by 100, and features by 2.
const WEIGHTED_SCALE: f64 = 200.0;

/// A placement that a search considered.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where the piece goes.
    pub placement: Placement,
    /// Its value to the search; the highest is played. For a network, minus the base-2 logarithm of the risk.
    pub value: f64,
    /// A network's estimate, from 0 to 1, of the chance that the stack soon outgrows the ten rows in view.
    pub risk: Option<f64>,
}

/// A move being planned. Its states are the piece, its turns and its leftmost column, such as `T 1 3`.
pub struct Plan {
    player: Player,
    board: Board,
    piece: Piece,
    deliberation: Deliberation,
    /// The placements that have been followed up, with their values.
    followed: Vec<(i64, Placement)>,
    choice: Option<Placement>,
}

impl Plan {
    /// Begins to plan for `piece`.
    pub fn new(player: Player, board: Board, piece: Piece, next: Option<Piece>) -> Self {
        let deliberation = Deliberation::new(&player, &board, piece, next);
        Self { player, board, piece, deliberation, followed: Vec::new(), choice: None }
    }

    /// The features of the chosen move, once there is one.
    pub fn features(&self) -> Option<Features> {
        Some(self.player.evaluator.features(&self.board.drop(self.choice?)?))
    }

    /// The evaluator's score for the chosen move by itself, without looking ahead.
    pub fn score(&self) -> Option<f64> {
        let (board, features) = (self.board.drop(self.choice?)?.board, self.features()?);
        Some(match &self.player.evaluator {
            Evaluator::Weighted(weights) => {
                let terms = weights.hundredths.into_iter().zip(features.doubled);
                f64::from(terms.map(|(weight, feature)| weight * feature).sum::<i32>()) / WEIGHTED_SCALE
            }
            Evaluator::Judged(judge) => judge.score(&board, &features).into(),
            Evaluator::Learned(network) => f64::from(network.score(&board)) / f64::from(HALVING),
        })
    }

    /// The placements that the search has considered, best first. In the end, the first is the chosen move.
    pub fn ranking(&self) -> Vec<Candidate> {
        let followers = self.deliberation.followers();
        let mut ranking = match followers {
            0 => self.deliberation.first_scores(self.piece).collect(),
            _ => self.followed.clone(),
        };
        ranking.sort_by_key(|&(value, placement)| (Reverse(value), placement));
        let candidate = |(sum, placement): (i64, Placement)| {
            let mean = sum as f64 / followers.max(1) as f64;
            match self.player.evaluator {
                Evaluator::Weighted(_) => Candidate { placement, value: mean / WEIGHTED_SCALE, risk: None },
                Evaluator::Judged(_) => Candidate { placement, value: mean, risk: None },
                Evaluator::Learned(_) => {
                    let whole = if followers == 0 { risk(sum as i32) as f64 } else { -mean };
                    let risk = (whole / CERTAIN as f64).min(1.0);
                    Candidate { placement, value: -risk.log2(), risk: Some(risk) }
                }
            }
        };
        ranking.into_iter().map(candidate).collect()
    }

    /// What scores the moves.
    pub fn evaluator(&self) -> &Evaluator {
        &self.player.evaluator
    }

    fn keys(&self) -> Option<String> {
        self.choice.map(Placement::keys)
    }
}

impl Job for Plan {
    fn advance(&mut self, budget: u64) -> Result<Poll<()>, Error> {
        let deadline = self.work().saturating_add(budget);
        while let Some(followed) = self.deliberation.step(&self.player) {
            self.followed.push(followed);
            if self.work() >= deadline {
                return Ok(Poll::Pending);
            }
        }
        self.choice = self.deliberation.choice();
        Ok(Poll::Ready(()))
    }

    fn progress(&self) -> Option<Progress> {
        None
    }

    fn work(&self) -> u64 {
        let each = match self.player.evaluator {
            Evaluator::Weighted(_) => WEIGHTED_WORK,
            Evaluator::Learned(_) => LEARNED_WORK,
            Evaluator::Judged(_) => JUDGED_WORK,
        };
        self.expanded() * each
    }

    fn expanded(&self) -> u64 {
        self.deliberation.leaves() as u64
    }

    fn visited(&self, _: usize) -> Option<String> {
        None
    }

    fn moves(&self) -> Option<usize> {
        self.keys().map(|keys| keys.len())
    }

    fn step(&self, index: usize) -> Option<String> {
        self.keys()?.chars().nth(index).map(String::from)
    }

    fn state(&self, steps: usize) -> Option<String> {
        let steering = self.keys()?.get(..steps)?.trim_end_matches('D').to_owned();
        Placement::from_keys(self.piece, &(steering + "D")).ok().map(|reached| reached.to_string())
    }
}

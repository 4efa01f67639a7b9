//! The planning of one move as a [`Job`], whose steps are the keys to press.

use std::task::Poll;

use super::player::Deliberation;
use super::{Board, Evaluator, Features, Piece, Placement, Player};
use crate::Error;
use crate::search::{Job, Progress};

/// The work of scoring one placement by weights.
const WEIGHTED_WORK: u64 = 1;

/// A judge may be slow, so it is charged enough to keep a caller's slices short.
const JUDGED_WORK: u64 = 200;

/// A move being planned. Its states are the piece, its turns and its leftmost column, such as `T 1 3`.
pub struct Plan {
    player: Player,
    board: Board,
    piece: Piece,
    deliberation: Deliberation,
    choice: Option<Placement>,
}

impl Plan {
    /// Begins to plan for `piece`.
    pub fn new(player: Player, board: Board, piece: Piece, next: Option<Piece>) -> Self {
        let deliberation = Deliberation::new(&player, &board, piece, next);
        Self { player, board, piece, deliberation, choice: None }
    }

    /// The features of the chosen move, once there is one.
    pub fn features(&self) -> Option<Features> {
        Some(self.player.evaluator.features(&self.board.drop(self.choice?)?))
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
        while self.deliberation.step(&self.player) {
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
        let each =
            if matches!(self.player.evaluator, Evaluator::Weighted(_)) { WEIGHTED_WORK } else { JUDGED_WORK };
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

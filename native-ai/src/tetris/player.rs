//! Choosing a placement, by looking one or two pieces ahead.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::Range;

use super::kernel::{NO_FIT, NO_SCORES, Scores};
use super::network::{CERTAIN, Window, risk};
use super::placement::MOST_PLACEMENTS;
use super::{Board, Engine, Evaluator, Landing, Piece, Placement};

/// The value of a following piece that fits nowhere: worse than any seven scores can make up for.
const DEAD_END: i64 = -(1 << 40);

/// How many first placements the expectation search follows up, unless it is told.
const EXPECTATION_BEST: usize = 3;

/// How far a player looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// At the current piece alone.
    One,
    /// At the next piece too, if it is known.
    Two,
    /// At the average over the seven pieces that may come next, without a preview.
    Expect,
}

impl Search {
    /// The searches, by name.
    pub const NAMED: &[(&str, Self)] = &[("one", Self::One), ("two", Self::Two), ("expect", Self::Expect)];
}

/// A way of choosing moves.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Player {
    /// What scores a move.
    pub evaluator: Evaluator,
    /// How far it looks.
    pub search: Search,
    /// Looks further from only so many of the first placements, the best by their own scores.
    /// Without it, that is all of them for [`Search::Two`] and three for [`Search::Expect`].
    pub best: Option<NonZeroUsize>,
    /// The instructions that apply weights or a network.
    pub engine: Engine,
}

impl Player {
    /// A player on the fastest engine.
    pub fn new(evaluator: Evaluator, search: Search) -> Self {
        Self { evaluator, search, best: None, engine: Engine::fastest() }
    }

    /// The best placement, the first of them if there are several, or `None` if nothing fits.
    pub fn choose(&self, board: &Board, piece: Piece, next: Option<Piece>) -> Option<Placement> {
        let mut deliberation = Deliberation::new(self, board, piece, next);
        while deliberation.step(self).is_some() {}
        deliberation.choice()
    }

    /// Scores placements on a board that the move `earlier` may have left.
    fn score(
        &self,
        board: &Board,
        pieces: &[Piece],
        window: Window,
        earlier: Option<&Landing>,
        scores: &mut Scores,
    ) {
        let placements = Placement::indices_of_all(pieces);
        match &self.evaluator {
            Evaluator::Weighted(weights) => self.engine.score(board, placements, weights, scores),
            Evaluator::Learned(network) => self.engine.rate(board, pieces, network, window, scores),
            Evaluator::Judged(judge) => {
                for index in placements {
                    scores[index] = board.drop(Placement::at(index)).map_or(NO_FIT, |mut landing| {
                        if let Some(earlier) = earlier {
                            landing.half_rows += earlier.half_rows;
                            landing.eroded += earlier.eroded;
                        }
                        judge.score(&landing.board, &self.evaluator.features(&landing)).max(NO_FIT + 1)
                    });
                }
            }
        }
    }

    /// What a first move adds to the scores of those that follow it. A judge has counted it already.
    fn credit(&self, landing: &Landing) -> i64 {
        match &self.evaluator {
            Evaluator::Weighted(weights) => weights.score_of_move(landing).into(),
            Evaluator::Judged(_) | Evaluator::Learned(_) => 0,
        }
    }
}

/// A choice that is being made, one first placement at a time.
#[derive(Debug, Clone)]
pub(super) struct Deliberation {
    board: Board,
    /// The pieces that may come next, by their numbers.
    followers: Range<usize>,
    /// First placements with their own scores.
    candidates: [(i32, Reverse<Placement>); MOST_PLACEMENTS],
    /// The candidates that have yet to be followed up.
    pending: Range<usize>,
    best: Option<(i64, Reverse<Placement>)>,
    scores: Scores,
    leaves: usize,
}

impl Deliberation {
    /// Scores the placements of `piece`, which settles the choice if the player looks no further.
    #[inline]
    pub(super) fn new(player: &Player, board: &Board, piece: Piece, next: Option<Piece>) -> Self {
        let (followers, default_best) = match (player.search, next) {
            (Search::One, _) | (Search::Two, None) => (0..0, 0),
            (Search::Two, Some(next)) => (next as usize..next as usize + 1, MOST_PLACEMENTS),
            (Search::Expect, _) => (0..Piece::ALL.len(), EXPECTATION_BEST),
        };
        let placements = Placement::indices(piece);
        let mut this = Self {
            board: *board,
            followers,
            candidates: [(0, Reverse(Placement::at(0))); MOST_PLACEMENTS],
            pending: 0..0,
            best: None,
            scores: NO_SCORES,
            leaves: placements.len(),
        };
        player.score(board, &[piece], Window::on(board), None, &mut this.scores);
        if this.followers.is_empty() {
            this.best = highest(&this.scores, placements)
                .map(|(score, placement)| (score.into(), Reverse(placement)));
        } else {
            this.shortlist(placements, player.best.map_or(default_best, NonZeroUsize::get));
        }
        this
    }

    fn shortlist(&mut self, placements: Range<usize>, most: usize) {
        if most >= placements.len() {
            for index in placements {
                self.keep(self.scores[index], Placement::at(index));
            }
            return;
        }
        for _ in 0..most {
            let Some((score, placement)) = highest(&self.scores, placements.clone()) else { return };
            self.keep(score, placement);
            self.scores[placement.index()] = NO_FIT;
        }
    }

    fn keep(&mut self, score: i32, placement: Placement) {
        self.candidates[self.pending.end] = (score, Reverse(placement));
        self.pending.end += usize::from(score != NO_FIT);
    }

    /// Follows up one first placement, which scores at most 162 more, and gives its value.
    pub(super) fn step(&mut self, player: &Player) -> Option<(i64, Placement)> {
        let candidate = self.pending.next()?;
        let (own_score, placement) = self.candidates[candidate];
        let landing = self.board.drop(placement.0).expect("only placements that fit are shortlisted");
        let followers = &Piece::ALL[self.followers.clone()];
        self.leaves += Placement::indices_of_all(followers).len();
        player.score(&landing.board, followers, Window::on(&self.board), Some(&landing), &mut self.scores);

        let credit = player.credit(&landing);
        let learned = matches!(player.evaluator, Evaluator::Learned(_));
        let outcome = |&next: &Piece| match self.scores[Placement::indices(next)].iter().copied().max() {
            // It is risks that are averaged, and not their logarithms.
            Some(NO_FIT) | None if learned => -CERTAIN - 1,
            Some(score) if learned => -risk(score),
            Some(NO_FIT) | None => DEAD_END + i64::from(own_score),
            Some(score) => credit + i64::from(score),
        };
        let value = followers.iter().map(outcome).sum();
        self.best = self.best.max(Some((value, placement)));
        Some((value, placement.0))
    }

    /// How many following pieces a value is the sum over. With none, the first scores settle the choice.
    pub(super) fn followers(&self) -> usize {
        self.followers.len()
    }

    /// The scores of the placements of `piece` that fit, in a search that looks no further.
    pub(super) fn first_scores(&self, piece: Piece) -> impl Iterator<Item = (i64, Placement)> {
        let fitting = Placement::indices(piece).filter(|&index| self.scores[index] != NO_FIT);
        fitting.map(|index| (self.scores[index].into(), Placement::at(index)))
    }

    /// The best placement so far.
    pub(super) fn choice(&self) -> Option<Placement> {
        self.best.map(|(_, placement)| placement.0)
    }

    /// How many placements have been scored.
    pub(super) fn leaves(&self) -> usize {
        self.leaves
    }
}

/// The first of the best placements that fit.
#[inline]
pub(super) fn highest(scores: &Scores, placements: Range<usize>) -> Option<(i32, Placement)> {
    // With the index packed beneath the score, the loop needs no branch.
    let packed = |(&score, index): (&i32, usize)| i64::from(score) << 8 | i64::from(!(index as u8));
    let best = scores[placements.clone()].iter().zip(placements).map(packed).max()?;
    let score = (best >> 8) as i32;
    (score != NO_FIT).then(|| (score, Placement::at((!(best as u8)).into())))
}

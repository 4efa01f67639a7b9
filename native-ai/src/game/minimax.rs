//! Minimax and alpha-beta, which differ only in whether a refuted state's other moves are skipped.
//! The recursion is kept in a stack of frames, so that the search can stop at any state.

use serde::{Deserialize, Serialize};

use super::{Branch, Value, opposite};

/// A state on the present line, whose moves are being tried.
#[derive(Clone, Serialize, Deserialize)]
struct Frame<M> {
    /// Where its moves begin in `untried`.
    first_move: usize,
    /// The move being tried, and the counts of states and of pruned moves before it was.
    trying: Option<(M, u64, u64)>,
    best: Option<(M, f64)>,
    /// The side to move can get this much already, and the other side will not let it reach `beta`.
    alpha: f64,
    beta: f64,
    branches: Vec<Branch<M>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Minimax<S, M> {
    prunes: bool,
    depth: u32,
    trace_depth: u32,
    line: Vec<Frame<M>>,
    untried: Vec<(M, S)>,
    /// The state that is to be described next.
    wanted: Option<S>,
    states: u64,
    pruned: u64,
    pub(super) best: Option<(Option<M>, f64)>,
    pub(super) branches: Vec<Branch<M>>,
}

impl<S, M: Clone> Minimax<S, M> {
    pub(super) fn new(start: S, prunes: bool, depth: u32, trace_depth: u32) -> Self {
        Self {
            prunes,
            depth,
            trace_depth,
            line: Vec::new(),
            untried: Vec::new(),
            wanted: Some(start),
            states: 0,
            pruned: 0,
            best: None,
            branches: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn wanted(&self) -> Option<(&S, u32)> {
        Some((self.wanted.as_ref()?, self.depth - self.line.len() as u32))
    }

    /// Takes the moves of the wanted state, of which there is at least one.
    #[inline]
    pub(super) fn take_moves(&mut self, moves: &mut Vec<(M, S)>) {
        self.states += 1;
        let (alpha, beta) = match self.line.last() {
            Some(parent) if self.prunes => (-parent.beta, -parent.alpha),
            _ => (f64::MIN, f64::MAX),
        };
        let first_move = self.untried.len();
        self.line.push(Frame { first_move, trying: None, best: None, alpha, beta, branches: Vec::new() });
        self.untried.extend(moves.drain(..).rev());
        self.try_next_move();
    }

    /// Takes the value of the wanted state, and passes it up the line as far as it settles anything.
    #[inline]
    pub(super) fn take_value(&mut self, mut value: f64) {
        self.states += 1;
        let (mut choice, mut replies, mut is_leaf) = (None, Vec::new(), true);
        loop {
            let is_traced = self.line.len() <= self.trace_depth as usize;
            let Some(frame) = self.line.last_mut() else {
                (self.wanted, self.best, self.branches) = (None, Some((choice, value)), replies);
                return;
            };
            let (played, states, pruned) = frame.trying.take().expect("a frame is always trying a move");
            value = opposite(value);
            if is_traced {
                let value = match value {
                    _ if is_leaf || !self.prunes => Value::Exactly(value),
                    _ if value <= frame.alpha => Value::AtMost(value),
                    _ if value >= frame.beta => Value::AtLeast(value),
                    _ => Value::Exactly(value),
                };
                let (effort, pruned) = (self.states - states, self.pruned - pruned);
                frame.branches.push(Branch { played: played.clone(), value, effort, pruned, replies });
            }
            if frame.best.as_ref().is_none_or(|(_, best)| value > *best) {
                frame.best = Some((played, value));
                frame.alpha = frame.alpha.max(value);
            }
            if self.untried.len() > frame.first_move && frame.alpha < frame.beta {
                return self.try_next_move();
            }
            self.pruned += (self.untried.len() - frame.first_move) as u64;
            let skipped = self.untried.drain(frame.first_move..).rev().filter(|_| is_traced);
            frame.branches.extend(skipped.map(|(played, _)| Branch {
                played,
                value: Value::Unsearched,
                effort: 0,
                pruned: 0,
                replies: Vec::new(),
            }));
            let (played, best) = frame.best.take().expect("a move has just been tried");
            (choice, value, replies, is_leaf) =
                (Some(played), best, std::mem::take(&mut frame.branches), false);
            self.line.pop();
        }
    }

    #[inline]
    fn try_next_move(&mut self) {
        if let (Some(frame), Some((played, state))) = (self.line.last_mut(), self.untried.pop()) {
            frame.trying = Some((played, self.states, self.pruned));
            self.wanted = Some(state);
        }
    }

    pub(super) fn is_consistent(&self) -> bool {
        let is_trying = |frame: &Frame<M>| {
            frame
                .trying
                .as_ref()
                .is_some_and(|&(_, states, pruned)| states <= self.states && pruned <= self.pruned)
        };
        self.line.len() <= self.depth as usize
            && self.line.iter().all(is_trying)
            && self.line.iter().map(|frame| frame.first_move).chain([self.untried.len()]).is_sorted()
    }

    #[inline]
    pub(super) fn bytes(&self, heap_bytes_per_move: usize) -> usize {
        self.line.len() * (size_of::<Frame<M>>() + heap_bytes_per_move)
            + self.untried.len() * (size_of::<(M, S)>() + heap_bytes_per_move)
    }
}

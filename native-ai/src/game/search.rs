//! The choice of one move, as a conversation between a search and whoever knows the rules.

use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::mcts::Mcts;
use super::minimax::Minimax;
use super::{Branch, Game, Method, Options};
use crate::Error;
use crate::error::refuse;

#[derive(Clone, Serialize, Deserialize)]
enum Algorithm<S, M> {
    Minimax(Minimax<S, M>),
    Mcts(Mcts<S, M>),
}

/// The choice of a move among states `S` and moves `M`. Dropping it cancels it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Search<S, M> {
    algorithm: Algorithm<S, M>,
    /// Whether the caller has been given a state, and what it has said of that state so far.
    is_asking: bool,
    moves: Vec<(M, S)>,
    value: Option<f64>,
    states: u64,
    trace_depth: u32,
    heap_bytes_per_move: usize,
    memory_limit: usize,
}

impl<S: Clone, M: Clone> Search<S, M> {
    /// Begins to choose a move in `start`.
    pub fn new(start: S, options: Options) -> Self {
        let Options { method, limit, seed, memory_limit, trace_depth } = options;
        let algorithm = match method {
            Method::Mcts => Algorithm::Mcts(Mcts::new(start, limit, seed)),
            _ => Algorithm::Minimax(Minimax::new(start, method == Method::AlphaBeta, limit, trace_depth)),
        };
        Self {
            algorithm,
            is_asking: false,
            moves: Vec::new(),
            value: None,
            states: 0,
            trace_depth,
            heap_bytes_per_move: 0,
            memory_limit,
        }
    }

    /// Describes states from `game` for about `budget` units of work, one for each state.
    pub fn advance<G>(&mut self, game: &G, budget: u64) -> Result<Poll<()>, Error>
    where
        G: Game<State = S, Move = M>,
    {
        for _ in 0..budget.max(1) {
            let Some((state, depth_left)) = self.next_state()? else { return Ok(Poll::Ready(())) };
            let state = state.clone();
            if depth_left > 0 {
                self.moves.extend(game.moves(&state));
                self.check_memory()?;
            }
            if self.moves.is_empty() {
                self.value = Some(game.value(&state));
            }
        }
        Ok(Poll::Pending)
    }

    /// The next state to describe and the depth left below it, or `None` once the search is over. It
    /// fails if the last state was given neither a move nor a value.
    #[inline]
    pub fn next_state(&mut self) -> Result<Option<(&S, u32)>, Error> {
        if self.is_asking {
            match (&mut self.algorithm, self.value.take()) {
                (Algorithm::Minimax(search), Some(value)) => search.take_value(value),
                (Algorithm::Mcts(search), Some(value)) => search.take_value(value),
                _ if self.moves.is_empty() => refuse!("the last state was given neither a move nor a value"),
                (Algorithm::Minimax(search), None) => search.take_moves(&mut self.moves),
                (Algorithm::Mcts(search), None) => search.take_moves(&mut self.moves),
            }
        }
        self.is_asking = self.wanted().is_some();
        self.states += u64::from(self.is_asking);
        Ok(self.wanted())
    }

    #[inline]
    fn wanted(&self) -> Option<(&S, u32)> {
        match &self.algorithm {
            Algorithm::Minimax(search) => search.wanted(),
            Algorithm::Mcts(search) => search.wanted(),
        }
    }

    /// What [`next_state`](Self::next_state) gave last.
    pub fn current(&self) -> Option<(&S, u32)> {
        self.wanted().filter(|_| self.is_asking)
    }

    /// Gives one legal move of the current state, and the state after it.
    pub fn add_move(&mut self, played: M, to: S) -> Result<(), Error> {
        match self.current() {
            None => refuse!("no state is being described"),
            Some((_, 0)) => refuse!("no depth is left, so this state needs a value instead of moves"),
            Some(_) if self.value.is_some() => refuse!("this state has a value, so it cannot have moves too"),
            Some(_) => self.moves.push((played, to)),
        }
        self.check_memory()
    }

    /// Gives the current state's worth to the side to move, instead of its moves.
    pub fn set_value(&mut self, value: f64) -> Result<(), Error> {
        match self.current() {
            None => refuse!("no state is being described"),
            Some(_) if !self.moves.is_empty() => {
                refuse!("this state has moves, so it cannot have a value too")
            }
            Some(_) if self.value.is_some() => refuse!("this state has a value already"),
            Some(_) if !value.is_finite() => refuse!("a value must be a finite number"),
            Some(_) => self.value = Some(value),
        }
        Ok(())
    }

    /// Counts at least so much heap memory for each move and its state against the limit.
    pub fn count_heap_bytes(&mut self, bytes: usize) {
        self.heap_bytes_per_move = self.heap_bytes_per_move.max(bytes);
    }

    #[inline]
    fn check_memory(&self) -> Result<(), Error> {
        let held = match &self.algorithm {
            Algorithm::Minimax(search) => search.bytes(self.heap_bytes_per_move),
            Algorithm::Mcts(search) => search.bytes(self.heap_bytes_per_move),
        };
        if held + self.moves.len() * (size_of::<(M, S)>() + self.heap_bytes_per_move) > self.memory_limit {
            return Err(Error::OutOfMemory { limit: self.memory_limit });
        }
        Ok(())
    }

    /// Whether a search that has been deserialised can carry on without a panic.
    #[doc(hidden)]
    pub fn is_consistent(&self) -> bool {
        let is_sound = match &self.algorithm {
            Algorithm::Minimax(search) => search.is_consistent(),
            Algorithm::Mcts(search) => search.is_consistent(),
        };
        is_sound
            && self.heap_bytes_per_move <= self.memory_limit
            && match self.current() {
                Some((_, depth_left)) => depth_left > 0 || self.moves.is_empty(),
                None => !self.is_asking && self.moves.is_empty(),
            }
    }

    /// The states given out so far.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// Once the search is over: the chosen move, the first of equals, and its worth to the side that
    /// plays it. There is no move if the start was given a value.
    pub fn best(&self) -> Option<(Option<&M>, f64)> {
        match &self.algorithm {
            Algorithm::Minimax(search) => search.best.as_ref().map(|(best, value)| (best.as_ref(), *value)),
            Algorithm::Mcts(search) => search.best(),
        }
    }

    /// Once the search is over: what it found of each move, down to [`Options::trace_depth`].
    pub fn branches(&self) -> Vec<Branch<M>> {
        match &self.algorithm {
            Algorithm::Minimax(search) => search.branches.clone(),
            Algorithm::Mcts(search) => search.branches(0, self.trace_depth),
        }
    }
}

//! Problems as states and operators, and the searches that solve them a slice at a time.

mod algorithm;
mod deepening;
mod driven;
mod graph;
mod job;
mod meter;
mod record;
mod trace;

use std::fmt;
use std::hash::Hash;
use std::str::FromStr;
use std::task::Poll;

pub use driven::DrivenSearch;
pub use job::{Job, Progress, Search};
pub(crate) use meter::Meter;
pub use record::Record;
use serde::{Deserialize, Serialize};
pub use trace::{Expansion, trace};

use crate::Error;
use crate::error::{quoted, refuse};

/// Units of work that a present-day processor does in roughly a microsecond. Budgets are given in
/// work rather than time, so that a search stops at the same place on every machine.
pub const WORK_PER_MICROSECOND: u64 = 10;

/// A browser never gives memory back, so a search there is allowed less.
pub(crate) const DEFAULT_MEMORY: usize = if cfg!(target_family = "wasm") { 192 << 20 } else { 512 << 20 };

/// A start, operators with preconditions, and a goal.
pub trait Problem {
    /// One arrangement of the world.
    type State: Clone + Eq + Hash + 'static;
    /// One way to change it.
    type Operator: Clone + 'static;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether the search may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The operators worth trying in `state`.
    fn operators(&self, state: &Self::State) -> impl Iterator<Item = Self::Operator>;

    /// Whether the preconditions of `operator` hold in `state`.
    fn allows(&self, state: &Self::State, operator: &Self::Operator) -> bool;

    /// The state after an operator that is allowed.
    fn apply(&self, state: &Self::State, operator: &Self::Operator) -> Self::State;

    /// A state as people write it.
    fn state_text(&self, state: &Self::State) -> String;

    /// An operator as people write it.
    fn operator_text(&self, operator: &Self::Operator) -> String;

    /// A guess at the cost still to pay. A* and IDA* are optimal if it is never too high.
    fn estimate(&self, _state: &Self::State) -> u32 {
        0
    }

    /// What an operator costs: 1 unless the problem says otherwise. It must not be negative.
    fn operator_cost(&self, _state: &Self::State, _operator: &Self::Operator) -> f64 {
        1.0
    }

    /// The [`estimate`](Self::estimate) of a problem whose costs are not whole numbers. It must not be
    /// negative.
    fn estimated_cost(&self, state: &Self::State) -> f64 {
        self.estimate(state).into()
    }

    /// Whether it is plain without a search that there is no solution.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// The memory that a state owns on the heap, which counts against the limit.
    fn heap_bytes_per_state(&self) -> usize {
        0
    }

    /// The state after `operator`, or `None` if a precondition fails.
    fn try_apply(&self, state: &Self::State, operator: &Self::Operator) -> Option<Self::State> {
        self.allows(state, operator).then(|| self.apply(state, operator))
    }
}

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// The fastest optimal method for the problem: its own solver if it has one, or else A*.
    #[default]
    Best,
    /// The oldest state first. It finds the fewest steps, whatever they cost.
    BreadthFirst,
    /// The newest state first.
    DepthFirst,
    /// The state that looks nearest to the goal first.
    Greedy,
    /// The state with the least cost so far plus estimate first. Optimal.
    AStar,
    /// Depth-first, under a rising bound on A*'s sum. Optimal, in little memory.
    IdaStar,
    /// The state with the least cost so far first. Optimal.
    UniformCost,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::Best,
        Self::BreadthFirst,
        Self::DepthFirst,
        Self::Greedy,
        Self::AStar,
        Self::IdaStar,
        Self::UniformCost,
    ];

    /// The name that [`FromStr`] reads.
    fn name(self) -> &'static str {
        ["best", "bfs", "dfs", "greedy", "astar", "idastar", "ucs"][self as usize]
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase().replace('*', "star");
        let Some(&method) = Self::ALL.iter().find(|method| method.name() == name) else {
            let names: Vec<_> = Self::ALL.iter().map(|method| method.name()).collect();
            refuse!("{} is not a search method: choose from {}", quoted(text), names.join(", "));
        };
        Ok(method)
    }
}

/// How to search, and within what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The search to use.
    pub method: Method,
    /// The bytes it may hold before it fails with [`Error::OutOfMemory`]. The default is 512 MB,
    /// or 192 MB in WebAssembly.
    pub memory_limit: usize,
    /// How many of the first expanded states to keep for [`Job::visited`]. The default is none.
    pub visited_limit: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { method: Method::Best, memory_limit: DEFAULT_MEMORY, visited_limit: 0 }
    }
}

impl From<Method> for Options {
    fn from(method: Method) -> Self {
        Self { method, ..Self::default() }
    }
}

/// Where a slice of search ended: unfinished, with a plan, or with the proof that there is none.
pub(crate) type Outcome<P> = Result<Poll<Option<Vec<<P as Problem>::Operator>>>, Error>;

/// A search algorithm part of the way through its work.
pub(crate) trait Engine<P: Problem> {
    /// Works until it has an answer or the meter runs out.
    fn advance(&mut self, problem: &P, meter: &mut Meter<P::State>) -> Outcome<P>;

    /// What it is preparing, if it is not yet searching.
    fn progress(&self) -> Option<Progress> {
        None
    }
}

/// Refuses a cost or an estimate that would mislead a search. A message calls it `what`.
pub(crate) fn checked_cost(cost: f64, what: &str) -> Result<f64, Error> {
    if cost < 0.0 {
        refuse!("{what} must not be negative, and this is {}", cost as f32);
    }
    if !cost.is_finite() {
        refuse!("{what} must be a finite number");
    }
    // The frontier compares bits, so a negative zero must lose its sign.
    Ok(cost.abs())
}

type StateMap<State, Value> = indexmap::IndexMap<State, Value, rustc_hash::FxBuildHasher>;

/// The memory of one entry of a [`StateMap`]: the pair, its hash, and its share of the index.
const fn entry_bytes<State, Value>() -> usize {
    size_of::<(State, Value)>() + 32
}

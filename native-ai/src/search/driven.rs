//! A search whose caller describes the problem as it goes, one state at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::algorithm::{Algorithm, Edges, Step};
use super::{Options, Record, checked_cost};
use crate::Error;
use crate::error::refuse;

/// What the allocator and the reference counts add to a text.
const TEXT_OVERHEAD: usize = 40;

/// An operator, with all that the engines need to know about it.
#[derive(Clone, Serialize, Deserialize)]
struct Successor {
    operator: Arc<str>,
    state: Arc<str>,
    cost: f64,
    estimate: f64,
}

/// Reads what a [`Successor`] says of itself.
struct Described;

impl Edges<Arc<str>, Successor> for Described {
    fn apply(&self, _: &Arc<str>, successor: &Successor) -> Arc<str> {
        Arc::clone(&successor.state)
    }

    fn cost(&self, _: &Arc<str>, successor: &Successor) -> f64 {
        successor.cost
    }

    fn estimate(&self, successor: &Successor, _: &Arc<str>) -> f64 {
        successor.estimate
    }
}

/// A search of a problem that its caller describes. States and operators are text, matched exactly.
///
/// ```
/// use locobas_native_ai::search::{DrivenSearch, Job, Method};
///
/// let mut search = DrivenSearch::new("1", Method::BreadthFirst.into())?;
/// while let Some(state) = search.next_state()? {
///     let number: u32 = state.parse().unwrap();
///     if number == 10 {
///         break;
///     }
///     search.add("+1", &(number + 1).to_string(), 1.0, 0.0)?;
///     search.add("*3", &(number * 3).to_string(), 1.0, 0.0)?;
/// }
/// assert_eq!(search.into_record().steps().unwrap(), ["*3", "*3", "+1"]);
/// # Ok::<(), locobas_native_ai::Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
pub struct DrivenSearch {
    start: Arc<str>,
    algorithm: Algorithm<Arc<str>, Successor>,
    /// The successors of the state that the caller has been given, while it has one.
    successors: Option<Vec<Successor>>,
    /// The heap memory of the longest successor, at which all of them are counted.
    heap_bytes: usize,
    memory_limit: usize,
    visited_limit: usize,
    visited: Vec<Arc<str>>,
    expanded: u64,
    work: u64,
}

impl DrivenSearch {
    /// IDA* forgets states, so an endless problem would never fill its memory. This limit ends it.
    pub const MOST_EXPANDED: u64 = 3_000_000;

    /// Begins at `start`, which must not be empty. [`Method::Best`](super::Method::Best) means A*.
    pub fn new(start: &str, options: Options) -> Result<Self, Error> {
        let (start, heap_bytes) = (state(start)?, start.len() + 2 * TEXT_OVERHEAD);
        Ok(Self {
            algorithm: Algorithm::new(Arc::clone(&start), 0.0, options, heap_bytes),
            start,
            successors: None,
            heap_bytes,
            memory_limit: options.memory_limit,
            visited_limit: options.visited_limit,
            visited: Vec::new(),
            expanded: 0,
            work: 0,
        })
    }

    /// The next state to test and expand, or `None` if there is no solution.
    pub fn next_state(&mut self) -> Result<Option<&str>, Error> {
        if let Some(successors) = self.successors.take() {
            self.algorithm.expand(successors.into_iter());
        }
        loop {
            self.work += 1;
            match self.algorithm.step(&Described) {
                Step::Working => {}
                Step::Exhausted => return Ok(None),
                Step::Expand => break,
            }
        }
        self.check_memory()?;
        if self.expanded >= Self::MOST_EXPANDED {
            return Err(Error::TooManyStates { limit: Self::MOST_EXPANDED });
        }
        self.expanded += 1;
        self.successors = Some(Vec::new());
        let state = self.algorithm.current().0;
        if self.visited.len() < self.visited_limit {
            self.visited.push(Arc::clone(state));
        }
        Ok(Some(state))
    }

    /// The state that [`next_state`](Self::next_state) gave last, if it gave one.
    pub fn current(&self) -> Option<&str> {
        self.successors.as_ref().map(|_| &**self.algorithm.current().0)
    }

    /// Says that `operator` turns the current state into `to`. `estimate` guesses the cost from `to`
    /// to a goal.
    pub fn add(&mut self, operator: &str, to: &str, cost: f64, estimate: f64) -> Result<(), Error> {
        let Some(successors) = &mut self.successors else { refuse!("no state is being expanded") };
        let (cost, estimate) = (checked_cost(cost, "a cost")?, checked_cost(estimate, "an estimate")?);
        successors.push(Successor { operator: operator.into(), state: state(to)?, cost, estimate });
        self.heap_bytes = self.heap_bytes.max(operator.len() + to.len() + 2 * TEXT_OVERHEAD);
        self.check_memory()
    }

    fn check_memory(&self) -> Result<(), Error> {
        let offered =
            self.successors.as_ref().map_or(0, Vec::len) * (size_of::<Successor>() + self.heap_bytes);
        if self.algorithm.bytes(self.heap_bytes, self.heap_bytes) + offered > self.memory_limit {
            return Err(Error::OutOfMemory { limit: self.memory_limit });
        }
        Ok(())
    }

    /// Whether a search that has been deserialised can carry on without a panic.
    #[doc(hidden)]
    pub fn is_consistent(&self) -> bool {
        self.algorithm.is_consistent() && self.heap_bytes <= self.memory_limit
    }

    /// The states given out so far.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// One of the first [`Options::visited_limit`] states given out, counting from 0.
    pub fn visited(&self, index: usize) -> Option<&str> {
        self.visited.get(index).map(|state| &**state)
    }

    /// The work done so far, in the units of [`Job::advance`](super::Job::advance).
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Ends the search. The current state is taken for a goal; with none, there is no solution.
    pub fn into_record(self) -> Record {
        let plan = self.successors.is_some().then(|| self.algorithm.plan());
        let states = plan.iter().flat_map(|plan| {
            [&self.start].into_iter().chain(plan.iter().map(|step| &step.state)).map(|text| text.to_string())
        });
        Record {
            steps: plan.iter().flatten().map(|step| step.operator.to_string()).collect(),
            states: states.collect(),
            cost: plan.as_ref().map(|plan| plan.iter().fold(0.0, |sum, step| sum + step.cost)),
            visited: self.visited.iter().map(|text| text.to_string()).collect(),
            expanded: self.expanded,
            work: self.work,
        }
    }
}

fn state(text: &str) -> Result<Arc<str>, Error> {
    if text.is_empty() {
        refuse!("a state must not be empty");
    }
    Ok(text.into())
}

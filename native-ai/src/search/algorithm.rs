//! The general searches as state machines. They never ask a problem for a goal test or for operators:
//! they return [`Step::Expand`], and their caller answers. So one set of engines serves a [`Problem`]
//! written in Rust and a [`DrivenSearch`](super::DrivenSearch) alike.

use std::hash::Hash;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::deepening::Deepening;
use super::graph::{GraphSearch, Order};
use super::{Engine, Meter, Method, Options, Outcome, Problem, entry_bytes};

/// What an operator does once it has been offered.
pub(super) trait Edges<S, O> {
    fn apply(&self, state: &S, operator: &O) -> S;

    fn cost(&self, state: &S, operator: &O) -> f64;

    /// The estimated cost from `state`, to which `operator` led.
    fn estimate(&self, operator: &O, state: &S) -> f64;
}

impl<P: Problem> Edges<P::State, P::Operator> for P {
    #[inline]
    fn apply(&self, state: &P::State, operator: &P::Operator) -> P::State {
        Problem::apply(self, state, operator)
    }

    #[inline]
    fn cost(&self, state: &P::State, operator: &P::Operator) -> f64 {
        self.operator_cost(state, operator)
    }

    #[inline]
    fn estimate(&self, _: &P::Operator, state: &P::State) -> f64 {
        self.estimated_cost(state)
    }
}

/// What a small piece of work led to.
pub(super) enum Step {
    Working,
    /// The caller must test the current state, and unless it is a goal give its operators.
    Expand,
    /// No state is left, so there is no solution.
    Exhausted,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Algorithm<S: Eq + Hash, O> {
    Graph(GraphSearch<S, O>),
    Deepening(Deepening<S, O>),
}

impl<S: Clone + Eq + Hash, O: Clone> Algorithm<S, O> {
    /// [`Method::Best`] means A*.
    pub(super) fn new(start: S, estimate: f64, options: Options, heap_bytes_per_state: usize) -> Self {
        let order = match options.method {
            Method::BreadthFirst => Order::BreadthFirst,
            Method::DepthFirst => Order::DepthFirst,
            Method::Greedy => Order::Greedy,
            Method::UniformCost => Order::UniformCost,
            Method::Best | Method::AStar => Order::AStar,
            Method::IdaStar => {
                let room = options.memory_limit / (entry_bytes::<S, [f64; 2]>() + heap_bytes_per_state);
                return Self::Deepening(Deepening::new(start, estimate, room));
            }
        };
        Self::Graph(GraphSearch::new(start, order))
    }

    #[inline]
    pub(super) fn step(&mut self, edges: &impl Edges<S, O>) -> Step {
        match self {
            Self::Graph(search) => search.step(edges),
            Self::Deepening(search) => search.step(edges),
        }
    }

    /// Gives the operators of the current state, in the order in which to try them.
    #[inline]
    pub(super) fn expand(&mut self, operators: impl Iterator<Item = O>) {
        match self {
            Self::Graph(search) => search.expand(operators),
            Self::Deepening(search) => search.expand(operators),
        }
    }

    /// The state to expand, and the cost of reaching it.
    #[inline]
    pub(super) fn current(&self) -> (&S, f64) {
        match self {
            Self::Graph(search) => search.current(),
            Self::Deepening(search) => search.current(),
        }
    }

    /// The parent of the current state, and the operator that leads from it.
    pub(super) fn arrival(&self) -> Option<(&S, &O)> {
        match self {
            Self::Graph(search) => search.steps_back().next(),
            Self::Deepening(search) => search.steps_back().next(),
        }
    }

    /// The operators from the start to the current state.
    pub(super) fn plan(&self) -> Vec<O> {
        let operator = |(_, operator): (&S, &O)| operator.clone();
        let mut plan: Vec<_> = match self {
            Self::Graph(search) => search.steps_back().map(operator).collect(),
            Self::Deepening(search) => search.steps_back().map(operator).collect(),
        };
        plan.reverse();
        plan
    }

    pub(super) fn is_consistent(&self) -> bool {
        match self {
            Self::Graph(search) => search.is_consistent(),
            Self::Deepening(_) => true,
        }
    }

    /// The memory that it holds, given what each state and each operator owns on the heap.
    #[inline]
    pub(super) fn bytes(&self, per_state: usize, per_operator: usize) -> usize {
        match self {
            Self::Graph(search) => search.bytes(per_state),
            Self::Deepening(search) => search.bytes(per_state, per_operator),
        }
    }
}

/// A general search of `problem`.
pub(super) fn begin<P: Problem>(problem: &P, options: Options) -> Algorithm<P::State, P::Operator> {
    let start = problem.start();
    let estimate = problem.estimated_cost(&start);
    Algorithm::new(start, estimate, options, problem.heap_bytes_per_state())
}

/// Offers the operators whose preconditions hold in the current state.
#[inline]
pub(super) fn offer_allowed<P: Problem>(
    problem: &P,
    algorithm: &mut Algorithm<P::State, P::Operator>,
    state: &P::State,
) {
    algorithm.expand(problem.operators(state).filter(|operator| problem.allows(state, operator)));
}

impl<P: Problem> Engine<P> for Algorithm<P::State, P::Operator> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<P::State>) -> Outcome<P> {
        let heap_bytes = problem.heap_bytes_per_state();
        while meter.remaining() > 0 {
            // A large state takes longer to make and to look up.
            meter.spend(1 + heap_bytes as u64 / 8);
            match self.step(problem) {
                Step::Working => {}
                Step::Exhausted => return Ok(Poll::Ready(None)),
                Step::Expand => {
                    let state = self.current().0.clone();
                    meter.expand(&state);
                    if problem.is_goal(&state) {
                        return Ok(Poll::Ready(Some(self.plan())));
                    }
                    offer_allowed(problem, self, &state);
                }
            }
            meter.require(self.bytes(heap_bytes, 0))?;
        }
        Ok(Poll::Pending)
    }
}

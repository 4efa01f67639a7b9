//! IDA*: depth-first rounds, each cut off where the cost so far plus the estimate passes a bound, and
//! each raising the bound to the least sum that the last one cut off.
//!
//! Plain IDA* walks every route to a state, which in an open room is astronomically many. So a
//! table of fixed size remembers the cheapest route to the first states met.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::algorithm::{Edges, Step};
use super::{StateMap, entry_bytes};

const MOST_REMEMBERED: usize = 1 << 19;

/// A state on the present route.
#[derive(Clone, Serialize, Deserialize)]
struct Frame<S, O> {
    state: S,
    arrival: Option<O>,
    cost: f64,
    /// Where its operators begin in `untried`.
    first_operator: usize,
}

/// The least cost at which a state was reached, and the bound of the last round that did it.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Visit {
    cost: f64,
    bound: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Deepening<S: Eq + Hash, O> {
    start: S,
    route: Vec<Frame<S, O>>,
    untried: Vec<O>,
    remembered: StateMap<S, Visit>,
    capacity: usize,
    bound: f64,
    /// The least sum that this round has cut off.
    next_bound: Option<f64>,
}

impl<S: Clone + Eq + Hash, O> Deepening<S, O> {
    /// `room` is the number of states that would fill the memory allowed.
    pub(super) fn new(start: S, estimate: f64, room: usize) -> Self {
        Self {
            start,
            route: Vec::new(),
            untried: Vec::new(),
            remembered: StateMap::default(),
            capacity: MOST_REMEMBERED.min(room / 2),
            bound: 0.0,
            next_bound: Some(estimate),
        }
    }

    #[inline]
    pub(super) fn step(&mut self, edges: &impl Edges<S, O>) -> Step {
        let (state, arrival, cost, sum) = match self.route.last() {
            None => {
                let Some(bound) = self.next_bound.take() else { return Step::Exhausted };
                self.bound = bound;
                (self.start.clone(), None, 0.0, 0.0)
            }
            Some(frame) => {
                let is_own = self.untried.len() > frame.first_operator;
                let Some(operator) = self.untried.pop_if(|_| is_own) else {
                    self.route.pop();
                    return Step::Working;
                };
                let state = edges.apply(&frame.state, &operator);
                if self.route.iter().nth_back(1).is_some_and(|grandparent| grandparent.state == state) {
                    return Step::Working;
                }
                let cost = frame.cost + edges.cost(&frame.state, &operator);
                let sum = cost + edges.estimate(&operator, &state);
                (state, Some(operator), cost, sum)
            }
        };
        if !self.admits(&state, cost, sum) {
            return Step::Working;
        }
        self.route.push(Frame { state, arrival, cost, first_operator: self.untried.len() });
        Step::Expand
    }

    /// Whether `state`, one step beyond the route, is worth expanding in this round.
    #[inline]
    fn admits(&mut self, state: &S, cost: f64, sum: f64) -> bool {
        if self.next_bound.is_some_and(|next_bound| sum >= next_bound) {
            return false;
        }
        let (visit, has_room) = (Visit { cost, bound: self.bound }, self.remembered.len() < self.capacity);
        match self.remembered.get_mut(state) {
            Some(known) if known.cost < cost || (known.cost == cost && known.bound == self.bound) => {
                return false;
            }
            _ if sum > self.bound => {
                self.next_bound = Some(sum);
                return false;
            }
            Some(known) => *known = visit,
            None if has_room => drop(self.remembered.insert(state.clone(), visit)),
            None => {}
        }
        true
    }

    #[inline]
    pub(super) fn expand(&mut self, operators: impl Iterator<Item = O>) {
        let first = self.untried.len();
        self.untried.extend(operators);
        self.untried[first..].reverse();
    }

    #[inline]
    pub(super) fn current(&self) -> (&S, f64) {
        self.route.last().map_or((&self.start, 0.0), |frame| (&frame.state, frame.cost))
    }

    pub(super) fn steps_back(&self) -> impl Iterator<Item = (&S, &O)> {
        self.route.windows(2).rev().filter_map(|pair| Some((&pair[0].state, pair[1].arrival.as_ref()?)))
    }

    #[inline]
    pub(super) fn bytes(&self, heap_bytes_per_state: usize, heap_bytes_per_operator: usize) -> usize {
        self.route.len() * (size_of::<Frame<S, O>>() + heap_bytes_per_state)
            + self.untried.len() * (size_of::<O>() + heap_bytes_per_operator)
            + self.remembered.len() * (entry_bytes::<S, Visit>() + heap_bytes_per_state)
    }
}

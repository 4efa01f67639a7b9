//! IDA*: depth-first rounds, each cut off where steps taken plus steps estimated pass a bound, and
//! each raising the bound to the least sum that the last one cut off.
//!
//! Plain IDA* walks every route to a state, which in an open room is astronomically many. So a
//! table of fixed size remembers the shortest route to the first states met.

use std::task::Poll;

use super::{Engine, Meter, Outcome, Problem, StateMap, entry_bytes, push_allowed, successor_work};

const MOST_REMEMBERED: usize = 1 << 19;

/// A state on the present route.
struct Frame<P: Problem> {
    state: P::State,
    arrival: Option<P::Operator>,
    /// Where its operators begin in `untried`.
    first_operator: usize,
}

/// The fewest steps in which a state was reached, and the bound of the last round that did it.
#[derive(Clone, Copy)]
struct Visit {
    steps: u32,
    bound: u32,
}

pub(super) struct Deepening<P: Problem> {
    route: Vec<Frame<P>>,
    untried: Vec<P::Operator>,
    remembered: StateMap<P::State, Visit>,
    bound: u32,
    /// The least sum that this round has cut off.
    next_bound: Option<u32>,
}

impl<P: Problem> Deepening<P> {
    pub(super) fn new(problem: &P) -> Self {
        let next_bound = Some(problem.estimate(&problem.start()));
        Self { route: Vec::new(), untried: Vec::new(), remembered: StateMap::default(), bound: 0, next_bound }
    }

    /// Whether `state`, one step beyond the route, is worth expanding in this round.
    fn admits(&mut self, problem: &P, state: &P::State, capacity: usize) -> bool {
        if self.route.iter().nth_back(1).is_some_and(|frame| frame.state == *state) {
            return false;
        }
        let steps = self.route.len() as u32;
        let sum = steps.saturating_add(problem.estimate(state));
        if self.next_bound.is_some_and(|next_bound| sum >= next_bound) {
            return false;
        }
        let (visit, has_room) = (Visit { steps, bound: self.bound }, self.remembered.len() < capacity);
        match self.remembered.get_mut(state) {
            Some(known) if known.steps < steps || (known.steps == steps && known.bound == self.bound) => {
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
}

impl<P: Problem> Engine<P> for Deepening<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<P::State>) -> Outcome<P> {
        let visit_bytes = entry_bytes::<P, Visit>(problem);
        let frame_bytes = size_of::<Frame<P>>() + problem.heap_bytes_per_state();
        let capacity = MOST_REMEMBERED.min(meter.memory_limit() / 2 / visit_bytes);
        while meter.remaining() > 0 {
            meter.spend(successor_work(problem));
            let (state, arrival) = match self.route.last() {
                None => {
                    let Some(bound) = self.next_bound.take() else { return Ok(Poll::Ready(None)) };
                    self.bound = bound;
                    (problem.start(), None)
                }
                Some(frame) => {
                    let is_own = self.untried.len() > frame.first_operator;
                    let Some(operator) = self.untried.pop_if(|_| is_own) else {
                        self.route.pop();
                        continue;
                    };
                    (problem.apply(&frame.state, &operator), Some(operator))
                }
            };
            if !self.admits(problem, &state, capacity) {
                continue;
            }
            meter.expand(&state);
            if problem.is_goal(&state) {
                let plan = self.route.drain(..).filter_map(|frame| frame.arrival).chain(arrival);
                return Ok(Poll::Ready(Some(plan.collect())));
            }
            let first_operator = self.untried.len();
            push_allowed(problem, &state, &mut self.untried);
            self.route.push(Frame { state, arrival, first_operator });
            let stacks = self.route.len() * frame_bytes + size_of_val(self.untried.as_slice());
            meter.require(stacks + self.remembered.len() * visit_bytes)?;
        }
        Ok(Poll::Pending)
    }
}

//! The first expansions of a search, with the numbers that decided their order.

use super::algorithm::{self, Step};
use super::{Options, Problem, StateMap};

/// One state as a search expanded it.
#[doc(hidden)]
pub struct Expansion<P: Problem> {
    pub state: P::State,
    /// The place of the parent's expansion in the trace, and the operator that leads from it.
    pub arrival: Option<(usize, P::Operator)>,
    /// The cost from the start, g.
    pub cost: f64,
    /// The estimated cost to the goal, h.
    pub estimate: f64,
}

/// The first `limit` expansions of a general search, or as many as its memory allows. IDA* begins each
/// round with the start again.
#[doc(hidden)]
pub fn trace<P: Problem>(problem: &P, options: Options, limit: usize) -> Vec<Expansion<P>> {
    let mut search = algorithm::begin(problem, options);
    let (mut expansions, mut places) = (Vec::new(), StateMap::<P::State, usize>::default());
    while expansions.len() < limit && search.bytes(problem.heap_bytes_per_state(), 0) <= options.memory_limit
    {
        match search.step(problem) {
            Step::Working => continue,
            Step::Exhausted => break,
            Step::Expand => {}
        }
        let (state, cost) = search.current();
        let state = state.clone();
        let arrival = search.arrival().map(|(parent, operator)| (places[parent], operator.clone()));
        places.insert(state.clone(), expansions.len());
        let estimate = problem.estimated_cost(&state);
        expansions.push(Expansion { state: state.clone(), arrival, cost, estimate });
        if problem.is_goal(&state) {
            break;
        }
        algorithm::offer_allowed(problem, &mut search, &state);
    }
    expansions
}

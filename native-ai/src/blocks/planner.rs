//! Optimal plans by the deadlock method of Gupta and Nau, and of Slaney and Thiébaux.
//!
//! A shortest plan moves each unsettled block to its final place, and some of them to the table
//! first. Block `a` *waits for* `b` when `b` now stands above a block that `a` must end above. A cycle
//! of waiting is a deadlock, and only parking one of its blocks on the table breaks it. So the whole
//! difficulty is to find the fewest blocks that break every deadlock.

use std::task::Poll;

use super::deadlocks::DeadlockSearch;
use super::digraph::{Digraph, Set};
use super::world::{Arrangement, Block, MOST_BLOCKS, TABLE};
use super::{Move, Restacking};
use crate::search::{Engine, Meter, Outcome, Problem};

/// Sets of this many words are quicker, and are enough for most worlds.
const FEW_WORDS: usize = 4;

pub(super) fn engine(problem: &Restacking) -> Box<dyn Engine<Restacking>> {
    if problem.goal.blocks().len() <= 64 * FEW_WORDS {
        Box::new(Planner::<FEW_WORDS>::new(problem))
    } else {
        Box::new(Planner::<{ MOST_BLOCKS / 64 }>::new(problem))
    }
}

struct Planner<const WORDS: usize> {
    deadlocks: DeadlockSearch<WORDS>,
    plan: Vec<Move>,
    /// Where the plan so far leads.
    state: Arrangement,
}

impl<const WORDS: usize> Planner<WORDS> {
    fn new(problem: &Restacking) -> Self {
        let mut state = problem.start();
        if let Some(block) = state.held() {
            state = problem.apply(&state, &putting_down(problem, &state, block));
        }
        Self {
            deadlocks: DeadlockSearch::new(waiting(problem, &state)),
            plan: Vec::new(),
            state: problem.start(),
        }
    }
}

/// The graph of which blocks wait for which.
fn waiting<const WORDS: usize>(problem: &Restacking, state: &Arrangement) -> Digraph<WORDS> {
    let unsettled: Vec<_> = state.blocks().filter(|&block| !problem.is_settled(state, block)).collect();
    let mut covering = vec![Set::<WORDS>::EMPTY; state.blocks().len()];
    for &block in &unsettled {
        state.beneath(block).for_each(|lower| covering[usize::from(lower)].insert(block.into()));
    }
    let mut graph = Digraph::new(covering.len());
    for &block in &unsettled {
        let awaited =
            problem.goal.beneath(block).fold(Set::EMPTY, |all, lower| all | covering[usize::from(lower)]);
        awaited.for_each(|other| graph.link(block.into(), other));
    }
    graph
}

/// The move of a free block to its final place, if that is ready.
fn settling(problem: &Restacking, state: &Arrangement, block: Block) -> Option<Move> {
    let onto = problem.goal.support(block);
    (onto == TABLE || (problem.is_settled(state, onto) && state.has_room_on(onto)))
        .then_some(Move { block, onto })
}

fn putting_down(problem: &Restacking, state: &Arrangement, block: Block) -> Move {
    settling(problem, state, block).unwrap_or(Move { block, onto: TABLE })
}

/// The next step of a shortest plan, given the blocks to park. There is none at the goal.
fn next_move<const WORDS: usize>(
    problem: &Restacking,
    state: &Arrangement,
    parked: Set<WORDS>,
) -> Option<Move> {
    if let Some(block) = state.held() {
        return Some(putting_down(problem, state, block));
    }
    let mut free = state.tops();
    free.retain(|&block| !problem.is_settled(state, block));
    // When no block can settle, the free ones hold a deadlock, and so one of them is to be parked.
    free.iter().find_map(|&block| settling(problem, state, block)).or_else(|| {
        let block =
            free.iter().find(|&&block| parked.contains(block.into()) && state.support(block) != TABLE)?;
        Some(Move { block: *block, onto: TABLE })
    })
}

impl<const WORDS: usize> Engine<Restacking> for Planner<WORDS> {
    fn advance(&mut self, problem: &Restacking, meter: &mut Meter<Arrangement>) -> Outcome<Restacking> {
        while meter.remaining() > 0 {
            let Some(parked) = self.deadlocks.answer() else {
                meter.spend(self.deadlocks.advance());
                meter.require(self.deadlocks.bytes())?;
                continue;
            };
            meter.expand(&self.state);
            meter.spend(1 + self.state.blocks().len() as u64 / 8);
            let Some(step) = next_move(problem, &self.state, parked) else {
                return Ok(Poll::Ready(Some(std::mem::take(&mut self.plan))));
            };
            self.state = problem.apply(&self.state, &step);
            self.plan.push(step);
        }
        Ok(Poll::Pending)
    }
}

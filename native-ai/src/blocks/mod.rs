//! The blocks world: towers on a table, and a hand that moves one block at a time.

mod deadlocks;
mod digraph;
mod notation;
mod planner;
mod world;

pub use world::{Arrangement, World};

use crate::Error;
use crate::error::refuse;
use crate::search::{Options, Problem, Search};
use world::{Block, HAND, TABLE};

/// Taking a clear block and putting it down somewhere else, as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    block: Block,
    onto: Block,
}

/// The problem of restacking one [`World`] into another.
#[derive(Clone, Debug)]
pub struct Restacking {
    start: World,
    /// With the blocks numbered as in `start`.
    goal: Arrangement,
    /// For each block, the foot of its tower in the goal and its height there.
    goal_places: Vec<(Block, usize)>,
}

impl Restacking {
    /// Fails unless both have the same blocks, and the goal leaves the hand empty.
    pub fn new(start: World, goal: &World) -> Result<Self, Error> {
        if let Some(held) = goal.held() {
            refuse!("the goal holds {held}, but every step ends with the hand empty");
        }
        let goal = goal.numbered_as(&start)?;
        let place = |block| (goal.beneath(block).last().unwrap_or(block), goal.beneath(block).count());
        let goal_places = goal.blocks().map(place).collect();
        Ok(Self { start, goal, goal_places })
    }

    /// Begins a search. The best method finds the fewest blocks that must wait on the table.
    pub fn search(self, options: Options) -> Search<Self> {
        Search::with_best(self, options, planner::engine)
    }

    /// The move that puts `block` on another block, or for `None` on the table.
    pub fn named_move(&self, block: &str, onto: Option<&str>) -> Result<Move, Error> {
        Ok(Move {
            block: self.start.block(block)?,
            onto: onto.map_or(Ok(TABLE), |name| self.start.block(name))?,
        })
    }

    /// The names that [`named_move`](Self::named_move) takes.
    pub fn move_names(&self, step: Move) -> (&str, Option<&str>) {
        (self.start.name(step.block), (step.onto != TABLE).then(|| self.start.name(step.onto)))
    }

    /// A state of this problem, with the names of its blocks.
    pub fn world(&self, state: &Arrangement) -> World {
        self.start.rearranged(state.clone())
    }

    /// Whether a block and everything beneath it stand as in the goal, so that it need never move.
    fn is_settled(&self, state: &Arrangement, block: Block) -> bool {
        std::iter::once(block)
            .chain(state.beneath(block))
            .all(|block| state.support(block) == self.goal.support(block))
    }

    fn is_above_in_goal(&self, upper: Block, lower: Block) -> bool {
        let (upper, lower) = (self.goal_places[usize::from(upper)], self.goal_places[usize::from(lower)]);
        upper.0 == lower.0 && upper.1 > lower.1
    }
}

impl Problem for Restacking {
    type State = Arrangement;
    type Operator = Move;

    fn start(&self) -> Arrangement {
        self.start.arrangement.clone()
    }

    fn is_goal(&self, state: &Arrangement) -> bool {
        *state == self.goal
    }

    fn operators(&self, state: &Arrangement) -> impl Iterator<Item = Move> {
        let tops = state.tops();
        let movable = state.held().map_or_else(|| tops.clone(), |held| vec![held]);
        movable.into_iter().flat_map(move |block| {
            let places = tops.clone().into_iter().chain([TABLE]);
            places.map(move |onto| Move { block, onto })
        })
    }

    fn allows(&self, state: &Arrangement, &Move { block, onto }: &Move) -> bool {
        let in_hand = state.support(block) == HAND || state.can_remove(block);
        in_hand && onto != block && onto != state.support(block) && state.has_room_on(onto)
    }

    fn apply(&self, state: &Arrangement, step: &Move) -> Arrangement {
        state.with(step.block, step.onto)
    }

    /// In the notation in which the start was written.
    fn state_text(&self, state: &Arrangement) -> String {
        self.world(state).to_string()
    }

    fn operator_text(&self, step: &Move) -> String {
        format!("PUT {} ON {}", self.start.name(step.block), self.start.name(step.onto))
    }

    /// A block that is not settled moves once, and twice if it covers one that it must end above.
    fn estimate(&self, state: &Arrangement) -> u32 {
        let moves =
            |block| 1 + u32::from(state.beneath(block).any(|lower| self.is_above_in_goal(block, lower)));
        state.blocks().filter(|&block| !self.is_settled(state, block)).map(moves).sum()
    }

    fn heap_bytes_per_state(&self) -> usize {
        // The allocator keeps a header and rounds up.
        self.goal_places.len() * size_of::<Block>() + 24
    }
}

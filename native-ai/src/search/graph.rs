//! Breadth-first, depth-first, greedy and A* search. They are one algorithm, which remembers every
//! state it meets, and differ only in which waiting state they expand next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::task::Poll;

use indexmap::map::Entry;

use super::{Engine, Meter, Outcome, Problem, StateMap, entry_bytes, push_allowed, successor_work};

/// Which waiting state goes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Oldest,
    Newest,
    Nearest,
    AStar,
}

/// The chosen way to reach a state.
struct Node<Operator> {
    /// The index of the state before, and the operator that leads from it.
    arrival: Option<(u32, Operator)>,
    steps: u32,
    expanded: bool,
}

/// The states waiting to be expanded, by index. An order uses only one of the two collections.
struct Frontier {
    order: Order,
    line: VecDeque<u32>,
    /// The lowest score first, then the lowest estimate, then the newest.
    ranking: BinaryHeap<(Reverse<(u32, u32)>, u32)>,
}

impl Frontier {
    fn push(&mut self, index: u32, steps: u32, estimate: impl FnOnce() -> u32) {
        let counted_steps = match self.order {
            Order::Oldest | Order::Newest => return self.line.push_back(index),
            Order::Nearest => 0,
            Order::AStar => steps,
        };
        let estimate = estimate();
        self.ranking.push((Reverse((counted_steps.saturating_add(estimate), estimate)), index));
    }

    fn pop(&mut self) -> Option<u32> {
        match self.order {
            Order::Oldest => self.line.pop_front(),
            Order::Newest => self.line.pop_back(),
            Order::Nearest | Order::AStar => self.ranking.pop().map(|(_, index)| index),
        }
    }

    fn bytes(&self) -> usize {
        self.line.capacity() * size_of::<u32>() + self.ranking.capacity() * size_of::<[u32; 3]>()
    }
}

pub(super) struct GraphSearch<P: Problem> {
    nodes: StateMap<P::State, Node<P::Operator>>,
    frontier: Frontier,
    /// The state being expanded, and its operators that are still to be tried.
    current: u32,
    untried: Vec<P::Operator>,
}

impl<P: Problem> GraphSearch<P> {
    pub(super) fn new(problem: &P, order: Order) -> Self {
        let mut frontier = Frontier { order, line: VecDeque::new(), ranking: BinaryHeap::new() };
        frontier.push(0, 0, || 0);
        let nodes =
            StateMap::from_iter([(problem.start(), Node { arrival: None, steps: 0, expanded: false })]);
        Self { nodes, frontier, current: 0, untried: Vec::new() }
    }

    /// Applies `operator` to the current state, and queues the result unless a way as good is known.
    fn follow(&mut self, problem: &P, operator: P::Operator) {
        let (state, parent) = self.nodes.get_index(self.current as usize).expect("nodes are never removed");
        let (next, steps) = (problem.apply(state, &operator), parent.steps + 1);
        let node = Node { arrival: Some((self.current, operator)), steps, expanded: false };
        let entry = self.nodes.entry(next);
        if let Entry::Occupied(known) = &entry {
            let prefers_new_way = match self.frontier.order {
                Order::Oldest | Order::Nearest => false,
                Order::Newest => !known.get().expanded,
                Order::AStar => steps < known.get().steps,
            };
            if !prefers_new_way {
                return;
            }
        }
        self.frontier.push(entry.index() as u32, steps, || problem.estimate(entry.key()));
        entry.insert_entry(node);
    }

    fn plan(&self) -> Vec<P::Operator> {
        let arrival = |index: u32| self.nodes[index as usize].arrival.as_ref();
        let backwards = std::iter::successors(arrival(self.current), |(parent, _)| arrival(*parent));
        let mut plan: Vec<_> = backwards.map(|(_, operator)| operator.clone()).collect();
        plan.reverse();
        plan
    }
}

impl<P: Problem> Engine<P> for GraphSearch<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<P::State>) -> Outcome<P> {
        let node_bytes = entry_bytes::<P, Node<P::Operator>>(problem);
        while meter.remaining() > 0 {
            meter.spend(successor_work(problem));
            if let Some(operator) = self.untried.pop() {
                self.follow(problem, operator);
                meter.require(self.nodes.len() * node_bytes + self.frontier.bytes())?;
                continue;
            }
            let Some(index) = self.frontier.pop() else { return Ok(Poll::Ready(None)) };
            let (state, node) = self.nodes.get_index_mut(index as usize).expect("nodes are never removed");
            if std::mem::replace(&mut node.expanded, true) {
                continue;
            }
            self.current = index;
            meter.expand(state);
            if problem.is_goal(state) {
                return Ok(Poll::Ready(Some(self.plan())));
            }
            push_allowed(problem, state, &mut self.untried);
            if self.frontier.order == Order::Newest {
                // The successor made last is expanded first, so make the first one last.
                self.untried.reverse();
            }
        }
        Ok(Poll::Pending)
    }
}

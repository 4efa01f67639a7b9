//! Breadth-first, depth-first, greedy, uniform-cost and A* search. They are one algorithm, which
//! remembers every state it meets, and differ only in which state of the frontier they expand next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use indexmap::map::Entry;
use serde::{Deserialize, Serialize};

use super::algorithm::{Edges, Step};
use super::{StateMap, entry_bytes};

/// Which state of the frontier goes first.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Order {
    BreadthFirst,
    DepthFirst,
    Greedy,
    UniformCost,
    AStar,
}

/// The chosen way to reach a state.
#[derive(Clone, Serialize, Deserialize)]
struct Node<O> {
    /// The index of the parent, and the operator that leads from it.
    arrival: Option<(u32, O)>,
    cost: f64,
    expanded: bool,
}

/// The states waiting to be expanded, by index. An order uses only one of the two collections.
#[derive(Clone, Serialize, Deserialize)]
struct Frontier {
    order: Order,
    queue: VecDeque<u32>,
    /// The lowest priority goes first, then the lowest estimate, then the newest state. The numbers
    /// are never negative, so their bits sort as they do.
    heap: BinaryHeap<(Reverse<u64>, Reverse<u32>, u32)>,
}

impl Frontier {
    #[inline]
    fn push(&mut self, index: u32, cost: f64, estimate: impl FnOnce() -> f64) {
        let (cost, estimate) = match self.order {
            Order::BreadthFirst | Order::DepthFirst => return self.queue.push_back(index),
            Order::Greedy => (0.0, estimate()),
            Order::UniformCost => (cost, 0.0),
            Order::AStar => (cost, estimate()),
        };
        self.heap.push((Reverse((cost + estimate).to_bits()), Reverse((estimate as f32).to_bits()), index));
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        match self.order {
            Order::BreadthFirst => self.queue.pop_front(),
            Order::DepthFirst => self.queue.pop_back(),
            Order::Greedy | Order::UniformCost | Order::AStar => self.heap.pop().map(|(.., index)| index),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct GraphSearch<S: Eq + Hash, O> {
    nodes: StateMap<S, Node<O>>,
    frontier: Frontier,
    /// The state being expanded, and its operators that are still to be tried.
    current: u32,
    untried: Vec<O>,
}

impl<S: Eq + Hash, O> GraphSearch<S, O> {
    pub(super) fn new(start: S, order: Order) -> Self {
        let mut frontier = Frontier { order, queue: VecDeque::new(), heap: BinaryHeap::new() };
        frontier.push(0, 0.0, || 0.0);
        let nodes = StateMap::from_iter([(start, Node { arrival: None, cost: 0.0, expanded: false })]);
        Self { nodes, frontier, current: 0, untried: Vec::new() }
    }

    #[inline]
    pub(super) fn step(&mut self, edges: &impl Edges<S, O>) -> Step {
        if let Some(operator) = self.untried.pop() {
            self.follow(edges, operator);
            return Step::Working;
        }
        let Some(index) = self.frontier.pop() else { return Step::Exhausted };
        if std::mem::replace(&mut self.nodes[index as usize].expanded, true) {
            return Step::Working;
        }
        self.current = index;
        Step::Expand
    }

    /// Applies `operator` to the current state, and queues the result unless a way as good is known.
    #[inline]
    fn follow(&mut self, edges: &impl Edges<S, O>, operator: O) {
        let (state, parent) = self.node(self.current);
        let (next, cost) = (edges.apply(state, &operator), parent.cost + edges.cost(state, &operator));
        let entry = self.nodes.entry(next);
        if let Entry::Occupied(known) = &entry {
            let prefers_new_way = match self.frontier.order {
                Order::BreadthFirst | Order::Greedy => false,
                Order::DepthFirst => !known.get().expanded,
                Order::UniformCost | Order::AStar => cost < known.get().cost,
            };
            if !prefers_new_way {
                return;
            }
        }
        self.frontier.push(entry.index() as u32, cost, || edges.estimate(&operator, entry.key()));
        entry.insert_entry(Node { arrival: Some((self.current, operator)), cost, expanded: false });
    }

    #[inline]
    pub(super) fn expand(&mut self, operators: impl Iterator<Item = O>) {
        self.untried.extend(operators);
        // Operators are popped, and depth-first search expands first the successor that it made last.
        if self.frontier.order != Order::DepthFirst {
            self.untried.reverse();
        }
    }

    #[inline]
    fn node(&self, index: u32) -> (&S, &Node<O>) {
        self.nodes.get_index(index as usize).expect("nodes are never removed")
    }

    #[inline]
    pub(super) fn current(&self) -> (&S, f64) {
        let (state, node) = self.node(self.current);
        (state, node.cost)
    }

    pub(super) fn steps_back(&self) -> impl Iterator<Item = (&S, &O)> {
        let arrival = |index: u32| self.node(index).1.arrival.as_ref();
        std::iter::successors(arrival(self.current), move |(parent, _)| arrival(*parent))
            .map(|(parent, operator)| (self.node(*parent).0, operator))
            // Only a damaged saved state can make the parents form a cycle.
            .take(self.nodes.len())
    }

    /// Whether every index names a node.
    pub(super) fn is_consistent(&self) -> bool {
        let count = self.nodes.len();
        let parent = |index: usize| self.nodes[index].arrival.as_ref().map(|&(parent, _)| parent as usize);
        let waiting = self.frontier.queue.iter().chain(self.frontier.heap.iter().map(|(.., index)| index));
        let indices = waiting.chain([&self.current]).map(|&index| index as usize);
        indices.chain((0..count).filter_map(parent)).all(|index| index < count)
    }

    #[inline]
    pub(super) fn bytes(&self, heap_bytes_per_state: usize) -> usize {
        self.nodes.len() * (entry_bytes::<S, Node<O>>() + heap_bytes_per_state)
            + self.frontier.queue.capacity() * size_of::<u32>()
            + self.frontier.heap.capacity() * size_of::<[u64; 2]>()
    }
}

//! Finds the fewest vertices that break every cycle of a graph: a minimum feedback vertex set.
//!
//! The problem is NP-hard, so this is branch and bound. What makes it quick is that a few rules, each
//! of which keeps some best answer, shrink the graph between one choice and the next.

use super::digraph::{Digraph, Set};

/// What is left of the graph after some choices.
#[derive(Clone)]
struct Branch<const WORDS: usize> {
    graph: Digraph<WORDS>,
    chosen: Set<WORDS>,
}

impl<const WORDS: usize> Branch<WORDS> {
    fn choose(&mut self, vertex: usize) {
        self.chosen.insert(vertex);
        self.graph.delete(vertex);
    }

    /// Settles the vertices that need no guess, and says whether there were any.
    fn settle_vertices(&mut self) -> bool {
        let before = self.graph.vertices;
        for vertex in before {
            let graph = &self.graph;
            let sides = [graph.predecessors[vertex], graph.successors[vertex]];
            if sides[0].contains(vertex) {
                self.choose(vertex);
            } else if sides.iter().any(|side| side.len() <= 1) {
                // Any cycle through it also passes its one neighbour, which is as good a choice.
                self.graph.bypass(vertex);
            } else if self.outdoes_a_partner(vertex) {
                self.choose(vertex);
            }
        }
        self.graph.vertices != before
    }

    /// Sparing a vertex means choosing all its partners. If that cuts one of them off from every other
    /// way in or out, the two may as well swap roles.
    fn outdoes_a_partner(&self, vertex: usize) -> bool {
        let (graph, partners) = (&self.graph, self.graph.partners(vertex));
        { partners }.any(|partner| {
            let sides = [graph.predecessors[partner], graph.successors[partner]];
            !sides[0].contains(partner) && sides.iter().any(|side| side.without(vertex).is_within(partners))
        })
    }

    /// Drops each one-way edge whose cycles all contain a shorter one, and says whether there were any.
    fn drop_needless_edges(&mut self) -> bool {
        let graph = &mut self.graph;
        let mut dropped = false;
        for from in graph.vertices {
            let one_way_in = graph.predecessors[from] - graph.successors[from];
            for to in graph.successors[from] - graph.predecessors[from] {
                let one_way_out = graph.successors[to] - graph.predecessors[to];
                if one_way_in.is_within(graph.predecessors[to])
                    || one_way_out.is_within(graph.successors[from])
                {
                    graph.unlink(from, to);
                    dropped = true;
                }
            }
        }
        dropped
    }

    /// No answer in this branch is smaller. Of vertices that are all partners of each other at most one
    /// can be spared, and what such groups leave needs one more if it still has a cycle.
    fn lower_bound(&self) -> usize {
        let graph = &self.graph;
        let (mut left, mut alone, mut bound) = (graph.vertices, Set::EMPTY, self.chosen.len());
        let loneliest =
            |among: Set<WORDS>, left| among.min_by_key(|&vertex| (graph.partners(vertex) & left).len());
        while let Some(first) = loneliest(left, left) {
            left.remove(first);
            let mut candidates = graph.partners(first) & left;
            if candidates.is_empty() {
                alone.insert(first);
            }
            while let Some(member) = loneliest(candidates, left) {
                left.remove(member);
                candidates = candidates & graph.partners(member);
                bound += 1;
            }
        }
        bound
            + usize::from(
                { alone }.any(|vertex| Digraph::reach(&graph.successors, vertex, alone).contains(vertex)),
            )
    }

    fn busiest_vertex(&self) -> Option<usize> {
        let graph = &self.graph;
        let routes = |vertex: usize| graph.predecessors[vertex].len() * graph.successors[vertex].len();
        graph.vertices.max_by_key(|&vertex| (graph.partners(vertex).len(), routes(vertex)))
    }
}

pub(super) struct DeadlockSearch<const WORDS: usize> {
    open: Vec<Branch<WORDS>>,
    best: Set<WORDS>,
}

impl<const WORDS: usize> DeadlockSearch<WORDS> {
    pub(super) fn new(graph: Digraph<WORDS>) -> Self {
        Self { best: graph.vertices, open: vec![Branch { graph, chosen: Set::EMPTY }] }
    }

    /// The smallest set, once no branch is left that could hold a smaller one.
    pub(super) fn answer(&self) -> Option<Set<WORDS>> {
        self.open.is_empty().then_some(self.best)
    }

    pub(super) fn bytes(&self) -> usize {
        self.open.first().map_or(0, |branch| self.open.len() * branch.graph.bytes())
    }

    /// Shrinks the newest branch once, or else ends or splits it. Gives the work that took.
    pub(super) fn advance(&mut self) -> u64 {
        let Some(mut branch) = self.open.pop() else { return 0 };
        let vertices = branch.graph.vertices.len();
        if branch.settle_vertices() || branch.drop_needless_edges() {
            self.open.push(branch);
        } else if branch.lower_bound() < self.best.len() {
            match branch.busiest_vertex() {
                None => self.best = branch.chosen,
                Some(vertex) => {
                    let mut spared = branch.clone();
                    spared.graph.bypass(vertex);
                    branch.choose(vertex);
                    self.open.extend([spared, branch]);
                }
            }
        }
        (1 + vertices + vertices * vertices * WORDS / 256) as u64
    }
}

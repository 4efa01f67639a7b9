//! Monte Carlo tree search, with the UCB1 rule for selection.
//!
//! A playout selects a leaf of the tree, expands it, plays random moves to the end of the game, and
//! backs the result up. A node whose whole subtree is known is solved: it has its minimax value, and no
//! further playout is spent on it. So on a small game the search ends early, with minimax's answer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Branch, Value, opposite};
use crate::Random;

/// A game that has gone on for so many moves is evaluated where it stands.
const LONGEST_PLAYOUT: u32 = 1000;

/// The weight of exploration, for results that lie between -1 and 1.
const EXPLORATION: f64 = 1.4;

/// Its values are for the side that moved into it.
#[derive(Clone, Serialize, Deserialize)]
struct Node<S, M> {
    played: Option<M>,
    state: S,
    children: Range<usize>,
    playouts: u32,
    total: f64,
    solved: Option<f64>,
}

impl<S, M> Node<S, M> {
    fn new(played: Option<M>, state: S) -> Self {
        Self { played, state, children: 0..0, playouts: 0, total: 0.0, solved: None }
    }

    fn value(&self) -> f64 {
        self.solved.unwrap_or(self.total / f64::from(self.playouts.max(1)))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Mcts<S, M> {
    nodes: Vec<Node<S, M>>,
    /// The nodes from the root to the leaf of this playout. It is empty once the search is over.
    path: Vec<usize>,
    /// The state that the random moves have reached, and how many they are.
    rollout: Option<(S, u32)>,
    playouts: u32,
    /// The largest size of any result, so that a game may use any scale of values.
    scale: f64,
    random: Random,
}

impl<S: Clone, M: Clone> Mcts<S, M> {
    pub(super) fn new(start: S, playouts: u32, seed: u64) -> Self {
        let nodes = vec![Node::new(None, start)];
        Self { nodes, path: vec![0], rollout: None, playouts, scale: 0.0, random: Random::new(seed) }
    }

    pub(super) fn wanted(&self) -> Option<(&S, u32)> {
        let leaf = &self.nodes[*self.path.last()?];
        let (state, moves) = self.rollout.as_ref().map_or((&leaf.state, 0), |(state, moves)| (state, *moves));
        Some((state, LONGEST_PLAYOUT.saturating_sub(self.path.len() as u32 - 1).saturating_sub(moves)))
    }

    /// Takes the moves of the wanted state, of which there is at least one.
    pub(super) fn take_moves(&mut self, moves: &mut Vec<(M, S)>) {
        let chosen = self.random.below(moves.len());
        if let Some((state, count)) = &mut self.rollout {
            (*state, *count) = (moves.swap_remove(chosen).1, *count + 1);
            return moves.clear();
        }
        self.rollout = Some((moves[chosen].1.clone(), 1));
        let (leaf, first) = (self.path[self.path.len() - 1], self.nodes.len());
        self.nodes.extend(moves.drain(..).map(|(played, state)| Node::new(Some(played), state)));
        self.nodes[leaf].children = first..self.nodes.len();
    }

    /// Takes the value of the wanted state, which ends a playout.
    pub(super) fn take_value(&mut self, value: f64) {
        self.scale = self.scale.max(value.abs());
        let rollout_moves = self.rollout.take().map(|(_, moves)| moves);
        let mut result = if rollout_moves.unwrap_or(0).is_multiple_of(2) { opposite(value) } else { value };
        if rollout_moves.is_none() {
            self.nodes[self.path[self.path.len() - 1]].solved = Some(result);
        }
        while let Some(index) = self.path.pop() {
            self.nodes[index].playouts += 1;
            self.nodes[index].total += result;
            let Some(&parent) = self.path.last() else { break };
            let siblings = &self.nodes[self.nodes[parent].children.clone()];
            let proven = siblings.iter().filter_map(|node| node.solved).reduce(f64::max);
            // A player with a proven move that is better than this one would play that instead.
            result = opposite(proven.filter(|&proven| proven >= self.nodes[index].value()).unwrap_or(result));
            if siblings.iter().all(|node| node.solved.is_some()) {
                self.nodes[parent].solved = proven.map(opposite);
            }
        }
        if self.nodes[0].playouts < self.playouts && self.nodes[0].solved.is_none() {
            self.select();
        }
    }

    /// Walks down from the root to a node that has not been expanded.
    fn select(&mut self) {
        let mut next = Some(0);
        while let Some(index) = next {
            self.path.push(index);
            let node = &self.nodes[index];
            let scale = if self.scale > 0.0 { self.scale } else { 1.0 };
            let log = f64::from(node.playouts).ln();
            let urgency = |child: &Node<S, M>| match child.playouts {
                0 => f64::MAX,
                playouts => child.value() / scale + EXPLORATION * (log / f64::from(playouts)).sqrt(),
            };
            next = self.first_best(index, |child| child.solved.is_none().then(|| urgency(child)));
        }
    }

    /// The first child with the highest score, among those that have one.
    fn first_best(&self, parent: usize, score: impl Fn(&Node<S, M>) -> Option<f64>) -> Option<usize> {
        let children = self.nodes[parent].children.clone();
        let scored = children.filter_map(|child| Some((child, score(&self.nodes[child])?)));
        scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(child, _)| child)
    }

    /// The move with the most playouts, unless a solved one is worth as much.
    pub(super) fn best(&self) -> Option<(Option<&M>, f64)> {
        if !self.path.is_empty() {
            return None;
        }
        // The fraction lets the better mean decide between equal counts.
        let trust = |node: &Node<S, M>| f64::from(node.playouts) + node.value() / (4.0 * self.scale + 1.0);
        let open = self.first_best(0, |node| node.solved.is_none().then(|| trust(node)));
        let candidates = [open, self.first_best(0, |node| node.solved)].into_iter().flatten();
        let best = candidates.map(|child| &self.nodes[child]).max_by(|a, b| a.value().total_cmp(&b.value()));
        Some(
            best.map_or((None, opposite(self.nodes[0].value())), |node| (node.played.as_ref(), node.value())),
        )
    }

    pub(super) fn branches(&self, parent: usize, depth: u32) -> Vec<Branch<M>> {
        let branch = |child: usize| {
            let node = &self.nodes[child];
            let value = match node.solved {
                Some(value) => Value::Exactly(value),
                None if node.playouts == 0 => Value::Unsearched,
                None => Value::Mean(node.value()),
            };
            let (effort, replies) = (node.playouts.into(), self.branches(child, depth - 1));
            Some(Branch { played: node.played.clone()?, value, effort, pruned: 0, replies })
        };
        self.nodes[parent].children.clone().filter(|_| depth > 0).filter_map(branch).collect()
    }

    /// Whether children come after their parents, and the path leads from parent to child.
    pub(super) fn is_consistent(&self) -> bool {
        let count = self.nodes.len();
        let fits = |(index, node): (usize, &Node<S, M>)| {
            let Range { start, end } = node.children;
            end == 0 && start == 0 || index < start && start < end && end <= count
        };
        count > 0
            && self.nodes.iter().enumerate().all(fits)
            && self.path.first().is_none_or(|&root| root == 0)
            && self.path.windows(2).all(|pair| self.nodes[pair[0]].children.contains(&pair[1]))
    }

    pub(super) fn bytes(&self, heap_bytes_per_move: usize) -> usize {
        self.nodes.len() * (size_of::<Node<S, M>>() + heap_bytes_per_move)
    }
}

//! A directed graph as rows of bits, from which vertices can be taken away.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of vertices. Iterating takes them out, the lowest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) fn insert(&mut self, vertex: usize) {
        self.0[vertex / 64] |= 1 << (vertex % 64);
    }

    pub(super) fn remove(&mut self, vertex: usize) {
        self.0[vertex / 64] &= !(1 << (vertex % 64));
    }

    pub(super) fn without(mut self, vertex: usize) -> Self {
        self.remove(vertex);
        self
    }

    pub(super) fn contains(&self, vertex: usize) -> bool {
        self.0[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }
}

impl<const WORDS: usize> Iterator for Set<WORDS> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let vertex = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(vertex)
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

#[derive(Clone)]
pub(super) struct Digraph<const WORDS: usize> {
    pub(super) vertices: Set<WORDS>,
    pub(super) successors: Vec<Set<WORDS>>,
    pub(super) predecessors: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Digraph<WORDS> {
    /// A graph with no edges, which has room for so many vertices.
    pub(super) fn new(size: usize) -> Self {
        Self {
            vertices: Set::EMPTY,
            successors: vec![Set::EMPTY; size],
            predecessors: vec![Set::EMPTY; size],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(self.successors.as_slice())
    }

    /// Adds an edge and its ends.
    pub(super) fn link(&mut self, from: usize, to: usize) {
        self.vertices.insert(from);
        self.vertices.insert(to);
        self.successors[from].insert(to);
        self.predecessors[to].insert(from);
    }

    pub(super) fn unlink(&mut self, from: usize, to: usize) {
        self.successors[from].remove(to);
        self.predecessors[to].remove(from);
    }

    /// The vertices that make a cycle of two with this one.
    pub(super) fn partners(&self, vertex: usize) -> Set<WORDS> {
        self.successors[vertex] & self.predecessors[vertex]
    }

    /// Takes a vertex away, which breaks the cycles through it.
    pub(super) fn delete(&mut self, vertex: usize) {
        self.vertices.remove(vertex);
        for next in std::mem::replace(&mut self.successors[vertex], Set::EMPTY) {
            self.predecessors[next].remove(vertex);
        }
        for previous in std::mem::replace(&mut self.predecessors[vertex], Set::EMPTY) {
            self.successors[previous].remove(vertex);
        }
    }

    /// Takes away a vertex that has no loop, but keeps the cycles through it.
    pub(super) fn bypass(&mut self, vertex: usize) {
        let (before, after) = (self.predecessors[vertex], self.successors[vertex]);
        self.delete(vertex);
        before.for_each(|previous| self.successors[previous] = self.successors[previous] | after);
        after.for_each(|next| self.predecessors[next] = self.predecessors[next] | before);
    }

    /// The vertices of `among` that a walk within it can reach from `vertex`, or backwards to it.
    pub(super) fn reach(edges: &[Set<WORDS>], vertex: usize, among: Set<WORDS>) -> Set<WORDS> {
        let (mut reached, mut fresh) = (Set::EMPTY, edges[vertex] & among);
        while !fresh.is_empty() {
            reached = reached | fresh;
            fresh = (fresh.fold(Set::EMPTY, |all, vertex| all | edges[vertex]) & among) - reached;
        }
        reached
    }
}

//! The account of a search: its work, its memory and the states it has expanded.

use super::Options;
use crate::Error;

pub(crate) struct Meter<State> {
    pub(super) work: u64,
    /// The value of `work` at which the present slice ends.
    pub(super) deadline: u64,
    pub(super) expanded: u64,
    pub(super) visited: Vec<State>,
    visited_limit: usize,
    memory_limit: usize,
}

impl<State: Clone> Meter<State> {
    pub(super) fn new(options: Options, heap_bytes_per_state: usize) -> Self {
        // The record is only for show, so it gives way before the search has to.
        let affordable = options.memory_limit / 8 / (size_of::<State>() + heap_bytes_per_state).max(1);
        Self {
            work: 0,
            deadline: 0,
            expanded: 0,
            visited: Vec::new(),
            visited_limit: options.visited_limit.min(affordable),
            memory_limit: options.memory_limit,
        }
    }

    /// The work left in this slice.
    #[inline]
    pub(crate) fn remaining(&self) -> u64 {
        self.deadline.saturating_sub(self.work)
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) {
        self.work += work;
    }

    /// Counts `state` as expanded.
    #[inline]
    pub(crate) fn expand(&mut self, state: &State) {
        self.expand_all(std::slice::from_ref(state));
    }

    #[inline]
    pub(crate) fn expand_all(&mut self, states: &[State]) {
        self.expanded += states.len() as u64;
        let room = self.visited_limit - self.visited.len();
        if room > 0 {
            self.visited.extend_from_slice(&states[..states.len().min(room)]);
        }
    }

    /// Fails unless the search may hold so many bytes.
    #[inline]
    pub(crate) fn require(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.memory_limit { Err(Error::OutOfMemory { limit: self.memory_limit }) } else { Ok(()) }
    }
}

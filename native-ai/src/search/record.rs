//! A search that has ended, as plain data.

use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::{Job, Progress};
use crate::Error;

/// All that an ended [`Job`] can tell, in a form that can be saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(super) steps: Vec<String>,
    pub(super) states: Vec<String>,
    /// It is `None` if there is no solution.
    pub(super) cost: Option<f64>,
    pub(super) visited: Vec<String>,
    pub(super) expanded: u64,
    pub(super) work: u64,
}

impl Record {
    /// Copies what `job` has found.
    pub fn of(job: &dyn Job) -> Self {
        Self {
            steps: job.steps().unwrap_or_default(),
            states: (0..).map_while(|index| job.state(index)).collect(),
            cost: job.cost(),
            visited: (0..).map_while(|index| job.visited(index)).collect(),
            expanded: job.expanded(),
            work: job.work(),
        }
    }
}

impl Job for Record {
    fn advance(&mut self, _: u64) -> Result<Poll<()>, Error> {
        Ok(Poll::Ready(()))
    }

    fn progress(&self) -> Option<Progress> {
        None
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn expanded(&self) -> u64 {
        self.expanded
    }

    fn visited(&self, index: usize) -> Option<String> {
        self.visited.get(index).cloned()
    }

    fn moves(&self) -> Option<usize> {
        self.cost.map(|_| self.steps.len())
    }

    fn cost(&self) -> Option<f64> {
        self.cost
    }

    fn step(&self, index: usize) -> Option<String> {
        self.steps.get(index).cloned()
    }

    fn state(&self, steps: usize) -> Option<String> {
        self.states.get(steps).cloned()
    }
}

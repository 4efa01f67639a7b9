//! A search as its caller sees it: something to advance, and then to question.

use std::cell::OnceCell;
use std::task::Poll;

use super::{Engine, Meter, Method, Options, Problem, algorithm};
use crate::Error;

/// A long preparation that a search is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub label: &'static str,
    /// How much of it is done, from 0 to 1.
    pub fraction: f32,
}

/// A search of any problem, which speaks of states and steps as text. Dropping it cancels it.
pub trait Job {
    /// Does about `budget` units of work (see [`WORK_PER_MICROSECOND`](super::WORK_PER_MICROSECOND)).
    /// Once the search has ended, every call repeats how it ended.
    fn advance(&mut self, budget: u64) -> Result<Poll<()>, Error>;

    /// What is being prepared, while the search itself has to wait.
    fn progress(&self) -> Option<Progress>;

    /// The work done so far.
    fn work(&self) -> u64;

    /// The states examined so far, the goal included.
    fn expanded(&self) -> u64;

    /// One of the first [`Options::visited_limit`] states examined, counting from 0.
    fn visited(&self, index: usize) -> Option<String>;

    /// The length of the solution, if one has been found.
    fn moves(&self) -> Option<usize>;

    /// The cost of the solution, if one has been found.
    fn cost(&self) -> Option<f64> {
        self.moves().map(|moves| moves as f64)
    }

    /// A step of the solution, counting from 0.
    fn step(&self, index: usize) -> Option<String>;

    /// The state after so many steps of the solution.
    fn state(&self, steps: usize) -> Option<String>;

    /// All the steps of the solution, if one has been found.
    fn steps(&self) -> Option<Vec<String>> {
        (0..self.moves()?).map(|index| self.step(index)).collect()
    }

    /// Runs to the end without a pause, and gives the length of the solution if there is one.
    fn finish(&mut self) -> Result<Option<usize>, Error> {
        while self.advance(u64::MAX)?.is_pending() {}
        Ok(self.moves())
    }
}

/// The [`Job`] of solving one problem.
pub struct Search<P: Problem> {
    problem: P,
    stage: Stage<P>,
    meter: Meter<P::State>,
    /// The states along the solution, worked out when one is first asked for.
    path: OnceCell<Vec<P::State>>,
}

enum Stage<P: Problem> {
    Running(Box<dyn Engine<P>>),
    Ended(Option<Vec<P::Operator>>),
    Failed(Error),
}

impl<P: Problem + 'static> Search<P> {
    /// Begins one of the general searches, for which [`Method::Best`] means A*.
    pub fn new(problem: P, options: Options) -> Self {
        Self::with_best(problem, options, |problem| Box::new(algorithm::begin(problem, options)))
    }

    /// Begins a search in which `best` supplies [`Method::Best`].
    pub(crate) fn with_best(
        problem: P,
        options: Options,
        best: impl FnOnce(&P) -> Box<dyn Engine<P>>,
    ) -> Self {
        let stage = match options.method {
            _ if problem.is_hopeless() => Stage::Ended(None),
            Method::Best => Stage::Running(best(&problem)),
            _ => Stage::Running(Box::new(algorithm::begin(&problem, options))),
        };
        let meter = Meter::new(options, problem.heap_bytes_per_state());
        Self { problem, stage, meter, path: OnceCell::new() }
    }
}

impl<P: Problem> Search<P> {
    /// The problem being solved.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The operators of the solution, if one has been found.
    pub fn plan(&self) -> Option<&[P::Operator]> {
        match &self.stage {
            Stage::Ended(plan) => plan.as_deref(),
            _ => None,
        }
    }

    /// The states of the solution from start to goal, if one has been found.
    pub fn path(&self) -> Option<&[P::State]> {
        let plan = self.plan()?;
        Some(self.path.get_or_init(|| {
            let mut path = vec![self.problem.start()];
            for (index, operator) in plan.iter().enumerate() {
                path.push(self.problem.apply(&path[index], operator));
            }
            path
        }))
    }
}

impl<P: Problem> Job for Search<P> {
    fn advance(&mut self, budget: u64) -> Result<Poll<()>, Error> {
        if let Stage::Running(engine) = &mut self.stage {
            self.meter.deadline = self.meter.work.saturating_add(budget.max(1));
            match engine.advance(&self.problem, &mut self.meter) {
                Ok(Poll::Pending) => {}
                Ok(Poll::Ready(plan)) => self.stage = Stage::Ended(plan),
                Err(error) => self.stage = Stage::Failed(error),
            }
        }
        match &self.stage {
            Stage::Running(_) => Ok(Poll::Pending),
            Stage::Ended(_) => Ok(Poll::Ready(())),
            Stage::Failed(error) => Err(error.clone()),
        }
    }

    fn progress(&self) -> Option<Progress> {
        match &self.stage {
            Stage::Running(engine) => engine.progress(),
            _ => None,
        }
    }

    fn work(&self) -> u64 {
        self.meter.work
    }

    fn expanded(&self) -> u64 {
        self.meter.expanded
    }

    fn visited(&self, index: usize) -> Option<String> {
        Some(self.problem.state_text(self.meter.visited.get(index)?))
    }

    fn moves(&self) -> Option<usize> {
        Some(self.plan()?.len())
    }

    fn cost(&self) -> Option<f64> {
        let steps = self.path()?.iter().zip(self.plan()?);
        Some(steps.fold(0.0, |sum, (state, operator)| sum + self.problem.operator_cost(state, operator)))
    }

    fn step(&self, index: usize) -> Option<String> {
        Some(self.problem.operator_text(self.plan()?.get(index)?))
    }

    fn state(&self, steps: usize) -> Option<String> {
        Some(self.problem.state_text(self.path()?.get(steps)?))
    }
}

//! The `|SEARCH` keywords, with which a listing describes its own problem to the native engines.

use std::rc::Rc;

use locobas_basic::extension::{Call, Failure, Outcome};
use locobas_native_ai::search::{DrivenSearch, Job};
use serde::{Deserialize, Serialize};

use super::solution::{Effort, Solution};
use super::{Ai, LISTING_MEMORY, Reply, number_or, refusal};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    Idle,
    /// A snapshot shares the search until one side changes it.
    Running(Rc<DrivenSearch>),
    /// Every state has been given out.
    Exhausted,
}

impl Stage {
    pub(super) fn is_consistent(&self) -> bool {
        !matches!(self, Self::Running(search) if !search.is_consistent())
    }

    /// The search, if the listing has a state of it to expand.
    fn expanding(&mut self) -> Result<&mut DrivenSearch, Failure> {
        match self {
            Self::Idle => Err(not_started()),
            Self::Exhausted => Err(Failure::improper("no state is left: |SEARCH.NEXT gave an empty string")),
            Self::Running(search) if search.current().is_none() => {
                Err(Failure::improper("there is no state to expand yet: call |SEARCH.NEXT first"))
            }
            Self::Running(search) => Ok(Rc::make_mut(search)),
        }
    }
}

fn not_started() -> Failure {
    Failure::improper("no search is in progress: call |SEARCH.START first")
}

impl Ai {
    /// Ends the search, which becomes the last solution. Its current state, if it has one, is the goal.
    fn end_search(&mut self, then: Stage) -> Option<usize> {
        let Stage::Running(search) = std::mem::replace(&mut self.search, then) else { return None };
        let record = Rc::unwrap_or_clone(search).into_record();
        let moves = record.moves();
        self.effort = Effort::new(record.expanded(), record.work());
        self.solution = Some(Solution::new(record));
        moves
    }
}

pub(super) fn start(ai: &mut Ai, call: &mut Call) -> Reply {
    let mut options = ai.options();
    options.memory_limit = LISTING_MEMORY;
    ai.search = Stage::Running(DrivenSearch::new(&call.text(0)?, options).map_err(refusal)?.into());
    ai.effort = Effort::default();
    Ok(Outcome::Done)
}

pub(super) fn next(ai: &mut Ai, call: &mut Call) -> Reply {
    // The variable is checked first, so that an error does not lose a state.
    call.texts(0, 1)?;
    let search = match &mut ai.search {
        Stage::Idle => return Err(not_started()),
        Stage::Exhausted => return call.set_text(0, "").map(|()| Outcome::Done),
        Stage::Running(search) => Rc::make_mut(search),
    };
    let before = Effort::new(search.expanded(), search.work());
    let state = search.next_state().map(|state| state.map(str::to_owned));
    ai.effort = Effort::new(search.expanded(), search.work());
    call.charge(ai.effort.time - before.time);
    let state = state.inspect_err(|_| ai.search = Stage::Idle).map_err(refusal)?;
    if state.is_none() {
        ai.end_search(Stage::Exhausted);
    }
    call.set_text(0, &state.unwrap_or_default())?;
    Ok(Outcome::Done)
}

pub(super) fn add(ai: &mut Ai, call: &mut Call) -> Reply {
    let (operator, to) = (call.text(0)?, call.text(1)?);
    let (cost, estimate) = (number_or(call, 2, 1.0)?, number_or(call, 3, 0.0)?);
    let added = ai.search.expanding()?.add(&operator, &to, cost, estimate);
    if added.as_ref().is_err_and(super::is_over_limit) {
        ai.search = Stage::Idle;
    }
    added.map(|()| Outcome::Done).map_err(refusal)
}

pub(super) fn found(ai: &mut Ai, call: &mut Call) -> Reply {
    call.numbers(0, 1)?;
    ai.search.expanding()?;
    let moves = ai.end_search(Stage::Idle);
    call.set_number(0, moves.map_or(-1.0, |moves| moves as f64))?;
    Ok(Outcome::Done)
}

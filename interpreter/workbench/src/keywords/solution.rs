//! Running a search beside the interpreter, and the `|AI` keywords that ask what it found.

use std::rc::Rc;

use locobas_basic::extension::{Call, Failure, Outcome, Progress};
use locobas_machine::Micros;
use locobas_native_ai::search::{Job, Options, Record, WORK_PER_MICROSECOND};
use serde::{Deserialize, Serialize};

use super::{Ai, Reply, brief, parsed, refusal};

/// The work between the host's looks at the keyboard: about two milliseconds.
pub(super) const SLICE: u64 = 2_000 * WORK_PER_MICROSECOND;

const VISITED_LIMIT: usize = 100_000;

/// What a search cost.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Effort {
    expanded: u64,
    /// The machine time that it was charged.
    pub(super) time: Micros,
}

impl Effort {
    pub(super) fn new(expanded: u64, work: u64) -> Self {
        Self { expanded, time: 1 + work / WORK_PER_MICROSECOND }
    }
}

/// A search that has ended. Its states are put into words only when asked for, or when it is saved.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Record", into = "Record")]
pub(super) struct Solution(Rc<dyn Job>);

impl Solution {
    pub(super) fn new(job: impl Job + 'static) -> Self {
        Self(Rc::new(job))
    }
}

impl From<Record> for Solution {
    fn from(record: Record) -> Self {
        Self::new(record)
    }
}

impl From<Solution> for Record {
    fn from(solution: Solution) -> Self {
        Self::of(&*solution.0)
    }
}

impl Ai {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::from(self.method);
        options.visited_limit = VISITED_LIMIT;
        options
    }

    fn last(&self) -> Result<&dyn Job, Failure> {
        let solution = self.solution.as_ref().map(|solution| &*solution.0);
        solution.ok_or_else(|| Failure::improper("nothing has been solved yet"))
    }
}

/// Runs `search` in slices, and then gives the number of steps to the argument `result`.
pub(super) fn run(search: impl Job + 'static, call: &Call, result: usize) -> Reply {
    run_then(search, call, result, |_, _| {})
}

/// The same, and shows the finished search to `note`.
pub(super) fn run_then<J: Job + 'static>(
    search: J,
    call: &Call,
    result: usize,
    note: fn(&mut Ai, &J),
) -> Reply {
    // A result of the wrong type is better refused before a long search than after it.
    call.numbers(result, 1)?;
    let (mut running, mut charged) = (Some(search), 0);
    Ok(Outcome::Job(Box::new(move |ai, call| {
        let Some(mut search) = running.take() else { return Ok(None) };
        let poll = search.advance(SLICE);
        let effort = Effort::new(search.expanded(), search.work());
        call.charge(effort.time - std::mem::replace(&mut charged, effort.time));
        if poll.map_err(refusal)?.is_ready() {
            call.set_number(result, search.moves().map_or(-1.0, |moves| moves as f64))?;
            note(ai, &search);
            (ai.solution, ai.effort) = (Some(Solution::new(search)), effort);
            return Ok(None);
        }
        let stage = running.insert(search).progress();
        let label = stage.map_or("Searching", |stage| stage.label);
        Ok(Some(Progress { label, fraction: stage.map(|stage| stage.fraction) }))
    })))
}

pub(super) fn method(ai: &mut Ai, call: &mut Call) -> Reply {
    ai.method = parsed(call, 0)?;
    Ok(Outcome::Done)
}

pub(super) fn step(ai: &mut Ai, call: &mut Call) -> Reply {
    let last = ai.last()?;
    recall(call, "step", 1, |index| last.step(index), || extent(last))
}

pub(super) fn state(ai: &mut Ai, call: &mut Call) -> Reply {
    let last = ai.last()?;
    recall(call, "state", 0, |index| last.state(index), || extent(last))
}

pub(super) fn visited(ai: &mut Ai, call: &mut Call) -> Reply {
    let last = ai.last()?;
    let extent =
        || format!("the last search expanded {}, and up to {VISITED_LIMIT} are kept", last.expanded());
    recall(call, "visited state", 1, |index| last.visited(index), extent)
}

pub(super) fn stats(ai: &mut Ai, call: &mut Call) -> Reply {
    call.numbers(1, 1)?;
    let Effort { expanded, time } = ai.effort;
    call.set_number(0, expanded as f64)?;
    call.set_number(1, time as f64)?;
    Ok(Outcome::Done)
}

pub(super) fn cost(ai: &mut Ai, call: &mut Call) -> Reply {
    call.set_number(0, ai.last()?.cost().unwrap_or(-1.0))?;
    Ok(Outcome::Done)
}

fn extent(last: &dyn Job) -> String {
    match last.moves() {
        Some(moves) => format!("the last solution has {}", crate::amounts::count(moves, "step")),
        None => "the last search found no solution".to_owned(),
    }
}

/// Serves `k,@text$` from a list that BASIC numbers from `first`.
fn recall(
    call: &mut Call,
    noun: &str,
    first: u8,
    list: impl FnOnce(usize) -> Option<String>,
    extent: impl FnOnce() -> String,
) -> Reply {
    let number = call.number(0)?.round();
    let index = Some(number - f64::from(first)).filter(|&index| index >= 0.0);
    let text = index.and_then(|index| list(index as usize));
    call.set_text(
        1,
        &text.ok_or_else(|| {
            Failure::improper(format!("there is no {noun} {}: {}", brief(number), extent()))
        })?,
    )?;
    Ok(Outcome::Done)
}

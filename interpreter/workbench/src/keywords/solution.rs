//! Running a search beside the interpreter, and the `|AI` keywords that ask what it found.

use std::rc::Rc;

use locobas_basic::extension::{Call, Failure, Outcome, Progress};
use locobas_machine::Micros;
use locobas_native_ai::search::{Job, Options, WORK_PER_MICROSECOND};

use super::{Ai, Reply, brief, parsed, refusal};

/// The work between the host's looks at the keyboard: about two milliseconds.
const SLICE: u64 = 2_000 * WORK_PER_MICROSECOND;

const VISITED_LIMIT: usize = 100_000;

/// The last search that came to its end.
#[derive(Clone)]
pub(super) struct LastSearch {
    job: Rc<dyn Job>,
    /// The machine time that it was charged.
    time: Micros,
}

impl Ai {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::from(self.method);
        options.visited_limit = VISITED_LIMIT;
        options
    }

    fn last(&self) -> Result<&LastSearch, Failure> {
        self.last.as_ref().ok_or_else(|| Failure::improper("nothing has been solved yet"))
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
    let (mut running, mut time) = (Some(search), 0);
    Ok(Outcome::Job(Box::new(move |ai, call| {
        let Some(mut search) = running.take() else { return Ok(None) };
        let poll = search.advance(SLICE);
        let charged = std::mem::replace(&mut time, 1 + search.work() / WORK_PER_MICROSECOND);
        call.charge(time - charged);
        if poll.map_err(refusal)?.is_ready() {
            call.set_number(result, search.moves().map_or(-1.0, |moves| moves as f64))?;
            note(ai, &search);
            ai.last = Some(LastSearch { job: Rc::new(search), time });
            return Ok(None);
        }
        let stage = running.insert(search).progress();
        let label = stage.map_or("Searching", |stage| stage.label);
        Ok(Some(Progress { label, fraction: stage.map(|stage| stage.fraction) }))
    })))
}

pub(super) fn method(ai: &mut Ai, call: &mut Call) -> Reply {
    call.expect(1..=1)?;
    ai.method = parsed(call, 0)?;
    Ok(Outcome::Done)
}

pub(super) fn step(ai: &mut Ai, call: &mut Call) -> Reply {
    let last = ai.last()?;
    recall(call, "step", 1, |index| last.job.step(index), || extent(last))
}

pub(super) fn state(ai: &mut Ai, call: &mut Call) -> Reply {
    let last = ai.last()?;
    recall(call, "state", 0, |index| last.job.state(index), || extent(last))
}

pub(super) fn visited(ai: &mut Ai, call: &mut Call) -> Reply {
    let last = ai.last()?;
    let extent =
        || format!("the last search expanded {}, and up to {VISITED_LIMIT} are kept", last.job.expanded());
    recall(call, "visited state", 1, |index| last.job.visited(index), extent)
}

pub(super) fn stats(ai: &mut Ai, call: &mut Call) -> Reply {
    call.expect(2..=2)?;
    call.numbers(1, 1)?;
    let (expanded, time) = ai.last.as_ref().map_or((0, 0), |last| (last.job.expanded(), last.time));
    call.set_number(0, expanded as f64)?;
    call.set_number(1, time as f64)?;
    Ok(Outcome::Done)
}

fn extent(last: &LastSearch) -> String {
    match last.job.moves() {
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
    call.expect(2..=2)?;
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

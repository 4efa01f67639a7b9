//! The `|GAME` keywords, with which a listing describes its own game to the native engines.

use std::rc::Rc;

use locobas_basic::extension::{Call, Failure, Outcome};
use locobas_native_ai::Error;
use locobas_native_ai::game::{Method, Options, Search, Value};
use serde::{Deserialize, Serialize};

use super::solution::Effort;
use super::{Ai, LISTING_MEMORY, Reply, is_over_limit, parsed, refusal, whole};

const LARGEST_LIMIT: usize = 1_000_000;

/// What the allocator adds to the texts of a move and its state.
const TEXT_OVERHEAD: usize = 64;

type TextSearch = Search<String, String>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Game {
    method: Method,
    /// A snapshot shares the search until one side changes it.
    search: Option<Rc<TextSearch>>,
}

impl Game {
    pub(super) fn is_consistent(&self) -> bool {
        self.search.as_deref().is_none_or(Search::is_consistent)
    }

    fn started(&self) -> Result<&TextSearch, Failure> {
        self.search.as_deref().ok_or_else(not_started)
    }

    fn finished(&self) -> Result<&TextSearch, Failure> {
        Some(self.started()?).filter(|search| search.best().is_some()).ok_or_else(|| {
            Failure::improper("the search is not over: call |GAME.NEXT until it gives an empty string")
        })
    }

    /// Tells the search something about the state that it asked for.
    fn describe(&mut self, tell: impl FnOnce(&mut TextSearch) -> Result<(), Error>) -> Reply {
        let search = self.search.as_mut().ok_or_else(not_started)?;
        if search.current().is_none() {
            return Err(Failure::improper(match search.best() {
                Some(_) => "the search is over: |GAME.NEXT gave an empty string",
                None => "there is no state to describe yet: call |GAME.NEXT first",
            }));
        }
        let Err(error) = tell(Rc::make_mut(search)) else { return Ok(Outcome::Done) };
        if is_over_limit(&error) {
            self.search = None;
            return Err(refusal(error));
        }
        Err(Failure::improper(format!("{}: {error}", current_state(search))))
    }
}

fn not_started() -> Failure {
    Failure::improper("no game search has begun: call |GAME.START first")
}

fn current_state(search: &TextSearch) -> String {
    format!("state \"{}\"", search.current().map_or("", |(state, _)| state))
}

/// An empty string is how |GAME.NEXT says that the search is over, so it cannot be a state.
fn state(call: &Call, index: usize) -> Result<String, Failure> {
    Some(call.text(index)?)
        .filter(|state| !state.is_empty())
        .ok_or_else(|| Failure::improper("a state must not be empty"))
}

pub(super) fn method(ai: &mut Ai, call: &mut Call) -> Reply {
    ai.game.method = parsed(call, 0)?;
    Ok(Outcome::Done)
}

pub(super) fn start(ai: &mut Ai, call: &mut Call) -> Reply {
    let is_random = ai.game.method == Method::Mcts;
    let name = if is_random { "the number of playouts" } else { "the depth" };
    let (start, limit) = (state(call, 0)?, whole(call, 1, name, 1..=LARGEST_LIMIT)?);
    let mut options = Options::new(ai.game.method, limit as u32);
    (options.memory_limit, options.trace_depth) = (LISTING_MEMORY, 1);
    if is_random {
        options.seed = call.random().to_bits();
    }
    (ai.game.search, ai.effort) = (Some(Search::new(start, options).into()), Effort::default());
    Ok(Outcome::Done)
}

pub(super) fn next(ai: &mut Ai, call: &mut Call) -> Reply {
    // The variables are checked first, so that an error does not lose a state.
    call.texts(0, 1)?;
    if call.count() == 2 {
        call.numbers(1, 1)?;
    }
    let search = Rc::make_mut(ai.game.search.as_mut().ok_or_else(not_started)?);
    let before = Effort::new(search.states(), search.states());
    let Ok(wanted) = search.next_state() else {
        return Err(Failure::improper(format!(
            "{} got neither a |GAME.MOVE nor a |GAME.VALUE: a state with no move needs a value",
            current_state(search)
        )));
    };
    let (state, left) = wanted.map_or(("", 0), |(state, left)| (state, left));
    call.set_text(0, state)?;
    ai.effort = Effort::new(search.states(), search.states());
    call.charge(ai.effort.time - before.time);
    if call.count() == 2 {
        call.set_number(1, left.into())?;
    }
    Ok(Outcome::Done)
}

pub(super) fn add_move(ai: &mut Ai, call: &mut Call) -> Reply {
    let (played, to) = (call.text(0)?, state(call, 1)?);
    ai.game.describe(|search| {
        search.count_heap_bytes(played.capacity() + to.capacity() + TEXT_OVERHEAD);
        search.add_move(played, to)
    })
}

pub(super) fn value(ai: &mut Ai, call: &mut Call) -> Reply {
    let value = call.number(0)?;
    ai.game.describe(|search| search.set_value(value))
}

pub(super) fn best(ai: &mut Ai, call: &mut Call) -> Reply {
    call.texts(0, 1)?;
    let (best, value) = ai.game.finished()?.best().unwrap_or_default();
    if call.count() == 2 {
        call.set_number(1, value)?;
    }
    call.set_text(0, best.map_or("", String::as_str))?;
    Ok(Outcome::Done)
}

pub(super) fn why(ai: &mut Ai, call: &mut Call) -> Reply {
    let index = whole(call, 0, "k", 1..=LARGEST_LIMIT)? - 1;
    call.texts(1, 1)?;
    call.texts(2, 1)?;
    let branch = ai.game.finished()?.branches().into_iter().nth(index);
    let (played, value, effort) = branch
        .map_or((String::new(), Value::Unsearched, 0), |branch| (branch.played, branch.value, branch.effort));
    if call.count() == 5 {
        call.set_number(4, effort as f64)?;
    }
    call.set_number(3, value.number().unwrap_or(0.0))?;
    call.set_text(2, crate::why::kind(value))?;
    call.set_text(1, &played)?;
    Ok(Outcome::Done)
}

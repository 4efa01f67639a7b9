//! The `|C4` keyword.

use locobas_basic::extension::{Call, Outcome, Progress};
use locobas_native_ai::connect4::{COLUMNS, ConnectFour, Position, ROWS, Solver};
use locobas_native_ai::game::{Method, Options, Search};

use super::solution::{Effort, SLICE};
use super::{Ai, Reply, parsed, refusal, whole};

const CELLS: u32 = COLUMNS as u32 * ROWS as u32;

/// The column and its value.
type Choice = (Option<u8>, f64);

pub(super) fn best_move(_: &mut Ai, call: &mut Call) -> Reply {
    let position: Position = parsed(call, 0)?;
    let depth = whole(call, 1, "the depth", 0..=i16::MAX as usize)? as u32;
    // A result of the wrong type is better refused before a long search than after it.
    for result in 2..call.count() {
        call.numbers(result, 1)?;
    }
    // A search that would reach the end of the game finds the same score as the solver, only later.
    if depth == 0 || position.stones() + depth >= CELLS {
        let mut solver = Solver::default();
        solver.start(position);
        return Ok(in_slices(move || {
            let choice = solver.advance(SLICE).is_ready().then(|| solver.best()).flatten();
            Ok((
                Effort::new(solver.expanded(), solver.work()),
                choice.map(|(column, score)| (column, score.into())),
            ))
        }));
    }
    let mut search = Search::new(position, Options::new(Method::AlphaBeta, depth));
    Ok(in_slices(move || {
        let is_over = search.advance(&ConnectFour::default(), SLICE)?.is_ready();
        let choice = search.best().filter(|_| is_over).map(|(column, value)| (column.copied(), value));
        Ok((Effort::new(search.states(), search.states()), choice))
    }))
}

/// A job that calls `slice` until it has a choice, and charges for the effort.
fn in_slices(
    mut slice: impl FnMut() -> Result<(Effort, Option<Choice>), locobas_native_ai::Error> + 'static,
) -> Outcome<Ai> {
    let mut charged = 0;
    Outcome::Job(Box::new(move |ai, call| {
        let (effort, choice) = slice().map_err(refusal)?;
        call.charge(effort.time - std::mem::replace(&mut charged, effort.time));
        let Some((column, value)) = choice else {
            return Ok(Some(Progress { label: "Searching", fraction: None }));
        };
        if call.count() == 4 {
            call.set_number(3, value)?;
        }
        call.set_number(2, column.unwrap_or(0).into())?;
        ai.effort = effort;
        Ok(None)
    }))
}

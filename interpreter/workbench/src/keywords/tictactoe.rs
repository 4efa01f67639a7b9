//! The `|TTT` keywords.

use locobas_basic::extension::{Call, Outcome};
use locobas_native_ai::tictactoe::Board;

use super::solution::Effort;
use super::{Ai, Reply, parsed, refusal, whole};

pub(super) fn best_move(ai: &mut Ai, call: &mut Call) -> Reply {
    let board: Board = parsed(call, 0)?;
    // Neither result is set unless both can be.
    call.numbers(1, 1)?;
    if call.count() == 3 {
        call.set_number(2, board.value().into())?;
    }
    call.set_number(1, board.best_square().unwrap_or(0).into())?;
    let positions = board.reachable_positions() as u64;
    ai.effort = Effort::new(positions, positions);
    call.charge(ai.effort.time);
    Ok(Outcome::Done)
}

pub(super) fn rate(_: &mut Ai, call: &mut Call) -> Reply {
    let board: Board = parsed(call, 0)?;
    let value = board.rate(whole(call, 1, "the square", 1..=9)? as u8).map_err(refusal)?;
    call.set_number(2, value.into())?;
    Ok(Outcome::Done)
}

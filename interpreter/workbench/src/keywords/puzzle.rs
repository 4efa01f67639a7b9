//! The `|PUZZLE` keywords.

use locobas_basic::extension::{Call, Outcome};
use locobas_native_ai::puzzle::{Board, Puzzle};

use super::{Ai, Reply, parsed, random, refusal, solution, whole};

const SLIDES_PER_MICROSECOND: usize = 50;

pub(super) fn solve(ai: &mut Ai, call: &mut Call) -> Reply {
    let puzzle = Puzzle::new(parsed(call, 0)?, parsed(call, 1)?).map_err(refusal)?;
    solution::run(puzzle.search(ai.options(), &ai.patterns), call, 2)
}

pub(super) fn shuffle(_: &mut Ai, call: &mut Call) -> Reply {
    let (goal, steps) = (parsed::<Board>(call, 0)?, whole(call, 1, "the steps", 0..=u16::MAX.into())?);
    let start = goal.shuffled(steps, &mut random(call));
    call.charge((steps / SLIDES_PER_MICROSECOND) as u64);
    call.set_text(2, &start.to_string())?;
    Ok(Outcome::Done)
}

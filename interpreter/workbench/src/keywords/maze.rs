//! The `|MAZE` keywords.

use locobas_basic::extension::{Call, Outcome};
use locobas_native_ai::labyrinth::Map;

use super::{Ai, Reply, random, refusal, solution, whole};

/// The longest string, and more elements than an array of strings can have.
const WIDEST: usize = 255;
const TALLEST: usize = i16::MAX as usize;

const CELLS_PER_MICROSECOND: usize = 50;

pub(super) fn solve(ai: &mut Ai, call: &mut Call) -> Reply {
    let rows = call.texts(0, whole(call, 1, "the height", 1..=TALLEST)?)?;
    call.charge((rows.iter().map(String::len).sum::<usize>() / CELLS_PER_MICROSECOND) as u64);
    let labyrinth = Map::from_rows(&rows).and_then(|map| map.labyrinth(None, None)).map_err(refusal)?;
    solution::run(labyrinth.search(ai.options()), call, 2)
}

pub(super) fn make(_: &mut Ai, call: &mut Call) -> Reply {
    let (width, height) =
        (whole(call, 1, "the width", 3..=WIDEST)?, whole(call, 2, "the height", 3..=TALLEST)?);
    let loops = if call.count() == 4 { whole(call, 3, "the loops", 0..=u16::MAX.into())? } else { 0 };
    call.texts(0, height)?;
    call.charge((width * height / CELLS_PER_MICROSECOND) as u64);
    let map = Map::generate(width, height, loops, &mut random(call)).map_err(refusal)?;
    call.set_texts(0, &map.rows())?;
    Ok(Outcome::Done)
}

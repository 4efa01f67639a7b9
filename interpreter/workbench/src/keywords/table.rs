//! The `|TABLE` keywords.

use locobas_basic::extension::{Call, Outcome};
use locobas_native_ai::table::Table;

use super::{Ai, Reply, refusal, solution};

/// A solution keeps the table that it came from, so the next ADD has to copy it. SOLVE pays for that.
const ROWS_PER_MICROSECOND: usize = 4;

pub(super) fn clear(ai: &mut Ai, call: &mut Call) -> Reply {
    call.expect(0..=0)?;
    ai.table = Table::default();
    Ok(Outcome::Done)
}

pub(super) fn add(ai: &mut Ai, call: &mut Call) -> Reply {
    call.expect(3..=3)?;
    ai.table.add(&call.text(0)?, &call.text(1)?, &call.text(2)?).map_err(refusal)?;
    Ok(Outcome::Done)
}

pub(super) fn solve(ai: &mut Ai, call: &mut Call) -> Reply {
    call.expect(3..=3)?;
    call.charge((ai.table.row_count() / ROWS_PER_MICROSECOND) as u64);
    solution::run(ai.table.search(&call.text(0)?, &call.text(1)?, ai.options()), call, 2)
}

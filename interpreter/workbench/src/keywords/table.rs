//! The `|TABLE` keywords.

use locobas_basic::extension::{Call, Outcome};
use locobas_native_ai::table::Table;

use super::{Ai, Reply, number_or, refusal, solution};

/// A solution keeps the table that it came from, so the next ADD has to copy it. SOLVE pays for that.
const ROWS_PER_MICROSECOND: usize = 4;

pub(super) fn clear(ai: &mut Ai, _: &mut Call) -> Reply {
    ai.table = Table::default();
    Ok(Outcome::Done)
}

pub(super) fn add(ai: &mut Ai, call: &mut Call) -> Reply {
    let cost = number_or(call, 3, 1.0)?;
    ai.table.add_with_cost(&call.text(0)?, &call.text(1)?, &call.text(2)?, cost).map_err(refusal)?;
    Ok(Outcome::Done)
}

pub(super) fn estimate(ai: &mut Ai, call: &mut Call) -> Reply {
    ai.table.set_estimate(&call.text(0)?, call.number(1)?).map_err(refusal)?;
    Ok(Outcome::Done)
}

pub(super) fn solve(ai: &mut Ai, call: &mut Call) -> Reply {
    call.charge((ai.table.row_count() / ROWS_PER_MICROSECOND) as u64);
    solution::run(ai.table.search(&call.text(0)?, &call.text(1)?, ai.options()), call, 2)
}

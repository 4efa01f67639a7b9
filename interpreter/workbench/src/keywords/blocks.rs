//! The `|BLOCKS` keywords.

use locobas_basic::extension::{Call, Outcome};
use locobas_native_ai::blocks::{Restacking, World};

use super::{Ai, Reply, parsed, refusal, solution};

pub(super) fn solve(ai: &mut Ai, call: &mut Call) -> Reply {
    let problem = Restacking::new(parsed(call, 0)?, &parsed(call, 1)?).map_err(refusal)?;
    solution::run(problem.search(ai.options()), call, 2)
}

pub(super) fn facts(_: &mut Ai, call: &mut Call) -> Reply {
    call.set_text(1, &parsed::<World>(call, 0)?.facts())?;
    Ok(Outcome::Done)
}

pub(super) fn apply(_: &mut Ai, call: &mut Call) -> Reply {
    let next = parsed::<World>(call, 0)?.apply(&call.text(1)?).map_err(refusal)?;
    call.set_text(2, &next.map_or_else(String::new, |world| world.to_string()))?;
    Ok(Outcome::Done)
}

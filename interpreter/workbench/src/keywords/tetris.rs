//! The `|TETRIS` keywords.

use std::num::NonZeroUsize;

use locobas_basic::extension::{Call, Failure, Outcome};
use locobas_native_ai::tetris::{Board, Evaluator, FEATURES, Plan, Player, Search, Weights};

use super::{Ai, Reply, parsed, refusal, solution, whole};
use crate::evaluators::Catalogue;

/// The largest count or position that a listing may give.
const MOST: usize = i16::MAX as usize;

/// How the next move will be planned, and why the last was chosen.
#[derive(Clone)]
pub(super) struct Tetris {
    evaluators: Catalogue,
    search: Search,
    best: Option<NonZeroUsize>,
    /// The features of the last move, and their weights.
    reasons: Option<[[f64; FEATURES]; 2]>,
}

impl Tetris {
    pub(super) fn new(evaluators: Catalogue) -> Self {
        Self { evaluators, search: Search::Two, best: None, reasons: None }
    }
}

impl Default for Tetris {
    fn default() -> Self {
        Self::new(Catalogue::default())
    }
}

/// The board in the first two arguments.
fn board(call: &Call) -> Result<Board, Failure> {
    let rows = call.numbers(0, whole(call, 1, "the height", 1..=Board::MAX_HEIGHT)?)?;
    Board::from_rows(&rows.into_iter().map(|row| row.round() as i64).collect::<Vec<_>>()).map_err(refusal)
}

pub(super) fn plan(ai: &mut Ai, call: &mut Call) -> Reply {
    let (board, piece) = (board(call)?, parsed(call, 2)?);
    let next = if call.text(3)?.trim().is_empty() { None } else { Some(parsed(call, 3)?) };
    let mut player = Player::new(ai.tetris.evaluators.chosen().clone(), ai.tetris.search);
    player.best = ai.tetris.best;
    solution::run_then(Plan::new(player, board, piece, next), call, 4, |ai, plan| {
        let weights = match plan.evaluator() {
            Evaluator::Weighted(weights) => weights.values(),
            _ => [0.0; FEATURES],
        };
        ai.tetris.reasons = plan.features().map(|features| [features.values(), weights]);
    })
}

pub(super) fn why(ai: &mut Ai, call: &mut Call) -> Reply {
    let reasons = ai.tetris.reasons.ok_or_else(|| Failure::improper("no move has been planned"))?;
    call.numbers(call.count() - 1, FEATURES)?;
    for (index, values) in reasons.iter().enumerate().take(call.count()) {
        call.set_numbers(index, values)?;
    }
    Ok(Outcome::Done)
}

pub(super) fn features(_: &mut Ai, call: &mut Call) -> Reply {
    call.set_numbers(2, &board(call)?.features().values())?;
    Ok(Outcome::Done)
}

pub(super) fn search(ai: &mut Ai, call: &mut Call) -> Reply {
    let name = call.text(0)?;
    let Some(&(_, search)) = Search::NAMED.iter().find(|entry| entry.0.eq_ignore_ascii_case(name.trim()))
    else {
        return Err(Failure::improper(format!("a search is one, two or expect, not \"{name}\"")));
    };
    let best = if call.count() == 2 { NonZeroUsize::new(whole(call, 1, "best", 1..=MOST)?) } else { None };
    (ai.tetris.search, ai.tetris.best) = (search, best);
    Ok(Outcome::Done)
}

pub(super) fn choose(ai: &mut Ai, call: &mut Call) -> Reply {
    ai.tetris.evaluators.choose(&call.text(0)?).map_err(Failure::improper)?;
    Ok(Outcome::Done)
}

pub(super) fn chosen(ai: &mut Ai, call: &mut Call) -> Reply {
    call.set_text(0, ai.tetris.evaluators.chosen_name())?;
    Ok(Outcome::Done)
}

pub(super) fn list(ai: &mut Ai, call: &mut Call) -> Reply {
    let name = ai.tetris.evaluators.names().nth(whole(call, 0, "k", 1..=MOST)? - 1);
    call.set_text(1, name.unwrap_or_default())?;
    Ok(Outcome::Done)
}

pub(super) fn weights(ai: &mut Ai, call: &mut Call) -> Reply {
    let given = call.numbers(0, whole(call, 1, "the count", 1..=FEATURES)?)?;
    let values = std::array::from_fn(|feature| given.get(feature).copied().unwrap_or(0.0));
    ai.tetris.evaluators.choose_custom(Weights::new(values).map_err(refusal)?);
    Ok(Outcome::Done)
}

//! The `|TETRIS` keywords.

use std::num::NonZeroUsize;

use locobas_basic::extension::{Call, Failure, Outcome};
use locobas_native_ai::tetris::{Board, Candidate, Evaluator, FEATURES, Plan, Player, Search, Weights};
use serde::{Deserialize, Serialize};

use super::{Ai, Reply, parsed, refusal, solution, whole};
use crate::evaluators::Catalogue;

/// The largest count or position that a listing may give.
const MOST: usize = i16::MAX as usize;

/// A listing can ask about so many of the best placements.
const RANKED: usize = 9;

/// Why a move was chosen.
#[derive(Clone, Serialize, Deserialize)]
struct Reasons {
    features: [f64; FEATURES],
    weights: [f64; FEATURES],
    total: f64,
    /// The chosen move comes first.
    ranking: Vec<Ranked>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Ranked {
    keys: String,
    value: f64,
    risk: f64,
}

impl Reasons {
    fn of(plan: &Plan) -> Option<Self> {
        let weights = match plan.evaluator() {
            Evaluator::Weighted(weights) => weights.values(),
            _ => [0.0; FEATURES],
        };
        let ranked = |candidate: Candidate| Ranked {
            keys: candidate.placement.keys(),
            value: candidate.value,
            risk: candidate.risk.unwrap_or(0.0),
        };
        let ranking = plan.ranking().into_iter().take(RANKED).map(ranked).collect();
        Some(Self { features: plan.features()?.values(), weights, total: plan.score()?, ranking })
    }
}

/// How the next move will be planned, and why the last was chosen.
#[derive(Clone)]
pub(super) struct Tetris {
    evaluators: Catalogue,
    search: Search,
    best: Option<NonZeroUsize>,
    reasons: Option<Reasons>,
}

/// What a saved state keeps. An evaluator from a file is kept by its name alone.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Saved {
    evaluator: Option<String>,
    custom: Option<[f64; FEATURES]>,
    search: Option<String>,
    best: Option<NonZeroUsize>,
    reasons: Option<Reasons>,
}

impl Tetris {
    pub(super) fn save(&self) -> Saved {
        Saved {
            evaluator: Some(self.evaluators.chosen_name().to_owned()),
            custom: self.evaluators.custom().map(|weights| weights.values()),
            search: Search::NAMED.iter().find(|entry| entry.1 == self.search).map(|entry| entry.0.to_owned()),
            best: self.best,
            reasons: self.reasons.clone(),
        }
    }

    /// Fails if the chosen evaluator came from a file that has not been loaded again. All else is restored.
    pub(super) fn restore(&mut self, saved: Saved) -> anyhow::Result<()> {
        self.search = saved.search.as_deref().and_then(search_named).unwrap_or(self.search);
        (self.best, self.reasons) = (saved.best, saved.reasons);
        if let Some(values) = saved.custom {
            self.evaluators.choose_custom(Weights::new(values)?);
        }
        saved.evaluator.map_or(Ok(()), |name| self.evaluators.choose(&name))
    }
}

fn search_named(name: &str) -> Option<Search> {
    Search::NAMED.iter().find(|entry| entry.0.eq_ignore_ascii_case(name.trim())).map(|entry| entry.1)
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
        ai.tetris.reasons = Reasons::of(plan)
    })
}

pub(super) fn why(ai: &mut Ai, call: &mut Call) -> Reply {
    let reasons = ai.tetris.reasons.as_ref().ok_or_else(|| Failure::improper("no move has been planned"))?;
    let arrays = call.count().min(2);
    call.numbers(arrays - 1, FEATURES)?;
    for (index, values) in [reasons.features, reasons.weights].iter().enumerate().take(arrays) {
        call.set_numbers(index, values)?;
    }
    if call.count() == 3 {
        call.set_number(2, reasons.total)?;
    }
    Ok(Outcome::Done)
}

pub(super) fn ranked(ai: &mut Ai, call: &mut Call) -> Reply {
    let rank = whole(call, 0, "k", 1..=MOST)?;
    let ranked = ai.tetris.reasons.as_ref().and_then(|reasons| reasons.ranking.get(rank - 1));
    let Ranked { keys, value, risk } = ranked.cloned().unwrap_or_default();
    for (index, number) in (2..call.count()).zip([value, risk]) {
        call.set_number(index, number)?;
    }
    call.set_text(1, &keys)?;
    Ok(Outcome::Done)
}

pub(super) fn features(_: &mut Ai, call: &mut Call) -> Reply {
    call.set_numbers(2, &board(call)?.features().values())?;
    Ok(Outcome::Done)
}

pub(super) fn search(ai: &mut Ai, call: &mut Call) -> Reply {
    let name = call.text(0)?;
    let Some(search) = search_named(&name) else {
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

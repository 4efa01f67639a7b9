//! The choice of a move: what each was found to be worth, and what alpha-beta pruned.

use locobas_native_ai::game::{Branch, Method, Value};
use serde::Serialize;

use super::{branch_lines, number};
use crate::amounts::{count, with_commas};
use crate::board_game::{BoardGame, result_name};
use crate::report::{Block, Table};

/// One move as a search saw it. The fields are those of the JSON.
#[derive(Serialize)]
pub struct Weighed {
    #[serde(rename = "move")]
    played: u8,
    value: Option<f64>,
    /// How to read the value.
    kind: &'static str,
    effort: u64,
    pruned: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replies: Vec<Weighed>,
}

impl From<Branch<u8>> for Weighed {
    fn from(branch: Branch<u8>) -> Self {
        let Branch { played, value, effort, pruned, replies, .. } = branch;
        let replies = replies.into_iter().map(Self::from).collect();
        Self { played, value: value.number(), kind: kind(value), effort, pruned, replies }
    }
}

/// How to read a value, in words that can go before it.
pub(crate) fn kind(value: Value) -> &'static str {
    match value {
        Value::Exactly(_) => "exact",
        Value::AtMost(_) => "at most",
        Value::AtLeast(_) => "at least",
        Value::Mean(_) => "mean",
        _ => "not searched",
    }
}

/// Each move with its score under perfect play.
pub fn exact_moves<G: BoardGame>(scores: &[(u8, i8)]) -> Vec<Block> {
    let row = |&(played, score): &(u8, i8)| {
        vec![format!("{} {played}", G::MOVE), score.to_string(), result_name(score).to_owned()]
    };
    let table = Table::new(&["Move", "Score", "Result"], scores.iter().map(row));
    vec![Block::Heading("Each move against perfect play".to_owned()), Block::Table(table)]
}

/// The top of the tree of a search by `method` to `limit`. At most `shown` rows are drawn.
pub fn game_tree(side: char, moves: &[Weighed], method: Method, limit: u32, shown: usize) -> Vec<Block> {
    let mut rows = Vec::new();
    add_rows(&mut rows, side, moves, &mut Vec::new());
    let (heading, effort) = match method {
        Method::Mcts => (format!("mcts with {}", count(limit as usize, "playout")), "Playouts"),
        _ => (format!("{method} to depth {limit}"), "States"),
    };
    let mut notes = vec!["A value is for the side that plays the move.".to_owned()];
    let mut headings = vec!["Move", "Value", effort];
    if method == Method::AlphaBeta {
        let pruned = moves.iter().map(|it| it.pruned).sum::<u64>();
        headings.push("Pruned");
        notes.extend([
            "\"At most\": a reply showed the move to be no better than one found before.".to_owned(),
            "\"At least\": the move is so good that the other side would avoid this position.".to_owned(),
            format!(
                "So alpha-beta pruned {}, each with all that lies below it.",
                count(pruned as usize, "move")
            ),
        ]);
    }
    if rows.len() > shown {
        notes.push(format!(
            "These are the first {shown} of {}; --show N gives more.",
            count(rows.len(), "row")
        ));
    }
    let rows = rows.into_iter().take(shown).map(|row| row[..headings.len()].to_vec());
    let table = Block::Table(Table { is_tree: true, ..Table::new(&headings, rows) });
    let notes = notes.into_iter().map(Block::Text);
    [Block::Heading(format!("The search: {heading}"))].into_iter().chain(notes).chain([table]).collect()
}

fn add_rows(rows: &mut Vec<[String; 4]>, side: char, moves: &[Weighed], has_more: &mut Vec<bool>) {
    // Pruning skips all the remaining moves, so they share the last row.
    let (searched, skipped): (Vec<_>, Vec<_>) = moves.iter().partition(|it| it.value.is_some());
    for (index, weighed) in searched.iter().enumerate() {
        has_more.push(index + 1 < searched.len() || !skipped.is_empty());
        let value = number(weighed.value.unwrap_or(0.0));
        let value = if weighed.kind == "exact" { value } else { format!("{} {value}", weighed.kind) };
        let name = format!("{}{side} {}", branch_lines(&has_more[1..]), weighed.played);
        rows.push([name, value, with_commas(weighed.effort), with_commas(weighed.pruned)]);
        add_rows(rows, if side == 'X' { 'O' } else { 'X' }, &weighed.replies, has_more);
        has_more.pop();
    }
    if !skipped.is_empty() {
        has_more.push(false);
        let names: Vec<_> = skipped.iter().map(|it| it.played.to_string()).collect();
        let name = format!("{}{side} {}", branch_lines(&has_more[1..]), names.join(" "));
        rows.push([name, "not searched".to_owned(), String::new(), String::new()]);
        has_more.pop();
    }
}

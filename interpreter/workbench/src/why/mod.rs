//! Why a search answered as it did: the states that it expanded, or the moves that it weighed.

mod game;
mod problem;

pub(crate) use game::kind;
pub use game::{Weighed, exact_moves, game_tree};
pub use problem::{Trial, Visit, every_method, search_tree, visits};

/// The lines that join a row of a tree to its parent. `has_more` says, for the row and for each of its
/// ancestors below the root, whether a later sibling follows.
fn branch_lines(has_more: &[bool]) -> String {
    let Some((&own, ancestors)) = has_more.split_last() else { return String::new() };
    let stems = ancestors.iter().map(|&more| if more { "│ " } else { "  " });
    stems.chain([if own { "├ " } else { "└ " }]).collect()
}

/// A value to three decimals at most, as 18 or -0.042.
pub fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

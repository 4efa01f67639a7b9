//! Connect Four for the general searches, which need a guess wherever they stop short of the end.

use super::Position;
use super::bitboard::{self, EVEN_ROWS, LINES_THROUGH, ODD_ROWS};
use crate::game::Game;

/// The points for a threat, and the extra for one on a row where zugzwang favours its owner.
const THREAT: i32 = 12;
const FAVOURED_THREAT: i32 = 24;

/// The rules and an evaluation, for the searches of [`game`](crate::game).
///
/// A finished game has its score as its value. Any other position is worth less than a half either way,
/// so a guess is never mistaken for a result.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ConnectFour;

impl Game for ConnectFour {
    type State = Position;
    type Move = u8;

    /// Moves that win or block come first, since alpha-beta then prunes the most.
    fn moves(&self, position: &Position) -> impl Iterator<Item = (u8, Position)> {
        let Position { mover, filled } = *position;
        let wins = bitboard::threats(mover, filled) & bitboard::playable(filled);
        let urgent = if wins != 0 { wins } else { bitboard::threats(position.opponent(), filled) };
        let is_urgent = move |(_, next): &(u8, Position)| next.filled & urgent != 0;
        position.successors().filter(is_urgent).chain(position.successors().filter(move |m| !is_urgent(m)))
    }

    fn value(&self, position: &Position) -> f64 {
        if position.is_over() {
            return position.final_score().into();
        }
        let own_rows = if position.side_to_move() == 'X' { ODD_ROWS } else { EVEN_ROWS };
        let lead = points(position.mover, position.filled, own_rows)
            - points(position.opponent(), position.filled, !own_rows);
        f64::from(lead.clamp(-499, 499)) / 1000.0
    }
}

/// A stone has a point for each line through it, and a threat has many.
fn points(stones: u64, filled: u64, favoured_rows: u64) -> i32 {
    let lines = bitboard::each(stones).map(|cell| i32::from(LINES_THROUGH[cell.trailing_zeros() as usize]));
    let threats = bitboard::threats(stones, filled);
    lines.sum::<i32>()
        + THREAT * threats.count_ones() as i32
        + FAVOURED_THREAT * (threats & favoured_rows).count_ones() as i32
}

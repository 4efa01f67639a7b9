//! Connect Four for the general searches, which need a guess wherever they stop short of the end.

use super::Position;
use super::bitboard::{self, EVEN_ROWS, ODD_ROWS};
use super::zugzwang::follow_up_bound;
use crate::game::Game;

/// The points for each line that is half made, for each threat, and the extra for a threat on a row that
/// its owner would get if the board filled up.
const PAIR: i32 = 1;
const THREAT: i32 = 5;
const FAVOURED_THREAT: i32 = 10;

/// The points for holding the other side to a draw by zugzwang, and for beating it so.
const HELD: i32 = 50;
const BEATEN: i32 = 200;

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
        let Position { mover, filled } = *position;
        let (opponent, stones) = (position.opponent(), position.stones() as i32);
        let (own_threats, threats) = (bitboard::threats(mover, filled), bitboard::threats(opponent, filled));
        let own_rows = if position.side_to_move() == 'X' { ODD_ROWS } else { EVEN_ROWS };
        let points = |stones: u64, threats: u64, opposing_threats: u64, favoured_rows: u64| {
            // A threat counts only if it cannot be blocked at once, and is not just above an opposing one.
            let lasting = threats & !bitboard::playable(filled) & !(opposing_threats << 1);
            PAIR * bitboard::open_pairs(stones, filled ^ stones) as i32
                + THREAT * lasting.count_ones() as i32
                + FAVOURED_THREAT * (lasting & favoured_rows).count_ones() as i32
        };
        let imposed = bitboard::each(bitboard::safe_moves(filled, threats)).map(|cell| {
            zugzwang(position.with(cell), stones + 1, bitboard::threats(mover | cell, filled | cell))
        });
        let lead = points(mover, own_threats, threats, own_rows) + imposed.max().unwrap_or(0)
            - points(opponent, threats, own_threats, !own_rows)
            - zugzwang(*position, stones, threats);
        f64::from(lead.clamp(-499, 499)) / 1000.0
    }
}

/// The points that the opponent has because it can answer each move just above it.
fn zugzwang(position: Position, stones: i32, opposing_threats: u64) -> i32 {
    match follow_up_bound(position, stones, opposing_threats) {
        ..0 => BEATEN,
        0 => HELD,
        1.. => 0,
    }
}

//! What can be proved about the end of a game without searching it.

use super::Position;
use super::bitboard::{self, BOARD, ODD_ROWS};

/// Higher than any score.
const NO_BOUND: i32 = 99;

/// An upper bound of the score, from the opponent's simplest strategy: to answer each move just above
/// it. This is Allis's claimeven rule, with the odd cells at the foot of columns paired off.
///
/// That strategy shares out every empty cell in advance. If the share of the side to move has no four
/// in it, that side cannot win; and it loses if the opponent has a threat on a row of its own share.
#[inline(always)]
pub(super) fn follow_up_bound(position: Position, stones: i32, opposing_threats: u64) -> i32 {
    let playable = bitboard::playable(position.filled);
    let threats = opposing_threats & !playable;
    let mover_rows = match threats & ODD_ROWS {
        _ if stones % 2 == 0 => ODD_ROWS,
        0 => return NO_BOUND,
        // With an odd number of cells left, the opponent needs a column in which to take the odd rows.
        odd_threats => ODD_ROWS ^ bitboard::column(odd_threats.trailing_zeros() / 7),
    };
    let reachable = bitboard::below_lowest(threats & !mover_rows);
    let share = position.mover | ((mover_rows | playable) & reachable & !position.filled);
    if bitboard::has_four(share) {
        return NO_BOUND;
    }
    match (BOARD ^ reachable).count_ones() as i32 {
        0 => -i32::from(bitboard::has_four(BOARD ^ share)),
        // The opponent wins at the latest when only the cells from its threats upwards are empty.
        unreachable => -(unreachable + 1 - stones % 2) / 2,
    }
}

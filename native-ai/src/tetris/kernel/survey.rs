//! The seven features of a board, for a batch of boards at once.

use super::lanes::Lanes;
use crate::tetris::WIDTH;
use crate::tetris::evaluator::Dialect;

pub(in crate::tetris) const BOARD_FEATURES: usize = 7;

/// The features from row transitions to diversity. `cells` is the number of filled cells.
#[inline(always)]
pub(super) fn survey<L: Lanes>(
    columns: &[L; WIDTH],
    cells: L,
    height: u32,
    dialect: Dialect,
) -> [L; BOARD_FEATURES] {
    let zero = L::splat(0);
    let mut tops = [zero; WIDTH];
    let (mut area, mut roofs, mut grounded, mut holed_rows) = (zero, zero, zero, zero);
    for (top, &column) in tops.iter_mut().zip(columns) {
        let shadow = column.filled_down();
        *top = shadow.length();
        area = area + *top;
        holed_rows = holed_rows | shadow.without(column);
        roofs = roofs + column.shift_down(1).without(column).tally();
        grounded = grounded + column.without(column.following()).tally();
    }

    // A column changes once at its top, and twice more for each roof over a run of holes.
    let mut column_transitions = L::splat(WIDTH as u32) + (roofs + roofs).total();
    if dialect == Dialect::ElTetris {
        for top in tops {
            column_transitions = column_transitions - top.excess_over(L::splat(height - 1));
        }
    }
    [
        row_transitions(columns, height),
        column_transitions,
        area - cells,
        wells(columns),
        cells - grounded.total(),
        holed_rows.ones(),
        diversity(&tops),
    ]
}

#[inline(always)]
pub(super) fn row_transitions<L: Lanes>(columns: &[L; WIDTH], height: u32) -> L {
    let mut inside = L::splat(0);
    for x in 1..WIDTH {
        inside = inside + (columns[x - 1] ^ columns[x]).tally();
    }
    let touching_walls = columns[0].tally() + columns[WIDTH - 1].tally();
    L::splat(2 * height) + inside.total() - touching_walls.total()
}

/// Puts a marker in each empty cell between two filled ones, and counts the markers again and again as
/// they sink a row at a time, until each has met a filled cell or the floor.
#[inline(always)]
fn wells<L: Lanes>(columns: &[L; WIDTH]) -> L {
    let zero = L::splat(0);
    let mut markers = [zero; WIDTH];
    markers[0] = columns[1].without(columns[0]);
    markers[WIDTH - 1] = columns[WIDTH - 2].without(columns[WIDTH - 1]);
    for x in 1..WIDTH - 1 {
        markers[x] = (columns[x - 1] & columns[x + 1]).without(columns[x]);
    }
    let mut sum = zero;
    loop {
        let (mut count, mut left) = (zero, zero);
        for pair in 0..WIDTH / 2 {
            let x = 2 * pair;
            // Neighbours never have markers in the same row, so one count serves both.
            count = count + (markers[x] | markers[x + 1]).tally();
            markers[x] = markers[x].shift_down(1).without(columns[x]);
            markers[x + 1] = markers[x + 1].shift_down(1).without(columns[x + 1]);
            left = left | markers[x] | markers[x + 1];
        }
        sum = sum + count.total();
        if !left.any() {
            return sum;
        }
    }
}

/// How many of the steps from -2 to 2 occur between neighbouring columns.
#[inline(always)]
fn diversity<L: Lanes>(tops: &[L; WIDTH]) -> L {
    let mut steps = L::splat(0);
    for x in 1..WIDTH {
        steps = steps | tops[x].step_from(tops[x - 1]);
    }
    (steps & L::splat(0b11111)).ones()
}

//! What a network is told about a board: a few dozen inputs that are on, out of several thousand.

use super::lanes::Lanes;
use crate::tetris::WIDTH;
use crate::tetris::network::{ROWS, Window};
use crate::tetris::placement::MOST_PLACEMENTS;

/// A step between neighbouring columns is counted up to this size.
const STEEPEST: u32 = 3;
const STEP_KINDS: u32 = 2 * STEEPEST + 1;
const PROFILES: u32 = STEP_KINDS.pow(3);
const HEIGHTS: u32 = ROWS + 1;

/// A row has 0 to 7 or more empty cells and 0 to 2 or more holes, and may cover a hole.
const ROW_KINDS: u32 = 8 * 3 * 2;

/// The pairs of a hole's row and the height of its column.
const HOLE_PLACES: u32 = ROWS * (ROWS - 1) / 2;

/// The counts of cells and of row transitions are halved, and stop here.
const LARGEST_COUNT: u32 = 45;

// Each kind of input starts where the last one ends.
const PAIR_INPUTS: u32 = 0;
const INNER_PROFILE_INPUTS: u32 = PAIR_INPUTS + (WIDTH as u32 - 1) * HEIGHTS * HEIGHTS;
const OUTER_PROFILE_INPUTS: u32 = INNER_PROFILE_INPUTS + PROFILES;
const ROW_INPUTS: u32 = OUTER_PROFILE_INPUTS + PROFILES;
const CELL_INPUTS: u32 = ROW_INPUTS + ROWS * ROW_KINDS;
const TRANSITION_INPUTS: u32 = CELL_INPUTS + LARGEST_COUNT + 1;
pub(in crate::tetris) const HOLE_INPUTS: u32 = TRANSITION_INPUTS + LARGEST_COUNT + 1;
pub(in crate::tetris) const INPUTS: usize = (HOLE_INPUTS + WIDTH as u32 * HOLE_PLACES * 3) as usize;

/// The inputs that every board has one of: pairs of heights, profiles, rows, cells and transitions.
pub(in crate::tetris) const FIXED: usize = (WIDTH - 1) + (WIDTH - 3) + ROWS as usize + 2;

/// Room for the placements of any piece, in whole batches.
pub(super) const LANES: usize = MOST_PLACEMENTS.next_multiple_of(16);

/// A value for each placement of a piece.
pub(super) type Batch = [u16; LANES];

/// Whatever takes the inputs that are on.
pub(in crate::tetris) trait Sink {
    fn take(&mut self, input: usize);
}

impl Sink for Vec<usize> {
    fn take(&mut self, input: usize) {
        self.push(input);
    }
}

/// The inputs of the boards that a piece can leave, one in each lane.
pub(super) struct Inputs {
    fixed: [Batch; FIXED],
    /// The walls are the first and the last.
    columns: [Batch; WIDTH + 2],
    tops: [Batch; WIDTH],
    holes: [Batch; WIDTH],
    holed_columns: Batch,
    /// The rows of the stack that are above the window.
    pub(super) overflow: Batch,
}

impl Inputs {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let zero = [0; LANES];
        Self {
            fixed: [zero; FIXED],
            columns: [zero; WIDTH + 2],
            tops: [zero; WIDTH],
            holes: [zero; WIDTH],
            holed_columns: zero,
            overflow: zero,
        }
    }

    /// Reads the part of each board that is in the window into the lanes from `lane` on.
    #[inline(always)]
    pub(super) fn read<L: Lanes>(&mut self, board: &[L; WIDTH], window: Window, lane: usize) {
        let (zero, all) = (L::splat(0), L::splat((1 << ROWS) - 1));
        let lift = L::splat(1 << window.padding);
        let (mut columns, mut tops, mut holes) = ([zero; WIDTH], [zero; WIDTH], [zero; WIDTH]);
        let (mut stack, mut holed_columns) = (zero, zero);
        for x in (0..WIDTH).rev() {
            let column = (board[x].shift_down(window.base as i32) * lift) | lift.previous();
            stack = stack | column;
            columns[x] = column & all;
            let shadow = columns[x].filled_down();
            tops[x] = shadow.length();
            holes[x] = shadow.without(columns[x]);
            holed_columns = holed_columns + holed_columns + holes[x].lesser_of(L::splat(1));
            columns[x].store(&mut self.columns[x + 1], lane);
            tops[x].store(&mut self.tops[x], lane);
            holes[x].store(&mut self.holes[x], lane);
        }
        all.store(&mut self.columns[0], lane);
        all.store(&mut self.columns[WIDTH + 1], lane);
        holed_columns.store(&mut self.holed_columns, lane);
        stack.without(all).ones().store(&mut self.overflow, lane);

        let (surface, rest) = self.fixed.split_at_mut(2 * WIDTH - 4);
        let (rows, counts) = rest.split_at_mut(ROWS as usize);
        read_surface(&tops, surface, lane);
        read_rows(&columns, &holes, rows, lane);
        read_counts(&columns, counts, lane);
    }

    /// Hands over the inputs that every board has, for the board in one lane.
    #[inline(always)]
    pub(super) fn feed_fixed(&self, lane: usize, sink: &mut impl Sink) {
        for inputs in &self.fixed {
            sink.take(inputs[lane].into());
        }
    }

    /// Hands over those inputs, and then one for each hole.
    #[inline(always)]
    pub(super) fn feed(&self, lane: usize, sink: &mut impl Sink) {
        self.feed_fixed(lane, sink);
        let mut holed_columns = self.holed_columns[lane];
        while holed_columns != 0 {
            let x = holed_columns.trailing_zeros() as usize;
            holed_columns &= holed_columns - 1;
            let top = u32::from(self.tops[x][lane]);
            let first = x as u32 * HOLE_PLACES + (top - 1) * (top - 2) / 2;
            let (left, right) = (self.columns[x][lane], self.columns[x + 2][lane]);
            let mut holes = self.holes[x][lane];
            while holes != 0 {
                let y = holes.trailing_zeros();
                holes &= holes - 1;
                let neighbours = u32::from((left >> y & 1) + (right >> y & 1));
                sink.take((HOLE_INPUTS + 3 * (first + y) + neighbours) as usize);
            }
        }
    }
}

/// The heights of each two neighbouring columns, and the profile of each four: their three steps.
#[inline(always)]
fn read_surface<L: Lanes>(tops: &[L; WIDTH], inputs: &mut [Batch], lane: usize) {
    let mut steps = [L::splat(0); WIDTH - 1];
    for x in 0..WIDTH - 1 {
        let first = L::splat(PAIR_INPUTS + x as u32 * HEIGHTS * HEIGHTS);
        (first + tops[x] * L::splat(HEIGHTS) + tops[x + 1]).store(&mut inputs[x], lane);
        steps[x] = (tops[x + 1] + L::splat(STEEPEST)).excess_over(tops[x]).lesser_of(L::splat(2 * STEEPEST));
    }
    let kinds = L::splat(STEP_KINDS);
    for x in 0..WIDTH - 3 {
        let input = if x == WIDTH - 4 {
            // The profile at the right wall is read as its mirror image at the left wall.
            L::splat(OUTER_PROFILE_INPUTS + PROFILES - 1)
                - ((steps[x + 2] * kinds + steps[x + 1]) * kinds + steps[x])
        } else {
            L::splat(if x == 0 { OUTER_PROFILE_INPUTS } else { INNER_PROFILE_INPUTS })
                + ((steps[x] * kinds + steps[x + 1]) * kinds + steps[x + 2])
        };
        input.store(&mut inputs[WIDTH - 1 + x], lane);
    }
}

/// Counts along all the rows at once: bit `y` of each word belongs to the count for row `y`.
#[inline(always)]
fn read_rows<L: Lanes>(columns: &[L; WIDTH], holes: &[L; WIDTH], inputs: &mut [Batch], lane: usize) {
    let (zero, one) = (L::splat(0), L::splat(1));
    let (mut empty, mut eight_empty) = ([zero; 3], zero);
    let (mut one_hole, mut two_holes, mut covers) = (zero, zero, zero);
    for (&column, &holes) in columns.iter().zip(holes) {
        let mut carry = zero.previous().without(column);
        for digit in &mut empty {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        eight_empty = eight_empty | carry;
        two_holes = two_holes | (one_hole & holes);
        one_hole = one_hole | holes;
        covers = covers | (column & column.following());
    }
    let [ones, twos, fours] = empty;
    let parts = [
        (ones | eight_empty, 1),
        (twos | eight_empty, 2),
        (fours | eight_empty, 4),
        (one_hole, 8),
        (two_holes, 8),
        (covers, 24),
    ];
    for y in 0..ROWS {
        let mut input = L::splat(ROW_INPUTS + y * ROW_KINDS);
        for (rows, worth) in parts {
            input = input + (rows.shift_down(y as i32) & one) * L::splat(worth);
        }
        input.store(&mut inputs[y as usize], lane);
    }
}

#[inline(always)]
fn read_counts<L: Lanes>(columns: &[L; WIDTH], inputs: &mut [Batch], lane: usize) {
    let mut cells = L::splat(0);
    for column in columns {
        cells = cells + column.tally();
    }
    let transitions = super::survey::row_transitions(columns, ROWS);
    let largest = L::splat(LARGEST_COUNT);
    (L::splat(CELL_INPUTS) + cells.total().shift_down(1).lesser_of(largest)).store(&mut inputs[0], lane);
    (L::splat(TRANSITION_INPUTS) + transitions.shift_down(1).lesser_of(largest)).store(&mut inputs[1], lane);
}

//! Dropping a batch of placements on one board, and removing the rows they fill.

use std::sync::LazyLock;

use super::SLOTS;
use super::lanes::Lanes;
use crate::tetris::placement::PLACEMENTS;
use crate::tetris::{Board, Placement, WIDTH};

/// The clearance of a column that the piece is not over: more than any stack is high.
const CLEAR: u16 = 64;

/// Every placement's shape, laid out so that consecutive placements load into consecutive lanes.
struct Shapes {
    /// The cells in each column, with the piece resting on the floor.
    cells: [[u16; SLOTS]; WIDTH],
    /// How far the lowest cell in each column is above the bottom of the piece.
    clearance: [[u16; SLOTS]; WIDTH],
    height: [u16; SLOTS],
    /// Bit `y` of plane `n` is bit `n` of the number of cells in the piece's row `y`.
    row_sizes: [[u16; SLOTS]; 3],
}

static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let mut shapes = Shapes {
        cells: [[0; SLOTS]; WIDTH],
        clearance: [[CLEAR; SLOTS]; WIDTH],
        height: [1; SLOTS],
        row_sizes: [[0; SLOTS]; 3],
    };
    for index in 0..PLACEMENTS {
        let (shape, left) = Placement::at(index).shape_and_column();
        for (x, y) in shape.cells {
            let column = left + usize::from(x);
            shapes.cells[column][index] |= 1 << y;
            shapes.clearance[column][index] = shapes.clearance[column][index].min(y.into());
            shapes.height[index] = shapes.height[index].max(u16::from(y) + 1);
            let row_size = shape.cells.iter().filter(|cell| cell.1 == y).count() as u16;
            for (bit, plane) in shapes.row_sizes.iter_mut().enumerate() {
                plane[index] |= (row_size >> bit & 1) << y;
            }
        }
    }
    shapes
});

/// A board, with what all the placements on it need to know.
pub(super) struct Surface {
    columns: [u32; WIDTH],
    tops: [u32; WIDTH],
    pub(super) height: u32,
    pub(super) cells: u32,
    shapes: &'static Shapes,
}

/// A batch of dropped pieces. Where `excess` is not 0 the other fields mean nothing.
pub(super) struct Landed<L> {
    pub(super) columns: [L; WIDTH],
    /// The rows by which the piece sticks out of the top.
    pub(super) excess: L,
    pub(super) half_rows: L,
    pub(super) lines: L,
    pub(super) eroded: L,
}

impl Surface {
    #[inline(always)]
    pub(super) fn new(board: &Board) -> Self {
        let Board { columns, height } = *board;
        let mut surface = Self { columns, tops: [0; WIDTH], height, cells: 0, shapes: &SHAPES };
        for (top, column) in surface.tops.iter_mut().zip(columns) {
            *top = column.length();
            surface.cells += column.count_ones();
        }
        surface
    }

    /// Drops the placements from index `first` on, one in each lane.
    #[inline(always)]
    pub(super) fn land<L: Lanes>(&self, first: usize) -> Landed<L> {
        let Shapes { cells, clearance, height, row_sizes } = self.shapes;
        let zero = L::splat(0);
        let mut bottom = zero;
        for (&top, clearance) in self.tops.iter().zip(clearance) {
            bottom = bottom.greater_of(L::splat(top).excess_over(L::load(&clearance[first..])));
        }
        let top = bottom + L::load(&height[first..]);
        let excess = top.excess_over(L::splat(self.height));
        let half_rows = (bottom + top).previous();
        let mut landed = Landed { columns: [zero; WIDTH], excess, half_rows, lines: zero, eroded: zero };
        if L::COUNT == 1 && excess.any() {
            return landed;
        }

        // AVX2 cannot shift 16-bit lanes by different amounts, but it can multiply them.
        let lift = bottom.power_of_two();
        let mut full = zero.previous();
        for (x, cells) in cells.iter().enumerate() {
            landed.columns[x] = L::splat(self.columns[x]) | (L::load(&cells[first..]) * lift);
            full = full & landed.columns[x];
        }
        if full.any() {
            let mut cells_removed = zero;
            for plane in row_sizes.iter().rev() {
                cells_removed =
                    cells_removed + cells_removed + ((L::load(&plane[first..]) * lift) & full).tally();
            }
            landed.lines = full.ones();
            landed.eroded = landed.lines * cells_removed.total();
            remove_rows(&mut landed.columns, full);
        }
        landed
    }
}

#[inline(always)]
fn remove_rows<L: Lanes>(columns: &mut [L; WIDTH], mut rows: L) {
    while rows.any() {
        let below_lowest = rows.previous().without(rows);
        for column in columns.iter_mut() {
            *column = (*column & below_lowest) | column.shift_down(1).without(below_lowest);
        }
        rows = rows.shift_down(1).without(below_lowest);
    }
}

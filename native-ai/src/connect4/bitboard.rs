//! Sets of cells as bits. Each column has seven, from the bottom up. The seventh is always clear, so
//! that a line cannot run from the top of one column into the next.

pub(super) const BOTTOM: u64 = 0x0408_1020_4081;
pub(super) const BOARD: u64 = BOTTOM * 0b11_1111;

/// Rows 1, 3 and 5, counting from the bottom, and rows 2, 4 and 6.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;

/// The distance between neighbours in a row and on the two diagonals.
const SIDEWAYS: [u32; 3] = [7, 6, 8];

/// The cells of a column, counting from 0.
#[inline]
pub(super) const fn column(index: u32) -> u64 {
    0b11_1111 << (7 * index)
}

/// The lowest empty cell of each column.
#[inline]
pub(super) fn playable(filled: u64) -> u64 {
    (filled + BOTTOM) & BOARD
}

#[inline]
pub(super) fn has_four(stones: u64) -> bool {
    let starts = |step: u32| {
        let pairs = stones & (stones >> step);
        pairs & (pairs >> (2 * step))
    };
    starts(1) | starts(7) | starts(6) | starts(8) != 0
}

/// The empty cells that would give `stones` four in a line.
#[inline]
pub(super) fn threats(stones: u64, filled: u64) -> u64 {
    let mut cells = (stones << 1) & (stones << 2) & (stones << 3);
    for step in SIDEWAYS {
        let (before, after) = (stones << step, stones >> step);
        cells |= before & (stones << (2 * step)) & ((stones << (3 * step)) | after);
        cells |= after & (stones >> (2 * step)) & ((stones >> (3 * step)) | before);
    }
    cells & (BOARD ^ filled)
}

/// The rows and diagonals of four cells that hold two or more of `stones`, and none of `opposing`.
pub(super) fn open_pairs(stones: u64, opposing: u64) -> u32 {
    let count = |step: u32| {
        let along = |cells: u64| [0, 1, 2, 3].map(|place| cells >> (place * step));
        let ([a, b, c, d], free) = (along(stones), along(BOARD & !opposing));
        let has_two = (a & b) | (c & d) | ((a | b) & (c | d));
        free.into_iter().fold(has_two, |lines, free| lines & free).count_ones()
    };
    SIDEWAYS.into_iter().map(count).sum()
}

/// The moves after which an opponent with these threats cannot win at once.
#[inline]
pub(super) fn safe_moves(filled: u64, threats: u64) -> u64 {
    let playable = playable(filled);
    let blocks = playable & threats;
    let moves = match blocks {
        0 => playable,
        _ if blocks & (blocks - 1) == 0 => blocks,
        _ => 0,
    };
    moves & !(threats >> 1)
}

/// In each column, the cells below the lowest of `cells`; the whole column if it has none.
#[inline]
pub(super) fn below_lowest(cells: u64) -> u64 {
    let stops = cells | (BOTTOM << 6);
    (stops - BOTTOM) & !stops
}

/// The columns in reverse order, with their seventh bits.
#[inline]
pub(super) fn mirrored(cells: u64) -> u64 {
    (0..3).fold(cells & (0x7F << 21), |mirror, index| {
        let (left, distance) = (0x7F << (7 * index), 7 * (6 - 2 * index));
        mirror | (cells & left) << distance | (cells >> distance) & left
    })
}

/// For each bit, the number of lines of four that pass through its cell.
pub(super) const LINES_THROUGH: [u8; 49] = [
    3, 4, 5, 5, 4, 3, 0, 4, 6, 8, 8, 6, 4, 0, 5, 8, 11, 11, 8, 5, 0, 7, 10, 13, 13, 10, 7, 0, 5, 8, 11, 11,
    8, 5, 0, 4, 6, 8, 8, 6, 4, 0, 3, 4, 5, 5, 4, 3, 0,
];

/// Each cell of a set, as a set of its own.
#[inline]
pub(super) fn each(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The column of one cell, counting from 1.
#[inline]
pub(super) fn column_of(cell: u64) -> u8 {
    (cell.trailing_zeros() / 7) as u8 + 1
}

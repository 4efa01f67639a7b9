//! Builds one pattern database by breadth-first search backwards from the goal.
//!
//! A placement of the group is numbered by its tiles' cells, four bits each. The other tiles slide
//! for nothing, so the blank roams freely in the gaps, and one 16-bit set of cells a placement covers
//! all its positions at once. Each level is swept in numerical order, which keeps memory access
//! nearly sequential.

const FIRST_COLUMN: u16 = 0x1111;
const LAST_COLUMN: u16 = 0x8888;

/// Some tiles of a board, and where they and the blank are in the goal. Cells are in rows of four.
pub(super) struct Group {
    pub(super) side: usize,
    pub(super) homes: Vec<u8>,
    pub(super) blank: u8,
}

impl Group {
    /// The length of its table, which includes numbers that put two tiles in one cell.
    pub(super) fn entries(&self) -> usize {
        1 << (4 * self.homes.len())
    }

    /// The ways to place its tiles.
    pub(super) fn placements(&self) -> u64 {
        (1..=(self.side * self.side) as u64).rev().take(self.homes.len()).product()
    }
}

pub(super) struct TableBuilder {
    tiles: usize,
    /// The cells that exist.
    board: u16,
    distances: Vec<u8>,
    /// For each placement, the cells where the blank has been.
    reached: Vec<u16>,
    /// A bit for each placement that has new cells at this distance, and at the next. A slide changes
    /// the parity of a placement, so none is in both.
    level: Vec<u64>,
    next_level: Vec<u64>,
    distance: u8,
    /// The word of `level` that the sweep has come to.
    word: usize,
    placed: u64,
    placements: u64,
    home: usize,
}

impl TableBuilder {
    pub(super) fn new(group: &Group) -> Self {
        let (entries, words) = (group.entries(), group.entries().div_ceil(64));
        let home = group.homes.iter().rev().fold(0, |number, &cell| number << 4 | usize::from(cell));
        let (mut reached, mut level) = (vec![0; entries], vec![0; words]);
        reached[home] = 1 << group.blank;
        level[home / 64] = 1 << (home % 64);
        Self {
            tiles: group.homes.len(),
            board: if group.side == 3 { 0x0777 } else { 0xFFFF },
            distances: vec![0; entries],
            reached,
            level,
            next_level: vec![0; words],
            distance: 0,
            word: 0,
            placed: 1,
            placements: group.placements(),
            home,
        }
    }

    /// The memory needed beside a table of so many entries.
    pub(super) fn scratch_bytes(entries: usize) -> usize {
        2 * entries + entries / 4
    }

    /// The placements whose distance is known.
    pub(super) fn placed(&self) -> u64 {
        self.placed
    }

    pub(super) fn is_finished(&self) -> bool {
        self.placed == self.placements
    }

    pub(super) fn into_table(self) -> Vec<u8> {
        self.distances
    }

    /// Expands about `budget` placements, and says how many it was.
    pub(super) fn advance(&mut self, budget: u64) -> u64 {
        let mut work = 0;
        while work < budget && !self.is_finished() {
            let Some(word) = self.level.get_mut(self.word) else {
                std::mem::swap(&mut self.level, &mut self.next_level);
                (self.distance, self.word) = (self.distance + 1, 0);
                continue;
            };
            let mut bits = std::mem::take(word);
            while bits != 0 {
                self.expand(64 * self.word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
                work += 1;
            }
            self.word += 1;
        }
        work
    }

    #[inline]
    fn expand(&mut self, placement: usize) {
        let is_new = self.distances[placement] == 0 && placement != self.home;
        if is_new {
            self.distances[placement] = self.distance;
            self.placed += 1;
        }
        let (mut occupied, mut shifts) = (0, [0; 16]);
        for shift in (0..self.tiles).map(|tile| 4 * tile) {
            let cell = placement >> shift & 15;
            occupied |= 1 << cell;
            shifts[cell] = shift as u8;
        }
        let blanks = flood(self.reached[placement], self.board & !occupied);
        self.reached[placement] = blanks;

        // Sixteen bits for each direction, holding the tiles that have the blank on that side.
        let beside = neighbours(blanks).into_iter().rev();
        let mut movable = beside.fold(0, |all: u64, cells| all << 16 | u64::from(cells & occupied));
        while movable != 0 {
            let bit = movable.trailing_zeros() as usize;
            movable &= movable - 1;
            let (cell, step) = (bit % 16, [4, -4, 1, -1_isize][bit / 16]);
            let next = placement.wrapping_add_signed(step << shifts[cell]);
            let before = self.reached[next];
            self.reached[next] = before | 1 << cell;
            self.next_level[next / 64] |= u64::from(!before >> cell & 1) << (next % 64);
        }
    }
}

/// The cells above, below, left of and right of a set of cells.
#[inline]
fn neighbours(cells: u16) -> [u16; 4] {
    [cells >> 4, cells << 4, (cells & !FIRST_COLUMN) >> 1, (cells & !LAST_COLUMN) << 1]
}

/// All the `free` cells that can be reached from `cells`.
#[inline]
fn flood(mut cells: u16, free: u16) -> u16 {
    loop {
        let grown = neighbours(cells).into_iter().fold(cells, |all, next| all | next) & free;
        if grown == cells {
            return cells;
        }
        cells = grown;
    }
}

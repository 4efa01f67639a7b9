//! Additive pattern databases.
//!
//! The tiles are split into groups by their cells in the goal. A table gives, for every placement of
//! a group, the slides of those tiles alone that bring them home. No slide is counted twice, so the
//! figures add up to a lower bound.
//!
//! ```text
//! a a b b    a a b     A goal is turned or flipped to bring its blank into the top left four cells,
//! a a b b    a a b     and that cell is left out of group a. Each turn that does so has a mirror
//! a a b b    a b b     image that does too. They give two views of a board, and the higher bound is
//! a c c c              used. Tables know only cells, so six for each size serve every goal.
//! ```
//!
//! Cells are numbered here in rows of four, whatever the size of the board.

use std::sync::{Arc, OnceLock};

use super::Board;
use super::solver::Heuristic;
use super::table_builder::{Group, TableBuilder};

/// The cells to which a goal's blank is brought.
const QUARTER: [u8; 4] = [0, 1, 4, 5];

/// The home cells of groups a, b and c, for a side of 3 and of 4.
const HOMES: [[&[u8]; 3]; 2] = [
    [&[0, 1, 4, 5, 8], &[2, 6, 9, 10], &[]],
    [&[0, 1, 4, 5, 8, 9, 12], &[2, 3, 6, 7, 10, 11], &[13, 14, 15]],
];

/// The bits of an index into the table of a large group: four for each tile's cell.
const LARGE: u32 = 24;

type Table = Arc<Vec<u8>>;

/// Which table: that of group a for each cell of the quarter, then those of b and c.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TableId {
    side: usize,
    number: usize,
}

impl TableId {
    fn homes(self) -> impl Iterator<Item = u8> {
        let homes = HOMES[self.side - 3][self.number.saturating_sub(QUARTER.len() - 1)];
        homes.iter().copied().filter(move |&cell| cell != self.blank())
    }

    /// Groups b and c leave the whole quarter open, so any cell of it will do for them.
    fn blank(self) -> u8 {
        QUARTER[self.number % QUARTER.len()]
    }

    fn group(self) -> Group {
        Group { side: self.side, homes: self.homes().collect(), blank: self.blank() }
    }
}

/// The pattern databases built so far. They start empty, and searches that share them (a clone is
/// the same tables) build each at most once. They grow to 32 MB for a 15-puzzle whose blank belongs
/// on a diagonal, and to 80 MB for every goal.
#[derive(Clone, Default)]
pub struct PatternTables(Arc<[[OnceLock<Table>; 6]; 2]>);

impl PatternTables {
    /// Shares the tables that exist now, and none that is built later on either side.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        Self(Arc::new((*self.0).clone()))
    }

    pub(super) fn are_ready_for(&self, goal: Board) -> bool {
        self.missing(goal).is_empty()
    }

    fn slot(&self, id: TableId) -> &OnceLock<Table> {
        &self.0[id.side - 3][id.number]
    }

    fn missing(&self, goal: Board) -> Vec<TableId> {
        let [(_, [a, b, c]), (_, [other_a, ..])] = orientations(goal);
        let needed = [a, b, c].into_iter().chain((other_a != a).then_some(other_a));
        needed.filter(|&id| self.slot(id).get().is_none()).collect()
    }
}

/// The two symmetries that suit `goal`, as maps of cells, each with its three tables.
fn orientations(goal: Board) -> [([u8; 16], [TableId; 3]); 2] {
    let (side, blank) = (goal.side(), goal.blank());
    let flip = |line: usize, blank_line: usize| (if blank_line < 2 { line } else { side - 1 - line }) as u8;
    [false, true].map(|mirrored| {
        let mut cells = [0; 16];
        for (cell, image) in cells.iter_mut().enumerate().take(goal.cells()) {
            let (row, column) = (flip(cell / side, blank / side), flip(cell % side, blank % side));
            *image = if mirrored { 4 * column + row } else { 4 * row + column };
        }
        let a = QUARTER.iter().position(|&cell| cell == cells[blank]).expect("the blank is flipped into it");
        (cells, [a, 4, 5].map(|number| TableId { side, number }))
    })
}

/// The building of the tables that a goal needs and that do not yet exist.
pub(super) struct Preparation {
    tables: PatternTables,
    waiting: Vec<TableId>,
    builder: Option<TableBuilder>,
    /// Placements in all the tables to be built, and in those finished.
    total: u64,
    finished: u64,
}

impl Preparation {
    pub(super) fn new(tables: &PatternTables, goal: Board) -> Self {
        let waiting = tables.missing(goal);
        let total = waiting.iter().map(|id| id.group().placements()).sum();
        Self { tables: tables.clone(), waiting, builder: None, total, finished: 0 }
    }

    /// The most memory that it will hold.
    pub(super) fn bytes(&self) -> usize {
        let sizes = self.waiting.iter().map(|id| id.group().entries());
        sizes.clone().sum::<usize>() + sizes.max().map_or(0, TableBuilder::scratch_bytes)
    }

    /// Does about `budget` work, and says how much it was.
    pub(super) fn advance(&mut self, budget: u64) -> u64 {
        let Some(&id) = self.waiting.last() else { return 0 };
        let work = self.builder.get_or_insert_with(|| TableBuilder::new(&id.group())).advance(budget);
        if let Some(builder) = self.builder.take_if(|builder| builder.is_finished()) {
            self.finished += builder.placed();
            self.tables.slot(id).get_or_init(|| Arc::new(builder.into_table()));
            self.waiting.pop();
        }
        work
    }

    pub(super) fn fraction(&self) -> f32 {
        let placed = self.finished + self.builder.as_ref().map_or(0, TableBuilder::placed);
        placed as f32 / self.total.max(1) as f32
    }
}

/// A board seen through one symmetry, as a number: the cells of groups a, b and c, four bits each.
struct View {
    cells: [u8; 16],
    /// Where each tile's cell is in the number.
    shifts: [u8; 16],
    tables: [Table; 3],
}

impl View {
    fn new(tables: &PatternTables, goal: Board, (cells, ids): ([u8; 16], [TableId; 3])) -> Option<Self> {
        let [a, b, c] = ids.map(|id| tables.slot(id).get().cloned());
        let tables = [a?, b?, c?];
        // The blank is in no group, and gets the spare bits at the top.
        let mut shift_of_home = [60; 16];
        for (id, first_bit) in ids.into_iter().zip([0, LARGE, 2 * LARGE]) {
            for (home, shift) in id.homes().zip((first_bit as u8..).step_by(4)) {
                shift_of_home[usize::from(home)] = shift;
            }
        }
        let mut shifts = [0; 16];
        for (tile, home) in goal.tiles().zip(cells) {
            shifts[usize::from(tile)] = shift_of_home[usize::from(home)];
        }
        Some(Self { cells, shifts, tables })
    }

    #[inline]
    fn bits(&self, tile: u8, cell: usize) -> u64 {
        u64::from(self.cells[cell]) << self.shifts[usize::from(tile)]
    }

    #[inline]
    fn distance(&self, number: u64) -> u8 {
        let [a, b, c] = &self.tables;
        let index = |shift: u32, bits: u32| (number >> shift) as usize & ((1 << bits) - 1);
        a[index(0, LARGE)] + b[index(LARGE, LARGE)] + c[index(2 * LARGE, LARGE / 2)]
    }
}

/// The tables as a heuristic for one goal.
pub(super) struct Patterns([View; 2]);

impl Patterns {
    /// `None` while a table is missing.
    pub(super) fn new(tables: &PatternTables, goal: Board) -> Option<Self> {
        let [first, second] = orientations(goal).map(|orientation| View::new(tables, goal, orientation));
        Some(Self([first?, second?]))
    }
}

impl Heuristic for Patterns {
    type Summary = [u64; 2];

    fn summarise(&self, board: Board) -> [u64; 2] {
        self.0
            .each_ref()
            .map(|view| board.tiles().enumerate().map(|(cell, tile)| view.bits(tile, cell)).sum())
    }

    #[inline]
    fn slide(&self, [first, second]: [u64; 2], tile: u8, from: usize, to: usize) -> [u64; 2] {
        let change = |view: &View| view.bits(tile, from) ^ view.bits(tile, to);
        [first ^ change(&self.0[0]), second ^ change(&self.0[1])]
    }

    #[inline]
    fn distance(&self, [first, second]: [u64; 2]) -> u32 {
        self.0[0].distance(first).max(self.0[1].distance(second)).into()
    }
}

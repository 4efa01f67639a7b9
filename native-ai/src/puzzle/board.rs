//! The tiles of a sliding puzzle, and the two ways of writing them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::error::{quoted, refuse};
use crate::{Direction, Error, Random};

/// For a side of 3 and of 4, and each cell of the blank: a bit for each direction it can take.
const EXITS: [[u8; 16]; 2] = [exits(3), exits(4)];

const fn exits(side: usize) -> [u8; 16] {
    let mut exits = [0; 16];
    let mut cell = 0;
    while cell < side * side {
        let (row, column) = (cell / side, cell % side);
        exits[cell] = ((row > 0) as u8) << Direction::Up as u8
            | ((row < side - 1) as u8) << Direction::Down as u8
            | ((column > 0) as u8) << Direction::Left as u8
            | ((column < side - 1) as u8) << Direction::Right as u8;
        cell += 1;
    }
    exits
}

/// A square of 9 or 16 tiles, of which 0 is the blank.
///
/// It is written by rows, as one hexadecimal digit a tile or as numbers with spaces between, and is
/// displayed as it was read. Boards with the same tiles are equal however they were written.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Board {
    /// Four bits a cell, with the top left cell lowest.
    tiles: u64,
    blank: u8,
    side: u8,
    spaced: bool,
}

impl Board {
    /// The tiles in a row: 3 or 4.
    #[inline]
    pub fn side(self) -> usize {
        self.side.into()
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = u8> {
        (0..self.cells()).map(move |cell| self.tile(cell))
    }

    /// The board after so many random slides, none of which undoes the one before.
    pub fn shuffled(mut self, slides: usize, random: &mut Random) -> Self {
        let mut undo = None;
        for _ in 0..slides {
            let direction = loop {
                let direction = Direction::ALL[random.below(4)];
                if self.can_slide(direction) && undo != Some(direction) {
                    break direction;
                }
            };
            (self, undo) = (self.slide(direction), Some(direction.opposite()));
        }
        self
    }

    #[inline]
    pub(super) fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The cell of the blank.
    #[inline]
    pub(super) fn blank(self) -> usize {
        usize::from(self.blank & 15)
    }

    #[inline]
    pub(super) fn tile(self, cell: usize) -> u8 {
        (self.tiles >> (4 * cell) & 15) as u8
    }

    /// A bit for each direction in which the blank can move.
    #[inline]
    pub(super) fn exits(self) -> u8 {
        EXITS[usize::from(self.side == 4)][self.blank()]
    }

    #[inline]
    pub(super) fn can_slide(self, direction: Direction) -> bool {
        self.exits() >> direction as u8 & 1 == 1
    }

    /// Moves the blank, which must not be against that edge.
    #[inline]
    pub(super) fn slide(self, direction: Direction) -> Self {
        let cell = direction.neighbour(self.blank(), self.side());
        let tile = u64::from(self.tile(cell));
        Self {
            tiles: self.tiles ^ tile << (4 * cell) ^ tile << (4 * self.blank()),
            blank: cell as u8,
            ..self
        }
    }

    /// The rows plus the columns between two cells.
    pub(super) fn distance(self, from: usize, to: usize) -> usize {
        let side = self.side();
        (from / side).abs_diff(to / side) + (from % side).abs_diff(to % side)
    }

    /// A slide swaps two cells and moves the blank one step, so it keeps the parity of the pairs out
    /// of order plus the blank's distance from the corner. Boards of one parity all reach each other.
    pub(super) fn parity(self) -> usize {
        let smaller_after = |(cell, tile)| self.tiles().skip(cell).filter(|&later| later < tile).count();
        (self.tiles().enumerate().map(smaller_after).sum::<usize>() + self.distance(0, self.blank())) % 2
    }
}

impl PartialEq for Board {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Hash for Board {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tiles.hash(hasher);
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_separator = |c: char| c.is_whitespace() || c == ',' || c == '/';
        let mut words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        // Up to four words are rows of digits.
        let spaced = words.len() > 4;
        if !spaced {
            words = words.into_iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
        let cells = words.len();
        if cells != 9 && cells != 16 {
            refuse!(
                "a sliding puzzle has 9 or 16 tiles, the blank included, but {} has {cells}",
                quoted(text)
            );
        }
        let mut board = Self { tiles: 0, blank: 0, side: cells.isqrt() as u8, spaced };
        let mut seen = [false; 16];
        for (cell, word) in words.into_iter().enumerate() {
            let radix = if word.len() == 1 { 16 } else { 10 };
            let Some(tile) = usize::from_str_radix(word, radix).ok().filter(|&tile| tile < cells) else {
                refuse!(
                    "{} in {} is not a tile: they run from 0 to {}",
                    quoted(word),
                    quoted(text),
                    cells - 1
                );
            };
            if std::mem::replace(&mut seen[tile], true) {
                refuse!("tile {word} is repeated in {}", quoted(text));
            }
            board.tiles |= (tile as u64) << (4 * cell);
            if tile == 0 {
                board.blank = cell as u8;
            }
        }
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tiles().enumerate().try_for_each(|(cell, tile)| match (self.spaced, cell) {
            (false, _) => write!(f, "{tile:X}"),
            (true, 0) => write!(f, "{tile}"),
            (true, _) => write!(f, " {tile}"),
        })
    }
}

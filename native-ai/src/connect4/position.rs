//! The rules.

use std::str::FromStr;

use super::{COLUMNS, ROWS, bitboard};
use crate::Error;
use crate::error::{quoted, refuse};

/// The columns from the centre outwards, which is the order of their promise.
const CENTRE_FIRST: [u8; 7] = [4, 3, 5, 2, 6, 1, 7];

/// A position that can arise in a game. It is read from the columns played so far, such as `4453`, or
/// from `-` for the empty board, which is also the default. X moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The stones of the side to move.
    pub(super) mover: u64,
    pub(super) filled: u64,
}

impl Position {
    /// How many stones have been played.
    pub fn stones(self) -> u32 {
        self.filled.count_ones()
    }

    /// `X` or `O`.
    pub fn side_to_move(self) -> char {
        if self.stones().is_multiple_of(2) { 'X' } else { 'O' }
    }

    /// `X`, `O` or `.`. Columns count from 1 on the left, and rows from 1 at the bottom.
    pub fn cell(self, column: u8, row: u8) -> char {
        let is_inside = (1..=COLUMNS).contains(&column) && (1..=ROWS).contains(&row);
        let cell = if is_inside { 1 << (7 * (column - 1) + row - 1) } else { 0 };
        match self.filled & cell {
            0 => '.',
            _ if (self.mover & cell != 0) == (self.side_to_move() == 'X') => 'X',
            _ => 'O',
        }
    }

    /// Whether the side that moved last has four in a line.
    pub fn is_won(self) -> bool {
        bitboard::has_four(self.opponent())
    }

    /// Whether the game is won or the board is full.
    pub fn is_over(self) -> bool {
        self.is_won() || self.filled == bitboard::BOARD
    }

    /// The position after the side to move drops a stone into `column`.
    pub fn play(self, column: u8) -> Result<Self, Error> {
        if !(1..=COLUMNS).contains(&column) {
            refuse!("there is no column {column}: they are numbered 1 to 7");
        }
        if self.is_over() {
            refuse!("the game is over");
        }
        match self.landing(column) {
            0 => refuse!("column {column} is full"),
            cell => Ok(self.with(cell)),
        }
    }

    /// Each legal move and the position after it, from the centre outwards.
    pub fn successors(self) -> impl Iterator<Item = (u8, Self)> {
        let is_won = self.is_won();
        CENTRE_FIRST.into_iter().filter_map(move |column| {
            let cell = self.landing(column);
            (cell != 0 && !is_won).then(|| (column, self.with(cell)))
        })
    }

    /// The score of a game that is over.
    pub(super) fn final_score(self) -> i8 {
        if self.is_won() { (self.stones() as i8 + 1) / 2 - 22 } else { 0 }
    }

    pub(super) fn opponent(self) -> u64 {
        self.mover ^ self.filled
    }

    #[inline]
    pub(super) fn with(self, cell: u64) -> Self {
        Self { mover: self.opponent(), filled: self.filled | cell }
    }

    /// Where a stone would come to rest, or no cell if the column is full.
    fn landing(self, column: u8) -> u64 {
        bitboard::playable(self.filled) & bitboard::column(u32::from(column) - 1)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let moves = if text == "-" { "" } else { text };
        (1..).zip(moves.chars()).try_fold(Self::default(), |position, (number, symbol)| {
            let Some(column) = symbol.to_digit(10) else {
                refuse!("move {number} of {} is '{symbol}': give the columns played, 1 to 7", quoted(text));
            };
            let impossible = |cause| Error::Invalid(format!("move {number} of {}: {cause}", quoted(text)));
            position.play(column as u8).map_err(impossible)
        })
    }
}

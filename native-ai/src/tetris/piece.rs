//! The seven pieces and their orientations.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::{quoted, refuse};

/// A tetromino, named after the letter it looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Piece {
    I,
    O,
    T,
    S,
    Z,
    L,
    J,
}

impl Piece {
    /// In the order that the dealer numbers them.
    pub(super) const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::L, Self::J];

    /// The piece as it enters, top row first.
    fn drawing(self) -> &'static [&'static str] {
        match self {
            Self::I => &["XXXX"],
            Self::O => &["XX", "XX"],
            Self::T => &["XXX", ".X."],
            Self::S => &[".XX", "XX."],
            Self::Z => &["XX.", ".XX"],
            Self::L => &["XXX", "X.."],
            Self::J => &["XXX", "..X"],
        }
    }

    /// How many turns bring the piece back to the shape it entered with.
    pub(super) fn orientations(self) -> u8 {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::T | Self::L | Self::J => 4,
        }
    }

    /// The piece after so many clockwise turns.
    pub(super) fn shape(self, turns: u8) -> Shape {
        let cells = self.drawing().iter().rev().zip(0..).flat_map(|(row, y)| {
            row.bytes().zip(0..).filter(|&(cell, _)| cell == b'X').map(move |(_, x)| (x, y))
        });
        let mut shape = Shape { cells: [(0, 0); 4] };
        shape.cells.iter_mut().zip(cells).for_each(|(slot, cell)| *slot = cell);
        (0..turns).fold(shape, |shape, _| shape.turned())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |piece: &Self| piece.to_string().eq_ignore_ascii_case(text.trim());
        let Some(piece) = Self::ALL.into_iter().find(named) else {
            refuse!("a piece is one of I, O, T, S, Z, L and J, not {}", quoted(text));
        };
        Ok(piece)
    }
}

/// A piece in one orientation.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shape {
    /// Rightwards and upwards from the bottom left of the smallest box that holds them.
    pub(super) cells: [(u8, u8); 4],
}

impl Shape {
    pub(super) fn width(self) -> u8 {
        self.cells.iter().fold(0, |width, &(x, _)| width.max(x + 1))
    }

    fn turned(self) -> Self {
        Self { cells: self.cells.map(|(x, y)| (y, self.width() - 1 - x)) }
    }
}

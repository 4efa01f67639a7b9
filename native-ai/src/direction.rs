//! A step on a grid.

use std::fmt;

/// Where a walker, or the blank of a sliding puzzle, moves. It is written `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// All four, in the order in which searches try them.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction that a letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The direction that undoes this one.
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The neighbour of `cell` in a grid stored by rows of `stride` cells. It must exist.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, stride: usize) -> usize {
        cell.wrapping_add([stride.wrapping_neg(), stride, usize::MAX, 1][self as usize])
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.letter().fmt(f)
    }
}

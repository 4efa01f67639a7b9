//! Where a piece can be dropped, and the keys that steer it there.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use super::WIDTH;
use super::piece::{Piece, Shape};
use crate::Error;
use crate::error::{quoted, refuse};

/// The column of a piece's leftmost cell as it enters.
const ENTRY_COLUMN: u8 = 3;

/// The placements of all seven pieces.
pub(super) const PLACEMENTS: usize = 162;

/// The most placements that one piece has.
pub(super) const MOST_PLACEMENTS: usize = 34;

/// Where each piece's placements start in the list of them all.
const FIRST: [usize; 8] = [0, 17, 26, 60, 77, 94, 128, PLACEMENTS];

/// Piece by piece, then by turns, then from the left: the order in which ties are broken.
static POSES: LazyLock<Vec<Pose>> = LazyLock::new(|| {
    let orientations = |piece: Piece| (0..piece.orientations()).map(move |turns| (piece, turns));
    let columns = |(piece, turns)| {
        (0..=Pose::last_column(piece, turns)).map(move |column| Pose { piece, turns, column })
    };
    Piece::ALL.into_iter().flat_map(orientations).flat_map(columns).collect()
});

/// A piece above the board.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Pose {
    piece: Piece,
    turns: u8,
    column: u8,
}

impl Pose {
    fn last_column(piece: Piece, turns: u8) -> u8 {
        WIDTH as u8 - piece.shape(turns).width()
    }

    fn press(self, key: char) -> Option<Self> {
        let Self { piece, turns, column } = self;
        match key {
            'U' => {
                let turns = (turns + 1) % piece.orientations();
                Some(Self { piece, turns, column: column.min(Self::last_column(piece, turns)) })
            }
            'L' if column > 0 => Some(Self { column: column - 1, ..self }),
            'R' if column < Self::last_column(piece, turns) => Some(Self { column: column + 1, ..self }),
            _ => None,
        }
    }
}

/// A piece, its orientation and the column it is dropped from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placement(u8);

impl Placement {
    /// Follows a plan: `U` turns clockwise, `L` and `R` shift, and a final `D` drops.
    pub fn from_keys(piece: Piece, keys: &str) -> Result<Self, Error> {
        let entry = Pose { piece, turns: 0, column: ENTRY_COLUMN };
        let pose = keys.strip_suffix('D').and_then(|steering| steering.chars().try_fold(entry, Pose::press));
        let Some(index) = POSES.iter().position(|&listed| Some(listed) == pose) else {
            refuse!(
                "a plan is keys U, L and R that stay between the walls, then one D, not {}",
                quoted(keys)
            );
        };
        Ok(Self::at(index))
    }

    /// The plan that steers here: turns, then shifts, then the drop.
    pub fn keys(self) -> String {
        let Pose { turns, column, .. } = POSES[self.index()];
        let shift = if column < ENTRY_COLUMN { "L" } else { "R" };
        "U".repeat(turns.into()) + &shift.repeat(column.abs_diff(ENTRY_COLUMN).into()) + "D"
    }

    pub(super) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn indices(piece: Piece) -> Range<usize> {
        FIRST[piece as usize]..FIRST[piece as usize + 1]
    }

    /// The placements of pieces that follow each other in [`Piece::ALL`].
    #[inline]
    pub(super) fn indices_of_all(pieces: &[Piece]) -> Range<usize> {
        FIRST[pieces[0] as usize]..FIRST[pieces[0] as usize + pieces.len()]
    }

    pub(super) fn shape_and_column(self) -> (Shape, usize) {
        let Pose { piece, turns, column } = POSES[self.index()];
        (piece.shape(turns), column.into())
    }
}

impl fmt::Display for Placement {
    /// The piece, its turns and its leftmost column.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Pose { piece, turns, column } = POSES[self.index()];
        write!(formatter, "{piece} {turns} {column}")
    }
}

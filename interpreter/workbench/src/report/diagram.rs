//! One position, as rows of text and, where it is a board of cells, as data for a page to draw.

use serde::Serialize;

use crate::drawing::Picture;

const WIDEST_GRID: usize = 64;

#[derive(Clone, Default, Serialize)]
pub struct Diagram {
    pub caption: String,
    pub picture: Picture,
    pub grid: Option<Grid>,
}

#[derive(Clone, Serialize)]
pub struct Grid {
    pub style: Style,
    pub columns: usize,
    /// By rows, from the top left.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Noughts and crosses.
    Marks,
    /// Coloured discs in a frame.
    Discs,
    /// Small plain squares.
    Squares,
}

#[derive(Clone, Copy, Serialize)]
pub struct Cell {
    pub kind: Kind,
    /// Whether it is what the diagram is about, such as the move just played.
    pub marked: bool,
    /// The move of a series that filled it, from 1.
    pub turn: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Empty,
    X,
    O,
    /// A wall of a labyrinth, or a block of a Tetris stack.
    Filled,
    Path,
    Start,
    Goal,
}

impl From<Kind> for Cell {
    fn from(kind: Kind) -> Self {
        Self { kind, marked: false, turn: None }
    }
}

impl From<Picture> for Diagram {
    fn from(picture: Picture) -> Self {
        Self { picture, ..Self::default() }
    }
}

impl Diagram {
    #[must_use]
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// A labyrinth, from its picture. One that is too wide for a page stays text, which can scroll.
    pub fn of_labyrinth(picture: Picture) -> Self {
        let columns = picture.first().map_or(0, String::len);
        if columns.max(picture.len()) > WIDEST_GRID {
            return picture.into();
        }
        let kind = |symbol| match symbol {
            '#' => Kind::Filled,
            '*' => Kind::Path,
            'S' => Kind::Start,
            'G' => Kind::Goal,
            _ => Kind::Empty,
        };
        let cells = picture.iter().flat_map(|row| row.chars()).map(|symbol| kind(symbol).into()).collect();
        let grid = Grid { style: Style::Squares, columns, cells };
        Self { grid: Some(grid), ..picture.into() }
    }
}

//! A rectangle of coloured characters, with a place left in it for the CPC's screen.

/// A character in two of the CPC's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub character: char,
    pub pen: u8,
    pub paper: u8,
}

impl Cell {
    pub fn blank(paper: u8) -> Self {
        Self { character: ' ', pen: paper, paper }
    }
}

/// Some of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// The first so many rows, or as many as there are, and the rest.
    pub(super) fn split_rows(self, rows: usize) -> (Self, Self) {
        let height = rows.min(self.height);
        (Self { height, ..self }, Self { top: self.top + height, height: self.height - height, ..self })
    }

    /// The same for columns, with one left blank between the two.
    pub(super) fn split_columns(self, columns: usize) -> (Self, Self) {
        let (width, taken) = (columns.min(self.width), (columns + 1).min(self.width));
        (Self { width, ..self }, Self { left: self.left + taken, width: self.width - taken, ..self })
    }
}

/// What the debugger shows.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    pub rows: Vec<Vec<Cell>>,
    /// Where the host is to draw the CPC's screen.
    pub screen: Area,
}

impl Grid {
    /// Fills an area from its top left, and drops what does not fit.
    pub fn put<R: AsRef<[Cell]>>(&mut self, area: Area, rows: impl IntoIterator<Item = R>) {
        for (line, row) in self.rows[area.top..][..area.height].iter_mut().zip(rows) {
            line[area.left..][..area.width].iter_mut().zip(row.as_ref()).for_each(|(to, &from)| *to = from);
        }
    }
}

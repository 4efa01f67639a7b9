//! One text stream: a window, and the cursor and colours that go with it.

use crate::firmware::screen::{Area, Mode, Roll};

const LAST_ROW: i8 = 24;

/// A character cell, counted from 0 at the screen's top left. A cursor can rest off the screen,
/// and like the firmware's it has eight bits each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Cell {
    pub(crate) column: i8,
    pub(crate) row: i8,
}

impl Cell {
    pub(crate) fn moved(self, columns: i8, rows: i8) -> Self {
        Self { column: self.column.wrapping_add(columns), row: self.row.wrapping_add(rows) }
    }
}

/// A box of cells on the screen, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Window {
    pub(crate) left: i8,
    pub(crate) right: i8,
    pub(crate) top: i8,
    pub(crate) bottom: i8,
}

impl Window {
    pub(crate) fn whole(mode: Mode) -> Self {
        Self { left: 0, right: mode.columns() as i8 - 1, top: 0, bottom: LAST_ROW }
    }

    pub(crate) fn of(cell: Cell) -> Self {
        Self { left: cell.column, right: cell.column, top: cell.row, bottom: cell.row }
    }

    /// Edges come in either order and are kept on the screen. From 128 up they are negative.
    pub(crate) fn between(columns: [u8; 2], rows: [u8; 2], mode: Mode) -> Self {
        let span = |edges: [u8; 2], last| {
            let [a, b] = edges.map(|edge| (edge as i8).clamp(0, last));
            (a.min(b), a.max(b))
        };
        let (left, right) = span(columns, Self::whole(mode).right);
        let (top, bottom) = span(rows, LAST_ROW);
        Self { left, right, top, bottom }
    }

    pub(crate) fn home(self) -> Cell {
        Cell { column: self.left, row: self.top }
    }

    pub(crate) fn width(self) -> u8 {
        (self.right - self.left + 1) as u8
    }

    pub(crate) fn area(self, mode: Mode) -> Area {
        let start = |cell: i8, size| usize::from(cell.cast_unsigned()) * size;
        let span = |first, last, size| start(first, size)..start(last, size) + size;
        Area { lines: span(self.top, self.bottom, 8), bytes: span(self.left, self.right, mode.pixel_width()) }
    }

    /// The cell where a cursor at `cell` would print, and the scroll needed first.
    pub(crate) fn validate(self, mut cell: Cell) -> (Cell, Option<Roll>) {
        // The firmware compares by the sign of an 8-bit difference, so far out counts as the other side.
        let exceeds = |a: i8, b: i8| b.wrapping_sub(a) < 0;
        if exceeds(cell.column, self.right) {
            cell = Cell { column: self.left, ..cell.moved(0, 1) };
        }
        if !exceeds(cell.column, self.left - 1) {
            cell = Cell { column: self.right, ..cell.moved(0, -1) };
        }
        if !exceeds(cell.row, self.top - 1) {
            (Cell { row: self.top, ..cell }, Some(Roll::Down))
        } else if exceeds(cell.row, self.bottom) {
            (Cell { row: self.bottom, ..cell }, Some(Roll::Up))
        } else {
            (cell, None)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stream {
    pub(crate) window: Window,
    pub(crate) cursor: Cell,
    /// Scrolls down less scrolls up, wrapping. The editor follows its line by it.
    pub(crate) rolls: i8,
    /// Pen and paper are encoded, as bytes of the screen. A program may POKE a striped one.
    pub(crate) pen: u8,
    pub(crate) paper: u8,
    pub(crate) transparent: bool,
    pub(crate) tag: bool,
    pub(crate) output_on: bool,
    /// The cursor shows while both of its switches are on.
    pub(super) user_cursor: bool,
    pub(super) system_cursor: bool,
}

impl Stream {
    pub(super) fn new(mode: Mode, pen: u8, paper: u8) -> Self {
        Self {
            window: Window::whole(mode),
            cursor: Cell::default(),
            rolls: 0,
            pen: mode.encode(pen),
            paper: mode.encode(paper),
            transparent: false,
            tag: false,
            output_on: true,
            user_cursor: true,
            system_cursor: false,
        }
    }

    /// The firmware's byte of switches: bit 0 disables the cursor, bit 1 turns it off, and bit 7 stops output.
    pub(crate) fn switches(&self) -> u8 {
        u8::from(!self.user_cursor) | u8::from(!self.system_cursor) << 1 | u8::from(!self.output_on) << 7
    }
}

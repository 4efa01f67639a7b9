//! Text: eight streams that share the screen. Operations act on the selected stream.
//!
//! There is no character buffer, only pixels. The cursor is an inverted cell, so it is taken off
//! before each change and put back after. It may rest outside its window, and is brought in, with
//! a scroll if need be, only just before it is used.

mod control;
mod glyphs;
mod stream;
mod work_area;

pub(crate) use control::{CONTROL_ROUTINES, CONTROL_TABLE, ORIGINAL_CONTROL_TABLE};
pub use glyphs::GlyphTable;
pub(crate) use stream::{Cell, Stream, Window};
pub(crate) use work_area::MIRROR;

use crate::Machine;
use crate::firmware::cost;
use crate::firmware::indirections::{TXT_DRAW_CURSOR, TXT_UNDRAW_CURSOR};
use crate::firmware::screen::{Mode, Roll};

#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Text {
    streams: [Stream; 8],
    selected: u8,
    /// A control code, and as many of its parameters as have arrived.
    pending: Vec<u8>,
    glyph_table: Option<GlyphTable>,
}

impl Default for Text {
    fn default() -> Self {
        Self::new(Mode::default())
    }
}

impl Text {
    pub(crate) fn new(mode: Mode) -> Self {
        Self { streams: [Stream::new(mode, 1, 0); 8], selected: 0, pending: Vec::new(), glyph_table: None }
    }

    pub(crate) fn change_mode(&mut self, old: Mode, new: Mode) {
        let ink = |encoded| old.decode(encoded, 0);
        self.streams = self.streams.map(|stream| Stream::new(new, ink(stream.pen), ink(stream.paper)));
        self.forget_control_code();
    }

    pub(crate) fn forget_control_code(&mut self) {
        self.pending.clear();
    }

    pub(crate) fn stream(&self) -> &Stream {
        &self.streams[usize::from(self.selected)]
    }

    pub(crate) fn stream_mut(&mut self) -> &mut Stream {
        &mut self.streams[usize::from(self.selected)]
    }
}

impl Machine {
    /// The stream, 0 to 7, that text operations act on.
    pub fn selected_stream(&self) -> u8 {
        self.text.selected
    }

    /// Selects a stream, and returns the one that was selected.
    pub fn select_stream(&mut self, stream: u8) -> u8 {
        let previous = std::mem::replace(&mut self.text.selected, stream & 7);
        if previous != self.text.selected {
            self.clock.charge(cost::SELECT_STREAM);
        }
        previous
    }

    /// WINDOW SWAP.
    pub fn swap_streams(&mut self, a: u8, b: u8) {
        self.clock.charge(2 * cost::SELECT_STREAM);
        self.text.streams.swap(usize::from(a & 7), usize::from(b & 7));
    }

    /// WINDOW, with edges counted from 1 and in either order. Homes the cursor.
    pub fn set_window(&mut self, left: u8, right: u8, top: u8, bottom: u8) {
        self.clock.charge(cost::SET_WINDOW);
        let from_zero = |edges: [u8; 2]| edges.map(|edge| edge.wrapping_sub(1));
        let window = Window::between(from_zero([left, right]), from_zero([top, bottom]), self.screen.mode);
        self.text.stream_mut().window = window;
        self.set_cursor(window.home());
    }

    /// The number of columns in the window.
    pub fn window_width(&self) -> u8 {
        self.text.stream().window.width()
    }

    /// CLS.
    pub fn clear_window(&mut self) {
        self.without_cursor(|machine| {
            let stream = machine.text.stream_mut();
            let window = stream.window;
            stream.cursor = window.home();
            machine.erase(window);
        });
    }

    /// LOCATE, counted from 1 within the window.
    pub fn locate(&mut self, column: u8, row: u8) {
        self.clock.charge(cost::LOCATE);
        self.set_cursor(self.window_cell(column, row));
    }

    /// POS and VPOS: the column and row, from 1 within the window, where a character would go.
    pub fn position(&self) -> (u8, u8) {
        let stream = self.text.stream();
        self.within_window(stream.window.validate(stream.cursor).0)
    }

    /// The cursor's column and row as they stand, which may be outside the window.
    pub fn raw_position(&self) -> (u8, u8) {
        self.within_window(self.text.stream().cursor)
    }

    /// PEN.
    pub fn set_pen(&mut self, ink: u8) {
        self.clock.charge(cost::SET_PEN);
        let ink = self.screen.mode.encode(ink);
        self.change_stream(|stream| stream.pen = ink);
    }

    /// PAPER.
    pub fn set_paper(&mut self, ink: u8) {
        self.clock.charge(cost::SET_PEN);
        let ink = self.screen.mode.encode(ink);
        self.change_stream(|stream| stream.paper = ink);
    }

    /// Whether characters leave their background as it is: the second argument of PEN.
    pub fn set_transparent(&mut self, transparent: bool) {
        self.text.stream_mut().transparent = transparent;
    }

    /// TAG and TAGOFF.
    pub fn set_tag(&mut self, tag: bool) {
        self.text.stream_mut().tag = tag;
    }

    /// The first argument of CURSOR, which the firmware also turns on while it waits for typing.
    pub fn set_system_cursor(&mut self, on: bool) {
        self.change_stream(|stream| stream.system_cursor = on);
    }

    /// The second argument of CURSOR.
    pub fn set_user_cursor(&mut self, on: bool) {
        self.change_stream(|stream| stream.user_cursor = on);
    }

    /// Turns the stream's output, and its user cursor, on or off. Drops an unfinished control code.
    pub fn set_output(&mut self, on: bool) {
        self.change_stream(|stream| (stream.output_on, stream.user_cursor) = (on, on));
        self.text.forget_control_code();
    }

    pub(crate) fn swap_pen_and_paper(&mut self) {
        self.change_stream(|stream| std::mem::swap(&mut stream.pen, &mut stream.paper));
    }

    pub(crate) fn set_cursor(&mut self, cell: Cell) {
        self.change_stream(|stream| stream.cursor = cell);
    }

    /// Inverts the cell at the cursor, whatever the switches say. Doing it again undoes it.
    pub(crate) fn invert_cursor_cell(&mut self) {
        let cell = self.bring_cursor_in();
        self.invert_cell(cell);
    }

    /// Exchanges pen and paper in a cell on the screen.
    pub(crate) fn invert_cell(&mut self, cell: Cell) {
        let stream = self.text.stream();
        self.exchange_inks(cell, stream.pen, stream.paper);
    }

    /// Exchanges two encoded inks in a cell on the screen.
    pub(crate) fn exchange_inks(&mut self, cell: Cell, first: u8, second: u8) {
        self.clock.charge(cost::INVERT_CELL[self.screen.mode.index()]);
        let area = Window::of(cell).area(self.screen.mode);
        for line in area.lines {
            for byte in area.bytes.clone() {
                self.ram[self.screen.address(line, byte)] ^= first ^ second;
            }
        }
    }

    /// Draws the cursor or takes it off, if both its switches are on.
    pub(crate) fn toggle_cursor(&mut self) {
        let stream = self.text.stream();
        if stream.user_cursor && stream.system_cursor {
            self.invert_cursor_cell();
        }
    }

    fn without_cursor<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        if !self.defer_cursor(TXT_UNDRAW_CURSOR) {
            self.toggle_cursor();
        }
        let result = action(self);
        if !self.defer_cursor(TXT_DRAW_CURSOR) {
            self.toggle_cursor();
        }
        result
    }

    fn change_stream(&mut self, change: impl FnOnce(&mut Stream)) {
        self.without_cursor(|machine| change(machine.text.stream_mut()));
    }

    /// Runs `action` on the cursor's cell, once that is inside the window.
    fn at_cursor<T>(&mut self, action: impl FnOnce(&mut Self, Cell) -> T) -> T {
        self.without_cursor(|machine| {
            let cell = machine.bring_cursor_in();
            action(machine, cell)
        })
    }

    /// Moves the cursor into the window, with a scroll if need be.
    pub(crate) fn bring_cursor_in(&mut self) -> Cell {
        let stream = self.text.stream_mut();
        let (cell, roll) = stream.window.validate(stream.cursor);
        stream.cursor = cell;
        if let Some(roll) = roll {
            stream.rolls = stream.rolls.wrapping_add(if roll == Roll::Up { -1 } else { 1 });
            let (window, paper, mode) = (stream.window, stream.paper, self.screen.mode);
            if window == Window::whole(mode) {
                self.roll_screen(roll, paper);
            } else {
                self.roll_area(&window.area(mode), roll, paper);
            }
        }
        cell
    }

    fn erase(&mut self, cells: Window) {
        self.clear_area(&cells.area(self.screen.mode), self.text.stream().paper);
    }

    /// The cell at a column and row that are counted from 1 within the window.
    pub(crate) fn window_cell(&self, column: u8, row: u8) -> Cell {
        self.text.stream().window.home().moved(column as i8, row as i8).moved(-1, -1)
    }

    /// A cell's column and row, counted from 1 within the window.
    pub(crate) fn within_window(&self, cell: Cell) -> (u8, u8) {
        let window = self.text.stream().window;
        let relative = cell.moved(1 - window.left, 1 - window.top);
        (relative.column as u8, relative.row as u8)
    }
}

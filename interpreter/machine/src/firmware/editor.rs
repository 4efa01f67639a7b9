//! The line editor behind the prompt and INPUT, with its copy cursor.
//!
//! It works on the selected stream and stops whenever the keys run out, to be resumed later. A line
//! may be longer than its window, so the editor redraws only what can be seen.

use crate::Machine;
use crate::firmware::cost;
use crate::firmware::keyboard::{BREAK_MARK, ESCAPE};
use crate::firmware::screen::Roll;
use crate::firmware::text::Cell;

const LONGEST_LINE: usize = 255;

/// A line that fits in memory as tokens can be far longer than [`LONGEST_LINE`] when it is listed.
const LONGEST_PASTED_LINE: usize = 4096;

const BACKSPACE: u8 = 8;
const FORWARD: u8 = 9;
const LINE_FEED: u8 = 10;
const LINE_UP: u8 = 11;
const ENTER: u8 = 13;
const CLR: u8 = 0x10;
const DEL: u8 = 0x7F;
const COPY: u8 = 0xE0;
const TOGGLE_INSERT: u8 = 0xE1;
const UP: u8 = 0xF0;
const DOWN: u8 = 0xF1;
const LEFT: u8 = 0xF2;
const RIGHT: u8 = 0xF3;
const SHIFT_UP: u8 = 0xF4;
const SHIFT_DOWN: u8 = 0xF5;
const SHIFT_LEFT: u8 = 0xF6;
const SHIFT_RIGHT: u8 = 0xF7;
const CONTROL_UP: u8 = 0xF8;
const CONTROL_DOWN: u8 = 0xF9;
const CONTROL_LEFT: u8 = 0xFA;
const CONTROL_RIGHT: u8 = 0xFB;

/// How an edit ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edited {
    /// By Enter. The cursor is left after the text: the new line is the caller's to print.
    Line(Vec<u8>),
    /// By ESC. `*Break*` and a new line have been printed.
    Escaped,
}

/// A line being edited.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LineEditor {
    text: Vec<u8>,
    /// The place in the text that the cursor is on.
    place: usize,
    overwriting: bool,
    /// It is on the screen only while the editor waits for a key.
    copy_cursor: Option<Cell>,
    /// Whether the text has been written over the copy cursor since the last key.
    copy_cursor_overrun: bool,
    waiting: bool,
}

impl LineEditor {
    /// Starts at the cursor, showing `text` for editing. The cursor is put after its line number.
    pub fn new(machine: &mut Machine, text: &[u8]) -> Self {
        let text = text[..text.len().min(LONGEST_LINE)].to_vec();
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let start = if digits == 0 { 0 } else { text.len().min(digits + 1) };
        let mut editor = Self { text, ..Self::default() };
        editor.write_up_to(machine, start);
        editor.redraw_tail(machine, 0);
        editor
    }

    /// Takes keys until the edit ends. `None` means that it needs more, or that a key's effect has
    /// yet to go through a patched indirection.
    pub fn resume(&mut self, machine: &mut Machine) -> Option<Edited> {
        loop {
            self.set_waiting(machine, true);
            let pasted = machine.keyboard.take_pasted();
            let key = pasted.or_else(|| machine.wait_character())?;
            self.set_waiting(machine, false);
            machine.clock.charge(cost::EDIT_KEY);
            self.copy_cursor_overrun = false;
            match key {
                _ if pasted.is_some() => _ = self.insert(machine, key, LONGEST_PASTED_LINE),
                ENTER => return Some(Edited::Line(self.finish(machine))),
                ESCAPE => {
                    self.finish(machine);
                    machine.print(b"*Break*\r\n");
                    return Some(Edited::Escaped);
                }
                _ if self.obey(machine, key) => {}
                _ => machine.ring_bell(),
            }
            if machine.has_noted_calls() {
                return None;
            }
        }
    }

    /// Shows or hides the cursors. Where the two meet, they show as one.
    fn set_waiting(&mut self, machine: &mut Machine, waiting: bool) {
        if std::mem::replace(&mut self.waiting, waiting) == waiting {
            return;
        }
        self.following_scrolls(machine, |machine| machine.set_system_cursor(waiting));
        if let Some(cell) = self.copy_cursor.filter(|&cell| cell != machine.text.stream().cursor) {
            machine.invert_cell(cell);
        }
    }

    fn finish(&mut self, machine: &mut Machine) -> Vec<u8> {
        self.write_up_to(machine, self.text.len());
        machine.transcript.record_typed(&self.text);
        std::mem::take(self).text
    }

    /// False for a key that can do nothing here, which earns a beep.
    fn obey(&mut self, machine: &mut Machine, key: u8) -> bool {
        let (width, column) = (usize::from(machine.window_width()), usize::from(machine.position().0));
        let (place, length) = (self.place, self.text.len());
        match key {
            0 | BREAK_MARK => {}
            UP..=RIGHT if self.text.is_empty() => {
                let code = [LINE_UP, LINE_FEED, BACKSPACE, FORWARD][usize::from(key - UP)];
                self.following_scrolls(machine, |machine| machine.print_unrecorded(code));
            }
            UP if place >= width => self.go_to(machine, place - width),
            DOWN if place + width <= length => self.go_to(machine, place + width),
            LEFT if place > 0 => self.go_to(machine, place - 1),
            RIGHT if place < length => self.go_to(machine, place + 1),
            CONTROL_UP => self.go_to(machine, 0),
            CONTROL_DOWN => self.go_to(machine, length),
            CONTROL_LEFT => self.go_to(machine, place.saturating_sub(column - 1)),
            CONTROL_RIGHT => self.go_to(machine, length.min(place + width - column)),
            SHIFT_UP => self.move_copy_cursor(machine, 0, -1),
            SHIFT_DOWN => self.move_copy_cursor(machine, 0, 1),
            SHIFT_LEFT => self.move_copy_cursor(machine, -1, 0),
            SHIFT_RIGHT => self.move_copy_cursor(machine, 1, 0),
            TOGGLE_INSERT => self.overwriting = !self.overwriting,
            COPY => return self.copy(machine),
            DEL if place > 0 => {
                self.go_to(machine, place - 1);
                self.delete(machine);
            }
            CLR if place < length => self.delete(machine),
            UP..=RIGHT | DEL | CLR => return false,
            _ => return self.insert(machine, key, LONGEST_LINE),
        }
        true
    }

    fn insert(&mut self, machine: &mut Machine, character: u8, longest: usize) -> bool {
        if self.overwriting && self.place < self.text.len() {
            self.text[self.place] = character;
            self.write_up_to(machine, self.place + 1);
            // Past the window's last cell, showing the cursor would scroll in a row with no text on it.
            if visible(machine, machine.text.stream().cursor).is_none() {
                self.redraw_tail(machine, 0);
            }
        } else if self.text.len() < longest {
            self.text.insert(self.place, character);
            self.write_up_to(machine, self.place + 1);
            self.redraw_tail(machine, 0);
            self.shift_copy_cursor(machine, 1);
        } else {
            return false;
        }
        true
    }

    fn delete(&mut self, machine: &mut Machine) {
        self.text.remove(self.place);
        self.redraw_tail(machine, 1);
        self.shift_copy_cursor(machine, -1);
    }

    /// A copy cursor that is on the part of the line that has just moved goes with it.
    fn shift_copy_cursor(&mut self, machine: &Machine, columns: i8) {
        if self.copy_cursor_overrun {
            self.copy_cursor = self.copy_cursor.and_then(|cell| visible(machine, cell.moved(columns, 0)));
        }
    }

    /// On an empty line, COPY with no copy cursor starts one where the cursor is.
    fn copy(&mut self, machine: &mut Machine) -> bool {
        if self.copy_cursor.is_none() && self.text.is_empty() {
            self.move_copy_cursor(machine, 0, 0);
        }
        let Some(cell) = self.copy_cursor else { return false };
        let character = machine.recognise(cell);
        self.move_copy_cursor(machine, 1, 0);
        character.is_some_and(|character| character == 0 || self.insert(machine, character, LONGEST_LINE))
    }

    fn move_copy_cursor(&mut self, machine: &Machine, columns: i8, rows: i8) {
        let from = self.copy_cursor.unwrap_or(machine.text.stream().cursor);
        self.copy_cursor = visible(machine, from.moved(columns, rows)).or(self.copy_cursor);
    }

    /// Moves the cursor along the text, redrawing whatever has to scroll into the window.
    fn go_to(&mut self, machine: &mut Machine, target: usize) {
        let forwards = self.place < target;
        let step = if forwards { 1 } else { -1 };
        let mut scrolled = false;
        while self.place != target {
            let hidden = visible(machine, machine.text.stream().cursor.moved(step, 0)).is_none();
            scrolled |= hidden;
            if forwards && scrolled {
                self.write_up_to(machine, self.place + 1);
            } else {
                self.following_scrolls(machine, |machine| machine.step_cursor(step));
                self.place = if forwards { self.place + 1 } else { self.place - 1 };
            }
        }
        if scrolled && !forwards {
            self.redraw_start_of_row(machine);
        }
        if scrolled {
            self.redraw_tail(machine, 0);
        }
    }

    /// Writes the text that lies to the left of the cursor, on a row that has just scrolled in from above.
    fn redraw_start_of_row(&mut self, machine: &mut Machine) {
        let place = self.place;
        for _ in 0..place.min(usize::from(machine.position().0) - 1) {
            self.following_scrolls(machine, |machine| machine.step_cursor(-1));
            self.place -= 1;
        }
        self.write_up_to(machine, place);
    }

    /// Writes the text from the cursor to `end`, and leaves the cursor there.
    fn write_up_to(&mut self, machine: &mut Machine, end: usize) {
        while self.place < end {
            self.write(machine, self.text[self.place]);
            self.place += 1;
        }
    }

    /// Writes the text after the cursor, then some `spaces`, without scrolling the cursor away.
    fn redraw_tail(&mut self, machine: &mut Machine, spaces: usize) {
        let mut start = machine.text.stream().cursor;
        for character in [&self.text[self.place..], &b" "[..spaces]].concat() {
            let stream = machine.text.stream();
            let scrolls = stream.window.validate(stream.cursor).1 == Some(Roll::Up);
            if scrolls && visible(machine, start.moved(0, -1)).is_none() {
                break;
            }
            start = start.moved(0, self.write(machine, character));
        }
        machine.set_cursor(start);
    }

    /// Writes one character, and gives the rows scrolled down.
    fn write(&mut self, machine: &mut Machine, character: u8) -> i8 {
        self.copy_cursor_overrun |= self.copy_cursor == visible(machine, machine.text.stream().cursor);
        self.following_scrolls(machine, |machine| machine.write_glyph(character))
    }

    /// Keeps the copy cursor on its character while `action` runs, and gives the rows scrolled down.
    fn following_scrolls(&mut self, machine: &mut Machine, action: impl FnOnce(&mut Machine)) -> i8 {
        let before = machine.text.stream().rolls;
        action(machine);
        let rows = machine.text.stream().rolls.wrapping_sub(before);
        self.copy_cursor = self.copy_cursor.and_then(|cell| visible(machine, cell.moved(0, rows)));
        rows
    }
}

/// Where `cell` falls in the window, unless that would take a scroll.
fn visible(machine: &Machine, cell: Cell) -> Option<Cell> {
    let (cell, roll) = machine.text.stream().window.validate(cell);
    roll.is_none().then_some(cell)
}

//! Printing: characters, and the 32 control codes with their parameters.

use super::{Cell, Window};
use crate::Machine;
use crate::firmware::cost;
use crate::firmware::indirections::PRINT_FOR_DISC;

const OUTPUT_ON: u8 = 6;

/// For each control code, its number of parameters and where the ROM has its routine.
#[rustfmt::skip]
pub(crate) const CONTROL_ROUTINES: [(u8, u16); 32] = [
    (0, 0x1513), (1, 0x1335), (0, 0x1297), (0, 0x1286), (1, 0x0AE9), (1, 0x1940), (0, 0x1459), (0, 0x14E1),
    (0, 0x1519), (0, 0x151E), (0, 0x1523), (0, 0x1528), (0, 0x154F), (0, 0x153F), (1, 0x12AB), (1, 0x12A6),
    (0, 0x155E), (0, 0x1599), (0, 0x158F), (0, 0x1578), (0, 0x1565), (0, 0x1452), (1, 0x14EC), (1, 0x0C55),
    (0, 0x12C6), (9, 0x150D), (4, 0x1501), (0, 0x14EB), (3, 0x14F1), (2, 0x14FA), (0, 0x1539), (2, 0x1547),
];

/// Where the same facts are in RAM, for a program to change.
pub(crate) const CONTROL_TABLE: u16 = 0xB763;
/// Where a routine in that table finds its code and parameters.
const CONTROL_BUFFER: u16 = 0xB759;
/// In the table, this bit beside the count says that the code is ignored while output is off.
const NEEDS_OUTPUT: u8 = 0x80;

pub(crate) const ORIGINAL_CONTROL_TABLE: [[u8; 3]; 32] = {
    let (mut table, mut code) = ([[0; 3]; 32], 0);
    while code < table.len() {
        let (count, [low, high]) = (CONTROL_ROUTINES[code].0, CONTROL_ROUTINES[code].1.to_le_bytes());
        table[code] = [if matches!(code, 6 | 27) { count } else { count | NEEDS_OUTPUT }, low, high];
        code += 1;
    }
    table
};

impl Machine {
    /// Prints on the selected stream, obeying control codes.
    pub fn print(&mut self, text: &[u8]) {
        for &byte in text {
            if self.text.pending.is_empty() && !self.text.stream().tag {
                self.transcript.record(byte);
            }
            self.print_unrecorded(byte);
        }
    }

    /// Prints as the disc system does, which starts a new line for a word near the window's right edge.
    pub fn print_disc_text(&mut self, text: &[u8]) {
        for index in 0..text.len() {
            if self.can_defer() {
                self.defer_call(PRINT_FOR_DISC, |regs| regs.a = text[index]);
            } else {
                self.print(self.disc_character(&text[index..]));
            }
        }
    }

    /// What the disc system prints, with the cursor where it is, for the first character of `text`.
    #[doc(hidden)]
    pub fn disc_character<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        const WORD: u8 = 5;
        // Other spaces pad a name or a number.
        let before_word = matches!(text, [b' ', b'a'..=b'z', ..]);
        let last_column = self.window_width().checked_sub(WORD);
        let is_break = before_word && last_column.is_some_and(|last| self.raw_position().0 > last);
        if is_break { b"\r\n" } else { text.get(..1).unwrap_or_default() }
    }

    /// Prints a byte, but leaves it out of the transcript.
    pub(crate) fn print_unrecorded(&mut self, byte: u8) {
        if self.text.stream().tag {
            return self.draw_glyph(byte);
        }
        if self.text.pending.is_empty() && byte >= b' ' {
            return self.write_glyph(byte);
        }
        self.clock.charge(cost::CONTROL_BYTE);
        self.text.pending.push(byte);
        let code = self.text.pending[0];
        let [flags, low, high] = self.control_entry(code);
        if self.text.pending.len() > usize::from(flags & 0x0F) {
            let mut sequence = std::mem::take(&mut self.text.pending);
            if self.text.stream().output_on || flags & NEEDS_OUTPUT == 0 {
                if [flags, low, high] == ORIGINAL_CONTROL_TABLE[usize::from(code)] {
                    self.obey(&sequence);
                } else {
                    self.defer_control_routine(u16::from_le_bytes([low, high]), &sequence);
                }
            }
            sequence.clear();
            self.text.pending = sequence;
        }
    }

    /// A code's row of the table. A changed row counts only where machine code can be called.
    fn control_entry(&self, code: u8) -> [u8; 3] {
        if self.can_defer() {
            [0, 1, 2].map(|offset| self.ram[CONTROL_TABLE + 3 * u16::from(code) + offset])
        } else {
            ORIGINAL_CONTROL_TABLE[usize::from(code)]
        }
    }

    /// The routine gets the last byte in A and C, the length in B, and the sequence's address in HL.
    fn defer_control_routine(&mut self, routine: u16, sequence: &[u8]) {
        self.ram.write(
            CONTROL_BUFFER,
            &sequence[..sequence.len().min(usize::from(CONTROL_TABLE - CONTROL_BUFFER))],
        );
        let (last, length) = (sequence[sequence.len() - 1], sequence.len() as u8);
        self.defer_call(routine, |regs| {
            (regs.a, regs.b, regs.c) = (last, length, last);
            regs.set_hl(CONTROL_BUFFER);
        });
    }

    /// Does what a control code and its parameters ask for.
    pub(crate) fn obey(&mut self, sequence: &[u8]) {
        let window = self.text.stream().window;
        match *sequence {
            [0] => self.move_cursor(|cell| cell),
            [1, code] => self.write_glyph(code),
            [2] => self.set_user_cursor(false),
            [3] => self.set_user_cursor(true),
            [4, mode] => self.set_mode(mode),
            [5, code] => self.draw_glyph(code),
            [OUTPUT_ON] => self.set_output(true),
            [7] => self.ring_bell(),
            [8] => self.step_cursor(-1),
            [9] => self.step_cursor(1),
            [10] => self.move_cursor(|cell| cell.moved(0, 1)),
            [11] => self.move_cursor(|cell| cell.moved(0, -1)),
            [12] => self.clear_window(),
            [13] => self.move_cursor(|cell| Cell { column: window.left, ..cell }),
            [14, ink] => self.set_paper(ink),
            [15, ink] => self.set_pen(ink),
            [code @ 16..=20] => self.erase_around_cursor(code),
            [21] => self.set_output(false),
            [22, switch] => self.set_transparent(switch & 1 == 1),
            [23, ink_mode] => self.set_ink_mode(ink_mode),
            [24] => self.swap_pen_and_paper(),
            [25, code, a, b, c, d, e, f, g, h] => _ = self.define_glyph(code, [a, b, c, d, e, f, g, h]),
            [26, left, right, top, bottom] => {
                let [left, right, top, bottom] = [left, right, top, bottom].map(|edge| edge.wrapping_add(1));
                self.set_window(left, right, top, bottom);
            }
            [28, ink, first, second] => self.set_ink(ink, first, second),
            [29, first, second] => self.set_border(first, second),
            [30] => self.set_cursor(window.home()),
            [31, column, row] => self.locate(column, row),
            _ => {} // Code 27 does nothing.
        }
    }

    pub(crate) fn step_cursor(&mut self, columns: i8) {
        self.move_cursor(|cell| cell.moved(columns, 0));
    }

    fn move_cursor(&mut self, to: impl FnOnce(Cell) -> Cell) {
        self.clock.charge(cost::STEP_CURSOR);
        self.at_cursor(|machine, cell| machine.text.stream_mut().cursor = to(cell));
    }

    /// Code 16 erases the cell; 17 and 18 its row up to it and from it; 19 and 20 the window likewise.
    fn erase_around_cursor(&mut self, code: u8) {
        let window = self.text.stream().window;
        let row = self.at_cursor(|machine, cell| {
            let here = Window::of(cell);
            machine.erase(match code {
                17 | 19 => Window { left: window.left, ..here },
                18 | 20 => Window { right: window.right, ..here },
                _ => here,
            });
            cell.row
        });
        match code {
            // On the screen's top row the firmware's count of lines wraps, and it erases 32 rows.
            19 if row == 0 => self.erase(Window { bottom: 31, ..window }),
            19 if row > window.top => self.erase(Window { bottom: row - 1, ..window }),
            20 if row < window.bottom => self.erase(Window { top: row + 1, ..window }),
            _ => {}
        }
    }
}

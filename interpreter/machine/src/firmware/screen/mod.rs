//! The screen: 16 KB of ordinary memory, read as 200 lines of 80 bytes.
//!
//! The eight lines of a character row lie 2 KB apart. Within each 2 KB the rows follow one another
//! from a movable offset and wrap round, which is how the whole screen scrolls without copying.

mod addresses;
mod palette;
mod read_back;
mod work_area;

use std::ops::Range;

pub(crate) use crate::hardware::gate_array::BORDER;
pub(crate) use crate::hardware::mode::Mode;
pub(crate) use addresses::{next_byte, next_line, previous_byte, previous_line};
pub(crate) use palette::Palette;
pub(crate) use work_area::MIRROR;

use crate::firmware::cost;
use crate::firmware::indirections::SCR_MODE_CLEAR;
use crate::{Machine, Micros, Ram};

pub(crate) const LINES: usize = 200;
pub(crate) const LINE_BYTES: usize = 80;
const SIZE: usize = 0x4000;
const BLOCK: usize = 0x800;

/// How a new pixel combines with the one already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum InkMode {
    #[default]
    Replace,
    Xor,
    And,
    Or,
}

impl InkMode {
    /// Puts the encoded `ink` into the given `bits` of `byte`.
    pub(crate) fn apply(self, byte: &mut u8, ink: u8, bits: u8) {
        match self {
            Self::Replace => *byte ^= (*byte ^ ink) & bits,
            Self::Xor => *byte ^= ink & bits,
            Self::And => *byte &= ink | !bits,
            Self::Or => *byte |= ink & bits,
        }
    }
}

/// A box on the screen: lines from the top, bytes from the left.
#[derive(Clone)]
pub(crate) struct Area {
    pub(crate) lines: Range<usize>,
    pub(crate) bytes: Range<usize>,
}

impl Area {
    fn cost(&self, per_line: Micros) -> Micros {
        let line = per_line + self.bytes.len() as Micros * cost::TEN_BYTES / 10;
        cost::BOX_START + self.lines.len() as Micros * line
    }
}

/// The way that a scroll moves the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roll {
    Up,
    Down,
}

/// Where the firmware draws, and in which colours.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Screen {
    pub(crate) mode: Mode,
    base: usize,
    offset: usize,
    pub(crate) palette: Palette,
}

impl Default for Screen {
    fn default() -> Self {
        Self { mode: Mode::default(), base: 0xC000, offset: 0, palette: Palette::default() }
    }
}

/// The address of the byte at `place` in the 2 KB block that holds `line`.
fn block_address(base: usize, line: usize, place: usize) -> u16 {
    (base + line % 8 * BLOCK + place % BLOCK) as u16
}

impl Screen {
    pub(crate) fn address(&self, line: usize, byte: usize) -> u16 {
        block_address(self.base, line, self.offset + line / 8 * LINE_BYTES + byte)
    }

    /// The address of pixel `x` of `line`, and the pixel's place in that byte.
    pub(crate) fn locate(&self, x: usize, line: usize) -> (u16, usize) {
        let byte = x >> (self.mode.index() + 1);
        (self.address(line, byte), x & (self.mode.pixels_per_byte() - 1))
    }

    pub(crate) fn ink_at(&self, ram: &Ram, x: usize, line: usize) -> u8 {
        let (address, pixel) = self.locate(x, line);
        self.mode.decode(ram[address], pixel)
    }

    /// Draws from now on in the 16 KB that hold `page`, without showing them.
    pub(crate) fn draw_at(&mut self, page: u8) {
        self.base = usize::from(page & 0xC0) << 8;
    }

    /// Starts the screen `offset` bytes into each block from now on, without showing it so.
    pub(crate) fn draw_from(&mut self, offset: u16) {
        self.offset = (usize::from(offset) % BLOCK) & !1;
    }

    /// The high byte of the screen's address, and its offset.
    pub(crate) fn location(&self) -> (u8, u16) {
        ((self.base >> 8) as u8, self.offset as u16)
    }

    /// The addresses of some `bytes` of a line: two stretches, if they wrap round their block.
    fn stretches(&self, line: usize, bytes: &Range<usize>) -> [Range<usize>; 2] {
        let start = usize::from(self.address(line, bytes.start));
        let block = start - start % BLOCK;
        let before_wrap = bytes.len().min(block + BLOCK - start);
        [start..start + before_wrap, block..block + bytes.len() - before_wrap]
    }

    fn fill(&self, ram: &mut Ram, area: &Area, encoded: u8) {
        for stretch in area.lines.clone().flat_map(|line| self.stretches(line, &area.bytes)) {
            ram.bytes_mut()[stretch].fill(encoded);
        }
    }

    fn copy_line(&self, ram: &mut Ram, from: usize, to: usize, bytes: &Range<usize>) {
        match (self.stretches(from, bytes), self.stretches(to, bytes)) {
            ([source, _], [target, _]) if source.len().min(target.len()) == bytes.len() => {
                ram.bytes_mut().copy_within(source, target.start);
            }
            _ => bytes.clone().for_each(|byte| ram[self.address(to, byte)] = ram[self.address(from, byte)]),
        }
    }
}

/// The character row that a scroll of `area` leaves empty.
fn vacated_row(area: &Area, roll: Roll) -> Area {
    let top = if roll == Roll::Up { area.lines.end - 8 } else { area.lines.start };
    Area { lines: top..top + 8, bytes: area.bytes.clone() }
}

impl Machine {
    /// The screen mode: 0, 1 or 2.
    pub fn mode(&self) -> u8 {
        self.screen.mode as u8
    }

    /// MODE: clears the screen and resets every window. Pens and papers stay, cut down to the mode.
    pub fn set_mode(&mut self, number: u8) {
        let Some(mode) = Mode::from_number(number) else { return };
        self.clock.charge(cost::SET_MODE);
        let old = std::mem::replace(&mut self.screen.mode, mode);
        self.show_mode(number);
        self.screen.palette.note_overwritten();
        if !self.defer(SCR_MODE_CLEAR, |_| {}) {
            self.clear_screen();
        }
        self.graphics.change_mode(old, mode);
        self.text.change_mode(old, mode);
    }

    /// INK: the two colours, 0 to 31, between which an ink flashes.
    pub fn set_ink(&mut self, ink: u8, first: u8, second: u8) {
        self.clock.charge(cost::SET_INK);
        self.screen.palette.set(usize::from(ink & 15), [first, second]);
    }

    /// BORDER.
    pub fn set_border(&mut self, first: u8, second: u8) {
        self.clock.charge(cost::SET_INK);
        self.screen.palette.set(BORDER, [first, second]);
    }

    /// SPEED INK: the frames for which each of the two colours shows.
    pub fn set_flashing(&mut self, first: u8, second: u8) {
        self.screen.palette.set_lengths([first, second]);
    }

    /// Shows the memory that the firmware draws in.
    pub(crate) fn show_screen(&mut self) {
        self.show_memory(self.screen.base, self.screen.offset);
    }

    pub(crate) fn set_screen_offset(&mut self, offset: usize) {
        self.screen.offset = offset % BLOCK;
        self.show_screen();
    }

    /// Zeroes the screen's memory and its offset.
    pub(crate) fn clear_screen(&mut self) {
        self.set_screen_offset(0);
        self.set_ink_event(true);
        self.ram.bytes_mut()[self.screen.base..][..SIZE].fill(0);
    }

    /// Fills a box that is given by its top left address, and its size in bytes and lines.
    pub(crate) fn flood(&mut self, mut start: u16, width: usize, height: usize, encoded: u8) {
        self.clock.charge(Area { lines: 0..height, bytes: 0..width }.cost(cost::CLEAR_LINE));
        for _ in 0..height {
            for address in std::iter::successors(Some(start), |&address| Some(next_byte(address))).take(width)
            {
                self.ram[address] = encoded;
            }
            start = next_line(start);
        }
    }

    /// Fills a box with an encoded ink. The two scrolls below take theirs encoded too.
    pub(crate) fn clear_area(&mut self, area: &Area, ink: u8) {
        self.clock.charge(area.cost(cost::CLEAR_LINE));
        self.screen.fill(&mut self.ram, area, ink);
    }

    /// Scrolls the whole screen by one character row, by moving its offset.
    pub(crate) fn roll_screen(&mut self, roll: Roll, ink: u8) {
        self.clock.charge(cost::ROLL_BEFORE_FLYBACK);
        self.clock.charge_to_frame();
        self.clock.charge(cost::ROLL_AFTER_FLYBACK);
        let step = if roll == Roll::Up { LINE_BYTES } else { BLOCK - LINE_BYTES };
        self.set_screen_offset(self.screen.offset + step);
        let whole = Area { lines: 0..LINES, bytes: 0..LINE_BYTES };
        self.screen.fill(&mut self.ram, &vacated_row(&whole, roll), ink);
    }

    /// Scrolls part of the screen by one character row, by copying.
    pub(crate) fn roll_area(&mut self, area: &Area, roll: Roll, ink: u8) {
        let upper = Area { lines: area.lines.start..area.lines.end - 8, bytes: area.bytes.clone() };
        if !upper.lines.is_empty() {
            self.clock.charge_to_frame();
            self.clock.charge(upper.cost(cost::COPY_LINE));
        }
        let mut copy = |from, to| self.screen.copy_line(&mut self.ram, from, to, &area.bytes);
        match roll {
            Roll::Up => upper.lines.for_each(|line| copy(line + 8, line)),
            Roll::Down => upper.lines.rev().for_each(|line| copy(line, line + 8)),
        }
        self.clear_area(&vacated_row(area, roll), ink);
    }
}

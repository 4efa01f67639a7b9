//! What the monitor shows.
//!
//! Of the video controller's registers, the start address and the width and height of the picture
//! are modelled. Overscan and changes in mid-frame are not.

use crate::Machine;
use crate::firmware::screen::{BORDER, LINE_BYTES, LINES, Mode, block_address};

const WIDTH_REGISTER: usize = 1;
const HEIGHT_REGISTER: usize = 6;
const START_HIGH_REGISTER: usize = 12;
const START_LOW_REGISTER: usize = 13;

/// The video hardware. It follows the firmware unless a program sets it directly.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Display {
    pub(crate) mode: Mode,
    pub(crate) registers: [u8; 32],
}

impl Default for Display {
    fn default() -> Self {
        let mut display = Self { mode: Mode::default(), registers: [0; 32] };
        display.registers[WIDTH_REGISTER] = 40;
        display.registers[HEIGHT_REGISTER] = 25;
        display.start_at(0xC000, 0);
        display
    }
}

impl Display {
    /// The controller counts in pairs of bytes.
    pub(crate) fn start_at(&mut self, base: usize, offset: usize) {
        let [high, low] = ((base / 4 + offset / 2) as u16).to_be_bytes();
        self.registers[START_HIGH_REGISTER] = high;
        self.registers[START_LOW_REGISTER] = low;
    }

    /// The addresses shown on `line`. The border takes whatever they leave of it.
    fn addresses(&self, line: usize) -> impl Iterator<Item = u16> {
        let register = |number: usize| usize::from(self.registers[number]);
        let start = register(START_HIGH_REGISTER) << 8 | register(START_LOW_REGISTER);
        let width = if line / 8 < register(HEIGHT_REGISTER) { 2 * register(WIDTH_REGISTER) } else { 0 };
        let (base, first) = ((start & 0x3000) * 4, start * 2 + line / 8 * width);
        (first..first + width.min(LINE_BYTES)).map(move |place| block_address(base, line, place))
    }
}

/// The screen as colours from 0 to 26; see [`rgb`](crate::rgb). Each line is shown twice as high
/// as a pixel is wide, which makes 640 by 400.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    colours: Vec<u8>,
    border: u8,
}

impl Picture {
    /// Pixels in a line, whatever the mode.
    pub const WIDTH: usize = 8 * LINE_BYTES;
    /// The number of lines.
    pub const LINES: usize = LINES;

    /// The colours of line `y`, counted from the top.
    pub fn line(&self, y: usize) -> &[u8] {
        &self.colours[y * Self::WIDTH..][..Self::WIDTH]
    }

    /// The colour of the border.
    pub fn border(&self) -> u8 {
        self.border
    }
}

impl Machine {
    /// The screen at this moment, flashing and all.
    pub fn picture(&self) -> Picture {
        self.render(self.screen.palette.colours_at(self.clock.now()))
    }

    /// The screen with each ink in its first colour.
    pub fn screenshot(&self) -> Picture {
        self.render(self.screen.palette.first_colours())
    }

    fn render(&self, palette: [u8; 17]) -> Picture {
        let display = &self.display;
        let mode = display.mode;
        let byte_colours: [[u8; 8]; 256] = std::array::from_fn(|byte| {
            std::array::from_fn(|x| palette[usize::from(mode.decode(byte as u8, x / mode.pixel_width()))])
        });
        let border = palette[BORDER];
        let mut colours = vec![border; Picture::WIDTH * LINES];
        for (line, pixels) in colours.chunks_exact_mut(Picture::WIDTH).enumerate() {
            for (eight, address) in pixels.as_chunks_mut().0.iter_mut().zip(display.addresses(line)) {
                *eight = byte_colours[usize::from(self.ram[address])];
            }
        }
        Picture { colours, border }
    }
}

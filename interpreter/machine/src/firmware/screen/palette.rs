//! The colours of the sixteen inks and the border, and their flashing.

use crate::{FRAME, Micros};

/// The border's place in the palette, after the inks.
pub(crate) const BORDER: usize = 16;

const FIRST_COLOURS: [u8; 17] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 24, 16, 1];
const SECOND_COLOURS: [u8; 17] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 11, 1];

/// Colours 27 to 31 look the same as these.
const REPEATED_COLOURS: [u8; 5] = [13, 7, 25, 1, 19];

/// The colour for each of the gate array's own numbers.
const HARDWARE_COLOURS: [u8; 32] = [
    13, 13, 19, 25, 1, 7, 10, 16, 7, 25, 24, 26, 6, 8, 15, 17, 1, 19, 18, 20, 0, 2, 9, 11, 4, 22, 21, 23, 3,
    5, 12, 14,
];

/// The colour, from 0 to 26, that one of the gate array's numbers gives.
pub(super) fn colour_of_hardware(number: u8) -> u8 {
    HARDWARE_COLOURS[usize::from(number & 31)]
}

/// The gate array's number for a colour from 0 to 26.
pub(super) fn hardware_colour(colour: u8) -> u8 {
    const NUMBERS: [u8; 27] = {
        let (mut numbers, mut number) = ([0; 27], HARDWARE_COLOURS.len());
        // The lowest number for each colour is the one that the firmware uses.
        while number > 0 {
            number -= 1;
            numbers[HARDWARE_COLOURS[number] as usize] = number as u8;
        }
        numbers
    };
    NUMBERS[usize::from(colour)]
}

/// The red, green and blue of a colour from 0 to 26.
pub fn rgb(colour: u8) -> [u8; 3] {
    [colour / 3, colour / 9, colour].map(|level| [0, 128, 255][usize::from(level % 3)])
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Palette {
    /// The colours in each phase of flashing.
    phases: [[u8; 17]; 2],
    /// The frames that each phase lasts.
    lengths: [u64; 2],
    /// Colours sent straight to the hardware, with the frame at which the firmware overwrites them.
    forced: [(u8, u64); 17],
}

impl Default for Palette {
    fn default() -> Self {
        Self { phases: [FIRST_COLOURS, SECOND_COLOURS], lengths: [10, 10], forced: Default::default() }
    }
}

impl Palette {
    pub(crate) fn set(&mut self, entry: usize, colours: [u8; 2]) {
        for (phase, colour) in self.phases.iter_mut().zip(colours) {
            phase[entry] = match colour & 31 {
                colour @ ..27 => colour,
                colour => REPEATED_COLOURS[usize::from(colour - 27)],
            };
        }
        self.forced = Default::default();
    }

    /// The first and second colour of an ink or the border.
    pub(crate) fn get(&self, entry: usize) -> [u8; 2] {
        self.phases.map(|colours| colours[entry])
    }

    pub(crate) fn lengths(&self) -> [u8; 2] {
        self.lengths.map(|frames| frames as u8)
    }

    /// A length of 0 is 256 frames.
    pub(crate) fn set_lengths(&mut self, lengths: [u8; 2]) {
        self.lengths = lengths.map(|frames| u64::from(frames.wrapping_sub(1)) + 1);
    }

    /// Sets a colour in the gate array, where it lasts until the next phase begins.
    pub(crate) fn force(&mut self, entry: usize, hardware_colour: u8, now: Micros) {
        self.forced[entry] = (HARDWARE_COLOURS[usize::from(hardware_colour & 31)], self.phase(now).1);
    }

    pub(crate) fn first_colours(&self) -> [u8; 17] {
        self.phases[0]
    }

    pub(crate) fn colours_at(&self, now: Micros) -> [u8; 17] {
        let colours = self.phases[self.phase(now).0];
        std::array::from_fn(|entry| match self.forced[entry] {
            (colour, until) if now / FRAME < until => colour,
            _ => colours[entry],
        })
    }

    /// The phase at `now`, and the frame at which it ends.
    fn phase(&self, now: Micros) -> (usize, u64) {
        let [first, second] = self.lengths;
        let frame = now / FRAME;
        let start = frame - frame % (first + second);
        if frame < start + first { (0, start + first) } else { (1, start + first + second) }
    }
}

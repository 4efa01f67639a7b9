//! The colours of the sixteen inks and the border, and their flashing.

use crate::hardware::gate_array::HARDWARE_COLOURS;
use crate::{FRAME, Micros};

const FIRST_COLOURS: [u8; 17] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 24, 16, 1];
const SECOND_COLOURS: [u8; 17] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 11, 1];

/// Colours 27 to 31 look the same as these.
const REPEATED_COLOURS: [u8; 5] = [13, 7, 25, 1, 19];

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

#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Palette {
    /// The colours in each phase of flashing.
    phases: [[u8; 17]; 2],
    /// The frames that each phase lasts.
    lengths: [u64; 2],
    /// The frame at which the gate array is next sent the colours. What a program sends it lasts until then.
    due_at_frame: u64,
}

impl Default for Palette {
    fn default() -> Self {
        Self { phases: [FIRST_COLOURS, SECOND_COLOURS], lengths: [10, 10], due_at_frame: 0 }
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
        self.note_overwritten();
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

    /// Whether the gate array should be sent the colours again, because they have changed or flashed.
    pub(crate) fn is_due(&self, now: Micros) -> bool {
        now / FRAME >= self.due_at_frame
    }

    pub(crate) fn note_sent(&mut self, now: Micros) {
        self.due_at_frame = self.phase(now).1;
    }

    /// Has the colours sent again at the next flyback.
    pub(crate) fn note_overwritten(&mut self) {
        self.due_at_frame = 0;
    }

    pub(crate) fn first_colours(&self) -> [u8; 17] {
        self.phases[0]
    }

    pub(crate) fn colours_at(&self, now: Micros) -> [u8; 17] {
        self.phases[self.phase(now).0]
    }

    /// The phase at `now`, and the frame at which it ends.
    fn phase(&self, now: Micros) -> (usize, u64) {
        let [first, second] = self.lengths;
        let frame = now / FRAME;
        let start = frame - frame % (first + second);
        if frame < start + first { (0, start + first) } else { (1, start + first + second) }
    }
}

//! The 8255 parallel interface, through which the processor reaches the sound chip and the keyboard.

/// In the control word: port A is an input.
const A_IS_INPUT: u8 = 0x10;
/// In a write to the control port: the rest is a control word, and not one bit of port C.
const SET_DIRECTIONS: u8 = 0x80;

/// What the top two bits of port C ask of the sound chip.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum SoundFunction {
    Inactive,
    Read,
    Write,
    Select,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Ppi {
    /// The sound chip's data.
    pub(super) port_a: u8,
    /// The sound chip's function, the tape's motor and data, and the keyboard's row.
    pub(super) port_c: u8,
    pub(super) is_a_input: bool,
    /// The sound chip's selected register.
    pub(super) sound_register: u8,
}

impl Ppi {
    pub(super) fn write_control(&mut self, value: u8) {
        if value & SET_DIRECTIONS != 0 {
            (self.port_a, self.port_c, self.is_a_input) = (0, 0, value & A_IS_INPUT != 0);
        } else {
            let bit = 1 << (value >> 1 & 7);
            self.port_c = if value & 1 == 1 { self.port_c | bit } else { self.port_c & !bit };
        }
    }

    pub(super) fn sound_function(&self) -> SoundFunction {
        [SoundFunction::Inactive, SoundFunction::Read, SoundFunction::Write, SoundFunction::Select]
            [usize::from(self.port_c >> 6)]
    }

    pub(super) fn keyboard_row(&self) -> u8 {
        self.port_c & 15
    }
}

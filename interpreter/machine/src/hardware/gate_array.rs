//! The gate array's settings: the colours, the screen mode and which ROMs are switched in.

/// The border's place among the pens, after the sixteen inks.
pub(crate) const BORDER: usize = 16;

/// A colour from 0 to 26 for each ink and the border.
pub(crate) type Colours = [u8; BORDER + 1];

/// In a configuration: the screen mode.
pub(crate) const MODE_BITS: u8 = 0x03;
/// In a configuration: RAM shows from &0000 to &3FFF.
pub(crate) const LOWER_ROM_OFF: u8 = 0x04;
/// In a configuration: RAM shows from &C000 up.
pub(crate) const UPPER_ROM_OFF: u8 = 0x08;
pub(crate) const ROMS_OFF: u8 = LOWER_ROM_OFF | UPPER_ROM_OFF;

/// The colour for each of the gate array's own numbers.
pub(crate) const HARDWARE_COLOURS: [u8; 32] = [
    13, 13, 19, 25, 1, 7, 10, 16, 7, 25, 24, 26, 6, 8, 15, 17, 1, 19, 18, 20, 0, 2, 9, 11, 4, 22, 21, 23, 3,
    5, 12, 14,
];

/// The red, green and blue of a colour from 0 to 26.
pub fn rgb(colour: u8) -> [u8; 3] {
    [colour / 3, colour / 9, colour].map(|level| [0, 128, 255][usize::from(level % 3)])
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct GateArray {
    /// The pen that the next colour is for.
    pub(super) pen: u8,
    pub(super) colours: Colours,
    /// The same, but with each ink that the firmware flashes in its first colour.
    pub(super) steady_colours: Colours,
    /// The mode and the ROMs.
    pub(crate) configuration: u8,
    /// The number of the upper ROM.
    pub(crate) upper_rom: u8,
}

impl Default for GateArray {
    fn default() -> Self {
        Self { pen: 0, colours: [0; 17], steady_colours: [0; 17], configuration: ROMS_OFF | 1, upper_rom: 0 }
    }
}

impl GateArray {
    /// From 0 to 3. Mode 3 has the pixels of mode 0 and the inks of mode 1.
    pub(crate) fn mode(&self) -> u8 {
        self.configuration & MODE_BITS
    }

    /// Whether a read from `address` comes from a ROM. A write always goes to RAM.
    #[inline]
    pub(crate) fn is_rom(&self, address: u16) -> bool {
        match address {
            ..0x4000 => self.configuration & LOWER_ROM_OFF == 0,
            0xC000.. => self.configuration & UPPER_ROM_OFF == 0,
            _ => false,
        }
    }
}

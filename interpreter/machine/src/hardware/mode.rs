//! The three screen modes, and how each packs its pixels into a byte.

/// A screen mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Mode {
    /// 160 pixels across, 16 inks.
    Zero,
    /// 320 pixels across, 4 inks.
    #[default]
    One,
    /// 640 pixels across, 2 inks.
    Two,
}

impl Mode {
    /// The mode in the low two bits of `number`; 3 is none.
    pub(crate) fn from_number(number: u8) -> Option<Self> {
        [Self::Zero, Self::One, Self::Two].get(usize::from(number & 3)).copied()
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// A pixel's width in user units, which is also its bits and the bytes across a character.
    pub(crate) fn pixel_width(self) -> usize {
        4 >> self.index()
    }

    pub(crate) fn pixels_per_byte(self) -> usize {
        2 << self.index()
    }

    pub(crate) fn columns(self) -> u8 {
        20 << self.index()
    }

    /// `ink` cut down to those that the mode has.
    pub(crate) fn mask_ink(self, ink: u8) -> u8 {
        ink & [15, 3, 1][self.index()]
    }

    /// The bits of a byte that belong to pixel `n`, counted from the left.
    pub(crate) fn pixel_bits(self, n: usize) -> u8 {
        [0xAA, 0x88, 0x80][self.index()] >> n
    }

    /// A byte whose pixels all have `ink`.
    pub(crate) fn encode(self, ink: u8) -> u8 {
        let planes = match self {
            Self::Zero => [0xC0, 0x0C, 0x30, 0x03],
            Self::One => [0xF0, 0x0F, 0, 0],
            Self::Two => [0xFF, 0, 0, 0],
        };
        (0..4).map(|bit| (ink >> bit & 1) * planes[bit]).sum()
    }

    /// The ink of pixel `n` of `byte`. From its lowest, the leftmost pixel's bits are 7, 3, 5 and 1.
    pub(crate) fn decode(self, byte: u8, n: usize) -> u8 {
        let bit = |place: usize| byte << n >> place & 1;
        self.mask_ink(bit(7) | bit(3) << 1 | bit(5) << 2 | bit(1) << 3)
    }

    /// The bits that a glyph's `row` sets in byte `n` of its cell.
    pub(crate) fn spread(self, row: u8, n: usize) -> u8 {
        match self {
            Self::Zero => [0x00, 0x55, 0xAA, 0xFF][usize::from(row >> (6 - 2 * n) & 3)],
            Self::One => (row >> (4 - 4 * n) & 15) * 0x11,
            Self::Two => row,
        }
    }
}

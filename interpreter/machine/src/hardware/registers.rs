//! The Z80's main registers, which carry a routine's arguments and results.

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x40;

/// The main register set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[allow(missing_docs, reason = "the fields are the Z80's own names")]
#[non_exhaustive]
pub struct Registers {
    pub a: u8,
    pub f: u8,
    pub b: u8,
    pub c: u8,
    pub d: u8,
    pub e: u8,
    pub h: u8,
    pub l: u8,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
}

macro_rules! pair {
    ($get:ident, $set:ident, $high:ident, $low:ident) => {
        /// The pair's value.
        #[inline]
        pub fn $get(&self) -> u16 {
            u16::from_le_bytes([self.$low, self.$high])
        }

        /// Sets both registers of the pair.
        #[inline]
        pub fn $set(&mut self, value: u16) {
            [self.$low, self.$high] = value.to_le_bytes();
        }
    };
}

impl Registers {
    pair!(af, set_af, a, f);
    pair!(bc, set_bc, b, c);
    pair!(de, set_de, d, e);
    pair!(hl, set_hl, h, l);

    /// The carry flag, by which most routines report success.
    pub fn carry(&self) -> bool {
        self.f & CARRY != 0
    }

    /// The zero flag.
    pub fn zero(&self) -> bool {
        self.f & ZERO != 0
    }

    /// Sets or clears the carry flag alone.
    pub fn set_carry(&mut self, set: bool) {
        self.f = if set { self.f | CARRY } else { self.f & !CARRY };
    }

    /// Sets or clears the zero flag alone.
    pub fn set_zero(&mut self, set: bool) {
        self.f = if set { self.f | ZERO } else { self.f & !ZERO };
    }
}

//! The stand-ins for the ROMs.
//!
//! They hold no code beyond the restarts. What a program can read of them is the restarts, the font
//! and each upper ROM's version. To run any other address is to call a routine in the firmware's
//! table, or to stop.

use std::ops::Range;

use crate::firmware::font::ROM_ADDRESS as FONT;
use crate::{Machine, glyph};

/// The part of the kernel that lives in RAM. There, [`TRAP`] marks the start of a routine that Rust serves.
pub(crate) const TRAPS_IN_RAM: Range<u16> = 0xB900..0xBB00;
/// An instruction that the Z80 does not define, and that no assembler writes.
pub(crate) const TRAP: [u8; 2] = [0xED, 0xED];

pub(crate) const RESTARTS_END: u16 = 0x40;
pub(crate) const DISC_ROM: u8 = 7;

/// The start of the lower ROM, which the firmware also copies into RAM.
#[rustfmt::skip]
pub(crate) const RESTARTS: [u8; RESTARTS_END as usize] = [
    0x01, 0x89, 0x7F, 0xED, 0x49, 0xC3, 0x91, 0x05, // Switch the lower ROM in, and start afresh.
    0xC3, 0x8A, 0xB9, 0xC3, 0x84, 0xB9, 0xC5, 0xC9, // LOW JUMP, KL LOW PCHL, PCBC
    0xC3, 0x1D, 0xBA, 0xC3, 0x17, 0xBA, 0xD5, 0xC9, // SIDE CALL, KL SIDE PCHL, PCDE
    0xC3, 0xC7, 0xB9, 0xC3, 0xB9, 0xB9, 0xE9, 0x00, // FAR CALL, KL FAR PCHL, PCHL
    0xC3, 0xC6, 0xBA, 0xC3, 0xC1, 0xB9, 0x00, 0x00, // RAM LAM, KL FAR ICALL
    0xC3, 0x35, 0xBA, 0x00, 0x00, 0x00, 0x00, 0x00, // FIRM JUMP
    0xC3, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, // USER RESTART, when the ROM hides the user's
    0xC3, 0x41, 0xB9, 0xC9, 0x00, 0x00, 0x00, 0x00, // INTERRUPT ENTRY, EXT INTERRUPT
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rom {
    Lower,
    Basic,
    Disc,
}

impl Rom {
    /// BASIC answers to every number that has no ROM of its own.
    pub(crate) fn upper(number: u8) -> Self {
        if number == DISC_ROM { Self::Disc } else { Self::Basic }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lower => "the firmware ROM",
            Self::Basic => "the BASIC ROM",
            Self::Disc => "the disc ROM",
        }
    }
}

/// A byte that the stand-in has.
pub(crate) fn byte(rom: Rom, address: u16) -> Option<u8> {
    // An upper ROM starts with its class, mark, version and modification.
    let header = |bytes: [u8; 4]| bytes.get(usize::from(address.wrapping_sub(0xC000))).copied();
    match rom {
        Rom::Lower if address >= FONT => Some(glyph(((address - FONT) / 8) as u8)[usize::from(address % 8)]),
        Rom::Lower => RESTARTS.get(usize::from(address)).copied(),
        Rom::Basic => header([0x80, 1, 2, 0]),
        Rom::Disc => header([1, 0, 5, 0]),
    }
}

/// What any other address reads as. Programs use ROM as a source of random numbers, so it varies.
pub(crate) fn filler(address: u16) -> u8 {
    let mixed = u32::from(address).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as u8
}

impl Machine {
    /// The ROM that lies over `address` when one is switched in.
    pub(crate) fn rom_at(&self, address: u16) -> Rom {
        if address < 0x4000 { Rom::Lower } else { Rom::upper(self.video.gate_array.upper_rom) }
    }
}

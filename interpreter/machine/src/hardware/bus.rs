//! What machine code and the firmware reach that the machine itself does not hold.

use std::ops::Range;

use super::registers::Registers;
use crate::disc::Disc;
use crate::{Micros, Ram};

/// The machine's way to its language and its disc.
///
/// BASIC keeps its variables outside RAM, for speed. It names the addresses that they would take
/// up, and the machine asks it about those addresses and no others.
pub trait Bus {
    /// The addresses whose reads and writes must come to [`read`](Self::read) and [`write`](Self::write).
    /// The range may shrink after a write, but does not grow while machine code runs.
    fn gated(&self) -> Range<u16> {
        0..0
    }

    /// The byte at a gated address.
    fn read(&mut self, address: u16, ram: &Ram) -> u8 {
        ram[address]
    }

    /// Stores a byte at a gated address.
    fn write(&mut self, address: u16, byte: u8, ram: &mut Ram) {
        ram[address] = byte;
    }

    /// The disc that the file entries use.
    fn disc(&mut self) -> &mut dyn Disc;

    /// Does the work of the maths entry at the jumpblock address `entry`, since the arithmetic is the
    /// language's. `reals` are the five bytes at HL and at DE. Gives the time taken, or `None` if the
    /// language has no such routine.
    fn calculate(
        &mut self,
        _entry: u16,
        _registers: &mut Registers,
        _reals: &mut [[u8; 5]; 2],
    ) -> Option<Micros> {
        None
    }
}

/// A bus with a disc and no language: all of memory is plain RAM.
#[derive(Default)]
pub struct PlainBus<D>(pub D);

impl<D: Disc> Bus for PlainBus<D> {
    fn disc(&mut self) -> &mut dyn Disc {
        &mut self.0
    }
}

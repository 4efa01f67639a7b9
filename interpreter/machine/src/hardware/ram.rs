//! The 64 KB that a program can address.

use std::ops::{Index, IndexMut};

/// Main memory. Addresses wrap at 16 bits, as the Z80's do.
#[derive(Clone, PartialEq, Eq)]
pub struct Ram(Box<[u8; 0x10000]>);

impl Default for Ram {
    fn default() -> Self {
        Self(Box::new([0; 0x10000]))
    }
}

impl Ram {
    /// Every byte, by address.
    #[inline]
    pub fn bytes(&self) -> &[u8; 0x10000] {
        &self.0
    }

    /// Every byte, by address.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8; 0x10000] {
        &mut self.0
    }

    /// The two bytes at `address`, low first.
    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self[address], self[address.wrapping_add(1)]])
    }

    /// Copies `bytes` to `address` and onwards.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self[address.wrapping_add(offset as u16)] = byte;
        }
    }
}

impl Index<u16> for Ram {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Ram {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}

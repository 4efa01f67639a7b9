//! The 128 KB of memory, of which a program can address 64 KB at a time.
//!
//! Memory is eight blocks of 16 KB, and the bank configuration says which four the processor sees.
//! Changing it moves the blocks, so that every access is a plain index.

use std::ops::{Index, IndexMut};

pub(crate) const BLOCK: usize = 0x4000;

/// For each configuration, the exchanges that make it from configuration 0. Places 0 to 3 are the
/// processor's, and places 4 to 7 are out of its sight.
const EXCHANGES: [&[(usize, usize)]; 8] = [
    &[],
    &[(3, 7)],
    &[(0, 4), (1, 5), (2, 6), (3, 7)],
    &[(3, 7), (1, 7)],
    &[(1, 4)],
    &[(1, 5)],
    &[(1, 6)],
    &[(1, 7)],
];

/// For each configuration, the place of each block of the first 64 KB.
const PLACES: [[usize; 4]; 8] = [
    [0, 1, 2, 3],
    [0, 1, 2, 7],
    [4, 5, 6, 7],
    [0, 7, 2, 1],
    [0, 4, 2, 3],
    [0, 5, 2, 3],
    [0, 6, 2, 3],
    [0, 7, 2, 3],
];

/// Main memory. Addresses wrap at 16 bits, as the Z80's do.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Ram {
    #[serde(with = "serde_with::As::<serde_with::Bytes>")]
    visible: Box<[u8; 0x10000]>,
    /// The other four blocks. This is empty until a program first switches banks.
    #[serde(with = "serde_with::As::<serde_with::Bytes>")]
    hidden: Vec<u8>,
    configuration: u8,
}

impl Default for Ram {
    fn default() -> Self {
        Self { visible: Box::new([0; 0x10000]), hidden: Vec::new(), configuration: 0 }
    }
}

impl Ram {
    /// Every byte, by address.
    #[inline]
    pub fn bytes(&self) -> &[u8; 0x10000] {
        &self.visible
    }

    /// Every byte, by address.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8; 0x10000] {
        &mut self.visible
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

    /// The bank configuration, from 0 to 7.
    #[doc(hidden)]
    pub fn configuration(&self) -> u8 {
        self.configuration
    }

    /// Switches to the bank configuration in the low three bits.
    #[doc(hidden)]
    pub fn configure(&mut self, configuration: u8) {
        let (old, new) = (self.configuration, configuration & 7);
        if old == new {
            return;
        }
        self.hidden.resize(4 * BLOCK, 0);
        for &(seen, unseen) in EXCHANGES[usize::from(old)].iter().rev().chain(EXCHANGES[usize::from(new)]) {
            self.visible[seen * BLOCK..][..BLOCK]
                .swap_with_slice(&mut self.hidden[(unseen - 4) * BLOCK..][..BLOCK]);
        }
        self.configuration = new;
    }

    /// Whether `address` leads to the same byte as it does in configuration 0.
    #[doc(hidden)]
    #[inline]
    pub fn is_unbanked(&self, address: u16) -> bool {
        let block = usize::from(address) / BLOCK;
        PLACES[usize::from(self.configuration & 7)][block] == block
    }

    /// Any of the eight blocks, wherever it is.
    pub(crate) fn block_mut(&mut self, block: usize) -> &mut [u8] {
        let exchanges = EXCHANGES[usize::from(self.configuration)];
        let moved = |place, &(a, b): &(usize, usize)| {
            if place == a {
                b
            } else if place == b {
                a
            } else {
                place
            }
        };
        match exchanges.iter().fold(block, moved) {
            place @ ..4 => &mut self.visible[place * BLOCK..][..BLOCK],
            place => {
                self.hidden.resize(4 * BLOCK, 0);
                &mut self.hidden[(place - 4) * BLOCK..][..BLOCK]
            }
        }
    }

    /// One of the four blocks that the video hardware can show, wherever it is.
    pub(crate) fn video_block(&self, block: usize) -> &[u8] {
        match PLACES[usize::from(self.configuration)][block] {
            place @ ..4 => &self.visible[place * BLOCK..][..BLOCK],
            place => &self.hidden[(place - 4) * BLOCK..][..BLOCK],
        }
    }
}

impl Index<u16> for Ram {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.visible[usize::from(address)]
    }
}

impl IndexMut<u16> for Ram {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.visible[usize::from(address)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_configuration_shows_its_blocks_and_the_video_hardware_the_first_four() {
        let mut ram = Ram::default();
        (0..4).for_each(|block| ram[u16::from(block) << 14] = block);
        for block in 4..8 {
            ram.configure(block);
            ram[0x4000] = block;
        }
        let maps = [
            [0, 1, 2, 3],
            [0, 1, 2, 7],
            [4, 5, 6, 7],
            [0, 3, 2, 7],
            [0, 4, 2, 3],
            [0, 5, 2, 3],
            [0, 6, 2, 3],
            [0, 7, 2, 3],
        ];
        for (configuration, map) in (0..).zip(maps) {
            ram.configure(configuration);
            assert_eq!([0, 0x4000, 0x8000, 0xC000].map(|address| ram[address]), map);
            assert_eq!([0, 1, 2, 3].map(|block| ram.video_block(block)[0]), [0, 1, 2, 3]);
            assert!((0..8).all(|block| usize::from(ram.block_mut(block)[0]) == block));
        }
    }
}

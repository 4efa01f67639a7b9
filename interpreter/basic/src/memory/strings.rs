//! Strings: a heap that grows down from HIMEM, and a stack of those that an expression is working on.
//!
//! As on a CPC, a string takes two bytes more than its length, a literal stays in the program, and an
//! intermediate result is given back only if it is the newest. So FRE(0) is a CPC's between collections.

use locobas_machine::Ram;

use super::{Collection, Slot};

/// This stands in place of a slot for the string on top of the stack. Using it takes it off.
pub(crate) const STACK: Slot = Slot::MAX;

/// The bytes before each string in the heap.
pub(super) const OVERHEAD: u16 = 2;

/// A string's descriptor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Text {
    pub(crate) address: u16,
    pub(crate) length: u8,
    /// Whether the string is in the heap with no variable holding it.
    pub(super) owned: bool,
}

impl Text {
    pub(crate) const fn at(address: u16, length: u8) -> Self {
        Self { address, length, owned: false }
    }

    #[inline]
    pub(crate) fn from_slot(value: f64) -> Self {
        Self { owned: false, ..Self::unpack(value.to_bits() as u32) }
    }

    #[inline]
    pub(crate) fn to_slot(self) -> f64 {
        f64::from_bits(Self { owned: false, ..self }.pack().into())
    }

    /// One word is much quicker to store and fetch again than three fields.
    #[inline]
    pub(super) fn pack(self) -> u32 {
        u32::from(self.owned) << 24 | u32::from(self.address) << 8 | u32::from(self.length)
    }

    #[inline]
    pub(super) fn unpack(word: u32) -> Self {
        Self { address: (word >> 8) as u16, length: word as u8, owned: word >> 24 != 0 }
    }

    /// A POKEd descriptor may point past the end of memory, and is then cut short.
    #[inline]
    pub(super) fn range(self) -> std::ops::Range<usize> {
        self.address.into()..(usize::from(self.address) + usize::from(self.length)).min(0x10000)
    }

    #[inline]
    pub(crate) fn bytes(self, ram: &Ram) -> &[u8] {
        &ram.bytes()[self.range()]
    }

    /// At most `count` characters, after the first `skip`.
    #[inline]
    pub(crate) fn part(self, skip: u8, count: u8) -> Self {
        Self::at(self.address.saturating_add(skip.into()), self.length.saturating_sub(skip).min(count))
    }

    /// The destination is in the heap, so it has room.
    #[inline]
    pub(super) fn copy_to(self, destination: u16, ram: &mut Ram) {
        match self.length {
            1 => ram[destination] = ram[self.address],
            _ => ram.bytes_mut().copy_within(self.range(), destination.into()),
        }
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Strings {
    /// HIMEM, which is the heap's last byte.
    pub(super) top: u16,
    /// The byte below the heap.
    pub(super) free_end: u16,
    /// How many strings the heap has, dead ones included.
    pub(super) count: u16,
    /// Packed descriptors.
    pub(super) stack: Vec<u32>,
    /// The latest, until the clock has been charged for it.
    pub(super) collection: Option<Collection>,
}

impl Strings {
    pub(super) fn below(top: u16) -> Self {
        Self { top, free_end: top, count: 0, stack: Vec::new(), collection: None }
    }

    #[inline]
    pub(crate) fn push(&mut self, text: Text) {
        self.stack.push(text.pack());
    }

    /// Pushes the string that has `depth` others above it.
    pub(crate) fn push_again(&mut self, depth: u8) {
        let text = Text::unpack(self.stack.iter().rev().nth(depth.into()).copied().unwrap_or(0));
        self.push(Text { owned: false, ..text });
    }

    /// Drops `count` strings from under the top `keep`.
    pub(crate) fn drop_under(&mut self, keep: usize, count: usize) {
        let end = self.stack.len().saturating_sub(keep);
        self.stack.drain(end.saturating_sub(count)..end);
    }

    pub(crate) fn clear_stack(&mut self) {
        self.stack.clear();
    }

    pub(crate) fn take_collection(&mut self) -> Option<Collection> {
        self.collection.take()
    }

    #[inline]
    pub(super) fn holds(&self, text: Text) -> bool {
        text.length > 0
            && text.address > self.free_end + OVERHEAD
            && text.range().end <= usize::from(self.top) + 1
    }
}

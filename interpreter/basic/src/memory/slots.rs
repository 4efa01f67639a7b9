//! The cells that hold every value while a program runs.
//!
//! An f64 holds any CPC integer or real exactly, and a string's descriptor is kept in its bits. There is
//! a cell for each 16-bit index, so reaching one needs no bounds check.

use std::ops::{Index, IndexMut, Range};

pub(crate) type Slot = u16;

/// Room for more names than fit in a CPC's memory, since names that are only read take a slot too.
pub(super) const VARIABLES: Range<Slot> = 0..12_288;

/// Room for a memory full of integers.
pub(super) const ELEMENTS: Range<Slot> = VARIABLES.end..34_816;

/// The constants and intermediate results of compiled code.
pub(crate) const SCRATCH: Range<Slot> = ELEMENTS.end..Slot::MAX;

const COUNT: usize = 1 << Slot::BITS;

pub(crate) type Cells = [f64; COUNT];

#[derive(Clone, serde::Serialize, serde::Deserialize)]
#[serde(into = "Vec<u64>", from = "Vec<u64>")]
pub(crate) struct Slots(Box<Cells>);

/// The bits of the variables and the elements. The scratch cells go with the compiled code.
impl From<Slots> for Vec<u64> {
    fn from(slots: Slots) -> Self {
        slots.0[..SCRATCH.start.into()].iter().map(|cell| cell.to_bits()).collect()
    }
}

impl From<Vec<u64>> for Slots {
    fn from(bits: Vec<u64>) -> Self {
        let mut slots = Self::default();
        slots.0.iter_mut().zip(bits).for_each(|(cell, bits)| *cell = f64::from_bits(bits));
        slots
    }
}

impl Default for Slots {
    fn default() -> Self {
        // A vector is allocated zeroed, so pages that are never used are never touched.
        Self(vec![0.0; COUNT].into_boxed_slice().try_into().expect("the length is COUNT"))
    }
}

impl Slots {
    #[inline]
    pub(crate) fn cells(&mut self) -> &mut Cells {
        &mut self.0
    }
}

impl Index<Slot> for Slots {
    type Output = f64;

    #[inline]
    fn index(&self, slot: Slot) -> &f64 {
        &self.0[usize::from(slot)]
    }
}

impl IndexMut<Slot> for Slots {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut f64 {
        &mut self.0[usize::from(slot)]
    }
}

//! Ways round the full call of a built-in routine, for its usual case at full speed.

use crate::builtin::Operand;
use crate::memory::{Slot, Workspace};
use crate::number::Random;
use crate::statements::data;

/// What a shortcut may use. It has no clock, and no way to raise an error.
pub(crate) struct Tools<'a> {
    pub(crate) texts: Workspace<'a>,
    pub(crate) random: &'a mut Random,
    pub(crate) data: &'a mut data::Pointer,
    pub(crate) items: &'a data::KnownItems,
}

/// Does what the routine would and gives its number, if it has one. Or else gives `None`, having changed
/// nothing, and the routine is called after all.
pub(crate) type Shortcut = fn(&mut Tools<'_>, &[Operand]) -> Option<f64>;

impl Tools<'_> {
    #[inline]
    pub(crate) fn cell(&mut self, slot: Slot) -> &mut f64 {
        &mut self.texts.cells[usize::from(slot)]
    }
}

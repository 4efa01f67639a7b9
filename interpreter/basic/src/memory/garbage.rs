//! The garbage collector for strings.

use locobas_machine::Ram;

use super::strings::OVERHEAD;
use super::{Memory, Slot, Text};
use crate::syntax::token::Type;

/// What the collector went through.
#[derive(Clone, Copy)]
pub(crate) struct Collection {
    pub(crate) descriptors: u32,
    pub(crate) live: u32,
    pub(crate) dead: u32,
    /// Of the live strings.
    pub(crate) bytes: u32,
}

impl Memory {
    pub(super) fn string_slots(&self) -> Vec<Slot> {
        let simple = self.variables.all().filter(|(identity, _)| identity.of_type == Type::String);
        let arrays = self.arrays.all().iter().filter(|array| array.identity.of_type == Type::String);
        simple.map(|(_, slot)| slot).chain(arrays.flat_map(|array| array.elements.clone())).collect()
    }

    /// Packs the strings that are in use against HIMEM, in the order they were in.
    #[cold]
    pub(crate) fn collect_garbage(&mut self, ram: &mut Ram) {
        self.pack_strings(self.strings.top, ram);
    }

    /// Packs the strings that are in use below a new `top`, where the caller knows they fit.
    pub(super) fn pack_strings(&mut self, top: u16, ram: &mut Ram) {
        let slots = self.string_slots();
        let mut texts: Vec<Text> = slots.iter().map(|&slot| Text::from_slot(self.slots[slot])).collect();
        texts.extend(&self.strings.stack);
        let mut live: Vec<usize> =
            (0..texts.len()).filter(|&index| self.strings.holds(texts[index])).collect();
        live.sort_unstable_by_key(|&index| std::cmp::Reverse((texts[index].address, texts[index].length)));

        let base = usize::from(self.strings.free_end);
        let heap = ram.bytes()[base..=self.strings.top.into()].to_vec();
        let next_string =
            |&at: &usize| heap.get(at).map(|&length| at + usize::from(OVERHEAD) + usize::from(length));
        let (all, kept) = (std::iter::successors(Some(1), next_string).count() - 1, live.len());
        let floor = self.free_start();
        let (mut free_end, mut previous) = (top, None);
        for index in live {
            let text = &mut texts[index];
            let size = u16::from(text.length) + OVERHEAD;
            // The stack may name a variable's string again. Only POKEs make strings overlap and not fit.
            if previous != Some(text.address) && free_end >= floor + size {
                free_end -= size;
                (ram[free_end + 1], ram[free_end + 2]) = (text.length, 0);
                let old = &heap[usize::from(text.address) - base..][..text.length.into()];
                ram.bytes_mut()[usize::from(free_end + OVERHEAD + 1)..][..old.len()].copy_from_slice(old);
            }
            previous = Some(text.address);
            text.address = free_end + OVERHEAD + 1;
        }

        for (&slot, text) in slots.iter().zip(&texts) {
            self.slots[slot] = text.to_slot();
        }
        let strings = &mut self.strings;
        strings.stack.copy_from_slice(&texts[slots.len()..]);
        strings.collection = Some(Collection {
            descriptors: texts.len() as u32,
            live: kept as u32,
            dead: all.saturating_sub(kept) as u32,
            bytes: (top - free_end).into(),
        });
        (strings.top, strings.free_end) = (top, free_end);
    }
}

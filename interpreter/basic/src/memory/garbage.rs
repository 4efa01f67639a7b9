//! The garbage collector for strings.

use locobas_machine::Ram;

use super::strings::OVERHEAD;
use super::{Memory, Slot, Strings, Text};
use crate::syntax::token::Type;

/// What the collector went through.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Collection {
    pub(crate) descriptors: u32,
    pub(crate) live: u32,
    pub(crate) dead: u32,
    /// The bytes that the live strings take up.
    pub(crate) bytes: u32,
}

impl Memory {
    pub(super) fn string_slots(&self) -> Vec<Slot> {
        let simple = self.variables.all().filter(|(identity, _)| identity.of_type == Type::String);
        let arrays = self.arrays.all().iter().filter(|array| array.identity.of_type == Type::String);
        simple.map(|(_, slot)| slot).chain(arrays.flat_map(|array| array.elements.clone())).collect()
    }

    /// Changes the descriptor of every string in use, given all of them at once.
    fn update_descriptors(&mut self, update: impl FnOnce(&mut Strings, &mut [Text])) {
        let slots = self.string_slots();
        let variables = slots.iter().map(|&slot| Text::from_slot(self.slots[slot]));
        let mut texts: Vec<Text> = variables.chain(self.strings.stack.drain(..).map(Text::unpack)).collect();
        update(&mut self.strings, &mut texts);
        for (&slot, text) in slots.iter().zip(&texts) {
            self.slots[slot] = text.to_slot();
        }
        self.strings.stack.extend(texts[slots.len()..].iter().map(|text| text.pack()));
    }

    /// Packs the strings that are in use against HIMEM, in the order they were in.
    #[cold]
    pub(crate) fn collect_garbage(&mut self, ram: &mut Ram) {
        self.update_descriptors(|strings, texts| strings.pack(texts, ram));
    }

    /// Moves the strings to end at a new `top`, where the caller knows they fit.
    pub(super) fn move_strings(&mut self, top: u16, ram: &mut Ram) {
        self.update_descriptors(|strings, texts| {
            strings.pack(texts, ram);
            let shift = top.wrapping_sub(strings.top);
            for text in texts.iter_mut().filter(|text| strings.holds(**text)) {
                text.address = text.address.wrapping_add(shift);
            }
            let heap = usize::from(strings.free_end) + 1..=strings.top.into();
            (strings.top, strings.free_end) = (top, strings.free_end.wrapping_add(shift));
            ram.bytes_mut().copy_within(heap, usize::from(strings.free_end) + 1);
        });
    }
}

impl Strings {
    fn pack(&mut self, texts: &mut [Text], ram: &mut Ram) {
        let held = texts.iter().enumerate().filter(|(_, text)| self.holds(**text));
        let mut order: Vec<u32> =
            held.map(|(index, text)| u32::from(text.address) << 16 | index as u32).collect();
        // Survivors of the last collection are in order already, which this kind of sort makes use of.
        order.sort();

        let (mut free_end, mut live, mut previous) = (self.top, 0, None);
        for key in order.into_iter().rev() {
            let text = &mut texts[usize::from(key as u16)];
            // The stack may name a variable's string again, and POKEs can make strings overlap.
            let is_distinct = previous.replace(text.address) != Some(text.address);
            if is_distinct && text.range().end <= usize::from(free_end) + 1 {
                free_end -= u16::from(text.length) + OVERHEAD;
                if text.address != free_end + OVERHEAD + 1 {
                    ram.bytes_mut().copy_within(text.range(), usize::from(free_end + OVERHEAD + 1));
                    (ram[free_end + 1], ram[free_end + 2]) = (text.length, 0);
                }
                live += 1;
            }
            text.address = free_end + OVERHEAD + 1;
        }
        self.collection = Some(Collection {
            descriptors: texts.len() as u32,
            live: live.into(),
            dead: self.count.saturating_sub(live).into(),
            bytes: (self.top - free_end).into(),
        });
        (self.free_end, self.count) = (free_end, live);
    }
}

//! Strings: a heap that grows down from HIMEM, and a stack of those that an expression is working on.
//!
//! As on a CPC, a string takes two bytes more than its length, a literal stays in the program, and an
//! intermediate result is given back only if it is the newest. So FRE(0) is a CPC's between collections.

use locobas_machine::Ram;

use super::{Memory, Slot};
use crate::error::ErrorCode;
use crate::fault::{Fallible, Fault};
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::Type;

/// In place of a slot: the string is on top of the stack, and using it takes it off.
pub(crate) const STACK: Slot = Slot::MAX;

const OVERHEAD: u16 = 2;

/// A string's descriptor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Text {
    pub(crate) address: u16,
    pub(crate) length: u8,
    /// It is in the heap, and no variable holds it.
    owned: bool,
}

impl Text {
    pub(crate) const fn at(address: u16, length: u8) -> Self {
        Self { address, length, owned: false }
    }

    #[inline]
    pub(crate) fn from_slot(value: f64) -> Self {
        let bits = value.to_bits();
        Self::at((bits >> 8) as u16, bits as u8)
    }

    #[inline]
    pub(crate) fn to_slot(self) -> f64 {
        f64::from_bits(u64::from(self.address) << 8 | u64::from(self.length))
    }

    /// A POKEd descriptor may point past the end of memory, and is then cut short.
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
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
    fn copy_to(self, destination: u16, ram: &mut Ram) {
        match self.length {
            1 => ram[destination] = ram[self.address],
            _ => ram.bytes_mut().copy_within(self.range(), destination.into()),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Strings {
    /// HIMEM, which is the heap's last byte.
    pub(super) top: u16,
    /// The byte below the heap.
    free_end: u16,
    stack: Vec<Text>,
    /// The bytes that the collector has gone over, for the clock.
    collected: u32,
}

impl Strings {
    pub(super) fn below(top: u16) -> Self {
        Self { top, free_end: top, stack: Vec::new(), collected: 0 }
    }

    #[inline]
    pub(super) fn free_end(&self) -> u16 {
        self.free_end
    }

    #[inline]
    pub(crate) fn push(&mut self, text: Text) {
        self.stack.push(text);
    }

    /// Pushes the string that has `depth` others above it.
    pub(crate) fn push_again(&mut self, depth: u8) {
        let text = self.stack.iter().rev().nth(depth.into()).copied().unwrap_or_default();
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

    /// How much collecting has been done since this was last asked.
    pub(crate) fn take_collected(&mut self) -> u32 {
        std::mem::take(&mut self.collected)
    }

    #[inline]
    fn holds(&self, text: Text) -> bool {
        text.length > 0
            && text.address > self.free_end + OVERHEAD
            && text.range().end <= usize::from(self.top) + 1
    }
}

impl Memory {
    /// An operand, left where it is. `above` says how many strings lie over it if it is on the stack.
    #[inline]
    pub(crate) fn peek_text(&self, operand: Slot, above: usize) -> Text {
        match operand {
            STACK => self.strings.stack.iter().rev().nth(above).copied().unwrap_or_default(),
            slot => Text::from_slot(self.slots[slot]),
        }
    }

    #[inline]
    fn pop_text(&mut self, operand: Slot) -> Text {
        match operand {
            STACK => self.strings.stack.pop().unwrap_or_default(),
            slot => Text::from_slot(self.slots[slot]),
        }
    }

    /// An operand for its last use. Its bytes last until the next string is made.
    #[inline]
    pub(crate) fn take_text(&mut self, operand: Slot) -> Text {
        let text = self.pop_text(operand);
        if text.owned && text.address == self.strings.free_end + OVERHEAD + 1 {
            self.strings.free_end += OVERHEAD + u16::from(text.length);
        }
        text
    }

    /// This may move every other string, so descriptors are to be read afterwards.
    #[inline]
    fn allocate(&mut self, length: u8, ram: &mut Ram) -> Fallible<Text> {
        if length == 0 {
            return Ok(Text::default());
        }
        let size = u16::from(length) + OVERHEAD;
        if self.free() < size {
            self.make_room(size.into(), ram).map_err(|_| ErrorCode::StringSpaceFull)?;
        }
        self.strings.free_end -= size;
        let address = self.strings.free_end + OVERHEAD + 1;
        (ram[address - 2], ram[address - 1]) = (length, 0);
        Ok(Text { address, length, owned: true })
    }

    /// Pushes a new string.
    #[inline]
    pub(crate) fn push_bytes(&mut self, bytes: &[u8], ram: &mut Ram) -> Fallible<()> {
        let length = u8::try_from(bytes.len()).map_err(|_| ErrorCode::StringTooLong)?;
        let text = self.allocate(length, ram)?;
        ram.bytes_mut()[text.range()].copy_from_slice(bytes);
        self.strings.push(text);
        Ok(())
    }

    /// Pushes two strings joined, and gives the length.
    #[inline]
    pub(crate) fn join(&mut self, left: Slot, right: Slot, ram: &mut Ram) -> Fallible<u8> {
        let lengths = (self.peek_text(left, (right == STACK).into()).length, self.peek_text(right, 0).length);
        let Some(length) = lengths.0.checked_add(lengths.1) else {
            let hint = format!("{} and {} characters make more than 255", lengths.0, lengths.1);
            return Err(Fault::new(ErrorCode::StringTooLong, hint));
        };
        let joined = self.allocate(length, ram)?;
        self.take_text(right).copy_to(joined.address + u16::from(lengths.0), ram);
        self.take_text(left).copy_to(joined.address, ram);
        self.strings.push(joined);
        Ok(length)
    }

    /// Pushes a copy of part of a string, and gives the length.
    #[inline]
    pub(crate) fn slice(&mut self, operand: Slot, skip: u8, count: u8, ram: &mut Ram) -> Fallible<u8> {
        let copy = self.allocate(self.peek_text(operand, 0).part(skip, count).length, ram)?;
        self.take_text(operand).part(skip, count).copy_to(copy.address, ram);
        self.strings.push(copy);
        Ok(copy.length)
    }

    /// Pushes a string that nothing else can change: the operand itself, or else a copy.
    #[inline]
    pub(crate) fn own(&mut self, operand: Slot, ram: &mut Ram) -> Fallible<()> {
        let text = self.peek_text(operand, 0);
        let literal = (PROGRAM_START..self.program_end).contains(&text.address);
        if !text.owned && !literal {
            self.slice(operand, 0, u8::MAX, ram)?;
        } else if operand != STACK {
            self.strings.push(text);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn assign_text(&mut self, slot: Slot, operand: Slot, ram: &mut Ram) -> Fallible<()> {
        self.own(operand, ram)?;
        self.slots[slot] = self.pop_text(STACK).to_slot();
        Ok(())
    }

    pub(crate) fn assign_bytes(&mut self, slot: Slot, bytes: &[u8], ram: &mut Ram) -> Fallible<()> {
        self.push_bytes(bytes, ram)?;
        self.assign_text(slot, STACK, ram)
    }

    /// Gives a variable its own copy of a literal, before either is changed.
    pub(crate) fn move_to_heap(&mut self, slot: Slot, ram: &mut Ram) -> Fallible<()> {
        let text = Text::from_slot(self.slots[slot]);
        if text.length > 0 && !self.strings.holds(text) {
            self.slice(slot, 0, u8::MAX, ram)?;
            self.assign_text(slot, STACK, ram)?;
        }
        Ok(())
    }

    pub(super) fn move_literals_to_heap(&mut self, ram: &mut Ram) -> Fallible<()> {
        self.string_slots().into_iter().try_for_each(|slot| self.move_to_heap(slot, ram))
    }

    fn string_slots(&self) -> Vec<Slot> {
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
        strings.collected = strings.collected.saturating_add(heap.len() as u32);
        (strings.top, strings.free_end) = (top, free_end);
    }
}

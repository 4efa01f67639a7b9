//! Strings: a heap that grows down from HIMEM, and a stack of those that an expression is working on.
//!
//! As on a CPC, a string takes two bytes more than its length, a literal stays in the program, and an
//! intermediate result is given back only if it is the newest. So FRE(0) is a CPC's between collections.

use locobas_machine::Ram;

use super::{Cells, Collection, Memory, Slot};
use crate::error::ErrorCode;
use crate::fault::{Fallible, Fault};
use crate::syntax::scan::PROGRAM_START;

/// In place of a slot: the string is on top of the stack, and using it takes it off.
pub(crate) const STACK: Slot = Slot::MAX;

/// The bytes before each string in the heap.
pub(super) const OVERHEAD: u16 = 2;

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

/// What string operations work on. Each gives `None`, having changed nothing, if the heap has no room.
pub(crate) struct Workspace<'a> {
    pub(crate) cells: &'a mut Cells,
    pub(crate) strings: &'a mut Strings,
    pub(crate) ram: &'a mut Ram,
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    program_end: u16,
    /// The heap may grow down to here.
    floor: u16,
}

impl Workspace<'_> {
    /// An operand, left where it is. `above` says how many strings lie over it if it is on the stack.
    #[inline(always)]
    pub(crate) fn peek(&self, operand: Slot, above: usize) -> Text {
        let stack = &self.strings.stack;
        match operand {
            STACK => Text::unpack(stack.get(stack.len().wrapping_sub(above + 1)).copied().unwrap_or(0)),
            slot => Text::from_slot(self.cells[usize::from(slot)]),
        }
    }

    #[inline(always)]
    fn pop(&mut self, operand: Slot) -> Text {
        match operand {
            STACK => Text::unpack(self.strings.stack.pop().unwrap_or(0)),
            slot => Text::from_slot(self.cells[usize::from(slot)]),
        }
    }

    /// An operand for its last use. Its bytes last until the next string is made.
    #[inline(always)]
    pub(crate) fn take(&mut self, operand: Slot) -> Text {
        let text = self.pop(operand);
        if text.owned && text.address == self.strings.free_end + OVERHEAD + 1 {
            self.strings.free_end += OVERHEAD + u16::from(text.length);
            self.strings.count = self.strings.count.saturating_sub(1);
        }
        text
    }

    #[inline(always)]
    fn allocate(&mut self, length: u8) -> Option<Text> {
        if length == 0 {
            return Some(Text::default());
        }
        let free_end = self.strings.free_end.checked_sub(u16::from(length) + OVERHEAD)?;
        if free_end < self.limits.floor {
            return None;
        }
        self.strings.free_end = free_end;
        self.strings.count += 1;
        (self.ram[free_end + 1], self.ram[free_end + 2]) = (length, 0);
        Some(Text { address: free_end + OVERHEAD + 1, length, owned: true })
    }

    /// Pushes a new string of at most 255 bytes.
    #[inline(always)]
    pub(crate) fn push_bytes(&mut self, bytes: &[u8]) -> Option<()> {
        let text = self.allocate(bytes.len().try_into().ok()?)?;
        self.ram.bytes_mut()[text.address.into()..][..bytes.len()].copy_from_slice(bytes);
        self.strings.push(text);
        Some(())
    }

    #[inline(always)]
    fn lengths(&self, left: Slot, right: Slot) -> (u8, u8) {
        (self.peek(left, (right == STACK).into()).length, self.peek(right, 0).length)
    }

    /// Pushes two strings joined. Also gives `None` if they are too long.
    #[inline]
    pub(crate) fn join(&mut self, left: Slot, right: Slot) -> Option<()> {
        let (first, second) = self.lengths(left, right);
        let joined = self.allocate(first.checked_add(second)?)?;
        self.take(right).copy_to(joined.address + u16::from(first), self.ram);
        self.take(left).copy_to(joined.address, self.ram);
        self.strings.push(joined);
        Some(())
    }

    /// Pushes a copy of part of a string.
    #[inline]
    pub(crate) fn slice(&mut self, operand: Slot, skip: u8, count: u8) -> Option<()> {
        let copy = self.allocate(self.peek(operand, 0).part(skip, count).length)?;
        self.take(operand).part(skip, count).copy_to(copy.address, self.ram);
        self.strings.push(copy);
        Some(())
    }

    #[inline]
    pub(crate) fn right(&mut self, operand: Slot, count: u8) -> Option<()> {
        self.slice(operand, self.peek(operand, 0).length.saturating_sub(count), count)
    }

    /// Gives -1, 0 or 1.
    #[inline]
    pub(crate) fn compare(&mut self, left: Slot, right: Slot) -> f64 {
        let (right, left) = (self.take(right), self.take(left));
        (left.bytes(self.ram).cmp(right.bytes(self.ram)) as i8).into()
    }

    /// Takes an operand in a form that nothing else can change: as it is, or else copied.
    #[inline(always)]
    fn own(&mut self, operand: Slot) -> Option<Text> {
        let text = self.peek(operand, 0);
        // A CPC takes a string that starts at HIMEM itself to be outside the heap.
        let is_new = text.owned && text.address != self.strings.top;
        if is_new || (PROGRAM_START..self.limits.program_end).contains(&text.address) {
            return Some(self.pop(operand));
        }
        self.slice(operand, 0, u8::MAX)?;
        Some(self.pop(STACK))
    }

    #[inline]
    pub(crate) fn push_owned(&mut self, operand: Slot) -> Option<()> {
        let text = self.own(operand)?;
        self.strings.push(text);
        Some(())
    }

    #[inline(always)]
    pub(crate) fn assign(&mut self, slot: Slot, operand: Slot) -> Option<()> {
        self.cells[usize::from(slot)] = self.own(operand)?.to_slot();
        Some(())
    }

    /// Gives a variable the string that has just been made for it.
    fn keep(&mut self, slot: Slot) {
        self.cells[usize::from(slot)] = self.pop(STACK).to_slot();
    }
}

impl Memory {
    #[inline]
    pub(crate) fn limits(&self) -> Limits {
        Limits { program_end: self.program_end, floor: self.free_start() }
    }

    #[inline]
    pub(crate) fn workspace<'a>(&'a mut self, ram: &'a mut Ram) -> Workspace<'a> {
        Workspace { limits: self.limits(), cells: self.slots.cells(), strings: &mut self.strings, ram }
    }

    /// Does a string operation, after collecting the garbage if it needs the room.
    #[inline]
    pub(crate) fn make<T>(
        &mut self,
        ram: &mut Ram,
        operation: impl Fn(&mut Workspace<'_>) -> Option<T>,
    ) -> Fallible<T> {
        if let Some(outcome) = operation(&mut self.workspace(ram)) {
            return Ok(outcome);
        }
        self.collect_garbage(ram);
        operation(&mut self.workspace(ram)).ok_or_else(|| ErrorCode::StringSpaceFull.into())
    }

    pub(crate) fn join(&mut self, left: Slot, right: Slot, ram: &mut Ram) -> Fallible<()> {
        let (first, second) = self.workspace(ram).lengths(left, right);
        if first.checked_add(second).is_none() {
            let hint = format!("{first} and {second} characters make more than 255");
            return Err(Fault::new(ErrorCode::StringTooLong, hint));
        }
        self.make(ram, |texts| texts.join(left, right))
    }

    pub(crate) fn push_bytes(&mut self, bytes: &[u8], ram: &mut Ram) -> Fallible<()> {
        u8::try_from(bytes.len()).map_err(|_| ErrorCode::StringTooLong)?;
        self.make(ram, |texts| texts.push_bytes(bytes))
    }

    pub(crate) fn assign_bytes(&mut self, slot: Slot, bytes: &[u8], ram: &mut Ram) -> Fallible<()> {
        self.push_bytes(bytes, ram)?;
        self.workspace(ram).keep(slot);
        Ok(())
    }

    /// Gives a variable its own copy of a literal, before either is changed.
    pub(crate) fn move_to_heap(&mut self, slot: Slot, ram: &mut Ram) -> Fallible<()> {
        let text = Text::from_slot(self.slots[slot]);
        if text.length > 0 && !self.strings.holds(text) {
            self.make(ram, |texts| texts.slice(slot, 0, u8::MAX).map(|()| texts.keep(slot)))?;
        }
        Ok(())
    }

    pub(super) fn move_literals_to_heap(&mut self, ram: &mut Ram) -> Fallible<()> {
        self.string_slots().into_iter().try_for_each(|slot| self.move_to_heap(slot, ram))
    }
}

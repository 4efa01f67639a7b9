//! Making, joining, slicing and assigning strings.

use std::cmp::Ordering;

use locobas_machine::Ram;

use super::strings::OVERHEAD;
use super::{Cells, Memory, STACK, Slot, Strings, Text};
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::syntax::scan::PROGRAM_START;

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
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn compare(&mut self, left: Slot, right: Slot) -> f64 {
        let (right, left) = (self.take(right), self.take(left));
        let (left, right) = (left.bytes(self.ram), right.bytes(self.ram));
        // Most strings differ at once or have one character, and a call of `memcmp` would cost more.
        let order = match (left, right) {
            ([a, ..], [b, ..]) if a != b => a.cmp(b),
            ([_], [_]) => Ordering::Equal,
            _ => left.cmp(right),
        };
        (order as i8).into()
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
            return Err(BasicError::new(ErrorCode::StringTooLong, hint));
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

//! What a built-in statement or function is given when it runs.
//!
//! The compiler has converted and checked the arguments from the keyword's signature, so a function only acts.

use crate::compile::Operand;
use crate::error::ErrorCode;
use crate::memory::{Place, STACK, Text, Workspace};
use crate::number::Random;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Argument {
    Absent,
    Number(f64),
    /// A string, whose bytes are valid only until the next string is made.
    Text(Text),
    Place(Place),
}

/// The accessors trust the signature: an argument that is not of their kind reads as nothing.
#[derive(Clone, Default)]
pub(crate) struct Arguments(pub(crate) Vec<Argument>);

impl Arguments {
    pub(crate) fn get(&self, index: usize) -> Argument {
        self.0.get(index).copied().unwrap_or(Argument::Absent)
    }

    pub(crate) fn optional(&self, index: usize) -> Option<f64> {
        match self.get(index) {
            Argument::Number(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn number(&self, index: usize) -> f64 {
        self.optional(index).unwrap_or_default()
    }

    pub(crate) fn integer(&self, index: usize) -> i16 {
        self.number(index) as i16
    }

    pub(crate) fn word(&self, index: usize) -> u16 {
        self.number(index) as u16
    }

    pub(crate) fn byte(&self, index: usize) -> u8 {
        self.number(index) as u8
    }

    pub(crate) fn optional_byte(&self, index: usize) -> Option<u8> {
        self.optional(index).map(|value| value as u8)
    }

    pub(crate) fn switch(&self, index: usize) -> Option<bool> {
        self.optional(index).map(|value| value != 0.0)
    }

    pub(crate) fn text(&self, index: usize) -> Text {
        match self.get(index) {
            Argument::Text(text) => text,
            _ => Text::default(),
        }
    }

    pub(crate) fn place(&self, index: usize) -> Place {
        match self.get(index) {
            Argument::Place(place) => place,
            _ => unreachable!("the compiler passes a variable here"),
        }
    }
}

/// What a pure function is given: its operands, and no interpreter.
///
/// Both loops call the same function. It must change nothing if it fails, since the fast loop then leaves the
/// instruction for the full loop to do again.
pub(crate) struct PureCall<'a> {
    texts: Workspace<'a>,
    operands: &'a [Operand],
    pub(crate) random: &'a mut Random,
    /// What a CPC spends beyond the keyword's fixed cost. It is `None` when time is not being counted.
    pub(crate) cost: Option<u32>,
    /// A message that a CPC prints before the function's error.
    pub(crate) warning: Option<ErrorCode>,
}

impl<'a> PureCall<'a> {
    #[inline(always)]
    pub(crate) fn new(texts: Workspace<'a>, operands: &'a [Operand], random: &'a mut Random) -> Self {
        Self { texts, operands, random, cost: None, warning: None }
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.operands.len()
    }

    #[inline(always)]
    pub(crate) fn number(&self, index: usize) -> Option<f64> {
        match *self.operands.get(index)? {
            Operand::Number(slot) => Some(self.texts.cells[usize::from(slot)]),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn text(&self, index: usize) -> Option<&[u8]> {
        let (Operand::Text(text), later) = self.operands.get(index..)?.split_first()? else { return None };
        let above =
            later.iter().filter(|operand| matches!(operand, Operand::Text(text) if text.slot == STACK));
        Some(self.texts.peek(text.slot, above.count()).bytes(self.texts.ram))
    }

    /// Takes the string operands off the stack, last first.
    #[inline(always)]
    pub(crate) fn release(&mut self) {
        for operand in self.operands.iter().rev() {
            if let Operand::Text(text) = operand {
                self.texts.take(text.slot);
            }
        }
    }
}

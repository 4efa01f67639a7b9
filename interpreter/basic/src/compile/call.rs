//! Calls from compiled code to built-in routines. A call names its routine as data, and `run` dispatches it.

use std::ops::RangeInclusive;

use super::value::Text as TextOperand;
use crate::memory::{Identity, Place, Slot};
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Type;
use crate::syntax::tree::Position;

#[derive(Clone)]
pub(crate) struct BuiltinCall {
    pub(crate) callee: Callee,
    pub(crate) operands: Vec<Operand>,
}

/// The routine to call. A slot is where its number goes, and a string result goes on the stack.
#[derive(Clone)]
pub(crate) enum Callee {
    Statement(Keyword, Option<Keyword>),
    Part(Part),
    Number(Keyword, Slot),
    Pure(Keyword, Slot),
    Text(Keyword),
    /// The operator `@`.
    Address(Slot),
    Declare(Declaration),
}

/// One step of a statement that has a grammar rule of its own, such as one item of a PRINT.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    PrintValue,
    PrintComma,
    PrintSpaces,
    PrintTab,
    EndLine,
    UsingStart,
    UsingValue,
    UsingFinish,
    WriteValue,
    WriteComma,
    InputPrompt,
    InputQuestionMark,
    InputWait,
    InputWholeLine,
    InputCheck,
    InputItem,
    ExpectData,
    ReadData,
    Dim,
    Erase,
    OwnText,
    Overwrite,
    BarCommand,
}

/// Where a compiled call finds an argument.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Absent,
    Number(Slot),
    Text(TextOperand),
    Variable(Place),
    /// The number of the element's slot is in this slot.
    Element(Place),
}

/// Something that changes what names mean, and so what has been compiled.
#[derive(Clone)]
pub(crate) enum Declaration {
    Function(Identity, Position),
    DefaultType(RangeInclusive<u8>, Type),
    /// ERASE makes a CPC look every name up again.
    Unbind,
}

//! How a built-in statement or function describes itself, and what it is given when it runs.
//!
//! The compiler converts and checks the arguments from the description, so an action only acts.

use crate::Interpreter;
use crate::compile::{Op, TextOperand, Unary};
use crate::fault::Fallible;
use crate::memory::{Place, Slot, Text};
use crate::run::{Flow, Shortcut};
use crate::statements::declarations::Declaration;
use crate::syntax::tree::{Expression, Position};

pub(crate) type StatementAction = fn(&mut Interpreter, &Arguments) -> Fallible<Flow>;
pub(crate) type NumberFunction = fn(&mut Interpreter, &Arguments) -> Fallible<f64>;
pub(crate) type TextFunction = fn(&mut Interpreter, &Arguments) -> Fallible<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parameter {
    /// Rounded, and between these bounds.
    Integer(i16, i16),
    /// Rounded to an unsigned 16-bit number.
    Address,
    Number,
    /// A number, passed along with whether it is a real.
    Typed,
    /// A number that a CPC first makes a real of.
    Real,
    Text,
    /// A number or a string.
    Any,
    /// A number that is to be written out in decimal.
    Digits,
    /// That, or a string.
    Printed,
    LineNumber,
    /// A line that exists, passed as its position.
    Line,
    LineOrText,
    /// A range of lines, passed as its two ends.
    Lines,
    /// A single letter, passed as its code.
    Letter,
    /// `#n`, up to this stream.
    Stream(i16),
    /// A number in an envelope. An equals sign before it is passed as an absent argument.
    Section,
}

pub(crate) const INTEGER: Parameter = Parameter::Integer(i16::MIN, i16::MAX);
pub(crate) const BYTE: Parameter = Parameter::Integer(0, 255);
pub(crate) const COUNT: Parameter = Parameter::Integer(1, 255);
pub(crate) const SWITCH: Parameter = Parameter::Integer(0, 1);

#[derive(Clone, Copy)]
pub(crate) struct Signature {
    parameters: &'static [Parameter],
    pub(crate) required: usize,
    /// The last parameter repeats up to this many arguments.
    most: usize,
    /// A bit for each argument that may be left blank before a comma.
    gaps: u32,
    /// An argument that takes effect, through this action, before the next is looked at.
    pub(crate) early: Option<(usize, StatementAction)>,
}

impl Signature {
    pub(crate) const fn new(parameters: &'static [Parameter], required: usize) -> Self {
        Self { parameters, required, most: parameters.len(), gaps: 0, early: None }
    }

    pub(crate) fn parameter(&self, index: usize) -> Parameter {
        self.parameters[index.min(self.parameters.len() - 1)]
    }

    /// Such a function has its closing bracket checked before its argument.
    pub(crate) fn takes_one_value(&self) -> bool {
        self.most == 1 && !matches!(self.parameters, [Parameter::Stream(_)])
    }

    pub(crate) fn may_leave_out(&self, index: usize) -> bool {
        self.gaps.checked_shr(index as u32).is_some_and(|gaps| gaps & 1 == 1)
    }

    /// The arguments that it takes, and the position of the first that it does not.
    pub(crate) fn split<'a>(&self, given: &'a [Expression]) -> (&'a [Expression], Option<Position>) {
        (&given[..given.len().min(self.most)], given.get(self.most).map(|extra| extra.at))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StreamUse {
    Never,
    /// 0 to 7.
    Window,
    /// Also the printer and the file.
    Any,
}

/// What the compiler may assume of a function's result.
#[derive(Clone, Copy)]
pub(crate) enum Returns {
    Real,
    Integer(i16, i16),
    /// An integer if it fits one.
    Whole,
    AsArgument,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Statement(StatementAction),
    Number(NumberFunction, Returns),
    Text(TextFunction),
    /// The commonest functions are instructions of their own.
    NumberOp(fn(Unary) -> Op, Returns),
    TextOp(fn([Slot; 3]) -> Op),
}

/// A row of the table of statements, or of functions.
#[derive(Clone, Copy)]
pub(crate) struct Builtin {
    pub(crate) action: Action,
    pub(crate) signature: Signature,
    pub(crate) stream: StreamUse,
    /// It does nothing unless the statement ends after its arguments.
    pub(crate) strict: bool,
    /// It ends with GOSUB and a line, whose position is passed before the arguments.
    pub(crate) handler: bool,
    pub(crate) shortcut: Option<Shortcut>,
}

impl Builtin {
    pub(crate) const fn new(action: Action, parameters: &'static [Parameter]) -> Self {
        let signature = Signature::new(parameters, parameters.len());
        Self { action, signature, stream: StreamUse::Never, strict: false, handler: false, shortcut: None }
    }

    pub(crate) fn acts_at_once(&self) -> bool {
        self.signature.most == 0 && !self.strict
    }

    /// Only the first `count` arguments are needed.
    pub(crate) const fn needs(mut self, count: usize) -> Self {
        self.signature.required = count;
        self
    }

    pub(crate) const fn up_to(mut self, count: usize) -> Self {
        self.signature.most = count;
        self
    }

    pub(crate) fn gaps(mut self, indices: &[usize]) -> Self {
        self.signature.gaps = indices.iter().map(|index| 1 << index).sum();
        self
    }

    pub(crate) const fn early(mut self, index: usize, action: StatementAction) -> Self {
        self.signature.early = Some((index, action));
        self
    }

    pub(crate) const fn on(mut self, stream: StreamUse) -> Self {
        self.stream = stream;
        self
    }

    pub(crate) const fn strict(mut self) -> Self {
        self.strict = true;
        self
    }

    pub(crate) const fn with_handler(mut self) -> Self {
        self.handler = true;
        self
    }

    pub(crate) const fn with_shortcut(mut self, shortcut: Shortcut) -> Self {
        self.shortcut = Some(shortcut);
        self
    }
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

#[derive(Clone)]
pub(crate) enum Native {
    Statement(StatementAction),
    Number(NumberFunction, Slot),
    Text(TextFunction),
    Declare(Declaration),
}

#[derive(Clone)]
pub(crate) struct NativeCall {
    pub(crate) action: Native,
    pub(crate) operands: Vec<Operand>,
    pub(crate) shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Argument {
    Absent,
    Number(f64),
    /// Its bytes last until the next string is made.
    Text(Text),
    Place(Place),
}

/// The accessors trust the description: an argument that is not of their kind reads as nothing.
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

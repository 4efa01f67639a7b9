//! What each built-in statement and function takes and returns. The keyword table builds its rows from these.

use Parameter::{
    Address, Any, Digits, Integer, Letter, Line, LineNumber, LineOrText, Lines, Number, Real, Section,
    Stream, Text, Typed,
};

use super::op::{Op, Series, Unary};
use crate::memory::Slot;
use crate::syntax::keywords::{Keyword, Trait, keyword_forms, qualifier};
use crate::syntax::tree::{Expression, Position};

/// CALL and bar commands take no more arguments than this.
pub(super) const MOST_ARGUMENTS: usize = 32;

/// An envelope has a number, and five sections of at most three arguments.
const ENVELOPE_ARGUMENTS: usize = 16;

/// A line holds no more arguments than this.
const ANY_NUMBER_OF: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Parameter {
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
    /// A number that is to be written out in decimal, or a string.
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

pub(super) const INTEGER: Parameter = Integer(i16::MIN, i16::MAX);
pub(super) const BYTE: Parameter = Integer(0, 255);
pub(super) const COUNT: Parameter = Integer(1, 255);
const SWITCH: Parameter = Integer(0, 1);
const INK: Parameter = Integer(0, 15);
const COLOUR: Parameter = Integer(0, 31);
const WINDOW: Parameter = Integer(0, 7);
const FRAMES: Parameter = Integer(0, i16::MAX);
const TIMER: Parameter = Integer(0, 3);
const NIBBLE: Parameter = Integer(0, 15);

const A_BYTE: Returns = Returns::Integer(0, 255);
const AN_INTEGER: Returns = Returns::Integer(i16::MIN, i16::MAX);

#[derive(Clone, Copy)]
pub(super) struct Signature {
    parameters: &'static [Parameter],
    pub(super) required: usize,
    /// The last parameter repeats up to this many arguments.
    most: usize,
    /// A bit for each argument that may be left blank before a comma.
    gaps: u32,
    /// An argument that takes effect, as the statement with these keywords, before the next is looked at.
    pub(super) early: Option<(usize, Keyword, Option<Keyword>)>,
}

impl Signature {
    pub(super) const fn new(parameters: &'static [Parameter], required: usize) -> Self {
        Self { parameters, required, most: parameters.len(), gaps: 0, early: None }
    }

    pub(super) fn parameter(&self, index: usize) -> Parameter {
        self.parameters[index.min(self.parameters.len() - 1)]
    }

    /// Whether it takes exactly one value. A CPC checks such a function's closing bracket before its argument.
    pub(super) fn takes_one_value(&self) -> bool {
        self.most == 1 && !matches!(self.parameters, [Parameter::Stream(_)])
    }

    pub(super) fn may_leave_out(&self, index: usize) -> bool {
        self.gaps.checked_shr(index as u32).is_some_and(|gaps| gaps & 1 == 1)
    }

    /// The arguments that it takes, and the position of the first that it does not.
    pub(super) fn split<'a>(&self, given: &'a [Expression]) -> (&'a [Expression], Option<Position>) {
        (&given[..given.len().min(self.most)], given.get(self.most).map(|extra| extra.at))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StreamUse {
    Never,
    /// Only a window, from 0 to 7.
    Window,
    /// A window, the printer or the file.
    Any,
}

/// What the compiler may assume of a function's result.
#[derive(Clone, Copy)]
pub(super) enum Returns {
    Real,
    Integer(i16, i16),
    /// An integer if it fits one.
    Whole,
    AsArgument,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Statement,
    Number,
    /// A numeric function that needs no interpreter, so that the fast loop can call it.
    Pure,
    Text,
    /// The commonest functions are instructions of their own.
    NumberOp(fn(Unary) -> Op),
    TextOp(fn([Slot; 3]) -> Op),
}

/// One form of a keyword, as its row in the keyword table describes it.
#[derive(Clone, Copy)]
pub(super) struct Builtin {
    pub(super) action: Action,
    pub(super) signature: Signature,
    pub(super) stream: StreamUse,
    /// Whether the statement must end after its arguments before it does anything.
    pub(super) strict: bool,
    /// Whether it ends with GOSUB and a line, whose position is passed before the arguments.
    pub(super) handler: bool,
    pub(super) returns: Returns,
}

impl Builtin {
    pub(super) const fn new(action: Action, parameters: &'static [Parameter]) -> Self {
        let signature = Signature::new(parameters, parameters.len());
        Self {
            action,
            signature,
            stream: StreamUse::Never,
            strict: false,
            handler: false,
            returns: Returns::Real,
        }
    }

    pub(super) fn acts_at_once(&self) -> bool {
        self.signature.most == 0 && !self.strict
    }

    /// Only the first `count` arguments are needed.
    pub(super) const fn needs(mut self, count: usize) -> Self {
        self.signature.required = count;
        self
    }

    pub(super) const fn up_to(mut self, count: usize) -> Self {
        self.signature.most = count;
        self
    }

    pub(super) fn gaps(mut self, indices: &[usize]) -> Self {
        self.signature.gaps = indices.iter().map(|index| 1 << index).sum();
        self
    }

    pub(super) const fn early(mut self, index: usize, keyword: Keyword, qualifier: Option<Keyword>) -> Self {
        self.signature.early = Some((index, keyword, qualifier));
        self
    }

    pub(super) const fn on(mut self, stream: StreamUse) -> Self {
        self.stream = stream;
        self
    }

    pub(super) const fn strict(mut self) -> Self {
        self.strict = true;
        self
    }

    pub(super) const fn with_handler(mut self) -> Self {
        self.handler = true;
        self
    }

    pub(super) const fn returns(mut self, returns: Returns) -> Self {
        self.returns = returns;
        self
    }
}

fn takes(parameters: &'static [Parameter]) -> Builtin {
    Builtin::new(Action::Statement, parameters)
}

fn in_window(parameters: &'static [Parameter]) -> Builtin {
    takes(parameters).on(StreamUse::Window)
}

/// A point, and then an ink and an ink mode if wanted.
fn to_point() -> Builtin {
    let point = takes(&[INTEGER, INTEGER, INK, Integer(0, 3)]).needs(2).gaps(&[2]);
    point.early(2, Keyword::Graphics, Some(Keyword::Pen))
}

fn number_op(op: fn(Unary) -> Op, parameters: &'static [Parameter]) -> Builtin {
    Builtin::new(Action::NumberOp(op), parameters)
}

fn text_op(op: fn([Slot; 3]) -> Op, parameters: &'static [Parameter]) -> Builtin {
    Builtin::new(Action::TextOp(op), parameters)
}

fn series(op: fn(Unary) -> Op) -> Builtin {
    number_op(op, &[Real])
}

macro_rules! of_kind {
    (number $signature:expr) => {
        Builtin { action: Action::Number, ..$signature }
    };
    (pure $signature:expr) => {
        Builtin { action: Action::Pure, ..$signature }
    };
    (text $signature:expr) => {
        Builtin { action: Action::Text, ..$signature }
    };
    ($statement_or_instruction:ident $signature:expr) => {
        $signature
    };
}

macro_rules! signatures {
    ($($name:ident $qualifier:tt $kind:ident $function:tt $signature:expr;)*) => {
        fn form(keyword: Keyword, qualifier: Option<Keyword>) -> Option<Builtin> {
            match (keyword, qualifier) {
                $((Keyword::$name, qualifier!($qualifier)) => Some(of_kind!($kind $signature)),)*
                _ => None,
            }
        }
    };
}

keyword_forms!(signatures);

/// The statement that these keywords begin, unless it has a grammar rule of its own.
pub(super) fn statement(keyword: Keyword, qualifier: Option<Keyword>) -> Option<Builtin> {
    form(keyword, qualifier).filter(|builtin| matches!(builtin.action, Action::Statement))
}

pub(super) fn function(keyword: Keyword) -> Option<Builtin> {
    form(keyword, None).filter(|builtin| !matches!(builtin.action, Action::Statement))
}

/// Whether the keyword is a statement with nothing after it, as CLS is.
pub(crate) fn is_whole_statement(keyword: Keyword) -> bool {
    keyword.has(Trait::NeverContinues) || statement(keyword, None).is_some_and(|it| it.signature.most == 0)
}

//! A parsed statement. An error stays in the tree at its place, since a CPC does all that precedes it.

use std::ops::RangeInclusive;

use super::keywords::{Keyword, Operator};
use super::token::Type;

/// The address of a token in RAM.
pub(crate) type Position = u16;

/// The place where something that the grammar needs is absent, and what it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Missing {
    pub(crate) at: Position,
    pub(crate) wanted: &'static str,
}

pub(crate) type Parsed<T> = Result<T, Missing>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name {
    pub(crate) at: Position,
    /// The name in capitals, without its suffix.
    pub(crate) letters: String,
    pub(crate) suffix: Option<Type>,
}

/// A variable or an array element.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reference {
    pub(crate) name: Name,
    pub(crate) subscripts: Option<Bracketed<Expression>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bracketed<T> {
    pub(crate) items: Vec<T>,
    /// The position of the closing bracket.
    pub(crate) close: Parsed<Position>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expression {
    pub(crate) at: Position,
    pub(crate) kind: ExpressionKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExpressionKind {
    Integer(i16),
    Real(f64),
    Line(u16),
    /// A quoted string of this length, which starts after the quote.
    Text(usize),
    Reference(Reference),
    Address(Reference),
    Group(Bracketed<Expression>),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Box<Expression>, Operator, Box<Expression>),
    Function(Keyword, Option<Bracketed<Expression>>),
    UserCall(Name, Option<Bracketed<Expression>>),
    /// `#n` as the argument of a function.
    Stream(Box<Expression>),
    /// `=n` in an envelope.
    Absolute(Box<Expression>),
    /// The lines of LIST or DELETE.
    Lines(u16, u16),
    /// Nothing stands before the next comma.
    Gap,
    /// The statement ends where a value is needed.
    Nothing,
    Missing(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stream {
    pub(crate) number: Expression,
    pub(crate) comma: Parsed<()>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PrintItem {
    Value(Expression),
    Comma,
    Semicolon,
    Spaces(Expression),
    Tab(Expression),
    Using { template: Expression, values: Vec<Expression>, open_ended: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Input {
    pub(crate) whole_line: bool,
    pub(crate) stream: Option<Stream>,
    /// A leading semicolon keeps the cursor on the line after Enter.
    pub(crate) stays_on_line: bool,
    pub(crate) prompt: Option<Expression>,
    pub(crate) question_mark: Parsed<bool>,
    pub(crate) targets: Vec<Parsed<Reference>>,
}

/// A statement that is one or two keywords and a list of arguments, as most are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Command {
    pub(crate) keyword: Keyword,
    pub(crate) qualifier: Option<Keyword>,
    pub(crate) stream: Option<Stream>,
    pub(crate) arguments: Vec<Expression>,
    /// The line after a closing GOSUB, as in AFTER.
    pub(crate) handler: Option<Expression>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Definition {
    pub(crate) name: Name,
    pub(crate) parameters: Option<Bracketed<Parsed<Name>>>,
    pub(crate) body: Expression,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub(crate) at: Position,
    /// The first token that is not part of it: a colon or the end of the line, if all is well.
    pub(crate) end: Position,
    pub(crate) kind: Parsed<StatementKind>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StatementKind {
    /// REM, `'` or ELSE: the rest of the line is passed over.
    Remark,
    Data,
    Assignment(Reference, Expression),
    /// `MID$(...)=`
    Overwrite(Bracketed<Expression>, Expression),
    /// What follows THEN is a statement of its own, which starts where this one ends.
    If(Expression, Parsed<()>),
    For {
        counter: Name,
        start: Expression,
        limit: Expression,
        step: Option<Expression>,
    },
    Next(Vec<Parsed<Reference>>),
    On {
        selector: Expression,
        gosub: bool,
        lines: Vec<Expression>,
    },
    Print(Option<Stream>, Vec<PrintItem>),
    Write(Option<Stream>, Vec<Expression>),
    Input(Input),
    Read(Vec<Parsed<Reference>>),
    Dim(Vec<Parsed<Reference>>),
    Erase(Vec<Parsed<Name>>),
    DefaultType(Type, Vec<Parsed<RangeInclusive<u8>>>),
    Definition(Definition),
    Bar(String, Vec<Expression>),
    Command(Command),
}

//! Compiles each statement when it first runs, into instructions over slots.
//!
//! Compiling then, and no sooner, gives a CPC's behaviour for nothing: names get the types that DEFINT has
//! given them so far, and text that is never reached is never read. A fault becomes an instruction after
//! the code for all that precedes it.

mod builtin;
mod cache;
mod condition;
mod control;
mod expression;
mod op;
mod place;
mod statement;
mod streams;
mod trial;
mod user_function;
mod value;

use std::ops::Range;

pub(crate) use cache::{Boundary, Cache, Notes, Site, Style};
pub(crate) use op::{Binary, Branch, Element, Loop, Op, Series, Target, Unary};
pub(crate) use statement::MOST_ARGUMENTS;
pub(crate) use trial::{Setting, Trial};
pub(crate) use value::Text as TextOperand;

use crate::Interpreter;
use crate::cost::{self, Meter};
use crate::fault::{Fallible, Fault};
use crate::memory::{Identity, Slot};
use crate::run::control::{CAPACITY, SHALLOW};
use crate::syntax::parse::parse;
use crate::syntax::scan::Code;
use crate::syntax::token::Token;
use crate::syntax::tree::{Missing, Position};

/// Compiles whatever stands at `position`, and gives its first instruction.
pub(crate) fn compile(basic: &mut Interpreter, position: Position) -> Target {
    let mut compiler = Compiler::new(basic, position);
    compiler.unit(position);
    compiler.entry
}

/// A parameter of the function being compiled.
#[derive(Clone)]
enum Parameter {
    Number(Slot),
    /// Strings stay on the stack. This many lie under it.
    Text(u8),
}

struct Compiler<'a> {
    basic: &'a mut Interpreter,
    entry: Target,
    /// For the next instruction.
    site: Site,
    /// What a CPC spends on the statement so far, whatever the operands are.
    cost: u32,
    /// The bytes that a CPC would have borrowed from the control stack at this point.
    borrowed: u16,
    /// The most that an instruction has been compiled to check.
    reserved: u16,
    /// The intermediate strings that a CPC would be holding at this point.
    temporaries: u8,
    /// The strings that are on our own stack at this point.
    stacked: u8,
    parameters: Vec<(Identity, Parameter)>,
    /// Whether a real has been given where any number will do.
    real_argument: bool,
}

impl<'a> Compiler<'a> {
    fn new(basic: &'a mut Interpreter, position: Position) -> Self {
        let entry = basic.cache.open(position);
        Self {
            basic,
            entry,
            site: Site { start: position, at: position, boundary: Boundary::Resumable },
            cost: 0,
            borrowed: 0,
            reserved: 0,
            temporaries: 0,
            stacked: 0,
            parameters: Vec::new(),
            real_argument: false,
        }
    }

    fn unit(&mut self, position: Position) {
        let function =
            self.basic.cache.functions.get(&position).cloned().filter(|_| self.basic.is_in_function());
        if function.is_some() {
            self.site.boundary = Boundary::None;
        } else if !self.code().ends_statement(position) && !self.basic.notes.owners.contains_key(&position) {
            self.site.boundary = Boundary::Statement;
            self.cost += cost::POLL;
        }
        let counted = self.style().counted;
        if counted {
            self.emit(Op::Charge(0));
        }
        let compiled = match (function, self.code().token(position)) {
            (Some(function), _) => self.function_body(&function),
            (_, (Token::Colon, next)) => self.go_on(next),
            (_, (Token::EndOfLine, _)) => self.next_line(self.code().skip_spaces(position)),
            _ => self.statement(&parse(self.code().0, position)),
        };
        if let Err(fault) = compiled {
            self.fail(fault);
        }
        if counted {
            self.basic.cache.ops[self.entry.index()] = Op::Charge(self.cost);
        }
    }

    fn next_line(&mut self, line_end: Position) -> Fallible<()> {
        let Some(start) = self.code().next_line(line_end) else {
            self.emit(Op::End);
            return Ok(());
        };
        self.cost += cost::LINE;
        if self.style().traced {
            self.emit(Op::Trace(self.basic.machine.ram.word(start - 2)));
        }
        self.go_on(start)
    }

    fn code(&self) -> Code<'_> {
        self.basic.code()
    }

    fn style(&self) -> Style {
        self.basic.cache.style
    }

    fn emit(&mut self, op: Op) {
        self.basic.cache.push(op, self.site);
        self.site.boundary = Boundary::None;
    }

    fn fail(&mut self, fault: Fault) {
        self.emit(Op::Fail(self.basic.cache.faults.len() as u32));
        self.basic.cache.faults.push(fault);
    }

    /// The newest instruction, if it belongs to this statement.
    fn last_op(&mut self) -> Option<&mut Op> {
        self.basic.cache.ops[self.entry.index()..].last_mut()
    }

    /// Takes back the newest instruction, to put a better one in its place.
    fn retract(&mut self) {
        if let Some((_, site)) = self.basic.cache.pop() {
            self.site = site;
        }
    }

    fn target(&self, position: Position) -> Target {
        // With nothing to count or show, colons and the ends of lines need no code.
        let statement = if self.style().counted { None } else { self.code().statement_from(position) };
        self.basic.cache.target(statement.unwrap_or(position))
    }

    /// Ends the code with a jump to `position`.
    fn go_on(&mut self, position: Position) -> Fallible<()> {
        if self.site.boundary == Boundary::None {
            self.site = Site { start: position, at: position, boundary: Boundary::Resumable };
        }
        self.emit(Op::Jump(self.target(position)));
        Ok(())
    }

    fn expect_end(&self, at: Position) -> Fallible<()> {
        if self.code().ends_statement(at) {
            return Ok(());
        }
        Err(Missing { at, wanted: "the end of the statement" }.into())
    }

    /// Notes that a CPC has `bytes` more on its control stack until they are given back.
    fn borrow(&mut self, bytes: u16) {
        self.borrowed += bytes;
        if self.borrowed > self.reserved && (self.style().deep || self.borrowed > CAPACITY - SHALLOW) {
            self.reserved = self.borrowed;
            self.emit(Op::Reserve(self.borrowed));
        }
    }

    /// Has counted code charge for what depends on two operands, or on one given twice.
    fn meter(&mut self, meter: Meter, a: Slot, b: Slot) {
        if self.style().counted {
            self.emit(Op::Meter(meter, a, b));
        }
    }

    /// The cost of passing over some text, which only counted code needs to know.
    fn walk(&self, walk: cost::Walk, span: Range<Position>) -> u32 {
        if self.style().counted { walk.over(self.code(), span) } else { 0 }
    }

    /// Charges for something that a CPC does only the first time through.
    fn charge_once(&mut self, cost: u32) {
        self.basic.charge(cost);
    }
}

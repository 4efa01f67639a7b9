//! Compiles each statement when it first runs, into instructions over slots.
//!
//! Compiling then, and no sooner, gives a CPC's behaviour with no extra work: names get the types that DEFINT has
//! given them so far, and text that is never reached is never read. An error becomes an instruction after
//! the code for all that precedes it.

mod builtin;
mod cache;
mod call;
mod condition;
mod control;
mod dry_run;
mod expression;
mod op;
mod place;
mod signature;
pub(crate) mod stack;
mod statement;
mod streams;
mod user_function;
mod value;

use std::ops::Range;

use locobas_machine::{Micros, Ram};

pub(crate) use cache::{Boundary, Cache, LinkState, Site, Style};
pub(crate) use call::{BuiltinCall, Callee, Declaration, Operand, Part};
pub(crate) use dry_run::{Assumptions, DryRun};
pub(crate) use op::{Binary, Branch, Element, Loop, Op, Series, Target, Unary};
pub(crate) use signature::is_whole_statement;

use crate::basic_error::{BasicError, Fallible};
use crate::cost::{self, Meter};
use crate::memory::{Identity, Memory, Slot};
use crate::syntax::parse::parse;
use crate::syntax::scan::Tokens;
use crate::syntax::token::Token;
use crate::syntax::tree::{Missing, Position};
use crate::usage::Description;
use stack::{CAPACITY, OpenFrames, SHALLOW};

/// What the compiler borrows from whoever runs the code.
pub(crate) struct Context<'a> {
    pub(crate) cache: &'a mut Cache,
    pub(crate) links: &'a mut LinkState,
    /// Compiling a statement creates its variables, as running it does on a CPC.
    pub(crate) memory: &'a mut Memory,
    pub(crate) ram: &'a mut Ram,
    pub(crate) frames: &'a dyn OpenFrames,
    pub(crate) commands: &'a [Description],
}

pub(crate) struct Compiled {
    /// The first instruction.
    pub(crate) entry: Target,
    /// The work that a CPC does only the first time through, which the caller charges to the clock.
    pub(crate) first_time_work: Micros,
}

/// Compiles whatever stands at `position`.
pub(crate) fn compile(context: Context<'_>, position: Position) -> Compiled {
    let mut compiler = Compiler::new(context, position);
    compiler.unit(position);
    Compiled { entry: compiler.entry, first_time_work: compiler.first_time_work }
}

/// A parameter of the function being compiled.
#[derive(Clone)]
enum Parameter {
    Number(Slot),
    /// Strings stay on the stack. This many lie under it.
    Text(u8),
}

struct Compiler<'a> {
    context: Context<'a>,
    entry: Target,
    /// What a CPC does only the first time through, such as creating a variable.
    first_time_work: Micros,
    /// The site that the next instruction gets.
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
    fn new(context: Context<'a>, position: Position) -> Self {
        let entry = context.cache.open(position);
        Self {
            context,
            entry,
            first_time_work: 0,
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
        let function = self
            .context
            .cache
            .functions
            .get(&position)
            .cloned()
            .filter(|_| self.context.frames.is_in_function());
        if function.is_some() {
            self.site.boundary = Boundary::None;
        } else if !self.tokens().ends_statement(position)
            && !self.context.links.owners.contains_key(&position)
        {
            self.site.boundary = Boundary::Statement;
            self.cost += cost::POLL;
        }
        let counted = self.style().counted;
        if counted {
            self.emit(Op::Charge(0));
        }
        let compiled = match (function, self.tokens().token(position)) {
            (Some(function), _) => self.function_body(&function),
            (_, (Token::Colon, next)) => self.go_on(next),
            (_, (Token::EndOfLine, _)) => self.next_line(self.tokens().skip_spaces(position)),
            _ => self.statement(&parse(self.tokens().0, position)),
        };
        if let Err(error) = compiled {
            self.fail(error);
        }
        if counted {
            self.context.cache.ops[self.entry.index()] = Op::Charge(self.cost);
        }
    }

    fn next_line(&mut self, line_end: Position) -> Fallible<()> {
        let Some(start) = self.tokens().next_line(line_end) else {
            self.emit(Op::End);
            return Ok(());
        };
        self.cost += cost::LINE;
        if self.style().traced {
            self.emit(Op::Trace(self.context.ram.word(start - 2)));
        }
        self.go_on(start)
    }

    fn tokens(&self) -> Tokens<'_> {
        self.context.memory.tokens(self.context.ram)
    }

    fn style(&self) -> Style {
        self.context.cache.style
    }

    fn emit(&mut self, op: Op) {
        self.context.cache.push(op, self.site);
        self.site.boundary = Boundary::None;
    }

    fn fail(&mut self, error: BasicError) {
        self.emit(Op::Fail(self.context.cache.errors.len() as u32));
        self.context.cache.errors.push(error);
    }

    /// The newest instruction, if it belongs to this statement.
    fn last_op(&mut self) -> Option<&mut Op> {
        self.context.cache.ops[self.entry.index()..].last_mut()
    }

    /// Takes back the newest instruction, to put a better one in its place.
    fn retract(&mut self) {
        if let Some((_, site)) = self.context.cache.pop() {
            self.site = site;
        }
    }

    fn target(&self, position: Position) -> Target {
        // With nothing to count or show, colons and the ends of lines need no code.
        let statement = if self.style().counted { None } else { self.tokens().statement_from(position) };
        self.context.cache.target(statement.unwrap_or(position))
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
        if self.tokens().ends_statement(at) {
            return Ok(());
        }
        Err(Missing { at, wanted: "the end of the statement" }.into())
    }

    /// Records that a CPC has `bytes` more on its control stack until they are given back.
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
        if self.style().counted { walk.over(self.tokens(), span) } else { 0 }
    }

    /// Charges for something that a CPC does only the first time through.
    fn charge_once(&mut self, cost: u32) {
        self.first_time_work += cost::with_interrupts(cost);
    }
}

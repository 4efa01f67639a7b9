//! Looking into a running program, for debuggers, tracers and profilers.
//!
//! ```
//! use locobas_basic::Interpreter;
//! use locobas_machine::disc::MemoryDisc;
//!
//! let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
//! basic.command(b"10 a=6*7:PRINT a");
//! basic.command(b"RUN");
//! basic.pause_at_statements(true);
//! basic.run(u64::MAX);
//! basic.run(u64::MAX);
//! let excerpt = basic.excerpt(basic.arrival().unwrap()).unwrap();
//! assert_eq!(excerpt.text(), "PRINT a");
//! assert_eq!(basic.assignments()[0].to_string(), "a = 42");
//! ```
//!
//! While this is on, the loop's deadline never rises, so every instruction passes through here.

mod frames;
mod values;

use std::ops::Range;

pub use frames::{Frame, Opened};
use locobas_machine::{Micros, charset};
pub use values::{Assignment, Value, Variable};

use super::execute::Turn;
use super::step::pointed_at;
use super::{Activity, LinePurpose, Slice, Waiting};
use crate::Interpreter;
use crate::builtin::Argument;
use crate::compile::{Boundary, Callee, Loop, Op, Unary};
use crate::memory::{SCRATCH, Slot};
use crate::program::{Line, executed_lines};
use crate::syntax::keywords::Keyword;
use crate::syntax::list::column;
use crate::syntax::parse::parse;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::Token;
use crate::syntax::tree::Position;

/// A statement of the program, as execution meets it. What follows THEN or ELSE is one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The number of its line.
    pub line: u16,
    /// Whether it is the first in that line.
    pub opens_line: bool,
    /// The clock's work before any was charged for this statement.
    pub began: Micros,
    at: Position,
}

/// Where a statement stands in the listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The listed line, number included.
    pub source: String,
    /// The statement's characters in it, from 0.
    pub columns: Range<usize>,
}

impl Excerpt {
    /// The statement alone.
    pub fn text(&self) -> String {
        self.source.chars().take(self.columns.end).skip(self.columns.start).collect()
    }
}

#[derive(Clone, Default)]
pub(super) struct Inspector {
    pub(super) is_on: bool,
    arrival: Option<Statement>,
    /// Whether to pause before each instruction of machine code, and whether the last pause was before one.
    pub(super) steps_instructions: bool,
    pub(super) is_at_instruction: bool,
    /// The host has been told of the statement that is next, and nothing may now come before it.
    announced: bool,
    /// Compiling a statement creates its variables and does some of its work. This is how it was before.
    before_compiling: Option<Tally>,
    /// A SOUND that found its queue full. It is tried again, with any IF around it, as the same step.
    retried: Option<Position>,
    /// The slots that the running statement, or the last one, has assigned to.
    assigned: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Tally {
    variables: usize,
    work: Micros,
}

impl Inspector {
    /// Leaves the statement that was paused at. Each call of `run` starts with this.
    pub(super) fn resume(&mut self) {
        self.is_at_instruction = false;
        if self.arrival.take().is_some() {
            self.announced = true;
            self.assigned.clear();
        }
    }
}

impl Interpreter {
    /// Whether [`run`](Self::run) is to pause before each statement of the program. It changes nothing that a
    /// program can see, but full speed is much slower with it.
    pub fn pause_at_statements(&mut self, pause: bool) {
        if pause != self.inspector.is_on {
            self.inspector = Inspector { is_on: pause, ..Inspector::default() };
        }
    }

    /// The statement that the last call of [`run`](Self::run) paused before, if that is why it returned.
    pub fn arrival(&self) -> Option<Statement> {
        self.inspector.arrival
    }

    /// Whether [`run`](Self::run) is also to pause before each instruction of the program's own machine code.
    #[doc(hidden)]
    pub fn pause_at_instructions(&mut self, pause: bool) {
        self.inspector.steps_instructions = pause;
    }

    /// Whether the last call of [`run`](Self::run) paused before such an instruction.
    #[doc(hidden)]
    pub fn is_at_instruction(&self) -> bool {
        self.inspector.is_at_instruction
    }

    /// The statement that is waiting for a key or for a `|COMMAND`, if one is.
    pub fn waiting_statement(&self) -> Option<Statement> {
        let Activity::Waiting(
            Waiting::Line(_, LinePurpose::Input { .. } | LinePurpose::Seed) | Waiting::Key(_) | Waiting::Job,
        ) = self.activity
        else {
            return None;
        };
        let start = self.site().start;
        let line = self.line_holding(start)?;
        Some(self.statement_at(start, line.number, PROGRAM_START + line.start as Position - 1))
    }

    /// Finds a statement in the listing, unless its line has gone.
    pub fn excerpt(&self, statement: Statement) -> Option<Excerpt> {
        let (code, at) = (self.tokens(), statement.at);
        let line = self.line_holding(at).filter(|line| line.number == statement.line)?;
        let end = match code.token(at).0 {
            Token::Keyword(Keyword::If) => parse(code.0, at).end,
            _ => code.end_of_statement(at).value,
        };
        let text = line.text();
        let label = line.numbered(Vec::new()).len();
        let [start, end] = [at, end].map(|position| {
            let offset = usize::from(position - PROGRAM_START).saturating_sub(line.tokens_start());
            label + column(line.tokens, offset)
        });
        let columns = start..text[..end].trim_ascii_end().len().max(start);
        Some(Excerpt { source: text.into_iter().map(charset::to_unicode).collect(), columns })
    }

    fn line_holding(&self, position: Position) -> Option<Line<'_>> {
        let offset = usize::from(position.checked_sub(PROGRAM_START)?);
        executed_lines(&self.tokens().0[PROGRAM_START.into()..]).find(|line| offset < line.end)
    }

    /// `entry` is where execution enters its line.
    fn statement_at(&self, start: Position, line: u16, entry: Position) -> Statement {
        let (code, at) = (self.tokens(), self.tokens().skip_spaces(start));
        let first = code.statement_from(entry);
        let began = self.inspector.before_compiling.map_or(self.machine.clock.work(), |tally| tally.work);
        Statement { line, opens_line: first.map(|first| code.skip_spaces(first)) == Some(at), began, at }
    }

    /// Does a whole turn of the loop, which pauses if it has come to a statement.
    pub(super) fn inspect(&mut self, slice: Slice) -> Turn {
        if !std::mem::take(&mut self.inspector.announced) {
            if self.poll_events(slice) == Turn::Restart {
                self.inspector.before_compiling = None;
                return Turn::Restart;
            }
            self.request_poll();
            self.inspector.arrival = self.next_statement();
            if self.inspector.arrival.is_some() {
                return Turn::Pause;
            }
        }
        self.inspector.before_compiling = None;
        match self.cache.ops.get(self.next.index()) {
            Some(&op) => self.perform_and_record(op),
            None => {
                let variables = self.memory.variables.all().count();
                self.inspector.before_compiling = Some(Tally { variables, work: self.machine.clock.work() });
                self.resolve();
            }
        }
        Turn::Restart
    }

    /// The statement that the next instruction starts, if it starts one that is worth a step.
    fn next_statement(&mut self) -> Option<Statement> {
        let site = self.cache.sites.get(self.next.index()).filter(|site| site.boundary != Boundary::None)?;
        let start = site.start;
        if self.cache.target(start) != self.next || self.tokens().ends_statement(start) {
            return None;
        }
        if let Some(sound) = self.inspector.retried.take()
            && (self.links.owner(sound)..=sound).contains(&start)
        {
            self.inspector.retried = (start != sound).then_some(sound);
            return None;
        }
        let (header, line) = self.links.header_at(start, self.memory.tokens(&self.machine.ram))?;
        let statement = self.statement_at(start, line, header - 1);
        // An apostrophe or an ELSE only passes over the rest of the line, so it is not worth a step.
        let is_tail =
            matches!(self.tokens().token(start).0, Token::Apostrophe | Token::Keyword(Keyword::Else));
        (statement.opens_line || !is_tail).then_some(statement)
    }

    /// Performs an instruction, and notes what it assigns to.
    fn perform_and_record(&mut self, op: Op) {
        let (index, in_function) = (self.next.index(), self.is_in_function());
        let start = self.site_of(index).start;
        let destination = self.destination(op);
        let fills_arguments = matches!(op, Op::Builtin(call)
            if matches!(self.cache.calls[call as usize].callee, Callee::Statement(..) | Callee::Part(_)));
        if self.perform(op).is_err() {
            // A call names its destination before the function has run.
            self.inspector.assigned.truncate(if in_function { 0 } else { usize::MAX });
            return;
        }
        if matches!(self.activity, Activity::Waiting(Waiting::Until(_))) && self.next.index() != index + 1 {
            self.inspector.retried = Some(start);
        }
        let destination = match op {
            Op::Store1(_, element) => self.element(element).ok(),
            Op::Store2(_, element) => self.element(element).ok(),
            _ => destination,
        };
        let arguments = self.arguments.0.iter().filter_map(|argument| match argument {
            Argument::Place(place) if fills_arguments => Some(place.slot),
            _ => None,
        });
        for slot in arguments.chain(destination).filter(|&slot| slot < SCRATCH.start) {
            if start >= PROGRAM_START && !self.inspector.assigned.contains(&slot) {
                self.inspector.assigned.push(slot);
            }
        }
    }

    /// The slot that an instruction is about to write to, where that is plain beforehand.
    fn destination(&self, mut op: Op) -> Option<Slot> {
        match op {
            Op::Move(Unary { out, .. }) | Op::AssignText(Unary { out, .. }) => Some(out),
            Op::StoreFound(Unary { out, .. }) | Op::AssignTextFound(Unary { out, .. }) => {
                Some(pointed_at(self.memory.slots[out]))
            }
            Op::ForInteger(Loop { counter, .. }) | Op::ForReal(Loop { counter, .. }) => Some(counter),
            Op::Next(key) => self.control.frames().iter().rfind(|it| it.key == key).map(|it| it.counter),
            _ => op.result_mut().copied(),
        }
    }
}

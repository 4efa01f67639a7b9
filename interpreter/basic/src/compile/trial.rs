//! Compiles statements one at a time only to learn their faults. Nothing is run.

use super::value::mismatch;
use super::{Cache, Compiler, Op, Style, Unary};
use crate::Interpreter;
use crate::error::ErrorCode;
use crate::fault::{Fallible, Fault};
use crate::memory::{Identity, SCRATCH};
use crate::program::Program;
use crate::run::{address, within};
use crate::syntax::keywords::Keyword;
use crate::syntax::token::Type;
use crate::syntax::tree::{Position, Reference, Statement, StatementKind as Kind};

/// Fills the scratch slots, so that those which get a constant can be told from the rest.
const UNKNOWN: f64 = f64::NAN;

/// What is supposed to have run before a statement.
#[derive(Default)]
pub(crate) struct Setting {
    /// Capital letters, and the types that DEFINT and its kin have given them.
    pub(crate) types: Vec<(u8, Type)>,
    /// Functions, and where their DEF is.
    pub(crate) functions: Vec<(Identity, Position)>,
}

/// An interpreter that is good for nothing else afterwards.
pub(crate) struct Trial {
    pub(crate) basic: Interpreter,
}

impl Trial {
    pub(crate) fn new(mut basic: Interpreter) -> Self {
        SCRATCH.for_each(|slot| basic.memory.slots[slot] = UNKNOWN);
        Self { basic }
    }

    pub(crate) fn load(&mut self, program: &Program) -> Fallible<()> {
        self.basic.memory.clear();
        self.basic.replace_program(program)
    }

    /// The fault that stops the statement, or for an ON one for each missing line. A DEF FN is taken as
    /// called. How loops pair up is left to the caller, who can do them all in one pass.
    pub(crate) fn faults(&mut self, statement: &Statement, setting: &Setting) -> Vec<Fault> {
        // Counted code looks no further than its own statement.
        self.basic.cache = Cache::new(Style { counted: true, ..Style::default() });
        self.basic.memory.clear();
        self.basic.notes.bindings.clear();
        let mut compiler = Compiler::new(&mut self.basic, statement.at);
        let outcome = compiler.suppose(setting).and_then(|()| compiler.alone(statement));
        let stop = outcome.err().map(|fault| fault.at(compiler.site.at));
        let mut faults = std::mem::take(&mut self.basic.cache.faults);
        faults.extend(self.constant_out_of_range().or(stop));
        // Room depends on the run, and not on the statement.
        faults.retain(|fault| fault.0.code != ErrorCode::MemoryFull);
        let unused = self.basic.cache.new_slot().unwrap_or(SCRATCH.end);
        (SCRATCH.start..unused).for_each(|slot| self.basic.memory.slots[slot] = UNKNOWN);
        faults
    }

    fn constant_out_of_range(&self) -> Option<Fault> {
        let Interpreter { cache, memory, .. } = &self.basic;
        let constant =
            |slot| Some(memory.slots[slot]).filter(|value| SCRATCH.contains(&slot) && !value.is_nan());
        cache.ops.iter().zip(&cache.sites).find_map(|(op, site)| {
            let fault = match *op {
                Op::Narrow(Unary { a, .. }, low, high) => within(constant(a)?, low, high).err(),
                Op::ToAddress(Unary { a, .. }) => address(constant(a)?).err(),
                _ => None,
            };
            Some(fault?.at(site.at))
        })
    }
}

impl Compiler<'_> {
    fn suppose(&mut self, setting: &Setting) -> Fallible<()> {
        for &(letter, of_type) in &setting.types {
            self.basic.memory.variables.set_default_type(letter..=letter, of_type);
        }
        setting.functions.iter().try_for_each(|(identity, at)| self.suppose_defined(identity, *at))
    }

    fn suppose_defined(&mut self, function: &Identity, at: Position) -> Fallible<()> {
        self.basic.memory.define_function(function, at, &mut self.basic.machine.ram).map(drop)
    }

    fn alone(&mut self, statement: &Statement) -> Fallible<()> {
        match &statement.kind {
            Ok(Kind::For { counter, start, limit, step }) => {
                if self.identity(counter)?.of_type == Type::String {
                    return Err(mismatch("a loop is counted by a number").at(counter.at));
                }
                let counter = Reference { name: counter.clone(), subscripts: None };
                [start, limit]
                    .into_iter()
                    .chain(step)
                    .try_for_each(|value| self.assignment(&counter, value))?;
                self.expect_end(statement.end)
            }
            Ok(Kind::Command(command)) if command.keyword == Keyword::While => {
                self.loop_test(command, statement.end, statement.end)
            }
            Ok(Kind::Command(command)) if command.keyword == Keyword::Wend => {
                self.expect_end(self.code().skip_spaces(self.code().token(statement.at).1))
            }
            Ok(Kind::Definition(definition)) => {
                let identity = self.identity(&definition.name)?;
                self.suppose_defined(&identity, statement.at)?;
                let function = self.user_function(&identity)?;
                self.function_body(&function)
            }
            _ => self.statement(statement),
        }
    }
}

//! Compiles statements one at a time only to learn their errors. Nothing is run.

use locobas_machine::Ram;

use super::stack::NoFrames;
use super::value::mismatch;
use super::{Cache, Compiler, Context, LinkState, Op, Style, Unary};
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::memory::{Identity, Memory, SCRATCH, address, within};
use crate::program::Program;
use crate::syntax::keywords::Keyword;
use crate::syntax::scan::Tokens;
use crate::syntax::token::Type;
use crate::syntax::tree::{Position, Reference, Statement, StatementKind as Kind};
use crate::usage::Description;

/// Fills the scratch slots, so that those which get a constant can be told from the rest.
const UNKNOWN: f64 = f64::NAN;

/// What is supposed to have run before a statement.
#[derive(Default)]
pub(crate) struct Assumptions {
    /// Capital letters, and the types that DEFINT and its kin have given them.
    pub(crate) types: Vec<(u8, Type)>,
    /// Functions, and where their DEF is.
    pub(crate) functions: Vec<(Identity, Position)>,
}

/// The user-defined characters that a CPC starts with take this much memory from the program.
const GLYPH_TABLE_BYTES: u16 = 128;

/// A program in a memory of its own, ready to have its statements compiled.
pub(crate) struct DryRun {
    cache: Cache,
    links: LinkState,
    memory: Memory,
    ram: Ram,
    commands: Vec<Description>,
}

impl DryRun {
    pub(crate) fn new(commands: &[Description]) -> Self {
        let (mut memory, mut ram) = (Memory::default(), Ram::default());
        memory.reserve_glyphs(GLYPH_TABLE_BYTES, &mut ram).expect("an empty memory has room");
        SCRATCH.for_each(|slot| memory.slots[slot] = UNKNOWN);
        Self {
            cache: Cache::default(),
            links: LinkState::default(),
            memory,
            ram,
            commands: commands.to_vec(),
        }
    }

    pub(crate) fn load(&mut self, program: &Program) -> Fallible<()> {
        self.memory.clear();
        self.links = LinkState::default();
        self.memory.replace_program(program.bytes(), &mut self.ram)
    }

    pub(crate) fn tokens(&self) -> Tokens<'_> {
        self.memory.tokens(&self.ram)
    }

    pub(crate) fn commands(&self) -> &[Description] {
        &self.commands
    }

    /// The error that stops the statement, or for an ON one for each missing line. A DEF FN is taken as
    /// called. How loops pair up is left to the caller, who can do them all in one pass.
    pub(crate) fn errors(&mut self, statement: &Statement, setting: &Assumptions) -> Vec<BasicError> {
        // Counted code looks no further than its own statement.
        self.cache = Cache::new(Style { counted: true, ..Style::default() });
        self.memory.clear();
        self.links.bindings.clear();
        let Self { cache, links, memory, ram, commands } = self;
        let context = Context { cache, links, memory, ram, frames: &NoFrames, commands };
        let mut compiler = Compiler::new(context, statement.at);
        let outcome = compiler.suppose(setting).and_then(|()| compiler.alone(statement));
        let stop = outcome.err().map(|error| error.at(compiler.site.at));
        let mut errors = std::mem::take(&mut self.cache.errors);
        errors.extend(self.constant_out_of_range().or(stop));
        // Room depends on the run, and not on the statement.
        errors.retain(|error| error.0.code != ErrorCode::MemoryFull);
        let unused = self.cache.new_slot().unwrap_or(SCRATCH.end);
        (SCRATCH.start..unused).for_each(|slot| self.memory.slots[slot] = UNKNOWN);
        errors
    }

    fn constant_out_of_range(&self) -> Option<BasicError> {
        let Self { cache, memory, .. } = self;
        let constant =
            |slot| Some(memory.slots[slot]).filter(|value| SCRATCH.contains(&slot) && !value.is_nan());
        cache.ops.iter().zip(&cache.sites).find_map(|(op, site)| {
            let error = match *op {
                Op::Narrow(Unary { a, .. }, low, high) => within(constant(a)?, low, high).err(),
                Op::ToAddress(Unary { a, .. }) => address(constant(a)?).err(),
                _ => None,
            };
            Some(error?.at(site.at))
        })
    }
}

impl Compiler<'_> {
    fn suppose(&mut self, setting: &Assumptions) -> Fallible<()> {
        for &(letter, of_type) in &setting.types {
            self.context.memory.variables.set_default_type(letter..=letter, of_type);
        }
        setting.functions.iter().try_for_each(|(identity, at)| self.suppose_defined(identity, *at))
    }

    fn suppose_defined(&mut self, function: &Identity, at: Position) -> Fallible<()> {
        self.context.memory.define_function(function, at, self.context.ram).map(drop)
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
                self.expect_end(self.tokens().skip_spaces(self.tokens().token(statement.at).1))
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

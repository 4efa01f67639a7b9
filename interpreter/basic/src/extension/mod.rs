//! `|COMMAND`s written in Rust. A command is a row in a table and a function.
//!
//! ```
//! use locobas_basic::extension::{Command, Outcome};
//! use locobas_basic::{Interpreter, Stop};
//! use locobas_machine::disc::MemoryDisc;
//!
//! static COMMANDS: [Command<u32>; 1] = [Command {
//!     name: "TICKET",
//!     arguments: "@n",
//!     help: "Gives the next number.",
//!     run: |count, call| {
//!         *count += 1;
//!         call.set_number(0, f64::from(*count))?;
//!         Ok(Outcome::Done)
//!     },
//! }];
//!
//! let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
//! basic.install_checked(41, &COMMANDS);
//! basic.command(b"|TICKET,@n:PRINT n");
//! while basic.run(u64::MAX) == Stop::Paused {}
//! assert_eq!(basic.machine_mut().take_transcript(), b" 42 \n");
//! ```

mod call;

use locobas_machine::firmware::has_rsx;

use std::any::Any;

pub use call::{Call, Failure};

pub use crate::usage::Description;

use crate::Interpreter;
use crate::basic_error::{BasicError, Fallible};
use crate::builtin::Arguments;
use crate::run::{Flow, Waiting};
use crate::syntax::parse::capitals;
use crate::syntax::token::Token;
use call::Value;

/// A row of a table of commands that share some state `S`.
pub struct Command<S> {
    /// The name in capitals, without the bar.
    pub name: &'static str,
    /// The arguments as a manual shows them, such as `board$,@square[,@value]`. `check` tests each use against this.
    ///
    /// A name with `$` is a string, any other is a number, and `n|name$` is either. `@` asks for a variable.
    /// The arguments after `[` are optional, and one that ends in `...` may be repeated.
    pub arguments: &'static str,
    /// A sentence or two.
    pub help: &'static str,
    /// Does the work, or starts a job that will.
    pub run: fn(&mut S, &mut Call<'_>) -> Result<Outcome<S>, Failure>,
}

/// One slice of a job, of a few milliseconds at most. It gives its progress until it is done.
///
/// ESC drops the job between slices, so it should leave the variables alone until its last.
pub type Job<S> = Box<dyn FnMut(&mut S, &mut Call<'_>) -> Result<Option<Progress>, Failure>>;

/// How a command has got on.
pub enum Outcome<S> {
    /// It has finished.
    Done,
    /// The program waits while this is called again and again, and the host stays alive.
    Job(Job<S>),
}

/// How far a job has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// What it is doing.
    pub label: &'static str,
    /// How much is done, from 0 to 1, if the job can tell.
    pub fraction: Option<f32>,
}

/// A table with its state, whatever type that has.
trait Table {
    fn start(&mut self, row: usize, call: &mut Call<'_>) -> Result<bool, Failure>;
    fn resume(&mut self, call: &mut Call<'_>) -> Option<Result<Option<Progress>, Failure>>;
    fn cancel(&mut self);
    fn state(&mut self) -> &mut dyn Any;
    /// A job cannot be copied, so the copy starts its command again.
    fn without_job(&self) -> Box<dyn Table>;
}

struct Installed<S: 'static> {
    state: S,
    commands: &'static [Command<S>],
    job: Option<Job<S>>,
}

impl<S: Clone> Table for Installed<S> {
    fn start(&mut self, row: usize, call: &mut Call<'_>) -> Result<bool, Failure> {
        if let Outcome::Job(job) = (self.commands[row].run)(&mut self.state, call)? {
            self.job = Some(job);
        }
        Ok(self.job.is_some())
    }

    fn resume(&mut self, call: &mut Call<'_>) -> Option<Result<Option<Progress>, Failure>> {
        Some(self.job.as_mut()?(&mut self.state, call))
    }

    fn cancel(&mut self) {
        self.job = None;
    }

    fn state(&mut self) -> &mut dyn Any {
        &mut self.state
    }

    fn without_job(&self) -> Box<dyn Table> {
        Box::new(Self { state: self.state.clone(), commands: self.commands, job: None })
    }
}

#[derive(Default)]
struct Tables(Vec<Box<dyn Table>>);

impl Clone for Tables {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|table| table.without_job()).collect())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Extensions {
    tables: Tables,
    pub(crate) descriptions: Vec<Description>,
    /// For each description: its table, and its row there.
    rows: Vec<(usize, usize)>,
    /// The command that was started last, and its arguments.
    current: usize,
    values: Vec<Value>,
    progress: Option<Progress>,
}

impl Extensions {
    pub(crate) fn cancel_job(&mut self) {
        self.tables.0.iter_mut().for_each(|table| table.cancel());
        self.progress = None;
    }
}

impl Interpreter {
    /// Adds a table of `|COMMAND`s, with the state that they share. A snapshot clones the state.
    ///
    /// A use with more or fewer arguments than the row states is an `Improper argument`, and does not reach the
    /// row's function.
    pub fn install_checked<S: Clone>(&mut self, state: S, commands: &'static [Command<S>]) {
        self.add_table(state, commands, true);
    }

    /// As [`install_checked`](Self::install_checked), but each function counts its own arguments.
    pub fn install<S: Clone>(&mut self, state: S, commands: &'static [Command<S>]) {
        self.add_table(state, commands, false);
    }

    fn add_table<S: Clone>(&mut self, state: S, commands: &'static [Command<S>], checked: bool) {
        let extensions = &mut self.extensions;
        for (row, &Command { name, arguments, help, .. }) in commands.iter().enumerate() {
            extensions.descriptions.push(Description { name, arguments, help, checked });
            extensions.rows.push((extensions.tables.0.len(), row));
        }
        extensions.tables.0.push(Box::new(Installed { state, commands, job: None }));
        self.invalidate_code();
    }

    /// The state of the installed table that has this type of state.
    #[doc(hidden)]
    pub fn command_state<S: 'static>(&mut self) -> Option<&mut S> {
        self.extensions.tables.0.iter_mut().find_map(|table| table.state().downcast_mut())
    }

    /// Every `|COMMAND` there is.
    pub fn commands(&self) -> &[Description] {
        &self.extensions.descriptions
    }

    /// How far the job of a `|COMMAND` has come, while one is running.
    pub fn progress(&self) -> Option<Progress> {
        self.extensions.progress.clone()
    }

    /// Lends the current command's table and the interpreter to `action`, both at once.
    fn with_call<T>(&mut self, action: impl FnOnce(&mut dyn Table, usize, &mut Call<'_>) -> T) -> T {
        let mut tables = std::mem::take(&mut self.extensions.tables);
        let values = std::mem::take(&mut self.extensions.values);
        let (table, row) = self.extensions.rows[self.extensions.current];
        let outcome = action(&mut *tables.0[table], row, &mut Call { basic: self, values: &values });
        (self.extensions.tables, self.extensions.values) = (tables, values);
        outcome
    }

    fn command_error(&mut self, failure: Failure) -> BasicError {
        self.extensions.cancel_job();
        failure.into_error(self.extensions.descriptions[self.extensions.current])
    }
}

/// The statement. Its first argument is the command's index, if it has one. A program's own RSX comes first.
pub(crate) fn start(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if has_rsx(&basic.machine.ram) || arguments.optional(0).is_none() {
        let name = match basic.tokens().token(basic.site().at).0 {
            Token::Bar(name) => capitals(name),
            _ => String::new(),
        };
        if let Some(routine) = basic.find_rsx(&name) {
            return basic.call_machine_code(routine, &arguments.0[1..]);
        }
        arguments.optional(0).ok_or_else(|| BasicError::unknown_command(&name))?;
    }
    basic.extensions.current = arguments.word(0).into();
    basic.extensions.values = arguments.0[1..].iter().map(|&argument| Value::of(argument, basic)).collect();
    let started = basic.with_call(|table, row, call| {
        if call.description().checked {
            call.expect_stated_count()?;
        }
        table.start(row, call)
    });
    match started {
        Ok(true) => resume(basic),
        Ok(false) => Ok(Flow::Next),
        Err(failure) => Err(basic.command_error(failure)),
    }
}

/// Runs one slice of the job.
pub(crate) fn resume(basic: &mut Interpreter) -> Fallible<Flow> {
    match basic.with_call(|table, _, call| table.resume(call)) {
        Some(Ok(Some(progress))) => {
            basic.extensions.progress = Some(progress);
            Ok(Flow::Wait(Waiting::Job))
        }
        Some(Ok(None)) => {
            basic.extensions.cancel_job();
            Ok(Flow::Next)
        }
        Some(Err(failure)) => Err(basic.command_error(failure)),
        None => Ok(Flow::Goto(basic.site().start)),
    }
}

//! The debugger, and the tracer and profiler that share its way of stopping at each statement.
//!
//! [`Debugger`] is the model: where the user stands in the run's [`history`], and what makes it move and
//! stop. A [`Command`] works it. For the window and the terminal, [`keys`] turns keys into commands, and [`view`]
//! draws it on a [`Grid`] of cells.

mod commands;
mod dev_tools;
mod disassembly;
mod disc_recorder;
mod grid;
mod history;
mod keys;
mod profile;
mod stop_point;
#[cfg(test)]
mod tests;
mod view;
mod watch;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use locobas_basic::inspect::Statement;
use locobas_basic::{Ending, Interpreter, Stop};
use locobas_machine::Micros;

pub use self::commands::Command;
pub use self::dev_tools::DevTools;
pub use self::disassembly::Instruction;
pub use self::disc_recorder::DiscRecorder;
pub use self::grid::{Area, Cell, Grid};
use self::history::{History, Limits, Replica};
use self::stop_point::StopPoint;
pub use self::view::{Viewport, describe_frame, describe_registers};
use self::watch::Watch;
use crate::time::SECOND;

/// The paces of slow motion, in statements a second.
const PACES: [u32; 3] = [2, 8, 25];

/// The most stop points of the past that are run through between two frames.
const REPLAYED_IN_A_FRAME: usize = 2000;

/// While the program runs, a call that lasts longer than this may never return, so its instructions become stop
/// points. Those of shorter calls would only crowd the statements out of the history.
const LONG_CALL: Micros = SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Paused,
    /// To the next stop point.
    Step,
    /// To the next stop point with no more subroutines open than `depth`, and not in `line`.
    Over {
        depth: usize,
        line: Option<u16>,
    },
    /// In machine code, to the instruction at `address`, with the stack no deeper than at `stack`.
    OverInstruction {
        address: u16,
        stack: u16,
    },
    Run,
    /// With a rest at each stop point. This is one of the [`PACES`].
    Slow(u32),
    /// Backwards, to a breakpoint or to the statement that changed a watched variable.
    Rewind,
}

/// What the user has asked to stop at.
#[derive(Default)]
struct StopConditions {
    breakpoints: BTreeSet<u16>,
    watches: Vec<Watch>,
}

impl StopConditions {
    fn breakpoint(&self, point: &StopPoint) -> Option<String> {
        let line = point.line_entered().filter(|line| self.breakpoints.contains(line))?;
        Some(format!("Stopped at the breakpoint in line {line}."))
    }

    /// Has every watch look again, and gives the first change.
    fn change(&mut self, interpreter: &Interpreter) -> Option<String> {
        self.watches.iter_mut().fold(None, |first, watch| first.or(watch.look(interpreter)))
    }
}

/// An open debugger.
pub struct Debugger {
    history: History,
    /// Where the user stands, unless that is the present.
    past: Option<Replica>,
    mode: Mode,
    /// The host's time at the latest tick, and the time at which slow motion moves on.
    host_time: Micros,
    rest_ends: Option<Micros>,
    conditions: StopConditions,
    /// Why it stopped, or what came of the last key.
    note: Option<String>,
    /// Whether the program is blocked for a key.
    wants_key: bool,
    /// Whether it has looked for one in vain since it last resumed.
    has_polled: bool,
    controls: keys::Controls,
    view: view::View,
}

impl Debugger {
    /// Opens on an interpreter that has `recorder` in its disc. It stops at the next statement.
    fn new(interpreter: &Interpreter, recorder: DiscRecorder) -> Self {
        Self {
            history: History::new(interpreter, recorder, Limits::default()),
            past: None,
            mode: Mode::Step,
            host_time: 0,
            rest_ends: None,
            conditions: StopConditions::default(),
            note: None,
            wants_key: false,
            has_polled: false,
            controls: keys::Controls::default(),
            view: view::View::default(),
        }
    }

    /// Whether the real interpreter must stand still, and its time with it.
    pub fn holds(&self) -> bool {
        matches!(self.mode, Mode::Paused | Mode::Rewind) || self.past.is_some() || self.rest_ends.is_some()
    }

    /// The interpreter that the user is looking at.
    pub fn viewed<'a>(&'a self, real: &'a Interpreter) -> &'a Interpreter {
        self.past.as_ref().map_or(real, |replica| &replica.interpreter)
    }

    /// The stop point that the user is looking at, unless that is between two.
    fn point(&self) -> Option<&StopPoint> {
        self.past.as_ref().map(|replica| &replica.point).or(self.history.present())
    }

    /// How the program ended, if the user is looking at its end.
    pub fn ending(&self) -> Option<&Ending> {
        self.point()?.ending.as_ref()
    }

    /// The statement that runs next, or is running.
    pub fn statement(&self) -> Option<Statement> {
        self.point().map_or(self.history.running(), |point| point.statement)
    }

    /// The numbers of the stop points that can be gone back to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.history.span()
    }

    /// The number of the stop point that the user is looking at, or of the last that was passed.
    pub fn position(&self) -> u64 {
        self.past.as_ref().map_or(*self.span().end(), |replica| replica.number)
    }

    /// The instruction of machine code that runs next, if the user is looking at one.
    pub fn instruction(&self, real: &Interpreter) -> Option<Instruction> {
        let viewed = self.viewed(real);
        self.point().filter(|point| point.is_in_machine_code)?;
        Some(Instruction::at(viewed, viewed.machine().registers().pc))
    }

    pub fn is_paused(&self) -> bool {
        self.mode == Mode::Paused
    }

    pub fn breakpoints(&self) -> &BTreeSet<u16> {
        &self.conditions.breakpoints
    }

    /// The watched variables, as a program would spell them.
    pub fn watches(&self) -> Vec<String> {
        self.conditions.watches.iter().map(Watch::to_string).collect()
    }

    /// Why it stopped, or what came of the last command.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Whether the program cannot go on until something is typed.
    pub fn wants_key(&self) -> bool {
        self.wants_key && self.program_has_keys()
    }

    /// The number of the stop point before the place that the user is looking at.
    fn previous(&self) -> u64 {
        match &self.past {
            Some(replica) => replica.number - 1,
            None => self.history.span().end() - u64::from(self.history.present().is_some()),
        }
    }

    /// Runs the real interpreter, to its next stop point at most.
    fn run(&mut self, interpreter: &mut Interpreter, until: Micros) -> Stop {
        let (from, polls) = (self.history.running(), interpreter.machine().keyboard.fruitless_polls());
        let by_instruction = match self.mode {
            Mode::Run => interpreter.machine().call_time() > Some(LONG_CALL),
            mode => !matches!(mode, Mode::Over { .. }),
        };
        let stop = self.history.run(interpreter, until, by_instruction);
        if stop != Stop::Paused || self.history.present().is_some() {
            self.wants_key = stop == Stop::WantsKey;
        }
        self.has_polled |= interpreter.machine().keyboard.fruitless_polls() != polls;
        self.arrive(interpreter, from);
        stop
    }

    /// Decides whether to stop at the stop point, if any, that the statement `from` has led to.
    fn arrive(&mut self, real: &Interpreter, from: Option<Statement>) {
        let Some(point) = self.point().cloned() else { return };
        let interpreter = self.past.as_ref().map_or(real, |replica| &replica.interpreter);
        let change = self.conditions.change(interpreter).map(|change| match from {
            Some(statement) => format!("Line {} has changed {change}.", statement.line),
            None => format!("A command has changed {change}."),
        });
        self.note = change.or(self.conditions.breakpoint(&point)).filter(|_| point.ending.is_none());
        let goes_on = match self.mode {
            Mode::Over { depth, line } => {
                let is_in_line = point.statement.is_some_and(|statement| line == Some(statement.line));
                interpreter.subroutine_depth() > depth || is_in_line || point.is_in_machine_code
            }
            Mode::OverInstruction { address, stack } => {
                let registers = interpreter.machine().registers();
                point.is_in_machine_code && (registers.pc != address || registers.sp < stack)
            }
            Mode::Run | Mode::Slow(_) => true,
            Mode::Paused | Mode::Step | Mode::Rewind => false,
        };
        if !goes_on || self.note.is_some() || point.ending.is_some() {
            self.mode = Mode::Paused;
        } else if let Mode::Slow(pace) = self.mode {
            self.rest_ends = Some(self.host_time + SECOND / Micros::from(pace));
        }
    }

    fn set_mode(&mut self, mode: Mode, real: &Interpreter) {
        self.conditions.change(self.past.as_ref().map_or(real, |replica| &replica.interpreter));
        (self.mode, self.rest_ends, self.note, self.has_polled) = (mode, None, None, false);
        self.view.follow_statement();
    }

    /// Does a frame's share of whatever moves while the real interpreter stands still.
    fn travel(&mut self, real: &Interpreter) {
        self.rest_ends.take_if(|time| *time <= self.host_time);
        if self.mode == Mode::Rewind {
            return self.rewind(real);
        }
        for _ in 0..REPLAYED_IN_A_FRAME {
            let is_moving = self.mode != Mode::Paused && self.rest_ends.is_none();
            let Some(replica) = self.past.as_mut().filter(|_| is_moving) else { return };
            let from = replica.point.running();
            if !self.history.advance(replica) {
                self.past = None;
                return;
            }
            if replica.number == *self.history.span().end() && self.history.present().is_some() {
                self.past = None;
            }
            self.arrive(real, from);
        }
    }

    /// Goes to an earlier stop point, or says why not.
    fn go_back_to(&mut self, number: u64, real: &Interpreter) {
        self.set_mode(Mode::Paused, real);
        match self.history.recall(number).filter(|_| number <= self.previous()) {
            Some(replica) => self.past = Some(replica),
            None => self.note = Some("This is as far back as the history goes.".into()),
        }
    }

    /// Searches back as far as one snapshot, for the latest stop point to stop at.
    fn rewind(&mut self, real: &Interpreter) {
        let last = self.previous();
        let Some(start) = self.history.snapshot(last) else { return self.go_back_to(last, real) };
        let (mut replica, mut found) = (start.clone(), None);
        self.conditions.change(&replica.interpreter);
        for number in start.number..=last {
            let breakpoint = self.conditions.breakpoint(&replica.point);
            let after = if self.history.advance(&mut replica) { &replica.interpreter } else { real };
            let change =
                self.conditions.change(after).map(|change| format!("This statement changes {change}."));
            found = change.or(breakpoint).map(|note| (number, note)).or(found);
        }
        match found {
            Some((number, note)) => {
                self.go_back_to(number, real);
                self.note = Some(note);
            }
            None => self.past = Some(start),
        }
    }
}

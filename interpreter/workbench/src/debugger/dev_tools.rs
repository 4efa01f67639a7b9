//! Whatever is following a run statement by statement: the trace, the profile and the debugger.

use std::fmt::Write;

use locobas_basic::inspect::Statement;
use locobas_basic::{Interpreter, Stop};
use locobas_machine::Micros;

use super::profile::Profile;
use super::stop_point::StopPoint;
use super::{Debugger, DiscRecorder, Mode, StopConditions};

/// The most statements that run before the host has its turn.
const BATCH: usize = 500;

/// With none of them in use, the interpreter runs as if they did not exist.
#[derive(Default)]
pub struct DevTools {
    pub debugger: Option<Debugger>,
    /// The debugger's breakpoints and watches are kept here while it is closed.
    conditions: StopConditions,
    traces: bool,
    profile: Option<Profile>,
    recorder: DiscRecorder,
    running: Option<Statement>,
}

impl DevTools {
    /// The interpreter must have `recorder` in its disc.
    pub fn new(recorder: DiscRecorder, traces: bool, profiles: bool) -> Self {
        Self { traces, profile: profiles.then(Profile::default), recorder, ..Self::default() }
    }

    pub fn toggle_debugger(&mut self, interpreter: &Interpreter) {
        match self.debugger.take() {
            Some(debugger) => self.conditions = debugger.conditions,
            None => self.open_debugger(interpreter, Mode::Step),
        }
    }

    fn open_debugger(&mut self, interpreter: &Interpreter, mode: Mode) {
        let conditions = std::mem::take(&mut self.conditions);
        let debugger = self
            .debugger
            .insert(Debugger { conditions, ..Debugger::new(interpreter, self.recorder.clone()) });
        debugger.set_mode(mode, interpreter);
    }

    /// Whether the debugger is keeping the interpreter still.
    pub fn holds(&self) -> bool {
        self.debugger.as_ref().is_some_and(Debugger::holds)
    }

    /// Forgets the run so far, for a program that has been loaded again.
    pub fn restart(&mut self, interpreter: &Interpreter) {
        self.running = None;
        self.profile.iter_mut().for_each(|profile| *profile = Profile::default());
        if let Some(Debugger { conditions, mode, .. }) = self.debugger.take() {
            self.conditions = conditions;
            self.open_debugger(interpreter, if mode == Mode::Run { mode } else { Mode::Step });
        }
    }

    /// In place of [`Interpreter::run`]. Any lines of the trace are added to `trace`.
    pub fn run(&mut self, interpreter: &mut Interpreter, until: Micros, trace: &mut String) -> Stop {
        let in_use = self.traces || self.profile.is_some() || self.debugger.is_some();
        interpreter.pause_at_statements(in_use);
        if !in_use {
            return interpreter.run(until);
        }
        // A trace goes a statement at a time, to keep in step with what the program prints.
        let mut allowance = if self.traces { 1 } else { BATCH };
        let stop = loop {
            let stop = self.run_once(interpreter, until, trace);
            allowance -= 1;
            if allowance == 0
                || (interpreter.arrival().is_none() && !interpreter.is_at_instruction())
                || self.holds()
            {
                break stop;
            }
        };
        self.debugger.iter_mut().for_each(|debugger| debugger.history.hand_over(interpreter.machine()));
        stop
    }

    fn run_once(&mut self, interpreter: &mut Interpreter, until: Micros, trace: &mut String) -> Stop {
        self.profile.iter_mut().for_each(|profile| profile.resume(interpreter));
        let stop = match &mut self.debugger {
            Some(debugger) => debugger.run(interpreter, until),
            None => interpreter.run(until),
        };
        let point =
            StopPoint::reached(interpreter, &stop, self.running).filter(|point| !point.is_in_machine_code);
        self.profile.iter_mut().for_each(|profile| profile.pause(interpreter, &stop, point.as_ref()));
        if let Some(point) = point {
            if self.traces {
                self.trace(interpreter, &point, trace);
            }
            self.running = point.running();
        }
        stop
    }

    /// What the last statement assigned, and the next one.
    fn trace(&self, interpreter: &Interpreter, point: &StopPoint, trace: &mut String) {
        if self.running.is_some() {
            interpreter.assignments().iter().for_each(|assignment| _ = writeln!(trace, "    {assignment}"));
        }
        if let Some(statement) = point.running()
            && let Some(excerpt) = interpreter.excerpt(statement)
        {
            _ = writeln!(trace, "[{}] {}", statement.line, excerpt.text());
        }
    }

    /// The profile as a table, if there is one.
    pub fn profile_table(&self) -> Option<String> {
        self.profile.as_ref().map(Profile::table)
    }
}

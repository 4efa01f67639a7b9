//! One run, whichever host shows it: the commands still to enter, the time limit, and how it ended.

use std::collections::VecDeque;

use locobas_basic::{Diagnostic, Ending, Interpreter, Stop};
use locobas_machine::{Machine, Micros};

use super::Observer;
use super::holds::{Hold, Holds};
use crate::debugger::{Debugger, DevTools};
use crate::text;

/// Why a run is over.
#[derive(Clone, Debug)]
pub enum Ended {
    /// The last command ended, stopped or reset the machine.
    Ready,
    /// The last command ended in an error that nothing trapped.
    Error(Diagnostic),
    /// The program wants a key, and there are none left.
    Input,
    /// The time limit passed.
    Time,
    /// The observer or the host stopped the run.
    Interrupted,
}

impl Ended {
    /// The word that reports and case files use.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Error(_) => "error",
            Self::Input => "input",
            Self::Time => "time",
            Self::Interrupted => "interrupted",
        }
    }
}

/// How a run ended, and after how much machine time.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub ended: Ended,
    pub elapsed: Micros,
}

/// What a session is to do.
#[derive(Clone, Default)]
pub struct Plan {
    /// These are entered in turn, without echo, whatever became of the one before.
    pub commands: Vec<Vec<u8>>,
    pub max_time: Option<Micros>,
    /// Whether the prompt opens after the last command, rather than the run ending.
    pub then_prompt: bool,
    pub holds: Vec<Hold>,
}

impl Plan {
    /// The plan that runs the program once, with no time limit.
    pub fn run() -> Self {
        Self { commands: vec![b"RUN".to_vec()], ..Self::default() }
    }
}

/// What the host should do next.
pub enum Step {
    Continue,
    /// Let time pass, to this moment at most.
    Sleep(Micros),
    /// Supply a key, let time pass or give up.
    WantsKey,
    /// The debugger is keeping the machine still, so let no time pass.
    Held,
    Over(Ended),
}

/// An interpreter carrying out a [`Plan`].
pub struct Session<O> {
    interpreter: Interpreter,
    observer: O,
    dev_tools: DevTools,
    commands: VecDeque<Vec<u8>>,
    then_prompt: bool,
    at_prompt: bool,
    /// The time that had elapsed when the clock last jumped, and the time that it jumped to.
    elapsed_before: Micros,
    start: Micros,
    has_clock_jumped: bool,
    deadline: Option<Micros>,
    /// The machine time by which the observer wants to be called again.
    observer_due: Micros,
    /// How the latest command ended, or `None` while the first has yet to be entered.
    latest: Option<Ended>,
    characters_out: usize,
    holds: Holds,
}

impl<O: Observer> Session<O> {
    /// The program, the speed and any scripted keys are already in the interpreter. If the plan has no commands,
    /// whatever the interpreter was doing goes on.
    pub fn new(mut interpreter: Interpreter, plan: Plan, mut observer: O) -> Self {
        let start = interpreter.machine().clock.now();
        observer.on_clock_jump(0, start);
        Self {
            observer_due: observer.on_time(interpreter.machine_mut()),
            interpreter,
            observer,
            dev_tools: DevTools::default(),
            commands: plan.commands.into(),
            then_prompt: plan.then_prompt,
            at_prompt: false,
            elapsed_before: 0,
            start,
            has_clock_jumped: false,
            deadline: plan.max_time.map(|limit| start + limit),
            latest: None,
            characters_out: 0,
            holds: Holds::new(&plan.holds, start),
        }
    }

    /// Adds the trace, the profile or the debugger.
    pub fn with_dev_tools(self, dev_tools: DevTools) -> Self {
        Self { dev_tools, ..self }
    }

    /// Carries on with another interpreter and other commands. The time limit and the breakpoints stay.
    pub fn restart(&mut self, interpreter: Interpreter, commands: Vec<Vec<u8>>) {
        let (from, to) = (self.now(), interpreter.machine().clock.now());
        if from != to {
            self.deadline = self.time_left().map(|left| to + left);
            (self.elapsed_before, self.start) = (self.elapsed_before + from - self.start, to);
            (self.has_clock_jumped, self.observer_due) = (true, to);
            self.observer.on_clock_jump(from, to);
        }
        (self.interpreter, self.commands) = (interpreter, commands.into());
        (self.latest, self.at_prompt) = (None, false);
        self.dev_tools.restart(&self.interpreter);
    }

    /// The debugger, if it is open, and the interpreter that it works on.
    pub fn debugger(&mut self) -> Option<(&mut Debugger, &mut Interpreter)> {
        Some((self.dev_tools.debugger.as_mut()?, &mut self.interpreter))
    }

    pub fn toggle_debugger(&mut self) {
        self.dev_tools.toggle_debugger(&self.interpreter);
    }

    /// Whether the debugger is keeping the machine still.
    pub fn is_held(&self) -> bool {
        self.dev_tools.holds()
    }

    /// The interpreter that the user is looking at, which in the debugger may be an earlier one.
    pub fn viewed(&self) -> &Interpreter {
        self.dev_tools.debugger.as_ref().map_or(&self.interpreter, |it| it.viewed(&self.interpreter))
    }

    pub fn interpreter(&self) -> &Interpreter {
        &self.interpreter
    }

    pub fn interpreter_mut(&mut self) -> &mut Interpreter {
        &mut self.interpreter
    }

    pub fn machine(&self) -> &Machine {
        self.interpreter.machine()
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        self.interpreter.machine_mut()
    }

    pub fn observer(&self) -> &O {
        &self.observer
    }

    pub fn observer_mut(&mut self) -> &mut O {
        &mut self.observer
    }

    /// Gives up the interpreter and the observer, once the run has finished.
    pub fn into_parts(self) -> (Interpreter, O) {
        (self.interpreter, self.observer)
    }

    /// The machine time.
    pub fn now(&self) -> Micros {
        self.machine().clock.now()
    }

    /// The machine time left, if there is a limit.
    pub fn time_left(&self) -> Option<Micros> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    /// Whether the clock has jumped since the last call.
    pub(super) fn take_clock_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_clock_jumped)
    }

    /// When a key that the plan holds next goes down or comes up.
    pub(super) fn next_hold_change(&self) -> Option<Micros> {
        self.holds.next_change()
    }

    /// How many characters have gone to the screen or the printer.
    pub(super) fn characters_out(&self) -> usize {
        self.characters_out
    }

    /// Whether the planned commands are over and the user has the machine.
    pub fn is_at_prompt(&self) -> bool {
        self.at_prompt
    }

    /// How the run ends if the user leaves now.
    pub fn ending_so_far(&self) -> Ended {
        self.latest.clone().unwrap_or(Ended::Ready)
    }

    /// Runs for a short while, and to machine time `until` at most.
    pub fn step(&mut self, until: Micros) -> Step {
        if self.observer.should_stop() {
            return Step::Over(Ended::Interrupted);
        }
        if self.time_left() == Some(0) {
            return Step::Over(Ended::Time);
        }
        if self.latest.is_none() && self.commands.is_empty() && self.interpreter.is_busy() {
            self.latest = Some(Ended::Ready);
        }
        if self.latest.is_none() {
            return self.next_command(Ended::Ready);
        }
        if self.is_held() {
            return Step::Held;
        }
        self.holds.apply(self.interpreter.machine_mut());
        let (until, mut trace) = (self.limit(until), String::new());
        let stop = self.dev_tools.run(&mut self.interpreter, until, &mut trace);
        self.deliver_output();
        if !trace.is_empty() {
            self.observer.on_log(&trace);
        }
        match stop {
            _ if self.time_left() == Some(0) => Step::Over(Ended::Time),
            Stop::Paused => Step::Continue,
            Stop::Sleeping { until } => Step::Sleep(until.min(self.next_hold_change().unwrap_or(until))),
            Stop::WantsKey => Step::WantsKey,
            Stop::Finished(Ending::Error(diagnostic)) => {
                self.observer.on_error(&diagnostic);
                self.next_command(Ended::Error(diagnostic))
            }
            Stop::Finished(Ending::Ready | Ending::Reset) => self.next_command(Ended::Ready),
        }
    }

    /// Lets idle time pass until `time`, or until the limit.
    pub fn wait_until(&mut self, time: Micros) {
        while self.now() < time && self.time_left() != Some(0) && !self.observer.should_stop() {
            let next = self.limit(time);
            let machine = self.interpreter.machine_mut();
            machine.clock.advance_to(next);
            machine.sound.advance(next);
            self.holds.apply(machine);
            self.observer_due = self.observer.on_time(machine);
        }
    }

    /// Lets idle time pass until the limit, if there is one.
    pub(super) fn wait_for_limit(&mut self) {
        self.wait_until(self.deadline.unwrap_or(0));
    }

    /// Ends the run, and logs the profile if there is one.
    pub fn finish(&mut self, ended: Ended) -> Outcome {
        if let Some(profile) = self.dev_tools.profile_table() {
            self.observer.on_log(&profile);
        }
        Outcome {
            ended,
            elapsed: self.elapsed_before + self.now().min(self.deadline.unwrap_or(Micros::MAX)) - self.start,
        }
    }

    /// Returns `time`, or the first moment before it at which the session has something to do.
    fn limit(&self, time: Micros) -> Micros {
        let due = self.next_hold_change().map_or(self.observer_due, |change| change.min(self.observer_due));
        time.min(self.deadline.unwrap_or(Micros::MAX)).min(due.max(self.now() + 1))
    }

    /// Goes on to whatever comes after a command that has ended.
    fn next_command(&mut self, ended: Ended) -> Step {
        if let Some(command) = self.commands.pop_front() {
            self.interpreter.command(&command);
        } else if !self.then_prompt {
            return Step::Over(ended);
        } else if !std::mem::replace(&mut self.at_prompt, true) && !self.interpreter.is_at_prompt() {
            self.interpreter.open_prompt();
        }
        self.latest = Some(ended);
        Step::Continue
    }

    fn deliver_output(&mut self) {
        let machine = self.interpreter.machine_mut();
        let typed = machine.typed_in_transcript().to_vec();
        let (screen, printer) = (machine.take_transcript(), machine.take_printed());
        self.characters_out += screen.len() + printer.len();
        let mut start = 0;
        for line in typed {
            if start < line.start {
                self.observer.on_screen_text(&text::from_transcript(&screen[start..line.start]));
            }
            start = line.end;
            self.observer.on_typed_text(&text::from_transcript(&screen[line]));
        }
        if start < screen.len() {
            self.observer.on_screen_text(&text::from_transcript(&screen[start..]));
        }
        if !printer.is_empty() {
            self.observer.on_printer_text(&text::from_transcript(&printer));
        }
        self.observer_due = self.observer.on_time(machine);
        self.observer.on_progress(self.interpreter.progress());
        for warning in self.interpreter.take_notices() {
            self.observer.on_warning(&warning);
        }
    }
}

//! One run, whichever host shows it: the commands still to type, the time limit, and how it ended.

use std::collections::VecDeque;

use locobas_basic::{Diagnostic, Ending, Interpreter, Stop};
use locobas_machine::{Machine, Micros, charset};

use super::signals;

/// Why a run is over.
#[derive(Clone, Debug)]
pub(crate) enum Ended {
    /// The last command ended, stopped or reset the machine.
    Ready,
    /// The last command ended in an error that nothing trapped.
    Error(Diagnostic),
    /// The program wants a key, and there are none left.
    Input,
    /// The time limit passed.
    Time,
    /// By a signal, or because the observer had seen enough.
    Interrupted,
}

/// How a run ended, and after how much machine time.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub ended: Ended,
    pub elapsed: Micros,
}

/// Whatever takes the output of a run.
pub(crate) trait Observer {
    /// More of the transcript of streams 0 to 7.
    fn shown(&mut self, text: &str);

    /// More of the transcript of stream 8.
    fn printed(&mut self, text: &str);

    /// An error has ended a command.
    fn failed(&mut self, _diagnostic: &Diagnostic) {}

    /// Something is worth knowing that did not stop the program.
    fn noticed(&mut self, _diagnostic: &Diagnostic) {}

    /// Machine time may have moved. Gives the time by which this must be called again.
    fn watch(&mut self, _machine: &mut Machine) -> Micros {
        Micros::MAX
    }

    /// Whether to stop the run.
    fn has_seen_enough(&self) -> bool;
}

/// What a session is to do.
#[derive(Default)]
pub(crate) struct Plan {
    /// Entered in turn, without echo, whatever became of the one before.
    pub commands: Vec<Vec<u8>>,
    pub max_time: Option<Micros>,
    /// Whether the prompt opens after the last command, rather than the run ending.
    pub then_prompt: bool,
}

/// What the host should do next.
pub(super) enum Step {
    Continue,
    /// Let time pass, to this moment at most.
    Sleep(Micros),
    /// Supply a key, let time pass or give up.
    WantsKey,
    Over(Ended),
}

/// An interpreter carrying out a [`Plan`].
pub(crate) struct Session<'a> {
    interpreter: &'a mut Interpreter,
    observer: &'a mut dyn Observer,
    commands: VecDeque<Vec<u8>>,
    then_prompt: bool,
    at_prompt: bool,
    start: Micros,
    deadline: Option<Micros>,
    next_watch: Micros,
    /// How the latest command ended, or `None` while the first has yet to be entered.
    latest: Option<Ended>,
    characters_out: usize,
}

impl<'a> Session<'a> {
    /// The program, the speed and any scripted keys are already in the interpreter.
    pub(crate) fn new(interpreter: &'a mut Interpreter, plan: Plan, observer: &'a mut dyn Observer) -> Self {
        let start = interpreter.machine().clock.now();
        Self {
            next_watch: observer.watch(interpreter.machine_mut()),
            interpreter,
            observer,
            commands: plan.commands.into(),
            then_prompt: plan.then_prompt,
            at_prompt: false,
            start,
            deadline: plan.max_time.map(|limit| start + limit),
            latest: None,
            characters_out: 0,
        }
    }

    pub(super) fn interpreter(&self) -> &Interpreter {
        self.interpreter
    }

    pub(super) fn interpreter_mut(&mut self) -> &mut Interpreter {
        self.interpreter
    }

    pub(super) fn machine(&mut self) -> &mut Machine {
        self.interpreter.machine_mut()
    }

    pub(super) fn now(&self) -> Micros {
        self.interpreter.machine().clock.now()
    }

    /// The machine time left, if there is a limit.
    pub(super) fn time_left(&self) -> Option<Micros> {
        self.deadline.map(|deadline| deadline.saturating_sub(self.now()))
    }

    /// How many characters have gone to the screen or the printer.
    pub(super) fn characters_out(&self) -> usize {
        self.characters_out
    }

    /// Whether the planned commands are over and the user has the machine.
    pub(super) fn is_at_prompt(&self) -> bool {
        self.at_prompt
    }

    /// How the run ends if the user leaves now.
    pub(super) fn verdict(&self) -> Ended {
        self.latest.clone().unwrap_or(Ended::Ready)
    }

    /// Runs for a short while, and to machine time `until` at most.
    pub(super) fn step(&mut self, until: Micros) -> Step {
        if signals::interrupted() || self.observer.has_seen_enough() {
            return Step::Over(Ended::Interrupted);
        }
        if self.time_left() == Some(0) {
            return Step::Over(Ended::Time);
        }
        if self.latest.is_none() {
            return self.follow(Ended::Ready);
        }
        let stop = self.interpreter.run(self.limit(until));
        self.collect();
        match stop {
            _ if self.time_left() == Some(0) => Step::Over(Ended::Time),
            Stop::Paused => Step::Continue,
            Stop::Sleeping { until } => Step::Sleep(until),
            Stop::WantsKey => Step::WantsKey,
            Stop::Finished(Ending::Error(diagnostic)) => {
                self.observer.failed(&diagnostic);
                self.follow(Ended::Error(diagnostic))
            }
            Stop::Finished(Ending::Ready | Ending::Reset) => self.follow(Ended::Ready),
        }
    }

    /// Lets idle time pass until `time`, or until the limit.
    pub(super) fn wait_until(&mut self, time: Micros) {
        while self.now() < time && self.time_left() != Some(0) && !signals::interrupted() {
            let next = self.limit(time);
            let machine = self.interpreter.machine_mut();
            machine.clock.advance_to(next);
            machine.sound.advance(next);
            self.next_watch = self.observer.watch(machine);
        }
    }

    pub(super) fn finish(self, ended: Ended) -> Outcome {
        Outcome { ended, elapsed: self.now().min(self.deadline.unwrap_or(Micros::MAX)) - self.start }
    }

    /// `time`, or the first moment before it at which the session has something to do.
    fn limit(&self, time: Micros) -> Micros {
        time.min(self.deadline.unwrap_or(Micros::MAX)).min(self.next_watch.max(self.now() + 1))
    }

    /// Goes on to whatever comes after a command that has ended.
    fn follow(&mut self, ended: Ended) -> Step {
        if let Some(command) = self.commands.pop_front() {
            self.interpreter.command(&command);
        } else if !self.then_prompt {
            return Step::Over(ended);
        } else if !std::mem::replace(&mut self.at_prompt, true) {
            self.interpreter.open_prompt();
        }
        self.latest = Some(ended);
        Step::Continue
    }

    fn collect(&mut self) {
        let machine = self.interpreter.machine_mut();
        let (shown, printed) = (machine.take_transcript(), machine.take_printed());
        self.characters_out += shown.len() + printed.len();
        if !shown.is_empty() {
            self.observer.shown(&to_text(&shown));
        }
        if !printed.is_empty() {
            self.observer.printed(&to_text(&printed));
        }
        self.next_watch = self.observer.watch(machine);
        for notice in self.interpreter.take_notices() {
            self.observer.noticed(&notice);
        }
    }
}

fn to_text(transcript: &[u8]) -> String {
    transcript.iter().map(|&code| if code == b'\n' { '\n' } else { charset::to_unicode(code) }).collect()
}

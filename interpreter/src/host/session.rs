//! One run, whichever host shows it: the commands still to type, the time limit, and how it ended.

use std::collections::VecDeque;

use locobas_basic::{Diagnostic, Ending, Interpreter, Stop};
use locobas_machine::{Machine, Micros, charset};

use super::observer::Observer;
use super::reload::Reloader;
use super::signals;
use crate::debugger::{Debugger, Probes};
use crate::output;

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

/// What a session is to do.
#[derive(Default)]
pub(crate) struct Plan {
    /// Entered in turn, without echo, whatever became of the one before.
    pub commands: Vec<Vec<u8>>,
    pub max_time: Option<Micros>,
    /// Whether the prompt opens after the last command, rather than the run ending.
    pub then_prompt: bool,
}

/// What helps someone who is working on the program.
pub(crate) struct Aids {
    pub probes: Probes,
    pub reloader: Option<Reloader>,
}

/// What it takes to start again when the program's file is saved.
struct Rerun {
    reloader: Reloader,
    first: Box<Interpreter>,
    commands: VecDeque<Vec<u8>>,
}

/// What the host should do next.
pub(super) enum Step {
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
    probes: Probes,
    rerun: Option<Rerun>,
    /// The latest word on a reload, until the host takes it.
    news: Option<String>,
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
            probes: Probes::default(),
            rerun: None,
            news: None,
        }
    }

    pub(super) fn with(self, Aids { probes, reloader }: Aids) -> Self {
        let rerun = reloader.map(|reloader| Rerun {
            reloader,
            first: self.interpreter.clone().into(),
            commands: self.commands.clone(),
        });
        Self { probes, rerun, ..self }
    }

    /// The debugger, if it is open, and the interpreter that it works on.
    pub(super) fn debugger(&mut self) -> Option<(&mut Debugger, &mut Interpreter)> {
        Some((self.probes.debugger.as_mut()?, self.interpreter))
    }

    /// The machine that the user is looking at, which in the debugger may be an earlier one.
    pub(super) fn shown(&self) -> &Machine {
        self.probes.debugger.as_ref().map_or(&*self.interpreter, |it| it.shown(self.interpreter)).machine()
    }

    pub(super) fn toggle_debugger(&mut self) {
        self.probes.toggle_debugger(self.interpreter);
    }

    /// Whether the debugger is keeping the machine still.
    pub(super) fn is_held(&self) -> bool {
        self.probes.holds()
    }

    /// Whether the program runs again when its file is saved.
    pub(super) fn is_watching(&self) -> bool {
        self.rerun.is_some()
    }

    /// Whether the next step will see to a file that has been saved.
    pub(super) fn is_saved(&mut self) -> bool {
        self.rerun.as_mut().is_some_and(|rerun| rerun.reloader.is_saved())
    }

    /// Starts the plan again if the file has been saved and it loads. Says whether it did.
    pub(super) fn reload(&mut self) -> bool {
        let is_saved = self.is_saved();
        let Some(rerun) = self.rerun.as_mut().filter(|_| is_saved) else { return false };
        let source = match rerun.reloader.reload(self.interpreter, &rerun.first) {
            Ok(Some(source)) => source,
            Ok(None) => return false,
            Err(refusal) => {
                self.announce(format!("{refusal:#}; still watching"));
                return false;
            }
        };
        (self.commands, self.latest, self.at_prompt) = (rerun.commands.clone(), None, false);
        self.probes.restart(self.interpreter);
        self.announce(format!("reloaded {}", source.name));
        source.worded_warnings().for_each(|warning| self.announce(warning));
        true
    }

    fn announce(&mut self, news: String) {
        self.observer.told(&format!("locobas: {}\n", output::escape(&news)));
        self.news = Some(news);
    }

    pub(super) fn take_news(&mut self) -> Option<String> {
        self.news.take()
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
        self.reload();
        if self.latest.is_none() {
            return self.follow(Ended::Ready);
        }
        if self.is_held() {
            return Step::Held;
        }
        let (until, mut trace) = (self.limit(until), String::new());
        let stop = self.probes.run(self.interpreter, until, &mut trace);
        self.collect();
        if !trace.is_empty() {
            self.observer.told(&trace);
        }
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

    /// Lets idle time pass until the limit, if there is one.
    pub(super) fn wait_out(&mut self) {
        self.wait_until(self.deadline.unwrap_or(0));
    }

    pub(super) fn finish(self, ended: Ended) -> Outcome {
        if let Some(profile) = self.probes.report() {
            self.observer.told(&profile);
        }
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
        self.observer.working(self.interpreter.progress());
        for notice in self.interpreter.take_notices() {
            self.observer.noticed(&notice);
        }
    }
}

fn to_text(transcript: &[u8]) -> String {
    transcript.iter().map(|&code| if code == b'\n' { '\n' } else { charset::to_unicode(code) }).collect()
}

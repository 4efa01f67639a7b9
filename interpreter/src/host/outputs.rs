//! Where the output of `locobas run` goes: the standard streams, the loudspeaker and the files.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use annotate_snippets::Level;
use locobas_basic::{Diagnostic, Interpreter, extension};
use locobas_machine::{Machine, Micros};
use locobas_workbench::diagnostic;
use locobas_workbench::driver::{Observer, Outcome};
use locobas_workbench::drives::Drives;

use super::capture::{Capture, TimeShift};
use super::{Host, signals};
use crate::audio::Speaker;
use crate::output;
use crate::progress::Progress;

/// The most diagnostics that wait for the terminal to be free.
const MOST_HELD: usize = 10;

/// The most steps of a trace that wait for the terminal to be free.
const MOST_HELD_LINES: usize = 1000;

pub(super) struct Outputs {
    capture: Capture,
    speaker: Option<Speaker>,
    time_shift: TimeShift,
    shows_transcript: bool,
    /// Whether the transcript has left standard output in the middle of a line.
    mid_line: bool,
    /// The latest diagnostics, while standard error is the terminal that shows the CPC's screen.
    held: Option<VecDeque<String>>,
    /// The latest lines of the trace, the profile and the host's own messages, which are held for the same reason.
    held_lines: VecDeque<String>,
    /// The reader of a trace has gone.
    stderr_is_closed: bool,
    /// A warning that repeats is shown once, or a program that traps a fault in a loop would flood standard error.
    last_warning: String,
    /// The latest error or warning, until a host takes it to show on its screen.
    latest_problem: Option<Diagnostic>,
    /// Whether a native job's progress goes to standard error. The window and the terminal have it in their status.
    shows_jobs: bool,
    job: Option<Progress>,
}

impl Outputs {
    pub(super) fn new(host: &Host, capture: Capture) -> Self {
        let headless = matches!(host, Host::Headless);
        Self {
            shows_transcript: (headless || !io::stdout().is_terminal()) && !capture.uses_stdout(),
            capture,
            speaker: (!headless).then(Speaker::default),
            time_shift: TimeShift::default(),
            mid_line: false,
            held: (matches!(host, Host::Terminal(_)) && io::stderr().is_terminal()).then(VecDeque::new),
            held_lines: VecDeque::new(),
            stderr_is_closed: false,
            last_warning: String::new(),
            latest_problem: None,
            shows_jobs: headless,
            job: None,
        }
    }

    pub(super) fn take_latest_problem(&mut self) -> Option<Diagnostic> {
        self.latest_problem.take()
    }

    /// Says why there is no sound, once only.
    pub(super) fn take_sound_failure(&mut self) -> Option<anyhow::Error> {
        self.speaker.as_mut()?.take_failure()
    }

    /// Writes what was held back, and the files. Call it when the host has closed.
    pub(super) fn finish(
        mut self,
        outcome: &Outcome,
        interpreter: &mut Interpreter,
        drives: &Drives,
    ) -> anyhow::Result<()> {
        self.end_line();
        self.held_lines.into_iter().for_each(output::eprint);
        self.held.into_iter().flatten().for_each(output::eprint);
        self.capture.finish(outcome, interpreter, drives, self.time_shift)
    }

    fn report(&mut self, text: String) {
        self.end_line();
        match &mut self.held {
            Some(held) => {
                held.drain(..held.len().saturating_sub(MOST_HELD - 1));
                held.push_back(text);
            }
            None => output::eprint(text),
        }
    }

    /// Where both streams share a terminal, what follows starts on a line of its own.
    fn end_line(&mut self) {
        if std::mem::take(&mut self.mid_line) && io::stdout().is_terminal() && io::stderr().is_terminal() {
            output::eprint("");
        }
    }
}

impl Observer for Outputs {
    fn on_screen_text(&mut self, text: &str) {
        if self.shows_transcript {
            output::write_raw(text.as_bytes());
            self.mid_line = !text.ends_with('\n');
        }
    }

    fn on_printer_text(&mut self, text: &str) {
        self.capture.print(text);
    }

    fn on_error(&mut self, diagnostic: &Diagnostic) {
        self.latest_problem = Some(diagnostic.clone());
        self.report(diagnostic::render(Level::ERROR, diagnostic));
    }

    fn on_warning(&mut self, diagnostic: &Diagnostic) {
        let text = diagnostic::render(Level::WARNING, diagnostic);
        if text != self.last_warning {
            self.latest_problem = Some(diagnostic.clone());
            self.last_warning.clone_from(&text);
            self.report(text);
        }
    }

    fn on_log(&mut self, lines: &str) {
        self.end_line();
        let lines = lines.trim_end_matches('\n');
        if self.held.is_some() {
            self.held_lines.drain(..self.held_lines.len().saturating_sub(MOST_HELD_LINES - 1));
            self.held_lines.push_back(lines.into());
        } else {
            self.stderr_is_closed = output::try_eprint(lines).is_err();
        }
    }

    fn on_progress(&mut self, job: Option<extension::Progress>) {
        match job.filter(|_| self.shows_jobs) {
            Some(job) => self.job.get_or_insert_with(Progress::new).show(|| job.label.into(), job.fraction),
            None => self.job = None,
        }
    }

    fn on_time(&mut self, machine: &mut Machine) -> Micros {
        let (writes, now) =
            (self.time_shift.take_writes(&mut machine.sound), self.time_shift.apply(machine.clock.now()));
        if let Some(speaker) = &mut self.speaker {
            speaker.play(&writes, now);
        }
        self.capture.watch(machine, &writes, now).saturating_sub(now).saturating_add(machine.clock.now())
    }

    fn on_clock_jump(&mut self, from: Micros, to: Micros) {
        self.time_shift.note_jump(from, to);
    }

    /// A headless run stops when its output cannot be written. One that someone is watching goes on.
    fn should_stop(&self) -> bool {
        signals::interrupted()
            || self.speaker.is_none()
                && (!output::stdout_is_open() || self.stderr_is_closed || self.capture.has_failed())
    }
}

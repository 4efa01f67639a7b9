//! One run of a program against a case, and what it left behind.

use std::ops::Range;

use locobas_basic::{Interpreter, Program};
use locobas_machine::{Machine, Micros, Speed};

use super::Case;
use crate::driver::{Batch, Ended, NoKeys, Observer, Outcome, Plan, Session};
use crate::time::{HostClock, to_seconds};
use crate::{diagnostic, keywords};

/// A run is stopped when it has printed more bytes than this.
const LONGEST_TEXT: usize = 16 << 20;

/// How a case is run.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub speed: Speed,
    /// The host's time that a run may take, since `|SPEED` can stretch any machine time.
    pub time_limit: Micros,
}

#[derive(Default)]
struct Output {
    transcript: String,
    /// The parts of the transcript that were typed.
    typed: Vec<Range<usize>>,
    printer: String,
}

impl Observer for Output {
    fn on_screen_text(&mut self, text: &str) {
        self.transcript.push_str(text);
    }

    fn on_typed_text(&mut self, text: &str) {
        self.typed.push(self.transcript.len()..self.transcript.len() + text.len());
        self.transcript.push_str(text);
    }

    fn on_printer_text(&mut self, text: &str) {
        self.printer.push_str(text);
    }

    fn should_stop(&self) -> bool {
        self.transcript.len().max(self.printer.len()) > LONGEST_TEXT
    }
}

pub struct Attempt<'a> {
    case: &'a Case,
    program: &'a Program,
    interpreter: Interpreter,
    output: Output,
    outcome: Outcome,
}

impl Case {
    /// Runs `program`, or else the case's own listing. An error is the first difference from what is expected.
    pub fn run(
        &self,
        program: Option<&Program>,
        conditions: Conditions,
        host: &dyn HostClock,
    ) -> Result<(), String> {
        self.attempt(program, conditions, host)?.difference().map_or(Ok(()), Err)
    }

    /// Runs `program`, or else the case's own listing. An error says why there is nothing to judge.
    pub fn attempt<'a>(
        &'a self,
        program: Option<&'a Program>,
        Conditions { speed, time_limit }: Conditions,
        host: &dyn HostClock,
    ) -> Result<Attempt<'a>, String> {
        let program = program.unwrap_or(&self.program);
        let disc = self.new_disc().map_err(|error| format!("{error:#}"))?;
        let mut interpreter = keywords::interpreter(Box::new(disc));
        interpreter.load(program).map_err(|code| format!("cannot load the program: {}", code.message()))?;
        interpreter.machine_mut().keyboard.script(&self.keys);
        interpreter.machine_mut().clock.set_speed(speed);
        let commands = if self.typed.is_empty() { Plan::run().commands } else { self.typed.clone() };
        let plan = Plan { commands, max_time: Some(self.max_time), ..Plan::default() };

        let mut session = Session::new(interpreter, plan, Output::default());
        let (mut batch, give_up) = (Batch::new(&session), host.now().saturating_add(time_limit));
        let ended = loop {
            match batch.step(&mut session, &mut NoKeys, host) {
                Some(Ended::Interrupted) => {
                    return Err(format!("stopped after printing {} MB", LONGEST_TEXT >> 20));
                }
                Some(ended) => break ended,
                None if host.now() >= give_up => {
                    return Err(format!("stopped by --time-limit after {} seconds", to_seconds(time_limit)));
                }
                None => {}
            }
        };
        let outcome = session.finish(ended);
        let (interpreter, output) = session.into_parts();
        Ok(Attempt { case: self, program, interpreter, output, outcome })
    }
}

impl Attempt<'_> {
    /// The first difference from what the case expects, after the name of its section. `None` is a pass.
    pub fn difference(&self) -> Option<String> {
        let ending = || self.odd_ending().map_or(String::new(), |ending| format!(" ({ending})"));
        let mut checks = self.case.checks().iter();
        checks.find_map(|check| Some(format!("{}: {}{}", check.kind.name, check.difference(self)?, ending())))
    }

    /// How the run ended, unless it simply finished.
    pub fn odd_ending(&self) -> Option<String> {
        match &self.outcome.ended {
            Ended::Ready | Ended::Interrupted => None,
            Ended::Error(error) => Some(format!("it stopped with {}", diagnostic::headline(error))),
            Ended::Input => Some("it wanted another key".into()),
            Ended::Time => {
                Some(format!("it was still running after {} seconds", to_seconds(self.outcome.elapsed)))
            }
        }
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn transcript(&self) -> &str {
        &self.output.transcript
    }

    pub fn machine(&self) -> &Machine {
        self.interpreter.machine()
    }

    pub(super) fn printer(&self) -> &str {
        &self.output.printer
    }

    pub(super) fn program(&self) -> &Program {
        self.program
    }

    pub(super) fn expected_picture(&self) -> &[u8] {
        &self.case.picture
    }

    /// What the program itself printed.
    pub(super) fn own_text(&self) -> String {
        self.own_pieces().join(" ")
    }

    /// What the program printed after the last line that was typed, so without the prompts. If that is nothing, as
    /// when the last line only ends the program, this is what it printed before that line.
    pub(super) fn answer(&self) -> String {
        let pieces = self.own_pieces();
        pieces.iter().rfind(|piece| !piece.trim().is_empty()).map_or(String::new(), |&piece| piece.to_owned())
    }

    /// The transcript between the lines that were typed, without BASIC's closing message, whose line number is no
    /// result.
    fn own_pieces(&self) -> Vec<&str> {
        let (text, mut start, mut pieces) = (self.transcript(), 0, Vec::new());
        for typed in &self.output.typed {
            pieces.push(&text[start..typed.start]);
            start = typed.end;
        }
        let message = match &self.outcome.ended {
            Ended::Error(error) => error.code.message(),
            _ => "Break",
        };
        let last = &text[start..];
        let is_closing = |after: &str| {
            after.trim_start_matches(" in ").trim_start_matches(|c: char| c.is_ascii_digit()) == "\n"
        };
        pieces.push(
            last.rsplit_once(message)
                .filter(|(_, after)| is_closing(after))
                .map_or(last, |(before, _)| before),
        );
        pieces
    }
}

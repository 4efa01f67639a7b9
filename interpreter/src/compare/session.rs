//! One run of a player, on a CPC of its own with a scratch disc. It is reached only through its
//! keyboard and its screen.

use std::fmt;

use locobas_basic::{Diagnostic, Ending, ErrorCode, Interpreter, Program, Stop};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::{FRAME, Micros, Speed, charset};

use super::Allowance;
use crate::extensions;
use crate::host::to_seconds;

/// The bytes kept of the end of what a player prints.
const KEPT_OUTPUT: usize = 1 << 14;

/// Why a player gave no answer.
pub(super) enum Failure {
    Error(ErrorCode, Option<u16>),
    OutOfTime(Micros),
    TimeLimit,
    WantsInput,
    Silent,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Error(code, Some(line)) => write!(f, "it stopped with {} in {line}", code.message()),
            Self::Error(code, None) => write!(f, "it stopped with {}", code.message()),
            Self::OutOfTime(limit) => {
                write!(f, "it ran out of time, after {} CPC seconds", to_seconds(*limit))
            }
            Self::TimeLimit => f.write_str("it was stopped by --time-limit"),
            Self::WantsInput => f.write_str("it waited for more input"),
            Self::Silent => f.write_str("it ended without an answer"),
        }
    }
}

pub(super) struct Session<'a> {
    interpreter: Interpreter,
    /// Why the program could not be loaded.
    refusal: Option<ErrorCode>,
    output: Vec<u8>,
    /// Called now and then, to keep the progress alive.
    heartbeat: &'a mut dyn FnMut(),
}

impl<'a> Session<'a> {
    pub(super) fn new(program: &Program, heartbeat: &'a mut dyn FnMut()) -> Self {
        let mut interpreter = extensions::interpreter(Box::<MemoryDisc>::default());
        let refusal = interpreter.load(program).err();
        interpreter.command(b"RUN");
        Self { interpreter, refusal, output: Vec::new(), heartbeat }
    }

    /// The CPC time since RUN.
    pub(super) fn elapsed(&self) -> Micros {
        self.interpreter.machine().clock.now()
    }

    pub(super) fn type_keys(&mut self, keys: &str) {
        self.interpreter.machine_mut().keyboard.script(keys.as_bytes());
    }

    /// Types the lines of a position, runs to the end, and gives the last line that is not blank.
    pub(super) fn answer(&mut self, lines: &[String], allowance: &mut Allowance) -> Result<String, Failure> {
        lines.iter().for_each(|line| self.type_keys(&format!("{line}\r")));
        self.run(None, allowance)?;
        let output = self.take_output();
        output.lines().map(str::trim).rfind(|line| !line.is_empty()).map(str::to_owned).ok_or(Failure::Silent)
    }

    /// Runs until the program ends, or until `prompt` is the last thing that it has printed.
    pub(super) fn run(&mut self, prompt: Option<&str>, allowance: &mut Allowance) -> Result<(), Failure> {
        if let Some(code) = self.refusal {
            return Err(Failure::Error(code, None));
        }
        let limit = allowance.time();
        let deadline = self.elapsed() + limit;
        while self.elapsed() < deadline {
            if allowance.is_exhausted() {
                return Err(Failure::TimeLimit);
            }
            (self.heartbeat)();
            // Short slices keep time spent polling at a prompt out of the count.
            let until = if prompt.is_some() { deadline.min(self.elapsed() + FRAME) } else { deadline };
            let work = self.interpreter.machine().clock.work();
            let started = self.elapsed();
            let stop = self.interpreter.run(until);
            self.interpreter.take_notices();
            let machine = self.interpreter.machine_mut();
            // A player cannot buy time with |SPEED.
            machine.clock.set_speed(Speed::CPC);
            machine.clock.advance_to(started + (machine.clock.work() - work));
            machine.take_printed();
            machine.sound.take_writes();
            self.output.extend(machine.take_transcript());
            self.output.drain(..self.output.len().saturating_sub(KEPT_OUTPUT));
            match stop {
                _ if prompt
                    .is_some_and(|prompt| self.output.trim_ascii_end().ends_with(prompt.as_bytes())) =>
                {
                    return Ok(());
                }
                Stop::Paused => {}
                Stop::Sleeping { until } => machine.clock.advance_to(until.min(deadline)),
                Stop::WantsKey => return Err(Failure::WantsInput),
                Stop::Finished(Ending::Error(Diagnostic { code, line, .. })) => {
                    return Err(Failure::Error(code, line));
                }
                Stop::Finished(_) => return Ok(()),
            }
        }
        allowance.note_overrun();
        Err(Failure::OutOfTime(limit))
    }

    /// What has been printed since the last call.
    pub(super) fn take_output(&mut self) -> String {
        self.output
            .drain(..)
            .map(|code| if code == b'\n' { '\n' } else { charset::to_unicode(code) })
            .collect()
    }
}

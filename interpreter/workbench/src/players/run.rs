//! One run of a BASIC player, on a CPC of its own with a scratch disc. It is reached only through its
//! keyboard and its screen.

use std::fmt;
use std::ops::ControlFlow;

use locobas_basic::{Diagnostic, ErrorCode, Program};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::{FRAME, Micros, Speed};

use crate::driver::{Ended, Observer, Plan, Session, Step};
use crate::keywords;
use crate::time::to_seconds;

/// The bytes kept of the end of what a player prints.
const KEPT_OUTPUT: usize = 1 << 14;

/// Why a player gave no answer.
pub enum NoAnswer {
    Error(ErrorCode, Option<u16>),
    OutOfTime(Micros),
    TimeLimit,
    WantsInput,
    Silent,
}

impl fmt::Display for NoAnswer {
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

/// The end of what a player has printed.
#[derive(Default)]
struct Tail(String);

impl Observer for Tail {
    fn on_screen_text(&mut self, text: &str) {
        self.0.push_str(text);
        self.0.drain(..self.0.ceil_char_boundary(self.0.len().saturating_sub(KEPT_OUTPUT)));
    }
}

pub(super) struct Run {
    session: Session<Tail>,
    /// Why the program could not be loaded.
    load_error: Option<ErrorCode>,
}

impl Run {
    pub(super) fn new(program: &Program) -> Self {
        let mut interpreter = keywords::interpreter(Box::<MemoryDisc>::default());
        let load_error = interpreter.load(program).err();
        Self { session: Session::new(interpreter, Plan::run(), Tail::default()), load_error }
    }

    /// The CPC time since RUN.
    pub(super) fn elapsed(&self) -> Micros {
        self.session.now()
    }

    pub(super) fn type_keys(&mut self, keys: &str) {
        self.session.machine_mut().keyboard.script(keys.as_bytes());
    }

    /// Runs for a slice. It breaks when the program ends, or when `prompt` is the last thing printed.
    pub(super) fn step(
        &mut self,
        prompt: Option<&str>,
        deadline: Micros,
    ) -> ControlFlow<Result<(), NoAnswer>> {
        if let Some(code) = self.load_error {
            return ControlFlow::Break(Err(NoAnswer::Error(code, None)));
        }
        // Short slices keep time spent polling at a prompt out of the count.
        let until = if prompt.is_some() { deadline.min(self.elapsed() + FRAME) } else { deadline };
        ControlFlow::Break(match self.step_at_cpc_speed(until) {
            _ if prompt.is_some_and(|prompt| self.session.observer().0.trim_end().ends_with(prompt)) => {
                Ok(())
            }
            Step::Continue | Step::Held => return ControlFlow::Continue(()),
            Step::Sleep(until) => {
                self.session.wait_until(until.min(deadline));
                return ControlFlow::Continue(());
            }
            Step::WantsKey => Err(NoAnswer::WantsInput),
            Step::Over(Ended::Error(Diagnostic { code, line, .. })) => Err(NoAnswer::Error(code, line)),
            Step::Over(_) => Ok(()),
        })
    }

    /// All work is charged as a CPC's, so a player cannot buy time with |SPEED.
    fn step_at_cpc_speed(&mut self, until: Micros) -> Step {
        let (started, work) = (self.elapsed(), self.session.machine().clock.work());
        let step = self.session.step(until);
        let clock = &mut self.session.machine_mut().clock;
        clock.set_speed(Speed::CPC);
        clock.advance_to(started + (clock.work() - work));
        step
    }

    /// What has been printed since the last call.
    pub(super) fn take_output(&mut self) -> String {
        std::mem::take(&mut self.session.observer_mut().0)
    }
}

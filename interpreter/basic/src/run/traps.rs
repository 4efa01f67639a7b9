//! Errors: ON ERROR and RESUME, the messages, and where CONT goes on from.

use locobas_machine::charset;

use super::{Ending, Flow, Waiting};
use crate::basic_error::{BasicError, Diagnostic, Fallible};
use crate::compile::Site;
use crate::error::ErrorCode;
use crate::number::{MathError, MathResult};
use crate::program::executed_lines;
use crate::run::prompt::DIRECT_START;
use crate::syntax::list::{column, list};
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::tree::Position;
use crate::{Interpreter, cost};

/// A host that never collects notices must not make them pile up.
const MOST_NOTICES: usize = 64;

/// In DERR, this says that the disc system has printed its own message.
const ALREADY_REPORTED: u8 = 0x80;

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Traps {
    /// The line of ON ERROR GOTO.
    pub(crate) handler: Option<Position>,
    /// ERR.
    pub(crate) number: u8,
    /// Where it happened. ERL looks the line up afresh, and so follows a RENUM.
    blamed: Position,
    /// The error that is being handled, from when the handler is entered until RESUME.
    pub(crate) handling: Option<Trapped>,
    /// Where CONT goes.
    pub(crate) continuation: Option<Position>,
    /// Set while the rest of a line runs under the number of another.
    pub(super) misnumbered: Option<Misnumbered>,
}

/// RESUME takes the CPC's current line from ERL. After an error in DATA, that is not the line where execution
/// goes on, so further errors are blamed on the DATA until the next line starts.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Misnumbered {
    /// How far execution has got in the line.
    reached: Position,
    blamed: Position,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Trapped {
    pub(crate) error: BasicError,
    pub(crate) statement: Position,
}

impl Interpreter {
    /// The result of an operation on reals. With no handler set, overflow and division by zero only warn.
    #[inline]
    pub(crate) fn checked(&mut self, result: MathResult) -> Fallible<f64> {
        match result {
            Ok(value) => Ok(value),
            Err(MathError::Overflow(value)) => self.warn(ErrorCode::Overflow).map(|()| value),
            Err(MathError::DivisionByZero(value)) => self.warn(ErrorCode::DivisionByZero).map(|()| value),
            Err(MathError::ImproperArgument) => Err(ErrorCode::ImproperArgument.into()),
        }
    }

    #[cold]
    pub(crate) fn warn(&mut self, code: ErrorCode) -> Fallible<()> {
        if self.traps.handler.is_some() {
            return Err(code.into());
        }
        let selected = self.machine.select_stream(0);
        self.print_to_screen(code.message().as_bytes());
        self.print_to_screen(b"\r\n");
        self.machine.select_stream(selected);
        Ok(())
    }

    #[cold]
    pub(super) fn raise(&mut self, mut error: BasicError, site: Site) {
        if self.machine.is_in_machine_code() {
            return self.follow(Flow::Wait(Waiting::Error(error, site)));
        }
        // An error in the body of a function is blamed on the call.
        if self.is_in_function()
            && let Some(line) = error.0.at.take().and_then(|at| self.line_at(at))
        {
            let cause = error.0.hint.as_deref().map_or(String::new(), |hint| format!(": {hint}"));
            error.0.hint = Some(format!("the error is in the DEF FN of line {line}{cause}"));
        }
        if let Some(Misnumbered { reached, blamed }) = self.traps.misnumbered.take()
            && self.is_same_line(reached, error.0.at.unwrap_or(site.at))
        {
            error.0.at = Some(blamed);
            error.0.hint = self.line_at(reached).map(|line| {
                format!("the error is in line {line}, which RESUME entered under this line's number")
            });
        }
        let (error, statement) = (error.at(site.at), self.links.owner(site.start));
        (self.traps.number, self.traps.blamed) = (error.0.code.number(), error.0.at.unwrap_or(site.at));
        let line = self.error_line();
        if statement >= PROGRAM_START {
            self.traps.continuation = Some(statement);
        }
        match self.traps.handler {
            Some(handler) if line.is_some() && self.traps.handling.is_none() => {
                if error.0.always_reported {
                    self.notify(&error);
                }
                self.traps.handling = Some(Trapped { error, statement });
                self.charge(cost::TRAP);
                self.jump(handler);
                self.request_poll();
            }
            _ => self.report(&error),
        }
    }

    /// Notes that RESUME or RESUME NEXT goes back to the statement that failed.
    pub(crate) fn resume_in_line(&mut self, statement: Position) {
        if !self.is_same_line(statement, self.traps.blamed) {
            self.traps.misnumbered = Some(Misnumbered { reached: statement, blamed: self.traps.blamed });
            self.request_poll();
        }
    }

    /// Whether the statement at `start` is still part of a line that runs under the number of another.
    pub(super) fn is_misnumbered(&mut self, start: Position) -> bool {
        let state = self.traps.misnumbered.take();
        let state = state.filter(|state| state.reached <= start && self.is_same_line(state.reached, start));
        self.traps.misnumbered = state.map(|state| Misnumbered { reached: start, ..state });
        state.is_some()
    }

    pub(crate) fn is_same_line(&mut self, first: Position, second: Position) -> bool {
        let tokens = self.memory.tokens(&self.machine.ram);
        self.links.header_at(first, tokens) == self.links.header_at(second, tokens)
    }

    /// ERL.
    pub(crate) fn error_line(&mut self) -> Option<u16> {
        self.line_at(self.traps.blamed)
    }

    /// Stops with the CPC's message.
    pub(crate) fn report(&mut self, error: &BasicError) {
        self.traps.handling = None;
        let diagnostic = self.diagnose(error);
        if diagnostic.code != ErrorCode::BrokenIn || self.machine.files.last_error & ALREADY_REPORTED == 0 {
            self.announce(diagnostic.code.message(), diagnostic.line);
        }
        if diagnostic.line.is_some() {
            self.hold_sound();
        }
        self.finish(Ending::Error(diagnostic));
    }

    /// Stops at a break or a STOP, in the statement at `position`.
    pub(crate) fn break_in(&mut self, position: Position, continuation: Option<Position>) -> Flow {
        let line = self.line_at(position);
        self.announce("Break", line);
        if line.is_some() {
            self.traps.continuation = continuation;
            self.hold_sound();
        }
        Flow::Finish(Ending::Ready)
    }

    pub(crate) fn announce(&mut self, message: &str, line: Option<u16>) {
        self.turn_display_on();
        self.print_to_screen(message.as_bytes());
        if let Some(line) = line {
            self.print_to_screen(format!(" in {line}").as_bytes());
        }
    }

    /// Tells the host of something that does not end the command.
    pub(crate) fn notify(&mut self, error: &BasicError) {
        if self.notices.len() < MOST_NOTICES {
            let diagnostic = self.diagnose(error);
            self.notices.push(diagnostic);
        }
    }

    fn diagnose(&self, error: &BasicError) -> Diagnostic {
        let (code, at) = (self.tokens().0, usize::from(error.0.at.unwrap_or(DIRECT_START)));
        let start = usize::from(PROGRAM_START);
        let line = executed_lines(&code[start..]).take_while(|line| start + line.start <= at).last();
        let (label, tokens, offset) = match &line {
            Some(line) => {
                (format!("{} ", line.number), line.tokens, at.saturating_sub(start + line.tokens_start()))
            }
            None => (String::new(), self.direct_command(), at.saturating_sub(DIRECT_START.into())),
        };
        let may_be_typo = matches!(error.0.code, ErrorCode::SyntaxError | ErrorCode::LineDoesNotExist);
        let (offset, hint) =
            match may_be_typo.then(|| crate::check::hint(self.commands(), tokens, offset)).flatten() {
                Some((offset, hint)) => (offset, Some(hint)),
                None => (offset, error.0.hint.clone()),
            };
        Diagnostic {
            code: error.0.code,
            line: line.map(|line| line.number),
            column: label.len() + column(tokens, offset),
            source: label.chars().chain(list(tokens).into_iter().map(charset::to_unicode)).collect(),
            hint,
        }
    }

    /// The end of the program, or of the direct command.
    pub(super) fn run_out(&mut self) -> Fallible<()> {
        if self.site().start >= PROGRAM_START {
            self.traps.continuation = None;
            if self.traps.handling.is_some() {
                return Err(ErrorCode::ResumeMissing.into());
            }
            self.close_files()?;
        }
        self.finish(Ending::Ready);
        Ok(())
    }
}

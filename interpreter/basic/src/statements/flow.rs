//! Stopping and going on: END, STOP, CONT, error handling, CLEAR and TRON.

use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::cost::Walk;
use crate::error::ErrorCode;
use crate::run::Ending;
use crate::run::Flow;
use crate::syntax::scan::PROGRAM_START;
use crate::syntax::token::Token;
use crate::syntax::tree::Position;

/// The statement after the present one, if the program has any more.
fn following(basic: &Interpreter) -> Option<Position> {
    let code = basic.tokens();
    let end = code.end_of_statement(basic.site().start).value;
    if code.token(end).0 == Token::Colon { Some(end) } else { code.next_line(end) }
}

pub(super) fn end(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    if basic.site().start >= PROGRAM_START {
        basic.traps.continuation = following(basic);
    }
    basic.close_files()?;
    Ok(Flow::Finish(Ending::Ready))
}

pub(super) fn stop(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    Ok(basic.break_in(basic.site().start, following(basic)))
}

pub(super) fn cont(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    let position = basic.traps.continuation.ok_or(ErrorCode::CannotContinue)?;
    basic.resume_sound();
    Ok(Flow::Goto(position))
}

pub(super) fn error(_: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    Err(ErrorCode::from_number(arguments.byte(0)).into())
}

pub(super) fn on_error(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.traps.handler = Some(arguments.word(0));
    Ok(Flow::Next)
}

/// Inside the handler, this lets the error that it is handling take its course.
pub(super) fn on_error_off(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.traps.handler = None;
    if let Some(trapped) = basic.traps.handling.take() {
        basic.report(&trapped.error);
    }
    Ok(Flow::Next)
}

/// Leaves the handler, and gives the statement that failed.
fn failed_statement(basic: &mut Interpreter) -> Fallible<Position> {
    let trapped = basic.traps.handling.take().ok_or(ErrorCode::UnexpectedResume)?;
    basic.traps.number = 0;
    Ok(trapped.statement)
}

pub(super) fn resume(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let statement = failed_statement(basic)?;
    if let Some(line) = arguments.optional(0) {
        return Ok(Flow::Goto(line as Position));
    }
    basic.resume_in_line(statement);
    Ok(Flow::Goto(statement))
}

pub(super) fn resume_next(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    let statement = failed_statement(basic)?;
    basic.resume_in_line(statement);
    let end = basic.tokens().end_of_statement(statement);
    basic.charge(Walk::Skip.over(basic.tokens(), end.passed));
    Ok(Flow::Goto(end.value))
}

pub(super) fn clear(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.clear();
    Ok(Flow::Next)
}

fn trace(basic: &mut Interpreter, on: bool) -> Fallible<Flow> {
    basic.tracing = on;
    basic.request_poll();
    Ok(Flow::Next)
}

pub(super) fn tron(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    trace(basic, true)
}

pub(super) fn troff(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    trace(basic, false)
}

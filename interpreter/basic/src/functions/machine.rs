//! Functions that ask the machine, or BASIC itself, how things stand.

use locobas_machine::TICK;
use locobas_machine::keyboard::{BREAK_MARK, ESCAPE};

use crate::Interpreter;
use crate::basic_error::{BasicError, Fallible};
use crate::builtin::{Argument, Arguments};
use crate::error::ErrorCode;
use crate::statements::graphics::point;
use crate::statements::sound::channel;
use crate::syntax::token::Type;

pub(super) fn peek(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.memory.peek(arguments.word(0), &basic.machine.ram).into())
}

/// `@`. A string gets its own copy of any literal first, since it may now be POKEd.
pub(crate) fn address(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let place = arguments.place(0);
    let unset = || {
        BasicError::new(ErrorCode::ImproperArgument, "a variable has no address until it is given a value")
    };
    let address = basic.memory.address_of(place).ok_or_else(unset)?;
    if place.of_type == Type::String {
        basic.memory.move_to_heap(place.slot, &mut basic.machine.ram)?;
    }
    Ok(address.into())
}

pub(super) fn fre(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    if let Argument::Text(_) = arguments.get(0) {
        basic.memory.collect_garbage(&mut basic.machine.ram);
        basic.charge_for_collection();
    }
    Ok(basic.memory.free().into())
}

pub(super) fn himem(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(basic.memory.himem().into())
}

pub(super) fn inp(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.input(arguments.integer(0).cast_unsigned()).into())
}

/// The counter has 32 bits, which last 165 days.
pub(super) fn time(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(((basic.now() / TICK) as u32).into())
}

pub(super) fn remain(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.stop_timer(arguments.byte(0)).into())
}

pub(super) fn err(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(basic.traps.number.into())
}

pub(super) fn erl(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(basic.error_line().unwrap_or(0).into())
}

pub(super) fn derr(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.files.last_error.into())
}

pub(super) fn eof(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(if basic.machine.files.peek_byte().is_none() { -1.0 } else { 0.0 })
}

/// ESC is never a character here, and one that is asking for a break is left to do so.
pub(super) fn inkey_string(basic: &mut Interpreter, _: &Arguments) -> Fallible<Vec<u8>> {
    if basic.machine.keyboard.break_requested() {
        return Ok(Vec::new());
    }
    let key = basic.machine.read_character();
    if key.is_none() {
        basic.miss_key();
    }
    if basic.machine.keyboard.break_requested() {
        basic.request_poll();
    }
    Ok(key.filter(|&key| key != ESCAPE && key != BREAK_MARK).into_iter().collect())
}

pub(super) fn inkey(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.keyboard.test_key(arguments.byte(0)).map_or(-1.0, f64::from))
}

pub(super) fn joy(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.keyboard.joystick(arguments.byte(0)).into())
}

pub(super) fn sq(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let now = basic.now();
    Ok(basic.machine.sound.check(now, channel(arguments.integer(0))?).into())
}

pub(super) fn pos(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.on_stream(arguments.byte(0), |basic| basic.column()).into())
}

pub(super) fn vpos(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.on_stream(arguments.byte(0), |basic| basic.machine.position().1).into())
}

pub(super) fn copychr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    Ok(basic.on_stream(arguments.byte(0), |basic| basic.machine.copy_character()).into_iter().collect())
}

pub(super) fn xpos(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.graphics_cursor().x.into())
}

pub(super) fn ypos(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.graphics_cursor().y.into())
}

pub(super) fn test(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.machine.test(point(arguments)).into())
}

pub(super) fn testr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let point = basic.machine.graphics_cursor().moved(point(arguments));
    Ok(basic.machine.test(point).into())
}

//! Functions that ask the machine, or BASIC itself, how things stand.

use locobas_machine::Point;
use locobas_machine::keyboard::{BREAK_MARK, ESCAPE};

use crate::Interpreter;
use crate::basic_error::{BasicError, Fallible};
use crate::builtin::{Argument, Arguments};
use crate::error::ErrorCode;
use crate::memory::Place;
use crate::run::patches::*;
use crate::statements::graphics::point;
use crate::statements::sound::channel;
use crate::syntax::token::Type;

pub(super) fn peek(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let address = arguments.word(0);
    let peek = |basic: &mut Interpreter| basic.memory.peek(address, &basic.machine.ram);
    Ok(if Interpreter::is_firmwares(address) { basic.touch_firmware(peek) } else { peek(basic) }.into())
}

/// `@`.
pub(crate) fn address(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.variable_address(arguments.place(0))?.into())
}

impl Interpreter {
    /// A string gets its own copy of any literal first, since it may now be POKEd.
    pub(crate) fn variable_address(&mut self, place: Place) -> Fallible<u16> {
        let unset = || {
            BasicError::new(
                ErrorCode::ImproperArgument,
                "a variable has no address until it is given a value",
            )
        };
        let address = self.memory.address_of(place).ok_or_else(unset)?;
        if place.of_type == Type::String {
            self.memory.move_to_heap(place.slot, &mut self.machine.ram)?;
        }
        Ok(address)
    }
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
    Ok(basic.machine.poll_port(arguments.integer(0).cast_unsigned()).into())
}

/// The counter has 32 bits, which last 165 days.
pub(super) fn time(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    let patched = basic
        .ask_patch(KL_TIME_PLEASE, Inputs::none())
        .map(|it| u32::from(it.de()) << 16 | u32::from(it.hl()));
    Ok(patched.unwrap_or_else(|| basic.machine.ticks()).into())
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
    Ok(if basic.is_at_end_of_file()? { -1.0 } else { 0.0 })
}

/// ESC is never a character here, and one that is asking for a break is left to do so.
pub(super) fn inkey_string(basic: &mut Interpreter, _: &Arguments) -> Fallible<Vec<u8>> {
    if basic.machine.keyboard.break_requested() {
        return Ok(Vec::new());
    }
    let patched = basic.ask_patch(KM_READ_CHAR, Inputs::none()).map(|it| it.carry().then_some(it.a));
    let key = patched.unwrap_or_else(|| basic.machine.read_character());
    if key.is_none() {
        basic.miss_key();
    }
    if basic.machine.keyboard.break_requested() {
        basic.request_poll();
    }
    Ok(key.filter(|&key| key != ESCAPE && key != BREAK_MARK).into_iter().collect())
}

pub(super) fn inkey(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let key = arguments.byte(0);
    let patched = basic.ask_patch(KM_TEST_KEY, Inputs::a(key)).map(|it| (!it.zero()).then_some(it.c));
    Ok(patched.unwrap_or_else(|| basic.machine.keyboard.test_key(key)).map_or(-1.0, f64::from))
}

pub(super) fn joy(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let stick = arguments.byte(0);
    let patched =
        basic.ask_patch(KM_GET_JOYSTICK, Inputs::none()).map(|it| if stick == 0 { it.h } else { it.l });
    Ok(patched.unwrap_or_else(|| basic.machine.keyboard.joystick(stick)).into())
}

pub(super) fn sq(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let (now, channel) = (basic.now(), channel(arguments.integer(0))?);
    let patched = basic.ask_patch(SOUND_CHECK, Inputs::a(arguments.byte(0))).map(|it| it.a);
    Ok(patched.unwrap_or_else(|| basic.machine.sound.check(now, channel)).into())
}

pub(super) fn pos(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.on_stream(arguments.byte(0), |basic| basic.column()).into())
}

pub(super) fn vpos(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(basic.on_stream(arguments.byte(0), |basic| basic.position().1).into())
}

pub(super) fn copychr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Vec<u8>> {
    let read = |basic: &mut Interpreter| {
        let patched = basic.ask_patch(TXT_RD_CHAR, Inputs::none()).map(|it| it.carry().then_some(it.a));
        patched.unwrap_or_else(|| basic.machine.copy_character())
    };
    Ok(basic.on_stream(arguments.byte(0), read).into_iter().collect())
}

fn graphics_cursor(basic: &mut Interpreter) -> Point {
    match basic.ask_patch(GRA_ASK_CURSOR, Inputs::none()) {
        Some(it) => Point { x: it.de().cast_signed(), y: it.hl().cast_signed() },
        None => basic.machine.graphics_cursor(),
    }
}

pub(super) fn xpos(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(graphics_cursor(basic).x.into())
}

pub(super) fn ypos(basic: &mut Interpreter, _: &Arguments) -> Fallible<f64> {
    Ok(graphics_cursor(basic).y.into())
}

pub(super) fn test(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    Ok(ink_at(basic, GRA_TEST_ABSOLUTE, point(arguments), point(arguments)))
}

pub(super) fn testr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<f64> {
    let target = basic.machine.graphics_cursor().moved(point(arguments));
    Ok(ink_at(basic, GRA_TEST_RELATIVE, point(arguments), target))
}

/// The ink at `target`, which `entry` finds from the point that was `given`.
fn ink_at(basic: &mut Interpreter, entry: u16, given: Point, target: Point) -> f64 {
    basic.ask_patch(entry, Inputs::point(given)).map_or_else(|| basic.machine.test(target), |it| it.a).into()
}

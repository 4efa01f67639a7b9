//! The text screen and its colours. The compiler has selected the stream.

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;

pub(super) fn mode(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.set_mode(arguments.byte(0));
    Ok(Flow::Next)
}

pub(super) fn cls(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.machine.clear_window();
    Ok(Flow::Next)
}

pub(super) fn locate(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.locate(arguments.byte(0), arguments.byte(1));
    Ok(Flow::Next)
}

pub(super) fn pen(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(0) {
        basic.machine.set_pen(ink);
    }
    if let Some(transparent) = arguments.switch(1) {
        basic.machine.set_transparent(transparent);
    }
    Ok(Flow::Next)
}

pub(super) fn paper(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.set_paper(arguments.byte(0));
    Ok(Flow::Next)
}

pub(super) fn ink(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let first = arguments.byte(1);
    basic.machine.set_ink(arguments.byte(0), first, arguments.optional_byte(2).unwrap_or(first));
    Ok(Flow::Next)
}

pub(super) fn border(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let first = arguments.byte(0);
    basic.machine.set_border(first, arguments.optional_byte(1).unwrap_or(first));
    Ok(Flow::Next)
}

pub(super) fn speed_ink(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.set_flashing(arguments.byte(0), arguments.byte(1));
    Ok(Flow::Next)
}

pub(super) fn window(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let [left, right, top, bottom] = std::array::from_fn(|index| arguments.byte(index));
    basic.machine.set_window(left, right, top, bottom);
    Ok(Flow::Next)
}

pub(super) fn window_swap(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.swap_streams(arguments.byte(0), arguments.byte(1));
    Ok(Flow::Next)
}

pub(super) fn cursor(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(on) = arguments.switch(0) {
        basic.machine.set_system_cursor(on);
    }
    if let Some(on) = arguments.switch(1) {
        basic.machine.set_user_cursor(on);
    }
    Ok(Flow::Next)
}

pub(super) fn tag(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.machine.set_tag(true);
    Ok(Flow::Next)
}

pub(super) fn tagoff(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.machine.set_tag(false);
    Ok(Flow::Next)
}

pub(super) fn symbol(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let code = arguments.byte(0);
    if !basic.machine.define_glyph(code, std::array::from_fn(|row| arguments.byte(row + 1))) {
        return Err(BasicError::new(
            ErrorCode::ImproperArgument,
            format!("this needs SYMBOL AFTER {code} first"),
        ));
    }
    Ok(Flow::Next)
}

pub(super) fn symbol_after(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.define_glyphs_from(arguments.word(0))?;
    Ok(Flow::Next)
}

//! The text screen and its colours. The compiler has selected the stream.

use locobas_machine::Machine;

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;
use crate::run::patches::*;

pub(super) fn mode(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let mode = arguments.byte(0);
    basic.firmware(SCR_SET_MODE, Inputs::a(mode), |machine| machine.set_mode(mode));
    Ok(Flow::Next)
}

pub(super) fn cls(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.firmware(TXT_CLEAR_WINDOW, Inputs::none(), Machine::clear_window);
    Ok(Flow::Next)
}

pub(super) fn locate(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (column, row) = (arguments.byte(0), arguments.byte(1));
    basic.firmware(TXT_SET_CURSOR, Inputs::none().h_l(column, row), |machine| machine.locate(column, row));
    Ok(Flow::Next)
}

pub(super) fn pen(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(0) {
        basic.firmware(TXT_SET_PEN, Inputs::a(ink), |machine| machine.set_pen(ink));
    }
    if let Some(transparent) = arguments.switch(1) {
        basic.firmware(TXT_SET_BACK, Inputs::switch(transparent), |machine| {
            machine.set_transparent(transparent)
        });
    }
    Ok(Flow::Next)
}

pub(super) fn paper(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let ink = arguments.byte(0);
    basic.firmware(TXT_SET_PAPER, Inputs::a(ink), |machine| machine.set_paper(ink));
    Ok(Flow::Next)
}

pub(super) fn ink(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let first = arguments.byte(1);
    let (ink, second) = (arguments.byte(0), arguments.optional_byte(2).unwrap_or(first));
    basic.firmware(SCR_SET_INK, Inputs::a(ink).b_c(first, second), |machine| {
        machine.set_ink(ink, first, second)
    });
    Ok(Flow::Next)
}

pub(super) fn border(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let first = arguments.byte(0);
    let second = arguments.optional_byte(1).unwrap_or(first);
    basic.firmware(SCR_SET_BORDER, Inputs::none().b_c(first, second), |machine| {
        machine.set_border(first, second)
    });
    Ok(Flow::Next)
}

pub(super) fn speed_ink(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (first, second) = (arguments.byte(0), arguments.byte(1));
    basic.firmware(SCR_SET_FLASHING, Inputs::none().h_l(first, second), |machine| {
        machine.set_flashing(first, second)
    });
    Ok(Flow::Next)
}

pub(super) fn window(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let [left, right, top, bottom] = std::array::from_fn(|index| arguments.byte(index));
    let edges = Inputs::none()
        .h_l(left.wrapping_sub(1), top.wrapping_sub(1))
        .d_e(right.wrapping_sub(1), bottom.wrapping_sub(1));
    basic.firmware(TXT_WIN_ENABLE, edges, |machine| machine.set_window(left, right, top, bottom));
    Ok(Flow::Next)
}

pub(super) fn window_swap(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (one, other) = (arguments.byte(0), arguments.byte(1));
    basic.firmware(TXT_SWAP_STREAMS, Inputs::none().b_c(one, other), |machine| {
        machine.swap_streams(one, other)
    });
    Ok(Flow::Next)
}

pub(super) fn cursor(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(on) = arguments.switch(0) {
        basic.firmware(if on { TXT_CUR_ON } else { TXT_CUR_OFF }, Inputs::none(), |machine| {
            machine.set_system_cursor(on)
        });
    }
    if let Some(on) = arguments.switch(1) {
        basic.firmware(if on { TXT_CUR_ENABLE } else { TXT_CUR_DISABLE }, Inputs::none(), |machine| {
            machine.set_user_cursor(on)
        });
    }
    Ok(Flow::Next)
}

pub(super) fn tag(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.firmware(TXT_SET_GRAPHIC, Inputs::switch(true), |machine| machine.set_tag(true));
    Ok(Flow::Next)
}

pub(super) fn tagoff(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.firmware(TXT_SET_GRAPHIC, Inputs::switch(false), |machine| machine.set_tag(false));
    Ok(Flow::Next)
}

pub(super) fn symbol(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let code = arguments.byte(0);
    let glyph = std::array::from_fn(|row| arguments.byte(row + 1));
    let patched = basic.ask_patch_with_block(TXT_SET_MATRIX, Inputs::a(code), &glyph).map(|it| it.carry());
    if !patched.unwrap_or_else(|| basic.machine.define_glyph(code, glyph)) {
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

//! What the keys type, and how they repeat.

use locobas_machine::keyboard::Modifier;

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;
use crate::run::patches::*;

pub(super) fn key(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (code, text) = (arguments.byte(0), basic.bytes(arguments.text(1)));
    let inputs = Inputs::none().b_c(code, text.len() as u8);
    let patched = basic.ask_patch_with_block(KM_SET_EXPAND, inputs, &text).map(|it| it.carry());
    if !patched.unwrap_or_else(|| basic.machine.keyboard.set_expansion(code, &text)) {
        let hint = "the keys are 0 to 31, or 128 to 159, and share 120 characters";
        return Err(BasicError::new(ErrorCode::ImproperArgument, hint));
    }
    Ok(Flow::Next)
}

pub(super) fn key_def(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (key, repeats) = (arguments.byte(0), arguments.byte(1) == 1);
    basic.firmware(KM_SET_REPEAT, Inputs::a(key).b_c(if repeats { 0xFF } else { 0 }, key), |machine| {
        machine.keyboard.set_repeats(key, repeats)
    });
    let tables = [
        (KM_SET_TRANSLATE, Modifier::Plain),
        (KM_SET_SHIFT, Modifier::Shift),
        (KM_SET_CONTROL, Modifier::Control),
    ];
    for (index, (entry, modifier)) in tables.into_iter().enumerate() {
        if let Some(code) = arguments.optional_byte(index + 2) {
            basic.firmware(entry, Inputs::a(key).b_c(code, key), |machine| {
                machine.keyboard.set_code(key, modifier, code)
            });
        }
    }
    Ok(Flow::Next)
}

pub(super) fn speed_key(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (delay, interval) = (arguments.byte(0), arguments.byte(1));
    basic.firmware(KM_SET_DELAY, Inputs::none().h_l(delay, interval), |machine| {
        machine.keyboard.set_repeat_speed(delay, interval)
    });
    Ok(Flow::Next)
}

pub(super) fn clear_input(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.firmware(KM_FLUSH, Inputs::none(), |machine| machine.keyboard.clear_input());
    Ok(Flow::Next)
}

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
    let machine = &mut basic.machine;
    if !machine.keyboard.set_expansion(arguments.byte(0), arguments.text(1).bytes(&machine.ram)) {
        let hint = "the keys are 0 to 31, or 128 to 159, and share 120 characters";
        return Err(BasicError::new(ErrorCode::ImproperArgument, hint));
    }
    Ok(Flow::Next)
}

pub(super) fn key_def(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (keyboard, key) = (&mut basic.machine.keyboard, arguments.byte(0));
    keyboard.set_repeats(key, arguments.byte(1) == 1);
    for (index, modifier) in [Modifier::Plain, Modifier::Shift, Modifier::Control].into_iter().enumerate() {
        if let Some(code) = arguments.optional_byte(index + 2) {
            keyboard.set_code(key, modifier, code);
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

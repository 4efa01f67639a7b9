//! Assumptions up the subroutines that timers, sound queues and the break key call.

use super::sound::channel;
use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::run::Event;
use crate::run::Flow;

fn timer(basic: &mut Interpreter, arguments: &Arguments, repeats: bool) -> Fallible<Flow> {
    let number = arguments.byte(2);
    basic.start_timer(number, arguments.word(1), repeats);
    basic.events.set_handler(Event::Timer(number), Some(arguments.word(0)));
    Ok(Flow::Next)
}

pub(super) fn after(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    timer(basic, arguments, false)
}

pub(super) fn every(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    timer(basic, arguments, true)
}

pub(super) fn di(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.events.set_enabled(false);
    Ok(Flow::Next)
}

pub(super) fn ei(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.events.set_enabled(true);
    basic.request_poll();
    Ok(Flow::Next)
}

pub(super) fn on_sq(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (channel, now) = (channel(arguments.integer(1))?, basic.now());
    basic.events.set_handler(Event::Queue(channel), Some(arguments.word(0)));
    basic.machine.sound.arm(now, channel);
    basic.request_poll();
    Ok(Flow::Next)
}

/// ON BREAK GOSUB, and with no line ON BREAK STOP.
pub(super) fn on_break(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.events.set_handler(Event::Break, arguments.optional(0).map(|line| line as u16));
    basic.allow_break(true);
    Ok(Flow::Next)
}

pub(super) fn on_break_cont(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.allow_break(false);
    Ok(Flow::Next)
}

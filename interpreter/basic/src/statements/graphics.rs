//! Points, lines and fills.

use locobas_machine::{Machine, Point};

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;

/// The least memory that FILL will work in.
const FILL_BUFFER: u16 = 29;

pub(crate) fn point(arguments: &Arguments) -> Point {
    Point { x: arguments.integer(0), y: arguments.integer(1) }
}

/// The ink and the ink mode stay in force.
fn act(
    machine: &mut Machine,
    arguments: &Arguments,
    to: Point,
    action: fn(&mut Machine, Point),
) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(2) {
        machine.set_graphics_pen(ink);
    }
    if let Some(mode) = arguments.optional_byte(3) {
        machine.set_ink_mode(mode);
    }
    action(machine, to);
    Ok(Flow::Next)
}

fn act_by(machine: &mut Machine, arguments: &Arguments, action: fn(&mut Machine, Point)) -> Fallible<Flow> {
    act(machine, arguments, machine.graphics_cursor().moved(point(arguments)), action)
}

pub(super) fn move_to(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(&mut basic.machine, arguments, point(arguments), Machine::move_to)
}

pub(super) fn mover(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act_by(&mut basic.machine, arguments, Machine::move_to)
}

pub(super) fn plot(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(&mut basic.machine, arguments, point(arguments), Machine::plot)
}

pub(super) fn plotr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act_by(&mut basic.machine, arguments, Machine::plot)
}

pub(super) fn draw(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(&mut basic.machine, arguments, point(arguments), Machine::draw_to)
}

pub(super) fn drawr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act_by(&mut basic.machine, arguments, Machine::draw_to)
}

pub(super) fn origin(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let edge = |index| arguments.integer(index);
    match arguments.0.len() {
        2 => {}
        6 => basic.machine.set_graphics_window(edge(2), edge(3), edge(4), edge(5)),
        _ => return Err(BasicError::new(ErrorCode::SyntaxError, "a window needs all four of its edges")),
    }
    basic.machine.set_origin(point(arguments));
    Ok(Flow::Next)
}

pub(super) fn clg(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(0) {
        basic.machine.set_graphics_paper(ink);
    }
    basic.machine.clear_graphics();
    Ok(Flow::Next)
}

pub(super) fn fill(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.memory.collect_garbage(&mut basic.machine.ram);
    if basic.memory.free() < FILL_BUFFER {
        return Err(ErrorCode::MemoryFull.into());
    }
    basic.machine.fill(arguments.byte(0));
    Ok(Flow::Next)
}

pub(super) fn pen(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(0) {
        basic.machine.set_graphics_pen(ink);
    }
    if let Some(transparent) = arguments.switch(1) {
        basic.machine.set_graphics_transparent(transparent);
    }
    Ok(Flow::Next)
}

pub(super) fn paper(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.set_graphics_paper(arguments.byte(0));
    Ok(Flow::Next)
}

pub(super) fn mask(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(mask) = arguments.optional_byte(0) {
        basic.machine.set_mask(mask);
    }
    if let Some(drawn) = arguments.switch(1) {
        basic.machine.set_first_point(drawn);
    }
    Ok(Flow::Next)
}

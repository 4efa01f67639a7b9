//! Points, lines and fills.

use locobas_machine::{Machine, Point};

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;
use crate::run::patches::*;

/// The least memory that FILL will work in.
const FILL_BUFFER: u16 = 29;

pub(crate) fn point(arguments: &Arguments) -> Point {
    Point { x: arguments.integer(0), y: arguments.integer(1) }
}

/// Whether a statement's point is counted from the origin or from the graphics cursor.
#[derive(Clone, Copy, PartialEq)]
enum Base {
    Origin,
    Cursor,
}

/// The ink and the ink mode stay in force. `action` does what `entry` does, given the point from the origin.
#[inline]
fn act(
    basic: &mut Interpreter,
    arguments: &Arguments,
    base: Base,
    entry: u16,
    action: fn(&mut Machine, Point),
) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(2) {
        set_pen(basic, ink);
    }
    if let Some(mode) = arguments.optional_byte(3) {
        basic.firmware(SCR_ACCESS, Inputs::a(mode), |machine| machine.set_ink_mode(mode));
    }
    let point = point(arguments);
    basic.firmware(entry, Inputs::point(point), |machine| {
        action(machine, if base == Base::Cursor { machine.graphics_cursor().moved(point) } else { point });
    });
    Ok(Flow::Next)
}

fn set_pen(basic: &mut Interpreter, ink: u8) {
    basic.firmware(GRA_SET_PEN, Inputs::a(ink), |machine| machine.set_graphics_pen(ink));
}

fn set_paper(basic: &mut Interpreter, ink: u8) {
    basic.firmware(GRA_SET_PAPER, Inputs::a(ink), |machine| machine.set_graphics_paper(ink));
}

pub(super) fn move_to(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(basic, arguments, Base::Origin, GRA_MOVE_ABSOLUTE, Machine::move_to)
}

pub(super) fn mover(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(basic, arguments, Base::Cursor, GRA_MOVE_RELATIVE, Machine::move_to)
}

pub(super) fn plot(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(basic, arguments, Base::Origin, GRA_PLOT_ABSOLUTE, Machine::plot)
}

pub(super) fn plotr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(basic, arguments, Base::Cursor, GRA_PLOT_RELATIVE, Machine::plot)
}

pub(super) fn draw(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(basic, arguments, Base::Origin, GRA_LINE_ABSOLUTE, Machine::draw_to)
}

pub(super) fn drawr(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    act(basic, arguments, Base::Cursor, GRA_LINE_RELATIVE, Machine::draw_to)
}

pub(super) fn origin(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let edge = |index| arguments.integer(index);
    match arguments.0.len() {
        2 => {}
        6 if basic.is_patched(GRA_WIN_WIDTH) || basic.is_patched(GRA_WIN_HEIGHT) => {
            basic.run_patch(GRA_WIN_HEIGHT, Inputs::point(Point { x: edge(4), y: edge(5) }));
            basic.run_patch(GRA_WIN_WIDTH, Inputs::point(Point { x: edge(2), y: edge(3) }));
        }
        6 => basic.machine.set_graphics_window(edge(2), edge(3), edge(4), edge(5)),
        _ => return Err(BasicError::new(ErrorCode::SyntaxError, "a window needs all four of its edges")),
    }
    let origin = point(arguments);
    basic.firmware(GRA_SET_ORIGIN, Inputs::point(origin), |machine| machine.set_origin(origin));
    Ok(Flow::Next)
}

pub(super) fn clg(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(0) {
        set_paper(basic, ink);
    }
    basic.firmware(GRA_CLEAR_WINDOW, Inputs::none(), Machine::clear_graphics);
    Ok(Flow::Next)
}

pub(super) fn fill(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.memory.collect_garbage(&mut basic.machine.ram);
    if basic.memory.free() < FILL_BUFFER {
        return Err(ErrorCode::MemoryFull.into());
    }
    let (ink, buffer) = (arguments.byte(0), basic.memory.free_range());
    basic.firmware(GRA_FILL, Inputs::a(ink).hl(buffer.start).de(buffer.end - buffer.start), |machine| {
        machine.fill(ink)
    });
    Ok(Flow::Next)
}

pub(super) fn pen(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(ink) = arguments.optional_byte(0) {
        set_pen(basic, ink);
    }
    if let Some(transparent) = arguments.switch(1) {
        basic.firmware(GRA_SET_BACK, Inputs::switch(transparent), |machine| {
            machine.set_graphics_transparent(transparent)
        });
    }
    Ok(Flow::Next)
}

pub(super) fn paper(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    set_paper(basic, arguments.byte(0));
    Ok(Flow::Next)
}

pub(super) fn mask(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    if let Some(mask) = arguments.optional_byte(0) {
        basic.firmware(GRA_SET_LINE_MASK, Inputs::a(mask), |machine| machine.set_mask(mask));
    }
    if let Some(drawn) = arguments.switch(1) {
        basic.firmware(GRA_SET_FIRST, Inputs::switch(drawn), |machine| machine.set_first_point(drawn));
    }
    Ok(Flow::Next)
}

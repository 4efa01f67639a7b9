//! Statements that reach below BASIC: POKE, CALL, ports and frames; and the unit of angles.

use locobas_machine::Speed;
use locobas_machine::firmware::Call;

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::memory::address;
use crate::number::Angle;
use crate::program::Program;
use crate::run::Flow;
use crate::run::Waiting;
use crate::syntax::scan::PROGRAM_START;

/// The high byte of the port whose lowest bit is set during frame flyback.
const FLYBACK_PORT: u8 = 0xF5;

/// A CALL, with what the firmware sees of its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Routine {
    address: u16,
    count: u8,
    last: u16,
}

impl Interpreter {
    pub(crate) fn poke(&mut self, address: u16, byte: u8) {
        let changes_program = address < self.memory.program_end() && self.machine.ram[address] != byte;
        self.memory.poke(address, byte, &mut self.machine.ram);
        if changes_program {
            self.links.forget_lines();
            self.invalidate_code();
        }
    }

    /// Stores a program of the same length and layout as the one in memory.
    pub(super) fn overwrite_program(&mut self, program: &Program) {
        for (address, &byte) in (PROGRAM_START..self.memory.program_end()).zip(program.bytes()) {
            self.poke(address, byte);
        }
    }
}

pub(super) fn poke(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.poke(arguments.word(0), arguments.byte(1));
    Ok(Flow::Next)
}

pub(super) fn memory(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let glyphs = basic.machine.glyph_table().map(|table| table.address);
    basic.memory.set_himem(arguments.word(0), glyphs, &mut basic.machine.ram)?;
    Ok(Flow::Next)
}

pub(super) fn call(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let mut routine = Routine { address: arguments.word(0), count: 0, last: 0 };
    for index in 1..arguments.0.len() {
        routine.last = address(arguments.number(index))?;
        routine.count += 1;
    }
    enter(basic, routine)
}

pub(crate) fn enter(basic: &mut Interpreter, routine: Routine) -> Fallible<Flow> {
    let Routine { address, count, last } = routine;
    basic.request_poll();
    Ok(match basic.machine.call(address, count, last) {
        Call::Done | Call::Break => Flow::Next,
        Call::WaitForFrame => next_frame(basic),
        Call::WaitForKey => Flow::Wait(Waiting::Key(routine)),
        Call::Reset => basic.reset(),
        Call::MachineCode => return Err(machine_code(&format!("&{address:04X} is"))),
    })
}

/// Where a Z80 would take over.
pub(super) fn machine_code(subject: &str) -> BasicError {
    let hint = format!("{subject} machine code, which locobas cannot run: it has no Z80");
    BasicError::new(ErrorCode::ImproperArgument, hint).always_reported()
}

fn next_frame(basic: &Interpreter) -> Flow {
    Flow::Wait(Waiting::Until(basic.machine.clock.next_frame()))
}

pub(super) fn frame(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    Ok(next_frame(basic))
}

pub(super) fn out(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.output(arguments.word(0), arguments.byte(1));
    Ok(Flow::Next)
}

/// Only the flyback bit ever changes. Given a third argument, a CPC loses the mask and never returns.
pub(super) fn wait(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (port, mask) =
        (arguments.word(0), if arguments.optional(2).is_some() { 0 } else { arguments.byte(1) });
    let flyback = port.to_be_bytes()[0] == FLYBACK_PORT && mask & 1 == 1;
    // At full speed the clock stands still between slices, and could stand within a flyback.
    let is_still = flyback && basic.machine.clock.speed() == Speed::Max;
    Ok(match basic.machine.input(port) & mask {
        0 if !flyback => Flow::Wait(Waiting::Forever),
        0 => next_frame(basic),
        1 if is_still => next_frame(basic),
        _ => Flow::Next,
    })
}

pub(super) fn deg(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.angle = Angle::Degrees;
    Ok(Flow::Next)
}

pub(super) fn rad(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.angle = Angle::Radians;
    Ok(Flow::Next)
}

//! Statements that reach below BASIC: POKE, CALL, ports and frames; and the unit of angles.

use locobas_machine::Speed;
use locobas_machine::firmware::Call;

use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::number::Angle;
use crate::program::Program;
use crate::run::Flow;
use crate::run::Waiting;
use crate::run::patches::MC_WAIT_FLYBACK;
use crate::syntax::scan::PROGRAM_START;

/// The high byte of the port whose lowest bit is set during frame flyback.
const FLYBACK_PORT: u8 = 0xF5;

const KM_WAIT_CHAR: u16 = 0xBB06;
const KM_WAIT_KEY: u16 = 0xBB18;

/// A CALL of KM WAIT CHAR or KM WAIT KEY.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Routine {
    address: u16,
}

impl Interpreter {
    pub(crate) fn poke(&mut self, address: u16, byte: u8) {
        if Self::is_firmwares(address) {
            return self.touch_firmware(|basic| basic.memory.poke(address, byte, &mut basic.machine.ram));
        }
        let changes_program = address < self.memory.program_end() && self.machine.ram[address] != byte;
        self.memory.poke(address, byte, &mut self.machine.ram);
        if changes_program {
            self.note_program_changed();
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

/// BASIC does the entries that only wait itself, so that ESC and full speed treat them as its own waits.
pub(super) fn call(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    match arguments.word(0) {
        address @ (KM_WAIT_CHAR | KM_WAIT_KEY) if !basic.is_patched(address) => {
            enter(basic, Routine { address })
        }
        MC_WAIT_FLYBACK if !basic.is_patched(MC_WAIT_FLYBACK) => Ok(next_frame(basic)),
        address => basic.call_machine_code(address, &arguments.0[1..]),
    }
}

pub(crate) fn enter(basic: &mut Interpreter, routine: Routine) -> Fallible<Flow> {
    basic.request_poll();
    let must_wait = basic.machine.call(routine.address, 0, 0) == Call::WaitForKey;
    Ok(if must_wait { Flow::Wait(Waiting::Key(routine)) } else { Flow::Next })
}

fn next_frame(basic: &Interpreter) -> Flow {
    Flow::Wait(Waiting::Until(basic.machine.clock.next_frame()))
}

pub(super) fn frame(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    if basic.is_patched(MC_WAIT_FLYBACK) {
        basic.call_machine_code(MC_WAIT_FLYBACK, &[])
    } else {
        Ok(next_frame(basic))
    }
}

pub(super) fn out(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    basic.machine.output(arguments.word(0), arguments.byte(1));
    basic.review_machine();
    Ok(Flow::Next)
}

/// Only the flyback bit ever changes. Given a third argument, a CPC loses the mask and never returns.
pub(super) fn wait(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (port, mask) =
        (arguments.word(0), if arguments.optional(2).is_some() { 0 } else { arguments.byte(1) });
    let flyback = port.to_be_bytes()[0] == FLYBACK_PORT && mask & 1 == 1;
    // At full speed the clock stands still between slices, and could stand within a flyback.
    let is_still = flyback && basic.machine.clock.speed() == Speed::Max;
    Ok(match basic.machine.poll_port(port) & mask {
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

//! Running machine code: starting a call, and the loop that shares time between the Z80, its
//! interrupts and the routines that Rust serves.
//!
//! At speed 1 the processor's time is the clock's. At other speeds, code that only computes is
//! hastened as BASIC is. From the moment it uses a port or waits, it keeps a CPC's pace until it
//! returns, since what it does then depends on where the beam is.

use super::entries::{Context, Entry, INDIRECTIONS, MAIN_JUMPBLOCK, Next};
use super::indirections::NEXT_DEFERRED_CALL;
use super::kernel::{self, BUSY, RUN_SYNCHRONOUS_EVENTS, START_PROGRAM};
use super::{Bus, Registers};
use crate::hardware::cpu::CallState;
use crate::hardware::gate_array::{LOWER_ROM_OFF, ROMS_OFF, UPPER_ROM_OFF};
use crate::hardware::rom::{self, Rom};
use crate::{Machine, Micros, Speed, TICK};

/// The address in the BASIC ROM to which every call returns.
const RETURN_TO_BASIC: u16 = 0xF27D;
/// BASIC stacks a CALL's arguments from here down.
const BASIC_STACK: u16 = 0xBFFE;
const MC_BOOT_PROGRAM: u16 = 0xBD13;
const INTERRUPT_VECTOR: u16 = 0x38;
/// The most arguments that a CALL or an RSX can have.
const MOST_ARGUMENTS: usize = 32;

/// One call of [`Machine::run_code`] does no more work than this, nor goes round its loop more often.
const SLICE: Micros = 300_000;
const SLICE_STEPS: usize = 10_000;

/// Why [`Machine::run_code`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The call is over, and [`Machine::registers`] has its results.
    Returned,
    /// The time given was reached, or a slice of work is done.
    Paused,
    /// The code is ahead of the clock, which should now advance to this time.
    Sleeping(Micros),
    /// The firmware is waiting for a key, and there is none.
    WantsKey,
    /// The code has asked for [`Machine::reset`].
    Reset,
    /// The code needs something that is not there, which the text explains. The call must be abandoned.
    Stopped(String),
}

/// Starting and ending a call.
impl Machine {
    /// Whether machine code has been started and has yet to return.
    #[doc(hidden)]
    #[inline]
    pub fn is_in_machine_code(&self) -> bool {
        self.cpu.call.is_some()
    }

    /// Whether that code has started a program of its own in place of BASIC.
    #[doc(hidden)]
    pub fn has_left_basic(&self) -> bool {
        self.cpu.call.is_some_and(|call| call.has_left_basic)
    }

    /// Starts a CALL or an RSX, with the registers and the stack as BASIC sets them.
    #[doc(hidden)]
    pub fn begin_call(&mut self, address: u16, arguments: &[u16]) {
        let count = arguments.len().min(MOST_ARGUMENTS) as u8;
        let mut registers = Registers {
            a: count,
            b: MOST_ARGUMENTS as u8 - count,
            c: 0xFF,
            sp: BASIC_STACK,
            ..Registers::default()
        };
        for argument in &arguments[..count.into()] {
            registers.sp -= 2;
            self.ram.write(registers.sp, &argument.to_le_bytes());
        }
        (registers.ix, registers.iy) = (registers.sp, self.cpu.registers.iy);
        registers.set_de(arguments.last().copied().unwrap_or(address));
        // An indirection leads straight into the lower ROM.
        let state = if INDIRECTIONS.contains(&address) { UPPER_ROM_OFF } else { ROMS_OFF };
        self.begin(address, registers, state);
    }

    /// Starts a call of a jumpblock entry, as BASIC makes when a program has patched it.
    #[doc(hidden)]
    pub fn begin_entry(&mut self, address: u16, registers: Registers) {
        self.begin(address, Registers { sp: BASIC_STACK - 16, ..registers }, LOWER_ROM_OFF);
    }

    /// Starts on the calls that a pack [has noted](Self::noting_calls).
    #[doc(hidden)]
    pub fn begin_noted_calls(&mut self) {
        self.begin(
            NEXT_DEFERRED_CALL,
            Registers { sp: BASIC_STACK - 16, ..self.cpu.registers },
            UPPER_ROM_OFF,
        );
    }

    /// Starts loading the open binary file to `address` and running it, by way of the jumpblock.
    #[doc(hidden)]
    pub fn begin_boot(&mut self, address: u16) {
        self.ram.write(kernel::LOAD_ADDRESS, &address.to_le_bytes());
        let mut registers = Registers::default();
        registers.set_hl(kernel::BASICS_LOADER);
        self.begin_entry(MC_BOOT_PROGRAM, registers);
    }

    /// Whether a file that is loaded at `address` would cover the jumpblock or the stack. Such a file can take
    /// over from the routine that loads it, so RUN must [boot](Self::begin_boot) it as a CPC does.
    #[doc(hidden)]
    pub fn covers_firmware(address: u16, length: usize) -> bool {
        address <= BASIC_STACK && usize::from(address) + length > usize::from(*MAIN_JUMPBLOCK.start())
    }

    /// Starts serving the interrupts that [have fallen due](Self::next_interrupt) under BASIC.
    #[doc(hidden)]
    pub fn begin_interrupts(&mut self) {
        self.enter(Registers { pc: RETURN_TO_BASIC, sp: BASIC_STACK, ..self.cpu.registers });
    }

    /// Starts running the synchronous events that [are waiting](Self::has_synchronous_event).
    #[doc(hidden)]
    pub fn begin_synchronous_events(&mut self) {
        self.begin(
            RUN_SYNCHRONOUS_EVENTS,
            Registers { sp: BASIC_STACK, ..self.cpu.registers },
            UPPER_ROM_OFF,
        );
    }

    /// Starts the program at `address` in place of BASIC, as RUN does with a binary file.
    #[doc(hidden)]
    pub fn begin_program(&mut self, address: u16) {
        let mut registers = Registers { c: 0xFF, pc: START_PROGRAM, sp: BASIC_STACK, ..Registers::default() };
        registers.set_hl(address);
        self.enter(registers);
        self.set_rom_state(UPPER_ROM_OFF);
    }

    /// Gives up the call, and leaves the machine fit for BASIC.
    #[doc(hidden)]
    pub fn abandon_call(&mut self) {
        (self.cpu.is_halted, self.cpu.defers_interrupt) = (false, false);
        self.line_editor = None;
        self.set_rom_state(ROMS_OFF);
        self.repair_kernel();
        self.video.restore_standard_frame();
        self.screen.palette.note_overwritten();
        self.show_mode(self.mode());
        self.show_screen();
        self.leave();
    }

    fn begin(&mut self, address: u16, registers: Registers, rom_state: u8) {
        self.enter(Registers { pc: address, ..registers });
        let stack = [kernel::RESTORE_ROM_STATE, self.cpu.alternate.bc(), RETURN_TO_BASIC];
        self.cpu.registers.sp -= 6;
        self.ram.write(self.cpu.registers.sp, stack.map(u16::to_le_bytes).as_flattened());
        self.set_rom_state(rom_state);
    }

    fn enter(&mut self, registers: Registers) {
        self.catch_up();
        self.sync_work_area();
        self.cpu.call = Some(CallState { began: self.cpu.time, is_paced: false, has_left_basic: false });
        self.cpu.registers = registers;
        self.cpu.alternate.set_carry(false);
        self.cpu.enable_interrupts(true);
        self.set_rom_state(LOWER_ROM_OFF);
    }

    fn leave(&mut self) {
        self.cpu.call = None;
        self.set_rom_state(ROMS_OFF);
        self.select_rom(0);
        self.note_ticks_counted();
        self.sync_work_area();
    }
}

/// The loop.
impl Machine {
    /// Runs the call that has been started, until the machine time `until` or a reason to return sooner.
    #[doc(hidden)]
    pub fn run_code(&mut self, bus: &mut dyn Bus, until: Micros) -> Exit {
        let end = self.clock.work().saturating_add(SLICE);
        for _ in 0..SLICE_STEPS {
            if let Some(exit) = self.advance_code(bus, until, TICK) {
                return exit;
            }
            if self.clock.now() >= until || self.clock.work() >= end {
                break;
            }
        }
        Exit::Paused
    }

    /// Does one thing: an instruction, a firmware routine, taking an interrupt, or some of a wait.
    #[doc(hidden)]
    pub fn step_code(&mut self, bus: &mut dyn Bus, until: Micros) -> Exit {
        self.advance_code(bus, until, 0).unwrap_or(Exit::Paused)
    }

    /// Whether the processor's time passes as a CPC's does.
    #[inline]
    pub(crate) fn is_paced(&self) -> bool {
        self.clock.speed() == Speed::CPC || self.cpu.call.is_some_and(|call| call.is_paced)
    }

    pub(crate) fn keep_pace(&mut self) {
        if let Some(call) = &mut self.cpu.call {
            call.is_paced = true;
        }
    }

    /// Lets time pass that BASIC's and the firmware's costs already allow for. It moves the clock only
    /// if the processor has caught up with it.
    pub(crate) fn pass_time(&mut self, micros: Micros) {
        if self.is_paced() {
            self.cpu.time += micros;
        }
    }

    /// Runs instructions for `longest` at most, or does one other thing.
    fn advance_code(&mut self, bus: &mut dyn Bus, until: Micros, longest: Micros) -> Option<Exit> {
        if self.cpu.call.is_none() {
            return Some(Exit::Returned);
        }
        if self.cpu.time > self.clock.now() + TICK && self.clock.speed() != Speed::CPC {
            return Some(Exit::Sleeping(self.cpu.time));
        }
        self.video.advance(self.cpu.time, &self.ram);
        self.count_lost_ticks();
        let (pc, may_interrupt) = (self.cpu.registers.pc, self.video.is_interrupting() && self.cpu.iff1);
        let exit = if may_interrupt && !self.cpu.defers_interrupt {
            self.take_interrupt(bus);
            None
        } else if self.cpu.is_halted {
            self.keep_pace();
            let before = self.cpu.time;
            self.idle_until(until.max(before + 1));
            self.cpu.count_fetches((self.cpu.time - before) as u8);
            None
        } else if self.is_trap(pc) {
            self.cpu.defers_interrupt = false;
            self.serve_trap(bus, until)
        } else {
            self.run_instructions(bus, until, if may_interrupt { 0 } else { longest })
        };
        if self.clock.speed() == Speed::CPC {
            self.clock.charge(self.cpu.time.saturating_sub(self.clock.now()));
        }
        exit
    }

    fn run_instructions(&mut self, bus: &mut dyn Bus, until: Micros, longest: Micros) -> Option<Exit> {
        let room = if self.is_paced() { self.video.room() } else { Micros::MAX };
        let executed =
            self.execute(bus, longest.min(room).min(self.clock.work_at(until) - self.clock.work()));
        self.clock.charge(executed.micros);
        if executed.used_port {
            self.keep_pace();
        }
        if self.is_paced() {
            self.cpu.time += executed.micros;
        } else {
            self.idle_until(self.clock.now());
        }
        executed.used_disc_controller.then(|| {
            let address = self.cpu.registers.pc.wrapping_sub(2);
            Exit::Stopped(format!(
                "the machine code at &{address:04X} drives the disc controller, which locobas does not have"
            ))
        })
    }

    /// Moves the processor's time on to `time`, or to the next interrupt if that is sooner.
    fn idle_until(&mut self, time: Micros) {
        self.cpu.time = self.cpu.time.max(time.min(self.video.next_interrupt()));
    }

    fn take_interrupt(&mut self, bus: &mut dyn Bus) {
        self.video.acknowledge_interrupt();
        self.cpu.enable_interrupts(false);
        self.cpu.is_halted = false;
        self.cpu.count_fetches(1);
        // Nothing drives the data bus, so mode 2 reads &FF from it.
        let table = (self.cpu.interrupt_mode == 2).then(|| u16::from_be_bytes([self.cpu.i, 0xFF]));
        let mut cx = Context {
            regs: self.cpu.registers,
            machine: self,
            bus,
            entry: Entry::starting_at(BUSY).expect("the kernel has this row"),
        };
        cx.push(cx.regs.pc);
        cx.regs.pc = table.map_or(INTERRUPT_VECTOR, |entry| cx.read_word(entry));
        self.cpu.registers = cx.regs;
        self.pass_time(if table.is_some() { 7 } else { 5 });
    }

    /// The routine that Rust serves at `address`, as memory is mapped now.
    pub(crate) fn routine_at(&self, address: u16) -> Option<&'static Entry> {
        match address {
            _ if !self.is_trap(address) => None,
            0xC000.. => kernel::upper_rom_routine(self.rom_at(address), address),
            _ => Entry::starting_at(address),
        }
    }

    fn serve_trap(&mut self, bus: &mut dyn Bus, until: Micros) -> Option<Exit> {
        let address = self.cpu.registers.pc;
        if address == RETURN_TO_BASIC && !self.has_left_basic() {
            if self.cpu.time < self.clock.now() && self.needs_interrupts() {
                self.idle_until(self.clock.now());
                return None;
            }
            self.leave();
            return Some(Exit::Returned);
        }
        match self.routine_at(address) {
            Some(entry) => self.serve(entry, bus, until),
            None => {
                let place =
                    if rom::TRAPS_IN_RAM.contains(&address) { Rom::Lower } else { self.rom_at(address) }
                        .name();
                Some(Exit::Stopped(format!(
                    "machine code went to &{address:04X}, which is code of {place}, and locobas has no ROM"
                )))
            }
        }
    }

    fn serve(&mut self, entry: &'static Entry, bus: &mut dyn Bus, until: Micros) -> Option<Exit> {
        let (work, polls) = (self.clock.work(), self.keyboard.fruitless_polls());
        let mut cx = Context { regs: self.cpu.registers, machine: self, bus, entry };
        let next = cx.serve();
        if entry.address.is_some() {
            cx.kick_pack_events();
        }
        cx.regs.pc = match next {
            Next::Return => cx.pop(),
            Next::Jump(address) => address,
            Next::Call { address, then } => {
                cx.push(then);
                address
            }
            Next::WaitForKey | Next::WaitUntil(_) => {
                self.cpu.registers = cx.regs;
                return self.wait_in_routine(&next, until);
            }
            Next::Reset => return Some(Exit::Reset),
            Next::Stop(reason) => {
                let address = entry.address.unwrap_or(entry.routine);
                return Some(Exit::Stopped(format!("{} (&{address:04X}) {reason}", entry.name)));
            }
        };
        // Every routine takes some time, so that a loop of them alone still comes to a time limit.
        cx.machine.clock.charge(entry.cost.max(1));
        let machine = &mut *cx.machine;
        let (cost, is_paced) = (machine.clock.work() - work, machine.is_paced());
        let is_long = cost > 100 && machine.cpu.time + cost > machine.video.next_interrupt();
        if is_paced && is_long && machine.cpu.iff1 && machine.is_trap(BUSY) {
            machine.cpu.busy_until = machine.cpu.time + cost;
            cx.push(cx.regs.pc);
            cx.regs.pc = BUSY;
        } else {
            machine.pass_time(cost);
        }
        self.cpu.registers = cx.regs;
        // A host may have a key to offer to a program that has looked for one.
        (self.keyboard.fruitless_polls() != polls).then_some(Exit::Paused)
    }

    fn wait_in_routine(&mut self, wait: &Next, until: Micros) -> Option<Exit> {
        if let &Next::WaitUntil(time) = wait {
            self.keep_pace();
            self.idle_until(time.min(until.max(self.clock.now())).max(self.cpu.time + 1));
            return None;
        }
        // The interrupts that fell while the host waited for a key are served first.
        let has_backlog = self.video.next_interrupt() <= self.clock.now();
        self.idle_until(self.clock.now());
        (!has_backlog).then_some(Exit::WantsKey)
    }
}

/// What a debugger and a host can see.
impl Machine {
    /// The main registers.
    #[doc(hidden)]
    pub fn registers(&self) -> Registers {
        self.cpu.registers
    }

    /// The first address that machine code has read in a ROM for which locobas has no byte, if any.
    #[doc(hidden)]
    pub fn missing_rom_byte(&self) -> Option<u16> {
        self.cpu.missing_rom_byte
    }

    /// Whether a program has made the CRTC put several of its lines on one line of the monitor.
    #[doc(hidden)]
    pub fn has_split_lines(&self) -> bool {
        self.video.has_split_lines
    }
}

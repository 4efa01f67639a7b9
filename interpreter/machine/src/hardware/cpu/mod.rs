//! The Z80, with the CPC's timing.
//!
//! rustzx-z80 does the instructions, except the commonest, which [`fast`] does. Its processor cannot be copied, so the state lives in [`Cpu`],
//! and one is loaded from that for each run of instructions.
//!
//! The gate array holds back every access to memory or a port until the next whole microsecond,
//! which is four T-states. That alone gives each instruction its time on a CPC.

mod fast;

use std::ops::Range;

use rustzx_z80::{Z80, Z80Bus};

use super::bus::Bus;
use super::ports::is_disc_controller;
use super::registers::Registers;
use super::rom::{self, TRAP, TRAPS_IN_RAM};
use crate::{Machine, Micros};

const T_STATES: u64 = 4;
const EI: u8 = 0xFB;

/// A run of machine code that BASIC or the host has started, and that has yet to come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct CallState {
    pub(crate) began: Micros,
    /// The code has used a port or waited, so it keeps a CPC's pace whatever the speed.
    pub(crate) is_paced: bool,
    /// The code has started a program of its own, so there is no BASIC to come back to.
    pub(crate) has_left_basic: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Cpu {
    pub(crate) registers: Registers,
    /// Only its A, F, B, C, D, E, H and L are used. The firmware keeps the gate array's configuration in C.
    pub(crate) alternate: Registers,
    pub(crate) i: u8,
    pub(crate) r: u8,
    pub(crate) iff1: bool,
    pub(crate) iff2: bool,
    pub(crate) interrupt_mode: u8,
    /// Two internal registers, which show in the undocumented flags.
    memptr: u16,
    q: u8,
    /// Waiting for an interrupt. The program counter is past the HALT.
    pub(crate) is_halted: bool,
    /// After EI or a lone prefix, no interrupt is taken until one more instruction has run.
    pub(crate) defers_interrupt: bool,
    /// The processor's own time. It trails the clock while interrupts that fell in a BASIC statement are served.
    pub(crate) time: Micros,
    /// When the slow firmware routine that was last served would have finished.
    pub(crate) busy_until: Micros,
    pub(crate) call: Option<CallState>,
    /// The first address read in a ROM that locobas has no byte for.
    pub(crate) missing_rom_byte: Option<u16>,
}

impl Cpu {
    pub(crate) fn enable_interrupts(&mut self, enabled: bool) {
        (self.iff1, self.iff2) = (enabled, enabled);
    }

    fn load(&self) -> Z80 {
        let mut z80 = Z80::default();
        z80.set_im(self.interrupt_mode.min(2));
        let regs = &mut z80.regs;
        regs.set_flags(self.q);
        for set in [&self.alternate, &self.registers] {
            regs.exx();
            regs.swap_af_alt();
            regs.set_af(set.af());
            regs.set_bc(set.bc());
            regs.set_de(set.de());
            regs.set_hl(set.hl());
        }
        regs.set_ix(self.registers.ix);
        regs.set_iy(self.registers.iy);
        regs.set_sp(self.registers.sp);
        regs.set_pc(self.registers.pc);
        regs.set_i(self.i);
        regs.set_r(self.r);
        regs.set_iff1(self.iff1);
        regs.set_iff2(self.iff2);
        regs.set_mem_ptr(self.memptr);
        z80
    }

    fn store(&mut self, mut z80: Z80) {
        (self.interrupt_mode, self.is_halted) = (z80.get_im().into(), z80.is_halted());
        let regs = &mut z80.regs;
        for set in [&mut self.registers, &mut self.alternate] {
            set.set_af(regs.get_af());
            set.set_bc(regs.get_bc());
            set.set_de(regs.get_de());
            set.set_hl(regs.get_hl());
            regs.exx();
            regs.swap_af_alt();
        }
        (self.registers.ix, self.registers.iy, self.registers.sp) =
            (regs.get_ix(), regs.get_iy(), regs.get_sp());
        self.registers.pc = regs.get_pc().wrapping_add(self.is_halted.into());
        (self.i, self.r, self.iff1, self.iff2) =
            (regs.get_i(), regs.get_r(), regs.get_iff1(), regs.get_iff2());
        regs.step_q();
        (self.memptr, self.q) = (regs.get_mem_ptr(), regs.get_last_q());
    }

    /// The refresh register counts opcode fetches in its low seven bits.
    pub(crate) fn count_fetches(&mut self, fetches: u8) {
        self.r = self.r & 0x80 | self.r.wrapping_add(fetches) & 0x7F;
    }
}

/// One bit for each kilobyte of the address space.
#[derive(Clone, Copy)]
struct Pages(u64);

impl Pages {
    fn of(addresses: &Range<u16>) -> Self {
        if addresses.is_empty() {
            return Self(0);
        }
        Self((u64::MAX << (addresses.start >> 10)) & (u64::MAX >> (63 - ((addresses.end - 1) >> 10))))
    }

    fn of_roms(machine: &Machine) -> Self {
        let pages =
            |address: u16| (u64::from(machine.video.gate_array.is_rom(address)) * 0xFFFF) << (address >> 10);
        Self(pages(0) | pages(0xC000))
    }

    #[inline(always)]
    fn hold(self, address: u16) -> bool {
        self.0 >> (address >> 10) & 1 != 0
    }
}

/// What a run of instructions did.
pub(crate) struct Executed {
    pub(crate) micros: Micros,
    pub(crate) used_port: bool,
    pub(crate) used_disc_controller: bool,
}

/// The processor's view of the machine for one run of instructions.
struct Pins<'a> {
    machine: &'a mut Machine,
    bus: &'a mut dyn Bus,
    t_states: u64,
    /// The run ends with the instruction that reaches this.
    limit: u64,
    gated: Range<u16>,
    /// The pages in which a read, or a write, may be something other than plain RAM.
    slow_reads: Pages,
    slow_writes: Pages,
    /// The last two opcode bytes fetched.
    opcodes: u16,
    used_port: bool,
    used_disc_controller: bool,
}

impl<'a> Pins<'a> {
    fn new(machine: &'a mut Machine, bus: &'a mut dyn Bus, micros: Micros) -> Self {
        let mut pins = Self {
            machine,
            bus,
            t_states: 0,
            limit: micros.saturating_mul(T_STATES).saturating_sub(T_STATES - 1),
            gated: 0..0,
            slow_reads: Pages(0),
            slow_writes: Pages(0),
            opcodes: 0,
            used_port: false,
            used_disc_controller: false,
        };
        pins.map_memory();
        pins
    }

    /// Whether the last step ended on a prefix that followed another, and so in the middle of an instruction.
    #[inline(always)]
    fn is_in_prefix(&self) -> bool {
        matches!(self.opcodes.to_be_bytes(), [0xDD | 0xFD, 0xDD | 0xED | 0xFD])
    }

    fn map_memory(&mut self) {
        self.gated = self.bus.gated();
        self.slow_writes = Pages::of(&self.gated);
        self.slow_reads = Pages(self.slow_writes.0 | Pages::of_roms(self.machine).0);
    }

    #[inline(never)]
    fn read_slowly(&mut self, address: u16) -> u8 {
        if self.machine.video.gate_array.is_rom(address) {
            rom::byte(self.machine.rom_at(address), address).unwrap_or_else(|| {
                self.machine.cpu.missing_rom_byte.get_or_insert(address);
                rom::filler(address)
            })
        } else if self.gated.contains(&address) {
            self.bus.read(address, &self.machine.ram)
        } else {
            self.machine.ram[address]
        }
    }

    #[inline(never)]
    fn write_slowly(&mut self, address: u16, byte: u8) {
        if self.gated.contains(&address) {
            self.bus.write(address, byte, &mut self.machine.ram);
            self.map_memory();
        } else {
            self.machine.ram[address] = byte;
        }
    }

    /// Spends the time of a port access, and gives the moment at which it happens.
    fn begin_port_access(&mut self, port: u16) -> Micros {
        self.t_states = (self.t_states + 1).next_multiple_of(T_STATES) + 3;
        let time = self.machine.cpu.time + self.t_states / T_STATES;
        self.machine.video.advance(time, &self.machine.ram);
        self.used_disc_controller |= is_disc_controller(port);
        // The first access may change the pace, which the caller's limit depends on.
        if self.used_disc_controller || !self.machine.is_paced() {
            self.limit = 0;
        }
        self.used_port = true;
        time
    }
}

impl Z80Bus for Pins<'_> {
    #[inline(always)]
    fn read_internal(&mut self, address: u16) -> u8 {
        if self.slow_reads.hold(address) { self.read_slowly(address) } else { self.machine.ram[address] }
    }

    #[inline(always)]
    fn write_internal(&mut self, address: u16, byte: u8) {
        if self.slow_writes.hold(address) {
            self.write_slowly(address, byte)
        } else {
            self.machine.ram[address] = byte
        }
    }

    #[inline(always)]
    fn read(&mut self, address: u16, t_states: usize) -> u8 {
        self.wait_mreq(address, t_states);
        let byte = self.read_internal(address);
        // Only an opcode fetch takes four T-states.
        if t_states == 4 {
            self.opcodes = self.opcodes << 8 | u16::from(byte);
        }
        byte
    }

    #[inline(always)]
    fn wait_mreq(&mut self, _: u16, t_states: usize) {
        self.t_states = ((self.t_states + T_STATES - 1) & !(T_STATES - 1)) + t_states as u64;
    }

    #[inline(always)]
    fn wait_no_mreq(&mut self, _: u16, t_states: usize) {
        self.t_states += t_states as u64;
    }

    #[inline(always)]
    fn wait_internal(&mut self, t_states: usize) {
        self.t_states += t_states as u64;
    }

    #[inline(always)]
    fn wait_loop(&mut self, _: u16, t_states: usize) {
        self.t_states += t_states as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.begin_port_access(port);
        self.machine.read_port(port)
    }

    fn write_io(&mut self, port: u16, value: u8) {
        let time = self.begin_port_access(port);
        let watched = |machine: &Machine| {
            (
                machine.video.gate_array.configuration,
                machine.video.next_interrupt(),
                machine.video.is_interrupting(),
            )
        };
        let before = watched(self.machine);
        self.machine.write_port(time, port, value);
        if watched(self.machine) != before {
            self.limit = 0;
        }
    }

    fn halt(&mut self, _: bool) {
        self.limit = 0;
    }

    /// Interrupts are taken between runs of instructions, by [`Machine::take_interrupt`].
    #[inline(always)]
    fn int_active(&self) -> bool {
        false
    }

    #[inline(always)]
    fn nmi_active(&self) -> bool {
        false
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    fn reti(&mut self) {}

    #[inline(always)]
    fn pc_callback(&mut self, _: u16) {}
}

impl Machine {
    /// Runs one instruction, and then more for up to `micros`, but stops at a HALT, at a firmware
    /// routine, and where a waiting interrupt could be taken. The caller moves time on.
    pub(crate) fn execute(&mut self, bus: &mut dyn Bus, micros: Micros) -> Executed {
        let mut z80 = self.cpu.load();
        let is_interrupting = self.video.is_interrupting();
        let traps = Pages(Pages::of_roms(self).0 | Pages::of(&TRAPS_IN_RAM).0);
        let mut pins = Pins::new(self, bus, micros);
        loop {
            if !fast::step(&mut z80.regs, &mut pins) {
                z80.emulate(&mut pins);
                while pins.is_in_prefix() && pins.t_states < pins.limit {
                    z80.emulate(&mut pins);
                }
                if is_interrupting && z80.regs.get_iff1() {
                    break;
                }
            }
            let pc = z80.regs.get_pc();
            if pins.t_states >= pins.limit || traps.hold(pc) && pins.machine.is_trap(pc) {
                break;
            }
        }
        let is_in_prefix = pins.is_in_prefix();
        let Pins { mut t_states, opcodes, used_port, used_disc_controller, .. } = pins;
        self.cpu.store(z80);
        // A prefix that follows a prefix is left half done, so it is fetched again next time.
        if is_in_prefix {
            self.cpu.registers.pc = self.cpu.registers.pc.wrapping_sub(1);
            self.cpu.count_fetches(u8::MAX);
            t_states -= T_STATES;
        }
        self.cpu.defers_interrupt = is_in_prefix || opcodes as u8 == EI;
        Executed { micros: t_states.div_ceil(T_STATES), used_port, used_disc_controller }
    }

    /// Whether the processor, at `address`, is in a routine that Rust must serve, or in a ROM that is not there.
    #[inline]
    pub(crate) fn is_trap(&self, address: u16) -> bool {
        if self.video.gate_array.is_rom(address) {
            address >= rom::RESTARTS_END
        } else {
            TRAPS_IN_RAM.contains(&address) && self.ram.word(address) == u16::from_le_bytes(TRAP)
        }
    }
}

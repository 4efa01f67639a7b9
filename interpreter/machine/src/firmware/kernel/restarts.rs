//! The restarts, and the routines that switch ROMs and banks.
//!
//! As on a CPC, the alternate C register holds the mode and the ROM state, and every routine here
//! sends it to the gate array and enables interrupts.

use crate::Machine;
use crate::firmware::entries::{Context, Entry, Next, entry, is_file_entry, routine};
use crate::hardware::gate_array::{LOWER_ROM_OFF, MODE_BITS, ROMS_OFF, UPPER_ROM_OFF};
use crate::hardware::rom::{self, DISC_ROM, Rom};

pub(super) const LOW_JUMP: u16 = 0xB98A;
/// A call that changed the ROM state returns here, with the old state on the stack.
pub(crate) const RESTORE_ROM_STATE: u16 = 0xB9A2;
const END_FAR_CALL: u16 = 0xBA03;
const END_FIRM_JUMP: u16 = 0xBA48;

const BANK_CONFIGURATION: u16 = 0xB8D5;
const SELECTED_ROM: u16 = 0xB8D6;
/// Where the user restart leaves the ROM state if it had to turn the lower ROM off.
const USER_RESTART_STATE: u16 = 0x2B;
/// A far address with a ROM number from here up selects no ROM, and gives a ROM state in its low bits.
const FIRST_ROM_STATE: u8 = 0xFC;
/// A ROM's routines find their variables at IY.
const DISC_VARIABLES: u16 = 0xA700;
const GATE_ARRAY_PORT: u8 = 0x7F;
const SET_CONFIGURATION: u8 = 0x80;
const BYTE_MOVE: u64 = 6;

/// The rows that a jumpblock passes through cost nothing, since each entry's cost includes them.
#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    routine(LOW_JUMP, "LOW JUMP", 0, |cx| { let target = inline_word(cx); cx.pop(); low_jump(cx, target) }),
    routine(0xB984, "KL LOW PCHL", 0, |cx| low_jump(cx, cx.regs.hl())),
    routine(0xBA1D, "SIDE CALL", 60, |cx| { let target = inline_word(cx); side_call(cx, target) }),
    routine(0xBA17, "KL SIDE PCHL", 60, |cx| side_call(cx, cx.regs.hl())),
    routine(0xB9C7, "FAR CALL", 90, inline_far_call),
    routine(0xB9B9, "KL FAR PCHL", 80, |cx| far_call(cx, cx.regs.hl(), cx.regs.c)),
    routine(0xB9C1, "KL FAR ICALL", 90, |cx| call_far_address(cx, cx.regs.hl())),
    routine(0xBA35, "FIRM JUMP", 0, firm_jump),
    routine(0xBAC6, "RAM LAM", 24, |cx| { cx.regs.a = cx.read(cx.regs.hl()); change_rom_state(cx, 0, 0) }),
    routine(0x0040, "USER RESTART", 20, user_restart),
    routine(RESTORE_ROM_STATE, "LOW JUMP's return", 0, restore_rom_state),
    routine(END_FAR_CALL, "FAR CALL's return", 60, end_far_call),
    routine(END_FIRM_JUMP, "FIRM JUMP's return", 0, |cx| change_rom_state(cx, LOWER_ROM_OFF, LOWER_ROM_OFF)),
    entry(0xB900, 0xBA5F, "KL U ROM ENABLE", 17, |cx| switch_rom(cx, UPPER_ROM_OFF, 0)),
    entry(0xB903, 0xBA66, "KL U ROM DISABLE", 14, |cx| switch_rom(cx, UPPER_ROM_OFF, UPPER_ROM_OFF)),
    entry(0xB906, 0xBA51, "KL L ROM ENABLE", 17, |cx| switch_rom(cx, LOWER_ROM_OFF, 0)),
    entry(0xB909, 0xBA58, "KL L ROM DISABLE", 17, |cx| switch_rom(cx, LOWER_ROM_OFF, LOWER_ROM_OFF)),
    entry(0xB90C, 0xBA70, "KL ROM RESTORE", 19, |cx| change_rom_state(cx, ROMS_OFF, cx.regs.a)),
    entry(0xB90F, 0xBA79, "KL ROM SELECT", 53, rom_select),
    entry(0xB912, 0xBA9D, "KL CURR SELECTION", 7, |cx| cx.with(|m, r| r.a = m.ram[SELECTED_ROM])),
    entry(0xB915, 0xBA7E, "KL PROBE ROM", 130, probe_rom),
    entry(0xB918, 0xBA87, "KL ROM DESELECT", 60, rom_deselect),
    entry(0xB91B, 0xBAA1, "KL LDIR", 55, |cx| move_block(cx, 1)),
    entry(0xB91E, 0xBAA7, "KL LDDR", 55, |cx| move_block(cx, u16::MAX)),
    entry(0xBD5B, 0x0397, "KL RAM SELECT", 110, ram_select),
];

impl Machine {
    /// The firmware's record of the mode and the ROM state.
    pub(crate) fn rom_state(&self) -> u8 {
        self.cpu.alternate.c
    }

    /// Switches the ROMs as bits 2 and 3 of `state` say, and shows the firmware's own mode.
    pub(crate) fn set_rom_state(&mut self, state: u8) {
        let alternate = &mut self.cpu.alternate;
        (alternate.b, alternate.c) =
            (GATE_ARRAY_PORT, SET_CONFIGURATION | state & ROMS_OFF | alternate.c & MODE_BITS);
        self.video.configure(alternate.c);
    }

    /// Gives the number of the ROM that was selected before.
    pub(crate) fn select_rom(&mut self, number: u8) -> u8 {
        self.video.gate_array.upper_rom = number;
        std::mem::replace(&mut self.ram[SELECTED_ROM], number)
    }
}

impl Context<'_> {
    /// Makes the next return put back the present ROM state, and changes to `state` until then.
    pub(crate) fn enter_rom_state(&mut self, state: u8) {
        self.push(self.machine.cpu.alternate.bc());
        self.push(RESTORE_ROM_STATE);
        change_rom_state(self, ROMS_OFF, state);
    }
}

/// Takes the word that follows a restart, and moves the return address past it.
fn inline_word(cx: &mut Context<'_>) -> u16 {
    let address = cx.pop();
    cx.push(address.wrapping_add(2));
    cx.read_word(address)
}

/// Sets the `bits` of the ROM state to those of `state`.
fn change_rom_state(cx: &mut Context<'_>, bits: u8, state: u8) -> Next {
    cx.machine.set_rom_state(cx.machine.rom_state() & !bits | state & bits);
    cx.machine.cpu.enable_interrupts(true);
    Next::Return
}

fn switch_rom(cx: &mut Context<'_>, bit: u8, state: u8) -> Next {
    cx.regs.a = cx.machine.rom_state();
    change_rom_state(cx, bit, state)
}

/// The top two bits of `target` are the ROM state.
fn low_jump(cx: &mut Context<'_>, target: u16) -> Next {
    cx.enter_rom_state((target >> 12) as u8);
    Next::Jump(target & 0x3FFF)
}

fn restore_rom_state(cx: &mut Context<'_>) -> Next {
    let state = cx.pop() as u8;
    change_rom_state(cx, ROMS_OFF, state)
}

fn firm_jump(cx: &mut Context<'_>) -> Next {
    let address = inline_word(cx);
    cx.pop();
    change_rom_state(cx, LOWER_ROM_OFF, 0);
    Next::Call { address, then: END_FIRM_JUMP }
}

/// The top two bits of `target` count on from the foreground ROM, which is number 0.
fn side_call(cx: &mut Context<'_>, target: u16) -> Next {
    far_call(cx, target | 0xC000, (target >> 14) as u8)
}

fn inline_far_call(cx: &mut Context<'_>) -> Next {
    let pointer = inline_word(cx);
    if is_file_entry(pointer) {
        cx.pop();
    }
    call_far_address(cx, pointer)
}

/// Calls the address at `pointer`, in the ROM whose number follows it.
pub(super) fn call_far_address(cx: &mut Context<'_>, pointer: u16) -> Next {
    let (address, rom) = (cx.read_word(pointer), cx.read(pointer.wrapping_add(2)));
    far_call(cx, address, rom)
}

pub(super) fn far_call(cx: &mut Context<'_>, address: u16, rom: u8) -> Next {
    if rom >= FIRST_ROM_STATE {
        cx.enter_rom_state(rom << 2);
        return Next::Jump(address);
    }
    let previous = cx.machine.select_rom(rom);
    cx.push(u16::from_be_bytes([previous, cx.machine.rom_state()]));
    cx.push(cx.regs.iy);
    cx.regs.iy = if rom == DISC_ROM { DISC_VARIABLES } else { 0 };
    change_rom_state(cx, ROMS_OFF, LOWER_ROM_OFF);
    Next::Call { address, then: END_FAR_CALL }
}

fn end_far_call(cx: &mut Context<'_>) -> Next {
    cx.regs.iy = cx.pop();
    let [rom, state] = cx.pop().to_be_bytes();
    cx.machine.select_rom(rom);
    change_rom_state(cx, ROMS_OFF, state)
}

fn user_restart(cx: &mut Context<'_>) -> Next {
    cx.write(USER_RESTART_STATE, cx.machine.rom_state());
    change_rom_state(cx, LOWER_ROM_OFF, LOWER_ROM_OFF);
    Next::Jump(super::USER_RESTART)
}

fn rom_select(cx: &mut Context<'_>) -> Next {
    cx.regs.c = cx.machine.select_rom(cx.regs.c);
    cx.regs.b = cx.machine.rom_state();
    switch_rom(cx, UPPER_ROM_OFF, 0)
}

fn rom_deselect(cx: &mut Context<'_>) -> Next {
    cx.regs.c = cx.machine.select_rom(cx.regs.c);
    change_rom_state(cx, ROMS_OFF, cx.regs.b)
}

fn probe_rom(cx: &mut Context<'_>) -> Next {
    let rom = Rom::upper(cx.regs.c);
    [cx.regs.a, cx.regs.l, cx.regs.h] =
        [0xC000, 0xC001, 0xC002].map(|address| rom::byte(rom, address).unwrap_or(0));
    change_rom_state(cx, 0, 0)
}

/// LDIR or LDDR, in RAM whatever the ROM state.
fn move_block(cx: &mut Context<'_>, step: u16) -> Next {
    const HALF_CARRY_PARITY_AND_SUBTRACT: u8 = 0x16;
    let (mut from, mut to) = (cx.regs.hl(), cx.regs.de());
    for _ in 0..=cx.regs.bc().wrapping_sub(1) {
        let byte = cx.read(from);
        cx.write(to, byte);
        (from, to) = (from.wrapping_add(step), to.wrapping_add(step));
        cx.machine.clock.charge(BYTE_MOVE);
    }
    cx.regs.set_hl(from);
    cx.regs.set_de(to);
    cx.regs.set_bc(0);
    cx.regs.f &= !HALF_CARRY_PARITY_AND_SUBTRACT;
    change_rom_state(cx, 0, 0)
}

fn ram_select(cx: &mut Context<'_>) -> Next {
    let configuration = cx.regs.a;
    cx.regs.a = std::mem::replace(&mut cx.machine.ram[BANK_CONFIGURATION], configuration);
    cx.machine.ram.configure(configuration);
    Next::Return
}

//! Starting a program in place of BASIC, and starting the machine again.

use super::restarts::far_call;
use crate::firmware::entries::{Context, Entry, MAIN_JUMPBLOCK, Next, entry, routine};
use crate::hardware::gate_array::UPPER_ROM_OFF;

pub(crate) const START_PROGRAM: u16 = 0x061C;
const AFTER_LOADER: u16 = 0x0611;
const AFTER_PROGRAM: u16 = 0x0098;

/// The routine of BASIC's that loads a binary file for RUN, and the two places in it that calls return to.
pub(crate) const BASICS_LOADER: u16 = 0xEAF1;
const AFTER_READING: u16 = 0xEAF7;
const AFTER_CLOSING: u16 = 0xEAFB;
/// Where BASIC keeps the address that the file is loaded to.
pub(crate) const LOAD_ADDRESS: u16 = 0xAE26;
const CAS_IN_CLOSE: u16 = 0xBC7A;
const CAS_IN_DIRECT: u16 = 0xBC83;

/// The far address at which the program that is in charge was started.
pub(super) const FOREGROUND: u16 = 0xB8D7;
pub(super) const BASIC_START: u16 = 0xC006;
/// Starting a program clears these.
const PACK_VARIABLES: std::ops::Range<usize> = 0xB100..0xB82D;
const STACK_TOP: u16 = 0xC000;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBCC8, 0x005C, "KL CHOKE OFF", 1950, choke_off),
    entry(0xBD13, 0x05ED, "MC BOOT PROGRAM", 5000, boot_program),
    entry(0xBD16, START_PROGRAM, "MC START PROGRAM", 30_000, start_program),
    entry(0xBD37, 0x08BD, "JUMP RESTORE", 6800, |cx| cx.with(|m, _| m.restore_entries(MAIN_JUMPBLOCK))),
    routine(0x0044, "the kernel's start", 5500, restart_kernel),
    routine(AFTER_LOADER, "MC BOOT PROGRAM's return", 0, after_loader),
    routine(AFTER_PROGRAM, "the end of a program", 0, |_| Next::Reset),
    routine(0x0591, "RESET ENTRY", 0, |_| Next::Reset),
];

pub(super) const BASIC_ENTRIES: &[Entry] = &[
    routine(BASIC_START, "BASIC's start", 0, |_| Next::Reset),
    routine(BASICS_LOADER, "BASIC's loader", 0, read_binary),
    routine(AFTER_READING, "BASIC's loader", 0, close_binary),
    routine(AFTER_CLOSING, "BASIC's loader", 0, give_entry_address),
];

fn read_binary(cx: &mut Context<'_>) -> Next {
    cx.regs.set_hl(cx.machine.ram.word(LOAD_ADDRESS));
    Next::Call { address: CAS_IN_DIRECT, then: AFTER_READING }
}

fn close_binary(cx: &mut Context<'_>) -> Next {
    if !cx.regs.carry() {
        return Next::Return;
    }
    cx.push(cx.regs.hl());
    Next::Call { address: CAS_IN_CLOSE, then: AFTER_CLOSING }
}

fn give_entry_address(cx: &mut Context<'_>) -> Next {
    let address = cx.pop();
    cx.with(|_, regs| regs.set_hl(address))
}

/// This has no entry in the jumpblock. Games that have overwritten the firmware call it in the ROM,
/// and then JUMP RESTORE, so that they can load more files.
fn restart_kernel(cx: &mut Context<'_>) -> Next {
    cx.machine.write_kernel_code();
    choke_off(cx)
}

/// Forgets every event and command. Gives where the program that is in charge was started, in DE and B.
fn choke_off(cx: &mut Context<'_>) -> Next {
    let (address, rom) = (cx.read_word(FOREGROUND), cx.read(FOREGROUND + 2));
    cx.machine.clear_kernel_variables();
    let is_in_ram = rom == 0xFF;
    cx.regs.set_de(if is_in_ram { 0 } else { address });
    cx.machine.set_ink_event(false);
    (cx.regs.b, cx.regs.c) = (if is_in_ram { 0 } else { rom }, 0xFF);
    Next::Return
}

fn leave_basic(cx: &mut Context<'_>) {
    if let Some(call) = &mut cx.machine.cpu.call {
        call.has_left_basic = true;
    }
    cx.regs.sp = STACK_TOP;
}

/// Calls the loader at HL, which sets the carry and gives the program's address if it has loaded one.
fn boot_program(cx: &mut Context<'_>) -> Next {
    leave_basic(cx);
    cx.machine.clear_kernel_variables();
    cx.machine.reset_packs();
    cx.machine.set_rom_state(cx.machine.rom_state() & !UPPER_ROM_OFF);
    Next::Call { address: cx.regs.hl(), then: AFTER_LOADER }
}

fn after_loader(cx: &mut Context<'_>) -> Next {
    if cx.regs.carry() {
        // The program is in RAM, whatever the loader has left in C.
        cx.regs.c = 0xFF;
        Next::Jump(START_PROGRAM)
    } else {
        Next::Stop("reports that the program failed to load".into())
    }
}

/// Starts the program whose far address is in HL and C, on fresh firmware. HL = 0 means BASIC.
fn start_program(cx: &mut Context<'_>) -> Next {
    let (address, rom) = (cx.regs.hl(), cx.regs.c);
    if address == 0 {
        return Next::Reset;
    }
    leave_basic(cx);
    let machine = &mut *cx.machine;
    machine.ram.configure(0);
    machine.ram.bytes_mut()[PACK_VARIABLES].fill(0);
    machine.install_kernel();
    machine.initialise_packs();
    machine.ram.write(FOREGROUND, &[cx.regs.l, cx.regs.h, rom]);
    // The program is told which memory is free: from DE to HL, with the firmware's variables above BC.
    cx.regs.set_de(0x0040);
    cx.regs.set_hl(0xABFF);
    cx.regs.set_bc(0xB0FF);
    cx.push(AFTER_PROGRAM);
    cx.machine.set_rom_state(UPPER_ROM_OFF);
    far_call(cx, address, rom)
}

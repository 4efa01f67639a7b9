//! The kernel: restarts, ROMs and banks, the interrupt, events, RSXs, and starting programs.
//!
//! Its lists and its clock are in RAM, where a CPC has them, so programs can read and change them.

mod commands;
mod disc_rom;
mod events;
mod interrupt;
mod launch;
mod restarts;

use std::collections::VecDeque;

pub use commands::has_rsx;
pub(crate) use events::{RUN_SYNCHRONOUS_EVENTS, SYNCHRONOUS_LIST};
pub(crate) use interrupt::BUSY;
pub(crate) use launch::{BASICS_LOADER, LOAD_ADDRESS, START_PROGRAM};
pub(crate) use restarts::RESTORE_ROM_STATE;

use super::entries::{Entry, INDIRECTIONS, MAIN_JUMPBLOCK};
use crate::hardware::gate_array::ROMS_OFF;
use crate::hardware::rom::{RESTARTS, Rom, TRAP};
use crate::{Machine, Micros};

pub(super) const ENTRIES: [&[Entry]; 5] =
    [restarts::ENTRIES, interrupt::ENTRIES, events::ENTRIES, commands::ENTRIES, launch::ENTRIES];

/// The kernel's variables, which KL CHOKE OFF clears.
const VARIABLES: std::ops::Range<usize> = 0xB82D..0xB8FA;
/// The jumps at the start of the kernel's code in RAM, and the end of that code.
const HIGH_JUMPBLOCK: std::ops::RangeInclusive<u16> = 0xB900..=0xB91E;
const HIGH_KERNEL_END: usize = 0xBAE4;
const USER_RESTART: u16 = 0x30;
const RST_0: u8 = 0xC7;

/// What the kernel keeps outside RAM.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Kernel {
    /// The blocks of the asynchronous events that have been kicked and not yet run.
    express_events: VecDeque<u16>,
    normal_events: VecDeque<u16>,
    /// An interrupt is running the normal events, so later interrupts leave them to it.
    is_running_events: bool,
    /// The counter in RAM has every tick up to this time.
    counted_until: Micros,
    /// When the firmware's interrupt handler last ran.
    last_interrupt: Micros,
    /// While interrupts are really taken, each one up to this time has been served or counted as lost.
    #[serde(default)]
    accounted_until: Option<Micros>,
    /// The lost interrupts that BASIC's timers have yet to allow for.
    #[serde(default)]
    lost_ticks: u64,
    /// The disc ROM has been initialised, so its commands can be found.
    has_disc_commands: bool,
}

/// The routine at `address` of an upper ROM.
pub(crate) fn upper_rom_routine(rom: Rom, address: u16) -> Option<&'static Entry> {
    let rows = if rom == Rom::Disc { disc_rom::ENTRIES } else { launch::BASIC_ENTRIES };
    rows.iter().find(|entry| entry.routine == address)
}

impl Machine {
    /// Writes the restarts and the jumpblocks, and starts the kernel with no events and no commands.
    pub(crate) fn install_kernel(&mut self) {
        self.clear_kernel_variables();
        self.write_kernel_code();
        self.restore_entries(INDIRECTIONS);
        self.cpu.interrupt_mode = 1;
        self.set_rom_state(ROMS_OFF);
    }

    /// The same, as BASIC finds it.
    pub(crate) fn install_kernel_for_basic(&mut self) {
        self.install_kernel();
        self.kernel.has_disc_commands = true;
        self.ram.write(launch::FOREGROUND, &launch::BASIC_START.to_le_bytes());
    }

    fn write_kernel_code(&mut self) {
        self.ram.write(0, &RESTARTS);
        self.ram[USER_RESTART] = RST_0;
        self.ram.bytes_mut()[usize::from(*HIGH_JUMPBLOCK.start())..HIGH_KERNEL_END].fill(TRAP[0]);
        self.restore_entries(HIGH_JUMPBLOCK);
        self.restore_entries(MAIN_JUMPBLOCK);
    }

    fn clear_kernel_variables(&mut self) {
        self.ram.bytes_mut()[VARIABLES].fill(0);
        self.ram[interrupt::SCAN_COUNTER] = 1;
        self.kernel =
            Kernel { counted_until: self.cpu.time, last_interrupt: self.cpu.time, ..Kernel::default() };
    }

    /// Puts back every entry, indirection and control code.
    #[doc(hidden)]
    pub fn remove_patches(&mut self) {
        self.restore_entries(MAIN_JUMPBLOCK);
        self.restore_entries(INDIRECTIONS);
        self.reset_text();
    }

    /// Mends whatever code that was stopped half way has broken, so that BASIC can go on. Its events
    /// and its interrupt handler go. RSXs and patches stay, unless it has overwritten the kernel.
    pub(crate) fn repair_kernel(&mut self) {
        self.ram.configure(0);
        let has_traps = [interrupt::HANDLER, restarts::LOW_JUMP, restarts::RESTORE_ROM_STATE]
            .into_iter()
            .all(|at| self.is_trap(at));
        if !has_traps {
            self.install_kernel_for_basic();
            self.reset_packs();
            self.install_work_area();
            return;
        }
        let user_restart: [u8; 8] = std::array::from_fn(|offset| self.ram[USER_RESTART + offset as u16]);
        self.ram.write(0, &RESTARTS);
        self.ram.write(USER_RESTART, &user_restart);
        self.cpu.interrupt_mode = 1;
        self.forget_events();
    }
}

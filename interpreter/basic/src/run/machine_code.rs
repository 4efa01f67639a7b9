//! Handing control to machine code, and taking it back.
//!
//! While the machine is in a call, [`Interpreter::run`] runs that and nothing else, and whatever BASIC
//! was doing or waiting for carries on afterwards. CALL, RSXs, RUN of a binary, patched entries, and
//! the interrupts and events that a program has asked for all come this way.

use std::collections::VecDeque;

use locobas_machine::disc::File;
use locobas_machine::firmware::{Exit, Registers, WORK_AREA, has_rsx};
use locobas_machine::{Machine, Micros};

use super::patches::{MC_BOOT_PROGRAM, PatchedFiles};
use super::prompt::DIRECT;
use super::{Activity, Flow, Slice, Stop, Waiting};
use crate::Interpreter;
use crate::basic_error::{BasicError, Fallible};
use crate::builtin::Argument;
use crate::compile::Site;
use crate::error::ErrorCode;
use crate::memory::{BasicBus, Damage, address};

/// Where BASIC keeps the descriptors of strings that no variable holds.
const DESCRIPTORS: u16 = 0xB07E;
/// The restarts end here.
const LOW_MEMORY: u16 = 0x40;
/// Code that reads the keyboard may have its own use for ESC, so only two presses this close stop it.
const DOUBLE_PRESS: Micros = 1_000_000;

/// So many zeros in a row are not code.
const EMPTY_RUN: u16 = 256;
/// The most steps through the firmware before a debugger's host has its turn.
const FIRMWARE_STEPS: usize = 1000;

/// A press of ESC that has not stopped the code.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
struct Escape {
    at: Micros,
    /// The keyboard's count of fruitless polls.
    polls: u64,
}

/// Why machine code is running.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Purpose {
    /// CALL, an RSX, or RUN of a binary.
    #[default]
    Call,
    /// A patched entry, called in the middle of a statement.
    Patch,
    /// Interrupts or events, which no statement asked for.
    Background,
}

/// What BASIC remembers about machine code.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct MachineCode {
    /// The statement to blame, if the call belongs to one.
    site: Option<Site>,
    purpose: Purpose,
    damage: Damage,
    /// The keyboard's count of ESCs, and the last of them.
    escapes: u32,
    escape: Option<Escape>,
    /// The bank configuration and the presence of RSXs, as the compiled code takes them to be.
    banks: u8,
    had_rsx: bool,
    /// Some entry that BASIC calls has been patched.
    pub(super) has_patches: bool,
    /// Calls of patched entries that came while an earlier one had yet to return.
    pub(super) queued: VecDeque<(u16, Registers)>,
    #[serde(default)]
    pub(super) files: PatchedFiles,
    has_told_of_rom: bool,
    has_told_of_empty_memory: bool,
    #[serde(default)]
    has_told_of_split_lines: bool,
    /// A debugger has been told of the instruction that runs next.
    has_paused_here: bool,
}

impl Interpreter {
    /// CALL, or an RSX.
    pub(crate) fn call_machine_code(&mut self, routine: u16, arguments: &[Argument]) -> Fallible<Flow> {
        let mut words = Vec::with_capacity(arguments.len());
        for (descriptor, &argument) in (DESCRIPTORS..).step_by(3).zip(arguments) {
            words.push(match argument {
                Argument::Absent => 0,
                Argument::Number(value) => address(value)?,
                Argument::Place(place) => self.variable_address(place)?,
                Argument::Text(text) => {
                    let [low, high] = text.address.to_le_bytes();
                    self.machine.ram.write(descriptor, &[text.length, low, high]);
                    descriptor
                }
            });
        }
        self.warn_of_empty_memory(routine);
        self.begin_machine_code(Purpose::Call, Some(self.site()), |machine| {
            machine.begin_call(routine, &words)
        });
        Ok(Flow::Wait(Waiting::MachineCode))
    }

    /// A CPC runs through empty memory into whatever follows, and usually resets. So does this, but it says why.
    fn warn_of_empty_memory(&mut self, routine: u16) {
        let is_empty = (0..EMPTY_RUN).all(|offset| self.read_as_processor(routine.wrapping_add(offset)) == 0);
        if is_empty && !std::mem::replace(&mut self.machine_code.has_told_of_empty_memory, true) {
            let hint = format!(
                "there is no machine code at &{routine:04X}, only zeros; POKE or LOAD it before this CALL"
            );
            self.notify(&BasicError::new(ErrorCode::ImproperArgument, hint).at(self.site().at));
        }
    }

    /// RUN of a binary file, which takes the machine over.
    pub(crate) fn run_binary(&mut self, load_address: u16, file: File) -> Flow {
        if Machine::covers_firmware(load_address, file.contents.len()) {
            self.machine.files.set_input(file);
            return self.boot_open_file(load_address);
        }
        self.begin_machine_code(Purpose::Call, None, |machine| machine.begin_program(file.entry_address));
        self.machine.ram.write(load_address, &file.contents);
        self.machine_code.damage = Damage::TOTAL;
        Flow::Wait(Waiting::MachineCode)
    }

    /// Whether RUN must leave the loading of a binary to the jumpblock.
    pub(crate) fn is_boot_patched(&self) -> bool {
        self.is_input_patched() || self.is_patched(MC_BOOT_PROGRAM)
    }

    /// The same as [`run_binary`](Self::run_binary), for the file that is open.
    pub(crate) fn boot_open_file(&mut self, load_address: u16) -> Flow {
        self.begin_machine_code(Purpose::Call, None, |machine| machine.begin_boot(load_address));
        self.machine_code.damage = Damage::TOTAL;
        Flow::Wait(Waiting::MachineCode)
    }

    /// The address of the RSX that a program has logged under this name.
    pub(crate) fn find_rsx(&mut self, name: &str) -> Option<u16> {
        self.with_bus(|machine, bus| machine.find_rsx(name.as_bytes(), bus))
    }

    /// Starts on the interrupts that have fallen due, or else on the synchronous events, if `site` is a
    /// statement that is about to run. Says whether there were any.
    pub(super) fn begin_background(&mut self, site: Option<Site>) -> bool {
        if self.machine.next_interrupt().is_some_and(|due| due <= self.now()) {
            self.begin_machine_code(Purpose::Background, site, Machine::begin_interrupts);
        } else if site.is_some() && self.machine.has_synchronous_event() {
            self.begin_machine_code(Purpose::Background, site, Machine::begin_synchronous_events);
        } else {
            return false;
        }
        true
    }

    pub(super) fn begin_machine_code(
        &mut self,
        purpose: Purpose,
        site: Option<Site>,
        begin: impl FnOnce(&mut Machine),
    ) {
        self.memory.write_pointers(&mut self.machine.ram);
        begin(&mut self.machine);
        let code = &mut self.machine_code;
        (code.site, code.purpose, code.damage) = (site, purpose, Damage::default());
        (code.escapes, code.escape) = (self.machine.keyboard.escapes(), None);
        self.request_poll();
    }

    pub(super) fn with_bus<T>(&mut self, action: impl FnOnce(&mut Machine, &mut BasicBus<'_>) -> T) -> T {
        let mut disc = self.disc.borrow_mut();
        let mut bus = BasicBus {
            memory: &mut self.memory,
            damage: &mut self.machine_code.damage,
            disc: &mut **disc,
            random: &mut self.random,
            angle: &mut self.angle,
        };
        action(&mut self.machine, &mut bus)
    }

    /// Runs the call for a slice, or to its end.
    pub(super) fn continue_machine_code(&mut self, slice: Slice) -> Option<Stop> {
        if self.is_escaped() {
            self.break_machine_code();
            return None;
        }
        if self.slice_is_over(slice) {
            return Some(Stop::Paused);
        }
        let polls = self.machine.keyboard.fruitless_polls();
        let exit = if self.inspector.steps_instructions && self.machine_code.purpose == Purpose::Call {
            self.run_to_instruction(slice.until)
        } else {
            self.machine_code.has_paused_here = false;
            self.with_bus(|machine, bus| machine.run_code(bus, slice.until))
        };
        self.tell_of_differences();
        match exit {
            Exit::Returned => self.end_machine_code(),
            Exit::Paused => {
                if self.machine.keyboard.fruitless_polls() != polls {
                    self.miss_key();
                }
                return Some(Stop::Paused);
            }
            Exit::Sleeping(until) => return Some(Stop::Sleeping { until }),
            Exit::WantsKey => return Some(Stop::WantsKey),
            Exit::Reset => {
                let flow = self.reset();
                self.follow(flow);
            }
            Exit::Stopped(reason) => {
                let site = self.abandon_machine_code().unwrap_or(DIRECT);
                self.raise(BasicError::new(ErrorCode::ImproperArgument, reason).always_reported(), site);
            }
        }
        None
    }

    /// Runs until the next instruction of the program's own, for a debugger.
    fn run_to_instruction(&mut self, until: Micros) -> Exit {
        for _ in 0..FIRMWARE_STEPS {
            if !self.machine_code.has_paused_here && self.machine.is_at_program_instruction() {
                (self.machine_code.has_paused_here, self.inspector.is_at_instruction) = (true, true);
                break;
            }
            if self.now() >= until {
                break;
            }
            self.machine_code.has_paused_here = false;
            let exit = self.with_bus(|machine, bus| machine.step_code(bus, until));
            if exit != Exit::Paused {
                return exit;
            }
        }
        Exit::Paused
    }

    /// The byte that machine code would read at `address`.
    #[doc(hidden)]
    pub fn read_as_processor(&self, address: u16) -> u8 {
        let (ram, is_gated) =
            (&self.machine.ram, !self.machine_code.damage.variables_in_ram && address <= self.memory.himem());
        self.machine
            .rom_byte(address)
            .unwrap_or_else(|| if is_gated { self.memory.peek(address, ram) } else { ram[address] })
    }

    /// Takes in what the code has done to BASIC's memory, and starts the next call if one is queued.
    pub(super) fn end_machine_code(&mut self) {
        let Damage { program_changed, variables_in_ram } = std::mem::take(&mut self.machine_code.damage);
        if variables_in_ram {
            self.memory.copy_variables_from_ram(&mut self.machine.ram);
        }
        if self.machine_code.purpose == Purpose::Call && self.memory.read_pointers(&mut self.machine.ram) {
            self.forget_progress();
        } else if program_changed {
            self.note_program_changed();
        }
        self.events.delay_timers(self.machine.take_lost_time());
        self.review_machine();
        self.discard_sound_cost();
        if let Some((entry, registers)) = self.machine_code.queued.pop_front() {
            self.begin_machine_code(Purpose::Patch, self.machine_code.site, |machine| {
                machine.begin_entry(entry, registers)
            });
        }
    }

    /// Gives up the call, if there is one. Gives its statement, unless the code has destroyed the program.
    pub(super) fn abandon_machine_code(&mut self) -> Option<Site> {
        if !self.machine.is_in_machine_code() {
            return None;
        }
        let is_destroyed = self.machine.has_left_basic() || self.machine_code.damage.variables_in_ram;
        self.machine_code.queued.clear();
        self.machine.abandon_call();
        // The message that follows would otherwise go through the same patch.
        if is_destroyed || self.machine_code.purpose == Purpose::Patch {
            self.machine.remove_patches();
        }
        if is_destroyed {
            self.restart_basic();
        } else {
            self.end_machine_code();
        }
        self.activity = Activity::Running;
        self.machine_code.site
    }

    /// As under BASIC, it takes two presses of ESC to stop. ON BREAK CONT protects a routine too.
    fn is_escaped(&mut self) -> bool {
        let (keyboard, code) = (&self.machine.keyboard, &mut self.machine_code);
        let presses =
            keyboard.escapes().wrapping_sub(std::mem::replace(&mut code.escapes, keyboard.escapes()));
        let is_protected =
            self.prompt.break_ignored && code.purpose == Purpose::Call && !self.machine.has_left_basic();
        if presses == 0 || is_protected {
            return false;
        }
        let press = Escape { at: self.machine.clock.now(), polls: keyboard.fruitless_polls() };
        let earlier = code.escape.replace(press);
        presses > 1 || earlier.is_some_and(|it| it.polls == press.polls || press.at < it.at + DOUBLE_PRESS)
    }

    fn break_machine_code(&mut self) {
        let site = self.abandon_machine_code();
        self.machine.keyboard.take_break();
        self.machine.keyboard.clear_input();
        self.report_break(site);
        // Runaway code may have spoilt an entry that the message goes through. Abandoning that call restores it.
        if self.machine.is_in_machine_code() {
            self.abandon_machine_code();
            self.report_break(site.filter(|_| self.program().lines().next().is_some()));
        }
    }

    fn report_break(&mut self, site: Option<Site>) {
        match site {
            Some(site) => self.take_break(Site { start: self.links.owner(site.start), ..site }),
            None => {
                let flow = self.break_in(DIRECT.start, None);
                self.follow(flow);
            }
        }
    }

    /// Warns, once each, of what the code has done that comes out differently here.
    fn tell_of_differences(&mut self) {
        if let Some(address) = self.machine.missing_rom_byte()
            && !std::mem::replace(&mut self.machine_code.has_told_of_rom, true)
        {
            self.warn_of_difference(&format!(
                "machine code read &{address:04X} in a ROM, and got a made-up byte: locobas has no ROM"
            ));
        }
        if self.machine.has_split_lines()
            && !std::mem::replace(&mut self.machine_code.has_told_of_split_lines, true)
        {
            self.warn_of_difference(
                "the program splits scan lines with the CRTC's register 0: locobas draws whole lines",
            );
        }
    }

    fn warn_of_difference(&mut self, cause: &str) {
        let hint = format!("{cause}, so what the program shows may differ from a CPC's");
        let site = self.machine_code.site.filter(|_| !self.machine_code.damage.program_changed);
        self.notify(&BasicError::new(ErrorCode::ImproperArgument, hint).at(site.unwrap_or(DIRECT).at));
    }

    /// Notices what a program has done to the machine that BASIC must obey from now on.
    pub(crate) fn review_machine(&mut self) {
        let (ram, code) = (&self.machine.ram, &mut self.machine_code);
        code.has_patches = self.machine.has_patches();
        let has_switched = std::mem::replace(&mut code.banks, ram.configuration()) != ram.configuration();
        if std::mem::replace(&mut code.had_rsx, has_rsx(ram)) != code.had_rsx {
            self.invalidate_code();
        }
        // A bank can hide the part of a long program that lies above &4000, and configuration 2 all of it.
        if has_switched && (self.memory.program_end() > 0x4000 || self.machine.ram.configuration() == 2) {
            self.note_program_changed();
        }
    }

    pub(crate) fn note_program_changed(&mut self) {
        self.links.forget_lines();
        self.invalidate_code();
    }

    /// Whether the firmware keeps anything at `address`.
    #[inline]
    pub(crate) fn is_firmwares(address: u16) -> bool {
        address < LOW_MEMORY || WORK_AREA.contains(&address)
    }

    /// Reads or writes memory that may be the firmware's, with its variables in RAM up to date.
    pub(crate) fn touch_firmware<T>(&mut self, access: impl FnOnce(&mut Self) -> T) -> T {
        self.machine.catch_up();
        self.machine.sync_work_area();
        let outcome = access(self);
        self.machine.sync_work_area();
        self.review_machine();
        self.request_poll();
        outcome
    }
}

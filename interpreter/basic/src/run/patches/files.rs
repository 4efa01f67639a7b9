//! BASIC's files, when a program has patched the cassette manager's entries.
//!
//! BASIC usually has a whole file from the disc at once. A patch, such as a RAM disc or a cheat that
//! waits for a game to load, expects a CPC's calls one by one. So if any entry of the input file or of
//! the output file is patched, all of that file's work goes through the jumpblock.

use std::ops::RangeInclusive;

use locobas_machine::Micros;
use locobas_machine::disc::Kind;
use locobas_machine::firmware::{Registers, entry_name};

use super::*;
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;
use crate::syntax::scan::PROGRAM_START;

/// The output file's buffer follows the input file's.
const BUFFER: u16 = 0x800;
/// In A, with the carry clear: the file is not open.
const WRONG_STATE: u8 = 0x0E;
/// One statement that has read for so much work is reading a file that has no end.
const LONGEST_READING: Micros = 120_000_000;

/// What BASIC remembers of files that it has opened through the jumpblock, since a patch may serve them itself.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct PatchedFiles {
    is_reading: bool,
    is_writing: bool,
    /// The clock's work when this statement first read.
    #[serde(skip)]
    pub(crate) reading_since: Option<Micros>,
}

/// What CAS IN OPEN tells of a file.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) kind: Kind,
    pub(crate) address: u16,
    pub(crate) length: u16,
}

/// Which files are patched, and open.
impl Interpreter {
    #[inline]
    pub(crate) fn is_input_patched(&self) -> bool {
        self.is_any_patched(CAS_IN_OPEN..=CAS_TEST_EOF)
    }

    #[inline]
    pub(crate) fn is_output_patched(&self) -> bool {
        self.is_any_patched(CAS_OUT_OPEN..=CAS_OUT_DIRECT)
    }

    pub(crate) fn has_patched_file_open(&self) -> bool {
        let files = &self.machine_code.files;
        files.is_reading && self.is_input_patched() || files.is_writing && self.is_output_patched()
    }

    #[inline]
    fn is_any_patched(&self, entries: RangeInclusive<u16>) -> bool {
        self.machine_code.has_patches && entries.step_by(3).any(|entry| self.machine.is_patched(entry))
    }

    /// Calls an entry whose zero flag reports a failure. A call that is left running is taken to succeed.
    fn call_file_entry(&mut self, entry: u16, inputs: Inputs) -> Fallible<Option<Registers>> {
        match self.run_patch(entry, inputs) {
            Some(results) if results.zero() && !results.carry() => {
                self.machine.files.last_error = results.a;
                Err(BasicError::new(ErrorCode::BrokenIn, format!("{} reported a failure", describe(entry))))
            }
            results => Ok(results),
        }
    }

    /// The same, for an entry without whose results the statement cannot go on.
    fn ask_file_entry(&mut self, entry: u16, inputs: Inputs) -> Fallible<Registers> {
        let work = self.machine.clock.work();
        let fault = if work - *self.machine_code.files.reading_since.get_or_insert(work) > LONGEST_READING {
            "never comes to the end of the file"
        } else if let Some(results) = self.call_file_entry(entry, inputs)? {
            return Ok(results);
        } else {
            "took too long or waited for a key, and locobas cannot go on with this statement afterwards"
        };
        let hint = format!("{} {fault}", describe(entry));
        Err(BasicError::new(ErrorCode::ImproperArgument, hint).always_reported())
    }

    /// A leading `!` turns the tape's messages off, and is no part of the name.
    fn name_inputs(&mut self, name: &[u8], buffer: u16) -> Inputs {
        let quiet = name.strip_prefix(b"!");
        self.run_patch(CAS_NOISY, Inputs::switch(quiet.is_some()));
        let name = quiet.unwrap_or(name);
        self.machine.ram.write(LINE_BUFFER, name);
        let buffer = self.memory.buffer_start().wrapping_add(buffer);
        Inputs::none().b_c(name.len() as u8, 0).de(buffer).hl(LINE_BUFFER)
    }

    pub(crate) fn patched_catalogue(&mut self) -> Fallible<()> {
        self.call_file_entry(CAS_CATALOG, Inputs::none().de(self.memory.buffer_start())).map(drop)
    }
}

fn describe(entry: u16) -> String {
    format!("{} (&{entry:04X}), which machine code has patched,", entry_name(entry).unwrap_or_default())
}

/// The input file.
impl Interpreter {
    pub(crate) fn open_patched_input(&mut self, name: &[u8]) -> Fallible<Header> {
        let inputs = self.name_inputs(name, 0);
        let results = self.ask_file_entry(CAS_IN_OPEN, inputs)?;
        if !results.carry() {
            return Err(ErrorCode::FileAlreadyOpen.into());
        }
        self.machine_code.files.is_reading = true;
        Ok(Header { kind: Kind::from_type(results.a), address: results.de(), length: results.bc() })
    }

    pub(crate) fn read_patched_byte(&mut self) -> Fallible<Option<u8>> {
        match self.ask_file_entry(CAS_IN_CHAR, Inputs::none())? {
            results if results.carry() => Ok(Some(results.a)),
            results if results.a == WRONG_STATE => Err(ErrorCode::FileNotOpen.into()),
            _ => Ok(None),
        }
    }

    pub(crate) fn peek_patched_byte(&mut self) -> Fallible<Option<u8>> {
        Ok(self.read_patched_byte()?.inspect(|_| _ = self.run_patch(CAS_RETURN, Inputs::none())))
    }

    pub(crate) fn is_at_patched_end(&mut self) -> Fallible<bool> {
        Ok(!self.ask_file_entry(CAS_TEST_EOF, Inputs::none())?.carry())
    }

    pub(crate) fn load_patched_binary(&mut self, address: u16) -> Fallible<()> {
        self.call_file_entry(CAS_IN_DIRECT, Inputs::none().hl(address)).map(drop)
    }

    /// The contents of a program or a listing.
    pub(crate) fn read_patched_program(&mut self, header: Header) -> Fallible<Vec<u8>> {
        if header.kind == Kind::Text {
            return std::iter::from_fn(|| self.read_patched_byte().transpose()).collect();
        }
        let place = usize::from(PROGRAM_START)..usize::from(PROGRAM_START) + usize::from(header.length);
        if place.end > self.memory.himem().into() {
            return Err(ErrorCode::MemoryFull.into());
        }
        // The file lands on the program and the variables, which MERGE and CHAIN have yet to use.
        let memory = std::mem::take(&mut self.memory);
        let covered = self.machine.ram.bytes()[place.clone()].to_vec();
        let loaded = self.ask_file_entry(CAS_IN_DIRECT, Inputs::none().hl(PROGRAM_START));
        let contents = self.machine.ram.bytes()[place].to_vec();
        if !self.machine.is_in_machine_code() {
            self.machine.ram.write(PROGRAM_START, &covered);
        }
        self.memory = memory;
        loaded.map(|_| contents)
    }

    /// `entry` is CAS IN CLOSE or CAS IN ABANDON.
    pub(crate) fn end_patched_input(&mut self, entry: u16) {
        self.machine_code.files.is_reading = false;
        self.run_patch(entry, Inputs::none());
    }
}

/// The output file.
impl Interpreter {
    pub(crate) fn open_patched_output(&mut self, name: &[u8]) -> Fallible<()> {
        let inputs = self.name_inputs(name, BUFFER);
        self.change_patched_output(CAS_OUT_OPEN, inputs, ErrorCode::FileAlreadyOpen)?;
        self.machine_code.files.is_writing = true;
        Ok(())
    }

    pub(crate) fn write_patched_byte(&mut self, byte: u8) -> Fallible<()> {
        self.change_patched_output(CAS_OUT_CHAR, Inputs::a(byte), ErrorCode::FileNotOpen)
    }

    pub(crate) fn save_patched(&mut self, header: Header, entry_address: u16) -> Fallible<()> {
        let inputs = Inputs::a(header.kind.to_type()).bc(entry_address).de(header.length).hl(header.address);
        self.change_patched_output(CAS_OUT_DIRECT, inputs, ErrorCode::BrokenIn)
    }

    /// `entry` is CAS OUT CLOSE or CAS OUT ABANDON. Only the first can fail.
    pub(crate) fn end_patched_output(&mut self, entry: u16) -> Fallible<()> {
        self.machine_code.files.is_writing = false;
        if entry == CAS_OUT_CLOSE {
            self.call_file_entry(entry, Inputs::none())?;
        } else {
            self.run_patch(entry, Inputs::none());
        }
        Ok(())
    }

    /// `refusal` is the error for an entry that clears the carry.
    fn change_patched_output(&mut self, entry: u16, inputs: Inputs, refusal: ErrorCode) -> Fallible<()> {
        let is_done = self.call_file_entry(entry, inputs)?.is_none_or(|results| results.carry());
        if is_done { Ok(()) } else { Err(refusal.into()) }
    }
}

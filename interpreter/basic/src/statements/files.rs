//! The input file and the output file, and CAT.

use locobas_machine::disc::{Disc, Failure, FileError, Files, Kind};

use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;
use crate::run::patches::*;
use crate::{Interpreter, cost};

impl Interpreter {
    pub(super) fn ask_drive<T>(&mut self, request: impl FnOnce(&mut Files, &mut dyn Disc) -> T) -> T {
        self.charge(cost::DISC_REQUEST);
        let answer = request(&mut self.machine.files, &mut **self.disc.borrow_mut());
        self.machine.report_found_file();
        answer
    }

    /// The disc system prints its own message, and BASIC then raises error 32.
    pub(super) fn file_error(&mut self, error: FileError) -> BasicError {
        match error {
            FileError::NotOpen => ErrorCode::FileNotOpen.into(),
            FileError::AlreadyOpen => ErrorCode::FileAlreadyOpen.into(),
            FileError::Failed(Failure { message, cause, .. }) => {
                self.print_disc_text(&message);
                BasicError::new(ErrorCode::BrokenIn, cause)
            }
        }
    }

    /// Holds the memory below HIMEM for as long as a file is open.
    pub(super) fn update_buffer(&mut self) {
        let files = &self.machine.files;
        let open = files.is_reading() || files.is_writing() || self.has_patched_file_open();
        self.memory.use_buffer(open, &mut self.machine.ram);
    }

    /// The name in the first argument, with room made for the file's buffer.
    pub(super) fn file_name(&mut self, arguments: &Arguments) -> Fallible<Vec<u8>> {
        let name = self.bytes(arguments.text(0));
        self.memory.reserve_buffer(&mut self.machine.ram)?;
        Ok(name)
    }

    pub(super) fn read_from_file(&mut self) -> Fallible<Option<u8>> {
        self.charge(cost::FILE_BYTE);
        if self.is_input_patched() {
            return self.read_patched_byte();
        }
        self.machine.files.read_byte().map_err(|error| self.file_error(error))
    }

    pub(super) fn peek_at_file(&mut self) -> Fallible<Option<u8>> {
        if self.is_input_patched() { self.peek_patched_byte() } else { Ok(self.machine.files.peek_byte()) }
    }

    pub(crate) fn is_at_end_of_file(&mut self) -> Fallible<bool> {
        if self.is_input_patched() { self.is_at_patched_end() } else { Ok(self.peek_at_file()?.is_none()) }
    }

    pub(super) fn close_input(&mut self) {
        if self.is_input_patched() {
            self.end_patched_input(CAS_IN_CLOSE);
        } else {
            self.machine.files.close_input();
        }
        self.update_buffer();
    }

    pub(super) fn write_to_file(&mut self, byte: u8) -> Fallible<()> {
        self.charge(cost::FILE_BYTE);
        if self.is_output_patched() {
            return self.write_patched_byte(byte);
        }
        let written = self.machine.files.write_byte(&**self.disc.borrow(), byte);
        written.map_err(|error| self.file_error(error))
    }

    pub(super) fn open_output(&mut self, name: &[u8]) -> Fallible<()> {
        if self.is_output_patched() {
            self.open_patched_output(name)?;
        } else {
            self.machine.files.open_output(name).map_err(|error| self.file_error(error))?;
        }
        self.output.file_column = 1;
        self.update_buffer();
        Ok(())
    }

    pub(super) fn close_output(&mut self) -> Fallible<()> {
        let closed = if self.is_output_patched() {
            self.end_patched_output(CAS_OUT_CLOSE)
        } else if self.machine.files.is_writing() {
            self.ask_drive(Files::close_output).map_err(|error| self.file_error(error))
        } else {
            Ok(())
        };
        self.update_buffer();
        closed.map_err(BasicError::always_reported)
    }

    pub(crate) fn close_files(&mut self) -> Fallible<()> {
        self.close_input();
        self.close_output()
    }

    pub(crate) fn abandon_files(&mut self) {
        if self.is_input_patched() {
            self.end_patched_input(CAS_IN_ABANDON);
        } else {
            self.machine.files.close_input();
        }
        if self.is_output_patched() {
            _ = self.end_patched_output(CAS_OUT_ABANDON);
        } else {
            self.machine.files.abandon_output();
        }
        self.update_buffer();
    }
}

pub(super) fn openin(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let name = basic.file_name(arguments)?;
    let kind = if basic.is_input_patched() {
        basic.open_patched_input(&name)?.kind
    } else {
        let opened = basic.ask_drive(|files, disc| files.open_input(disc, &name));
        opened.map_err(|error| basic.file_error(error))?
    };
    basic.update_buffer();
    if kind != Kind::Text {
        return Err(BasicError::new(
            ErrorCode::FileTypeError,
            "OPENIN reads only text, and this file is not",
        ));
    }
    Ok(Flow::Next)
}

pub(super) fn openout(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let name = basic.file_name(arguments)?;
    basic.open_output(&name)?;
    Ok(Flow::Next)
}

pub(super) fn closein(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.close_input();
    Ok(Flow::Next)
}

pub(super) fn closeout(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.close_output()?;
    Ok(Flow::Next)
}

pub(super) fn cat(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.abandon_files();
    if basic.is_patched(CAS_CATALOG) {
        basic.memory.reserve_buffer(&mut basic.machine.ram)?;
        let listed = basic.patched_catalogue();
        basic.update_buffer();
        return listed.map(|()| Flow::Next);
    }
    let width = basic.machine.window_width().into();
    let listed = basic.ask_drive(|files, disc| files.catalogue(disc, width));
    let text = listed.map_err(|error| basic.file_error(error))?;
    basic.print_disc_text(&text);
    Ok(Flow::Next)
}

/// Nothing is recorded on a tape, so the speed matters only to a patch.
pub(super) fn speed_write(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    // These are the precompensation and the length of half a zero bit, in microseconds.
    let inputs = if arguments.byte(0) == 0 { Inputs::a(25).hl(334) } else { Inputs::a(50).hl(167) };
    basic.ask_patch(CAS_SET_SPEED, inputs);
    Ok(Flow::Next)
}

//! The input file and the output file, and CAT.

use locobas_machine::disc::{Disc, Failure, FileError, Files, Kind};

use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::run::Flow;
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
                self.machine.print_disc_text(&message);
                BasicError::new(ErrorCode::BrokenIn, cause)
            }
        }
    }

    /// Holds the memory below HIMEM for as long as a file is open.
    pub(super) fn update_buffer(&mut self) {
        let open = self.machine.files.is_reading() || self.machine.files.is_writing();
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
        self.machine.files.read_byte().map_err(|error| self.file_error(error))
    }

    pub(super) fn write_to_file(&mut self, byte: u8) -> Fallible<()> {
        self.charge(cost::FILE_BYTE);
        let written = self.machine.files.write_byte(&**self.disc.borrow(), byte);
        written.map_err(|error| self.file_error(error))
    }

    pub(super) fn open_output(&mut self, name: &[u8]) -> Fallible<()> {
        self.machine.files.open_output(name).map_err(|error| self.file_error(error))?;
        self.output.file_column = 1;
        self.update_buffer();
        Ok(())
    }

    pub(super) fn close_output(&mut self) -> Fallible<()> {
        let is_open = self.machine.files.is_writing();
        let closed = if is_open { self.ask_drive(Files::close_output) } else { Ok(()) };
        self.update_buffer();
        closed.map_err(|error| self.file_error(error).always_reported())
    }

    pub(crate) fn close_files(&mut self) -> Fallible<()> {
        self.machine.files.close_input();
        self.close_output()
    }

    pub(crate) fn abandon_files(&mut self) {
        self.machine.files.abandon();
        self.update_buffer();
    }
}

pub(super) fn openin(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let name = basic.file_name(arguments)?;
    let opened = basic.ask_drive(|files, disc| files.open_input(disc, &name));
    let kind = opened.map_err(|error| basic.file_error(error))?;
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
    basic.machine.files.close_input();
    basic.update_buffer();
    Ok(Flow::Next)
}

pub(super) fn closeout(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.close_output()?;
    Ok(Flow::Next)
}

pub(super) fn cat(basic: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    basic.abandon_files();
    let width = basic.machine.window_width().into();
    let listed = basic.ask_drive(|files, disc| files.catalogue(disc, width));
    let text = listed.map_err(|error| basic.file_error(error))?;
    basic.machine.print_disc_text(&text);
    Ok(Flow::Next)
}

/// It sets the speed of a tape, and there is none.
pub(super) fn speed_write(_: &mut Interpreter, _: &Arguments) -> Fallible<Flow> {
    Ok(Flow::Next)
}

//! Programs and pieces of memory as files: SAVE, LOAD, RUN, MERGE and CHAIN.

use locobas_machine::Machine;
use locobas_machine::disc::{File, Kind};

use super::editing::lines;
use super::output::FILE;
use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Argument;
use crate::builtin::Arguments;
use crate::cost;
use crate::error::ErrorCode;
use crate::listing::Listing;
use crate::program::Program;
use crate::run::Ending;
use crate::run::Flow;
use crate::run::patches::{CAS_IN_ABANDON, CAS_IN_CLOSE, GRA_DEFAULT, Header, Inputs};
use crate::syntax::scan::BEFORE_PROGRAM;
use crate::syntax::tree::Position;

const NOWHERE: Position = 0;

enum Found {
    Whole(File),
    /// A binary file that is open, for patched entries to load once its address is settled.
    Unread(Header),
}

/// `is_patched` says whether to go through the jumpblock.
fn find(basic: &mut Interpreter, arguments: &Arguments, is_patched: bool) -> Fallible<Found> {
    let name = basic.bytes(arguments.text(0));
    basic.machine.set_tape_messages(!name.starts_with(b"!"));
    basic.abandon_files();
    basic.memory.reserve_buffer(&mut basic.machine.ram)?;
    if is_patched {
        return find_patched(basic, &name);
    }
    let loaded = basic.ask_drive(|files, disc| files.load(disc, &name));
    let file = loaded.map_err(|error| basic.file_error(error))?;
    charge_transfer(basic, &file);
    Ok(Found::Whole(file))
}

fn find_patched(basic: &mut Interpreter, name: &[u8]) -> Fallible<Found> {
    let header = basic.open_patched_input(name)?;
    if header.kind == Kind::Binary {
        return Ok(Found::Unread(header));
    }
    let contents = basic.read_patched_program(header);
    basic.end_patched_input(CAS_IN_CLOSE);
    Ok(Found::Whole(File::new(header.kind, contents?)))
}

/// The file for MERGE or CHAIN, which will refuse a binary.
fn read(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<File> {
    Ok(match find(basic, arguments, basic.is_input_patched())? {
        Found::Whole(file) => file,
        Found::Unread(header) => {
            basic.end_patched_input(CAS_IN_ABANDON);
            File::new(header.kind, Vec::new())
        }
    })
}

fn charge_transfer(basic: &mut Interpreter, file: &File) {
    basic.charge(cost::DISC_BYTE.saturating_mul(file.contents.len() as u32));
}

/// Adds the lines of a file to `program`, and stores the result.
fn add_lines(basic: &mut Interpreter, file: &File, mut program: Program) -> Fallible<()> {
    basic.update_buffer();
    // The line that gave the command may be gone, so no line is blamed.
    let added = match file.kind {
        Kind::Text => {
            Listing::load(&file.contents).map_err(|code| BasicError::from(code).at(NOWHERE))?.program
        }
        Kind::Basic | Kind::Protected => Program::from_bytes(&file.contents),
        _ => return Err(BasicError::new(ErrorCode::FileTypeError, "this file is not a program")),
    };
    if program.lines().next().is_none() {
        program = added;
    } else {
        program.merge(&added);
    }
    basic.replace_program(&program).map_err(|error| error.at(NOWHERE))?;
    basic.protected = file.kind == Kind::Protected;
    Ok(())
}

fn load_program(basic: &mut Interpreter, file: &File, arguments: &Arguments) -> Fallible<()> {
    if arguments.optional(1).is_some() {
        basic.update_buffer();
        return Err(BasicError::new(ErrorCode::SyntaxError, "only a binary file is loaded at an address"));
    }
    basic.clear_program();
    basic.edit_state.note_load();
    add_lines(basic, file, Program::default())
}

/// A binary file goes where it was saved from, unless the statement gives an address.
fn load_address(saved_from: u16, arguments: &Arguments) -> u16 {
    arguments.optional(1).map_or(saved_from, |address| address as u16)
}

pub(super) fn load(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let file = match find(basic, arguments, basic.is_input_patched())? {
        Found::Whole(file) => file,
        Found::Unread(header) => {
            let start = load_address(header.address, arguments);
            let admitted = basic.memory.admit_binary(start, header.length);
            let loaded = admitted.and_then(|()| basic.load_patched_binary(start));
            basic.close_input();
            return loaded.map(|()| Flow::Next);
        }
    };
    if file.kind != Kind::Binary {
        load_program(basic, &file, arguments)?;
        return Ok(Flow::Finish(Ending::Ready));
    }
    let start = load_address(file.load_address, arguments);
    let admitted = basic.memory.admit_binary(start, file.contents.len() as u16);
    basic.update_buffer();
    admitted?;
    basic.touch_firmware(|basic| basic.machine.ram.write(start, &file.contents));
    Ok(Flow::Next)
}

pub(super) fn run(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let start = match arguments.get(0) {
        Argument::Text(_) => {
            let file = match find(basic, arguments, basic.is_boot_patched())? {
                Found::Whole(file) => file,
                Found::Unread(header) => {
                    return Ok(basic.boot_open_file(load_address(header.address, arguments)));
                }
            };
            if file.kind == Kind::Binary {
                basic.update_buffer();
                return Ok(basic.run_binary(load_address(file.load_address, arguments), file));
            }
            load_program(basic, &file, arguments)?;
            BEFORE_PROGRAM
        }
        _ if arguments.optional(1).is_some() => return Err(ErrorCode::SyntaxError.into()),
        _ => {
            basic.clear();
            arguments.optional(0).map_or(BEFORE_PROGRAM, |line| line as u16)
        }
    };
    basic.firmware(GRA_DEFAULT, Inputs::none(), Machine::default_graphics);
    Ok(Flow::Goto(start))
}

fn refuse_protected(basic: &mut Interpreter, file: &File) -> Fallible<()> {
    if file.kind == Kind::Protected {
        basic.update_buffer();
        return Err(BasicError::new(ErrorCode::FileTypeError, "a protected program cannot be merged"));
    }
    Ok(())
}

pub(super) fn merge(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let file = read(basic, arguments)?;
    basic.clear_variables();
    refuse_protected(basic, &file)?;
    add_lines(basic, &file, basic.program())?;
    Ok(Flow::Finish(Ending::Ready))
}

/// Goes on in the new program, with the old variables.
fn chain_onto(basic: &mut Interpreter, file: &File, program: Program, line: u16) -> Fallible<Flow> {
    add_lines(basic, file, program)?;
    Ok(Flow::Goto(if line == 0 {
        BEFORE_PROGRAM
    } else {
        basic.find_line(line).map_err(|error| error.at(NOWHERE))?
    }))
}

pub(super) fn chain(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let file = read(basic, arguments)?;
    basic.output.reset_zone();
    basic.edit_state.note_load();
    chain_onto(basic, &file, Program::default(), arguments.word(1))
}

pub(super) fn chain_merge(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let file = read(basic, arguments)?;
    refuse_protected(basic, &file)?;
    let mut program = basic.program();
    if arguments.optional(2).is_some() {
        program.delete(lines(arguments, 2)?);
    }
    chain_onto(basic, &file, program, arguments.word(1))
}

pub(super) fn save(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let name = basic.bytes(arguments.text(0));
    let program = basic.program();
    let file = match (arguments.optional_byte(1), arguments.0.len()) {
        (None, _) => Some(File::new(Kind::Basic, program.bytes().to_vec())),
        (Some(b'P'), 2) => Some(File::new(Kind::Protected, program.bytes().to_vec())),
        (Some(b'A'), 2) => None,
        (Some(b'B'), 4..) => Some(basic.touch_firmware(|basic| piece_of_memory(basic, arguments))),
        _ => {
            return Err(BasicError::new(
                ErrorCode::SyntaxError,
                "the kinds are ,A and ,P and ,B,start,length",
            ));
        }
    };
    basic.abandon_files();
    basic.memory.reserve_buffer(&mut basic.machine.ram)?;
    basic.open_output(&name)?;
    match file {
        Some(file) if basic.is_output_patched() => {
            let header =
                Header { kind: file.kind, address: file.load_address, length: file.contents.len() as u16 };
            basic.save_patched(header, file.entry_address)?;
        }
        Some(file) => {
            charge_transfer(basic, &file);
            let saved = basic.ask_drive(|files, disc| files.close_output_as(disc, &file));
            basic.update_buffer();
            saved.map_err(|error| basic.file_error(error).always_reported())?;
        }
        None => basic
            .on_stream(FILE, |basic| program.lines().try_for_each(|line| basic.list_line(&line.shown())))?,
    }
    basic.close_output()?;
    if arguments.optional_byte(1) != Some(b'B') {
        basic.edit_state.settle();
    }
    Ok(Flow::Next)
}

fn piece_of_memory(basic: &Interpreter, arguments: &Arguments) -> File {
    let start = arguments.word(2);
    let byte = |offset| basic.memory.peek(start.wrapping_add(offset), &basic.machine.ram);
    let contents = (0..arguments.word(3)).map(byte).collect();
    File { kind: Kind::Binary, load_address: start, entry_address: arguments.word(4), contents }
}

//! The cassette manager's entries, which also serve the disc.
//!
//! A routine that succeeds sets the carry. One that fails clears it, and leaves a code in A.

use super::{Context, Entry, Next, entry};
use crate::disc::{File, FileError, Kind, NO_TAPE, header};
use crate::encoding::CTRL_Z;
use crate::firmware::{Registers, cost};
use crate::{Machine, Micros};

/// While this byte is not 0, the tape's messages are not shown.
const QUIET: u16 = 0xB118;
/// The speed at which a tape would be written.
const WRITE_SPEED: u16 = 0xB1E9;
/// In the state that the motor routines exchange, this bit says that the motor runs.
const MOTOR_ON: u8 = 0x10;

const WRONG_STATE: u8 = 0x0E;
const END_OF_FILE: u8 = 0x0F;
/// Why a record on the tape was not read, or was not as expected.
const BAD_CHECKSUM: u8 = 2;
const DIFFERENT: u8 = 3;

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(0xBC65, 0x24BC, "CAS INITIALISE", 300, |cx| cx.with(|m, _| m.initialise_cassette())),
    entry(0xBC68, 0x24CE, "CAS SET SPEED", 115, |cx| cx.with(|m, r| m.ram.write(WRITE_SPEED, &[r.a / 4, (r.hl() / 4) as u8]))),
    entry(0xBC6B, 0x24E1, "CAS NOISY", 90, |cx| cx.with(|m, r| m.ram[QUIET] = r.a)),
    entry(0xBC6E, 0x2BBB, "CAS START MOTOR", 90, |cx| set_motor(cx, true)),
    entry(0xBC71, 0x2BBF, "CAS STOP MOTOR", 90, |cx| set_motor(cx, false)),
    entry(0xBC74, 0x2BC1, "CAS RESTORE MOTOR", 90, |cx| set_motor(cx, cx.regs.a & MOTOR_ON != 0)),
    entry(0xBC77, 0x24E5, "CAS IN OPEN", cost::FILE_REQUEST, open_input),
    entry(0xBC7A, 0x2550, "CAS IN CLOSE", 295, close_input),
    entry(0xBC7D, 0x2557, "CAS IN ABANDON", 235, |cx| cx.with(|m, _| m.files.close_input())),
    entry(0xBC80, 0x25A0, "CAS IN CHAR", 335, |cx| read_char(cx, true)),
    entry(0xBC83, 0x2618, "CAS IN DIRECT", 295, read_direct),
    entry(0xBC86, 0x2607, "CAS RETURN", 330, |cx| cx.with(|m, _| m.files.unread_byte())),
    entry(0xBC89, 0x2603, "CAS TEST EOF", 345, |cx| read_char(cx, false)),
    entry(0xBC8C, 0x24FE, "CAS OUT OPEN", 1000, open_output),
    entry(0xBC8F, 0x257F, "CAS OUT CLOSE", cost::FILE_REQUEST, close_output),
    entry(0xBC92, 0x2599, "CAS OUT ABANDON", 295, |cx| cx.with(|m, _| m.files.abandon_output())),
    entry(0xBC95, 0x25C6, "CAS OUT CHAR", 295, write_char),
    entry(0xBC98, 0x2653, "CAS OUT DIRECT", 295, write_direct),
    entry(0xBC9B, 0x2692, "CAS CATALOG", cost::FILE_REQUEST, catalogue),
    entry(0xBC9E, 0x29AF, "CAS WRITE", 90, |_| Next::Stop("records straight on to a tape, and locobas only plays tapes".into())),
    entry(0xBCA1, 0x29A6, "CAS READ", 90, read_record),
    entry(0xBCA4, 0x29C1, "CAS CHECK", 90, check_record),
];

impl Machine {
    /// Forgets the open files, stops the motor and turns the tape's messages on.
    pub(crate) fn initialise_cassette(&mut self) {
        self.files.abandon();
        self.files.deck.motor_on = false;
        self.set_tape_messages(true);
    }

    /// Shows or hides the messages of the tape files that machine code goes on to load.
    #[doc(hidden)]
    pub fn set_tape_messages(&mut self, shown: bool) {
        self.ram[QUIET] = if shown { 0 } else { 0xFF };
    }
}

/// Sets the flags and A, after printing the disc system's message if it has one.
fn finish(cx: &mut Context<'_>, outcome: Result<(), FileError>) -> Next {
    match outcome {
        Ok(()) => cx.regs.set_outcome(true, false),
        Err(FileError::NotOpen | FileError::AlreadyOpen) => refuse(&mut cx.regs, WRONG_STATE),
        Err(FileError::Failed(failure)) => {
            cx.machine.print_disc_text(&failure.message);
            cx.regs.a = failure.code;
            cx.regs.set_outcome(false, true);
        }
    }
    Next::Return
}

fn refuse(regs: &mut Registers, code: u8) {
    regs.a = code;
    regs.set_outcome(false, false);
}

fn set_motor(cx: &mut Context<'_>, on: bool) -> Next {
    let was_on = std::mem::replace(&mut cx.machine.files.deck.motor_on, on);
    cx.with(|_, regs| regs.report(Some(if was_on { MOTOR_ON } else { 0 })))
}

/// HL and B are the name's address and length. Gives the header in HL, the file's address in DE,
/// its length in BC and its type in A.
fn open_input(cx: &mut Context<'_>) -> Next {
    let (name, is_quiet) = (cx.read_bytes(cx.regs.hl(), cx.regs.b.into()), cx.machine.ram[QUIET] != 0);
    // A loader would only try again, for ever.
    if cx.machine.files.lacks_tape(&name) {
        return Next::Stop(NO_TAPE.into());
    }
    let opened = cx.machine.files.open_raw(cx.bus.disc(), &name, is_quiet, cx.regs.de());
    cx.machine.report_found_file();
    if opened.is_ok() {
        let (at, ram) = (cx.machine.files.input_header_address(), &cx.machine.ram);
        cx.regs.a = ram[at + header::TYPE as u16];
        cx.regs.set_bc(ram.word(at + header::LENGTH as u16));
        cx.regs.set_de(ram.word(at + header::LOAD_ADDRESS as u16));
        cx.regs.set_hl(at);
    }
    finish(cx, opened)
}

fn close_input(cx: &mut Context<'_>) -> Next {
    let was_open = cx.machine.files.is_reading();
    cx.machine.files.close_input();
    finish(cx, if was_open { Ok(()) } else { Err(FileError::NotOpen) })
}

/// On a disc, Ctrl-Z reads as the end of the file, though a program may read on past it.
fn read_char(cx: &mut Context<'_>, moves_on: bool) -> Next {
    let files = &mut cx.machine.files;
    let byte = files.read_byte();
    if !moves_on && matches!(byte, Ok(Some(_))) {
        files.unread_byte();
    }
    match byte {
        Ok(Some(CTRL_Z)) if !files.deck.is_playing() => refuse(&mut cx.regs, CTRL_Z),
        Ok(Some(byte)) => cx.regs.report(Some(byte)),
        Ok(None) => refuse(&mut cx.regs, END_OF_FILE),
        Err(error) => return finish(cx, Err(error)),
    }
    Next::Return
}

/// Loads the whole file at HL, and gives its entry address in HL.
fn read_direct(cx: &mut Context<'_>) -> Next {
    let Some(file) = cx.machine.files.take_whole_input() else { return finish(cx, Err(FileError::NotOpen)) };
    let mut length = file.contents.len();
    if file.kind == Kind::Text && !cx.machine.files.deck.is_selected_for_input() {
        // A file with no header has no length, unless the program has put one where the header would be.
        let at = cx.machine.files.input_header_address();
        let lengths = [header::STORED_LENGTH, header::LENGTH].map(|offset| cx.read_word(at + offset as u16));
        length = length.min(lengths[0].max(lengths[1]).into());
    }
    load(cx, &file.contents[..length.min(0x10000)]);
    cx.regs.set_hl(file.entry_address);
    finish(cx, Ok(()))
}

/// Puts bytes at HL. They may replace anything, the work area included.
fn load(cx: &mut Context<'_>, bytes: &[u8]) {
    cx.machine.clock.charge(bytes.len() as Micros * cost::FILE_BYTE);
    cx.write_bytes(cx.regs.hl(), bytes);
}

/// HL and B are the name's address and length. Gives in HL a header that the program may change.
fn open_output(cx: &mut Context<'_>) -> Next {
    let name = cx.read_bytes(cx.regs.hl(), cx.regs.b.into());
    let opened = cx.machine.files.open_output(&name);
    if opened.is_ok() {
        let at = cx.machine.files.output_header_address();
        cx.machine.ram.write(at, &cx.machine.files.output_header(cx.regs.de()));
        cx.regs.set_hl(at);
    }
    finish(cx, opened)
}

fn write_char(cx: &mut Context<'_>) -> Next {
    let written = cx.machine.files.write_byte(cx.bus.disc(), cx.regs.a);
    finish(cx, written)
}

/// HL and DE are the data's address and length, BC is its entry address and A its type.
fn write_direct(cx: &mut Context<'_>) -> Next {
    let (regs, at) = (cx.regs, cx.machine.files.output_header_address());
    let contents = cx.read_bytes(regs.hl(), regs.de());
    cx.machine.clock.charge(contents.len() as Micros * cost::FILE_BYTE);
    let file =
        File { kind: Kind::from_type(regs.a), load_address: regs.hl(), entry_address: regs.bc(), contents };
    let description = header::describe(&file);
    let written = cx.machine.files.write_whole(file.contents);
    if written.is_ok() {
        cx.machine.ram.write(at + header::TYPE as u16, &description[header::TYPE..]);
    }
    finish(cx, written)
}

/// What kind of file is stored depends on its header as the program has left it.
fn close_output(cx: &mut Context<'_>) -> Next {
    let (at, ram) = (cx.machine.files.output_header_address(), &cx.machine.ram);
    let Some(contents) = cx.machine.files.written() else { return finish(cx, Err(FileError::NotOpen)) };
    let file = File {
        kind: Kind::from_type(ram[at + header::TYPE as u16]),
        load_address: ram.word(at + header::LOAD_ADDRESS as u16),
        entry_address: ram.word(at + header::ENTRY_ADDRESS as u16),
        contents: contents.to_vec(),
    };
    let files = &mut cx.machine.files;
    let closed = if file.kind == Kind::Text || !files.has_output_header() {
        files.close_output(cx.bus.disc())
    } else {
        files.close_output_as(cx.bus.disc(), &file)
    };
    finish(cx, closed)
}

/// Prints the catalogue. For a disc, it also leaves the sorted names in the 2K buffer at DE.
fn catalogue(cx: &mut Context<'_>) -> Next {
    let width = cx.machine.window_width().into();
    let listed =
        cx.machine.files.catalogue(cx.bus.disc(), width).map(|text| cx.machine.print_disc_text(&text));
    if let Some(buffer) = cx.machine.files.catalogue_buffer(cx.bus.disc()) {
        cx.write_bytes(cx.regs.de(), &buffer);
    }
    finish(cx, listed)
}

/// Reads DE bytes to HL, from the next record on the tape whose sync byte is A.
fn read_record(cx: &mut Context<'_>) -> Next {
    with_record(cx, |cx, data| {
        load(cx, data);
        true
    })
}

/// Compares those bytes with memory instead.
fn check_record(cx: &mut Context<'_>) -> Next {
    with_record(cx, |cx, data| {
        (0..=u16::MAX).zip(data).all(|(offset, &byte)| cx.read(cx.regs.hl().wrapping_add(offset)) == byte)
    })
}

fn with_record(cx: &mut Context<'_>, accept: fn(&mut Context<'_>, &[u8]) -> bool) -> Next {
    let length = usize::from(cx.regs.de().wrapping_sub(1)) + 1;
    let data = match cx.machine.files.deck.read_record(cx.regs.a) {
        Ok(data) => data,
        Err(reason) => return Next::Stop(reason),
    };
    cx.machine.sound.reset(cx.machine.clock.now());
    cx.regs.ix = cx.regs.hl().wrapping_add(length.min(data.len()) as u16);
    match accept(cx, &data[..length.min(data.len())]) {
        false => refuse(&mut cx.regs, DIFFERENT),
        true if data.len() < length => refuse(&mut cx.regs, BAD_CHECKSUM),
        true => cx.regs.set_outcome(true, true),
    }
    Next::Return
}

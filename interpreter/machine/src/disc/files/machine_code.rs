//! What machine code sees of files, beyond what BASIC does: raw bytes, headers and variables in RAM.

use std::sync::Arc;

use super::{BUFFER, FileSpec, Files, USERS, directory};
use crate::Machine;
use crate::disc::{Disc, File, FileError, Kind, Name, header};
use crate::firmware::work_area::Mirror;

/// The disc system's first two variables: the drive, counted from 0, and the user.
pub(crate) const MIRROR: Mirror = Mirror { start: 0xA700, length: 2, store, load };
/// Programs find the drive through this pointer.
const DRIVE_POINTER: u16 = 0xBE7D;

/// Where the disc system and the cassette manager keep the headers of the input and the output file.
const DISC_HEADERS: [u16; 2] = [0xA755, 0xA79F];
const TAPE_HEADERS: [u16; 2] = [0xB11F, 0xB164];

fn store(machine: &Machine, bytes: &mut [u8]) {
    bytes.copy_from_slice(&[machine.files.drive - b'A', machine.files.user]);
}

/// While the tape is selected, these addresses may be a program's own.
fn load(machine: &mut Machine, bytes: &[u8]) {
    if let (&[drive @ 0..2, user @ 0..USERS], false) = (bytes, machine.files.deck.is_selected_for_input()) {
        (machine.files.drive, machine.files.user) = (b'A' + drive, user);
    }
}

/// The header that the disc system shows for a stored file. It makes one up for a text file.
pub(super) fn header_of(stored: &[u8], spec: FileSpec) -> Vec<u8> {
    let mut shown =
        if File::has_header(stored) { stored.to_vec() } else { text_header(spec.user, spec.name(), 0) };
    shown.resize(header::CHECKSUM + 2, 0);
    shown
}

fn text_header(user: u8, name: Option<Name>, buffer: u16) -> Vec<u8> {
    let mut bytes = header::describe(&File { load_address: buffer, ..File::new(Kind::Text, Vec::new()) });
    (bytes[0], bytes[header::IS_FIRST]) = (user, 0xFF);
    bytes[1..12].copy_from_slice(&name.map_or([b' '; 11], |name| *name.bytes()));
    bytes.to_vec()
}

impl Files {
    /// Opens the input file with its bytes as they are stored. A text file's address is the caller's `buffer`.
    pub(crate) fn open_raw(
        &mut self,
        disc: &dyn Disc,
        name: &[u8],
        is_quiet: bool,
        buffer: u16,
    ) -> Result<(), FileError> {
        if self.input.is_some() {
            return Err(FileError::AlreadyOpen);
        }
        let file = self.find_anywhere(disc, name, is_quiet)?;
        if let (Kind::Text, Some(bytes)) = (file.kind, &mut self.found_header) {
            header::set_word(bytes, header::LOAD_ADDRESS, buffer);
        }
        self.set_input(file);
        Ok(())
    }

    pub(crate) fn unread_byte(&mut self) {
        if let Some(input) = &mut self.input {
            input.position = input.position.saturating_sub(1);
        }
    }

    /// The input file, if none of it has been read. It is then at its end.
    pub(crate) fn take_whole_input(&mut self) -> Option<Arc<File>> {
        let input = self.input.as_mut().filter(|input| input.position == 0)?;
        input.position = input.file.contents.len();
        Some(Arc::clone(&input.file))
    }

    pub(crate) fn input_header_address(&self) -> u16 {
        if self.deck.is_selected_for_input() { TAPE_HEADERS[0] } else { DISC_HEADERS[0] }
    }

    pub(crate) fn output_header_address(&self) -> u16 {
        if self.deck.is_selected_for_output() { TAPE_HEADERS[1] } else { DISC_HEADERS[1] }
    }

    /// The header that the output file starts with, for the caller to put in RAM.
    pub(crate) fn output_header(&mut self, buffer: u16) -> Vec<u8> {
        let Some(output) = &mut self.output else { return Vec::new() };
        output.has_header = true;
        text_header(output.user, Some(output.name), buffer)
    }

    pub(crate) fn has_output_header(&self) -> bool {
        self.output.as_ref().is_some_and(|output| output.has_header)
    }

    /// Gives the output file all its contents at once. Nothing may have been written to it.
    pub(crate) fn write_whole(&mut self, contents: Vec<u8>) -> Result<(), FileError> {
        let output =
            self.output.as_mut().filter(|output| output.text.is_empty()).ok_or(FileError::NotOpen)?;
        (output.text, output.has_header) = (contents, true);
        Ok(())
    }

    /// What has been written to the output file, if one is open.
    pub(crate) fn written(&self) -> Option<&[u8]> {
        self.output.as_ref().map(|output| &output.text[..])
    }

    /// Forgets the output file.
    #[doc(hidden)]
    pub fn abandon_output(&mut self) {
        self.output = None;
    }

    /// What the disc's catalogue leaves in its buffer: &FF, the name and the size in K for each file, in order.
    pub(crate) fn catalogue_buffer(&self, disc: &dyn Disc) -> Option<Vec<u8>> {
        let spec = FileSpec { user: self.user, drive: self.drive, text: b"" };
        let mut entries = directory(disc, spec).ok().filter(|_| !self.deck.is_playing())?.entries;
        entries.retain(|entry| !entry.hidden);
        entries.sort_by_key(|entry| entry.name);
        let mut buffer = Vec::new();
        for entry in entries {
            buffer
                .extend([&[0xFF], &entry.name.bytes()[..], &(entry.kilobytes as u16).to_le_bytes()].concat());
        }
        buffer.resize(BUFFER, 0);
        Some(buffer)
    }
}

impl Machine {
    /// Finishes a search for a file: shows the tape's messages, and leaves the header in RAM, where programs PEEK it.
    #[doc(hidden)]
    pub fn report_found_file(&mut self) {
        // The messages tell of the deck and not of the program, so the transcript leaves them out.
        self.files.deck.take_messages().into_iter().for_each(|byte| self.print_unrecorded(byte));
        if let Some(mut bytes) = self.files.found_header.take() {
            if self.files.deck.is_selected_for_input() {
                bytes.truncate(header::SHARED_BYTES);
            }
            self.ram.write(self.files.input_header_address(), &bytes);
        }
    }

    /// Puts the disc system's variables in RAM, as starting its ROM does.
    pub(crate) fn install_disc_variables(&mut self) {
        self.install_mirror(&MIRROR);
        self.ram.write(DRIVE_POINTER, &MIRROR.start.to_le_bytes());
    }
}

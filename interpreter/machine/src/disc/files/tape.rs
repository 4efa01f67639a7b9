//! Choosing between the tape and the disc.
//!
//! A tape is only played, so whatever is saved goes to the disc. To read such a file back, a name
//! that is not on the tape is looked for on the disc. With no tape in the deck, all files are the disc's.

use super::{FileSpec, Files, unicode};
use crate::Machine;
use crate::disc::{Disc, Failure, File, FileError, Name};
use crate::tape::Tape;

/// Completes a sentence about what has asked for a file.
pub(crate) const NO_TAPE: &str = "asks for the next file on a tape, and there is none in the deck";

impl Files {
    /// Sends input, output or both to the tape, for `|TAPE`, `|TAPE.IN` and `|TAPE.OUT`.
    pub fn select_tape(&mut self, input: bool, output: bool) {
        self.deck.select(true, input, output);
    }

    /// Sends input, output or both to the disc, for `|DISC`, `|DISC.IN` and `|DISC.OUT`.
    pub fn select_disc(&mut self, input: bool, output: bool) {
        self.deck.select(false, input, output);
    }

    /// Returns to the state at power-on, except that a tape stays in the deck, where it was, and selected.
    pub(crate) fn restart(&mut self) {
        *self = Self { deck: std::mem::take(&mut self.deck), ..Self::default() };
        self.deck.select(self.deck.has_tape(), true, true);
    }

    /// Whether the file is one that only a tape could give, and there is no tape.
    pub(crate) fn lacks_tape(&self, name: &[u8]) -> bool {
        name.is_empty() && self.deck.is_selected_for_input() && !self.deck.has_tape()
    }

    pub(super) fn find_anywhere(
        &mut self,
        disc: &dyn Disc,
        name: &[u8],
        is_quiet: bool,
    ) -> Result<File, FileError> {
        let found = match self.deck.load(name, is_quiet) {
            None if self.lacks_tape(name) => Err(Failure::bad_command(format!("this {NO_TAPE}"))),
            None => self.find(disc, name),
            Some(Ok(found)) => Ok(found),
            Some(Err(failure)) if name.is_empty() || !failure.is_not_found() => Err(failure),
            Some(Err(failure)) => self.find(disc, &self.disc_name(name)).or(Err(failure)),
        };
        let (file, header) = found.map_err(|failure| self.fail(failure))?;
        self.found_header = Some(header);
        Ok(file)
    }

    pub(super) fn name_to_write(&self, name: &[u8]) -> Vec<u8> {
        if self.deck.is_recording() { self.disc_name(name) } else { name.to_vec() }
    }

    /// A tape allows any 16 characters as a name, or none. This is the nearest name that a disc allows.
    fn disc_name(&self, name: &[u8]) -> Vec<u8> {
        match self.parse(name, FileSpec::name) {
            Ok(_) => name.to_vec(),
            Err(_) => Name::shortened(&unicode(name)).to_string().into_bytes(),
        }
    }
}

impl Machine {
    /// Puts a rewound tape in the deck, and selects it as `|TAPE` does.
    pub fn insert_tape(&mut self, tape: Tape) {
        self.files.deck.insert(tape);
    }
}

//! The cassette deck: the tape in it, how far that has played, and the firmware's messages about it.
//!
//! The deck plays at once, with no key for PLAY. Where a CPC would wait at the end of the tape for
//! someone to rewind it, the deck rewinds once to look for a name, and otherwise fails.

use std::sync::Arc;

use super::{Tape, TapeFile, TapeName};
use crate::disc::{Failure, File, header};

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Deck {
    /// The tape is shared, so that a snapshot of the machine is cheap.
    tape: Option<Arc<Tape>>,
    /// The number of records that have been played.
    position: usize,
    is_input: bool,
    is_output: bool,
    pub(crate) motor_on: bool,
    messages: Vec<u8>,
}

impl Deck {
    pub(crate) fn insert(&mut self, tape: Tape) {
        *self = Self { tape: Some(Arc::new(tape)), is_input: true, is_output: true, ..Self::default() };
    }

    pub(crate) fn has_tape(&self) -> bool {
        self.tape.is_some()
    }

    /// Selects the deck, or else the disc, for input, for output or for both.
    pub(crate) fn select(&mut self, deck: bool, input: bool, output: bool) {
        self.is_input = if input { deck } else { self.is_input };
        self.is_output = if output { deck } else { self.is_output };
    }

    pub(crate) fn is_selected_for_input(&self) -> bool {
        self.is_input
    }

    pub(crate) fn is_selected_for_output(&self) -> bool {
        self.is_output
    }

    /// Whether files come from a tape.
    pub(crate) fn is_playing(&self) -> bool {
        self.is_input && self.has_tape()
    }

    /// Whether a program means its files for a tape.
    pub(crate) fn is_recording(&self) -> bool {
        self.is_output && self.has_tape()
    }

    /// Plays on to a file, or to the next one if the name is empty, and gives it with its header.
    /// Gives `None` unless files come from a tape.
    pub(crate) fn load(&mut self, name: &[u8], is_quiet: bool) -> Option<Result<(File, Vec<u8>), Failure>> {
        let tape = self.tape.clone().filter(|_| self.is_input)?;
        let has_file = |&start: &usize| tape.files_from(start).any(|file| file.is_called(name));
        let starts = if name.is_empty() { &[self.position][..] } else { &[self.position, 0] };
        for file in starts.iter().copied().find(has_file).into_iter().flat_map(|start| tape.files_from(start))
        {
            let is_wanted = file.is_called(name);
            if !is_quiet {
                let verb = if is_wanted { b"\rLoading " } else { b"\rFound   " };
                self.messages
                    .extend([verb, &file.name.shown()[..], &block_label(file.blocks), b"\r\n"].concat());
            }
            if is_wanted {
                self.position = file.end;
                return Some(
                    file.read()
                        .map(|read| (read, file.header.to_vec()))
                        .map_err(|error| Failure::of_tape(&error)),
                );
            }
        }
        let wanted = TapeName::new(name);
        let cause = if name.is_empty() {
            "the tape has come to its end".into()
        } else {
            format!("the tape has no file called {wanted}")
        };
        Some(Err(Failure::not_on_tape(&wanted.shown(), cause)))
    }

    /// Plays on to the next record with a sync byte, and gives as much of it as can be read. An error
    /// completes a sentence that starts with the name of the routine that asked.
    pub(crate) fn read_record(&mut self, sync: u8) -> Result<Vec<u8>, String> {
        let tape = self.tape.as_ref().ok_or("reads a tape, and there is none in the deck")?;
        let missing =
            || format!("waits for a record with the sync byte &{sync:02X}, and the tape has no more");
        let (data, position) = tape.record_from(self.position, sync).ok_or_else(missing)?;
        self.position = position;
        Ok(data.to_vec())
    }

    /// The text of CAT, if files come from a tape: a row for each block of the whole tape.
    pub(crate) fn catalogue(&self) -> Option<Vec<u8>> {
        let tape = self.tape.as_ref().filter(|_| self.is_input)?;
        Some(tape.files().flat_map(|file| catalogue_rows(&file)).collect())
    }

    pub(crate) fn take_messages(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.messages)
    }
}

fn block_label(number: u8) -> Vec<u8> {
    format!(" block {number} ").into_bytes()
}

/// The sign after the block's number is `$` for BASIC, `%` if protected, `&` for a binary and `*` for text.
fn catalogue_rows(file: &TapeFile) -> Vec<u8> {
    let mut name = file.name.shown();
    name.resize(16, b' ');
    let sign = b'$' + (file.header[header::TYPE] & 15);
    let row = |number| [&name[..], &block_label(number), &[sign], b" Ok\r\n"].concat();
    let last: &[u8] = if file.is_whole { b"" } else { b"Read error b\r\n" };
    (1..=file.blocks).flat_map(row).chain(last.iter().copied()).collect()
}

//! The tape or the binary that was last opened. No listing holds it, so it is kept to be started again.

use anyhow::Context;
use locobas_basic::{Interpreter, Program};
use locobas_machine::disc::Image;
use locobas_machine::tape::Tape;
use locobas_workbench::disc_files::{Medium, StoredFile};
use locobas_workbench::launch::{Launch, Start};
use locobas_workbench::link::Link;
use locobas_workbench::program::ProgramFile;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Computer;
use crate::host::Result;
use crate::listing;

pub(super) struct Source {
    name: String,
    /// The file as it was opened.
    bytes: Vec<u8>,
    tape: Option<Tape>,
    /// The program in each of the tape's files, if it has one.
    programs: Vec<Option<Program>>,
    /// How many of the tape's files come up to and include the last one that the editor showed.
    played: usize,
}

impl Source {
    /// Gives `None` for any other kind of file. `name` and `bytes` are what a tape was read from.
    pub(super) fn of(launch: &Launch, name: &str, bytes: Vec<u8>) -> Option<Self> {
        let (name, bytes, tape) = match &launch.start {
            Start::Binary(name, binary) => (name.to_string(), binary.clone(), None),
            Start::Tape(tape, _) => (name.to_owned(), bytes, Some(tape.clone())),
            _ => return None,
        };
        let program =
            |file: StoredFile| Some(ProgramFile::read("", file.get(false).ok()?, None).ok()?.program);
        let programs = tape.iter().flat_map(|tape| Medium::Tape(tape.clone()).files()).map(program).collect();
        Some(Self { name, bytes, tape, programs, played: 0 })
    }

    /// Notes the program that the editor is about to show.
    pub(super) fn follow(&mut self, program: &Program) {
        self.played = self.position_after(program).unwrap_or(self.played);
    }

    /// Puts the tape in the deck, rewound.
    pub(super) fn insert(&self, interpreter: &mut Interpreter) {
        if let Some(tape) = &self.tape {
            interpreter.machine_mut().insert_tape(tape.clone());
        }
    }

    /// Puts the tape in the deck as the editor's program left it when it was loaded, so that `LOAD ""` finds the same file.
    pub(super) fn cue(&self, interpreter: &mut Interpreter) {
        self.insert(interpreter);
        for _ in 0..self.played {
            // A damaged file is passed over like any other.
            _ = interpreter.machine_mut().files.load(&Image::default(), b"!");
        }
    }

    fn position_after(&self, program: &Program) -> Option<usize> {
        self.programs.iter().position(|other| other.as_ref() == Some(program)).map(|index| index + 1)
    }
}

#[wasm_bindgen]
impl Computer {
    /// The tape or the binary in JSON, or `null` if there is none.
    pub fn source(&self) -> String {
        let describe = |source: &Source| json!({ "name": source.name, "isTape": source.tape.is_some() });
        self.source.as_ref().map_or(Value::Null, describe).to_string()
    }

    /// Starts the tape or the binary again, and reports as [`open`](Self::open) does.
    pub fn open_source(&mut self) -> Result<String> {
        let Source { name, bytes, .. } = self.source.as_ref().context("there is no tape to start")?;
        self.open(&name.clone(), bytes.clone())
    }

    /// Forgets the tape or the binary. A tape leaves the deck at the next start or reset.
    pub fn drop_source(&mut self) {
        self.source = None;
    }

    /// The fragment of a link to the whole tape or binary, unless the editor has a program that is no part of it.
    pub fn link_to_source(&self, name: String, text: &str, tokens: Option<String>) -> Result<Option<String>> {
        let Some(source) = &self.source else { return Ok(None) };
        if !text.trim().is_empty() && source.position_after(&listing::read(text, tokens)?.program).is_none() {
            return Ok(None);
        }
        Ok(Some(Link { name, file: source.bytes.clone(), exercise: None }.to_fragment()?))
    }
}

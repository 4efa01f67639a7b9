//! Saved states: the whole machine as the bytes of a file.
//!
//! A file is [`SIGNATURE`], the format's version as two bytes with the low one first, and then a zlib stream, whose
//! checksum shows any damage. The stream holds a [`State`] in CBOR, with every field under its name.

use anyhow::{Context, anyhow, ensure};
use locobas_basic::{Interpreter, Program, SavedInterpreter};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::keyboard::KEY_COUNT;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::keywords::{Ai, SavedAi};

/// The line ends and the Ctrl-Z show a transfer that took the file for text.
const SIGNATURE: &[u8] = b"locobas state\r\n\x1A\n";

const VERSION: u16 = 1;

/// The most that a state may hold when it is unpacked. Only a large search that is in progress comes near it.
const MOST_MEGABYTES: usize = 64;

/// The largest file that a host will read.
const MOST_FILE_MEGABYTES: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    interpreter: SavedInterpreter,
    #[serde(default)]
    ai: SavedAi,
    /// The host's own words for the discs in drives A and B. The discs themselves are not saved.
    pub discs: [Option<DiscNote>; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DiscNote {
    pub label: String,
    /// Something that only the host that has the disc could know. With it, the host can tell its own states from
    /// one that a stranger has made to reach a folder.
    pub proof: String,
}

impl State {
    /// Takes the state of an interpreter that has the AI keywords. A statement that is half done is first finished.
    pub fn of(interpreter: &mut Interpreter) -> Self {
        let saved = interpreter.save();
        let ai = interpreter.command_state::<Ai>().map(|ai| ai.save()).unwrap_or_default();
        Self { interpreter: saved, ai, discs: [None, None] }
    }

    /// Puts the state in an interpreter, which keeps its disc and its evaluators. It fails if the state's Tetris
    /// evaluator is not among them, and has then restored all else.
    pub fn restore(self, interpreter: &mut Interpreter) -> anyhow::Result<()> {
        interpreter.restore(self.interpreter);
        let machine = interpreter.machine_mut();
        machine.sound.repeat_registers();
        // The host will never hear of these keys coming up.
        (0..KEY_COUNT).for_each(|key| machine.keyboard.release(key));
        let restored = interpreter.command_state::<Ai>().map_or(Ok(()), |ai| ai.restore(self.ai));
        restored.context("the saved state needs the --evaluator that it was made with")
    }

    /// The program that was in memory.
    pub fn program(self) -> Program {
        let mut scratch = Interpreter::new(Box::<MemoryDisc>::default());
        scratch.restore(self.interpreter);
        scratch.program()
    }

    /// Whether these bytes are meant as a state, even one that is damaged.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(&SIGNATURE[..SIGNATURE.len() - 3])
    }

    pub fn to_bytes(&self) -> anyhow::Result<Vec<u8>> {
        let mut plain = Vec::new();
        ciborium::into_writer(self, &mut plain)?;
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&plain, 6);
        let file = [SIGNATURE, &VERSION.to_le_bytes(), &packed].concat();
        ensure!(
            plain.len() <= MOST_MEGABYTES << 20 && file.len() <= MOST_FILE_MEGABYTES << 20,
            "the state is too large: the limit is {MOST_MEGABYTES} MB, and {MOST_FILE_MEGABYTES} MB when it is packed"
        );
        Ok(file)
    }

    pub fn from_bytes(bytes: &[u8]) -> anyhow::Result<Self> {
        ensure!(Self::has_signature(bytes), "this is not a saved state");
        let damaged = |cause: &str| anyhow!("the saved state is damaged: {cause}");
        let rest =
            bytes.strip_prefix(SIGNATURE).ok_or_else(|| damaged("its first bytes are changed or missing"))?;
        let (version, packed) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
        let version = u16::from_le_bytes(*version);
        ensure!(
            version == VERSION,
            "the saved state's version is {version}, and this release reads version {VERSION}"
        );
        let plain = decompress_to_vec_zlib_with_limit(packed, MOST_MEGABYTES << 20).map_err(|error| {
            damaged(match error.status {
                TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => "it is cut short",
                TINFLStatus::HasMoreOutput => "it is too large",
                _ => "some of its bytes have changed",
            })
        })?;
        // The buffer must hold the longest array of bytes, which is the RAM.
        ciborium::de::from_reader_with_buffer(&plain[..], &mut vec![0; 1 << 16])
            .ok()
            .filter(|state: &Self| state.ai.is_consistent())
            .with_context(|| damaged("it does not describe a machine"))
    }
}

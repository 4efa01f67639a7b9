//! Evaluators in shared libraries, which follow `plugin/locobas_tetris.h`.
//!
//! Loading a library runs its code, which nothing can check. So only the command line names one.
#![allow(unsafe_code)]

use std::path::Path;

use anyhow::{Context, ensure};
use elf::{ElfBytes, endian::AnyEndian};
use libloading::Library;
use locobas_native_ai::tetris::{Board, FEATURES, Features, Judge};

/// `LOCOBAS_TETRIS_VERSION`.
const VERSION: u32 = 1;

/// `struct locobas_tetris_move`.
#[repr(C)]
struct Move {
    features: [i32; FEATURES],
    height: i32,
    rows: [u16; 32],
}

type Score = unsafe extern "C" fn(*const Move) -> i32;

/// A loaded library.
#[derive(Debug)]
pub(super) struct Plugin {
    score: Score,
    _keeps_score_loaded: Library,
}

impl Plugin {
    pub(super) fn load(path: &Path) -> anyhow::Result<Self> {
        ensure!(!is_damaged_elf(&std::fs::read(path)?), "the library is damaged or cut short");
        // Given a bare name, the system would search its own folders and not this one.
        let path = std::path::absolute(path)?;
        // SAFETY: the user who named the library vouches for its initialisers.
        let library = unsafe { Library::new(path) }.context("not a shared library that can be loaded")?;
        // SAFETY: the header gives this function the same type in every version.
        let version =
            unsafe { function::<unsafe extern "C" fn() -> u32>(&library, "locobas_tetris_version")?() };
        ensure!(
            version == VERSION,
            "the library is for interface version {version}, and this is version {VERSION}"
        );
        // SAFETY: this version of the header gives the function this type.
        let score = unsafe { function::<Score>(&library, "locobas_tetris_score")? };
        Ok(Self { score, _keeps_score_loaded: library })
    }
}

/// # Safety
/// `F` is the function's type, and the result is not called after the library is dropped.
unsafe fn function<F: Copy>(library: &Library, name: &str) -> anyhow::Result<F> {
    // SAFETY: the caller's promise.
    let symbol = unsafe { library.get::<F>(name.as_bytes()) };
    symbol.ok().map(|symbol| *symbol).with_context(|| format!("the library has no function {name}"))
}

/// Linux would map the missing pages of a library that is cut short, and kill the process for touching them.
fn is_damaged_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(&elf::abi::ELFMAGIC) && ElfBytes::<AnyEndian>::minimal_parse(bytes).is_err()
}

impl Judge for Plugin {
    fn score(&self, board: &Board, features: &Features) -> i32 {
        let mut scored = Move { features: features.doubled, height: board.height() as i32, rows: [0; 32] };
        scored.rows.iter_mut().zip(board.rows()).for_each(|(slot, row)| *slot = row);
        // SAFETY: the library is still loaded, `scored` outlives the call, and the header allows any thread.
        unsafe { (self.score)(&scored) }
    }
}

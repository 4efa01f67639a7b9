//! Links, and the packed forms in which the page keeps exercises, discs and tokenised programs.

use anyhow::Context;
use locobas_machine::encoding;
use locobas_workbench::link::{self, Exercise, Link};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::host::{FetchFile, Result};
use crate::listing;

/// The largest file that the page opens, in bytes. The desktop has the same limit.
#[wasm_bindgen]
pub fn largest_file() -> usize {
    4 << 20
}

/// What a link holds.
#[wasm_bindgen(getter_with_clone)]
pub struct Shared {
    /// The program's name.
    pub name: String,
    /// Its file.
    pub file: Vec<u8>,
    /// The exercise, packed.
    pub cases: Option<String>,
    /// A hash of the contents, by which the page finds the work that was done on this link.
    pub identity: String,
}

#[wasm_bindgen]
pub fn open_link(fragment: &str) -> Result<Shared> {
    let Link { name, file, exercise } = Link::parse(fragment)?;
    let mut parts = vec![name.as_bytes(), &file];
    parts.extend(exercise.as_ref().map(|exercise| exercise.text.as_bytes()));
    let identity = format!("link-{:016x}", fnv1a(&parts.join(&0)));
    Ok(Shared { name, file, cases: exercise.map(pack_exercise).transpose()?, identity })
}

/// The hash is stored, so it must be one that never changes.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// The fragment of a link to the editor's program.
#[wasm_bindgen]
pub fn make_link(name: String, text: &str, tokens: Option<String>, cases: Option<String>) -> Result<String> {
    let file = link::program_file(&listing::read(text, tokens)?.program);
    let exercise = cases.as_deref().map(unpack_exercise).transpose()?;
    Ok(Link { name, file, exercise }.to_fragment()?)
}

/// An exercise is kept as a link with no program, so that there is one format for both.
pub(crate) fn pack_exercise(exercise: Exercise) -> anyhow::Result<String> {
    Link { exercise: Some(exercise), ..Link::default() }.to_fragment()
}

pub(crate) fn unpack_exercise(cases: &str) -> anyhow::Result<Exercise> {
    Link::parse(cases)?.exercise.context("there are no cases to mark by")
}

/// Reads a case file, whose pictures and files come from `files`.
pub(crate) fn read_exercise(bytes: &[u8], files: &FetchFile) -> anyhow::Result<Exercise> {
    let fetch = |_: &str, name: &str| {
        files
            .fetch(name)
            .with_context(|| format!("it needs {name}, so open that together with the case file"))
    };
    Exercise::gather(&encoding::decode_text(bytes), &fetch)
}

#[wasm_bindgen]
pub fn pack_cases(name: String, bytes: &[u8], files: &FetchFile) -> Result<String> {
    Ok(read_exercise(bytes, files).and_then(pack_exercise).context(name)?)
}

#[wasm_bindgen]
pub fn describe_cases(cases: &str) -> Result<String> {
    let file = unpack_exercise(cases)?.case_file()?;
    Ok(json!({ "task": file.preamble.trim(), "caseCount": file.cases.len() }).to_string())
}

/// The bytes of a packed file or disc.
#[wasm_bindgen]
pub fn unpack(packed: &str) -> Result<Vec<u8>> {
    Ok(unpack_file(packed)?)
}

pub(crate) fn unpack_file(packed: &str) -> anyhow::Result<Vec<u8>> {
    link::unpack(packed, largest_file()).ok().context("what the browser has stored is damaged")
}

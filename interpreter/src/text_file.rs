//! Reads a file of data as text, however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;
use locobas_machine::encoding;

use crate::atomic_file;

/// The text of a file of at most so many megabytes, with `\n` between its lines.
pub(crate) fn read(path: &Path, megabytes: u64) -> anyhow::Result<String> {
    let (mut bytes, limit) = (Vec::new(), megabytes << 20);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "the file is too large: the limit is {megabytes} MB");
    atomic_file::record_input(path);
    Ok(encoding::decode_text(&bytes))
}

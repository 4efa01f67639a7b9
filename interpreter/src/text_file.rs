//! Reads a file of data as text, however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;

/// The text of a file of at most so many megabytes, with `\n` between its lines.
pub(crate) fn read(path: &Path, megabytes: u64) -> anyhow::Result<String> {
    let (mut bytes, limit) = (Vec::new(), megabytes << 20);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "the file is too large: the limit is {megabytes} MB");
    let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
    // Old editors end a file with Ctrl-Z.
    Ok(text.split('\x1A').next().unwrap_or_default().replace('\u{FEFF}', ""))
}

fn decode(bytes: &[u8]) -> String {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => wide(u16::from_be_bytes),
        // What is not UTF-8 is taken for Latin-1, which keeps its distinct bytes distinct.
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().map(|&b| char::from(b)).collect(), str::to_owned),
    }
}

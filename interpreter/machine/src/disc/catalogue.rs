//! The layout of CAT and `|DIR`.

use super::name::FileSpec;
use super::{Directory, Entry, Name};

const GAP: &[u8] = b"   ";

/// The text of CAT, which sorts the names down the columns and gives their sizes.
pub(super) fn sorted(mut directory: Directory, spec: FileSpec, width: usize) -> Vec<u8> {
    directory.entries.sort_by_key(|entry| entry.name);
    let cell = |entry: &Entry| {
        let size = format!("{}{:3}K", if entry.read_only { '*' } else { ' ' }, entry.kilobytes);
        [entry.name.padded(), size.into_bytes()].concat()
    };
    let cells: Vec<_> = shown(&directory, Name::ANY).map(cell).collect();
    let height = cells.len().div_ceil(columns(width, "FILENAME.EXT*999K"));
    let rows =
        (0..height).map(|row| cells[row..].iter().step_by(height).cloned().collect::<Vec<_>>().join(GAP));
    page(rows, &directory, spec)
}

/// The text of `|DIR`, which keeps the disc's order and goes across the rows.
pub(super) fn unsorted(directory: Directory, pattern: Name, spec: FileSpec, width: usize) -> Vec<u8> {
    let cells: Vec<_> = shown(&directory, pattern).map(|entry| entry.name.padded()).collect();
    page(cells.chunks(columns(width, "FILENAME.EXT")).map(|row| row.join(GAP)), &directory, spec)
}

fn shown(directory: &Directory, pattern: Name) -> impl Iterator<Item = &Entry> {
    directory.entries.iter().filter(move |entry| !entry.hidden && pattern.matches(entry.name))
}

fn columns(width: usize, sample: &str) -> usize {
    ((width + GAP.len()) / (sample.len() + GAP.len())).max(1)
}

fn page(rows: impl Iterator<Item = Vec<u8>>, directory: &Directory, spec: FileSpec) -> Vec<u8> {
    let mut text = format!("\r\nDrive {}: user{:3}\r\n", char::from(spec.drive), spec.user).into_bytes();
    for row in rows {
        text.extend(b"\r\n");
        text.extend(row);
    }
    text.extend(format!("\r\n\r\n{:3}K free\r\n\r\n", directory.free_kilobytes).bytes());
    text
}

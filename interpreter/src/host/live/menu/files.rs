//! The pages of the menu that lead through the host's folders to a disc or a program.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use locobas_workbench::drives::{Drive, Drives};

use super::pages::Page;
use super::{Choice, Entry};
use crate::host::live::actions::Action;

/// The extensions of the files that are listed. Any other file can be reached by typing its name in full.
const EXTENSIONS: [&str; 8] = ["dsk", "cdt", "bas", "bin", "asc", "txt", "lst", "state"];

/// The folder that holds the disc in drive A, or is that disc.
pub(super) fn first_folder(drives: &Drives) -> PathBuf {
    let disc = PathBuf::from(drives.label(Drive::A).unwrap_or_default());
    disc.ancestors().find(|path| path.is_dir()).map_or(".".into(), Path::to_owned)
}

pub(super) fn folder_entries(folder: &Path) -> Vec<Entry> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by_cached_key(|path| {
        (!has_extension(path, "dsk"), path.is_dir(), name_of(path).to_lowercase())
    });
    let is_listed = |path: &&PathBuf| path.is_dir() || EXTENSIONS.iter().any(|it| has_extension(path, it));
    let mut entries: Vec<_> =
        paths.iter().filter(is_listed).map(|path| path_entry(path, name_of(path))).collect();
    entries.extend(folder.parent().map(|parent| path_entry(parent, "..".into())));
    let as_disc = Choice::GoTo(Page::Disc(folder.to_owned()));
    entries.push(Entry::new(
        "Folders",
        "Use this folder as a disc",
        "Its files are the disc's files.",
        as_disc,
    ));
    entries
}

/// The entry for a name or a path that has been typed in full, if it names something or could name a new disc.
pub(super) fn typed_entry(folder: &Path, typed: &str) -> Option<Entry> {
    let path = match typed.strip_prefix('~').filter(|rest| rest.starts_with(is_separator)) {
        Some(rest) => std::env::home_dir()?.join(&rest[1..]),
        None => folder.join(typed),
    };
    match fs::canonicalize(&path) {
        Ok(path) => (!typed.is_empty()).then(|| path_entry(&path, typed.into())),
        Err(_) => has_extension(&path, "dsk").then(|| {
            let (label, detail) =
                (format!("Make {typed}"), "Makes a blank disc image, and puts it in drive A.");
            Entry::new("New disc", label, detail, Choice::Do(Action::NewDisc(path)))
        }),
    }
}

/// What can be done with a disc image, or with a folder that is to serve as one.
pub(super) fn disc_entries(disc: &Path) -> Vec<Entry> {
    let entry =
        |label: &str, detail: &str, action| Entry::new("This disc", label, detail, Choice::Do(action));
    let carries_on = "The machine carries on, with its program and its variables.";
    let mut entries = vec![
        entry("Put it in drive A", carries_on, Action::Insert(Drive::A, disc.into())),
        entry("Put it in drive B", carries_on, Action::Insert(Drive::B, disc.into())),
    ];
    let starts =
        "Resets the machine and runs the disc's program, or shows its catalogue. An unsaved program is kept.";
    entries.extend(disc.is_file().then(|| entry("Start it", starts, Action::Open(disc.into()))));
    entries
}

pub(in crate::host::live) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

fn path_entry(path: &Path, label: String) -> Entry {
    let detail = path.display().to_string();
    if path.is_dir() {
        let label = format!("{}/", label.trim_end_matches(is_separator));
        Entry::new("Folders", label, detail, Choice::GoTo(Page::Folder(path.into())))
    } else if has_extension(path, "dsk") {
        Entry::new("Discs", label, detail, Choice::GoTo(Page::Disc(path.into())))
    } else {
        Entry::new(
            "Programs and tapes",
            label,
            format!("Resets the machine and runs {detail}"),
            Choice::Do(Action::Open(path.into())),
        )
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

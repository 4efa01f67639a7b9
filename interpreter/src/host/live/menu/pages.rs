//! What each page of the menu offers.

use std::path::{Path, PathBuf};

use locobas_workbench::drives::{Drive, Drives};

use super::{Choice, Entry, files};
use crate::host::console::Shortcut;
use crate::host::live::actions::Action;
use crate::host::live::kept_files::KeptFile;
use crate::host::live::quick_saves;
use crate::host::live::unsaved::{self, Work};

const UNSAVED: &str = "Unsaved programs";
const QUICK_SAVES: &str = "Quick saves";
const MACHINE: &str = "Machine";

/// How many lines of an unsaved program are shown to tell it by.
const PREVIEW_LINES: usize = 8;

#[derive(Clone)]
pub(super) enum Page {
    Main,
    /// Every unsaved program that has been left behind.
    Unsaved,
    QuickSaves,
    Folder(PathBuf),
    /// What to do with a disc that has been chosen.
    Disc(PathBuf),
}

impl Page {
    pub(super) fn title(&self) -> String {
        match self {
            Self::Main | Self::Unsaved | Self::QuickSaves => "locobas".into(),
            Self::Folder(path) | Self::Disc(path) => path.display().to_string(),
        }
    }

    /// The page that Esc goes back to. With none, Esc closes the menu.
    pub(super) fn parent(&self) -> Option<Self> {
        match self {
            Self::Main | Self::Folder(_) => None,
            Self::Unsaved | Self::QuickSaves => Some(Self::Main),
            Self::Disc(path) => {
                path.ancestors().find(|it| it.is_dir()).map(|folder| Self::Folder(folder.into()))
            }
        }
    }

    pub(super) fn entries(&self, drives: &Drives) -> Vec<Entry> {
        match self {
            Self::Main => main_entries(drives),
            Self::Unsaved => unsaved::list().iter().map(work_entry).collect(),
            Self::QuickSaves => quick_saves::list().iter().map(quick_save_entry).collect(),
            Self::Folder(folder) => {
                swap_entry(drives).into_iter().chain(files::folder_entries(folder)).collect()
            }
            Self::Disc(disc) => files::disc_entries(disc),
        }
    }
}

/// As in `Drive A has games.dsk, and drive B has work.dsk`.
pub(in crate::host::live) fn describe_drives(drives: &Drives) -> String {
    let describe =
        |path: &Path| format!("{}{}", if path.is_dir() { "the folder " } else { "" }, files::name_of(path));
    let disc = |drive| drives.label(drive).map(|label| describe(Path::new(&label)));
    let b = disc(Drive::B).map(|name| format!(", and drive B has {name}"));
    format!("Drive A has {}{}", disc(Drive::A).unwrap_or_default(), b.unwrap_or_default())
}

fn main_entries(drives: &Drives) -> Vec<Entry> {
    let work = unsaved::list();
    let mut entries: Vec<_> = work.iter().take(1).map(work_entry).collect();
    if work.len() > 1 {
        let (label, detail) =
            (format!("All {} of them...", work.len()), "Lists the programs that were not saved.");
        entries.push(Entry::new(UNSAVED, label, detail, Choice::GoTo(Page::Unsaved)));
    }
    let browse = Choice::GoTo(Page::Folder(files::first_folder(drives)));
    entries.push(Entry::new(
        MACHINE,
        "Open a disc or a file...",
        format!("{}.", describe_drives(drives)),
        browse,
    ));
    entries.extend(swap_entry(drives));
    if !quick_saves::list().is_empty() {
        let detail = "Lists the states that F2 has saved, in this run and in others.";
        entries.push(Entry::new(MACHINE, "Load a quick save...", detail, Choice::GoTo(Page::QuickSaves)));
    }
    let shortcuts = [
        ("Copy the screen's text", "Puts the text on the clipboard.", Shortcut::CopyScreen),
        ("Copy the listing", "Puts the whole program on the clipboard.", Shortcut::CopyListing),
        ("Reset", "Switches the CPC off and on. An unsaved program is kept.", Shortcut::Reset),
    ];
    entries.extend(
        shortcuts
            .map(|(label, detail, it)| Entry::new(MACHINE, label, detail, Choice::Do(Action::Shortcut(it)))),
    );
    entries.extend(locobas_programs::all().map(|program| {
        Entry::new(
            "Built-in programs",
            program.name,
            program.description,
            Choice::Do(Action::RunBuiltIn(program)),
        )
    }));
    entries
}

fn swap_entry(drives: &Drives) -> Option<Entry> {
    let detail = format!("{}.", describe_drives(drives));
    drives
        .label(Drive::B)
        .map(|_| Entry::new(MACHINE, "Swap the discs in A and B", detail, Choice::Do(Action::SwapDiscs)))
}

fn work_entry(work: &Work) -> Entry {
    let (path, text) = (&work.file.path, work.program.to_text());
    let preview = text.lines().take(PREVIEW_LINES).collect::<Vec<_>>().join(" / ");
    let restore = Choice::Do(Action::Restore(path.clone()));
    Entry { kept_file: Some(path.clone()), ..Entry::new(UNSAVED, work.summary(), preview, restore) }
}

fn quick_save_entry(file: &KeptFile) -> Entry {
    let label = format!("{:16}{}", file.age(), quick_saves::title_of(&file.path));
    let entry = Entry::new(
        QUICK_SAVES,
        label,
        file.path.display().to_string(),
        Choice::Do(Action::Open(file.path.clone())),
    );
    Entry { kept_file: Some(file.path.clone()), ..entry }
}

//! What the pupil has done, kept in the state folder between one command and the next.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::exercise::Numbered;
use crate::atomic_file::{self, cannot_write};
use crate::{output, state_folder, text_file};

const FILE: &str = "lessons.json";
const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 1;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Entry {
    pub(super) done: bool,
    /// How many hints have been shown.
    pub(super) hints: usize,
}

/// Entries by the lesson's name and the exercise's number, as in `lesson-04-loops/2`.
type Entries = BTreeMap<String, Entry>;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u64,
    exercises: T,
}

/// The lessons work without their record. A file that cannot be read is reported, and never overwritten.
pub(super) struct Record {
    entries: Entries,
}

impl Record {
    pub(super) fn load() -> Self {
        let entries = read().inspect_err(|error| output::note(format_args!("{error:#}")));
        Self { entries: entries.unwrap_or_default() }
    }

    pub(super) fn is_done(&self, exercise: &Numbered) -> bool {
        self.entries.get(&key(exercise)).is_some_and(|entry| entry.done)
    }

    pub(super) fn hints_shown(&self, exercise: &Numbered) -> usize {
        self.entries.get(&key(exercise)).map_or(0, |entry| entry.hints)
    }

    pub(super) fn update(&mut self, exercise: &Numbered, change: impl Fn(&mut Entry)) {
        let change = |entries: &mut Entries| change(entries.entry(key(exercise)).or_default());
        change(&mut self.entries);
        if let Err(error) = rewrite(change) {
            output::note(format_args!("this will not be remembered: {error:#}"));
        }
    }

    pub(super) fn forget(self, exercises: &[Numbered]) -> anyhow::Result<()> {
        rewrite(|entries| entries.retain(|known, _| exercises.iter().all(|exercise| key(exercise) != *known)))
    }
}

fn key(exercise: &Numbered) -> String {
    format!("{}/{}", exercise.lesson.listing.name, exercise.number)
}

fn path() -> anyhow::Result<PathBuf> {
    Ok(state_folder::path()?.join(FILE))
}

fn read() -> anyhow::Result<Entries> {
    let path = path()?;
    if !path.exists() {
        return Ok(Entries::new());
    }
    let parse = || {
        let stored: Stored<serde_json::Value> =
            serde_json::from_str(&text_file::read(&path, MAX_MEGABYTES)?)?;
        ensure!(
            stored.version == VERSION,
            "its version is {}, and this release reads version {VERSION}",
            stored.version
        );
        Ok(serde_json::from_value(stored.exercises)?)
    };
    parse().with_context(|| format!("cannot read what you have done from {}", path.display()))
}

/// The file is read afresh, since another terminal may have changed it while an answer was being marked.
fn rewrite(change: impl FnOnce(&mut Entries)) -> anyhow::Result<()> {
    let (path, mut exercises) = (path()?, read()?);
    change(&mut exercises);
    let text = serde_json::to_string_pretty(&Stored { version: VERSION, exercises })? + "\n";
    atomic_file::write(&path, text.as_bytes()).with_context(|| cannot_write(&path))
}

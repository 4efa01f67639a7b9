//! Programs that have been edited and not saved. They are kept in the state folder as they are typed, so that they
//! outlast any end of the process.
//!
//! Each run writes an ordinary tokenised program under a name of its own, and holds the lock of a second file beside
//! it. The system drops a lock when its process dies, so a program whose lock is free has been left behind.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use locobas_basic::{EditState, Interpreter, Program};
use locobas_machine::disc::{File, Kind, Name};
use locobas_workbench::amounts;
use tempfile::NamedTempFile;

use super::kept_files::{self, KeptFile};
use crate::{atomic_file, drive};

const FOLDER: &str = "unsaved";
const EXTENSION: &str = "bas";
const LOCK_EXTENSION: &str = "lock";

/// The least time between two writes. A paste would otherwise wait for the host's disk at every line.
const WRITE_INTERVAL: Duration = Duration::from_millis(200);

const CANNOT_KEEP: &str = "cannot keep a copy of the unsaved program";

/// Keeps this run's unsaved program on file.
#[derive(Default)]
pub(super) struct Autosave {
    /// The lock, once there has been something to keep. Dropping it removes its file.
    lock: Option<NamedTempFile>,
    seen: EditState,
    /// The program as it was last edited, until that is on file. What a program POKEs into itself is not work.
    pending: Option<Program>,
    last_write: Option<Instant>,
    has_reported_failure: bool,
}

impl Autosave {
    /// Call this once a frame. Of several failures in a row, it returns only the first.
    pub(super) fn follow(&mut self, interpreter: &Interpreter) -> anyhow::Result<()> {
        let is_due = self.last_write.is_none_or(|time| time.elapsed() >= WRITE_INTERVAL);
        let outcome = self.look(interpreter).and_then(|()| if is_due { self.write() } else { Ok(()) });
        match outcome {
            Err(failure) if !std::mem::replace(&mut self.has_reported_failure, true) => Err(failure),
            _ => Ok(()),
        }
    }

    pub(super) fn write_now(&mut self, interpreter: &Interpreter) -> anyhow::Result<()> {
        self.look(interpreter)?;
        self.write()
    }

    /// Leaves the program behind, for when the interpreter is about to go. Returns its file, if it was unsaved.
    pub(super) fn set_aside(&mut self, interpreter: &Interpreter) -> anyhow::Result<Option<PathBuf>> {
        let written = self.write_now(interpreter);
        let lock = std::mem::take(self).lock;
        written.map(|()| lock.map(|lock| program_beside(&lock)))
    }

    fn look(&mut self, interpreter: &Interpreter) -> anyhow::Result<()> {
        let state = interpreter.edit_state();
        if std::mem::replace(&mut self.seen, state) == state {
            return Ok(());
        }
        let program = interpreter.program();
        if state.is_unsaved() && program.lines().next().is_some() {
            self.pending = Some(program);
        } else if state.is_unsaved() || state.is_settled() {
            self.pending = None;
            self.lock.take().map_or(Ok(()), |lock| discard(&program_beside(&lock)))?;
        } else {
            // Another program has taken its place, as by LOAD or a reset, and that may have been a slip.
            self.write()?;
            self.lock = None;
        }
        Ok(())
    }

    fn write(&mut self) -> anyhow::Result<()> {
        let Some(program) = &self.pending else { return Ok(()) };
        self.last_write = Some(Instant::now());
        let lock = match &self.lock {
            Some(lock) => lock,
            None => self.lock.insert(new_lock().context(CANNOT_KEEP)?),
        };
        let bytes = File::new(Kind::Basic, program.bytes().to_vec()).encode(Name::shortened("UNSAVED.BAS"));
        atomic_file::write(&program_beside(lock), &bytes).context(CANNOT_KEEP)?;
        (self.pending, self.has_reported_failure) = (None, false);
        Ok(())
    }
}

fn new_lock() -> anyhow::Result<NamedTempFile> {
    let suffix = format!(".{LOCK_EXTENSION}");
    let lock = tempfile::Builder::new()
        .prefix("program-")
        .suffix(&suffix)
        .tempfile_in(kept_files::folder(FOLDER)?)?;
    // A file system with no locks can still keep the program. It is then offered while this run lasts, too.
    let _ = lock.as_file().lock();
    Ok(lock)
}

fn program_beside(lock: &NamedTempFile) -> PathBuf {
    lock.path().with_extension(EXTENSION)
}

/// An unsaved program that has been left behind.
pub(super) struct Work {
    pub file: KeptFile,
    pub program: Program,
}

impl Work {
    /// As in `12 lines, from 5 minutes ago`.
    pub(super) fn summary(&self) -> String {
        format!("{}, from {}", amounts::count(self.program.lines().count(), "line"), self.file.age())
    }
}

/// The programs that have been left behind, newest first. Of two that are the same, the older is removed.
pub(super) fn list() -> Vec<Work> {
    let mut seen = HashSet::new();
    let read = |file: KeptFile| {
        let contents = File::decode(&drive::read_unrecorded(&file.path).ok()?)
            .ok()
            .filter(|it| it.kind == Kind::Basic)?
            .contents;
        let program = Program::from_bytes(&contents);
        if !seen.insert(contents) {
            let _ = discard(&file.path);
            return None;
        }
        Some(Work { file, program })
    };
    kept_files::list(FOLDER, EXTENSION)
        .into_iter()
        .filter(|file| !is_in_use(&file.path))
        .filter_map(read)
        .collect()
}

fn is_in_use(path: &Path) -> bool {
    let lock = fs::File::open(path.with_extension(LOCK_EXTENSION));
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}

/// Removes a kept file, and the lock that a killed run has left beside it.
pub(super) fn discard(path: &Path) -> anyhow::Result<()> {
    let _ = fs::remove_file(path.with_extension(LOCK_EXTENSION));
    match fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}

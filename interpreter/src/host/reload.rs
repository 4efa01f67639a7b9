//! `--watch`: noticing that the program's file has been saved, and making a fresh CPC for it.
//!
//! The file is looked at by name a few times a second, which works with every editor and every file system.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::bail;
use locobas_basic::{Interpreter, Program};

use crate::debugger::Tape;
use crate::drive;
use crate::source::{Origin, Source};

/// The time between looks. A file must be the same at two of them, since an editor may save in stages.
pub(super) const INTERVAL: Duration = Duration::from_millis(100);

/// When a file was written and what it holds, as far as either can be read.
type Version = (Option<SystemTime>, Option<Vec<u8>>);

pub(crate) struct Reloader {
    /// PROGRAM, as the user gave it.
    argument: PathBuf,
    file: PathBuf,
    program: Program,
    handled: Version,
    seen: Version,
    last_look: Instant,
    tape: Tape,
    /// The CPC's own changes to its disc, when the file was last known to be untouched.
    own_changes: u64,
    is_saved: bool,
}

impl Reloader {
    /// `tape` is in the CPC's disc.
    pub(crate) fn new(argument: &Path, source: &Source, tape: Tape) -> anyhow::Result<Self> {
        let (Origin::File(file) | Origin::Image(file, _)) = &source.origin else {
            bail!(
                "--watch needs a file, and {0} is built in; `locobas list {0} > {0}.bas` makes one",
                source.name
            );
        };
        Ok(Self {
            argument: argument.to_owned(),
            file: file.clone(),
            program: source.program.clone(),
            handled: version(file),
            seen: Version::default(),
            last_look: Instant::now(),
            own_changes: tape.changes(),
            tape,
            is_saved: false,
        })
    }

    /// Whether the file has been saved, and [`reload`](Self::reload) has yet to see to it.
    pub(super) fn is_saved(&mut self) -> bool {
        if !self.is_saved && self.last_look.elapsed() >= INTERVAL {
            self.last_look = Instant::now();
            let before = std::mem::replace(&mut self.seen, version(&self.file));
            if self.seen == self.handled {
                self.own_changes = self.tape.changes();
            } else {
                self.is_saved = self.seen == before;
            }
        }
        self.is_saved
    }

    /// Puts the saved program on a copy of `first` in the place of `interpreter`, and gives it. Gives `None` if
    /// the CPC made the change itself, as by SAVE or by writing to its own disc image.
    pub(super) fn reload(
        &mut self,
        interpreter: &mut Interpreter,
        first: &Interpreter,
    ) -> anyhow::Result<Option<Source>> {
        (self.handled, self.is_saved) = (self.seen.clone(), false);
        let has_written = std::mem::replace(&mut self.own_changes, self.tape.changes()) != self.own_changes;
        // With the file gone, a built-in program of the same name would be found.
        anyhow::ensure!(self.file.exists(), "{} has gone", self.file.display());
        let source = Source::load(&self.argument)?;
        if has_written && (source.program == self.program || source.program == interpreter.program()) {
            return Ok(None);
        }
        let mut fresh = first.clone();
        // Time and sound go on, for the sake of whatever is recording them.
        let (old, new) = (interpreter.machine(), fresh.machine_mut());
        new.clock.advance_to(old.clock.now());
        new.sound.clone_from(&old.sound);
        source.load_into(&mut fresh)?;
        (*interpreter, self.program) = (fresh, source.program.clone());
        Ok(Some(source))
    }
}

fn version(file: &Path) -> Version {
    (file.metadata().and_then(|metadata| metadata.modified()).ok(), drive::read_file(file).ok())
}

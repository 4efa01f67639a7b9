//! `--watch`: noticing that the program's file has been saved, and making a fresh CPC for it.
//!
//! The file is polled by name a few times a second, which works with every editor and every file system.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::bail;
use locobas_basic::{Interpreter, Program};
use locobas_workbench::debugger::DiscRecorder;
use locobas_workbench::driver::Observer;

use super::Session;
use crate::source::{Origin, Source};
use crate::{drive, output};

/// The time between polls. A file must be the same at two in a row, since an editor may save in stages.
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
    last_poll: Instant,
    recorder: DiscRecorder,
    /// The CPC's own changes to its disc, when the file was last known to be untouched.
    own_changes: u64,
    is_saved: bool,
    /// The CPC before its first command, and the commands that start the program.
    first: Interpreter,
    commands: Vec<Vec<u8>>,
    /// The latest message about a reload, until the host takes it.
    news: Option<String>,
}

impl Reloader {
    /// `recorder` wraps the disc of `first`, which has yet to carry out the `commands`.
    pub(crate) fn new(
        argument: &Path,
        source: &Source,
        recorder: DiscRecorder,
        first: &Interpreter,
        commands: &[Vec<u8>],
    ) -> anyhow::Result<Self> {
        let (Origin::File(file) | Origin::Image(file)) = &source.origin else {
            bail!(
                "--watch needs a file, and {0} is built in; `locobas list {0} > {0}.bas` makes one",
                source.file.name
            );
        };
        Ok(Self {
            argument: argument.to_owned(),
            file: file.clone(),
            program: source.file.program.clone(),
            handled: version(file),
            seen: Version::default(),
            last_poll: Instant::now(),
            own_changes: recorder.changes(),
            recorder,
            is_saved: false,
            first: first.clone(),
            commands: commands.to_vec(),
            news: None,
        })
    }

    /// Whether the file has been saved, and [`poll`](Self::poll) has yet to reload it.
    pub(super) fn is_saved(&mut self) -> bool {
        if !self.is_saved && self.last_poll.elapsed() >= INTERVAL {
            self.last_poll = Instant::now();
            let before = std::mem::replace(&mut self.seen, version(&self.file));
            if self.seen == self.handled {
                self.own_changes = self.recorder.changes();
            } else {
                self.is_saved = self.seen == before;
            }
        }
        self.is_saved
    }

    /// Starts the session again if the file has been saved and it loads. Says whether it did.
    pub(super) fn poll(&mut self, session: &mut Session) -> bool {
        if !self.is_saved() {
            return false;
        }
        match self.reload(session.interpreter()) {
            Ok(Some((fresh, source))) => {
                session.restart(fresh, self.commands.clone());
                self.announce(session, format!("reloaded {}", source.file.name));
                source.file.warning_lines().for_each(|warning| self.announce(session, warning));
                return true;
            }
            Ok(None) => {}
            Err(error) => self.announce(session, format!("{error:#}; still watching")),
        }
        false
    }

    pub(super) fn take_news(&mut self) -> Option<String> {
        self.news.take()
    }

    fn announce(&mut self, session: &mut Session, news: String) {
        session.observer_mut().on_log(&format!("locobas: {}\n", output::escape(&news)));
        self.news = Some(news);
    }

    /// Returns a fresh CPC that holds the saved program, to take over from `interpreter`. Returns `None` if the
    /// CPC made the change itself, as by SAVE or by writing to its own disc image.
    fn reload(&mut self, interpreter: &Interpreter) -> anyhow::Result<Option<(Interpreter, Source)>> {
        (self.handled, self.is_saved) = (self.seen.clone(), false);
        let has_written =
            std::mem::replace(&mut self.own_changes, self.recorder.changes()) != self.own_changes;
        // With the file gone, a built-in program of the same name would be found.
        anyhow::ensure!(self.file.exists(), "{} has gone", self.file.display());
        let source = Source::load(&self.argument)?;
        if has_written
            && (source.file.program == self.program || source.file.program == interpreter.program())
        {
            return Ok(None);
        }
        let mut fresh = self.first.clone();
        // Time and sound go on, for the sake of whatever is recording them.
        let (old, new) = (interpreter.machine(), fresh.machine_mut());
        new.clock.advance_to(old.clock.now());
        new.sound.clone_from(&old.sound);
        source.file.load_into(&mut fresh)?;
        self.program = source.file.program.clone();
        Ok(Some((fresh, source)))
    }
}

fn version(file: &Path) -> Version {
    (file.metadata().and_then(|metadata| metadata.modified()).ok(), drive::read_file(file).ok())
}

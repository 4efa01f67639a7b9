//! The files that a run writes. Each is opened before the run starts, and appears whole when it ends.

mod time_shift;
mod wav;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use locobas_basic::Interpreter;
use locobas_machine::sound::RegisterWrite;
use locobas_machine::{Machine, Micros};
use locobas_workbench::capture::state::State;
use locobas_workbench::capture::{Animation, LONGEST, LONGEST_MINUTES, report, screenshot};
use locobas_workbench::driver::{Ended, Outcome};
use locobas_workbench::drives::Drives;

pub(super) use self::time_shift::TimeShift;
use self::wav::Wav;
use crate::atomic_file::{self, AtomicFile, cannot_write};
use crate::{drive, output, state_file};

/// The options that name the files.
#[derive(clap::Args)]
#[command(next_help_heading = "Files to write")]
pub(crate) struct Paths {
    /// The final screen
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// The monitor's last whole frame, with the border and any changes in mid-frame
    #[arg(long, value_name = "FILE.png")]
    frame: Option<PathBuf>,
    /// The screen throughout the run
    #[arg(long, value_name = "FILE.gif")]
    record: Option<PathBuf>,
    /// The sound
    #[arg(long, value_name = "FILE.wav")]
    wav: Option<PathBuf>,
    /// What is printed to stream #8
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,
    /// How the run ended, its time, the final screen as text, and the notes played
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
    /// The whole machine, for `locobas run FILE` to carry on from
    #[arg(long, value_name = "FILE")]
    save_state: Option<PathBuf>,
}

/// The open files. One that fails is given up, and the others go on.
pub(crate) struct Capture {
    screenshot: Option<Named<AtomicFile>>,
    frame: Option<Named<AtomicFile>>,
    animation: Option<Named<Animation<BufWriter<AtomicFile>>>>,
    wav: Option<Named<Wav>>,
    printer: Option<Named<BufWriter<AtomicFile>>>,
    report: Option<Named<AtomicFile>>,
    state: Option<Named<AtomicFile>>,
    failure: Option<anyhow::Error>,
    uses_stdout: bool,
}

impl Capture {
    /// Refuses a file that cannot be written, is named twice or is one of the run's inputs.
    pub(crate) fn open(paths: &Paths) -> anyhow::Result<Self> {
        let Paths { screenshot, frame, record, wav, printer, report, save_state } = paths;
        // A state may replace the one that the run started from.
        let is_state =
            |path: &&PathBuf| drive::read_unrecorded(path).is_ok_and(|it| State::has_signature(&it));
        if let Some(path) = save_state.as_ref().filter(is_state) {
            atomic_file::release_input(path);
        }
        let named = [screenshot, frame, record, wav, printer, report, save_state].into_iter().flatten();
        atomic_file::ensure_distinct(named.map(PathBuf::as_path), &[])?;
        Ok(Self {
            screenshot: Named::create(screenshot, Ok)?,
            frame: Named::create(frame, Ok)?,
            animation: Named::create(record, |file| Animation::new(BufWriter::new(file)))?,
            wav: Named::create(wav, Wav::new)?,
            printer: Named::create(printer, |file| Ok(BufWriter::new(file)))?,
            report: Named::create(report, Ok)?,
            state: Named::create(save_state, Ok)?,
            failure: None,
            uses_stdout: [screenshot, frame, record, wav, save_state]
                .into_iter()
                .flatten()
                .any(|path| atomic_file::is_stdout(path)),
        })
    }

    /// Whether a picture, a sound or a state goes to standard output, where a transcript would spoil it.
    pub(super) fn uses_stdout(&self) -> bool {
        self.uses_stdout
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub(super) fn print(&mut self, text: &str) {
        attempt(&mut self.printer, &mut self.failure, |file| file.write(|it| it.write_all(text.as_bytes())));
    }

    /// Records the sound and the screen up to now, and gives the time by which to do so again. All of
    /// these times are the recording's.
    pub(super) fn watch(&mut self, machine: &Machine, writes: &[RegisterWrite], now: Micros) -> Micros {
        let sound_due =
            attempt(&mut self.wav, &mut self.failure, |wav| wav.write(|it| it.record(writes, now)));
        let look_due =
            attempt(&mut self.animation, &mut self.failure, |gif| gif.write(|it| it.watch(machine, now)));
        sound_due.into_iter().chain(look_due).min().unwrap_or(Micros::MAX)
    }

    /// Completes every file that it can, and then gives the first failure.
    pub(super) fn finish(
        self,
        outcome: &Outcome,
        interpreter: &mut Interpreter,
        drives: &Drives,
        shift: TimeShift,
    ) -> anyhow::Result<()> {
        let machine = interpreter.machine();
        let now = shift.apply(machine.clock.now());
        let whole = |mut file: AtomicFile, bytes: io::Result<Vec<u8>>| file.write_all(&bytes?).map(|()| file);
        let unbuffered =
            |file: BufWriter<AtomicFile>| file.into_inner().map_err(io::IntoInnerError::into_error);
        let results = [
            self.failure.map(Err),
            self.report.map(|it| it.commit(|file| whole(file, report::encode(outcome, machine)))),
            self.screenshot
                .map(|it| it.commit(|file| whole(file, screenshot::encode(&machine.screenshot())))),
            self.frame.map(|it| {
                let is_waiting = matches!(outcome.ended, Ended::Input);
                let frame = if is_waiting { interpreter.frame_while_waiting() } else { machine.frame() };
                it.commit(|file| whole(file, screenshot::encode_frame(&frame)))
            }),
            self.printer.map(|it| it.commit(unbuffered)),
            self.animation.map(|gif| {
                gif.tell_if_cut_short(now > LONGEST);
                gif.commit(|animation| unbuffered(animation.finish(machine, now)?))
            }),
            self.wav.map(|mut wav| {
                if !matches!(outcome.ended, Ended::Time | Ended::Interrupted) {
                    wav.write(|it| it.play_out(machine.sound.clone(), shift))?;
                }
                wav.tell_if_cut_short(wav.writer.is_cut_short());
                wav.commit(Wav::finish)
            }),
            // This comes last, since it may finish a statement.
            self.state.map(|it| {
                it.commit(|file| {
                    whole(file, state_file::encode(interpreter, drives).map_err(io::Error::other))
                })
            }),
        ];
        results.into_iter().flatten().collect()
    }
}

/// Works on a file if it is open, and closes it if that fails.
fn attempt<F, T>(
    file: &mut Option<F>,
    failure: &mut Option<anyhow::Error>,
    action: impl FnOnce(&mut F) -> anyhow::Result<T>,
) -> Option<T> {
    let result = action(file.as_mut()?);
    result.map_err(|error| (*file, *failure) = (None, Some(error))).ok()
}

/// A writer whose failures name its file.
struct Named<W> {
    path: PathBuf,
    writer: W,
}

impl<W> Named<W> {
    fn create(
        path: &Option<PathBuf>,
        wrap: impl FnOnce(AtomicFile) -> io::Result<W>,
    ) -> anyhow::Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let writer = AtomicFile::create(path).and_then(wrap).with_context(|| cannot_write(path))?;
        Ok(Some(Self { path: path.clone(), writer }))
    }

    fn write<T>(&mut self, action: impl FnOnce(&mut W) -> io::Result<T>) -> anyhow::Result<T> {
        action(&mut self.writer).with_context(|| cannot_write(&self.path))
    }

    fn tell_if_cut_short(&self, is_cut_short: bool) {
        if is_cut_short {
            output::note(format_args!(
                "{} holds only the first {LONGEST_MINUTES} minutes",
                self.path.display()
            ));
        }
    }

    fn commit(self, unwrap: impl FnOnce(W) -> io::Result<AtomicFile>) -> anyhow::Result<()> {
        // The program may have read the file from its disc since the run began.
        atomic_file::ensure_distinct([self.path.as_path()], &[])?;
        unwrap(self.writer).and_then(AtomicFile::commit).with_context(|| cannot_write(&self.path))
    }
}

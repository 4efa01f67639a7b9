//! Case files: listings with what they must do. `locobas test` and the project's own tests both run them here.

mod check;
mod format;
pub(crate) mod marks;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use locobas_basic::{Listing, Program};
use locobas_machine::disc::{Disc, Image, Name};

use self::check::{Check, Evidence};
use self::format::Definition;
use crate::host::{Collector, Ended, Outcome, Plan, Session, diagnostic, headless, to_seconds};
use crate::{drive, extensions, text_file};

/// The largest case file.
const MEGABYTES: u64 = 4;

/// A listing, its keys and its disc, and what must come of running it.
pub struct Case {
    definition: Definition,
    program: Program,
    /// Each run gets a copy.
    disc: Option<Image>,
    /// The PNG file of the `pixels` section, if there is one.
    picture: Vec<u8>,
}

impl Case {
    /// Reads the cases of a file, with the pictures and files that they name.
    ///
    /// # Errors
    /// If any of these is missing or malformed. The message names the line.
    pub fn read_all(path: &Path) -> anyhow::Result<Vec<Self>> {
        let text =
            text_file::read(path, MEGABYTES).with_context(|| format!("cannot read {}", path.display()))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let prepare = |definition: Definition| {
            let place = format!("the case `{}` at line {}", definition.name, definition.line);
            Self::prepare(definition, folder).context(place)
        };
        let cases = format::parse(&text).and_then(|all| all.into_iter().map(prepare).collect());
        cases.with_context(|| path.display().to_string())
    }

    /// What follows its `===`.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// Runs the case's own listing, for no longer than `time_limit` on the host's clock.
    ///
    /// # Errors
    /// The first difference from what the case expects.
    pub fn run(&self, time_limit: Duration) -> Result<(), String> {
        self.run_with(&self.program, time_limit)
    }

    /// Runs another program in place of the case's own.
    pub(crate) fn run_with(&self, program: &Program, time_limit: Duration) -> Result<(), String> {
        let Definition { keys, typed, max_time, checks, .. } = &self.definition;
        let mut interpreter = extensions::interpreter(Box::new(self.disc.clone().unwrap_or_default()));
        interpreter.load(program).map_err(|code| format!("cannot load the program: {}", code.message()))?;
        interpreter.machine_mut().keyboard.script(keys);
        let commands = if typed.is_empty() { vec![b"RUN".to_vec()] } else { typed.clone() };
        let plan = Plan { commands, max_time: Some(*max_time), then_prompt: false };
        let mut text = Collector::new(time_limit);
        let Outcome { ended, elapsed } = headless::run(Session::new(&mut interpreter, plan, &mut text), None);

        let ending = match ended {
            Ended::Interrupted if text.is_full() => {
                return Err(format!("stopped after printing {} MB", Collector::LONGEST_TEXT >> 20));
            }
            Ended::Interrupted => {
                return Err(format!("stopped by --time-limit after {} seconds", time_limit.as_secs_f64()));
            }
            Ended::Ready => String::new(),
            Ended::Error(error) => format!(" (it stopped with {})", diagnostic::headline(&error)),
            Ended::Input => " (it wanted another key)".into(),
            Ended::Time => format!(" (it was still running after {} seconds)", to_seconds(elapsed)),
        };
        let evidence =
            Evidence { text: &text, machine: interpreter.machine(), elapsed, picture: &self.picture };
        checks
            .iter()
            .find_map(|check| check.difference(&evidence))
            .map_or(Ok(()), |found| Err(found + &ending))
    }

    fn prepare(definition: Definition, folder: &Path) -> anyhow::Result<Self> {
        let program = Listing::read(definition.listing.as_bytes()).context("in its listing")?.program;
        let mut disc = None;
        if let Some(name) = &definition.disc {
            disc = Some(Image::parse(read_beside(folder, "files", name)?).with_context(|| name.clone())?);
        }
        for name in &definition.files {
            let (disc, bytes) = (disc.get_or_insert_default(), read_beside(folder, "files", name)?);
            let on_disc =
                Name::parse(name.as_bytes()).with_context(|| format!("{name} is not an 8.3 name"))?;
            disc.write(0, on_disc, &bytes).with_context(|| format!("cannot put {name} on the disc"))?;
        }
        let mut picture = Vec::new();
        for check in &definition.checks {
            if let Check::Pixels(name) = check {
                picture = read_beside(folder, "pixels", name)?;
                check::open_picture(&picture).with_context(|| name.clone())?;
            }
        }
        Ok(Self { definition, program, disc, picture })
    }
}

/// Reads a file that a case names: from the folder `kind` beside the case file or one level up, or from beside it.
fn read_beside(folder: &Path, kind: &str, name: &str) -> anyhow::Result<Vec<u8>> {
    ensure!(
        Path::new(name).file_name().is_some_and(|plain| plain == name),
        "{name} is not a plain file name"
    );
    let places = [folder.join(kind), folder.join("..").join(kind), folder.to_owned()];
    let path = places.iter().map(|place| place.join(name)).find(|path| path.exists());
    let path = path
        .with_context(|| format!("there is no {name} beside the case file, nor in {kind}/ or ../{kind}/"))?;
    drive::read_file(&path).with_context(|| format!("cannot read {}", path.display()))
}

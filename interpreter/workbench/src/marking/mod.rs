//! Case files: listings with what they must do. `locobas test` and the project's own tests both run them here.

mod check;
mod format;
pub mod marks;

use anyhow::Context;
use locobas_basic::{Listing, Program};
use locobas_machine::disc::{Disc, Image, Name};
use locobas_machine::{Micros, Speed};

use self::check::{Check, Evidence};
use self::format::Definition;
use crate::driver::{Batch, Collector, Ended, NoKeys, Observer, Outcome, Plan, Session};
use crate::time::{HostClock, to_seconds};
use crate::{diagnostic, keywords};

/// Fetches a file that a case names. It is given the kind, `files` or `pixels`, and the name.
pub type ReadAttachment<'a> = &'a dyn Fn(&str, &str) -> anyhow::Result<Vec<u8>>;

/// How a case is run.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub speed: Speed,
    /// The host's time that a run may take, since `|SPEED` can stretch any machine time.
    pub time_limit: Micros,
}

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
    /// Reads the cases of a file, with the pictures and files that they name. An error names the line.
    pub fn parse_all(text: &str, attachments: ReadAttachment) -> anyhow::Result<Vec<Self>> {
        let prepare = |definition: Definition| {
            let place = format!("the case `{}` at line {}", definition.name, definition.line);
            Self::prepare(definition, attachments).context(place)
        };
        format::parse(text)?.into_iter().map(prepare).collect()
    }

    /// What follows its `===`.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// Runs `program`, or else the case's own listing. An error is the first difference from what is expected.
    pub fn run(
        &self,
        program: Option<&Program>,
        conditions: Conditions,
        host: &dyn HostClock,
    ) -> Result<(), String> {
        let (program, Conditions { speed, time_limit }) = (program.unwrap_or(&self.program), conditions);
        let Definition { keys, typed, max_time, checks, .. } = &self.definition;
        let mut interpreter = keywords::interpreter(Box::new(self.disc.clone().unwrap_or_default()));
        interpreter.load(program).map_err(|code| format!("cannot load the program: {}", code.message()))?;
        interpreter.machine_mut().keyboard.script(keys);
        interpreter.machine_mut().clock.set_speed(speed);
        let commands = if typed.is_empty() { vec![b"RUN".to_vec()] } else { typed.clone() };
        let plan = Plan { commands, max_time: Some(*max_time), then_prompt: false };
        let mut session = Session::new(interpreter, plan, Collector::default());
        let (mut batch, give_up) = (Batch::new(&session), host.now().saturating_add(time_limit));
        let ended = loop {
            match batch.step(&mut session, &mut NoKeys, host) {
                Some(ended) => break ended,
                None if host.now() >= give_up => break Ended::Interrupted,
                None => {}
            }
        };
        let Outcome { ended, elapsed } = session.finish(ended);
        let (interpreter, text) = session.into_parts();

        let ending = match ended {
            Ended::Interrupted if text.should_stop() => {
                return Err(format!("stopped after printing {} MB", Collector::LONGEST_TEXT >> 20));
            }
            Ended::Interrupted => {
                return Err(format!("stopped by --time-limit after {} seconds", to_seconds(time_limit)));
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

    fn prepare(definition: Definition, attachments: ReadAttachment) -> anyhow::Result<Self> {
        let program = Listing::read(definition.listing.as_bytes()).context("in its listing")?.program;
        let mut disc = None;
        if let Some(name) = &definition.disc {
            disc = Some(Image::parse(attachments("files", name)?).with_context(|| name.clone())?);
        }
        for name in &definition.files {
            let (disc, bytes) = (disc.get_or_insert_default(), attachments("files", name)?);
            let on_disc =
                Name::parse(name.as_bytes()).with_context(|| format!("{name} is not an 8.3 name"))?;
            disc.write(0, on_disc, &bytes).with_context(|| format!("cannot put {name} on the disc"))?;
        }
        let mut picture = Vec::new();
        for check in &definition.checks {
            if let Check::Pixels(name) = check {
                picture = attachments("pixels", name)?;
                check::open_picture(&picture).with_context(|| name.clone())?;
            }
        }
        Ok(Self { definition, program, disc, picture })
    }
}

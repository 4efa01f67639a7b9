//! How a file of any kind is started: a BASIC program, a binary, a disc image, a tape or a saved state.

use anyhow::{Context, ensure};
use locobas_basic::Interpreter;
use locobas_machine::charset;
use locobas_machine::disc::{Image, Name};
use locobas_machine::tape::Tape;

use crate::capture::state::State;
use crate::disc_files::{Medium, StoredFile};
use crate::drives::Drives;
use crate::program::{self, ProgramFile};

/// A file that is ready to be started.
pub struct Launch {
    /// What to call it in a message or a title.
    pub name: String,
    pub start: Start,
    /// The disc, if the file was a disc image. The host puts it in drive A.
    pub image: Option<Image>,
    /// The user number under which the program was found.
    user: u8,
}

pub enum Start {
    Basic(ProgramFile),
    /// Machine code with an AMSDOS header.
    Binary(Name, Vec<u8>),
    /// A tape, and the file on it that was asked for or comes first.
    Tape(Tape, StoredFile),
    State(Box<State>),
    /// A disc with no obvious program. The text says so and names its files, for a host that has no prompt.
    Catalogue(String),
}

impl From<ProgramFile> for Launch {
    fn from(file: ProgramFile) -> Self {
        Self { name: file.name.clone(), start: Start::Basic(file), image: None, user: 0 }
    }
}

impl Launch {
    /// Reads the file called `name`, whose kind is told from its content. `wanted` picks a file on a disc or a tape.
    pub fn read(name: &str, bytes: Vec<u8>, wanted: Option<&str>) -> anyhow::Result<Self> {
        let Some(medium) = Medium::parse(&bytes).with_context(|| name.to_owned())? else {
            ensure!(wanted.is_none(), "{name} is not a disc image or a tape");
            let short = Name::shortened(name.rsplit(['/', '\\']).next().unwrap_or(name));
            let start = Start::of(name, short, bytes, None)?;
            return Ok(Self { name: name.to_owned(), start, image: None, user: 0 });
        };
        let chosen = match (program::choose(&medium, wanted), medium) {
            (Ok(file), medium) => (file, medium),
            (Err(reason), Medium::Disc(image)) if wanted.is_none() => {
                let start = Start::Catalogue(format!("{name}: {reason}"));
                return Ok(Self { name: name.to_owned(), start, image: Some(image), user: 0 });
            }
            (Err(reason), _) => return Err(reason.context(name.to_owned())),
        };
        let (name, user) = (format!("{name}:{}", chosen.0.full_name()), chosen.0.user);
        let bytes = chosen.0.get(false).with_context(|| name.clone())?;
        Ok(match chosen {
            (file, Medium::Disc(image)) => {
                let start = Start::of(&name, file.disc_name, bytes, Some(file.disc_name))?;
                Self { name, start, image: Some(image), user }
            }
            (file, Medium::Tape(tape)) => {
                tape.check_playable().with_context(|| name.clone())?;
                Self { name, start: Start::Tape(tape, file), image: None, user }
            }
        })
    }

    /// The BASIC program that is loaded before the first command, if there is one.
    pub fn program(&self) -> Option<&ProgramFile> {
        if let Start::Basic(file) = &self.start { Some(file) } else { None }
    }

    pub fn state(&self) -> Option<&State> {
        if let Start::State(state) = &self.start { Some(state) } else { None }
    }

    /// Gets the interpreter ready, and returns the commands that start the file.
    pub fn prepare(&self, interpreter: &mut Interpreter, drives: &Drives) -> anyhow::Result<Vec<Vec<u8>>> {
        self.load(interpreter)?;
        Ok(vec![match &self.start {
            Start::State(_) => return Ok(Vec::new()),
            Start::Basic(_) => b"RUN".to_vec(),
            Start::Binary(name, bytes) => {
                // A name that cannot be typed is replaced, since the file is handed over in any case.
                let typed = Name::shortened(&name.to_string().replace('"', ""));
                drives.offer(typed, bytes.clone());
                format!("RUN\"{typed}\"").into_bytes()
            }
            Start::Tape(tape, file) => tape_command("RUN", tape, file),
            Start::Catalogue(_) => b"CAT".to_vec(),
        }])
    }

    /// Gets the interpreter ready for the user's own commands, and returns any that must come before them.
    pub fn prepare_without_running(&self, interpreter: &mut Interpreter) -> anyhow::Result<Vec<Vec<u8>>> {
        self.load(interpreter)?;
        Ok(match &self.start {
            Start::Tape(tape, file) if !file.bytes.as_deref().is_ok_and(program::is_binary) => {
                vec![tape_command("LOAD", tape, file)]
            }
            _ => Vec::new(),
        })
    }

    fn load(&self, interpreter: &mut Interpreter) -> anyhow::Result<()> {
        let files = &mut interpreter.machine_mut().files;
        let selected = files.select_drive(b"A").and_then(|()| files.select_user(self.user.into()));
        selected.map_err(|failure| anyhow::Error::msg(failure.cause))?;
        match &self.start {
            Start::Basic(file) => file.load_into(interpreter)?,
            Start::Tape(tape, _) => interpreter.machine_mut().insert_tape(tape.clone()),
            Start::State(state) => state.clone().restore(interpreter)?,
            Start::Binary(..) | Start::Catalogue(_) => {}
        }
        Ok(())
    }
}

impl Start {
    fn of(name: &str, short: Name, bytes: Vec<u8>, name_on_disc: Option<Name>) -> anyhow::Result<Self> {
        if State::has_signature(&bytes) {
            return Ok(Self::State(State::from_bytes(&bytes).with_context(|| name.to_owned())?.into()));
        }
        if program::is_binary(&bytes) {
            locobas_machine::disc::File::decode(&bytes).with_context(|| name.to_owned())?;
            return Ok(Self::Binary(short, bytes));
        }
        Ok(Self::Basic(ProgramFile::decode(name.to_owned(), &bytes, name_on_disc)?))
    }
}

/// The `!` turns off the cassette's prompts. The first file needs no name, and may have none.
fn tape_command(keyword: &str, tape: &Tape, file: &StoredFile) -> Vec<u8> {
    let is_first = tape.files().next().is_some_and(|first| first.name() == file.name);
    charset::encode(&format!("{keyword}\"!{}\"", if is_first { "" } else { &file.name }))
}

//! Program files, from their bytes: a text listing, a tokenised file, or a file on a disc image.

use anyhow::{Context, anyhow, bail, ensure};
use locobas_basic::{Finding, Interpreter, Listing, Program, Remark, Warning};
use locobas_machine::disc::{Disc, File, Image, Kind, MemoryDisc, Name};

use crate::keywords;

/// A badly wrapped file has a warning for every line, and the first few tell the story.
const MOST_WARNINGS_SHOWN: usize = 20;

/// A program as it was read from a file.
#[derive(Clone)]
pub struct ProgramFile {
    /// What to call it in a message.
    pub name: String,
    pub program: Program,
    /// What was mended in a text listing.
    pub warnings: Vec<Warning>,
    /// Whether it was a text listing, and not tokens.
    pub is_text: bool,
    /// Its name on the disc, if the file was a disc image.
    pub name_on_disc: Option<Name>,
}

impl ProgramFile {
    /// Reads the file called `name`, whose kind is told from its content. `wanted` picks a file on a disc image.
    pub fn read(name: &str, bytes: Vec<u8>, wanted: Option<&str>) -> anyhow::Result<Self> {
        if !Image::has_signature(&bytes) {
            ensure!(wanted.is_none(), "{name} is not a disc image");
            return Self::decode(name.to_owned(), &bytes, None);
        }
        let (file, bytes) = Image::parse(bytes)
            .map_err(anyhow::Error::from)
            .and_then(|image| take_from(&image, wanted))
            .with_context(|| name.to_owned())?;
        Self::decode(format!("{name}:{file}"), &bytes, Some(file))
    }

    /// Puts the program in an interpreter's memory.
    pub fn load_into(&self, interpreter: &mut Interpreter) -> anyhow::Result<()> {
        interpreter
            .load(&self.program)
            .map_err(|code| anyhow!("cannot load {}: {}", self.name, code.message()))
    }

    /// The checker's findings.
    pub fn check(&self) -> Vec<Finding> {
        let scratch = keywords::interpreter(Box::new(MemoryDisc::default()));
        locobas_basic::check(scratch, &self.program, &self.warnings)
    }

    /// A line for each thing that was mended, up to a limit.
    pub fn warning_lines(&self) -> impl Iterator<Item = String> {
        let shown = self.warnings.iter().take(MOST_WARNINGS_SHOWN).map(Warning::to_string);
        let hidden = self.warnings.len().saturating_sub(MOST_WARNINGS_SHOWN);
        shown.chain((hidden > 0).then(|| format!("and {hidden} more"))).map(|it| self.warning_line(it))
    }

    pub fn warning_line(&self, warning: impl std::fmt::Display) -> String {
        format!("warning: {}: {warning}", self.name)
    }

    fn decode(name: String, bytes: &[u8], name_on_disc: Option<Name>) -> anyhow::Result<Self> {
        let (program, warnings, is_text) = match contents(bytes).with_context(|| name.clone())? {
            Contents::Tokens(program) => (program, Vec::new(), false),
            Contents::Text(listing) => (listing.program, listing.warnings, true),
        };
        Ok(Self { name, program, warnings, is_text, name_on_disc })
    }
}

enum Contents {
    Tokens(Program),
    Text(Listing),
}

fn contents(bytes: &[u8]) -> anyhow::Result<Contents> {
    if !File::has_header(bytes) {
        return Ok(match without_header(bytes) {
            Some(program) => Contents::Tokens(program),
            None => Contents::Text(Listing::read(bytes)?),
        });
    }
    let file = File::decode(bytes)?;
    match file.kind {
        Kind::Text => Ok(Contents::Text(Listing::read(&file.contents)?)),
        Kind::Basic | Kind::Protected => {
            let program = Program::from_bytes(&file.contents);
            match program.lines().last() {
                _ if !program.is_broken() => Ok(Contents::Tokens(program)),
                Some(line) => bail!("the tokenised program is damaged after BASIC line {}", line.number),
                None => bail!("the tokenised program is damaged in its first line"),
            }
        }
        Kind::Binary | Kind::Other(_) => {
            bail!("this is a binary file (machine code or data), not a BASIC program")
        }
    }
}

/// Text has no zeros to end its lines and itself with, so it cannot pass for a sound chain of lines.
fn without_header(bytes: &[u8]) -> Option<Program> {
    let program = bytes.contains(&0).then(|| Program::from_bytes(bytes))?;
    if program.lines().next().is_none() || program.is_broken() || program.bytes().len() != bytes.len() {
        return None;
    }
    // With no header to give the length, only Ctrl-Z tells the padding of the last record from machine code.
    let (lines, rest) = bytes.split_at(bytes.len() - program.hidden_bytes());
    Some(if rest.starts_with(b"\x1A") { Program::from_bytes(lines) } else { program })
}

/// The name and bytes of the file that is wanted, or of the one that starts the disc.
fn take_from(image: &Image, wanted: Option<&str>) -> anyhow::Result<(Name, Vec<u8>)> {
    let mut names: Vec<_> = image.directory(0)?.entries.iter().map(|entry| entry.name).collect();
    names.sort();
    ensure!(!names.is_empty(), "the disc has no files");
    let catalogue = || names.iter().map(Name::to_string).collect::<Vec<_>>().join(" ");
    let name = match wanted {
        Some(wanted) => named(&names, wanted)
            .with_context(|| format!("no file is called {wanted}; the disc holds {}", catalogue()))?,
        None => {
            let programs: Vec<_> = names.iter().copied().filter(|&name| is_program(image, name)).collect();
            match (&programs[..], named(&programs, "DISC").or(named(&programs, "MENU"))) {
                (&[name], _) | (_, Some(name)) => name,
                ([], None) => bail!("no file is a BASIC program; the disc holds {}", catalogue()),
                _ => {
                    bail!("add a colon and the name of the program you want; the disc holds {}", catalogue())
                }
            }
        }
    };
    Ok((name, image.read(0, name)?.unwrap_or_default()))
}

/// Looks for a name as RUN does: as it stands and then, if it has no dot, with .BAS and .BIN.
fn named(names: &[Name], wanted: &str) -> Option<Name> {
    let name = Name::parse(wanted.as_bytes())?;
    let tries = [name, name.with_extension(b"BAS"), name.with_extension(b"BIN")];
    tries.into_iter().take(if wanted.contains('.') { 1 } else { 3 }).find(|name| names.contains(name))
}

/// Backups do not count, nor do data files that could be mended into a listing. A damaged program does, so that
/// it is reported and no other runs in its place.
fn is_program(image: &Image, name: Name) -> bool {
    let Ok(Some(bytes)) = image.read(0, name) else { return name.extension() == b"BAS" };
    let is_program = match contents(&bytes) {
        Ok(Contents::Tokens(_)) => true,
        Ok(Contents::Text(listing)) => {
            listing.program.lines().any(|line| line.text().iter().any(u8::is_ascii_alphabetic))
                && listing
                    .warnings
                    .iter()
                    .all(|warning| !matches!(warning.remark, Remark::Numbered | Remark::Skipped))
        }
        Err(_) => name.extension() == b"BAS",
    };
    is_program && name != name.backup()
}

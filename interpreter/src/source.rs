//! The PROGRAM argument: a file of any kind, a file on a disc image, or the name of a built-in program.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use locobas_basic::{Interpreter, Listing, Program, Remark, Warning};
use locobas_machine::disc::{Disc, File, Image, Kind, Name};

use crate::{drive, output};

/// A badly wrapped file has a warning for every line, and the first few tell the story.
const MOST_WARNINGS_SHOWN: usize = 20;

/// A program, and where it came from.
pub(crate) struct Source {
    /// What to call it in a message.
    pub(crate) name: String,
    pub(crate) program: Program,
    /// What was mended in a text listing.
    pub(crate) warnings: Vec<Warning>,
    /// Whether it was a text listing, and not tokens.
    pub(crate) is_text: bool,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    BuiltIn,
    File(PathBuf),
    Image(PathBuf, Name),
}

impl Source {
    /// Finds and reads a program. Its kind is told from its content, never from its name.
    pub(crate) fn load(argument: &Path) -> anyhow::Result<Self> {
        let name = argument.display().to_string();
        // A folder that happens to share a built-in's name does not hide it.
        if let Some(built_in) = locobas_programs::find(&name).filter(|_| !argument.is_file()) {
            return Self::decode(name, built_in.text.as_bytes(), Origin::BuiltIn);
        }
        let (path, wanted) = split_name(argument).filter(|(image, _)| image.is_file()).unzip();
        let path = path.unwrap_or(argument);
        let bytes = drive::read_file(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                anyhow!("{name}: no such file or built-in program (see `locobas programs`)")
            }
            _ if path.is_dir() => anyhow!("{name} is a folder, not a program"),
            _ => anyhow!("cannot read {}: {error}", path.display()),
        })?;
        if !Image::has_signature(&bytes) {
            ensure!(wanted.is_none(), "{} is not a disc image", path.display());
            return Self::decode(name, &bytes, Origin::File(path.to_owned()));
        }
        let (file, bytes) = Image::parse(bytes)
            .map_err(anyhow::Error::from)
            .and_then(|image| take_from(&image, wanted))
            .with_context(|| path.display().to_string())?;
        Self::decode(format!("{}:{file}", path.display()), &bytes, Origin::Image(path.to_owned(), file))
    }

    /// Drive A, unless the user names another: the program's folder or image, or the current folder.
    pub(crate) fn default_disc(&self) -> &Path {
        match &self.origin {
            Origin::BuiltIn => Path::new("."),
            Origin::File(path) => {
                path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
            }
            Origin::Image(path, _) => path,
        }
    }

    /// Puts the program in an interpreter's memory.
    pub(crate) fn load_into(&self, interpreter: &mut Interpreter) -> anyhow::Result<()> {
        interpreter
            .load(&self.program)
            .map_err(|code| anyhow!("cannot load {}: {}", self.name, code.message()))
    }

    /// Says on standard error what was mended.
    pub(crate) fn show_warnings(&self) {
        self.worded_warnings().for_each(output::note);
    }

    /// The lines of [`show_warnings`](Self::show_warnings).
    pub(crate) fn worded_warnings(&self) -> impl Iterator<Item = String> {
        let shown = self.warnings.iter().take(MOST_WARNINGS_SHOWN).map(Warning::to_string);
        let hidden = self.warnings.len().saturating_sub(MOST_WARNINGS_SHOWN);
        shown.chain((hidden > 0).then(|| format!("and {hidden} more"))).map(|warning| self.worded(warning))
    }

    pub(crate) fn warn(&self, warning: impl std::fmt::Display) {
        output::note(self.worded(warning));
    }

    fn worded(&self, warning: impl std::fmt::Display) -> String {
        format!("warning: {}: {warning}", self.name)
    }

    fn decode(name: String, bytes: &[u8], origin: Origin) -> anyhow::Result<Self> {
        let (program, warnings, is_text) = match contents(bytes).with_context(|| name.clone())? {
            Contents::Tokens(program) => (program, Vec::new(), false),
            Contents::Text(listing) => (listing.program, listing.warnings, true),
        };
        Ok(Self { name, program, warnings, is_text, origin })
    }
}

/// Splits `GAME.DSK:NAME`, unless a file has that very name.
pub(crate) fn split_name(argument: &Path) -> Option<(&Path, &str)> {
    let bytes = argument.as_os_str().as_encoded_bytes();
    let colon = bytes.iter().rposition(|&byte| byte == b':').filter(|_| !argument.exists())?;
    #[cfg(unix)]
    let image = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&bytes[..colon]);
    #[cfg(not(unix))]
    let image = str::from_utf8(&bytes[..colon]).ok()?;
    Some((Path::new(image), str::from_utf8(&bytes[colon + 1..]).ok()?))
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

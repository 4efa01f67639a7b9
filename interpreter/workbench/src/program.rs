//! Program files, from their bytes: a text listing, a tokenised file, or a file on a disc or a tape.

use anyhow::{Context, anyhow, bail, ensure};
use locobas_basic::{Finding, Interpreter, Listing, Program, Remark, Warning};
use locobas_machine::disc::{File, Kind, MemoryDisc, Name};

use crate::capture::state::State;
use crate::disc_files::{Medium, StoredFile, has_real_header};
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
    /// Whether that text was more probably data than a program.
    pub looks_like_data: bool,
    /// The name that it has or would have on a disc, if the file was a disc image or a tape.
    pub name_on_disc: Option<Name>,
}

impl ProgramFile {
    /// Reads the file called `name`, whose kind is told from its content. `wanted` picks a file on a disc or a tape.
    pub fn read(name: &str, bytes: Vec<u8>, wanted: Option<&str>) -> anyhow::Result<Self> {
        let Some(medium) = Medium::parse(&bytes).with_context(|| name.to_owned())? else {
            ensure!(wanted.is_none(), "{name} is not a disc image or a tape");
            if State::has_signature(&bytes) {
                let program = State::from_bytes(&bytes).with_context(|| name.to_owned())?.program();
                return Ok(Self {
                    name: name.to_owned(),
                    program,
                    warnings: Vec::new(),
                    is_text: false,
                    looks_like_data: false,
                    name_on_disc: None,
                });
            }
            return Self::decode(name.to_owned(), &bytes, None);
        };
        let file = choose(&medium, wanted).with_context(|| name.to_owned())?;
        let name = format!("{name}:{}", file.full_name());
        let bytes = file.get(false).with_context(|| name.clone())?;
        Self::decode(name, &bytes, Some(file.disc_name))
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
        let with_hidden_lines = self.program.with_true_lengths();
        locobas_basic::check(scratch, with_hidden_lines.as_ref().unwrap_or(&self.program), &self.warnings)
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

    pub(crate) fn decode(name: String, bytes: &[u8], name_on_disc: Option<Name>) -> anyhow::Result<Self> {
        let (is_text, looks_like_data, program, warnings) = match contents(bytes, name_on_disc)
            .with_context(|| name.clone())?
        {
            Contents::Tokens(program) => (false, false, program, Vec::new()),
            Contents::Text(listing) => (true, listing.looks_like_data(), listing.program, listing.warnings),
        };
        Ok(Self { name, program, warnings, is_text, looks_like_data, name_on_disc })
    }
}

enum Contents {
    Tokens(Program),
    Text(Listing),
}

fn contents(bytes: &[u8], name_on_disc: Option<Name>) -> anyhow::Result<Contents> {
    if !has_real_header(bytes) {
        if let Some(program) = without_header(bytes) {
            return Ok(Contents::Tokens(program));
        }
        // A CP/M program has no header, and often starts with LD SP, whose code is that of the digit 1.
        let listing = Listing::read(bytes);
        let is_clean = |listing: &Listing| listing.warnings.is_empty() && !listing.looks_like_data();
        if name_on_disc.is_some_and(|name| name.extension() == b"COM")
            && !listing.as_ref().is_ok_and(is_clean)
        {
            bail!("this is a program for CP/M, not a BASIC program");
        }
        return Ok(Contents::Text(listing?));
    }
    let file = File::decode_leniently(bytes)?;
    match file.kind {
        Kind::Text => Ok(Contents::Text(Listing::read(&file.contents)?)),
        Kind::Basic | Kind::Protected => {
            let program = Program::from_bytes(&file.contents);
            // A broken program is given an end marker, which must not pass for the file's own.
            let ends_in_file =
                |mended: Program| mended.bytes().len() - mended.hidden_bytes() <= file.contents.len();
            if !program.is_broken()
                || program.with_true_lengths().is_some_and(ends_in_file)
                || program.calls_its_own_tail()
            {
                return Ok(Contents::Tokens(program));
            }
            match program.lines().last() {
                Some(line) => bail!("the tokenised program is damaged after BASIC line {}", line.number),
                None => bail!("the tokenised program is damaged in its first line"),
            }
        }
        Kind::Binary | Kind::Other(_) => {
            bail!("this is a binary file (machine code or data), not a BASIC program")
        }
    }
}

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    File::kind_of(bytes) == Kind::Binary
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

/// The file that is wanted or, with no name, the one that starts the disc or the tape.
pub(crate) fn choose(medium: &Medium, wanted: Option<&str>) -> anyhow::Result<StoredFile> {
    if let Some(wanted) = wanted {
        return medium.find(wanted);
    }
    let files = medium.files();
    if let (Medium::Tape(_), Some(first)) = (medium, files.first()) {
        return Ok(first.clone());
    }
    let of_user_0 = |is_wanted: fn(&StoredFile) -> bool| -> Vec<_> {
        files.iter().filter(|file| file.user == 0 && is_wanted(file)).collect()
    };
    let programs = of_user_0(is_basic_program);
    let binaries = of_user_0(|file| file.bytes.as_deref().is_ok_and(is_binary));
    let only = programs.first().copied().filter(|_| programs.len() == 1);
    let chosen = only.or_else(|| menu_among(&programs)).or_else(|| menu_among(&binaries));
    chosen.cloned().ok_or_else(|| {
        let catalogue = medium.catalogue(&files);
        if files.is_empty() {
            anyhow!(catalogue)
        } else if programs.is_empty() && binaries.is_empty() && files.iter().all(|file| file.user == 0) {
            anyhow!("no file is a BASIC program; {catalogue}")
        } else {
            anyhow!("add a colon and the name of the program you want; {catalogue}")
        }
    })
}

fn menu_among<'a>(files: &[&'a StoredFile]) -> Option<&'a StoredFile> {
    let names: Vec<_> = files.iter().map(|file| file.disc_name).collect();
    let name = Name::search("DISC", &names).or_else(|| Name::search("MENU", &names))?;
    files.iter().copied().find(|file| file.disc_name == name)
}

/// Backups do not count, nor do data files that could be mended into a listing. A damaged program does, so that
/// it is reported and no other runs in its place.
fn is_basic_program(file: &StoredFile) -> bool {
    let name = file.disc_name;
    let Ok(bytes) = &file.bytes else { return name.extension() == b"BAS" };
    let is_program = match contents(bytes, Some(name)) {
        Ok(Contents::Tokens(_)) => true,
        Ok(Contents::Text(listing)) => {
            let is_doubtful = |remark: &Remark| matches!(remark, Remark::Numbered | Remark::Skipped);
            listing.program.lines().next().is_some()
                && !listing.looks_like_data()
                && !listing.warnings.iter().any(|warning| is_doubtful(&warning.remark))
        }
        Err(_) => name.extension() == b"BAS",
    };
    is_program && name != name.backup()
}

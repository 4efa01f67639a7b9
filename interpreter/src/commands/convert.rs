//! `locobas convert`: a program from one form to another. Whatever it replaces is kept as a backup.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, bail, ensure};
use locobas_basic::{Program, Renumbering};
use locobas_machine::charset;
use locobas_machine::disc::{Disc, File, Image, Kind, Name};
use locobas_machine::tape::Tape;
use locobas_workbench::disc_files::split_user;

use crate::source::{Origin, Source, split_name};
use crate::{atomic_file, backup, drive, output};

/// The free memory of an empty CPC, and the end marker that it already holds.
const LARGEST_PROGRAM: usize = 42_249 + 2;

/// Where a header holds the mark of [`set_origin`], and how that starts. The 1 is the mark's version.
const ORIGIN: Range<usize> = 111..128;
const ORIGIN_MARK: &str = "locobas1:";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A text or tokenised file, GAME.DSK[:NAME], GAME.CDT[:NAME], or the name of a built-in program
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// A file, GAME.DSK[:NAME] to put the program on a new or existing disc image, or GAME.CDT[:NAME] for a new tape
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// The form to write [default: text for .txt, .asc and .lst; tokenised on a disc; otherwise the form that
    /// IN is not, or with --renumber the form that it is]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,

    /// Renumber as RENUM does: from 10 in tens, or with its arguments, as in --renumber=100,,5
    #[arg(long, value_name = "NEW,OLD,STEP", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(value_parser = renumbering)]
    renumber: Option<Renumbering>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    /// UTF-8 in a file, and the CPC's own characters on a disc
    Text,
    /// As SAVE writes it, with an AMSDOS header
    #[value(alias = "tokenized")]
    Tokenised,
    /// As SAVE with ,P writes it
    Protected,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let mut source = Source::load(&args.input)?;
    ensure!(
        !source.file.looks_like_data,
        "{} looks like data, not a BASIC program; `locobas disc put` and `locobas disc get` copy a file as it is",
        source.file.name
    );
    source.show_warnings();
    if let Some(plan) = args.renumber {
        if let Some(mended) = source.file.program.with_true_lengths() {
            source.warn("its false line lengths, which hid lines from LIST, were corrected");
            source.file.program = mended;
        }
        let undefined = source.file.program.renumber(plan).map_err(|_| {
            anyhow!(
                "cannot renumber {}: lines would change order, or a number would pass 65535",
                source.file.name
            )
        })?;
        undefined.iter().for_each(|reference| source.warn(reference));
    }
    let (path, name) = split_name(&args.output, |path| is_image(path) || is_tape(path)).unzip();
    let path = path.unwrap_or(&args.output);
    let on_disc = is_image(path);
    let form = args.to.unwrap_or_else(|| {
        if on_disc || is_tape(path) { Form::Tokenised } else { usual_form(&args, &source) }
    });
    if form == Form::Text {
        source.file.program.losses_as_text().iter().for_each(|loss| source.warn(loss));
    }
    let written = if on_disc {
        write_to_image(path, name, &source, form)
    } else {
        file_bytes(path, name, &source.file.program, form).and_then(|bytes| write_to_file(path, &bytes))
    };
    written.with_context(|| atomic_file::cannot_write(&args.output))?;
    Ok(ExitCode::SUCCESS)
}

fn usual_form(args: &Args, source: &Source) -> Form {
    let as_text = has_extension(&args.output, &["txt", "asc", "lst"])
        || source.file.name_on_disc.is_some()
        || source.file.is_text == args.renumber.is_some();
    if as_text { Form::Text } else { Form::Tokenised }
}

fn is_image(path: &Path) -> bool {
    has_extension(path, &["dsk"]) || drive::read_file(path).is_ok_and(|bytes| Image::has_signature(&bytes))
}

fn is_tape(path: &Path) -> bool {
    has_extension(path, &["cdt"])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// The user number and the name that follow the image's colon.
fn given_name(text: &str) -> anyhow::Result<(u8, Name)> {
    let (user, text) = split_user(text)?;
    let name = Name::parse(text.as_bytes())
        .context("a name on a CPC disc has up to 8 letters and digits, and up to 3 more after a dot")?;
    Ok((user, if text.contains('.') { name } else { name.with_extension(b"BAS") }))
}

/// The name that the program gets on a disc, and its own name if that had to be shortened.
fn derived_name(source: &Source) -> (Name, Option<&[u8]>) {
    let own = match (&source.origin, source.file.name_on_disc) {
        (_, Some(name)) => return (name, None),
        (Origin::File(path), _) => path,
        _ => Path::new(&source.file.name),
    };
    let name = drive::short_name(own).with_extension(b"BAS");
    let stem = own.file_stem().unwrap_or_default().as_encoded_bytes();
    (name, Some(stem).filter(|stem| !stem.eq_ignore_ascii_case(name.stem())))
}

/// Notes a checksum of the long name in bytes of the header that AMSDOS does not use. A new edition of a program
/// can then be told from another program whose name starts in the same way.
fn set_origin(stored: &mut [u8], long_name: &[u8]) {
    if File::has_header(stored) {
        stored[ORIGIN].copy_from_slice(format!("{ORIGIN_MARK}{:08x}", crc32fast::hash(long_name)).as_bytes());
    }
}

fn origin(stored: &[u8]) -> Option<&[u8]> {
    stored.get(ORIGIN).filter(|field| File::has_header(stored) && field.starts_with(ORIGIN_MARK.as_bytes()))
}

/// The file as a CPC stores it.
fn encode(program: &Program, form: Form, name: Name) -> anyhow::Result<Vec<u8>> {
    let size = program.bytes().len();
    ensure!(
        size <= LARGEST_PROGRAM,
        "the program takes {size} bytes, and a CPC has room for {LARGEST_PROGRAM}"
    );
    let file = match form {
        Form::Text => File::new(Kind::Text, program.to_cpc_text()),
        Form::Tokenised => File::new(Kind::Basic, program.bytes().to_vec()),
        Form::Protected => File::new(Kind::Protected, program.bytes().to_vec()),
    };
    Ok(file.encode(name))
}

/// The disc itself keeps a file that had the name, as .BAK.
fn write_to_image(path: &Path, given: Option<&str>, source: &Source, form: Form) -> anyhow::Result<()> {
    let ((user, name), long_name) = match (given, derived_name(source)) {
        (Some(given), _) => (given_name(given)?, None),
        (None, (name, long_name)) => ((0, name), long_name),
    };
    let mut bytes = encode(&source.file.program, form, name)?;
    long_name.inspect(|long_name| set_origin(&mut bytes, long_name));
    let has_replaced = drive::change_image(path, true, |image| {
        // A file that cannot be read is still there.
        let read = |name| image.read(user, name).unwrap_or(Some(Vec::new()));
        let old = read(name);
        if old.as_ref() == Some(&bytes) {
            return Ok(false);
        }
        let would_lose_another = |old: &Vec<u8>| match origin(old).zip(origin(&bytes)) {
            Some((old, new)) => old != new,
            None => read(name.backup()).is_some(),
        };
        if long_name.is_some() && old.as_ref().is_some_and(would_lose_another) {
            bail!(
                "{0} would be called {name}, and the disc has another file of that name; choose a name with \
                 {1}:NAME, or replace that file with {1}:{name}",
                source.file.name,
                path.display()
            );
        }
        image.write(user, name, &bytes)?;
        Ok(old.is_some())
    })?;
    if long_name.is_some() {
        output::note(format_args!("{} is called {name} on the disc", source.file.name));
    }
    if has_replaced {
        output::note(format_args!("the old {name} is kept as {}", name.backup()));
    }
    Ok(())
}

/// The contents of an output that is not a disc image. A tape gets one file, under the `given` name or its own.
fn file_bytes(path: &Path, given: Option<&str>, program: &Program, form: Form) -> anyhow::Result<Vec<u8>> {
    let name = drive::short_name(path);
    if !is_tape(path) {
        return if form == Form::Text {
            Ok(program.to_text().into_bytes())
        } else {
            encode(program, form, name)
        };
    }
    let mut file = File::decode(&encode(program, form, name)?)?;
    // A tape gives a text file's length, so the file needs no end mark.
    file.contents.pop_if(|_| form == Form::Text);
    let mut tape = Tape::default();
    tape.append(&given.map_or_else(|| name.stem().to_vec(), charset::encode), &file);
    Ok(tape.to_image())
}

fn write_to_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let backup = path.with_added_extension("bak");
    let is_replacing = atomic_file::is_replaceable(path);
    if is_replacing {
        ensure!(!drive::is_read_only(path), "the file is read only");
        if drive::read_file(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
    }
    // A device, a pipe or an empty file has nothing to keep.
    if atomic_file::is_stdout(path) || fs::metadata(path).is_ok_and(|old| !is_replacing || old.len() == 0) {
        return Ok(atomic_file::write(path, bytes)?);
    }
    let _lock = atomic_file::FolderLock::beside(path);
    if let Some(moved) = backup::replace(path, &backup, bytes)? {
        output::note(format_args!("the old {} is kept as {}", backup.display(), moved.display()));
    }
    if is_replacing {
        output::note(format_args!("the old {} is kept as {}", path.display(), backup.display()));
    }
    Ok(())
}

/// RENUM's arguments, any of which may be left out.
fn renumbering(text: &str) -> anyhow::Result<Renumbering> {
    let mut plan = Renumbering::default();
    let mut fields = text.split(',').map(str::trim);
    for (number, field) in [&mut plan.new, &mut plan.old, &mut plan.step].into_iter().zip(&mut fields) {
        if !field.is_empty() {
            *number = field
                .parse()
                .ok()
                .filter(|&number| number != 0)
                .context("each number must be from 1 to 65535")?;
        }
    }
    ensure!(fields.next().is_none(), "there are three numbers at most");
    Ok(plan)
}

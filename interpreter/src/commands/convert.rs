//! `locobas convert`: a program from one form to another. Whatever it replaces is kept as a backup.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use locobas_basic::{Program, Renumbering};
use locobas_machine::disc::{Disc, File, Image, Kind, Name};

use crate::source::{Origin, Source, split_name};
use crate::{atomic_file, drive, output};

/// The free memory of an empty CPC, and the end marker that it already holds.
const LARGEST_PROGRAM: usize = 42_249 + 2;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A text or tokenised file, GAME.DSK or GAME.DSK:NAME, or the name of a built-in program
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// A file, or GAME.DSK or GAME.DSK:NAME to put the program on a new or existing disc image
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
    source.show_warnings();
    if let Some(plan) = args.renumber {
        let undefined = source.file.program.renumber(plan).map_err(|_| {
            anyhow!(
                "cannot renumber {}: lines would change order, or a number would pass 65535",
                source.file.name
            )
        })?;
        undefined.iter().for_each(|reference| source.warn(reference));
    }
    let (path, name) = split_name(&args.output).filter(|(image, _)| is_image(image)).unzip();
    let path = path.unwrap_or(&args.output);
    let on_disc = is_image(path);
    let form = args.to.unwrap_or_else(|| if on_disc { Form::Tokenised } else { usual_form(&args, &source) });
    if form == Form::Text {
        source.file.program.losses_as_text().iter().for_each(|loss| source.warn(loss));
    }
    let written = if on_disc {
        name_on_disc(name, &source).and_then(|name| write_to_image(path, name, &source.file.program, form))
    } else {
        write_to_file(path, &source.file.program, form)
    };
    written.with_context(|| atomic_file::cannot_write(&args.output))?;
    Ok(ExitCode::SUCCESS)
}

fn usual_form(args: &Args, source: &Source) -> Form {
    let as_text = match source.origin {
        _ if has_extension(&args.output, &["txt", "asc", "lst"]) => true,
        Origin::Image(..) => true,
        _ => source.file.is_text == args.renumber.is_some(),
    };
    if as_text { Form::Text } else { Form::Tokenised }
}

fn is_image(path: &Path) -> bool {
    has_extension(path, &["dsk"]) || drive::read_file(path).is_ok_and(|bytes| Image::has_signature(&bytes))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

fn name_on_disc(given: Option<&str>, source: &Source) -> anyhow::Result<Name> {
    let Some(given) = given else {
        return Ok(match &source.origin {
            Origin::Image(_, name) => *name,
            Origin::File(path) => short_name(path).with_extension(b"BAS"),
            Origin::BuiltIn => Name::shortened(&source.file.name).with_extension(b"BAS"),
        });
    };
    let name = Name::parse(given.as_bytes())
        .context("a name on a CPC disc has up to 8 letters and digits, and up to 3 more after a dot")?;
    Ok(if given.contains('.') { name } else { name.with_extension(b"BAS") })
}

fn short_name(path: &Path) -> Name {
    Name::shortened(&path.file_name().unwrap_or_default().to_string_lossy())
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
fn write_to_image(path: &Path, name: Name, program: &Program, form: Form) -> anyhow::Result<()> {
    let mut image = if path.exists() { Image::parse(drive::read_file(path)?)? } else { Image::default() };
    image.write(0, name, &encode(program, form, name)?)?;
    Ok(atomic_file::write(path, image.bytes())?)
}

fn write_to_file(path: &Path, program: &Program, form: Form) -> anyhow::Result<()> {
    let bytes = match form {
        Form::Text => program.to_text().into_bytes(),
        _ => encode(program, form, short_name(path))?,
    };
    if atomic_file::is_replaceable(path) {
        let old = drive::read_file(path).context("the file that is there cannot be kept as a backup")?;
        ensure!(!fs::metadata(path)?.permissions().readonly(), "the file is read only");
        if !old.is_empty() && old != bytes {
            let backup = path.with_added_extension("bak");
            atomic_file::write(&backup, &old).with_context(|| format!("cannot make {}", backup.display()))?;
            output::note(format_args!("the old {} is kept as {}", path.display(), backup.display()));
        }
    }
    Ok(atomic_file::write(path, &bytes)?)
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

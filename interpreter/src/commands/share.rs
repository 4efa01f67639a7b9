//! `locobas share`: a link that opens a program, or an exercise, in the browser version.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use locobas_workbench::launch::Start;
use locobas_workbench::link::{self, Exercise, Link};
use locobas_workbench::program::ProgramFile;

use crate::source::{Origin, Runnable};
use crate::{cases, drive, output};

/// Where `interpreter/web/build --serve` puts the site.
const LOCAL_SITE: &str = "http://localhost:8000/";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A listing, a binary, a whole disc or tape, GAME.DSK:NAME, or the name of a built-in program
    #[arg(required_unless_present = "unpack")]
    program: Option<PathBuf>,
    /// Make it an exercise that these cases mark. Anyone who has the link can read them
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// The address of the browser version [default: $LOCOBAS_SITE, or else http://localhost:8000/]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
    /// Print the listing that a link holds, such as one that a pupil has handed in
    #[arg(long, value_name = "LINK", conflicts_with_all = ["program", "cases", "site"])]
    unpack: Option<String>,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let Some(program) = &args.program else { return unpack(&args.unpack.unwrap_or_default()) };
    let site = args.site.or_else(|| std::env::var("LOCOBAS_SITE").ok()).filter(|site| !site.is_empty());
    let address = site.as_deref().unwrap_or(LOCAL_SITE).split('#').next().unwrap_or_default();
    ensure!(
        !address.contains(|character: char| character.is_whitespace() || character.is_control()),
        "the site's address cannot have a space in it; write one as %20"
    );

    let exercise = args.cases.as_deref().map(|path| cases::with_text(path, Exercise::gather)).transpose()?;
    let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let link = Link { name, file: file_to_share(program)?, exercise };
    let fragment = link.to_fragment().with_context(|| program.display().to_string())?;
    output::print(format_args!("{address}#{fragment}"));

    if link.exercise.is_some() {
        output::note(
            "the cases in a link are not secret: anyone who has it can read them, the hidden ones too",
        );
    }
    if site.is_none() {
        output::note(
            "this link is to your own computer; --site names a copy of the site that others can reach",
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// A disc or a tape goes whole, since its program may load the other files. `IMAGE:NAME` takes one file from it.
fn file_to_share(argument: &Path) -> anyhow::Result<Vec<u8>> {
    let runnable = Runnable::load(argument)?;
    runnable.source().inspect(|source| source.show_warnings());
    let is_whole_disc = matches!(&runnable.origin, Origin::Image(path) if path == argument);
    match runnable.launch.start {
        Start::Basic(file) if !is_whole_disc => Ok(link::program_file(&file.program)),
        Start::Binary(_, bytes) if !is_whole_disc => Ok(bytes),
        _ => {
            ensure!(argument.is_file(), "a link takes a whole tape, so leave out the name after the colon");
            drive::read_file(argument).with_context(|| format!("cannot read {}", argument.display()))
        }
    }
}

fn unpack(link: &str) -> anyhow::Result<ExitCode> {
    let Link { name, file, .. } = Link::parse(link)?;
    let file = ProgramFile::read(&name, file, None)?;
    file.program.losses_as_text().iter().for_each(|loss| output::note(file.warning_line(loss)));
    output::write_raw(file.program.to_text().as_bytes());
    Ok(ExitCode::SUCCESS)
}

//! `locobas run`, and `locobas` alone, which is the same with no program.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use locobas_machine::keyboard::KEY_COUNT;
use locobas_machine::{Micros, Speed};
use locobas_workbench::debugger::{DevTools, DiscRecorder};
use locobas_workbench::driver::{Ended, Hold, Outcome, Plan};
use locobas_workbench::drives::Drive;
use locobas_workbench::keys::script;
use locobas_workbench::keywords;
use locobas_workbench::launch::Start;
use locobas_workbench::time::parse_seconds;
use locobas_workbench::time::to_seconds;

use crate::host::capture::{self, Capture};
use crate::host::{self, Host, Reloader, Run, signals};
use crate::source::Runnable;
use crate::{drive, evaluators, output, state_file, state_folder};

/// CPC characters. Under its own name, clap would take a `Vec` for a list of values.
type Codes = Vec<u8>;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file, GAME.DSK[:NAME] for a disc image, GAME.CDT[:NAME] for a tape, a saved state, or the name of a built-in program
    program: PathBuf,
    #[command(flatten)]
    options: Options,
}

/// The options of a run, with or without a program.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// 1 is a real CPC. N or max hastens statements, while TIME, FRAME, timers and sound keep their pace
    /// [default: 1, or the speed of a saved state]
    #[arg(long, value_name = "1|N|max", value_parser = parse_speed, allow_negative_numbers = true)]
    speed: Option<Speed>,
    /// Keys to give the program as it asks for them; \r is Enter, \\ a backslash and \xNN any code
    #[arg(long, value_name = "TEXT", value_parser = script::keys, allow_hyphen_values = true)]
    keys: Option<Codes>,
    /// Hold a key down, by its number for INKEY, between two machine times in seconds; may be repeated
    #[arg(long = "hold", value_name = "KEY@FROM-TO", value_parser = parse_hold)]
    holds: Vec<Hold>,
    /// A line to enter after loading, instead of RUN; may be repeated
    #[arg(long = "command", value_name = "LINE", value_parser = script::command)]
    commands: Vec<Codes>,
    /// Stop after this much machine time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_time: Option<Micros>,
    /// What is in drive A [default: the program's folder or image, or else the current folder]
    #[arg(long, value_name = "FOLDER|IMAGE")]
    disc: Option<PathBuf>,
    /// What is in drive B [default: the same disc as in drive A]
    #[arg(long, value_name = "FOLDER|IMAGE")]
    disc_b: Option<PathBuf>,
    /// Show each statement and what it assigns, on standard error
    #[arg(long)]
    trace: bool,
    /// At the end, show each line's count and CPC time, on standard error
    #[arg(long)]
    profile: bool,
    /// Load and run the program again whenever its file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    evaluators: evaluators::Options,
    #[command(flatten)]
    host: host::Choice,
    #[command(flatten)]
    files: capture::Paths,
}

/// What the user sees first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Opening {
    Screen,
    Debugger,
}

pub(crate) fn execute(args: Args) -> anyhow::Result<ExitCode> {
    load_and_start(args, Opening::Screen)
}

pub(super) fn load_and_start(args: Args, opening: Opening) -> anyhow::Result<ExitCode> {
    args.options.host.prepare();
    let runnable = Runnable::load(&args.program)?;
    runnable.source().inspect(|source| source.show_warnings());
    start(Some((&args.program, &runnable)), args.options, opening)
}

/// Switches on a CPC, and runs the program or opens the prompt. A program comes with the argument that named it.
pub(crate) fn start(
    program: Option<(&Path, &Runnable)>,
    options: Options,
    opening: Opening,
) -> anyhow::Result<ExitCode> {
    options.host.prepare();
    let runnable = program.map(|(_, runnable)| runnable);
    let (launch, source) = (runnable.map(|it| &it.launch), runnable.and_then(Runnable::source));
    ensure!(
        source.is_some() || !options.watch,
        "--watch needs a file with a BASIC program: locobas run FILE --watch"
    );
    let disc = options.disc.as_deref().or(runnable.and_then(Runnable::own_disc));
    let drives = drive::open(disc.unwrap_or(Path::new(".")))?;
    let state = launch.and_then(|launch| launch.state());
    state
        .filter(|_| options.disc.is_none())
        .into_iter()
        .flat_map(state_file::warnings)
        .for_each(output::note);
    let disc_b = options.disc_b.as_deref().or(runnable.and_then(|it| it.saved_disc(Drive::B)));
    disc_b.map(|path| drive::insert(&drives, Drive::B, path)).transpose()?;
    let recorder = DiscRecorder::default();
    let mut interpreter =
        keywords::interpreter_with(recorder.wrap(Box::new(drives.clone())), options.evaluators.load()?);
    // With no program to run and no command to obey, the machine starts at the prompt.
    let catalogue = match launch.map(|launch| &launch.start) {
        Some(Start::Catalogue(text)) if options.commands.is_empty() => Some(text),
        _ => None,
    };
    if catalogue.is_some() || (launch.is_none() && options.commands.is_empty()) {
        interpreter.print_banner();
    }
    let commands = match launch {
        Some(launch) if options.commands.is_empty() => launch.prepare(&mut interpreter, &drives)?,
        Some(launch) => [launch.prepare_without_running(&mut interpreter)?, options.commands].concat(),
        None => options.commands,
    };
    let mut plan = Plan { commands, max_time: options.max_time, then_prompt: false, holds: options.holds };
    options.speed.inspect(|&speed| interpreter.machine_mut().clock.set_speed(speed));
    interpreter.machine_mut().keyboard.script(options.keys.as_deref().unwrap_or_default());

    let watch = |(name, source)| Reloader::new(name, source, recorder.clone(), &interpreter, &plan.commands);
    let watched = program.map(|(name, _)| name).zip(source.as_ref());
    let reloader = watched.filter(|_| options.watch).map(watch).transpose()?;
    signals::catch().context("cannot catch signals")?;
    let capture = Capture::open(&options.files)?;
    let name = launch.map(|launch| launch.name.as_str());
    let host = Host::open(&options.host, name, opening == Opening::Debugger)?;
    if let Some(text) = catalogue.filter(|_| !host.is_live()) {
        bail!("{text}");
    }
    if disc.is_none() || (state.is_some() && options.disc.is_none()) {
        let scores_folder = host.is_live().then(state_folder::path).and_then(Result::ok);
        drive::insert_without_scores(&drives, disc.unwrap_or(Path::new(".")), scores_folder)?;
    }
    let mut dev_tools = DevTools::new(recorder, options.trace, options.profile);
    if opening == Opening::Debugger {
        dev_tools.toggle_debugger(&interpreter);
    }
    plan.then_prompt =
        host.is_live() || (plan.commands.is_empty() && (state.is_none() || interpreter.is_at_prompt()));
    let reads_stdin = options.keys.is_none();
    let outcome = host.run(Run { interpreter, plan, dev_tools, drives, capture, reloader, reads_stdin });
    signals::pass_on().map_or_else(|| outcome.map(|outcome| conclude(&outcome)), Ok)
}

/// Gives the exit code, and the reason for it if no diagnostic has.
fn conclude(outcome: &Outcome) -> ExitCode {
    let seconds = to_seconds(outcome.elapsed);
    ExitCode::from(match outcome.ended {
        Ended::Ready | Ended::Interrupted => 0,
        Ended::Error(_) => 1,
        Ended::Input => {
            output::note("the program wants a key, and the input has run out (see --keys)");
            3
        }
        Ended::Time => {
            output::note(format_args!("stopped by --max-time after {seconds} s of machine time"));
            4
        }
    })
}

fn parse_hold(text: &str) -> anyhow::Result<Hold> {
    let parts = text.split_once('@').and_then(|(key, times)| Some((key, times.split_once('-')?)));
    let (key, (from, to)) = parts.context("expected KEY@FROM-TO, such as 47@1-2.5")?;
    let key = key.parse().ok().filter(|&key| key < KEY_COUNT).context("the keys are numbered 0 to 79")?;
    let time = parse_seconds(from)?..parse_seconds(to)?;
    ensure!(!time.is_empty(), "a hold must end after it starts");
    Ok(Hold { key, time })
}

fn parse_speed(text: &str) -> anyhow::Result<Speed> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::Max);
    }
    text.parse().map(Speed::Times).ok().context("expected a whole number from 1 up, or max")
}

//! The hosts, which give the interpreter a screen, keys and time.
//!
//! A [`Session`] is a run. [`headless`] drives one as fast as it can, and `live` in step with the real
//! world, on a window or a terminal.

pub(crate) mod capture;
pub(crate) mod diagnostic;
pub(crate) mod headless;
pub(crate) mod keys;
mod live;
mod observer;
mod outputs;
mod reload;
pub(crate) mod script;
mod session;
pub(crate) mod signals;
mod terminal;
mod typist;
mod wall_clock;
mod window;

use anyhow::{Context, bail};
use locobas_basic::Interpreter;
use locobas_machine::Micros;

use self::capture::Capture;
use self::live::Console;
pub(crate) use self::observer::Collector;
use self::outputs::Outputs;
pub(crate) use self::reload::Reloader;
pub(crate) use self::session::{Aids, Ended, Outcome, Plan, Session};
use self::terminal::Terminal;
use self::typist::Typist;
use self::window::Window;
use crate::output;

const SECOND: Micros = 1_000_000;
const MOST_SECONDS: f64 = 1e9;

const NO_DEBUGGER: &str = "the debugger needs a window or a terminal; without one, use `locobas run --trace`";

/// The options that choose a host.
#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Host (by default, the first of these that is available)")]
pub(crate) struct Choice {
    /// Show the CPC in a window
    #[arg(long)]
    window: bool,
    /// Show the CPC in this terminal
    #[arg(long)]
    terminal: bool,
    /// Show nothing and never wait: text goes to standard output, and keys come from standard input
    #[arg(long)]
    headless: bool,
}

/// A host that is ready for a run.
pub(crate) enum Host {
    Window(Box<Window>),
    Terminal(Box<Terminal>),
    Headless,
}

impl Host {
    /// Opens the host that was asked for, or else the best that there is, saying so if that is no window.
    pub(crate) fn open(choice: &Choice, program: Option<&str>, for_debugger: bool) -> anyhow::Result<Self> {
        let window = || Window::open(program, for_debugger).map(|window| Self::Window(window.into()));
        let terminal = || Terminal::open().map(|terminal| Self::Terminal(terminal.into()));
        match choice {
            Choice { window: true, .. } => window().context("cannot use --window"),
            Choice { terminal: true, .. } => terminal().context("cannot use --terminal"),
            Choice { headless: true, .. } if for_debugger => bail!(NO_DEBUGGER),
            Choice { headless: true, .. } => Ok(Self::Headless),
            _ => window().or_else(|no_window| match Terminal::check() {
                Ok(()) => {
                    output::note(format_args!("{no_window}, so this runs in the terminal"));
                    terminal()
                }
                Err(_) if for_debugger => bail!(NO_DEBUGGER),
                Err(no_terminal) => {
                    output::note(format_args!("{no_window} and {no_terminal}, so this runs headless"));
                    Ok(Self::Headless)
                }
            }),
        }
    }

    /// Whether someone is there to use the prompt.
    pub(crate) fn is_live(&self) -> bool {
        !matches!(self, Self::Headless)
    }

    /// Carries out the plan, closes the host and writes the files. Headless with no `keys`, it reads standard input.
    pub(crate) fn run(
        self,
        interpreter: &mut Interpreter,
        plan: Plan,
        keys: Option<&[u8]>,
        capture: Capture,
        aids: Aids,
    ) -> anyhow::Result<Outcome> {
        interpreter.machine_mut().keyboard.script(keys.unwrap_or_default());
        let mut outputs = Outputs::new(&self, capture);
        let session = Session::new(interpreter, plan, &mut outputs).with(aids);
        let live = |session, mut console: Box<dyn Console>| live::run(session, console.as_mut());
        let (outcome, health) = match self {
            Self::Window(window) => live(session, window),
            Self::Terminal(terminal) => live(session, terminal),
            Self::Headless => (headless::run(session, keys.is_none().then(Typist::default)), Ok(())),
        };
        outputs.finish(&outcome, interpreter.machine())?;
        health.map(|()| outcome)
    }
}

/// Reads a time such as `2.5`.
pub(crate) fn parse_seconds(text: &str) -> anyhow::Result<Micros> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    let seconds: f64 = seconds.with_context(|| format!("expected seconds, from 0 to {MOST_SECONDS}"))?;
    Ok((seconds * SECOND as f64).round() as Micros)
}

pub(crate) fn to_seconds(time: Micros) -> f64 {
    time as f64 / SECOND as f64
}

//! The hosts, which give the interpreter a screen, keys and time.
//!
//! Each drives a session of the workbench: [`headless`] as fast as it can, and [`live`] in step with the real
//! world, on a window or a terminal.

pub(crate) mod capture;
mod console;
mod gamepad;
mod headless;
mod live;
mod outputs;
mod reload;
pub(crate) mod signals;
mod stdin_keys;
mod terminal;
mod window;

use anyhow::{Context, bail};
use locobas_basic::Interpreter;
use locobas_workbench::debugger::DevTools;
use locobas_workbench::driver::{Outcome, Plan};
use locobas_workbench::drives::Drives;

use self::capture::Capture;
use self::console::Console;
use self::outputs::Outputs;
pub(crate) use self::reload::Reloader;
use self::stdin_keys::StdinKeys;
use self::terminal::Terminal;
use self::window::Window;
use crate::output;

const NO_DEBUGGER: &str = "the debugger needs a window or a terminal; without one, use `locobas run --trace`";

/// A session whose output goes to the standard streams, the loudspeaker and files.
type Session = locobas_workbench::driver::Session<Outputs>;

/// All that a host needs for a run.
pub(crate) struct Run {
    pub interpreter: Interpreter,
    pub plan: Plan,
    pub dev_tools: DevTools,
    pub drives: Drives,
    pub capture: Capture,
    pub reloader: Option<Reloader>,
    /// Whether a headless run takes keys from standard input.
    pub reads_stdin: bool,
}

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

impl Choice {
    /// May start the whole command again, as a window on Wayland needs. Call it before anything is read or written.
    pub(crate) fn prepare(&self) {
        #[cfg(target_os = "linux")]
        if !self.terminal && !self.headless {
            window::restart_behind_relay();
        }
    }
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

    /// Carries out the plan, closes the host and writes the files.
    pub(crate) fn run(self, run: Run) -> anyhow::Result<Outcome> {
        let Run { interpreter, plan, dev_tools, drives, capture, reloader, reads_stdin } = run;
        let mut session =
            Session::new(interpreter, plan, Outputs::new(&self, capture)).with_dev_tools(dev_tools);
        let live = |session, mut console: Box<dyn Console>, reloader| {
            live::run(session, console.as_mut(), drives.clone(), reloader)
        };
        let (ended, health) = match self {
            Self::Window(window) => live(&mut session, window, reloader),
            Self::Terminal(terminal) => live(&mut session, terminal, reloader),
            Self::Headless => {
                (headless::run(&mut session, reads_stdin.then(StdinKeys::default), reloader), Ok(()))
            }
        };
        let outcome = session.finish(ended);
        let (mut interpreter, outputs) = session.into_parts();
        outputs.finish(&outcome, &mut interpreter, &drives)?;
        health.map(|()| outcome)
    }
}

//! The command line: one variant, and one module of `commands`, for each subcommand.

use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use crate::{commands, output};

/// The exit code for bad usage, and for a file that is missing, refused or cannot be written.
pub(crate) const REFUSED: u8 = 2;

/// Locomotive BASIC 1.1, the BASIC of the Amstrad CPC, with native AI. With no command, opens the Ready prompt.
/// `locobas FILE` is short for `locobas run FILE`.
#[derive(Parser)]
#[command(name = "locobas", bin_name = "locobas", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: commands::run::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run a file or a built-in program
    Run(commands::run::Args),
    /// Step through a program, forwards and backwards, beside its screen and its variables
    Debug(commands::debug::Args),
    /// List the built-in programs and lessons
    Programs(commands::programs::Args),
    /// Read a lesson in BASIC, or get its exercise
    Lesson(commands::lesson::Args),
    /// Solve tic-tac-toe, Connect Four, a sliding puzzle, a labyrinth or a blocks problem
    Solve(commands::solve::Args),
    /// Measure BASIC players against the native one
    Compare(commands::compare::Args),
    /// Hold a tournament among listings and native players
    Match(commands::tournament::Args),
    /// Run or train the native Tetris player
    Tetris(commands::tetris::Args),
    /// Print any program file as text
    List(commands::list::Args),
    /// Convert a program between text, tokenised and disc image, or renumber it
    Convert(commands::convert::Args),
    /// Make a disc image, list it, and copy files to and from it
    Disc(commands::disc::Args),
    /// Find the mistakes in programs without running them
    Check(commands::check::Args),
    /// Explain a keyword, a |COMMAND or an error
    Explain(commands::explain::Args),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(commands::lsp::Args),
    /// Run case files, or mark programs against them
    Test(commands::test::Args),
    /// Print a link that opens a program or an exercise in the browser version
    Share(commands::share::Args),
    /// Print a script that completes locobas commands in a shell
    Completions(commands::completions::Args),
}

impl Command {
    fn execute(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(args) => commands::run::execute(args),
            Self::Debug(args) => commands::debug::execute(args),
            Self::Programs(args) => commands::programs::execute(args),
            Self::Lesson(args) => commands::lesson::execute(args),
            Self::Solve(args) => commands::solve::execute(args),
            Self::Compare(args) => commands::compare::execute(args),
            Self::Match(args) => commands::tournament::execute(args),
            Self::Tetris(args) => commands::tetris::execute(args),
            Self::List(args) => commands::list::execute(args),
            Self::Convert(args) => commands::convert::execute(args),
            Self::Disc(args) => commands::disc::execute(args),
            Self::Check(args) => commands::check::execute(args),
            Self::Explain(args) => commands::explain::execute(args),
            Self::Lsp(args) => commands::lsp::execute(args),
            Self::Test(args) => commands::test::execute(args),
            Self::Share(args) => commands::share::execute(args),
            Self::Completions(args) => commands::completions::execute(args),
        }
    }
}

/// Runs the `locobas` command with the arguments of this process.
pub fn main() -> ExitCode {
    let result = match parse() {
        Ok(Cli { command: Some(command), .. }) => command.execute(),
        Ok(Cli { command: None, options }) => {
            commands::run::start(None, options, commands::run::Opening::Screen)
        }
        Err(usage) => Ok(explain_usage(&usage)),
    };
    result.and_then(|code| output::check_stdout().map(|()| code)).unwrap_or_else(|error| {
        output::note(format_args!("{error:#}"));
        ExitCode::from(REFUSED)
    })
}

/// Reads the arguments. If a program stands where the command belongs, the command is `run`.
fn parse() -> Result<Cli, clap::Error> {
    let is_program = |word: &str| {
        let is_path = word.contains(['.', '/', '\\', ':']) || Path::new(word).is_file();
        !word.starts_with('-') && (is_path || locobas_programs::find(word).is_some())
    };
    let mut arguments: Vec<_> = std::env::args_os().collect();
    Cli::try_parse_from(&arguments).or_else(|usage| {
        let has_command = arguments.get(1).is_none_or(|word| Cli::command().find_subcommand(word).is_some());
        match usage.get(ContextKind::InvalidSubcommand).or(usage.get(ContextKind::InvalidArg)) {
            Some(ContextValue::String(word)) if !has_command && is_program(word) => {
                arguments.insert(1, "run".into());
                Cli::try_parse_from(&arguments)
            }
            _ => Err(usage),
        }
    })
}

/// clap's complaints quote the arguments, so they go through our own escaping.
fn explain_usage(usage: &clap::Error) -> ExitCode {
    if usage.use_stderr() {
        output::eprint(usage.render().to_string().trim_end());
        ExitCode::from(REFUSED)
    } else {
        // Help that cannot be written has no reader to tell.
        let _ = usage.print();
        ExitCode::SUCCESS
    }
}

//! Standard output and standard error. Text stays text here: a control character from a program or
//! a file name cannot drive the terminal, and a closed pipe is no failure.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

pub(crate) use locobas_workbench::text::escape;

/// Why standard output stopped taking text.
static STDOUT_FAULT: OnceLock<io::Error> = OnceLock::new();

/// Writes lines to standard output, and a newline after the last.
pub(crate) fn print(text: impl Display) {
    write_raw(escaped_lines(text).as_bytes());
}

/// Writes lines to standard error, and a newline after the last.
pub(crate) fn eprint(text: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = try_eprint(text);
}

/// The same, for a caller that would otherwise write for ever to a reader that has gone.
pub(crate) fn try_eprint(text: impl Display) -> io::Result<()> {
    io::stderr().write_all(escaped_lines(text).as_bytes())
}

/// Writes exactly one line to standard error, after `locobas: `.
pub(crate) fn note(text: impl Display) {
    eprint(format_args!("locobas: {}", escape(&text.to_string())));
}

/// Writes to standard output what is known to be safe, as it is.
pub(crate) fn write_raw(bytes: &[u8]) {
    if stdout_is_open() {
        let mut stdout = io::stdout().lock();
        if let Err(fault) = stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            STDOUT_FAULT.get_or_init(|| fault);
        }
    }
}

/// False once a write has failed, so that a long job can stop when its reader has gone.
pub(crate) fn stdout_is_open() -> bool {
    STDOUT_FAULT.get().is_none()
}

/// Fails if output was lost for any reason but a reader that had seen enough.
pub(crate) fn check_stdout() -> anyhow::Result<()> {
    match STDOUT_FAULT.get() {
        Some(fault) if fault.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to standard output: {fault}")
        }
        _ => Ok(()),
    }
}

fn escaped_lines(text: impl Display) -> String {
    text.to_string().split('\n').flat_map(|line| [escape(line), "\n".into()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newlines_alone_survive_in_lines() {
        assert_eq!(escaped_lines("a\r\n\nb"), "a\\x0D\n\nb\n");
    }
}

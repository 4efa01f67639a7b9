//! Ctrl-C and the other signals that end a process. A signal only asks the run to end, so that files get written and the terminal restored.

use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::signal::*;

#[cfg(unix)]
const ENDING_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];
#[cfg(not(unix))]
const ENDING_SIGNALS: &[i32] = &[SIGINT, SIGTERM];

/// How long a run may take to end. One that takes longer is stuck, as on a pipe that nobody reads.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// The last signal caught, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, the signals that would end the process set [`interrupted`] first.
pub(crate) fn catch() -> std::io::Result<()> {
    for &signal in ENDING_SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    thread::Builder::new().name("signals".into()).spawn(end_a_stuck_run).map(drop)
}

fn end_a_stuck_run() {
    while !interrupted() {
        thread::sleep(POLL_INTERVAL);
    }
    thread::sleep(SHUTDOWN_TIMEOUT);
    // The alternate screen is not left, because that takes a write, which could get stuck too.
    let _ = crossterm::terminal::disable_raw_mode();
    pass_on();
}

/// Stands in for the signal that Ctrl-C does not send from a terminal in raw mode.
pub(super) fn interrupt() {
    CAUGHT.store(SIGINT as usize, Ordering::Relaxed);
}

/// Whether the run has been asked to end.
pub(crate) fn interrupted() -> bool {
    CAUGHT.load(Ordering::Relaxed) != 0
}

/// Ends the process by the signal that was caught, if any. A shell stops its script only if the child ends so.
pub(crate) fn pass_on() -> Option<ExitCode> {
    let signal = CAUGHT.load(Ordering::Relaxed);
    (signal != 0).then(|| {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        ExitCode::from(128 + signal as u8)
    })
}

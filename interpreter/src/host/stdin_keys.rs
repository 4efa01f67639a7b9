//! Standard input as a source of keys. Nothing is read until a program wants a key.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use locobas_machine::{charset, encoding};
use locobas_workbench::driver::Typed;
use locobas_workbench::keys::script::ENTER;

/// How often a wait looks for a signal.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// The keys that may be read ahead of the program.
const READ_AHEAD: usize = 4096;

/// UTF-16 is decoded in one piece, and no more of it than this is read.
const LONGEST_UTF16: u64 = 16 << 20;

/// Reads on a thread of its own, so that neither a time limit nor a signal has to wait for input.
#[derive(Default)]
pub(crate) struct StdinKeys {
    keys: Option<Receiver<u8>>,
    /// Once a wait has been in vain, a program that polls is not held up again.
    has_timed_out: bool,
}

impl StdinKeys {
    /// Waits for a key, without limit if `timeout` is `None`, unless `is_interrupted` meanwhile.
    pub(super) fn next_key(
        &mut self,
        timeout: Option<Duration>,
        mut is_interrupted: impl FnMut() -> bool,
    ) -> Typed {
        let keys = self.keys.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
            std::thread::spawn(move || read_keys(io::stdin().lock(), &sender));
            receiver
        });
        let give_up =
            timeout.map(|time| Instant::now() + if self.has_timed_out { Duration::ZERO } else { time });
        loop {
            let left = give_up.map_or(Duration::MAX, |time| time.saturating_duration_since(Instant::now()));
            // However short the time, input that is already there must not lose a race with the thread.
            let wait = if self.has_timed_out { left.min(SIGNAL_CHECK) } else { SIGNAL_CHECK };
            match keys.recv_timeout(wait) {
                Ok(code) => return Typed::Key(code),
                Err(RecvTimeoutError::Disconnected) => return Typed::End,
                Err(RecvTimeoutError::Timeout) if is_interrupted() => return Typed::Interrupted,
                Err(RecvTimeoutError::Timeout) if left.is_zero() => {
                    self.has_timed_out = true;
                    return Typed::TimedOut;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

/// Sends the keys that type the input, until it or the receiver ends. A byte that is not UTF-8 is a CPC code.
fn read_keys(mut input: impl BufRead, keys: &SyncSender<u8>) -> Result<(), mpsc::SendError<u8>> {
    let send = |text: &str| {
        charset::encode(text)
            .into_iter()
            .try_for_each(|code| keys.send(if code == b'\n' { ENTER } else { code }))
    };
    if input.fill_buf().is_ok_and(encoding::is_utf16) {
        let bytes: Vec<_> = input.take(LONGEST_UTF16).bytes().map_while(Result::ok).collect();
        return send(&encoding::decode_text(&bytes));
    }
    let mut pending = Vec::new();
    let mut after_return = false;
    for byte in input.bytes().map_while(Result::ok) {
        if std::mem::replace(&mut after_return, byte == b'\r') && byte == b'\n' {
            continue;
        }
        pending.push(byte);
        while !pending.is_empty() {
            match str::from_utf8(&pending) {
                Ok(text) => {
                    send(text)?;
                    pending.clear();
                }
                Err(fault) if fault.error_len().is_some() => keys.send(pending.remove(0))?,
                Err(_) => break,
            }
        }
    }
    pending.into_iter().try_for_each(|code| keys.send(code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_utf8_and_raw_codes_become_keys() {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        read_keys(&b"\xef\xbb\xbfa\r\nb\n\n\xc2\xa3\xf0\xf1c\xfc\xe0"[..], &sender).unwrap();
        assert_eq!(receiver.try_iter().collect::<Vec<_>>(), b"a\rb\r\r\xa3\xf0\xf1c\xfc\xe0");
    }
}

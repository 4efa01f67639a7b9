//! Letting a host fetch a key only once INKEY$ has looked for one.

use crate::Interpreter;

/// What becomes of an INKEY$ that finds no key, not even a scripted one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MissedKey {
    Ignored,
    Awaited,
    Happened,
}

impl Interpreter {
    /// Whether [`run`](Self::run) is to pause straight after an INKEY$ that finds no key, so that a host can
    /// fetch keys only on demand. After such a pause, call this again before going on.
    pub fn pause_at_missed_key(&mut self, pause: bool) {
        self.missed_key = if pause { MissedKey::Awaited } else { MissedKey::Ignored };
    }

    /// Whether the pause of [`pause_at_missed_key`](Self::pause_at_missed_key) has come.
    pub fn has_missed_key(&self) -> bool {
        self.missed_key == MissedKey::Happened
    }

    pub(crate) fn miss_key(&mut self) {
        if self.missed_key == MissedKey::Awaited && !self.machine.keyboard.has_keys() {
            self.missed_key = MissedKey::Happened;
            self.request_poll();
        }
    }
}

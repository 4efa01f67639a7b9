//! Holding a key down for a host that has already let it go.

use std::time::{Duration, Instant};

use locobas_machine::keyboard::Keyboard;

/// Keys that are to come up later. A program that polls INKEY would miss a press that lasted no time.
#[derive(Default)]
pub(super) struct Releases(Vec<(u8, Instant)>);

impl Releases {
    /// Holds a key down for a while.
    pub(super) fn tap(&mut self, keyboard: &mut Keyboard, key: u8, duration: Duration) {
        keyboard.press(key);
        self.schedule(key, Instant::now() + duration);
    }

    pub(super) fn schedule(&mut self, key: u8, time: Instant) {
        self.cancel(key);
        self.0.push((key, time));
    }

    pub(super) fn cancel(&mut self, key: u8) {
        self.0.retain(|&(other, _)| other != key);
    }

    /// Lets go of the keys whose time has come.
    pub(super) fn carry_out(&mut self, keyboard: &mut Keyboard) {
        let now = Instant::now();
        self.0.extract_if(.., |&mut (_, time)| time <= now).for_each(|(key, _)| keyboard.release(key));
    }
}

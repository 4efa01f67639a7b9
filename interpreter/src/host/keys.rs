//! The CPC's special keys, and holding a key down for a host that has already let it go.

use std::time::{Duration, Instant};

use locobas_machine::keyboard::Keyboard;

// The codes that the keys give with no modifier.
pub(crate) const TAB: u8 = 0x09;
pub(super) const CLR: u8 = 0x10;
pub(crate) const DEL: u8 = 0x7F;
pub(super) const KEYPAD_0: u8 = 0x80;
pub(super) const KEYPAD_POINT: u8 = 0x8A;
pub(super) const KEYPAD_ENTER: u8 = 0x8B;
pub(super) const COPY: u8 = 0xE0;
pub(crate) const UP: u8 = 0xF0;
pub(crate) const DOWN: u8 = 0xF1;
pub(crate) const LEFT: u8 = 0xF2;
pub(crate) const RIGHT: u8 = 0xF3;

// What a modifier adds to the code of a cursor key.
pub(crate) const WITH_SHIFT: u8 = 4;
pub(super) const WITH_CONTROL: u8 = 8;

// The editor's keys for the two ends of the line.
pub(crate) const LINE_START: u8 = UP + WITH_CONTROL;
pub(crate) const LINE_END: u8 = DOWN + WITH_CONTROL;

/// The number of the key that gives `code`.
pub(super) fn number(code: u8) -> Option<u8> {
    locobas_machine::keyboard::key_for(code).map(|(key, _)| key)
}

/// The switch of joystick 0 that a key works as well: the cursor keys steer, and space and COPY fire.
pub(super) fn joystick_switch(key: u8) -> Option<u8> {
    let place = [UP, DOWN, LEFT, RIGHT, b' ', COPY].iter().position(|&code| number(code) == Some(key))?;
    Some(locobas_machine::keyboard::JOYSTICK_KEYS + place as u8)
}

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

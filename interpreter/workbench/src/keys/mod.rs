//! The host's keys as the CPC's: the codes of its special keys, a [`HostKeyboard`], pasting and scripts.

mod host_keyboard;
pub mod script;
#[cfg(test)]
mod tests;
pub mod typing;

pub use host_keyboard::{HostKey, HostKeyboard, Side, is_alt_graph};
pub use locobas_machine::keyboard::{CAPS_LOCK, ESCAPE};
pub use script::ENTER;
pub use typing::paste;

// The codes that the keys give with no modifier.
pub const TAB: u8 = 0x09;
pub const CLR: u8 = 0x10;
pub const DEL: u8 = 0x7F;
pub const KEYPAD_0: u8 = 0x80;
pub const KEYPAD_POINT: u8 = 0x8A;
pub const KEYPAD_ENTER: u8 = 0x8B;
pub const COPY: u8 = 0xE0;
pub const UP: u8 = 0xF0;
pub const DOWN: u8 = 0xF1;
pub const LEFT: u8 = 0xF2;
pub const RIGHT: u8 = 0xF3;

// What a modifier adds to the code of a cursor key.
pub const WITH_SHIFT: u8 = 4;
pub const WITH_CONTROL: u8 = 8;

// The editor's keys for the two ends of the line.
pub const LINE_START: u8 = UP + WITH_CONTROL;
pub const LINE_END: u8 = DOWN + WITH_CONTROL;

/// The number of the key that gives `code`.
pub fn number(code: u8) -> Option<u8> {
    locobas_machine::keyboard::key_for(code).map(|(key, _)| key)
}

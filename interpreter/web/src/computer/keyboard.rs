//! The browser's names for keys, as the workbench's.

use locobas_workbench::keys::{self, HostKey, Side};
use locobas_workbench::time::HostClock;
use wasm_bindgen::prelude::*;

use super::Computer;
use crate::host::BrowserClock;

/// Values of `KeyboardEvent.code` for the signs, with what a US keyboard prints on each.
const SIGNS: [(&str, u8); 17] = [
    ("Space", b' '),
    ("Minus", b'-'),
    ("Equal", b'='),
    ("BracketLeft", b'['),
    ("BracketRight", b']'),
    ("Backslash", b'\\'),
    ("IntlBackslash", b'\\'),
    ("Semicolon", b';'),
    ("Quote", b'\''),
    ("Backquote", b'`'),
    ("Comma", b','),
    ("Period", b'.'),
    ("Slash", b'/'),
    ("NumpadDivide", b'/'),
    ("NumpadMultiply", b'*'),
    ("NumpadSubtract", b'-'),
    ("NumpadAdd", b'+'),
];

/// Values of `KeyboardEvent.key`, with the codes that a CPC gives for them.
const NAMED: [(&str, u8); 12] = [
    ("Enter", keys::ENTER),
    ("Escape", keys::ESCAPE),
    ("Backspace", keys::DEL),
    ("Delete", keys::CLR),
    ("Tab", keys::TAB),
    ("F3", keys::COPY),
    ("ArrowUp", keys::UP),
    ("ArrowDown", keys::DOWN),
    ("ArrowLeft", keys::LEFT),
    ("ArrowRight", keys::RIGHT),
    ("Home", keys::LINE_START),
    ("End", keys::LINE_END),
];

fn only_character(text: &str) -> Option<char> {
    text.parse().ok()
}

/// `code` says where the key is, and `key` what the layout makes of it. A key on screen has only the second.
fn host_key(code: &str, key: &str) -> Option<HostKey> {
    let side = if code.ends_with("Right") { Side::Right } else { Side::Left };
    let after = |prefix| code.strip_prefix(prefix).and_then(only_character).map(|label| label as u8);
    let find = |table: &[(&str, u8)], name| table.iter().find(|row| row.0 == name).map(|row| row.1);
    Some(match (code, key) {
        (_, "Shift") => HostKey::Shift(side),
        (_, "Control") => HostKey::Control(side),
        ("NumpadEnter", _) => HostKey::Special(keys::KEYPAD_ENTER),
        _ if let Some(special) = find(&NAMED, key) => HostKey::Special(special),
        ("NumpadDecimal", _) => HostKey::Special(keys::KEYPAD_POINT),
        _ if let Some(digit @ b'0'..=b'9') = after("Numpad") => {
            HostKey::Special(keys::KEYPAD_0 + digit - b'0')
        }
        _ => {
            let typed = u8::try_from(only_character(key)?).ok();
            let label = after("Key").or(after("Digit")).or(find(&SIGNS, code)).or(typed)?;
            HostKey::Labelled(label.to_ascii_lowercase())
        }
    })
}

#[wasm_bindgen]
impl Computer {
    /// Presses a key, and says whether the CPC has it. A dead key is left to the browser.
    pub fn key_down(&mut self, code: &str, key: &str) -> bool {
        let Some(host_key) = host_key(code, key) else { return false };
        self.keyboard.down(host_key, only_character(key), self.session.machine_mut(), BrowserClock.now());
        true
    }

    /// Lets go of a key, by the names with which it was pressed.
    pub fn key_up(&mut self, code: &str, key: &str) {
        if let Some(host_key) = host_key(code, key) {
            self.keyboard.up(host_key, self.session.machine_mut(), BrowserClock.now());
        }
    }

    /// Lets go of every key.
    pub fn release_keys(&mut self) {
        self.keyboard.release_all(self.session.machine_mut());
    }

    /// Types what a dead key or an input method has made.
    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.keyboard.type_character(character, self.session.machine_mut(), BrowserClock.now());
        }
    }

    /// Types text as it would load from a file. Says whether it was short enough.
    pub fn paste(&mut self, text: &str) -> bool {
        keys::paste(text, self.session.machine_mut())
    }

    /// Sets the switches of joystick 0, as JOY(0) gives them.
    pub fn set_joystick(&mut self, switches: u8) {
        self.keyboard.set_joystick(switches, self.session.machine_mut());
    }

    /// Changes what the cursor keys have to do with the joystick, and says how that now is.
    pub fn next_joystick_mode(&mut self) -> String {
        self.keyboard.next_joystick_mode().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_known_by_its_place_and_otherwise_by_what_it_types() {
        assert_eq!(host_key("KeyQ", "a"), Some(HostKey::Labelled(b'q')));
        assert_eq!(host_key("KeyF", "а"), Some(HostKey::Labelled(b'f')));
        assert_eq!(host_key("", "|"), Some(HostKey::Labelled(b'|')));
        assert_eq!(host_key("Numpad4", "4"), Some(HostKey::Special(keys::KEYPAD_0 + 4)));
        assert_eq!(host_key("Numpad4", "ArrowLeft"), Some(HostKey::Special(keys::LEFT)));
        assert_eq!(host_key("BracketLeft", "Dead"), None);
        assert_eq!(host_key("F5", "F5"), None);
    }
}

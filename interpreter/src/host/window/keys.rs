//! The window's keys, as input for the CPC or shortcuts for the host.
//!
//! minifb reports a key and the character that it types apart from each other, so the two are paired up again here.

use std::cell::RefCell;
use std::rc::Rc;

use locobas_workbench::keys::{self, HostKey, Side};
use minifb::{InputCallback, Key};

use crate::host::console::{Input, Shortcut};

/// What the window reports.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// A key has gone down or repeated. Any character that it types is reported apart.
    Down(Key),
    /// The same, with the character.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Press(Key, Option<char>),
    Up(Key),
    Character(char),
    FocusLost,
}

/// Only minifb's callback sees every key, in order: polling loses the quick ones.
#[derive(Clone, Default)]
pub(super) struct Listener(Rc<RefCell<Vec<Event>>>);

impl Listener {
    pub(super) fn take(&self) -> Vec<Event> {
        self.0.take()
    }
}

impl InputCallback for Listener {
    fn add_char(&mut self, code_point: u32) {
        // Some systems send characters for Enter, the cursor keys and the like. Those are taken as keys.
        let is_text = |c: &char| !c.is_control() && !('\u{F700}'..='\u{F8FF}').contains(c);
        self.0.borrow_mut().extend(char::from_u32(code_point).filter(is_text).map(Event::Character));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.borrow_mut().push(if down { Event::Down(key) } else { Event::Up(key) });
    }
}

/// Knows which keys are down, and so which presses are shortcuts.
#[derive(Default)]
pub(super) struct Translator {
    held: Vec<Key>,
}

impl Translator {
    /// Translates the events of one frame. `clipboard` fetches the text to paste.
    pub(super) fn translate(
        &mut self,
        mut events: &[Event],
        mut clipboard: impl FnMut() -> String,
    ) -> Vec<Input> {
        let mut inputs = Vec::new();
        loop {
            // The character comes after its key, except on Wayland.
            events = match *events {
                [Event::Down(key), Event::Character(character), ref rest @ ..]
                | [Event::Character(character), Event::Down(key), ref rest @ ..]
                    if can_type(key, character) =>
                {
                    inputs.extend(self.press(key, Some(character), &mut clipboard));
                    rest
                }
                [Event::Down(key), ref rest @ ..] => {
                    inputs.extend(self.press(key, None, &mut clipboard));
                    rest
                }
                [Event::Press(key, character), ref rest @ ..] => {
                    inputs.extend(self.press(key, character, &mut clipboard));
                    rest
                }
                [Event::FocusLost, ref rest @ ..] => {
                    inputs.push(self.lose_focus());
                    rest
                }
                [Event::Up(key), ref rest @ ..] => {
                    inputs.extend(self.release(key));
                    rest
                }
                [Event::Character(character), ref rest @ ..] => {
                    inputs.push(Input::Character(character));
                    rest
                }
                [] => return inputs,
            };
        }
    }

    /// Forgets the keys that are down, for a window that will not hear of them coming up.
    fn lose_focus(&mut self) -> Input {
        self.held.clear();
        Input::FocusLost
    }

    fn press(
        &mut self,
        key: Key,
        character: Option<char>,
        clipboard: impl FnOnce() -> String,
    ) -> Option<Input> {
        let is_repeat = self.held.contains(&key);
        self.held.extend((!is_repeat).then_some(key));
        let is_held = |keys: [Key; 2]| keys.iter().any(|key| self.held.contains(key));
        let is_alt_graph = host_key(key).zip(character).is_some_and(|(key, it)| keys::is_alt_graph(key, it));
        let control = is_held([Key::LeftCtrl, Key::RightCtrl]) && !is_alt_graph;
        let command = control || is_held([Key::LeftSuper, Key::RightSuper]);
        let shift = is_held([Key::LeftShift, Key::RightShift]);
        let shortcut = match key {
            Key::V if command => return (!is_repeat).then(|| Input::Paste(clipboard())),
            Key::C if command && (shift || !control) => Shortcut::CopyScreen,
            Key::L if command && (shift || !control) => Shortcut::CopyListing,
            // A CPC's own Ctrl-6 types nothing, and with no dead keys some layouts have no other way to type a power.
            Key::Key6 if control && !shift => return (!is_repeat).then_some(Input::Character('^')),
            Key::Escape if control && shift => Shortcut::Reset,
            _ if let Some(shortcut) = function_number(key).and_then(Shortcut::of_function_key) => shortcut,
            _ => return Some(Input::Down(host_key(key)?, character)),
        };
        (!is_repeat).then_some(Input::Shortcut(shortcut))
    }

    fn release(&mut self, key: Key) -> Option<Input> {
        if matches!(key, Key::LeftSuper | Key::RightSuper) && self.held.contains(&key) {
            // macOS does not report the keys that come up while Cmd is down.
            return Some(self.lose_focus());
        }
        self.held.retain(|&held| held != key);
        host_key(key).map(Input::Up)
    }
}

/// Whether a character that came next to a key can have come from it.
fn can_type(key: Key, character: char) -> bool {
    match host_key(key) {
        Some(HostKey::Special(keys::KEYPAD_0..=keys::KEYPAD_POINT)) => {
            matches!(character, '0'..='9' | '.' | ',')
        }
        key => matches!(key, Some(HostKey::Labelled(_))),
    }
}

fn host_key(key: Key) -> Option<HostKey> {
    use HostKey::{Control, Labelled, Shift, Special};
    Some(match key {
        _ if let Some(digit) = place_in(key, Key::Key0, Key::Key9) => Labelled(b'0' + digit),
        _ if let Some(letter) = place_in(key, Key::A, Key::Z) => Labelled(b'a' + letter),
        _ if let Some(digit) = place_in(key, Key::NumPad0, Key::NumPad9) => Special(keys::KEYPAD_0 + digit),
        Key::Space => Labelled(b' '),
        Key::Comma => Labelled(b','),
        Key::Period => Labelled(b'.'),
        Key::Slash => Labelled(b'/'),
        Key::Backslash => Labelled(b'\\'),
        Key::Minus => Labelled(b'-'),
        Key::Semicolon => Labelled(b';'),
        Key::LeftBracket => Labelled(b'['),
        Key::RightBracket => Labelled(b']'),
        Key::Equal => Labelled(b'='),
        Key::Apostrophe => Labelled(b'\''),
        Key::Backquote => Labelled(b'`'),
        Key::LeftShift => Shift(Side::Left),
        Key::RightShift => Shift(Side::Right),
        Key::LeftCtrl => Control(Side::Left),
        Key::RightCtrl => Control(Side::Right),
        Key::NumPadDot => Special(keys::KEYPAD_POINT),
        Key::NumPadEnter => Special(keys::KEYPAD_ENTER),
        Key::Enter => Special(keys::ENTER),
        Key::Escape => Special(keys::ESCAPE),
        Key::Tab => Special(keys::TAB),
        Key::CapsLock => Special(keys::CAPS_LOCK),
        Key::Backspace => Special(keys::DEL),
        Key::Delete => Special(keys::CLR),
        Key::Insert | Key::F3 => Special(keys::COPY),
        Key::Home => Special(keys::LINE_START),
        Key::End => Special(keys::LINE_END),
        Key::Up => Special(keys::UP),
        Key::Down => Special(keys::DOWN),
        Key::Left => Special(keys::LEFT),
        Key::Right => Special(keys::RIGHT),
        _ => return None,
    })
}

fn function_number(key: Key) -> Option<u8> {
    place_in(key, Key::F1, Key::F15).map(|place| place + 1)
}

fn place_in(key: Key, first: Key, last: Key) -> Option<u8> {
    (first..=last).contains(&key).then(|| key as u8 - first as u8)
}

#[cfg(test)]
mod tests {
    use super::Event::{Character, Down, Up};
    use super::*;

    fn translated(events: &[Event]) -> Vec<Input> {
        Translator::default().translate(events, || "text".into())
    }

    #[test]
    fn a_character_joins_its_key_in_either_order() {
        let two = Input::Down(HostKey::Labelled(b'2'), Some('"'));
        assert_eq!(
            translated(&[Down(Key::Key2), Character('"'), Character('#')]),
            [two.clone(), Input::Character('#')]
        );
        assert_eq!(translated(&[Character('"'), Down(Key::Key2)]), [two]);
    }

    #[test]
    fn alt_graph_with_v_on_windows_types_and_does_not_paste() {
        assert_eq!(
            translated(&[Down(Key::LeftCtrl), Down(Key::V), Down(Key::V)])[1..],
            [Input::Paste("text".into())]
        );
        let at_sign = Input::Down(HostKey::Labelled(b'v'), Some('@'));
        assert_eq!(translated(&[Down(Key::LeftCtrl), Down(Key::V), Character('@')])[1..], [at_sign]);
    }

    #[test]
    fn cmd_v_pastes_again_though_macos_never_reports_v_coming_up() {
        let paste = [Down(Key::LeftSuper), Down(Key::V), Character('v'), Up(Key::LeftSuper)];
        let once = [Input::Paste("text".into()), Input::FocusLost];
        assert_eq!(translated(&[paste, paste].concat()), [once.clone(), once].concat());
    }
}

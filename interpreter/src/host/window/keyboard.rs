//! The host's keyboard as a CPC's.
//!
//! What a key types follows the host's layout, which minifb reports as characters. Which key is held, for
//! INKEY and JOY, it reports apart from that, so the two are paired up again here.

use std::time::{Duration, Instant};

use locobas_machine::Machine;
use locobas_machine::keyboard::{CAPS_LOCK, CONTROL_KEY, ESCAPE, SHIFT_KEY};
use locobas_workbench::keys::{self, script};
use minifb::Key;

use crate::host::live::Action;
use crate::host::releases::Releases;

/// The least time for which a program sees a key held.
const SHORTEST_PRESS: Duration = Duration::from_millis(60);

/// What the window reports.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Down(Key),
    Up(Key),
    Character(char),
}

/// What a key asks of the window, beyond the CPC.
pub(super) enum Request {
    Action(Action),
    Paste,
}

/// The keys that are down.
#[derive(Default)]
pub(super) struct HostKeyboard {
    held: Vec<(Key, Instant)>,
    releases: Releases,
    joystick_unplugged: bool,
}

impl HostKeyboard {
    /// Takes the events of one frame.
    pub(super) fn take(&mut self, mut events: &[Event], machine: &mut Machine) -> Vec<Request> {
        self.releases.carry_out(&mut machine.keyboard);
        let mut requests = Vec::new();
        loop {
            // The character comes after its key, except on Wayland.
            let (key, character, rest) = match *events {
                [Event::Down(key), Event::Character(character), ref rest @ ..]
                | [Event::Character(character), Event::Down(key), ref rest @ ..]
                    if can_type(key, character) =>
                {
                    (key, Some(character), rest)
                }
                [Event::Down(key), ref rest @ ..] => (key, None, rest),
                [Event::Up(key), ref rest @ ..] => {
                    self.release(key, machine);
                    events = rest;
                    continue;
                }
                [Event::Character(character), ref rest @ ..] => {
                    self.type_without_key(character, machine);
                    events = rest;
                    continue;
                }
                [] => return requests,
            };
            requests.extend(self.press(key, character, machine));
            events = rest;
        }
    }

    /// For when the window loses the focus, and so will not hear of keys coming up.
    pub(super) fn release_all(&mut self, machine: &mut Machine) {
        while let Some(&(key, _)) = self.held.last() {
            self.release(key, machine);
        }
    }

    fn press(&mut self, key: Key, character: Option<char>, machine: &mut Machine) -> Option<Request> {
        // The machine repeats a held key itself, as SPEED KEY says.
        if self.is_held(&[key]) {
            return None;
        }
        self.held.push((key, Instant::now()));
        // Windows reports AltGr as Ctrl with Alt.
        let control = self.is_held(&[Key::LeftCtrl, Key::RightCtrl]) && !self.is_held(&[Key::RightAlt]);
        match key {
            Key::V if control || self.is_held(&[Key::LeftSuper, Key::RightSuper]) => {
                return Some(Request::Paste);
            }
            Key::F6 => return Some(Request::Action(self.toggle_joystick())),
            _ if let Some(action) = function_number(key).and_then(Action::of_function_key) => {
                return Some(Request::Action(action));
            }
            _ => {}
        }
        let typed = character.and_then(script::key);
        let Some(number) = number_of(key) else {
            typed.into_iter().for_each(|code| machine.keyboard.type_key(code));
            return None;
        };
        for held in
            [number].into_iter().chain(keys::joystick_switch(number).filter(|_| !self.joystick_unplugged))
        {
            self.releases.cancel(held);
            machine.keyboard.press(held);
        }
        match (key, special_code(key)) {
            // The host's own caps lock and modifiers have already shaped the characters.
            (Key::CapsLock, _) => {}
            (Key::Home | Key::End, code) => machine.strike(number, code),
            (_, Some(_)) => machine.strike(number, None),
            _ if control && printed_on(key).is_some() => machine.strike(number, None),
            _ if typed.is_some() => machine.strike(number, typed),
            _ => {}
        }
        None
    }

    fn release(&mut self, key: Key, machine: &mut Machine) {
        let Some(place) = self.held.iter().position(|&(held, _)| held == key) else { return };
        let (_, since) = self.held.remove(place);
        match number_of(key) {
            // A modifier that lingered would change the next key.
            Some(number @ (SHIFT_KEY | CONTROL_KEY)) => machine.keyboard.release(number),
            Some(number) => {
                for held in [number].into_iter().chain(keys::joystick_switch(number)) {
                    self.releases.schedule(held, since + SHORTEST_PRESS);
                }
                self.releases.carry_out(&mut machine.keyboard);
            }
            None => {}
        }
    }

    /// minifb has no name for some keys of some layouts, and reports only what they type.
    fn type_without_key(&mut self, character: char, machine: &mut Machine) {
        let Some(code) = script::key(character) else { return };
        machine.keyboard.type_key(code);
        if let Some(number) = keys::number(code) {
            self.releases.tap(&mut machine.keyboard, number, SHORTEST_PRESS);
        }
    }

    fn toggle_joystick(&mut self) -> Action {
        self.joystick_unplugged ^= true;
        let news = if self.joystick_unplugged { "no longer work" } else { "now work" };
        Action::Say(format!("the cursor keys and space {news} the joystick"))
    }

    fn is_held(&self, any_of: &[Key]) -> bool {
        self.held.iter().any(|(key, _)| any_of.contains(key))
    }
}

/// Whether a character that came next to a key can have come from it.
fn can_type(key: Key, character: char) -> bool {
    match special_code(key) {
        Some(keys::KEYPAD_0..=keys::KEYPAD_POINT) => matches!(character, '0'..='9' | '.' | ','),
        _ => printed_on(key).is_some(),
    }
}

/// The CPC key that a host key holds down.
fn number_of(key: Key) -> Option<u8> {
    match key {
        Key::LeftShift | Key::RightShift => Some(SHIFT_KEY),
        Key::LeftCtrl | Key::RightCtrl => Some(CONTROL_KEY),
        _ => keys::number(special_code(key).or(printed_on(key))?),
    }
}

/// The character on a key that types one.
fn printed_on(key: Key) -> Option<u8> {
    Some(match key {
        _ if let Some(digit) = place_in(key, Key::Key0, Key::Key9) => b'0' + digit,
        _ if let Some(letter) = place_in(key, Key::A, Key::Z) => b'a' + letter,
        Key::Space => b' ',
        Key::Comma => b',',
        Key::Period => b'.',
        Key::Slash => b'/',
        Key::Backslash => b'\\',
        Key::Minus => b'-',
        Key::Semicolon => b';',
        Key::LeftBracket => b'[',
        Key::RightBracket => b']',
        // The CPC's keys that the host lacks go to the host's keys that a CPC lacks.
        Key::Equal => b'^',
        Key::Apostrophe => b':',
        Key::Backquote => b'@',
        _ => return None,
    })
}

/// The code of a key that means the same in every layout.
fn special_code(key: Key) -> Option<u8> {
    Some(match key {
        _ if let Some(digit) = place_in(key, Key::NumPad0, Key::NumPad9) => keys::KEYPAD_0 + digit,
        Key::NumPadDot => keys::KEYPAD_POINT,
        Key::NumPadEnter => keys::KEYPAD_ENTER,
        Key::Enter => script::ENTER,
        Key::Escape => ESCAPE,
        Key::Tab => keys::TAB,
        Key::CapsLock => CAPS_LOCK,
        Key::Backspace => keys::DEL,
        Key::Delete => keys::CLR,
        Key::Insert | Key::F3 => keys::COPY,
        Key::Home => keys::LINE_START,
        Key::End => keys::LINE_END,
        Key::Up => keys::UP,
        Key::Down => keys::DOWN,
        Key::Left => keys::LEFT,
        Key::Right => keys::RIGHT,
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

    fn typed_by(events: &[Event]) -> Vec<u8> {
        let mut machine = Machine::default();
        HostKeyboard::default().take(events, &mut machine);
        std::iter::from_fn(|| machine.read_character()).collect()
    }

    #[test]
    fn characters_follow_the_layout_in_either_order_of_events() {
        let (shift, two) = (Key::LeftShift, Key::Key2);
        assert_eq!(typed_by(&[Down(shift), Down(two), Character('@'), Character('#')]), b"@#");
        assert_eq!(typed_by(&[Down(shift), Character('"'), Down(two), Character('A'), Down(Key::A)]), b"\"A");
        assert_eq!(typed_by(&[Down(Key::LeftCtrl), Down(Key::RightAlt), Down(Key::Q), Character('@')]), b"@");
    }

    #[test]
    fn the_hosts_repeats_are_dropped_but_a_second_press_is_not() {
        let press = [Down(Key::L), Character('l')];
        assert_eq!(typed_by(&[press, press].concat()), b"l");
        assert_eq!(typed_by(&[&press[..], &[Up(Key::L)], &press].concat()), b"ll");
    }

    #[test]
    fn special_keys_give_the_codes_of_a_cpc() {
        assert_eq!(
            typed_by(&[Down(Key::NumPad7), Character('7'), Down(Key::Enter), Down(Key::F3)]),
            b"7\r\xe0"
        );
        assert_eq!(
            typed_by(&[Down(Key::LeftShift), Down(Key::Up), Up(Key::LeftShift), Down(Key::Left)]),
            b"\xf4\xf2"
        );
        assert_eq!(
            typed_by(&[Down(Key::LeftCtrl), Down(Key::G), Up(Key::LeftCtrl), Down(Key::Home)]),
            b"\x07\xf8"
        );
    }
}

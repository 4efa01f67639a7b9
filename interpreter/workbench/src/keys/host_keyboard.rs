//! The host's keyboard as a CPC's.
//!
//! What a key types follows the host's layout. Which of the CPC's keys it holds down, for INKEY and JOY, is a
//! separate question: a letter or a digit holds the key that bears it, and any other key goes by its name.

use locobas_machine::keyboard::{CAPS_LOCK, CONTROL_KEY, JOYSTICK_KEYS, SHIFT_KEY};
use locobas_machine::{Machine, Micros, charset};

use super::{COPY, DOWN, LEFT, LINE_END, LINE_START, RIGHT, UP, number, typing};

/// The least time for which a program sees a key held. One that polls INKEY would miss a shorter press.
const SHORTEST_PRESS: Micros = 60_000;

/// How long a key is held when the host cannot say that it has come up. This outlasts the gap between repeats.
const TAP: Micros = 120_000;

/// The codes of the keys that also work joystick 0, in the order of its switches.
const JOYSTICK_CODES: [u8; 6] = [UP, DOWN, LEFT, RIGHT, b' ', COPY];

/// A key of the host's keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    /// A key that types a character. It is named by what a US keyboard prints on it, in lower case.
    Labelled(u8),
    /// A key that means the same in every layout. It is named by the code that a CPC gives for it.
    Special(u8),
    Shift(Side),
    Control(Side),
}

/// Which of a pair of keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

/// What the cursor keys, space and COPY have to do with joystick 0.
#[derive(Clone, Copy, Default, PartialEq)]
enum JoystickMode {
    /// They type as themselves, and also close the joystick's switches.
    #[default]
    Shared,
    Off,
    /// They type the joystick's codes too, for a game that reads it through INKEY$.
    Typing,
}

/// A host key that is down, or has been too lately for a program to be sure of seeing it.
struct Hold {
    key: HostKey,
    /// The CPC's key, and the joystick's switch if it closes one.
    numbers: Vec<u8>,
    is_down: bool,
    /// The host's time before which it stays held.
    until: Micros,
}

/// The keys that are held. Every `now` is the host's time.
#[derive(Default)]
pub struct HostKeyboard {
    holds: Vec<Hold>,
    /// The switches that a gamepad has closed, as JOY(0) gives them.
    gamepad: u8,
    joystick_mode: JoystickMode,
    is_editing: bool,
}

impl HostKeyboard {
    /// Presses a key. `character` is what the host's layout makes of it. The host's own repeats may be passed in.
    pub fn down(&mut self, key: HostKey, character: Option<char>, machine: &mut Machine, now: Micros) {
        if character.is_some_and(|character| is_alt_graph(key, character)) {
            self.up(HostKey::Control(Side::Left), machine, now);
        }
        let is_control_code = matches!(key, HostKey::Labelled(_)) && self.is_control_down();
        let typed = character.filter(|_| !is_control_code).map(typing::codes).unwrap_or_default();
        let character = match (key, &typed[..]) {
            (HostKey::Special(code @ (LINE_START | LINE_END)), _) => Some(code),
            (HostKey::Labelled(_), &[code]) if is_on_a_key(code) => Some(code),
            _ => None,
        };
        if let Some(hold) = self.holds.iter_mut().find(|hold| hold.key == key && hold.is_down) {
            // The machine repeats a held key itself, as SPEED KEY says, so the host's repeat only corrects it.
            if character.is_some() {
                machine.keyboard.change_repeat(hold.numbers[0], character);
            }
            return;
        }
        let Some(number) = number_of(key, character) else { return };
        let switch = self.switch_of(number);
        let numbers = [number].into_iter().chain(switch).collect();
        self.hold(Hold { key, numbers, is_down: true, until: now + SHORTEST_PRESS }, machine);
        match key {
            HostKey::Shift(_) | HostKey::Control(_) => self.modifiers_changed(machine),
            // The host's own caps lock has already shaped the characters.
            HostKey::Special(CAPS_LOCK) => {}
            HostKey::Labelled(_) if character.is_none() && !is_control_code => machine.keyboard.paste(&typed),
            _ => {
                if self.type_for_joystick(switch, machine) {
                    machine.strike(number, character);
                }
            }
        }
    }

    pub fn up(&mut self, key: HostKey, machine: &mut Machine, now: Micros) {
        let Some(hold) = self.holds.iter_mut().find(|hold| hold.key == key && hold.is_down) else { return };
        // A modifier that lingered would change the next key.
        let is_modifier = matches!(key, HostKey::Shift(_) | HostKey::Control(_));
        (hold.is_down, hold.until) = (false, if is_modifier { now } else { hold.until });
        self.tick(machine, now);
        if is_modifier {
            self.modifiers_changed(machine);
        }
    }

    /// Types a character that came with no key, as one from a dead key or a terminal does.
    pub fn type_character(&mut self, character: char, machine: &mut Machine, now: Micros) {
        for code in typing::codes(character) {
            if character.is_ascii() || is_on_a_key(code) {
                self.tap(code, machine, now);
            } else {
                machine.keyboard.paste(&[code]);
            }
        }
    }

    /// Types a code, and holds its key for a moment.
    pub fn tap(&mut self, code: u8, machine: &mut Machine, now: Micros) {
        let switch = number(code).and_then(|number| self.switch_of(number));
        let numbers = number(code).into_iter().chain(switch).collect();
        let key = HostKey::Special(code);
        self.hold(Hold { key, numbers, is_down: false, until: now + TAP }, machine);
        if self.type_for_joystick(switch, machine) {
            machine.keyboard.type_key(code);
        }
    }

    /// Lets go of the keys whose time has come. Call it once a frame.
    pub fn tick(&mut self, machine: &mut Machine, now: Micros) {
        let over: Vec<_> = self.holds.extract_if(.., |hold| !hold.is_down && hold.until <= now).collect();
        over.into_iter().flat_map(|hold| hold.numbers).for_each(|number| self.release(number, machine));
    }

    /// Lets go of every key, for a host that has lost the focus and will not hear of them coming up.
    pub fn release_all(&mut self, machine: &mut Machine) {
        let holds = std::mem::take(&mut self.holds);
        holds.into_iter().flat_map(|hold| hold.numbers).for_each(|number| self.release(number, machine));
    }

    /// Sets the switches of a gamepad, as JOY(0) gives them. They type the joystick's codes, as on a CPC.
    pub fn set_joystick(&mut self, switches: u8, machine: &mut Machine) {
        let changed = std::mem::replace(&mut self.gamepad, switches) ^ switches;
        for bit in (0..JOYSTICK_CODES.len() as u8).filter(|bit| changed >> bit & 1 != 0) {
            match switches >> bit & 1 {
                0 => self.release(JOYSTICK_KEYS + bit, machine),
                _ if self.is_editing => machine.keyboard.press(JOYSTICK_KEYS + bit),
                _ => machine.strike(JOYSTICK_KEYS + bit, None),
            }
        }
    }

    /// Says whether the line editor has the keys. The joystick's codes would only litter a line.
    pub fn set_editing(&mut self, is_editing: bool) {
        self.is_editing = is_editing;
    }

    /// Changes what the cursor keys have to do with the joystick, and returns a sentence that says so.
    pub fn next_joystick_mode(&mut self) -> &'static str {
        let (mode, message) = match self.joystick_mode {
            JoystickMode::Shared => {
                (JoystickMode::Off, "the cursor keys and space no longer work the joystick")
            }
            JoystickMode::Off => {
                (JoystickMode::Typing, "the cursor keys and space are the joystick, for INKEY$ too")
            }
            JoystickMode::Typing => {
                (JoystickMode::Shared, "the cursor keys and space also work the joystick")
            }
        };
        self.joystick_mode = mode;
        message
    }

    fn hold(&mut self, hold: Hold, machine: &mut Machine) {
        hold.numbers.iter().for_each(|&number| machine.keyboard.press(number));
        self.holds.push(hold);
    }

    /// Lets a CPC key come up, unless something else is holding it.
    fn release(&self, number: u8, machine: &mut Machine) {
        let by_gamepad = number.checked_sub(JOYSTICK_KEYS).is_some_and(|bit| self.gamepad >> bit & 1 != 0);
        if !by_gamepad && !self.holds.iter().any(|hold| hold.numbers.contains(&number)) {
            machine.keyboard.release(number);
        }
    }

    fn switch_of(&self, key: u8) -> Option<u8> {
        let place = JOYSTICK_CODES.iter().position(|&code| number(code) == Some(key))?;
        (self.joystick_mode != JoystickMode::Off).then_some(JOYSTICK_KEYS + place as u8)
    }

    /// Types the code of a key's switch if the mode asks for it. Returns whether the key is to type its own code too,
    /// as space still does, since so many games start with it.
    fn type_for_joystick(&self, switch: Option<u8>, machine: &mut Machine) -> bool {
        let types = self.joystick_mode == JoystickMode::Typing && !self.is_editing;
        let Some(switch) = switch.filter(|_| types) else { return true };
        machine.strike(switch, None);
        JOYSTICK_CODES[usize::from(switch - JOYSTICK_KEYS)] == b' '
    }

    fn is_control_down(&self) -> bool {
        self.holds.iter().any(|hold| matches!(hold.key, HostKey::Control(_)))
    }

    /// Makes a repeating key follow the modifiers. Not every host goes on repeating a key after Shift has moved.
    fn modifiers_changed(&self, machine: &mut Machine) {
        let follows =
            |hold: &&Hold| hold.is_down && !matches!(hold.key, HostKey::Special(LINE_START | LINE_END));
        self.holds
            .iter()
            .filter(follows)
            .for_each(|hold| machine.keyboard.change_repeat(hold.numbers[0], None));
    }
}

/// Whether a key has typed a sign other than its label. If the left Ctrl key seems to be down then, it is really AltGr,
/// which Windows reports as that key.
pub fn is_alt_graph(key: HostKey, character: char) -> bool {
    matches!(key, HostKey::Labelled(label) if !character.eq_ignore_ascii_case(&label.into()))
        && !character.is_ascii_alphanumeric()
}

/// Whether a CPC has a key for this character. The code of any other would be taken for a key's, as `▘` is for f1.
fn is_on_a_key(code: u8) -> bool {
    (b' '..=b'~').contains(&code) || charset::to_unicode(code) == '£'
}

/// The CPC key that a host key holds down while it types `character`.
fn number_of(key: HostKey, character: Option<u8>) -> Option<u8> {
    match key {
        HostKey::Shift(_) => Some(SHIFT_KEY),
        HostKey::Control(_) => Some(CONTROL_KEY),
        HostKey::Special(code) => number(code),
        HostKey::Labelled(_) if let Some(code) = character.filter(u8::is_ascii_alphanumeric) => number(code),
        // The CPC's keys that the host lacks go to the host's keys that a CPC lacks.
        HostKey::Labelled(b'=') => number(b'^'),
        HostKey::Labelled(b'\'') => number(b':'),
        HostKey::Labelled(b'`') => number(b'@'),
        HostKey::Labelled(label) => number(label),
    }
}

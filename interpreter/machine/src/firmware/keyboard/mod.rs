//! The keyboard: which keys are held, what has been typed, and the request to break.
//!
//! A host has three ways in. [`Keyboard::script`] queues codes for an unattended run.
//! [`Keyboard::type_key`] types a character at once. [`Machine::strike`] presses a real key, which
//! then repeats as SPEED KEY says; the host must drop its own repeats of that key.
//!
//! Hosts type by their own layout, so a typed character stands for the CPC key that bears it, and
//! gives whatever KEY DEF has put there. Unlike the CPC's, the buffer never overflows.

mod expansions;
mod host;
mod layout;
mod reading;
mod work_area;

use std::collections::VecDeque;

use expansions::Expansions;
pub use layout::{
    BREAK_MARK, CAPS_LOCK, CONTROL_KEY, ESCAPE, ESCAPE_KEY, JOYSTICK_KEYS, KEY_COUNT, Modifier, SHIFT_KEY,
    key_for,
};
pub(crate) use reading::{CAPS_LOCK_ADDRESS, SHIFT_LOCK_ADDRESS};
pub(crate) use work_area::MIRRORS;

use crate::{FRAME, Machine, Micros};

/// Something in the buffer. Keys become codes only when they are read.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum Stroke {
    Key(u8, Modifier),
    /// A code that no table changes.
    Code(u8),
    /// A pasted character, which is never expanded or obeyed.
    Pasted(u8),
    /// The ESC that asked for a break.
    Break,
}

impl Stroke {
    fn typing(code: u8) -> Self {
        key_for(code).map_or(Self::Code(code), |(key, modifier)| Self::Key(key, modifier))
    }
}

/// The key struck last, for as long as it is held.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Repeat {
    key: u8,
    stroke: Stroke,
    due: Micros,
}

/// What KEY DEF and SPEED KEY set.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Settings {
    #[serde(with = "serde_with::As::<[serde_with::Bytes; 3]>")]
    codes: [[u8; KEY_COUNT as usize]; 3],
    #[serde(with = "serde_with::As::<[serde_with::Same; KEY_COUNT as usize]>")]
    repeats: [bool; KEY_COUNT as usize],
    delay: Micros,
    interval: Micros,
}

impl Default for Settings {
    fn default() -> Self {
        let repeats = std::array::from_fn(|key| layout::repeats(key as u8));
        Self { codes: layout::CODES, repeats, delay: 30 * FRAME, interval: 2 * FRAME }
    }
}

/// The event that machine code can ask for in place of BASIC's break.
#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum BreakEvent {
    #[default]
    None,
    Armed,
    /// ESC has been pressed, and the kernel has yet to hear of it.
    Due,
}

/// The keyboard and the joysticks. Programs read it through [`Machine`].
#[derive(Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Keyboard {
    /// One bit for each key number.
    held: u128,
    buffer: VecDeque<Stroke>,
    /// Characters to be read before the buffer: one put back, or the rest of an expansion.
    characters: VecDeque<u8>,
    script: VecDeque<u8>,
    repeat: Option<Repeat>,
    settings: Settings,
    expansions: Expansions,
    break_disarmed: bool,
    break_requested: bool,
    /// Whether a program has switched off the firmware's test for ESC, with `POKE &BDEE,&C9`.
    pub(crate) break_test_removed: bool,
    pub(crate) break_event: BreakEvent,
    fruitless_polls: u64,
    escapes: u32,
}

/// What a host does.
impl Keyboard {
    /// Adds scripted keys. Each enters the buffer when a read has found that empty.
    pub fn script(&mut self, codes: &[u8]) {
        self.script.extend(codes);
    }

    /// Types a character, or another code that a key gives. [`ESCAPE`] is the same as [`escape`](Self::escape).
    pub fn type_key(&mut self, code: u8) {
        self.enter(Stroke::typing(code));
    }

    /// Types ESC, which asks for a break.
    pub fn escape(&mut self) {
        self.type_key(ESCAPE);
    }

    /// Holds a key down, as INKEY and JOY see it, without typing anything.
    pub fn press(&mut self, key: u8) {
        self.held |= bit(key);
    }

    /// Lets a key go.
    pub fn release(&mut self, key: u8) {
        self.held &= !bit(key);
        self.repeat.take_if(|repeat| repeat.key == key);
    }

    /// Whether anything typed or scripted has yet to be read.
    pub fn has_keys(&self) -> bool {
        !(self.characters.is_empty() && self.buffer.is_empty() && self.script.is_empty())
    }

    /// How often the program has looked for a key in vain: a read with none left, even in the
    /// script, or INKEY or JOY with no key held.
    pub fn fruitless_polls(&self) -> u64 {
        self.fruitless_polls
    }

    /// How often the host has sent ESC, whether or not that asked for a break.
    #[doc(hidden)]
    pub fn escapes(&self) -> u32 {
        self.escapes
    }

    fn enter(&mut self, stroke: Stroke) {
        let is_escape = matches!(stroke, Stroke::Key(ESCAPE_KEY, _));
        if is_escape {
            self.cancel_paste();
        }
        self.escapes = self.escapes.wrapping_add(is_escape.into());
        let may_break = is_escape && !self.break_test_removed;
        if may_break && self.break_event == BreakEvent::Armed {
            self.buffer.push_back(stroke);
        }
        if !(may_break && self.request_break()) {
            self.buffer.push_back(stroke);
        }
    }

    pub(crate) fn is_held(&self, key: u8) -> bool {
        self.held & bit(key) != 0
    }
}

/// What a program does.
impl Keyboard {
    /// INKEY: for a key that is held, 32 for SHIFT plus 128 for CONTROL.
    pub fn test_key(&mut self, key: u8) -> Option<u8> {
        self.fruitless_polls += u64::from(self.held == 0);
        self.is_held(key).then(|| self.modifier_bits())
    }

    /// 32 if SHIFT is held, plus 128 if CONTROL is.
    pub(crate) fn modifier_bits(&self) -> u8 {
        32 * u8::from(self.is_held(SHIFT_KEY)) + 128 * u8::from(self.is_held(CONTROL_KEY))
    }

    /// A row of the keyboard's matrix, as the sound chip reads it: a 0 for each key that is held.
    pub(crate) fn matrix_row(&mut self, row: u8) -> u8 {
        self.fruitless_polls += u64::from(self.held == 0);
        self.held_in_row(row)
    }

    /// The same, without counting as a look for a key.
    pub(crate) fn held_in_row(&self, row: u8) -> u8 {
        !self.held.to_le_bytes().get(usize::from(row)).unwrap_or(&0)
    }

    /// JOY, for joystick 0 or 1.
    pub fn joystick(&mut self, number: u8) -> u8 {
        self.fruitless_polls += u64::from(self.held == 0);
        let first = if number == 0 { JOYSTICK_KEYS } else { layout::SECOND_JOYSTICK_KEYS };
        (self.held >> first) as u8 & 0x7F
    }

    /// KEY, for 0 to 31 or 128 to 159. False for any other code, or if the text does not fit.
    pub fn set_expansion(&mut self, code: u8, text: &[u8]) -> bool {
        self.expansions.set(code, text)
    }

    /// The string that KEY has given to a code, from 0 to 31 or from 128 to 159.
    pub(crate) fn expansion(&self, code: u8) -> Option<&[u8]> {
        self.expansions.get(code | 128)
    }

    /// Restores the expansions and gives them a buffer of `size` bytes. False if that is too small.
    pub(crate) fn resize_expansions(&mut self, size: u16) -> bool {
        Expansions::in_buffer(size.into()).map(|expansions| self.expansions = expansions).is_some()
    }

    /// One of a key's three codes. A number that is no key gives the code for nothing.
    pub(crate) fn code(&self, key: u8, modifier: Modifier) -> u8 {
        self.settings.codes[modifier as usize].get(usize::from(key)).copied().unwrap_or(layout::NOTHING)
    }

    pub(crate) fn repeats(&self, key: u8) -> bool {
        self.settings.repeats.get(usize::from(key)) == Some(&true)
    }

    /// The delay and the interval of SPEED KEY, in frames.
    pub(crate) fn repeat_speed(&self) -> [u8; 2] {
        [self.settings.delay, self.settings.interval].map(|time| (time / FRAME) as u8)
    }

    /// KEY DEF: one of a key's three codes.
    pub fn set_code(&mut self, key: u8, modifier: Modifier, code: u8) {
        if let Some(entry) = self.settings.codes[modifier as usize].get_mut(usize::from(key)) {
            *entry = code;
        }
    }

    /// KEY DEF: whether a key repeats.
    pub fn set_repeats(&mut self, key: u8, repeats: bool) {
        if let Some(entry) = self.settings.repeats.get_mut(usize::from(key)) {
            *entry = repeats;
        }
    }

    /// SPEED KEY, in frames.
    pub fn set_repeat_speed(&mut self, delay: u8, interval: u8) {
        self.settings.delay = Micros::from(delay) * FRAME;
        self.settings.interval = Micros::from(interval) * FRAME;
    }

    /// CLEAR INPUT. Scripted keys that have not entered the buffer stay.
    pub fn clear_input(&mut self) {
        self.characters.clear();
        self.buffer.clear();
    }

    /// Makes `character` the next to be read.
    pub fn put_back(&mut self, character: u8) {
        self.characters.push_front(character);
    }

    /// While the break is disarmed, as by ON BREAK CONT, ESC is an ordinary key. It starts armed.
    pub fn set_break_armed(&mut self, armed: bool) {
        self.break_disarmed = !armed;
        self.break_event = BreakEvent::None;
        self.break_requested &= armed;
    }

    /// Whether ESC has asked for a break. Reading that ESC as a character withdraws the request.
    #[inline]
    pub fn break_requested(&self) -> bool {
        self.break_requested
    }

    /// Accepts the request, if there is one, and discards what was typed up to it.
    pub fn take_break(&mut self) -> bool {
        if self.break_requested {
            self.characters.clear();
            if let Some(place) = self.buffer.iter().rposition(|&stroke| stroke == Stroke::Break) {
                self.buffer.drain(..=place);
            }
        }
        std::mem::take(&mut self.break_requested)
    }

    /// False if the break is disarmed or already asked for.
    pub(crate) fn request_break(&mut self) -> bool {
        if self.break_event == BreakEvent::Armed {
            self.break_event = BreakEvent::Due;
            self.buffer.push_back(Stroke::Code(BREAK_MARK));
            return true;
        }
        let accepted = !self.break_disarmed && !self.break_requested;
        if accepted {
            self.break_requested = true;
            self.buffer.push_back(Stroke::Break);
        }
        accepted
    }

    /// Empties the buffer and restores the expansions.
    pub(crate) fn reset(&mut self) {
        self.clear_input();
        self.expansions = Expansions::default();
    }

    /// As at power-on, but with the host's keys still held and its script still to come.
    pub(crate) fn restart(&mut self) {
        let Self { held, fruitless_polls, escapes, .. } = *self;
        *self = Self {
            held,
            fruitless_polls,
            escapes,
            script: std::mem::take(&mut self.script),
            ..Self::default()
        };
    }
}

fn bit(key: u8) -> u128 {
    if key < KEY_COUNT { 1 << key } else { 0 }
}

impl Machine {
    /// Presses key number `key`, which types, and repeats until [released](Keyboard::release).
    ///
    /// `character` is what the host's layout makes of the key. Without one the key gives its own
    /// code, according to whether SHIFT or CONTROL is [held](Keyboard::press).
    pub fn strike(&mut self, key: u8, character: Option<u8>) {
        let keyboard = &mut self.keyboard;
        if key < KEY_COUNT {
            let stroke = keyboard.stroke_of(key, character);
            keyboard.press(key);
            keyboard.enter(stroke);
            keyboard.repeat = Some(Repeat { key, stroke, due: self.clock.now() + keyboard.settings.delay });
        }
    }
}

//! From strokes to characters: repeats, translation, the locks and expansion.

use super::layout::{NOTHING, SHIFT_LOCK};
use super::{CAPS_LOCK, ESCAPE, ESCAPE_KEY, Keyboard, Modifier, Settings, Stroke};
use crate::firmware::cost;
use crate::{Machine, Micros};

/// The locks live where the firmware keeps them, because listings POKE them on.
pub(crate) const SHIFT_LOCK_ADDRESS: u16 = 0xB631;
pub(crate) const CAPS_LOCK_ADDRESS: u16 = 0xB632;

impl Keyboard {
    fn break_is_in_buffer(&self) -> bool {
        self.break_requested && self.buffer.contains(&Stroke::Break)
    }

    /// The next stroke in the buffer, or else a repeat that is due.
    fn next_stroke(&mut self, now: Micros) -> Option<Stroke> {
        self.buffer.pop_front().or_else(|| {
            let repeat = self.repeat.as_mut()?;
            (repeat.due <= now && self.settings.repeats[usize::from(repeat.key)]).then(|| {
                // Keep the pace when a read comes a little late, but never owe repeats.
                let next = repeat.due + self.settings.interval;
                repeat.due = if next > now { next } else { now + self.settings.interval };
                repeat.stroke
            })
        })
    }
}

impl Machine {
    /// INKEY$: the next character, if one is in the buffer.
    pub fn read_character(&mut self) -> Option<u8> {
        self.clock.charge(cost::READ_KEY);
        loop {
            if let Some(character) =
                self.keyboard.characters.pop_front().or_else(|| self.keyboard.take_pasted())
            {
                return Some(character);
            }
            let break_was_waiting = self.keyboard.break_is_in_buffer();
            let code = self.read_key()?;
            let keyboard = &mut self.keyboard;
            keyboard.break_requested &= !break_was_waiting || keyboard.break_is_in_buffer();
            match keyboard.expansions.get(code) {
                Some(text) => keyboard.characters.extend(text),
                None => return Some(code),
            }
        }
    }

    /// The next character, scripted ones included. `None` means that the caller must wait.
    pub fn wait_character(&mut self) -> Option<u8> {
        self.wait(Self::read_character)
    }

    pub(crate) fn wait(&mut self, read: fn(&mut Self) -> Option<u8>) -> Option<u8> {
        loop {
            let code = read(self);
            if code.is_some() || self.keyboard.buffer.is_empty() {
                return code;
            }
        }
    }

    /// The next key's code, not expanded.
    pub(crate) fn read_key(&mut self) -> Option<u8> {
        while let Some(stroke) = self.keyboard.next_stroke(self.clock.now()) {
            let code = match stroke {
                Stroke::Code(code) | Stroke::Pasted(code) => Some(code),
                Stroke::Key(key, modifier) => self.translate(key, modifier),
                Stroke::Break => self.translate(ESCAPE_KEY, Modifier::Plain).or(Some(ESCAPE)),
            };
            if code.is_some() {
                return code;
            }
        }
        match self.keyboard.script.pop_front() {
            Some(code) => self.keyboard.buffer.push_back(Stroke::Code(code)),
            None => self.keyboard.fruitless_polls += 1,
        }
        None
    }

    /// Undoes KEY, KEY DEF, SPEED KEY and the locks.
    pub(crate) fn initialise_keyboard(&mut self) {
        self.reset_keyboard();
        self.keyboard.settings = Settings::default();
        self.ram[SHIFT_LOCK_ADDRESS] = 0;
        self.ram[CAPS_LOCK_ADDRESS] = 0;
    }

    fn translate(&mut self, key: u8, modifier: Modifier) -> Option<u8> {
        let shift_locked = modifier == Modifier::Plain && self.ram[SHIFT_LOCK_ADDRESS] & 0x40 != 0;
        let modifier = if shift_locked { Modifier::Shift } else { modifier };
        match self.keyboard.settings.codes[modifier as usize][usize::from(key)] {
            NOTHING => {}
            SHIFT_LOCK => self.ram[SHIFT_LOCK_ADDRESS] ^= 0xFF,
            CAPS_LOCK => self.ram[CAPS_LOCK_ADDRESS] ^= 0xFF,
            code if self.ram[CAPS_LOCK_ADDRESS] & 0x80 != 0 => return Some(code.to_ascii_uppercase()),
            code => return Some(code),
        }
        None
    }
}

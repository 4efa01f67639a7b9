//! What only a host's keyboard can do: paste text, and give a repeating key another character.

use super::{CONTROL_KEY, Keyboard, Modifier, SHIFT_KEY, Stroke};

const RETURN: u8 = b'\r';

impl Keyboard {
    /// Types characters as themselves. No KEY, KEY DEF or lock changes them, and the line editor inserts even those
    /// that share their codes with its keys.
    #[doc(hidden)]
    pub fn paste(&mut self, characters: &[u8]) {
        self.buffer.extend(characters.iter().copied().map(Stroke::Pasted));
    }

    /// Ends a pasted line with RETURN, whatever KEY DEF has put on that key.
    #[doc(hidden)]
    pub fn paste_line_end(&mut self) {
        self.buffer.push_back(Stroke::Code(RETURN));
    }

    /// If `key` is repeating, makes it give what [`strike`](crate::Machine::strike) would give now.
    #[doc(hidden)]
    pub fn change_repeat(&mut self, key: u8, character: Option<u8>) {
        let stroke = self.stroke_of(key, character);
        if let Some(repeat) = self.repeat.as_mut().filter(|repeat| repeat.key == key) {
            repeat.stroke = stroke;
        }
    }

    pub(super) fn stroke_of(&self, key: u8, character: Option<u8>) -> Stroke {
        let modifier = match (self.is_held(CONTROL_KEY), self.is_held(SHIFT_KEY)) {
            (true, _) => Modifier::Control,
            (false, true) => Modifier::Shift,
            (false, false) => Modifier::Plain,
        };
        character.map_or(Stroke::Key(key, modifier), Stroke::typing)
    }

    /// Takes the next character to be read, if it was pasted.
    pub(crate) fn take_pasted(&mut self) -> Option<u8> {
        let &Stroke::Pasted(character) = self.buffer.front().filter(|_| self.characters.is_empty())? else {
            return None;
        };
        self.buffer.pop_front();
        Some(character)
    }

    /// Drops what is left of a paste, with whatever was typed to follow it.
    pub(super) fn cancel_paste(&mut self) {
        if let Some(first) = self.buffer.iter().position(|stroke| matches!(stroke, Stroke::Pasted(_))) {
            // The end of a line that is half pasted must go too, or that half would be entered.
            let line_ends = self.buffer.range(..first).rev().take_while(|&&it| it == Stroke::Code(RETURN));
            self.buffer.truncate(first - line_ends.count());
        }
    }
}

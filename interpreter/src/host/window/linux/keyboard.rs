//! The numbers of the keys, as X11 and Wayland both report them, turned into names and characters by the user's layout.

use kbvm::lookup::LookupTable;
use kbvm::xkb::Keymap;
use kbvm::{GroupIndex, Keycode, Keysym, ModifierMask, syms};
use minifb::Key;

use super::compose::{Composer, Typed};
use crate::host::window::keys::Event;

/// The first keycode of each row of keys, with what a US keyboard prints on that row, and minifb's names for them.
#[rustfmt::skip]
const ROWS: [(u32, &str, &[Key]); 5] = {
    use Key::*;
    [
        (10, "1234567890-=", &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
        (24, "qwertyuiop[]", &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (38, "asdfghjkl;'`", &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, Backquote]),
        (51, "\\zxcvbnm,./", &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
        (65, " ", &[Space]),
    ]
};

/// The modifiers that a CPC has, each with the keys that set it and the key that it is reported as.
const MODIFIERS: [(ModifierMask, [Keysym; 2], Key); 2] = [
    (ModifierMask::SHIFT, [syms::Shift_L, syms::Shift_R], Key::LeftShift),
    (ModifierMask::CONTROL, [syms::Control_L, syms::Control_R], Key::LeftCtrl),
];

/// A key that is down. It keeps its name, since the layout may change before it comes up.
#[derive(Clone, Copy)]
struct Held {
    code: Keycode,
    unshifted: Keysym,
    name: Option<Key>,
}

#[derive(Default)]
pub(super) struct Keyboard {
    layout: Option<LookupTable>,
    group: GroupIndex,
    modifiers: ModifierMask,
    held: Vec<Held>,
    composer: Composer,
    events: Vec<Event>,
}

impl Keyboard {
    pub(super) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(super) fn set_layout(&mut self, keymap: &Keymap) {
        self.layout = Some(keymap.to_builder().build_lookup_table());
    }

    /// Shift and Ctrl go by this, since sticky keys and virtual keyboards set them with no key down.
    pub(super) fn set_state(&mut self, group: GroupIndex, modifiers: ModifierMask) {
        for (mask, _, key) in MODIFIERS {
            match (self.modifiers.contains(mask), modifiers.contains(mask)) {
                (false, true) => self.events.push(Event::Press(key, None)),
                (true, false) => self.events.push(Event::Up(key)),
                _ => {}
            }
        }
        (self.group, self.modifiers) = (group, modifiers);
    }

    /// Takes a key that has gone down or has repeated.
    pub(super) fn press(&mut self, code: Keycode) {
        let keysym = self.keysym(code, self.modifiers);
        let character =
            keysym.char().filter(|it| !it.is_control() && !self.modifiers.contains(ModifierMask::CONTROL));
        if let Some(&Held { name, .. }) = self.held.iter().find(|held| held.code == code) {
            return self.report(name, character);
        }
        let unshifted = self.keysym(code, ModifierMask::NONE);
        let name = self.name(code, unshifted);
        // Two keys can share a name, and the second must not pass for a repeat of the first.
        if let Some(&namesake) = self.held.iter().find(|held| name.is_some() && held.name == name) {
            self.release(namesake.code);
        }
        self.held.push(Held { code, unshifted, name });
        self.follow_modifier_key(unshifted);
        if keysym.is_modifier() {
            return self.report(name, None);
        }
        match self.composer.press(keysym, character) {
            Typed::Itself { after } => {
                self.events.extend(after.map(Event::Character));
                self.report(name, character);
            }
            Typed::Text(text) => self.events.extend(text.chars().map(Event::Character)),
        }
    }

    pub(super) fn release(&mut self, code: Keycode) {
        let held = self.held.extract_if(.., |held| held.code == code).next();
        self.events.extend(held.and_then(|held| held.name).map(Event::Up));
        self.follow_modifier_key(held.map_or(self.keysym(code, ModifierMask::NONE), |held| held.unshifted));
    }

    /// Lets go of every key, for a window that will not hear of them coming up.
    pub(super) fn release_all(&mut self) {
        self.events.extend(self.held.drain(..).filter_map(|held| held.name).map(Event::Up));
        self.set_state(self.group, ModifierMask::NONE);
    }

    /// Whether the key is down, and is of a kind that repeats.
    pub(super) fn repeats(&self, code: Keycode) -> bool {
        self.held.iter().any(|held| held.code == code && !held.unshifted.is_modifier())
            && self.layout.as_ref().is_some_and(|layout| layout.repeats(code))
    }

    fn report(&mut self, name: Option<Key>, character: Option<char>) {
        self.events
            .extend(name.map(|name| Event::Press(name, character)).or(character.map(Event::Character)));
    }

    /// X11 does not give the new state until the next key, and a game must see Shift at once.
    fn follow_modifier_key(&mut self, keysym: Keysym) {
        if let Some((mask, keysyms, _)) =
            MODIFIERS.into_iter().find(|(_, keysyms, _)| keysyms.contains(&keysym))
        {
            let is_down = self.held.iter().any(|held| keysyms.contains(&held.unshifted));
            self.set_state(self.group, if is_down { self.modifiers | mask } else { self.modifiers & !mask });
        }
    }

    fn keysym(&self, code: Keycode, modifiers: ModifierMask) -> Keysym {
        let lookup = self.layout.as_ref().map(|layout| layout.lookup(self.group, modifiers, code));
        let first = lookup.and_then(|lookup| lookup.with_ctrl_fallback(false).into_iter().next());
        first.map_or(syms::NoSymbol, |it| it.keysym())
    }

    /// A key is named by its digit, or by its sign if a US keyboard has that too, or else by its place.
    fn name(&self, code: Keycode, unshifted: Keysym) -> Option<Key> {
        special_key(unshifted).or_else(|| {
            let digit = self.keysym(code, ModifierMask::SHIFT).char().filter(char::is_ascii_digit);
            let label = digit.or(unshifted.char()).filter(|it| !it.is_control() && !unshifted.is_keypad())?;
            let by_label =
                ROWS.iter().find_map(|(_, labels, keys)| keys.get(labels.find(label.to_ascii_lowercase())?));
            let by_place =
                ROWS.iter().find_map(|(first, _, keys)| keys.get(code.raw().checked_sub(*first)? as usize));
            by_label.or(by_place).copied()
        })
    }
}

/// The keys that mean the same in every layout. The keypad is the CPC's, with or without Num Lock.
fn special_key(keysym: Keysym) -> Option<Key> {
    use Key::*;
    Some(match keysym {
        _ if (syms::F1..=syms::F12).contains(&keysym) => {
            [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12][(keysym.0 - syms::F1.0) as usize]
        }
        syms::KP_0 | syms::KP_Insert => NumPad0,
        syms::KP_1 | syms::KP_End => NumPad1,
        syms::KP_2 | syms::KP_Down => NumPad2,
        syms::KP_3 | syms::KP_Next => NumPad3,
        syms::KP_4 | syms::KP_Left => NumPad4,
        syms::KP_5 | syms::KP_Begin => NumPad5,
        syms::KP_6 | syms::KP_Right => NumPad6,
        syms::KP_7 | syms::KP_Home => NumPad7,
        syms::KP_8 | syms::KP_Up => NumPad8,
        syms::KP_9 | syms::KP_Prior => NumPad9,
        syms::KP_Decimal | syms::KP_Separator | syms::KP_Delete => NumPadDot,
        syms::KP_Enter => NumPadEnter,
        syms::Return => Enter,
        syms::Escape => Escape,
        syms::Tab => Tab,
        syms::Caps_Lock => CapsLock,
        syms::BackSpace => Backspace,
        syms::Delete => Delete,
        syms::Insert => Insert,
        syms::Home => Home,
        syms::End => End,
        syms::Up => Up,
        syms::Down => Down,
        syms::Left => Left,
        syms::Right => Right,
        _ => return None,
    })
}

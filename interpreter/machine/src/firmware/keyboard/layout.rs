//! The CPC's 80 keys: their numbers, and the codes they give until KEY DEF changes them.

/// The number of keys, the two joysticks included.
pub const KEY_COUNT: u8 = 80;

/// The number of the SHIFT keys.
pub const SHIFT_KEY: u8 = 21;
/// The number of the CONTROL key.
pub const CONTROL_KEY: u8 = 23;
/// The number of the ESC key.
pub const ESCAPE_KEY: u8 = 66;
/// Joystick 0 is this key and the next five: up, down, left, right and two fire buttons.
pub const JOYSTICK_KEYS: u8 = 72;
/// Joystick 1 shares its numbers with keys of the main keyboard.
pub(super) const SECOND_JOYSTICK_KEYS: u8 = 48;

/// The code that the ESC key gives.
pub const ESCAPE: u8 = 0xFC;
/// The firmware's own mark for a break in the key buffer.
pub const BREAK_MARK: u8 = 0xEF;
/// The code that toggles caps lock.
pub const CAPS_LOCK: u8 = 0xFD;
pub(super) const SHIFT_LOCK: u8 = 0xFE;
pub(super) const NOTHING: u8 = 0xFF;

/// Which of its three codes a key gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Modifier {
    /// The key alone.
    Plain,
    /// With SHIFT.
    Shift,
    /// With CONTROL.
    Control,
}

/// Codes by modifier and key number.
pub(super) const CODES: [[u8; KEY_COUNT as usize]; 3] = [
    *b"\xF0\xF3\xF1\x89\x86\x83\x8B\x8A\xF2\xE0\x87\x88\x85\x81\x82\x80\x10[\r]\x84\xFF\\\xFF\
       ^-@p;:/.09oilkm,87uyhjn 65rtgfbv43ewsdcx12\xFCq\ta\xFDz\x0B\n\x08\tXZ\xFF\x7F",
    *b"\xF4\xF7\xF5\x89\x86\x83\x8B\x8A\xF6\xE0\x87\x88\x85\x81\x82\x80\x10{\r}\x84\xFF`\xFF\
       \xA3=|P+*?>_)OILKM<('UYHJN &%RTGFBV$#EWSDCX!\"\xFCQ\tA\xFDZ\x0B\n\x08\tXZ\xFF\x7F",
    *b"\xF8\xFB\xF9\x89\x86\x83\x8C\x8A\xFA\xE0\x87\x88\x85\x81\x82\x80\x10\x1B\r\x1D\x84\xFF\x1C\xFF\
       \x1E\xFF\x00\x10\xFF\xFF\xFF\xFF\x1F\xFF\x0F\x09\x0C\x0B\x0D\xFF\xFF\xFF\x15\x19\x08\x0A\x0E\xFF\
       \xFF\xFF\x12\x14\x07\x06\x02\x16\xFF\xFF\x05\x17\x13\x04\x03\x18\xFF~\xFC\x11\xE1\x01\xFE\x1A\
       \xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F",
];

/// All keys repeat but the keypad, RETURN, the modifiers, ESC, TAB, CAPS LOCK and the fire buttons.
pub(super) fn repeats(key: u8) -> bool {
    !matches!(key, 3..=7 | 10..=15 | 18 | 20 | 21 | 23 | 66 | 68 | 70 | 76..=78)
}

/// The key, and the modifier, that type `code` on a CPC fresh from power-on.
pub fn key_for(code: u8) -> Option<(u8, Modifier)> {
    let is_joystick = |key: u8| (JOYSTICK_KEYS..JOYSTICK_KEYS + 6).contains(&key);
    [Modifier::Plain, Modifier::Shift, Modifier::Control]
        .into_iter()
        .flat_map(|modifier| (0..KEY_COUNT).map(move |key| (key, modifier)))
        .filter(|&(key, _)| code != NOTHING && !is_joystick(key))
        .find(|&(key, modifier)| CODES[modifier as usize][usize::from(key)] == code)
}

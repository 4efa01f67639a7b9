//! The CPC's characters as Unicode, one for one.

/// Characters 127 to 255. None of them is a character that a word processor puts in place of a
/// space or a quote, nor the up arrow that printed listings use for `^`.
#[rustfmt::skip]
const BEYOND_ASCII: [char; 129] = [
    '▓',
    '⠀', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
    '∙', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
    'ˆ', '´', '¨', '£', '©', '¶', '§', 'ʻ', '¼', '½', '¾', '±', '÷', '¬', '¿', '¡',
    'α', 'β', 'γ', 'δ', 'ε', 'θ', 'λ', 'μ', 'π', 'σ', 'φ', 'ψ', 'χ', 'ω', 'Σ', 'Ω',
    '🮠', '🮡', '🮣', '🮢', '🮧', '🮥', '🮦', '🮤', '🮨', '🮩', '🮮', '╳', '╱', '╲', '🮕', '▒',
    '▔', '▕', '▁', '▏', '◤', '◥', '◢', '◣', '🮎', '🮍', '🮏', '🮌', '🮜', '🮝', '🮞', '🮟',
    '☺', '☹', '♣', '♦', '♥', '♠', '○', '●', '□', '■', '♂', '♀', '♩', '♪', '☼', '⍙',
    '⭡', '⭣', '⭠', '⭢', '▲', '▼', '▶', '◀', '🯆', '🯅', '🯇', '🯈', '☌', '☁', '⭥', '⭤',
];

/// Unicode's picture of control code 0; those of 1 to 31 follow it.
const CONTROL_PICTURES: u32 = 0x2400;

/// The printable character that stands for `code`. Control codes become their pictures, as `␍`.
pub fn to_unicode(code: u8) -> char {
    match code {
        0..32 => char::from_u32(CONTROL_PICTURES + u32::from(code)).unwrap_or(char::REPLACEMENT_CHARACTER),
        32..127 => char::from(code),
        127.. => BEYOND_ASCII[usize::from(code - 127)],
    }
}

/// The inverse of [`to_unicode`]. Raw control characters are not in the set.
pub fn from_unicode(character: char) -> Option<u8> {
    match character {
        ' '..='~' => Some(character as u8),
        _ => (0..=u8::MAX).find(|&code| to_unicode(code) == character),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_has_a_printable_character_of_its_own() {
        for code in 0..=u8::MAX {
            let character = to_unicode(code);
            assert_eq!(from_unicode(character), Some(code));
            assert!(!character.is_control());
            assert_eq!(character.is_ascii(), (32..127).contains(&code));
        }
        assert_eq!([94, 163, 164].map(to_unicode), ['^', '£', '©']);
    }
}

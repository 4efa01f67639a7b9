//! The CPC's characters as Unicode, one for one, and the one mapping from any text to those characters.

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
        '␀'..='␟' => Some((u32::from(character) - CONTROL_PICTURES) as u8),
        _ => BEYOND_ASCII.iter().position(|&known| known == character).map(|index| 127 + index as u8),
    }
}

/// CPC characters as text. Unlike [`to_unicode`], this leaves control codes, such as line ends, as they are.
#[doc(hidden)]
pub fn decode(codes: &[u8]) -> String {
    codes.iter().map(|&code| if code < b' ' { code.into() } else { to_unicode(code) }).collect()
}

/// Any text as CPC characters, by [`push`].
#[doc(hidden)]
pub fn encode(text: &str) -> Vec<u8> {
    let mut codes = Vec::with_capacity(text.len());
    for character in text.chars() {
        push(&mut codes, character);
    }
    codes
}

/// Appends the CPC characters that stand for `character`. Files, pasted text and case files all come through here.
///
/// ASCII, control codes included, and the CPC's own characters arrive as themselves, and typography becomes what
/// was typed. Anything else is transliterated, as `é` is to `e`, and the result is then false.
#[doc(hidden)]
pub fn push(codes: &mut Vec<u8>, character: char) -> bool {
    if character.is_ascii() {
        codes.push(character as u8);
    } else if let Some(code) = from_unicode(look_alike(character)) {
        codes.push(code);
    } else if let Some(typed) = without_typography(character) {
        codes.extend(typed.bytes());
    } else {
        // A quote or a control code in the replacement could end a string or a line.
        let harmless = |byte: u8| if byte == b'"' { b'\'' } else { byte.max(b' ') };
        codes.extend(deunicode::deunicode_char(character).unwrap_or("?").bytes().map(harmless));
        return false;
    }
    true
}

/// Whether this is a byte-order mark, a soft hyphen, a joiner or a direction mark, which come unseen with pasted
/// text.
#[doc(hidden)]
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{FEFF}' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}')
}

/// Whether this is a typographic form of `"`.
#[doc(hidden)]
pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‟' | '″' | '＂')
}

/// What was typed before a word processor or a typesetter replaced it.
fn without_typography(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | '′' => "'",
        '‐' | '‑' | '‒' | '–' | '—' | '−' => "-",
        '…' => "...",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        'ﬀ' | 'ﬁ' | 'ﬂ' | 'ﬃ' | 'ﬄ' => return deunicode::deunicode_char(character),
        _ if is_curly_quote(character) => "\"",
        _ if is_invisible(character) => "",
        _ if character.is_whitespace() => " ",
        _ => return None,
    })
}

/// Replaces the commoner form of a character with the form that the CPC's set has.
fn look_alike(character: char) -> char {
    match character {
        // The CPC draws `^` as an arrow.
        '↑' => '^',
        '↓' => '⭣',
        '←' => '⭠',
        '→' => '⭢',
        'µ' => 'μ',
        // A converter that takes CPC bytes for Latin-1 turns © into this.
        '¤' => '©',
        _ => character,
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

    #[test]
    fn the_cpcs_characters_arrive_as_themselves() {
        let codes: Vec<u8> = (0..=u8::MAX).collect();
        assert_eq!(encode(&decode(&codes)), codes);
        assert_eq!(encode(&codes.iter().copied().map(to_unicode).collect::<String>()), codes);
    }

    #[test]
    fn other_characters_keep_their_meaning() {
        assert_eq!(encode("\u{FEFF}a≠b–1\u{A0}“café…”↑漢"), b"a<>b-1 \"cafe...\"^Han ");
    }
}

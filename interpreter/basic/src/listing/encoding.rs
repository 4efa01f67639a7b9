//! The bytes of a file to Unicode text: UTF-8, UTF-16, Windows-1252 or the CPC's own characters.

use locobas_machine::charset;

/// CP/M's end of file. The rest of the record is whatever was in the buffer.
const CTRL_Z: u8 = 0x1A;

const LONGEST_STRING: usize = 255;

/// What Windows-1252 has from &80 to &9F. The rest of it is the start of Unicode.
const WINDOWS_EXTRAS: &str = "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ";

/// Some converters write a code from 0 to 31, or from 128 to 159, as the letter this far above it.
const STAND_IN_OFFSET: u32 = 0x100;

pub(super) fn decode(bytes: &[u8]) -> String {
    let recoded = from_utf16(bytes);
    let bytes = recoded.as_ref().map_or(bytes, String::as_bytes);
    let marked = bytes.strip_prefix("\u{FEFF}".as_bytes());
    let whole = marked.unwrap_or(bytes);
    let body = before_end_of_file(whole);
    let may_be_from_cpc = body.len() < whole.len() && body.ends_with(b"\r\n");
    let text = match str::from_utf8(body) {
        _ if marked.is_some() || recoded.is_some() => String::from_utf8_lossy(body).into_owned(),
        // A pair of the CPC's graphics can be valid UTF-8 by chance.
        Ok(text) if !may_be_from_cpc || text.chars().all(is_likely) => text.to_owned(),
        _ if is_windows_text(body, may_be_from_cpc) => body.iter().copied().map(from_windows).collect(),
        _ => return body.iter().copied().map(from_cpc).collect(),
    };
    resolve_stand_ins(resolve_latin_codes(without_colours(text)))
}

/// Without a byte-order mark, UTF-16 shows as a zero beside nearly every character.
fn from_utf16(bytes: &[u8]) -> Option<String> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let sample = &pairs[..pairs.len().min(32)];
    let is_order = |unit: &fn([u8; 2]) -> u16| {
        let ascii = sample.iter().filter(|&&pair| (1..0x80).contains(&unit(pair))).count();
        sample.first().is_some_and(|&first| unit(first) == 0xFEFF) || ascii * 2 > sample.len()
    };
    let orders: [fn([u8; 2]) -> u16; 2] = [u16::from_le_bytes, u16::from_be_bytes];
    let units: Vec<_> = pairs.iter().copied().map(orders.into_iter().find(is_order)?).collect();
    Some(String::from_utf16_lossy(&units))
}

/// Cuts off padding, and any Ctrl-Z that is not the control code for a window inside a string.
fn before_end_of_file(bytes: &[u8]) -> &[u8] {
    let mut quoted = false;
    let end = (0..bytes.len()).find(|&index| {
        let rest = &bytes[index + 1..];
        match bytes[index] {
            b'"' => quoted = !quoted,
            // A string runs on over a line ending, unless a new line of BASIC comes next.
            b'\r' | b'\n' if quoted => {
                quoted = !matches!(rest, [b'0'..=b'9', ..] | [b' ', b'0'..=b'9' | b' ', ..])
            }
            CTRL_Z => {
                let is_closed = rest.iter().take(LONGEST_STRING).any(|&byte| byte == b'"');
                return !(quoted && is_closed) || bytes[..index].ends_with(b"\n");
            }
            _ => {}
        }
        false
    });
    let body = &bytes[..end.unwrap_or(bytes.len())];
    // A file of nothing but zeros is not blank text, so it keeps them.
    body.iter().rposition(|&byte| byte != 0).map_or(body, |last| &body[..=last])
}

fn is_likely(character: char) -> bool {
    matches!(character, '\0'..='\u{17F}' | '\u{2000}'..='\u{2BFF}')
        || charset::from_unicode(character).is_some()
}

/// Tells 8-bit Windows text from the CPC's. A CPC has its own characters only in strings and comments, and they
/// are graphics, which do not keep to the insides of words as accented letters do.
fn is_windows_text(bytes: &[u8], may_be_from_cpc: bool) -> bool {
    let is_typography = |byte: u8| matches!(byte, 0x91..=0x94 | 0xA0);
    let typography_in_code = bytes.split(|byte| b"\r\n".contains(byte)).any(|row| {
        let upper = row.to_ascii_uppercase();
        let comment = upper.windows(3).position(|word| word == b"REM").unwrap_or(row.len());
        row[..comment].iter().take_while(|byte| !b"\"'".contains(byte)).any(|&byte| is_typography(byte))
    });
    let is_letter = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_alphabetic);
    let is_space = |index: usize| bytes.get(index) == Some(&b' ');
    let (mut in_words, mut elsewhere) = (0, 0);
    for (index, &byte) in bytes.iter().enumerate().skip(1) {
        let touches_word = is_letter(index - 1) || is_letter(index + 1);
        let repeats = bytes[index - 1] == byte || bytes.get(index + 1) == Some(&byte);
        match byte {
            // The pound sign has the same code in both.
            ..0x80 | 0xA3 => {}
            0x91..=0x94 | 0xC0.. if touches_word && !repeats => in_words += 1,
            0xE0 if is_space(index - 1) && is_space(index + 1) => {}
            _ => elsewhere += 1,
        }
    }
    typography_in_code || (!may_be_from_cpc && in_words > 2 * elsewhere)
}

fn from_windows(byte: u8) -> char {
    let extra = byte.checked_sub(0x80).and_then(|index| WINDOWS_EXTRAS.chars().nth(index.into()));
    extra.unwrap_or(byte.into())
}

pub(super) fn from_cpc(byte: u8) -> char {
    if byte < b' ' { byte.into() } else { charset::to_unicode(byte) }
}

/// Text copied from a terminal can have its colours with it. They are told from a string's own bytes by coming
/// before a line's number.
fn without_colours(text: String) -> String {
    const START: &str = "\x1B[";
    if !text.lines().any(|row| row.starts_with(START)) {
        return text;
    }
    let mut pieces = text.split(START);
    let first = pieces.next().unwrap_or_default();
    let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
    let rest =
        pieces.map(|piece| piece.trim_start_matches(is_parameter).strip_prefix(['m', 'K']).unwrap_or(piece));
    [first].into_iter().chain(rest).collect()
}

/// Some converters give each CPC character the Unicode character of the same number. Nobody types those from
/// U+0080 to U+009F, so they give such a file away.
fn resolve_latin_codes(text: String) -> String {
    if !text.contains(|character| ('\u{80}'..'\u{A0}').contains(&character)) {
        return text;
    }
    text.chars().map(|character| u8::try_from(character).map_or(character, from_cpc)).collect()
}

/// Turns stand-ins into the characters that they stand for, unless they all lie as letters would in a Polish,
/// Czech or Turkish word.
fn resolve_stand_ins(text: String) -> String {
    let code = |character: char| {
        u32::from(character).checked_sub(STAND_IN_OFFSET).filter(|code| matches!(code, 0..0x20 | 0x80..0xA0))
    };
    if !text.chars().any(|character| code(character).is_some()) {
        return text;
    }
    let padded: Vec<_> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    let is_other_letter = |character: char| character.is_alphabetic() && code(character).is_none();
    let is_in_word = |[before, letter, after]: &[char; 3]| {
        if letter.is_lowercase() {
            before.is_alphabetic() || after.is_lowercase()
        } else {
            (after.is_lowercase() && !before.is_lowercase())
                || (before.is_uppercase() && is_other_letter(*after))
        }
    };
    if padded.array_windows().filter(|[_, letter, _]| code(*letter).is_some()).all(is_in_word) {
        return text;
    }
    text.chars().map(|letter| code(letter).map_or(letter, |code| charset::to_unicode(code as u8))).collect()
}

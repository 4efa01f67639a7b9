//! The one place where the bytes of a file become text.
//!
//! `encoding_rs` does the decoding. This module adds what is particular to the CPC: its own character set,
//! and Ctrl-Z, which ends a file.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::charset;

/// CP/M's end-of-file mark. The rest of the last record is whatever was in the buffer.
pub(crate) const CTRL_Z: u8 = 0x1A;

const LONGEST_STRING: usize = 255;

/// Decodes a file that only a modern machine writes, such as a case file, a CSV or a maze. In the result, every
/// line ends in `\n` and every space is an ordinary one.
pub fn decode_text(bytes: &[u8]) -> String {
    let text = decode(bytes, before_ctrl_z);
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ").replace('\u{FEFF}', "")
}

/// Decodes a BASIC listing, which may also be in the CPC's own characters. Line ends and control codes are kept.
pub fn decode_listing(bytes: &[u8]) -> String {
    let body = before_end_of_listing(bytes);
    let ends_like_cpc_file = body.len() < bytes.len() && body.ends_with(b"\r\n");
    let is_from_cpc = match str::from_utf8(body) {
        _ if is_utf16(bytes) || Encoding::for_bom(bytes).is_some() => false,
        // Two of the CPC's graphics can form valid UTF-8 by chance.
        Ok(text) if !ends_like_cpc_file || text.chars().all(is_likely_in_listing) => false,
        _ => !has_typography_in_code(body) && (ends_like_cpc_file || !has_accented_words(body)),
    };
    if is_from_cpc { charset::decode(body) } else { decode(bytes, before_end_of_listing) }
}

/// Decodes a data file that a modern editor wrote. The result is `None` for a file in the CPC's own characters,
/// where a program may have written any byte.
pub(crate) fn decode_data(bytes: &[u8]) -> Option<String> {
    let has_end_mark = bytes.contains(&CTRL_Z);
    let is_unicode = match Encoding::for_bom(bytes) {
        // A CPC's file can start like UTF-16 by chance, but it then lacks the zeros.
        Some((encoding, _)) => encoding == UTF_8 || !has_end_mark || before_ctrl_z(bytes).contains(&0),
        None => !has_end_mark && !is_utf16(bytes) && str::from_utf8(bytes).is_ok(),
    };
    is_unicode.then(|| decode(bytes, before_ctrl_z))
}

/// Whether a file or a stream that starts with these bytes is in UTF-16.
pub fn is_utf16(start: &[u8]) -> bool {
    utf16_order(start).is_some()
}

/// Decodes the part of a file that `before_end` keeps. A byte-order mark overrides the choice of encoding.
fn decode(bytes: &[u8], before_end: fn(&[u8]) -> &[u8]) -> String {
    let (encoding, body) = match (utf16_order(bytes), before_end(bytes)) {
        (Some(utf16), _) => (utf16, bytes),
        (None, body) => (if str::from_utf8(body).is_ok() { UTF_8 } else { WINDOWS_1252 }, body),
    };
    let mut text = encoding.decode(body).0.into_owned();
    if is_utf16(bytes) {
        text.truncate(before_end(text.as_bytes()).len());
    }
    text
}

/// UTF-16 with no byte-order mark shows itself by a zero beside most of its first characters.
fn utf16_order(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = bytes[..bytes.len().min(64)].as_chunks::<2>().0;
    let is_mostly_ascii = |low: usize| {
        2 * sample.iter().filter(|pair| matches!((pair[low], pair[1 - low]), (1..0x80, 0))).count()
            > sample.len()
    };
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding).filter(|&encoding| encoding != UTF_8),
        None => [UTF_16LE, UTF_16BE].get((0..2).position(is_mostly_ascii)?).copied(),
    }
}

pub(crate) fn before_ctrl_z(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == CTRL_Z).next().unwrap_or_default()
}

/// Cuts off Ctrl-Z and padding. Inside a string, Ctrl-Z is the control code that sets a window, and stays.
fn before_end_of_listing(bytes: &[u8]) -> &[u8] {
    let mut quoted = false;
    let end = (0..bytes.len()).find(|&index| {
        let rest = &bytes[index + 1..];
        match bytes[index] {
            b'"' => quoted = !quoted,
            // A string runs on over a line end, unless a new line of BASIC comes next.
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

fn is_likely_in_listing(character: char) -> bool {
    matches!(character, '\0'..='\u{17F}' | '\u{2000}'..='\u{2BFF}')
        || charset::from_unicode(character).is_some()
}

/// Whether Windows-1252's curly quotes or no-break space stand outside strings and comments, where a CPC keeps
/// none of its own characters.
fn has_typography_in_code(bytes: &[u8]) -> bool {
    bytes.split(|byte| b"\r\n".contains(byte)).any(|row| {
        let comment = row.windows(3).position(|word| word.eq_ignore_ascii_case(b"REM")).unwrap_or(row.len());
        let mut code = row[..comment].iter().take_while(|byte| !b"\"'".contains(byte));
        code.any(|byte| matches!(byte, 0x91..=0x94 | 0xA0))
    })
}

/// Whether the bytes above 127 mostly touch words, as accented letters do and the CPC's graphics do not.
fn has_accented_words(bytes: &[u8]) -> bool {
    let (mut in_words, mut elsewhere) = (0, 0);
    for (index, &[before, byte]) in bytes.array_windows().enumerate() {
        let neighbours = [before, bytes.get(index + 2).copied().unwrap_or(0)];
        let touches_word = neighbours.iter().any(u8::is_ascii_alphabetic);
        match byte {
            // The pound sign has the same code in both sets.
            ..0x80 | 0xA3 => {}
            0x91..=0x94 | 0xC0.. if touches_word && !neighbours.contains(&byte) => in_words += 1,
            // In French, "à" is a word by itself.
            0xE0 if neighbours == *b"  " => {}
            _ => elsewhere += 1,
        }
    }
    in_words > 2 * elsewhere
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_the_same_however_it_was_saved() {
        let text = "“café” £1\nb c\n";
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let files: [Vec<u8>; 6] = [
            format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into_bytes(),
            [text.replace('\n', "\r").as_bytes(), b"\x1A\xE5\xE5"].concat(),
            b"\x93caf\xE9\x94 \xA31\r\nb\xA0c\r\n".to_vec(),
            wide(&format!("\u{FEFF}{text}\x1Ajunk"), u16::to_le_bytes),
            wide(text, u16::to_le_bytes),
            wide(text, u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(decode_text(&file), text, "{file:?}");
        }
    }

    #[test]
    fn data_that_a_program_may_have_written_is_not_decoded() {
        for file in [&b"\xC2\xA3\r\n\x1A"[..], b"\xFF\xFEab\x1A", b"\x01\0\x02\0", b"\x8F\x8F\n"] {
            assert_eq!(decode_data(file), None, "{file:?}");
        }
    }
}

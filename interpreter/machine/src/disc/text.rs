//! Text files, whether a CPC wrote them or a modern editor.

use crate::charset;

/// Ctrl-Z, which ends every text file that a CPC writes.
pub(super) const END_MARK: u8 = 0x1A;

/// The file's text in CPC characters, with CR LF line ends, up to its end mark.
pub(super) fn decode(stored: &[u8]) -> Vec<u8> {
    let characters = match stored {
        [0xEF, 0xBB, 0xBF, rest @ ..] => from_unicode(&String::from_utf8_lossy(rest)),
        [0xFF, 0xFE, rest @ ..] if !has_cpc_end(stored) => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] if !has_cpc_end(stored) => from_utf16(rest, u16::from_be_bytes),
        // A program may have written any byte, a lone line feed included.
        _ if stored.contains(&END_MARK) => return before_end_mark(stored).to_vec(),
        _ => str::from_utf8(stored).map_or_else(|_| stored.to_vec(), from_unicode),
    };
    with_cpc_line_ends(before_end_mark(&characters))
}

/// Tells a CPC's file that happens to start like UTF-16, which would have zeros among its bytes.
fn has_cpc_end(stored: &[u8]) -> bool {
    stored.contains(&END_MARK) && !before_end_mark(stored).contains(&0)
}

fn before_end_mark(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == END_MARK).next().unwrap_or_default()
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    from_unicode(&String::from_utf16_lossy(&units))
}

fn from_unicode(text: &str) -> Vec<u8> {
    let convert = |character: char| match character {
        '\0'..='\x7F' => character as u8,
        _ => charset::from_unicode(character).unwrap_or(b'?'),
    };
    text.chars().map(convert).collect()
}

fn with_cpc_line_ends(text: &[u8]) -> Vec<u8> {
    let mut result = Vec::with_capacity(text.len());
    for &byte in text {
        if byte == b'\n' && result.last() != Some(&b'\r') {
            result.push(b'\r');
        }
        result.push(byte);
    }
    result
}

//! Undoes what terminals and other people's converters do to a listing's characters.

use locobas_machine::charset;

/// Some converters write a code from 0 to 31, or from 128 to 159, as the letter this far above it.
const STAND_IN_OFFSET: u32 = 0x100;

pub(super) fn undo(text: String) -> String {
    resolve_stand_ins(resolve_latin_codes(without_colours(text)))
}

/// Text copied from a terminal can carry its colour codes. They differ from a string's own control codes in
/// that some come before a line's number.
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
    let resolve = |character| match u8::try_from(character) {
        Ok(code @ b' '..) => charset::to_unicode(code),
        _ => character,
    };
    text.chars().map(resolve).collect()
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

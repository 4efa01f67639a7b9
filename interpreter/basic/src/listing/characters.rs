//! Unicode to the CPC's characters and back, allowing for what word processors do to a listing.

use locobas_machine::charset;

use super::report::Remark;
use super::rows::is_invisible;
use crate::syntax::tokenise::{Context, tokenise};

/// Adds `text` to the line so far. Returns the first thing worth a warning.
pub(super) fn append(line: &mut Vec<u8>, text: &str) -> Option<Remark> {
    // Curly quotes inside a string are its text only if the straight ones pair up without them.
    let straight_quotes_pair = text.matches('"').count() % 2 == usize::from(context(line) == Context::Quotes);
    let mut opened_by_curly = false;
    let mut remark = None;
    for character in text.chars().filter(|&character| !is_invisible(character)) {
        let exact = match character {
            ..='\x7F' => Some(character as u8),
            _ => charset::from_unicode(character).filter(|&code| code < b' '),
        };
        match exact {
            Some(0) => remark = remark.or(Some(Remark::ZeroByte)),
            // SAVE with ,A writes a carriage return after a line feed, and LOAD takes it off again.
            Some(b'\r') if character == '\r' && line.ends_with(b"\n") => {}
            Some(byte) => {
                opened_by_curly &= byte != b'"';
                line.push(byte);
            }
            None => {
                // Finding the context means tokenising the line again, and only these depend on it.
                let matters = is_curly_quote(character) || operator(character).is_some();
                let context = if matters { context(line) } else { Context::Code };
                let is_text = context == Context::Quotes && straight_quotes_pair && !opened_by_curly;
                if is_curly_quote(character) && !is_text {
                    opened_by_curly = context != Context::Quotes;
                    line.push(b'"');
                } else {
                    let found = append_character(line, character, context);
                    remark = remark.or(found);
                }
            }
        }
    }
    remark
}

fn append_character(line: &mut Vec<u8>, character: char, context: Context) -> Option<Remark> {
    let operator = operator(character).filter(|_| context == Context::Code);
    if let Some(plain) = operator.or(typography(character)) {
        line.extend(plain.bytes());
    } else if let Some(byte) = charset::from_unicode(character).or(look_alike(character)) {
        line.push(byte);
    } else {
        let ascii = deunicode::deunicode_char(character).unwrap_or("?");
        let replacement = ascii.replace('"', "'").replace(|letter: char| letter.is_control(), " ");
        line.extend(replacement.bytes());
        return Some(Remark::Transliterated { original: character, replacement });
    }
    None
}

/// What the next character of the line would be part of.
pub(super) fn context(line: &[u8]) -> Context {
    tokenise(line).map_or(Context::Code, |line| line.ends_in)
}

fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‟' | '″' | '＂')
}

/// What was typed before a word processor improved it.
fn typography(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | '′' => "'",
        '‐' | '‑' | '‒' | '–' | '—' | '−' => "-",
        '…' => "...",
        'ﬀ' | 'ﬁ' | 'ﬂ' | 'ﬃ' | 'ﬄ' => return deunicode::deunicode_char(character),
        _ if character.is_whitespace() => " ",
        _ => return None,
    })
}

/// How printed listings show operators.
fn operator(character: char) -> Option<&'static str> {
    Some(match character {
        '×' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "<>",
        '¦' => "|",
        _ => return None,
    })
}

/// Commoner forms of characters that the CPC has. It draws `^` as an arrow.
fn look_alike(character: char) -> Option<u8> {
    charset::from_unicode(match character {
        '↑' => '^',
        '↓' => '⭣',
        '←' => '⭠',
        '→' => '⭢',
        'µ' => 'μ',
        // What its © looks like to a program that takes the bytes for Latin-1.
        '¤' => '©',
        _ => return None,
    })
}

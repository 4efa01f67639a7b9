//! Host text as CPC key codes: scripted keys and direct commands.

use anyhow::{Context, bail};
use locobas_basic::Listing;
use locobas_machine::charset;

/// The code of the RETURN key.
pub const ENTER: u8 = b'\r';

/// The keys that `--keys` spells, with its escapes `\r`, `\\` and `\xNN`.
pub fn keys(text: &str) -> anyhow::Result<Vec<u8>> {
    let mut codes = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (typed, length) = match rest.as_bytes() {
            [b'\\', b'r' | b'n', ..] | [b'\r', b'\n', ..] => (vec![ENTER], 2),
            [b'\\', b'\\', ..] => (vec![b'\\'], 2),
            [b'\\', b'x', ..] => {
                let digits = rest.get(2..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
                (vec![u8::from_str_radix(digits.context("\\x needs two hexadecimal digits")?, 16)?], 4)
            }
            [b'\\', ..] => bail!("a backslash starts \\r, \\\\ or \\xNN"),
            _ => (required_keys(first)?, first.len_utf8()),
        };
        codes.extend(typed);
        rest = &rest[length..];
    }
    Ok(codes)
}

/// A line for the prompt, in the CPC's characters.
pub fn command(text: &str) -> anyhow::Result<Vec<u8>> {
    anyhow::ensure!(!text.contains(['\r', '\n']), "a command is a single line");
    text.chars().try_for_each(|character| required_keys(character).map(drop))?;
    Ok(Listing::encode_line(&text.replace('\t', " ")))
}

/// The keys that type a character. One that a CPC could only approximate is refused.
fn required_keys(character: char) -> anyhow::Result<Vec<u8>> {
    let mut codes = Vec::new();
    let is_faithful = charset::push(&mut codes, if character == '\n' { '\r' } else { character });
    anyhow::ensure!(is_faithful, "a CPC has no character `{character}`");
    Ok(codes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_the_pound_sign_become_codes() {
        assert_eq!(keys(r"a\r\\r\xfC£").unwrap(), b"a\r\\r\xfc\xa3");
    }

    #[test]
    fn what_cannot_be_typed_is_refused() {
        for text in [r"\x1", r"\x+1", r"\x£", r"\q", "\\", "漢"] {
            assert!(keys(text).is_err(), "{text}");
        }
    }
}

//! Text on its way out to a person. Whatever a program or a file name holds, it stays text.

use std::borrow::Cow;

use locobas_machine::charset;

/// The text on one line, with each control character spelt as `\xNN`.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let spell = |c: char| if c.is_control() { format!("\\x{:02X}", u32::from(c)) } else { c.into() };
    text.chars().map(spell).collect()
}

/// A transcript of the screen or the printer, with a Unicode character for each of the CPC's.
pub fn from_transcript(transcript: &[u8]) -> String {
    transcript.iter().map(|&code| if code == b'\n' { '\n' } else { charset::to_unicode(code) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(escape("a\x1b[2J\n\u{9b}£"), "a\\x1B[2J\\x0A\\x9B£");
    }
}

//! Characters that a person types or pastes, as the CPC's.

use locobas_basic::Listing;
use locobas_machine::{Machine, charset, encoding};

/// The most bytes that one paste may have. The longest listing that a CPC can hold is far shorter.
pub const LONGEST_PASTE: usize = 1 << 20;

/// What a dead `^` key composes with the next key, and that key. In BASIC the two mean a power.
const POWERS: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁻⁺âêîôûÂÊÎÔÛĉĝĥĵŝŵŷẑ", "0123456789(-+aeiouAEIOUcghjswyz"];

/// The codes that a typed character stands for. One that the CPC lacks is transliterated.
pub fn codes(character: char) -> Vec<u8> {
    if let Some((_, exponent)) = POWERS[0].chars().zip(POWERS[1].bytes()).find(|&(it, _)| it == character) {
        return vec![b'^', exponent];
    }
    let mut codes = Vec::new();
    charset::push(&mut codes, character);
    codes
}

/// Types text so that each line arrives as it would from a file, followed by Enter. Esc cancels what is left.
/// Returns false, having typed nothing, if the text is longer than [`LONGEST_PASTE`].
pub fn paste(text: &str, machine: &mut Machine) -> bool {
    if text.len() > LONGEST_PASTE {
        return false;
    }
    for (index, line) in encoding::decode_text(text.as_bytes()).split('\n').enumerate() {
        if index > 0 {
            machine.keyboard.paste_line_end();
        }
        let mut codes = Listing::encode_line(line);
        // The prompt drops the space after a line's number, and would not take a tab for it.
        let around_number = codes.iter_mut().take_while(|code| matches!(code, b'0'..=b'9' | b' ' | b'\t'));
        around_number.filter(|code| **code == b'\t').for_each(|code| *code = b' ');
        machine.keyboard.paste(&codes);
    }
    true
}

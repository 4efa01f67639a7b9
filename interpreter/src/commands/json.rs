//! JSON on standard output.

use crate::output;

/// Prints JSON text. It may hold DEL and the C1 controls raw, so they are spelt in JSON's own way here,
/// before [`output::print`] spells them in a way that JSON does not allow.
pub(super) fn print(json: &str) {
    let spell =
        |c: char| if c > '~' && c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    output::print(json.chars().map(spell).collect::<String>());
}

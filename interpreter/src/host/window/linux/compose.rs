//! Dead keys and the Compose key.
//!
//! The usual dead keys are worked out here, so they need no Compose file. BASIC has uses for their signs, so one that
//! does not compose with the next key is typed before it. Any other sequence is looked up in the system's file.

use std::cell::LazyCell;

use kbvm::xkb::Context;
use kbvm::xkb::compose::{ComposeTable, FeedResult, State};
use kbvm::{Keysym, syms};

struct Accent {
    dead_key: Keysym,
    sign: char,
    /// The letters that take the accent, and the same letters with it.
    letters: [&'static str; 2],
}

const ACCENTS: [Accent; 5] = [
    // In BASIC this is a power, whatever follows it.
    Accent { dead_key: syms::dead_circumflex, sign: '^', letters: ["", ""] },
    Accent { dead_key: syms::dead_acute, sign: '\'', letters: ["aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ"] },
    Accent { dead_key: syms::dead_grave, sign: '`', letters: ["aeiouAEIOU", "àèìòùÀÈÌÒÙ"] },
    Accent { dead_key: syms::dead_diaeresis, sign: '"', letters: ["aeiouyAEIOU", "äëïöüÿÄËÏÖÜ"] },
    Accent { dead_key: syms::dead_tilde, sign: '~', letters: ["anoANO", "ãñõÃÑÕ"] },
];

/// What a press of a key comes to.
#[derive(Debug, PartialEq)]
pub(super) enum Typed {
    /// The key acts as itself, after the sign of any dead key that came before it.
    Itself { after: Option<char> },
    /// The key is part of a sequence, which types this text. That is empty until the sequence ends.
    Text(String),
}

pub(super) struct Composer {
    accent: Option<&'static Accent>,
    /// The file has thousands of lines, and most users never need it.
    table: LazyCell<Option<ComposeTable>>,
    sequence: Option<State>,
}

impl Default for Composer {
    fn default() -> Self {
        Self { accent: None, table: LazyCell::new(system_table), sequence: None }
    }
}

impl Composer {
    /// Takes a key that is no modifier, with the character that it would type alone.
    pub(super) fn press(&mut self, keysym: Keysym, character: Option<char>) -> Typed {
        if let Some(typed) = self.follow_sequence(keysym) {
            return typed;
        }
        let next = ACCENTS.iter().find(|accent| accent.dead_key == keysym);
        let Some(Accent { dead_key, sign, letters: [plain, accented] }) = self.accent.take() else {
            self.accent = next;
            return if next.is_some() { Typed::Text(String::new()) } else { Typed::Itself { after: None } };
        };
        let letter = plain.chars().zip(accented.chars()).find(|&(plain, _)| Some(plain) == character);
        match letter {
            Some((_, accented)) => Typed::Text(accented.into()),
            None if keysym == *dead_key || character == Some(' ') => Typed::Text(sign.to_string()),
            None if keysym == syms::BackSpace => Typed::Text(String::new()),
            None if next.is_some() => {
                self.accent = next;
                Typed::Text(sign.to_string())
            }
            None => Typed::Itself { after: (keysym != syms::Escape).then_some(*sign) },
        }
    }

    /// `None` if the key is no part of one of the system's sequences.
    fn follow_sequence(&mut self, keysym: Keysym) -> Option<Typed> {
        let is_rare_dead_key = keysym.name().is_some_and(|name| name.starts_with("dead_"))
            && ACCENTS.iter().all(|accent| accent.dead_key != keysym);
        if self.sequence.is_none() && keysym != syms::Multi_key && !is_rare_dead_key {
            return None;
        }
        let table = self.table.as_ref()?;
        let mut sequence = self.sequence.take().unwrap_or_else(|| table.create_state());
        match table.feed(&mut sequence, keysym)? {
            FeedResult::Pending => {
                self.sequence = Some(sequence);
                Some(Typed::Text(String::new()))
            }
            FeedResult::Composed { string: Some(text), .. } => Some(Typed::Text(text.into())),
            FeedResult::Composed { keysym, .. } => Some(Typed::Text(keysym?.char()?.into())),
            FeedResult::Aborted => None,
        }
    }
}

fn system_table() -> Option<ComposeTable> {
    let context = Context::default();
    let mut builder = context.compose_table_builder();
    // The files of other locales, such as C, are not in UTF-8.
    if !context.locale().to_uppercase().replace('-', "").contains("UTF8") {
        builder.locale("en_US.UTF-8");
    }
    builder.build(Vec::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A key that acts as itself and types nothing is shown as `#`.
    fn typed(table: fn() -> Option<ComposeTable>, keysyms: &str) -> String {
        let mut composer = Composer { table: LazyCell::new(table), ..Composer::default() };
        let press = |name| {
            let keysym = Keysym::from_str(name).unwrap();
            let character = keysym.char().filter(|it| !it.is_control());
            match composer.press(keysym, character) {
                Typed::Itself { after } => after.into_iter().chain([character.unwrap_or('#')]).collect(),
                Typed::Text(text) => text,
            }
        };
        keysyms.split(' ').map(press).collect()
    }

    #[test]
    fn the_usual_dead_keys_need_no_compose_file() {
        for (keysyms, text) in [
            ("2 dead_circumflex 3 dead_circumflex x dead_circumflex period", "2^3^x^."),
            ("dead_circumflex space dead_circumflex dead_circumflex dead_circumflex e", "^^^e"),
            ("dead_acute e dead_tilde N dead_grave a dead_diaeresis u", "éÑàü"),
            ("dead_diaeresis H dead_acute dead_diaeresis Return", "\"H'\"#"),
            ("dead_circumflex BackSpace a dead_circumflex Escape b", "a#b"),
            ("dead_caron c", "#c"),
        ] {
            assert_eq!(typed(|| None, keysyms), text);
        }
    }

    #[test]
    fn other_sequences_come_from_the_compose_file() {
        let table = || {
            let context = Context::default();
            let mut builder = context.compose_table_builder();
            builder.buffer("<Multi_key> <L> <minus> : \"£\"\n<dead_caron> <c> : ccaron\n");
            builder.build(Vec::new())
        };
        assert_eq!(typed(table, "Multi_key L minus dead_caron c dead_caron x L"), "£čxL");
    }
}

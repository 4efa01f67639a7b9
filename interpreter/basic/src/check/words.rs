//! What a word may have been meant to be: a keyword, several words, a number, or another name.

use std::collections::BTreeMap;

use crate::syntax::keywords::{Keyword, Operator};
use crate::syntax::token::Type;
use crate::syntax::tree::Name;

/// The keywords that stand between two names or numbers.
const INFIXES: [&str; 10] = ["THEN", "GOTO", "GOSUB", "ELSE", "STEP", "TO", "AND", "XOR", "OR", "MOD"];

/// Any two shorter names are near each other.
const SHORTEST_NEAR: usize = 3;

/// No longer name is valid.
const LONGEST_NEAR: usize = 40;

/// A name with its suffix, as a message shows it.
pub(super) fn written(name: &Name) -> String {
    name.letters.to_lowercase().chars().chain(name.suffix.map(Type::suffix)).collect()
}

/// What follows an apostrophe, with double quotes in place of single ones, if it reads as text in single quotes.
pub(super) fn requote(remark: &[u8]) -> Option<Vec<u8>> {
    let (mut text, mut is_open) = (vec![b'"'], true);
    for (index, &byte) in remark.iter().enumerate() {
        let rest = remark[index + 1..].trim_ascii_start().to_ascii_uppercase();
        let closes = rest.first().is_none_or(|next| b";,:)+".contains(next))
            || ["THEN", "ELSE", "GOTO", "OR ", "AND "].iter().any(|word| rest.starts_with(word.as_bytes()));
        let is_quote = byte == b'\'' && (!is_open || closes);
        // A remark that quotes a word, as in `' the 'x'`, has a second opening quote inside the first.
        let opens_inside =
            byte == b'\'' && !is_quote && remark[..index].last().is_none_or(|it| !it.is_ascii_alphanumeric());
        if opens_inside || byte == b'"' && is_open {
            return None;
        }
        is_open ^= is_quote;
        text.push(if is_quote { b'"' } else { byte });
    }
    (!is_open).then_some(text)
}

fn spellings() -> impl Iterator<Item = &'static str> {
    let operators = Operator::ALL.iter().map(|operator| operator.spelling());
    let all = Keyword::ALL.iter().map(|keyword| keyword.spelling()).chain(operators);
    all.filter(|spelling| {
        spelling.starts_with(char::is_alphabetic) && !spelling.contains(' ') && *spelling != "FN"
    })
}

/// The ways to cut a keyword out of a word, as what precedes it, the keyword and what follows it.
pub(super) fn splits(word: &str) -> Vec<[&str; 3]> {
    let capitals = word.to_ascii_uppercase();
    let prefixes = spellings().filter(|keyword| capitals.starts_with(keyword) && *keyword != capitals);
    let mut found: Vec<_> = prefixes.map(|keyword| (0, keyword)).collect();
    found.sort_by_key(|(_, keyword)| std::cmp::Reverse(keyword.len()));
    found.extend(
        INFIXES.iter().filter_map(|&keyword| capitals.match_indices(keyword).find(|(at, _)| *at > 0)),
    );
    let cut = |(at, keyword): (usize, &str)| {
        [&word[..at], &word[at..at + keyword.len()], &word[at + keyword.len()..]]
    };
    found.into_iter().map(cut).collect()
}

/// The keywords that a typo or two would turn into this word, likeliest first.
pub(super) fn near_keywords(word: &str) -> Vec<&'static str> {
    let word = word.to_ascii_uppercase();
    let typos = match word.len() {
        ..2 => return Vec::new(),
        2..6 => 1,
        _ => 2,
    };
    let mut near: Vec<_> = spellings()
        .filter(|keyword| keyword.len().abs_diff(word.len()) <= typos)
        .map(|keyword| (strsim::osa_distance(&word, keyword), keyword))
        .filter(|&(distance, _)| distance <= typos)
        .collect();
    // Anything at all makes sense after REM or DATA.
    near.sort_by_key(|&(distance, keyword)| {
        (distance, matches!(keyword, "REM" | "DATA"), std::cmp::Reverse(keyword.len()))
    });
    near.into_iter().map(|(_, keyword)| keyword).collect()
}

/// The digits that a word looks like. A lone I or l is a common name, unless it touches a number.
pub(super) fn as_digits(word: &str, touches_number: bool) -> Option<String> {
    let digit = |character| match character {
        'O' | 'o' => Some('0'),
        'I' | 'l' => Some('1'),
        _ => Some(character).filter(|character| character.is_ascii_digit() || *character == '.'),
    };
    let digits: String = word.chars().map(digit).collect::<Option<_>>()?;
    (touches_number || word.contains(|c: char| c.is_ascii_digit() || c == 'O' || c == 'o')).then_some(digits)
}

/// Names, found again by any spelling that is one typo away. Two such spellings are the same once a letter
/// is dropped from either or both, so no search is needed.
pub(super) struct NearNames {
    exact: BTreeMap<String, String>,
    shortened: BTreeMap<String, String>,
}

/// Each item is a name in capitals, and the text to show for it.
impl<'a> FromIterator<(&'a str, String)> for NearNames {
    fn from_iter<I: IntoIterator<Item = (&'a str, String)>>(names: I) -> Self {
        let mut near = Self { exact: BTreeMap::new(), shortened: BTreeMap::new() };
        for (letters, shown) in names {
            for short in shortenings(letters) {
                near.shortened.entry(short).or_insert_with(|| shown.clone());
            }
            near.exact.entry(letters.to_owned()).or_insert(shown);
        }
        near
    }
}

impl NearNames {
    pub(super) fn exactly(&self, letters: &str) -> Option<&str> {
        self.exact.get(letters).map(String::as_str)
    }

    pub(super) fn near(&self, letters: &str) -> Option<&str> {
        let shortened = |letters: &str| self.shortened.get(letters).map(String::as_str);
        self.exactly(letters)
            .or_else(|| shortened(letters))
            .or_else(|| shortenings(letters).find_map(|short| self.exactly(&short)))
            .or_else(|| shortenings(letters).find_map(|short| shortened(&short)))
    }
}

fn shortenings(letters: &str) -> impl Iterator<Item = String> {
    let count = if (SHORTEST_NEAR..=LONGEST_NEAR).contains(&letters.len()) { letters.len() } else { 0 };
    (0..count).map(|dropped| [&letters[..dropped], &letters[dropped + 1..]].concat())
}

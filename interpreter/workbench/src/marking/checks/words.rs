//! Checks of the words that a program printed. A word or a number counts only when it is whole.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::text::{as_printed, quote_all};

/// A number, a word, or a sign that is not the punctuation of a sentence.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"-?\d+(\.\d+)?|[a-z]+|[^\s,.:;!?'"]"#).expect("the pattern is well formed")
});

pub(super) struct Phrase {
    text: String,
    words: Vec<String>,
}

impl Phrase {
    pub(super) fn parse(text: &str) -> anyhow::Result<Self> {
        let words = split(&as_printed(text));
        anyhow::ensure!(!words.is_empty(), "`{text}` holds no word");
        Ok(Self { text: text.to_owned(), words })
    }

    /// The index of the word after its first occurrence.
    fn end_in(&self, words: &[String]) -> Option<usize> {
        Some(words.windows(self.words.len()).position(|run| run == self.words)? + self.words.len())
    }
}

fn split(text: &str) -> Vec<String> {
    WORD.find_iter(&text.to_ascii_lowercase()).map(|word| word.as_str().to_owned()).collect()
}

/// Names the first phrase that is not in the text after those before it.
pub(super) fn unsaid(phrases: &[Phrase], text: &str) -> Option<String> {
    let (words, mut start) = (split(text), 0);
    for (index, phrase) in phrases.iter().enumerate() {
        match phrase.end_in(&words[start..]) {
            Some(end) => start += end,
            None if index > 0 && phrase.end_in(&words).is_some() => {
                return Some(format!(
                    "expected {} after {}",
                    quote_all(&phrase.text),
                    quote_all(&phrases[index - 1].text)
                ));
            }
            None => return Some(format!("the program did not print {}", quote_all(&phrase.text))),
        }
    }
    None
}

pub(super) fn said(phrases: &[Phrase], text: &str) -> Option<String> {
    let words = split(text);
    let phrase = phrases.iter().find(|phrase| phrase.end_in(&words).is_some())?;
    Some(format!("the answer has {}", quote_all(&phrase.text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_numbers_count_only_when_whole() {
        let has = |phrase: &str, text| unsaid(&[Phrase::parse(phrase).unwrap()], text).is_none();
        assert!(has("hello ada", "HELLO,  Ada!") && has("is 12", "It is 12.") && has("***", " ***"));
        assert!(!has("12", "120 1.12 -12 12.5") && !has("even", "uneven"));
        assert!(said(&[Phrase::parse("not prime").unwrap()], "It is NOT\nprime").is_some());
    }
}

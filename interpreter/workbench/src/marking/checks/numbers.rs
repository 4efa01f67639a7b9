//! The check of the last numbers that a program printed, whatever words stand around them.

use std::sync::LazyLock;

use anyhow::Context;
use regex_lite::Regex;

/// The significant digits that must agree.
const DIGITS: usize = 6;

const NUMBER: &str = r"-?(\d+(\.\d+)?|\.\d+)(E[-+]?\d+)?";
const NUMBER_WITH_COMMAS: &str = r"-?\d{1,3}(,\d{3})+(\.\d+)?\b";

/// PRINT USING can put commas in a number, and a program can put them between numbers. Both readings are tried.
static READINGS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [NUMBER.to_owned(), format!("{NUMBER_WITH_COMMAS}|{NUMBER}")]
        .map(|pattern| Regex::new(&pattern).expect("the pattern is well formed"))
});

/// Reads numbers with spaces, commas or line ends between them.
pub(super) fn parse(text: &str) -> anyhow::Result<Vec<f64>> {
    let number = |word: &str| {
        let value = word.replace('−', "-").parse().ok().filter(|value: &f64| value.is_finite());
        value.with_context(|| format!("`{word}` is not a number"))
    };
    let mut numbers = Vec::new();
    for word in text.split_whitespace().map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
        anyhow::ensure!(
            word.matches(',').count() != 1 || word.contains('.'),
            "`{word}` could be one number or two: write a number as 1234.5, and put a space between two"
        );
        numbers.extend(word.split(',').map(number).collect::<anyhow::Result<Vec<_>>>()?);
    }
    Ok(numbers)
}

/// The numbers in a text, as they are spelt there.
pub(super) fn find(text: &str) -> Vec<&str> {
    find_with(&READINGS[0], text)
}

fn find_with<'a>(reading: &Regex, text: &'a str) -> Vec<&'a str> {
    let spelling = |found: regex_lite::Match<'a>| match text.as_bytes()[..found.start()].last() {
        // This dash is a hyphen, as in 3-1 or a ruled line, and this dot ends a row of dots or a date's part.
        Some(b'0'..=b'9' | b'-') if found.as_str().starts_with('-') => &found.as_str()[1..],
        Some(b'0'..=b'9' | b'.') => found.as_str().trim_start_matches('.'),
        _ => found.as_str(),
    };
    reading.find_iter(text).map(spelling).collect()
}

pub(super) fn difference(expected: &[f64], text: &str) -> Option<String> {
    let [plain, with_commas] = READINGS.each_ref().map(|reading| {
        let mut found = find_with(reading, text);
        found.split_off(found.len().saturating_sub(expected.len()))
    });
    let is_right = |found: &[&str]| {
        let value = |spelling: &str| spelling.replace(',', "").parse().unwrap_or(f64::NAN);
        found.len() == expected.len()
            && expected.iter().zip(found).all(|(&want, got)| agree(want, value(got)))
    };
    if is_right(&plain) || is_right(&with_commas) {
        return None;
    }
    let expected: Vec<_> = expected.iter().map(f64::to_string).collect();
    let got = if plain.is_empty() { "no number".to_owned() } else { plain.join(" ") };
    Some(format!("expected {}, got {got}", expected.join(" ")))
}

/// Numbers agree if they round alike, or if they are too close for the side of a rounding boundary to matter.
fn agree(want: f64, got: f64) -> bool {
    let rounded = |value: f64| format!("{value:.*e}", DIGITS - 1);
    let scale = if want == 0.0 { 1.0 } else { want.abs() };
    rounded(want) == rounded(got) || (want - got).abs() <= scale * 5e-7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_found_among_words_and_punctuation() {
        let text = "Won 3-1. Total...5 is-6, or .5 or 1.5E+10 on 1.2.1986\n-----7";
        assert_eq!(find(text), ["3", "1", "5", "-6", ".5", "1.5E+10", "1.2", "1986", "7"]);
    }

    #[test]
    fn only_the_last_numbers_count_and_only_to_six_digits() {
        assert_eq!(difference(&[2.0, 0.333333], "Step 1: 2 and 0.333333333."), None);
        assert_eq!(difference(&[0.0], "1.2E-09"), None);
        assert_eq!(difference(&[100_000.0], "100001").unwrap(), "expected 100000, got 100001");
        assert_eq!(difference(&[8.0], "8 and 9").unwrap(), "expected 8, got 9");
        assert_eq!(difference(&[8.0, 8.0], "8").unwrap(), "expected 8 8, got 8");
        assert!(difference(&[6.0], "-6").is_some());
    }

    #[test]
    fn a_comma_may_group_digits_or_part_numbers() {
        assert_eq!(difference(&[1234.5], "£1,234.50"), None);
        assert_eq!(difference(&[100.0, 200.0], "100,200"), None);
    }

    #[test]
    fn an_expected_number_that_could_be_two_is_refused() {
        assert_eq!(parse("1, 2.5\n-3 4,5,6").unwrap(), [1.0, 2.5, -3.0, 4.0, 5.0, 6.0]);
        assert!(parse("2,5").is_err() && parse("eight").is_err() && parse("inf").is_err());
    }
}

//! Checks of text: the whole of it, some lines in it, or a pattern in it.

use anyhow::anyhow;
use locobas_machine::charset;
use regex_lite::{Regex, RegexBuilder};

/// Stands for any one character.
pub(super) const WILDCARD: char = '·';

/// Of a longer line, a message quotes this many characters around the difference.
const LONGEST_QUOTE: usize = 80;

/// Expected text as a CPC would print it, so that `é` and curly quotes mean what they mean in a listing.
pub(super) fn as_printed(text: &str) -> String {
    let mut printed = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii() || character == WILDCARD || character == char::REPLACEMENT_CHARACTER {
            printed.push(character);
        } else {
            let mut codes = Vec::new();
            charset::push(&mut codes, character);
            printed.extend(codes.into_iter().map(charset::to_unicode));
        }
    }
    printed
}

/// Spaces at the end of a line do not count. On a screen, a wildcard also matches a blank cell there.
pub(super) fn difference(expected: &str, actual: &str, is_screen: bool) -> Option<String> {
    let (mut expected, mut actual) = (expected.split('\n'), actual.split('\n'));
    let pairs =
        std::iter::from_fn(|| Some((expected.next(), actual.next())).filter(|pair| *pair != (None, None)));
    pairs.zip(1..).find_map(|(pair, number)| {
        let [want, got]: [Vec<char>; 2] =
            [pair.0, pair.1].map(|line| line.unwrap_or("").trim_end_matches(' ').chars().collect());
        let differs = |&at: &usize| match (want.get(at), got.get(at).or(is_screen.then_some(&' '))) {
            (Some(&want), Some(&got)) => want != got && want != WILDCARD,
            _ => true,
        };
        let place = (0..want.len().max(got.len())).find(differs)?;
        Some(format!("line {number}: expected {}, got {}", quote(&want, place), quote(&got, place)))
    })
}

fn quote(line: &[char], place: usize) -> String {
    let start = if place < LONGEST_QUOTE { 0 } else { place - LONGEST_QUOTE / 2 };
    let text: String = line.iter().skip(start).take(LONGEST_QUOTE).collect();
    let cut = |is_cut| if is_cut { "..." } else { "" };
    format!("{}\"{text}\"{}", cut(start > 0), cut(line.len() > start + LONGEST_QUOTE))
}

/// Names the first of the `pieces` that is not in the text after those before it. Case and spacing do not count.
pub(super) fn missing_piece(pieces: &[String], text: &str) -> Option<String> {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>().to_ascii_lowercase();
    let text = squeeze(text);
    let mut rest = text.as_str();
    for (index, piece) in pieces.iter().enumerate() {
        let wanted = squeeze(piece);
        match rest.split_once(&wanted) {
            Some((_, after)) => rest = after,
            None if index > 0 && text.contains(&wanted) => {
                return Some(format!(
                    "expected {} after {}",
                    quote_all(piece),
                    quote_all(&pieces[index - 1])
                ));
            }
            None => return Some(format!("{} is not in the output", quote_all(piece))),
        }
    }
    None
}

/// Reads a regular expression, in which `^` and `$` match at the ends of each line.
pub(super) fn pattern(text: &str) -> anyhow::Result<Regex> {
    let built = RegexBuilder::new(text).multi_line(true).build();
    built.map_err(|error| anyhow!("{} is not a regular expression: {error}", quote_all(text)))
}

/// PRINT puts a space after a number, so a pattern is also tried without the spaces at the ends of lines.
pub(super) fn missing_pattern(patterns: &[Regex], text: &str) -> Option<String> {
    let trimmed = text.split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n");
    let missing = patterns.iter().find(|pattern| !pattern.is_match(&trimmed) && !pattern.is_match(text))?;
    Some(format!("nothing in the output matches {}", quote_all(missing.as_str())))
}

pub(super) fn quote_all(text: &str) -> String {
    quote(&text.chars().collect::<Vec<_>>(), 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trailing_spaces_and_blank_lines_do_not_count() {
        assert_eq!(difference(" 1\n\nb ", " 1 \n\nb\n \n", false), None);
        assert!(difference("a", "\na", false).is_some());
        assert!(difference("a", "a\n\nb", false).is_some());
    }

    #[test]
    fn a_wildcard_matches_past_the_end_of_a_row_only_on_a_screen() {
        assert_eq!(difference("a· ·", "a£", true), None);
        assert!(difference("a··", "a£", false).is_some());
        assert!(difference("a·", "a£c", true).is_some());
    }

    #[test]
    fn a_long_line_is_quoted_around_its_difference() {
        let start = "x".repeat(500);
        let message = difference(&start, &format!("{start}y{start}"), false).unwrap();
        assert!(message.contains("xyx") && message.len() < 200, "{message}");
    }

    #[test]
    fn pieces_are_found_in_order_whatever_their_case_and_spacing() {
        let pieces = ["Hello, Ada".to_owned(), "score 12".to_owned()];
        assert_eq!(missing_piece(&pieces, "HELLO,ADA!\nYour  score\n 12 \n"), None);
        assert_eq!(
            missing_piece(&pieces, "score 12\nHello, Ada").unwrap(),
            r#"expected "score 12" after "Hello, Ada""#
        );
        assert!(missing_piece(&["a".into(), "a".into()], "a").is_some());
    }

    #[test]
    fn a_pattern_may_ignore_or_expect_the_space_after_a_number() {
        for text in ["^ 8$", "^ 8 $"] {
            assert_eq!(missing_pattern(&[pattern(text).unwrap()], "? 4\n 8 \n"), None);
            assert!(missing_pattern(&[pattern(text).unwrap()], "? 4\n 80 \n").is_some());
        }
    }

    #[test]
    fn expected_text_is_mapped_as_a_listing_is() {
        assert_eq!(as_printed("“café” £·"), "\"cafe\" £·");
    }
}

//! Stored tokens back to text, as LIST shows them.

use super::keywords::Keyword;
use super::token::{Item, Token, code, items, token_at};
use super::tokenise::is_name_character;
use crate::number;

/// Shown for a byte that is no token. A CPC's LIST gives up there; this is a syntax error when run, as the byte is.
const UNKNOWN: &[u8] = b"~";

/// The text of a line's tokens, without its number.
pub(crate) fn list(tokens: &[u8]) -> Vec<u8> {
    Lister::run(tokens, usize::MAX, number::full_text)
}

/// As [`list`], but a real gets more than LIST's nine digits if it needs them to read back the same.
pub(crate) fn list_exactly(tokens: &[u8]) -> Vec<u8> {
    Lister::run(tokens, usize::MAX, exact_text)
}

/// Where, in the text from [`list`], the item that holds the byte at `offset` begins.
pub(crate) fn column(tokens: &[u8], offset: usize) -> usize {
    Lister::run(tokens, offset, number::full_text).len()
}

/// The column in the listed text and the offset in the tokens of each item, and lastly of the line's end.
pub(crate) fn boundaries(tokens: &[u8]) -> Vec<(usize, usize)> {
    let starts = items(tokens).map(|(_, range)| range.start).chain([tokens.len()]);
    let mut boundaries: Vec<_> = starts.map(|offset| (column(tokens, offset), offset)).collect();
    // A hidden colon shares its column with the word after it, and belongs to that word.
    boundaries.dedup_by_key(|&mut (column, _)| column);
    boundaries
}

/// The column and the offset of the item that holds a column of the listed text.
pub(crate) fn item_at_column(tokens: &[u8], column: usize) -> (usize, usize) {
    boundaries(tokens).into_iter().take_while(|&(start, _)| start <= column).last().unwrap_or_default()
}

struct Lister {
    text: Vec<u8>,
    /// The text ends in a word or a number, so another of those needs a space before it.
    in_word: bool,
}

impl Lister {
    /// Lists until the item that holds `stop` is about to appear.
    fn run(tokens: &[u8], stop: usize, real_text: fn(f64) -> Vec<u8>) -> Vec<u8> {
        let mut lister = Self { text: Vec::with_capacity(tokens.len() * 2), in_word: false };
        for (item, range) in items(tokens) {
            let hidden = item == Item::Token(Token::Colon)
                && matches!(token_at(tokens, range.end).0, Token::Apostrophe | Token::Keyword(Keyword::Else));
            if hidden || range.is_empty() {
                continue;
            }
            let start = lister.item(item, &tokens[range.clone()], real_text);
            if range.end > stop {
                lister.text.truncate(start);
                break;
            }
        }
        lister.text
    }

    /// Lists one item, and returns where its text begins.
    fn item(&mut self, item: Item, stored: &[u8], real_text: fn(f64) -> Vec<u8>) -> usize {
        let token = match item {
            Item::Comment(text) => return self.sign(text),
            Item::Verbatim(text) => return self.plain(text),
            Item::Token(token) => token,
        };
        match token {
            Token::Colon => self.sign(b":"),
            Token::Apostrophe => self.sign(b"'"),
            Token::Character(_) | Token::Text(_) => self.plain(stored),
            Token::Variable { name, suffix } => {
                let mut word = unmarked(name);
                word.extend(suffix.map(|suffix| suffix.suffix() as u8));
                self.word(&word)
            }
            Token::Bar(name) => {
                let start = self.sign(&[b"|", &unmarked(name)[..]].concat());
                self.in_word = true;
                start
            }
            Token::Integer(value) => self.word(integer_text(stored[0], value.cast_unsigned()).as_bytes()),
            Token::LineNumber(number) => self.word(number.to_string().as_bytes()),
            Token::Real(value) => self.word(&real_text(value)),
            Token::Keyword(keyword) => {
                let start = self.word(keyword.spelling().as_bytes());
                self.in_word &= keyword != Keyword::Fn;
                start
            }
            Token::Operator(operator) => match operator.spelling().as_bytes() {
                letters @ [b'A'..=b'Z', ..] => self.word(letters),
                sign => self.sign(sign),
            },
            Token::Unknown | Token::EndOfLine => self.sign(UNKNOWN),
        }
    }

    fn sign(&mut self, text: &[u8]) -> usize {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.in_word = false;
        start
    }

    fn word(&mut self, text: &[u8]) -> usize {
        if self.in_word {
            self.text.push(b' ');
        }
        let start = self.sign(text);
        self.in_word = text.last().copied().is_some_and(is_name_character);
        start
    }

    /// Text that was stored as it stood. It is kept apart from a word that it would join.
    fn plain(&mut self, text: &[u8]) -> usize {
        if self.in_word
            && text.first().is_some_and(|&first| is_name_character(first) || b"!$%".contains(&first))
        {
            self.text.push(b' ');
        }
        self.sign(text)
    }
}

fn unmarked(name: &[u8]) -> Vec<u8> {
    name.iter().map(|byte| byte & 0x7F).collect()
}

fn integer_text(kind: u8, value: u16) -> String {
    match kind {
        code::BINARY => format!("&X{value:b}"),
        code::HEX => format!("&{value:X}"),
        _ => value.cast_signed().to_string(),
    }
}

/// The shortest of LIST's text and those of 10 to 12 digits, the most that are read, to give `value` again.
fn exact_text(value: f64) -> Vec<u8> {
    let usual = number::full_text(value);
    let reads_back = |text: &Vec<u8>| number::read(text).is_ok_and(|reading| reading.value == value);
    if reads_back(&usual) {
        return usual;
    }
    let with_digits = |digits: usize| {
        let exponent_form = format!("{value:.*E}", digits - 1);
        match exponent_form.parse::<f64>() {
            Ok(rounded) if (1E-4..1E12).contains(&rounded) => rounded.to_string().into_bytes(),
            _ => exponent_form.into_bytes(),
        }
    };
    (10..=12).map(with_digits).find(reads_back).unwrap_or(usual)
}

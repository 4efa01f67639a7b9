//! Typed text to stored tokens, byte for byte as a CPC does it. Nothing is parsed here: any text will do.

use std::ops::Range;
use std::sync::LazyLock;

use logos::Logos;

use super::keywords::{Keyword, Operator, Trait};
use super::token::{BUFFER_SIZE, code};
use crate::error::ErrorCode;
use crate::number::{self, Radix, ReadFailure};

/// A line's stored form, and what was noticed on the way there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tokenised {
    /// The tokens, with no header and no final zero.
    pub(crate) tokens: Vec<u8>,
    /// How many literals were too large. A CPC prints `Overflow` for each, and stores its text.
    pub(crate) overflows: usize,
    /// The characters above 127 that stood outside strings and comments, where a CPC discards them.
    pub(crate) discarded: Vec<u8>,
    pub(crate) ends_in: Context,
}

/// What a character is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Context {
    #[default]
    Code,
    Quotes,
    Comment,
    /// The unquoted text of `DATA` and its kin.
    Verbatim,
}

/// A line as entered at the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entered<'a> {
    Blank,
    /// A direct command. Digits that are not a line number, such as 0, begin one of these.
    Direct(&'a [u8]),
    /// A line to store. [`Program::enter`](crate::Program::enter) takes the tokens of the text.
    Numbered(u16, &'a [u8]),
}

/// Splits off the line number, and the one space after it that LIST puts back.
pub(crate) fn split_line(text: &[u8]) -> Entered<'_> {
    let text = &text[count(text, is_gap)..];
    match line_number(text) {
        (Some(number), length) => {
            let rest = &text[length..];
            Entered::Numbered(number, rest.strip_prefix(b" ").unwrap_or(rest))
        }
        (None, _) if text.is_empty() => Entered::Blank,
        (None, _) => Entered::Direct(text),
    }
}

/// Tokenises the text of a line, up to any zero byte. The one error is `Line too long`.
pub(crate) fn tokenise(text: &[u8]) -> Result<Tokenised, ErrorCode> {
    let mut rest = &text[..count(text, |byte| byte != 0)];
    let mut tokeniser = Tokeniser::default();
    while !rest.is_empty() {
        rest = &rest[tokeniser.item(rest)..];
        if tokeniser.line.tokens.len() >= BUFFER_SIZE {
            return Err(ErrorCode::LineTooLong);
        }
    }
    Ok(tokeniser.line)
}

/// A stretch of text that is tokenised in one go.
pub(crate) struct Piece {
    pub(crate) text: Range<usize>,
    /// Where the keyword ends, in a piece such as REM that takes the text after it too.
    pub(crate) word_end: usize,
    pub(crate) stored: Range<usize>,
}

/// The tokens of a line, however long it is, and the text that each came from.
pub(crate) fn pieces(text: &[u8]) -> (Vec<u8>, Vec<Piece>) {
    let (mut tokeniser, mut pieces, mut start) = (Tokeniser::default(), Vec::new(), 0);
    while start < text.len() {
        let (rest, stored_before) = (&text[start..], tokeniser.line.tokens.len());
        let end = start + tokeniser.item(rest);
        let is_keyword = tokeniser.line.tokens.get(stored_before).is_some_and(|&token| token >= 0x80);
        let word_end =
            is_keyword.then(|| reserved_word(rest)).flatten().map_or(end, |(_, length)| start + length);
        pieces.push(Piece { text: start..end, word_end, stored: stored_before..tokeniser.line.tokens.len() });
        start = end;
    }
    (tokeniser.line.tokens, pieces)
}

#[derive(Logos, Clone, Copy, Debug)]
#[logos(utf8 = false)]
enum Lexeme {
    /// A name, unless the keyword table says otherwise.
    #[regex(r"[A-Za-z][A-Za-z0-9.]*[%$!]?")]
    Word,
    /// The number reader, which VAL and INPUT share, knows where a number ends.
    #[regex(r"[0-9.]")]
    DecimalStart,
    #[token("&")]
    BasedStart,
    #[regex(r#"(?-u)"[^"]*"?"#)]
    Quoted,
    #[regex(r"\|[A-Za-z0-9.]*")]
    Bar,
    #[token(">", |_| Operator::Greater)]
    #[token("=", |_| Operator::Equal)]
    #[token("<", |_| Operator::Less)]
    #[regex(r">[ \t\n]*=|=[ \t\n]*>", |_| Operator::GreaterOrEqual)]
    #[regex(r"<[ \t\n]*=|=[ \t\n]*<", |_| Operator::LessOrEqual)]
    #[regex(r"<[ \t\n]*>", |_| Operator::NotEqual)]
    #[token("+", |_| Operator::Plus)]
    #[token("-", |_| Operator::Minus)]
    #[token("*", |_| Operator::Multiply)]
    #[token("/", |_| Operator::Divide)]
    #[token("^", |_| Operator::Power)]
    #[token("\\", |_| Operator::IntegerDivide)]
    Sign(Operator),
    #[token(":")]
    Colon,
    #[token("'")]
    Apostrophe,
    #[token("?")]
    Print,
    #[token("#")]
    Hash,
    #[regex(r"[\x01-\x20]")]
    Blank,
    #[regex(r"(?-u)[\x80-\xFF]+")]
    NotAscii,
}

/// What a digit means, which depends on what came before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Digits {
    #[default]
    Number,
    LineNumber,
    /// After a name and a space a digit is stored as text, so `PRINT a 1` is a syntax error.
    Text,
}

#[derive(Default)]
struct Tokeniser {
    line: Tokenised,
    digits: Digits,
}

impl Tokeniser {
    /// Stores the item that `text` starts with, and returns its length.
    fn item(&mut self, text: &[u8]) -> usize {
        let mut lexer = Lexeme::lexer(text);
        let Some(Ok(lexeme)) = lexer.next() else {
            self.punctuation(text[0]);
            return 1;
        };
        let slice = lexer.slice();
        match lexeme {
            Lexeme::Word => match reserved_word(text) {
                Some((token, length)) => return length + self.reserved(token, &text[length..]),
                None => self.variable(slice),
            },
            Lexeme::DecimalStart => match self.digits {
                Digits::Number => return self.number(text),
                Digits::LineNumber => return self.line_reference(text),
                Digits::Text => self.store(slice),
            },
            Lexeme::BasedStart => return self.number(text),
            Lexeme::Quoted => {
                self.store(slice);
                if slice.len() == 1 || !slice.ends_with(b"\"") {
                    self.line.ends_in = Context::Quotes;
                }
            }
            Lexeme::Bar => {
                self.begin(&[b'|', 0]);
                self.name(&slice[1..].to_ascii_uppercase());
            }
            Lexeme::Sign(operator) => self.punctuation(operator.token()),
            Lexeme::Colon => self.begin(&[code::COLON]),
            Lexeme::Apostrophe => {
                self.store(&[code::COLON, code::APOSTROPHE]);
                return 1 + self.comment(&text[1..]);
            }
            Lexeme::Print => self.begin(&[Keyword::Print.token()]),
            Lexeme::Hash => self.begin(slice),
            Lexeme::Blank => self.store(b" "),
            Lexeme::NotAscii => self.line.discarded.extend(slice),
        }
        slice.len()
    }

    fn store(&mut self, bytes: &[u8]) {
        self.line.tokens.extend_from_slice(bytes);
    }

    /// Stores something after which digits are an ordinary number again.
    fn begin(&mut self, bytes: &[u8]) {
        self.store(bytes);
        self.digits = Digits::Number;
    }

    /// Line numbers carry on past punctuation, as in `GOTO 10,20` and `LIST 10-20`.
    fn punctuation(&mut self, byte: u8) {
        self.store(&[byte]);
        if self.digits == Digits::Text {
            self.digits = Digits::Number;
        }
    }

    /// Marks the end with bit 7. With no name at all, the mark lands on the byte before.
    fn name(&mut self, name: &[u8]) {
        self.store(name);
        if let Some(last) = self.line.tokens.last_mut() {
            *last |= 0x80;
        }
    }

    fn variable(&mut self, word: &[u8]) {
        let (kind, name) = match word {
            [name @ .., b'%'] => (code::INTEGER_VARIABLE, name),
            [name @ .., b'$'] => (code::STRING_VARIABLE, name),
            [name @ .., b'!'] => (code::REAL_VARIABLE, name),
            name => (code::PLAIN_VARIABLE, name),
        };
        self.store(&[kind, 0, 0]);
        self.name(name);
        self.digits = Digits::Text;
    }

    /// Stores a keyword or a worded operator, and returns how much of the text `after` it went with it.
    fn reserved(&mut self, token: u8, after: &[u8]) -> usize {
        let keyword = Keyword::from_token(token);
        match keyword {
            Some(Keyword::Else) => self.store(&[code::COLON]),
            Some(keyword) if keyword.is_function() => self.store(&[code::FUNCTION]),
            _ => {}
        }
        self.begin(&[token]);
        match keyword {
            Some(Keyword::Rem) => return self.comment(after),
            Some(keyword) if keyword.has(Trait::Verbatim) => return self.verbatim(after),
            Some(keyword) if keyword.has(Trait::LineNumbers) => self.digits = Digits::LineNumber,
            _ => {}
        }
        0
    }

    fn comment(&mut self, text: &[u8]) -> usize {
        self.store(text);
        self.line.ends_in = Context::Comment;
        text.len()
    }

    fn verbatim(&mut self, text: &[u8]) -> usize {
        let mut quoted = false;
        for (index, &byte) in text.iter().enumerate() {
            quoted ^= byte == b'"';
            match byte {
                _ if quoted => self.store(&[byte]),
                b':' => return index,
                0x80.. => self.line.discarded.push(byte),
                _ => self.store(&[byte.max(b' ')]),
            }
        }
        self.line.ends_in = if quoted { Context::Quotes } else { Context::Verbatim };
        text.len()
    }

    fn line_reference(&mut self, text: &[u8]) -> usize {
        match line_number(text) {
            (Some(number), length) => {
                self.word(code::LINE_NUMBER, number);
                length
            }
            (None, length) => self.unreadable(&text[..length.max(1)]),
        }
    }

    fn number(&mut self, text: &[u8]) -> usize {
        let reading = match number::read(text) {
            Ok(reading) => reading,
            Err(ReadFailure { overflow, length }) => {
                self.line.overflows += usize::from(overflow);
                return self.unreadable(&text[..length]);
            }
        };
        let integer = (reading.value as i16).cast_unsigned();
        match (reading.radix, u8::try_from(integer)) {
            (Radix::Binary, _) => self.word(code::BINARY, integer),
            (Radix::Hex, _) => self.word(code::HEX, integer),
            _ if !reading.integer => {
                self.store(&[code::REAL]);
                self.store(&number::to_bytes(reading.value));
            }
            (_, Ok(digit @ 0..=9)) => self.store(&[code::ZERO + digit]),
            (_, Ok(byte)) => self.store(&[code::BYTE, byte]),
            (_, Err(_)) => self.word(code::DECIMAL, integer),
        }
        reading.length
    }

    fn word(&mut self, kind: u8, value: u16) {
        self.store(&[kind]);
        self.store(&value.to_le_bytes());
    }

    /// Keeps the text of a bad number, which is a syntax error if it is ever reached.
    fn unreadable(&mut self, text: &[u8]) -> usize {
        self.line.tokens.extend(text.iter().map(|&byte| byte.max(b' ')));
        text.len()
    }
}

/// The token and length of the keyword or worded operator that `text` starts with.
///
/// Only the longest spelling that fits is tried. If it runs on into a name, the first word is a variable:
/// that goes even for the `ON` of `ON square GOTO`, which starts like `ON SQ`.
fn reserved_word(text: &[u8]) -> Option<(u8, usize)> {
    static BY_INITIAL: LazyLock<[Vec<(u8, &str)>; 256]> = LazyLock::new(|| {
        let keywords = Keyword::ALL.iter().map(|keyword| (keyword.token(), keyword.spelling()));
        let operators = Operator::ALL.iter().map(|operator| (operator.token(), operator.spelling()));
        let mut words = std::array::from_fn(|_| Vec::new());
        keywords.chain(operators).for_each(|word| words[usize::from(word.1.as_bytes()[0])].push(word));
        words
    });
    let (token, length) = BY_INITIAL[usize::from(text.first()?.to_ascii_uppercase())]
        .iter()
        .filter_map(|&(token, spelling)| Some((token, spelt_length(text, spelling.as_bytes())?)))
        .max_by_key(|&(_, length)| length)?;
    let runs_on =
        is_name_character(text[length - 1]) && text.get(length).copied().is_some_and(is_name_character);
    (!runs_on || token == Keyword::Fn.token()).then_some((token, length))
}

/// How much of `text` spells the word. A space in the spelling, and the place after `GO`, take any gap or none.
fn spelt_length(text: &[u8], spelling: &[u8]) -> Option<usize> {
    let mut length = 0;
    for (index, letter) in spelling.iter().enumerate() {
        if *letter == b' ' || spelling[..index].ends_with(b"GO") {
            length += count(&text[length..], is_gap);
        }
        if *letter != b' ' {
            text.get(length).filter(|typed| typed.eq_ignore_ascii_case(letter))?;
            length += 1;
        }
    }
    Some(length)
}

/// The value of the leading digits, if it is from 1 to 65535, and how many there are.
fn line_number(text: &[u8]) -> (Option<u16>, usize) {
    let length = count(text, |byte| byte.is_ascii_digit());
    let append = |number: u16, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    (text[..length].iter().try_fold(0, append).filter(|&number| number != 0), length)
}

/// Whether a name may go on with this character.
pub(crate) fn is_name_character(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.'
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

fn count(text: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| wanted(byte)).count()
}

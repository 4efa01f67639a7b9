//! Guesses at what a broken statement was meant to be. Each is one change to the listed text of its line.

use std::ops::Range;

use super::dialects;
use super::finding::{FindingKind, RawFinding};
use super::spans::Span;
use super::words::{as_digits, near_keywords, requote, splits};
use crate::syntax::list::{column, item_at_column};
use crate::syntax::parse::capitals;
use crate::syntax::scan::{BEFORE_PROGRAM, LINE_STEP, Tokens};
use crate::syntax::token::Token;
use crate::syntax::tokenise::is_name_character;
use crate::syntax::tree::Position;

/// Where the tokens of a program's only line begin.
pub(super) const FIRST_TOKEN: Position = BEFORE_PROGRAM + LINE_STEP;

/// Operators of other languages, and BASIC's own.
const FOREIGN_OPERATORS: [(&str, &str); 6] =
    [("==", "="), ("!=", "<>"), ("><", "<>"), ("&&", " AND "), ("||", " OR "), ("**", "^")];

pub(super) struct Guess {
    pub(super) kind: FindingKind,
    pub(super) columns: Range<usize>,
    pub(super) replacement: Vec<u8>,
}

/// The guesses for a statement that stops making sense at `flaw`, likeliest first, each with the token that it blames.
///
/// `code` holds a program of one line, whose `tokens` list as `text`.
pub(super) fn guesses(
    code: Tokens<'_>,
    tokens: &[u8],
    text: &[u8],
    span: Span,
    flaw: Position,
) -> Vec<(Position, Guess)> {
    let [start, end] = [span.at, span.end].map(|at| column(tokens, usize::from(at - FIRST_TOKEN)));
    let signs = [operator(text, start..end), update(text, start..end), single_quotes(text, start..end)];
    let blame =
        |guess: Guess| (FIRST_TOKEN + item_at_column(tokens, guess.columns.start).1 as Position, guess);
    signs.into_iter().flatten().map(blame).chain(of_names(code, tokens, text, span, flaw)).collect()
}

/// The columns of a statement that are outside its strings.
fn unquoted(text: &[u8], columns: Range<usize>) -> impl Iterator<Item = usize> {
    let mut is_quoted = false;
    columns.filter(move |&column| {
        is_quoted ^= text[column] == b'"';
        !is_quoted
    })
}

fn operator(text: &[u8], columns: Range<usize>) -> Option<Guess> {
    unquoted(text, columns).find_map(|start| {
        let (foreign, own) =
            FOREIGN_OPERATORS.iter().find(|(foreign, _)| text[start..].starts_with(foreign.as_bytes()))?;
        let end = start + foreign.len();
        // Spaces are added only where there are none.
        let own = if text[..start].ends_with(b" ") { own.trim_start() } else { own };
        let own = if text[end..].starts_with(b" ") { own.trim_end() } else { own };
        Some(Guess { kind: FindingKind::ForeignOperator, columns: start..end, replacement: own.into() })
    })
}

/// `n+=1` and `n++`.
fn update(text: &[u8], columns: Range<usize>) -> Option<Guess> {
    let statement =
        text[columns.clone()].strip_suffix(b":").unwrap_or(&text[columns.clone()]).trim_ascii_end();
    let length =
        statement.iter().take_while(|&&byte| is_name_character(byte) || b"%!$ ".contains(&byte)).count();
    let (name, rest) = (statement[..length].trim_ascii(), &statement[length..]);
    let (sign, value): (u8, &[u8]) = match *rest {
        [sign @ (b'+' | b'-'), again] if again == sign => (sign, b"1"),
        [sign @ (b'+' | b'-' | b'*' | b'/'), b'=', ref value @ ..] => (sign, value.trim_ascii()),
        _ => return None,
    };
    let is_simple = sign == b'+' || value.iter().all(|&byte| is_name_character(byte));
    let value = if is_simple { value.to_vec() } else { [b"(", value, b")"].concat() };
    let columns = columns.start + length..columns.start + statement.len();
    Some(Guess {
        kind: FindingKind::ForeignOperator,
        columns,
        replacement: [b"=", name, &[sign], &value].concat(),
    })
}

fn single_quotes(text: &[u8], columns: Range<usize>) -> Option<Guess> {
    let start = Some(columns.end).filter(|&end| text.get(end) == Some(&b'\''))?;
    Some(Guess {
        kind: FindingKind::SingleQuotes,
        columns: start..text.len(),
        replacement: requote(&text[start + 1..])?,
    })
}

/// The suspects are the statement's first word, and the last two names up to the flaw.
fn of_names(
    code: Tokens<'_>,
    tokens: &[u8],
    text: &[u8],
    span: Span,
    flaw: Position,
) -> Vec<(Position, Guess)> {
    let all = span.tokens(code);
    let is_name = |&index: &usize| matches!(all[index].0, Token::Variable { .. });
    let reach = all.partition_point(|&(_, at)| at <= flaw);
    let near = (1..reach).filter(is_name).rev().take(2);
    let else_if = (1..reach)
        .find(|&index| matches!(all[index].0, Token::Variable { name, .. } if capitals(name) == "ELSEIF"));
    let mut guesses = Vec::new();
    for index in (0..all.len().min(1)).filter(is_name).chain(near).chain(else_if) {
        let at = all[index].1;
        let start = column(tokens, usize::from(at - FIRST_TOKEN));
        let letters = start + text[start..].iter().take_while(|&&byte| is_name_character(byte)).count();
        let end = letters + usize::from(text.get(letters).is_some_and(|byte| b"$%!".contains(byte)));
        let Ok(word) = str::from_utf8(&text[start..end]) else { continue };
        if index == 0 && dialects::advice_for(&word.to_ascii_uppercase()).is_some() {
            return Vec::new();
        }
        // LIST puts a space between a number and a name, so one that was typed proves nothing.
        let touches_number = matches!(
            all[..index].last(),
            Some((Token::Integer(_) | Token::Real(_) | Token::LineNumber(_), _))
        );
        let joined = if touches_number { text[..start].trim_ascii_end().len() } else { start };
        let guess = |kind, start, replacement: String| {
            (at, Guess { kind, columns: start..end, replacement: replacement.into_bytes() })
        };
        let digits =
            as_digits(word, touches_number).map(|digits| guess(FindingKind::LetterForDigit, joined, digits));
        let apart = splits(word)
            .into_iter()
            .map(|parts| guess(FindingKind::JoinedKeyword, start, parts.join(" ").trim().to_owned()));
        let near = near_keywords(word)
            .into_iter()
            .take(4)
            .map(|keyword| guess(FindingKind::MisspeltKeyword, start, keyword.to_owned()));
        guesses.extend(digits);
        if matches!(word.as_bytes(), [.., a, b] if a == b && a.is_ascii_alphabetic()) {
            // PRINTT is more likely a key that bounced than PRINT t.
            guesses.extend(near.chain(apart));
        } else {
            guesses.extend(apart.chain(near));
        }
    }
    guesses
}

/// The finding for a guess that worked, given its kind, its place and the text that it replaced.
pub(super) fn typo((kind, at, word): (FindingKind, Position, String), meant: &str) -> RawFinding {
    let message = match kind {
        FindingKind::JoinedKeyword => {
            format!("{word} is read as one name, since a keyword needs a space after it")
        }
        FindingKind::LetterForDigit if word.contains(['O', 'o']) => {
            "the letter O is typed for the digit 0".to_owned()
        }
        FindingKind::LetterForDigit => "the letter l or I is typed for the digit 1".to_owned(),
        FindingKind::ForeignOperator => format!("BASIC has no {} operator", word.get(..2).unwrap_or(&word)),
        FindingKind::SingleQuotes => "an apostrophe starts a remark, so text needs double quotes".to_owned(),
        _ => format!("{word} is not a keyword"),
    };
    RawFinding::error(kind, at, message).fix(format!("did you mean `{meant}`?"))
}

//! Typos that break a statement. A guess counts only if the compiler accepts the statement it makes.

use std::collections::VecDeque;
use std::ops::Range;

use super::finding::{FindingKind, RawFinding, readable};
use super::spans::{Span, spans};
use super::words::{as_digits, near_keywords, splits};
use crate::compile::{Assumptions, DryRun};
use crate::error::ErrorCode;
use crate::program::Program;
use crate::syntax::list::{column, list};
use crate::syntax::parse::parse;
use crate::syntax::scan::{BEFORE_PROGRAM, LINE_STEP, PROGRAM_START, Tokens};
use crate::syntax::token::Token;
use crate::syntax::tokenise::{is_name_character, tokenise};
use crate::syntax::tree::{Position, Statement, StatementKind as Kind};
use crate::usage::Description;

/// How many guesses are tried for one statement.
const MOST_GUESSES: usize = 40;

/// A longer line is damaged, and not mistyped.
const LONGEST_LINE: usize = 300;

/// Where the tokens of a program's only line begin.
const FIRST_TOKEN: Position = BEFORE_PROGRAM + LINE_STEP;

/// The likely cause of a failure at `offset` in the tokens of a line, and its own offset, if it is a typo.
pub(crate) fn hint(commands: &[Description], tokens: &[u8], offset: usize) -> Option<(usize, String)> {
    let typo = TypoFixer::new(commands).typo_at(tokens, offset)?;
    Some((typo.at.into(), format!("{}; {}", typo.message, typo.fix?)))
}

/// The program with its typos mended, and a finding of each, placed in the original.
pub(super) fn mend(dry_run: &mut DryRun, program: &Program) -> (Program, Vec<RawFinding>) {
    let bytes = dry_run.tokens().0.to_vec();
    let (mut fixer, mut found, mut lines) = (None, Vec::new(), Vec::new());
    let (all, commands) = (spans(Tokens(&bytes)), dry_run.commands().to_vec());
    let mut broken = all.iter().filter(|span| is_worth_mending(dry_run, span)).map(|span| span.at).peekable();
    for line in program.lines() {
        let end = usize::from(PROGRAM_START) + line.end;
        let mut tokens = line.tokens.to_vec();
        if std::iter::from_fn(|| broken.next_if(|&at| usize::from(at) < end)).count() > 0 {
            let start = PROGRAM_START + line.tokens_start() as Position;
            let typos = fixer.get_or_insert_with(|| TypoFixer::new(&commands)).mend_line(&mut tokens);
            found.extend(typos.into_iter().map(|typo| RawFinding { at: start + typo.at, ..typo }));
        }
        lines.push((line.number, tokens));
    }
    if found.is_empty() {
        return (program.clone(), found);
    }
    (Program::from_lines(lines.iter().map(|(number, tokens)| (*number, &tokens[..]))), found)
}

/// Whether it fails for its syntax whenever it is reached. The end of a DEF or an ON may never be read.
fn is_worth_mending(dry_run: &mut DryRun, span: &Span) -> bool {
    let statement = parse(dry_run.tokens().0, span.at);
    !span.passed_over
        && !matches!(statement.kind, Ok(Kind::Definition(_) | Kind::On { .. }))
        && flaw(dry_run, &statement).is_some()
}

/// Where a statement stops making sense, whatever the rest of the program holds.
fn flaw(dry_run: &mut DryRun, statement: &Statement) -> Option<Position> {
    let errors = dry_run.errors(statement, &Assumptions::default());
    let last = errors.last()?;
    if matches!(last.0.code, ErrorCode::SyntaxError | ErrorCode::OperandMissing) {
        return last.0.at;
    }
    // Another kind of error may have come first.
    match statement.kind {
        Ok(Kind::If(_, then)) => then.err().map(|missing| missing.at),
        _ => Some(statement.end).filter(|&end| !dry_run.tokens().ends_statement(end)),
    }
}

/// One change to the listed text of a line.
#[derive(Clone)]
struct Guess {
    kind: FindingKind,
    columns: Range<usize>,
    replacement: String,
}

/// Tries guesses on one line at a time.
pub(super) struct TypoFixer {
    dry_run: DryRun,
}

impl TypoFixer {
    pub(super) fn new(commands: &[Description]) -> Self {
        Self { dry_run: DryRun::new(commands) }
    }

    /// The typo in the statement that holds `offset`.
    pub(super) fn typo_at(&mut self, tokens: &[u8], offset: usize) -> Option<RawFinding> {
        let index =
            self.load(tokens).iter().rposition(|span| usize::from(span.at - FIRST_TOKEN) <= offset)?;
        self.mend_statement(tokens, index).map(|(_, typo)| typo)
    }

    /// Each finding is placed by its offset in the tokens as they were.
    fn mend_line(&mut self, tokens: &mut Vec<u8>) -> Vec<RawFinding> {
        let original = self.load(tokens);
        let (mut typos, mut index, mut spans) = (Vec::new(), 0, original.clone());
        while let Some(span) = spans.get(index) {
            if is_worth_mending(&mut self.dry_run, span) {
                if let Some((mended, typo)) = self.mend_statement(tokens, index) {
                    // Mending can only cut a statement in two, so count from the end of the line.
                    let was = original[original.len().saturating_sub(spans.len() - index)];
                    let at = (was.at + typo.at - (span.at - FIRST_TOKEN)).min(was.end - 1) - FIRST_TOKEN;
                    typos.push(RawFinding { at, ..typo });
                    *tokens = mended;
                }
                spans = self.load(tokens);
            }
            index += 1;
        }
        typos
    }

    /// Makes a program of the line, and gives its statements.
    fn load(&mut self, tokens: &[u8]) -> Vec<Span> {
        if tokens.len() > LONGEST_LINE || self.dry_run.load(&Program::from_lines([(1, tokens)])).is_err() {
            return Vec::new();
        }
        let mut spans = spans(self.dry_run.tokens());
        spans.retain(|span| usize::from(span.end - FIRST_TOKEN) <= tokens.len());
        spans
    }

    /// Looks for the fewest changes that mend the statement with this index. The finding tells of the first.
    fn mend_statement(&mut self, original: &[u8], index: usize) -> Option<(Vec<u8>, RawFinding)> {
        let mut pending = VecDeque::from([(original.to_vec(), None::<(FindingKind, Position, String)>)]);
        for _ in 0..=MOST_GUESSES {
            let (tokens, first) = pending.pop_front()?;
            let spans = self.load(&tokens);
            let Some(&span) = spans.get(index) else { continue };
            let (statement, text) = (parse(self.dry_run.tokens().0, span.at), list(&tokens));
            let Some(flaw) = flaw(&mut self.dry_run, &statement) else {
                let branch = spans.get(index + 1).filter(|next| next.condition == Some(index));
                let [start, end] = [span.at, branch.unwrap_or(&span).end]
                    .map(|at| column(&tokens, usize::from(at - FIRST_TOKEN)));
                let meant = readable(&text[start..end]);
                return Some((tokens, typo(first?, meant.trim_end_matches([' ', ':']))));
            };
            for (at, guess) in self.guesses(&tokens, &text, span, flaw) {
                let mut changed = text.clone();
                let word: Vec<u8> = changed.splice(guess.columns, guess.replacement.bytes()).collect();
                if let Ok(mended) = tokenise(&changed) {
                    let first =
                        first.clone().unwrap_or((guess.kind, at - FIRST_TOKEN, readable(word.trim_ascii())));
                    pending.push_back((mended.tokens, Some(first)));
                }
            }
        }
        None
    }

    /// The suspects are the statement's first word, and the last two names up to the flaw.
    fn guesses(&self, tokens: &[u8], text: &[u8], span: Span, flaw: Position) -> Vec<(Position, Guess)> {
        let code = self.dry_run.tokens();
        let all = span.tokens(code);
        let is_name = |&index: &usize| matches!(all[index].0, Token::Variable { .. });
        let reach = all.partition_point(|&(_, at)| at <= flaw);
        let near = (1..reach).filter(is_name).rev().take(2);
        let mut guesses = Vec::new();
        for index in (0..all.len().min(1)).filter(is_name).chain(near) {
            let at = all[index].1;
            let start = column(tokens, usize::from(at - FIRST_TOKEN));
            let letters = start + text[start..].iter().take_while(|&&byte| is_name_character(byte)).count();
            let end = letters + usize::from(text.get(letters).is_some_and(|byte| b"$%!".contains(byte)));
            let Ok(word) = str::from_utf8(&text[start..end]) else { continue };
            // LIST puts a space between a number and a name, so one that was typed proves nothing.
            let touches_number = matches!(
                all[..index].last(),
                Some((Token::Integer(_) | Token::Real(_) | Token::LineNumber(_), _))
            );
            let joined = if touches_number { text[..start].trim_ascii_end().len() } else { start };
            let guess = |kind, start, replacement| (at, Guess { kind, columns: start..end, replacement });
            let digits = as_digits(word, touches_number)
                .map(|digits| guess(FindingKind::LetterForDigit, joined, digits));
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
}

fn typo((kind, at, word): (FindingKind, Position, String), meant: &str) -> RawFinding {
    let message = match kind {
        FindingKind::JoinedKeyword => {
            format!("{word} is read as one name, since a keyword needs a space after it")
        }
        FindingKind::LetterForDigit if word.contains(['O', 'o']) => {
            "the letter O is typed for the digit 0".to_owned()
        }
        FindingKind::LetterForDigit => "the letter l or I is typed for the digit 1".to_owned(),
        _ => format!("{word} is not a keyword"),
    };
    RawFinding::error(kind, at, message).fix(format!("did you mean `{meant}`?"))
}

//! Mends typos that break a statement. A guess counts only if the compiler accepts the statement it makes.

use std::collections::VecDeque;
use std::ops::Range;

use super::finding::{FindingKind, RawFinding, readable};
use super::guesses::{FIRST_TOKEN, guesses, typo};
use super::spans::{Span, spans};
use crate::compile::{Assumptions, DryRun};
use crate::error::ErrorCode;
use crate::program::Program;
use crate::syntax::list::{boundaries, column, item_at_column, list};
use crate::syntax::parse::parse;
use crate::syntax::scan::{PROGRAM_START, Tokens};
use crate::syntax::tokenise::tokenise;
use crate::syntax::tree::{Position, Statement, StatementKind as Kind};
use crate::usage::Description;

/// How many guesses are tried for one statement.
const MOST_GUESSES: usize = 40;

/// A longer line is damaged, and not mistyped.
const LONGEST_LINE: usize = 300;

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
            let typos = fixer.get_or_insert_with(|| TypoFixer::new(&commands)).mend_line(&mut tokens, start);
            found.extend(typos);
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

    /// Each finding is placed in the tokens as they were, which stand at `start`.
    fn mend_line(&mut self, tokens: &mut Vec<u8>, start: Position) -> Vec<RawFinding> {
        let unmended = tokens.clone();
        let original = self.load(tokens);
        let (mut typos, mut index, mut spans) = (Vec::new(), 0, original.clone());
        while let Some(span) = spans.get(index) {
            if is_worth_mending(&mut self.dry_run, span) {
                if let Some((mended, typo)) = self.mend_statement(tokens, index) {
                    // Mending can only cut a statement in two, so count from the end of the line.
                    let was = original[original.len().saturating_sub(spans.len() - index)];
                    let at = (was.at + typo.at - (span.at - FIRST_TOKEN)).min(was.end - 1) - FIRST_TOKEN;
                    let typo = RawFinding { at: start + at, ..typo };
                    typos.push(match difference(&unmended, &list(tokens), &list(&mended)) {
                        Some((offsets, text)) => typo.replacing(
                            start + offsets.start as Position..start + offsets.end as Position,
                            &text,
                        ),
                        None => typo,
                    });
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
            for (at, guess) in guesses(self.dry_run.tokens(), &tokens, &text, span, flaw) {
                let mut changed = text.clone();
                let word: Vec<u8> = changed.splice(guess.columns, guess.replacement).collect();
                if let Ok(mended) = tokenise(&changed) {
                    let first =
                        first.clone().unwrap_or((guess.kind, at - FIRST_TOKEN, readable(word.trim_ascii())));
                    pending.push_back((mended.tokens, Some(first)));
                }
            }
        }
        None
    }
}

/// The tokens of `original` that differ between two listings of its line, and the text to put in their place.
///
/// Earlier statements may already have been mended in `before`, so columns are counted from the end of the line.
fn difference(original: &[u8], before: &[u8], after: &[u8]) -> Option<(Range<usize>, String)> {
    let prefix = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let (before, after) = (&before[prefix..], &after[prefix..]);
    let suffix = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    let text = list(original);
    let (start, end) = (text.strip_suffix(before)?.len(), text.len() - suffix);
    let (first_column, first_offset) = item_at_column(original, start.min(text.len().saturating_sub(1)));
    let (last_column, last_offset) =
        boundaries(original).into_iter().find(|&(column, _)| column >= end && column > first_column)?;
    let replacement =
        [&text[first_column..start], &after[..after.len() - suffix], &text[end..last_column]].concat();
    Some((first_offset..last_offset, readable(&replacement)))
}

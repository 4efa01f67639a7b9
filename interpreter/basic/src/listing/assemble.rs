//! Assembles the rows of a file into the lines of a program.

use std::collections::BTreeMap;

use locobas_machine::charset;

use super::Listing;
use super::characters::append;
use super::classify::{StartsWith, tokens_without_spaces};
use super::report::{Cause, Refusal, Remark, Warning};
use super::rows::{LONGEST_ROW, Row, is_blank};
use super::wrapping::{Candidate, Separator, Wrapping};
use crate::program::Program;
use crate::syntax::token::Token;
use crate::syntax::tokenise::{Tokenised, tokenise};

pub(super) fn assemble(rows: &[Row]) -> Result<Listing, Refusal> {
    let mut assembler = Assembler::default();
    match rows.iter().position(|row| row.numbered().is_some()) {
        Some(first) => assembler.read_numbered(rows, first)?,
        None if rows.is_empty() => {}
        None => assembler.read_unnumbered(rows)?,
    }
    let Assembler { lines, mut warnings } = assembler;
    if let Some(row) = rows.first().filter(|_| lines.values().all(|line| line.tokens.is_empty())) {
        return Err(Cause::NotAListing.at(row.number));
    }
    warnings.sort_by_key(|warning| warning.row);
    let stored = lines.iter().filter(|(_, line)| !line.tokens.is_empty());
    Ok(Listing {
        program: Program::from_lines(stored.map(|(&number, line)| (number, &line.tokens[..]))),
        warnings,
    })
}

/// A line whose text is still being gathered.
struct PendingLine {
    row: usize,
    number: u16,
    text: Vec<u8>,
}

impl PendingLine {
    fn tokenised(&self) -> Result<Tokenised, Refusal> {
        tokenise(&self.text).map_err(|_| Cause::LineTooLong.at(self.row))
    }
}

struct StoredLine {
    row: usize,
    tokens: Vec<u8>,
}

#[derive(Default)]
struct Assembler {
    lines: BTreeMap<u16, StoredLine>,
    warnings: Vec<Warning>,
}

impl Assembler {
    /// Reads a file whose first numbered row is at `first`.
    fn read_numbered(&mut self, rows: &[Row], first: usize) -> Result<(), Refusal> {
        let has_statement =
            |row: &Row| row.numbered().is_some_and(|(_, rest)| StartsWith::of(rest).is_statement());
        let is_plain = |row: &Row| row.numbered().is_some() && !row.text.contains('\0');
        if !rows.iter().any(has_statement) && !rows.iter().all(is_plain) {
            return Err(Cause::NotAListing.at(rows
                .iter()
                .find(|row| !is_plain(row))
                .unwrap_or(&rows[0])
                .number));
        }
        let (title, rows) = rows.split_at(first);
        self.skip_title(title)?;
        let wrapping = Wrapping::of(rows);
        let last_numbered = rows.iter().rfind(|row| row.numbered().is_some()).map_or(0, |row| row.number);
        let last_quoted = rows.iter().rfind(|row| row.text.contains('"')).map_or(0, |row| row.number);
        let mut pending = self.begin(&rows[0])?;
        for (index, [above, row]) in rows.array_windows().enumerate() {
            let in_sequence = row.line_number().is_some_and(|number| {
                let next = rows[index + 2..].iter().find_map(Row::line_number);
                pending.number < number && next.is_none_or(|next| number < next || next <= pending.number)
            });
            let may_be_footer = row.number > last_numbered.max(last_quoted);
            match wrapping.separator(&Candidate {
                line: &pending.text,
                above,
                row,
                in_sequence,
                may_be_footer,
            }) {
                Some(separator) => self.join(&mut pending, row, separator)?,
                None if row.numbered().is_some() => {
                    self.store(&pending)?;
                    pending = self.begin(row)?;
                }
                None if is_note(row, row.number > last_numbered) => {
                    self.warn(row.number, None, Remark::Skipped)
                }
                None => return Err(unnumbered(row)),
            }
        }
        self.store(&pending)
    }

    /// Leaves out what stands above the first line, unless it is part of the program.
    fn skip_title(&mut self, title: &[Row]) -> Result<(), Refusal> {
        let is_code = |row: &&Row| match StartsWith::of(row.text) {
            StartsWith::Command => row.text.contains(['"', '=', ',']),
            StartsWith::Assignment => row.text.contains('='),
            _ => has_negative_number(row),
        };
        if let Some(row) = title.iter().find(is_code) {
            return Err(unnumbered(row));
        }
        title.iter().for_each(|row| self.warn(row.number, None, Remark::Skipped));
        Ok(())
    }

    fn read_unnumbered(&mut self, rows: &[Row]) -> Result<(), Refusal> {
        let mut others =
            rows.iter().filter(|row| !StartsWith::of(row.text).is_statement() || row.text.contains('\0'));
        if let Some(row) = others.next().filter(|_| (1 + others.count()) * 4 > rows.len()) {
            return Err(if has_negative_number(row) { Cause::BadLineNumber } else { Cause::NotAListing }
                .at(row.number));
        }
        self.warn(rows[0].number, None, Remark::Numbered);
        let step = if rows.len() * 10 <= usize::from(u16::MAX) { 10 } else { 1 };
        for (index, row) in rows.iter().enumerate() {
            let number =
                u16::try_from((index + 1) * step).map_err(|_| Cause::BadLineNumber.at(row.number))?;
            let mut pending = PendingLine { row: row.number, number, text: Vec::new() };
            self.append(&mut pending, row.number, row.unindented())?;
            if tokens_without_spaces(&pending.tokenised()?.tokens)
                .any(|token| matches!(token, Token::LineNumber(_)))
            {
                return Err(Cause::ReferenceWithoutNumbers.at(row.number));
            }
            self.store(&pending)?;
        }
        Ok(())
    }

    fn begin(&mut self, row: &Row) -> Result<PendingLine, Refusal> {
        let (Some(number), Some((_, rest))) = (row.line_number(), row.numbered()) else {
            return Err(Cause::BadLineNumber.at(row.number));
        };
        let mut pending = PendingLine { row: row.number, number, text: Vec::new() };
        self.append(&mut pending, row.number, rest.strip_prefix(is_blank).unwrap_or(rest))?;
        Ok(pending)
    }

    fn join(&mut self, pending: &mut PendingLine, row: &Row, separator: Separator) -> Result<(), Refusal> {
        self.warn(row.number, Some(pending.number), Remark::Joined(pending.number));
        match separator {
            Separator::Nothing => {}
            Separator::Space if pending.text.ends_with(b" ") => {}
            Separator::Space => pending.text.push(b' '),
            Separator::LineFeed => {
                pending.text.resize(pending.text.len() + 1 + row.gap.min(LONGEST_ROW), b'\n')
            }
        }
        self.append(
            pending,
            row.number,
            if separator == Separator::Space { row.unindented() } else { row.text },
        )
    }

    fn append(&mut self, pending: &mut PendingLine, row: usize, text: &str) -> Result<(), Refusal> {
        if pending.text.len() + text.chars().count() > LONGEST_ROW {
            return Err(Cause::LineTooLong.at(pending.row));
        }
        if let Some(remark) = append(&mut pending.text, text) {
            self.warn(row, Some(pending.number), remark);
        }
        Ok(())
    }

    fn store(&mut self, pending: &PendingLine) -> Result<(), Refusal> {
        let PendingLine { row, number, .. } = *pending;
        let Tokenised { mut tokens, overflows, discarded, .. } = pending.tokenised()?;
        if tokens.trim_ascii().is_empty() {
            tokens.clear();
        }
        let empty = tokens.is_empty().then_some(Remark::Empty(number));
        let earlier = self
            .lines
            .insert(number, StoredLine { row, tokens })
            .filter(|earlier| !earlier.tokens.is_empty());
        let remarks = [
            earlier.map(|earlier| Remark::Repeated { number, earlier_row: earlier.row }),
            empty,
            (overflows > 0).then_some(Remark::Overflow),
            discarded.first().map(|&byte| Remark::Dropped(charset::to_unicode(byte))),
        ];
        remarks.into_iter().flatten().for_each(|remark| self.warn(row, Some(number), remark));
        Ok(())
    }

    fn warn(&mut self, row: usize, line: Option<u16>, remark: Remark) {
        self.warnings.push(Warning { row, line, remark });
    }
}

/// Whether a row with no number can be left out without changing what the program does.
fn is_note(row: &Row, is_below_listing: bool) -> bool {
    let text = row.unindented();
    let is_comment =
        StartsWith::of(text) == StartsWith::Comment || text.starts_with("//") || text.starts_with("# ");
    let is_rule = text.len() > 2 && text.chars().all(|character| "-=*_~` ".contains(character));
    let is_footer = is_below_listing
        && !StartsWith::of(text).is_statement()
        && (row.gap > 0 || !text.contains(['"', '=']));
    is_comment || is_rule || is_prompt(row) || (is_footer && !has_negative_number(row))
}

/// Whether this is one of the words that a capture of the screen has around a listing.
fn is_prompt(row: &Row) -> bool {
    ["Ready", "RUN", "LIST"].iter().any(|word| row.text.trim().eq_ignore_ascii_case(word))
}

fn has_negative_number(row: &Row) -> bool {
    let unsigned = row.unindented().strip_prefix('-').map(|text| Row { text, ..*row });
    unsigned.and_then(|row| row.numbered()).is_some_and(|(_, rest)| StartsWith::of(rest).is_statement())
}

fn unnumbered(row: &Row) -> Refusal {
    if has_negative_number(row) { Cause::BadLineNumber } else { Cause::Unnumbered }.at(row.number)
}

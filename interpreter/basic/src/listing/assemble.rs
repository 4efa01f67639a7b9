//! Assembles the rows of a file into the lines of a program.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use locobas_machine::charset;

use super::Listing;
use super::characters::append_traced;
use super::classify::{StartsWith, tokens_without_spaces};
use super::report::{Cause, Refusal, Remark, Warning};
use super::rows::{LONGEST_ROW, Row, is_blank};
use super::source_map::{TolerantListing, WrittenLine, range_in};
use super::wrapping::{Candidate, Separator, Wrapping};
use crate::program::Program;
use crate::syntax::token::Token;
use crate::syntax::tokenise::{Tokenised, tokenise};

pub(super) fn assemble(rows: &[Row]) -> Result<Listing, Refusal> {
    Assembler::default().read(rows)
}

/// `rows` are slices of `text`.
pub(super) fn assemble_tolerantly(text: &str, rows: &[Row]) -> TolerantListing {
    let mut assembler =
        Assembler { tolerated: Some((text, TolerantListing::default())), ..Assembler::default() };
    let listing = assembler.read(rows).unwrap_or_default();
    let mut read = assembler.tolerated.map(|(_, read)| read).unwrap_or_default();
    read.lines.sort_by_key(|line| line.row);
    TolerantListing {
        listing,
        rows: rows.iter().map(|row| (row.number, range_in(text, row.text))).collect(),
        ..read
    }
}

struct StoredLine {
    row: usize,
    tokens: Vec<u8>,
}

#[derive(Default)]
struct Assembler<'a> {
    lines: BTreeMap<u16, StoredLine>,
    warnings: Vec<Warning>,
    /// For an editor: the whole text, and the record of its lines and refusals.
    tolerated: Option<(&'a str, TolerantListing)>,
}

impl Assembler<'_> {
    fn read(&mut self, rows: &[Row]) -> Result<Listing, Refusal> {
        match rows.iter().position(|row| row.numbered().is_some()) {
            Some(first) => self.read_numbered(rows, first)?,
            None if rows.is_empty() => {}
            None => self.read_unnumbered(rows)?,
        }
        let is_empty = self.tolerated.is_none() && self.lines.values().all(|line| line.tokens.is_empty());
        if let Some(row) = rows.first().filter(|_| is_empty) {
            return Err(Cause::NotAListing.at(row.number));
        }
        self.warnings.sort_by_key(|warning| warning.row);
        let stored = self.lines.iter().filter(|(_, line)| !line.tokens.is_empty());
        Ok(Listing {
            program: Program::from_lines(stored.map(|(&number, line)| (number, &line.tokens[..]))),
            warnings: std::mem::take(&mut self.warnings),
        })
    }

    /// Ends the reading, unless it is for an editor.
    fn refuse(&mut self, refusal: Refusal) -> Result<(), Refusal> {
        let Some((_, read)) = &mut self.tolerated else { return Err(refusal) };
        if read.refusals.last().is_none_or(|last| last.row != refusal.row) {
            read.refusals.push(refusal);
        }
        Ok(())
    }

    /// Refuses a row that has no number. An editor still colours its words.
    fn refuse_unnumbered(&mut self, row: &Row) -> Result<(), Refusal> {
        self.refuse(unnumbered(row))?;
        let line = self.start_line(row, 0, &row.unindented()[..0], row.unindented())?;
        self.store(line)
    }

    /// Reads a file whose first numbered row is at `first`.
    fn read_numbered(&mut self, rows: &[Row], first: usize) -> Result<(), Refusal> {
        let has_statement =
            |row: &Row| row.numbered().is_some_and(|(_, rest)| StartsWith::of(rest).is_statement());
        let is_plain = |row: &Row| row.numbered().is_some() && !row.text.contains('\0');
        if !rows.iter().any(has_statement) && !rows.iter().all(is_plain) {
            self.refuse(
                Cause::NotAListing.at(rows.iter().find(|row| !is_plain(row)).unwrap_or(&rows[0]).number),
            )?;
        }
        let (title, rows) = rows.split_at(first);
        self.skip_title(title)?;
        let wrapping = Wrapping::of(rows);
        let last_numbered = rows.iter().rfind(|row| row.numbered().is_some()).map_or(0, |row| row.number);
        let last_quoted = rows.iter().rfind(|row| row.text.contains('"')).map_or(0, |row| row.number);
        let mut pending = self.begin(&rows[0])?;
        let (mut line_end, mut follows_note) = (OnceCell::new(), false);
        for (index, [above, row]) in rows.array_windows().enumerate() {
            let in_sequence = row.line_number().is_some_and(|number| {
                let next = rows[index + 2..].iter().find_map(Row::line_number);
                pending.number < number && next.is_none_or(|next| number < next || next <= pending.number)
            });
            let may_be_footer = row.number > last_numbered.max(last_quoted);
            match wrapping.separator(&Candidate {
                line: &pending.text,
                line_end: &line_end,
                above,
                row,
                in_sequence,
                may_be_footer,
            }) {
                Some(separator) => self.join(&mut pending, row, separator)?,
                None if row.numbered().is_some() => {
                    self.store(pending)?;
                    pending = self.begin(row)?;
                }
                None if is_note(row, row.number > last_numbered) => {
                    // The rest of a line that has grown too long looks like notes, and may be the whole file.
                    if !std::mem::replace(&mut follows_note, true) && tokenise(&pending.text).is_err() {
                        self.refuse(Cause::LineTooLong.at(pending.row))?;
                    }
                    self.warn(row.number, None, Remark::Skipped);
                    continue;
                }
                None => self.refuse_unnumbered(row)?,
            }
            (line_end, follows_note) = (OnceCell::new(), false);
        }
        self.store(pending)
    }

    /// Leaves out what stands above the first line, unless it is part of the program.
    fn skip_title(&mut self, title: &[Row]) -> Result<(), Refusal> {
        let is_code = |row: &&Row| match StartsWith::of(row.text) {
            StartsWith::Command => row.text.contains(['"', '=', ',']),
            StartsWith::Assignment => row.text.contains('='),
            _ => has_negative_number(row),
        };
        for row in title {
            if is_code(&row) {
                self.refuse_unnumbered(row)?
            } else {
                self.warn(row.number, None, Remark::Skipped)
            }
        }
        Ok(())
    }

    fn read_unnumbered(&mut self, rows: &[Row]) -> Result<(), Refusal> {
        let mut others =
            rows.iter().filter(|row| !StartsWith::of(row.text).is_statement() || row.text.contains('\0'));
        if let Some(row) = others.next().filter(|_| (1 + others.count()) * 4 > rows.len()) {
            self.refuse(
                if has_negative_number(row) { Cause::BadLineNumber } else { Cause::NotAListing }
                    .at(row.number),
            )?;
        }
        self.warn(rows[0].number, None, Remark::Numbered);
        let step = if rows.len() * 10 <= usize::from(u16::MAX) { 10 } else { 1 };
        for (index, row) in rows.iter().enumerate() {
            let number = u16::try_from((index + 1) * step).unwrap_or(0);
            if number == 0 {
                self.refuse(Cause::BadLineNumber.at(row.number))?;
            }
            let pending = self.start_line(row, number, &row.unindented()[..0], row.unindented())?;
            let tokens = tokenise(&pending.text).unwrap_or_default().tokens;
            if tokens_without_spaces(&tokens).any(|token| matches!(token, Token::LineNumber(_))) {
                self.refuse(Cause::ReferenceWithoutNumbers.at(row.number))?;
            }
            self.store(pending)?;
        }
        Ok(())
    }

    fn begin(&mut self, row: &Row) -> Result<WrittenLine, Refusal> {
        let (label, rest) = row.numbered().unwrap_or(row.text.split_at(0));
        if row.line_number().is_none() {
            self.refuse(Cause::BadLineNumber.at(row.number))?;
        }
        self.start_line(
            row,
            row.line_number().unwrap_or(0),
            label,
            rest.strip_prefix(is_blank).unwrap_or(rest),
        )
    }

    fn start_line(
        &mut self,
        row: &Row,
        number: u16,
        label: &str,
        text: &str,
    ) -> Result<WrittenLine, Refusal> {
        let label = self.tolerated.as_ref().map_or(0..0, |(whole, _)| range_in(whole, label));
        let mut line = WrittenLine { row: row.number, number, label, ..WrittenLine::default() };
        self.append(&mut line, row.number, text)?;
        Ok(line)
    }

    fn join(&mut self, pending: &mut WrittenLine, row: &Row, separator: Separator) -> Result<(), Refusal> {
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

    fn append(&mut self, pending: &mut WrittenLine, row: usize, text: &str) -> Result<(), Refusal> {
        let place = self.tolerated.as_ref().map(|(whole, _)| range_in(whole, text));
        if let Some(place) = &place {
            // What joins two rows comes from neither.
            pending.origins.resize(pending.text.len(), place.start..place.start);
            pending.end = place.end;
        }
        if pending.text.len() + text.chars().count() > LONGEST_ROW {
            return self.refuse(Cause::LineTooLong.at(pending.row));
        }
        let remark = append_traced(&mut pending.text, text, |range, length| {
            if let Some(place) = &place {
                pending.origins.resize(length, place.start + range.start..place.start + range.end);
            }
        });
        if let Some(remark) = remark {
            self.warn(row, Some(pending.number), remark);
        }
        Ok(())
    }

    fn store(&mut self, pending: WrittenLine) -> Result<(), Refusal> {
        let (row, number, tokenised) = (pending.row, pending.number, tokenise(&pending.text));
        if let Some((_, read)) = &mut self.tolerated {
            read.lines.push(pending);
        }
        if tokenised.is_err() {
            self.refuse(Cause::LineTooLong.at(row))?;
        }
        if number == 0 {
            return Ok(());
        }
        // In an editor a remark stands in for a line that is too long, so that jumps to it still find it.
        let Tokenised { mut tokens, overflows, discarded, .. } =
            tokenised.or_else(|_| tokenise(b"REM")).unwrap_or_default();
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

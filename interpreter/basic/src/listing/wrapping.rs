//! Finds the rows that continue the line above, in a listing that a printer, a screen or a page has wrapped.

use std::cell::OnceCell;

use super::characters::context;
use super::classify::{EndsWith, StartsWith, splits_keyword};
use super::rows::Row;
use crate::syntax::tokenise::Context;

/// A listing captured from the printer is cut here, though lines added to it since may be longer.
const PRINTER_WIDTH: usize = 132;

/// The widths of the CPC's screen and printer.
const USUAL_MARGINS: [usize; 3] = [40, 80, PRINTER_WIDTH];

/// A shorter row than this did not end because it ran out of room.
const NARROWEST_PAGE: usize = 30;

/// What goes between a line and the row that continues it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// The row was cut at a fixed column, so its indentation is part of the line.
    Nothing,
    Space,
    /// The break is itself a character of a string.
    LineFeed,
}

/// How the file as a whole was wrapped.
pub(super) struct Wrapping {
    /// The width at which rows are cut, or else that of the widest.
    margin: usize,
    /// Rows are cut at the margin, even in the middle of a word.
    cuts_at_margin: bool,
    /// Somewhere a line is broken outside a string, so a break inside one was probably a space too.
    breaks_code: bool,
}

/// A row that may continue the line above, with its surroundings.
pub(super) struct Candidate<'a> {
    /// The line so far.
    pub(super) line: &'a [u8],
    /// How that line ends, once it is known. Many notes may follow one line, and each would tokenise it again.
    pub(super) line_end: &'a OnceCell<(Context, EndsWith)>,
    pub(super) above: &'a Row<'a>,
    pub(super) row: &'a Row<'a>,
    /// The row starts with a number that falls between those of its neighbours.
    pub(super) in_sequence: bool,
    /// From this row on, the file has no line number and no quote.
    pub(super) may_be_footer: bool,
}

impl Candidate<'_> {
    fn line_end(&self) -> (Context, EndsWith) {
        *self.line_end.get_or_init(|| (context(self.line), EndsWith::of(self.line)))
    }
}

impl Wrapping {
    pub(super) fn of(rows: &[Row]) -> Self {
        let listing = &rows[rows.iter().take_while(|row| row.numbered().is_none()).count()..];
        let broken =
            || listing.array_windows().filter(|[_, next]| next.numbered().is_none()).map(|[row, _]| row);
        let cuts_at = |width| broken().filter(|row| row.width() == width).count();
        let widest = listing.iter().map(Row::width).max().unwrap_or(0);
        let margin = if cuts_at(PRINTER_WIDTH) > cuts_at(widest) { PRINTER_WIDTH } else { widest };
        let cuts = cuts_at(margin);
        let all_cut = cuts == broken().count();
        Self {
            margin,
            cuts_at_margin: if USUAL_MARGINS.contains(&margin) { cuts > 0 } else { cuts > 1 && all_cut },
            breaks_code: broken()
                .any(|row| row.numbered().is_some() && row.text.matches('"').count() % 2 == 0),
        }
    }

    /// How the row joins the line above, if it is part of it.
    pub(super) fn separator(&self, candidate: &Candidate) -> Option<Separator> {
        match candidate.row.numbered() {
            Some((_, rest)) => self.separator_before_digits(candidate, rest),
            None => self.separator_before_text(candidate),
        }
    }

    /// A row that starts with digits is a new line, even of nonsense, unless there is good evidence against it.
    fn separator_before_digits(&self, candidate: &Candidate, rest: &str) -> Option<Separator> {
        let starts_with = StartsWith::of(rest);
        if starts_with.is_statement() {
            return None;
        }
        let is_full = candidate.above.width() == self.margin;
        let is_line_like =
            candidate.in_sequence && rest.starts_with(|next: char| next == ':' || next.is_whitespace());
        if is_full && self.cuts_at_margin && !is_line_like {
            return Some(Separator::Nothing);
        }
        let continues = match candidate.line_end().0 {
            Context::Quotes => {
                return (!is_line_like && rest.matches('"').count() % 2 == 1)
                    .then(|| self.separator_in_string(candidate));
            }
            Context::Comment => false,
            _ => !is_line_like && matches!(starts_with, StartsWith::Nothing | StartsWith::Continuation),
        };
        if !continues {
            None
        } else if is_full && USUAL_MARGINS.contains(&self.margin) {
            Some(Separator::Nothing)
        } else if matches!(candidate.line_end().1, EndsWith::Value | EndsWith::Branch) {
            Some(Separator::Space)
        } else {
            rest.starts_with(',').then_some(Separator::Nothing)
        }
    }

    fn separator_before_text(&self, candidate: &Candidate) -> Option<Separator> {
        let text = candidate.row.unindented();
        if self.cuts_at_margin && candidate.above.width() == self.margin {
            return Some(Separator::Nothing);
        }
        let starts_with = StartsWith::of(text);
        let ran_out_of_room = candidate.row.gap == 0 && candidate.above.width() >= NARROWEST_PAGE;
        let continues = match candidate.line_end() {
            (Context::Quotes, _) => {
                return (candidate.row.gap == 0 || !candidate.may_be_footer)
                    .then(|| self.separator_in_string(candidate));
            }
            (Context::Code, _) if splits_keyword(candidate.line, candidate.row.text) => {
                return Some(Separator::Nothing);
            }
            (Context::Verbatim, EndsWith::Value) => starts_with != StartsWith::Command,
            (Context::Comment | Context::Verbatim, _) => ran_out_of_room && !starts_with.is_statement(),
            (_, EndsWith::Statement | EndsWith::Branch) => starts_with.is_statement(),
            (_, EndsWith::Value) => starts_with != StartsWith::Command,
            (_, EndsWith::OptionalValue) => {
                starts_with == StartsWith::Continuation
                    || (ran_out_of_room && starts_with == StartsWith::Prose)
            }
            (_, EndsWith::Complete) => starts_with == StartsWith::Continuation && ran_out_of_room,
        };
        continues.then_some(Separator::Space)
    }

    fn separator_in_string(&self, candidate: &Candidate) -> Separator {
        let was_wrapped = self.breaks_code && candidate.above.width() >= NARROWEST_PAGE;
        if was_wrapped { Separator::Space } else { Separator::LineFeed }
    }
}

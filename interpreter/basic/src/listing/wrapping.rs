//! Finds the rows that carry on the line above, in a listing that a printer, a screen or a page has wrapped.

use super::characters::context;
use super::rows::Row;
use super::shape::{Ending, Opening, splits_keyword};
use crate::syntax::tokenise::Context;

/// A listing captured from the printer is cut here, though lines added to it since may be longer.
const PRINTER_WIDTH: usize = 132;

/// The widths of the CPC's screen and printer.
const USUAL_MARGINS: [usize; 3] = [40, 80, PRINTER_WIDTH];

/// A shorter row than this did not end because it ran out of room.
const NARROWEST_PAGE: usize = 30;

/// What goes between a line and the row that carries it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    /// The row was cut at a fixed column, so its indentation is part of the line.
    Exact,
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

/// A row, and what lies about it.
pub(super) struct Place<'a> {
    /// The line so far.
    pub(super) line: &'a [u8],
    pub(super) above: &'a Row<'a>,
    pub(super) row: &'a Row<'a>,
    /// The row starts with a number that falls between those of its neighbours.
    pub(super) in_sequence: bool,
    /// From this row on, the file has no line number and no quote.
    pub(super) may_be_footer: bool,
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
    pub(super) fn joint(&self, place: &Place) -> Option<Joint> {
        match place.row.numbered() {
            Some((_, rest)) => self.joint_before_digits(place, rest),
            None => self.joint_before_text(place),
        }
    }

    /// A row that starts with digits is a new line, even of nonsense, unless there is good evidence against it.
    fn joint_before_digits(&self, place: &Place, rest: &str) -> Option<Joint> {
        let opening = Opening::of(rest);
        if opening.is_statement() {
            return None;
        }
        let is_full = place.above.width() == self.margin;
        let is_line_like =
            place.in_sequence && rest.starts_with(|next: char| next == ':' || next.is_whitespace());
        if is_full && self.cuts_at_margin && !is_line_like {
            return Some(Joint::Exact);
        }
        let carries_on = match context(place.line) {
            Context::Quotes => {
                return (!is_line_like && rest.matches('"').count() % 2 == 1)
                    .then(|| self.joint_in_string(place));
            }
            Context::Comment => false,
            _ => !is_line_like && matches!(opening, Opening::Nothing | Opening::Sequel),
        };
        if !carries_on {
            None
        } else if is_full && USUAL_MARGINS.contains(&self.margin) {
            Some(Joint::Exact)
        } else if matches!(Ending::of(place.line), Ending::Value | Ending::Branch) {
            Some(Joint::Space)
        } else {
            rest.starts_with(',').then_some(Joint::Exact)
        }
    }

    fn joint_before_text(&self, place: &Place) -> Option<Joint> {
        let text = place.row.unindented();
        if self.cuts_at_margin && place.above.width() == self.margin {
            return Some(Joint::Exact);
        }
        let opening = Opening::of(text);
        let ran_out_of_room = place.row.gap == 0 && place.above.width() >= NARROWEST_PAGE;
        let carries_on = match (context(place.line), Ending::of(place.line)) {
            (Context::Quotes, _) => {
                return (place.row.gap == 0 || !place.may_be_footer).then(|| self.joint_in_string(place));
            }
            (Context::Code, _) if splits_keyword(place.line, place.row.text) => return Some(Joint::Exact),
            (Context::Verbatim, Ending::Value) => opening != Opening::Command,
            (Context::Comment | Context::Verbatim, _) => ran_out_of_room && !opening.is_statement(),
            (_, Ending::Statement | Ending::Branch) => opening.is_statement(),
            (_, Ending::Value) => opening != Opening::Command,
            (_, Ending::OptionalValue) => {
                opening == Opening::Sequel || (ran_out_of_room && opening == Opening::Prose)
            }
            (_, Ending::Complete) => opening == Opening::Sequel && ran_out_of_room,
        };
        carries_on.then_some(Joint::Space)
    }

    fn joint_in_string(&self, place: &Place) -> Joint {
        let was_wrapped = self.breaks_code && place.above.width() >= NARROWEST_PAGE;
        if was_wrapped { Joint::Space } else { Joint::LineFeed }
    }
}

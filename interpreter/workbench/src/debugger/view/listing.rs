//! The pane of the listing.

use std::collections::BTreeSet;

use locobas_basic::inspect::Statement;
use locobas_basic::{Ending, Interpreter, Line, WORDS};
use locobas_machine::charset;

use super::{Area, BLACK, BLUE, CYAN, Cell, GREEN, GREY, RED, Row, View, WHITE, YELLOW, text, wrap};

/// The lines kept in sight on each side of the one that matters, where there is room.
const CONTEXT: usize = 2;

/// The columns of a breakpoint's dot and the current line's arrow.
const GUTTER: usize = 2;

/// What is marked in the listing.
pub(super) struct Marks<'a> {
    pub statement: Option<Statement>,
    pub ending: Option<Ending>,
    pub breakpoints: &'a BTreeSet<u16>,
    /// Whether to scroll to the statement.
    pub follows: bool,
}

impl View {
    pub(super) fn listing(&mut self, interpreter: &Interpreter, marks: &Marks, area: Area) -> Vec<Row> {
        let program = interpreter.program();
        let lines: Vec<Line> = program.lines().collect();
        let digits = lines.iter().map(|line| line.number).max().unwrap_or(0).to_string().len();
        let chosen = self.chosen;
        let draw = |line: &Line| {
            let rows = marked(line, interpreter, marks, digits, area.width);
            if chosen == Some(line.number) {
                rows.into_iter().map(|row| on_blue(row, area.width)).collect()
            } else {
                rows
            }
        };
        let focus = chosen.or(marks.statement.filter(|_| marks.follows).map(|statement| statement.line));
        let Some(focus) = lines.iter().position(|line| Some(line.number) == focus) else {
            self.first_line = self.first_line.min(lines.len().saturating_sub(1));
            return lines[self.first_line..].iter().flat_map(draw).take(area.height).collect();
        };

        let context = CONTEXT.min(area.height / 5);
        let last = (focus + context).min(lines.len() - 1);
        let mut rows_used = 0;
        let fitting = lines[..=last].iter().rev().take_while(|line| {
            rows_used += draw(line).len();
            rows_used <= area.height
        });
        let earliest = (last + 1 - fitting.count()).min(focus);
        self.first_line = self.first_line.min(focus.saturating_sub(context)).max(earliest);

        // One line can be longer than the pane.
        let rows = draw(&lines[focus]);
        let is_marked = |row: &Row| row.iter().any(|cell| !matches!(cell.paper, BLACK | BLUE));
        let overflow = rows.iter().position(is_marked).map_or(0, |row| (row + 1).saturating_sub(area.height));
        lines[self.first_line..].iter().flat_map(draw).skip(overflow).take(area.height).collect()
    }
}

/// A line in its colours, wrapped beside its gutter and its number.
fn marked(line: &Line, interpreter: &Interpreter, marks: &Marks, digits: usize, width: usize) -> Vec<Row> {
    let source: String = line.text().into_iter().map(charset::to_unicode).collect();
    let mut cells = highlighted(&source);
    let current = marks.statement.filter(|statement| statement.line == line.number);
    let (pen, paper) = match marks.ending {
        Some(Ending::Error(_)) => (WHITE, RED),
        Some(_) => (BLACK, CYAN),
        None => (BLACK, YELLOW),
    };
    if let Some(excerpt) = current.and_then(|statement| interpreter.excerpt(statement)) {
        for cell in cells.iter_mut().take(excerpt.columns.end).skip(excerpt.columns.start) {
            (cell.pen, cell.paper) = (pen, paper);
        }
    }
    let number = line.number.to_string();
    let margin = [
        text(if marks.breakpoints.contains(&line.number) { "●" } else { " " }, RED),
        text(if current.is_some() { "→" } else { " " }, paper),
        text(&format!("{number:>digits$} "), if current.is_some() { paper } else { GREY }),
    ];
    let indent = GUTTER + digits + 1;
    let margins = [margin.concat()].into_iter().chain(std::iter::repeat(vec![Cell::blank(BLACK); indent]));
    let rows = wrap(&cells[number.len() + 1..], width.saturating_sub(indent));
    margins.zip(rows).map(|(margin, row)| [margin, row].concat()).collect()
}

fn on_blue(mut row: Row, width: usize) -> Row {
    row.resize(width, Cell::blank(BLACK));
    row.iter_mut().filter(|cell| cell.paper == BLACK).for_each(|cell| cell.paper = BLUE);
    row
}

/// Colours keywords, strings and remarks.
fn highlighted(mut source: &str) -> Row {
    let mut row = Row::new();
    while let Some(first) = source.chars().next() {
        let length = match first {
            '"' => source[1..].find('"').map_or(source.len(), |close| close + 2),
            'A'..='Z' | 'a'..='z' | '|' => {
                let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || ".$".contains(letter);
                source[1..].find(|letter| !is_in_word(letter)).map_or(source.len(), |end| end + 1)
            }
            _ => first.len_utf8(),
        };
        let (item, pen) = match &source[..length] {
            "REM" | "'" => (source, GREY),
            string if first == '"' => (string, GREEN),
            word if first == '|' || first.is_ascii_uppercase() && is_keyword(word) => (word, CYAN),
            other => (other, WHITE),
        };
        row.extend(text(item, pen));
        source = &source[item.len()..];
    }
    row
}

fn is_keyword(word: &str) -> bool {
    WORDS.iter().any(|keyword| keyword.spelling == word)
}

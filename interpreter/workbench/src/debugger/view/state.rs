//! The panes of the variables and of the control stack.

use locobas_basic::Interpreter;
use locobas_basic::inspect::{Assignment, Frame, Opened, Value, Variable};

use super::{Area, BLACK, CYAN, GREEN, GREY, PINK, Row, View, WHITE, YELLOW, coloured, flow, text, wrap};
use crate::debugger::Watch;

/// Simple variables line up on multiples of this many columns.
const COLUMN: usize = 13;
const GAP: usize = 2;

/// The width of an array's columns is found from so many of its elements, and is at most so much.
const SAMPLE: usize = 200;
const WIDEST_ELEMENT: usize = 16;

impl View {
    /// A page of the variables, and whether there are other pages. Those that are watched come first.
    pub(super) fn variables(
        &mut self,
        interpreter: &Interpreter,
        watches: &[Watch],
        area: Area,
    ) -> (Vec<Row>, bool) {
        let is_watched = |variable: &Variable| watches.iter().any(|watch| watch.covers(&variable.name));
        let mut variables = interpreter.variables(|_| true);
        variables.sort_by_key(|variable| !is_watched(variable));
        let (simple, arrays): (Vec<_>, Vec<_>) =
            variables.iter().partition(|variable| variable.sizes.is_empty());
        let fresh = interpreter.assignments();

        let names: Vec<_> = watches.iter().map(Watch::to_string).collect();
        let mut first_rows = Vec::new();
        if !names.is_empty() {
            first_rows = wrap(&text(&format!("watching {}", names.join(", ")), PINK), area.width);
        } else if variables.is_empty() {
            first_rows.push(text("none yet", GREY));
        }
        let items = simple.iter().map(|variable| {
            let mut item = text(&variable.name, if is_watched(variable) { PINK } else { CYAN });
            item.extend(text(" = ", GREY).into_iter().chain(value(variable, 0, 0, &fresh)));
            let padded = (item.len() + GAP).next_multiple_of(COLUMN) - GAP;
            item.extend(text(&" ".repeat(padded.min(area.width).saturating_sub(item.len())), BLACK));
            item
        });
        first_rows.extend(flow(items, GAP, area.width));

        let rows = first_rows.into_iter().chain(arrays.iter().flat_map(|it| array(it, &fresh, area.width)));
        let mut rows: Vec<Row> = rows.take((self.page + 1) * area.height + 1).collect();
        if rows.len() <= self.page * area.height {
            self.page = 0;
        }
        let has_more = rows.len() > area.height;
        (rows.split_off(self.page * area.height), has_more)
    }
}

/// One of a variable's values, at least `width` wide, which stands out if the last step assigned it.
fn value(variable: &Variable, index: usize, width: usize, fresh: &[Assignment]) -> Row {
    let value = &variable.values[index];
    let is_fresh = fresh.iter().any(|it| it.value == *value && it.name == variable.name_of(index));
    let shown = value.to_string();
    let padding = text(&" ".repeat(width.saturating_sub(shown.chars().count())), BLACK);
    let cells = match value {
        _ if is_fresh => coloured(&shown, BLACK, YELLOW),
        Value::Text(_) => text(&shown, GREEN),
        Value::Number(_) => text(&shown, WHITE),
    };
    [padding, cells].concat()
}

/// Rows such as `board(2,0..3) = 5 0 0 1`, along which the last subscript runs.
fn array<'a>(array: &'a Variable, fresh: &'a [Assignment], width: usize) -> impl Iterator<Item = Row> + 'a {
    let length = array.sizes.last().map_or(1, |&size| usize::from(size));
    let stride = array.values.len() / length;
    let name_to =
        move |index: usize, last: usize| format!("{}..{last})", array.name_of(index).trim_end_matches(')'));
    let label = name_to(array.values.len() - 1, length - 1).len();
    let widths = array.values.iter().take(SAMPLE).map(|value| value.to_string().chars().count());
    let column = widths.max().unwrap_or(1).min(WIDEST_ELEMENT);
    (0..stride).flat_map(move |base| {
        let mut next = 0;
        let rows = std::iter::from_fn(move || {
            let (first, mut row) = (next, text(" =", GREY));
            while next < length {
                let cells = value(array, base + next * stride, column, fresh);
                if next > first && label + row.len() + 1 + cells.len() > width {
                    break;
                }
                row.extend(text(" ", BLACK).into_iter().chain(cells));
                next += 1;
            }
            let name = match next - first {
                0 => return None,
                1 => array.name_of(base + first * stride),
                _ => name_to(base + first * stride, next - 1),
            };
            Some(wrap(&[text(&format!("{name:label$}"), CYAN), row].concat(), width))
        });
        rows.flatten()
    })
}

/// A frame's keyword, what follows that keyword, and its place, such as "FOR", " i=2 TO 5" and "in 20".
pub fn describe_frame(Frame { opened, line, .. }: Frame) -> (&'static str, String, String) {
    let place = line.map_or("the command".into(), |line| line.to_string());
    match opened {
        Opened::Gosub => ("GOSUB", String::new(), format!("returns to {place}")),
        Opened::Event => ("event", String::new(), format!("returns to {place}")),
        Opened::While => ("WHILE", String::new(), format!("in {place}")),
        Opened::For { counter, limit, step } => {
            let step = if step == Value::Number(1.0) { String::new() } else { format!(" STEP {step}") };
            ("FOR", format!(" {}={} TO {limit}{step}", counter.name, counter.value), format!("in {place}"))
        }
    }
}

/// A row for each open subroutine and loop, innermost first.
pub(super) fn stack(interpreter: &Interpreter) -> Vec<Row> {
    let row = |frame| {
        let (keyword, detail, place) = describe_frame(frame);
        [text(keyword, CYAN), text(&detail, WHITE), text(&format!(" {place}"), GREY)].concat()
    };
    let rows: Vec<Row> = interpreter.frames().into_iter().rev().map(row).collect();
    if rows.is_empty() { vec![text("none open", GREY)] } else { rows }
}

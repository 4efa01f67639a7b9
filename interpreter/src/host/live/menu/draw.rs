//! The menu as rows of cells.

use locobas_workbench::debugger::{Area, Cell, Grid};

use super::Menu;
use super::pages::Page;
use crate::host::console::Rows;
use crate::host::live::text::{DIM, HEADING, KEY, PLAIN, SELECTED, cells, fitted, wrap};

/// The keys that are the same in every console.
const KEYS: &[(&str, &str)] = &[
    ("Esc", "Pause; twice to break"),
    ("Backspace, Del", "DEL, CLR"),
    ("Cursor, space", "Also the joystick"),
    ("Shift-cursor", "Move the copy cursor"),
    ("F3, Insert", "COPY"),
    ("F2, F4", "Quick save, quick load"),
    ("F5", "Full speed"),
    ("F6", "Change the joystick mode"),
    ("F7, F8, F9", "Slow, pause, debugger"),
    ("F10", "Open a disc or a file"),
];

/// The menu takes no more room than this, in the middle of a larger console.
const LARGEST: (usize, usize) = (84, 32);
const KEY_COLUMNS: usize = 16;
const KEYS_WIDTH: usize = 43;
/// The keys are left out where the list would have fewer columns than this.
const LEAST_LIST_WIDTH: usize = 22;
const DETAIL_ROWS: usize = 2;

impl Menu {
    /// Lays the menu out for a console of `size`. `news` takes the place of the selected entry's detail.
    pub(in crate::host::live) fn draw(
        &self,
        size: (usize, usize),
        own_keys: &[(&str, &str)],
        news: Option<&str>,
    ) -> Rows {
        let mut grid = Grid { rows: vec![vec![Cell::blank(0); size.0]; size.1], screen: Area::default() };
        let (width, height) = (size.0.saturating_sub(2).min(LARGEST.0), size.1.min(LARGEST.1));
        let has_keys = matches!(self.page, Page::Main) && width >= KEYS_WIDTH + LEAST_LIST_WIDTH;
        let list_width = if has_keys { width - KEYS_WIDTH } else { width };
        let list_height = height.saturating_sub(DETAIL_ROWS + 4);

        let mut rows = vec![self.title_row(width), Vec::new()];
        let (mut list, mut keys) = (self.list_rows(list_width, list_height).into_iter(), key_rows(own_keys));
        for _ in 0..list_height {
            let mut row = list.next().unwrap_or_else(|| fitted("", PLAIN, list_width));
            row.extend(keys.next().filter(|_| has_keys).unwrap_or_default());
            rows.push(row);
        }
        rows.push(Vec::new());
        let detail = news.or(self.selected_entry().map(|entry| entry.detail.as_str()));
        let mut detail = wrap(detail.unwrap_or("Nothing here matches. Backspace widens the search."), width);
        detail.resize(DETAIL_ROWS, String::new());
        rows.extend(detail.iter().map(|line| cells(line, PLAIN)));
        rows.push(self.key_bar());
        grid.put(Area { left: (size.0 - width) / 2, top: (size.1 - height) / 2, width, height }, rows);
        grid.rows
    }

    fn title_row(&self, width: usize) -> Vec<Cell> {
        let title =
            if self.filter.is_empty() { self.page.title() } else { format!("Find: {}_", self.filter) };
        // The end of a long path says more than its start.
        let title = cells(&title, HEADING);
        title[title.len().saturating_sub(width)..].to_vec()
    }

    /// The entries under their headings, scrolled so that the selected one is in the middle.
    fn list_rows(&self, width: usize, height: usize) -> Rows {
        let (mut lines, mut group, mut selected_line) = (Vec::new(), "", 0);
        for (place, entry) in self.shown().into_iter().enumerate() {
            if std::mem::replace(&mut group, entry.group) != group {
                lines.push(("", group, HEADING));
            }
            if place == self.selected {
                selected_line = lines.len();
            }
            lines.push((" ", entry.label.as_str(), if place == self.selected { SELECTED } else { PLAIN }));
        }
        let first = selected_line.saturating_sub(height / 2).min(lines.len().saturating_sub(height));
        if first + height < lines.len() && height > 2 {
            lines[first + height - 1] = (" ", "(more below)", DIM);
        }
        let shown = lines.into_iter().skip(first).take(height);
        shown.map(|(indent, text, style)| fitted(&format!("{indent}{text}"), style, width)).collect()
    }

    fn key_bar(&self) -> Vec<Cell> {
        if self.asks_to_delete {
            return cells(" Press Delete again to remove it for good, or Esc to keep it. ", SELECTED);
        }
        let can_delete = self.selected_entry().is_some_and(|entry| entry.kept_file.is_some());
        let typing =
            if matches!(self.page, Page::Folder(_)) { "a name, a path or a new NAME.dsk" } else { "to find" };
        let keys = [("↑↓", "choose"), ("Enter", "open"), ("Type", typing), ("Esc", "back")];
        let keys = keys.into_iter().chain(can_delete.then_some(("Delete", "remove")));
        keys.flat_map(|(key, does)| [cells(key, KEY), cells(&format!(" {does}   "), DIM)]).flatten().collect()
    }
}

fn key_rows<'a>(own_keys: &'a [(&str, &str)]) -> impl Iterator<Item = Vec<Cell>> + 'a {
    let row = |&(key, does): &(&str, &str)| {
        [cells(&format!("  {key:KEY_COLUMNS$}"), KEY), cells(does, PLAIN)].concat()
    };
    [cells("  Keys", HEADING)].into_iter().chain(KEYS.iter().chain(own_keys).map(row))
}

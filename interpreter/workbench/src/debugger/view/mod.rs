//! The debugger as the user sees it: a status bar, the listing, the screen, the variables and the stack, a
//! message, and the keys.

mod bars;
mod listing;
mod processor;
mod state;

use locobas_basic::Interpreter;

pub use self::processor::describe_registers;
pub use self::state::describe_frame;
use super::{Area, Cell, Debugger, Grid, Mode};

// The CPC's own colours.
const BLACK: u8 = 0;
const BLUE: u8 = 1;
const RED: u8 = 6;
const GREY: u8 = 13;
const PINK: u8 = 17;
const CYAN: u8 = 20;
const GREEN: u8 = 22;
const YELLOW: u8 = 24;
const WHITE: u8 = 26;

/// The listing keeps this many columns before the screen is allowed a larger size.
const LISTING_COLUMNS: usize = 46;

/// With fewer rows than this under the screen, the variables and the stack go under the listing.
const STATE_ROWS: usize = 8;

/// What is left of the listing, heading included, while machine code is shown under it.
const LISTING_ROWS_OVER_CODE: usize = 3;

/// From this width, the variables and the stack stand side by side.
const TWO_PANES: usize = 70;

type Row = Vec<Cell>;

/// What a host has to draw on, in cells.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub size: (usize, usize),
    /// The sizes at which it shows the CPC's screen well, largest first. The last may be cut down.
    pub screens: &'static [(usize, usize)],
}

/// What the user has scrolled to.
#[derive(Default)]
pub(super) struct View {
    /// The line that the user has moved to, away from the current one.
    pub chosen: Option<u16>,
    /// The screen takes the place of all the panes.
    pub screen_alone: bool,
    /// The index of the first line in sight.
    first_line: usize,
    /// The address of the first instruction in sight.
    first_address: u16,
    /// Of the variables.
    page: usize,
}

impl View {
    pub(super) fn follow_statement(&mut self) {
        self.chosen = None;
    }

    pub(super) fn turn_page(&mut self) {
        self.page += 1;
    }
}

impl Debugger {
    /// Draws all but the CPC's screen, which is that of the [`viewed`](Self::viewed) interpreter.
    pub fn draw(&mut self, real: &Interpreter, viewport: Viewport, news: Option<&str>) -> Grid {
        let (width, height) = viewport.size;
        let mut grid = Grid { rows: vec![vec![Cell::blank(BLACK); width]; height], screen: Area::default() };
        let (status, rest) = Area { left: 0, top: 0, width, height }.split_rows(1);
        grid.put(status, [self.status_bar(real, width)]);
        let mut footer = self.message(real, news, width);
        footer.extend(self.key_bar(width));
        let (body, foot) = rest.split_rows(rest.height.saturating_sub(footer.len()));
        grid.put(foot, footer);
        if self.view.screen_alone {
            grid.screen = body;
        } else {
            self.draw_panes(&mut grid, real, body, viewport);
        }
        grid
    }

    fn draw_panes(&mut self, grid: &mut Grid, real: &Interpreter, body: Area, viewport: Viewport) {
        let fits = |&&(width, height): &&_| width + LISTING_COLUMNS < body.width && height <= body.height;
        let (width, height) =
            viewport.screens.iter().find(fits).or(viewport.screens.last()).copied().unwrap_or_default();
        let (left, right) = body.split_columns(body.width.saturating_sub(width + 1).max(body.width * 2 / 5));
        let (screen, under_screen) = right.split_rows(height);
        grid.screen = screen;
        let (listing, state) = if under_screen.height >= STATE_ROWS {
            (left, under_screen)
        } else {
            left.split_rows(left.height * 11 / 20)
        };

        let is_hurrying =
            matches!(self.mode, Mode::Run | Mode::Over { .. } | Mode::OverInstruction { .. } | Mode::Rewind)
                && !self.wants_key;
        let marks = listing::Marks {
            statement: self.statement(),
            ending: self.ending().cloned(),
            breakpoints: &self.conditions.breakpoints,
            // A listing that chased a running program could not be read.
            follows: !is_hurrying,
        };
        let viewed = self.past.as_ref().map_or(real, |replica| &replica.interpreter);
        let shows_code = !is_hurrying
            && viewed.machine().is_in_machine_code()
            && self.point().is_none_or(|point| point.is_in_machine_code);
        let listing_rows = if marks.statement.is_some() { LISTING_ROWS_OVER_CODE } else { 0 };
        let (listing, code) = listing.split_rows(if shows_code { listing_rows } else { listing.height });
        let rows = self.view.listing(viewed, &marks, inside(listing));
        pane(grid, listing, "Listing", rows);
        if shows_code {
            pane(grid, code, "Machine code", self.view.disassembly(viewed, inside(code)));
            let rows = processor::registers(viewed, state.width);
            let (registers, variables) = state.split_rows(rows.len() + 1);
            pane(grid, registers, "Registers", rows);
            return self.variables_pane(grid, real, variables);
        }

        let stack_rows = state::stack(viewed);
        let (variables, stack) = if state.width >= TWO_PANES {
            state.split_columns(state.width * 3 / 5)
        } else {
            state.split_rows(state.height - (stack_rows.len().max(2) + 1).min(state.height * 2 / 5))
        };
        self.variables_pane(grid, real, variables);
        let hidden = stack_rows.len().saturating_sub(inside(stack).height);
        let more = if hidden > 0 { format!(" ({hidden} more)") } else { String::new() };
        pane(grid, stack, &format!("GOSUBs and loops{more}"), stack_rows);
    }

    fn variables_pane(&mut self, grid: &mut Grid, real: &Interpreter, area: Area) {
        let viewed = self.past.as_ref().map_or(real, |replica| &replica.interpreter);
        let (rows, has_more) = self.view.variables(viewed, &self.conditions.watches, inside(area));
        pane(grid, area, if has_more { "Variables (Tab for more)" } else { "Variables" }, rows);
    }
}

/// What a pane's heading leaves of it.
fn inside(pane: Area) -> Area {
    pane.split_rows(1).1
}

fn pane(grid: &mut Grid, area: Area, title: &str, rows: Vec<Row>) {
    let heading = [text("─ ", GREY), text(title, WHITE), text(&format!(" {}", "─".repeat(area.width)), GREY)];
    grid.put(area, [heading.concat()].into_iter().chain(rows));
}

fn text(text: &str, pen: u8) -> Row {
    coloured(text, pen, BLACK)
}

fn coloured(text: &str, pen: u8, paper: u8) -> Row {
    text.chars().map(|character| Cell { character, pen, paper }).collect()
}

/// Breaks a row into rows no wider than `width`, after a space or a separator where one is near.
fn wrap(mut row: &[Cell], width: usize) -> Vec<Row> {
    let (width, mut rows) = (width.max(1), Vec::new());
    while row.len() > width {
        let gap = (width / 2..width).rfind(|&index| matches!(row[index].character, ' ' | ':' | ';' | ','));
        let (first, rest) = row.split_at(gap.map_or(width, |index| index + 1));
        rows.push(first.to_vec());
        row = rest;
    }
    rows.push(row.to_vec());
    rows
}

/// Puts items side by side, `gap` columns apart, in as few rows as will hold them.
fn flow(items: impl IntoIterator<Item = Row>, gap: usize, width: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for item in items {
        match rows.last_mut().filter(|row| row.len() + gap + item.len() <= width) {
            Some(row) => row.extend(text(&" ".repeat(gap), BLACK).into_iter().chain(item)),
            None => rows.extend(wrap(&item, width)),
        }
    }
    rows
}

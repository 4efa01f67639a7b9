//! Keeps a terminal showing the CPC's screen, by sending only the cells that have changed.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::style::{Attribute, Color, Colors, Print, SetAttribute, SetColors};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{cursor::MoveTo, queue};
use locobas_machine::{Machine, Picture, rgb};
use locobas_workbench::debugger::Cell;

use super::cells::{ROWS, Screen, WIDE};

const BLACK: u8 = 0;
const WHITE: u8 = 26;

/// How long the wide layout outlasts the graphics, so that a sprite being redrawn does not make it flicker.
const WIDE_LINGERS: Duration = Duration::from_secs(1);

/// How long the cursor must keep to a row before the view follows it. A game that prints all over the screen
/// would otherwise shake.
const CURSOR_SETTLES: Duration = Duration::from_millis(200);

/// What is on the terminal now.
#[derive(Default)]
pub(super) struct Painter {
    /// The user has set `NO_COLOR`. Black paper is then left plain, and any other is shown in reverse video.
    is_monochrome: bool,
    /// The room for the screen.
    size: (usize, usize),
    picture: Option<Picture>,
    /// When graphics were last on the screen. The layout is wide for as long as this is set.
    graphics_seen: Option<Instant>,
    screen: Vec<Vec<Cell>>,
    /// The row at the top of a terminal that is too short for all of them.
    first_row: usize,
    /// The row of the text cursor, and when it came there.
    cursor: Option<(usize, Instant)>,
    painted: Vec<Vec<Cell>>,
}

impl Painter {
    pub(super) fn new() -> Self {
        Self {
            is_monochrome: std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()),
            ..Self::default()
        }
    }

    /// Makes the terminal show a frame, which is of its own size.
    pub(super) fn paint(&mut self, out: &mut impl Write, frame: Vec<Vec<Cell>>) -> io::Result<()> {
        if !frame.iter().map(Vec::len).eq(self.painted.iter().map(Vec::len)) {
            self.painted.clear();
            queue!(out, SetAttribute(Attribute::Reset), Clear(ClearType::All))?;
        }
        self.send_changes(out, &frame)?;
        self.painted = frame;
        Ok(())
    }

    /// The screen in the middle of its border, in so many columns and rows.
    pub(super) fn frame(&mut self, size: (usize, usize), machine: &Machine) -> Vec<Vec<Cell>> {
        if size != self.size {
            *self = Self { size, painted: std::mem::take(&mut self.painted), ..Self::new() };
        }
        let picture = machine.picture();
        let border = if self.is_monochrome { BLACK } else { picture.border() };
        self.read_screen(machine, picture);
        self.scroll(usize::from(machine.position().1).saturating_sub(1));
        self.within_border(border)
    }

    fn read_screen(&mut self, machine: &Machine, picture: Picture) {
        let layout_is_due = self.graphics_seen.is_some_and(|time| time.elapsed() > WIDE_LINGERS);
        if self.picture.as_ref() == Some(&picture) && !layout_is_due {
            return;
        }
        let screen = Screen::new(&picture, machine);
        if screen.has_graphics() {
            self.graphics_seen = Some(Instant::now());
        } else if layout_is_due {
            self.graphics_seen = None;
        }
        self.screen = screen.rows(self.graphics_seen.is_some() && self.size.0 >= WIDE);
        if self.is_monochrome {
            for cell in self.screen.iter_mut().flatten() {
                cell.paper = if cell.paper == screen.background() { BLACK } else { WHITE };
            }
        }
        self.picture = Some(picture);
    }

    /// Shows every row in use if they fit, and otherwise the text cursor with what has just been printed above it.
    fn scroll(&mut self, cursor_row: usize) {
        self.cursor.take_if(|(row, _)| *row != cursor_row);
        let &mut (_, since) = self.cursor.get_or_insert_with(|| (cursor_row, Instant::now()));
        let height = self.size.1;
        let in_use = |&row: &usize| self.screen[row].iter().any(|&cell| cell != self.screen[row][0]);
        let (top, bottom) = ((0..ROWS).find(in_use).unwrap_or(0), (0..ROWS).rfind(in_use).unwrap_or(0));
        if bottom - top < height {
            self.first_row = (bottom + 1).saturating_sub(height);
        } else if since.elapsed() > CURSOR_SETTLES {
            let least = (cursor_row + 1).saturating_sub(height);
            self.first_row = self.first_row.min(cursor_row.saturating_sub(height / 4)).max(least);
        }
    }

    fn within_border(&self, border: u8) -> Vec<Vec<Cell>> {
        let (width, height) = self.size;
        let mut frame = vec![vec![Cell::blank(border); width]; height];
        let (left, top) = (width.saturating_sub(self.screen[0].len()) / 2, height.saturating_sub(ROWS) / 2);
        for (line, row) in frame[top..].iter_mut().zip(self.screen.iter().skip(self.first_row)) {
            line[left..].iter_mut().zip(row).for_each(|(place, &cell)| *place = cell);
        }
        frame
    }

    fn send_changes(&self, out: &mut impl Write, frame: &[Vec<Cell>]) -> io::Result<()> {
        let mut colours = None;
        for (y, row) in frame.iter().enumerate() {
            let old = self.painted.get(y);
            let changed = |&x: &usize| old.is_none_or(|old| old[x] != row[x]);
            let (Some(first), Some(last)) = ((0..row.len()).find(changed), (0..row.len()).rfind(changed))
            else {
                continue;
            };
            queue!(out, MoveTo(first as u16, y as u16))?;
            for cell in &row[first..=last] {
                let serves = |(pen, paper)| paper == cell.paper && (pen == cell.pen || cell.character == ' ');
                if !colours.is_some_and(serves) {
                    colours = Some((cell.pen, cell.paper));
                    match (self.is_monochrome, cell.paper) {
                        (true, BLACK) => queue!(out, SetAttribute(Attribute::NoReverse))?,
                        (true, _) => queue!(out, SetAttribute(Attribute::Reverse))?,
                        (false, _) => {
                            queue!(out, SetColors(Colors::new(colour(cell.pen), colour(cell.paper))))?
                        }
                    }
                }
                queue!(out, Print(cell.character))?;
            }
        }
        Ok(())
    }
}

pub(super) fn status_row(status: &str, width: usize) -> Vec<Cell> {
    let text = status.chars().chain(std::iter::repeat(' ')).take(width);
    text.map(|character| Cell { character, pen: 13, paper: 0 }).collect()
}

/// The CPC's three levels are close to levels 0, 2 and 5 of the colour cube that every terminal has.
fn colour(colour: u8) -> Color {
    let [red, green, blue] = rgb(colour).map(|level| level / 51);
    Color::AnsiValue(16 + 36 * red + 6 * green + blue)
}

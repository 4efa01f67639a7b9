//! The host for a terminal, as over SSH.

mod cells;
mod input;
mod labels;
mod painter;
#[cfg(unix)]
mod sequences;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, bail, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{self, Event};
use crossterm::{cursor, execute, style, terminal};
use locobas_machine::Machine;
use locobas_workbench::debugger::Viewport;

use self::painter::Painter;
use super::console::{Console, Input, Rows, View};
use crate::output;

/// The size of a terminal that does not know its own, such as a serial line.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// The room for the screen among the debugger's panes: in the wide layout, or at a column for each of mode 1's.
const SCREENS: &[(usize, usize)] = &[(cells::WIDE, cells::ROWS), (cells::WIDE / 2, cells::ROWS)];

/// The terminal, in raw mode and on its alternate screen until this is dropped.
pub(crate) struct Terminal {
    events: Receiver<Event>,
    painter: Painter,
    size: (usize, usize),
}

impl Terminal {
    /// Says why the standard streams cannot show a CPC, if they cannot.
    pub(super) fn check() -> anyhow::Result<()> {
        ensure!(io::stdin().is_terminal() && io::stdout().is_terminal(), "there is no terminal");
        ensure!(std::env::var_os("TERM").is_none_or(|kind| kind != "dumb"), "the terminal is a dumb one");
        Ok(())
    }

    pub(super) fn open() -> anyhow::Result<Self> {
        Self::check()?;
        // The message of a panic would otherwise vanish with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        terminal::enable_raw_mode().context("cannot take over the terminal")?;
        // A read waits for a key, so it has a thread of its own.
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || input::read_events(|event| sender.send(event).is_ok()));
        let opened = Self { events, painter: Painter::new(), size: (0, 0) };
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        // Where a terminal cannot mark what is pasted, that arrives as keys.
        let _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(opened)
    }

    /// The CPC's screen with a notice, or else with the status if there is a row to spare for it.
    fn screen_frame(&mut self, machine: &Machine, notice: Rows, status: &str) -> Rows {
        let (width, height) = self.size;
        let mut frame = self.painter.frame(self.size, machine);
        if notice.is_empty() && height > cells::ROWS {
            frame[height - 1] =
                painter::status_row(&format!(" Ctrl-D quits - {}", output::escape(status)), width);
        }
        // A notice that has to cover the screen keeps away from the text cursor.
        let covers_cursor =
            height < cells::ROWS + 2 * notice.len() && usize::from(machine.position().1) > cells::ROWS / 2;
        let top = if covers_cursor { 0 } else { height.saturating_sub(notice.len()) };
        frame[top..].iter_mut().zip(notice).for_each(|(row, notice)| *row = notice);
        frame
    }
}

impl Console for Terminal {
    fn take_input(&mut self) -> anyhow::Result<Vec<Input>> {
        ensure!(io::stdin().is_terminal(), "the terminal has hung up");
        Ok(self.events.try_iter().filter_map(input::translate).collect())
    }

    fn viewport(&mut self) -> Viewport {
        Viewport { size: self.text_size(), screens: SCREENS }
    }

    fn text_size(&mut self) -> (usize, usize) {
        // Where the system cannot say, `terminal::size` would start a program to find out, fifty times a second.
        let size = if cfg!(unix) {
            terminal::window_size().map(|it| (it.columns, it.rows))
        } else {
            terminal::size()
        };
        let (width, height) =
            size.ok().filter(|&(width, height)| width > 0 && height > 0).unwrap_or(USUAL_SIZE);
        self.size = (width.into(), height.into());
        self.size
    }

    fn show(&mut self, view: View, status: &str) -> anyhow::Result<()> {
        let frame = match view {
            View::Screen(machine, notice) => self.screen_frame(machine, notice, status),
            View::Debugger(machine, mut grid) => {
                let screen = grid.screen;
                grid.put(screen, self.painter.frame((screen.width, screen.height), machine));
                grid.rows
            }
            View::Menu(rows) => rows,
        };
        let mut bytes = Vec::new();
        self.painter.paint(&mut bytes, frame)?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes).and_then(|()| stdout.flush()).context("cannot write to the terminal")
    }

    /// The terminal is asked to do it, so that it reaches the user's own clipboard over SSH too.
    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        Ok(execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?)
    }

    fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
        bail!("use your terminal's own key for full screen")
    }

    fn own_keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("F12", "Screenshot"), ("Ctrl-D", "Leave"), ("Ctrl-C", "Interrupt")]
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Does nothing the second time. A terminal that cannot be restored has gone, so failures are ignored.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let (reset, leave) = (style::SetAttribute(style::Attribute::Reset), terminal::LeaveAlternateScreen);
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), reset, terminal::EnableLineWrap, leave, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

//! The host for a terminal, as over SSH.

mod cells;
mod painter;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, ensure};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::{cursor, execute, style, terminal};
use locobas_machine::Machine;
use locobas_machine::keyboard::{ESCAPE, Keyboard};
use locobas_workbench::debugger::{Grid, Viewport};
use locobas_workbench::keys::{self, script};

use self::painter::Painter;
use super::live::{Action, Console, Status};
use super::releases::Releases;
use super::signals;

/// A terminal does not say when a key comes up. This outlasts the gap between its repeats.
const HOLD: Duration = Duration::from_millis(120);

/// For a terminal that does not know its size, such as a serial line.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// The room for the screen among the debugger's panes: in the wide layout, or at a column for each of mode 1's.
const SCREENS: &[(usize, usize)] = &[(cells::WIDE, cells::ROWS), (cells::WIDE / 2, cells::ROWS)];

/// The terminal, in raw mode and on its alternate screen until this is dropped.
pub(crate) struct Terminal {
    events: Receiver<Event>,
    painter: Painter,
    releases: Releases,
    size: (u16, u16),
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
        let size = terminal::size().unwrap_or(USUAL_SIZE);
        // crossterm can read for ever from a terminal that has hung up, which must not stop the run from ending.
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        let opened = Self { events, painter: Painter::default(), releases: Releases::default(), size };
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        // Where a terminal cannot mark what is pasted, that arrives as keys.
        let _ = execute!(io::stdout(), event::EnableBracketedPaste);
        Ok(opened)
    }

    fn press(&mut self, key: KeyEvent, keyboard: &mut Keyboard) -> Option<Action> {
        match (key.code, key.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => signals::interrupt(),
            (KeyCode::Char('d'), KeyModifiers::CONTROL) => return Some(Action::Close),
            (KeyCode::F(number), _) if let Some(action) = Action::of_function_key(number) => {
                return Some(action);
            }
            _ => {
                // A terminal spells Alt as Esc, so this may be Esc and another key in quick succession.
                if key.modifiers == KeyModifiers::ALT {
                    keyboard.escape();
                }
                let code = code_of(key)?;
                keyboard.type_key(code);
                let number = keys::number(code)?;
                for held in [number].into_iter().chain(keys::joystick_switch(number)) {
                    self.releases.tap(keyboard, held, HOLD);
                }
            }
        }
        None
    }
}

impl Console for Terminal {
    fn take_input(&mut self, machine: &mut Machine) -> anyhow::Result<Vec<Action>> {
        let mut actions = Vec::new();
        self.releases.carry_out(&mut machine.keyboard);
        ensure!(io::stdin().is_terminal(), "the terminal has hung up");
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Key(key) if key.kind != KeyEventKind::Release => {
                    actions.extend(self.press(key, &mut machine.keyboard));
                }
                Event::Paste(text) => actions.push(Action::Paste(text)),
                Event::Resize(width, height) => self.size = (width, height),
                _ => {}
            }
        }
        Ok(actions)
    }

    fn viewport(&mut self) -> Viewport {
        let (width, height) = if self.size.0 == 0 || self.size.1 == 0 { USUAL_SIZE } else { self.size };
        Viewport { size: (width.into(), height.into()), screens: SCREENS }
    }

    fn show(&mut self, machine: &Machine, panes: Option<Grid>, status: &Status) -> anyhow::Result<()> {
        let size = self.viewport().size;
        let frame = match panes {
            Some(mut grid) => {
                let screen = grid.screen;
                grid.put(screen, self.painter.frame((screen.width, screen.height), machine));
                grid.rows
            }
            None => {
                let mut frame = self.painter.frame(size, machine);
                if size.1 > cells::ROWS || status.is_news {
                    let text = format!(" Ctrl-D quits - {}", crate::output::escape(&status.text));
                    frame[size.1 - 1] = painter::status_row(&text, size.0);
                }
                frame
            }
        };
        let mut bytes = Vec::new();
        self.painter.paint(&mut bytes, frame)?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes).and_then(|()| stdout.flush()).context("cannot write to the terminal")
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
        let (reset, leave) = (style::ResetColor, terminal::LeaveAlternateScreen);
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), reset, terminal::EnableLineWrap, leave, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// The code that the same key gives on a CPC.
fn code_of(key: KeyEvent) -> Option<u8> {
    let control = key.modifiers == KeyModifiers::CONTROL;
    let cursor = |code| match key.modifiers {
        KeyModifiers::SHIFT => code + keys::WITH_SHIFT,
        KeyModifiers::CONTROL => code + keys::WITH_CONTROL,
        _ => code,
    };
    Some(match key.code {
        // Some terminals send these for Enter and Backspace.
        KeyCode::Char('j') if control => script::ENTER,
        KeyCode::Char('h') if control => keys::DEL,
        KeyCode::Char(letter @ 'a'..='z') if control => letter as u8 & 0x1F,
        KeyCode::Char(character) => script::key(character)?,
        KeyCode::Enter => script::ENTER,
        KeyCode::Tab => keys::TAB,
        KeyCode::Backspace => keys::DEL,
        KeyCode::Delete => keys::CLR,
        KeyCode::Esc => ESCAPE,
        KeyCode::Insert | KeyCode::F(3) => keys::COPY,
        KeyCode::Home => keys::LINE_START,
        KeyCode::End => keys::LINE_END,
        KeyCode::Up => cursor(keys::UP),
        KeyCode::Down => cursor(keys::DOWN),
        KeyCode::Left => cursor(keys::LEFT),
        KeyCode::Right => cursor(keys::RIGHT),
        _ => return None,
    })
}

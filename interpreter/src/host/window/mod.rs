//! The host for a desktop: the CPC's monitor in a window.

mod canvas;
mod keyboard;
mod panes;
mod x11;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, ensure};
use locobas_machine::{Machine, Picture};
use locobas_workbench::debugger::{Grid, Viewport};
use minifb::{InputCallback, Key, WindowOptions};

use self::canvas::Canvas;
use self::keyboard::{Event, HostKeyboard, Request};
use self::x11::Guarded;
use super::live::{Action, Console, Status};
use crate::output;

/// The screen with as much border as a CPC's monitor shows.
const FIRST_SIZE: (usize, usize) = (768, 544);

/// minifb does not say when the window has been uncovered, so a still picture is sent again this often.
const FRAMES_BETWEEN_REFRESHES: u32 = 10;

/// An open window.
pub(crate) struct Window {
    window: Guarded,
    /// The title, up to the status.
    name: String,
    status: String,
    events: Rc<RefCell<Vec<Event>>>,
    keyboard: HostKeyboard,
    has_focus: bool,
    canvas: Canvas,
    /// What is on the canvas.
    drawn: Option<(Picture, Option<Grid>)>,
    frames_since_refresh: u32,
}

impl Window {
    pub(super) fn open(program: Option<&str>, for_debugger: bool) -> anyhow::Result<Self> {
        let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
        let always_has_display = cfg!(any(target_os = "macos", target_os = "windows"));
        ensure!(always_has_display || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"), "there is no display");
        let name = program.map_or("locobas".into(), |program| format!("locobas {}", output::escape(program)));
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let (width, height) = if for_debugger { panes::DEBUGGER_SIZE } else { FIRST_SIZE };
        let mut window = minifb::Window::new(&name, width, height, options)
            .ok()
            .context("the display cannot be opened")?;
        // The frames are paced by our own clock.
        window.set_target_fps(0);
        let events = Rc::default();
        window.set_input_callback(Box::new(Listener(Rc::clone(&events))));
        Ok(Self {
            window: Guarded::new(window),
            name,
            status: String::new(),
            events,
            keyboard: HostKeyboard::default(),
            has_focus: false,
            canvas: Canvas::default(),
            drawn: None,
            frames_since_refresh: 0,
        })
    }

    fn fit_canvas(&mut self) {
        let (width, height) = self.window.get().map_or((0, 0), |window| window.get_size());
        let size = (width.max(1), height.max(1));
        if size != (self.canvas.width, self.canvas.height) {
            (self.canvas, self.drawn) = (Canvas::new(size.0, size.1), None);
        }
    }

    /// Brings the canvas up to date, and says whether it changed.
    fn draw(&mut self, machine: &Machine, panes: Option<Grid>) -> bool {
        if panes.is_none() {
            self.fit_canvas();
        }
        let frame = (machine.picture(), panes);
        let changed = self.drawn.as_ref() != Some(&frame);
        match self.drawn.insert(frame) {
            (picture, Some(panes)) if changed => self.canvas.draw_panes(panes, picture),
            (picture, None) if changed => self.canvas.draw_monitor(picture),
            _ => {}
        }
        changed
    }
}

impl Console for Window {
    fn take_input(&mut self, machine: &mut Machine) -> anyhow::Result<Vec<Action>> {
        self.window.get().into_iter().for_each(minifb::Window::update);
        let Some(window) = self.window.get().filter(|window| window.is_open()) else {
            return Ok(vec![Action::Close]);
        };
        let requests = self.keyboard.take(&self.events.take(), machine);
        if std::mem::replace(&mut self.has_focus, window.is_active()) && !self.has_focus {
            self.keyboard.release_all(machine);
        }
        let serve = |request| match request {
            Request::Action(action) => action,
            Request::Paste => arboard::Clipboard::new()
                .and_then(|mut clipboard| clipboard.get_text())
                .map_or_else(|_| Action::Say("the clipboard has no text to paste".into()), Action::Paste),
        };
        Ok(requests.into_iter().map(serve).collect())
    }

    fn viewport(&mut self) -> Viewport {
        self.fit_canvas();
        self.canvas.viewport()
    }

    fn show(&mut self, machine: &Machine, panes: Option<Grid>, status: &Status) -> anyhow::Result<()> {
        let status = status.text.as_str();
        if self.status != status
            && let Some(window) = self.window.get()
        {
            status.clone_into(&mut self.status);
            window.set_title(&format!("{} - {}", self.name, output::escape(status)));
        }
        self.frames_since_refresh += 1;
        let is_due = self.draw(machine, panes) || self.frames_since_refresh >= FRAMES_BETWEEN_REFRESHES;
        if is_due && let Some(window) = self.window.get() {
            self.frames_since_refresh = 0;
            let Canvas { width, height, pixels } = &self.canvas;
            window.update_with_buffer(pixels, *width, *height).context("cannot draw in the window")?;
        }
        Ok(())
    }
}

/// Only minifb's callback sees every key, in order: polling loses the quick ones.
struct Listener(Rc<RefCell<Vec<Event>>>);

impl InputCallback for Listener {
    fn add_char(&mut self, code_point: u32) {
        // Some systems send characters for Enter, the cursor keys and the like. Those are taken as keys.
        let is_text = |c: &char| !c.is_control() && !('\u{F700}'..='\u{F8FF}').contains(c);
        self.0.borrow_mut().extend(char::from_u32(code_point).filter(is_text).map(Event::Character));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.borrow_mut().push(if down { Event::Down(key) } else { Event::Up(key) });
    }
}

//! The host for a desktop: the CPC's monitor in a window.

mod canvas;
mod keys;
mod lettering;
mod wayland;
mod x11;

use anyhow::{Context, bail, ensure};
use arboard::Clipboard;
use locobas_machine::Frame;
use locobas_workbench::debugger::{Grid, Viewport};
use minifb::WindowOptions;

use self::canvas::Canvas;
use self::keys::{Listener, Translator};
pub(super) use self::wayland::prefer_xwayland;
use self::x11::X11;
use super::console::{Console, Input, Rows, Shortcut, View};
use crate::output;

/// The screen with as much border as a CPC's monitor shows.
const FIRST_SIZE: (usize, usize) = (768, 544);

/// minifb does not say when the window has been uncovered, so a still picture is sent again this often.
const FRAMES_BETWEEN_REFRESHES: u32 = 10;

const OWN_KEYS: &[(&str, &str)] = &[
    ("F11", "Full screen"),
    ("F12", "Screenshot"),
    ("Ctrl-V", "Paste; Esc cancels"),
    ("Ctrl-Shift-C", "Copy the screen's text"),
    ("Ctrl-Shift-L", "Copy the listing"),
    ("Ctrl-Shift-Esc", "Reset"),
];

/// An open window.
pub(crate) struct Window {
    /// This is `None` once something else has destroyed the window.
    window: Option<minifb::Window>,
    x11: Option<X11>,
    /// The title, up to the status.
    name: String,
    status: String,
    listener: Listener,
    translator: Translator,
    has_focus: bool,
    /// It is opened at its first use and then kept, because on X11 copied text lasts only as long as it does.
    clipboard: Option<Clipboard>,
    canvas: Canvas,
    drawn: Option<Scene>,
    frames_since_refresh: u32,
}

/// What is on the canvas.
#[derive(PartialEq)]
enum Scene {
    Screen(Frame, Rows),
    Debugger(Frame, Grid),
    Menu(Rows),
}

impl Window {
    pub(super) fn open(program: Option<&str>, for_debugger: bool) -> anyhow::Result<Self> {
        let always_has_display = cfg!(any(target_os = "macos", target_os = "windows"));
        ensure!(always_has_display || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"), "there is no display");
        let name = title(program);
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let (width, height) = if for_debugger { lettering::DEBUGGER_SIZE } else { FIRST_SIZE };
        let mut window = minifb::Window::new(&name, width, height, options)
            .ok()
            .context("the display cannot be opened")?;
        // The frames are paced by our own clock.
        window.set_target_fps(0);
        let listener = Listener::default();
        window.set_input_callback(Box::new(listener.clone()));
        Ok(Self {
            x11: X11::connect(&window),
            window: Some(window),
            name,
            status: String::new(),
            listener,
            translator: Translator::default(),
            has_focus: false,
            clipboard: None,
            canvas: Canvas::default(),
            drawn: None,
            frames_since_refresh: 0,
        })
    }

    fn forget_destroyed_window(&mut self) {
        if self.x11.as_mut().is_some_and(X11::is_destroyed) {
            // Even to drop it would be a request about it.
            std::mem::forget(self.window.take());
        }
    }

    fn fit_canvas(&mut self) {
        let (width, height) = self.window.as_ref().map_or((0, 0), minifb::Window::get_size);
        let size = (width.max(1), height.max(1));
        if size != (self.canvas.width, self.canvas.height) {
            (self.canvas, self.drawn) = (Canvas::new(size.0, size.1), None);
        }
    }

    /// Brings the canvas up to date, and says whether it changed.
    fn draw(&mut self, view: View) -> bool {
        let scene = match view {
            View::Screen(machine, notice) => Scene::Screen(machine.frame(), notice),
            View::Debugger(machine, panes) => Scene::Debugger(machine.frame(), panes),
            View::Menu(rows) => Scene::Menu(rows),
        };
        if self.drawn.as_ref() == Some(&scene) {
            return false;
        }
        match self.drawn.insert(scene) {
            Scene::Screen(frame, notice) => {
                self.canvas.draw_monitor(frame);
                self.canvas.draw_notice(notice);
            }
            Scene::Debugger(frame, panes) => self.canvas.draw_debugger(panes, frame),
            Scene::Menu(rows) => self.canvas.draw_menu(rows),
        }
        true
    }
}

impl Console for Window {
    fn take_input(&mut self) -> anyhow::Result<Vec<Input>> {
        self.forget_destroyed_window();
        self.window.iter_mut().for_each(minifb::Window::update);
        let pasted = || opened(&mut self.clipboard).and_then(Clipboard::get_text).unwrap_or_default();
        let mut inputs = self.translator.translate(&self.listener.take(), pasted);
        if let Some(x11) = &mut self.x11 {
            inputs = x11.add_unnamed_keys(inputs);
        }
        match self.window.as_mut().filter(|window| window.is_open()) {
            Some(window) => {
                let had_focus = std::mem::replace(&mut self.has_focus, has_focus(window));
                inputs.extend((had_focus && !self.has_focus).then(|| self.translator.lose_focus()));
            }
            None => inputs.push(Input::Shortcut(Shortcut::Close)),
        }
        Ok(inputs)
    }

    fn viewport(&mut self) -> Viewport {
        self.fit_canvas();
        self.canvas.viewport()
    }

    fn text_size(&mut self) -> (usize, usize) {
        self.fit_canvas();
        self.canvas.text_size()
    }

    fn show(&mut self, view: View, status: &str) -> anyhow::Result<()> {
        self.frames_since_refresh += 1;
        let is_due = self.draw(view) || self.frames_since_refresh >= FRAMES_BETWEEN_REFRESHES;
        self.forget_destroyed_window();
        let Some(window) = &mut self.window else { return Ok(()) };
        if self.status != status {
            status.clone_into(&mut self.status);
            window.set_title(&format!("{} - {}", self.name, output::escape(status)));
        }
        if is_due {
            self.frames_since_refresh = 0;
            let Canvas { width, height, pixels } = &self.canvas;
            window.update_with_buffer(pixels, *width, *height).context("cannot draw in the window")?;
        }
        Ok(())
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        Ok(opened(&mut self.clipboard)?.set_text(text)?)
    }

    fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
        match &mut self.x11 {
            Some(x11) => x11.toggle_full_screen(),
            None => bail!(
                "use your desktop's own key or button for full screen, and the picture will grow to fit"
            ),
        }
    }

    fn set_program_name(&mut self, name: Option<&str>) {
        (self.name, self.status) = (title(name), String::new());
    }

    fn caveat(&self) -> Option<&'static str> {
        wayland::caveat(self.window.as_ref()?)
    }

    fn own_keys(&self) -> &'static [(&'static str, &'static str)] {
        OWN_KEYS
    }
}

fn title(program: Option<&str>) -> String {
    program.map_or("locobas".into(), |program| format!("locobas {}", output::escape(program)))
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn opened(clipboard: &mut Option<Clipboard>) -> Result<&mut Clipboard, arboard::Error> {
    match clipboard {
        Some(clipboard) => Ok(clipboard),
        None => Ok(clipboard.insert(Clipboard::new()?)),
    }
}

#[cfg(not(target_os = "macos"))]
fn has_focus(window: &mut minifb::Window) -> bool {
    window.is_active()
}

/// On macOS minifb never learns that the focus has gone. The window is our only one, so the application is asked.
#[cfg(target_os = "macos")]
fn has_focus(_: &mut minifb::Window) -> bool {
    objc2_app_kit::NSRunningApplication::currentApplication().isActive()
}

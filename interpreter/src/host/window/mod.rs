//! The host for a desktop: the CPC's monitor in a window.

mod canvas;
mod desktop;
mod keys;
mod lettering;
#[cfg(target_os = "linux")]
mod linux;

use anyhow::{Context, ensure};
use locobas_machine::Frame;
use locobas_workbench::debugger::{Grid, Viewport};
use minifb::{UseGPU, WindowOptions};

use self::canvas::Canvas;
use self::desktop::{Desktop, Plain};
use self::keys::Translator;
#[cfg(target_os = "linux")]
pub(super) use self::linux::restart_behind_relay;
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
    desktop: Box<dyn Desktop>,
    /// The title, up to the status.
    name: String,
    status: String,
    translator: Translator,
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
        // The canvas is already of the window's size, so a GPU would have nothing to do.
        let options = WindowOptions { resize: true, use_gpu: UseGPU::Disabled, ..WindowOptions::default() };
        let (width, height) = if for_debugger { lettering::DEBUGGER_SIZE } else { FIRST_SIZE };
        let open = || minifb::Window::new(&name, width, height, options).ok();
        #[cfg(target_os = "linux")]
        let opened = linux::open((width, height), open);
        #[cfg(not(target_os = "linux"))]
        let opened = open().map(|window| (window, None));
        let (mut window, desktop) = opened.context("the display cannot be opened")?;
        // The frames are paced by our own clock.
        window.set_target_fps(0);
        Ok(Self {
            desktop: desktop.unwrap_or_else(|| Box::new(Plain::new(&mut window))),
            window: Some(window),
            name,
            status: String::new(),
            translator: Translator::default(),
            canvas: Canvas::default(),
            drawn: None,
            frames_since_refresh: 0,
        })
    }

    fn forget_destroyed_window(&mut self) {
        if self.desktop.has_destroyed_window() {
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
        let close = Input::Shortcut(Shortcut::Close);
        let Some(window) = &mut self.window else { return Ok(vec![close]) };
        window.update();
        let keys = self.desktop.take_keys(window);
        let mut inputs = self.translator.translate(&keys, || self.desktop.paste());
        inputs.extend((!window.is_open()).then_some(close));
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
        self.desktop.copy(text)
    }

    fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
        self.desktop.toggle_full_screen()
    }

    fn set_program_name(&mut self, name: Option<&str>) {
        (self.name, self.status) = (title(name), String::new());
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

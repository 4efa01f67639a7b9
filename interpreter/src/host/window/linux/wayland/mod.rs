//! A Wayland desktop, which tells a window's keys only to the connection that made the window.
//!
//! minifb keeps its connection to itself, so it is given the socket of a [`relay`] in place of the compositor's.

mod clipboard;
mod relay;
mod seat;

use std::io::Read;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::Context as _;
use kbvm::Keycode;
use kbvm::xkb::Context;
use locobas_workbench::keys::typing::LONGEST_PASTE;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use self::relay::Request;
use self::seat::KeyboardEvent;
use super::keyboard::Keyboard;
use crate::host::window::desktop::Desktop;
use crate::host::window::is_set;
use crate::host::window::keys::Event;

/// The variable that names the real compositor, once `WAYLAND_DISPLAY` names the relay.
const COMPOSITOR: &str = "LOCOBAS_COMPOSITOR";

/// How long the program that holds the clipboard may take to hand it over.
const PASTE_TIMEOUT: Duration = Duration::from_secs(3);

/// Starts this same command again, with the relay as its Wayland display. It returns only if it has not.
///
/// minifb finds the display in the environment, which a process cannot safely change for itself.
pub(crate) fn restart_behind_relay() {
    if is_set("WAYLAND_DISPLAY")
        && !is_set("WAYLAND_SOCKET")
        && !is_behind_relay()
        && let (Ok(compositor), Ok(program)) = (env::var("WAYLAND_DISPLAY"), env::current_exe())
    {
        let mut command = Command::new(program);
        command.env(COMPOSITOR, compositor).env("WAYLAND_DISPLAY", relay_socket());
        let _ = command.args(env::args_os().skip(1)).exec();
    }
}

fn is_behind_relay() -> bool {
    env::var_os("WAYLAND_DISPLAY").is_some_and(|display| display == relay_socket())
}

/// The number of the process stays the same when it starts again.
fn relay_socket() -> PathBuf {
    let folder = dirs::runtime_dir().unwrap_or_else(env::temp_dir);
    folder.join(format!("locobas-{}", std::process::id()))
}

pub(super) struct Wayland {
    requests: Sender<Request>,
    events: Receiver<KeyboardEvent>,
    keyboard: Keyboard,
    /// The time before a key's first repeat, and between the others. On Wayland each program makes its own repeats.
    repeat_times: Option<(Duration, Duration)>,
    next_repeat: Option<(Keycode, Instant)>,
}

impl Wayland {
    /// Starts the relay, for a window of this size. If this gives `None`, minifb finds no compositor and tries X11.
    pub(super) fn start(size: (usize, usize)) -> Option<Self> {
        let compositor = env::var(COMPOSITOR).ok().filter(|_| is_behind_relay())?;
        let (requests, request_queue) = mpsc::channel();
        let (event_queue, events) = mpsc::channel();
        let (ready, is_ready) = mpsc::channel();
        let run = move || {
            let relay = relay::Relay::connect(&compositor, size, event_queue)?;
            // minifb draws no title bar. Where the compositor will not either, as in GNOME, XWayland does.
            if !relay.has_title_bars() && x11rb::connect(None).is_ok() {
                return None;
            }
            let _ = fs::remove_file(relay_socket());
            let listener = UnixListener::bind(relay_socket()).ok()?;
            ready.send(()).ok()?;
            let accepted = listener.accept();
            let _ = fs::remove_file(relay_socket());
            relay.serve(accepted.ok()?.0, &request_queue)
        };
        thread::Builder::new().name("wayland".into()).spawn(run).ok()?;
        is_ready.recv().ok()?;
        Some(Self { requests, events, keyboard: Keyboard::default(), repeat_times: None, next_repeat: None })
    }

    pub(super) fn shows(window: &minifb::Window) -> bool {
        window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
    }

    fn ask(&self, request: Request) -> anyhow::Result<()> {
        self.requests.send(request).ok().context("the compositor has gone")
    }

    fn take(&mut self, event: KeyboardEvent) {
        match event {
            KeyboardEvent::Layout(text) => {
                if let Ok(keymap) = Context::default().keymap_from_bytes(Vec::new(), None, text) {
                    self.keyboard.set_layout(&keymap);
                }
            }
            KeyboardEvent::RepeatTimes(times) => self.repeat_times = times,
            KeyboardEvent::State(group, modifiers) => self.keyboard.set_state(group, modifiers),
            KeyboardEvent::Down(code) => {
                self.keyboard.press(code);
                if self.keyboard.repeats(code) {
                    self.next_repeat = self.repeat_times.map(|(delay, _)| (code, Instant::now() + delay));
                }
            }
            KeyboardEvent::Up(code) => self.keyboard.release(code),
            KeyboardEvent::FocusLost => self.keyboard.release_all(),
        }
    }
}

impl Desktop for Wayland {
    fn take_keys(&mut self, _: &mut minifb::Window) -> Vec<Event> {
        while let Ok(event) = self.events.try_recv() {
            self.take(event);
        }
        if let Some((code, _)) = self.next_repeat.take_if(|&mut (_, time)| time <= Instant::now())
            && self.keyboard.repeats(code)
        {
            self.keyboard.press(code);
            self.next_repeat = self.repeat_times.map(|(_, period)| (code, Instant::now() + period));
        }
        self.keyboard.take_events()
    }

    fn paste(&mut self) -> String {
        let fetch = || {
            let ((reader, writer), (sender, text)) = (std::io::pipe()?, mpsc::channel());
            self.ask(Request::Paste(writer.into()))?;
            thread::Builder::new().name("paste".into()).spawn(move || {
                let mut bytes = Vec::new();
                let read = reader.take(LONGEST_PASTE as u64 + 1).read_to_end(&mut bytes);
                sender.send(read.map(|_| String::from_utf8_lossy(&bytes).into_owned()))
            })?;
            anyhow::Ok(text.recv_timeout(PASTE_TIMEOUT)??)
        };
        fetch().unwrap_or_default()
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.ask(Request::Copy(text.into()))
    }

    fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
        self.ask(Request::ToggleFullScreen)
    }
}

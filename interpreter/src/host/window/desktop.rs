//! What a window needs of the desktop around it, and as much of that as minifb and arboard give anywhere.

use anyhow::bail;
use arboard::Clipboard;

use super::keys::{Event, Listener};

/// The keyboard, the clipboard and the window manager.
pub(super) trait Desktop {
    /// Returns what the keys have done since the last frame, in order.
    fn take_keys(&mut self, window: &mut minifb::Window) -> Vec<Event>;

    /// The text on the clipboard, which may be none.
    fn paste(&mut self) -> String;

    fn copy(&mut self, text: &str) -> anyhow::Result<()>;

    fn toggle_full_screen(&mut self) -> anyhow::Result<()>;

    /// Whether the window has gone without minifb's knowledge, so that it must not be touched again.
    fn has_destroyed_window(&mut self) -> bool {
        false
    }
}

/// A desktop of which we know only what minifb says.
pub(super) struct Plain {
    listener: Listener,
    has_focus: bool,
    clipboard: SystemClipboard,
}

impl Plain {
    pub(super) fn new(window: &mut minifb::Window) -> Self {
        let listener = Listener::default();
        window.set_input_callback(Box::new(listener.clone()));
        Self { listener, has_focus: false, clipboard: SystemClipboard::default() }
    }
}

impl Desktop for Plain {
    fn take_keys(&mut self, window: &mut minifb::Window) -> Vec<Event> {
        let mut events = self.listener.take();
        let had_focus = std::mem::replace(&mut self.has_focus, has_focus(window));
        events.extend((had_focus && !self.has_focus).then_some(Event::FocusLost));
        events
    }

    fn paste(&mut self) -> String {
        self.clipboard.paste()
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.clipboard.copy(text)
    }

    fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
        bail!("use your desktop's own key or button for full screen, and the picture will grow to fit")
    }
}

/// It is opened at its first use and then kept, because on X11 copied text lasts only as long as it does.
#[derive(Default)]
pub(super) struct SystemClipboard(Option<Clipboard>);

impl SystemClipboard {
    pub(super) fn paste(&mut self) -> String {
        self.opened().and_then(Clipboard::get_text).unwrap_or_default()
    }

    pub(super) fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        Ok(self.opened()?.set_text(text)?)
    }

    fn opened(&mut self) -> Result<&mut Clipboard, arboard::Error> {
        match &mut self.0 {
            Some(clipboard) => Ok(clipboard),
            closed => Ok(closed.insert(Clipboard::new()?)),
        }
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

//! A second line to an X server, for what minifb neither asks nor is told: how large the display is, and whether
//! the window has been destroyed. Xlib ends the process at the first request about a window that has gone.

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

/// minifb's window, for as long as it is safe to use.
pub(super) struct Guarded {
    window: Option<minifb::Window>,
    lookout: Option<Lookout>,
}

impl Guarded {
    pub(super) fn new(window: minifb::Window) -> Self {
        Self { lookout: Lookout::new(&window), window: Some(window) }
    }

    pub(super) fn get(&mut self) -> Option<&mut minifb::Window> {
        if self.lookout.as_mut().is_some_and(Lookout::window_has_gone) {
            // Even to drop it would be a request about it.
            std::mem::forget(self.window.take());
        }
        self.window.as_mut()
    }
}

struct Lookout {
    connection: RustConnection,
    window_has_gone: bool,
}

impl Lookout {
    /// Watches the window, and shrinks it if it is larger than the display. `None` if it is no X window.
    fn new(window: &minifb::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (id, (connection, screen)) = (handle.window as u32, x11rb::connect(None).ok()?);
        let events = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        connection.change_window_attributes(id, &events).ok()?;
        let (display, (width, height)) = (&connection.setup().roots[screen], window.get_size());
        let fitted = (width.min(display.width_in_pixels.into()), height.min(display.height_in_pixels.into()));
        if fitted != (width, height) {
            let place = ConfigureWindowAux::new().x(0).y(0).width(fitted.0 as u32).height(fitted.1 as u32);
            connection.configure_window(id, &place).ok()?;
        }
        connection.flush().ok()?;
        Some(Self { connection, window_has_gone: false })
    }

    /// It goes with the server, too.
    fn window_has_gone(&mut self) -> bool {
        while !self.window_has_gone
            && let Some(event) = self.connection.poll_for_event().transpose()
        {
            self.window_has_gone = matches!(event, Ok(Event::DestroyNotify(_)) | Err(_));
        }
        self.window_has_gone
    }
}

//! The desktops of Linux, on which we read the keyboard ourselves.
//!
//! minifb reports no key that a US keyboard lacks, such as most digits of AZERTY. On Wayland it reports nothing for a
//! dead key, and on X11 it loses one that does not compose, as in `2^x`.

mod compose;
mod keyboard;
mod wayland;
mod x11;

use self::wayland::Wayland;
pub(crate) use self::wayland::restart_behind_relay;
use self::x11::X11;
use super::desktop::Desktop;

/// Opens a window of this size with `open`. No desktop comes with it if we can do no better than minifb.
pub(super) fn open(
    size: (usize, usize),
    open: impl FnOnce() -> Option<minifb::Window>,
) -> Option<(minifb::Window, Option<Box<dyn Desktop>>)> {
    let wayland = Wayland::start(size);
    let window = open()?;
    let desktop: Option<Box<dyn Desktop>> = match wayland.filter(|_| Wayland::shows(&window)) {
        Some(wayland) => Some(Box::new(wayland)),
        None => X11::connect(&window).map(|x11| Box::new(x11) as _),
    };
    Some((window, desktop))
}

//! What is different on a Wayland desktop.
//!
//! There minifb reports nothing at all for a dead key, so `^` cannot be typed on a German keyboard. It also has no
//! full screen, and on some desktops no title bar. XWayland has all three, so it is used wherever it is offered.

use raw_window_handle::{HasWindowHandle, RawWindowHandle};

/// Starts this same command again as a client of X11, if the desktop offers both. It returns only if it has not.
///
/// minifb chooses by the environment, which a process cannot safely change for itself.
pub(crate) fn prefer_xwayland() {
    #[cfg(all(unix, not(target_os = "macos")))]
    if super::is_set("WAYLAND_DISPLAY")
        && x11rb::connect(None).is_ok()
        && let Ok(program) = std::env::current_exe()
    {
        use std::os::unix::process::CommandExt;

        let mut command = std::process::Command::new(program);
        let _ = command.args(std::env::args_os().skip(1)).env_remove("WAYLAND_DISPLAY").exec();
    }
}

pub(super) fn caveat(window: &minifb::Window) -> Option<&'static str> {
    let is_native = matches!(window.window_handle().ok()?.as_raw(), RawWindowHandle::Wayland(_));
    is_native.then_some("Dead keys type nothing here, because this desktop has no XWayland. Ctrl-6 types ^.")
}

//! A second connection to the X server, for what minifb neither asks nor passes on: the size of the display, full
//! screen, the keys, and the destruction of the window.

use kbvm::xkb::x11::KbvmX11Ext;
use kbvm::{GroupIndex, Keycode, ModifierMask};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, EventType, MapPart, PerClientFlag};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
    KeyPressEvent, Screen,
};
use x11rb::rust_connection::RustConnection;

use super::keyboard::Keyboard;
use crate::host::window::desktop::{Desktop, SystemClipboard};
use crate::host::window::keys;

/// Asks a window manager to turn a state of the window on if it is off, and off if it is on.
const TOGGLE_STATE: u32 = 2;

pub(super) struct X11 {
    connection: RustConnection,
    screen: Screen,
    window: u32,
    is_destroyed: bool,
    /// Where the window was before it was made to fill a display that has no window manager.
    old_place: Option<ConfigureWindowAux>,
    keyboard: Keyboard,
    knows_layout: bool,
    clipboard: SystemClipboard,
}

impl X11 {
    /// Connects, and shrinks the window if it is larger than the display. Returns `None` if it is no X window.
    pub(super) fn connect(window: &minifb::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (id, (connection, screen)) = (handle.window as u32, x11rb::connect(None).ok()?);
        follow_keyboard(&connection).ok()?;
        let events = EventMask::STRUCTURE_NOTIFY
            | EventMask::FOCUS_CHANGE
            | EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE;
        connection.change_window_attributes(id, &ChangeWindowAttributesAux::new().event_mask(events)).ok()?;
        let (screen, (width, height)) = (connection.setup().roots[screen].clone(), window.get_size());
        let fitted = (width.min(screen.width_in_pixels.into()), height.min(screen.height_in_pixels.into()));
        if fitted != (width, height) {
            connection.configure_window(id, &place((0, 0), (fitted.0 as u16, fitted.1 as u16))).ok()?;
        }
        connection.flush().ok()?;
        Some(Self {
            connection,
            screen,
            window: id,
            is_destroyed: false,
            old_place: None,
            keyboard: Keyboard::default(),
            knows_layout: false,
            clipboard: SystemClipboard::default(),
        })
    }

    fn read_events(&mut self) {
        while !self.is_destroyed
            && let Some(event) = self.connection.poll_for_event().transpose()
        {
            match event {
                Ok(Event::KeyPress(key)) => self.take_key(&key, Keyboard::press),
                Ok(Event::KeyRelease(key)) => self.take_key(&key, Keyboard::release),
                Ok(Event::FocusOut(_)) => self.keyboard.release_all(),
                Ok(Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_)) => self.knows_layout = false,
                Ok(Event::DestroyNotify(_)) | Err(_) => self.is_destroyed = true,
                Ok(_) => {}
            }
        }
    }

    fn take_key(&mut self, event: &KeyPressEvent, act: fn(&mut Keyboard, Keycode)) {
        if !std::mem::replace(&mut self.knows_layout, true)
            && let Ok(device) = self.connection.get_xkb_core_device_id()
            && let Ok(keymap) = self.connection.get_xkb_keymap(device)
        {
            self.keyboard.set_layout(&keymap);
        }
        // The modifiers are in the low byte, and the choice among the user's layouts is in bits 13 and 14.
        let state = u32::from(event.state);
        self.keyboard.set_state(GroupIndex(state >> 13 & 3), ModifierMask(state & 0xFF));
        act(&mut self.keyboard, Keycode::from_x11(event.detail.into()));
    }
}

impl Desktop for X11 {
    fn take_keys(&mut self, _: &mut minifb::Window) -> Vec<keys::Event> {
        self.read_events();
        self.keyboard.take_events()
    }

    fn paste(&mut self) -> String {
        self.clipboard.paste()
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.clipboard.copy(text)
    }

    /// Xlib ends the process at its first request after the window or the server has gone, so asking first usually
    /// lets the run write its files. The window can still go between the question and the request.
    fn has_destroyed_window(&mut self) -> bool {
        self.read_events();
        self.is_destroyed
    }

    fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
        let (connection, root) = (&self.connection, self.screen.root);
        let atom = |name: &str| anyhow::Ok(connection.intern_atom(false, name.as_bytes())?.reply()?.atom);
        let manager = connection.get_property(
            false,
            root,
            atom("_NET_SUPPORTING_WM_CHECK")?,
            AtomEnum::WINDOW,
            0,
            1,
        )?;
        if manager.reply()?.value_len > 0 {
            let data = [TOGGLE_STATE, atom("_NET_WM_STATE_FULLSCREEN")?, 0, 1, 0];
            let request = ClientMessageEvent::new(32, self.window, atom("_NET_WM_STATE")?, data);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            connection.send_event(false, root, to_manager, request)?;
        } else if let Some(old_place) = self.old_place.take() {
            connection.configure_window(self.window, &old_place)?;
        } else {
            let now = connection.get_geometry(self.window)?.reply()?;
            self.old_place = Some(place((now.x, now.y), (now.width, now.height)));
            let display = (self.screen.width_in_pixels, self.screen.height_in_pixels);
            connection.configure_window(self.window, &place((0, 0), display))?;
        }
        Ok(connection.flush()?)
    }
}

/// Asks to hear of each change of layout, and that a key that repeats should not seem to come up in between.
fn follow_keyboard(connection: &RustConnection) -> anyhow::Result<()> {
    connection.setup_xkb_extension()?;
    let (keyboard, none) = (xkb::ID::USE_CORE_KBD.into(), xkb::BoolCtrl::default());
    let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
    let parts = MapPart::KEY_TYPES | MapPart::KEY_SYMS | MapPart::MODIFIER_MAP;
    connection.xkb_select_events(
        keyboard,
        EventType::default(),
        changes,
        parts,
        parts,
        &Default::default(),
    )?;
    let flag = PerClientFlag::DETECTABLE_AUTO_REPEAT;
    connection.xkb_per_client_flags(keyboard, flag, flag, none, none, none)?;
    Ok(())
}

fn place((x, y): (i16, i16), (width, height): (u16, u16)) -> ConfigureWindowAux {
    ConfigureWindowAux::new()
        .x(i32::from(x))
        .y(i32::from(y))
        .width(u32::from(width))
        .height(u32::from(height))
}

//! A second connection to the X server, for what minifb neither asks nor is told: the size of the display, full
//! screen, the keys that it has no name for, and the destruction of the window.

use locobas_workbench::keys::HostKey;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
    Screen,
};
use x11rb::rust_connection::RustConnection;

use crate::host::console::Input;

/// The first keycode of each row of keys, and what a US keyboard prints on that row.
const ROWS: [(u8, &[u8]); 4] =
    [(10, b"1234567890-="), (24, b"qwertyuiop[]"), (38, b"asdfghjkl;'`"), (51, b"\\zxcvbnm,./")];

/// Asks a window manager to turn a state of the window on if it is off, and off if it is on.
const TOGGLE_STATE: u32 = 2;

pub(super) struct X11 {
    connection: RustConnection,
    screen: Screen,
    window: u32,
    is_destroyed: bool,
    /// Where the window was before it was made to fill a display that has no window manager.
    old_place: Option<ConfigureWindowAux>,
    /// The keys that are down and that minifb will not report coming up, by keycode.
    unnamed_keys: Vec<(u8, HostKey)>,
}

impl X11 {
    /// Connects, and shrinks the window if it is larger than the display. Returns `None` if it is no X window.
    pub(super) fn connect(window: &minifb::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (id, (connection, screen)) = (handle.window as u32, x11rb::connect(None).ok()?);
        let events = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        connection.change_window_attributes(id, &events).ok()?;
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
            unnamed_keys: Vec::new(),
        })
    }

    /// Whether the window or the server has gone. Xlib ends the process at its first request after that, so asking
    /// first usually lets the run write its files. The window can still go between the question and the request.
    pub(super) fn is_destroyed(&mut self) -> bool {
        while !self.is_destroyed
            && let Some(event) = self.connection.poll_for_event().transpose()
        {
            self.is_destroyed = matches!(event, Ok(Event::DestroyNotify(_)) | Err(_));
        }
        self.is_destroyed
    }

    pub(super) fn toggle_full_screen(&mut self) -> anyhow::Result<()> {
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

    /// minifb reports only the characters of a key that it has no name for, such as most digits of AZERTY. This makes
    /// such a character a press of the key in that place, which lasts until the server says that it is up.
    pub(super) fn add_unnamed_keys(&mut self, inputs: Vec<Input>) -> Vec<Input> {
        let mut all = Vec::new();
        for input in inputs {
            if let Input::Character(character) = input
                && let Some((keycode, key)) = self.key_that_types(character)
            {
                // A repeat cannot be told from a second press, so each counts as a press.
                all.extend([Input::Up(key), Input::Down(key, Some(character))]);
                self.unnamed_keys.retain(|&(other, _)| other != keycode);
                self.unnamed_keys.push((keycode, key));
            } else {
                all.push(input);
            }
        }
        if !self.unnamed_keys.is_empty() {
            let down = self
                .connection
                .query_keymap()
                .ok()
                .and_then(|it| it.reply().ok())
                .map_or([0; 32], |it| it.keys);
            let is_up =
                |&mut (keycode, _): &mut (u8, _)| down[usize::from(keycode / 8)] >> (keycode % 8) & 1 == 0;
            all.extend(self.unnamed_keys.extract_if(.., is_up).map(|(_, key)| Input::Up(key)));
        }
        all
    }

    /// The keysyms of Latin-1 are the characters' own numbers.
    fn key_that_types(&self, character: char) -> Option<(u8, HostKey)> {
        let mapping = self.connection.get_keyboard_mapping(ROWS[0].0, 52).ok()?.reply().ok()?;
        let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
        let (keycode, _) = (ROWS[0].0..)
            .zip(keys)
            .find(|(_, keysyms)| keysyms.iter().take(2).any(|&it| it == u32::from(character)))?;
        let label =
            ROWS.iter().find_map(|&(first, labels)| labels.get(usize::from(keycode.checked_sub(first)?)))?;
        Some((keycode, HostKey::Labelled(*label)))
    }
}

fn place((x, y): (i16, i16), (width, height): (u16, u16)) -> ConfigureWindowAux {
    ConfigureWindowAux::new()
        .x(i32::from(x))
        .y(i32::from(y))
        .width(u32::from(width))
        .height(u32::from(height))
}

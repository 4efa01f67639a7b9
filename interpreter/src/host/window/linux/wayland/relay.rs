//! Passes messages between minifb and the compositor, and adds our own on the same connection.

use std::cell::RefCell;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::Duration;

use wl_proxy::baseline::Baseline;
use wl_proxy::object::{Object, ObjectCoreApi, ObjectRcUtils};
use wl_proxy::protocols::ObjectInterface;
use wl_proxy::protocols::wayland::wl_callback::{WlCallback, WlCallbackHandler};
use wl_proxy::protocols::wayland::wl_data_device_manager::WlDataDeviceManager;
use wl_proxy::protocols::wayland::wl_display::{WlDisplay, WlDisplayHandler};
use wl_proxy::protocols::wayland::wl_registry::{WlRegistry, WlRegistryHandler};
use wl_proxy::protocols::wayland::wl_seat::WlSeat;
use wl_proxy::protocols::wayland::wl_surface::WlSurface;
use wl_proxy::protocols::xdg_shell::xdg_surface::{XdgSurface, XdgSurfaceHandler};
use wl_proxy::protocols::xdg_shell::xdg_toplevel::{XdgToplevel, XdgToplevelHandler, XdgToplevelState};
use wl_proxy::protocols::xdg_shell::xdg_wm_base::{XdgWmBase, XdgWmBaseHandler};
use wl_proxy::state::{Destructor, State};

use super::clipboard::Clipboard;
use super::seat::{KeyboardEvent, Keys, Seat};

/// The longest that a request waits while no message passes.
const REQUEST_WAIT: Duration = Duration::from_millis(20);

/// What the window's thread can ask for.
pub(super) enum Request {
    ToggleFullScreen,
    Copy(String),
    /// Has the text on the clipboard written to this pipe.
    Paste(OwnedFd),
}

pub(super) struct Relay {
    /// To drop it closes both connections.
    state: Destructor,
    watcher: Watcher,
}

/// Handles the messages by which the window and the seat are made. It passes on all of them.
#[derive(Clone)]
struct Watcher {
    seen: Rc<RefCell<Seen>>,
    keys: Keys,
}

#[derive(Default)]
struct Seen {
    has_all_globals: bool,
    has_title_bars: bool,
    clipboard_manager: Option<Rc<WlDataDeviceManager>>,
    clipboard: Option<Clipboard>,
    window: Option<Rc<XdgToplevel>>,
    is_full_screen: bool,
    /// The size that the window last had when it did not fill the display.
    own_size: (i32, i32),
}

impl Relay {
    /// Connects to a compositor, and learns what it offers. `size` is the window's first.
    pub(super) fn connect(
        compositor: &str,
        size: (usize, usize),
        events: Sender<KeyboardEvent>,
    ) -> Option<Self> {
        let state = State::builder(Baseline::V5).with_server_display_name(compositor).build().ok()?;
        let seen = Seen { own_size: (size.0 as i32, size.1 as i32), ..Seen::default() };
        let watcher = Watcher { seen: Rc::new(seen.into()), keys: Keys::new(events) };
        let (relay, display) = (Self { state: state.create_destructor(), watcher }, state.display());
        let seen = &relay.watcher.seen;
        display.new_send_get_registry().set_handler(Survey(seen.clone()));
        display.new_send_sync().set_handler(Survey(seen.clone()));
        while !seen.borrow().has_all_globals {
            state.dispatch_blocking().ok()?;
        }
        Some(relay)
    }

    pub(super) fn has_title_bars(&self) -> bool {
        self.watcher.seen.borrow().has_title_bars
    }

    /// Serves minifb until the compositor or the window's thread has gone.
    pub(super) fn serve(self, minifb: UnixStream, requests: &Receiver<Request>) -> Option<()> {
        let state = self.state.state();
        minifb.set_nonblocking(true).ok()?;
        state.add_client(&Rc::new(minifb.into())).ok()?.display().set_handler(self.watcher.clone());
        loop {
            match requests.try_recv() {
                Ok(request) => self.obey(request),
                Err(TryRecvError::Empty) => _ = state.dispatch(Some(REQUEST_WAIT)).ok()?,
                Err(TryRecvError::Disconnected) => return Some(()),
            }
        }
    }

    fn obey(&self, request: Request) {
        let seen = self.watcher.seen.borrow();
        match (request, &seen.window, &seen.clipboard) {
            (Request::ToggleFullScreen, Some(window), _) if seen.is_full_screen => {
                window.send_unset_fullscreen()
            }
            (Request::ToggleFullScreen, Some(window), _) => window.send_set_fullscreen(None),
            (Request::Copy(text), _, Some(clipboard)) => {
                clipboard.copy(text, self.watcher.keys.latest_serial())
            }
            (Request::Paste(pipe), _, Some(clipboard)) => clipboard.paste(pipe),
            _ => {}
        }
    }
}

/// Handles our own look at what the compositor offers.
struct Survey(Rc<RefCell<Seen>>);

impl WlRegistryHandler for Survey {
    fn handle_global(&mut self, registry: &Rc<WlRegistry>, name: u32, interface: ObjectInterface, _: u32) {
        let mut seen = self.0.borrow_mut();
        seen.has_title_bars |= interface == ObjectInterface::ZxdgDecorationManagerV1;
        if interface == ObjectInterface::WlDataDeviceManager {
            let manager = seen.clipboard_manager.insert(registry.state().create_object(1));
            registry.send_bind(name, manager.clone());
        }
    }
}

impl WlCallbackHandler for Survey {
    fn handle_done(&mut self, _: &Rc<WlCallback>, _: u32) {
        self.0.borrow_mut().has_all_globals = true;
    }
}

impl WlDisplayHandler for Watcher {
    fn handle_get_registry(&mut self, display: &Rc<WlDisplay>, registry: &Rc<WlRegistry>) {
        registry.set_handler(self.clone());
        display.send_get_registry(registry);
    }
}

impl WlRegistryHandler for Watcher {
    fn handle_bind(&mut self, registry: &Rc<WlRegistry>, name: u32, object: Rc<dyn Object>) {
        registry.send_bind(name, object.clone());
        if let Some(seat) = object.try_downcast::<WlSeat>() {
            seat.set_handler(Seat::new(self.keys.clone()));
            let mut seen = self.seen.borrow_mut();
            seen.clipboard = seen.clipboard_manager.take().map(|manager| Clipboard::new(manager, &seat));
        } else if let Some(shell) = object.try_downcast::<XdgWmBase>() {
            shell.set_handler(self.clone());
        }
    }
}

impl XdgWmBaseHandler for Watcher {
    fn handle_get_xdg_surface(
        &mut self,
        shell: &Rc<XdgWmBase>,
        id: &Rc<XdgSurface>,
        surface: &Rc<WlSurface>,
    ) {
        id.set_handler(self.clone());
        shell.send_get_xdg_surface(id, surface);
    }
}

impl XdgSurfaceHandler for Watcher {
    fn handle_get_toplevel(&mut self, surface: &Rc<XdgSurface>, window: &Rc<XdgToplevel>) {
        window.set_handler(self.clone());
        surface.send_get_toplevel(window);
        self.seen.borrow_mut().window = Some(window.clone());
    }
}

impl XdgToplevelHandler for Watcher {
    fn handle_configure(&mut self, window: &Rc<XdgToplevel>, width: i32, height: i32, states: &[u8]) {
        let is = |state: XdgToplevelState| states.as_chunks().0.contains(&state.0.to_ne_bytes());
        let mut seen = self.seen.borrow_mut();
        seen.is_full_screen = is(XdgToplevelState::FULLSCREEN);
        // A size of zero leaves the choice to us, and minifb would stay as large as the display.
        let size = if (width, height) == (0, 0) { seen.own_size } else { (width, height) };
        if !seen.is_full_screen && !is(XdgToplevelState::MAXIMIZED) {
            seen.own_size = size;
        }
        window.send_configure(size.0, size.1, states);
    }
}

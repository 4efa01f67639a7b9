//! The clipboard, which every compositor opens to the connection whose window has the focus.

use std::cell::RefCell;
use std::fs::File;
use std::io::Write;
use std::os::fd::OwnedFd;
use std::rc::Rc;
use std::thread;

use rustix::fs::{OFlags, fcntl_setfl};
use wl_proxy::fixed::Fixed;
use wl_proxy::object::ObjectUtils;
use wl_proxy::protocols::wayland::wl_data_device::{WlDataDevice, WlDataDeviceHandler};
use wl_proxy::protocols::wayland::wl_data_device_manager::WlDataDeviceManager;
use wl_proxy::protocols::wayland::wl_data_offer::{WlDataOffer, WlDataOfferHandler};
use wl_proxy::protocols::wayland::wl_data_source::{WlDataSource, WlDataSourceHandler};
use wl_proxy::protocols::wayland::wl_seat::WlSeat;
use wl_proxy::protocols::wayland::wl_surface::WlSurface;

/// The names that programs give to text, from the best.
const TEXT_TYPES: [&str; 3] = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain"];

pub(super) struct Clipboard {
    manager: Rc<WlDataDeviceManager>,
    device: Rc<WlDataDevice>,
    contents: Contents,
}

impl Clipboard {
    pub(super) fn new(manager: Rc<WlDataDeviceManager>, seat: &Rc<WlSeat>) -> Self {
        let (device, contents) = (manager.new_send_get_data_device(seat), Contents::default());
        device.set_handler(contents.clone());
        Self { manager, device, contents }
    }

    /// `serial` is the number of the key event that asked for the copy.
    pub(super) fn copy(&self, text: String, serial: u32) {
        let source = self.manager.new_send_create_data_source();
        source.set_handler(Copied(text));
        TEXT_TYPES.iter().for_each(|name| source.send_offer(name));
        self.device.send_set_selection(Some(&source), serial);
    }

    /// Has the text written to a pipe. If there is none, the pipe is only closed.
    pub(super) fn paste(&self, pipe: OwnedFd) {
        if let Some(offer) = &*self.contents.0.borrow()
            && let Ok(types) = offer.try_get_handler_ref::<Types>()
            && let Some(name) = TEXT_TYPES.iter().find(|&name| types.0.iter().any(|it| it == name))
        {
            offer.send_receive(name, &Rc::new(pipe));
        }
    }
}

/// What is on the clipboard now.
#[derive(Clone, Default)]
struct Contents(Rc<RefCell<Option<Rc<WlDataOffer>>>>);

impl WlDataDeviceHandler for Contents {
    fn handle_data_offer(&mut self, _: &Rc<WlDataDevice>, offer: &Rc<WlDataOffer>) {
        offer.set_handler(Types(Vec::new()));
    }

    fn handle_selection(&mut self, _: &Rc<WlDataDevice>, offer: Option<&Rc<WlDataOffer>>) {
        self.0.replace(offer.cloned()).inspect(|old| old.send_destroy());
    }

    /// Something is being dragged over the window, which takes no drops.
    fn handle_enter(
        &mut self,
        _: &Rc<WlDataDevice>,
        _: u32,
        _: &Rc<WlSurface>,
        _: Fixed,
        _: Fixed,
        offer: Option<&Rc<WlDataOffer>>,
    ) {
        offer.inspect(|offer| offer.send_destroy());
    }
}

/// The forms in which another program offers what it has copied.
struct Types(Vec<String>);

impl WlDataOfferHandler for Types {
    fn handle_offer(&mut self, _: &Rc<WlDataOffer>, name: &str) {
        self.0.push(name.into());
    }
}

/// Text that we have put on the clipboard.
struct Copied(String);

impl WlDataSourceHandler for Copied {
    fn handle_send(&mut self, _: &Rc<WlDataSource>, _: &str, pipe: &Rc<OwnedFd>) {
        let (Ok(pipe), text) = (pipe.try_clone(), self.0.clone()) else { return };
        // A slow reader must not hold up the window's messages, so a thread waits for it.
        let _ = thread::Builder::new().name("copy".into()).spawn(move || {
            fcntl_setfl(&pipe, OFlags::empty())?;
            File::from(pipe).write_all(text.as_bytes())
        });
    }

    fn handle_cancelled(&mut self, source: &Rc<WlDataSource>) {
        source.send_destroy();
    }
}

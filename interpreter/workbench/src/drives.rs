//! The two disc drives, whose discs a host can change while the machine runs.

use std::cell::RefCell;
use std::rc::Rc;

use locobas_machine::disc::{Directory, Disc, DiscError, Image, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    A,
    B,
}

struct Inserted {
    label: String,
    disc: Box<dyn Disc>,
}

struct State {
    a: Inserted,
    /// With no disc of its own, drive B shows the disc in drive A.
    b: Option<Inserted>,
    selected: Drive,
    offered: Option<(Name, Vec<u8>)>,
}

impl State {
    fn inserted(&mut self, drive: Drive) -> &mut Inserted {
        match (drive, &mut self.b) {
            (Drive::B, Some(b)) => b,
            _ => &mut self.a,
        }
    }
}

/// A handle on both drives. The interpreter gets one clone as its [`Disc`], and the host keeps another.
#[derive(Clone)]
pub struct Drives(Rc<RefCell<State>>);

impl Drives {
    /// Drives with `disc` in A. The label is the host's name for the disc, such as its path.
    pub fn new(label: impl Into<String>, disc: Box<dyn Disc>) -> Self {
        let a = Inserted { label: label.into(), disc };
        Self(Rc::new(RefCell::new(State { a, b: None, selected: Drive::A, offered: None })))
    }

    /// Changes the disc in a drive. An output file that is open goes to the new disc when it is closed.
    pub fn insert(&self, drive: Drive, label: impl Into<String>, disc: Box<dyn Disc>) {
        let (state, inserted) = (&mut *self.0.borrow_mut(), Inserted { label: label.into(), disc });
        match drive {
            Drive::A => state.a = inserted,
            Drive::B => state.b = Some(inserted),
        }
    }

    /// Takes out drive B's own disc, so that B shows drive A's again.
    pub fn eject_b(&self) {
        self.0.borrow_mut().b = None;
    }

    /// Exchanges the two discs. The result is false if drive B has none of its own.
    pub fn swap(&self) -> bool {
        let State { a, b, .. } = &mut *self.0.borrow_mut();
        b.as_mut().map(|b| std::mem::swap(a, b)).is_some()
    }

    /// The label of a drive's own disc.
    pub fn label(&self, drive: Drive) -> Option<String> {
        let state = &mut *self.0.borrow_mut();
        (drive == Drive::A || state.b.is_some()).then(|| state.inserted(drive).label.clone())
    }

    /// Makes the next read of `name` find these bytes, whatever the disc holds. This is how a file from
    /// elsewhere is started by `RUN"NAME"`.
    pub(crate) fn offer(&self, name: Name, bytes: Vec<u8>) {
        self.0.borrow_mut().offered = Some((name, bytes));
    }

    fn selected<T>(&self, request: impl FnOnce(&mut dyn Disc) -> T) -> T {
        let state = &mut *self.0.borrow_mut();
        request(&mut *state.inserted(state.selected).disc)
    }
}

impl Disc for Drives {
    fn select_drive(&self, letter: u8) {
        self.0.borrow_mut().selected = if letter == b'B' { Drive::B } else { Drive::A };
    }

    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        self.selected(|disc| disc.directory(user))
    }

    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError> {
        let offered = self.0.borrow_mut().offered.take_if(|(offered, _)| *offered == name);
        offered.map_or_else(|| self.selected(|disc| disc.read(user, name)), |(_, bytes)| Ok(Some(bytes)))
    }

    fn read_long_name(&self, user: u8, name: &str) -> Result<Option<Vec<u8>>, DiscError> {
        self.selected(|disc| disc.read_long_name(user, name))
    }

    fn read_sector(&self, track: u8, id: u8) -> Result<Option<Vec<u8>>, DiscError> {
        self.selected(|disc| disc.read_sector(track, id))
    }

    fn room(&self) -> usize {
        self.selected(|disc| disc.room())
    }

    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError> {
        self.selected(|disc| disc.write(user, name, bytes))
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError> {
        self.selected(|disc| disc.erase(user, name))
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError> {
        self.selected(|disc| disc.rename(user, old, new))
    }
}

/// A disc image in memory that a host can still read and change after it has put a clone in a drive.
#[derive(Clone, Default)]
pub struct SharedImage(Rc<RefCell<(Image, u64)>>);

impl SharedImage {
    pub fn new(image: Image) -> Self {
        Self(Rc::new(RefCell::new((image, 0))))
    }

    pub fn with<T>(&self, read: impl FnOnce(&Image) -> T) -> T {
        read(&self.0.borrow().0)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Image) -> T) -> T {
        let (image, changes) = &mut *self.0.borrow_mut();
        *changes += 1;
        change(image)
    }

    /// A count that rises whenever the image may have changed, so that a host knows when to store it.
    pub fn changes(&self) -> u64 {
        self.0.borrow().1
    }
}

impl Disc for SharedImage {
    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        self.with(|image| image.directory(user))
    }

    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError> {
        self.with(|image| image.read(user, name))
    }

    fn read_sector(&self, track: u8, id: u8) -> Result<Option<Vec<u8>>, DiscError> {
        self.with(|image| image.read_sector(track, id))
    }

    fn room(&self) -> usize {
        self.with(Image::room)
    }

    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError> {
        self.change(|image| image.write(user, name, bytes))
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError> {
        self.change(|image| image.erase(user, name))
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError> {
        self.change(|image| image.rename(user, old, new))
    }
}

#[cfg(test)]
mod tests {
    use locobas_machine::disc::{File, Files, Kind};

    use super::*;

    fn save(drives: &Drives, name: &[u8]) {
        let mut files = Files::default();
        files.open_output(name).unwrap();
        files.close_output_as(&mut drives.clone(), &File::new(Kind::Binary, vec![1])).unwrap();
    }

    fn names(image: &SharedImage) -> Vec<String> {
        image.directory(0).unwrap().entries.iter().map(|entry| entry.name.to_string()).collect()
    }

    #[test]
    fn drive_b_shows_drive_a_until_it_has_a_disc_of_its_own() {
        let (first, second) = (SharedImage::default(), SharedImage::default());
        let drives = Drives::new("first", Box::new(first.clone()));
        save(&drives, b"B:one");
        assert!(!drives.swap());
        drives.insert(Drive::B, "second", Box::new(second.clone()));
        save(&drives, b"B:two");
        save(&drives, b"three");
        assert!(drives.swap());
        save(&drives, b"four");
        assert_eq!([names(&first), names(&second)], [["ONE.BIN", "THREE.BIN"], ["TWO.BIN", "FOUR.BIN"]]);
        assert_eq!(drives.label(Drive::B).as_deref(), Some("first"));
        assert_eq!(second.changes(), 2);
    }
}

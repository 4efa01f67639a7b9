//! The disc in drive A, which lives in memory. The page stores it whenever it has changed.

use locobas_machine::disc::{Disc, Image, Name};
use locobas_workbench::disc_files::{self, Medium, StoredFile};
use locobas_workbench::launch::Launch;
use locobas_workbench::link;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Computer;
use super::source::Source;
use crate::host::Result;
use crate::links::unpack_file;

#[wasm_bindgen]
impl Computer {
    /// Changes the disc for a packed one, or for a blank one if `packed` is empty.
    pub fn insert_disc(&mut self, packed: &str) -> Result<()> {
        self.insert(if packed.is_empty() { Image::default() } else { Image::parse(unpack_file(packed)?)? });
        Ok(())
    }

    /// Whether the disc has been written to since the last call.
    pub fn take_disc_change(&mut self) -> bool {
        std::mem::replace(&mut self.disc_changes, self.disc.changes()) != self.disc_changes
    }

    /// The disc as text to store.
    pub fn packed_disc(&self) -> String {
        self.disc.with(|image| link::pack(image.bytes()))
    }

    /// The disc as a `.dsk` file.
    pub fn disc_image(&self) -> Vec<u8> {
        self.disc.with(|image| image.bytes().to_vec())
    }

    /// The files and the free space, in JSON.
    pub fn catalogue(&self) -> String {
        let kilobytes = |file: &StoredFile| file.bytes.as_ref().map_or(0, |bytes| bytes.len().div_ceil(1024));
        let files = self.disc.with(disc_files::list);
        let files: Value = files
            .iter()
            .map(|file| json!({ "name": file.full_name(), "kilobytes": kilobytes(file) }))
            .collect();
        json!({ "files": files, "freeKilobytes": self.disc.room() / 1024 }).to_string()
    }

    /// Copies a file to the disc, under its name cut to 8.3. It gives false if that is taken and not to be replaced.
    pub fn put_file(&mut self, name: &str, bytes: &[u8], replace: bool) -> Result<bool> {
        let name = Name::shortened(name);
        if !replace && self.disc.directory(0)?.entries.iter().any(|entry| entry.name == name) {
            return Ok(false);
        }
        self.disc.change(|image| disc_files::put(image, 0, name, bytes, true))?;
        Ok(true)
    }

    /// A file's bytes, with its header if it has one.
    pub fn get_file(&self, name: &str) -> Result<Vec<u8>> {
        Ok(Medium::Disc(self.disc.with(Image::clone)).find(name)?.get(false)?)
    }

    /// Erases a file.
    pub fn erase_file(&mut self, name: &str) -> Result<()> {
        Ok(self.disc.change(|image| disc_files::erase(image, name))?)
    }

    /// Starts a file of the disc, and reports as [`open`](Self::open) does.
    pub fn open_from_disc(&mut self, name: &str) -> Result<String> {
        let mut launch = Launch::read("drive A", self.disc_image(), Some(name))?;
        launch.image = None;
        let source = Source::of(&launch, name, Vec::new());
        self.start(launch, source)
    }
}

impl Computer {
    pub(super) fn insert(&mut self, image: Image) {
        self.disc.change(|old| *old = image);
        self.take_disc_change();
    }
}

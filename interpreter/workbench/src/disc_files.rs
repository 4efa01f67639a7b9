//! The named files on a disc image or a tape, and the operations of `locobas disc`.

use anyhow::{Context, anyhow, bail, ensure};
use locobas_machine::disc::{Disc, File, Image, Kind, Name, USERS};
use locobas_machine::tape::Tape;

/// A file that holds other files.
#[derive(Clone)]
pub enum Medium {
    Disc(Image),
    Tape(Tape),
}

impl Medium {
    /// Reads a `.dsk` or a `.cdt` file. The result is `None` if the bytes are neither.
    pub fn parse(bytes: &[u8]) -> anyhow::Result<Option<Self>> {
        Ok(if Image::has_signature(bytes) {
            Some(Self::Disc(Image::parse(bytes.to_vec())?))
        } else if Tape::is_image(bytes) {
            Some(Self::Tape(Tape::parse(bytes)?))
        } else {
            None
        })
    }

    /// Every file: by user and name on a disc, and in the order of recording on a tape.
    pub fn files(&self) -> Vec<StoredFile> {
        match self {
            Self::Disc(image) => list(image),
            Self::Tape(tape) => {
                let stored = tape.files().map(|file| {
                    let disc_name = Name::shortened(&file.name());
                    let bytes = file.read().map(|file| file.encode(disc_name));
                    let bytes = bytes.map_err(|error| error.to_string());
                    StoredFile { user: 0, name: file.name(), disc_name, bytes }
                });
                stored.collect()
            }
        }
    }

    /// The file that `RUN` would find under a name, which may start with a user number, as in `3:GAME`.
    pub fn find(&self, wanted: &str) -> anyhow::Result<StoredFile> {
        let files = self.files();
        let found = match self {
            Self::Disc(_) => {
                let (user, name) = split_user(wanted)?;
                let of_user = || files.iter().filter(|file| file.user == user);
                let found = Name::search(name, &Vec::from_iter(of_user().map(|file| file.disc_name)));
                of_user().find(|file| Some(file.disc_name) == found)
            }
            Self::Tape(_) => files.iter().find(|file| file.name.eq_ignore_ascii_case(wanted.trim_end())),
        };
        found.cloned().ok_or_else(|| not_found(wanted, self.catalogue(&files)))
    }

    /// The files that match a pattern with `*` or `?`, or else the one that [`find`](Self::find) gives.
    pub fn select(&self, wanted: &str) -> anyhow::Result<Vec<StoredFile>> {
        if !wanted.contains(['*', '?']) {
            return Ok(vec![self.find(wanted)?]);
        }
        let files = self.files();
        let selected = matching(&files, wanted)?;
        if selected.is_empty() { Err(not_found(wanted, self.catalogue(&files))) } else { Ok(selected) }
    }

    /// A clause for a message, which names the `files`.
    pub(crate) fn catalogue(&self, files: &[StoredFile]) -> String {
        catalogue(if matches!(self, Self::Disc(_)) { "disc" } else { "tape" }, files)
    }
}

/// A file on a [`Medium`].
#[derive(Clone, Debug, PartialEq)]
pub struct StoredFile {
    pub user: u8,
    /// The name as a catalogue shows it. On a tape it has up to 16 characters, and need not be unique.
    pub name: String,
    /// The name that it has, or would have, on a disc.
    pub disc_name: Name,
    /// The file with its AMSDOS header if it has one, or the reason why it cannot be read.
    pub bytes: Result<Vec<u8>, String>,
}

impl StoredFile {
    /// The name, after its user number unless that is 0.
    pub fn full_name(&self) -> String {
        if self.user == 0 { self.name.clone() } else { format!("{}:{}", self.user, self.name) }
    }

    /// The file's bytes, or with `raw` only its contents, without a header.
    pub fn get(&self, raw: bool) -> anyhow::Result<Vec<u8>> {
        let bytes = self.bytes.clone().map_err(anyhow::Error::msg)?;
        Ok(if raw && has_real_header(&bytes) { File::decode_leniently(&bytes)?.contents } else { bytes })
    }
}

/// Whether a file starts with an AMSDOS header. AMSDOS itself also takes a run of zeros for one, but that is data.
pub(crate) fn has_real_header(bytes: &[u8]) -> bool {
    File::has_header(bytes) && bytes.iter().take(File::HEADER_FIELDS).any(|&byte| byte != 0)
}

/// Every user's files, hidden ones included.
pub fn list(image: &Image) -> Vec<StoredFile> {
    let entries = |user| image.directory(user).into_iter().flat_map(|directory| directory.entries);
    let mut names: Vec<_> =
        (0..USERS).flat_map(|user| entries(user).map(move |entry| (user, entry.name))).collect();
    names.sort();
    names.dedup();
    let stored = |(user, name): (u8, Name)| {
        let bytes = image.read(user, name).map(Option::unwrap_or_default).map_err(|error| error.to_string());
        StoredFile { user, name: name.to_string(), disc_name: name, bytes }
    };
    names.into_iter().map(stored).collect()
}

/// Stores bytes as they are. A file of the same name is refused or, with `replace`, erased first.
pub fn put(image: &mut Image, user: u8, name: Name, bytes: &[u8], replace: bool) -> anyhow::Result<()> {
    let exists = image.directory(user)?.entries.iter().any(|entry| entry.name == name);
    ensure!(replace || !exists, "the disc already has a file called {name}; --force replaces it");
    let mut changed = image.clone();
    changed.erase(user, name)?;
    let (needed, free) = (bytes.len().div_ceil(1024), changed.room() / 1024);
    ensure!(needed <= free, "the disc is full: {name} needs {needed}K, and {free}K is free");
    changed.write(user, name, bytes)?;
    *image = changed;
    Ok(())
}

/// Makes a binary file of some bytes, by giving them an AMSDOS header. One that they already have is replaced.
pub fn as_binary(name: Name, bytes: &[u8], load_address: u16, entry_address: u16) -> anyhow::Result<Vec<u8>> {
    let contents =
        if has_real_header(bytes) { File::decode_leniently(bytes)?.contents } else { bytes.to_vec() };
    let length = contents.len();
    ensure!(
        length <= usize::from(u16::MAX) && usize::from(load_address) + length <= 0x1_0000,
        "{length} bytes at &{load_address:04X} would pass the end of the CPC's memory"
    );
    Ok(File { kind: Kind::Binary, load_address, entry_address, contents }.encode(name))
}

/// Erases the files that match a name or a pattern. Unlike a read, this never adds an extension.
pub fn erase(image: &mut Image, pattern: &str) -> anyhow::Result<()> {
    let files = list(image);
    let selected = matching(&files, pattern)?;
    if selected.is_empty() {
        return Err(not_found(pattern, catalogue("disc", &files)));
    }
    Ok(selected.iter().try_for_each(|file| image.erase(file.user, file.disc_name))?)
}

/// Splits `3:NAME` into the user number, which is 0 if it is left out, and the name.
pub fn split_user(text: &str) -> anyhow::Result<(u8, &str)> {
    let Some((user, name)) = text.split_once(':') else { return Ok((0, text)) };
    let number = user.parse().ok().filter(|&user| user < USERS);
    Ok((number.with_context(|| format!("`{user}` in {text} is not a user number from 0 to 15"))?, name))
}

fn matching(files: &[StoredFile], pattern: &str) -> anyhow::Result<Vec<StoredFile>> {
    let (user, name) = split_user(pattern)?;
    let Some(pattern) = Name::pattern(if name == "*" { "*.*" } else { name }) else {
        bail!("{name} is not a name of up to 8 letters or digits, a dot and 3 more")
    };
    Ok(files.iter().filter(|file| file.user == user && pattern.matches(file.disc_name)).cloned().collect())
}

fn catalogue(medium: &str, files: &[StoredFile]) -> String {
    if files.is_empty() {
        return format!("the {medium} has no files");
    }
    format!("the {medium} holds {}", Vec::from_iter(files.iter().map(StoredFile::full_name)).join(" "))
}

fn not_found(wanted: &str, catalogue: String) -> anyhow::Error {
    anyhow!("no file is called {wanted}; {catalogue}")
}

//! What a program sees of AMSDOS: one input file, one output file, and the disc commands.
//!
//! Files pass to and from the disc whole, when they are opened and closed.

mod machine_code;
mod tape;

use std::sync::Arc;

pub(crate) use machine_code::MIRROR;
pub(crate) use tape::NO_TAPE;

use super::name::{FileSpec, USERS, drive_letter, search_order};
use super::{Directory, Disc, DiscError, Failure, File, FileError, Kind, Name, catalogue};
use crate::charset;
use crate::tape::Deck;

/// AMSDOS finds that the disc is full when it empties its buffer, which has this size.
const BUFFER: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Input {
    /// The file is shared, so that a snapshot of the machine is cheap.
    file: Arc<File>,
    position: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Output {
    user: u8,
    drive: u8,
    name: Name,
    has_extension: bool,
    text: Vec<u8>,
    /// Whether machine code has been given a header in RAM, which then says what kind of file this is.
    has_header: bool,
}

/// The state of the disc system. Names are given as a program wrote them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Files {
    input: Option<Input>,
    output: Option<Output>,
    user: u8,
    drive: u8,
    pub(crate) deck: Deck,
    /// The header of the file found last, until it has been put in RAM.
    found_header: Option<Vec<u8>>,
    /// DERR: the code of the latest [`FileError::Failed`]. The disc commands leave it alone.
    pub last_error: u8,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            input: None,
            output: None,
            user: 0,
            drive: b'A',
            deck: Deck::default(),
            found_header: None,
            last_error: 0,
        }
    }
}

impl Files {
    /// Reads a whole file, as for LOAD. A name with no extension also finds `.BAS`, then `.BIN`.
    pub fn load(&mut self, disc: &dyn Disc, name: &[u8]) -> Result<File, FileError> {
        self.find_anywhere(disc, without_exclamation(name), name.starts_with(b"!"))
    }

    /// Opens the input file, for OPENIN. The file stays open whatever its kind.
    pub fn open_input(&mut self, disc: &dyn Disc, name: &[u8]) -> Result<Kind, FileError> {
        if self.input.is_some() {
            return Err(FileError::AlreadyOpen);
        }
        let mut file = self.load(disc, name)?;
        if file.kind == Kind::Text {
            file.contents = super::text::decode(&file.contents);
        }
        let kind = file.kind;
        self.set_input(file);
        Ok(kind)
    }

    /// Makes a file that has been found the input file, to be read from its start.
    #[doc(hidden)]
    pub fn set_input(&mut self, file: File) {
        self.input = Some(Input { file: Arc::new(file), position: 0 });
    }

    /// The next byte of the input file, or `None` at its end.
    pub fn read_byte(&mut self) -> Result<Option<u8>, FileError> {
        let byte = self.peek_byte();
        self.input.as_mut().ok_or(FileError::NotOpen)?.position += usize::from(byte.is_some());
        Ok(byte)
    }

    /// The byte that would be read next. EOF is true when there is none.
    pub fn peek_byte(&self) -> Option<u8> {
        self.input.as_ref().and_then(|input| input.file.contents.get(input.position).copied())
    }

    /// Closes the input file.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Whether an input file is open.
    pub fn is_reading(&self) -> bool {
        self.input.is_some()
    }

    /// Opens the output file, for OPENOUT or SAVE. The disc is untouched until the file is closed.
    pub fn open_output(&mut self, name: &[u8]) -> Result<(), FileError> {
        if self.output.is_some() {
            return Err(FileError::AlreadyOpen);
        }
        let text = self.name_to_write(without_exclamation(name));
        let (spec, name) = self.parse(&text, FileSpec::name).map_err(|failure| self.fail(failure))?;
        let has_extension = spec.has_extension();
        self.output = Some(Output {
            user: spec.user,
            drive: spec.drive,
            name,
            has_extension,
            text: Vec::new(),
            has_header: false,
        });
        Ok(())
    }

    /// Adds a byte to the output file. If the disc is full, the file is abandoned.
    pub fn write_byte(&mut self, disc: &dyn Disc, byte: u8) -> Result<(), FileError> {
        let output = self.output.as_mut().ok_or(FileError::NotOpen)?;
        output.text.push(byte);
        disc.select_drive(output.drive);
        if output.text.len() % BUFFER == 0 && output.text.len() > disc.room() {
            let failure = Failure::of_drive(output.drive, DiscError::Full);
            self.output = None;
            return Err(self.fail(failure));
        }
        Ok(())
    }

    /// Closes the output file. A file with nothing in it is not created, and with no file open nothing happens.
    pub fn close_output(&mut self, disc: &mut dyn Disc) -> Result<(), FileError> {
        self.output.take_if(|output| output.text.is_empty());
        let Some(output) = &mut self.output else { return Ok(()) };
        let file = File::new(Kind::Text, std::mem::take(&mut output.text));
        self.close_output_as(disc, &file)
    }

    /// Stores `file` under the name of the open output file, and closes that, for SAVE.
    pub fn close_output_as(&mut self, disc: &mut dyn Disc, file: &File) -> Result<(), FileError> {
        let output = self.output.take().ok_or(FileError::NotOpen)?;
        let name = if output.has_extension {
            output.name
        } else {
            output.name.with_extension(file.kind.extension())
        };
        disc.select_drive(output.drive);
        let written = disc.write(output.user, name, &file.encode(name));
        written.map_err(|error| self.fail(Failure::of_drive(output.drive, error)))
    }

    /// Whether an output file is open.
    pub fn is_writing(&self) -> bool {
        self.output.is_some()
    }

    /// Forgets both open files, as CLEAR, RUN, LOAD, SAVE and CAT do.
    pub fn abandon(&mut self) {
        (self.input, self.output) = (None, None);
    }

    /// The text of CAT, for a window so many columns wide.
    pub fn catalogue(&mut self, disc: &dyn Disc, width: usize) -> Result<Vec<u8>, FileError> {
        if let Some(text) = self.deck.catalogue() {
            return Ok(text);
        }
        let spec = FileSpec { user: self.user, drive: self.drive, text: b"" };
        let directory = directory(disc, spec).map_err(|failure| self.fail(failure))?;
        Ok(catalogue::sorted(directory, spec, width))
    }

    /// The text of `|DIR`. An empty pattern matches every file.
    pub fn list(&self, disc: &dyn Disc, pattern: &[u8], width: usize) -> Result<Vec<u8>, Failure> {
        let or_any = |spec: &FileSpec| {
            if spec.text.trim_ascii().is_empty() { Some(Name::ANY) } else { spec.pattern() }
        };
        let (spec, pattern) = self.parse(pattern, or_any)?;
        Ok(catalogue::unsorted(directory(disc, spec)?, pattern, spec, width))
    }

    /// Erases the files that match, for `|ERA`. If one cannot be erased, the others still are.
    pub fn erase(&self, disc: &mut dyn Disc, pattern: &[u8]) -> Result<(), Failure> {
        let (spec, pattern) = self.parse(pattern, FileSpec::pattern)?;
        let entries = directory(disc, spec)?.entries.into_iter().filter(|entry| pattern.matches(entry.name));
        let outcome = entries.map(|entry| disc.erase(spec.user, entry.name)).reduce(Result::and);
        outcome.ok_or(Failure::not_found(pattern))?.map_err(|error| Failure::of_drive(spec.drive, error))
    }

    /// Renames a file, for `|REN`, which takes the new name first.
    pub fn rename(&self, disc: &mut dyn Disc, new: &[u8], old: &[u8]) -> Result<(), Failure> {
        let ((new_spec, new), (spec, old)) =
            (self.parse(new, FileSpec::name)?, self.parse(old, FileSpec::name)?);
        if (new_spec.user, new_spec.drive) != (spec.user, spec.drive) {
            return Err(Failure::bad_command("|REN cannot move a file to another user or drive"));
        }
        let entries = directory(disc, spec)?.entries;
        let exists = |name| entries.iter().any(|entry| entry.name == name);
        if exists(new) {
            Err(Failure::already_exists(new))
        } else if exists(old) {
            disc.rename(spec.user, old, new).map_err(|error| Failure::of_drive(spec.drive, error))
        } else {
            Err(Failure::not_found(old))
        }
    }

    /// Selects a user number, for `|USER`.
    pub fn select_user(&mut self, user: u16) -> Result<(), Failure> {
        let user = u8::try_from(user).ok().filter(|&user| user < USERS);
        self.user = user.ok_or(Failure::bad_command("a user number is from 0 to 15"))?;
        Ok(())
    }

    /// Selects a drive, for `|DRIVE`, `|A` and `|B`.
    pub fn select_drive(&mut self, letter: &[u8]) -> Result<(), Failure> {
        self.drive = drive_letter(letter).ok_or(Failure::bad_command("a drive is A or B"))?;
        Ok(())
    }

    /// A file on the disc, and its header as a program sees it.
    fn find(&self, disc: &dyn Disc, text: &[u8]) -> Result<(File, Vec<u8>), Failure> {
        let spec = self.parse(text, |_| Some(Name::ANY))?.0;
        disc.select_drive(spec.drive);
        let read = |text: Vec<u8>| match (FileSpec { text: &text, ..spec }).name() {
            Some(name) => disc.read(spec.user, name),
            None => disc.read_long_name(spec.user, &unicode(&text)),
        };
        let found = search_order(spec.text).map(read).find_map(Result::transpose);
        let missing = || spec.name().map_or_else(|| bad_name(text), Failure::not_found);
        let file = found
            .ok_or_else(missing)?
            .and_then(|stored| Ok((File::decode(&stored)?, machine_code::header_of(&stored, spec))));
        file.map_err(|error| Failure::of_drive(spec.drive, error))
    }

    fn parse<'a>(
        &self,
        text: &'a [u8],
        name: fn(&FileSpec<'a>) -> Option<Name>,
    ) -> Result<(FileSpec<'a>, Name), Failure> {
        let spec = FileSpec::split(text, self.user, self.drive);
        spec.and_then(|spec| Some((spec, name(&spec)?))).ok_or_else(|| bad_name(text))
    }

    fn fail(&mut self, failure: Failure) -> FileError {
        self.last_error = failure.code;
        FileError::Failed(failure)
    }
}

/// Selects the drive, and reads its directory.
fn directory(disc: &dyn Disc, spec: FileSpec) -> Result<Directory, Failure> {
    disc.select_drive(spec.drive);
    disc.directory(spec.user).map_err(|error| Failure::of_drive(spec.drive, error))
}

/// A leading `!` silences the cassette's prompts, and means nothing to a disc.
fn without_exclamation(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"!").unwrap_or(name)
}

fn unicode(text: &[u8]) -> String {
    text.iter().map(|&byte| if byte < b' ' { '?' } else { charset::to_unicode(byte) }).collect()
}

fn bad_name(text: &[u8]) -> Failure {
    let name = unicode(text);
    Failure::bad_command(format!(
        "\"{name}\" is not a file name of up to 8 letters or digits, a dot and 3 more"
    ))
}

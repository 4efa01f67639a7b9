//! The PROGRAM argument: a file of any kind, a file on a disc image or a tape, or the name of a built-in program.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use locobas_machine::disc::Image;
use locobas_workbench::drives::Drive;
use locobas_workbench::launch::Launch;
use locobas_workbench::program::ProgramFile;

use crate::{drive, output, state_file};

/// A BASIC program, and where it came from.
pub(crate) struct Source {
    pub(crate) file: ProgramFile,
    pub(crate) origin: Origin,
}

/// Anything that `locobas run` can start, and where it came from.
pub(crate) struct Runnable {
    pub(crate) launch: Launch,
    pub(crate) origin: Origin,
}

#[derive(Clone)]
pub(crate) enum Origin {
    BuiltIn,
    File(PathBuf),
    Image(PathBuf),
}

impl Source {
    /// Finds and reads a program. Its kind is told from its content, never from its name.
    pub(crate) fn load(argument: &Path) -> anyhow::Result<Self> {
        read(argument, ProgramFile::read).map(|(file, origin)| Self { file, origin })
    }

    /// Says on standard error what was mended.
    pub(crate) fn show_warnings(&self) {
        self.file.warning_lines().for_each(output::note);
    }

    pub(crate) fn warn(&self, warning: impl std::fmt::Display) {
        output::note(self.file.warning_line(warning));
    }
}

impl Runnable {
    pub(crate) fn load(argument: &Path) -> anyhow::Result<Self> {
        read(argument, Launch::read).map(|(launch, origin)| Self { launch, origin })
    }

    /// The BASIC program, if that is what this is.
    pub(crate) fn source(&self) -> Option<Source> {
        self.launch.program().map(|file| Source { file: file.clone(), origin: self.origin.clone() })
    }

    /// The disc that was in a drive, if this is a saved state.
    pub(crate) fn saved_disc(&self, drive: Drive) -> Option<&Path> {
        state_file::disc(self.launch.state()?, drive)
    }

    /// The disc that belongs with it, which is its folder or its image, or the one that a state was saved with. A
    /// built-in program has none.
    pub(crate) fn own_disc(&self) -> Option<&Path> {
        match &self.origin {
            _ if let Some(disc) = self.saved_disc(Drive::A) => Some(disc),
            Origin::BuiltIn => None,
            Origin::File(path) => path.parent(),
            Origin::Image(path) => Some(path),
        }
    }
}

/// Finds what the argument names, and hands `interpret` its name, its bytes and the name after any colon.
fn read<T>(
    argument: &Path,
    interpret: fn(&str, Vec<u8>, Option<&str>) -> anyhow::Result<T>,
) -> anyhow::Result<(T, Origin)> {
    let name = argument.display().to_string();
    // A folder that happens to share a built-in's name does not hide it.
    if let Some(built_in) = locobas_programs::find(&name).filter(|_| !argument.is_file()) {
        return Ok((interpret(&name, built_in.text.into(), None)?, Origin::BuiltIn));
    }
    let (path, wanted) = split_name(argument, Path::is_file).unzip();
    let path = path.unwrap_or(argument);
    let bytes = drive::read_file(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("{name}: no such file or built-in program (see `locobas programs`)"),
        _ if path.is_dir() => anyhow!("{name} is a folder, not a program"),
        _ => anyhow!("cannot read {}: {error}", path.display()),
    })?;
    let origin = if Image::has_signature(&bytes) { Origin::Image } else { Origin::File }(path.to_owned());
    Ok((interpret(&path.display().to_string(), bytes, wanted)?, origin))
}

/// Splits `GAME.DSK:NAME` or `GAME.DSK:3:NAME` at the colon that follows an image, unless a file has that very name.
pub(crate) fn split_name(argument: &Path, is_image: fn(&Path) -> bool) -> Option<(&Path, &str)> {
    let bytes = argument.as_os_str().as_encoded_bytes();
    let split_at = |colon: usize| {
        #[cfg(unix)]
        let image = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&bytes[..colon]);
        #[cfg(not(unix))]
        let image = str::from_utf8(&bytes[..colon]).ok()?;
        Some((Path::new(image), str::from_utf8(&bytes[colon + 1..]).ok()?))
    };
    let colons = (0..bytes.len()).rev().filter(|&index| bytes[index] == b':' && !argument.exists());
    colons.filter_map(split_at).find(|(image, _)| is_image(image))
}

//! The PROGRAM argument: a file of any kind, a file on a disc image, or the name of a built-in program.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use locobas_machine::disc::Name;
use locobas_workbench::program::ProgramFile;

use crate::{drive, output};

/// A program, and where it came from.
pub(crate) struct Source {
    pub(crate) file: ProgramFile,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    BuiltIn,
    File(PathBuf),
    Image(PathBuf, Name),
}

impl Source {
    /// Finds and reads a program. Its kind is told from its content, never from its name.
    pub(crate) fn load(argument: &Path) -> anyhow::Result<Self> {
        let name = argument.display().to_string();
        // A folder that happens to share a built-in's name does not hide it.
        if let Some(built_in) = locobas_programs::find(&name).filter(|_| !argument.is_file()) {
            let file = ProgramFile::read(&name, built_in.text.into(), None)?;
            return Ok(Self { file, origin: Origin::BuiltIn });
        }
        let (path, wanted) = split_name(argument).filter(|(image, _)| image.is_file()).unzip();
        let path = path.unwrap_or(argument);
        let bytes = drive::read_file(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                anyhow!("{name}: no such file or built-in program (see `locobas programs`)")
            }
            _ if path.is_dir() => anyhow!("{name} is a folder, not a program"),
            _ => anyhow!("cannot read {}: {error}", path.display()),
        })?;
        let file = ProgramFile::read(&path.display().to_string(), bytes, wanted)?;
        let origin = match file.name_on_disc {
            Some(name) => Origin::Image(path.to_owned(), name),
            None => Origin::File(path.to_owned()),
        };
        Ok(Self { file, origin })
    }

    /// Drive A, unless the user names another: the program's folder or image, or the current folder.
    pub(crate) fn default_disc(&self) -> &Path {
        match &self.origin {
            Origin::BuiltIn => Path::new("."),
            Origin::File(path) => {
                path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
            }
            Origin::Image(path, _) => path,
        }
    }

    /// Says on standard error what was mended.
    pub(crate) fn show_warnings(&self) {
        self.file.warning_lines().for_each(output::note);
    }

    pub(crate) fn warn(&self, warning: impl std::fmt::Display) {
        output::note(self.file.warning_line(warning));
    }
}

/// Splits `GAME.DSK:NAME`, unless a file has that very name.
pub(crate) fn split_name(argument: &Path) -> Option<(&Path, &str)> {
    let bytes = argument.as_os_str().as_encoded_bytes();
    let colon = bytes.iter().rposition(|&byte| byte == b':').filter(|_| !argument.exists())?;
    #[cfg(unix)]
    let image = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&bytes[..colon]);
    #[cfg(not(unix))]
    let image = str::from_utf8(&bytes[..colon]).ok()?;
    Some((Path::new(image), str::from_utf8(&bytes[colon + 1..]).ok()?))
}

//! Files that appear whole or not at all: written beside their destination, then renamed over it.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Replaces the file at `path`. After a failure or a crash, the old contents are whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// The start of the message for any failure to write `path`.
pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Refuses outputs of which one would replace another, or one of the `inputs`.
pub(crate) fn ensure_distinct<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    inputs: &[&Path],
) -> anyhow::Result<()> {
    let mut taken: Vec<_> = inputs.iter().filter_map(|input| destination(input).ok()).collect();
    for output in outputs.into_iter().filter(|output| is_replaceable(output) || !output.exists()) {
        let Ok(place) = destination(output) else { continue };
        anyhow::ensure!(!taken.contains(&place), "{}: this command already uses it", cannot_write(output));
        taken.push(place);
    }
    Ok(())
}

/// Whether this is an ordinary file by a name of its own. One that a stream is redirected to must keep its place.
pub(crate) fn is_replaceable(path: &Path) -> bool {
    path.is_file() && !["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

/// The one true name of a file, which need not exist yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

/// A file being written. Dropped without [`commit`](Self::commit), it leaves no trace.
pub(crate) struct AtomicFile {
    file: File,
    /// The draft and its destination. A device or a pipe cannot be replaced, so it has no draft.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Fails now if `path` could not be written later. A link is written through, not replaced.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.is_some() {
            let file = File::options().append(true).open(path)?;
            if !is_replaceable(path) {
                return Ok(Self { file, rename: None });
            }
        }
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "not the name of a file"));
        }
        let destination = destination(path)?;
        let folder = destination.parent().unwrap_or(Path::new("."));
        let draft =
            tempfile::Builder::new().prefix(".locobas-").make_in(folder, |name| File::create_new(name))?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, rename: Some((draft, destination)) })
    }

    /// Puts the file in its place.
    pub(crate) fn commit(self) -> io::Result<()> {
        let Some((draft, destination)) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        draft.persist(destination).map_err(|failure| failure.error)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stands_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores");
        write(&path, b"old").unwrap();

        let mut abandoned = AtomicFile::create(&path).unwrap();
        abandoned.write_all(b"half").unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        write(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_folder_or_a_missing_folder_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        assert!(AtomicFile::create(folder.path()).is_err());
        assert!(AtomicFile::create(&folder.path().join("missing/file")).is_err());
    }
}

//! Files that appear whole or not at all: written beside their destination, then renamed over it.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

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

/// Every file that this process has read on the user's behalf.
static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Records that a file has been read, so that [`ensure_distinct`] protects it.
pub(crate) fn record_input(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(destination(path));
}

/// Lets an output replace a file that has been read.
pub(crate) fn release_input(path: &Path) {
    if let Ok(place) = destination(path) {
        INPUTS.lock().unwrap_or_else(PoisonError::into_inner).remove(&place);
    }
}

/// Refuses outputs of which one would replace another, one of the `inputs`, or any file that has been read.
pub(crate) fn ensure_distinct<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    inputs: &[&Path],
) -> anyhow::Result<()> {
    let mut taken = INPUTS.lock().unwrap_or_else(PoisonError::into_inner).clone();
    taken.extend(inputs.iter().filter_map(|input| destination(input).ok()));
    let is_file = |output: &&Path| !is_stdout(output) && (is_replaceable(output) || !output.exists());
    for output in outputs.into_iter().filter(is_file) {
        let Ok(place) = destination(output) else { continue };
        anyhow::ensure!(taken.insert(place), "{}: this command already uses it", cannot_write(output));
    }
    Ok(())
}

/// Whether this is an ordinary file by a name of its own. One that a stream is redirected to must keep its place.
pub(crate) fn is_replaceable(path: &Path) -> bool {
    let is_stream =
        is_stdout(path) || ["/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream));
    path.is_file() && !is_stream
}

/// Whether this is one of the names of standard output.
pub(crate) fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path.as_os_str() == *name)
}

fn stdout_as_file() -> io::Result<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned().map(File::from);
}

/// While one process holds this, any other that wants to change a file in the same folder waits. The lock is on
/// the folder because a change replaces the file. Where the file system has no locks, nobody waits.
pub(crate) struct FolderLock {
    _held: Option<File>,
}

impl FolderLock {
    pub(crate) fn beside(path: &Path) -> Self {
        let handle = destination(path).ok().and_then(|path| lockable(path.parent()?).ok());
        Self { _held: handle.filter(|handle| handle.lock().is_ok()) }
    }
}

#[cfg(not(windows))]
fn lockable(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder, so a file in the user's temporary folder stands for it.
#[cfg(windows)]
fn lockable(folder: &Path) -> io::Result<File> {
    let name = format!("locobas-{:08x}.lock", crc32fast::hash(folder.as_os_str().as_encoded_bytes()));
    File::options().write(true).create(true).truncate(false).open(std::env::temp_dir().join(name))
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
        if is_stdout(path) {
            return Ok(Self { file: stdout_as_file()?, rename: None });
        }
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

    /// Where the file is being written. A device or a pipe has no draft.
    pub(crate) fn draft_path(&self) -> Option<&Path> {
        self.rename.as_ref().map(|(draft, _)| &**draft)
    }

    /// A second handle on the draft, for a writer that has to seek.
    pub(crate) fn draft_handle(&self) -> Option<io::Result<File>> {
        self.rename.as_ref().map(|_| self.file.try_clone())
    }

    pub(crate) fn set_permissions(&self, permissions: Permissions) -> io::Result<()> {
        self.file.set_permissions(permissions)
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

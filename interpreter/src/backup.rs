//! Replacing a file while keeping the old one. A backup takes the place of an older backup only if locobas wrote
//! what that one holds. Any other file is moved to a numbered name, so it is never destroyed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::atomic_file::AtomicFile;
use crate::drive::{is_read_only, read_unrecorded};

/// Replaces the file at `path`, and keeps the old one at `backup`, which may be the same path. Returns the
/// numbered name to which another file had to move, if one did.
pub(crate) fn replace(path: &Path, backup: &Path, bytes: &[u8]) -> io::Result<Option<PathBuf>> {
    let mut draft = AtomicFile::create(path)?;
    draft.write_all(bytes)?;
    let mut moved = None;
    if path.exists() {
        let mark = mark_if_ours(path);
        if backup == path && mark.is_none() {
            copy(path, moved.insert(unused_name(backup)), None)?;
        } else if backup != path {
            if must_be_kept(backup, path) {
                fs::rename(backup, moved.insert(unused_name(backup)))?;
            }
            // The old file is copied, not renamed, so that its own name is never missing.
            copy(path, backup, mark)?;
        }
    }
    commit(draft, path, Some(fingerprint(bytes)))?;
    Ok(moved)
}

/// Whether the file at `backup` holds something that is not ours, and that a copy of `path` would not bring back.
fn must_be_kept(backup: &Path, path: &Path) -> bool {
    let is_same =
        || read_unrecorded(backup).is_ok_and(|old| read_unrecorded(path).is_ok_and(|new| old == new));
    fs::symlink_metadata(backup).is_ok_and(|found| {
        !found.is_file() || is_read_only(backup) || (mark_if_ours(backup).is_none() && !is_same())
    })
}

/// `GAME.1.BAK` for `GAME.BAK`, or the next number that is free.
fn unused_name(backup: &Path) -> PathBuf {
    let extension = backup.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1u64..).map(|number| backup.with_extension(format!("{number}.{extension}")));
    names.find(|name| fs::symlink_metadata(name).is_err()).expect("the numbers do not run out")
}

fn copy(from: &Path, to: &Path, mark: Option<String>) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, AtomicFile::create(to)?);
    copy.set_permissions(original.metadata()?.permissions())?;
    io::copy(&mut original, &mut copy)?;
    commit(copy, to, mark)
}

/// The marks of this process, for the files whose file system cannot hold one.
static UNSTORED_MARKS: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());

/// A file that locobas wrote is marked with the fingerprint of its bytes, so that an edit cancels the mark.
fn commit(draft: AtomicFile, path: &Path, mark: Option<String>) -> io::Result<()> {
    let unstored =
        mark.filter(|mark| draft.draft_path().is_none_or(|draft| store::write(draft, mark).is_err()));
    draft.commit()?;
    let mut marks = UNSTORED_MARKS.lock().unwrap_or_else(PoisonError::into_inner);
    match unstored {
        Some(mark) => marks.insert(path.to_owned(), mark),
        None => marks.remove(path),
    };
    Ok(())
}

fn mark_if_ours(path: &Path) -> Option<String> {
    let unstored = || UNSTORED_MARKS.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
    let mark = store::read(path).and_then(|mark| String::from_utf8(mark).ok()).or_else(unstored)?;
    (mark == fingerprint(&read_unrecorded(path).ok()?)).then_some(mark)
}

/// The version of the mark, then the length and the checksum of the file.
fn fingerprint(bytes: &[u8]) -> String {
    format!("1 {} {:08x}", bytes.len(), crc32fast::hash(bytes))
}

/// A mark is an extended attribute, which leaves the file's bytes as a CPC would write them.
#[cfg(not(windows))]
mod store {
    use std::io;
    use std::path::Path;

    const NAME: &str = "user.locobas";

    pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
        xattr::get_deref(path, NAME).ok()?
    }

    pub(super) fn write(path: &Path, mark: &str) -> io::Result<()> {
        xattr::set(path, NAME, mark.as_bytes())
    }
}

/// NTFS has named streams where other file systems have extended attributes.
#[cfg(windows)]
mod store {
    use std::ffi::OsString;
    use std::path::Path;
    use std::{fs, io};

    fn stream(path: &Path) -> OsString {
        [path.as_os_str(), ":locobas".as_ref()].into_iter().collect()
    }

    pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
        fs::read(stream(path)).ok()
    }

    pub(super) fn write(path: &Path, mark: &str) -> io::Result<()> {
        fs::write(stream(path), mark)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names and contents of a folder's files, after each version has been saved in turn.
    fn save_all(folder: &Path, name: &str, versions: &[&str]) -> Vec<String> {
        for version in versions {
            replace(&folder.join(name), &folder.join("A.BAK"), version.as_bytes()).unwrap();
        }
        let describe = |path: PathBuf| {
            format!("{}={}", path.file_name().unwrap().display(), fs::read_to_string(&path).unwrap())
        };
        let mut files: Vec<_> =
            fs::read_dir(folder).unwrap().map(|it| describe(it.unwrap().path())).collect();
        files.sort();
        files
    }

    #[test]
    fn our_own_backups_are_replaced() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(save_all(folder.path(), "A.BAS", &["1", "2", "3", "4"]), ["A.BAK=3", "A.BAS=4"]);
    }

    #[test]
    fn other_files_are_kept_under_numbered_names() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("A.BAS"), "notes").unwrap();
        fs::write(folder.path().join("A.BAK"), "older notes").unwrap();
        assert_eq!(
            save_all(folder.path(), "A.BAS", &["1", "2", "3", "4"]),
            ["A.1.BAK=older notes", "A.2.BAK=notes", "A.BAK=3", "A.BAS=4"]
        );
    }

    #[test]
    fn a_file_of_ours_that_was_edited_is_no_longer_ours() {
        let folder = tempfile::tempdir().unwrap();
        save_all(folder.path(), "A.BAS", &["1"]);
        fs::write(folder.path().join("A.BAS"), "e").unwrap();
        assert_eq!(save_all(folder.path(), "A.BAS", &["2", "3"]), ["A.1.BAK=e", "A.BAK=2", "A.BAS=3"]);
    }

    #[test]
    fn saving_under_the_name_of_the_backup_keeps_what_was_there() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("A.BAK"), "notes").unwrap();
        assert_eq!(save_all(folder.path(), "A.BAK", &["1", "2"]), ["A.1.BAK=notes", "A.BAK=2"]);
    }
}

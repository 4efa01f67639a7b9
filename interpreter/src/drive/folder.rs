//! A host folder as a disc. User 0's files lie in it, and user 3's in its subfolder `USER3`.
//!
//! A program stays inside the folder because its text never becomes a path: it is compared with
//! the names that the folder lists, and a new file takes a valid [`Name`], which has no separators.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use locobas_machine::disc::{CAPACITY, Directory, Disc, DiscError, Entry, Name};

use super::scores::Scores;
use super::{FILE_LIMIT, host_name, is_read_only, read_failure, read_file, write_failure};
use crate::atomic_file::FolderLock;
use crate::backup;

/// The bytes that one run may add to the folder, so that no loop fills the host's disc.
const ALLOWANCE: usize = 16 << 20;
/// Each file counts as a multiple of this, which also limits their number.
const ALLOCATION_UNIT: usize = 16 << 10;

pub(super) struct Folder {
    /// The folder's absolute path, which is free of links.
    root: PathBuf,
    allowance: usize,
    /// The files of the latest directory, so that erasing each of them does not list the folder again.
    listed: RefCell<BTreeMap<(u8, Name), PathBuf>>,
    scores: Option<Scores>,
}

impl Folder {
    pub fn new(root: PathBuf, scores: Option<Scores>) -> Self {
        Self { root, allowance: ALLOWANCE, listed: RefCell::default(), scores }
    }

    fn area(&self, user: u8) -> PathBuf {
        if user == 0 { self.root.clone() } else { self.root.join(format!("USER{user}")) }
    }

    /// Whether `path` exists and, with its links followed, lies inside the folder.
    fn contains(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|target| target.starts_with(&self.root))
    }

    fn is_own_file(&self, path: &Path) -> bool {
        self.contains(path) && path.is_file()
    }

    /// The host's names for what lies in a user's area, in order, but for those that a dot hides.
    fn host_names(&self, user: u8) -> Result<Vec<String>, DiscError> {
        let area = self.area(user);
        if user != 0 && !(self.contains(&area) && area.is_dir()) {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&area).map_err(|error| read_failure(&area, error))?;
        let mut names: Vec<_> =
            entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(names)
    }

    /// The file of this name in any case, and in exactly this case if there are several.
    fn find(&self, user: u8, name: &str) -> Result<Option<PathBuf>, DiscError> {
        let (wanted, mut names) = (host_name::normalised(name), self.host_names(user)?);
        names.retain(|found| host_name::normalised(found) == wanted);
        names.sort_by_key(|found| found != name);
        Ok(names.iter().map(|name| self.area(user).join(name)).find(|path| self.is_own_file(path)))
    }

    /// Where a file of this name is, or may be created.
    fn destination(&self, user: u8, name: Name) -> Result<PathBuf, DiscError> {
        if let Some(path) = self.find(user, &name.to_string())? {
            return Ok(path);
        }
        let (area, path) =
            (self.area(user), self.area(user).join(host_name::for_new_file(&name.to_string())));
        if user != 0 && fs::symlink_metadata(&area).is_err() {
            fs::create_dir(&area).map_err(|error| write_failure(&area, error))?;
        }
        if !self.contains(&area) || fs::symlink_metadata(&path).is_ok() {
            let error = io::Error::other("the name is taken by a folder, a device or a link out of the disc");
            return Err(write_failure(&path, error));
        }
        Ok(path)
    }

    /// Where a file is that is about to be erased or renamed.
    fn changeable(&self, user: u8, name: Name) -> Result<PathBuf, DiscError> {
        let listed = self.listed.borrow_mut().remove(&(user, name)).filter(|path| self.is_own_file(path));
        let found = if listed.is_some() { listed } else { self.find(user, &name.to_string())? };
        let path = found.ok_or_else(|| DiscError::Unwritable(format!("{name} has gone")))?;
        if is_read_only(&path) { Err(DiscError::ReadOnly(name)) } else { Ok(path) }
    }
}

impl Disc for Folder {
    fn directory(&self, user: u8) -> Result<Directory, DiscError> {
        let (mut entries, mut listed) = (BTreeMap::new(), BTreeMap::new());
        for host_name in self.host_names(user)? {
            let path = self.area(user).join(&host_name);
            if let Some(name) = host_name::on_disc(&host_name)
                && !entries.contains_key(&name)
                && self.is_own_file(&path)
            {
                let (kilobytes, read_only) = (size(&path).div_ceil(1024), is_read_only(&path));
                entries.insert(name, Entry { name, kilobytes, read_only, hidden: false });
                listed.insert((user, name), path);
            }
        }
        self.listed.replace(listed);
        // A folder looks like a real disc for as long as its files would fit on one.
        let used = entries.values().map(|entry| entry.kilobytes).sum();
        let free_kilobytes = CAPACITY.checked_sub(used).unwrap_or(CAPACITY).min(self.room() / 1024);
        Ok(Directory { entries: entries.into_values().collect(), free_kilobytes })
    }

    fn read(&self, user: u8, name: Name) -> Result<Option<Vec<u8>>, DiscError> {
        if let Some(scores) = self.scores.as_ref().filter(|_| Scores::is_for(user, name))
            && let Some(bytes) = scores.read(self.find(user, &name.to_string())?.as_deref())
        {
            return Ok(Some(bytes));
        }
        self.read_long_name(user, &name.to_string())
    }

    fn read_long_name(&self, user: u8, name: &str) -> Result<Option<Vec<u8>>, DiscError> {
        self.find(user, name)?
            .map(|path| read_file(&path).map_err(|error| read_failure(&path, error)))
            .transpose()
    }

    fn room(&self) -> usize {
        self.allowance.min(FILE_LIMIT)
    }

    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), DiscError> {
        if bytes.len() > self.room() {
            return Err(DiscError::Full);
        }
        if let Some(scores) = self.scores.as_mut().filter(|_| Scores::is_for(user, name)) {
            return scores.write(bytes);
        }
        let _lock = FolderLock::beside(&self.root.join(name.to_string()));
        let path = self.destination(user, name)?;
        if is_read_only(&path) {
            return Err(DiscError::ReadOnly(name));
        }
        let backup = if path.exists() { self.destination(user, name.backup())? } else { path.clone() };
        let replaced = footprint(&backup);
        let moved = backup::replace(&path, &backup, bytes).map_err(|error| write_failure(&path, error))?;
        let freed = if moved.is_some() { 0 } else { replaced };
        self.allowance = (self.allowance + freed).saturating_sub(footprint(&path));
        Ok(())
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), DiscError> {
        let path = self.changeable(user, name)?;
        let freed = footprint(&path);
        fs::remove_file(&path).map_err(|error| write_failure(&path, error))?;
        self.allowance += freed;
        Ok(())
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), DiscError> {
        let (old, new) = (self.changeable(user, old)?, self.destination(user, new)?);
        fs::rename(old, &new).map_err(|error| write_failure(&new, error))
    }
}

fn size(path: &Path) -> usize {
    fs::metadata(path).map_or(0, |metadata| usize::try_from(metadata.len()).unwrap_or(FILE_LIMIT))
}

fn footprint(path: &Path) -> usize {
    size(path).next_multiple_of(ALLOCATION_UNIT)
}

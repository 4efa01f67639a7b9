//! The folder of `--feedback`: what each page is called, and writing it.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use locobas_workbench::html::SIGNATURE;
use locobas_workbench::marking::feedback;
use locobas_workbench::marking::marks::Marks;

use crate::atomic_file::{self, cannot_write};

const CLASS_PAGE: &str = "index";

/// The most characters of a pupil's name that a page's name keeps, so that it fits any file system.
const LONGEST_NAME: usize = 60;

pub(super) struct Pages {
    folder: PathBuf,
    /// A name for each pupil's page, without its extension.
    names: Vec<String>,
}

impl Pages {
    /// Makes the folder, and refuses to go on if a page would replace a file that is not an earlier page.
    pub(super) fn prepare(folder: &Path, programs: &[PathBuf]) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
        let pages = Self { folder: folder.to_owned(), names: page_names(programs) };
        for path in pages.paths().filter(|path| path.exists()) {
            ensure!(
                is_ours(&path),
                "{}: it is there already, and is not a page of feedback",
                cannot_write(&path)
            );
        }
        Ok(pages)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.names.iter().map(String::as_str).chain([CLASS_PAGE]).map(|name| self.path(name))
    }

    pub(super) fn write_pupil(&self, index: usize, page: impl FnOnce(&str) -> String) -> anyhow::Result<()> {
        self.write(&self.names[index], &page(&self.names[index]))
    }

    pub(super) fn write_class(&self, marks: &Marks) -> anyhow::Result<()> {
        self.write(CLASS_PAGE, &feedback::class_page(marks, &self.names))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.html"))
    }

    fn write(&self, name: &str, page: &str) -> anyhow::Result<()> {
        let path = self.path(name);
        atomic_file::write(&path, page.as_bytes()).with_context(|| cannot_write(&path))
    }
}

/// A page is named after its program. Where pupils gave their files one name, their folders tell them apart.
fn page_names(programs: &[PathBuf]) -> Vec<String> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut seen = HashSet::new();
    let repeated: HashSet<_> =
        programs.iter().map(|it| stem(it)).filter(|it| !seen.insert(it.clone())).collect();
    let in_one_folder = programs.windows(2).all(|pair| pair[0].parent() == pair[1].parent());
    // Some file systems ignore case.
    let mut taken = HashSet::from([CLASS_PAGE.to_owned()]);
    let name = |path: &PathBuf| {
        let folder = path.parent().and_then(Path::file_name).filter(|_| !in_one_folder);
        let name = match folder.filter(|_| repeated.contains(&stem(path))) {
            Some(folder) => format!("{}-{}", folder.display(), stem(path)),
            None => stem(path),
        };
        let plain = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
        let name: String = name.chars().take(LONGEST_NAME).map(plain).collect();
        let mut candidates = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        candidates.find(|it| taken.insert(it.to_lowercase())).expect("there is no end of numbers")
    };
    programs.iter().map(name).collect()
}

fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && fs::File::open(path).and_then(|file| file.take(200).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(SIGNATURE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_pages_share_a_name() {
        let names = |paths: &[&str]| page_names(&paths.iter().map(PathBuf::from).collect::<Vec<_>>());
        assert_eq!(names(&["c/ann.bas", "c/Ann.txt", "c/index.bas"]), ["ann", "Ann-2", "index-2"]);
        assert_eq!(names(&["ann/ex.bas", "bo/ex.bas", "bo/a<b.bas"]), ["ann-ex", "bo-ex", "a_b"]);
    }
}

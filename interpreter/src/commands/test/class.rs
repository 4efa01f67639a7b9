//! The programs that `--program` names, with each folder opened out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use locobas_basic::Remark;

use crate::output;
use crate::source::Source;

/// What a teacher keeps beside the answers. Some of these could pass for a listing.
const NOT_ANSWERS: [&str; 7] = ["cases", "csv", "html", "json", "md", "png", "bak"];

/// A file that is not there is the marker's mistake, and stops everything. One that is no program only fails.
pub(super) fn programs(arguments: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut programs = Vec::new();
    for path in arguments {
        if path.is_dir() {
            programs.extend(listings_in(path).with_context(|| path.display().to_string())?);
        } else {
            if !path.exists() {
                Source::load(path)?;
            }
            programs.push(path.clone());
        }
    }
    Ok(programs)
}

/// In order of name. Whatever might be a pupil's work and is left out is named on standard error.
fn listings_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let has_extension = |wanted: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        if name.starts_with('.') || NOT_ANSWERS.into_iter().any(has_extension) {
            return false;
        }
        let is_answer = path.is_file() && (has_extension("bas") || holds_numbered_lines(path));
        if !is_answer {
            let kind = if path.is_dir() { "a folder" } else { "not a listing" };
            output::note(format_args!("warning: {} is {kind}, and is not marked", path.display()));
        }
        is_answer
    });
    ensure!(!paths.is_empty(), "the folder holds no listing");
    Ok(paths)
}

fn holds_numbered_lines(path: &Path) -> bool {
    Source::load(path).is_ok_and(|Source { file, .. }| {
        file.program.lines().next().is_some() && file.warnings.iter().all(|it| it.remark != Remark::Numbered)
    })
}

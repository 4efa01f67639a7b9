//! Loading Tetris evaluators from files of weights, networks and plug-ins.

mod file;
mod plugin;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use locobas_native_ai::tetris::{Evaluator, Network};
use locobas_workbench::evaluators::Catalogue;

pub(crate) use file::WeightsFile;
use plugin::Plugin;

const LIBRARY_EXTENSIONS: [&str; 3] = ["so", "dylib", "dll"];

/// Room for the longest training run.
const MAX_MEGABYTES: u64 = 16;

/// Where evaluators come from.
#[derive(clap::Args)]
#[group(id = "evaluator_options")]
pub(crate) struct Options {
    /// The Tetris evaluator: a name, a file of weights, a network's file or a shared library [default: dt10]
    #[arg(long, value_name = "NAME|FILE")]
    evaluator: Option<PathBuf>,
    /// Offer each .toml file, .net file and shared library in this folder as a Tetris evaluator
    #[arg(long, value_name = "FOLDER")]
    evaluators: Vec<PathBuf>,
}

impl Options {
    /// Loads every file that the options name.
    pub(crate) fn load(&self) -> anyhow::Result<Catalogue> {
        let mut catalogue = Catalogue::default();
        for folder in &self.evaluators {
            let files =
                evaluator_files(folder).with_context(|| format!("evaluators {}", folder.display()))?;
            for path in files {
                add_file(&mut catalogue, &path)?;
            }
        }
        if let Some(choice) = &self.evaluator {
            choose_or_add(&mut catalogue, choice)?;
        }
        Ok(catalogue)
    }
}

/// Chooses by name or, failing that, loads a file and chooses it.
pub(crate) fn choose_or_add(catalogue: &mut Catalogue, choice: &Path) -> anyhow::Result<()> {
    let by_name = catalogue.choose(&choice.to_string_lossy());
    let is_a_path = choice.exists() || choice.extension().is_some() || choice.components().count() > 1;
    if by_name.is_ok() || !is_a_path {
        return by_name;
    }
    let name = add_file(catalogue, choice)?;
    catalogue.choose(&name)
}

/// Returns the name that the file is given, which comes from its stem.
fn add_file(catalogue: &mut Catalogue, path: &Path) -> anyhow::Result<String> {
    let describe = || format!("evaluator {}", path.display());
    let origin = fs::canonicalize(path).with_context(describe)?.display().to_string();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    catalogue.add(&stem, origin, || load(path)).with_context(describe)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

fn load(path: &Path) -> anyhow::Result<Evaluator> {
    crate::atomic_file::record_input(path);
    Ok(if has_extension(path, &LIBRARY_EXTENSIONS) && path.is_file() {
        Evaluator::Judged(Arc::new(Plugin::load(path)?))
    } else if has_extension(path, &["net"])
        || read_bytes(path).is_ok_and(|bytes| bytes.starts_with(Network::SIGNATURE))
    {
        Evaluator::Learned(Arc::new(read_network(path)?))
    } else {
        Evaluator::Weighted(WeightsFile::read(path)?.weights)
    })
}

pub(crate) fn read_network(path: &Path) -> anyhow::Result<Network> {
    Ok(Network::from_bytes(&read_bytes(path)?)?)
}

/// Reads a network or its checkpoint.
pub(crate) fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    let file = fs::metadata(path)?;
    ensure!(file.is_file(), "not a file");
    ensure!(file.len() <= MAX_MEGABYTES << 20, "the file is over {MAX_MEGABYTES} MB");
    Ok(fs::read(path)?)
}

/// In order of name, and without the hidden files that editors and file managers leave.
fn evaluator_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_evaluator =
            has_extension(&path, &["toml", "net"]) || has_extension(&path, &LIBRARY_EXTENSIONS);
        if is_evaluator && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

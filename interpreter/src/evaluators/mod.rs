//! The Tetris evaluators that a user can choose by name: the built-in ones, files of weights and plug-ins.

mod file;
mod plugin;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use locobas_native_ai::tetris::{Evaluator, Weights};

pub(crate) use file::WeightsFile;
use plugin::Plugin;

const DEFAULT: &str = "dt10";
const CUSTOM: &str = "custom";
const LIBRARY_EXTENSIONS: [&str; 3] = ["so", "dylib", "dll"];

/// Where evaluators come from.
#[derive(clap::Args)]
#[group(id = "evaluator_options")]
pub(crate) struct Options {
    /// The Tetris evaluator: a name, a TOML file of weights or a shared library [default: dt10]
    #[arg(long, value_name = "NAME|FILE")]
    evaluator: Option<PathBuf>,
    /// Offer each TOML file and shared library in this folder as a Tetris evaluator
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
                catalogue.add_file(&path)?;
            }
        }
        if let Some(choice) = &self.evaluator {
            catalogue.choose_or_add(choice)?;
        }
        Ok(catalogue)
    }
}

#[derive(Clone)]
struct Entry {
    name: String,
    evaluator: Evaluator,
    file: Option<PathBuf>,
}

impl Entry {
    fn weighted(name: &str, weights: Weights) -> Self {
        Self { name: name.to_owned(), evaluator: Evaluator::Weighted(weights), file: None }
    }
}

/// The evaluators on offer, one of which is chosen.
#[derive(Clone)]
pub(crate) struct Catalogue {
    entries: Vec<Entry>,
    chosen: usize,
}

impl Default for Catalogue {
    fn default() -> Self {
        let entries: Vec<_> =
            Weights::BUILT_IN.iter().map(|&(name, weights)| Entry::weighted(name, weights)).collect();
        Self { chosen: entries.iter().take_while(|entry| entry.name != DEFAULT).count(), entries }
    }
}

impl Catalogue {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub(crate) fn chosen_name(&self) -> &str {
        &self.entries[self.chosen].name
    }

    pub(crate) fn chosen(&self) -> &Evaluator {
        &self.entries[self.chosen].evaluator
    }

    /// Chooses by name alone. It opens no file, so a listing may call it.
    pub(crate) fn choose(&mut self, name: &str) -> anyhow::Result<()> {
        let Some(position) = self.position(name) else {
            bail!(
                "no evaluator is called \"{name}\": there are {}",
                self.names().collect::<Vec<_>>().join(", ")
            );
        };
        self.chosen = position;
        Ok(())
    }

    /// Chooses by name or, failing that, loads a file and chooses it.
    pub(crate) fn choose_or_add(&mut self, choice: &Path) -> anyhow::Result<()> {
        let by_name = self.choose(&choice.to_string_lossy());
        let is_a_path = choice.exists() || choice.extension().is_some() || choice.components().count() > 1;
        if by_name.is_ok() || !is_a_path {
            return by_name;
        }
        self.chosen = self.add_file(choice)?;
        Ok(())
    }

    /// Chooses weights that a listing has set, which replace any that it set before.
    pub(crate) fn choose_custom(&mut self, weights: Weights) {
        self.entries.retain(|entry| !entry.name.eq_ignore_ascii_case(CUSTOM));
        self.chosen = self.entries.len();
        self.entries.push(Entry::weighted(CUSTOM, weights));
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    /// Returns the file's place. It is named after its stem, with a number if that is taken.
    fn add_file(&mut self, path: &Path) -> anyhow::Result<usize> {
        let describe = || format!("evaluator {}", path.display());
        let file = Some(fs::canonicalize(path).with_context(describe)?);
        if let Some(known) = self.entries.iter().position(|entry| entry.file == file) {
            return Ok(known);
        }
        let evaluator = load(path).with_context(describe)?;
        // A listing passes the name back, so it keeps to characters that a CPC has.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.replace(|c: char| !c.is_ascii_graphic(), "_");
        let mut name = stem.clone();
        for number in 2.. {
            if self.position(&name).is_none() {
                break;
            }
            name = format!("{stem}-{number}");
        }
        self.entries.push(Entry { name, evaluator, file });
        Ok(self.entries.len() - 1)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

fn load(path: &Path) -> anyhow::Result<Evaluator> {
    Ok(if has_extension(path, &LIBRARY_EXTENSIONS) && path.is_file() {
        Evaluator::Judged(Arc::new(Plugin::load(path)?))
    } else {
        Evaluator::Weighted(WeightsFile::read(path)?.weights)
    })
}

/// In order of name, and without the hidden files that editors and file managers leave.
fn evaluator_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_evaluator = has_extension(&path, &["toml"]) || has_extension(&path, &LIBRARY_EXTENSIONS);
        if is_evaluator && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

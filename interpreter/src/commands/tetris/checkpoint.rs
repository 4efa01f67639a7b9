//! The `[training]` table of a file of weights, from which a run carries on.

use std::fs;
use std::path::Path;

use anyhow::Context;
use locobas_native_ai::tetris::{FEATURES, Generation, Method, Regime, Training, Weights};
use serde::{Deserialize, Serialize};

use super::{board_name, name_of};
use crate::atomic_file::{self, cannot_write};
use crate::evaluators::WeightsFile;
use crate::output;

const FROM: &str = " --from ";

#[derive(Serialize, Deserialize)]
struct Record {
    settings: String,
    parents: Vec<[f64; FEATURES]>,
    /// Each generation's mean and best.
    curve: Vec<[f64; 2]>,
}

/// The file of one training run.
pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    /// The options that decide the run, by which it knows its own file.
    settings: String,
    /// Whether `--from` names this very file.
    starts_from_itself: bool,
}

impl<'a> Checkpoint<'a> {
    /// For a run that has not begun.
    pub(super) fn new(path: &'a Path, from: Option<&Path>, training: &Training) -> Self {
        let Regime { method, board, seed, population, games, max_lines, noise } = &training.regime;
        let mut settings = format!(
            "--method {} --board {} --seed {seed} --population {population} --games {games} \
             --max-lines {max_lines} --noise {noise}",
            name_of(Method::NAMED, method),
            board_name(board),
        );
        for parent in &training.parents {
            settings += &format!("{FROM}{:?}", parent.values());
        }
        let place = |path| fs::canonicalize(path).ok();
        let starts_from_itself = from.and_then(place).is_some_and(|from| Some(from) == place(path));
        Self { path, settings, starts_from_itself }
    }

    /// Brings `training` up to where the file left off. A file of anything else is kept under another name.
    pub(super) fn resume(&mut self, training: &mut Training) -> anyhow::Result<()> {
        let Some((record, parents)) = self.read() else { return keep_aside(self.path) };
        training.parents = parents;
        training.curve = record.curve.into_iter().map(|[mean, best]| Generation { mean, best }).collect();
        self.settings = record.settings;
        output::note(format_args!(
            "{} holds {} generations of this run",
            self.path.display(),
            training.curve.len()
        ));
        Ok(())
    }

    pub(super) fn save(&self, training: &Training) -> anyhow::Result<()> {
        let record = Record {
            settings: self.settings.clone(),
            parents: training.parents.iter().map(Weights::values).collect(),
            curve: training.curve.iter().map(|generation| [generation.mean, generation.best]).collect(),
        };
        let file =
            WeightsFile { weights: training.weights(), training: Some(toml::Table::try_from(record)?) };
        atomic_file::write(self.path, file.text().as_bytes()).with_context(|| cannot_write(self.path))
    }

    fn read(&self) -> Option<(Record, Vec<Weights>)> {
        let record: Record = WeightsFile::read(self.path).ok()?.training?.try_into().ok()?;
        let parents = record.parents.iter().copied().map(Weights::new).collect::<Result<_, _>>().ok()?;
        // The weights in the file change as the run goes on, so starting from them means carrying on.
        let same = record.settings == self.settings
            || self.starts_from_itself
                && record.settings.split(FROM).next() == self.settings.split(FROM).next();
        same.then_some((record, parents))
    }
}

/// Copies a file that a new run is about to replace, if there is one.
pub(super) fn keep_aside(path: &Path) -> anyhow::Result<()> {
    if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        let mut names = (1u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
        let backup =
            names.find(|name| fs::symlink_metadata(name).is_err()).expect("the numbers do not run out");
        fs::copy(path, &backup).with_context(|| cannot_write(&backup))?;
        output::note(format_args!(
            "{} is not from a run with these options: kept as {}",
            path.display(),
            backup.display()
        ));
    }
    Ok(())
}

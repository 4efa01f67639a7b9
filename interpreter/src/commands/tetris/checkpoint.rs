//! The `[training]` table of a file of weights, from which a run carries on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use locobas_native_ai::tetris::{FEATURES, Generation, Method, Regime, Training, Weights};
use serde::{Deserialize, Serialize};

use super::{board_name, name_of};
use crate::atomic_file::{self, cannot_write};
use crate::evaluators::WeightsFile;
use crate::output;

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
}

impl<'a> Checkpoint<'a> {
    /// For a run that has not begun.
    pub(super) fn new(path: &'a Path, training: &Training) -> Self {
        let Regime { method, board, seed, population, games, max_lines, noise } = &training.regime;
        let mut settings = format!(
            "--method {} --board {} --seed {seed} --population {population} --games {games} \
             --max-lines {max_lines} --noise {noise}",
            name_of(Method::NAMED, method),
            board_name(board),
        );
        for parent in &training.parents {
            settings += &format!(" --from {:?}", parent.values());
        }
        Self { path, settings }
    }

    /// Brings `training` up to where the file left off. A file of anything else is kept under another name.
    pub(super) fn resume(&self, training: &mut Training) -> anyhow::Result<()> {
        let path = self.path.display();
        if let Some((parents, curve)) = self.read() {
            (training.parents, training.curve) = (parents, curve);
            output::note(format_args!("{path} holds {} generations of this run", training.curve.len()));
        } else if fs::metadata(self.path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            let backup = self.unused_backup();
            fs::copy(self.path, &backup).with_context(|| cannot_write(&backup))?;
            output::note(format_args!(
                "{path} is not from a run with these options: kept as {}",
                backup.display()
            ));
        }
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

    fn read(&self) -> Option<(Vec<Weights>, Vec<Generation>)> {
        let record: Record = WeightsFile::read(self.path).ok()?.training?.try_into().ok()?;
        let parents = record.parents.into_iter().map(Weights::new).collect::<Result<_, _>>().ok()?;
        let curve = record.curve.into_iter().map(|[mean, best]| Generation { mean, best }).collect();
        (record.settings == self.settings).then_some((parents, curve))
    }

    fn unused_backup(&self) -> PathBuf {
        let mut names = (1u64..).map(|number| self.path.with_added_extension(format!("{number}.bak")));
        names.find(|name| fs::symlink_metadata(name).is_err()).expect("the numbers do not run out")
    }
}

//! The TOML file of an evaluator's weights, which may also hold the training run that made them.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use locobas_native_ai::tetris::{FEATURE_NAMES, FEATURES, Weights};
use toml::{Table, Value};

use super::MAX_MEGABYTES;
use crate::text_file;

const VERSION: i64 = 1;

/// What a file holds.
pub(crate) struct WeightsFile {
    pub(crate) weights: Weights,
    /// A checkpoint, which only `tetris train` looks into.
    pub(crate) training: Option<Table>,
}

impl WeightsFile {
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        ensure!(fs::metadata(path)?.is_file(), "not a file");
        Self::parse(&text_file::read(path, MAX_MEGABYTES)?)
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let mut file: Table = text.parse().map_err(|error: toml::de::Error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
            anyhow!("line {} is not TOML: {}", before.split(|&byte| byte == b'\n').count(), error.message())
        })?;
        if let Some(version) = file.remove("version").filter(|version| version.as_integer() != Some(VERSION))
        {
            bail!("the file's version is {version}, and this release reads version {VERSION}");
        }
        let mut table = |name| match file.remove(name) {
            Some(Value::Table(table)) => Ok(Some(table)),
            Some(_) => Err(anyhow!("{name} must be a table, headed [{name}]")),
            None => Ok(None),
        };
        let (weights, training) = (table("weights")?, table("training")?);
        if let Some(stray) = file.keys().next() {
            bail!("unknown key {stray}: the file holds a version and a table headed [weights]");
        }
        let weights = weights.filter(|weights| !weights.is_empty()).context("no weights under [weights]")?;
        Ok(Self { weights: read_weights(&weights)?, training })
    }

    /// The file as [`read`](Self::read) takes it, with the weights in the order of the features.
    pub(crate) fn text(&self) -> String {
        let mut text = format!("version = {VERSION}\n\n[weights]\n");
        for (name, weight) in FEATURE_NAMES.into_iter().zip(self.weights.values()) {
            let _ = writeln!(text, "{name} = {weight:.2}");
        }
        if let Some(training) = &self.training {
            let _ = write!(text, "\n{}", Table::from_iter([("training".into(), training.clone().into())]));
        }
        text
    }
}

fn read_weights(table: &Table) -> anyhow::Result<Weights> {
    let mut values = [0.0; FEATURES];
    for (name, value) in table {
        let Some(feature) = FEATURE_NAMES.iter().position(|known| known == name) else {
            bail!("unknown feature {name}: the features are {}", FEATURE_NAMES.join(", "));
        };
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        values[feature] = number.with_context(|| format!("the weight of {name} is {value}, not a number"))?;
    }
    Ok(Weights::new(values)?)
}

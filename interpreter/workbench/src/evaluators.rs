//! The Tetris evaluators that a user can choose by name: the built-in ones, and any that the host has loaded.

use anyhow::bail;
use locobas_native_ai::tetris::{Evaluator, Weights};

const DEFAULT: &str = "dt10";
const CUSTOM: &str = "custom";

#[derive(Clone)]
struct Entry {
    name: String,
    evaluator: Evaluator,
    /// Where the host loaded it from.
    origin: Option<String>,
}

impl Entry {
    fn weighted(name: &str, weights: Weights) -> Self {
        Self { name: name.to_owned(), evaluator: Evaluator::Weighted(weights), origin: None }
    }
}

/// The evaluators on offer, one of which is chosen.
#[derive(Clone)]
pub struct Catalogue {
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
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub fn chosen_name(&self) -> &str {
        &self.entries[self.chosen].name
    }

    pub fn chosen(&self) -> &Evaluator {
        &self.entries[self.chosen].evaluator
    }

    /// Chooses by name alone. It opens no file, so a listing may call it.
    pub fn choose(&mut self, name: &str) -> anyhow::Result<()> {
        let Some(position) = self.position(name) else {
            bail!(
                "no evaluator is called \"{name}\": there are {}",
                self.names().collect::<Vec<_>>().join(", ")
            );
        };
        self.chosen = position;
        Ok(())
    }

    /// Chooses weights that a listing has set, which replace any that it set before.
    pub fn choose_custom(&mut self, weights: Weights) {
        self.entries.retain(|entry| !entry.name.eq_ignore_ascii_case(CUSTOM));
        self.chosen = self.entries.len();
        self.entries.push(Entry::weighted(CUSTOM, weights));
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    /// Adds the evaluator that `load` reads from `origin`, unless it is there already, and returns its name. That
    /// is `stem`, with a number if it is taken.
    pub fn add(
        &mut self,
        stem: &str,
        origin: String,
        load: impl FnOnce() -> anyhow::Result<Evaluator>,
    ) -> anyhow::Result<String> {
        let origin = Some(origin);
        if let Some(known) = self.entries.iter().find(|entry| entry.origin == origin) {
            return Ok(known.name.clone());
        }
        // A listing passes the name back, so it keeps to characters that a CPC has.
        let stem = stem.replace(|c: char| !c.is_ascii_graphic(), "_");
        let mut name = stem.clone();
        for number in 2.. {
            if self.position(&name).is_none() {
                break;
            }
            name = format!("{stem}-{number}");
        }
        self.entries.push(Entry { name: name.clone(), evaluator: load()?, origin });
        Ok(name)
    }
}

//! The Tetris evaluators that a user can choose by name: the built-in ones, and any that the host has loaded.

use std::sync::{Arc, LazyLock};

use anyhow::bail;
use locobas_native_ai::tetris::{Evaluator, Network, Weights};

const DEFAULT: &str = "dt10";
const CUSTOM: &str = "custom";
const NET: &str = "net";

/// Most programs never ask for the built-in network, so it is unpacked when one first does.
static NETWORK: LazyLock<Evaluator> = LazyLock::new(|| Evaluator::Learned(Arc::new(Network::built_in())));

#[derive(Clone)]
struct Entry {
    name: String,
    /// `None` is the built-in network.
    evaluator: Option<Evaluator>,
    /// Where the host loaded it from.
    origin: Option<String>,
}

impl Entry {
    fn weighted(name: &str, weights: Weights) -> Self {
        Self { name: name.to_owned(), evaluator: Some(Evaluator::Weighted(weights)), origin: None }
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
        let mut entries: Vec<_> =
            Weights::BUILT_IN.iter().map(|&(name, weights)| Entry::weighted(name, weights)).collect();
        entries.push(Entry { name: NET.to_owned(), evaluator: None, origin: None });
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
        self.entries[self.chosen].evaluator.as_ref().unwrap_or_else(|| &NETWORK)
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

    /// The weights that a listing has set.
    pub fn custom(&self) -> Option<Weights> {
        match self.entries.iter().find(|entry| entry.name == CUSTOM && entry.origin.is_none())?.evaluator {
            Some(Evaluator::Weighted(weights)) => Some(weights),
            _ => None,
        }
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
        self.entries.push(Entry { name: name.clone(), evaluator: Some(load()?), origin });
        Ok(name)
    }
}

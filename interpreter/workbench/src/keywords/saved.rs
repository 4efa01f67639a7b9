//! What a saved state keeps of the keywords. The pattern databases are left out, since they can be built again.

use locobas_native_ai::search::Method;
use locobas_native_ai::table::Table;
use serde::{Deserialize, Serialize};

use super::solution::{Effort, Solution};
use super::{Ai, game, search, tetris};

/// The engines' own fields are saved by name, so renaming one needs a `serde(alias)`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedAi {
    method: Method,
    table: Table,
    tetris: tetris::Saved,
    solution: Option<Solution>,
    effort: Effort,
    search: search::Stage,
    game: game::Game,
}

impl SavedAi {
    /// Whether the searches in progress can carry on. Those of a file made by hand might not.
    pub(crate) fn is_consistent(&self) -> bool {
        self.search.is_consistent() && self.game.is_consistent()
    }
}

impl Ai {
    pub(crate) fn save(&self) -> SavedAi {
        let Self { method, patterns: _, table, tetris, solution, effort, search, game } = self.clone();
        SavedAi { method, table, tetris: tetris.save(), solution, effort, search, game }
    }

    /// It fails if the chosen Tetris evaluator came from a file that is not loaded. All else is restored.
    pub(crate) fn restore(&mut self, saved: SavedAi) -> anyhow::Result<()> {
        let SavedAi { method, table, tetris, solution, effort, search, game } = saved;
        (self.method, self.table, self.solution, self.effort) = (method, table, solution, effort);
        (self.search, self.game) = (search, game);
        self.tetris.restore(tetris)
    }
}

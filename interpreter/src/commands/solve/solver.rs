//! From a problem's text to its answer, with progress on the way.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, anyhow, bail};
use locobas_machine::Micros;
use locobas_native_ai::Error;
use locobas_native_ai::blocks::{Restacking, World};
use locobas_native_ai::labyrinth::{Map, Position};
use locobas_native_ai::puzzle::{PatternTables, Puzzle};
use locobas_native_ai::search::{Job, Options, Problem, Search, WORK_PER_MICROSECOND};
use locobas_workbench::amounts::count;
use locobas_workbench::time::to_seconds;

use super::answer::{Answer, Solution};
use crate::progress::Progress;
use crate::text_file;

/// The work between looks at the progress.
const SLICE: u64 = 20_000 * WORK_PER_MICROSECOND;

/// Room for the largest map, at a byte a cell.
const MAP_MEGABYTES: u64 = 20;

/// What the problems of one command share.
pub(super) struct Solver {
    options: Options,
    /// Counted from the work done, so that a search gives up at the same place on every computer.
    max_time: Option<Micros>,
    tables: PatternTables,
}

impl Solver {
    pub(super) fn new(options: Options, max_time: Option<Micros>) -> Self {
        Self { options, max_time, tables: PatternTables::default() }
    }

    pub(super) fn puzzle(&self, start: &str, goal: &str) -> anyhow::Result<Answer> {
        let puzzle = Puzzle::new(start.parse().context("the start")?, goal.parse().context("the goal")?)?;
        self.finish(|| puzzle.search(self.options, &self.tables)).map(Answer::Puzzle)
    }

    pub(super) fn blocks(&self, start: &str, goal: &str) -> anyhow::Result<Answer> {
        let problem = Restacking::new(
            start.parse().context("the start")?,
            &goal.parse::<World>().context("the goal")?,
        )?;
        self.finish(|| problem.search(self.options)).map(Answer::Blocks)
    }

    pub(super) fn maze(
        &self,
        map: &Map,
        from: Option<Position>,
        to: Option<Position>,
    ) -> anyhow::Result<Answer> {
        let labyrinth = map.labyrinth(from, to)?;
        self.finish(|| labyrinth.search(self.options)).map(Answer::Maze)
    }

    fn finish<P: Problem>(&self, begin: impl FnOnce() -> Search<P>) -> anyhow::Result<Box<Solution<P>>> {
        let (started, mut progress) = (Instant::now(), Progress::new());
        let mut search = begin();
        let advise = |error: Error| anyhow!("{error}: try another --method, or more --memory");
        while search.advance(SLICE).map_err(advise)?.is_pending() {
            let time = search.work() / WORK_PER_MICROSECOND;
            if let Some(limit) = self.max_time.filter(|&limit| time >= limit) {
                bail!(
                    "the search was given up after {} seconds of work: allow more --max-time",
                    to_seconds(limit)
                );
            }
            match search.progress() {
                Some(stage) => progress.show(|| stage.label.to_owned(), Some(stage.fraction)),
                None => progress.show(|| self.effort(search.expanded(), time), None),
            }
        }
        Ok(Box::new(Solution { search, seconds: started.elapsed().as_secs_f64() }))
    }

    fn effort(&self, expanded: u64, time: Micros) -> String {
        match self.max_time {
            Some(limit) => {
                format!("Searching: {:.0} of at most {} seconds", to_seconds(time), to_seconds(limit))
            }
            None => format!("Searching: {} expanded", count(expanded as usize, "state")),
        }
    }
}

pub(super) fn tictactoe(board: &str) -> anyhow::Result<Answer> {
    Ok(Answer::Tictactoe(board.parse()?))
}

pub(super) fn read_map(path: &Path) -> anyhow::Result<Map> {
    let map = text_file::read(path, MAP_MEGABYTES).and_then(|text| Ok(text.parse()?));
    map.with_context(|| path.display().to_string())
}

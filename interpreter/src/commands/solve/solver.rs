//! What the problems of one command share: the options, the limits and the progress.

use anyhow::anyhow;
use locobas_machine::Micros;
use locobas_native_ai::puzzle::PatternTables;
use locobas_native_ai::search::{Job, Method, Options, WORK_PER_MICROSECOND};
use locobas_workbench::amounts::count;
use locobas_workbench::report::Report;
use locobas_workbench::time::to_seconds;
use serde::Serialize;

use crate::progress::Progress;

/// The work between looks at the progress.
const SLICE: u64 = 20_000 * WORK_PER_MICROSECOND;

const MORE_TIME: &str = "allow more --max-time";

pub(super) struct Solver {
    pub(super) method: Option<String>,
    pub(super) depth: Option<u32>,
    pub(super) playouts: Option<u32>,
    pub(super) memory_limit: usize,
    /// It is counted from the work done, so that a search gives up at the same place on every computer.
    pub(super) max_time: Option<Micros>,
    /// Whether to show the search, and for a game perhaps how many levels of it.
    pub(super) why: Option<Option<u32>>,
    pub(super) shown: Option<usize>,
    pub(super) tries_all: bool,
    /// Whether anyone will look at the report, which for a large problem takes time to draw.
    pub(super) draws: bool,
    pub(super) tables: PatternTables,
}

pub(super) struct Answer {
    pub(super) json: String,
    pub(super) report: Report,
}

impl Answer {
    pub(super) fn new(title: &str, json: &impl Serialize) -> Self {
        let json = serde_json::to_string(json).expect("numbers and strings are always JSON");
        Self { json, report: Report { title: title.to_owned(), blocks: Vec::new() } }
    }
}

impl Solver {
    pub(super) fn options(&self, method: Method) -> Options {
        let mut options = Options::from(method);
        options.memory_limit = self.memory_limit;
        options
    }

    /// Runs a search to its end. If it is given up, the error is the cause and some advice.
    pub(super) fn finish(&self, search: &mut impl Job) -> Result<(), (String, &'static str)> {
        let mut progress = Progress::new();
        let advise =
            |error: locobas_native_ai::Error| (error.to_string(), "try another --method, or more --memory");
        while search.advance(SLICE).map_err(advise)?.is_pending() {
            self.check_time(search.work()).map_err(|cause| (cause, MORE_TIME))?;
            match search.progress() {
                Some(stage) => progress.show(|| stage.label.to_owned(), Some(stage.fraction)),
                None if self.max_time.is_some() => progress.show(|| self.time_spent(search.work()), None),
                None => progress.show(
                    || format!("Searching: {} expanded", count(search.expanded() as usize, "state")),
                    None,
                ),
            }
        }
        Ok(())
    }

    /// Shows the progress of a game's search, and fails once it has had its time.
    pub(super) fn tick(&self, work: u64, progress: &mut Progress) -> anyhow::Result<()> {
        progress.show(|| self.time_spent(work), None);
        self.check_time(work).map_err(|cause| anyhow!("{cause}: {MORE_TIME}"))
    }

    fn check_time(&self, work: u64) -> Result<(), String> {
        match self.max_time.filter(|&limit| work / WORK_PER_MICROSECOND >= limit) {
            Some(limit) => {
                Err(format!("the search was given up after {} seconds of work", to_seconds(limit)))
            }
            None => Ok(()),
        }
    }

    fn time_spent(&self, work: u64) -> String {
        let limit =
            self.max_time.map_or_else(String::new, |limit| format!(" of at most {}", to_seconds(limit)));
        format!("Searching: {:.0}{limit} seconds of work", to_seconds(work / WORK_PER_MICROSECOND))
    }
}

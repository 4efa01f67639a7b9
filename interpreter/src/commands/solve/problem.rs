//! The problems that have a start and a goal: their answers, as JSON and as drawings.

use std::time::Instant;

use anyhow::anyhow;
use locobas_native_ai::blocks::Restacking;
use locobas_native_ai::labyrinth::Labyrinth;
use locobas_native_ai::puzzle::{PatternTables, Puzzle};
use locobas_native_ai::search::{Job, Method, Options, Problem, Search};
use locobas_workbench::amounts::{count, duration};
use locobas_workbench::drawing::{self, Picture};
use locobas_workbench::report::{Block, Diagram, Figure};
use locobas_workbench::why::{self, Trial, Visit};
use serde::Serialize;

use super::solver::{Answer, Solver};

/// A solution with more states than this is not drawn state by state.
const MOST_PICTURES: usize = 100;

/// The states that `--why` shows, unless it is told.
const SHOWN_STATES: usize = 40;

pub(super) trait Solvable: Problem + Clone + 'static {
    const TITLE: &str;
    const BETWEEN_STEPS: &str;

    fn begin(self, options: Options, tables: &PatternTables) -> Search<Self>;

    fn draw(search: &Search<Self>) -> Vec<Diagram>;
}

impl Solvable for Puzzle {
    const TITLE: &str = "A sliding puzzle";
    const BETWEEN_STEPS: &str = "";

    fn begin(self, options: Options, tables: &PatternTables) -> Search<Self> {
        self.search(options, tables)
    }

    fn draw(search: &Search<Self>) -> Vec<Diagram> {
        film(search, |&board| drawing::puzzle(board))
    }
}

impl Solvable for Restacking {
    const TITLE: &str = "The blocks world";
    const BETWEEN_STEPS: &str = ", ";

    fn begin(self, options: Options, _: &PatternTables) -> Search<Self> {
        self.search(options)
    }

    fn draw(search: &Search<Self>) -> Vec<Diagram> {
        let world = |state| search.problem().world(state);
        let path = search.path().unwrap_or_default().iter().take(MOST_PICTURES);
        let height = path.filter_map(|state| world(state).towers().iter().map(Vec::len).max()).max();
        film(search, |state| drawing::blocks(&search.problem().world(state), height.unwrap_or(0)))
    }
}

impl Solvable for Labyrinth {
    const TITLE: &str = "A labyrinth";
    const BETWEEN_STEPS: &str = "";

    fn begin(self, options: Options, _: &PatternTables) -> Search<Self> {
        self.search(options)
    }

    fn draw(search: &Search<Self>) -> Vec<Diagram> {
        vec![Diagram::of_labyrinth(drawing::labyrinth(search.problem(), search.path().unwrap_or_default()))]
    }
}

/// Every state of the solution under the step that leads to it, or of a long one just the ends.
fn film<P: Problem>(search: &Search<P>, picture: impl Fn(&P::State) -> Picture) -> Vec<Diagram> {
    let frame = |caption: String, state| Diagram::from(picture(state)).captioned(caption);
    let start = search.problem().start();
    let later = match search.path().unwrap_or_default() {
        path @ [.., goal] if path.len() > MOST_PICTURES => vec![frame("Goal".to_owned(), goal)],
        path => {
            let steps = (1..).zip(search.steps().unwrap_or_default()).zip(path.iter().skip(1));
            steps.map(|((number, step), state)| frame(format!("{number}. {step}"), state)).collect()
        }
    };
    [vec![frame("Start".to_owned(), &start)], later].concat()
}

#[derive(Serialize)]
struct Json<'a> {
    moves: i64,
    steps: &'a [String],
    expanded: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    visited: Option<&'a [Visit]>,
}

fn length(search: &impl Job) -> i64 {
    search.moves().map_or(-1, |moves| moves as i64)
}

impl Solver {
    pub(super) fn solve<P: Solvable>(&self, problem: P) -> anyhow::Result<Answer> {
        let options = self.options(self.method.as_deref().map_or(Ok(Method::Best), str::parse)?);
        if self.tries_all {
            return Ok(self.try_all(&problem));
        }
        let started = Instant::now();
        let mut search = problem.begin(options, &self.tables);
        self.finish(&mut search).map_err(|(cause, advice)| anyhow!("{cause}: {advice}"))?;
        let (seconds, steps) = (started.elapsed().as_secs_f64(), search.steps().unwrap_or_default());

        let shown = self.shown.unwrap_or(SHOWN_STATES);
        let visits = self.why.is_some().then(|| why::visits(search.problem(), options, shown));
        let (moves, expanded) = (length(&search), search.expanded());
        let mut answer = Answer::new(
            P::TITLE,
            &Json { moves, steps: &steps, expanded, seconds, visited: visits.as_deref() },
        );
        if self.draws {
            let verdict = match moves {
                ..0 => "There is no solution.".to_owned(),
                0 => "0 moves: the start is the goal.".to_owned(),
                _ => format!("{}: {}", count(steps.len(), "move"), steps.join(P::BETWEEN_STEPS)),
            };
            answer.report.blocks = vec![
                Block::Figure(Figure { diagrams: P::draw(&search), ..Figure::default() }),
                Block::Text(verdict),
                Block::Text(format!(
                    "{} expanded in {}.",
                    count(expanded as usize, "state"),
                    duration(seconds)
                )),
            ];
            answer
                .report
                .blocks
                .extend(visits.iter().flat_map(|it| why::search_tree(it, options.method, shown)));
        }
        Ok(answer)
    }

    fn try_all<P: Solvable>(&self, problem: &P) -> Answer {
        let trial = |&method: &Method| {
            let started = Instant::now();
            let mut search = problem.clone().begin(self.options(method), &self.tables);
            let error = self.finish(&mut search).err().map(|(cause, _)| cause);
            let (moves, expanded) = (error.is_none().then(|| length(&search)), search.expanded());
            Trial {
                method: method.to_string(),
                moves,
                expanded,
                seconds: started.elapsed().as_secs_f64(),
                error,
            }
        };
        let trials: Vec<_> = Method::ALL.iter().map(trial).collect();
        let mut answer = Answer::new(P::TITLE, &trials);
        answer.report.blocks = why::every_method(&trials);
        answer
    }
}

//! The search of a problem, as a tree with g, h and f, and every method side by side.

use locobas_native_ai::search::{Method, Options, Problem, trace};
use serde::Serialize;

use super::{branch_lines, number};
use crate::amounts::{count, duration, with_commas};
use crate::report::{Block, Plot, Point, Table};

/// A deeper tree would not fit across a page, so it is shown as a list.
const DEEPEST_TREE: usize = 16;

/// One expanded state. The fields are those of the JSON.
#[derive(Serialize)]
pub struct Visit {
    state: String,
    /// The number of the visit, from 1, whose state this one came from, and the step between them.
    parent: Option<usize>,
    step: Option<String>,
    g: f64,
    h: f64,
    f: f64,
    #[serde(skip)]
    is_goal: bool,
}

/// The first `limit` states that a search expands.
pub fn visits<P: Problem>(problem: &P, options: Options, limit: usize) -> Vec<Visit> {
    let expansions = if problem.is_hopeless() { Vec::new() } else { trace(problem, options, limit) };
    let visits = expansions.into_iter().map(|expansion| Visit {
        state: problem.state_text(&expansion.state),
        parent: expansion.arrival.as_ref().map(|(parent, _)| parent + 1),
        step: expansion.arrival.as_ref().map(|(_, operator)| problem.operator_text(operator)),
        g: expansion.cost,
        h: expansion.estimate,
        f: expansion.cost + expansion.estimate,
        is_goal: problem.is_goal(&expansion.state),
    });
    visits.collect()
}

pub fn search_tree(visits: &[Visit], method: Method, limit: usize) -> Vec<Block> {
    let mut blocks = vec![Block::Heading("The search".to_owned())];
    if visits.is_empty() {
        blocks.push(Block::Text("No search was needed to see that the goal is out of reach.".to_owned()));
        return blocks;
    }
    let rule = match method {
        Method::BreadthFirst => "bfs expands the oldest state first.",
        Method::DepthFirst => "dfs expands the newest state first.",
        Method::Greedy => "greedy expands the state with the lowest h first.",
        Method::UniformCost => "ucs expands the state with the lowest g first.",
        Method::IdaStar => {
            "idastar goes depth first, and starts again each time that it raises its bound on f."
        }
        Method::Best => {
            "The method best is special to the problem, so this is astar, which takes the lowest f first."
        }
        _ => "astar expands the state with the lowest f first.",
    };
    let key = "g is the cost from the start, h the estimate to the goal, and f their sum.";
    blocks.extend([rule, key].map(|text| Block::Text(text.to_owned())));

    let ancestry = |index: usize| std::iter::successors(Some(index), |&it| Some(visits[it].parent? - 1));
    let mut is_on_route = vec![false; visits.len()];
    if visits[visits.len() - 1].is_goal {
        ancestry(visits.len() - 1).for_each(|index| is_on_route[index] = true);
        blocks.push(Block::Text("A star marks the states of the solution.".to_owned()));
    } else if visits.len() == limit {
        blocks.push(Block::Text(format!(
            "These are the first {}; --show N gives more.",
            count(limit, "state")
        )));
    }
    let is_tree = (0..visits.len()).all(|index| ancestry(index).nth(DEEPEST_TREE).is_none());
    let rows =
        if is_tree { tree_order(visits) } else { (0..visits.len()).map(|it| (it, String::new())).collect() };
    let row = |(index, lines): (usize, String)| {
        let Visit { state, parent, step, g, h, f, .. } = &visits[index];
        let step = step.as_ref().map_or_else(String::new, |step| format!("{step}: "));
        let name = format!("{lines}{step}{state}{}", if is_on_route[index] { " *" } else { "" });
        let parent = parent.map_or_else(|| "-".to_owned(), |parent| parent.to_string());
        vec![name, (index + 1).to_string(), parent, number(*g), number(*h), number(*f)]
    };
    let table = Table::new(&["State", "Order", "From", "g", "h", "f"], rows.into_iter().map(row));
    blocks.push(Block::Table(Table { is_tree: true, ..table }));
    blocks
}

/// Each visit's index and branch lines, with children below their parents.
fn tree_order(visits: &[Visit]) -> Vec<(usize, String)> {
    // The first list holds the roots, of which IDA* has one for each round.
    let mut children = vec![Vec::new(); visits.len() + 1];
    for (index, visit) in visits.iter().enumerate() {
        children[visit.parent.unwrap_or(0)].push(index);
    }
    let mut pending: Vec<_> = children[0].iter().rev().map(|&root| (root, Vec::new())).collect();
    let mut rows = Vec::new();
    while let Some((index, has_more)) = pending.pop() {
        rows.push((index, branch_lines(&has_more)));
        let below = children[index + 1].iter().rev().enumerate();
        pending.extend(below.map(|(from_last, &child)| (child, [&has_more[..], &[from_last > 0]].concat())));
    }
    rows
}

/// How one method did. The fields are those of the JSON.
#[derive(Serialize)]
pub struct Trial {
    pub method: String,
    /// It is -1 if there is no solution, and absent if the search was given up.
    pub moves: Option<i64>,
    pub expanded: u64,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A table of the trials, and a plot of effort against length.
pub fn every_method(trials: &[Trial]) -> Vec<Block> {
    let row = |trial: &Trial| {
        let moves = match trial.moves {
            None => "gave up".to_owned(),
            Some(..0) => "none".to_owned(),
            Some(moves) => with_commas(moves as u64),
        };
        vec![trial.method.clone(), moves, with_commas(trial.expanded), duration(trial.seconds)]
    };
    let mut blocks =
        vec![Block::Table(Table::new(&["Method", "Moves", "Expanded", "Time"], trials.iter().map(row)))];
    let failure = |trial: &Trial| Some(Block::Text(format!("{}: {}.", trial.method, trial.error.as_ref()?)));
    blocks.extend(trials.iter().filter_map(failure));
    let point = |trial: &Trial| {
        Some(Point { label: trial.method.clone(), x: trial.expanded, y: trial.moves?.try_into().ok()? })
    };
    let points: Vec<_> = trials.iter().filter_map(point).collect();
    if !points.is_empty() {
        blocks.push(Block::Plot(Plot {
            x_label: "States expanded".to_owned(),
            y_label: "Moves".to_owned(),
            points,
        }));
    }
    blocks
}

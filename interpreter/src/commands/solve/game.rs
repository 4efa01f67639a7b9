//! The games of two players: the best move, as JSON and as a drawing.

use std::time::Instant;

use anyhow::ensure;
use locobas_native_ai::game::{Method, Options};
use locobas_native_ai::search;
use locobas_native_ai::tictactoe::Board;
use locobas_workbench::amounts::{count, duration, with_commas};
use locobas_workbench::board_game::{BoardGame, Connect4, GameSearch, Solved};
use locobas_workbench::report::{Block, Figure, Table};
use locobas_workbench::why::{self, Weighed};
use serde::Serialize;

use super::solver::{Answer, Solver};
use crate::progress::Progress;

/// The rows of a tree that `--why` shows, unless it is told.
const SHOWN_ROWS: usize = 100;

/// The levels of a tree that `--why` shows, unless it is told.
const SHOWN_LEVELS: u32 = 2;

/// What `solve` needs of a game besides its rules.
pub(super) trait Solvable: BoardGame {
    /// The depth of a search, unless the user gives one.
    const DEPTH: u32;

    /// The fields of the JSON for the exact answer.
    fn exact_json(solved: Solved, seconds: f64) -> Json;

    /// A JSON answer with only this game's field for a move.
    fn move_json(played: u8) -> Json;

    /// More about a score than who wins.
    fn explain_score(&self, _score: i8) -> Option<String> {
        None
    }
}

impl Solvable for Board {
    const DEPTH: u32 = 9;

    fn exact_json(solved: Solved, _: f64) -> Json {
        Json { value: Some(solved.score.into()), ..Self::move_json(solved.best.unwrap_or(0)) }
    }

    fn move_json(square: u8) -> Json {
        Json { square: Some(square), ..Json::default() }
    }
}

impl Solvable for Connect4 {
    const DEPTH: u32 = 8;

    fn exact_json(Solved { best, score, expanded }: Solved, seconds: f64) -> Json {
        let effort = Some(Effort { expanded, seconds });
        Json { score: Some(score), effort, ..Self::move_json(best.unwrap_or(0)) }
    }

    fn move_json(column: u8) -> Json {
        Json { column: Some(column), ..Json::default() }
    }

    fn explain_score(&self, score: i8) -> Option<String> {
        let winner = if (score > 0) == (self.side_to_move() == 'X') { 'X' } else { 'O' };
        let stones = 22 - score.abs();
        (score != 0).then(|| format!("The score is {score}: {winner} wins with stone {stones} of its 21."))
    }
}

#[derive(Default, Serialize)]
pub(super) struct Json {
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<serde_json::Value>,
    #[serde(flatten)]
    effort: Option<Effort>,
    /// Each move's exact score.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: Vec<MoveScore>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tree: Vec<Weighed>,
}

#[derive(Clone, Copy, Serialize)]
struct Effort {
    expanded: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct MoveScore {
    #[serde(rename = "move")]
    played: u8,
    score: i8,
}

impl Effort {
    fn sentence(self) -> Block {
        Block::Text(format!(
            "{} expanded in {}.",
            count(self.expanded as usize, "state"),
            duration(self.seconds)
        ))
    }
}

/// A general search that has ended.
struct Searched<G: BoardGame> {
    search: GameSearch<G>,
    options: Options,
    best: Option<u8>,
    value: f64,
    effort: Effort,
}

impl<G: Solvable> Searched<G> {
    fn json(&self) -> Json {
        Json {
            value: Some(self.value.into()),
            effort: Some(self.effort),
            ..G::move_json(self.best.unwrap_or(0))
        }
    }

    fn limit(&self) -> String {
        match self.options.method {
            Method::Mcts => count(self.options.limit as usize, "playout"),
            _ => format!("depth {}", self.options.limit),
        }
    }
}

impl Solver {
    pub(super) fn choose<G: Solvable>(&self, text: &str) -> anyhow::Result<Answer> {
        let position: G = text.parse()?;
        if self.tries_all {
            return self.try_all_searches(&position);
        }
        let method = self.game_method()?;
        let searched =
            method.filter(|_| !position.is_over()).map(|it| self.search(&position, it)).transpose()?;
        let (mut json, mut blocks) = match &searched {
            None => self.choose_exactly(&position)?,
            Some(searched @ Searched { best, value, effort, options, .. }) => {
                let (side, method, limit) = (position.side_to_move(), options.method, searched.limit());
                let (played, value) = (best.unwrap_or(0), why::number(*value));
                let verdict =
                    format!("{side} plays {} {played}, worth {value} by {method} with {limit}.", G::MOVE);
                (searched.json(), vec![board(&position, *best), Block::Text(verdict), effort.sentence()])
            }
        };
        if self.why.is_some() && !position.is_over() {
            let Searched { search, options, .. } =
                searched.map_or_else(|| self.search(&position, Method::AlphaBeta), Ok)?;
            json.tree = search.branches().into_iter().map(Weighed::from).collect();
            let shown = self.shown.unwrap_or(SHOWN_ROWS);
            blocks.extend(why::game_tree(
                position.side_to_move(),
                &json.tree,
                options.method,
                options.limit,
                shown,
            ));
        }
        let mut answer = Answer::new(G::TITLE, &json);
        answer.report.blocks = blocks;
        Ok(answer)
    }

    /// The general search that the options ask for, or `None` for perfect play.
    pub(super) fn game_method(&self) -> anyhow::Result<Option<Method>> {
        // The methods for problems have always been accepted here, and ignored.
        let named = self.method.as_deref().filter(|name| name.parse::<search::Method>().is_err());
        let implied = self.playouts.map(|_| Method::Mcts).or(self.depth.map(|_| Method::AlphaBeta));
        let method = named.map(str::parse).transpose()?.or(implied);
        let unused = if method == Some(Method::Mcts) { self.depth } else { self.playouts };
        ensure!(unused.is_none(), "mcts takes --playouts, and the other methods take --depth");
        Ok(method)
    }

    fn choose_exactly<G: Solvable>(&self, position: &G) -> anyhow::Result<(Json, Vec<Block>)> {
        let (started, mut solver, mut progress) = (Instant::now(), G::Solver::default(), Progress::new());
        let mut solve = |position: &G| position.solve(&mut solver, |work| self.tick(work, &mut progress));
        let solved = solve(position)?;
        let mut json = G::exact_json(solved, started.elapsed().as_secs_f64());
        let side = position.side_to_move();
        let verdict = match (solved.best, solved.score.signum()) {
            (None, 0) => "The game is over: it is a draw.".to_owned(),
            (None, _) => format!("The game is over: {side} has lost."),
            (Some(played), sign) => {
                let result = ["loses", "draws", "wins"][(sign + 1) as usize];
                format!("{side} plays {} {played}, and {result} against perfect play.", G::MOVE)
            }
        };
        let mut blocks = vec![board(position, solved.best), Block::Text(verdict)];
        blocks.extend(position.explain_score(solved.score).map(Block::Text));
        blocks.extend(json.effort.map(Effort::sentence));
        if self.why.is_some() && solved.best.is_some() {
            let score = |played| anyhow::Ok((played, -solve(&position.play(played)?)?.score));
            let scores = position.moves().into_iter().map(score).collect::<Result<Vec<_>, _>>()?;
            blocks.extend(why::exact_moves::<G>(&scores));
            json.scores = scores.into_iter().map(|(played, score)| MoveScore { played, score }).collect();
        }
        Ok((json, blocks))
    }

    fn search<G: Solvable>(&self, position: &G, method: Method) -> anyhow::Result<Searched<G>> {
        let limit = if method == Method::Mcts {
            self.playouts.unwrap_or(10_000)
        } else {
            self.depth.unwrap_or(G::DEPTH)
        };
        let mut options = Options::new(method, limit);
        options.memory_limit = self.memory_limit;
        options.trace_depth = self.why.map_or(0, |levels| levels.unwrap_or(SHOWN_LEVELS));
        let (started, mut progress) = (Instant::now(), Progress::new());
        let search = position.search(options, |work| self.tick(work, &mut progress))?;
        let effort = Effort { expanded: search.states(), seconds: started.elapsed().as_secs_f64() };
        let (best, value) = search.best().map_or((None, 0.0), |(best, value)| (best.copied(), value));
        Ok(Searched { search, options, best, value, effort })
    }

    fn try_all_searches<G: Solvable>(&self, position: &G) -> anyhow::Result<Answer> {
        let (mut json, mut rows) = (Vec::new(), Vec::new());
        for &method in Method::ALL {
            let searched = self.search(position, method).map_err(|error| error.context(method))?;
            json.push(Json { method: Some(method.to_string()), ..searched.json() });
            let Searched { best, value, effort: Effort { expanded, seconds }, .. } = searched;
            let (played, value) = (best.unwrap_or(0).to_string(), why::number(value));
            rows.push(vec![
                method.to_string(),
                searched.limit(),
                played,
                value,
                with_commas(expanded),
                duration(seconds),
            ]);
        }
        let mut answer = Answer::new(G::TITLE, &json);
        let table = Table::new(&["Method", "Limit", "Move", "Value", "States", "Time"], rows);
        answer.report.blocks = vec![board(position, None), Block::Table(table)];
        Ok(answer)
    }
}

fn board(position: &impl BoardGame, played: Option<u8>) -> Block {
    Block::Figure(Figure { diagrams: vec![position.draw_move(played)], ..Figure::default() })
}

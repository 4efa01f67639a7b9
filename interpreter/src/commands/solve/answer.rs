//! An answer, as JSON and as a drawing.

use locobas_native_ai::blocks::Restacking;
use locobas_native_ai::labyrinth::Labyrinth;
use locobas_native_ai::puzzle::Puzzle;
use locobas_native_ai::search::{Job, Problem, Search};
use locobas_native_ai::tictactoe::Board;
use locobas_workbench::amounts::{count, duration};
use locobas_workbench::drawing::{self, Picture, captioned, gallery};
use serde::Serialize;

/// A solution with more states than this is not drawn state by state.
const MOST_PICTURES: usize = 100;

pub(super) enum Answer {
    Tictactoe(Board),
    Puzzle(Box<Solution<Puzzle>>),
    Blocks(Box<Solution<Restacking>>),
    Maze(Box<Solution<Labyrinth>>),
}

/// A search that has ended, and how long it took.
pub(super) struct Solution<P: Problem> {
    pub(super) search: Search<P>,
    pub(super) seconds: f64,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Square { square: u8, value: i8 },
    Steps { moves: i64, steps: Vec<String>, expanded: u64, seconds: f64 },
}

impl Answer {
    pub(super) fn json(&self) -> String {
        let json = match self {
            Self::Tictactoe(board) => {
                Json::Square { square: board.best_square().unwrap_or(0), value: board.value() }
            }
            Self::Puzzle(solution) => solution.json(),
            Self::Blocks(solution) => solution.json(),
            Self::Maze(solution) => solution.json(),
        };
        serde_json::to_string(&json).expect("numbers and strings are always JSON")
    }

    pub(super) fn drawing(&self) -> String {
        match self {
            Self::Tictactoe(board) => draw_tictactoe(*board),
            Self::Puzzle(solution) => solution.below(solution.film(|&board| drawing::puzzle(board)), ""),
            Self::Blocks(solution) => {
                let world = |state| solution.search.problem().world(state);
                let path = solution.search.path().unwrap_or_default().iter().take(MOST_PICTURES);
                let height = path.filter_map(|state| world(state).towers().iter().map(Vec::len).max()).max();
                let picture =
                    |state: &_| drawing::blocks(&solution.search.problem().world(state), height.unwrap_or(0));
                solution.below(solution.film(picture), ", ")
            }
            Self::Maze(solution) => {
                let walk = solution.search.path().unwrap_or_default();
                solution.below(drawing::labyrinth(solution.search.problem(), walk).join("\n"), "")
            }
        }
    }
}

impl<P: Problem> Solution<P> {
    fn json(&self) -> Json {
        let (search, seconds) = (&self.search, self.seconds);
        let moves = search.moves().map_or(-1, |moves| moves as i64);
        Json::Steps { moves, steps: search.steps().unwrap_or_default(), expanded: search.expanded(), seconds }
    }

    /// Every state of the solution under the step that leads to it, or of a long one just the ends.
    fn film(&self, picture: impl Fn(&P::State) -> Picture) -> String {
        let start = captioned("Start", picture(&self.search.problem().start()));
        let later = match self.search.path().unwrap_or_default() {
            path @ [.., goal] if path.len() > MOST_PICTURES => vec![captioned("Goal", picture(goal))],
            path => {
                let steps = (1..).zip(self.search.steps().unwrap_or_default());
                let frame = |((number, step), state)| captioned(format!("{number}. {step}"), picture(state));
                steps.zip(path.iter().skip(1)).map(frame).collect()
            }
        };
        gallery(&[vec![start], later].concat())
    }

    /// A drawing, and below it the steps and the effort.
    fn below(&self, drawing: String, between_steps: &str) -> String {
        let verdict = match self.search.steps() {
            None => "There is no solution.".to_owned(),
            Some(steps) if steps.is_empty() => "0 moves: the start is the goal.".to_owned(),
            Some(steps) => format!("{}: {}", count(steps.len(), "move"), steps.join(between_steps)),
        };
        let expanded = count(self.search.expanded() as usize, "state");
        format!("{drawing}\n\n{verdict}\n{expanded} expanded in {}.", duration(self.seconds))
    }
}

fn draw_tictactoe(board: Board) -> String {
    let (side, square) = (board.side_to_move(), board.best_square());
    let verdict = match (square, board.value()) {
        (None, 0) => "The game is over: it is a draw.".to_owned(),
        (None, _) => format!("The game is over: {side} has lost."),
        (Some(square), value) => {
            let result = ["loses", "draws", "wins"][(value + 1) as usize];
            format!("{side} plays square {square}, and {result} against perfect play.")
        }
    };
    format!("{}\n\n{verdict}", gallery(&[drawing::tictactoe(board, square)]))
}

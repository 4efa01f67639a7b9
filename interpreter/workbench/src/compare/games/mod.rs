//! The games, and the judging of answers that are a series of steps.

mod blocks;
mod maze;
mod puzzle;
mod tetris;
mod tictactoe;

use locobas_native_ai::Direction;
use locobas_native_ai::search::{Job, Problem, Search};

use super::{Game, Verdict};

pub const GAMES: &[Game] = &[
    Game { name: "tictactoe", title: "Tic-tac-toe", player: "tictactoe", positions: tictactoe::positions },
    Game { name: "puzzle", title: "The 8-puzzle", player: "player-puzzle", positions: puzzle::positions },
    Game { name: "maze", title: "Labyrinths", player: "player-maze", positions: maze::positions },
    Game { name: "blocks", title: "The blocks world", player: "player-blocks", positions: blocks::positions },
    Game { name: "tetris", title: "Tetris", player: "player-tetris", positions: tetris::positions },
];

/// The solution of one of our own small problems.
fn shortest<P: Problem>(mut search: Search<P>) -> Vec<P::Operator> {
    search.finish().ok().and(search.plan()).expect("the positions are small and solvable").to_vec()
}

/// The states that `steps` pass through from the start, as far as they are allowed.
fn walk<P: Problem>(problem: &P, steps: &[P::Operator]) -> Vec<P::State> {
    let mut steps = steps.iter();
    std::iter::successors(Some(problem.start()), |state| problem.try_apply(state, steps.next()?)).collect()
}

fn judge_steps<P: Problem>(
    problem: &P,
    steps: &[P::Operator],
    best: &[P::Operator],
) -> Result<Verdict, String> {
    let states = walk(problem, steps);
    if let Some(refused) = steps.get(states.len() - 1) {
        return Err(format!("step {} ({}) is not possible", states.len(), problem.operator_text(refused)));
    }
    match steps.len().saturating_sub(best.len()) {
        _ if !problem.is_goal(&states[steps.len()]) => Err("the steps do not end at the goal".to_owned()),
        0 => Ok(Verdict::Optimal),
        excess => Ok(Verdict::Longer(excess)),
    }
}

/// The characters of an answer, without the spaces and commas that may come between steps.
fn symbols(answer: &str) -> impl Iterator<Item = char> {
    answer.chars().filter(|symbol| !matches!(symbol, ' ' | ','))
}

fn read_directions(answer: &str) -> Result<Vec<Direction>, String> {
    let directions: Option<_> = symbols(answer).map(Direction::from_letter).collect();
    directions.ok_or_else(|| "the answer is not made of U, D, L and R".to_owned())
}

fn write_directions(steps: &[Direction]) -> String {
    steps.iter().map(Direction::to_string).collect()
}

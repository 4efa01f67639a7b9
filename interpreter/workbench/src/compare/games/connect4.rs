//! Connect Four positions in which it matters which column is played.

use locobas_native_ai::Random;
use locobas_native_ai::connect4::Solver;
use locobas_native_ai::tetris::Evaluator;

use super::turn::Turn;
use crate::board_game::{BoardGame, Connect4};
use crate::compare::Position;

const POSITIONS: usize = 100;

/// Positions with fewer stones would take the solver too long.
const STONES: std::ops::RangeInclusive<usize> = 16..=31;

pub(super) fn positions(_: &Evaluator) -> Vec<Box<dyn Position>> {
    let (mut random, mut solver) = (Random::new(1986), Solver::default());
    let mut score = |position: &Connect4| position.solve_fully(&mut solver, || ()).score.signum();
    let mut has_a_mistake = |position: &Connect4| {
        let best = score(position);
        best >= 0 && successors(position).iter().any(|next| -score(next) < best)
    };
    let candidates = STONES.cycle().filter_map(|stones| quiet_game(stones, &mut random));
    candidates
        .filter(|position| has_a_mistake(position))
        .take(POSITIONS)
        .map(|it| Box::new(Turn(it)) as _)
        .collect()
}

fn successors(position: &Connect4) -> Vec<Connect4> {
    position.moves().into_iter().filter_map(|column| position.play(column).ok()).collect()
}

/// A game of random moves, none of which lets the other side win at once.
fn quiet_game(stones: usize, random: &mut Random) -> Option<Connect4> {
    (0..stones).try_fold(Connect4::default(), |position, _| {
        let mut choices = successors(&position);
        random.shuffle(&mut choices);
        choices.into_iter().find(|next| !next.state().successors().any(|(_, reply)| reply.is_won()))
    })
}

//! The games that a network learns from. Good play seldom meets danger, so these games seek it.

use std::num::NonZeroUsize;
use std::thread;

use crate::Random;
use crate::tetris::kernel::{NO_FIT, NO_SCORES, Scores};
use crate::tetris::network::{CERTAIN, Window, risk};
use crate::tetris::player::highest;
use crate::tetris::training::fraction;
use crate::tetris::{Board, Engine, Network, Piece, Placement, WIDTH};

/// A loss that is one move further off counts so much less. It keeps a risk from being always certain.
const DISCOUNT: f64 = 0.96;

/// The chance that a piece is dropped anywhere, which shows the network what bad moves lead to.
const BLUNDER: f64 = 0.03;

/// The chance that a placement is passed over for the next best.
const SECOND_THOUGHT: f64 = 0.1;

/// A board, and the risk that the network should give it.
pub(super) struct Example {
    pub(super) board: Board,
    pub(super) target: f64,
}

/// Plays a move on each board. Each has its own random numbers, so threads change nothing.
pub(super) fn explore_all(
    boards: &mut [Board],
    network: &Network,
    engine: Engine,
    threads: NonZeroUsize,
    random: &mut Random,
) -> Vec<Example> {
    let games: Vec<_> = boards.iter().map(|&board| (board, random.next_u64())).collect();
    let work = |games: &[(Board, u64)]| -> Vec<_> {
        games.iter().map(|(board, seed)| explore(board, network, engine, &mut Random::new(*seed))).collect()
    };
    let (own, others) = games.split_at(games.len().div_ceil(threads.get()));
    let results = thread::scope(|scope| {
        // If the system refuses a thread, this one does its share.
        let spawn =
            |games| thread::Builder::new().spawn_scoped(scope, move || work(games)).map_err(|_| games);
        let workers: Vec<_> = others.chunks(own.len()).map(spawn).collect();
        let mut results = work(own);
        for worker in workers {
            results.extend(worker.map_or_else(work, |worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }));
        }
        results
    });
    let advance = |(board, (target, next))| Example { board: std::mem::replace(board, next), target };
    boards.iter_mut().zip(results).map(advance).collect()
}

/// The board's target, and the board that follows it. A lost game starts again.
fn explore(board: &Board, network: &Network, engine: Engine, random: &mut Random) -> (f64, Board) {
    let mut scores = NO_SCORES;
    engine.rate(board, &Piece::ALL, network, Window::on(board), &mut scores);
    let risks = Piece::ALL.map(|piece| {
        highest(&scores, Placement::indices(piece))
            .map_or(CERTAIN as f64, |(score, _)| DISCOUNT * risk(score) as f64)
    });
    let piece = Piece::ALL[draw(&risks.map(f64::sqrt), random)];
    let next = place(board, piece, &mut scores, random).unwrap_or(Board { columns: [0; WIDTH], ..*board });
    (risks.iter().sum::<f64>() / risks.len() as f64, next)
}

/// An index, drawn in proportion to its weight.
fn draw(weights: &[f64], random: &mut Random) -> usize {
    let mut left = fraction(random) * weights.iter().sum::<f64>();
    let reaches = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(reaches).unwrap_or(0)
}

fn place(board: &Board, piece: Piece, scores: &mut Scores, random: &mut Random) -> Option<Board> {
    let placements = Placement::indices(piece);
    if fraction(random) < BLUNDER
        && let Some(landing) = board.drop(Placement::at(placements.start + random.below(placements.len())))
    {
        return Some(landing.board);
    }
    let (_, mut choice) = highest(scores, placements.clone())?;
    while fraction(random) < SECOND_THOUGHT {
        scores[choice.index()] = NO_FIT;
        choice = highest(scores, placements.clone()).map_or(choice, |(_, next_best)| next_best);
    }
    board.drop(choice).map(|landing| landing.board)
}

//! The mean length of a game, found without waiting for games to end.
//!
//! A good player loses too seldom for losses to be counted quickly. So many weighted games are played
//! side by side, and after each move the risky ones are copied and the safe ones thinned out, with
//! weights that make up for it. The network only steers this: a wrong risk adds noise to the result.

use std::sync::Arc;

use crate::Random;
use crate::tetris::game::deal;
use crate::tetris::network::{ROWS, risk};
use crate::tetris::training::fraction;
use crate::tetris::{Board, Engine, Evaluator, Network, Player, Search, WIDTH};

/// The moves that it takes the games to forget that they began on an empty board.
const SETTLING: usize = 60;

/// The moves over which losses are then counted.
const MOVES: usize = 100;

/// The mean lines a game on 10x10 without lookahead, estimated from so many games.
pub(super) fn lines_a_game(network: Arc<Network>, engine: Engine, games: usize, random: &mut Random) -> f64 {
    let player = Player { engine, ..Player::new(Evaluator::Learned(network.clone()), Search::One) };
    let empty = Board::empty(ROWS as usize).expect("this height is allowed");
    let mut crowd = vec![(empty, 1.0 / games as f64); games];
    let mut lost = 0.0;
    for played in 0..SETTLING + MOVES {
        for (board, weight) in &mut crowd {
            let landing = player.choose(board, deal(random), None).and_then(|choice| board.drop(choice));
            if landing.is_none() && played >= SETTLING {
                lost += *weight;
            }
            *board = landing.map_or(empty, |landing| landing.board);
        }
        crowd = resample(&crowd, &network, random);
    }
    let lines = MOVES as f64 * 4.0 / WIDTH as f64;
    // If no game was lost, all that is known is that they last longer than these did together.
    if lost > 0.0 { lines / lost } else { lines * games as f64 }
}

/// Draws as many games again, each in proportion to its weight times its risk. The new weights add up to 1.
fn resample(crowd: &[(Board, f64)], network: &Network, random: &mut Random) -> Vec<(Board, f64)> {
    // A milder preference than the risk itself is less upset by the network's mistakes.
    let risks: Vec<_> = crowd.iter().map(|(board, _)| risk(network.score(board) * 3 / 4) as f64).collect();
    let total: f64 = crowd.iter().zip(&risks).map(|((_, weight), risk)| weight * risk).sum();
    let mut due = fraction(random);
    let mut drawn = Vec::with_capacity(crowd.len() + 1);
    for (&(board, weight), risk) in crowd.iter().zip(risks) {
        due += weight * risk / total * crowd.len() as f64;
        while due >= 1.0 {
            drawn.push((board, 1.0 / risk));
            due -= 1.0;
        }
    }
    let total: f64 = drawn.iter().map(|(_, weight)| weight).sum();
    drawn.iter().map(|&(board, weight)| (board, weight / total)).collect()
}

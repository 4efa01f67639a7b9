//! Whole games, alone or many at once on several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Board, Evaluator, Piece, Placement, Player};
use crate::Random;

/// The moves between one report of progress and the next. A judge may be slow, so it reports every move.
const MOVES_A_REPORT: u64 = 1024;

/// A game in which every piece is drawn independently from the seven.
#[derive(Debug, Clone)]
pub struct Game {
    board: Board,
    dealer: Random,
    pieces: [Piece; 2],
    lines: u64,
    moves: u64,
    lost: bool,
}

impl Game {
    /// Starts from `board`. A seed deals the same pieces whoever plays.
    pub fn new(board: Board, seed: u64) -> Self {
        let mut dealer = Random::new(seed);
        let pieces = [deal(&mut dealer), deal(&mut dealer)];
        Self { board, dealer, pieces, lines: 0, moves: 0, lost: false }
    }

    /// Plays one piece. False if it fits nowhere, which loses the game.
    pub fn play(&mut self, player: &Player) -> bool {
        let [piece, next] = self.pieces;
        self.place(player.choose(&self.board, piece, Some(next)))
    }

    /// Plays a placement that was chosen elsewhere. If there is none, or it does not fit or is of
    /// another piece, the game is lost and the result is false.
    #[inline]
    pub fn place(&mut self, choice: Option<Placement>) -> bool {
        let [piece, next] = self.pieces;
        let choice = choice.filter(|placement| Placement::indices(piece).contains(&placement.index()));
        let Some(landing) = choice.and_then(|placement| self.board.drop(placement)) else {
            self.lost = true;
            return false;
        };
        self.board = landing.board;
        self.pieces = [next, deal(&mut self.dealer)];
        self.lines += u64::from(landing.lines);
        self.moves += 1;
        true
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece to play, and the one after it.
    pub fn pieces(&self) -> [Piece; 2] {
        self.pieces
    }

    /// The rows removed.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The pieces placed.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Whether a piece has failed to fit.
    pub fn is_lost(&self) -> bool {
        self.lost
    }
}

pub(super) fn deal(dealer: &mut Random) -> Piece {
    Piece::ALL[dealer.below(Piece::ALL.len())]
}

/// Games from one board, each dealt from the seed after the last one's.
#[derive(Debug, Clone, Copy)]
pub struct Series {
    /// Where every game starts.
    pub board: Board,
    /// The seed of the first game.
    pub seed: u64,
    /// How many games.
    pub games: usize,
    /// A game stops when it has so many lines, and is credited with no more.
    pub max_lines: u64,
}

impl Series {
    /// Plays the series with each player, and returns the first player's games, then the second's, and so on.
    ///
    /// `watch` hears from any thread of the games and lines completed since that thread last called it.
    /// Once it returns false, games stop where they are, and those not yet begun are left out.
    pub fn play(
        &self,
        players: &[Player],
        threads: NonZeroUsize,
        watch: &(dyn Fn(u64, u64) -> bool + Sync),
    ) -> Vec<Game> {
        let count = players.len() * self.games;
        let (taken, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let report = |games, lines| {
            if !watch(games, lines) {
                stopped.store(true, Relaxed);
            }
            !stopped.load(Relaxed)
        };
        let work = || {
            let mut played = Vec::new();
            while !stopped.load(Relaxed)
                && let index = taken.fetch_add(1, Relaxed)
                && index < count
            {
                played.push((index, self.play_one(&players[index / self.games], index % self.games, report)));
            }
            played
        };
        let mut played = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let workers: Vec<_> = (1..threads.get().min(count)).map_while(spawn).collect();
            let mut played = work();
            for worker in workers {
                played.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            played
        });
        played.sort_unstable_by_key(|&(index, _)| index);
        played.into_iter().map(|(_, game)| game).collect()
    }

    fn play_one(&self, player: &Player, number: usize, report: impl Fn(u64, u64) -> bool) -> Game {
        let mut game = Game::new(self.board, self.seed.wrapping_add(number as u64));
        let interval = if matches!(player.evaluator, Evaluator::Judged(_)) { 1 } else { MOVES_A_REPORT };
        let mut reported = 0;
        while game.lines < self.max_lines && game.play(player) {
            game.lines = game.lines.min(self.max_lines);
            if game.moves.is_multiple_of(interval) {
                if !report(0, game.lines - reported) {
                    return game;
                }
                reported = game.lines;
            }
        }
        report(1, game.lines - reported);
        game
    }
}

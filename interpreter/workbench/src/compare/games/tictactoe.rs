//! Every position in which there is a move to make, and every game against the listing of 1986.

use std::collections::HashSet;

use locobas_native_ai::tetris::Evaluator;
use locobas_native_ai::tictactoe::Board;

use super::turn::Turn;
use crate::board_game::BoardGame;
use crate::compare::score::{Games, Score};
use crate::compare::{Position, Question};
use crate::players::listing_1986::{self, Conversation};
use crate::players::{BasicPlayer, Limits, Monitor};
use crate::program::ProgramFile;
use crate::time::to_seconds;

pub(super) fn positions(_: &Evaluator) -> Vec<Box<dyn Position>> {
    Board::live_positions().into_iter().map(|board| Box::new(Turn(board)) as _).collect()
}

/// Plays every game that an opponent could, if the program is the listing of 1986 or a copy of it.
pub(super) fn play_every_game(file: &ProgramFile, limits: Limits, monitor: &mut Monitor) -> Option<Score> {
    if !listing_1986::is_one(&file.program) {
        return None;
    }
    let mut games = EveryGame {
        player: BasicPlayer::new(&file.program, limits),
        score: Score::new(&file.name),
        results: Games::default(),
        judged: HashSet::new(),
        openings: vec![Vec::new()],
    };
    while let Some(opening) = games.openings.pop() {
        monitor.set(&format!("{}: playing game {}", file.name, games.results.games + 1), None);
        games.play(opening, monitor);
    }
    Some(Score {
        games: Some(games.results),
        cpc_seconds: to_seconds(games.player.cpc_time()),
        ..games.score
    })
}

struct EveryGame<'a> {
    player: BasicPlayer<'a>,
    score: Score,
    results: Games,
    /// The positions in which the listing's move has been judged.
    judged: HashSet<Board>,
    /// Our first moves in each of the games still to be played.
    openings: Vec<Vec<u8>>,
}

impl EveryGame<'_> {
    /// Plays `ours`, and from then on the lowest free square, noting the others as games to come.
    fn play(&mut self, mut ours: Vec<u8>, monitor: &mut Monitor) {
        let mut listing = Conversation::begin(&mut self.player, monitor);
        let (mut board, mut turn) = (Board::default(), 0);
        self.results.games += 1;
        let listing_moved_last = loop {
            if turn > 0 || !listing.is_waiting() {
                let answer = listing.answer(&board);
                let next = answer.as_ref().ok().and_then(|answer| board.play_answer(answer).ok());
                if self.judged.insert(board) {
                    self.score.record(&Question::new(Box::new(Turn(board)), monitor), answer);
                }
                let Some((_, next)) = next else { return self.results.losses += 1 };
                board = next;
                if board.is_over() {
                    break true;
                }
            }
            if turn == ours.len() {
                let mut free = board.moves().into_iter();
                ours.extend(free.next());
                self.openings.extend(free.rev().map(|square| [&ours[..turn], &[square]].concat()));
            }
            // A copy that plays at random may have taken the square since we chose it.
            let Ok(next) = board.play(ours[turn]) else { return self.results.games -= 1 };
            listing.tell(ours[turn], &mut self.player, monitor);
            (board, turn) = (next, turn + 1);
            if board.is_over() {
                break false;
            }
        };
        match (board.is_won(), listing_moved_last) {
            (false, _) => self.results.draws += 1,
            (true, true) => self.results.wins += 1,
            (true, false) => self.results.losses += 1,
        }
    }
}

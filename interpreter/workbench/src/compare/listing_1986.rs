//! Plays every possible game against NT's listing of 1986, or against a changed copy of it.
//!
//! The listing plays whole games and cannot be given a position. So each game is a fresh RUN, in which
//! we read its moves from the screen and press the keys of ours. It numbers its squares down the
//! columns, which only mirrors the board.

use std::collections::HashSet;

use locobas_basic::Program;
use locobas_native_ai::tictactoe::Board;

use super::player::{NoAnswer, Player};
use super::score::{Games, Score};
use super::{Allowance, Question, ShowProgress};
use crate::program::ProgramFile;
use crate::time::HostClock;

const ASKS: &str = "Enter a number :";
const ANNOUNCES: &str = "I play :";

/// Whether a program holds the listing's side of the conversation.
pub(super) fn is_one(program: &Program) -> bool {
    let says = |text: &str| program.bytes().windows(text.len()).any(|bytes| bytes == text.as_bytes());
    says(ASKS) && says(ANNOUNCES)
}

pub(super) fn play_every_game(
    player: &ProgramFile,
    allowance: Allowance,
    host: &dyn HostClock,
    progress: ShowProgress,
) -> Score {
    let mut tournament = Tournament {
        score: Score::new(&player.name),
        results: Games::default(),
        allowance,
        host,
        judged: HashSet::new(),
        openings: vec![Vec::new()],
    };
    while let Some(opening) = tournament.openings.pop() {
        let game = tournament.results.games + 1;
        let label = format!("{}: playing game {game}", player.name);
        let mut heartbeat = || {
            progress(&label, None);
            host.now()
        };
        let mut listing = Player::new(&player.program, &mut heartbeat);
        tournament.play(&mut listing, opening);
        tournament.score.add_cpc_time(listing.elapsed());
    }
    Score { games: Some(tournament.results), ..tournament.score }
}

struct Tournament<'a> {
    score: Score,
    results: Games,
    allowance: Allowance,
    host: &'a dyn HostClock,
    /// The positions in which the listing's move has been judged.
    judged: HashSet<Board>,
    /// Our first moves in each of the games still to be played.
    openings: Vec<Vec<u8>>,
}

impl Tournament<'_> {
    /// Plays `ours`, and from then on the lowest free square, noting the others as games to come.
    fn play(&mut self, listing: &mut Player, mut ours: Vec<u8>) {
        let (mut board, mut turn) = (Board::default(), 0);
        self.results.games += 1;
        let listing_moved_last = loop {
            let halt = listing.run(Some(ASKS), &mut self.allowance).err();
            let output = listing.take_output();
            let announced =
                output.rsplit_once(ANNOUNCES).and_then(|(_, rest)| rest.split_whitespace().next());
            let is_asking = halt.is_none() && output.trim_end().ends_with(ASKS);
            if board.is_over() {
                break false;
            }
            // A copy that lets us start asks before it has moved.
            if !(turn == 0 && is_asking && announced.is_none()) {
                let next = announced.and_then(|square| board.play(square.parse().ok()?).ok());
                // A move counts only if the listing then goes on with the game.
                let answer = announced.filter(|_| is_asking || next.is_none_or(Board::is_over));
                self.judge(board, answer.map(str::to_owned).ok_or(halt.unwrap_or(NoAnswer::Silent)));
                let Some(next) = answer.and(next) else { return self.results.losses += 1 };
                board = next;
                if board.is_over() {
                    break true;
                }
            }
            if turn == ours.len() {
                let mut free = (1..=9).filter(|&square| board.play(square).is_ok());
                ours.extend(free.next());
                self.openings.extend(free.rev().map(|square| [&ours[..turn], &[square]].concat()));
            }
            // A copy that plays at random may have taken the square since we chose it.
            let Ok(next) = board.play(ours[turn]) else { return self.results.games -= 1 };
            listing.type_keys(&ours[turn].to_string());
            (board, turn) = (next, turn + 1);
        };
        match (board.is_won(), listing_moved_last) {
            (false, _) => self.results.draws += 1,
            (true, true) => self.results.wins += 1,
            (true, false) => self.results.losses += 1,
        }
    }

    fn judge(&mut self, board: Board, answer: Result<String, NoAnswer>) {
        if self.judged.insert(board) {
            self.score.record(&Question::new(Box::new(board), self.host), answer);
        }
    }
}

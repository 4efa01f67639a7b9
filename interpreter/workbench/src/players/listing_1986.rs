//! The conversation with NT's listing of 1986, or with a changed copy of it.
//!
//! The listing plays whole games and cannot be given a position. So each game is a fresh RUN, in which
//! we read its moves from the screen and press the keys of ours. It numbers its squares down the
//! columns, which only mirrors the board.

use locobas_basic::Program;

use super::{BasicPlayer, Monitor, NoAnswer, Run};
use crate::board_game::BoardGame;

const ASKS: &str = "Enter a number :";
const ANNOUNCES: &str = "I play :";

/// Whether a program holds the listing's side of the conversation.
pub(crate) fn is_one(program: &Program) -> bool {
    let says = |text: &str| program.bytes().windows(text.len()).any(|bytes| bytes == text.as_bytes());
    says(ASKS) && says(ANNOUNCES)
}

/// One game, and what the listing has said since it was last told anything.
pub(crate) struct Conversation {
    run: Run,
    announced: Option<String>,
    is_asking: bool,
    halt: Option<NoAnswer>,
}

impl Conversation {
    pub(crate) fn begin(player: &mut BasicPlayer, monitor: &mut Monitor) -> Self {
        let mut game = Self { run: Run::new(player.program), announced: None, is_asking: false, halt: None };
        game.listen(player, monitor);
        game
    }

    /// Whether it asks for a move before it has made one, as a copy does that lets its opponent start.
    pub(crate) fn is_waiting(&self) -> bool {
        self.is_asking && self.announced.is_none()
    }

    /// Presses the key of the opponent's move.
    pub(crate) fn tell(&mut self, played: u8, player: &mut BasicPlayer, monitor: &mut Monitor) {
        self.run.type_keys(&played.to_string());
        self.listen(player, monitor);
    }

    fn listen(&mut self, player: &mut BasicPlayer, monitor: &mut Monitor) {
        self.halt = player.resume(&mut self.run, Some(ASKS), monitor).err();
        let output = self.run.take_output();
        let announced = output.rsplit_once(ANNOUNCES).and_then(|(_, rest)| rest.split_whitespace().next());
        self.announced = announced.map(str::to_owned);
        self.is_asking = self.halt.is_none() && output.trim_end().ends_with(ASKS);
    }

    /// Its move in `position`. A move counts only if the listing then goes on with the game.
    pub(crate) fn answer(&mut self, position: &impl BoardGame) -> Result<String, NoAnswer> {
        let needs_reply = |answer: &str| position.play_answer(answer).is_ok_and(|(_, next)| !next.is_over());
        let answer = self.announced.take().filter(|answer| self.is_asking || !needs_reply(answer));
        answer.ok_or_else(|| self.halt.take().unwrap_or(NoAnswer::Silent))
    }
}

//! A tournament as JSON and as a report.

use std::cmp::Reverse;

use serde::Serialize;

use super::{PlayedGame, Standing, Tournament};
use crate::amounts::{count, duration, with_commas};
use crate::report::{Block, Figure, Report, Table};
use crate::text::escape;

#[derive(Serialize)]
struct PlayerJson<'a> {
    #[serde(flatten)]
    standing: &'a Standing,
    played: Vec<GameJson<'a>>,
}

/// A game as one of its players saw it.
#[derive(Serialize)]
struct GameJson<'a> {
    opponent: &'a str,
    side: char,
    opening: String,
    moves: String,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<&'a str>,
}

fn digits(moves: &[u8]) -> String {
    moves.iter().map(u8::to_string).collect()
}

impl Standing {
    /// A win is two, and a draw is one.
    fn half_points(&self) -> usize {
        2 * self.wins + self.draws
    }
}

impl Tournament {
    pub fn json(&self) -> String {
        let mut players: Vec<_> =
            self.standings.iter().map(|standing| PlayerJson { standing, played: Vec::new() }).collect();
        for (game, side) in self.games.iter().flat_map(|game| [(game, 0), (game, 1)]) {
            players[game.players[side]].played.push(GameJson {
                opponent: &self.standings[game.players[1 - side]].program,
                side: ['X', 'O'][side],
                opening: digits(&game.moves[..game.opening]),
                moves: digits(&game.moves),
                result: game.winner.map_or("draw", |winner| if winner == side { "win" } else { "loss" }),
                forfeit: game.forfeit.as_deref(),
            });
        }
        serde_json::to_string_pretty(&players).expect("a result is always JSON")
    }

    /// The standings, each pair's result, and up to `shown` of each pair's games.
    pub fn report(&self, shown: usize) -> Report {
        let mut ranked: Vec<_> = self.standings.iter().collect();
        ranked.sort_by_key(|standing| Reverse(standing.half_points()));
        let row = |standing: &Standing| {
            let Standing { wins, draws, losses, illegal, cpc_seconds, .. } = *standing;
            let points = format!("{:.1}", standing.half_points() as f64 / 2.0);
            let time = if cpc_seconds > 0.0 { duration(cpc_seconds) } else { "-".to_owned() };
            let counts = [wins, draws, losses, illegal].map(|number| with_commas(number as u64));
            [&[escape(&standing.program).into_owned(), points][..], &counts, &[time]].concat()
        };
        let headings = ["Player", "Points", "Wins", "Draws", "Losses", "Illegal", "CPC time"];
        let mut blocks = vec![Block::Table(Table::new(&headings, ranked.into_iter().map(row)))];
        for games in self.games.chunk_by(|a, b| a.pair() == b.pair()) {
            blocks.extend(self.pairing(games, shown));
        }
        Report { title: format!("{}: {}", self.title, count(self.games.len(), "game")), blocks }
    }

    fn name(&self, player: usize) -> String {
        escape(&self.standings[player].program).into_owned()
    }

    /// The games of one pair.
    fn pairing(&self, games: &[PlayedGame], shown: usize) -> Vec<Block> {
        let pair = games[0].pair();
        let wins =
            pair.map(|player| games.iter().filter(|game| game.winning_player() == Some(player)).count());
        let ([first, second], draws) =
            (pair.map(|player| self.name(player)), games.len() - wins[0] - wins[1]);
        let (won, drawn, lost) = (count(wins[0], "win"), count(draws, "draw"), count(wins[1], "loss"));
        let mut blocks = vec![Block::Heading(format!("{first} against {second}: {won}, {drawn} and {lost}"))];
        if games[0].opening == 0 {
            let note = "A listing that plays whole games starts from the empty board, and keeps its side.";
            blocks.push(Block::Text(note.to_owned()));
        }
        for player in pair {
            let forfeits = games.iter().filter(|game| game.winning_player() != Some(player));
            let causes: Vec<_> = forfeits.filter_map(|game| game.forfeit.as_ref()).collect();
            blocks.extend(causes.first().map(|cause| {
                let (name, games) = (self.name(player), count(causes.len(), "game"));
                Block::Text(format!("{name} lost {games} by an illegal answer. In the first, {cause}."))
            }));
        }
        blocks.extend((1..).zip(games).take(shown).map(|(number, game)| self.figure(number, game)));
        blocks
    }

    fn figure(&self, number: usize, game: &PlayedGame) -> Block {
        let [x, o] = game.players.map(|player| self.name(player));
        let result =
            game.winning_player().map_or_else(|| "a draw".to_owned(), |it| format!("{} wins", self.name(it)));
        let opening =
            (game.opening > 0).then(|| format!("The opening was {}.", digits(&game.moves[..game.opening])));
        let forfeit = game.forfeit.as_ref().map(|cause| format!("The next answer was illegal: {cause}."));
        let note: Vec<_> = opening.into_iter().chain(forfeit).collect();
        Block::Figure(Figure {
            caption: format!("Game {number}: {result}"),
            diagrams: vec![(self.draw)(&game.moves).captioned(format!("{x} moves first, {o} second"))],
            note: Some(note.join(" ")).filter(|note| !note.is_empty()),
            replay: game.moves.iter().map(u8::to_string).collect(),
        })
    }
}

impl PlayedGame {
    fn pair(&self) -> [usize; 2] {
        let [x, o] = self.players;
        [x.min(o), x.max(o)]
    }

    fn winning_player(&self) -> Option<usize> {
        self.winner.map(|side| self.players[side])
    }
}

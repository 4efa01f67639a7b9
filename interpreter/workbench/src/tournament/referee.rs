//! Plays the games of a tournament.

use anyhow::ensure;
use locobas_native_ai::game::{Method, Options};
use locobas_native_ai::{Error, Random};

use super::{Entrant, MatchGame, PlayedGame, Settings, Standing, Tournament};
use crate::board_game::BoardGame;
use crate::players::listing_1986::Conversation;
use crate::players::{BasicPlayer, Monitor};
use crate::time::to_seconds;

/// An entrant, with what it keeps from one game to the next.
enum Player<'a> {
    Listing(BasicPlayer<'a>),
    /// A listing that plays whole games from the empty board, always on this side.
    WholeGames(BasicPlayer<'a>, usize),
    Random,
    Perfect,
    Search(Method, u32),
}

struct Referee<'a, 'm, G: BoardGame> {
    players: Vec<Player<'a>>,
    solver: G::Solver,
    random: Random,
    monitor: &'a mut Monitor<'m>,
}

pub(super) fn play<G: BoardGame>(
    game: &MatchGame,
    entrants: &[Entrant],
    settings: Settings,
    monitor: &mut Monitor,
) -> anyhow::Result<Tournament> {
    let mut standings: Vec<_> =
        entrants.iter().map(|entrant| Standing { program: entrant.name(), ..Standing::default() }).collect();
    let players = entrants.iter().map(|entrant| Player::new(game, entrant, settings, monitor)).collect();
    let random = Random::new(settings.seed);
    let mut referee = Referee::<G> { players, solver: G::Solver::default(), random, monitor };
    let mut openings = G::openings();
    referee.random.shuffle(&mut openings);

    let pairs: Vec<_> =
        (0..entrants.len()).flat_map(|a| (a + 1..entrants.len()).map(move |b| [a, b])).collect();
    for pair in &pairs {
        let [a, b] = pair.map(|player| referee.players[player].fixed_side());
        let [first, second] = pair.map(|player| &standings[player].program);
        ensure!(
            a.is_none() || a != b,
            "{first} and {second} cannot meet: both play whole games, on the same side"
        );
    }
    let mut games = Vec::new();
    for &[a, b] in &pairs {
        let label = format!("{} against {}", standings[a].program, standings[b].program);
        for number in 0..settings.games {
            referee.monitor.set(&label, Some(games.len() as f32 / (pairs.len() * settings.games) as f32));
            let side_of_b = referee.players[b].fixed_side();
            let fixed = referee.players[a].fixed_side().or(side_of_b.map(|side| 1 - side));
            let opening = if fixed.is_some() { &[][..] } else { &openings[number / 2 % openings.len()] };
            games.push(
                referee.play_game(if fixed.unwrap_or(number % 2) == 0 { [a, b] } else { [b, a] }, opening)?,
            );
        }
    }

    for game in &games {
        let Some(winner) = game.winner else {
            game.players.iter().for_each(|&player| standings[player].draws += 1);
            continue;
        };
        standings[game.players[winner]].wins += 1;
        standings[game.players[1 - winner]].losses += 1;
        standings[game.players[1 - winner]].illegal += usize::from(game.forfeit.is_some());
    }
    for (standing, player) in standings.iter_mut().zip(&referee.players) {
        if let Player::Listing(listing) | Player::WholeGames(listing, _) = player {
            standing.cpc_seconds = to_seconds(listing.cpc_time());
        }
    }
    Ok(Tournament { title: G::TITLE, standings, games, draw: |moves| G::default().draw_line(moves) })
}

impl<'a> Player<'a> {
    fn new(game: &MatchGame, entrant: &'a Entrant, settings: Settings, monitor: &mut Monitor) -> Self {
        match entrant {
            Entrant::Listing(file) => {
                let listing = || BasicPlayer::new(&file.program, settings.limits);
                if !(game.plays_whole_games)(file) {
                    return Self::Listing(listing());
                }
                Self::WholeGames(listing(), Conversation::begin(&mut listing(), monitor).is_waiting().into())
            }
            Entrant::Random => Self::Random,
            Entrant::Perfect => Self::Perfect,
            &Entrant::Search(method, limit) => Self::Search(method, limit),
        }
    }

    fn fixed_side(&self) -> Option<usize> {
        if let &Self::WholeGames(_, side) = self { Some(side) } else { None }
    }
}

impl<G: BoardGame> Referee<'_, '_, G> {
    fn play_game(&mut self, players: [usize; 2], opening: &[u8]) -> Result<PlayedGame, Error> {
        let mut position =
            opening.iter().try_fold(G::default(), |position, &played| position.play(played))?;
        let mut game = PlayedGame {
            players,
            moves: opening.to_vec(),
            opening: opening.len(),
            winner: None,
            forfeit: None,
        };
        let mut conversations = players.map(|player| match &mut self.players[player] {
            Player::WholeGames(listing, _) => Some(Conversation::begin(listing, self.monitor)),
            _ => None,
        });
        while !position.is_over() {
            self.monitor.tick();
            let side = game.moves.len() % 2;
            let answer = self.ask(players[side], &position, conversations[side].as_mut());
            let (played, next) = match answer.and_then(|answer| position.play_answer(&answer)) {
                Ok(legal) => legal,
                Err(cause) => return Ok(PlayedGame { winner: Some(1 - side), forfeit: Some(cause), ..game }),
            };
            game.moves.push(played);
            (position, game.winner) = (next.clone(), next.is_won().then_some(side));
            if let (Some(conversation), Player::WholeGames(listing, _)) =
                (&mut conversations[1 - side], &mut self.players[players[1 - side]])
            {
                conversation.tell(played, listing, self.monitor);
            }
        }
        Ok(game)
    }

    fn ask(
        &mut self,
        player: usize,
        position: &G,
        conversation: Option<&mut Conversation>,
    ) -> Result<String, String> {
        if let Some(conversation) = conversation {
            return conversation.answer(position).map_err(|cause| cause.to_string());
        }
        let chosen = match self.players[player] {
            Player::Listing(ref mut listing) | Player::WholeGames(ref mut listing, _) => {
                return listing.ask(&[position.to_string()], self.monitor).map_err(|cause| cause.to_string());
            }
            Player::Random => {
                let mut moves = position.moves();
                self.random.shuffle(&mut moves);
                moves.pop()
            }
            Player::Search(method, limit)
                if method == Method::Mcts || (limit as usize) < position.empty_cells() =>
            {
                let mut options = Options::new(method, limit);
                options.seed = self.random.next_u64();
                let search = position.search(options, |_| {
                    self.monitor.tick();
                    Ok::<_, Error>(())
                });
                search.map_err(|error| error.to_string())?.best().and_then(|(best, _)| best.copied())
            }
            // A search that would reach the end of the game is left to the solver, which is quicker.
            Player::Perfect | Player::Search(..) => {
                position.solve_fully(&mut self.solver, || self.monitor.tick()).best
            }
        };
        Ok(chosen.unwrap_or(0).to_string())
    }
}

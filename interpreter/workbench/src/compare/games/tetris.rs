//! Tetris positions from one game, the native two-piece choice in each, and games of survival.

use locobas_native_ai::search::Job;
use locobas_native_ai::tetris::{Board, Evaluator, Game, Piece, Placement, Plan, Player, Search, WIDTH};

use crate::amounts::count;
use crate::compare::{Fault, Position, Survival, Verdict};
use crate::evaluators::Catalogue;
use crate::players::tetris::{lines, mean_and_error, placement, play};
use crate::players::{BasicPlayer, Monitor};
use crate::report::{Cell, Diagram, Grid, Kind, Style};

const POSITIONS: usize = 100;
const HEIGHT: usize = 20;
const SEED: u64 = 1986;

/// So many pieces fall between one position and the next.
const SPACING: usize = 3;

/// A good player lasts for millions of lines on the whole board, so survival is measured under a low
/// ceiling. The player still reads twenty rows, as it does in every other position.
const SURVIVAL_ROWS: usize = 8;
const SURVIVAL_GAMES: u64 = 10;
const SURVIVAL_LINES: u64 = 500;

/// The features of a stack that a person can see, by their places in the list of features.
const VISIBLE_FEATURES: [(usize, &str); 4] =
    [(4, "hole"), (5, "well point"), (2, "row transition"), (3, "column transition")];

struct Turn {
    board: Board,
    piece: Piece,
    next: Piece,
    native: Player,
}

fn standard(search: Search) -> Player {
    Player::new(Catalogue::default().chosen().clone(), search)
}

fn new_game(seed: u64) -> Game {
    Game::new(Board::empty(HEIGHT).expect("the height is allowed"), seed)
}

fn stack_height(board: &Board) -> usize {
    board.rows().take_while(|&row| row != 0).count()
}

pub(super) fn positions(evaluator: &Evaluator) -> Vec<Box<dyn Position>> {
    // Without a preview the stack grows rougher, which makes better questions.
    let (builder, mut game) = (standard(Search::One), new_game(SEED));
    let native = Player::new(evaluator.clone(), Search::Two);
    let turn = |_| {
        for _ in 0..SPACING {
            game.play(&builder);
        }
        let [piece, next] = game.pieces();
        Box::new(Turn { board: *game.board(), piece, next, native: native.clone() }) as _
    };
    (0..POSITIONS).map(turn).collect()
}

pub(super) fn survival(
    mut listing: Option<&mut BasicPlayer>,
    evaluator: &Evaluator,
    monitor: &mut Monitor,
) -> Survival {
    let native = Player::new(evaluator.clone(), Search::Two);
    let play_out = |seed| {
        let mut game = new_game(seed);
        while !game.is_lost() && stack_height(game.board()) <= SURVIVAL_ROWS && game.lines() < SURVIVAL_LINES
        {
            match &mut listing {
                // An illegal answer loses the game, and the positions have already shown its cause.
                Some(listing) => drop(play(&mut game, listing, monitor)),
                None => _ = game.play(&native),
            }
        }
        game.lines().min(SURVIVAL_LINES)
    };
    let lines: Vec<_> = (1..=SURVIVAL_GAMES).map(play_out).collect();
    let (mean, standard_error) = mean_and_error(&lines);
    Survival { lines, mean, standard_error, rows: SURVIVAL_ROWS, max_lines: SURVIVAL_LINES }
}

impl Turn {
    /// The stack once `first` has landed, and the best place there for the next piece.
    fn follow_up(&self, first: Placement) -> Option<(Board, Placement)> {
        let board = self.board.drop(first)?.board;
        Some((board, self.native.choose(&board, self.next, None)?))
    }

    /// How the stack after both pieces is worse than the native player's.
    fn damage(&self, played: Placement, best: Placement) -> Option<String> {
        let [played, best] = [played, best].map(|first| {
            let (board, second) = self.follow_up(first)?;
            Some(board.drop(second)?.board.features().values())
        });
        let (played, best) = (played?, best?);
        let extra = VISIBLE_FEATURES.iter().filter(|(feature, _)| played[*feature] > best[*feature]);
        let extra: Vec<_> = extra
            .map(|&(feature, name)| {
                count((played[feature] - best[feature]) as usize, &format!("more {name}"))
            })
            .collect();
        let next = self.next;
        Some(if extra.is_empty() {
            format!(
                "With {next} placed as well as it can be, the stack is no rougher: the loss is in other features."
            )
        } else {
            format!("With {next} placed as well as it can be, the stack has {}.", extra.join(", "))
        })
    }
}

impl Position for Turn {
    fn lines(&self) -> Vec<String> {
        lines(&self.board, [self.piece, self.next])
    }

    fn best(&self) -> String {
        self.native.choose(&self.board, self.piece, Some(self.next)).expect("the stacks are low").keys()
    }

    fn judge(&self, answer: &str, best: &str) -> Result<Verdict, String> {
        let (played, best) = (placement(self.piece, answer)?, placement(self.piece, best)?);
        if played == best {
            return Ok(Verdict::Optimal);
        }
        // A network follows up only a few placements, so weights have to score the rest.
        let is_network = matches!(self.native.evaluator, Evaluator::Learned(_));
        let scorer = if is_network { standard(Search::Two) } else { self.native.clone() };
        let mut plan = Plan::new(scorer, self.board, self.piece, Some(self.next));
        plan.finish().map_err(|error| error.to_string())?;
        let ranking = plan.ranking();
        let place =
            ranking.iter().position(|it| it.placement == played).ok_or("the piece does not fit there")?;
        let native = ranking.iter().find(|it| it.placement == best).unwrap_or(&ranking[0]);
        // The evaluator's scores are whole numbers of two-hundredths.
        let loss = ((native.value - ranking[place].value).max(0.0) * 200.0).round() / 200.0;
        let (piece, next, rank, places) = (self.piece, self.next, place + 1, ranking.len());
        Ok(Verdict::Worse(Fault {
            reason: format!(
                "not the native place for {piece}, with {next} next: {loss:.2} points worse, and number {rank} of {places}"
            ),
            punishment: self.damage(played, best),
            outcome: self
                .follow_up(played)
                .map(|(board, it)| draw(&board, Some(it)).captioned(format!("Then {next}"))),
            loss: Some(loss),
            rank: Some(rank),
            ..Fault::default()
        }))
    }

    fn draw(&self, answer: &str) -> Diagram {
        draw(&self.board, placement(self.piece, answer).ok())
    }
}

fn draw(board: &Board, placement: Option<Placement>) -> Diagram {
    let dropped = placement.and_then(|placement| board.resting_cells(placement));
    let rows: Vec<_> = board.rows().collect();
    let cell = |x, y: usize| {
        let marked = dropped.is_some_and(|cells| cells.contains(&(x, y)));
        Cell {
            kind: if marked || rows[y] >> x & 1 == 1 { Kind::Filled } else { Kind::Empty },
            marked,
            turn: None,
        }
    };
    let shown = (0..HEIGHT.min(stack_height(board) + 4)).rev();
    let cells: Vec<_> = shown.flat_map(|y| (0..WIDTH).map(move |x| cell(x, y))).collect();
    let symbol = |cell: &Cell| match cell.kind {
        _ if cell.marked => "##",
        Kind::Filled => "[]",
        _ => " .",
    };
    let picture = cells.chunks(WIDTH).map(|row| format!("|{}|", row.iter().map(symbol).collect::<String>()));
    let picture: Vec<_> = picture.chain([format!("+{}+", "--".repeat(WIDTH))]).collect();
    Diagram { grid: Some(Grid { style: Style::Squares, columns: WIDTH, cells }), ..picture.into() }
}

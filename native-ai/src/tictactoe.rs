//! Tic-tac-toe, played perfectly from a minimax table of every position.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::Error;
use crate::error::{quoted, refuse};
use crate::game::Game;

/// The rows, columns and diagonals, as sets of squares.
const LINES: [u16; 8] = [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124];

/// For the side to move: 0 for a draw, and otherwise 1 plus the squares left empty at the end,
/// negated for a loss. So a quick win and a slow loss score highest.
static SCORES: LazyLock<BTreeMap<Board, i8>> = LazyLock::new(|| {
    let mut scores = BTreeMap::new();
    minimax(Board::default(), &mut scores);
    scores
});

fn minimax(board: Board, scores: &mut BTreeMap<Board, i8>) -> i8 {
    if let Some(&score) = scores.get(&board) {
        return score;
    }
    let at_the_end = if board.is_won() { board.marks() as i8 - 10 } else { 0 };
    let score = board.successors().map(|(_, next)| -minimax(next, scores)).max().unwrap_or(at_the_end);
    scores.insert(board, score);
    score
}

fn has_line(squares: u16) -> bool {
    LINES.iter().any(|line| line & !squares == 0)
}

/// A position that can arise in a game. It is written as nine of `X`, `O` and `.`, and X moves
/// first. Squares are numbered 1 to 9 by their place in that text. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    crosses: u16,
    noughts: u16,
}

impl Board {
    /// The 4,520 positions in which there is a move to make, the emptiest first.
    pub fn live_positions() -> Vec<Self> {
        let mut boards: Vec<_> = SCORES.keys().copied().filter(|board| !board.is_over()).collect();
        boards.sort_by_key(|board| board.marks());
        boards
    }

    /// `X` or `O`.
    pub fn side_to_move(self) -> char {
        if self.marks().is_multiple_of(2) { 'X' } else { 'O' }
    }

    /// Whether the side that moved last has three in a line.
    pub fn is_won(self) -> bool {
        has_line(self.crosses) || has_line(self.noughts)
    }

    /// Whether the game is won or the board is full.
    pub fn is_over(self) -> bool {
        self.is_won() || self.marks() == 9
    }

    /// The position after the side to move takes `square`.
    pub fn play(self, square: u8) -> Result<Self, Error> {
        if self.is_over() {
            refuse!("the game {self} is over");
        }
        match self.successors().find(|&(free, _)| free == square) {
            Some((_, next)) => Ok(next),
            None if (1..=9).contains(&square) => refuse!("square {square} of {self} is taken"),
            None => refuse!("there is no square {square}: they are numbered 1 to 9"),
        }
    }

    /// 1, 0 or -1, as the side to move wins, draws or loses when both play perfectly.
    pub fn value(self) -> i8 {
        SCORES[&self].signum()
    }

    /// The [`value`](Self::value) for the side to move if it takes `square`.
    pub fn rate(self, square: u8) -> Result<i8, Error> {
        Ok(-self.play(square)?.value())
    }

    /// The square of the quickest win, a draw or the slowest loss, and of several the lowest.
    /// There is none when the game is over.
    pub fn best_square(self) -> Option<u8> {
        self.successors().min_by_key(|(_, next)| SCORES[next]).map(|(square, _)| square)
    }

    /// How many different positions can arise from this one, itself included. Its value rests on them.
    #[doc(hidden)]
    pub fn reachable_positions(self) -> usize {
        let (mut level, mut count) = (FxHashSet::from_iter([self]), 0);
        while !level.is_empty() {
            count += level.len();
            level = level.into_iter().flat_map(Self::successors).map(|(_, next)| next).collect();
        }
        count
    }

    fn marks(self) -> u32 {
        (self.crosses | self.noughts).count_ones()
    }

    fn successors(self) -> impl Iterator<Item = (u8, Self)> {
        let taken = if self.is_won() { u16::MAX } else { self.crosses | self.noughts };
        (1..=9).filter_map(move |square| {
            let bit = 1 << (square - 1);
            let next = match self.side_to_move() {
                'X' => Self { crosses: self.crosses | bit, ..self },
                _ => Self { noughts: self.noughts | bit, ..self },
            };
            (taken & bit == 0).then_some((square, next))
        })
    }
}

/// The rules, for the general searches of [`game`](crate::game). A win is worth 1.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TicTacToe;

impl Game for TicTacToe {
    type State = Board;
    type Move = u8;

    fn moves(&self, board: &Board) -> impl Iterator<Item = (u8, Board)> {
        board.successors()
    }

    fn value(&self, board: &Board) -> f64 {
        if board.is_won() { -1.0 } else { 0.0 }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let length = text.chars().count();
        if length != 9 {
            refuse!("a tic-tac-toe board has 9 squares, but {} has {length}", quoted(text));
        }
        let mut board = Self::default();
        for (place, mark) in text.chars().enumerate() {
            match mark.to_ascii_uppercase() {
                'X' => board.crosses |= 1 << place,
                'O' => board.noughts |= 1 << place,
                '.' => {}
                _ => refuse!("square {} holds '{mark}': a board is made of X, O and .", place + 1),
            }
        }
        let (crosses, noughts) = (board.crosses.count_ones(), board.noughts.count_ones());
        if !(noughts..=noughts + 1).contains(&crosses) {
            refuse!(
                "{board} is impossible: it has {crosses} X and {noughts} O, but X starts and they alternate"
            );
        }
        if !SCORES.contains_key(&board) {
            refuse!("{board} is impossible: play went on after a line was made");
        }
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..9).try_for_each(|place| match (self.crosses >> place & 1, self.noughts >> place & 1) {
            (1, _) => f.write_str("X"),
            (_, 1) => f.write_str("O"),
            _ => f.write_str("."),
        })
    }
}

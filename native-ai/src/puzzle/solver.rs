//! IDA* made for sliding tiles: the estimate is updated slide by slide, and nothing is stored but
//! the present route.
//!
//! It begins with the Manhattan distance, which needs no preparation. Only a puzzle that resists
//! that for a while waits for the pattern tables. The first shortest solution in the order up, down,
//! left, right is found either way, so the answer does not depend on which tables exist.

use std::task::Poll;

use super::patterns::{PatternTables, Patterns, Preparation};
use super::{Board, Puzzle};
use crate::Direction;
use crate::search::{Engine, Meter, Outcome, Problem, Progress};

/// The states expanded with the Manhattan distance before tables are worth building: about a
/// tenth of the time that building them takes. There is a figure for a side of 3, and one for 4.
const STATES_BEFORE_TABLES: [u64; 2] = [1_500, 3_000_000];

/// A lower bound on the slides to the goal, which differs from the truth by an even number.
pub(super) trait Heuristic {
    /// What it needs to know about a board.
    type Summary: Copy;

    fn summarise(&self, board: Board) -> Self::Summary;

    /// The summary after `tile` slides between two cells.
    fn slide(&self, summary: Self::Summary, tile: u8, from: usize, to: usize) -> Self::Summary;

    fn distance(&self, summary: Self::Summary) -> u32;
}

impl Heuristic for Puzzle {
    type Summary = u32;

    fn summarise(&self, board: Board) -> u32 {
        self.estimate(&board)
    }

    #[inline]
    fn slide(&self, distance: u32, tile: u8, from: usize, to: usize) -> u32 {
        let distances = &self.distances[usize::from(tile)];
        distance + u32::from(distances[to]) - u32::from(distances[from])
    }

    #[inline]
    fn distance(&self, distance: u32) -> u32 {
        distance
    }
}

/// A board on the present route.
#[derive(Clone, Copy)]
struct Frame<Summary> {
    board: Board,
    summary: Summary,
    arrival: Option<Direction>,
    /// A bit for each slide that stays within the bound and is still to be tried.
    untried: u8,
}

/// Depth-first rounds under a bound that rises by two.
struct Rounds<H: Heuristic> {
    route: Vec<Frame<H::Summary>>,
    bound: u32,
    next_bound: u32,
}

impl<H: Heuristic> Rounds<H> {
    fn new(heuristic: &H, start: Board, least_bound: u32) -> Self {
        let bound = least_bound.max(heuristic.distance(heuristic.summarise(start)));
        Self { route: Vec::new(), bound, next_bound: bound }
    }

    #[inline]
    fn summary_after(heuristic: &H, frame: &Frame<H::Summary>, direction: Direction) -> H::Summary {
        let (board, blank) = (frame.board, frame.board.blank());
        let from = direction.neighbour(blank, board.side()) & 15;
        heuristic.slide(frame.summary, board.tile(from), from, blank)
    }

    /// Expands up to `limit` boards, and gives the plan if one of them is the goal.
    fn run(
        &mut self,
        heuristic: &H,
        puzzle: &Puzzle,
        meter: &mut Meter<Board>,
        limit: u64,
    ) -> Option<Vec<Direction>> {
        for _ in 0..limit {
            while self.route.pop_if(|frame| frame.untried == 0).is_some() {}
            let (board, summary, arrival) = match self.route.last_mut() {
                Some(parent) => {
                    let direction = take_first(&mut parent.untried);
                    let summary = Self::summary_after(heuristic, parent, direction);
                    (parent.board.slide(direction), summary, Some(direction))
                }
                None => {
                    (self.bound, self.next_bound) = (self.next_bound, self.next_bound + 2);
                    (puzzle.start, heuristic.summarise(puzzle.start), None)
                }
            };
            meter.spend(1);
            meter.expand(&board);
            if board == puzzle.goal {
                return Some(self.route.iter().filter_map(|frame| frame.arrival).chain(arrival).collect());
            }
            let mut frame = Frame { board, summary, arrival, untried: 0 };
            let slides_left = self.bound - self.route.len() as u32;
            let mut exits = board.exits() & !arrival.map_or(0, |direction| 1 << direction.opposite() as u8);
            // No branch here depends on a distance, so the table look-ups wait for memory together.
            while exits != 0 {
                let direction = take_first(&mut exits);
                let distance = heuristic.distance(Self::summary_after(heuristic, &frame, direction));
                frame.untried |= u8::from(distance < slides_left) << direction as u8;
            }
            self.route.push(frame);
        }
        None
    }
}

/// Removes the first direction from a set that is not empty.
#[inline]
fn take_first(directions: &mut u8) -> Direction {
    let first = Direction::ALL[directions.trailing_zeros() as usize & 3];
    *directions &= *directions - 1;
    first
}

enum Stage {
    Manhattan { rounds: Rounds<Puzzle>, patience: u64 },
    Preparing { preparation: Preparation, bound: u32 },
    Patterns { rounds: Rounds<Patterns>, patterns: Box<Patterns> },
}

pub(super) struct Solver {
    tables: PatternTables,
    stage: Stage,
}

impl Solver {
    pub(super) fn new(puzzle: &Puzzle, tables: &PatternTables) -> Self {
        let patience =
            if tables.are_ready_for(puzzle.goal) { 0 } else { STATES_BEFORE_TABLES[puzzle.goal.side() - 3] };
        let stage = Stage::Manhattan { rounds: Rounds::new(puzzle, puzzle.start, 0), patience };
        Self { tables: tables.clone(), stage }
    }
}

impl Engine<Puzzle> for Solver {
    fn advance(&mut self, puzzle: &Puzzle, meter: &mut Meter<Board>) -> Outcome<Puzzle> {
        let plan = match &mut self.stage {
            Stage::Manhattan { rounds, patience: 0 } => {
                let preparation = Preparation::new(&self.tables, puzzle.goal);
                meter.require(preparation.bytes())?;
                self.stage = Stage::Preparing { preparation, bound: rounds.bound };
                None
            }
            Stage::Manhattan { rounds, patience } => {
                let limit = meter.remaining().min(*patience);
                *patience -= limit;
                rounds.run(puzzle, puzzle, meter, limit)
            }
            Stage::Preparing { preparation, bound } => {
                meter.spend(preparation.advance(meter.remaining()));
                if let Some(patterns) = Patterns::new(&self.tables, puzzle.goal) {
                    let rounds = Rounds::new(&patterns, puzzle.start, *bound);
                    self.stage = Stage::Patterns { rounds, patterns: Box::new(patterns) };
                }
                None
            }
            Stage::Patterns { rounds, patterns } => rounds.run(patterns, puzzle, meter, meter.remaining()),
        };
        Ok(plan.map_or(Poll::Pending, |plan| Poll::Ready(Some(plan))))
    }

    fn progress(&self) -> Option<Progress> {
        let Stage::Preparing { preparation, .. } = &self.stage else { return None };
        Some(Progress { label: "Building pattern databases", fraction: preparation.fraction() })
    }
}

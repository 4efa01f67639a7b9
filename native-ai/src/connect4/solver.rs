//! The exact solver: a series of null-window searches, each of which asks whether the score reaches a
//! target. The recursion is kept in a stack of frames, so that it can stop after any position.
//!
//! Before any move of a position is searched, all of them are tried against the cheap proofs: a double
//! threat, the [`follow_up_bound`] and the transposition table. The table's reads then overlap, too.

use std::task::Poll;

use super::Position;
use super::bitboard::{self, BOARD, EVEN_ROWS, LINES_THROUGH, ODD_ROWS};
use super::table::{self, Bound, Table};
use super::zugzwang::follow_up_bound;

/// The work of expanding one position, in the units of [`Job::advance`](crate::search::Job::advance).
const WORK_PER_POSITION: u64 = 2;

/// Lower than any score.
const NO_SCORE: i32 = -99;

/// A move, and what has been worked out about the position after it.
#[derive(Clone, Copy, Default)]
struct Child {
    cell: u64,
    /// The threats of the side that made the move, and the other side's safe replies.
    threats: u64,
    safe: u64,
    key: u64,
}

/// A position on the present line. Its side to move has a safe move, and cannot win at once.
#[derive(Clone, Copy, Default)]
struct Frame {
    position: Position,
    children: [Child; 8],
    /// The children still to search, as eight times their promise plus their index. The last goes first.
    queue: [i32; 8],
    queued: usize,
    /// The best score so far, which is below the target, and the move that was tried last.
    best: i32,
    cell: u64,
    key: u64,
    /// The count of positions when this one was entered.
    entered: u64,
}

/// Finds the score of a position and a move that keeps it. Dropping it cancels it.
///
/// Its table grows with the work, to at most 32 MB, and serves each later position too.
#[derive(Clone)]
pub struct Solver {
    table: Table,
    root: Position,
    /// The score lies between these two, and `column` is known to reach the lower.
    lowest: i32,
    highest: i32,
    column: Option<u8>,
    target: i32,
    frames: Vec<Frame>,
    /// How many frames are in use. It is 0 between two null-window searches.
    depth: usize,
    expanded: u64,
}

impl Default for Solver {
    /// A solver that has started on the empty board.
    fn default() -> Self {
        let mut solver = Self {
            table: Table::default(),
            root: Position::default(),
            lowest: 0,
            highest: 0,
            column: None,
            target: 0,
            frames: vec![Frame::default(); 42],
            depth: 0,
            expanded: 0,
        };
        solver.start(Position::default());
        solver
    }
}

impl Solver {
    /// Turns to a new position, and gives up any that is unfinished.
    pub fn start(&mut self, position: Position) {
        let stones = position.stones() as i32;
        let (threats, safe) = threats_and_safe_moves(position);
        let first = |cells: u64| {
            let mut successors = position.successors();
            successors
                .find(|(_, next)| (next.filled ^ position.filled) & cells != 0)
                .map(|(column, _)| column)
        };
        let exactly = |column, score| (column, score, score);
        (self.column, self.lowest, self.highest) = if position.is_over() {
            exactly(None, position.final_score().into())
        } else if let Some(column) = first(bitboard::threats(position.mover, position.filled)) {
            exactly(Some(column), (43 - stones) / 2)
        } else if safe == 0 {
            // Every move loses, but a block at least leaves the other side something to find.
            exactly(first(threats).or(first(BOARD)), -(42 - stones) / 2)
        } else {
            (first(safe), -(40 - stones).max(0) / 2, (41 - stones) / 2)
        };
        (self.root, self.depth, self.expanded) = (position, 0, 0);
    }

    /// Does about `budget` units of work (see [`WORK_PER_MICROSECOND`](crate::search::WORK_PER_MICROSECOND)).
    pub fn advance(&mut self, budget: u64) -> Poll<()> {
        let deadline = self.expanded.saturating_add((budget / WORK_PER_POSITION).max(1));
        while self.lowest < self.highest {
            let Poll::Ready(score) = self.search(deadline) else { return Poll::Pending };
            if score >= self.target {
                (self.lowest, self.column) = (score, Some(bitboard::column_of(self.frames[0].cell)));
            } else {
                self.highest = score;
            }
        }
        Poll::Ready(())
    }

    /// Once it is solved: a best column, unless the game is over, and the score.
    pub fn best(&self) -> Option<(Option<u8>, i8)> {
        (self.lowest >= self.highest).then_some((self.column, self.lowest as i8))
    }

    /// The positions expanded since the start.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The work done since the start.
    pub fn work(&self) -> u64 {
        self.expanded * WORK_PER_POSITION
    }

    /// A target far from 0 is settled by a shallow search, so the range is narrowed from its ends.
    fn next_target(&self) -> i32 {
        if self.highest >= -self.lowest {
            (self.highest - 2).max(1).max(self.lowest + 1)
        } else {
            (self.lowest + 3).min(0).min(self.highest)
        }
    }

    /// Carries on with a null-window search, or begins the next. A result that reaches the target is a
    /// lower bound of the score, and any other is an upper bound.
    fn search(&mut self, deadline: u64) -> Poll<i32> {
        let root_stones = self.root.stones() as i32;
        let mut settled = None;
        if self.depth == 0 {
            self.target = self.next_target();
            let (threats, safe) = threats_and_safe_moves(self.root);
            let root = Child { cell: 0, threats, safe, key: 0 };
            settled = self.enter(self.root, root, root_stones, self.target);
        }
        loop {
            let target = if self.depth % 2 == 1 { self.target } else { 1 - self.target };
            let frame = &mut self.frames[self.depth - 1];
            if let Some(score) = settled.or((frame.queued == 0).then_some(frame.best)) {
                self.depth -= 1;
                if self.depth == 0 {
                    return Poll::Ready(score);
                }
                let bound = if score >= target { Bound::AtLeast(score) } else { Bound::AtMost(score) };
                self.table.store(frame.key, bound, self.expanded - frame.entered);
                let parent = &mut self.frames[self.depth - 1];
                parent.best = parent.best.max(-score);
                settled = (score < target).then_some(-score);
            } else if self.expanded >= deadline {
                return Poll::Pending;
            } else {
                frame.queued -= 1;
                let child = frame.children[(frame.queue[frame.queued % 8] & 7) as usize];
                frame.cell = child.cell;
                let position = frame.position.with(child.cell);
                settled = self.enter(position, child, root_stones + self.depth as i32, 1 - target);
            }
        }
    }

    /// Pushes a frame for `position`, and gives its result if that needs no deeper search.
    #[inline(always)]
    fn enter(&mut self, position: Position, arrival: Child, stones: i32, target: i32) -> Option<i32> {
        let frame = &mut self.frames[self.depth];
        (frame.position, frame.key, frame.entered) = (position, arrival.key, self.expanded);
        (frame.best, frame.queued) = (NO_SCORE, 0);
        self.depth += 1;
        self.expanded += 1;

        let mut count = 0;
        for cell in bitboard::each(arrival.safe) {
            let next = position.with(cell);
            let threats = bitboard::threats(position.mover | cell, next.filled);
            let safe = bitboard::safe_moves(next.filled, threats);
            let at_least = match safe {
                0 => (41 - stones) / 2,
                _ => -follow_up_bound(next, stones + 1, threats).min((40 - stones) / 2),
            };
            if at_least >= target {
                frame.cell = cell;
                return Some(at_least);
            }
            frame.children[count % 8] = Child { cell, threats, safe, key: table::key(next, stones + 1) };
            count += 1;
            if safe == 0 {
                // No move wins sooner than this one, so the target is out of reach.
                return Some(at_least);
            }
        }
        // Every move has a safe reply, so the side to move cannot win with its next two stones.
        let at_most = (39 - stones).max(0) / 2;
        if at_most < target {
            return Some(at_most);
        }

        let children = &frame.children[..count];
        let mut buckets = [[0; 2]; 8];
        for (bucket, child) in buckets.iter_mut().zip(children) {
            *bucket = self.table.bucket(child.key);
        }
        for (index, (child, bucket)) in children.iter().zip(buckets).enumerate() {
            match table::find(bucket, child.key) {
                Some(Bound::AtMost(score)) if -score >= target => {
                    frame.cell = child.cell;
                    return Some(-score);
                }
                Some(Bound::AtLeast(score)) if -score < target => frame.best = frame.best.max(-score),
                _ => {
                    let entry = 8 * promise(child, arrival.threats, stones) + index as i32;
                    let mut place = frame.queued;
                    while place > 0 && frame.queue[(place - 1) % 8] > entry {
                        frame.queue[place % 8] = frame.queue[(place - 1) % 8];
                        place -= 1;
                    }
                    frame.queue[place % 8] = entry;
                    frame.queued += 1;
                }
            }
        }
        None
    }
}

/// The opponent's threats, and the moves that do not lose to one of them at once.
fn threats_and_safe_moves(position: Position) -> (u64, u64) {
    let threats = bitboard::threats(position.opponent(), position.filled);
    (threats, bitboard::safe_moves(position.filled, threats))
}

/// How likely a move is to be the best. The weights were tuned for the fewest positions searched.
#[inline(always)]
fn promise(child: &Child, opposing_threats: u64, stones: i32) -> i32 {
    const CENTRALITY: [i32; 7] = [0, 3, 6, 9, 6, 3, 0];
    let bit = child.cell.trailing_zeros() as usize;
    // A threat just above one of the opponent's can never be played.
    let threats = child.threats & !(opposing_threats << 1);
    let favoured = threats & if stones % 2 == 0 { ODD_ROWS } else { EVEN_ROWS };
    let is_forcing = child.safe & (child.safe - 1) == 0;
    64 * threats.count_ones() as i32 + 8 * i32::from(favoured != 0) - 16 * i32::from(is_forcing)
        + 4 * i32::from(child.cell & EVEN_ROWS != 0)
        + CENTRALITY[bit / 7]
        + i32::from(LINES_THROUGH[bit])
}

//! Breadth-first search made for a grid: one byte a cell, and no hashing.

use std::task::Poll;

use super::{Cell, Labyrinth};
use crate::Direction;
use crate::search::{Engine, Meter, Outcome, Problem};

/// Cells expanded for one unit of work.
const CELLS_PER_WORK: usize = 8;

/// Marks of cells. A cell that has been reached holds the direction that led into it.
const UNREACHED: u8 = 4;
const WALL: u8 = 5;

#[derive(Default)]
pub(super) struct Flood {
    marks: Vec<u8>,
    /// Every cell reached, in order. Those before `head` have been expanded.
    queue: Vec<Cell>,
    head: usize,
}

impl Flood {
    fn plan(&self, labyrinth: &Labyrinth, mut cell: Cell) -> Vec<Direction> {
        let (mut plan, start) = (Vec::new(), labyrinth.start());
        while cell != start {
            let arrival = Direction::ALL[usize::from(self.marks[cell.0 as usize])];
            plan.push(arrival);
            cell = labyrinth.apply(&cell, &arrival.opposite());
        }
        plan.reverse();
        plan
    }
}

impl Engine<Labyrinth> for Flood {
    fn advance(&mut self, labyrinth: &Labyrinth, meter: &mut Meter<Cell>) -> Outcome<Labyrinth> {
        let floor = &labyrinth.map.floor;
        if self.queue.is_empty() {
            meter.require(floor.len() * (1 + size_of::<Cell>()))?;
            self.marks = floor.iter().map(|&is_floor| if is_floor { UNREACHED } else { WALL }).collect();
            self.marks[labyrinth.start().0 as usize] = WALL;
            self.queue.reserve(floor.len());
            self.queue.push(labyrinth.start());
        }
        let (first, marks) = (self.head, self.marks.as_mut_slice());
        let limit = usize::try_from(meter.remaining()).unwrap_or(usize::MAX).saturating_mul(CELLS_PER_WORK);
        let (mut head, mut goal) = (first, None);
        while let Some(&cell) = self.queue.get(head).filter(|_| head - first < limit) {
            head += 1;
            if labyrinth.is_goal(&cell) {
                goal = Some(cell);
                break;
            }
            for direction in Direction::ALL {
                let next = labyrinth.apply(&cell, &direction);
                let mark = &mut marks[next.0 as usize];
                if *mark == UNREACHED {
                    *mark = direction as u8;
                    self.queue.push(next);
                }
            }
        }
        self.head = head;
        meter.expand_all(&self.queue[first..head]);
        meter.spend((head - first).div_ceil(CELLS_PER_WORK) as u64);
        Ok(match goal {
            Some(goal) => Poll::Ready(Some(self.plan(labyrinth, goal))),
            None if head == self.queue.len() => Poll::Ready(None),
            None => Poll::Pending,
        })
    }
}

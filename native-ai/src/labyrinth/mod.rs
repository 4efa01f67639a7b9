//! Labyrinths: grids of wall and floor, walked one step up, down, left or right.

mod flood;
mod generate;
mod read;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{quoted, refuse};
use crate::search::{Options, Problem, Search};
use crate::{Direction, Error};

/// The most cells in a map, and along one side of it.
const MOST_CELLS: usize = 1 << 24;
const LONGEST_SIDE: usize = 1 << 16;

/// A column and a row, both from 1. It is written `(x,y)`, and read with or without the brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pair = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',');
        match pair.map(|(x, y)| (x.trim().parse(), y.trim().parse())) {
            Some((Ok(x), Ok(y))) => Ok(Self { x, y }),
            _ => refuse!("{} is not a position: write the column and the row as X,Y", quoted(text)),
        }
    }
}

/// Walls and floor, perhaps with a start and a goal marked. Outside is wall. A copy is cheap.
///
/// It is written as rows of `#`, `.` or space, `S` and `G`, and is also read from a MovingAI map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: usize,
    height: usize,
    /// By rows, with a frame of wall all round so that every floor cell has four neighbours.
    floor: Arc<[bool]>,
    start: Option<Position>,
    goal: Option<Position>,
}

impl Map {
    /// A map whose floor is where `is_floor` says.
    fn new(width: usize, height: usize, is_floor: impl Fn(Position) -> bool) -> Self {
        let framed = (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| Position { x, y }));
        let is_inside = |at: Position| (1..=width).contains(&at.x) && (1..=height).contains(&at.y);
        Self {
            width,
            height,
            floor: framed.map(|at| is_inside(at) && is_floor(at)).collect(),
            start: None,
            goal: None,
        }
    }

    fn check_size(width: usize, height: usize) -> Result<(), Error> {
        if width.saturating_mul(height) > MOST_CELLS || width.max(height) > LONGEST_SIDE {
            refuse!(
                "a maze of {width} by {height} is too large: the limits are {MOST_CELLS} cells, and {LONGEST_SIDE} a side"
            );
        }
        Ok(())
    }

    /// The rows as text, with `.` for floor.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |at| match at {
            _ if Some(at) == self.start => 'S',
            _ if Some(at) == self.goal => 'G',
            _ if self.floor[self.cell(at)] => '.',
            _ => '#',
        };
        (1..=self.height).map(|y| (1..=self.width).map(|x| symbol(Position { x, y })).collect()).collect()
    }

    /// The problem of walking between two positions, which default to the marks `S` and `G`.
    pub fn labyrinth(&self, from: Option<Position>, to: Option<Position>) -> Result<Labyrinth, Error> {
        let start = self.end_of_walk(from.or(self.start), "start", 'S')?;
        let goal = self.end_of_walk(to.or(self.goal), "goal", 'G')?;
        Ok(Labyrinth { map: Self { start: Some(start), goal: Some(goal), ..self.clone() }, start, goal })
    }

    fn end_of_walk(&self, position: Option<Position>, role: &str, mark: char) -> Result<Position, Error> {
        let Some(at) = position else { refuse!("the maze has no {role}: no cell is marked {mark}") };
        if !(1..=self.width).contains(&at.x) || !(1..=self.height).contains(&at.y) {
            refuse!(
                "the {role} {at} is outside the maze, which runs from (1,1) to ({},{})",
                self.width,
                self.height
            );
        }
        if !self.floor[self.cell(at)] {
            refuse!("the {role} {at} is in a wall (columns and rows count from 1)");
        }
        Ok(at)
    }

    fn stride(&self) -> usize {
        self.width + 2
    }

    fn cell(&self, at: Position) -> usize {
        at.y * self.stride() + at.x
    }
}

/// Where the walker is in a [`Labyrinth`], which can turn it into a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u32);

/// The problem of walking from one position of a [`Map`] to another.
#[derive(Clone, Debug)]
pub struct Labyrinth {
    map: Map,
    start: Position,
    goal: Position,
}

impl Labyrinth {
    /// The map, with this start and goal marked.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The column and row of a cell.
    pub fn position(&self, Cell(cell): Cell) -> Position {
        Position { x: cell as usize % self.map.stride(), y: cell as usize / self.map.stride() }
    }

    /// Begins a search. The best method is breadth-first search over a flat array.
    pub fn search(self, options: Options) -> Search<Self> {
        Search::with_best(self, options, |_| Box::<flood::Flood>::default())
    }
}

impl Problem for Labyrinth {
    type State = Cell;
    type Operator = Direction;

    fn start(&self) -> Cell {
        Cell(self.map.cell(self.start) as u32)
    }

    fn is_goal(&self, cell: &Cell) -> bool {
        cell.0 as usize == self.map.cell(self.goal)
    }

    fn operators(&self, _: &Cell) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter()
    }

    fn allows(&self, cell: &Cell, direction: &Direction) -> bool {
        self.map.floor[self.apply(cell, direction).0 as usize]
    }

    fn apply(&self, cell: &Cell, direction: &Direction) -> Cell {
        Cell(direction.neighbour(cell.0 as usize, self.map.stride()) as u32)
    }

    fn state_text(&self, &cell: &Cell) -> String {
        self.position(cell).to_string()
    }

    fn operator_text(&self, direction: &Direction) -> String {
        direction.to_string()
    }

    /// The Manhattan distance.
    fn estimate(&self, &cell: &Cell) -> u32 {
        let at = self.position(cell);
        (at.x.abs_diff(self.goal.x) + at.y.abs_diff(self.goal.y)) as u32
    }
}

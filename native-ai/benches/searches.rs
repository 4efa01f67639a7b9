//! Times the solvers, beside the A* of the `pathfinding` crate where that can keep up.
//!
//! `cargo bench -p locobas-native-ai --bench searches` fails if a target is missed. A word after `--`
//! picks one part: `eight`, `mazes`, `korf`, `goals` or `blocks`. Times are CPU time.

#[path = "../tests/reference/data.rs"]
mod data;

use std::hint::black_box;
use std::process::ExitCode;

use cpu_time::ProcessTime;
use locobas_native_ai::Random;
use locobas_native_ai::blocks::{Restacking, World};
use locobas_native_ai::labyrinth::Map;
use locobas_native_ai::puzzle::{Board, PatternTables, Puzzle};
use locobas_native_ai::search::{Job, Options};
use pathfinding::directed::astar::astar;

/// A name, and a measurement that says whether it met its target.
type Part = (&'static str, fn() -> bool);

fn main() -> ExitCode {
    let parts: [Part; 5] =
        [("eight", eight), ("mazes", mazes), ("korf", korf), ("goals", goals), ("blocks", blocks)];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let chosen = parts.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name));
    let missed: Vec<_> = chosen.filter(|(_, part)| !part()).map(|(name, _)| name).collect();
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("missed the target: {missed:?}");
    ExitCode::FAILURE
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

/// Alternates the two solvers, checks their answers, and compares their best times.
fn race(name: &str, target: f64, ours: impl Fn() -> usize, theirs: impl Fn() -> usize) -> bool {
    let (mut our_best, mut their_best) = (f64::MAX, f64::MAX);
    for _ in 0..30 {
        let ((our_moves, our_time), (their_moves, their_time)) = (timed(&ours), timed(&theirs));
        assert_eq!(our_moves, their_moves, "{name}");
        (our_best, their_best) = (our_best.min(our_time), their_best.min(their_time));
    }
    let ratio = their_best / our_best;
    let (ours, theirs) = (our_best * 1e3, their_best * 1e3);
    println!(
        "{name:<22}{ours:>8.3} ms, pathfinding {theirs:>7.3} ms: {ratio:.1} times as fast (target {target})"
    );
    ratio >= target
}

fn solve(start: Board, goal: Board, tables: &PatternTables) -> usize {
    Puzzle::new(start, goal).unwrap().search(Options::default(), tables).finish().unwrap().unwrap()
}

/// The rows that have a solution. The others would only flatter the parity test.
fn solvable(file: &str) -> Vec<(Board, Board, usize)> {
    let parse =
        |row: data::Instance| Some((row.start.parse().unwrap(), row.goal.parse().unwrap(), row.moves?));
    data::instances(file).into_iter().filter_map(parse).collect()
}

fn eight() -> bool {
    let rows = solvable("eight-puzzle.csv");
    let ours = || {
        // Every pass pays for its own tables.
        let tables = PatternTables::default();
        rows.iter().map(|&(start, goal, _)| solve(start, goal, &tables)).sum()
    };
    race("8-puzzle file", 5.0, ours, || rows.iter().map(|&(start, goal, _)| peer_eight(start, goal)).sum())
}

fn peer_eight(start: Board, goal: Board) -> usize {
    let array = |board: Board| <[u8; 9]>::try_from(board.tiles().collect::<Vec<_>>()).unwrap();
    let (start, goal) = (array(start), array(goal));
    let apart = |a: usize, b: usize| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3);
    let mut distances = [[0; 9]; 9];
    for (home, &tile) in goal.iter().enumerate().filter(|(_, tile)| **tile != 0) {
        distances[usize::from(tile)] = std::array::from_fn(|cell| apart(cell, home));
    }
    let successors = |&tiles: &[u8; 9]| {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let sides = [(blank > 2, -3), (blank < 6, 3), (blank % 3 > 0, -1), (blank % 3 < 2, 1)];
        sides.into_iter().filter(|(open, _)| *open).map(move |(_, step)| {
            let mut next = tiles;
            next.swap(blank, blank.wrapping_add_signed(step));
            (next, 1)
        })
    };
    let estimate = |tiles: &[u8; 9]| (0..9).map(|cell| distances[usize::from(tiles[cell])][cell]).sum();
    astar(&start, successors, estimate, |tiles| *tiles == goal).unwrap().1
}

fn mazes() -> bool {
    let passed = ["rooms", "corridors", "scatter"].map(|name| {
        let map: Map = data::read(&format!("mazes/{name}.txt")).parse().unwrap();
        let ours =
            || map.labyrinth(None, None).unwrap().search(Options::default()).finish().unwrap().unwrap();
        let rows = map.rows();
        let find =
            |mark| rows.iter().zip(0..).find_map(|(row, y)| Some((row.find(mark)? as i32, y))).unwrap();
        let (start, goal) = (find('S'), find('G'));
        race(&format!("maze {name}"), 3.0, ours, || peer_maze(&rows, start, goal))
    });
    !passed.contains(&false)
}

fn peer_maze(rows: &[String], start: (i32, i32), goal: (i32, i32)) -> usize {
    let is_floor = |&(x, y): &(i32, i32)| {
        rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)).is_some_and(|&cell| cell != b'#')
    };
    let successors = |&(x, y): &(i32, i32)| {
        [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)].into_iter().filter(is_floor).map(|next| (next, 1))
    };
    let estimate = |&(x, y): &(i32, i32)| x.abs_diff(goal.0) + y.abs_diff(goal.1);
    astar(&start, successors, estimate, |at| *at == goal).unwrap().1 as usize
}

fn korf() -> bool {
    let (rows, tables) = (solvable("fifteen-puzzle.csv"), PatternTables::default());
    let pass =
        || rows.iter().for_each(|&(start, goal, moves)| assert_eq!(solve(start, goal, &tables), moves));
    let (((), first), ((), again)) = (timed(pass), timed(pass));
    println!(
        "{:<22}{first:>8.3} s with the tables to build, {again:.3} s once they exist (target 10)",
        "Korf's 100"
    );
    first <= 10.0
}

/// The blank of Korf's goal is in a corner. The two other kinds of cell need other tables.
fn goals() -> bool {
    for (name, goal) in
        [("blank on an edge", "1023456789ABCDEF"), ("blank in the middle", "1234506789ABCDEF")]
    {
        let (goal, tables, mut random) =
            (goal.parse::<Board>().unwrap(), PatternTables::default(), Random::new(1));
        let (_, time) =
            timed(|| (0..100).map(|_| solve(goal.shuffled(1000, &mut random), goal, &tables)).max());
        println!("{name:<22}{time:>8.3} s for 100 random 15-puzzles, with the tables to build");
    }
    true
}

fn blocks() -> bool {
    let mut random = Random::new(1);
    let mut times = [0.0; 100].map(|_| {
        let [start, goal] = [(); 2].map(|()| World::random(150, &mut random).unwrap());
        timed(|| Restacking::new(start, &goal).unwrap().search(Options::default()).finish().unwrap().unwrap())
            .1
    });
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[50] * 1e3, times[99] * 1e3);
    println!(
        "{:<22}{median:>8.3} ms median of 100 random problems, {worst:.1} ms worst (target 1000)",
        "150 blocks"
    );
    worst <= 1000.0
}

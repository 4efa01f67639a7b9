//! Connect Four against Pons's published scores, and against the general search.

use std::collections::HashSet;

use locobas_native_ai::connect4::{ConnectFour, Position, Solver, drawn_openings};
use locobas_native_ai::game::{Method, Options, Search};
use proptest::prelude::*;

use crate::{assert_refused, data, seeded};

fn solve(position: Position, slice: u64) -> (Option<u8>, i8) {
    let mut solver = Solver::default();
    solver.start(position);
    while solver.advance(slice).is_pending() {}
    solver.best().unwrap()
}

fn search(position: Position, depth: u32) -> (Option<u8>, f64) {
    let mut search = Search::new(position, Options::new(Method::AlphaBeta, depth));
    while search.advance(&ConnectFour::default(), u64::MAX).unwrap().is_pending() {}
    search.best().map(|(column, value)| (column.copied(), value)).unwrap()
}

#[test]
fn scores_are_the_published_ones_and_the_column_keeps_them() {
    let sets = [
        ("late-easy", 200),
        ("middle-easy", 200),
        ("middle-medium", 40),
        ("early-easy", 100),
        ("early-medium", 4),
    ];
    for (set, count) in sets {
        for line in data::read(&format!("connect4/{set}.txt")).lines().take(count) {
            let (moves, score) = line.split_once(' ').unwrap();
            let position: Position = moves.parse().unwrap();
            let (column, found) = solve(position, 1000);
            assert_eq!(found, score.parse::<i8>().unwrap(), "{moves}");
            assert_eq!(solve(position.play(column.unwrap()).unwrap(), u64::MAX).1, -found, "{moves}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The random players avoid ending the game where they can, so that it reaches the last cells.
    #[test]
    fn the_solver_agrees_with_alpha_beta_to_the_end(choices in prop::collection::vec(0..7_usize, 28..=42)) {
        let mut position = Position::default();
        for choice in choices {
            let quiet = position.successors().filter(|(_, next)| !next.is_won());
            position = quiet.collect::<Vec<_>>().iter().cycle().nth(choice).map_or(position, |next| next.1);
        }
        let (column, score) = solve(position, 1);
        prop_assert_eq!(f64::from(score), search(position, 42).1);
        prop_assert_eq!(column.is_none(), position.is_over());
        if let Some(column) = column {
            prop_assert_eq!(-f64::from(score), search(position.play(column).unwrap(), 42).1);
        }
    }
}

#[test]
fn the_solver_keeps_to_its_budget() {
    let mut solver = Solver::default();
    for slice in 1..=100 {
        assert!(solver.advance(100).is_pending());
        assert!(solver.work() <= 110 * slice);
    }
    assert_eq!(solver.best(), None);
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    assert_eq!(solve("1212121".parse().unwrap(), 1), (None, -18));
    assert_eq!(solve("121212".parse().unwrap(), 1), (Some(1), 18));
    assert_eq!(search("121212".parse().unwrap(), 1), (Some(1), 18.0));
}

#[test]
fn an_impossible_position_is_refused() {
    assert_refused("448".parse::<Position>(), "move 3 of \"448\": there is no column 8");
    assert_refused("4444444".parse::<Position>(), "column 4 is full");
    assert_refused("12121212".parse::<Position>(), "move 8 of \"12121212\": the game is over");
    assert_refused("4x".parse::<Position>(), "move 2 of \"4x\" is 'x'");
}

#[test]
fn the_openings_are_distinct() {
    let mirrored =
        |moves: &str| moves.bytes().map(|digit| char::from(b'1' + b'7' - digit)).collect::<String>();
    let mut seen = HashSet::new();
    for moves in drawn_openings() {
        let images = [moves.parse::<Position>().unwrap(), mirrored(moves).parse().unwrap()];
        assert!(images.iter().all(|image| !seen.contains(image)), "{moves}");
        seen.extend(images);
    }
    assert!(seen.len() >= 50);
}

#[test]
#[ignore = "it takes a minute"]
fn the_openings_are_drawn() {
    for moves in drawn_openings() {
        assert_eq!(solve(moves.parse().unwrap(), u64::MAX).1, 0, "{moves}");
    }
}

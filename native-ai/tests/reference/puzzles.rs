use std::sync::LazyLock;

use locobas_native_ai::Random;
use locobas_native_ai::puzzle::{Board, PatternTables, Puzzle};
use locobas_native_ai::search::{Job, Method, Search};

use crate::{assert_refused, data, is_optimal, offset};

static TABLES: LazyLock<PatternTables> = LazyLock::new(PatternTables::default);

fn search(start: &str, goal: &str, method: Method, tables: &PatternTables) -> Search<Puzzle> {
    Puzzle::new(start.parse().unwrap(), goal.parse().unwrap()).unwrap().search(method.into(), tables)
}

/// Solves, and checks the steps on a plain array.
fn solve(start: &str, goal: &str, method: Method, tables: &PatternTables) -> Option<usize> {
    let mut search = search(start, goal, method, tables);
    let moves = search.finish().unwrap()?;
    let tiles_of = |text: &str| text.parse::<Board>().unwrap().tiles().collect::<Vec<_>>();
    let mut tiles = tiles_of(start);
    let side = tiles.len().isqrt() as isize;
    for step in search.steps().unwrap() {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap() as isize;
        let (x, y) = (blank % side + offset(&step).0, blank / side + offset(&step).1);
        assert!((0..side).contains(&x) && (0..side).contains(&y));
        tiles.swap(blank as usize, (y * side + x) as usize);
    }
    assert_eq!(tiles, tiles_of(goal));
    Some(moves)
}

#[test]
fn every_method_solves_the_eight_puzzles() {
    for &method in Method::ALL {
        let stride = if matches!(method, Method::BreadthFirst | Method::DepthFirst) { 8 } else { 1 };
        for row in data::instances("eight-puzzle.csv").iter().step_by(stride) {
            let moves = solve(&row.start, &row.goal, method, &TABLES);
            assert_eq!(moves.is_some(), row.moves.is_some());
            assert!(moves == row.moves || !is_optimal(method), "{method} on {}", row.start);
        }
    }
}

#[test]
fn korfs_hundred_have_their_published_lengths() {
    for row in data::instances("fifteen-puzzle.csv") {
        assert_eq!(solve(&row.start, &row.goal, Method::Best, &TABLES), row.moves, "{}", row.start);
    }
}

#[test]
fn pattern_tables_agree_with_the_manhattan_distance_wherever_the_blank_belongs() {
    let (mut random, tables) = (Random::new(7), PatternTables::default());
    for goal in ["0123456789ABCDEF", "1023456789ABCDEF", "1523406789ABCDEF"] {
        let mut building = search("EDF7BC95602148A3", goal, Method::Best, &tables);
        let mut fractions = Vec::new();
        while building.advance(100_000).unwrap().is_pending() {
            fractions.extend(building.progress().map(|progress| progress.fraction));
        }
        assert!(fractions.len() > 10 && fractions.is_sorted() && fractions[fractions.len() - 1] > 0.95);
    }
    for blank in (0..16).cycle().take(64) {
        let mut tiles: Vec<_> = "123456789ABCDEF".chars().collect();
        random.shuffle(&mut tiles);
        tiles.insert(blank, '0');
        let goal = String::from_iter(tiles);
        let start = goal.parse::<Board>().unwrap().shuffled(32, &mut random).to_string();
        let mut with = search(&start, &goal, Method::Best, &tables);
        let mut without = search(&start, &goal, Method::Best, &PatternTables::default());
        assert_eq!(with.finish().unwrap(), without.finish().unwrap());
        assert_eq!(with.steps(), without.steps());
        assert!(with.expanded() <= without.expanded());
        assert!(without.work() == without.expanded(), "an easy puzzle builds no tables");
    }
}

#[test]
fn small_tables_agree_with_a_star_wherever_the_blank_belongs() {
    let mut random = Random::new(8);
    for blank in (0..9).cycle().take(90) {
        let mut goal = "12345678".to_owned();
        goal.insert(blank, '0');
        let start = goal.parse::<Board>().unwrap().shuffled(100 + blank, &mut random).to_string();
        assert_eq!(solve(&start, &goal, Method::Best, &TABLES), solve(&start, &goal, Method::AStar, &TABLES));
    }
}

#[test]
fn parity_refuses_without_a_search() {
    let mut search = search("123456789ABCDFE0", "123456789ABCDEF0", Method::BreadthFirst, &TABLES);
    assert_eq!((search.finish().unwrap(), search.expanded()), (None, 0));
}

#[test]
fn states_are_written_as_the_start_was() {
    let mut search = search("1 2 3 4 5 6 7 0 8", "123456780", Method::Best, &TABLES);
    search.finish().unwrap();
    assert_eq!(search.state(1).unwrap(), "1 2 3 4 5 6 7 8 0");
    assert_eq!("123 456 780".parse::<Board>().unwrap().to_string(), "123456780");
}

#[test]
fn bad_boards_are_refused_with_their_cause() {
    assert_refused("12345678".parse::<Board>(), "has 8");
    assert_refused("123456788".parse::<Board>(), "tile 8 is repeated");
    assert_refused("123456789".parse::<Board>(), "from 0 to 8");
    assert_refused("12345678é".parse::<Board>(), "not a tile");
    assert_refused(Puzzle::new("123456780".parse().unwrap(), "123456789abcdef0".parse().unwrap()), "has 16");
}

//! NT's tic-tac-toe against every game that can be played with it, as recorded from BASIC 1.1.

use std::sync::LazyLock;

use crate::sandbox;

/// A row of `games.csv`, or a game as we played it.
#[derive(Debug)]
struct Game {
    player: String,
    computer: String,
    result: String,
    seconds: f64,
}

/// Each game as we play it, and as it was recorded.
static GAMES: LazyLock<Vec<(Game, Game)>> = LazyLock::new(|| {
    let rows = include_str!("../games.csv").lines().skip(1);
    let games: Vec<_> = rows.map(recorded).map(|game| (play(&game.player), game)).collect();
    assert_eq!(games.len(), 111);
    games
});

fn recorded(row: &str) -> Game {
    let fields: Vec<_> = row.split(',').collect();
    let seconds = fields[3].parse().unwrap();
    Game { player: fields[0].into(), computer: fields[1].into(), result: fields[2].into(), seconds }
}

fn play(keys: &str) -> Game {
    let sandbox = sandbox();
    let run = sandbox.run(&["run", "tictactoe", "--headless", "--keys", keys, "--report", "r.json"]).exits(3);
    let after =
        |prefix| run.stdout.lines().filter_map(|line| line.strip_prefix(prefix)).map(str::trim).collect();
    Game {
        player: after("Enter a number :"),
        computer: after("I play :"),
        result: run.stdout.lines().rev().nth(1).unwrap().into(),
        seconds: sandbox.json("r.json")["seconds"].as_f64().unwrap(),
    }
}

#[test]
fn every_game_has_the_recorded_moves_and_result() {
    for (ours, recorded) in GAMES.iter() {
        let course = |game: &Game| format!("{} {} {}", game.player, game.computer, game.result);
        assert_eq!(course(ours), course(recorded));
    }
}

#[test]
fn every_game_takes_the_recorded_time_within_5_percent() {
    for (ours, recorded) in GAMES.iter() {
        assert!((ours.seconds / recorded.seconds - 1.0).abs() <= 0.05, "{ours:?} against {recorded:?}");
    }
}

#[test]
fn the_published_listing_fails_as_on_a_cpc() {
    let sandbox = sandbox();
    let run = sandbox.run(&["run", "tictactoe-published", "--headless", "--report", "r.json"]).exits(1);
    assert!(run.stdout.ends_with("I play : 5 \nUnexpected RETURN in 670\n"), "{run:?}");
    run.complains("670 RETURN").complains("310");
    let error = serde_json::json!({"number": 3, "message": "Unexpected RETURN", "line": 670});
    assert_eq!(sandbox.json("r.json")["error"], error);
}

#[test]
fn a_game_can_be_piped_in_with_no_display() {
    let run = sandbox().run_with_input(&["run", "tictactoe"], "18").exits(3).prints("I WIN");
    assert!(run.stderr.lines().next().unwrap().contains("headless"), "{run:?}");
}

//! `locobas solve`.

use locobas_native_ai::Random;
use locobas_native_ai::blocks::World;
use locobas_tests::Run;
use serde_json::{Value, json};

use crate::sandbox;

fn moves(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["moves"].clone()).collect()
}

#[test]
fn the_articles_puzzle_is_drawn_and_given_as_json() {
    let solve = ["solve", "puzzle", "083264175", "123804765"];
    sandbox().run(&solve).exits(0).prints("8 moves: DDRUULDR").prints(". 8 3    2 8 3");
    let json = sandbox().run(&[&solve[..], &["--json", "--method", "idastar"]].concat()).exits(0).json();
    assert_eq!((&json["moves"], &json["steps"][2], &json["expanded"]), (&json!(8), &json!("R"), &json!(9)));
    assert!(json["seconds"].is_f64());
}

#[test]
fn no_solution_is_an_answer() {
    let json = sandbox().run(&["solve", "puzzle", "083264175", "123456780", "--json"]).exits(0).json();
    assert_eq!((&json["moves"], &json["steps"]), (&json!(-1), &json!([])));
    sandbox().write("m", "S#G").run(&["solve", "maze", "m"]).exits(0).prints("There is no solution.");
}

#[test]
fn tictactoe_gives_a_square_and_a_value() {
    let run = sandbox().run(&["solve", "tictactoe", "XX.OO....", "--json"]).exits(0);
    assert_eq!(run.json(), json!({"square": 3, "value": 1}));
    sandbox()
        .run(&["solve", "tictactoe", "XX.OO...."])
        .prints(" X  X [X]")
        .prints("X plays square 3, and wins");
}

#[test]
fn blocks_are_drawn_step_by_step() {
    let run = sandbox().run(&["solve", "blocks", "CA B", "CBA"]).exits(0);
    run.prints("3 moves: PUT A ON TABLE, PUT B ON C, PUT A ON B").prints("[C] [A] [B]");
}

#[test]
fn mazes_are_read_drawn_or_as_moving_ai_maps() {
    let sandbox = sandbox();
    sandbox.write("drawn", "\u{FEFF}S#G\r\n...\r\n").run(&["solve", "maze", "drawn"]).prints("S#G\n***\n");
    sandbox.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    sandbox.run(&["solve", "maze", "a.map", "--from", "1,1", "--to", "3,1"]).prints("4 moves: DRRU");
    sandbox.write("a.scen", "version 1\n0\ta.map\t3\t2\t0\t0\t2\t0\t4\n0\ta.map\t3\t2\t0\t1\t1\t1\t1\n");
    assert_eq!(moves(&sandbox.run(&["solve", "maze", "a.map", "--batch", "a.scen"])), [4, 1]);
    sandbox.write("list.csv", "file\ndrawn\n");
    assert_eq!(moves(&sandbox.run(&["solve", "maze", "--batch", "list.csv"])), [4]);
}

#[test]
fn a_batch_reads_the_same_however_it_was_saved() {
    let clean = "start,goal\n083264175,123804765\n123456708,123456780\n";
    let utf16: Vec<_> =
        format!("\u{FEFF}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        clean.as_bytes(),
        &utf16,
        b"Homework\r\n\r\nid;Goal;START\r\n1;123804765;83264175\r\n;;\r\n2; 123456780 ;\"123456708\"\r\n",
        b"start,goal\r'083264175,123804765.0\r# a note\rstart,goal\r123456708,1.2345678E+08\x1A",
    ] {
        let run = sandbox().write("p.csv", file).run(&["solve", "puzzle", "--batch", "p.csv"]).exits(0);
        assert_eq!(moves(&run), [8, 1]);
    }
    let relations = "start,goal\nON(A,C) ON(B,TABLE),\"ON(A,B) ON(B,C)\"\n";
    assert_eq!(
        moves(&sandbox().write("b.csv", relations).run(&["solve", "blocks", "--batch", "b.csv"])),
        [3]
    );
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_solved() {
    let sandbox = sandbox();
    let run =
        sandbox.write("b.csv", "start,goal\n\nAA,A\nAB,BA\n").run(&["solve", "blocks", "--batch", "b.csv"]);
    assert_eq!(moves(&run), [Value::Null, json!(2)]);
    run.exits(2).complains("b.csv: line 3: the start: block A is placed twice");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = sandbox();
    sandbox.write("headless.csv", "AB,BA\n").write("maze", "S.\n.\x1B").write("shaft", ".\n".repeat(70_000));
    for (args, cause) in [
        (&["puzzle", "123456788", "123456780"][..], "tile 8 is repeated"),
        (&["puzzle", "123456780"], "give a START and a GOAL"),
        (&["tictactoe", "XXX......"], "impossible"),
        (&["blocks", "AB", "BA", "--method", "magic"], "not a search method"),
        (&["blocks", "--batch", "headless.csv"], "header start,goal"),
        (&["maze", "maze"], "maze: line 2, column 2"),
        (&["maze", "shaft"], "1 by 70000 is too large"),
        (&["maze", "missing"], "missing: "),
        (&["puzzle", "867254301", "123456780", "--method", "bfs", "--memory", "1"], "memory limit of 1 MB"),
    ] {
        sandbox.run(&[&["solve"], args].concat()).exits(2).complains(cause);
    }
}

#[test]
fn a_bad_rows_json_stays_valid_whatever_the_row_holds() {
    let run =
        sandbox().write("p.csv", "board\nX\u{7F}\u{9B}\n").run(&["solve", "tictactoe", "--batch", "p.csv"]);
    assert!(run.exits(2).json()["error"].as_str().unwrap().contains("X\u{7F}\u{9B}"));
}

#[test]
fn a_search_that_would_take_too_long_is_given_up() {
    let mut random = Random::new(1);
    let [start, goal] = [(); 2].map(|()| World::random(1000, &mut random).unwrap().to_string());
    let sandbox = sandbox();
    sandbox.write("b.csv", format!("start;goal\n{start};{goal}\n"));
    let run = sandbox.run(&["solve", "blocks", "--batch", "b.csv", "--max-time", "0.1"]);
    run.exits(2).complains("given up after 0.1 seconds");
}

#[test]
fn a_quote_that_is_never_closed_is_named() {
    let rows = "start,goal,note\nAB,BA,\"easy\nAB,AB,x\n";
    let run = sandbox().write("b.csv", rows).run(&["solve", "blocks", "--batch", "b.csv"]);
    run.exits(2).complains("b.csv: line 2: a quote is never closed");
}

#[test]
fn connect4_gives_a_column_and_a_score() {
    let json = sandbox().run(&["solve", "connect4", "4455", "--json"]).exits(0).json();
    assert_eq!([&json["column"], &json["score"]], [3, 18]);
    assert!(json["expanded"].is_u64() && json["seconds"].is_f64());
    sandbox()
        .run(&["solve", "connect4", "4455"])
        .prints(" .  . [X] X  X  .  .")
        .prints("X wins with stone 4");
    let json = sandbox().run(&["solve", "connect4", "-", "--depth", "6", "--json"]).exits(0).json();
    assert_eq!((&json["column"], json.get("score")), (&json!(4), None));

    let sandbox = sandbox();
    sandbox.write("c.csv", "start,score\n274552224131661,0\n5455174361263362.0,-1\n48,0\n");
    let run = sandbox.run(&["solve", "connect4", "--batch", "c.csv"]).exits(2).complains("line 4: move 2");
    let score = |line| serde_json::from_str::<Value>(line).unwrap()["score"].take();
    assert_eq!(run.stdout.lines().map(score).collect::<Vec<_>>(), [json!(0), json!(-1), Value::Null]);
    sandbox.write("c.csv", "start\n2.25258E+36\n");
    sandbox.run(&["solve", "connect4", "--batch", "c.csv"]).exits(2).complains("format their column as text");
    sandbox.run(&["solve", "connect4", "-", "--max-time", "0.01"]).exits(2).complains("given up");
}

#[test]
fn why_shows_the_states_with_g_h_and_f() {
    let solve = ["solve", "puzzle", "083264175", "123804765", "--method", "astar", "--why"];
    sandbox().run(&solve).exits(0).prints("└ D: 283064175 *");
    let json = sandbox().run(&[&solve[..], &["--json"]].concat()).exits(0).json();
    assert_eq!(json["visited"].as_array().unwrap().len() as u64, json["expanded"]);
    assert_eq!(
        json["visited"][1],
        json!({"state": "803264175", "parent": 1, "step": "R", "g": 1.0, "h": 7.0, "f": 8.0})
    );
}

#[test]
fn why_shows_each_moves_value_and_what_was_pruned() {
    let solve = ["solve", "tictactoe", "XO..X....", "--why"];
    sandbox().run(&solve).exits(0).prints("Each move against perfect play").prints("not searched");
    let json = sandbox().run(&[&solve[..], &["--json"]].concat()).exits(0).json();
    assert_eq!(json["scores"][0], json!({"move": 3, "score": -1}));
    assert_eq!([&json["tree"][0]["kind"], &json["tree"][1]["kind"]], ["exact", "at most"]);
}

#[test]
fn every_method_is_run_on_one_problem() {
    let sandbox = sandbox();
    let solve = ["solve", "puzzle", "083264175", "123804765", "--all", "--memory", "1"];
    let run = sandbox.run(&[&solve[..], &["--html", "page.html"]].concat()).exits(0);
    run.prints("dfs: the search went over its memory limit").prints("States expanded");
    assert!(sandbox.text("page.html").contains("<svg"));
    let trials = sandbox.run(&[&solve[..], &["--json"]].concat()).exits(0).json();
    assert_eq!(
        [&trials[1]["method"], &trials[1]["moves"], &trials[2]["moves"]],
        [&json!("bfs"), &json!(8), &Value::Null]
    );
    let games = sandbox.run(&["solve", "tictactoe", ".........", "--all", "--json"]).exits(0).json();
    assert_eq!([&games[0]["expanded"], &games[1]["expanded"]], [549_946, 18_297]);
}

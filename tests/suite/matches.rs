//! `locobas match`, and `tetris play --player`.

use serde_json::{Value, json};

use crate::sandbox;

fn results(player: &Value) -> [u64; 4] {
    ["wins", "draws", "losses", "illegal"].map(|name| player[name].as_u64().unwrap())
}

#[test]
fn depth_8_beats_depth_2() {
    let table = sandbox()
        .run(&["match", "connect4", "native:8", "native:2", "--games", "20", "--json"])
        .exits(0)
        .json();
    let [wins, draws, losses, _] = results(&table[0]);
    assert!(wins >= 14, "{wins}");
    assert_eq!((wins + draws + losses, results(&table[1])), (20, [losses, draws, wins, 0]));
}

#[test]
fn every_pair_plays_each_opening_from_both_sides() {
    let play = |seed| {
        let players = ["native", "player-tictactoe", "random", "native:9"];
        let args = [&["match", "tictactoe", "--games", "6", "--json", "--seed", seed][..], &players].concat();
        sandbox().run(&args).exits(0).json()
    };
    let table = play("7");
    assert_eq!([results(&table[0])[2], results(&table[3])[2]], [0, 0]);
    assert_eq!(table[1]["program"], "player-tictactoe");
    let games = table[0]["played"].as_array().unwrap();
    assert_eq!(games.len(), 18);
    for pair in games.chunks(2) {
        assert_eq!(
            json!([pair[0]["side"], pair[1]["side"], pair[0]["opening"]]),
            json!(["X", "O", pair[1]["opening"]])
        );
    }
    assert_eq!(play("7"), table);
    assert_ne!(play("8"), table);
}

#[test]
fn the_basic_connect4_player_is_legal_and_beats_random_moves() {
    let table = sandbox().run(&["match", "connect4", "player-connect4", "random", "--json"]).exits(0).json();
    let [wins, _, _, illegal] = results(&table[0]);
    assert!(wins >= 8 && illegal == 0, "{table}");
}

#[test]
fn the_1986_listing_plays_its_own_whole_games() {
    let table = sandbox()
        .run(&["match", "tictactoe", "native", "tictactoe", "--games", "1", "--json"])
        .exits(0)
        .json();
    assert_eq!((results(&table[1]), &table[1]["played"][0]["side"]), ([0, 1, 0, 0], &json!("X")));
    sandbox().run(&["match", "tictactoe", "tictactoe", "tictactoe"]).exits(2).complains("cannot meet");
}

#[test]
fn an_illegal_answer_loses_and_the_page_keeps_text_as_text() {
    let sandbox = sandbox();
    sandbox.write("a&b.bas", "10 PRINT 8");
    let run = sandbox.run(&["match", "connect4", "a&b.bas", "random", "--games", "4", "--html", "page.html"]);
    run.exits(0).prints("a&b.bas lost 4 games by an illegal answer. In the first, there is no column 8");
    let page = sandbox.text("page.html");
    assert!(page.contains("<td>a&amp;b.bas</td>") && !page.contains("<script"));
    assert_eq!(page.matches("class=\"replay\"").count(), 4);
}

#[test]
fn a_bad_match_is_refused() {
    for (players, cause) in [
        (&["native"][..], "two players or more"),
        (&["native:deep", "random"], "the depth must be a whole number"),
        (&["absent.bas", "random"], "absent.bas"),
        (&["random", "random", "--games", "100001"], "a tournament may have 100000"),
    ] {
        sandbox().run(&[&["match", "connect4"], players].concat()).exits(2).complains(cause);
    }
}

#[test]
fn a_listing_plays_tetris_under_the_same_rules_and_seeds() {
    let sandbox = sandbox();
    sandbox.write(
        "dt10.bas",
        "10 DIM r%(32):LINE INPUT r$:LINE INPUT p$:LINE INPUT n$\n\
         20 WHILE r$<>\"\":i=INSTR(r$+\",\",\",\"):r%(h)=VAL(LEFT$(r$,i-1)):r$=MID$(r$,i+1):h=h+1:WEND\n\
         30 |TETRIS.MOVE,@r%(0),h,p$,\"\",@n:IF n<0 THEN PRINT \"D\"\n\
         40 FOR k=1 TO n:|AI.STEP,k,@s$:PRINT s$;:NEXT",
    );
    let play = ["tetris", "play", "--board", "10x6", "--games", "3", "--max-lines", "110", "--json"];
    let native = sandbox.run(&play).exits(0).json();
    let listing = sandbox.run(&[&play[..], &["--player", "dt10.bas"]].concat()).exits(0).json();
    assert_eq!(listing["lines"], json!([110, 30, 109]));
    assert_eq!(
        [&listing["lost"], &listing["moves"], &listing["illegal"]],
        [&native["lost"], &native["moves"], &json!(0)]
    );

    let run = sandbox.write("bad.bas", "10 RETURN").run(&[&play[..], &["--player", "bad.bas"]].concat());
    assert_eq!(run.exits(0).complains("Unexpected RETURN in 10").json()["illegal"], 3);
}

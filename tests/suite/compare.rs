//! `locobas compare`.

use serde_json::{Value, json};

use crate::sandbox;

/// The score of one listing.
fn score(game: &str, listing: &str, options: &[&str]) -> Value {
    let sandbox = sandbox();
    sandbox.write("p.bas", listing);
    sandbox.run(&[&["compare", game, "p.bas", "--json"], options].concat()).exits(0).json()[0].take()
}

fn fields<const N: usize>(score: &Value, names: [&str; N]) -> [u64; N] {
    names.map(|name| score[name].as_u64().unwrap())
}

const RESULTS: [&str; 4] = ["games", "wins", "draws", "losses"];
const COUNTS: [&str; 3] = ["positions", "optimal", "illegal"];

#[test]
fn the_1986_listing_never_loses_but_lets_two_wins_go() {
    let scores = sandbox().run(&["compare", "tictactoe", "--json"]).exits(0).json();
    assert_eq!(fields(&scores[0], RESULTS), [111, 93, 18, 0]);
    assert_eq!(fields(&scores[0], COUNTS), [86, 84, 0]);
    let mistakes = scores[0]["mistakes"].as_array().unwrap();
    let mistakes: Vec<_> =
        mistakes.iter().map(|made| json!([made["position"], made["played"], made["best"]])).collect();
    assert_eq!(mistakes, [json!([".OX.X.O..", 1, 6]), json!(["..OOX.X..", 1, 8])]);
    assert_eq!((&scores[1]["program"], fields(&scores[1], COUNTS)), (&json!("native"), [4520, 4520, 0]));
}

#[test]
fn copies_of_the_1986_listing_are_played_too() {
    let second = locobas_programs::find("tictactoe").unwrap().text.replace(":GOTO 200", "");
    let quick = second.replace("TO 2000", "TO 1").replace("360 STEP", "1 STEP").replace("I=16 TO", "I=0 TO");
    assert_eq!(fields(&score("tictactoe", &quick, &[]), RESULTS), [521, 369, 141, 11]);
    sandbox()
        .run(&["compare", "tictactoe", "tictactoe-published"])
        .exits(0)
        .prints("Unexpected RETURN in 670");
}

#[test]
fn the_built_in_players_are_always_legal() {
    for (game, positions, is_perfect) in
        [("tictactoe", 4520, false), ("puzzle", 20, true), ("maze", 20, false), ("blocks", 30, false)]
    {
        let scores = sandbox().run(&["compare", game, &format!("player-{game}"), "--json"]).exits(0).json();
        let [asked, optimal, illegal] = fields(&scores[0], COUNTS);
        assert_eq!((asked, illegal, optimal == asked), (positions, 0, is_perfect), "{game}");
        assert!(optimal > asked / 3 && scores[0]["cpc_seconds"].as_f64().unwrap() > 1.0, "{game}");
        assert_eq!(fields(&scores[1], COUNTS), [positions, positions, 0], "{game}");
    }
}

#[test]
fn a_detour_is_legal_and_its_moves_are_counted_even_past_the_edge_of_the_screen() {
    let listing = "10 LINE INPUT h$:h=VAL(h$):DIM r$(h):FOR i=1 TO h:LINE INPUT r$(i):NEXT\n\
                   20 |MAZE.SOLVE,@r$(1),h,@n:|AI.STEP,1,@s$\n\
                   30 FOR i=1 TO 20:PRINT s$;MID$(\"LU\",INSTR(\"RD\",s$),1);:NEXT\n\
                   40 FOR i=1 TO n:|AI.STEP,i,@s$:PRINT LOWER$(s$);:NEXT";
    let score = score("maze", listing, &[]);
    assert_eq!(fields(&score, ["optimal", "illegal", "excess_moves"]), [0, 0, 20 * 40]);
}

#[test]
fn a_player_that_misbehaves_is_illegal_and_the_comparison_goes_on() {
    for (listing, reason) in [
        ("10 RETURN", "stopped with Unexpected RETURN in 10"),
        ("10 GOTO 10", "ran out of time, after 2 CPC seconds"),
        ("10 |SPEED,0:WHILE 1:PRINT \"U\":WEND", "ran out of time"),
        ("10 SOUND 1,9,32767:GOTO 10", "ran out of time"),
        ("10 LINE INPUT a$:GOTO 10", "waited for more input"),
        ("10 REM", "ended without an answer"),
        ("10 PRINT \"pass\"", "not made of U, D, L and R"),
        ("10 PRINT \"UUU\"", "step 1 (U) is not possible"),
    ] {
        let score = score("puzzle", listing, &["--max-time", "2"]);
        assert_eq!(fields(&score, COUNTS), [20, 0, 20], "{listing}");
        assert!(
            score["mistakes"][0]["reason"].as_str().unwrap().contains(reason),
            "{}",
            score["mistakes"][0]
        );
    }
}

#[test]
fn a_player_that_keeps_overrunning_has_its_time_cut() {
    let score = score("blocks", "10 SOUND 1,9,32767:GOTO 10", &[]);
    assert_eq!(score["cpc_seconds"].as_f64().unwrap().round(), 20.0 * 3600.0 + 10.0 * 36.0);
}

#[test]
fn the_table_and_the_page_draw_mistakes_and_keep_text_as_text() {
    let sandbox = sandbox();
    sandbox.write("a&b.bas", "10 PRINT \"<script>\"");
    let run = sandbox.run(&["compare", "blocks", "a&b.bas", "player-blocks", "--html", "page.html"]).exits(0);
    run.prints("Excess moves").prints("Played <script>").prints("Best A- BC AB").prints("[C] [B]");
    let page = sandbox.text("page.html");
    assert!(page.contains("<td>a&amp;b.bas</td>") && page.contains("Played &lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("http"));
}

#[test]
fn a_missing_player_or_folder_is_refused() {
    sandbox().run(&["compare", "maze", "absent.bas"]).exits(2).complains("absent.bas");
    sandbox()
        .run(&["compare", "maze", "--html", "no/page.html"])
        .exits(2)
        .complains("cannot write no/page.html");
}

#[test]
fn the_page_never_replaces_a_player() {
    let sandbox = sandbox();
    sandbox.write("p.bas", "10 END");
    sandbox.run(&["compare", "maze", "p.bas", "--html", "./p.bas"]).exits(2).complains("already uses it");
    assert_eq!(sandbox.text("p.bas"), "10 END");
}

#[test]
fn json_stays_valid_whatever_a_player_is_called() {
    let (sandbox, name) = (sandbox(), "p\u{7F}\u{9B}.bas");
    let scores = sandbox.write(name, "10 END").run(&["compare", "maze", name, "--json"]).exits(0).json();
    assert_eq!(scores[0]["program"], name);
}

#[test]
fn a_player_cannot_keep_the_host_busy_with_native_searches() {
    let listing = r#"10 |AI.METHOD,"idastar":|PUZZLE.SOLVE,"FEDCBA9876543120","123456789ABCDEF0",@n"#;
    let score = score("maze", listing, &["--time-limit", "0.1"]);
    assert_eq!(fields(&score, COUNTS), [20, 0, 20]);
    assert_eq!(score["mistakes"][19]["reason"], "illegal: it was stopped by --time-limit");
}

#[test]
fn a_mistake_is_shown_with_its_punishment() {
    let mistakes = &score("tictactoe", "10 LINE INPUT b$:PRINT INSTR(b$,\".\")", &[])["mistakes"];
    let first = mistakes.as_array().unwrap().iter().find(|made| made["position"] == "X........").unwrap();
    assert_eq!(first["line"], json!([4, 7, 5, 3, 6]));
    assert_eq!(first["punishment"], "X answers 4 and wins in 3 moves: 4 7 5 3 6.");
    let run = sandbox().run(&["compare", "maze", "--show", "1"]).exits(0);
    run.prints("goes astray: the goal was");
}

#[test]
fn connect4_positions_each_have_a_wrong_move() {
    let scores = sandbox().run(&["compare", "connect4", "--json"]).exits(0).json();
    let [asked, optimal, illegal] = fields(&scores[0], COUNTS);
    assert!((asked, illegal) == (100, 0) && (40..100).contains(&optimal), "{optimal}");
    assert_eq!(fields(&scores[1], COUNTS), [100, 100, 0]);
    let made = &scores[0]["mistakes"][0];
    let line: String = made["line"].as_array().unwrap().iter().map(Value::to_string).collect();
    let end = format!("{}{}{line}", made["position"].as_str().unwrap(), made["played"]);
    sandbox().run(&["solve", "connect4", &end]).prints("The game is over");
}

#[test]
fn a_tetris_mistake_has_a_size_and_a_player_has_a_lifetime() {
    let sandbox = sandbox();
    sandbox.write("drop.bas", "10 PRINT \"D\"");
    let scores = sandbox.run(&["compare", "tetris", "drop.bas", "player-tetris", "--json"]).exits(0).json();
    let each = |pointer| [0, 1, 2].map(|player| scores[player].pointer(pointer).unwrap().as_f64().unwrap());
    let ([worst, fair, none], [short, longer, longest]) = (each("/mean_loss"), each("/survival/mean"));
    assert!(worst > fair && fair > none && none == 0.0, "{worst} {fair} {none}");
    assert!(short < longer && longer < longest, "{short} {longer} {longest}");
    let made = &scores[0]["mistakes"][0];
    assert!(made["loss"].as_f64().unwrap() > 0.0 && made["rank"].as_u64().unwrap() > 1, "{made}");
}

#[test]
fn the_native_tetris_player_can_have_another_evaluator() {
    let best = |options: &[&str]| {
        let mut mistakes = score("tetris", "10 END", options)["mistakes"].take();
        mistakes.as_array_mut().unwrap().iter_mut().map(|made| made["best"].take()).collect::<Vec<_>>()
    };
    assert_ne!(best(&[]), best(&["--evaluator", "el-tetris"]));
}

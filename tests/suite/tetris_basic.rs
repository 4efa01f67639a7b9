//! Tetris from BASIC: the keywords, the game, and the plain player under `compare`.

use locobas_tests::{Image, Run, Sandbox};

use crate::sandbox;
use crate::tetris::{DELLACHERIE, build_library, example_source};

/// Prints the keys of a move on the rows `r%()`.
const SHOW_PLAN: &str = "900 FOR k=1 TO n:|AI.STEP,k,@s$:PRINT s$;:NEXT:PRINT:RETURN\n";

/// Prints the nine elements of `f()`.
const SHOW_NINE: &str = "950 FOR k=0 TO 8:PRINT STR$(f(k));:NEXT:PRINT:RETURN\n";

fn run(sandbox: &Sandbox, listing: &str, options: &[&str]) -> Run {
    sandbox.run_listing(
        &format!("5 MODE 2:DIM r%(19),f(8),w(8)\n{listing}\n890 END\n{SHOW_PLAN}{SHOW_NINE}"),
        options,
    )
}

#[test]
fn a_move_is_planned_and_explained() {
    let listing = "10 r%(0)=&X1111110000:|TETRIS.MOVE,@r%(0),20,\"I\",\"t\",@n:GOSUB 900\n\
        20 |TETRIS.WHY,@f(0),@w(0):GOSUB 950:PRINT w(0)\n\
        30 |TETRIS.MOVE,@r%(0),1,\"O\",\"\",@n:PRINT n";
    assert_eq!(run(&sandbox(), listing, &[]).exits(0).stdout, "LLLD\n 0 4 40 10 0 0 0 0 1\n-2.18 \n-1 \n");
}

#[test]
fn the_runners_up_are_ranked_and_a_network_gives_their_risks() {
    let listing = "10 r%(0)=&X1111110000:|TETRIS.SEARCH,\"one\":GOSUB 100:|TETRIS.WHY,@f(0),@w(0),@t:PRINT t=v(1)\n\
        20 |TETRIS.EVALUATOR,\"net\":GOSUB 100:END\n\
        100 |TETRIS.MOVE,@r%(0),10,\"I\",\"\",@n:FOR k=5 TO 1 STEP -1:|TETRIS.RANKED,k,@k$(k),@v(k),@p(k):NEXT\n\
        110 PRINT k$(1)<>k$(2);v(1)>v(2);k$(5)>\"\";p(1)>0;p(1)<p(2):RETURN";
    assert_eq!(run(&sandbox(), listing, &[]).exits(0).stdout, "-1 -1 -1  0  0 \n-1 \n-1 -1  0 -1 -1 \n");
}

#[test]
fn a_board_has_its_features() {
    let listing = "10 r%(0)=879:r%(1)=989:r%(2)=923:r%(3)=9:|TETRIS.FEATURES,@r%(0),10,@f(0):GOSUB 950";
    assert_eq!(run(&sandbox(), listing, &[]).exits(0).stdout, " 0 0 28 16 3 5 5 2 5\n");
}

#[test]
fn the_search_decides_how_many_placements_are_scored() {
    let listing = "10 |TETRIS.SEARCH,\"one\":GOSUB 100:|TETRIS.SEARCH,\"TWO\":GOSUB 100\n\
        20 |TETRIS.SEARCH,\"two\",4:GOSUB 100:|TETRIS.SEARCH,\"expect\":GOSUB 100:END\n\
        100 |TETRIS.MOVE,@r%(0),20,\"T\",\"L\",@n:|AI.STATS,@e,@t:PRINT e;:RETURN";
    run(&sandbox(), listing, &[]).exits(0).prints(" 34  1190  170  520 ");
}

#[test]
fn weights_from_basic_change_the_move() {
    let listing = "10 w(0)=1:|TETRIS.WEIGHTS,@w(0),1:|TETRIS.MOVE,@r%(0),20,\"I\",\"\",@n:GOSUB 900\n\
        20 |TETRIS.CHOSEN,@s$:PRINT s$:|TETRIS.EVALUATOR,\"DT10\":|TETRIS.MOVE,@r%(0),20,\"I\",\"\",@n:GOSUB 900";
    assert_eq!(run(&sandbox(), listing, &[]).exits(0).stdout, "ULLLD\ncustom\nLLLD\n");
}

#[test]
fn bad_arguments_are_basic_errors_with_a_cause() {
    for (statement, cause) in [
        ("|TETRIS.MOVE,@r%(0),21,\"I\",\"\",@n", "needs 21 elements"),
        ("|TETRIS.MOVE,@r%(0),0,\"I\",\"\",@n", "the height"),
        ("|TETRIS.MOVE,@r%(0),20,\"X\",\"\",@n", "a piece is one of"),
        ("r%(2)=1024:|TETRIS.FEATURES,@r%(0),20,@f(0)", "row 2 is 1024"),
        ("|TETRIS.FEATURES,@r%(0),20,@f(1)", "needs 9 elements"),
        ("|TETRIS.WEIGHTS,@w(0),10", "the count"),
        ("w(1)=1e30:|TETRIS.WEIGHTS,@w(0),9", "eroded_cells"),
        ("|TETRIS.SEARCH,\"three\"", "one, two or expect"),
        ("|TETRIS.WHY,@f(0)", "no move"),
    ] {
        run(&sandbox(), &format!("10 {statement}"), &[])
            .exits(1)
            .prints("Improper argument")
            .complains(cause);
    }
}

#[test]
fn only_the_command_line_loads_evaluators() {
    let sandbox = sandbox();
    build_library(sandbox.write("pierre.toml", DELLACHERIE), "example", &example_source());
    for name in ["./example.so", "example.so", "example", "pierre.toml"] {
        run(&sandbox, &format!("10 |TETRIS.EVALUATOR,\"{name}\""), &[])
            .exits(1)
            .complains("no evaluator is called");
    }
    let listing =
        "10 FOR k=1 TO 12:|TETRIS.EVALUATORS,k,@s$:PRINT s$;\" \";:NEXT:|TETRIS.CHOSEN,@s$:PRINT \"=\";s$";
    let run = run(&sandbox, listing, &["--evaluators", ".", "--evaluator", "example.so"]).exits(0);
    run.prints("dellacherie el-tetris bcts dt10 dt20").prints("example pierre  ").prints("=example");
}

/// The game's screen after so many seconds of these keys.
fn screen_of_game(sandbox: &Sandbox, keys: &str, seconds: &str) -> Vec<String> {
    let options = ["--disc", ".", "--keys", keys, "--max-time", seconds, "--report", "r.json"];
    sandbox.run(&[&["run", "tetris", "--headless"], &options[..]].concat()).exits(4);
    serde_json::from_value(sandbox.json("r.json")["screen"].take()).unwrap()
}

/// The number under a caption of the left panel.
fn figure(screen: &[String], caption: &str) -> u32 {
    let row = screen.iter().position(|row| row.trim_start().starts_with(caption)).unwrap();
    screen[row + 1].chars().take(9).collect::<String>().trim().parse().unwrap()
}

#[test]
fn the_ai_takes_over_the_game_and_clears_lines() {
    let screen = screen_of_game(&sandbox(), " 9a", "10");
    assert!(screen[0].contains("PLAYER AI") && screen[2].contains("two"), "{screen:#?}");
    assert!(figure(&screen, "LINES") >= 20 && figure(&screen, "LEVEL") >= 3, "{screen:#?}");
}

#[test]
fn the_menu_chooses_the_evaluator_and_the_search() {
    let screen = screen_of_game(&sandbox(), r"\xF0\xF2a", "2");
    assert!(screen[1].contains("bcts") && screen[2].contains("one"), "{screen:#?}");
}

/// The right-hand panel, soon after the AI has been started with this evaluator.
fn panel(sandbox: &Sandbox, evaluator: &str) -> Vec<String> {
    let options = ["--evaluator", evaluator, "--keys", "1a", "--max-time", "3", "--report", "r.json"];
    sandbox.run(&[&["run", "tetris", "--headless"], &options[..]].concat()).exits(4);
    let screen: Vec<String> = serde_json::from_value(sandbox.json("r.json")["screen"].take()).unwrap();
    screen.iter().map(|row| row.chars().skip(22).collect()).collect()
}

fn last_number(row: &str) -> f64 {
    row.split(' ')
        .rfind(|word| !word.is_empty())
        .and_then(|word| word.parse().ok())
        .unwrap_or_else(|| panic!("{row:?}"))
}

#[test]
fn the_panel_shows_the_runners_up_with_the_risk_of_each() {
    let panel = panel(&sandbox(), "net");
    assert!(panel[15].contains("RISK") && panel[20].starts_with("4 "), "{panel:#?}");
    let odds: Vec<_> = panel[17..21].iter().map(|row| last_number(row)).collect();
    assert!(odds.is_sorted_by(|better, worse| better >= worse) && odds[3] > 100.0, "{panel:#?}");
}

#[test]
fn the_panel_shows_the_total_of_a_library() {
    let sandbox = sandbox();
    let panel = panel(&sandbox, &build_library(&sandbox, "example", &example_source()));
    assert!(panel[15].starts_with("TOTAL") && last_number(&panel[15]) < 0.0, "{panel:#?}");
}

#[test]
fn the_well_looks_the_same_when_it_is_drawn_afresh() {
    let well = |last_keys: &str| {
        // The AI takes a step between any two keys, and X means nothing to the game.
        let (sandbox, keys) = (sandbox(), format!("9a{}a{last_keys}", "x".repeat(1000)));
        let options = ["--keys", &keys, "--max-time", "30", "--screenshot", "s.png", "--report", "r.json"];
        sandbox.run(&[&["run", "tetris", "--headless"], &options[..]].concat()).exits(4);
        let screen: Vec<String> = serde_json::from_value(sandbox.json("r.json")["screen"].take()).unwrap();
        assert!(figure(&screen, "LINES") > 5, "{screen:#?}");
        let image = Image::from_png(&sandbox.read("s.png"));
        image.pixels.chunks(image.width).flat_map(|row| row[160..320].to_vec()).collect::<Vec<_>>()
    };
    assert!(well("p") == well("m p"));
}

#[test]
fn a_pause_stops_the_game() {
    let screen = screen_of_game(&sandbox(), "9ap", "10");
    assert!(screen.concat().contains("PAUSED") && figure(&screen, "SCORE") == 0, "{screen:#?}");
}

#[test]
fn a_lost_game_saves_its_high_score() {
    let sandbox = sandbox();
    let lost = screen_of_game(&sandbox, &" ".repeat(30), "10");
    assert!(lost.concat().contains("GAME OVER") && figure(&lost, "SCORE") > 0, "{lost:#?}");
    assert_eq!(figure(&screen_of_game(&sandbox, " ", "2"), "BEST"), figure(&lost, "SCORE"));
}

#[test]
fn compare_judges_players_by_where_the_piece_lands() {
    let sandbox = sandbox();
    let reads = "10 LINE INPUT r$:LINE INPUT p$:LINE INPUT n$\n";
    sandbox.write("drop.bas", format!("{reads}20 PRINT \"D\""));
    sandbox.write("spin.bas", format!("{reads}20 PRINT \"uuuu l r d\""));
    sandbox.write("wall.bas", format!("{reads}20 PRINT \"LLLLD\""));
    let players = ["player-tetris", "drop.bas", "spin.bas", "wall.bas"];
    let scores = sandbox.run(&[&["compare", "tetris", "--json"], &players[..]].concat()).exits(0).json();
    let column = |name: &str| [0, 1, 2, 3, 4].map(|player| scores[player][name].as_u64().unwrap());
    let [simple, drop, spin, wall, native] = column("optimal");
    assert!(simple > 30 && (1..simple).contains(&drop), "{simple} {drop}");
    assert_eq!((spin, wall, native), (drop, 0, 100));
    assert_eq!(column("illegal"), [0, 0, 0, 100, 0]);
}

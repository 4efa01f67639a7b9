//! The built-in programs that call the puzzle solvers, played through their keys.

use locobas_tests::Run;

use crate::sandbox;

/// Plays a program that the keys must bring to its end.
fn play(program: &str, keys: &str) -> Run {
    sandbox().run(&["run", program, "--headless", "--keys", keys, "--max-time", "600"]).exits(0)
}

#[test]
fn the_puzzle_is_played_hinted_and_solved() {
    // Cursor down slides nothing into the top left corner, and cursor up slides tile 2.
    let run = play("puzzle", r"\xF1\xF0hsq");
    run.prints("Slide tile 1. Moves to go: 7").prints("Solved in 8 moves");
    assert_eq!(play("puzzle", "nsfsq").prints("THE 15-PUZZLE").stdout.matches("Solved in").count(), 2);
}

#[test]
fn the_maze_is_searched_walked_and_solved() {
    let run = play("maze", r"12345\xF0\xF1hsnsq").prints("Moves to go: 55").prints("Out in 56 moves");
    for method in ["bfs:", "astar:", "idastar:"] {
        let (_, after) = run.stdout.split_once(method).unwrap();
        assert!(after.split_once("tried,").unwrap().1.starts_with(" 56 moves"), "{method}");
    }
    assert_eq!(run.stdout.matches("Out in").count(), 2);
}

#[test]
fn the_blocks_are_moved_hinted_and_solved() {
    let run = play("blocks", "cahsnsq").prints("REMOVE C: a precondition fails").prints("HOLD(A)");
    let run = run.prints("PUT A ON TABLE. Moves to go: 3").prints("Built in 3 moves");
    assert_eq!(run.stdout.matches("Built in").count(), 2);
}

#[test]
fn the_duel_marks_the_win_that_1986_lets_go() {
    let run = play("tictactoe-duel", " 279468n");
    run.prints("Native: 1  as good").prints("Native: 6  BETTER!").prints("A draw.");
}

#[test]
fn keys_that_mean_nothing_are_ignored() {
    // The codes in between are the function keys, which type digits.
    let stray: String = (0..0x80)
        .chain(0xA0..0xEF_u8)
        .filter(|code| !code.is_ascii_alphanumeric() && *code != b' ')
        .map(|code| format!("\\x{code:02X}"))
        .collect();
    for program in ["puzzle", "maze", "blocks"] {
        play(program, &format!("{stray}q"));
    }
    play("tictactoe-duel", &format!("{stray} {stray}279468{stray}n")).prints("A draw.");
}

#[test]
fn the_duel_thinks_with_the_lines_of_1986() {
    let thinking = |name| {
        let number = |line: &str| line.split(' ').next().unwrap().parse::<u16>().unwrap();
        let lines = locobas_programs::find(name).unwrap().text.lines();
        lines.filter(|line| matches!(number(line), 220..=420 | 500..=670)).collect::<Vec<_>>()
    };
    assert_eq!(thinking("tictactoe-duel"), thinking("tictactoe"));
}

#[test]
fn the_problems_stated_in_basic_are_solved() {
    play("jugs", "").prints("6 Big into small 4 3").prints(" 6 steps");
    play("river", "").prints("7 Take the goat").prints("7 crossings");
    play("route", "").prints("bfs      135").prints("ucs      106").prints("astar    106         9  AEHJLM");
}

#[test]
fn nim_punishes_a_mistake_and_loses_to_perfect_play() {
    play("nim", r"4,1\r3,5\r1,3\r")
        .prints("The rows are 1, 2 and 3.")
        .prints("I can force a win.")
        .prints("I win.");
    // The computer takes one match from the first row that has any, since all its moves lose.
    play("nim", r"1,2\r3,1\r3,1\r3,1\r3,1\r3,1\r").prints("You win!");
}

#[test]
fn connect4_is_played_to_its_end() {
    let run = play("connect4", "44h5321177q");
    run.prints("Try column").prints("I can force a win.").prints("I win.");
}

#[test]
fn the_manuals_problems_and_games_print_what_it_says() {
    let manual = include_str!("../../docs/own-problems.md");
    let examples: Vec<_> = manual.split("```basic\n").skip(1).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        let [listing, _, output] = example.split("```").take(3).collect::<Vec<_>>()[..] else {
            panic!("{example}")
        };
        let run = sandbox().run_listing(listing, &[]).exits(0);
        assert_eq!(run.stdout.trim_end(), output.strip_prefix("text\n").unwrap().trim_end());
    }
}

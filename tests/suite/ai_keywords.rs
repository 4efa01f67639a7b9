//! The keywords of the native AI, called from BASIC.

use locobas_basic::Stop;
use locobas_machine::disc::MemoryDisc;
use locobas_tests::Run;

use crate::sandbox;

const HARD: &str = "\"EDF7BC95602148A3\",\"0123456789ABCDEF\"";

/// Runs statements as lines 10, 20 and so on.
pub(crate) fn run(statements: &[&str], options: &[&str]) -> Run {
    let listing: String = (1..).zip(statements).map(|(line, text)| format!("{line}0 {text}\n")).collect();
    sandbox().run_listing(&listing, options)
}

#[track_caller]
pub(crate) fn prints(statements: &[&str], expected: &str) {
    let output = run(statements, &["--max-time", "60"]).exits(0).stdout;
    assert_eq!(output.split_whitespace().collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn tictactoe_moves_and_rates() {
    prints(
        &[
            r#"|ttt.move,"XX.OO....",@s%,@v:|TTT.RATE,"XX.OO....",9,@r:|TTT.MOVE,"XXXOO....",@o:PRINT s%;v;r;o"#,
        ],
        "3 1 -1 0",
    );
}

#[test]
fn a_solution_is_read_step_by_step() {
    prints(
        &[
            r#"|PUZZLE.SOLVE,"083264175","123804765",@n:FOR k=1 TO n:|AI.STEP,k,@s$:PRINT s$;:NEXT"#,
            r#"|AI.STATE,0,@a$:|AI.STATE,n,@b$:|AI.VISITED,2,@c$:PRINT " ";a$;" ";b$;" ";c$"#,
            r#"|AI.STATS,@e,@m:PRINT e;m>0:|PUZZLE.SOLVE,"083264175","123456780",@n:PRINT n"#,
        ],
        "DDRUULDR 083264175 123804765 283064175 9 -1 -1",
    );
}

#[test]
fn randomize_repeats_a_shuffle() {
    prints(
        &[
            r#"g$="123456780":RANDOMIZE 5:|PUZZLE.SHUFFLE,g$,40,@a$:|PUZZLE.SHUFFLE,g$,40,@b$"#,
            "RANDOMIZE 5:|PUZZLE.SHUFFLE,g$,40,@c$:|PUZZLE.SOLVE,a$,g$,@n:PRINT a$=b$;a$=c$;n>0",
        ],
        "0 -1 -1",
    );
}

#[test]
fn a_maze_is_made_and_solved_in_part_of_an_array() {
    prints(
        &[
            "DIM r$(5):|MAZE.MAKE,@r$(2),5,3:FOR i=1 TO 5:PRINT r$(i):NEXT",
            r#"|AI.METHOD,"BFS":|MAZE.SOLVE,@r$(2),3,@n:|AI.STATE,n,@s$:PRINT n;s$"#,
        ],
        "##### #S.G# ##### 2 (4,2)",
    );
}

#[test]
fn blocks_are_planned_and_moved() {
    prints(
        &[
            r#"|BLOCKS.SOLVE,"CA B","CBA",@n:|AI.STEP,1,@s$:|AI.STATE,2,@t$:PRINT n;s$;"/";t$"#,
            r#"|BLOCKS.APPLY,"BA","REMOVE A",@h$:|BLOCKS.FACTS,h$,@f$:PRINT f$"#,
            r#"|BLOCKS.APPLY,h$,"REMOVE B",@e$:PRINT LEN(e$)"#,
        ],
        "3 PUT A ON TABLE/CB A ON(B,TABLE) CLEAR(B) HOLD(A) 0",
    );
}

#[test]
fn a_table_keeps_any_text() {
    prints(
        &[
            r#"o$=CHR$(13)+CHR$(255):|TABLE.ADD,"a",o$,"b":|TABLE.ADD,"b","x","c"#,
            r#"|TABLE.SOLVE,"a","c",@n:|AI.STEP,1,@s$:|TABLE.CLEAR:|TABLE.SOLVE,"a","c",@m:PRINT n;s$=o$;m"#,
        ],
        "2 -1 -1",
    );
}

#[test]
fn solving_pays_for_the_copy_of_the_table_that_it_causes() {
    prints(
        &[
            r#"FOR i=1 TO 4000:|TABLE.ADD,STR$(i),"x","y":NEXT"#,
            r#"t=TIME:FOR i=1 TO 300:|TABLE.SOLVE,"y","y",@n:NEXT:full=TIME-t:|TABLE.CLEAR"#,
            r#"t=TIME:FOR i=1 TO 300:|TABLE.SOLVE,"y","y",@n:NEXT:PRINT full-(TIME-t)>80"#,
        ],
        "-1",
    );
}

#[test]
fn a_bad_argument_is_trapped_and_its_cause_is_given() {
    for (statement, error, cause) in [
        (r#"|TTT.MOVE,"XXX......",@n"#, 5, "impossible"),
        (r#"|TTT.RATE,"X........",1,@n"#, 5, "is taken"),
        (r#"|PUZZLE.SOLVE,"113456780","123456780",@n"#, 5, "tile 1 is repeated"),
        (r#"|PUZZLE.SOLVE,"123456780","123456780",@n$"#, 13, "PUZZLE.SOLVE"),
        (r#"|PUZZLE.SOLVE,"123456780",@n"#, 5, "PUZZLE.SOLVE"),
        (r#"|PUZZLE.SHUFFLE,"123456780",-1,@a$"#, 5, "PUZZLE.SHUFFLE"),
        (r#"|TTT.RATE,"X........",1E+30,@n"#, 5, "from 1 to 9, not 1.0E30"),
        (r#"|AI.METHOD,"magic""#, 5, "not a search method"),
        ("|AI.STEP,1,@a$", 5, "nothing has been solved"),
        (r#"|BLOCKS.SOLVE,"AB","BA",@m:|AI.STEP,3,@a$"#, 5, "no step 3"),
        ("DIM r$(3):|MAZE.MAKE,@r$(1),9,9", 5, "MAZE.MAKE"),
        ("DIM r$(3):|MAZE.SOLVE,@r$(1),3,@n", 5, "empty"),
    ] {
        let run = run(&["n=7:ON ERROR GOTO 30", statement, "PRINT ERR;n:END"], &[]).exits(0).complains(cause);
        assert_eq!(run.stdout, format!(" {error}  7 \n"), "{statement}");
    }
}

#[test]
fn building_pattern_databases_fits_an_ordinary_time_limit() {
    prints(&[&format!("|PUZZLE.SOLVE,{HARD},@n:PRINT n;TIME<10*300")], "57 -1");
}

#[test]
fn the_time_limit_stops_a_search() {
    run(&[&format!("|AI.METHOD,\"idastar\":|PUZZLE.SOLVE,{HARD},@n")], &["--max-time", "0.2"]).exits(4);
}

#[test]
fn escape_cancels_a_search_and_leaves_the_variables_and_the_last_solution() {
    let mut basic = locobas::interpreter(Box::new(MemoryDisc::default()));
    basic.command(format!("|BLOCKS.SOLVE,\"AB\",\"BA\",@n:|PUZZLE.SOLVE,{HARD},@n").as_bytes());
    while basic.progress().is_none_or(|progress| progress.fraction.is_none()) {
        assert!(matches!(basic.run(u64::MAX), Stop::Paused));
    }
    assert_eq!(basic.progress().unwrap().label, "Building pattern databases");
    basic.machine_mut().keyboard.escape();
    assert!(matches!(basic.run(u64::MAX), Stop::Finished(_)));
    assert_eq!(basic.progress(), None);
    basic.machine_mut().take_transcript();
    basic.command(b"|AI.STEP,1,@s$:PRINT n;s$");
    while matches!(basic.run(u64::MAX), Stop::Paused) {}
    assert_eq!(basic.machine_mut().take_transcript(), b" 2 PUT B ON TABLE\n");
}

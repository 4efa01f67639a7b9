//! Problems and games that a listing describes, and Connect Four from BASIC.

use locobas_basic::{Interpreter, Listing, Stop};
use locobas_machine::disc::MemoryDisc;
use locobas_workbench::capture::state::State;

use crate::ai_keywords::{prints, run};

/// From 1 to 10, where adding 1 costs 1 and tripling costs 5.
const COUNTING: [&str; 4] = [
    r#"|SEARCH.START,"1""#,
    r#"|SEARCH.NEXT,@s$:x=VAL(s$):IF x=10 THEN |SEARCH.FOUND,@n:|AI.COST,@c:PRINT n;c:GOTO 60"#,
    r#"IF x<10 THEN |SEARCH.ADD,"+1",MID$(STR$(x+1),2):|SEARCH.ADD,"*3",MID$(STR$(3*x),2),5,MAX(0,10-3*x)/2"#,
    "GOTO 30",
];

/// Takes 1 to 3 of so many matches. It must be lines 20 to 50.
const NIM: [&str; 4] = [
    "|GAME.START,STR$(matches),limit",
    r#"|GAME.NEXT,@s$,@left:IF s$="" THEN |GAME.BEST,@m$,@v:|AI.STATS,@e,@t:GOTO 60"#,
    "x=VAL(s$):IF x=0 THEN |GAME.VALUE,-1:GOTO 30 ELSE IF left=0 THEN |GAME.VALUE,0:GOTO 30",
    "FOR k=1 TO MIN(3,x):|GAME.MOVE,STR$(k),STR$(x-k):NEXT:GOTO 30",
];

fn around<'a>(first: &'a str, middle: [&'a str; 4], last: &'a str) -> Vec<&'a str> {
    [&[first], &middle[..], &[last]].concat()
}

#[test]
fn each_method_searches_a_listings_own_problem() {
    let steps = "FOR k=1 TO n:|AI.STEP,k,@s$:PRINT s$;:NEXT:|AI.STATE,n,@s$:|AI.VISITED,1,@v$:PRINT \" \";s$;\" \";v$";
    for (method, expected) in [
        ("bfs", "3 11 *3*3+1 10 1"),
        ("ucs", "4 8 +1+1*3+1 10 1"),
        ("astar", "4 8 +1+1*3+1 10 1"),
        ("idastar", "4 8 +1+1*3+1 10 1"),
        ("best", "4 8 +1+1*3+1 10 1"),
    ] {
        prints(&around(&format!("|AI.METHOD,\"{method}\""), COUNTING, steps), expected);
    }
}

#[test]
fn a_search_with_no_goal_runs_out_of_states() {
    prints(
        &[
            r#"|SEARCH.START,"a":|SEARCH.NEXT,@s$:|SEARCH.ADD,"stay","a":|SEARCH.NEXT,@s$:|SEARCH.NEXT,@t$"#,
            r#"|AI.COST,@c:|AI.STATS,@e,@t:PRINT "[";s$;t$;"]";c;e"#,
        ],
        "[]-1 1",
    );
}

#[test]
fn a_table_has_costs_and_estimates() {
    prints(
        &[
            r#"|TABLE.ADD,"a","fly","c",9.5:|TABLE.ADD,"a","walk","b",2:|TABLE.ADD,"b","walk","c",2.5"#,
            r#"|TABLE.ESTIMATE,"b",2:FOR k=1 TO 4:READ m$:|AI.METHOD,m$:|TABLE.SOLVE,"a","c",@n"#,
            "|AI.COST,@c:PRINT n;c:NEXT:DATA bfs,greedy,ucs,astar",
        ],
        "1 9.5 1 9.5 2 4.5 2 4.5",
    );
}

#[test]
fn each_method_wins_at_nim() {
    for (method, limit, expected) in [("minimax", 10, "2 1 600"), ("alphabeta", 10, "2 1 329")] {
        let setup = format!("|GAME.METHOD,\"{method}\":matches=10:limit={limit}");
        prints(&around(&setup, NIM, "PRINT m$;v;e"), expected);
    }
    prints(&around(r#"|GAME.METHOD,"mcts":matches=7:limit=200"#, NIM, "PRINT m$;v"), "3 1");
    let why = r#"FOR k=1 TO 4:|GAME.WHY,k,@m$,@k$,@v,@e:PRINT "[";m$;"]";k$;v;e:NEXT"#;
    prints(
        &around(r#"|GAME.METHOD,"minimax":matches=5:limit=9"#, NIM, why),
        "[ 1]exact 1 15 [ 2]exact-1 8 [ 3]exact-1 4 []not searched 0 0",
    );
    prints(&around("matches=5:limit=9", NIM, "|GAME.WHY,2,@m$,@k$,@v:PRINT k$"), "at most");
}

#[test]
fn a_call_out_of_order_is_trapped_and_explained() {
    const SEARCH: &str = r#"|SEARCH.START,"a":|SEARCH.NEXT,@s$:"#;
    const GAME: &str = r#"|GAME.START,"a",1:|GAME.NEXT,@s$,@l:"#;
    for (before, statement, cause) in [
        ("", "|SEARCH.NEXT,@s$", "call |SEARCH.START first"),
        ("", r#"|SEARCH.START,"""#, "must not be empty"),
        ("", r#"|SEARCH.START,"a":|SEARCH.ADD,"x","b""#, "call |SEARCH.NEXT first"),
        ("", r#"|TABLE.ADD,"a","x","b",-2"#, "a cost must not be negative, and this is -2"),
        ("", "|AI.COST,@c", "nothing has been solved"),
        (SEARCH, r#"|SEARCH.ADD,"x","b",-1"#, "a cost must not be negative"),
        (SEARCH, "|SEARCH.NEXT,@s$:|SEARCH.FOUND,@n", "no state is left"),
        (SEARCH, "|SEARCH.FOUND,@n:|SEARCH.NEXT,@s$", "no search is in progress"),
        ("", "|GAME.VALUE,1", "call |GAME.START first"),
        ("", r#"|GAME.START,"a",0"#, "the depth must be from 1"),
        ("", r#"|GAME.METHOD,"bfs""#, "not a game search"),
        ("", r#"|GAME.START,"a",1:|GAME.MOVE,"x","b""#, "call |GAME.NEXT first"),
        (GAME, "|GAME.BEST,@m$,@v", "the search is not over"),
        (GAME, "|GAME.NEXT,@s$,@l", "state \"a\" got neither a |GAME.MOVE nor a |GAME.VALUE"),
        (GAME, r#"|GAME.MOVE,"x","b":|GAME.VALUE,1"#, "cannot have a value too"),
        (GAME, r#"|GAME.MOVE,"x","b":|GAME.NEXT,@s$,@l:|GAME.MOVE,"y","c""#, "state \"b\": no depth is left"),
        (GAME, "|GAME.VALUE,1:|GAME.NEXT,@s$,@l:|GAME.VALUE,1", "the search is over"),
        ("", r#"|C4.MOVE,"4444444",2,@c"#, "column 4 is full"),
    ] {
        let ran =
            run(&["ON ERROR GOTO 40", &format!("{before}{statement}"), "END", "PRINT ERR;ERL:END"], &[]);
        ran.exits(0).prints(" 5  20").complains(cause);
    }
}

#[test]
fn an_endless_problem_is_memory_full_and_the_next_search_works() {
    let ran = run(
        &[
            r#"ON ERROR GOTO 40:|AI.METHOD,"bfs":|SEARCH.START,"start":pad$=SPACE$(200)"#,
            "|SEARCH.NEXT,@s$:FOR k=1 TO 20:n=n+1:|SEARCH.ADD,pad$,pad$+STR$(n):NEXT",
            "GOTO 20",
            r#"|SEARCH.START,"a":|SEARCH.NEXT,@s$:|SEARCH.FOUND,@n:PRINT ERR;n:END"#,
        ],
        &[],
    );
    ran.exits(0).prints(" 7  0").complains("memory limit of 64 MB");
}

#[test]
fn connect4_is_searched_to_a_depth_or_solved() {
    prints(
        &[
            r#"|C4.MOVE,"4455",0,@c,@v:PRINT c;v:|C4.MOVE,"4455",3,@c,@v:PRINT c;v"#,
            r#"|C4.MOVE,"-",6,@c,@v:|AI.STATS,@e,@t:PRINT c;ABS(v)<0.5;e>100"#,
            r#"|C4.MOVE,"1212121",4,@c%,@v%:PRINT c%;v%"#,
        ],
        "3 18 3 18 4 -1 -1 0 -18",
    );
    run(&[r#"|C4.MOVE,"",0,@c"#], &["--max-time", "0.05"]).exits(4);
}

#[test]
fn a_tictactoe_move_has_stats_and_leaves_the_last_solution() {
    prints(
        &[
            r#"|PUZZLE.SOLVE,"083264175","123804765",@n:|TTT.MOVE,".........",@s"#,
            "|AI.STATS,@e,@t:|AI.STEP,1,@s$:|AI.COST,@c:PRINT e;t>0;s$;c",
        ],
        "5478 -1 D 8",
    );
}

fn switched_on() -> Interpreter {
    locobas::interpreter(Box::new(MemoryDisc::default()))
}

fn finish(mut basic: Interpreter) -> Vec<u8> {
    while basic.run(u64::MAX) == Stop::Paused {}
    basic.machine_mut().take_transcript()
}

/// Programs that are stopped in the middle of a search, or between a search and its use.
fn interrupted() -> impl Iterator<Item = Interpreter> {
    let stats = "|AI.STATS,@e,@t:PRINT m$;v;e;t";
    let later = [
        r#"|PUZZLE.SOLVE,"083264175","123804765",@n:|AI.METHOD,"greedy":|TETRIS.EVALUATOR,"bcts""#,
        r#"|TABLE.ADD,"a","x","b",2:|TABLE.ADD,"a","y","c":|TABLE.ADD,"c","z","b",3:|TABLE.ESTIMATE,"b",5"#,
        "FOR i=1 TO 200:NEXT:|AI.STEP,3,@a$:|AI.STATE,3,@b$:|AI.VISITED,2,@c$:|AI.STATS,@e,@t",
        r#"|TABLE.SOLVE,"a","b",@n:|AI.COST,@c:|AI.VISITED,2,@d$:|TETRIS.CHOSEN,@e$:PRINT e$;a$;b$;c$;d$;e;t;c"#,
    ];
    let programs = [
        around("REM", COUNTING, stats),
        around(r#"|AI.METHOD,"idastar""#, COUNTING, stats),
        around("matches=9:limit=9", NIM, stats),
        around(r#"|GAME.METHOD,"mcts":matches=9:limit=30"#, NIM, stats),
        later.to_vec(),
    ];
    programs.into_iter().map(|statements| {
        let text: String = (1..).zip(statements).map(|(line, text)| format!("{line}0 {text}\n")).collect();
        let mut basic = switched_on();
        basic.load(&Listing::read(text.as_bytes()).unwrap().program).unwrap();
        basic.command(b"RUN");
        assert_eq!(basic.run(80_000), Stop::Paused);
        basic
    })
}

#[test]
fn a_snapshot_and_a_saved_state_carry_on_as_the_original_does() {
    for mut basic in interrupted() {
        let file = State::of(&mut basic).to_bytes().unwrap();
        let (snapshot, mut restored) = (basic.clone(), switched_on());
        State::from_bytes(&file).unwrap().restore(&mut restored).unwrap();
        let printed = finish(basic);
        assert!(printed.ends_with(b" \n"), "{}", String::from_utf8_lossy(&printed));
        assert_eq!([finish(snapshot), finish(restored)], [printed.clone(), printed]);
    }
}

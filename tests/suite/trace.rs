//! `--trace` and `--profile`.

use locobas_tests::Running;

use crate::sandbox;

const SPEEDS: [&str; 3] = ["1", "7", "max"];

/// The line, the count, the CPC seconds and the seconds of waiting in each row of a profile.
fn profile(listing: &str, options: &[&str]) -> Vec<(String, u64, f64, f64)> {
    let run = sandbox().run_listing(listing, &[&["--profile"], options].concat());
    let row = |row: &str| {
        let cells: Vec<_> = row.split_whitespace().collect();
        (cells[0].into(), cells[1].parse().unwrap(), cells[2].parse().unwrap(), cells[4].parse().unwrap())
    };
    run.stderr.lines().skip(1).take_while(|row| !row.starts_with("locobas")).map(row).collect()
}

#[test]
fn a_trace_has_every_statement_and_every_kind_of_assignment() {
    let listing = "10 DEF FNd(x)=2*x:a=FNd(2):a=4:DIM m%(2,2,2)
20 FOR i=1 TO 1:m%(i,2,0)=7.6:v(i)=a:NEXT
30 READ s$,t$(3):DATA hi,ho
40 IF a=5 THEN 10 ELSE MID$(s$,2)=CHR$(27):INPUT n:PRINT @n>0";
    let expected = "[10] DEF FNd(x)=2*x
[10] a=FNd(2)
    a = 4
[10] a=4
    a = 4
[10] DIM m%(2,2,2)
[20] FOR i=1 TO 1
    i = 1
[20] m%(i,2,0)=7.6
    m%(1,2,0) = 8
[20] v(i)=a
    v(1) = 4
[20] NEXT
    i = 2
[30] READ s$,t$(3)
    s$ = \"hi\"
    t$(3) = \"ho\"
[30] DATA hi,ho
[40] IF a=5 THEN
[40] MID$(s$,2)=CHR$(27)
    s$ = \"h␛\"
[40] INPUT n
    n = 9
[40] PRINT @n>0
";
    for speed in SPEEDS {
        let run = sandbox().run_listing(listing, &["--trace", "--keys", r"9\r", "--speed", speed]).exits(0);
        assert_eq!((&run.stderr[..], &run.stdout[..]), (expected, "? 9\n-1 \n"));
    }
}

#[test]
fn a_statement_that_fails_assigns_nothing() {
    let listing = "10 ON ERROR GOTO 30:DEF FNr(x)=SQR(x)\n20 a=FNr(-1):b%=1E9:END\n30 RESUME NEXT";
    let run =
        sandbox().run_listing(listing, &["--trace"]).exits(0).complains("[20] b%=1E+09\n[30] RESUME NEXT");
    assert!(!run.stderr.contains(" = "), "{run:?}");
}

#[test]
fn a_trace_whose_reader_has_gone_ends_the_run() {
    let sandbox = sandbox();
    let mut command =
        sandbox.write("p.bas", "10 GOTO 10").command(&["run", "p.bas", "--headless", "--trace"]);
    let mut locobas = Running(command.spawn().unwrap());
    drop(locobas.0.stderr.take());
    assert_eq!(locobas.exit_code(), Some(0));
}

#[test]
fn a_profile_is_the_same_at_every_speed_and_adds_up_to_the_run() {
    let listing = "10 FOR i=1 TO 50\n20 x=SIN(i):IF i>40 THEN GOSUB 50\n30 NEXT:END\n40 PRINT\n50 RETURN";
    let [rows, fast, fastest] = SPEEDS.map(|speed| profile(listing, &["--speed", speed]));
    assert_eq!((&rows, &rows), (&fast, &fastest));
    let counts: Vec<_> = rows.iter().map(|row| (&row.0[..], row.1)).collect();
    assert_eq!(counts, [("10", 1), ("20", 50), ("30", 50), ("50", 10), ("total", 111)]);
    let (sandbox, total) = (sandbox(), rows[4].2);
    sandbox.run_listing(listing, &["--report", "r.json"]);
    let seconds = sandbox.json("r.json")["seconds"].as_f64().unwrap();
    assert!(rows[1].2 > 0.8 * total && (0.95 * seconds..=seconds).contains(&total), "{rows:?} {seconds}");
}

#[test]
fn a_profile_counts_a_sound_that_waits_once_and_survives_the_time_limit() {
    let listing = "10 FOR i=1 TO 9\n20 IF i THEN SOUND 1,99,50\n30 NEXT\n40 GOTO 40";
    let rows = profile(listing, &["--max-time", "5"]);
    assert!(rows[1].1 == 9 && (1.8..2.1).contains(&rows[1].3) && rows[3].2 > 2.5, "{rows:?}");
}

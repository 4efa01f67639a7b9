//! What full speed remembers or leaves out must not show. Each listing goes round more than once, since the
//! fast paths are taken only by code that has run before.

use crate::sandbox;

fn prints_at_both_speeds(listing: &str, expected: &str) {
    for speed in ["1", "max"] {
        let run = sandbox().run_listing(listing, &["--speed", speed]).exits(0);
        assert_eq!(run.stdout.trim_end(), expected, "at speed {speed}");
    }
}

#[test]
fn an_item_of_data_is_read_afresh_as_another_type() {
    prints_at_both_speeds(
        "10 FOR k=1 TO 2:RESTORE:READ a:RESTORE:READ a%(k):RESTORE:READ a$:PRINT a;a%(k);a$;:NEXT\n20 DATA 2.50",
        " 2.5  3 2.50 2.5  3 2.50",
    );
}

#[test]
fn an_item_of_data_is_read_afresh_after_a_poke() {
    prints_at_both_speeds(
        "10 DATA 1\n20 FOR k=1 TO 4:RESTORE:READ a:PRINT a;:IF k=2 THEN POKE &176,55\n30 NEXT",
        " 1  1  7  7",
    );
}

#[test]
fn a_read_that_fails_part_way_leaves_the_pointer_alone() {
    prints_at_both_speeds(
        "10 ON ERROR GOTO 40:DATA 1,2,x\n\
         20 FOR k=1 TO 2:RESTORE:READ a:READ b,c:READ d$:PRINT a;b;d$;:NEXT:END\n\
         40 RESUME NEXT",
        " 1  2 2 1  2 2",
    );
}

#[test]
fn a_byte_that_is_out_of_range_has_its_error() {
    let uses = [
        ("a$=MID$(\"abc\",x,1)", "5 5 0 0 5 6"),
        ("a=INSTR(x,\"abc\",\"b\")", "5 5 0 0 5 6"),
        ("a$=MID$(\"abc\",1,x)", "5 0 0 0 5 6"),
        ("a$=LEFT$(\"abc\",x)", "5 0 0 0 5 6"),
        ("a$=RIGHT$(\"abc\",x)", "5 0 0 0 5 6"),
        ("a$=CHR$(x)", "5 0 0 0 5 6"),
        ("ON x GOTO 30", "5 0 0 0 5 6"),
    ];
    for (statement, errors) in uses {
        let listing = format!(
            "10 ON ERROR GOTO 40:DATA -1,0.4,0.5,255.4,255.5,40000\n\
             20 FOR k=1 TO 6:READ x:e=0:{statement}\n\
             30 PRINT STR$(e);:NEXT:END\n\
             40 e=ERR:RESUME 30"
        );
        prints_at_both_speeds(&listing, &format!(" {errors}"));
    }
}

#[test]
fn strings_compare_by_their_first_difference_and_then_by_length() {
    prints_at_both_speeds(
        "10 FOR k=1 TO 7:READ a$,b$:PRINT STR$((a$<b$)-(a$>b$));:NEXT\n\
         20 DATA a,b, b,a, a,a, a,ab, ab,aa, ,a, b,ab",
        "-1 1 0-1 1-1 1",
    );
}

#[test]
fn tron_shows_the_line_that_an_open_loop_or_subroutine_goes_back_to() {
    for (listing, trace) in [
        ("10 FOR i=1 TO 2\n20 TRON\n30 NEXT", "[30][20][30]"),
        ("10 FOR i=1 TO 3:\n20 IF i=2 THEN TRON\n30 NEXT", "[30][20][30]"),
        ("10 FOR i=1 TO 2:TRON\n20 NEXT", "[20][20]"),
        ("10 GOSUB 30\n20 END\n30 TRON:RETURN", "[20]"),
        ("10 ON 1 GOSUB 30\n20 END\n30 TRON:RETURN", "[20]"),
        ("10 WHILE i<2\n20 i=i+1:TRON\n30 WEND", "[30][20][30]"),
    ] {
        prints_at_both_speeds(listing, trace);
    }
}

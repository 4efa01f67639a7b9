//! Programs that try to break the interpreter end quickly, with the CPC's error or at the time limit.

use crate::sandbox;

const SPEEDS: [&str; 2] = ["1", "max"];

#[track_caller]
fn fails_with(listing: &str, message: &str) {
    for speed in SPEEDS {
        sandbox().run_listing(listing, &["--speed", speed, "--max-time", "600"]).exits(1).prints(message);
    }
}

#[test]
fn endless_recursion_is_memory_full() {
    fails_with("10 GOSUB 10", "Memory full in 10");
    fails_with("10 DEF FNa(x)=FNa(x)+1\n20 PRINT FNa(1)", "Memory full in 20");
    fails_with("10 DEF FNa$=FNb$:DEF FNb$=FNa$\n20 PRINT FNa$", "Memory full in 20");
}

#[test]
fn huge_arrays_are_refused() {
    fails_with("10 DIM a(32767,32767,32767)", "Subscript out of range in 10");
    fails_with("10 DIM a%(32766)", "Memory full in 10");
}

#[test]
fn deep_brackets_work() {
    let listing = format!("10 PRINT {}7{}", "(".repeat(120), ")".repeat(120));
    sandbox().run_listing(&listing, &[]).exits(0).prints(" 7");
}

#[test]
fn the_time_limit_ends_one_endless_statement() {
    let mut doubling = String::from("1 DEF FNa0=1\n");
    for level in 1..=40 {
        let call = format!("FNa{}", level - 1);
        doubling += &format!("{} DEF FNa{level}={call}+{call}\n", level + 1);
    }
    doubling += "100 PRINT FNa40";
    for listing in [&doubling, "10 WAIT &F600,0", "10 GOTO 10", "10 WHILE 1:WEND", "10 SOUND 65,1:GOTO 10"] {
        for speed in SPEEDS {
            sandbox().run_listing(listing, &["--speed", speed, "--max-time", "0.3"]).exits(4);
        }
    }
}

#[test]
fn a_loop_of_disc_requests_uses_up_its_time() {
    for request in ["SAVE \"a\"", "OPENOUT \"a\":PRINT#9:CLOSEOUT", "|ERA,\"a\"", "LOAD \"none\""] {
        let listing = format!("10 ON ERROR GOTO 30\n20 {request}:PRINT \"*\":GOTO 20\n30 RESUME NEXT");
        let run = sandbox().run_listing(&listing, &["--max-time", "2"]).exits(4);
        assert!((1..=10).contains(&run.stdout.matches('*').count()), "{run:?}");
    }
}

#[test]
fn a_held_sound_queue_waits_out_the_longest_limit() {
    sandbox().run_listing("10 SOUND 65,1:GOTO 10", &["--max-time", "1000000000"]).exits(4);
}

#[test]
fn a_program_that_pokes_itself_runs_what_it_wrote() {
    let listing = "10 PRINT 1;:IF n THEN END\n20 n=1:POKE &176,&10:GOTO 10";
    for speed in SPEEDS {
        sandbox().run_listing(listing, &["--speed", speed]).exits(0).prints(" 1  2");
    }
}

#[test]
fn a_call_into_empty_memory_says_so() {
    sandbox().run_listing("10 CALL 30000", &["--max-time", "5"]).complains("no machine code at &7530");
}

#[test]
fn extreme_lines_and_fills_end() {
    let listing =
        "10 MODE 2:ORIGIN -32768,32767:DRAW 32767,-32768:DRAWR 32767,32767:ORIGIN 0,0:FILL 1:PRINT \"done\"";
    sandbox().run_listing(listing, &[]).exits(0).prints("done");
}

#[test]
fn escape_stops_runaway_code_that_has_spoilt_the_firmware() {
    // DEC E: INC C: LD (&003A),A, and then on through empty memory into the firmware's variables.
    crate::exercises::machine_code(&[0x1D, 0x0C, 0x32, 0x3A]);
}

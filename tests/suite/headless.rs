//! `run --headless`: endings, keys, the transcript and the files that a run writes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use locobas_tests::{Image, Run};
use serde_json::json;

use crate::sandbox;

/// Runs a listing, and gives its report too.
fn reported(listing: &str, options: &[&str]) -> (Run, serde_json::Value) {
    let sandbox = sandbox();
    let run = sandbox.run_listing(listing, &[&["--report", "r.json"], options].concat());
    (run, sandbox.json("r.json"))
}

fn seconds(report: &serde_json::Value) -> f64 {
    report["seconds"].as_f64().unwrap()
}

#[test]
fn each_ending_has_its_exit_code_and_its_word_in_the_report() {
    for (listing, code, ended, complaint) in [
        ("10 END", 0, "ready", ""),
        ("10 STOP", 0, "ready", ""),
        ("10 CALL 0", 0, "ready", ""),
        ("", 0, "ready", ""),
        ("10 ERROR 5", 1, "error", "Improper argument"),
        ("10 POKE &8000,201:CALL &8000", 0, "ready", ""),
        ("10 POKE &BB5B,&34:POKE &BB5C,&92:CALL &BB5A", 1, "error", "machine code"),
        ("10 INPUT a", 3, "input", "key"),
        ("10 CALL &BB18", 3, "input", "key"),
        ("10 GOTO 10", 4, "time", "--max-time"),
        ("10 WHILE INKEY$=\"\":WEND", 4, "time", "--max-time"),
    ] {
        let (run, report) = reported(listing, &["--max-time", "70"]);
        let run = run.exits(code).complains(complaint);
        assert_eq!(run.stderr.is_empty(), code == 0, "{run:?}");
        assert_eq!(report["ended"], ended, "{listing}");
    }
}

#[test]
fn an_error_gets_the_line_and_a_caret_on_standard_error() {
    let run = sandbox().run_listing("10 PRINT 1\n20 PRINT \"£\";)", &[]).exits(1);
    assert_eq!(run.stdout, " 1 \n£\nSyntax error in 20\n");
    let column = |mark| run.stderr.lines().find_map(|line| line.chars().position(|c| c == mark)).unwrap();
    assert_eq!(column('^'), column(')'), "{}", run.stderr);
}

#[test]
fn commands_replace_run_and_the_last_one_decides_the_exit() {
    let listing = "10 PRINT \"ran\"";
    let run = sandbox().run_listing(listing, &["--command", "ERROR 5", "--command", "PRINT 7"]).exits(0);
    assert_eq!(run.stdout, "Improper argument\n 7 \n");
    let (run, report) = reported(listing, &["--command", "RUN", "--command", "ERROR 5"]);
    run.exits(1).prints("ran");
    assert_eq!(report["error"], json!({"number": 5, "message": "Improper argument", "line": null}));
}

#[test]
fn keys_from_the_option_and_from_standard_input_arrive_alike() {
    let listing = "10 PRINT LEN(INKEY$);INKEY$:INPUT c$:INPUT d$:PRINT c$;d$";
    let sandbox = sandbox();
    let scripted = sandbox.run_listing(listing, &["--keys", r"-£\\\rz\x21\r"]).exits(0);
    assert_eq!(scripted.stdout, " 0 -\n? £\\\n? z!\n£\\z!\n");
    for input in ["-£\\\nz!\n", "\u{feff}-£\\\r\nz!\r\n"] {
        let piped = sandbox.run_with_input(&["run", "program.bas", "--headless"], input).exits(0);
        assert_eq!(piped.stdout, scripted.stdout);
    }
}

#[test]
fn standard_input_is_read_only_when_a_key_is_wanted() {
    let sandbox = sandbox();
    sandbox.write("ask.bas", "10 PRINT \"Name\":LINE INPUT a$:PRINT \"Hello \";a$");
    let mut child = sandbox.command(&["run", "ask.bas", "--headless"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "Name");
    input.write_all(b"Ada\n").unwrap();
    assert_eq!(lines.last().unwrap(), "Hello Ada");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_silent_standard_input_cannot_hold_a_run_past_its_time() {
    let sandbox = sandbox();
    for listing in ["10 INPUT a", "10 IF INKEY$=\"\" THEN 10"] {
        let mut command =
            sandbox.write("p.bas", listing).command(&["run", "p.bas", "--headless", "--max-time=0.2"]);
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let _open = child.stdin.take();
        Run::from(child.wait_with_output().unwrap()).exits(4);
    }
}

#[test]
fn polling_with_no_keys_ends_after_a_silent_minute() {
    let (run, report) = reported("10 WHILE INKEY$=\"\":WEND", &[]);
    run.exits(3).complains("key");
    assert!((60.0..62.0).contains(&seconds(&report)), "{report}");

    let printing = "10 EVERY 1500 GOSUB 30\n20 WHILE TIME<30000:a$=INKEY$:WEND:END\n30 PRINT \"tick\":RETURN";
    reported(printing, &[]).0.exits(0);
    let polled_once = "10 a$=INKEY$:WHILE TIME<30000:WEND";
    reported(polled_once, &[]).0.exits(0);
}

#[test]
fn speed_hastens_statements_but_not_frames() {
    let time = |listing, speed| seconds(&reported(listing, &["--speed", speed]).1);
    let counting = "10 FOR i=1 TO 4000:NEXT";
    assert!((time(counting, "1") / time(counting, "4") - 4.0).abs() < 0.01);
    // Ten minutes of frames pass at once, since waits are skipped.
    assert!(time("10 FOR i=1 TO 30000:FRAME:NEXT", "max") > 599.0);
}

#[test]
fn the_time_limit_holds_at_full_speed_and_in_a_long_wait() {
    for (listing, speed) in [("10 GOTO 10", "max"), ("10 SOUND 1,100,30000:GOTO 10", "1")] {
        let (run, report) = reported(listing, &["--speed", speed, "--max-time", "0.1"]);
        run.exits(4);
        assert_eq!(seconds(&report), 0.1);
    }
}

#[test]
fn a_run_repeats_exactly() {
    let listing = "10 FOR i=1 TO 200:x=SIN(i):NEXT:RANDOMIZE TIME:PRINT RND;TIME";
    assert_eq!(reported(listing, &[]).1, reported(listing, &[]).1);
}

#[test]
fn no_control_character_reaches_either_stream() {
    let sandbox = sandbox();
    sandbox.write("a\x1b[2J.bas", "10 PRINT CHR$(27);CHR$(1);CHR$(27);CHR$(155);\"\x1b\x07\";)");
    for name in ["a\x1b[2J.bas", "missing\x1b\n.bas"] {
        let run = sandbox.run(&["run", name, "--headless"]);
        assert!(!run.stderr.is_empty());
        assert!(!(run.stdout + &run.stderr).contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_program_quietly() {
    let sandbox = sandbox();
    sandbox.write("yes.bas", "10 PRINT \"y\":GOTO 10");
    let mut child = sandbox.command(&["run", "yes.bas", "--headless"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn bad_options_and_files_are_refused_before_anything_runs() {
    for options in [
        ["--speed", "0"],
        ["--speed", "fast"],
        ["--max-time", "-1"],
        ["--max-time", "nan"],
        ["--max-time", "1e10"],
        ["--keys", r"\xZZ"],
        ["--disc", "missing"],
        ["--report", "missing/r.json"],
        ["--screenshot", "missing/s.png"],
        ["--record", "."],
        ["--wav", "missing/s.wav"],
        ["--printer", "program.bas"],
    ] {
        let run = sandbox().run_listing("10 PRINT \"ran\"", &options).exits(2).complains(options[1]);
        assert_eq!(run.stdout, "");
    }
    sandbox().run_listing("10 END", &["--report", "same", "--printer", "./same"]).exits(2).complains("same");
    let missing = sandbox().run(&["run", "missing.bas"]).exits(2).complains("missing.bas");
    assert_eq!(missing.stderr.lines().count(), 1);
}

#[test]
fn a_host_that_was_asked_for_does_not_fall_back() {
    sandbox().run(&["run", "tictactoe", "--terminal"]).exits(2).complains("terminal");
    if cfg!(target_os = "linux") {
        sandbox().run(&["run", "tictactoe", "--window"]).exits(2).complains("display");
    }
}

#[test]
fn the_prompt_reads_a_pipe() {
    sandbox().run_with_input(&["--headless"], "10 PRINT 6*7\nRUN\n").exits(0).prints("Ready").prints(" 42");
}

#[test]
fn the_screenshot_and_the_printer_are_saved_after_an_error_too() {
    let sandbox = sandbox();
    let listing = "10 PLOT 638,0,3:PRINT #8,\"£5\":ERROR 5";
    sandbox.run_listing(listing, &["--screenshot", "s.png", "--printer", "p.txt"]).exits(1);
    let image = Image::from_png(&sandbox.read("s.png"));
    assert_eq!((image.width, image.height()), (640, 400));
    assert_eq!((image.at(639, 399), image.at(637, 399)), (0xff0000, 0x000080));
    assert_eq!(sandbox.text("p.txt"), "£5\n");
}

#[test]
fn a_recording_shows_each_picture_for_as_long_as_it_stood() {
    let sandbox = sandbox();
    let listing = "10 FOR c=0 TO 6 STEP 3:INK 0,c:FOR i=1 TO 50:FRAME:NEXT:NEXT";
    sandbox.run_listing(listing, &["--record", "r.gif"]).exits(0);
    let bytes = sandbox.read("r.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
    let long_frames: Vec<_> = frames.filter(|frame| frame.delay > 10).collect();
    let middle = |frame: &gif::Frame| {
        let pixel = usize::from(frame.height / 2) * usize::from(frame.width) + usize::from(frame.width / 2);
        frame.buffer[pixel * 4]
    };
    assert_eq!(long_frames.iter().map(middle).collect::<Vec<_>>(), [0, 128, 255]);
    assert!(long_frames[..2].iter().all(|frame| frame.delay.abs_diff(100) <= 8));
}

#[test]
fn sound_still_queued_at_the_end_is_recorded_but_not_timed() {
    let sandbox = sandbox();
    sandbox.run_listing("10 SOUND 1,142,100", &["--wav", "s.wav", "--report", "r.json"]).exits(0);
    let (report, wav) = (sandbox.json("r.json"), sandbox.read("s.wav"));
    assert!(seconds(&report) < 0.1);
    assert_eq!(report["sound"][0]["period"], 142);
    let bytes_a_second = u32::from_le_bytes(wav[28..32].try_into().unwrap());
    assert!((1.0..1.2).contains(&(wav.len() as f64 / f64::from(bytes_a_second))));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_still_writes_its_files() {
    use std::os::unix::process::ExitStatusExt;

    let sandbox = sandbox();
    sandbox.write("p.bas", "10 PRINT \"started\"\n20 GOTO 20");
    let mut child = sandbox.command(&["run", "p.bas", "--headless", "--report", "r.json"]).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 8]).unwrap();
    locobas_tests::signal(child.id(), "INT");
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    let report = sandbox.json("r.json");
    assert_eq!(report["ended"], "interrupted");
    assert_eq!(report["screen"][0].as_str().unwrap().trim_end(), "started");
}

#[test]
fn a_speed_beyond_the_host_cannot_put_off_the_time_limit() {
    let (run, report) = reported("10 GOTO 10", &["--speed", "4000000000", "--max-time", "0.1"]);
    run.exits(4);
    assert_eq!(seconds(&report), 0.1);
}

#[test]
fn a_recording_of_an_endless_wait_stops_after_half_an_hour() {
    let sandbox = sandbox();
    let run = sandbox.run_listing("10 WAIT &F600,0", &["--record", "r.gif", "--max-time", "1e8"]);
    run.exits(4).complains("r.gif holds only the first 30 minutes");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_run_whose_output_nobody_reads() {
    let sandbox = sandbox();
    // The report goes to a pipe that is never opened for reading.
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("pipe")).status().unwrap().success());
    let args = ["run", "tictactoe", "--headless", "--screenshot", "s.png", "--report", "pipe"];
    let mut locobas = locobas_tests::Running(sandbox.command(&args).spawn().unwrap());
    locobas_tests::eventually("the first draft", || sandbox.path("").read_dir().unwrap().count() == 2);
    locobas_tests::signal(locobas.0.id(), "TERM");
    assert_eq!(locobas.exit_code(), None);
}

#[cfg(unix)]
#[test]
fn a_report_on_redirected_standard_output_follows_the_transcript() {
    let sandbox = sandbox();
    let mut command =
        sandbox.write("p.bas", "10 PRINT 7").command(&["run", "p.bas", "--report", "/dev/stdout"]);
    assert!(
        command
            .stdout(std::fs::File::create(sandbox.path("out")).unwrap())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(sandbox.text("out").starts_with(" 7 \n{"));
}

#[test]
fn the_debugger_is_refused_in_one_line_with_nowhere_to_show_it() {
    let run = sandbox().run(&["debug", "tictactoe"]).exits(2).complains("needs a window or a terminal");
    assert_eq!(run.stderr.lines().count(), 1);
}

//! Machine code as a user meets it, beyond what the recorded cases show: stops, Esc, speeds and held keys.

use locobas_basic::{Ending, Interpreter, Listing, Stop};
use locobas_machine::disc::{File, Kind, MemoryDisc, Name};
use locobas_machine::{FRAME, Micros};
use locobas_tests::Run;

use crate::sandbox;

pub(crate) const SECOND: Micros = 1_000_000;

/// A listing whose first line POKEs `code`, written in hexadecimal, at &8000.
pub(crate) fn with_code(code: &str, lines: &str) -> String {
    let code: String = code.split_whitespace().collect();
    format!(
        "1 MEMORY &7FFF:h$=\"{code}\":FOR i=0 TO LEN(h$)/2-1:POKE &8000+i,VAL(\"&\"+MID$(h$,2*i+1,2)):NEXT\n{lines}"
    )
}

pub(crate) fn run(code: &str, lines: &str, options: &[&str]) -> Run {
    sandbox().run_listing(&with_code(code, lines), options)
}

pub(crate) fn start(code: &str, lines: &str) -> Interpreter {
    let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
    basic.load(&Listing::read(with_code(code, lines).as_bytes()).unwrap().program).unwrap();
    basic.command(b"RUN");
    basic
}

/// Runs for so much machine time, and gives the command's ending if it comes to one.
pub(crate) fn run_for(basic: &mut Interpreter, time: Micros) -> Option<Ending> {
    let until = basic.machine().clock.now() + time;
    while basic.machine().clock.now() < until {
        match basic.run(until) {
            Stop::Paused => {}
            Stop::Sleeping { until: wake } => basic.machine_mut().clock.advance_to(wake.min(until)),
            Stop::WantsKey => {
                let next = basic.machine().clock.now() + FRAME;
                basic.machine_mut().clock.advance_to(next);
            }
            Stop::Finished(ending) => return Some(ending),
        }
    }
    None
}

pub(crate) fn transcript(basic: &mut Interpreter) -> String {
    String::from_utf8(basic.machine_mut().take_transcript()).unwrap()
}

#[test]
fn what_needs_a_rom_or_the_disc_controller_stops_with_its_address() {
    let stops = [
        // CALL &B906 switches the lower ROM in, and CALL &1234 is then in the middle of it.
        ("CD06B9 CD3412", "&1234, which is code of the firmware ROM"),
        // LD HL,&CB55: LD C,0: JP KL FAR PCHL
        ("2155CB 0E00 C31B00", "&CB55, which is code of the BASIC ROM"),
        ("2166C6 0E07 C31B00", "&C666, which is code of the disc ROM"),
        ("213CC0 0E07 C31B00", "BIOS READ SECTOR (&C03C) needs the disc controller"),
        // LD BC,&FB7E: IN A,(C)
        ("017EFB ED78 C9", "&8003 drives the disc controller"),
    ];
    for (code, reason) in stops {
        run(code, "10 CALL &8000", &[]).exits(1).prints("Improper argument in 10").complains(reason);
    }
}

#[test]
fn a_sector_can_be_read_from_a_disc_image() {
    // Far calls BIOS READ SECTOR for sector &C1 of the track in the argument, and stores the flags at &9200.
    let code = "53 1E00 0EC1 210090 DF1280 F5 E1 220092 C9 00 3CC007";
    let lines = "10 CALL &8000,0:FOR i=1 TO 4:PRINT CHR$(PEEK(&9000+i));:NEXT:PRINT PEEK(&9200) AND 1\n\
                 20 CALL &8000,99:PRINT PEEK(&9200) AND 1";
    let sandbox = sandbox();
    sandbox.write("TEXT", "x").run(&["disc", "new", "d.dsk"]).exits(0);
    sandbox.run(&["disc", "put", "d.dsk", "TEXT"]).exits(0);
    sandbox.run_listing(&with_code(code, lines), &["--disc", "d.dsk"]).exits(0).prints("TEXT 1 \n 0");
}

#[test]
fn the_drive_is_ready() {
    // Far calls BIOS GET DR STATUS for drive B, and stores A and the flags at &9200.
    let lines = "10 CALL &8000:PRINT HEX$(PEEK(&9201));PEEK(&9200) AND 1";
    run("3E01 DF0B80 F5 E1 220092 C9 48C007", lines, &[]).exits(0).prints("21 1");
}

#[test]
fn a_loader_with_code_in_place_of_its_end_marker_runs() {
    // 10 CALL &17A, and then code that prints "T" and stays there, and its data.
    let line = [10, 0, 10, 0, 0x83, b' ', 0x1C, 0x7A, 0x01, 0];
    let file = File::new(
        Kind::Basic,
        [&line[..], &[0x3E, b'T', 0xCD, 0x5A, 0xBB, 0x18, 0xFE], &[0, 9, 0, 5, 0, 1]].concat(),
    );
    let sandbox = sandbox();
    sandbox.write("T.BAS", file.encode(Name::parse(b"T.BAS").unwrap()));
    sandbox.run(&["run", "T.BAS", "--headless", "--max-time", "1"]).exits(4).prints("T");
    sandbox.run(&["list", "T.BAS"]).exits(0).prints("10 CALL &17A").complains("perhaps machine code");
}

#[test]
fn a_read_of_a_missing_rom_byte_is_told_once() {
    // CALL KL L ROM ENABLE: LD A,(&2000): RET
    let run = run("CD06B9 3A0020 C9", "10 CALL &8000:CALL &8000:PRINT \"done\"", &[]).exits(0).prints("done");
    assert_eq!(run.stderr.matches("read &2000 in a ROM").count(), 1, "{run:?}");
}

#[test]
fn two_escapes_stop_endless_code_and_leave_basic_working() {
    // DI, a new interrupt vector, bank 4, a narrow screen in mode 0, and JR $.
    let code = "F3 21FBC9 223800 01C47F ED49 0101BC ED49 0110BD ED49 018C7F ED49 18FE";
    let mut basic = start(code, "10 a=42:CALL &8000");
    assert_eq!(run_for(&mut basic, SECOND), None);
    basic.machine_mut().keyboard.escape();
    assert_eq!(run_for(&mut basic, 5 * SECOND), None);
    basic.machine_mut().keyboard.escape();
    assert_eq!(run_for(&mut basic, SECOND), Some(Ending::Ready));
    basic.command(b"t=TIME:FRAME:FRAME:PRINT a;TIME>t");
    run_for(&mut basic, SECOND);
    assert_eq!(basic.machine().screen_text()[..2], ["Break in 10", " 42 -1"]);
}

#[test]
fn code_that_reads_keys_keeps_single_escapes_for_itself() {
    // AGAIN: CALL KM READ CHAR: JR NC,AGAIN: LD A,"e": CALL TXT OUTPUT: JR AGAIN
    let mut basic = start("CD09BB 30FB 3E65 CD5ABB 18F4", "10 CALL &8000");
    for _ in 0..3 {
        assert_eq!(run_for(&mut basic, 2 * SECOND), None);
        basic.machine_mut().keyboard.escape();
    }
    assert_eq!(run_for(&mut basic, SECOND / 4), None);
    basic.machine_mut().keyboard.escape();
    assert_eq!(run_for(&mut basic, SECOND), Some(Ending::Ready));
    assert_eq!(transcript(&mut basic), "eee\nBreak in 10\n");
}

#[test]
fn escape_from_code_that_has_overwritten_basic_starts_basic_afresh() {
    // Fills &40 to &7FFF with &76, and loops.
    let mut basic = start("214000 114100 01BF7F 3676 EDB0 18FE", "10 a=1:CALL &8000");
    assert_eq!(run_for(&mut basic, 2 * SECOND), None);
    basic.machine_mut().keyboard.escape();
    basic.machine_mut().keyboard.escape();
    assert_eq!(run_for(&mut basic, SECOND), Some(Ending::Ready));
    basic.command(b"PRINT a;FRE(0):LIST");
    run_for(&mut basic, SECOND);
    assert_eq!(transcript(&mut basic), "Break\n 0  42249 \n");
}

#[test]
fn code_may_borrow_the_memory_of_the_variables_and_put_it_back() {
    // Saves 64 bytes from the first variable at &9000, fills them with &55, adds them up into &9100, and restores them.
    let code = "2A68AE E5 110090 014000 EDB0 E1 E5 0640 3655 23 10FB E1 E5 AF 0640 86 23 10FC 320091 D1 210090 014000 EDB0 C9";
    run(code, "10 a=1.5:b%=7:c$=\"x\":DIM d(20):CALL &8000:PRINT a;b%;c$;PEEK(&9100)", &[])
        .exits(0)
        .prints(" 1.5  7 x 64");
}

#[test]
fn code_may_lower_himem() {
    // LD HL,&6FFF: LD (&AE5E),HL: RET
    run("21FF6F 225EAE C9", "10 a$=\"ke\"+\"pt\":CALL &8000:PRINT HEX$(HIMEM);a$", &[]).prints("6FFFkept");
}

#[test]
fn a_copy_of_the_interpreter_in_the_middle_of_a_call_goes_on_as_the_original_does() {
    // AGAIN: LD A,R: OR &40: AND &7E: CALL TXT OUTPUT: HALT: JR AGAIN
    let mut basic = start("ED5F F640 E67E CD5ABB 76 18F4", "10 CALL &8000");
    run_for(&mut basic, SECOND);
    let mut copy = basic.clone();
    run_for(&mut basic, SECOND);
    let end = basic.machine().clock.now();
    while copy.machine().clock.now() < end - 5000 {
        run_for(&mut copy, 137);
    }
    let [whole, sliced] = [&mut basic, &mut copy].map(transcript);
    assert!(sliced.len() > 200 && whole.starts_with(&sliced), "{whole}\n{sliced}");
}

#[test]
fn code_that_waits_for_the_beam_keeps_its_pace_at_any_speed() {
    // LD B,100: AGAIN: CALL MC WAIT FLYBACK: HALT: HALT: DJNZ AGAIN: RET
    for speed in ["1", "7", "max"] {
        let lines = "10 FRAME:t=TIME:CALL &8000:t=TIME-t:PRINT t>585";
        run("0664 CD19BD 76 76 10F9 C9", lines, &["--speed", speed]).exits(0).prints("-1");
    }
}

#[test]
fn code_that_only_computes_is_hastened() {
    // LD BC,0: AGAIN: DEC BC: LD A,B: OR C: JR NZ,AGAIN: RET, which takes a CPC half a second.
    let ticks = |speed| {
        let run = run("010000 0B 78 B1 20FB C9", "10 t=TIME:CALL &8000:PRINT TIME-t", &["--speed", speed]);
        run.stdout.trim().parse::<u32>().unwrap()
    };
    assert!((148..=153).contains(&ticks("1")) && (13..=16).contains(&ticks("10")));
}

#[test]
fn timers_and_notes_stand_still_while_interrupts_are_off() {
    // DI or EI, and then a delay of 0.9 seconds.
    let delay = "1602 010000 0B 78 B1 20FB 15 20F5 FB C9";
    let lines = "10 SOUND 1,100,50:AFTER 100 GOSUB 20:CALL &8000:PRINT SQ(1)>127;REMAIN(0)\\20\n20 END";
    run(&format!("F3 {delay}"), lines, &["--speed", "1"]).exits(0).prints("-1  4");
    run(&format!("FB {delay}"), lines, &["--speed", "1"]).exits(0).prints(" 0  2");
}

#[test]
fn a_booted_program_runs_in_ram_whatever_its_loader_leaves_in_c() {
    // MC BOOT PROGRAM's loader gives &800D with C = 0. That writes "k" at &C000, and prints what it reads there.
    let code = "210680 C313BD 210D80 0E00 37 C9 2100C0 366B 7E CD5ABB C9";
    run(code, "10 CALL &8000", &[]).exits(0).prints("k");
}

#[test]
fn a_binary_that_covers_the_stack_starts_where_the_stack_now_leads() {
    // The file has code at &BF00 that prints "S", and then &BF00 for every word of the stack. Its entry is empty memory.
    let contents = [&[0x3E, b'S', 0xCD, 0x5A, 0xBB, 0x18, 0xFE, 0][..], &[0x00, 0xBF].repeat(124)].concat();
    let file = File { kind: Kind::Binary, load_address: 0xBF00, entry_address: 0x4000, contents };
    let sandbox = sandbox();
    sandbox.write("GAME.BIN", file.encode(Name::parse(b"GAME.BIN").unwrap()));
    sandbox.run_listing("10 RUN \"game\"", &["--max-time", "1"]).exits(4).prints("S");
}

#[test]
fn a_loader_with_no_tape_or_a_start_of_cpm_is_told_what_is_missing() {
    // LD B,0: CALL CAS IN OPEN, again and again until it succeeds.
    let cases = [
        ("10 |TAPE:CALL &8000", "CAS IN OPEN (&BC77) asks for the next file on a tape"),
        ("10 |TAPE:RUN \"\"", "this asks for the next file on a tape, and there is none"),
        ("10 |CPM", "|CPM needs the disc controller"),
    ];
    for (lines, reason) in cases {
        let run = run("0600 CD77BC 30F9 C9", lines, &["--max-time", "5"]).exits(1);
        assert!(run.stderr.contains(reason), "{run:?}");
    }
}

#[test]
fn disarming_the_break_leaves_a_cpcs_registers() {
    // CALL KM DISARM BREAK: LD (&9000),HL: PUSH AF: POP HL: LD (&9002),HL: RET
    let lines = "10 CALL &8000:FOR a=&9000 TO &9003:PRINT HEX$(PEEK(a),2);:NEXT";
    run("CD48BB 220090 F5 E1 220290 C9", lines, &[]).exits(0).prints("C0B84400");
}

#[test]
fn events_run_while_basic_waits_for_input() {
    // KL NEW FRAME FLY with a routine that counts at &9100.
    let mut basic = start("211091 0681 110B80 C3D7BC 210091 34 C9", "10 CALL &8000:INPUT a$");
    run_for(&mut basic, SECOND);
    let before = basic.machine().ram[0x9100];
    run_for(&mut basic, 100 * FRAME);
    assert!((99..=101).contains(&(basic.machine().ram[0x9100] - before)));
}

#[test]
fn a_held_key_shows_to_inkey_to_the_matrix_and_to_the_key_buffer() {
    let lines = "10 WHILE INKEY(47)<0:WEND:PRINT TIME\\30;:WHILE INKEY(47)=0:WEND:PRINT TIME\\30;JOY(0)";
    sandbox().run_listing(lines, &["--hold", "47@1-2.5", "--hold", "72@2-3"]).exits(0).prints(" 10  25  1");
    // Reads row 5 of the matrix until it is not &FF, and stores it at &9100.
    let code = "F3 010EF4 ED49 01C0F6 ED49 0192F7 ED49 0145F6 ED49 06F4 ED78 FEFF 28FA 320091 0182F7 ED49 C9";
    run(code, "10 CALL &8000:PRINT HEX$(PEEK(&9100))", &["--hold", "47@3-4"]).exits(0).prints("7F");
    let holds = ["--hold", "69@1-1.1", "--hold", "21@1-1.1", "--hold", "18@2-2.1"];
    sandbox().run_listing("10 INPUT a$:PRINT a$;a$", &holds).exits(0).prints("AA");
}

#[test]
fn a_hold_that_makes_no_sense_is_refused() {
    for (hold, cause) in [
        ("47", "KEY@FROM-TO"),
        ("80@1-2", "0 to 79"),
        ("47@2-1", "end after it starts"),
        ("47@x-2", "seconds"),
    ] {
        sandbox().run_listing("10 END", &["--hold", hold]).exits(2).complains(cause);
    }
}

#[test]
fn a_sample_played_through_the_volume_register_is_heard_at_its_pitch() {
    // Selects register 8, and then flips it between 15 and 0 every 500 microseconds.
    let code = "F3 0108F4 ED49 01C0F6 ED49 0180F6 AF ED79 ED49 06F4 EE0F ED79 1E7A 1D 20FD 00 00 18F3";
    let sandbox = sandbox();
    sandbox.run_listing(&with_code(code, "10 CALL &8000"), &["--max-time", "3", "--wav", "s.wav"]).exits(4);
    let mut reader = hound::WavReader::open(sandbox.path("s.wav")).unwrap();
    let second: Vec<i16> =
        reader.samples().map(Result::unwrap).step_by(2).skip(66_150).take(44_100).collect();
    let cycles = second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    assert!((990..=1010).contains(&cycles), "{cycles}");
}

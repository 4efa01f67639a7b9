//! BASIC obeys a program that patches the jumpblock or the indirections.

use locobas_basic::Ending;
use locobas_tests::Run;

use crate::machine_code::{SECOND, run, run_for, start, transcript, with_code};
use crate::sandbox;

/// Runs `lines` with a spy on each of `entries`, which notes the entry's low byte and chains to it.
/// `GOSUB 900` prints the notes, with no repeats in a row, and forgets them.
fn spy_on(entries: &[u16], lines: &str) -> Run {
    // PUSH HL: LD HL,(&9000): LD (HL),0: INC HL: LD (&9000),HL: POP HL
    let spy = "E5 2A0090 3600 23 220090 E1";
    let data: Vec<String> = entries.iter().map(|entry| format!("&{entry:X}")).collect();
    let listing = format!(
        "2 POKE &9000,2:POKE &9001,&90:FOR k=1 TO {}:READ e:s=&8000+16*k:FOR i=0 TO 10:POKE s+i,PEEK(&8000+i):NEXT\n\
         3 POKE s+5,e AND 255:FOR i=0 TO 2:POKE s+11+i,PEEK(e+i):NEXT:POKE e,&C3:POKE e+1,s AND 255:POKE e+2,&80:NEXT\n\
         4 DATA {}\n{lines}\n899 END\n\
         900 last=0:PRINT \"<\";:FOR i=2 TO PEEK(&9000)+256*(PEEK(&9001)-&90)-1:b=PEEK(&9000+i)\n\
         910 IF b<>last THEN PRINT HEX$(b,2);\".\";:last=b\n\
         920 NEXT:PRINT \">\":POKE &9000,2:POKE &9001,&90:RETURN",
        entries.len(),
        data.join(",")
    );
    run(spy, &listing, &[])
}

fn file_entries() -> Vec<u16> {
    (0xBC77..=0xBC9B).step_by(3).collect()
}

#[test]
fn text_files_go_through_the_cassette_entries() {
    let lines = "10 OPENOUT \"t\":PRINT #9,\"a b\":WRITE #9,7,\"c\":CLOSEOUT:GOSUB 900\n\
                 20 OPENIN \"t\":LINE INPUT #9,a$:INPUT #9,n,c$:PRINT a$;n;c$;EOF:CLOSEIN:GOSUB 900";
    spy_on(&file_entries(), lines).exits(0).prints("<8C.95.8F.>\na b 7 c-1 \n<77.80.").prints(".89.7A.>");
}

#[test]
fn binary_files_go_through_the_cassette_entries() {
    let lines =
        "10 POKE &A000,42:SAVE \"b\",B,&A000,1:GOSUB 900\n20 LOAD \"b\",&A100:PRINT PEEK(&A100):GOSUB 900";
    spy_on(&file_entries(), lines).exits(0).prints("<7D.92.8C.98.8F.>\n 42 \n<7D.92.77.83.7A.>");
}

#[test]
fn a_chained_program_comes_through_the_entries_and_keeps_the_variables() {
    for kind in ["", ",A", ",P"] {
        let lines = format!(
            "10 DIM v(300):v(300)=5:a$=\"ke\"+\"pt\":SAVE \"p\"{kind}:POKE &9000,2:POKE &9001,&90:CHAIN \"p\",20\n\
             20 PRINT a$;v(300):GOSUB 900"
        );
        let reading = if kind == ",A" { "80" } else { "83" };
        spy_on(&file_entries(), &lines).exits(0).prints(&format!("kept 5 \n<7D.92.77.{reading}.7A.>"));
    }
}

#[test]
fn a_failure_behind_a_patch_is_still_error_32() {
    let lines = "10 ON ERROR GOTO 30:LOAD \"none\"\n30 PRINT ERR;DERR:END";
    spy_on(&file_entries(), lines).exits(0).prints("not found\n 32  146");
}

#[test]
fn a_patch_can_serve_a_file_by_itself() {
    // CAS IN OPEN: LD A,&16: OR A: SCF: RET. CAS IN CHAR gives the next byte of "hi", CR, "?".
    let code = "3E16 B7 37 C9  2A1080 7E 23 221080 37 C9 00 1280 68690D3F";
    let lines = "10 POKE &BC77,&C3:POKE &BC78,0:POKE &BC79,&80:POKE &BC80,&C3:POKE &BC81,5:POKE &BC82,&80\n\
                 20 OPENIN \"nowhere\":LINE INPUT #9,a$:PRINT \"[\";a$;\"]\"";
    run(code, lines, &[]).exits(0).prints("[hi]");
}

#[test]
fn a_patched_file_with_no_end_is_an_error() {
    // CAS IN CHAR takes a while, and always gives a space.
    let lines = "10 POKE &BC80,&C3:POKE &BC81,0:POKE &BC82,&80:INPUT #9,a$";
    run("0600 10FE 3E20 37 C9", lines, &[]).exits(1).complains("never comes to the end of the file");
}

#[test]
fn a_cheat_can_change_a_binary_between_its_loading_and_its_start() {
    // The game at &8000 prints "3". The cheat at &8006, on CAS IN CLOSE, makes that "9".
    let code = "3E33 CD5ABB C9  3E39 320180 37 C9";
    let lines = "10 SAVE \"game\",B,&8000,6,&8000:POKE &BC7A,&C3:POKE &BC7B,6:POKE &BC7C,&80:RUN \"game\"";
    assert_eq!(run(code, lines, &[]).exits(0).stdout.trim(), "9");
}

#[test]
fn the_other_packs_are_reached_through_their_entries() {
    let statements = [
        ("KEY 0,\"a long string for a key\"", &[0xBB0F][..]),
        ("KEY DEF 1,1,2,3,4", &[0xBB39, 0xBB27, 0xBB2D, 0xBB33]),
        ("ENV 1,2,3,4:ENT -1,2,3,4", &[0xBCBC, 0xBCBF]),
        ("ORIGIN 0,0,8,100,100,8:x=XPOS", &[0xBBD2, 0xBBCF, 0xBBC6]),
        ("SPEED WRITE 1", &[0xBC68]),
        ("CLEAR", &[0xBCA7]),
    ];
    for (statement, entries) in statements {
        let notes: String = entries.iter().map(|entry| format!("{:02X}.", entry & 0xFF)).collect();
        spy_on(entries, &format!("10 {statement}\n20 GOSUB 900")).exits(0).prints(&format!("<{notes}>"));
    }
}

#[test]
fn an_envelope_is_the_same_through_a_patch() {
    let lines = "10 ENV 1,2,-3,4,=9,300:ENT -1,=500,6\n\
                 20 FOR i=0 TO 6:PRINT PEEK(&B2B6+i);:NEXT:FOR i=0 TO 3:PRINT PEEK(&B3A6+i);:NEXT";
    let plain = run("C9", lines, &[]).exits(0).stdout;
    assert_eq!(spy_on(&[0xBCBC, 0xBCBF], lines).exits(0).stdout, plain);
}

#[test]
fn pos_asks_a_patched_cursor_entry() {
    let lines = "10 POKE &BB78,&C3:POKE &BB79,0:POKE &BB7A,&80:x=POS(#0):y=VPOS(#0):PRINT x;y";
    run("210709 C9", lines, &[]).exits(0).prints(" 9  7");
}

/// At &8000, a patch for TXT OUTPUT that turns each "e" into "*". Line 5 installs it.
const STARS: (&str, &str) = (
    "F5 FE65 2002 3E2A CD0C80 F1 C9",
    "5 FOR i=0 TO 2:POKE &800C+i,PEEK(&BB5A+i):NEXT:POKE &BB5A,&C3:POKE &BB5B,0:POKE &BB5C,&80",
);

#[test]
fn the_disc_system_prints_through_txt_output() {
    // CAS CATALOG is called with a buffer in DE. The other routine is a far call of |DIR.
    let code = format!("{} 000000 AF DF1480 C9 2AC007", STARS.0);
    for statement in ["CAT", "|DIR", "CALL &BC9B,&9000", "CALL &800F"] {
        run(&code, &format!("{}\n10 {statement}", STARS.1), &[]).exits(0).prints("Driv* A: us*r");
    }
}

#[test]
fn the_line_editor_writes_through_txt_write_char() {
    // The patch keeps each character at &9000 onwards, and draws nothing.
    let code = "2A0980 77 23 220980 C9 0090";
    let patch = "10 POKE &BDD4,0:POKE &BDD5,&80:";
    for edit in ["INPUT \"\",a$", "POKE &A000,0:CALL &800B"] {
        let lines = format!("{patch}{edit}:CALL &BB51:PRINT \"[\";CHR$(PEEK(&9000));CHR$(PEEK(&9001));\"]\"");
        run(&format!("{code} 2100A0 C35EBD"), &lines, &["--keys", "ok\\r"]).exits(0).prints("[ok]");
    }
}

#[test]
fn input_takes_its_line_from_a_patched_editor() {
    // Chains to the copy at &800B, and then adds one to the line's first character.
    let lines = "10 FOR i=0 TO 2:POKE &800B+i,PEEK(&BD5E+i):NEXT:POKE &BD5E,&C3:POKE &BD5F,0:POKE &BD60,&80\n\
                 20 INPUT a$:PRINT \"[\";a$;\"]\"";
    let listing = with_code("CD0B80 F5 34 F1 C9", lines);
    sandbox().run_listing(&listing, &["--keys", "hal\\r"]).exits(0).prints("[ial]");
}

#[test]
fn an_error_waits_for_a_patch_that_was_left_running() {
    // CAS IN OPEN waits for a key.
    let mut basic = start("C306BB", "10 POKE &BC77,&C3:POKE &BC78,0:POKE &BC79,&80:OPENIN \"a\"");
    assert_eq!(run_for(&mut basic, SECOND), None);
    assert_eq!(transcript(&mut basic), "");
    basic.machine_mut().keyboard.type_key(b' ');
    let Some(Ending::Error(error)) = run_for(&mut basic, SECOND) else { panic!("there was no error") };
    assert!(error.hint.unwrap().contains("waited for a key"));
}

#[test]
fn a_patch_may_wait_for_a_key_in_the_middle_of_a_print() {
    // Copies TXT OUTPUT to OLD and patches it with: CP "?": CALL Z,KM WAIT CHAR: OLD.
    let code = "215ABB 111C80 010300 EDB0 3EC3 325ABB 211780 225BBB C9 FE3F CC06BB 000000";
    let mut basic = start(code, "10 CALL &8000:PRINT \"a?c\":PRINT \"d\"");
    assert_eq!(run_for(&mut basic, 3 * SECOND), None);
    assert_eq!(transcript(&mut basic), "a");
    basic.machine_mut().keyboard.type_key(b'b');
    assert_eq!(run_for(&mut basic, SECOND), Some(Ending::Ready));
    assert_eq!(transcript(&mut basic), "bc\nd\n");
}

#[test]
fn one_break_is_enough_when_its_message_meets_a_patch_that_never_returns() {
    // Points TXT OUTPUT at the endless loop that follows.
    let mut basic = start("3EC3 325ABB 210B80 225BBB 18FE", "10 CALL &8000");
    assert_eq!(run_for(&mut basic, SECOND), None);
    basic.machine_mut().keyboard.escape();
    basic.machine_mut().keyboard.escape();
    assert!(run_for(&mut basic, 10 * SECOND).is_some());
    assert_eq!(transcript(&mut basic).trim(), "Break in 10");
}

#[test]
fn a_patch_that_stops_is_removed_so_that_the_error_can_be_printed() {
    let lines = "10 POKE &BB5B,&34:POKE &BB5C,&92:PRINT \"x\"";
    run("C9", lines, &[]).exits(1).prints("Improper argument in 10").complains("&1234");
}

use locobas_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::syntax::tokenise::{Entered, split_line, tokenise};

fn enter(program: &mut Program, line: &str) -> Result<(), ErrorCode> {
    let Entered::Numbered(number, text) = split_line(line.as_bytes()) else { panic!("no number in {line}") };
    program.enter(number, &tokenise(text)?.tokens)
}

fn typed(lines: &str) -> Program {
    let mut program = Program::default();
    lines.lines().for_each(|line| enter(&mut program, line).unwrap());
    program
}

fn listed(program: &Program) -> String {
    program.lines().map(|line| String::from_utf8(line.text()).unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn lines_are_chained_and_end_with_a_marker() {
    assert_eq!(typed("300 END\n10 CLS").bytes(), [6, 0, 10, 0, 0x8A, 0, 6, 0, 0x2C, 1, 0x98, 0, 0, 0]);
}

#[test]
fn entering_replaces_and_a_bare_number_deletes() {
    let mut program = typed("10 a\n20 b\n30 c\n20 d\n10  ");
    assert_eq!(listed(&program), "20 d\n30 c");
    assert_eq!(enter(&mut program, "25"), Err(ErrorCode::LineDoesNotExist));
}

#[test]
fn ranges_need_not_name_real_lines() {
    let mut program = typed("10 a\n20 b\n30 c\n40 d\n50 e");
    assert_eq!(program.range(25..=45).map(|line| line.number).collect::<Vec<_>>(), [30, 40]);
    assert_eq!(program.line(15), None);
    program.delete(25..=40);
    program.delete(15..=15);
    assert_eq!(listed(&program), "10 a\n20 b\n50 e");
}

#[test]
fn merged_lines_replace_and_interleave() {
    let mut program = typed("10 a\n100 b\n105 c");
    program.merge(&typed("100 x\n110 y"));
    assert_eq!(program, typed("10 a\n100 x\n105 c\n110 y"));
}

#[test]
fn list_shows_255_characters_at_most() {
    let program = typed(&format!("10 {}", "?:".repeat(60)));
    let line = program.line(10).unwrap();
    assert_eq!((line.text().len(), line.shown().len()), (363, 255));
}

#[test]
fn renumbering_follows_references_and_reports_the_undefined() {
    let mut program = typed("1 IF ERL=2 THEN 2 ELSE 7\n2 ON a GOSUB 1,3:a=1:REM GOTO 1\n3 ON ERROR GOTO 0");
    let undefined = program.renumber(Renumbering::default()).unwrap();
    assert_eq!(
        listed(&program),
        "10 IF ERL=20 THEN 20 ELSE 7\n20 ON a GOSUB 10,30:a=1:REM GOTO 1\n30 ON ERROR GOTO 0"
    );
    assert_eq!(undefined.iter().map(ToString::to_string).collect::<Vec<_>>(), ["Undefined line 7 in 10"]);
}

#[test]
fn renumbering_part_of_a_program_keeps_its_order() {
    let mut program = typed("10 GOTO 30\n20 REM\n30 GOTO 10");
    for (new, old, step) in [(10, 20, 10), (65520, 0, 10), (10, 0, 0)] {
        assert_eq!(program.renumber(Renumbering { new, old, step }), Err(ErrorCode::ImproperArgument));
    }
    program.renumber(Renumbering { new: 65530, old: 15, step: 5 }).unwrap();
    assert_eq!(listed(&program), "10 GOTO 65535\n65530 REM\n65535 GOTO 10");
}

#[test]
fn what_running_on_a_cpc_leaves_behind_is_undone() {
    let ran = [14, 0, 10, 0, 0x0B, 5, 0, 0xE1, 1, 0xA0, 0x1D, 0x6F, 0x01, 0, 0, 0];
    assert_eq!(listed(&Program::from_bytes(&ran)), "10 a:GOTO 10");
    assert_eq!(Program::from_bytes(&ran).bytes()[4..13], [0x0D, 0, 0, 0xE1, 1, 0xA0, 0x1E, 10, 0]);
}

#[test]
fn machine_code_behind_a_false_length_is_not_taken_for_variables() {
    // 10 END, with a length that leads nowhere. The code after it would read as a line with a variable in it.
    let bytes = [0xFF, 0x7F, 10, 0, 0x98, 0, 0x21, 0, 0x47, 0xEB, 0xCB, 0x05, 0x84, 0x17, 0x81, 0, 0, 0];
    assert_eq!(Program::from_bytes(&bytes).bytes(), bytes);
}

#[test]
fn bytes_after_the_end_survive_an_edit() {
    let mut program = Program::from_bytes(&[typed("10 CLS").bytes(), b"\xC9code"].concat());
    enter(&mut program, "20 END").unwrap();
    assert_eq!(program.bytes(), [typed("10 CLS\n20 END").bytes(), b"\xC9code"].concat());
    assert_eq!((program.hidden_bytes(), program.is_broken()), (5, false));
}

#[test]
fn a_file_cut_short_is_broken() {
    let program = Program::from_bytes(&typed("10 CLS\n20 REM a long remark").bytes()[..14]);
    assert!(program.is_broken());
    assert_eq!(listed(&program), "10 CLS");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_bytes_can_be_listed_edited_and_renumbered(
        lines in prop::collection::vec((any::<u16>(), prop::collection::vec(any::<u8>(), 0..30)), 0..8),
        pokes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..3),
        cut in 0..6usize,
        number: u16,
    ) {
        let mut bytes = Program::from_lines(lines.iter().map(|(number, tokens)| (*number, &tokens[..]))).bytes;
        for (place, value) in pokes {
            *place.get_mut(&mut bytes) = value;
        }
        let mut program = Program::from_bytes(&bytes[..bytes.len().saturating_sub(cut)]);
        let count = program.lines().filter(|line| !line.text().is_empty()).count();
        program.renumber(Renumbering::default()).unwrap();
        prop_assert!(program.lines().map(|line| line.number).eq((10..).step_by(10).take(count)));
        program.enter(number, b"(").unwrap();
        prop_assert_eq!(program.line(number).map(|line| line.tokens), Some(&b"("[..]));
        program.merge(&Program::from_bytes(&bytes));
        program.delete(0..=u16::MAX);
        prop_assert_eq!(program, Program::default());
    }
}

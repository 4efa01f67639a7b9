use locobas_machine::Machine;
use locobas_machine::editor::{Edited, LineEditor};
use locobas_seeded::seeded;
use proptest::prelude::*;

use crate::{printed, screen};

fn edit(machine: &mut Machine, text: &[u8], keys: &[u8]) -> Option<Edited> {
    machine.keyboard.script(keys);
    LineEditor::new(machine, text).resume(machine)
}

fn line(text: &str) -> Option<Edited> {
    Some(Edited::Line(text.into()))
}

#[test]
fn keys_edit_the_line_and_the_screen_alike() {
    let cases: [(&str, &[u8], &str); 7] = [
        ("", b"abcx\x7Fd\xF2\xF2Z\x10\r", "abZd"),
        ("", b"ab\x7F\x7F\x7F\x10c\r", "c"),
        ("10 PRINT 1", b"REM \r", "10 REM PRINT 1"),
        ("abc", b"\xF7\xE0\xE0\r", "bcabc"),
        ("abc", b"\xE1wxyz\r", "wxyz"),
        ("abc", b"\xF9>\xF8<\r", "<abc>"),
        ("abc", b"\xFB>\xFA<\r", "<abc>"),
    ];
    for (text, keys, expected) in cases {
        let mut machine = printed(b"? ");
        assert_eq!(edit(&mut machine, text.as_bytes(), keys), line(expected));
        assert_eq!(screen(&machine), format!("? {expected}"));
        assert_eq!(machine.take_transcript(), format!("? {expected}").as_bytes());
    }
}

#[test]
fn an_edit_waits_for_keys_and_carries_on() {
    let mut machine = Machine::default();
    let mut editor = LineEditor::new(&mut machine, b"");
    for key in *b"ab" {
        machine.keyboard.type_key(key);
        assert_eq!((editor.resume(&mut machine), editor.resume(&mut machine)), (None, None));
    }
    assert_eq!(machine.screenshot().line(0)[32], 24, "the cursor shows");
    machine.keyboard.type_key(b'\r');
    assert_eq!(editor.resume(&mut machine), line("ab"));
    assert_eq!(machine.screenshot().line(0)[32], 1);
}

#[test]
fn escape_abandons_the_line() {
    let mut machine = Machine::default();
    assert_eq!(edit(&mut machine, b"abc", b"\xFC"), Some(Edited::Escaped));
    assert_eq!((screen(&machine).as_str(), machine.position()), ("abc*Break*", (1, 2)));
}

#[test]
fn the_copy_cursor_follows_its_text_through_a_scroll() {
    let mut machine = printed(b"\x1F\x01\x18copy me\x1F\x26\x19");
    let keys = [&[0xF4][..], &[0xF6; 37], &[0xE0; 7], b"\r"].concat();
    assert_eq!(edit(&mut machine, b"", &keys), line("copy me"));
    assert!(machine.screenshot() == printed(b"\x1F\x01\x18copy me\x1F\x26\x19copy me").screenshot());
}

#[test]
fn on_an_empty_line_the_cursor_roams_and_copies_in_place() {
    let mut machine = printed(b"LIST\r\n");
    assert_eq!(edit(&mut machine, b"", b"\xF0\xE0\xE0\xE0\xE0\r"), line("LIST"));
    assert_eq!(screen(&machine), "LIST");
}

#[test]
fn a_line_holds_255_characters() {
    let keys = [&[b'x'; 300][..], b"\r"].concat();
    assert_eq!(edit(&mut Machine::default(), b"", &keys), line(&"x".repeat(255)));
}

#[test]
fn a_line_longer_than_its_window_scrolls_both_ways() {
    let mut machine = Machine::default();
    machine.set_window(1, 4, 1, 2);
    assert_eq!(edit(&mut machine, b"abcdefghijklmn", b"\xF9\xF8"), None);
    assert_eq!(screen(&machine), "abcd\nefgh");
}

#[test]
fn overwriting_past_the_last_cell_brings_the_next_row_into_view() {
    let mut machine = Machine::default();
    machine.set_window(3, 9, 2, 3);
    let keys = [&[249, 97, 97, 240, 225, 240, 251][..], &[97; 7], &[98, 249, 13]].concat();
    assert_eq!(edit(&mut machine, &[b'.'; 90], &keys), line(&format!("{}aaaaaaaba", ".".repeat(83))));
    assert_eq!(screen(&machine), "\n  aaaaaab\n  a");
}

#[test]
fn a_row_that_scrolls_in_from_above_is_drawn_whole() {
    let mut machine = Machine::default();
    machine.set_window(1, 4, 1, 2);
    assert_eq!(edit(&mut machine, b"abcdefghijklmn", b"\xF9\xF0\xF0"), None);
    assert_eq!(screen(&machine), "efgh\nijkl");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_screen_shows_the_line_whatever_the_keys(
        keys in prop::collection::vec(
            prop_oneof![b'a'..=b'z', prop::sample::select(&b"\x10\x7F\xE1\xF0\xF1\xF2\xF3\xF4\xF6\xF8\xF9\xFA\xFB"[..])],
            0..80,
        ),
    ) {
        let mut machine = Machine::default();
        machine.set_window(3, 9, 2, 3);
        let shown = |machine: &Machine| screen(machine).split_whitespace().collect::<String>();
        let text: Vec<u8> = (b'A'..=b'Z').cycle().take(90).collect();
        let mut editor = LineEditor::new(&mut machine, &text);
        machine.keyboard.script(&keys);
        prop_assert_eq!(editor.resume(&mut machine), None);
        let during = shown(&machine);
        machine.keyboard.script(b"\r");
        let Some(Edited::Line(line)) = editor.resume(&mut machine) else { panic!("Enter ends the edit") };
        let (line, after) = (String::from_utf8(line).unwrap(), shown(&machine));
        let fills_the_window = during.len() == 14 && line.contains(&during);
        prop_assert!(fills_the_window || line.ends_with(&during), "{during} while editing {line}");
        prop_assert!(!after.is_empty() && line.ends_with(&after), "{after} after {line}");
    }

    #[test]
    fn no_keys_in_any_window_stop_escape_from_ending_the_edit(edges: [u8; 4], keys: Vec<u8>) {
        let mut machine = printed(&[&[26][..], &edges.map(|edge| edge % 6)].concat());
        let keys: Vec<u8> = keys.into_iter().filter(|key| ![13, 139, 140].contains(key)).chain([0xFC]).collect();
        prop_assert_eq!(edit(&mut machine, b"", &keys), Some(Edited::Escaped));
    }
}

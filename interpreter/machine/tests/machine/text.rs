use locobas_machine::{GlyphTable, Machine};
use locobas_seeded::seeded;
use proptest::prelude::*;

use crate::{at, printed, screen};

#[test]
fn the_last_cell_scrolls_only_when_more_is_printed() {
    let mut machine = printed(b"top\x1F\x28\x19X");
    assert_eq!(machine.screen_text()[0], "top");
    assert_eq!((machine.position(), machine.raw_position()), ((1, 25), (41, 25)));
    machine.print(b"Y");
    let rows = machine.screen_text();
    assert_eq!((rows[0].as_str(), rows[23].trim(), rows[24].as_str()), ("", "X", "Y"));
}

#[test]
fn a_window_scrolls_alone_wherever_the_screen_wraps() {
    for scrolls in 0..130 {
        let mut machine = printed(&vec![b'\n'; 25 + scrolls]);
        machine.print(b"\x0C....\r\n....\r\n....\r\n....");
        machine.set_window(2, 40, 2, 3);
        let long = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLM";
        machine.print(format!("1\r\n{long}2").as_bytes());
        assert_eq!(screen(&machine), format!("....\n.{long}\n.2\n...."));
        machine.print(b"\x1E\x0B3");
        assert_eq!(screen(&machine), format!("....\n.3\n.{long}\n...."));
    }
}

#[test]
fn erasing_codes_include_the_cursor_cell() {
    let expected = ["abc\nd f\nghi", "abc\n  f\nghi", "abc\nd\nghi", "\n  f\nghi", "abc\nd"];
    for (code, expected) in (16..).zip(expected) {
        let mut machine = printed(b"abc\r\ndef\r\nghi\x1F\x02\x02");
        machine.print(&[code]);
        assert_eq!(screen(&machine), expected, "code {code}");
    }
}

#[test]
fn erasing_up_to_the_cursor_on_the_top_row_erases_everything() {
    assert_eq!(screen(&printed(b"abc\r\ndef\x1F\x02\x01\x13")), "");
}

#[test]
fn the_transcript_drops_control_codes_their_parameters_and_tag_text() {
    let mut machine = printed(b"a\x0F3b\x1F\x0A\x0Ac\x01d\r\n\xA3");
    machine.set_tag(true);
    machine.print(b"tagged\r\n");
    machine.print_on_paper(b"paper\r\n");
    assert_eq!(machine.take_transcript(), b"abc\n\xA3");
    assert_eq!(machine.take_transcript(), b"");
    assert_eq!(machine.take_printed(), b"paper\n");
}

#[test]
fn a_stream_that_is_off_still_swallows_parameters() {
    assert_eq!(screen(&printed(b"a\x15b\x0F\x06c\x0C\x06d")), "ad");
}

#[test]
fn every_glyph_is_copied_back_in_every_mode() {
    for mode in 0..3 {
        let mut machine = printed(&[4, mode]);
        for code in 0..=u8::MAX {
            machine.print(&[30, 1, code, 30]);
            assert_eq!(machine.copy_character(), Some(if code == 128 { b' ' } else { code }));
        }
    }
}

#[test]
fn user_glyphs_live_in_memory() {
    let mut machine = Machine::default();
    machine.set_glyph_table(Some(GlyphTable { first: 240, address: 0x8000 }));
    assert!(!machine.define_glyph(239, [1; 8]));
    assert!(machine.define_glyph(241, [1, 2, 3, 4, 5, 6, 7, 8]));
    assert_eq!(machine.ram[0x800F], 8);
    machine.ram[0x8008] = 0x80;
    machine.print(&[241]);
    assert_eq!((machine.test(at(0, 399)), machine.test(at(14, 399))), (1, 0));
}

#[test]
fn the_cursor_needs_both_switches_and_leaves_no_trail() {
    let mut machine = Machine::default();
    machine.set_system_cursor(true);
    assert_eq!(machine.test(at(0, 399)), 1);
    machine.print(b"ab\x0F\x02\x1F\x05\x02c\x02");
    assert_eq!(machine.screenshot().line(8)[80], 1);
    assert_eq!(screen(&machine), "ab\n    c");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_bytes_leave_the_cursor_a_place_in_its_window(
        bytes in prop::collection::vec(prop_oneof![0..32u8, any::<u8>()], 0..400),
        cursor: bool,
    ) {
        let mut machine = Machine::default();
        machine.set_system_cursor(cursor);
        machine.print(&bytes);
        let (column, row) = machine.position();
        prop_assert!((1..=machine.window_width()).contains(&column) && (1..=25).contains(&row));
        prop_assert!(machine.ram.bytes()[..0xC000] == Machine::default().ram.bytes()[..0xC000]);
    }
}

//! The picture that is drawn line by line, as machine code changes it on the way down.

use locobas_basic::Ending;
use locobas_tests::Image;

use crate::machine_code::{SECOND, run, run_for, start, with_code};
use crate::sandbox;

/// The colours down one column of a picture, without repeats.
fn bands(image: &Image, x: usize) -> Vec<u32> {
    let mut colours: Vec<u32> = (0..image.height()).map(|y| image.at(x, y)).collect();
    colours.dedup();
    colours
}

#[test]
fn a_frame_shows_colours_that_change_on_the_way_down() {
    // With its own empty interrupt handler, waits for flyback and then gives the border a colour at each interrupt.
    let code = "F3 21FBC9 223800 FB 06F5 ED78 1F 30FB 01107F ED49 212480 1E05 76 7E ED79 23 1D 20F8 18E5 00 544C524B55";
    let sandbox = sandbox();
    sandbox.run_listing(&with_code(code, "10 CALL &8000"), &["--max-time", "2", "--frame", "f.png"]).exits(4);
    let frame = Image::from_png(&sandbox.read("f.png"));
    assert_eq!((frame.width, frame.height()), (768, 544));
    assert_eq!(bands(&frame, 0), [0x000000, 0xFF0000, 0x00FF00, 0xFFFFFF, 0x0000FF]);
}

#[test]
fn an_event_under_basic_can_split_the_screen_between_two_modes() {
    // A fast ticker counts interrupts from flyback, and calls MC SET MODE with 2 for three of them and then 0.
    let code = "211091 0681 110B80 C3E0BC 210091 34 06F5 ED78 1F 3002 3600 7E FE03 9F E602 C31CBD";
    for (last_line, exit) in [("x=SQR(2):GOTO 20", 4), ("CALL &BB18", 3), ("LOCATE 9,5:INPUT x", 3)] {
        let lines =
            format!("10 MODE 2:FOR a=&C000 TO &C7CF STEP 80:POKE a,&80:NEXT:CALL &8000\n20 {last_line}");
        let sandbox = sandbox();
        sandbox.run_listing(&with_code(code, &lines), &["--max-time", "3", "--frame", "f.png"]).exits(exit);
        let frame = Image::from_png(&sandbox.read("f.png"));
        let lit = |row: usize| (64..72).filter(|&x| frame.at(x, 72 + 16 * row) == 0xFFFF00).count();
        assert_eq!([0, 11, 12, 24].map(lit), [1, 1, 4, 4], "{last_line}");
    }
}

#[test]
fn a_normal_event_starts_as_long_after_its_interrupt_as_on_a_cpc() {
    // A fast ticker of class &81 makes the border red, and at once blue again. On a 6128 it starts 295 µs after an
    // interrupt, but 1,017 µs after the one that scans the keys.
    let code = "211091 0681 110D80 CDE0BC 18FE 01107F ED49 3E4C ED79 0610 10FE 01447F ED49 C9";
    let sandbox = sandbox();
    sandbox.run_listing(&with_code(code, "10 CALL &8000"), &["--max-time", "2", "--frame", "f.png"]).exits(4);
    let frame = Image::from_png(&sandbox.read("f.png"));
    let red_lines: Vec<usize> = (0..272).filter(|line| frame.at(767, 2 * line) == 0xFF0000).collect();
    assert_eq!(red_lines, [34, 75, 127, 179, 231]);
}

#[test]
fn a_mode_that_is_chosen_late_in_a_line_misses_the_next() {
    // Sets mode 2 in flyback, and mode 0 so many NOPs after the third interrupt. That widens a line down the left.
    let first_wide_line = |nops: u8| {
        let (delay, back) = ("00".repeat(nops.into()), (22 + nops).wrapping_neg());
        let code = format!(
            "F3 21FBC9 223800 FB 06F5 ED78 1F 30FB 018E7F ED49 767676 {delay} 018C7F ED49 18{back:02X}"
        );
        let (sandbox, listing) = (sandbox(), with_code(&code, "10 MODE 2:DRAW 0,399:CALL &8000"));
        sandbox.run_listing(&listing, &["--max-time", "3", "--frame", "f.png"]).exits(4);
        let frame = Image::from_png(&sandbox.read("f.png"));
        (0..200).position(|line| frame.at(65, 72 + 2 * line) == 0xFFFF00)
    };
    assert_eq!([42, 44].map(first_wide_line), [Some(35), Some(36)]);
}

#[test]
fn a_frame_shows_a_byte_that_is_there_only_while_the_beam_passes() {
    // From line 86 to line 102 of each frame, the border is red and the first byte of line 96 is &FF.
    let code = "F3 21FBC9 223800 FB 06F5 ED78 1F 30FB 76 76 76 76 01107F ED49 3E4C ED79 \
                3EFF 32C0C3 0600 10FE AF 32C0C3 01547F ED49 18D8";
    let sandbox = sandbox();
    sandbox.run_listing(&with_code(code, "10 CALL &8000"), &["--max-time", "3", "--frame", "f.png"]).exits(4);
    assert_eq!(bands(&Image::from_png(&sandbox.read("f.png")), 64), [0, 0x000080, 0xFF0000, 0x000080, 0]);
}

#[test]
fn colours_sent_after_choking_off_the_kernel_last_until_the_screen_is_cleared() {
    // CALL KL CHOKE OFF, and then a red border through the gate array.
    let mut basic = start("CDC8BC 01107F ED49 3E4C ED79 C9", "10 CALL &8000:FOR i=1 TO 50:FRAME:NEXT");
    assert_eq!(run_for(&mut basic, 5 * SECOND), Some(Ending::Ready));
    assert_eq!(basic.machine().picture().border(), 6);
    basic.command(b"MODE 1");
    run_for(&mut basic, SECOND);
    assert_eq!(basic.machine().picture().border(), 1);
}

#[test]
fn overscan_fills_the_frame() {
    let lines = "10 BORDER 6:FOR i=1 TO 4:READ r,v:OUT &BC00,r:OUT &BD00,v:NEXT:FRAME:FRAME:FRAME\n20 DATA 1,48,2,50,6,35,7,35";
    let sandbox = sandbox();
    sandbox.run_listing(lines, &["--frame", "f.png"]).exits(0);
    assert!(Image::from_png(&sandbox.read("f.png")).pixels.iter().all(|&pixel| pixel == 0x000080));
}

#[test]
fn split_lines_are_told_once() {
    // Sets the CRTC's register 0 to 31, and then back to 63.
    let code = "0100BC ED49 011FBD ED49 0E3F ED49 C9";
    let run = run(code, "10 CALL &8000:CALL &8000:PRINT \"done\"", &[]).exits(0).prints("done");
    assert_eq!(run.stderr.matches("splits scan lines").count(), 1, "{run:?}");
}

#[test]
fn a_frame_shows_what_code_drew_just_before_it_waited_for_a_key() {
    // Waits for three frames, sets the first byte of the screen, and waits for a key.
    let code = "0612 76 10FD 3EF0 3200C0 C318BB";
    let sandbox = sandbox();
    sandbox.run_listing(&with_code(code, "10 CALL &8000"), &["--frame", "f.png"]).exits(3);
    assert_eq!(Image::from_png(&sandbox.read("f.png")).at(64, 72), 0xFFFF00);
}

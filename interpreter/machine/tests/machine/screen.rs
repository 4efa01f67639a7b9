use locobas_machine::{FRAME, Machine, rgb};

use crate::{at, printed, screen};

#[test]
fn each_mode_packs_its_pixels_as_the_hardware_does() {
    for (mode, x, ink, byte) in [(0, 0, 2, 8), (0, 4, 4, 16), (0, 4, 8, 1), (1, 6, 2, 1), (2, 6, 1, 2)] {
        let mut machine = printed(&[4, mode]);
        machine.set_graphics_pen(ink);
        machine.plot(at(x, 397));
        assert_eq!((machine.ram[0xC800], machine.test(at(x, 397))), (byte, ink));
    }
}

#[test]
fn inks_flash_in_the_picture_but_not_in_a_screenshot() {
    let mut machine = Machine::default();
    machine.set_ink(0, 6, 18);
    machine.set_border(0, 28);
    machine.set_flashing(2, 3);
    for (frame, expected) in (1..).zip([(6, 0), (18, 7), (18, 7), (18, 7), (6, 0)]) {
        machine.clock.advance_to(frame * FRAME);
        let picture = machine.picture();
        assert_eq!((picture.line(199)[639], picture.border()), expected);
        assert_eq!(machine.screenshot().line(0)[0], 6);
    }
    assert_eq!([1, 6, 15].map(rgb), [[0, 0, 128], [255, 0, 0], [255, 128, 0]]);
}

#[test]
fn text_is_read_back_in_any_two_colours() {
    let mut machine = printed(b"a\x18b\x0F\x02c\x0E\x00\x0F\x01\x83\x8C\xA3d");
    assert_eq!(screen(&machine), "abc▀▄£d");
    machine.plot(at(0, 399));
    assert_eq!(screen(&machine), "\u{FFFD}bc▀▄£d");
}

#[test]
fn a_whole_screen_scroll_moves_the_start_and_takes_a_frame() {
    let mut machine = printed(&[b'\n'; 26]);
    let before = machine.clock.now();
    machine.print(b"\n");
    assert_eq!(machine.clock.now() - before, FRAME);
    machine.plot(at(0, 399));
    assert_eq!(machine.ram[0xC0A0], 0x80);
}

#[test]
fn a_colour_sent_to_the_gate_array_lasts_until_the_next_flash() {
    let mut machine = Machine::default();
    machine.output(0x7F00, 16);
    machine.output(0x7F00, 0x4C);
    assert_eq!(machine.picture().border(), 6);
    machine.clock.advance_to(10 * FRAME);
    assert_eq!(machine.picture().border(), 1);
}

#[test]
fn the_video_controller_shifts_and_crops_the_picture() {
    let mut machine = printed(b"abc\r\nhidden");
    for (register, value) in [(13, 1), (6, 1)] {
        machine.output(0xBC00, register);
        machine.output(0xBD00, value);
    }
    assert_eq!(screen(&machine), format!("bc{:>38}", "h"));
}

#[test]
fn flyback_shows_at_the_start_of_a_frame() {
    let mut machine = Machine::default();
    machine.clock.advance_to(FRAME - 1);
    assert_eq!(machine.input(0xF500) & 1, 0);
    machine.clock.advance_to(FRAME);
    assert_eq!(machine.input(0xF500) & 1, 1);
}

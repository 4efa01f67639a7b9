//! Keyboard layouts, the clipboard and the window's own keys.

use std::process::Command;

use locobas_tests::eventually;

use super::{Desktop, GREEN, RED, WHITE};

// The keycodes of keys by their places, which do not change with the layout.
const LEFT_OF_1: &str = "49";
const KEY_1: &str = "10";
const KEY_2: &str = "11";
const KEY_3: &str = "12";
const KEY_4: &str = "13";
const LEFT_SHIFT: &str = "50";
const RIGHT_SHIFT: &str = "62";

impl Desktop {
    fn set_layout(&self, layout: &str) {
        assert!(
            Command::new("setxkbmap").args(["-display", &self.display, layout]).status().unwrap().success()
        );
    }
}

#[test]
fn the_digits_of_azerty_hold_the_digits_of_the_cpc() {
    let listing = "10 BORDER 6:WHILE INKEY(56)<>32 OR INKEY(64)<>32 OR INKEY(29)>=0:WEND
        20 FOR i=1 TO 15:FRAME:IF INKEY(64)<>32 THEN END ELSE NEXT
        30 BORDER 18:WHILE INKEY(56)>=0 OR INKEY(64)>=0:WEND:BORDER 26";
    let Some(desktop) = Desktop::start(listing, &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    desktop.set_layout("fr");
    desktop.xdotool(&["keydown", "Shift_L", KEY_4, KEY_1]);
    desktop.wait_for_border(GREEN);
    desktop.xdotool(&["keyup", KEY_4, KEY_1, "Shift_L"]);
    desktop.wait_for_border(WHITE);
}

#[test]
fn a_dead_circumflex_types_a_power_with_a_space_or_without() {
    let listing = "10 BORDER 6:LINE INPUT a$:PRINT #8,a$:BORDER 18";
    let Some(mut desktop) = Desktop::start(listing, &["run", "p.bas", "--printer", "typed"]) else { return };
    desktop.wait_for_border(RED);
    desktop.set_layout("de");
    desktop.xdotool(&["key", KEY_2, LEFT_OF_1, "space", KEY_4, LEFT_OF_1, KEY_3, "Return"]);
    desktop.wait_for_border(GREEN);
    assert_eq!(desktop.close(), Some(0));
    assert_eq!(desktop.sandbox.text("typed"), "2^4^3\n");
}

#[test]
fn a_dead_key_that_does_not_compose_is_typed_before_the_next() {
    let listing = "10 BORDER 6:LINE INPUT a$:PRINT #8,a$:BORDER 18";
    let Some(mut desktop) = Desktop::start(listing, &["run", "p.bas", "--printer", "typed"]) else { return };
    desktop.wait_for_border(RED);
    desktop.set_layout("de");
    let keys =
        [KEY_2, LEFT_OF_1, "x", LEFT_OF_1, "parenleft", LEFT_OF_1, "period", LEFT_OF_1, "bar", "Return"];
    desktop.xdotool(&[&["key"], &keys[..]].concat());
    desktop.wait_for_border(GREEN);
    assert_eq!(desktop.close(), Some(0));
    assert_eq!(desktop.sandbox.text("typed"), "2^x^(^.^|\n");
}

#[test]
fn shift_is_held_until_both_its_keys_are_up() {
    let listing = "10 BORDER 6:WHILE INKEY(69)<0:WEND:IF INKEY(21)<0 THEN END
        20 BORDER 18:WHILE INKEY(21)>=0:WEND:BORDER 26";
    let Some(desktop) = Desktop::start(listing, &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    desktop.xdotool(&["keydown", LEFT_SHIFT, RIGHT_SHIFT, "keyup", LEFT_SHIFT, "keydown", "a"]);
    desktop.wait_for_border(GREEN);
    desktop.xdotool(&["keyup", RIGHT_SHIFT]);
    desktop.wait_for_border(WHITE);
}

#[test]
fn a_listing_that_is_copied_and_pasted_after_a_reset_is_the_same() {
    let listing = "10 BORDER 6:a$=\"▘▄█␍⭡\"\n";
    let Some(mut desktop) = Desktop::start(listing, &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    desktop.xdotool(&["key", "ctrl+shift+l"]);
    desktop.wait_for_title("copied 1 line of the listing");
    desktop.xdotool(&["key", "ctrl+shift+Escape"]);
    desktop.wait_for_border(super::BLUE);
    desktop.xdotool(&["key", "ctrl+v"]);
    desktop.xdotool(&["type", "SAVE\"again\":BORDER 18\r"]);
    desktop.wait_for_border(GREEN);
    assert_eq!(desktop.close(), Some(0));
    assert_eq!(desktop.sandbox.run(&["list", "AGAIN.BAS"]).stdout, listing);
}

#[test]
fn f11_fills_the_display_and_comes_back() {
    let Some(desktop) = Desktop::start("10 BORDER 6", &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    for width in [1400, 768] {
        desktop.xdotool(&["key", "F11"]);
        eventually("the new width", || desktop.width() == width);
    }
}

#[test]
fn a_hint_appears_under_the_screen() {
    let Some(desktop) = Desktop::start("10 BORDER 6:GOTO 20", &["run", "p.bas"]) else { return };
    desktop.wait_for_border(RED);
    eventually("a hint", || desktop.picture().at(0, 543) == 0);
    desktop.xdotool(&["key", "Return"]);
    eventually("the hint to go", || desktop.picture().at(0, 543) == RED);
}

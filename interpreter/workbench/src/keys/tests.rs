use locobas_basic::{Interpreter, Listing, Program, Stop};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::keyboard::{CONTROL_KEY, ESCAPE, KEY_COUNT, SHIFT_KEY};
use locobas_machine::{Machine, Micros, Speed, charset};
use locobas_seeded::seeded;
use proptest::prelude::*;

use super::HostKey::{Control, Labelled, Shift, Special};
use super::Side::{Left, Right};
use super::*;
use crate::time::SECOND;

/// A keyboard and a machine that share one clock.
#[derive(Default)]
struct Desk {
    keyboard: HostKeyboard,
    machine: Machine,
    now: Micros,
}

impl Desk {
    fn down(&mut self, key: HostKey, character: impl Into<Option<char>>) -> &mut Self {
        self.keyboard.down(key, character.into(), &mut self.machine, self.now);
        self
    }

    fn up(&mut self, key: HostKey) -> &mut Self {
        self.keyboard.up(key, &mut self.machine, self.now);
        self
    }

    fn a_second_later(&mut self) -> &mut Self {
        self.now += SECOND;
        self.machine.clock.advance_to(self.now);
        self.keyboard.tick(&mut self.machine, self.now);
        self
    }

    fn typed(&mut self) -> Vec<u8> {
        std::iter::from_fn(|| self.machine.read_character()).collect()
    }

    fn held(&mut self) -> Vec<u8> {
        (0..KEY_COUNT).filter(|&key| self.machine.keyboard.test_key(key).is_some()).collect()
    }
}

#[test]
fn a_digit_or_a_letter_holds_the_key_that_bears_it_in_any_layout() {
    let mut azerty = Desk::default();
    azerty.down(Shift(Left), None).down(Labelled(b'\''), '4').down(Labelled(b'q'), 'A');
    assert_eq!((azerty.held(), azerty.typed()), (vec![SHIFT_KEY, 56, 69], b"4A".to_vec()));
    assert_eq!(azerty.up(Shift(Left)).up(Labelled(b'\'')).up(Labelled(b'q')).a_second_later().held(), [0; 0]);

    let mut us = Desk::default();
    us.down(Shift(Left), None).down(Labelled(b'2'), '@').down(Labelled(b'\''), '"');
    assert_eq!((us.held(), us.typed()), (vec![SHIFT_KEY, 29, 65], b"@\"".to_vec()));
}

#[test]
fn shift_changes_the_character_of_a_key_that_is_repeating() {
    let mut desk = Desk::default();
    assert_eq!(desk.down(Labelled(b'a'), 'a').a_second_later().typed(), b"aa");
    assert_eq!(desk.down(Shift(Left), None).a_second_later().typed(), b"A");
    assert_eq!(desk.up(Shift(Left)).a_second_later().typed(), b"a");
    assert_eq!(desk.down(Labelled(b'2'), '2').down(Shift(Left), None).typed(), b"2");
    assert_eq!(
        desk.down(Labelled(b'2'), '@').a_second_later().typed(),
        b"@",
        "the host knows its layout best"
    );
    assert_eq!(desk.down(Special(UP), None).up(Shift(Left)).a_second_later().typed(), [UP + WITH_SHIFT, UP]);
}

#[test]
fn a_key_stays_held_until_all_that_hold_it_are_up() {
    for (left, right, number) in
        [(Shift(Left), Shift(Right), SHIFT_KEY), (Control(Left), Control(Right), CONTROL_KEY)]
    {
        let mut desk = Desk::default();
        assert_eq!(desk.down(left, None).down(right, None).up(left).held(), [number]);
        assert_eq!(desk.up(right).held(), [0; 0]);
    }
    let mut desk = Desk::default();
    desk.keyboard.set_joystick(1, &mut desk.machine);
    assert_eq!(desk.down(Special(UP), None).up(Special(UP)).a_second_later().held(), [72]);
}

#[test]
fn the_hosts_repeats_are_dropped_but_a_second_press_is_not() {
    let key = Labelled(b'l');
    assert_eq!(Desk::default().down(key, 'l').down(key, 'l').typed(), b"l");
    assert_eq!(Desk::default().down(key, 'l').up(key).down(key, 'l').typed(), b"ll");
}

#[test]
fn the_shortest_press_lasts_long_enough_to_be_seen() {
    let mut desk = Desk::default();
    assert_eq!(desk.down(Labelled(b'a'), 'a').up(Labelled(b'a')).held(), [69]);
    assert_eq!(desk.a_second_later().held(), [0; 0]);
}

#[test]
fn alt_graph_as_windows_reports_it_is_not_control() {
    let mut desk = Desk::default();
    desk.down(Control(Left), None).down(Labelled(b'q'), '@').down(Labelled(b'7'), '{');
    assert_eq!(desk.typed(), b"@{");
    assert!(!desk.held().contains(&CONTROL_KEY));
    assert_eq!(Desk::default().down(Control(Left), None).down(Labelled(b'g'), None).typed(), [7]);
    assert_eq!(Desk::default().down(Control(Left), None).down(Labelled(b'g'), 'g').typed(), [7]);
}

#[test]
fn special_keys_give_the_codes_of_a_cpc() {
    let mut desk = Desk::default();
    desk.down(Special(KEYPAD_0 + 7), '7').down(Special(COPY), None).down(Special(LINE_START), None);
    assert_eq!(desk.typed(), [b'7', COPY, LINE_START]);
}

#[test]
fn the_joystick_can_be_read_through_inkey_but_types_nothing_into_a_line() {
    let mut desk = Desk::default();
    desk.keyboard.set_joystick(0b10100, &mut desk.machine);
    assert_eq!((desk.typed(), desk.held()), (vec![8, b'X'], vec![74, 76]));
    desk.keyboard.set_joystick(0, &mut desk.machine);

    desk.keyboard.next_joystick_mode();
    assert_eq!(desk.down(Special(UP), None).held(), [0]);
    desk.up(Special(UP)).a_second_later().typed();
    desk.keyboard.next_joystick_mode();
    assert_eq!(desk.down(Special(RIGHT), None).a_second_later().typed(), [9, 9]);
    assert_eq!(desk.up(Special(RIGHT)).down(Labelled(b' '), ' ').typed(), b"X ");
    desk.keyboard.set_editing(true);
    desk.keyboard.set_joystick(1, &mut desk.machine);
    assert_eq!(desk.down(Special(LEFT), None).typed(), [LEFT]);
}

#[test]
fn what_a_dead_circumflex_composes_is_a_power() {
    assert_eq!("2³ xâ é≠".chars().flat_map(typing::codes).collect::<Vec<_>>(), b"2^3 x^a e<>");
}

#[test]
fn a_typed_graphics_character_is_not_taken_for_a_key() {
    let mut desk = Desk::default();
    desk.keyboard.type_character('▘', &mut desk.machine, 0);
    assert_eq!(desk.down(Labelled(b'a'), '▄').down(Labelled(b'3'), '£').typed(), [0x81, 0x8C, 0xA3]);
}

fn at_ready() -> Interpreter {
    let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
    basic.machine_mut().clock.set_speed(Speed::Max);
    basic.open_prompt();
    basic
}

fn read_all_keys(basic: &mut Interpreter) {
    while basic.run(Micros::MAX) != Stop::WantsKey {}
}

fn pasted(text: &str) -> Program {
    let mut basic = at_ready();
    assert!(paste(text, basic.machine_mut()));
    read_all_keys(&mut basic);
    basic.program()
}

#[test]
fn a_paste_means_what_the_same_text_does_in_a_file() {
    let text = "\u{feff}10\tPRINT “▘▄█ café”;9–2\r\n 20 IF a≠b THEN a=2×3\r30 'it’s\n";
    assert_eq!(pasted(text).to_text(), "10 PRINT \"▘▄█ cafe\";9-2\n20 IF a<>b THEN a=2*3\n30 'it's\n");
}

#[test]
fn a_listed_line_too_long_to_type_can_be_pasted() {
    let text = format!("10 {}END\n", "PRINT:".repeat(100));
    assert_eq!(pasted(&text).to_text(), text);
}

#[test]
fn input_takes_255_characters_of_a_paste() {
    let mut basic = at_ready();
    paste(&format!("LINE INPUT a$:PRINT LEN(a$)\n{}\n", "x".repeat(300)), basic.machine_mut());
    read_all_keys(&mut basic);
    assert!(charset::decode(&basic.machine_mut().take_transcript()).contains(" 255 "));
}

#[test]
fn no_key_definition_or_lock_changes_a_paste() {
    let mut basic = at_ready();
    paste("KEY DEF 69,1,66:KEY DEF 18,0,66:POKE &B632,255\n10 REM a\n", basic.machine_mut());
    read_all_keys(&mut basic);
    assert_eq!(basic.program().to_text(), "10 REM a\n");
}

#[test]
fn escape_cancels_a_paste_and_the_line_that_it_had_reached() {
    let mut basic = at_ready();
    paste("10 REM whole\n20 REM ha", basic.machine_mut());
    read_all_keys(&mut basic);
    paste("\n30 REM never\n", basic.machine_mut());
    basic.machine_mut().keyboard.type_key(ESCAPE);
    read_all_keys(&mut basic);
    assert_eq!(basic.program().to_text(), "10 REM whole\n");
}

#[test]
fn an_endless_paste_is_refused() {
    let mut machine = Machine::default();
    assert!(!paste(&"x".repeat(typing::LONGEST_PASTE + 1), &mut machine));
    assert!(!machine.keyboard.has_keys());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn pasting_a_listing_gives_the_same_program(codes in prop::collection::vec(1..=255u8, 0..100)) {
        let text: String = codes.into_iter().filter(|&code| code != b'"').map(charset::to_unicode).collect();
        let program = Listing::read(format!("10 PRINT \"{text}\"\n20 REM {text}.\n").as_bytes()).unwrap().program;
        prop_assert_eq!(pasted(&program.to_text()).to_text(), program.to_text());
    }
}

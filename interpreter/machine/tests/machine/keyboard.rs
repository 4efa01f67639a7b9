use locobas_machine::keyboard::{CAPS_LOCK, CONTROL_KEY, ESCAPE, Modifier, SHIFT_KEY, key_for};
use locobas_machine::{FRAME, Machine};

const A_KEY: u8 = 69;

fn typed(machine: &mut Machine) -> Vec<u8> {
    std::iter::from_fn(|| machine.wait_character()).collect()
}

#[test]
fn a_scripted_key_arrives_after_a_read_finds_nothing() {
    let mut machine = Machine::default();
    machine.keyboard.script(b"ab");
    assert_eq!([(); 4].map(|()| machine.read_character()), [None, Some(b'a'), None, Some(b'b')]);
    assert_eq!(machine.keyboard.fruitless_polls(), 0);
    assert_eq!(machine.read_character(), None);
    assert_eq!(machine.keyboard.fruitless_polls(), 1);
}

#[test]
fn every_printable_character_can_be_typed_and_none_is_lost() {
    let mut machine = Machine::default();
    let text: Vec<u8> = (0..128).chain(160..ESCAPE).collect();
    text.iter().for_each(|&code| machine.keyboard.type_key(code));
    assert_eq!(typed(&mut machine), text);
    assert_eq!(key_for(b'|'), Some((26, Modifier::Shift)));
    assert_eq!(key_for(b'X'), Some((63, Modifier::Shift)));
}

#[test]
fn key_def_rules_what_a_host_types_but_not_a_script() {
    let mut machine = Machine::default();
    machine.keyboard.set_code(A_KEY, Modifier::Shift, 140);
    machine.keyboard.type_key(b'a');
    machine.keyboard.type_key(b'A');
    machine.keyboard.script(b"A");
    assert_eq!(typed(&mut machine), b"aRUN\"\rA");
}

#[test]
fn expansions_share_120_characters() {
    let mut machine = Machine::default();
    assert!(!machine.keyboard.set_expansion(31, &[b'x'; 104]));
    assert!(machine.keyboard.set_expansion(159, &[b'x'; 103]));
    assert!(machine.keyboard.set_expansion(1, b"!"));
    assert!(!machine.keyboard.set_expansion(32, b""));
    machine.keyboard.script(b"\x81\x90\x82");
    assert_eq!(typed(&mut machine), b"!2");
}

#[test]
fn a_held_key_repeats_as_speed_key_says() {
    let mut machine = Machine::default();
    machine.keyboard.set_repeat_speed(5, 3);
    machine.strike(A_KEY, Some(b'q'));
    let mut frames = Vec::new();
    for frame in 0..20 {
        machine.clock.advance_to(frame * FRAME);
        if frame == 13 {
            machine.keyboard.release(A_KEY);
        }
        frames.extend(machine.read_character().map(|code| (frame, code)));
    }
    assert_eq!(frames, [0, 5, 8, 11].map(|frame| (frame, b'q')));
}

#[test]
fn return_does_not_repeat() {
    let mut machine = Machine::default();
    machine.strike(18, None);
    machine.clock.advance_to(100 * FRAME);
    assert_eq!(typed(&mut machine), b"\r");
}

#[test]
fn held_keys_show_with_their_modifiers_and_as_joysticks() {
    let mut machine = Machine::default();
    for key in [SHIFT_KEY, CONTROL_KEY, 73, 76, 48] {
        machine.keyboard.press(key);
    }
    assert_eq!([73, 72, 200].map(|key| machine.keyboard.test_key(key)), [Some(160), None, None]);
    assert_eq!([0, 1].map(|number| machine.keyboard.joystick(number)), [18, 1]);
    machine.strike(A_KEY, None);
    assert_eq!(typed(&mut machine), [1]);
}

#[test]
fn caps_lock_is_set_by_its_key_or_by_a_poke() {
    let mut machine = Machine::default();
    machine.ram[0xB632] = 255;
    [b'a', b'1', CAPS_LOCK, b'a'].into_iter().for_each(|code| machine.keyboard.type_key(code));
    assert_eq!(typed(&mut machine), b"A1a");
}

#[test]
fn a_break_discards_what_was_typed_before_it() {
    let mut machine = Machine::default();
    [b'a', ESCAPE, ESCAPE, b'b'].into_iter().for_each(|code| machine.keyboard.type_key(code));
    assert!(machine.keyboard.take_break());
    assert!(!machine.keyboard.take_break());
    assert_eq!(typed(&mut machine), [ESCAPE, b'b']);
}

#[test]
fn escape_is_only_a_key_when_read_scripted_or_disarmed() {
    let mut machine = Machine::default();
    machine.keyboard.escape();
    assert_eq!(typed(&mut machine), [ESCAPE]);
    machine.keyboard.script(&[ESCAPE]);
    assert_eq!(typed(&mut machine), [ESCAPE]);
    assert!(!machine.keyboard.break_requested());
    machine.keyboard.set_break_armed(false);
    machine.keyboard.escape();
    assert!(!machine.keyboard.break_requested());
}

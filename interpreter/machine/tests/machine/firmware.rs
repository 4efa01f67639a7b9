use locobas_machine::Machine;
use locobas_machine::firmware::{Call, is_served};

use crate::{at, printed, screen};

#[test]
fn an_address_is_machine_code_exactly_when_it_is_not_served() {
    let mut machine = Machine::default();
    for address in 0..=u16::MAX {
        let call = machine.call(address, (address % 33) as u8, address.rotate_left(7));
        assert_eq!(call != Call::MachineCode, is_served(address), "&{address:X}");
    }
    assert!([0, 0xBB18, 0xBC00, 0xBC6E, 0xBD23, 0xBD5B].into_iter().all(is_served));
    assert!(![0x4000, 0xBB01, 0xBD16, 0xC000].into_iter().any(is_served));
}

#[test]
fn waiting_for_a_key_takes_one_key() {
    let mut machine = Machine::default();
    machine.keyboard.script(b"a");
    assert_eq!([(); 2].map(|()| machine.call(0xBB18, 0, 0)), [Call::Done, Call::WaitForKey]);
}

#[test]
fn escape_ends_a_wait_for_a_key_and_still_breaks() {
    let mut machine = Machine::default();
    machine.keyboard.escape();
    assert_eq!(machine.call(0xBB18, 0, 0), Call::Done);
    assert!(machine.keyboard.take_break());
}

#[test]
fn a_break_event_needs_the_break_armed() {
    let mut machine = Machine::default();
    assert_eq!(machine.call(0xBB4B, 0, 0), Call::Break);
    assert!(machine.keyboard.take_break());
    machine.call(0xBB48, 0, 0);
    assert_eq!(machine.call(0xBB4B, 0, 0), Call::Done);
}

#[test]
fn the_argument_count_is_register_a() {
    let mut machine = Machine::default();
    machine.call(0xBBDE, 3, 0);
    machine.plot(at(0, 0));
    assert_eq!(machine.test(at(0, 0)), 3);
}

#[test]
fn a_second_screen_is_chosen_by_its_page() {
    let mut machine = printed(b"first\r");
    machine.call(0xBC06, 1, 0x40);
    machine.print(b"2nd");
    assert_eq!(screen(&machine), "2nd");
    machine.call(0xBC06, 1, 0xC0);
    assert_eq!(screen(&machine), "first");
}

#[test]
fn a_reset_keeps_only_what_belongs_to_the_host() {
    let mut machine = printed(b"\x04\x00\x1C\x00\x06\x06gone");
    machine.keyboard.script(b"k");
    machine.reset();
    assert!(machine.screenshot() == Machine::default().screenshot());
    assert_eq!((machine.mode(), machine.wait_character()), (1, Some(b'k')));
    assert_eq!(machine.take_transcript(), b"gone");
}

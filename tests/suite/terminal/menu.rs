//! The menu, the notices and the gamepad, which the window shares with the terminal.

use locobas_tests::{eventually, signal};

use super::{F1, Terminal};

const F2: &str = "\x1bOQ";
const F4: &str = "\x1bOS";
const F10: &str = "\x1b[21~";
const DOWN: &str = "\x1b[B";

#[test]
fn f1_shows_the_keys_and_starts_a_built_in_program() {
    let mut terminal = Terminal::start(24, "", &["--terminal", "--speed", "8"]);
    terminal.wait_for("Ready").type_in(F1).wait_for("Full speed").wait_for("Built-in programs");
    terminal.type_in("tictactoe").wait_for("April 1986").type_in("\r").wait_for("Enter a number");
}

#[test]
fn run_at_the_prompt_finds_a_built_in_program_unless_the_disc_has_the_name() {
    let mut terminal = Terminal::start(25, "", &["--terminal", "--speed", "8"]);
    terminal.sandbox.write("maze.bas", "10 PRINT 6*7");
    terminal.wait_for("Ready").type_in("run\"maze\"\r").wait_for("42");
    terminal.type_in("run\"tictactoe\r").wait_for("Enter a number");
}

#[test]
fn discs_are_made_changed_and_swapped_while_the_program_stays() {
    let mut terminal = Terminal::start(30, "", &["--terminal", "--speed", "max"]);
    terminal.sandbox.run(&["disc", "new", "two.dsk"]).exits(0);
    terminal.wait_for("Ready").type_in("10 PRINT 6*7\r").type_in(F10).type_in("one.dsk\r");
    terminal.wait_for("Drive A has one.dsk").type_in("SAVE\"first\":PRINT 1001+1\r").wait_for("1002");
    terminal.type_in(F10).type_in("two\r").type_in(DOWN).type_in("\r").wait_for("drive B has two.dsk");
    terminal.type_in(F10).type_in("swap\r").wait_for("Drive A has two.dsk, and drive B has one.dsk");
    terminal.type_in("SAVE\"second\":CLS:PRINT 2001+1\r").wait_for("2002");
    for (disc, name) in [("one.dsk", "FIRST.BAS"), ("two.dsk", "SECOND.BAS")] {
        let files = terminal.sandbox.run(&["disc", "list", disc, "--json"]).json();
        assert_eq!((files.as_array().unwrap().len(), &files[0]["name"]), (1, &name.into()));
    }
    terminal.type_in(F10).type_in("one\rstart\r").wait_for(" 42");
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_machine_as_it_was() {
    let mut terminal = Terminal::start(30, "10 a=6", &["run", "p.bas"]);
    terminal.sandbox.write("bad.dsk", "MV - CPCEMU Disk-File");
    terminal.wait_for("Ready").type_in(F10).type_in("bad\r\r").wait_for("cannot use");
    terminal.type_in("PRINT a*7\r").wait_for("42");
}

#[test]
fn an_error_brings_a_hint_to_the_screen_until_the_next_line_is_entered() {
    let mut terminal = Terminal::start(30, "10 DIM v(3):v(4)=1", &["run", "p.bas"]);
    terminal.wait_for("10 DIM v(3):v(4)=1").wait_for("v(4) is not within v(3)").type_in("\r");
    eventually("the hint to go", || !terminal.screen().contents().contains("not within"));
}

#[test]
fn the_menu_fits_the_smallest_terminal() {
    let mut terminal = Terminal::start(2, "", &["--terminal"]);
    terminal.wait_for("Press F1").type_in(F1).type_in("tet").wait_for("Find: tet").type_in("\x04");
    assert!(terminal.ends_restored().success());
}

/// An ordinary file stands in for the joystick device, and grows as events come.
#[cfg(target_os = "linux")]
#[test]
fn a_gamepad_works_joy_and_inkey() {
    use std::io::Write;

    let listing = "10 PRINT \"go\":WHILE JOY(0)<>20:WEND:PRINT ASC(INKEY$);INKEY$\n20 WHILE JOY(0):WEND:PRINT \"let go\"";
    let mut terminal = Terminal::start(25, listing, &["run", "p.bas"]);
    terminal.wait_for("go");
    let mut device = std::fs::File::create(terminal.sandbox.path("gamepad")).unwrap();
    let event = |kind, number, value: i16| [&[0; 4][..], &value.to_ne_bytes(), &[kind, number]].concat();
    device.write_all(&[event(0x82, 1, i16::MAX), event(2, 0, -30_000), event(1, 0, 1)].concat()).unwrap();
    terminal.wait_for(" 8 X");
    device.write_all(&[event(2, 0, 900), event(1, 0, 0)].concat()).unwrap();
    terminal.wait_for("let go");
}

#[cfg(target_os = "linux")]
#[test]
fn the_lack_of_sound_is_mentioned_once() {
    let mut terminal = Terminal::start(30, "10 SOUND 1,142,5:GOTO 10", &["run", "p.bas"]);
    terminal.wait_for("there is no sound: none of pw-cat").type_in("\x04").ends_restored();
    assert_eq!(
        terminal.wait_for("locobas: there is no sound").screen().contents().matches("no sound").count(),
        1
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_player_that_stalls_is_given_up_and_the_machine_runs_on() {
    use std::os::unix::fs::PermissionsExt;

    let mut terminal = Terminal::start(30, "", &["--terminal"]);
    terminal.sandbox.write("aplay", "#!/bin/sh\nexec /bin/sleep 60\n");
    std::fs::set_permissions(terminal.sandbox.path("aplay"), std::fs::Permissions::from_mode(0o755)).unwrap();
    terminal.wait_for("Ready").type_in("FOR i=1 TO 9:SOUND 1,142,10:NEXT:PRINT 6*7\r").wait_for("42");
    terminal.wait_for("aplay has stopped taking samples");
}

#[test]
fn a_quick_save_brings_back_the_variables_and_the_discs_even_after_a_kill() {
    let mut first = Terminal::start(30, "", &["--terminal"]);
    first.wait_for("Ready").type_in(F4).wait_for("there is no quick save yet");
    first
        .type_in(F10)
        .type_in("one.dsk\r")
        .type_in(F10)
        .type_in("two.dsk\r")
        .type_in(F10)
        .type_in("one\rdrive B\r");
    first.type_in("a=6:PRINT a*7\r").wait_for(" 42").type_in(F2).wait_for("saved the state");
    first.type_in("a=1:CLS:PRINT a*77\r").wait_for(" 77").type_in(F4).wait_for(" 42");
    signal(first.locobas.process_id().unwrap(), "KILL");

    let mut second = first.another(&["--terminal"]);
    second
        .wait_for("your quick save from")
        .type_in(F4)
        .wait_for(" 42")
        .type_in("PRINT a*111\r")
        .wait_for("666");
    second.type_in(F10).type_in("swap").wait_for("Drive A has two.dsk, and drive B has one.dsk");
}

#[test]
fn two_runs_at_once_each_load_their_own_quick_save() {
    let mut first = Terminal::start(30, "", &["--terminal"]);
    let mut second = first.another(&["--terminal"]);
    for (terminal, command, answer) in
        [(&mut first, "PRINT 6*7\r", " 42"), (&mut second, "PRINT 7*11\r", " 77")]
    {
        terminal.wait_for("Ready").type_in(command).wait_for(answer).type_in(F2).wait_for("saved the state");
    }
    first.type_in("CLS\r");
    eventually("a clear screen", || !first.screen().contents().contains(" 42"));
    first.type_in(F4).wait_for(" 42");
}

//! Seeded properties of the interpreter, and quick runs of what the fuzz targets do.

use locobas_machine::Speed;
use locobas_seeded::seeded;
use locobas_tests::data;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::exercises;
use crate::exercises::generate::{self, Scope};

fn for_all(cases: u32, inputs: impl Strategy<Value = Vec<u8>>, exercise: fn(&[u8])) {
    let outcome = TestRunner::new(seeded(cases)).run(&inputs, |bytes| {
        exercise(&bytes);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn bytes(most: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..most)
}

/// The start of a real file, with a few bytes changed and perhaps cut short.
fn altered(name: &str, most: usize) -> impl Strategy<Value = Vec<u8>> {
    let mut original = std::fs::read(data(name)).unwrap();
    original.truncate(most);
    let length = original.len();
    (vec((0..length, any::<u8>()), 0..12), length / 2..length * 2).prop_map(move |(changes, cut)| {
        let mut bytes = original.clone();
        changes.into_iter().for_each(|(index, byte)| bytes[index] = byte);
        bytes.truncate(cut);
        bytes
    })
}

#[test]
fn full_speed_prints_what_a_cpcs_pace_does() {
    for_all(400, bytes(600), exercises::both_speeds);
}

#[test]
fn renum_does_not_change_what_a_program_prints() {
    for_all(300, bytes(600), |choices| {
        let text = generate::program(choices, Scope::Pure);
        let program = exercises::listing(&text);
        let [before, after] = [&b"REM"[..], b"RENUM 1000,1,7"].map(|first| {
            let run = exercises::run(&program, Speed::CPC, &[first, b"RUN"]);
            (run.finished, String::from_utf8_lossy(&run.transcript).into_owned())
        });
        let without_line = |text: &str| text.split(" in ").next().unwrap().to_owned();
        if before.0 && after.0 {
            assert_eq!(without_line(&before.1), without_line(&after.1), "{text}");
        } else {
            assert!(before.1.starts_with(&after.1) || after.1.starts_with(&before.1), "{text}");
        }
    });
}

#[test]
fn no_line_of_random_tokens_panics() {
    // Mostly keywords and punctuation, so that the parser gets further than the first token.
    let token = prop_oneof![4 => 0x80..=0xFFu8, 3 => prop::sample::select(&b"\x01\x0F\x10(),;#\"@ "[..]), 1 => any::<u8>()];
    for_all(3000, vec(token, 0..24), exercises::parser);
}

#[test]
fn no_generated_program_panics() {
    for_all(200, bytes(800), exercises::interpreter);
}

#[test]
fn no_text_panics_the_loader_or_the_tokeniser() {
    for_all(500, altered("files/PLAIN.BAS", 400), exercises::text_loader);
    for_all(500, bytes(300), exercises::tokeniser);
}

#[test]
fn no_damaged_file_or_disc_panics() {
    for_all(500, altered("files/TOKENS.BAS", 512), exercises::file_reader);
    for_all(100, altered("files/DEMO.DSK", 1024), exercises::disc_reader);
}

#[test]
fn no_damaged_tape_panics_or_hangs() {
    // Zeros make short blocks and empty names likely, so that many of the files can be loaded.
    let byte = prop_oneof![3 => Just(0), 1 => 0..3u8, 1 => any::<u8>()];
    for_all(200, vec(byte, 0..120), exercises::tape_reader);
}

#[test]
fn no_random_machine_code_panics_or_hangs() {
    // Wholly random bytes soon reset the machine, so these are mostly loads, writes to ports and firmware calls.
    let word = |opcode: u8| any::<[u8; 2]>().prop_map(move |[low, high]| vec![opcode, low, high]);
    let entry = |first: u16, count: u16| {
        (0..count).prop_map(move |index| [&[0xCD][..], &(first + 3 * index).to_le_bytes()].concat())
    };
    let port = (prop::sample::select(&[0x7F, 0xBC, 0xBD, 0xDF, 0xF4, 0xF6, 0xF7][..]), any::<u8>());
    let piece = prop_oneof![
        6 => prop_oneof![word(0x01), word(0x11), word(0x21), word(0x32), word(0x3A)],
        6 => entry(0xBB00, 235),
        1 => prop_oneof![entry(0xB900, 12), entry(0xBDCD, 14)],
        3 => port.prop_map(|(high, value)| vec![0x01, value, high, 0xED, 0x49]),
        2 => any::<u8>().prop_map(|value| vec![0x3E, value]),
        1 => bytes(3),
    ];
    for_all(
        250,
        vec(piece, 0..60).prop_map(|pieces| [pieces.concat(), vec![0xC9]].concat()),
        exercises::machine_code,
    );
    for_all(100, bytes(400), exercises::machine_code);
}

use locobas_seeded::seeded;
use proptest::prelude::*;

use super::*;
use crate::Machine;
use crate::disc::{FileError, Kind, MemoryDisc};

fn binary(length: usize) -> File {
    let contents = (0..length).map(|index| (index % 251) as u8).collect();
    File { kind: Kind::Binary, load_address: 0x4000, entry_address: 0x4010, contents }
}

/// A short program, a binary of three blocks, and text with no name.
fn sample() -> Tape {
    let mut tape = Tape::default();
    tape.append(b"Loader", &File::new(Kind::Basic, vec![0, 0]));
    tape.append(b"the game itself!", &binary(5000));
    tape.append(b"", &File::new(Kind::Text, b"one\r\n".to_vec()));
    tape
}

fn names(tape: &Tape) -> Vec<String> {
    tape.files().map(|file| file.name()).collect()
}

fn standard_part(bytes: &[u8]) -> Vec<u8> {
    [&[0x10, 0, 0], &(bytes.len() as u16).to_le_bytes()[..], bytes].concat()
}

fn loaded_machine(tape: Tape) -> Machine {
    let mut machine = Machine::default();
    machine.insert_tape(tape);
    machine
}

fn cause(result: Result<File, FileError>) -> String {
    match result {
        Err(FileError::Failed(failure)) => failure.cause,
        other => panic!("expected a failure, not {other:?}"),
    }
}

#[test]
fn an_image_gives_back_the_files_that_were_recorded() {
    let tape = Tape::parse(&sample().to_image()).unwrap();
    assert_eq!(names(&tape), ["LOADER", "THE GAME ITSELF!", "Unnamed file"]);
    assert_eq!(tape.find(b"The Game Itself!").unwrap().read(), Ok(binary(5000)));
    assert_eq!(tape.check_playable(), Ok(()));
}

#[test]
fn a_segment_of_zeros_has_the_checksum_that_the_firmware_gives_it() {
    assert_eq!(Record::new(0x16, &[0]).encode()[257..259], [0xBE, 0x17]);
}

#[test]
fn data_in_another_format_is_a_loader_of_the_tapes_own() {
    let image = [sample().to_image(), standard_part(&[0xFF; 4000])].concat();
    let tape = Tape::parse(&image).unwrap();
    assert_eq!(tape.check_playable(), Err(TapeError::OwnLoader(12)));
    assert_eq!(names(&tape).len(), 3);
}

#[test]
fn stray_bytes_remarks_and_padding_are_passed_over() {
    let image =
        [sample().to_image(), standard_part(&[1, 2, 3]), b"\x30\x02hi".to_vec(), vec![0x1A; 90]].concat();
    assert_eq!(Tape::parse(&image), Ok(sample()));
}

#[test]
fn a_bad_checksum_spoils_one_file_and_names_its_block() {
    let mut image = sample().to_image();
    let middle = image.len() / 2;
    image[middle] ^= 1;
    let tape = Tape::parse(&image).unwrap();
    let read: Vec<_> = tape.files().map(|file| file.read().err()).collect();
    assert_eq!(read, [None, Some(TapeError::Damaged { name: "THE GAME ITSELF!".into(), block: 2 }), None]);
    assert_eq!(tape.check_playable(), Ok(()));
}

#[test]
fn an_image_that_is_cut_short_or_empty_is_refused() {
    assert_eq!(Tape::parse(&sample().to_image()[..400]), Err(TapeError::CutShort(3)));
    assert_eq!(Tape::parse(&Tape::default().to_image()), Err(TapeError::Empty));
    assert_eq!(Tape::parse(b"10 PRINT"), Err(TapeError::NotATape));
}

#[test]
fn an_empty_name_loads_the_next_file_until_the_tape_ends() {
    let (mut machine, disc) = (loaded_machine(sample()), MemoryDisc::default());
    let kinds = [(); 3].map(|()| machine.files.load(&disc, b"!").unwrap().kind);
    assert_eq!(kinds, [Kind::Basic, Kind::Binary, Kind::Text]);
    assert_eq!(cause(machine.files.load(&disc, b"")), "the tape has come to its end");
    assert_eq!(machine.files.load(&disc, b"loader").unwrap().kind, Kind::Basic);
    assert_eq!(cause(machine.files.load(&disc, b"other")), "the tape has no file called OTHER");
}

#[test]
fn the_messages_are_on_the_screen_unless_the_name_starts_with_an_exclamation_mark() {
    let (mut machine, disc) = (loaded_machine(sample()), MemoryDisc::default());
    machine.files.load(&disc, b"the game itself!").unwrap();
    machine.files.load(&disc, b"!").unwrap();
    machine.report_found_file();
    assert_eq!(
        machine.screen_text()[..3],
        ["Found   LOADER block 1", "Loading THE GAME ITSELF! block 3", ""]
    );
    assert_eq!(machine.take_transcript(), b"");
}

#[test]
fn what_is_saved_to_the_tape_goes_to_the_disc_and_is_read_back() {
    let (mut machine, mut disc) = (loaded_machine(sample()), MemoryDisc::default());
    machine.files.open_output(b"my best scores").unwrap();
    machine.files.close_output_as(&mut disc, &binary(9)).unwrap();
    assert_eq!(machine.files.load(&disc, b"my best scores"), Ok(binary(9)));
    machine.files.select_disc(true, true);
    assert_eq!(machine.files.load(&disc, b"MYBESTSC.BIN"), Ok(binary(9)));
    assert!(machine.files.load(&disc, b"loader").is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_tape_gives_each_file_whole_or_not_at_all(
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
        cut in prop::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        let mut image = sample().to_image();
        for (place, byte) in changes {
            *place.get_mut(&mut image) = byte;
        }
        image.truncate(cut.map_or(image.len(), |cut| cut.index(image.len())));
        let Ok(tape) = Tape::parse(&image) else { return Ok(()) };
        let originals: Vec<File> = sample().files().map(|file| file.read().unwrap()).collect();
        for file in tape.files().filter_map(|file| file.read().ok()) {
            prop_assert!(originals.contains(&file));
        }
        let (count, mut machine) = (tape.files().count(), loaded_machine(tape));
        prop_assert!(machine.files.catalogue(&MemoryDisc::default(), 40).is_ok());
        for _ in 0..count {
            _ = machine.files.load(&MemoryDisc::default(), b"");
            machine.report_found_file();
        }
        prop_assert_eq!(cause(machine.files.load(&MemoryDisc::default(), b"")), "the tape has come to its end");
    }
}

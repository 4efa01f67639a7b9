use locobas_seeded::seeded;
use proptest::prelude::*;

use super::*;

fn name(text: &str) -> Name {
    Name::parse(text.as_bytes()).unwrap()
}

fn contents(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}

fn message(error: FileError) -> (String, u8) {
    let FileError::Failed(failure) = error else { panic!("{error:?} has no message") };
    (String::from_utf8(failure.message).unwrap().trim().to_owned(), failure.code)
}

/// The same tracks in an extended container.
fn extended(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[..8].copy_from_slice(b"EXTENDED");
    bytes[0x32..0x34].fill(0);
    bytes[0x34..0x34 + 40].fill(0x13);
    for track in bytes[256..].chunks_mut(0x1300) {
        track[0x18..0x18 + 72].chunks_mut(8).for_each(|entry| entry[7] = 2);
    }
    bytes
}

#[test]
fn names_follow_the_rules_of_amsdos() {
    for (text, shown) in [("a", "A"), (" game .b ", "GAME.B"), ("x.", "X"), ("12345678.$#!", "12345678.$#!")]
    {
        assert_eq!(name(text).to_string(), shown);
    }
    for bad in
        ["", ".bas", "123456789", "a.abcd", "a b", "a.b.c", "../a", "/a", "a\\b", "a*", "a?", "a_b", "é"]
    {
        assert_eq!(Name::parse(bad.as_bytes()), None, "{bad}");
    }
    assert_eq!(Name::shortened("my long game.basic"), name("mylongga.bas"));
}

#[test]
fn a_file_keeps_its_kind_and_addresses() {
    for kind in [Kind::Basic, Kind::Protected, Kind::Binary] {
        let file = File { kind, load_address: 0x8000, entry_address: 0x8003, contents: contents(300) };
        let stored = file.encode(name("x"));
        assert_eq!(stored[128..] == file.contents, kind != Kind::Protected);
        assert_eq!(File::decode(&stored), Ok(file));
        assert!(File::decode(&stored[..400]).is_err());
    }
}

#[test]
fn text_from_an_editor_reads_like_text_from_a_cpc() {
    let utf16: Vec<u8> = "\u{FEFF}£1\nb\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for stored in ["£1\nb\n".as_bytes(), "\u{FEFF}£1\r\nb\r\n".as_bytes(), &utf16, b"\xA31\r\nb\r\n\x1Ajunk"]
    {
        assert_eq!(super::text::decode(stored), b"\xA31\r\nb\r\n");
    }
    assert_eq!(super::text::decode(b"\xC2\xA3\n\x1A"), b"\xC2\xA3\n");
}

#[test]
fn every_format_holds_a_file_of_several_extents() {
    for (first, sectors, free) in [(0xC1, 9, 178), (0x41, 9, 169), (0x01, 8, 154)] {
        let ids: Vec<u8> = (first..first + sectors).rev().collect();
        let mut image = Image::parse(container::format(40, &ids, 0xE5)).unwrap();
        assert_eq!(image.room(), free * 1024);
        image.write(2, name("big"), &contents(40_960)).unwrap();
        let image = Image::parse(image.bytes().to_vec()).unwrap();
        assert_eq!(image.read(2, name("big")), Ok(Some(contents(40_960))));
        assert_eq!(image.read(0, name("big")), Ok(None));
        assert_eq!(image.directory(2).unwrap().entries[0].kilobytes, 40);
    }
}

#[test]
fn a_file_comes_back_from_an_image_with_its_exact_length() {
    for length in [0, 1, 127, 128, 129, 16_384, 16_385] {
        let mut image = Image::default();
        image.write(0, name("a"), &contents(length)).unwrap();
        assert_eq!(image.read(0, name("a")), Ok(Some(contents(length))));
    }
}

#[test]
fn junk_in_the_count_of_bytes_cuts_off_no_data() {
    let mut image = Image::default();
    image.write(0, name("a"), &contents(128)).unwrap();
    let mut bytes = image.bytes().to_vec();
    bytes[512 + 13] = 5;
    assert_eq!(Image::parse(bytes).unwrap().read(0, name("a")), Ok(Some(contents(128))));
}

#[test]
fn an_extended_image_reads_like_a_standard_one() {
    let mut image = Image::default();
    image.write(0, name("a"), &contents(20_480)).unwrap();
    let image = Image::parse(extended(image.bytes().to_vec())).unwrap();
    assert_eq!(image.read(0, name("a")), Ok(Some(contents(20_480))));
}

#[test]
fn a_write_that_does_not_fit_changes_nothing() {
    let mut image = Image::default();
    image.write(0, name("a"), &contents(100_000)).unwrap();
    let before = image.clone();
    assert_eq!(image.write(0, name("a"), &contents(100_000)), Err(DiscError::Full));
    assert_eq!(image, before);
    (7..64).for_each(|number| image.write(0, name(&number.to_string()), b"x").unwrap());
    assert_eq!(image.write(0, name("more"), b"x"), Err(DiscError::DirectoryFull));
}

#[test]
fn endless_output_ends_in_a_full_disc() {
    let (mut files, disc) = (Files::default(), Image::default());
    files.open_output(b"log").unwrap();
    let error = (0..200_000).find_map(|_| files.write_byte(&disc, b'x').err()).unwrap();
    assert_eq!(message(error), ("Drive A: disc full".into(), 148));
    assert_eq!(files.write_byte(&disc, b'x'), Err(FileError::NotOpen));
}

#[test]
fn saving_adds_an_extension_and_loading_looks_for_it() {
    let (mut files, mut disc) = (Files::default(), Image::default());
    for version in 1..4 {
        files.open_output(b"!3b:game").unwrap();
        files.close_output_as(&mut disc, &File::new(Kind::Basic, vec![version])).unwrap();
    }
    assert_eq!(message(files.load(&disc, b"game").unwrap_err()), ("GAME    .    not found".into(), 146));
    files.select_user(3).unwrap();
    assert_eq!(files.load(&disc, b"Game").unwrap().contents, [3]);
    assert_eq!(files.load(&disc, b"game.bak").unwrap().contents, [2]);
    assert!(files.load(&disc, b"game.").is_err());
    assert_eq!(message(files.load(&disc, b"g*").unwrap_err()), ("Bad command".into(), 144));
}

#[test]
fn attributes_protect_and_hide_files() {
    let mut image = Image::default();
    ["locked", "hidden"].into_iter().for_each(|text| image.write(0, name(text), b"x").unwrap());
    let mut bytes = image.bytes().to_vec();
    bytes[512 + 9] |= 0x80;
    bytes[512 + 32 + 10] |= 0x80;
    let (mut files, mut image) = (Files::default(), Image::parse(bytes).unwrap());
    let page = "\r\nDrive A: user  0\r\n\r\nLOCKED  .   *  1K\r\n\r\n176K free\r\n\r\n";
    assert_eq!(files.catalogue(&image, 40).unwrap(), page.as_bytes());
    assert_eq!(files.erase(&mut image, b"*.*").unwrap_err().message, b"\r\nLOCKED  .    is read only\r\n");
    assert_eq!(image.directory(0).unwrap().entries.len(), 1);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_damaged_image_never_panics(
        is_extended: bool,
        length in prop_oneof![0..6_000usize, 0..200_000usize, Just(usize::MAX)],
        damage in prop::collection::vec((prop_oneof![0x30..0x40usize, 0x110..0x160usize, 0x200..0x280usize], any::<u8>()), 0..12),
    ) {
        let mut image = Image::default();
        image.write(0, name("a"), &File::new(Kind::Basic, contents(40_000)).encode(name("a"))).unwrap();
        let mut bytes = if is_extended { extended(image.bytes().to_vec()) } else { image.bytes().to_vec() };
        damage.into_iter().for_each(|(offset, byte)| bytes[offset] = byte);
        bytes.truncate(length);
        if let Ok(mut image) = Image::parse(bytes) {
            let mut files = Files::default();
            prop_assert!(files.catalogue(&image, 1).is_ok());
            let _ = files.load(&image, b"a");
            let before = image.clone();
            if image.write(0, name("a"), &contents(3_000)).is_err() {
                prop_assert_eq!(image, before);
            }
        }
    }

    #[test]
    fn any_name_is_opened_or_refused(text in "[ -~]{0,14}|[0-9aA.:*?! ]{0,6}") {
        let (mut files, mut disc) = (Files::default(), Image::default());
        if files.open_output(text.as_bytes()).is_ok() {
            files.write_byte(&disc, b'x').unwrap();
            files.close_output(&mut disc).unwrap();
            prop_assert_eq!(files.open_input(&disc, text.as_bytes()), Ok(Kind::Text));
        }
    }
}

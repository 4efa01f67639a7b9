use locobas_seeded::seeded;
use proptest::prelude::*;

use super::*;

const CLEAN: &str = "10 PRINT \"it's £5\";a-1\n20 GOTO 10 'again\n";

fn read(file: impl AsRef<[u8]>) -> (String, Vec<(usize, Remark)>) {
    let listing = Listing::read(file.as_ref()).unwrap();
    (
        listing.program.to_text(),
        listing.warnings.into_iter().map(|warning| (warning.row, warning.remark)).collect(),
    )
}

/// The program, from a file that gives no warning.
#[track_caller]
fn quietly(file: impl AsRef<[u8]>) -> String {
    let (text, warnings) = read(file);
    assert_eq!(warnings, []);
    text
}

fn refusal(file: impl AsRef<[u8]>) -> (usize, Cause) {
    let Refusal { row, cause } = Listing::read(file.as_ref()).unwrap_err();
    (row, cause)
}

#[test]
fn an_untidy_file_loads_as_a_clean_one_does() {
    for ending in ["\n", "\r\n", "\r", "\n\r", "\r\r\n", "\n\n", " \t\n", "\u{2028}", "\n\x0C"] {
        assert_eq!(quietly(CLEAN.replace('\n', ending)), CLEAN, "{ending:?}");
    }
    for file in [
        "\u{FEFF}10 PRINT \"it's £5\";a-1\r\n\u{FEFF}20 GOTO 10 'again",
        "\n  20 goto 10 'again\n\t10\tprint\t\"it's £5\";a-1\n\0\0\0",
        "\u{A0}10\u{A0}PRINT\u{A0}“it’s\u{A0}£5”;a–1\n20 GO\u{200B}TO 10 ‘again\n",
        "\x1B[1;32m10\x1B[0m PRINT \"it's £5\";a-1\n20 GOTO 10 'again\x1B[m\x1B[K\n",
        "10 PRINT \"it's £5”;a−1\r20 GOTO 10 'again\n\x1A30 junk",
    ] {
        assert_eq!(quietly(file), CLEAN, "{file:?}");
    }
    assert_eq!(quietly([CLEAN.as_bytes(), b"\x1A\xE5\xE5\0"].concat()), CLEAN);
}

#[test]
fn utf_16_needs_no_mark() {
    for text in [CLEAN.to_owned(), format!("\u{FEFF}{CLEAN}\x1A")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(quietly(text.encode_utf16().flat_map(order).collect::<Vec<_>>()), CLEAN);
        }
    }
}

#[test]
fn a_blank_file_is_an_empty_program() {
    for file in [&b""[..], b" \r\n\t\n", b"\xEF\xBB\xBF", b"\xFF\xFE", b"\x1Ajunk"] {
        assert_eq!(Listing::read(file), Ok(Listing::default()));
    }
}

#[test]
fn eight_bit_files_are_from_windows_or_from_a_cpc() {
    assert_eq!(quietly(b"10 PRINT \x93it\x92s \xA35\x94;a\x961\n20\xA0GOTO 10 'again\n"), CLEAN);
    assert_eq!(read(b"10 PRINT \"caf\xE9 \xE0 la cr\xE8me\"").0, "10 PRINT \"cafe a la creme\"\n");
    assert_eq!(quietly(b"10 PRINT \"\xA3\xE4 \x96\x9A\x9C\"\n"), "10 PRINT \"£♥ ┌─┐\"\n");
    assert_eq!(quietly(b"10 PRINT \"A\xE4\"\r\n\x1A"), "10 PRINT \"A♥\"\n");
    assert_eq!(Listing::load(b"10 ?\"A\xE4\"\r\n\x1A").unwrap().program.to_text(), "10 PRINT\"A♥\"\n");
    assert_eq!(Listing::load("10 ?“café”".as_bytes()).unwrap().program.to_text(), "10 PRINT\"cafe\"\n");
    assert_eq!(quietly(b"10 PRINT \"\xD4\x8F\"\r\n\x1A"), "10 PRINT \"◤█\"\n");
}

#[test]
fn control_codes_in_strings_are_kept() {
    assert_eq!(quietly("10 ?\"\x0C\t\r\x1A\x18\"\n20 END\n"), "10 PRINT\"␌␉␍␚␘\"\n20 END\n");
    assert_eq!(quietly("10 ?\"a\n1 b\n\rc\"\r\n20 END\r\n"), "10 PRINT\"a␊1 b␊c\"\n20 END\n");
    assert_eq!(quietly("10 ?\"open\r20 ?\"b\"\n30 END\n"), "10 PRINT\"open\n20 PRINT\"b\"\n30 END\n");
    assert_eq!(read("10 ?\"\x1A\na\x1A\"\n20 ?\"b\n\x1A\"").0, "10 PRINT\"␚␊a␚\"\n20 PRINT\"b\n");
    assert_eq!(quietly("10 ?\"\u{8F}\u{85}ä\u{18F}\""), "10 PRINT\"█▌♥█\"\n");
    assert_eq!(quietly("10 ?\"ČĘHelloĘ\""), "10 PRINT\"␌␘Hello␘\"\n");
    assert_eq!(read("10 ?\"a\0b\""), ("10 PRINT\"ab\"\n".into(), vec![(1, Remark::ZeroByte)]));
}

#[test]
fn letters_that_the_cpc_lacks_are_transliterated() {
    let remark = Remark::Transliterated { original: 'Č', replacement: "C".into() };
    assert_eq!(
        read("10 ?\"Čech się\":größe=1"),
        ("10 PRINT\"Cech sie\":grosse=1\n".into(), vec![(1, remark)])
    );
    assert_eq!(read("10 ?\"say “hi”\"").0, "10 PRINT\"say 'hi'\"\n");
    assert_eq!(quietly("10 IF a≤2↑b÷3 THEN ?\"÷→\" '÷"), "10 IF a<=2^b/3 THEN PRINT\"÷⭢\" '÷\n");
    assert_eq!(read("10 DATA £5"), ("10 DATA 5\n".into(), vec![(1, Remark::Dropped('£'))]));
}

#[test]
fn a_pasted_line_is_mapped_as_a_line_of_a_file_is() {
    assert_eq!(Listing::encode_line("IF a≠b×2 THEN ?“▘▄█÷”"), b"IF a<>b*2 THEN ?\"\x81\x8C\x8F\xAC\"");
}

#[test]
fn a_repeated_number_keeps_the_later_line() {
    let repeated = Remark::Repeated { number: 10, earlier_row: 1 };
    assert_eq!(read("10 a=1\n\n10 a=2"), ("10 a=2\n".into(), vec![(3, repeated.clone())]));
    assert_eq!(read("10 a=1\n10 \n20 END"), ("20 END\n".into(), vec![(2, repeated), (2, Remark::Empty(10))]));
}

#[test]
fn numbered_nonsense_is_a_line() {
    let file = "10 PRINT 1+\n20 ) what (\n30 PRINT a;\n40 :\n50 IF a THEN\n60 ELSE \"open\n70 shut\"\n";
    assert_eq!(quietly(file), file);
    assert_eq!(quietly("10 hello there"), "10 hello there\n");
}

#[test]
fn titles_notes_and_prompts_are_left_out() {
    let (text, warnings) = read(format!("Draw a house\n====\nlist\n{CLEAN}Ready\n\n(c) 1986 Nobody\n"));
    assert_eq!(text, CLEAN);
    assert_eq!(warnings, [1, 2, 3, 6, 8].map(|row| (row, Remark::Skipped)));
}

#[test]
fn wrapped_lines_are_joined() {
    for (file, whole) in [
        ("10 a=1:\n   PRINT a", "10 a=1: PRINT a"),
        ("10 CLS:PRI\nNT a", "10 CLS:PRINT a"),
        ("10 IF a THEN GOTO\n500", "10 IF a THEN GOTO 500"),
        ("10 DATA 1,2,\n3,4", "10 DATA 1,2, 3,4"),
        ("10 DATA 1,2\n3,4", "10 DATA 1,23,4"),
        ("10 PRINT \"a\n\nb", "10 PRINT \"a␊␊b"),
        ("10 PRINT \"a\n\nb\":END", "10 PRINT \"a␊␊b\":END"),
        ("10 IF score>best AND lives>0 AND a=b\nTHEN 10", "10 IF score>best AND lives>0 AND a=b THEN 10"),
    ] {
        let (text, warnings) = read(format!("{file}\n900 END\n"));
        assert_eq!(text, format!("{whole}\n900 END\n"));
        assert!(matches!(warnings[..], [(_, Remark::Joined(10))]), "{warnings:?}");
    }
}

#[test]
fn a_capture_cut_at_any_column_is_put_together_again() {
    let line = "IF score>1000 THEN PRINT \"Well done, 500 points\":GOSUB 12345:DATA 100,200 :total=total+15";
    for shift in 0..40 {
        let whole = format!("10 {}{line}\n20 REM {}\n30 END\n", ":".repeat(shift), "long ".repeat(9).trim());
        let rows = whole.lines().flat_map(|line| line.as_bytes().chunks(40));
        assert_eq!(read(rows.collect::<Vec<_>>().join(&b'\n')).0, whole);
    }
}

#[test]
fn a_program_with_no_numbers_is_given_some() {
    assert_eq!(read("\ncls\n a=1\n"), ("10 CLS\n20 a=1\n".into(), vec![(2, Remark::Numbered)]));
    assert_eq!(Listing::load(b"cls\n"), Err(ErrorCode::DirectCommandFound));
}

#[test]
fn a_refusal_names_its_cause_and_row() {
    assert_eq!(refusal("Dear Sir,\nI have\n3 complaints.\n"), (1, Cause::NotAListing));
    assert_eq!(refusal("\"Ann\",120\n\"Bob\",3\n"), (1, Cause::NotAListing));
    assert_eq!(refusal("\n10\n20\n"), (2, Cause::NotAListing));
    assert_eq!(refusal([0; 100]), (1, Cause::NotAListing));
    assert_eq!(refusal("10 CLS\nPRINT 1\n20 END"), (2, Cause::Unnumbered));
    assert_eq!(refusal("a=1\n20 END"), (1, Cause::Unnumbered));
    assert_eq!(refusal("CLS\nGOTO 10"), (2, Cause::ReferenceWithoutNumbers));
    for number in ["0", "65536", "-5", "99999999999999999999"] {
        assert_eq!(refusal(format!("10 CLS\n{number} END\n")), (2, Cause::BadLineNumber));
    }
    for length in [300, 1 << 20] {
        assert_eq!(refusal(format!("10 CLS\n\n20 REM {}", "x".repeat(length))), (3, Cause::LineTooLong));
    }
}

#[test]
fn what_text_cannot_hold_is_reported() {
    let lines: [(u16, &[u8]); 4] = [(0, b"\x98"), (10, b"\xE2"), (20, b"\x0D\0\0fil\xEC"), (30, b"\x98")];
    let program = Program::from_bytes(&[Program::from_lines(lines).bytes(), b"abc"].concat());
    let losses = [Loss::Misplaced(0), Loss::Untypable(10), Loss::Untypable(20), Loss::HiddenBytes(3)];
    assert_eq!(program.losses_as_text(), losses);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_character_survives_being_written_and_read(text in prop::collection::vec(1..=255u8, 0..30)) {
        let text: Vec<_> = text.into_iter().filter(|&byte| byte != b'"').collect();
        let (string, comment) = ([b"\xBF\"", &text[..], b"\""].concat(), [b"\xC5 ", &text[..], b"."].concat());
        let program = Program::from_lines([(10, &string[..]), (20, &comment[..])]);
        let listing = Listing::read(program.to_text().as_bytes()).unwrap();
        for (line, text) in program.lines().zip(program.to_text().lines()) {
            prop_assert_eq!(Listing::encode_line(text), line.text());
        }
        prop_assert_eq!(listing, Listing { program, warnings: Vec::new() });
    }

    #[test]
    fn any_file_is_read_or_refused(
        pieces in prop::collection::vec(prop_oneof![
            prop::collection::vec(any::<u8>(), 0..4),
            "\n[0-9]{1,5} |[\"\r\n:,“”Čé\x1A]|PRINT|DATA|REM| {30}".prop_map(String::into_bytes),
        ], 0..40)
    ) {
        let file = [b"1 CLS", &pieces.concat()[..]].concat();
        match Listing::read(&file) {
            Ok(listing) => prop_assert!(!listing.program.is_broken()),
            Err(refusal) => prop_assert!((1..=file.len()).contains(&refusal.row)),
        }
    }
}

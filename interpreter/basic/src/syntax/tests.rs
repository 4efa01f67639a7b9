//! Tokenising and listing, against bytes and text that a CPC gives.

use locobas_seeded::seeded;
use proptest::prelude::*;

use super::keywords::{Keyword, Operator};
use super::list::{column, list, list_exactly};
use super::tokenise::{Context, Entered, split_line, tokenise};
use crate::error::ErrorCode;

fn tokens(text: &str) -> Vec<u8> {
    tokenise(text.as_bytes()).unwrap().tokens
}

fn relisted(text: &str) -> String {
    String::from_utf8(list(&tokens(text))).unwrap()
}

#[test]
fn stored_bytes_are_the_cpcs() {
    let cases: [(&str, &[u8]); 11] = [
        ("PRINT \"a\":REM b'", b"\xBF \"a\"\x01\xC5 b'"),
        ("?1.5;32768", b"\xBF\x1F\0\0\0\x40\x81;\x1F\0\0\0\0\x90"),
        ("ab=c%+d!:e$=\"\"", b"\x0D\0\0a\xE2\xEF\x02\0\0\xE3\xF4\x04\0\0\xE4\x01\x03\0\0\xE5\xEF\"\""),
        ("-ABS(PI)<=1", b"\xF5\xFF\0(\xFF\x44)\xF3\x0F"),
        ("IF 1 THEN 10 ELSE 20", b"\xA1 \x0F \xEB \x1E\x0A\0 \x01\x97 \x1E\x14\0"),
        ("DATA 1,a:'x", b"\x8C 1,a\x01\x01\xC0x"),
        ("9,10,256,&FF,&X101", b"\x17,\x19\x0A,\x1A\0\x01,\x1C\xFF\0,\x1B\x05\0"),
        ("LIST 1-2,#8", b"\xA7 \x1E\x01\0\xF5\x1E\x02\0,#\x16"),
        ("|era,|", b"|\0ER\xC1,|\x80"),
        ("a 1:GOTO 0", b"\x0D\0\0\xE1 1\x01\xA0 0"),
        ("ON sqx", b"\x0D\0\0O\xCE \x0D\0\0sq\xF8"),
    ];
    for (text, stored) in cases {
        assert_eq!(tokens(text), stored, "{text}");
    }
}

#[test]
fn list_gives_the_normal_form() {
    for (typed, listed) in [
        ("?\"a\":?a:?1", "PRINT\"a\":PRINT a:PRINT 1"),
        ("go to 10:go sub 10:go total", "GOTO 10:GOSUB 10:go total"),
        ("a=b=<c:a=b=>c:a=b< >c:a= 1", "a=b<=c:a=b>=c:a=b<>c:a= 1"),
        ("FOR i=1TO 5STEP 2", "FOR i=1 TO 5 STEP 2"),
        ("IF a$=\"x\"THEN PRINT\"y\"ELSE b%=c%and 1", "IF a$=\"x\"THEN PRINT\"y\"ELSE b%=c%AND 1"),
        ("a=007+1.50+.5+5.+1 000+1e10", "a=7+1.5+0.5+5+1000+1E+10"),
        ("a=&00ff+&h1a+&x00101+&0+&ffff", "a=&FF+&1A+&X101+&0+&FFFF"),
        ("def fna(x)=fn b(x)", "DEF FNa(x)=FN b(x)"),
        ("on  error  go to 0:on error goto 10", "ON ERROR GOTO 0:ON ERROR GOTO 10"),
        ("to$=left$a:goto30:remark", "TO $=LEFT$a:goto30:remark"),
        ("data a|b,\"c:d\",print:print", "DATA a|b,\"c:d\",print:PRINT"),
        ("a=1else b=2'c", "a=1 ELSE b=2'c"),
    ] {
        assert_eq!(relisted(typed), listed);
    }
}

#[test]
fn every_word_has_its_own_token() {
    let keywords = Keyword::ALL.iter().map(|keyword| (keyword.spelling(), keyword.token()));
    for (spelling, token) in keywords.chain(Operator::ALL.iter().map(|sign| (sign.spelling(), sign.token())))
    {
        assert_eq!(tokens(&spelling.to_lowercase()).last(), Some(&token), "{spelling}");
        assert_eq!(relisted(spelling), spelling);
    }
}

#[test]
fn a_line_holds_299_bytes() {
    assert_eq!(tokens(&"(".repeat(299)).len(), 299);
    assert_eq!(tokenise("(".repeat(300).as_bytes()), Err(ErrorCode::LineTooLong));
}

#[test]
fn oddities_are_reported() {
    let line = tokenise(b"a=1E99+&10000\xA3:DATA \xA4,\"\xA5").unwrap();
    assert_eq!((line.overflows, &line.discarded[..], line.ends_in), (2, &b"\xA3\xA4"[..], Context::Quotes));
    assert_eq!(list(&line.tokens), b"a=1E99+&10000:DATA ,\"\xA5");
}

#[test]
fn a_line_number_runs_from_1_to_65535() {
    assert_eq!(split_line(b"  0010  a"), Entered::Numbered(10, b" a"));
    assert_eq!(split_line(b"65535a"), Entered::Numbered(65535, b"a"));
    assert_eq!(split_line(b" 65536 a"), Entered::Direct(b"65536 a"));
    assert_eq!(split_line(b"0 a"), Entered::Direct(b"0 a"));
    assert_eq!(split_line(b" \t"), Entered::Blank);
}

#[test]
fn columns_allow_for_added_spaces_and_hidden_colons() {
    let stored = tokens("?1else b");
    assert_eq!(relisted("?1else b"), "PRINT 1 ELSE b");
    assert_eq!([0, 1, 2, 3, 5, 7, 9].map(|offset| column(&stored, offset)), [0, 6, 8, 8, 13, 13, 14]);
}

#[test]
fn exact_listing_keeps_digits_that_list_drops() {
    let stored = tokens("a=3.141592654+0.1+1234567891");
    assert_eq!(list(&stored), b"a=3.14159265+0.1+1.23456789E+09");
    assert_eq!(list_exactly(&stored), b"a=3.141592654+0.1+1234567891");
    assert_eq!(tokenise(&list_exactly(&stored)).unwrap().tokens, stored);
}

/// Words, names and literals, each followed by something that keeps it from running into the next.
fn line() -> impl Strategy<Value = String> {
    let words = Keyword::ALL.iter().map(|keyword| keyword.spelling());
    let words: Vec<_> = words.chain(Operator::ALL.iter().map(|sign| sign.spelling())).collect();
    let item = prop_oneof![
        4 => prop::sample::select(words).prop_map(str::to_lowercase),
        1 => "[jqz][a-z0-9.]{0,5}[%$!]?",
        1 => "[0-9]{1,5}|&[0-9a-f]{1,4}|&x[01]{1,16}|j=[1-9][0-9]{0,2}\\.[0-9]{0,4}[1-9]",
        1 => "\"[ !#-~]{0,8}\"|\\|[a-z]{1,5}|'",
    ];
    let separated = (item, " ?[,;:()#@] ?").prop_map(|(item, separator)| item + &separator);
    prop::collection::vec(separated, 0..12).prop_map(|items| items.concat())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn listing_and_tokenising_again_gives_the_same_bytes(text in line()) {
        let stored = tokens(&text);
        prop_assert_eq!(tokenise(&list(&stored)).unwrap().tokens, stored);
    }

    #[test]
    fn any_text_is_stored_or_too_long(text in prop::collection::vec(prop_oneof![32..127u8, any::<u8>()], 0..200)) {
        match tokenise(&text) {
            Ok(line) => prop_assert!(line.tokens.len() < 300),
            Err(error) => prop_assert_eq!(error, ErrorCode::LineTooLong),
        }
    }

    #[test]
    fn any_bytes_list_with_every_column_inside(bytes in prop::collection::vec(any::<u8>(), 0..40), offset in 0..45usize) {
        prop_assert!(column(&bytes, offset) <= list(&bytes).len());
    }
}

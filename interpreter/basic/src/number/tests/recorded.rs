//! Values printed by a CPC 6128's ROMs.

use crate::number::Angle::{Degrees, Radians};
use crate::number::read::Reading;
use crate::number::real::LARGEST;
use crate::number::*;

fn number(text: &str) -> f64 {
    read(text.as_bytes()).unwrap().value
}

#[test]
fn results_have_the_stored_bytes_of_the_rom() {
    // The five bytes, read as a little-endian number.
    let cases: &[(MathResult, u64)] = &[
        (subtract(1.0, number("2E-10")), 0x81_0000_0000),
        (subtract(number("100.1"), 100.0), 0x7D_4CCC_CC00),
        (divide(1.0, 3.0), 0x7F_2AAA_AAAB),
        (multiply(number("0.1"), 3.0), 0x7F_1999_999A),
        (sqr(25.0), 0x83_2000_0001),
        (log(10.0), 0x82_135D_8DDE),
        (log10(1000.0), 0x82_4000_0000),
        (exp(1.0), 0x82_2DF8_5459),
        (exp(88.0), 0xFF_7882_B699),
        (exp(-88.5), 0x01_1FF3_883F),
        (power(-3.0, 37.0), 0xBB_C7F7_5A75),
        (power(-3.0, 39.0), 0xBE_E0F6_45DD),
        (power(7.0, -5.0), 0x72_798E_959B),
        (power(2.0, 1.5), 0x82_3504_F334),
        (sin(1.0, Radians), 0x80_576A_A477),
        (cos(100.0, Radians), 0x80_5CC0_EDEA),
        (tan(-1.5, Radians), 0x84_E19F_6A8F),
        (atn(0.75, Radians), 0x80_24BC_7D18),
        (atn(-7.0, Radians), 0x81_B6E6_2BDE),
        (sin(90.0, Degrees), 0x80_7FFF_FFFF),
        (tan(45.0, Degrees), 0x81_0000_0000),
        (atn(1.0, Degrees), 0x86_33FF_FFFE),
        (round(number("2.675"), 2), 0x82_2B85_1EB8),
        (round(-1250.0, -2), 0x8B_A280_0000),
        (Ok(PI), 0x82_490F_DAA2),
        (Ok(Random::default().next()), 0x7F_0B3B_CE50),
        (Ok(number("1.2345678901234E-30")), 0x1D_4851_F19F),
    ];
    for (row, (result, stored)) in cases.iter().enumerate() {
        assert_eq!(to_bytes(result.unwrap()), stored.to_le_bytes()[..5], "row {row}");
    }
}

#[test]
fn numbers_print_and_list_as_in_the_rom() {
    for (source, printed, listed) in [
        ("0", " 0", "0"),
        ("-32768", "-32768", "-32768"),
        ("999999999", " 999999999", "999999999"),
        ("999999999.5", " 1E+09", "1E+09"),
        ("1234567890", " 1.23457E+09", "1.23456789E+09"),
        ("9999999E3", " 1.00000E+10", "9.999999E+09"),
        ("0.000123456", " 0.000123456", "0.000123456"),
        ("0.0001234567", " 1.23457E-04", "1.234567E-04"),
        ("0.01234567891", " 1.23457E-02", "1.23456789E-02"),
        ("-1.000001E-20", "-1.00000E-20", "-1.000001E-20"),
        ("1.7E38", " 1.7E+38", "1.7E+38"),
        ("3E-39", " 3E-39", "3E-39"),
    ] {
        assert_eq!(print_text(number(source)), printed.as_bytes(), "{source}");
        assert_eq!(full_text(number(source)), listed.as_bytes(), "{source}");
    }
}

#[test]
fn fields_format_as_in_the_rom() {
    let cases: &[(&[u8], &str, &[u8])] = &[
        (b"##.##", "0.005", b" 0.01"),
        (b"##.##", "-0.001", b" 0.00"),
        (b"#.##", "-0.5", b"-.50"),
        (b"+.##", "0.5", b"%+0.50"),
        (b"##", "99.5", b"%100"),
        (b"##.", "7", b" 7."),
        (b"**$#,###.##-", "-1234.567", b"**$1,234.57-"),
        (b"\xA3\xA3###+", "12", b"  \xA312+"),
        (b"**###", "0", b"****0"),
        (b"#,#######", "1234567", b"1,234,567"),
        (b"##.##^^^^", "9.9999", b" 1.00E+01"),
        (b"#.##^^^^", "-0.0012", b"-.12E-02"),
        (b"#^^^^", "25", b"%3E+01"),
        (b"##.#^^^^", "0", b" 0.0E+00"),
        (b"####,####^^^^-", "123456789", b"1,234,568E+02 "),
        (b"###", "1E20", b"% 10E+19"),
        (b"#.##################", "123456.789", b"%123456.78900000000000"),
    ];
    for &(template, source, expected) in cases {
        let (field, length) = NumberField::parse(template).unwrap().unwrap();
        assert_eq!(length, template.len());
        assert_eq!(field.format(number(source)), expected, "{source} in {}", template.escape_ascii());
    }
}

#[test]
fn a_field_ends_where_the_rom_ends_it() {
    let length =
        |template: &str| NumberField::parse(template.as_bytes()).map(|field| field.map(|(_, length)| length));
    for template in ["", "+", ".", ".x", "$#", "*#", "-#", ",#"] {
        assert_eq!(length(template), Ok(None), "{template}");
    }
    for (template, expected) in [("+#-", 2), ("#^^^", 1), ("#.#,", 3), ("#..", 2), ("$$$", 2), ("#-+", 2)] {
        assert_eq!(length(template), Ok(Some(expected)), "{template}");
    }
    assert_eq!(length(&"#".repeat(20)), Ok(Some(20)));
    assert_eq!(length(&"#".repeat(21)), Err(MathError::ImproperArgument));
}

#[test]
fn reading_takes_what_the_rom_takes() {
    for (text, value, integer, radix, length) in [
        (" 1 2 x", 12.0, true, Radix::Decimal, 4),
        ("- 32768", -32768.0, true, Radix::Decimal, 7),
        ("32768", 32768.0, false, Radix::Decimal, 5),
        ("1ELSE", 1.0, true, Radix::Decimal, 1),
        ("1 e + 2 3", 100.0, false, Radix::Decimal, 7),
        (". 5.5", 0.5, false, Radix::Decimal, 3),
        ("1E-999", 0.0, false, Radix::Decimal, 6),
        ("& h c000 1", -16384.0, true, Radix::Hex, 8),
        ("&X1012", 5.0, true, Radix::Binary, 5),
        ("x", 0.0, true, Radix::Decimal, 0),
    ] {
        assert_eq!(read(text.as_bytes()), Ok(Reading { value, integer, radix, length }), "{text}");
    }
    for (text, overflow, length) in
        [(".x", false, 1), ("-&1", false, 1), ("&X2", false, 2), ("&10000", true, 6), ("2E38:", true, 4)]
    {
        assert_eq!(read(text.as_bytes()), Err(ReadFailure { overflow, length }), "{text}");
    }
}

#[test]
fn errors_carry_the_value_that_the_rom_goes_on_with() {
    use MathError::{DivisionByZero, ImproperArgument, Overflow};
    assert_eq!(add(-LARGEST, -LARGEST), Err(Overflow(-LARGEST)));
    assert_eq!(divide(-1.0, 0.0), Err(DivisionByZero(-LARGEST)));
    assert_eq!(log(-2.0), Err(Overflow(-2.0)));
    assert_eq!(power(0.0, -1.0), Err(DivisionByZero(LARGEST)));
    assert_eq!(power(-1e9, 5.0), Err(Overflow(-LARGEST)));
    assert_eq!(power(-1e9, 41.0), Err(Overflow(LARGEST)));
    assert_eq!(power(1e9, -5.0), Ok(0.0));
    assert_eq!(power(-8.0, 0.5), Err(ImproperArgument));
    assert_eq!(tan(90.0, Degrees), Err(DivisionByZero(LARGEST)));
    assert_eq!(sin(1e6, Radians), Err(ImproperArgument));
    assert_eq!(round(1.0, 40), Err(ImproperArgument));
}

#[test]
fn a_width_pads_and_never_cuts() {
    assert_eq!(hex_text(0, 0), b"0");
    assert_eq!(hex_text(0xC000, 2), b"C000");
    assert_eq!(binary_text(5, 8), b"00000101");
}

#[test]
fn a_seed_gives_the_draw_of_the_rom() {
    let mut random = Random::default();
    random.seed(number("-1.1"));
    let draw = random.next();
    assert_eq!(to_bytes(draw), 0x80_629F_1317_u64.to_le_bytes()[..5]);
    assert_eq!(random.last(), draw);
}

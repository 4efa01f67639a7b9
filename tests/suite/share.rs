//! `locobas share`. The tests in `interpreter/web/tests` open its links in a browser.

use std::fs;

use locobas_tests::{Sandbox, data};

use crate::sandbox;

const SITE: &str = "https://example.org/cpc/";

fn link(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let run = sandbox.run(&[&["share", "--site", SITE], arguments].concat()).exits(0);
    run.stdout.strip_suffix('\n').unwrap().to_owned()
}

fn unpacked(link: &str) -> String {
    sandbox().run(&["share", "--unpack", link]).exits(0).stdout
}

#[test]
fn a_link_is_the_site_and_a_fragment_that_needs_no_escapes() {
    let link = link(&sandbox(), &["tictactoe"]);
    let data = link.strip_prefix("https://example.org/cpc/#share=1.").unwrap().strip_suffix(".end").unwrap();
    assert!(data.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)), "{data}");
    assert_eq!(unpacked(&link), sandbox().run(&["list", "tictactoe"]).stdout);
}

#[test]
fn a_program_gives_the_same_link_however_it_was_saved() {
    let sandbox = sandbox();
    let utf_16: Vec<u8> =
        "\u{FEFF}20 end\r\n10 print \"£\"\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("a/p.bas", "10 PRINT \"£\"\n20 END\n").write("b/p.txt", utf_16);
    assert_eq!(link(&sandbox, &["a/p.bas"]), link(&sandbox, &["b/p.txt"]));
}

#[test]
fn a_disc_goes_whole_unless_one_file_is_named() {
    let (sandbox, disc) = (sandbox(), data("stored/0.1/DISC.DSK").display().to_string());
    let one_file = link(&sandbox, &[&format!("{disc}:LOCKED")]);
    assert_eq!(unpacked(&one_file), fs::read_to_string(data("stored/0.1/text.bas")).unwrap());
    sandbox.run(&["share", "--unpack", &link(&sandbox, &[&disc])]).exits(2).complains("BYTES.BIN");
}

#[test]
fn the_site_comes_from_the_option_or_the_environment() {
    let sandbox = sandbox();
    sandbox.run(&["share", "maze", "--site", "http://a/#old"]).exits(0).prints("http://a/#share=1.");
    let output = sandbox.command(&["share", "maze"]).env("LOCOBAS_SITE", SITE).output().unwrap();
    assert!(output.stdout.starts_with(SITE.as_bytes()) && output.stderr.is_empty());
    sandbox.run(&["share", "maze", "--site", "my site"]).exits(2).complains("%20");
}

#[test]
fn a_teacher_is_told_that_cases_are_not_secret_and_of_any_fault_in_them() {
    let sandbox = sandbox();
    sandbox.write("p.bas", "10 REM").write("good.cases", "=== a\n--- output\n1\n");
    sandbox.write("bad.cases", "=== a\n--- pixels\nroof.png\n");
    sandbox.run(&["share", "p.bas", "--cases", "good.cases"]).exits(0).complains("not secret");
    assert_eq!(
        sandbox.run(&["share", "p.bas", "--cases", "bad.cases"]).exits(2).complains("roof.png").stdout,
        ""
    );
}

#[test]
fn a_link_that_is_cut_short_is_refused() {
    let link = link(&sandbox(), &["maze"]);
    sandbox().run(&["share", "--unpack", &link[..2000]]).exits(2).complains("cut short");
}

#[test]
fn a_link_of_version_1_still_opens() {
    let link = fs::read_to_string(data("stored/0.2/exercise.link")).unwrap();
    assert_eq!(unpacked(&link), fs::read_to_string(data("stored/0.1/text.bas")).unwrap());
}

//! In these listings `‸` marks the cursor.

use locobas_basic::{Listing, Renumbering};
use locobas_seeded::seeded;
use proptest::prelude::*;

use super::*;

fn at_cursor(marked: &str) -> (Document, usize) {
    (Document::new(marked.replace('‸', "")), marked.find('‸').unwrap())
}

/// The text with brackets round each range.
fn bracketed(document: &Document, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let edit = |range: Range<usize>| Edit::new(range.clone(), format!("[{}]", &document.text()[range]));
    apply(document.text(), &ranges.into_iter().map(edit).collect::<Vec<_>>())
}

#[test]
fn a_diagnostic_underlines_the_users_own_text() {
    for marked in [
        "  10   print \"é€😀\" :  goto   [99]",
        "20 ?&00FF;1.50:[primt] 2\r\n10 cls\r\n",
        "\u{FEFF}10\tPRINT “a”:MODE\u{A0}[7]",
        "10 CLS\n20 IF RND>[(]\n30 GOTO 20",
        "10 PRINT 1[+]:CLS",
        "10 CLS\n[PRINT 1]\n30 GOTO [5]",
        "10 CLS\n[99999 CLS]\n30 GOTO [5]",
        "10 CLS\n[10 END]",
        "10 [PRIMT] 1:MODE [7]",
    ] {
        let document = Document::new(marked.replace(['[', ']'], ""));
        let ranges =
            document.diagnostics().iter().filter(|it| it.code != "listing").map(|it| it.range.clone());
        assert_eq!(bracketed(&document, ranges), marked);
    }
}

#[test]
fn a_line_that_is_too_long_is_still_a_place_to_jump_to() {
    let document = Document::new(format!("10 GOTO 20\n20 PRINT \"{}\"", "x".repeat(400)));
    assert_eq!(document.diagnostics().iter().map(|it| it.code).collect::<Vec<_>>(), ["unreadable-line"]);
}

#[test]
fn colours_follow_the_tokeniser() {
    use Colour::*;
    let text = "10 if a$=\"é\" then GOTO30 else 20 ' x\n20 DATA 1,a:|DIR:?sin(1):rem y";
    let found: Vec<_> = colours(text).into_iter().map(|it| (&text[it.range], it.kind)).collect();
    let expected = [
        ("10", LineNumber),
        ("if", Keyword),
        ("a$", Variable),
        ("=", Operator),
        ("\"é\"", Text),
        ("then", Keyword),
        ("GOTO30", Variable),
        ("else", Keyword),
        ("20", LineNumber),
        ("' x", Comment),
        ("20", LineNumber),
        ("DATA", Keyword),
        (" 1,a", Data),
        (":", Punctuation),
        ("|DIR", Command),
        (":", Punctuation),
        ("?", Keyword),
        ("sin", Function),
        ("(", Punctuation),
        ("1", Number),
        (")", Punctuation),
        (":", Punctuation),
        ("rem", Comment),
        (" y", Comment),
    ];
    assert_eq!(found, expected);
}

#[test]
fn references_and_definitions_tell_names_apart() {
    for (marked, references, definition) in [
        (
            "10 GOSUB 3‸0:PRINT 30\n20 ON x GOTO 10,30:IF x THEN 30 ' 30\n30 RETURN",
            "10 GOSUB [30]:PRINT 30\n20 ON x GOTO 10,[30]:IF x THEN [30] ' 30\n[30] RETURN",
            "30 RETURN",
        ),
        ("10 PRINT a‸;a$;a(1);FNa;\"a\"\n20 A=a!", "10 PRINT [a];a$;a(1);FNa;\"a\"\n20 [A]=[a!]", "A=a!"),
        ("10 DEFINT i-n:‸k=1:k%=2:k!=3", "10 DEFINT i-n:[k]=1:[k%]=2:k!=3", "k=1:k%=2:k!=3"),
        ("10 x=1:DEF FNf(x)=‸x*y", "10 x=1:DEF FNf([x])=[x]*y", "x)=x*y"),
        (
            "10 DIM b(2):ERASE ‸b:SAVE \"b\",b",
            "10 DIM [b](2):ERASE [b]:SAVE \"b\",b",
            "b(2):ERASE b:SAVE \"b\",b",
        ),
    ] {
        let (document, offset) = at_cursor(marked);
        assert_eq!(bracketed(&document, document.references(offset)), references);
        assert_eq!(&document.text()[document.definition(offset).unwrap().start..], definition);
    }
}

#[test]
fn a_rename_keeps_what_the_program_does_or_is_refused() {
    for (marked, name, expected) in [
        ("10 ‸n$=\"n$\":print N$;n ' n$", "who", Ok("10 who$=\"n$\":print who$;n ' n$")),
        ("10 ‸n$=\"\"", "who$", Ok("10 who$=\"\"")),
        ("10 DEFINT i:FOR ‸i=1 TO 2:NEXT i", "row", Ok("10 DEFINT i:FOR row%=1 TO 2:NEXT row%")),
        ("10 DEF FN‸a(x)=x:PRINT FN a(1)", "FNsame", Ok("10 DEF FNsame(x)=x:PRINT FN same(1)")),
        ("10 ‸a=1:b=2", "B", Err("already uses")),
        ("10 ‸a=1:DEF FNf(x)=x+a", "x", Err("already uses")),
        ("10 ‸a=1", "time", Err("keyword")),
        ("10 ‸a$=\"\"", "left", Err("keyword")),
        ("10 ‸a=1", "fname", Err("keyword")),
        ("10 ON ‸a GOTO 10", "square", Err("keyword")),
        ("10 ‸a=1", "a$", Err("another type")),
        ("10 ‸a=1", "my name", Err("a letter and")),
        ("10 PR‸INT", "a", Err("only a variable")),
    ] {
        let (document, offset) = at_cursor(marked);
        match (document.rename(offset, name), expected) {
            (Ok(edits), Ok(expected)) => assert_eq!(apply(document.text(), &edits), expected),
            (Err(cause), Err(expected)) => assert!(cause.contains(expected), "{marked}: {cause}"),
            (outcome, _) => panic!("{marked} as {name}: {outcome:?}"),
        }
    }
}

#[test]
fn renumbering_changes_only_the_numbers() {
    let renumbered =
        |text: &str| Document::new(text).renumber(Renumbering::default()).map(|edits| apply(text, &edits));
    assert_eq!(
        renumbered("Title\n\n  7 goto 5 ' 5\r\n5 if erl=7 then 7 else ?5\n8\n9 GOTO 99").unwrap(),
        "Title\n\n  20 goto 10 ' 5\r\n10 if erl=20 then 20 else ?5\n30\n40 GOTO 99"
    );
    assert_eq!(renumbered("CLS\n  PRINT 1").unwrap(), "10 CLS\n  20 PRINT 1");
    assert!(renumbered("1 GOTO 20\n2 END").unwrap_err().contains("line 20"));
}

#[test]
fn renumbering_a_built_in_program_agrees_with_renum() {
    let text = locobas_programs::find("tictactoe").unwrap().text;
    let plan = Renumbering { new: 1000, old: 200, step: 5 };
    let mut expected = Listing::read(text.as_bytes()).unwrap().program;
    expected.renumber(plan).unwrap();
    let renumbered = apply(text, &Document::new(text).renumber(plan).unwrap());
    assert_eq!(Listing::read(renumbered.as_bytes()).unwrap().program, expected);
}

#[test]
fn a_new_line_gets_a_free_number() {
    for (marked, expected) in [
        ("‸", Some(10)),
        ("10 CLS‸", Some(20)),
        ("10 CLS\n‸\n20 END", Some(15)),
        ("10 CLS‸\n100 END", Some(20)),
        ("10 CLS‸\n11 END", None),
        ("65535 END‸", None),
        ("CLS‸", None),
    ] {
        let (document, offset) = at_cursor(marked);
        assert_eq!(document.next_line_number(offset), expected, "{marked}");
    }
}

#[test]
fn subroutines_are_named_by_their_remarks() {
    let document = Document::new(
        "10 DEF FNa=1:GOSUB 40:ON x GOSUB 60,80\n20 END\n30 REM ** draw **\n40 IF x THEN RETURN\n50 RETURN\n\
         60 ' move\n70 RETURN\n80 RETURN\n90 DATA 1",
    );
    let symbols = document.symbols();
    assert_eq!(
        symbols.iter().map(|it| &it.name[..]).collect::<Vec<_>>(),
        ["FNa", "40 draw", "60 move", "80"]
    );
    assert_eq!(&document.text()[symbols[1].range.clone()], "40 IF x THEN RETURN\n50 RETURN");
}

#[test]
fn hover_shows_the_manual_or_the_line() {
    for (marked, start) in [
        ("10 a$=mi‸d$(a$,1)", Some("MID$(string")),
        ("10 ‸?1", Some("PRINT [")),
        ("10 |di‸r", Some("|DIR[,pattern$]")),
        ("10 GOTO 20‸\n20 cls", Some("20 cls")),
        ("10 PRINT ‸n\n20 n=1", Some("A variable, first set in:\n20 n=1")),
        ("10 PRINT \"pri‸nt\"", None),
    ] {
        let (document, offset) = at_cursor(marked);
        let text = document.hover(offset).map(|hover| hover.text);
        assert_eq!(text.as_deref().map(|text| &text[..start.unwrap_or(text).len()]), start, "{marked}");
    }
}

#[test]
fn completion_depends_on_the_place() {
    for (marked, expected) in [
        ("10 price=1\n20 pri‸", &["price", "PRINT"][..]),
        ("10 name$=\"\":PRINT na‸", &["name$"]),
        ("10 DEF FNarea=1:PRINT fna‸", &["FNarea"]),
        ("10 |HE‸", &["|HELP"]),
        ("10 GOTO ‸\n20 END", &["10", "20"]),
        ("10 GOSUB 30:ON x GOSUB 30,‸\n20 END\n30 RETURN", &["30", "10", "20"]),
        ("10 IF x THEN 2‸\n20 END", &["20"]),
        ("10 PRINT \"pri‸", &[]),
        ("10 REM pri‸", &[]),
        ("1‸", &[]),
    ] {
        let (document, offset) = at_cursor(marked);
        let labels: Vec<_> = document.completions(offset).items.into_iter().map(|it| it.label).collect();
        assert_eq!(labels, expected, "{marked}");
    }
}

const PIECES: &str = "\n10 ,\n20 ,\n5,\n,\r\n, ,IF ,THEN ,ELSE ,ELSEIF ,FOR ,TO ,NEXT,WHILE ,WEND,GOSUB ,RETURN,DEF FN,DIM ,\
    PRINT ,INPUT ,DATA ,REM,PRIMT,GOTO1,a,ab$,count,cuont,1,20,=,<,!,+, OR ,(,),:,;,',\",“,é,…,😀,|,|DIR,@,\0,\u{1A}";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_service_gives_ranges_of_the_text_whatever_it_holds(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split(',').chain([","]).collect::<Vec<_>>()), 0..24),
    ) {
        let text = format!("1 {}", pieces.concat());
        let document = Document::new(&text[..]);
        let mut ranges: Vec<_> = colours(&text).into_iter().map(|it| it.range).collect();
        let mut changes = Vec::from_iter(document.renumber(Renumbering::default()));
        for diagnostic in document.diagnostics() {
            ranges.push(diagnostic.range.clone());
            changes.extend(diagnostic.fixes.iter().map(|fix| fix.edits.clone()));
        }
        for (offset, _) in text.char_indices() {
            ranges.extend(document.references(offset).into_iter().chain(document.definition(offset)));
            ranges.push(document.completions(offset).range);
            changes.extend(document.rename(offset, "other"));
        }
        ranges.extend(document.symbols().into_iter().map(|it| it.range));
        for range in ranges {
            prop_assert!(text.get(range).is_some());
        }
        for edits in changes {
            prop_assert!(edits.is_empty() || apply(&text, &edits) != text, "{edits:?}");
        }
    }
}

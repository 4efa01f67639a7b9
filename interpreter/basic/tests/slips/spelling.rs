//! Slips of spelling and punctuation, and habits from other languages.

use crate::{codes, findings, numbered, slips, sound};

#[test]
fn typos_are_fixed_where_they_stand() {
    slips("misspelt-keyword!", &["cls : {primt¦PRINT} &00ff;1.50", "if rnd {than¦THEN} ?1"]);
    slips("joined-keyword!", &["cls:{GOTO10¦GOTO 10}", "{FORI=1 TO3¦FOR I=1 TO 3}:next"]);
    slips("letter-for-digit!", &["GOTO {1O¦10}"]);
    slips("unset-variable", &["score=1:PRINT score;{scroe¦score}", "PRINT {Hello¦\"Hello\"}"]);
    slips("syntax!", &["PRINT (1+2{¦)}", "PRINT 1 {¦:}CLS", "IF RND>0 {¦THEN }PRINT 1"]);
    slips("unexpected-next!", &["FOR i=1 TO 2:NEXT {j¦i}"]);
    let found = findings("10 GOSUB 20\n20 RETURN");
    assert_eq!(
        (found[0].fixes[0].edits[0].range.start, &found[0].fixes[0].edits[0].text[..]),
        (12, "15 END\n")
    );
}

#[test]
fn operators_of_other_languages() {
    slips(
        "foreign-operator!",
        &[
            "INPUT x / IF x{==¦=}1 THEN END",
            "INPUT x / if x {!=¦<>} 1 then end",
            "INPUT a$ / WHILE a${!=¦<>}\"q\":INPUT a$:WEND",
            "INPUT x / IF x MOD 2{!=¦<>}0 THEN END",
            "INPUT x / IF x>1 {&&¦AND} x<5 THEN END",
            "INPUT x / IF x=1 {||¦OR} x=5 THEN END",
            "INPUT x / x{+=¦=x+}2:PRINT x",
            "INPUT x / x{++¦=x+1} / PRINT x",
            "INPUT x / x{*=x+1¦=x*(x+1)}:PRINT x",
            "PRINT 2{**¦^}3",
        ],
    );
    slips(
        "foreign-operator",
        &["INPUT x / IF x{!=¦<>}1 THEN END", "DEFINT n:INPUT n / WHILE 2*n{!=¦<>}0:n=n-1:WEND"],
    );
    sound(&[
        "x!=1:IF x!=1 THEN PRINT \"==\"",
        "INPUT x:PRINT x!:IF x!=1 THEN END",
        "INPUT x:IF x=>1 OR x=<0 THEN END",
    ]);
}

#[test]
fn text_in_single_quotes() {
    slips("single-quotes", &["PRINT {'Hello'¦\"Hello\"}", "n=1:PRINT \"n\";{'it's ';n¦\"it's \";n}"]);
    slips(
        "single-quotes!",
        &[
            "a$={'x'¦\"x\"}:PRINT a$",
            "INPUT a$ / IF a$={'y' THEN PRINT 'yes'¦\"y\" THEN PRINT \"yes\"}",
            "INPUT {'Name'¦\"Name\"};n$:PRINT n$",
            "PRINT LEN({'abc'¦\"abc\"})",
        ],
    );
    sound(&[
        "PRINT ' a blank line",
        "PRINT 'it's the players' turn",
        "PRINT ' before the 'menu'",
        "PRINT 1 'one'",
        "PRINT''",
        "PRINT:'x'",
        "PRINT ''''",
    ]);
}

#[test]
fn text_with_no_quotes() {
    slips(
        "missing-quotes",
        &[
            "PRINT {Hello world¦\"Hello world\"}",
            "PRINT {Hello, world!¦\"Hello, world!\"}",
            "n=1:PRINT {The answer is¦\"The answer is\"};n",
            "PRINT {¦\"}Hello\"",
        ],
    );
    slips(
        "missing-quotes!",
        &[
            "PRINT {Press any key¦\"Press any key\"}",
            "INPUT {What is your name¦\"What is your name\"};n$:PRINT n$",
            "INPUT {Age¦\"Age\"};n:PRINT n",
            "n$={Bob¦\"Bob\"}:PRINT n$",
            "n$={Bob Smith¦\"Bob Smith\"}:PRINT n$",
            "INPUT a$:IF a$={yes¦\"yes\"} THEN END",
            "LOAD {game¦\"game\"}",
        ],
    );
    sound(&["a=1:b$=\"x\":PRINT a b$;a TAB(5)a", "INPUT one,two:PRINT one,two"]);
}

#[test]
fn a_keyword_used_as_a_variable() {
    slips(
        "keyword-as-name!",
        &[
            "{len¦size}=3",
            "{end¦last}=5 / CLS",
            "INPUT \"When\";{time¦t}",
            "{or¦o}=1",
            "{fname¦file}$=\"a\"",
            "{key¦k}$=\"a\"",
            "DIM {line¦l}(5)",
            "x=1:PRINT x+{pos¦x}",
            "x=1:IF {step¦x}>1 THEN END",
            "READ a,{max¦b}:DATA 1,2",
        ],
    );
    slips("keyword-as-name", &["{rem¦left}=7 MOD 2"]);
    sound(&["REM=========", "PRINT TIME;RND,PI"]);
}

#[test]
fn block_ifs_and_other_loops() {
    slips(
        "syntax!",
        &[
            "INPUT x:IF x=1 THEN CLS / {ELSEIF¦IF} x=2 THEN CLS",
            "WHILE RND<0.5:WEND{:END IF¦} / CLS",
            "CLS{ / ENDIF¦}",
            "{REPEAT / ¦}CLS",
        ],
    );
    slips("joined-keyword!", &["INPUT x,y:IF x=1 THEN PRINT x {ELSEIF¦ELSE IF} x=y THEN CLS"]);
    slips("syntax!", &["IF RND>0.5 THEN PRINT \"a\" {END IF¦}"]);
    slips("syntax", &["IF RND>0.5 THEN PRINT \"a\" {ENDIF¦}"]);
    slips("empty-then", &["IF RND>0.5 THEN{ / ¦ }CLS"]);
    let found = findings(&numbered("INPUT x / IF x=1 THEN / CLS / ELSEIF x=2 THEN CLS / END IF / CLS"));
    assert_eq!(codes(&found), "empty-then syntax! syntax!");
    assert!(found.iter().all(|it| it.advice.as_ref().unwrap().contains("ends with its line")), "{found:?}");
}

#[test]
fn a_command_with_the_wrong_arguments() {
    slips(
        "command-arguments!",
        &[
            "|MOVE,\"x\"{¦,@n}",
            "|MOVE,\"x\",@n,1{,2¦}",
            "n=0:|MOVE,\"x\",{¦@}n",
            "|MOVE,{1¦\"x\"},@n",
            "|MOVE,\"x\",@n{$¦}",
            "|MOVE,\"x\",{1¦@n}",
            "|MOVE {¦,}\"x\",@n",
            "|MOVE{(\"x\",@n)¦,\"x\",@n}",
        ],
    );
    slips("command-arguments", &["|ERA{¦,\"a\"}"]);
    slips("unknown-command!", &["{|HLEP¦|HELP}"]);
    sound(&["a$=\"*\":|DIR:|DIR,@a$:|MOVE,a$+\"x\",@n(1),LEN(a$)"]);
}

#[test]
fn machine_code_that_the_program_installs() {
    slips("unknown-call", &["{¦POKE &8000,&C9:}CALL &8000"]);
    sound(&[
        "MEMORY &7FFF:FOR a=&8000 TO &8001:READ b:POKE a,b:NEXT:CALL &8000:|SPRITE,1,\"a\":DATA 0,&C9",
        "MEMORY &7FFF:LOAD \"rsx.bin\":CALL &8000 / |BOX,@n:CALL &8003,n",
        "a$=CHR$(&C9):CALL PEEK(@a$+1)+256*PEEK(@a$+2)",
    ]);
}

#[test]
fn a_program_that_is_too_large_still_has_its_syntax_checked() {
    let padding = vec![format!("REM {}", "x".repeat(60)); 900].join(" / ");
    assert_eq!(
        codes(&findings(&numbered(&format!("GOTO 9010 / {padding} / PRIMT 1 / END")))),
        "misspelt-keyword! too-large!"
    );
}

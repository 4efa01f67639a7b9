//! Slips that leave a valid program which does the wrong thing.

use crate::{slips, sound};

#[test]
fn a_variable_that_is_set_and_never_read() {
    slips(
        "unused-variable",
        &[
            "total=0 / FOR i=1 TO 5 / {totl¦total}=total+i / NEXT / PRINT total",
            "score=0 / IF RND>0.5 THEN {scroe¦score}=10 / PRINT score",
            "count=0 / {cuont=cuont¦count=count}+1 / PRINT count",
            "name$=\"\" / INPUT {nmae$¦name$} / PRINT name$",
            "score=0 / {scorr¦score}=score+1 / PRINT score",
            "sum=0 / {sm¦sum}=sum+1 / PRINT sum",
            "lives=3 / {lives%¦lives}=lives-1 / PRINT lives",
            "count=0 / {counter¦count}=count+1 / PRINT count",
            "DIM marks(5):marks(0)=0 / {mark¦marks}(1)=7 / PRINT marks(1)",
        ],
    );
    slips("unused-variable unset-variable", &["{wid¦wide}=3 / PRINT wide"]);
    sound(&[
        "x=1:y=2:PRINT x",
        "gw=8:hgw=gw/2:PRINT gw",
        "x1=1:xx1=x1:paste=2:pastef=1:g.b$=\"\":g.cb$=\"\":PRINT paste;g.b$",
        "xmax=1:ymax=2:posx=1:posy=2:col1=1:col2=2:PRINT xmax;posx;col1",
        "score=1:oscore=score:PRINT score",
        "INPUT \"Press Enter\";dummy$:READ spare:DATA 1",
        "FOR delay=1 TO 9:NEXT:delays=2:PRINT delays",
        "score=1:scores=2:PRINT score:CHAIN \"next\"",
        "name=1:name$=\"a\":PRINT name",
    ]);
}

#[test]
fn a_while_whose_condition_never_changes() {
    slips(
        "endless-while",
        &[
            "i=1 / WHILE i<=10 / PRINT i{¦:i=i+1} / WEND",
            "INPUT guess / WHILE guess<>7 / {PRINT¦INPUT} guess / WEND",
            "a$=INKEY$ / WHILE a$=\"\"{¦:a$=INKEY$}:WEND",
            "n=5:t=0 / WHILE n>0 AND t<9 / GOSUB 60 / WEND / END / PRINT n{¦:n=n-1}:RETURN",
            "done=0 / WHILE NOT done / IF RND>0.9 THEN {PRINT¦done=-1} / WEND",
            "w$=\"abc\" / WHILE LEN(w$)>0 / PRINT w${¦:w$=MID$(w$,2)} / WEND",
            "i=0 / WHILE i<3 / {WEND / i=i+1¦i=i+1 / WEND}",
        ],
    );
    slips("endless-while unset-variable", &["WHILE x<10:PRINT x{¦:x=x+1}:WEND"]);
    sound(&[
        "WHILE 1:PRINT 1:WEND",
        "POKE &8000,&C9:CALL &8000:n=0:WHILE n<4:|PROC:WEND",
        "true=-1:WHILE true:PRINT 1:WEND",
        "t=TIME+300:WHILE TIME<t:WEND",
        "k=47:WHILE INKEY(k)<0:WEND",
        "a=1:WHILE PEEK(a)=0:WEND",
        "done=0:AFTER 50 GOSUB 30 / WHILE done=0:WEND:END / done=1:RETURN",
        "go.on=1:WHILE go.on:IF RND>0.9 THEN 30 / WEND / END",
        "going=1:WHILE going:GOSUB 30:WEND / END / IF RND>0.9 THEN END ELSE RETURN",
        "n=0:WHILE n=0:|MOVE,\"a\",@n:WEND",
        "n%=0:p=@n%:WHILE n%=0:POKE p,1:WEND",
        "a$=\"xx\":WHILE a$<>\"yx\":MID$(a$,1)=\"y\":WEND",
        "i=0:DEF FNa=RND:WHILE FNa>i:WEND",
        "DEFINT i:i=0:WHILE i<3:i%=i%+1:WEND",
        "a(1)=1:WHILE a(1):k=1:a(k)=0:WEND",
    ]);
}

#[test]
fn a_for_that_runs_the_wrong_way() {
    slips(
        "wrong-way-loop",
        &[
            "FOR i=10 TO 1{¦ STEP -1} / PRINT i / NEXT",
            "for i=5 to 0{¦ STEP -1}:print i:next",
            "FOR i=1 TO 10 STEP {-1¦1}:NEXT",
            "FOR i=10 TO 0 STEP {2¦-2}:NEXT",
            "n=10 / FOR i=n TO 1{¦ STEP -1}:NEXT",
            "high=9:low=2 / FOR i=high TO low{¦ STEP -1}:NEXT",
            "INPUT n / FOR i=n TO 1{¦ STEP -1}:NEXT",
            "INPUT w$ / FOR i=LEN(w$) TO 1{¦ STEP -1}:NEXT",
            "INPUT n / FOR i=1 TO n STEP {-1¦1}:NEXT",
            "s={-2¦2} / FOR i=0 TO 8 STEP s:NEXT",
        ],
    );
    sound(&[
        "n=0:FOR i=1 TO n:NEXT",
        "n=0:FOR i=0 TO n-1:NEXT",
        "n=1:FOR i=2 TO n:NEXT:FOR i=n-1 TO 1 STEP -1:NEXT",
        "n=5:GOSUB 20:FOR i=n TO 1:NEXT:END / n=-5:RETURN",
        "n=5:IF RND>0.5 THEN n=-5 / FOR i=n TO 1:NEXT",
        "INPUT r:FOR x=-r TO 0:NEXT",
        "INPUT a,b:FOR i=a TO b:NEXT",
        "FOR i=1 TO 0 STEP 0:NEXT",
    ]);
}

#[test]
fn a_counter_that_a_subroutine_reuses() {
    slips(
        "reused-counter",
        &[
            "FOR i=1 TO 3 / GOSUB 50 / NEXT / END / FOR {i¦j}=1 TO 5:NEXT:RETURN",
            "FOR i=1 TO 3:IF RND>0.5 THEN GOSUB 40 / NEXT / END / GOSUB 50:RETURN / FOR {i¦j}=1 TO 5:NEXT:RETURN",
            "FOR n=1 TO 3:GOSUB 20:NEXT:END / INPUT {n:PRINT n¦m:PRINT m}:RETURN",
            "FOR i=1 TO 3:GOSUB 20:NEXT:END / {i=0:WHILE i<4:i=i¦k=0:WHILE k<4:k=k}+1:WEND:RETURN",
            "FOR i=1 TO 3:ON i GOSUB 20,30:NEXT:END / RETURN / FOR {i¦j}=1 TO 2:NEXT:RETURN",
            "FOR i=1 TO 3:GOSUB 20:NEXT:END / {i¦k}=0:RETURN",
            "FOR i=1 TO 3 / FOR {i¦j}=1 TO 3 / NEXT / NEXT",
        ],
    );
    sound(&[
        "FOR i=1 TO 3:GOSUB 20:NEXT:END / PRINT i:RETURN",
        "FOR i=1 TO 3:NEXT:GOSUB 20:END / FOR i=1 TO 2:NEXT:RETURN",
        "FOR i=1 TO 3:GOSUB 20:NEXT:END / old=i:FOR i=1 TO 2:NEXT:i=old:RETURN",
        "FOR i=1 TO 3:old=i:GOSUB 20:i=old:NEXT:END / FOR i=1 TO 2:NEXT:RETURN",
        "FOR i=1 TO 9:GOSUB 20:NEXT:END / IF RND>0.5 THEN i=9 / RETURN",
        "FOR i=1 TO 9:IF RND>0.5 THEN GOSUB 30:END / NEXT:END / FOR i=1 TO 2:NEXT:RETURN",
        "FOR i=1 TO 3:GOSUB 20:NEXT:END / FOR i%=1 TO 2:NEXT:RETURN",
    ]);
}

#[test]
fn an_index_past_its_dim() {
    slips(
        "subscript",
        &[
            "DIM a({10¦20}) / FOR i=1 TO 20 / a(i)=i / NEXT",
            "DIM a({10¦11}) / FOR i=1 TO 10 / IF a(i)>a(i+1) THEN a(i)=0 / NEXT",
            "{¦DIM n$(12) / }FOR i=1 TO 12:INPUT n$(i):NEXT",
            "DIM g(3,{3¦4}) / FOR r=1 TO 3:FOR c=1 TO 4:g(r,c)=0:NEXT:NEXT",
            "DIM a({8¦15}) / FOR r=0 TO 3:FOR c=0 TO 3:a(r*4+c)=0:NEXT:NEXT",
            "n=8:DIM a({5¦8}) / FOR i=n TO 1 STEP -1:a(i)=0:NEXT",
            "INPUT n:DIM a(n) / FOR i=1 TO n{+1¦}:a(i)=0:NEXT",
            "DIM a({5¦10}):i=1 / WHILE i<=10 / a(i)=i:i=i+1 / WEND",
            "DIM a({5¦6}):i=0 / WHILE i<6 / i=i+1:a(i)=i / WEND",
            "DIM a({5¦6}):k=6 / a(k)=1",
            "DIM a(5) / FOR i={0¦1} TO 5:a(i-1)=0:NEXT",
            "DIM a(3,3):a(1{¦,1})=0",
            "{¦DIM a$(15) / }DIM a(20):a$(15)=\"x\"",
        ],
    );
    sound(&[
        "DIM a(10):FOR i=1 TO 20:IF i<=10 THEN a(i)=1 / NEXT",
        "DIM a(10):FOR i=1 TO 20:IF i>10 THEN 30 / a(i)=1 / NEXT",
        "DIM a(10):FOR i=1 TO 99:READ a(i):IF a(i)=0 THEN 30 / NEXT / DATA 0",
        "DIM a(10):FOR i=1 TO 99:a(i)=1:IF i=10 THEN i=99 / NEXT",
        "DIM a(9):FOR i=0 TO 10 STEP 3:a(i)=1:NEXT",
        "DIM a(9):FOR i=1 TO 99:a(i MOD 10)=1:a(i-i)=1:NEXT",
        "DIM a(9):FOR i=1 TO 9:FOR j=1 TO 9-i:a(i+1)=a(i+j):NEXT:NEXT",
        "DIM a(5):k=6:IF k>5 THEN 30 / a(k)=1 / END",
        "DIM a(5):k=6:GOSUB 20:a(k)=1:END / k=1:RETURN",
        "INPUT n:DIM a(n):FOR i=1 TO 20:a(i)=1:NEXT",
        "DIM a(5):i=0:WHILE i<6:a(i)=i:i=i+1:WEND",
        "DIM a(5):i=0:n=9:WHILE i<n:a(i)=i:i=i+1:n=n-1:WEND",
        "IF RND>0.5 THEN 30 / k=715:END / a(k)=1",
        "DIM a(5):ERASE a:DIM a(9):a(9)=1",
    ]);
}

#[test]
fn a_value_that_is_used_before_its_input() {
    slips(
        "used-before-input",
        &[
            "{area=w*2 / INPUT w¦INPUT w / area=w*2} / PRINT area",
            "{PRINT \"Hello \";n$ / INPUT n$¦INPUT n$ / PRINT \"Hello \";n$}",
            "{IF age>17 THEN PRINT \"adult\" / INPUT age¦INPUT age / IF age>17 THEN PRINT \"adult\"}",
            "{GOSUB 30:INPUT n¦INPUT n:GOSUB 30} / END / PRINT n:RETURN",
            "{PRINT n:GOSUB 30¦GOSUB 30:PRINT n} / END / INPUT n:RETURN",
            "FOR i=1 TO 3 / {s=n*n:INPUT n¦INPUT n:s=n*n} / PRINT s:NEXT",
            "{¦INPUT n / }WHILE n<>0 / INPUT n / WEND",
            "{¦a$=\"y\":}WHILE a$=\"y\":INPUT a$:WEND",
            "w=0 / {area=w*2:INPUT w¦INPUT w:area=w*2} / PRINT area",
            "{DIM a(n):INPUT n¦INPUT n:DIM a(n)}",
        ],
    );
    sound(&[
        "WHILE guess<>7:INPUT guess:WEND",
        "WHILE a$<>\"n\":INPUT a$:WEND",
        "WHILE a$=\"\":INPUT a$:WEND",
        "WHILE n>=0:total=total+n:INPUT n:WEND:PRINT total",
        "last=n:INPUT n:PRINT last:GOTO 10",
        "GOSUB 30:INPUT n:GOSUB 30 / END / PRINT n:RETURN",
        "GOTO 30 / PRINT n:END / INPUT n:GOTO 20",
        "DEF FNa=n*2:INPUT n:PRINT FNa",
        "IF RND>0.5 THEN INPUT n / PRINT n",
        "EVERY 9 GOSUB 20:INPUT n:END / PRINT n:RETURN",
    ]);
}

#[test]
fn a_chain_of_comparisons() {
    slips(
        "chained-comparison",
        &[
            "INPUT x / IF 1<x{¦ AND x}<10 THEN PRINT x",
            "INPUT x / WHILE 10>=x+1{¦ AND x+1}>=0:x=x+1:WEND",
            "INPUT a,b,c / IF a=b{¦ AND b}=c THEN PRINT a",
            "INPUT x / ok=(0<x{¦ AND x}<=5):PRINT ok",
        ],
    );
    slips("chained-comparison!", &["INPUT c$ / IF \"a\"<=c${¦ AND c$}<=\"z\" THEN PRINT c$"]);
    sound(&["INPUT x:IF (x<1)<(x>2) OR x>5=0 OR x=1=-1 THEN a=x=1:PRINT a"]);
}

#[test]
fn an_alternative_with_no_comparison() {
    slips(
        "bare-alternative",
        &[
            "INPUT x / IF x=1 OR {¦x=}2 THEN PRINT x",
            "INPUT x / IF x=1 OR {¦x=}2 OR {¦x=}-3 THEN PRINT x",
            "INPUT x / IF (x=1) OR {¦x=}2 THEN PRINT x",
            "INPUT x / IF x=0 OR x=1 OR {¦x=}2 THEN PRINT x",
            "INPUT x / WHILE x<>1 AND {¦x<>}2:INPUT x:WEND",
            "INPUT x / IF x<>1 {OR ¦AND x<>}2 THEN PRINT x",
            "INPUT x / IF x>0 AND {x=1 OR 2¦(x=1 OR x=2)} THEN PRINT x",
        ],
    );
    slips("bare-alternative!", &["INPUT a$ / IF a$=\"y\" OR {¦a$=}\"Y\" THEN PRINT a$"]);
    sound(&[
        "INPUT x,y:IF x=1 OR y THEN x=1 OR 2",
        "INPUT x:IF (x OR 2)=3 OR JOY(0) AND 16 THEN END",
        "IF 1=PEEK(9) AND 1 THEN END",
    ]);
}

//! Makes a BASIC program out of any bytes, so that a fuzzer or a seeded test spends its time past the parser.

/// What a program may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Nothing whose result depends on the speed or on the numbers of the lines.
    Pure,
    /// Anything.
    Machine,
}

// In a form, each of these letters after a `~` stands for a part: N number, S string, C condition,
// V numeric target, W string target, L line, B statement, I small integer, X extreme number.

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "~I", "~I", "~I", "~V", "~V", "~V", "~V", "~X", "0.1", "2.5", "~N+~N", "~N-~N", "~N*~N", "~N/~N", "(~N)", "-~N",
    "~N^~I", "~N\\~N", "~N MOD ~N", "(~C)", "~N AND ~N", "~N OR ~N", "~N XOR ~N", "(NOT ~N)", "INT(~N)", "FIX(~N)",
    "ABS(~N)", "SGN(~N)", "CINT(~N)", "UNT(~N)", "SIN(~N)", "ATN(~N)", "SQR(~N)", "LOG(~N)", "EXP(~N)", "RND",
    "ROUND(~N,~I)", "MAX(~N,~N,~N)", "MIN(~N,~N)", "LEN(~S)", "ASC(~S)", "VAL(~S)", "INSTR(~S,~S)",
    "INSTR(~I,~S,~S)", "FNf(~N)", "FNg%(~N,~S)", "POS(#0)", "ERR", "RND(~N)", "PI", "INSTR(~N,~S,~S)",
];

#[rustfmt::skip]
const STRINGS: &[&str] = &[
    "\"\"", "\"ab\"", "\"12 x\"", "~W", "~W", "~W", "~S+~S", "~S+~S", "CHR$(65+~I)", "STR$(~N)", "LEFT$(~S,~I)",
    "RIGHT$(~S,~I)", "MID$(~S,~I)", "MID$(~S,~I,~N)", "UPPER$(~S)", "SPACE$(~I)", "STRING$(~N,~S)",
    "STRING$(90,42)", "HEX$(~N)", "BIN$(~N,~I)", "DEC$(~N,\"##.#\")", "FNs$(~S,~S)", "CHR$(~N)", "MID$(~S,~N,1)",
    "RIGHT$(~S,~N)",
];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "~N<~N", "~N=~N", "~N>=~N", "~N<>~N", "~S<~S", "~S=~S", "~C AND ~C", "~C OR ~C", "(~C)", "NOT ~C", "~N",
];

const NUMERIC_TARGETS: &[&str] =
    &["a", "b", "c", "i", "j%", "k%", "x(~I)", "x(~N)", "y%(~I,~N)", "z(~I,1,~I)"];
const STRING_TARGETS: &[&str] = &["a$", "b$", "w$(~I)", "w$(~N)"];
const SMALL: &[&str] = &["1", "2", "0", "3", "5", "10"];

#[rustfmt::skip]
const EXTREMES: &[&str] = &[
    "-1", "255", "256", "32767", "-32768", "32768", "65535", "65536", "1E+38", "1E-38", "0.5", "-0.5", "&170",
    "&175", "370+~I", "42619", "&C000", "&BB18", "639", "4095", "123456789",
];

#[rustfmt::skip]
const PURE_STATEMENTS: &[&str] = &[
    "~V=~N", "~V=~N", "~V=~N", "~W=~S", "~W=~S", "PRINT ~N;~N", "PRINT ~S;", "PRINT ~N,~S", "PRINT a;b;j%;a$",
    "PRINT TAB(~N);~N;SPC(~I)", "PRINT USING \"##.## &\";~N;~S", "WRITE ~N,~S", "IF ~C THEN ~B",
    "IF ~C THEN ~B ELSE ~B", "IF ~C THEN ~L", "IF ~C GOTO ~L ELSE ~L", "FOR i=~N TO ~I:~B:NEXT",
    "FOR j%=~I TO ~N STEP ~N:~B:NEXT j%", "FOR i=1 TO 3:FOR k%=~I TO 2:~B:NEXT k%,i", "FOR c=1 TO 4", "NEXT",
    "WHILE ~C:a=a+1:~B:WEND", "WHILE b<5:b=b+1", "WEND", "GOSUB ~L", "RETURN", "GOTO ~L", "ON ~N GOTO ~L,~L",
    "ON ~I GOSUB ~L,~L", "READ ~V,~W", "RESTORE", "DATA 1,two, 3.5 ,\"x,y\"", "MID$(~W,~I,~N)=~S", "DIM x(~N)",
    "DIM w$(~I),y%(3,~I)", "ERASE x", "ERASE w$,y%", "DEF FNf(a)=~N", "DEF FNs$(a$,b$)=~S", "DEFINT a-c",
    "DEFREAL a", "DEG", "RANDOMIZE ~N", "ERROR ~I", "ZONE ~N", "PRINT FRE(\"\")", "REM ~B", "~V=~S", "~V=~N)",
    "RESTORE:READ ~V", "READ ~W", "RESTORE ~L",
];

#[rustfmt::skip]
const MACHINE_STATEMENTS: &[&str] = &[
    "POKE ~N,~N", "POKE 368+RND*400,RND*255", "POKE @~W+~I,RND*255", "POKE @~V,~N", "~V=PEEK(~N)", "CALL ~N,~N",
    "CALL &BB00+3*INT(RND*200),~N", "OUT ~N,~N", "OUT &BC00,~I:OUT &BD00,~N", "~V=INP(~N)", "WAIT &F500,~N",
    "MEMORY ~N", "MEMORY HIMEM-FRE(0)+~N", "SYMBOL AFTER ~N", "SYMBOL ~N,~N", "MODE ~I", "CLS#~I", "CLG ~N",
    "LOCATE ~N,~N", "WINDOW#~I,~N,~N,~N,~N", "WINDOW SWAP ~I,~I", "PEN ~N,~I", "PAPER ~N", "INK ~N,~N", "TAG",
    "PRINT CHR$(RND*31);~S", "PRINT#~N,~S,~N", "WIDTH ~N", "CURSOR ~I,~I", "~W=COPYCHR$(#~I)", "PLOT ~N,~N,~I,~I",
    "DRAW ~N,~N", "DRAWR ~X,~X", "MOVE ~N,~N", "FILL ~I", "MASK ~N,~I", "ORIGIN ~N,~N,~N,~N,~N,~N",
    "~V=TEST(~N,~N)", "SOUND ~N,~N,~N,~I,~I,~I,~I", "ENV ~I,~N,~N,~N,=~I,~N", "ENT -~I,~N,~N,~N", "RELEASE ~I",
    "~V=SQ(~I)", "ON SQ(~I) GOSUB ~L", "EVERY ~N,~I GOSUB ~L", "AFTER ~I GOSUB ~L", "~V=REMAIN(~I)", "DI", "EI",
    "FRAME", "ON BREAK GOSUB ~L", "CALL &BB4B", "KEY ~N,~S", "KEY DEF ~N,1,~N", "~W=INKEY$", "INPUT ~V,~W",
    "LINE INPUT#~N,~W", "OPENOUT ~S", "OPENIN ~S", "INPUT#9,~V,~W", "CLOSEOUT", "CLOSEIN", "SAVE \"ab\"",
    "SAVE ~S,A", "SAVE ~S,B,~N,~N", "LOAD ~S", "LOAD ~S,~N", "MERGE ~S", "CHAIN MERGE ~S,~L,DELETE ~L-", "RUN ~S",
    "CAT", "|DIR,~S", "|ERA,~S", "|REN,~S,~S", "|SPEED,~I", "LIST", "RENUM ~L,~L,5", "DELETE ~L", "EDIT ~L",
    "AUTO ~L", "CLEAR", "RUN ~L", "TRON", "STOP", "END", "CONT", "NEW", "RESUME", "ON ERROR GOTO 0", "~V=ERL+TIME",
];

const LINES: usize = 12;
const DEEPEST: u8 = 4;

struct Generator<'a> {
    choices: &'a [u8],
    scope: Scope,
    text: String,
}

impl Generator<'_> {
    fn choose(&mut self, count: usize) -> usize {
        usize::from(self.choices.split_off_first().copied().unwrap_or(0)) % count
    }

    fn part(&mut self, kind: char, depth: u8) {
        let forms = match kind {
            'L' => {
                let line = 10 * (self.choose(LINES) + 1);
                return self.text.push_str(&line.to_string());
            }
            'N' => NUMBERS,
            'S' => STRINGS,
            'C' => CONDITIONS,
            'V' => NUMERIC_TARGETS,
            'W' => STRING_TARGETS,
            'X' => EXTREMES,
            'B' if self.scope == Scope::Machine && self.choose(2) == 1 => MACHINE_STATEMENTS,
            'B' => PURE_STATEMENTS,
            _ => SMALL,
        };
        // The first few forms of each kind soon come to an end.
        let count = if depth < DEEPEST { forms.len() } else { 4 };
        let mut form = forms[self.choose(count)].chars();
        while let Some(character) = form.next() {
            match character {
                '~' => self.part(form.next().unwrap_or('I'), depth + 1),
                _ => self.text.push(character),
            }
        }
    }
}

/// The same bytes always give the same listing. It traps its errors, shows them and carries on.
pub fn program(choices: &[u8], scope: Scope) -> String {
    let mut listing = String::from(
        "1 ON ERROR GOTO 900\n\
         2 DEF FNf(a)=a*a-b:DEF FNg%(k%,a$)=k%+LEN(a$):DEF FNs$(a$,b$)=b$+LEFT$(a$,2)\n",
    );
    let mut generator = Generator { choices, scope, text: String::new() };
    for line in 1..=LINES {
        let mut statements = Vec::new();
        for _ in 0..=generator.choose(3) {
            generator.part('B', 0);
            statements.push(std::mem::take(&mut generator.text));
        }
        // Each variable takes three bytes more than its name, and the line has to fit.
        while statements.concat().len() > 110 {
            statements.pop();
        }
        listing += &format!("{} {}:\n", line * 10, statements.join(":"));
    }
    listing + "800 PRINT a;b;c;i;j%;k%;a$;b$:END\n900 PRINT \"E\";ERR;:RESUME NEXT\n"
}

//! The table of keywords and operators. Everything that is known about a word stands in its row:
//!
//! ```text
//! Name = token, "spelling", "syntax",
//!     "help",
//!     "example" keys "what to type" => "what it prints",
//!     cost microseconds [Traits] { kind(function) = signature, ... };
//! ```
//!
//! - The cost is the keyword's own work on a CPC, apart from its arguments and the firmware. A cost of 0 means
//!   that `cost/syntax.rs` covers it.
//! - The traits are listed in [`Trait`](super::Trait).
//! - The braces hold the keyword's forms. The kind of a form is `statement`, `number`, `pure`, `text` or
//!   `instruction`, and a second keyword may follow it, as in `statement Merge(...)`. The function is in
//!   `statements` or `functions`, and the signature is built from `compile/signature.rs`.
//! - A keyword with no forms, such as IF, has a rule of its own in `grammar.pest`.
//!
//! The table is a macro so that the tokeniser, the compiler and the interpreter can each take their own
//! columns from it, without depending on one another.

/// Passes every row to the macro `$reader`, after the tokens in the square brackets.
macro_rules! keyword_table { ($reader:path, [$($prefix:tt)*]) => { $reader! { $($prefix)*
    /// A reserved word. A token below &80 is a function's, and is stored after the prefix &FF.
    enum Keyword {
        Abs = 0x00, "ABS", "ABS(number)",
            "The number without its sign.",
            "PRINT ABS(-2.5)" => " 2.5",
            cost 208 { instruction() = number_op(Op::Absolute, &[Number]).returns(Returns::AsArgument) };
        After = 0x80, "AFTER", "AFTER delay[,timer] GOSUB line",
            "Calls a subroutine once, when so many fiftieths of a second have passed. There are four timers, \
             0 to 3, and a higher one may interrupt a lower. Timers act only while a program runs.",
            "10 AFTER 25 GOSUB 30\n20 GOTO 20\n30 PRINT \"time's up\":END\nRUN" => "time's up",
            cost 360 { statement(events::after) = takes(&[FRAMES, TIMER]).needs(1).with_handler() };
        Asc = 0x01, "ASC", "ASC(string)",
            "The code of the first character. An empty string is an Improper argument. CHR$ is its opposite.",
            "PRINT ASC(\"Apple\")" => " 65",
            cost 346 { instruction() = number_op(Op::Asc, &[Text]).returns(A_BYTE) };
        Atn = 0x02, "ATN", "ATN(number)",
            "The angle whose tangent is the number, in radians unless DEG is in force.",
            "DEG:PRINT ATN(1)" => " 45",
            cost 324 { instruction() = series(|operands| Op::Series(Series::Atn, operands)) };
        Auto = 0x81, "AUTO", "AUTO [line][,step]",
            "Offers a line number for each line that you type, from 10 in tens unless told otherwise. A line \
             that exists is shown for editing. Esc ends it, and so does passing line 65535.",
            "AUTO 65530\nRUN" keys "PRINT 1\r" => "65530 PRINT 1\n 1",
            cost UNTIMED [LineNumbers] {
                statement(editing::auto) = takes(&[LineNumber, LineNumber]).needs(0).gaps(&[0]).strict()
            };
        Bin = 0x71, "BIN$", "BIN$(number[,digits])",
            "A number from -32768 to 65535 in binary, with zeros in front to make up to 16 digits.",
            "PRINT BIN$(5,8)" => "00000101",
            cost 255 { text(strings::bin) = takes(&[Address, Integer(0, 16)]).needs(1) };
        Border = 0x82, "BORDER", "BORDER colour[,colour]",
            "Colours the edge of the screen. Colours run from 0 (black) to 26 (bright white). Given two, it \
             flashes between them.",
            "BORDER 6",
            cost 104 { statement(text::border) = takes(&[COLOUR, COLOUR]).needs(1) };
        Call = 0x83, "CALL", "CALL address[,argument...]",
            "Runs the machine code at an address, which may be a firmware routine: &BB18 waits for \
             a key, &BD19 waits for a frame, &BC02 restores the inks, and 0 resets the machine.",
            "CALL &BB18:PRINT \"thank you\"" keys "x" => "thank you",
            cost 302 {
                statement(system::call) = takes(&[Address, Any]).needs(1).up_to(1 + MOST_ARGUMENTS).strict()
            };
        Cat = 0x84, "CAT", "CAT",
            "Lists the files on the disc in alphabetical order, with their sizes and the space left.",
            "SAVE \"game\":CAT" => "\nDrive A: user  0\n\nGAME    .BAS   1K\n\n177K free",
            cost UNTIMED { statement(files::cat) = takes(&[]).strict() };
        Chain = 0x85, "CHAIN", "CHAIN name[,line]\nCHAIN MERGE name[,line][,DELETE range]",
            "Loads another program and runs it, keeping the variables. CHAIN MERGE adds its lines to the \
             present ones, after deleting any range that is given.",
            "10 PRINT score\nSAVE \"part2\"\nscore=70:CHAIN \"part2\"" => " 70",
            cost UNTIMED [MayNotContinue] {
                statement(loading::chain) = takes(&[Text, Address, Lines]).needs(1).gaps(&[1]).strict(),
                statement Merge(loading::chain_merge) =
                    takes(&[Text, Address, Lines]).needs(1).gaps(&[1]).strict()
            };
        Chr = 0x03, "CHR$", "CHR$(code)",
            "The character with a code from 0 to 255. Codes below 32 are commands to the screen: 7 rings the \
             bell and 24 swaps pen and paper. Codes above 127 are mostly graphics.",
            "PRINT CHR$(72);CHR$(105)" => "Hi",
            cost 192 { instruction() = text_op(|[code, ..]| Op::Chr(code), &[BYTE]) };
        Cint = 0x04, "CINT", "CINT(number)",
            "The nearest integer, with halves going away from zero. Outside -32768 to 32767 it is an Overflow.",
            "PRINT CINT(2.5);CINT(-2.5)" => " 3 -3",
            cost 137 { instruction() = number_op(Op::Move, &[INTEGER]).returns(AN_INTEGER) };
        Clear = 0x86, "CLEAR", "CLEAR\nCLEAR INPUT",
            "Forgets all variables, arrays, functions and open loops, abandons open files and selects \
             radians. CLEAR INPUT only throws away keys that were typed ahead.",
            "a=5:CLEAR:PRINT a" => " 0",
            cost 206 {
                statement(flow::clear) = takes(&[]),
                statement Input(keys::clear_input) = takes(&[])
            };
        Clg = 0x87, "CLG", "CLG [ink]",
            "Fills the graphics window with the graphics paper, or with an ink that then becomes that paper.",
            "CLG 2:PRINT TEST(600,9)" => " 2",
            cost 94 { statement(graphics::clg) = takes(&[INK]).needs(0) };
        Closein = 0x88, "CLOSEIN", "CLOSEIN",
            "Closes the file that OPENIN opened.",
            "OPENOUT \"f\":PRINT #9,1:CLOSEOUT\nOPENIN \"f\":PRINT EOF:CLOSEIN:PRINT EOF" => " 0\n-1",
            cost UNTIMED { statement(files::closein) = takes(&[]) };
        Closeout = 0x89, "CLOSEOUT", "CLOSEOUT",
            "Finishes the file that OPENOUT began. Until then it is not on the disc.",
            "OPENOUT \"note\":PRINT #9,\"hello\":CLOSEOUT",
            cost UNTIMED { statement(files::closeout) = takes(&[]) };
        Cls = 0x8A, "CLS", "CLS [#stream]",
            "Fills a text window with its paper, and puts the cursor at the top left.",
            "LOCATE 9,9:CLS:PRINT VPOS(#0)" => " 1",
            cost 400 { statement(text::cls) = in_window(&[]) };
        Cont = 0x8B, "CONT", "CONT",
            "Carries on after STOP, END, Esc or an error, as long as the program has not been edited. \
             Variables may be looked at and changed first.",
            "10 a=1:STOP:PRINT a\nRUN\na=2:CONT" => "Break in 10\n 2",
            cost UNTIMED { statement(flow::cont) = takes(&[]).strict() };
        CopyChr = 0x7E, "COPYCHR$", "COPYCHR$(#stream)",
            "The character on the screen at the cursor, or an empty string if the pixels there are no character.",
            "CLS:PRINT \"cat\":LOCATE 2,1:a$=COPYCHR$(#0):LOCATE 1,2:PRINT a$" => "cat\na",
            cost 579 [Volatile] { text(machine::copychr) = takes(&[Stream(7)]) };
        Cos = 0x05, "COS", "COS(angle)",
            "The cosine of an angle, which is in radians unless DEG is in force.",
            "DEG:PRINT COS(60)" => " 0.5",
            cost 395 { instruction() = series(|operands| Op::Series(Series::Cos, operands)) };
        Creal = 0x06, "CREAL", "CREAL(number)",
            "The number as a real. It is seldom needed, since integers turn into reals when they must.",
            "PRINT CREAL(7)/2" => " 3.5",
            cost 137 { instruction() = number_op(Op::Move, &[Real]).returns(Returns::Real) };
        Cursor = 0xE1, "CURSOR", "CURSOR [system][,user]",
            "Sets the two switches of the text cursor to 0 or 1. It shows when both are 1. INPUT turns the \
             first on by itself, so CURSOR 1 is for programs that read INKEY$.",
            "CURSOR 1",
            cost 545 {
                statement(text::cursor) =
                    in_window(&[SWITCH, SWITCH]).needs(1).gaps(&[0]).early(0, Keyword::Cursor, None)
            };
        Data = 0x8C, "DATA", "DATA item[,item...]",
            "Holds values for READ, and does nothing when run. Put quotes round an item that has a comma, a \
             colon or outer spaces.",
            "10 READ n$,age:PRINT n$;age\n20 DATA \"Lee, Ann\",12\nRUN" => "Lee, Ann 12",
            cost 0 [Verbatim];
        Dec = 0x72, "DEC$", "DEC$(number,format)",
            "The number as a string, laid out by a format such as USING takes.",
            "PRINT DEC$(3.14159,\"#.##\")" => "3.14",
            cost 1133 { text(strings::dec) = takes(&[Digits, Text]) };
        Def = 0x8D, "DEF", "DEF FNname[(parameter[,parameter...])]=expression",
            "Defines a function of one expression. It must be in a numbered line, and must run before the \
             function is used. A name that ends in $ gives a string.",
            "10 DEF FNarea(w,h)=w*h\n20 PRINT FNarea(3,4)\nRUN" => " 12",
            cost 1;
        Defint = 0x8E, "DEFINT", "DEFINT letter[-letter][,...]",
            "Makes integers of the variables that start with these letters and have no %, ! or $. Integers \
             are quicker and smaller than reals.",
            "DEFINT a-z\nn=2.7:PRINT n" => " 3",
            cost 258 [Verbatim];
        Defreal = 0x8F, "DEFREAL", "DEFREAL letter[-letter][,...]",
            "Makes reals of the variables that start with these letters and have no %, ! or $, as they are at first.",
            "DEFINT a-z:DEFREAL x\nx=2.7:PRINT x" => " 2.7",
            cost 258 [Verbatim];
        Defstr = 0x90, "DEFSTR", "DEFSTR letter[-letter][,...]",
            "Makes strings of the variables that start with these letters and have no %, ! or $.",
            "DEFSTR n\nname=\"Ann\":PRINT name" => "Ann",
            cost 258 [Verbatim];
        Deg = 0x91, "DEG", "DEG",
            "Makes SIN, COS, TAN and ATN work in degrees, until RAD, RUN or CLEAR.",
            "DEG:PRINT SIN(30)" => " 0.5",
            cost 70 { statement(system::deg) = takes(&[]) };
        Delete = 0x92, "DELETE", "DELETE [line][-[line]]",
            "Removes a line or a range of lines, and returns to the prompt. With no range it removes them all.",
            "10 REM a\n20 REM b\n30 REM c\nDELETE 20-\nLIST" => "10 REM a",
            cost UNTIMED [LineNumbers] { statement(editing::delete) = takes(&[Lines]).strict() };
        Derr = 0x49, "DERR", "DERR",
            "The number of the last disc error, when ERR is 32: 144 for a bad name, 146 for a missing file \
             and 148 for a full disc.",
            "OPENIN \"none\"\nPRINT DERR" => "\nNONE    .    not found\n 146",
            cost UNTIMED [NoBrackets, Volatile] { number(machine::derr) = takes(&[]).returns(A_BYTE) };
        Di = 0xDB, "DI", "DI",
            "Holds back the subroutines of AFTER, EVERY and ON SQ until EI, or until the RETURN of the one \
             that is running. They are delayed, not lost.",
            "10 DI:AFTER 1 GOSUB 30:FRAME:FRAME\n20 PRINT \"first\":EI:END\n30 PRINT \"second\":RETURN\nRUN"
            => "first\nsecond",
            cost 121 { statement(events::di) = takes(&[]) };
        Dim = 0x93, "DIM", "DIM name(bound[,bound...])[,...]",
            "Makes arrays, with subscripts from 0 to each bound, full of zeros or empty strings. An array \
             that is used without DIM has bounds of 10.",
            "DIM board(3,3):board(2,3)=7:PRINT board(2,3);board(0,0)" => " 7  0",
            cost 90;
        Draw = 0x94, "DRAW", "DRAW x,y[,[ink][,ink mode]]",
            "Draws a line from the graphics cursor to a point. The screen is 640 by 400 in every mode, with \
             0,0 at the bottom left. The ink modes are 0 replace, 1 XOR, 2 AND and 3 OR.",
            "MOVE 0,0:DRAW 200,200,3:PRINT TEST(100,100)" => " 3",
            cost 200 { statement(graphics::draw) = to_point() };
        Drawr = 0x95, "DRAWR", "DRAWR across,up[,[ink][,ink mode]]",
            "As DRAW, but to a point so far from the graphics cursor.",
            "MOVE 100,100:DRAWR 50,-20:PRINT XPOS;YPOS" => " 150  80",
            cost 200 { statement(graphics::drawr) = to_point() };
        Edit = 0x96, "EDIT", "EDIT line",
            "Shows a line for changing. Move along it with the arrow keys, type to insert, and press Enter to \
             keep it or Esc to leave it as it was.",
            "10 PRINT 1\nEDIT 10\nRUN" keys "\r" => "10 PRINT 1\n 1",
            cost UNTIMED [LineNumbers] { statement(editing::edit) = takes(&[LineNumber]).strict() };
        Ei = 0xDC, "EI", "EI",
            "Lets the subroutines that DI held back run again.",
            "10 DI:AFTER 1 GOSUB 30:FRAME:FRAME\n20 EI:END\n30 PRINT \"now\":RETURN\nRUN" => "now",
            cost 121 { statement(events::ei) = takes(&[]) };
        Else = 0x97, "ELSE", "IF condition THEN statements ELSE statements",
            "Begins what to do when the condition is false. It must be on the same line as its IF, and pairs \
             with the nearest IF that has no ELSE yet.",
            "IF 1>2 THEN PRINT \"yes\" ELSE PRINT \"no\"" => "no",
            cost 0 [LineNumbers];
        End = 0x98, "END", "END",
            "Ends the program quietly and closes its files. Put it between the main program and its subroutines.",
            "10 PRINT \"a\":END\n20 PRINT \"b\"\nRUN" => "a",
            cost UNTIMED [NeverContinues] { statement(flow::end) = takes(&[]).strict() };
        Ent = 0x99, "ENT", "ENT number[,steps,size,pause...]",
            "Defines tone envelope 1 to 15 for SOUND, in up to five sections. Each step adds its size to the \
             period, then waits so many hundredths of a second. A negative number makes the envelope repeat, \
             and a section =period,pause sets the period outright.",
            "ENT -1,2,1,2,2,-1,2:SOUND 1,142,50,12,0,1",
            cost 548 {
                statement(sound::ent) =
                    takes(&[Integer(-15, 15), Section]).needs(1).up_to(ENVELOPE_ARGUMENTS).strict()
            };
        Env = 0x9A, "ENV", "ENV number[,steps,size,pause...]",
            "Defines volume envelope 1 to 15 for SOUND, in up to five sections. Each step adds its size to \
             the volume, then waits so many hundredths of a second. A section =shape,period uses the sound \
             chip's own envelope.",
            "ENV 1,15,-1,4:SOUND 1,142,0,15,1",
            cost 548 {
                statement(sound::env) =
                    takes(&[Integer(1, 15), Section]).needs(1).up_to(ENVELOPE_ARGUMENTS).strict()
            };
        Eof = 0x40, "EOF", "EOF",
            "True (-1) when the input file has no more to read, or none is open.",
            "OPENOUT \"f\":WRITE #9,4,5:CLOSEOUT\nOPENIN \"f\":WHILE NOT EOF:INPUT #9,n:PRINT n:WEND" => " 4\n 5",
            cost 950 [NoBrackets, Volatile] {
                number(machine::eof) = takes(&[]).returns(Returns::Integer(-1, 0))
            };
        Erase = 0x9B, "ERASE", "ERASE name[,name...]",
            "Removes arrays, which frees their memory and lets DIM make them again.",
            "DIM a(5):a(1)=9:ERASE a:DIM a(50):PRINT a(1)" => " 0",
            cost 664;
        Erl = 0xE3, "ERL", "ERL",
            "The line of the last error. RENUM changes a number that follows it, as in IF ERL=100.",
            "10 ON ERROR GOTO 30\n20 MODE 9\n30 PRINT ERL:END\nRUN" => " 20",
            cost UNTIMED [LineNumbers, NoBrackets, Volatile] {
                number(machine::erl) = takes(&[]).returns(Returns::Real)
            };
        Err = 0x41, "ERR", "ERR",
            "The number of the last error.",
            "10 ON ERROR GOTO 30\n20 RETURN\n30 PRINT ERR:END\nRUN" => " 3",
            cost UNTIMED [NoBrackets, Volatile] { number(machine::err) = takes(&[]).returns(A_BYTE) };
        Error = 0x9C, "ERROR", "ERROR number",
            "Raises an error from 1 to 255, as if it had happened. Those above 32 are free for your own use. \
             To catch errors, see ON.",
            "ERROR 13" => "Type mismatch",
            cost UNTIMED [MayNotContinue] { statement(flow::error) = takes(&[COUNT]).strict() };
        Every = 0x9D, "EVERY", "EVERY period[,timer] GOSUB line",
            "Calls a subroutine again and again, every so many fiftieths of a second. It shares the four \
             timers with AFTER, and REMAIN stops it.",
            "10 EVERY 10 GOSUB 30\n20 WHILE n<3:WEND:END\n30 n=n+1:PRINT n:RETURN\nRUN" => " 1\n 2\n 3",
            cost 360 { statement(events::every) = takes(&[FRAMES, TIMER]).needs(1).with_handler() };
        Exp = 0x07, "EXP", "EXP(number)",
            "e to the power of the number. LOG is its opposite.",
            "PRINT EXP(1)" => " 2.71828183",
            cost 339 { instruction() = series(|operands| Op::Series(Series::Exp, operands)) };
        Fill = 0xDD, "FILL", "FILL ink",
            "Floods the area round the graphics cursor. The flood stops at the graphics pen's ink, at its own \
             ink and at the edge of the graphics window.",
            "MOVE 0,60:DRAW 60,0,1:MOVE 4,4:FILL 2:PRINT TEST(20,20);TEST(60,60)" => " 2  0",
            cost 100 { statement(graphics::fill) = takes(&[INK]) };
        Fix = 0x08, "FIX", "FIX(number)",
            "The number without its fraction. Unlike INT, it goes towards zero.",
            "PRINT FIX(2.7);FIX(-2.7)" => " 2 -2",
            cost 161 { instruction() = number_op(Op::Truncate, &[Number]).returns(Returns::Whole) };
        Fn = 0xE4, "FN", "FNname[(argument[,argument...])]",
            "Calls a function made by DEF. No variable's name can start with these two letters.",
            "10 DEF FNtwice$(a$)=a$+a$\n20 PRINT FNtwice$(\"ha\")\nRUN" => "haha",
            cost 0 [Inner];
        For = 0x9E, "FOR", "FOR variable=first TO last [STEP size]",
            "Repeats the statements up to its NEXT, counting in the variable. If the first value is already \
             past the last, they do not run at all.",
            "FOR i=1 TO 3:PRINT i*i;:NEXT" => " 1  4  9",
            cost 0;
        Frame = 0xE0, "FRAME", "FRAME",
            "Waits for the screen's next frame, of which there are 50 a second. It makes movement smooth and steady.",
            "FOR x=0 TO 49:FRAME:PLOT x,100:NEXT",
            cost 20 { statement(system::frame) = takes(&[]) };
        Fre = 0x09, "FRE", "FRE(0)\nFRE(\"\")",
            "The bytes of memory that are free. With a string, it first clears away strings that are no longer used.",
            "PRINT FRE(0)" => " 42249",
            cost 234 [Volatile] { number(machine::fre) = takes(&[Any]).returns(Returns::Real) };
        Gosub = 0x9F, "GOSUB", "GOSUB line",
            "Jumps to a subroutine, and comes back to the next statement at RETURN.",
            "10 GOSUB 30:PRINT \"back\"\n20 END\n30 PRINT \"away\":RETURN\nRUN" => "away\nback",
            cost 150 [LineNumbers];
        Goto = 0xA0, "GOTO", "GOTO line",
            "Carries on from another line. Typed at the prompt, it starts the program without clearing the variables.",
            "10 GOTO 30\n20 PRINT \"skipped\"\n30 PRINT \"here\"\nRUN" => "here",
            cost 16 [LineNumbers];
        Graphics = 0xDE, "GRAPHICS", "GRAPHICS PEN [ink][,transparent]\nGRAPHICS PAPER ink",
            "Chooses the ink for points and lines, or the one behind them. With transparent 1, the gaps of \
             MASK and the background of TAG text are left as they were.",
            "GRAPHICS PEN 3:PLOT 9,9:PRINT TEST(9,9)" => " 3",
            cost 93 {
                statement Paper(graphics::paper) = takes(&[INK]),
                statement Pen(graphics::pen) =
                    takes(&[INK, SWITCH]).needs(1).gaps(&[0]).early(0, Keyword::Graphics, Some(Keyword::Pen))
            };
        Hex = 0x73, "HEX$", "HEX$(number[,digits])",
            "A number from -32768 to 65535 in hexadecimal, with zeros in front to make up the digits. In a \
             program, write hexadecimal as &FF and binary as &X101.",
            "PRINT HEX$(255,4)" => "00FF",
            cost 255 { text(strings::hex) = takes(&[Address, Integer(0, 16)]).needs(1) };
        Himem = 0x42, "HIMEM", "HIMEM",
            "The highest address that BASIC may use. MEMORY changes it.",
            "PRINT HIMEM" => " 42619",
            cost 244 [NoBrackets, Volatile] { number(machine::himem) = takes(&[]).returns(Returns::Real) };
        If = 0xA1, "IF", "IF condition THEN statements [ELSE statements]\nIF condition GOTO line",
            "Runs the rest of the line, up to any ELSE, only if the condition is not 0. A comparison gives -1 \
             when it is true and 0 when it is false.",
            "a=7:IF a>5 THEN PRINT \"big\":PRINT \"very\"" => "big\nvery",
            cost 0;
        Ink = 0xA2, "INK", "INK ink,colour[,colour]",
            "Gives ink 0 to 15 a colour from 0 to 26, or two to flash between. Everything already drawn in \
             that ink changes at once.",
            "INK 0,0:INK 1,18",
            cost 153 { statement(text::ink) = takes(&[INK, COLOUR, COLOUR]).needs(2) };
        Inkey = 0x0A, "INKEY", "INKEY(key number)",
            "Tells whether a key is held down now: -1 if not, otherwise 0, plus 32 with Shift and 128 with \
             Control. Up, right, down and left are keys 0, 1, 2 and 8, and the space bar is 47.",
            "PRINT INKEY(47)" => "-1",
            cost 342 [Volatile] { number(machine::inkey) = takes(&[Integer(0, 79)]).returns(AN_INTEGER) };
        InkeyString = 0x43, "INKEY$", "INKEY$",
            "Takes the next key that was typed, or gives an empty string if there is none. It never waits.",
            "WHILE k$=\"\":k$=INKEY$:WEND:PRINT \"you pressed \";k$" keys "y" => "you pressed y",
            cost 160 [NoBrackets, Volatile] { text(machine::inkey_string) = takes(&[]) };
        Inp = 0x0B, "INP", "INP(port)",
            "Reads a byte from a hardware port. Bit 0 of port &F500 is set between two frames.",
            "flyback=INP(&F500) AND 1",
            cost 169 [Volatile] { number(machine::inp) = takes(&[INTEGER]).returns(A_BYTE) };
        Input = 0xA3, "INPUT", "INPUT [#stream,][;][\"prompt\";]variable[,variable...]",
            "Waits for values to be typed, with commas between them, and asks again if they do not fit. A \
             comma after the prompt leaves out the question mark, and a semicolon before it keeps the cursor \
             on the line. Stream 9 reads the file that OPENIN opened.",
            "INPUT \"Age\";a:PRINT a+1" keys "9\r" => "Age? 9\n 10",
            cost 659;
        Instr = 0x74, "INSTR", "INSTR([start,]string,wanted)",
            "Where one string first appears in another, counting from 1, or 0 if it does not.",
            "PRINT INSTR(\"banana\",\"an\");INSTR(3,\"banana\",\"an\")" => " 2  4",
            cost 554 { pure(strings::instr) = takes(&[Any, Text, Text]).needs(2).returns(A_BYTE) };
        Int = 0x0C, "INT", "INT(number)",
            "The number rounded down to a whole one.",
            "PRINT INT(2.7);INT(-2.7)" => " 2 -3",
            cost 161 { instruction() = number_op(Op::Floor, &[Number]).returns(Returns::Whole) };
        Joy = 0x0D, "JOY", "JOY(joystick)",
            "The state of joystick 0 or 1, as a sum: 1 up, 2 down, 4 left, 8 right, and 16 and 32 for the buttons.",
            "PRINT JOY(0)" => " 0",
            cost 263 [Volatile] { number(machine::joy) = takes(&[Integer(0, 1)]).returns(A_BYTE) };
        Key = 0xA4, "KEY", "KEY number,string\nKEY DEF key number,repeats[,plain[,shift[,control]]]",
            "Sets the text that function key 0 to 31 types. KEY DEF sets the codes that a key gives, and \
             whether it repeats.",
            "KEY 1,\"LIST\"+CHR$(13)",
            cost 497 {
                statement(keys::key) = takes(&[BYTE, Text]),
                statement Def(keys::key_def) = takes(&[Integer(0, 79), SWITCH, BYTE, BYTE, BYTE]).needs(2)
            };
        Left = 0x75, "LEFT$", "LEFT$(string,count)",
            "The first so many characters of a string.",
            "PRINT LEFT$(\"Amstrad\",2)" => "Am",
            cost 409 { instruction() = text_op(|[text, count, _]| Op::Left(text, count), &[Text, BYTE]) };
        Len = 0x0E, "LEN", "LEN(string)",
            "How many characters a string has, from 0 to 255.",
            "PRINT LEN(\"a b\")" => " 3",
            cost 346 { instruction() = number_op(Op::Length, &[Text]).returns(A_BYTE) };
        Let = 0xA5, "LET", "[LET] variable=expression",
            "Gives a variable a value. The word itself may be left out. A name is a letter and then letters, \
             digits and dots; it ends in $ for a string and % for an integer.",
            "LET a=2:b=a+1:PRINT b" => " 3",
            cost 0;
        Line = 0xA6, "LINE", "LINE INPUT [#stream,][;][\"prompt\";]string variable",
            "Reads a whole line into a string, with its commas, quotes and spaces.",
            "LINE INPUT \"Name: \",n$:PRINT LEN(n$)" keys "Lee, Ann\r" => "Name: Lee, Ann\n 8",
            cost 0;
        List = 0xA7, "LIST", "LIST [line][-[line]][,#stream]",
            "Shows the program, or a range of its lines, and returns to the prompt. Stream 8 is the printer.",
            "10 cls\n20 ? 1+1\nLIST 20" => "20 PRINT 1+1",
            cost UNTIMED [LineNumbers, MayNotContinue] {
                statement(editing::list) = takes(&[Lines]).on(StreamUse::Any).strict()
            };
        Load = 0xA8, "LOAD", "LOAD name[,address]",
            "Replaces the program and its variables with a program from the disc. A binary file goes into \
             memory above HIMEM instead, where it came from or at the address.",
            "10 REM kept\nSAVE \"p\"\nNEW\nLOAD \"p\"\nLIST" => "10 REM kept",
            cost UNTIMED { statement(loading::load) = takes(&[Text, Address]).needs(1).strict() };
        Locate = 0xA9, "LOCATE", "LOCATE [#stream,]column,row",
            "Moves the text cursor. The top left of the window is 1,1.",
            "LOCATE 12,5:PRINT VPOS(#0)" => " 5",
            cost 522 { statement(text::locate) = in_window(&[COUNT, COUNT]) };
        Log = 0x0F, "LOG", "LOG(number)",
            "The natural logarithm of a number above zero.",
            "PRINT LOG(2)" => " 0.693147181",
            cost 15 { instruction() = series(|operands| Op::Series(Series::Log, operands)) };
        Log10 = 0x10, "LOG10", "LOG10(number)",
            "The logarithm to base 10 of a number above zero.",
            "PRINT LOG10(1000)" => " 3",
            cost 15 { instruction() = series(|operands| Op::Series(Series::Log10, operands)) };
        Lower = 0x11, "LOWER$", "LOWER$(string)",
            "The string with its capitals made small.",
            "PRINT LOWER$(\"CPC 464\")" => "cpc 464",
            cost 371 { text(strings::lower) = takes(&[Text]) };
        Mask = 0xDF, "MASK", "MASK [pattern][,first point]",
            "Makes lines dashed. Each bit of the pattern, 0 to 255, is a pixel: 1 in the graphics pen and 0 \
             in the paper. With first point 0, a line leaves out the point that it starts from.",
            "MASK &X11110000:MOVE 0,0:DRAW 600,0:PRINT TEST(0,0);TEST(8,0)" => " 1  0",
            cost 133 {
                statement(graphics::mask) =
                    takes(&[BYTE, SWITCH]).needs(1).gaps(&[0]).early(0, Keyword::Mask, None)
            };
        Max = 0x76, "MAX", "MAX(number[,number...])",
            "The largest of the numbers.",
            "PRINT MAX(3,9,4)" => " 9",
            cost 144 {
                pure(maths::max) = takes(&[Number]).up_to(ANY_NUMBER_OF).returns(Returns::AsArgument)
            };
        Memory = 0xAA, "MEMORY", "MEMORY address",
            "Sets the highest address that BASIC may use, which leaves what is above it safe for POKE and \
             binary files.",
            "MEMORY 29999:PRINT HIMEM" => " 29999",
            cost 3471 { statement(system::memory) = takes(&[Address]) };
        Merge = 0xAB, "MERGE", "MERGE name",
            "Adds the lines of a program on the disc to the present ones, replacing those with the same \
             numbers, and returns to the prompt.",
            "20 REM b\nSAVE \"p\"\nNEW\n10 REM a\nMERGE \"p\"\nLIST" => "10 REM a\n20 REM b",
            cost UNTIMED { statement(loading::merge) = takes(&[Text]).strict() };
        Mid = 0xAC, "MID$", "MID$(string,start[,count])\nMID$(variable,start[,count])=string",
            "The characters of a string from a place onward, counting from 1. As a statement it overwrites \
             them, and the length stays the same.",
            "a$=\"plane\":PRINT MID$(a$,2,3):MID$(a$,4)=\"t\":PRINT a$" => "lan\nplate",
            cost 514 {
                instruction() =
                    text_op(|[text, start, count]| Op::Mid { text, start, count }, &[Text, COUNT, BYTE])
                        .needs(2)
            };
        Min = 0x77, "MIN", "MIN(number[,number...])",
            "The smallest of the numbers.",
            "PRINT MIN(3,9,-4)" => "-4",
            cost 144 {
                pure(maths::min) = takes(&[Number]).up_to(ANY_NUMBER_OF).returns(Returns::AsArgument)
            };
        Mode = 0xAD, "MODE", "MODE number",
            "Clears the screen and its windows, and sets its kind: 0 has 20 columns and 16 inks, 1 has 40 and \
             4, and 2 has 80 and 2. All have 25 rows.",
            "MODE 0:PRINT \"wide\"" => "wide",
            cost 235 { statement(text::mode) = takes(&[Integer(0, 2)]) };
        Move = 0xAE, "MOVE", "MOVE x,y[,[ink][,ink mode]]",
            "Puts the graphics cursor at a point without drawing.",
            "MOVE 320,200:PRINT XPOS;YPOS" => " 320  200",
            cost 133 { statement(graphics::move_to) = to_point() };
        Mover = 0xAF, "MOVER", "MOVER across,up[,[ink][,ink mode]]",
            "Moves the graphics cursor so far from where it is, without drawing.",
            "MOVE 10,10:MOVER 5,-4:PRINT XPOS;YPOS" => " 15  6",
            cost 133 { statement(graphics::mover) = to_point() };
        New = 0xB1, "NEW", "NEW",
            "Forgets the program and its variables. The screen stays as it is.",
            "10 PRINT \"old\"\nNEW\nPRINT FRE(0)" => " 42249",
            cost UNTIMED [NeverContinues] { statement(editing::new) = takes(&[]).strict() };
        Next = 0xB0, "NEXT", "NEXT [variable[,variable...]]",
            "Ends a FOR loop: it steps the counter, and goes round again unless that has passed the last \
             value. A FOR has exactly one NEXT, so a second one inside an IF does not work.",
            "FOR i=1 TO 2:FOR j=1 TO 2:PRINT i*10+j;:NEXT j,i" => " 11  12  21  22",
            cost 0;
        On = 0xB2, "ON", "ON number GOTO line[,line...]\nON number GOSUB line[,line...]\nON ERROR GOTO line",
            "Goes to the first line for 1, the second for 2 and so on, and to none for 0 or a number past the \
             list. ON ERROR GOTO sends any later error to a handler, which reads ERR and ERL and ends with RESUME.",
            "10 ON 2 GOTO 20,30\n20 PRINT \"one\":END\n30 PRINT \"two\"\nRUN" => "two",
            cost 44 { statement Error(flow::on_error) = takes(&[Line]) };
        OnBreak = 0xB3, "ON BREAK", "ON BREAK GOSUB line\nON BREAK CONT\nON BREAK STOP",
            "Chooses what pressing Esc twice does: call a subroutine, nothing at all, or stop the program as usual.",
            "10 ON BREAK CONT:PRINT \"Esc is off\"\n20 ON BREAK STOP\nRUN" => "Esc is off",
            cost 101 {
                statement Cont(events::on_break_cont) = takes(&[]),
                statement Gosub(events::on_break) = takes(&[Line]),
                statement Stop(events::on_break) = takes(&[])
            };
        OnErrorGoto0 = 0xB4, "ON ERROR GOTO 0", "ON ERROR GOTO line\nON ERROR GOTO 0",
            "With a line, any later error jumps there instead of stopping the program; see RESUME. With 0, \
             errors stop it again, and inside a handler the error being handled is reported.",
            "10 ON ERROR GOTO 30\n20 MODE 9\n30 PRINT \"caught\":ON ERROR GOTO 0\nRUN"
            => "caught\nImproper argument in 20",
            cost UNTIMED { statement(flow::on_error_off) = takes(&[]) };
        OnSq = 0xB5, "ON SQ", "ON SQ(channel) GOSUB line",
            "Calls a subroutine once, as soon as the queue of sound channel 1, 2 or 4 has room. For music in \
             the background, let the subroutine queue a note and then use ON SQ again.",
            "10 ON SQ(1) GOSUB 30\n20 FRAME:END\n30 PRINT \"room\":SOUND 1,142:RETURN\nRUN" => "room",
            cost 162 { statement(events::on_sq) = takes(&[BYTE]).with_handler() };
        Openin = 0xB6, "OPENIN", "OPENIN name",
            "Opens a text file, for INPUT #9 and LINE INPUT #9 to read.",
            "OPENOUT \"best\":PRINT #9,250:CLOSEOUT\nOPENIN \"best\":INPUT #9,n:CLOSEIN:PRINT n" => " 250",
            cost UNTIMED { statement(files::openin) = takes(&[Text]) };
        Openout = 0xB7, "OPENOUT", "OPENOUT name",
            "Begins a text file, for PRINT #9 and WRITE #9 to fill and CLOSEOUT to finish. An older file of \
             that name is kept as .BAK.",
            "OPENOUT \"best\":WRITE #9,\"Ann\",250:CLOSEOUT",
            cost UNTIMED { statement(files::openout) = takes(&[Text]) };
        Origin = 0xB8, "ORIGIN", "ORIGIN x,y[,left,right,top,bottom]",
            "Moves the point that graphics call 0,0. The four edges make a graphics window, outside which \
             nothing is drawn.",
            "ORIGIN 320,200:PLOT 0,0,2:ORIGIN 0,0:PRINT TEST(320,200)" => " 2",
            cost 88 { statement(graphics::origin) = takes(&[INTEGER]).needs(2).up_to(6) };
        Out = 0xB9, "OUT", "OUT port,byte",
            "Sends a byte to a hardware port.",
            "OUT &BC00,12",
            cost 1 { statement(system::out) = takes(&[Address, BYTE]) };
        Paper = 0xBA, "PAPER", "PAPER [#stream,]ink",
            "Chooses the ink behind the text that is printed from now on, and the one that CLS fills with.",
            "PAPER 3:CLS:PRINT TEST(9,9)" => " 3",
            cost 449 { statement(text::paper) = in_window(&[INK]) };
        Peek = 0x12, "PEEK", "PEEK(address)",
            "The byte at an address in memory. The program starts at &170 and the screen at &C000, and @ \
             before a variable gives its address.",
            "n%=513:PRINT PEEK(@n%);PEEK(@n%+1)" => " 1  2",
            cost 169 [Volatile] { number(machine::peek) = takes(&[Address]).returns(A_BYTE) };
        Pen = 0xBB, "PEN", "PEN [#stream,][ink][,transparent]",
            "Chooses the ink for the text that is printed from now on. With transparent 1, text is printed \
             over what is there, with no paper.",
            "PEN 2:PRINT \"cyan\"" => "cyan",
            cost 449 {
                statement(text::pen) =
                    in_window(&[INK, SWITCH]).needs(1).gaps(&[0]).early(0, Keyword::Pen, None)
            };
        Pi = 0x44, "PI", "PI",
            "The circumference of a circle divided by its diameter.",
            "PRINT PI" => " 3.14159265",
            cost 254 [NoBrackets] { pure(maths::pi) = takes(&[]).returns(Returns::Real) };
        Plot = 0xBC, "PLOT", "PLOT x,y[,[ink][,ink mode]]",
            "Sets one pixel, and leaves the graphics cursor there. The ink and the ink mode (see DRAW) stay in force.",
            "PLOT 320,200,3:PRINT TEST(320,200)" => " 3",
            cost 106 { statement(graphics::plot) = to_point() };
        Plotr = 0xBD, "PLOTR", "PLOTR across,up[,[ink][,ink mode]]",
            "As PLOT, but at a point so far from the graphics cursor.",
            "MOVE 100,100:PLOTR 20,0:PRINT TEST(120,100)" => " 1",
            cost 106 { statement(graphics::plotr) = to_point() };
        Poke = 0xBE, "POKE", "POKE address,byte",
            "Stores a byte from 0 to 255 in memory. Use MEMORY first to set some aside.",
            "MEMORY 29999:POKE 30000,42:PRINT PEEK(30000)" => " 42",
            cost 1 { statement(system::poke) = takes(&[Address, BYTE]) };
        Pos = 0x78, "POS", "POS(#stream)",
            "The column that the next character will be printed in, counting from 1.",
            "PRINT \"abc\";POS(#0)" => "abc 4",
            cost 817 [Volatile] { number(machine::pos) = takes(&[Stream(9)]).returns(A_BYTE) };
        Print = 0xBF, "PRINT", "PRINT [#stream,][item][;item][,item]...",
            "Shows strings and numbers. A semicolon joins items and a comma moves to the next zone; either, \
             at the end, keeps the cursor on the line. A number has a space or a minus before it and a space \
             after. Streams 0 to 7 are windows, 8 is the printer and 9 the output file. ? is short for PRINT.",
            "PRINT \"total\";6*7,\"done\"" => "total 42     done",
            cost 386;
        Rad = 0xC1, "RAD", "RAD",
            "Makes SIN, COS, TAN and ATN work in radians, as they do at first.",
            "DEG:RAD:PRINT COS(PI)" => "-1",
            cost 70 { statement(system::rad) = takes(&[]) };
        Randomize = 0xC2, "RANDOMIZE", "RANDOMIZE [seed]",
            "Restarts RND from a seed, asking for one if none is given. The same seed gives the same \
             numbers, so games use RANDOMIZE TIME.",
            "RANDOMIZE 7:a=RND:RANDOMIZE 7:PRINT a=RND" => "-1",
            cost 206 { statement(input::randomize) = takes(&[Real]).needs(0) };
        Read = 0xC3, "READ", "READ variable[,variable...]",
            "Takes the next items from the program's DATA lines, in order.",
            "10 FOR i=1 TO 3:READ n:PRINT n;:NEXT\n20 DATA 2,3,5\nRUN" => " 2  3  5",
            cost 137;
        Release = 0xC4, "RELEASE", "RELEASE channels",
            "Starts sounds that were queued on hold. The channels are a sum of 1, 2 and 4.",
            "SOUND 1+64,142:PRINT SQ(1) AND 64:RELEASE 1" => " 64",
            cost 178 { statement(sound::release) = takes(&[Integer(0, 7)]) };
        Rem = 0xC5, "REM", "REM text\n' text",
            "A remark for the reader: the rest of the line is not run, colons and all. An apostrophe does the \
             same, and needs no colon before it.",
            "PRINT 1 'the first:PRINT 2" => " 1",
            cost 0;
        Remain = 0x13, "REMAIN", "REMAIN(timer)",
            "Stops timer 0 to 3 of AFTER or EVERY, and gives the fiftieths of a second that it had left, or 0.",
            "10 AFTER 500 GOSUB 10\n20 PRINT REMAIN(0)>0;REMAIN(0)\nRUN" => "-1  0",
            cost 311 [Volatile] { number(machine::remain) = takes(&[Integer(0, 3)]).returns(AN_INTEGER) };
        Renum = 0xC6, "RENUM", "RENUM [new][,[old][,step]]",
            "Renumbers the lines from old onward, and every reference to them. By default the whole program \
             is numbered from 10 in tens.",
            "1 CLS\n7 GOTO 1\nRENUM 100\nLIST" => "100 CLS\n110 GOTO 100",
            cost UNTIMED [LineNumbers] {
                statement(editing::renum) = takes(&[LineNumber]).needs(0).up_to(3).gaps(&[0, 1]).strict()
            };
        Restore = 0xC7, "RESTORE", "RESTORE [line]",
            "Makes READ start again, from the first DATA or from a line.",
            "10 READ a:RESTORE:READ b:PRINT a;b\n20 DATA 1,2\nRUN" => " 1  1",
            cost 29 [LineNumbers] { statement(data::restore) = takes(&[Line]).needs(0) };
        Resume = 0xC8, "RESUME", "RESUME\nRESUME NEXT\nRESUME line",
            "Ends an ON ERROR GOTO handler. It tries the failed statement again, goes on after it, or goes to a line.",
            "10 ON ERROR GOTO 30\n20 MODE 9:PRINT \"on we go\":END\n30 RESUME NEXT\nRUN" => "on we go",
            cost 143 [LineNumbers] {
                statement(flow::resume) = takes(&[Line]).needs(0).strict(),
                statement Next(flow::resume_next) = takes(&[]).strict()
            };
        Return = 0xC9, "RETURN", "RETURN",
            "Ends a subroutine, and goes back to the statement after the latest GOSUB.",
            "10 GOSUB 20:GOSUB 20:END\n20 PRINT \"hip\":RETURN\nRUN" => "hip\nhip",
            cost 106 [NeverContinues];
        Right = 0x79, "RIGHT$", "RIGHT$(string,count)",
            "The last so many characters of a string.",
            "PRINT RIGHT$(\"Amstrad\",3)" => "rad",
            cost 409 { instruction() = text_op(|[text, count, _]| Op::Right(text, count), &[Text, BYTE]) };
        Rnd = 0x45, "RND", "RND[(number)]",
            "A random number from 0 up to, but not including, 1. RND(0) repeats the last one, and a negative \
             number seeds a new sequence. A machine that has just started always gives the same numbers.",
            "PRINT INT(RND*6)+1" => " 2",
            cost 1200 [Volatile] { pure(maths::rnd) = takes(&[Real]).needs(0).returns(Returns::Real) };
        Round = 0x7A, "ROUND", "ROUND(number[,places])",
            "The number rounded to so many decimal places. Negative places round to tens, hundreds and so on.",
            "PRINT ROUND(2.567,2);ROUND(1250,-2)" => " 2.57  1300",
            cost 471 {
                number(maths::round) =
                    takes(&[Typed, Integer(-39, 39)]).needs(1).returns(Returns::AsArgument)
            };
        Run = 0xCA, "RUN", "RUN [line]\nRUN name",
            "Clears the variables and starts the program, from its first line or another. Given a name, it \
             loads that program first.",
            "10 PRINT \"a\"\n20 PRINT \"b\"\nRUN 20" => "b",
            cost 3892 [LineNumbers] {
                statement(loading::run) = takes(&[LineOrText, Address]).needs(0).strict()
            };
        Save = 0xCB, "SAVE", "SAVE name[,A]\nSAVE name,P\nSAVE name,B,address,length[,entry]",
            "Writes the program to the disc: tokenised, as text (A), or protected from listing (P). B writes \
             a piece of memory. A name has up to eight characters, and up to three more after a dot.",
            "10 PRINT \"saved\"\nSAVE \"mine\"\nNEW\nRUN \"mine\"" => "saved",
            cost UNTIMED {
                statement(loading::save) = takes(&[Text, Letter, Address]).needs(1).up_to(5).strict()
            };
        Sgn = 0x14, "SGN", "SGN(number)",
            "-1 for a negative number, 0 for zero and 1 for a positive one.",
            "PRINT SGN(-8);SGN(0);SGN(8)" => "-1  0  1",
            cost 208 { instruction() = number_op(Op::Sign, &[Number]).returns(Returns::Integer(-1, 1)) };
        Sin = 0x15, "SIN", "SIN(angle)",
            "The sine of an angle, which is in radians unless DEG is in force.",
            "PRINT SIN(PI/6)" => " 0.5",
            cost 344 { instruction() = series(|operands| Op::Series(Series::Sin, operands)) };
        Sound = 0xCC, "SOUND", "SOUND channels,period[,duration[,volume[,volume envelope[,tone envelope[,noise]]]]]",
            "Queues a note, and waits only if the queue is full. The pitch is 62500/period Hz, the duration \
             is in hundredths of a second, and the volume is 0 to 15. The channels are a sum: 1, 2 and 4 for \
             A, B and C; 8, 16 and 32 to start together with those; 64 to hold; 128 to flush the queue.",
            "SOUND 1,142,50,12",
            cost 422 {
                statement(sound::sound) =
                    takes(&[BYTE, Integer(0, 4095), INTEGER, NIBBLE, NIBBLE, NIBBLE, Integer(0, 31)])
                        .needs(2).gaps(&[3, 4, 5]).strict()
            };
        Space = 0x16, "SPACE$", "SPACE$(count)",
            "A string of 0 to 255 spaces.",
            "PRINT \"[\";SPACE$(3);\"]\"" => "[   ]",
            cost 184 { text(strings::space) = takes(&[BYTE]) };
        Spc = 0xE5, "SPC", "PRINT SPC(count)",
            "Prints so many spaces. It works only in PRINT.",
            "PRINT \"a\";SPC(4);\"b\"" => "a    b",
            cost 0 [Inner];
        Speed = 0xCD, "SPEED", "SPEED INK first,second\nSPEED KEY delay,repeat\nSPEED WRITE rate",
            "Sets how long each colour of a flashing ink shows, or how soon and how often a held key repeats, \
             in fiftieths of a second. SPEED WRITE, 0 or 1, is the speed of a tape.",
            "BORDER 0,26:SPEED INK 25,25",
            cost 157 {
                statement Ink(text::speed_ink) = takes(&[COUNT, COUNT]),
                statement Key(keys::speed_key) = takes(&[COUNT, COUNT]),
                statement Write(files::speed_write) = takes(&[SWITCH])
            };
        Sq = 0x17, "SQ", "SQ(channel)",
            "The state of sound channel 1, 2 or 4, as a sum: 0 to 4 free places in its queue; 8, 16 and 32 if \
             it waits for another channel; 64 if it is held; 128 if it is playing.",
            "PRINT SQ(1)" => " 4",
            cost 285 [Volatile] { number(machine::sq) = takes(&[INTEGER]).returns(A_BYTE) };
        Sqr = 0x18, "SQR", "SQR(number)",
            "The square root. It can be out in the last place, so round it before comparing it with a whole number.",
            "PRINT SQR(2)" => " 1.41421356",
            cost 316 { instruction() = series(|operands| Op::Series(Series::Sqr, operands)) };
        Step = 0xE6, "STEP", "FOR variable=first TO last STEP size",
            "Sets what a FOR loop adds each time round, in place of 1. It may be negative or a fraction.",
            "FOR i=10 TO 0 STEP -5:PRINT i;:NEXT" => " 10  5  0",
            cost 0 [Inner];
        Stop = 0xCE, "STOP", "STOP",
            "Halts the program and says where, so that you can look at its variables. CONT carries on.",
            "10 a=3:STOP\nRUN\nPRINT a" => "Break in 10\n 3",
            cost UNTIMED [NeverContinues] { statement(flow::stop) = takes(&[]).strict() };
        Str = 0x19, "STR$", "STR$(number)",
            "The number as a string, with a space or a minus in front. VAL is its opposite.",
            "PRINT \"[\"+STR$(12)+\"]\"" => "[ 12]",
            cost 477 { text(strings::str) = takes(&[Digits]) };
        String = 0x7B, "STRING$", "STRING$(count,character)",
            "One character so many times. Give the character as a string or as its code.",
            "PRINT STRING$(5,\"*\")" => "*****",
            cost 278 { text(strings::string) = takes(&[BYTE, Any]) };
        Swap = 0xE7, "SWAP", "WINDOW SWAP stream,stream",
            "Exchanges two text windows, with their cursors and inks. It does not swap variables, as in other BASICs.",
            "LOCATE #1,1,9:WINDOW SWAP 0,1:PRINT VPOS(#0)" => " 9",
            cost 0 [Inner];
        Symbol = 0xCF, "SYMBOL", "SYMBOL code,row[,row...]\nSYMBOL AFTER code",
            "Redraws a character from up to eight rows, top first, each a byte whose bits are its pixels. At \
             first only 240 to 255 can be redrawn; SYMBOL AFTER sets the lowest.",
            "SYMBOL 240,24,60,126,255,24,24,24,24",
            cost 407 {
                statement(text::symbol) = takes(&[BYTE]).needs(2).up_to(9),
                statement After(text::symbol_after) = takes(&[Integer(0, 256)])
            };
        Tab = 0xEA, "TAB", "PRINT TAB(column)",
            "Prints spaces up to a column, on the next line if the cursor is already past it. It works only in PRINT.",
            "PRINT \"a\";TAB(6);\"b\"" => "a    b",
            cost 0 [Inner];
        Tag = 0xD0, "TAG", "TAG [#stream]",
            "Makes a stream print at the graphics cursor, which marks the top left of each character. End \
             each PRINT with a semicolon, or its line end is drawn as two symbols.",
            "MOVE 100,200:TAG:PRINT \"Hi\";:TAGOFF:PRINT XPOS" => " 132",
            cost 445 { statement(text::tag) = in_window(&[]) };
        Tagoff = 0xD1, "TAGOFF", "TAGOFF [#stream]",
            "Ends TAG, so that the stream prints at its text cursor again.",
            "TAG:TAGOFF:PRINT \"text\"" => "text",
            cost 445 { statement(text::tagoff) = in_window(&[]) };
        Tan = 0x1A, "TAN", "TAN(angle)",
            "The tangent of an angle, which is in radians unless DEG is in force.",
            "DEG:PRINT TAN(45)" => " 1",
            cost 551 { instruction() = series(|operands| Op::Series(Series::Tan, operands)) };
        Test = 0x7C, "TEST", "TEST(x,y)",
            "The ink of the pixel at a point. The graphics cursor moves there.",
            "PLOT 50,50,2:PRINT TEST(50,50);TEST(60,60)" => " 2  0",
            cost 325 [Volatile] { number(machine::test) = takes(&[INTEGER, INTEGER]).returns(A_BYTE) };
        Testr = 0x7D, "TESTR", "TESTR(across,up)",
            "As TEST, but at a point so far from the graphics cursor.",
            "PLOT 50,50,2:MOVE 40,50:PRINT TESTR(10,0)" => " 2",
            cost 325 [Volatile] { number(machine::testr) = takes(&[INTEGER, INTEGER]).returns(A_BYTE) };
        Then = 0xEB, "THEN", "IF condition THEN statements\nIF condition THEN line",
            "Begins what to do when the condition is true. A line number alone means GOTO.",
            "10 IF 2>1 THEN 30\n20 PRINT \"no\"\n30 PRINT \"yes\"\nRUN" => "yes",
            cost 0 [LineNumbers, Inner];
        Time = 0x46, "TIME", "TIME",
            "How long the machine has been on, in 300ths of a second.",
            "t=TIME:WHILE TIME<t+300:WEND:PRINT \"a second later\"" => "a second later",
            cost 559 [NoBrackets, Volatile] { number(machine::time) = takes(&[]).returns(Returns::Real) };
        To = 0xEC, "TO", "FOR variable=first TO last",
            "Gives the last value of a FOR loop, which is worked out once, when the loop starts.",
            "n=3:FOR i=1 TO n:n=0:PRINT i;:NEXT" => " 1  2  3",
            cost 0 [Inner];
        Troff = 0xD2, "TROFF", "TROFF",
            "Ends the trace that TRON began.",
            "10 TRON\n20 TROFF\n30 PRINT \"quiet\"\nRUN" => "[20]quiet",
            cost 12 { statement(flow::troff) = takes(&[]) };
        Tron = 0xD3, "TRON", "TRON",
            "Prints the number of each line in square brackets as it starts to run, until TROFF or NEW.",
            "10 GOTO 30\n20 REM\n30 END\nTRON\nRUN" => "[10][30]",
            cost 12 { statement(flow::tron) = takes(&[]) };
        Unt = 0x1B, "UNT", "UNT(address)",
            "The integer with the same 16 bits as a number up to 65535, so those above 32767 become negative.",
            "PRINT UNT(65535)" => "-1",
            cost 137 { pure(maths::unt) = takes(&[Address]).returns(AN_INTEGER) };
        Upper = 0x1C, "UPPER$", "UPPER$(string)",
            "The string in capitals. It lets a program accept an answer in either case.",
            "PRINT UPPER$(\"yes\")" => "YES",
            cost 371 { text(strings::upper) = takes(&[Text]) };
        Using = 0xED, "USING", "PRINT USING format;item[,item...]",
            "Lays items out by a format. For numbers, # is a digit, a point places the decimals, a comma \
             groups thousands, + or - shows the sign, ** fills with stars, $$ or ££ adds that sign and ^^^^ \
             an exponent. For strings, ! is the first character, & all of it, and \\  \\ a field of that width.",
            "PRINT USING \"& costs ##.##\";\"tea\",1.5" => "tea costs  1.50",
            cost 0 [Inner];
        Val = 0x1D, "VAL", "VAL(string)",
            "The number that a string starts with, or 0 if it starts with none.",
            "PRINT VAL(\"12 cats\")+1" => " 13",
            cost 499 { pure(strings::val) = takes(&[Text]).returns(Returns::Whole) };
        Vpos = 0x7F, "VPOS", "VPOS(#stream)",
            "The row of the text cursor in its window, counting from 1.",
            "LOCATE 1,7:PRINT VPOS(#0)" => " 7",
            cost 817 [Volatile] { number(machine::vpos) = takes(&[Stream(7)]).returns(A_BYTE) };
        Wait = 0xD4, "WAIT", "WAIT port,mask[,inversion]",
            "Waits until a byte read from a hardware port has one of the mask's bits set.",
            "WAIT &F500,1:PRINT \"between frames\"" => "between frames",
            cost UNTIMED { statement(system::wait) = takes(&[Address, BYTE, BYTE]).needs(2) };
        Wend = 0xD5, "WEND", "WEND",
            "Ends a WHILE loop, and goes back to test its condition again.",
            "WHILE n<3:n=n+1:WEND:PRINT n" => " 3",
            cost 160;
        While = 0xD6, "WHILE", "WHILE condition",
            "Repeats the statements up to its WEND for as long as the condition is not 0. It tests first, so \
             they may not run at all.",
            "n=1:WHILE n<20:PRINT n;:n=n*3:WEND" => " 1  3  9",
            cost 155;
        Width = 0xD7, "WIDTH", "WIDTH columns",
            "Sets where lines sent to the printer are broken: 132 at first, and never with 255.",
            "WIDTH 80",
            cost 5 { statement(output::width) = takes(&[COUNT]) };
        Window = 0xD8, "WINDOW", "WINDOW [#stream,]left,right,top,bottom\nWINDOW SWAP stream,stream",
            "Confines stream 0 to 7 to a rectangle of the screen, in which it prints, scrolls and clears.",
            "WINDOW #1,1,4,10,12:PRINT #1,\"abcdef\";:PRINT VPOS(#1)" => "abcdef 2",
            cost 313 {
                statement(text::window) = in_window(&[COUNT, COUNT, COUNT, COUNT]),
                statement Swap(text::window_swap) = takes(&[WINDOW, WINDOW]).needs(1)
            };
        Write = 0xD9, "WRITE", "WRITE [#stream,][item[,item...]]",
            "Prints items with commas between them and quotes round strings, so that INPUT can read them back.",
            "WRITE \"Ann\",12" => "\"Ann\",12",
            cost 386;
        Xpos = 0x47, "XPOS", "XPOS",
            "How far the graphics cursor is to the right of the origin.",
            "PLOT 120,80:PRINT XPOS" => " 120",
            cost 241 [NoBrackets, Volatile] { number(machine::xpos) = takes(&[]).returns(AN_INTEGER) };
        Ypos = 0x48, "YPOS", "YPOS",
            "How far the graphics cursor is above the origin.",
            "PLOT 120,80:PRINT YPOS" => " 80",
            cost 241 [NoBrackets, Volatile] { number(machine::ypos) = takes(&[]).returns(AN_INTEGER) };
        Zone = 0xDA, "ZONE", "ZONE width",
            "Sets the width of the columns that a comma in PRINT moves between. It is 13 at first.",
            "ZONE 4:PRINT \"a\",\"b\",\"c\"" => "a   b   c",
            cost 5 { statement(output::zone) = takes(&[COUNT]) };
    }

    /// An operator, whether spelt with signs or letters. Those that bind most tightly come first.
    enum Operator {
        Power = 0xF8, "^", "number^number",
            "Raises to a power. The CPC draws the sign as an arrow pointing up. It binds most tightly of all.",
            "PRINT 2^10" => " 1024";
        Multiply = 0xF6, "*", "number*number",
            "Multiplies, before any adding or subtracting.",
            "PRINT 1+2*3" => " 7";
        Divide = 0xF7, "/", "number/number",
            "Divides, and keeps the fraction.",
            "PRINT 7/2" => " 3.5";
        IntegerDivide = 0xF9, "\\", "integer\\integer",
            "Divides, and drops the fraction. Both sides are first rounded to integers.",
            "PRINT 7\\2" => " 3";
        Mod = 0xFB, "MOD", "integer MOD integer",
            "The remainder of a division. Both sides are first rounded to integers.",
            "PRINT 17 MOD 5" => " 2";
        Plus = 0xF4, "+", "number+number\nstring+string",
            "Adds numbers, or joins strings.",
            "PRINT 2+3;\"tic\"+\"tac\"" => " 5 tictac";
        Minus = 0xF5, "-", "number-number\n-number",
            "Subtracts, or changes the sign.",
            "PRINT 2-5" => "-3";
        Equal = 0xEF, "=", "value=value",
            "True (-1) if two numbers or two strings are the same, and otherwise false (0). After the \
             variable that starts a statement it assigns instead; see LET.",
            "PRINT 2=2;\"a\"=\"A\"" => "-1  0";
        NotEqual = 0xF2, "<>", "value<>value",
            "True (-1) if two numbers or two strings differ.",
            "PRINT 2<>3" => "-1";
        Less = 0xF1, "<", "value<value",
            "True (-1) if the first is smaller. Strings go by their character codes, so capitals come first.",
            "PRINT 1<2;\"Z\"<\"a\"" => "-1 -1";
        LessOrEqual = 0xF3, "<=", "value<=value",
            "True (-1) if the first is smaller or the same.",
            "PRINT 2<=2" => "-1";
        Greater = 0xEE, ">", "value>value",
            "True (-1) if the first is larger.",
            "PRINT 1>2" => " 0";
        GreaterOrEqual = 0xF0, ">=", "value>=value",
            "True (-1) if the first is larger or the same.",
            "PRINT 3>=2" => "-1";
        Not = 0xFE, "NOT", "NOT integer",
            "Flips all 16 bits, which swaps true (-1) and false (0). Beware that NOT 1 is -2, which is also true.",
            "PRINT NOT 1>2" => "-1";
        And = 0xFA, "AND", "integer AND integer",
            "The bits that are set in both, so it is true when both conditions are. Both sides are always worked out.",
            "PRINT 1<2 AND 2<3;12 AND 6" => "-1  4";
        Or = 0xFC, "OR", "integer OR integer",
            "The bits that are set in either, so it is true when at least one condition is.",
            "PRINT 1>2 OR 2<3;12 OR 6" => "-1  14";
        Xor = 0xFD, "XOR", "integer XOR integer",
            "The bits that are set in just one, so it is true when exactly one condition is.",
            "PRINT 12 XOR 6" => " 10";
    }
} }; }

pub(crate) use keyword_table;

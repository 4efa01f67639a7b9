//! The keywords and operators: how each is spelt and the byte that stands for it in a stored line.

macro_rules! words {
    ($($(#[$attribute:meta])* enum $kind:ident { $($name:ident = $token:literal, $spelling:literal;)* })*) => {
        $(
            $(#[$attribute])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[repr(u8)]
            pub(crate) enum $kind {
                $($name = $token,)*
            }

            impl $kind {
                pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

                pub(crate) const fn from_token(token: u8) -> Option<Self> {
                    match token {
                        $($token => Some(Self::$name),)*
                        _ => None,
                    }
                }

                pub(crate) const fn token(self) -> u8 {
                    self as u8
                }

                pub(crate) const fn spelling(self) -> &'static str {
                    match self {
                        $(Self::$name => $spelling,)*
                    }
                }
            }
        )*
    };
}

words! {
    /// A reserved word. A token below &80 is a function's, and is stored after the prefix &FF.
    enum Keyword {
        Abs = 0x00, "ABS";
        After = 0x80, "AFTER";
        Asc = 0x01, "ASC";
        Atn = 0x02, "ATN";
        Auto = 0x81, "AUTO";
        Bin = 0x71, "BIN$";
        Border = 0x82, "BORDER";
        Call = 0x83, "CALL";
        Cat = 0x84, "CAT";
        Chain = 0x85, "CHAIN";
        Chr = 0x03, "CHR$";
        Cint = 0x04, "CINT";
        Clear = 0x86, "CLEAR";
        Clg = 0x87, "CLG";
        Closein = 0x88, "CLOSEIN";
        Closeout = 0x89, "CLOSEOUT";
        Cls = 0x8A, "CLS";
        Cont = 0x8B, "CONT";
        CopyChr = 0x7E, "COPYCHR$";
        Cos = 0x05, "COS";
        Creal = 0x06, "CREAL";
        Cursor = 0xE1, "CURSOR";
        Data = 0x8C, "DATA";
        Dec = 0x72, "DEC$";
        Def = 0x8D, "DEF";
        Defint = 0x8E, "DEFINT";
        Defreal = 0x8F, "DEFREAL";
        Defstr = 0x90, "DEFSTR";
        Deg = 0x91, "DEG";
        Delete = 0x92, "DELETE";
        Derr = 0x49, "DERR";
        Di = 0xDB, "DI";
        Dim = 0x93, "DIM";
        Draw = 0x94, "DRAW";
        Drawr = 0x95, "DRAWR";
        Edit = 0x96, "EDIT";
        Ei = 0xDC, "EI";
        Else = 0x97, "ELSE";
        End = 0x98, "END";
        Ent = 0x99, "ENT";
        Env = 0x9A, "ENV";
        Eof = 0x40, "EOF";
        Erase = 0x9B, "ERASE";
        Erl = 0xE3, "ERL";
        Err = 0x41, "ERR";
        Error = 0x9C, "ERROR";
        Every = 0x9D, "EVERY";
        Exp = 0x07, "EXP";
        Fill = 0xDD, "FILL";
        Fix = 0x08, "FIX";
        Fn = 0xE4, "FN";
        For = 0x9E, "FOR";
        Frame = 0xE0, "FRAME";
        Fre = 0x09, "FRE";
        Gosub = 0x9F, "GOSUB";
        Goto = 0xA0, "GOTO";
        Graphics = 0xDE, "GRAPHICS";
        Hex = 0x73, "HEX$";
        Himem = 0x42, "HIMEM";
        If = 0xA1, "IF";
        Ink = 0xA2, "INK";
        Inkey = 0x0A, "INKEY";
        InkeyString = 0x43, "INKEY$";
        Inp = 0x0B, "INP";
        Input = 0xA3, "INPUT";
        Instr = 0x74, "INSTR";
        Int = 0x0C, "INT";
        Joy = 0x0D, "JOY";
        Key = 0xA4, "KEY";
        Left = 0x75, "LEFT$";
        Len = 0x0E, "LEN";
        Let = 0xA5, "LET";
        Line = 0xA6, "LINE";
        List = 0xA7, "LIST";
        Load = 0xA8, "LOAD";
        Locate = 0xA9, "LOCATE";
        Log = 0x0F, "LOG";
        Log10 = 0x10, "LOG10";
        Lower = 0x11, "LOWER$";
        Mask = 0xDF, "MASK";
        Max = 0x76, "MAX";
        Memory = 0xAA, "MEMORY";
        Merge = 0xAB, "MERGE";
        Mid = 0xAC, "MID$";
        Min = 0x77, "MIN";
        Mode = 0xAD, "MODE";
        Move = 0xAE, "MOVE";
        Mover = 0xAF, "MOVER";
        New = 0xB1, "NEW";
        Next = 0xB0, "NEXT";
        On = 0xB2, "ON";
        OnBreak = 0xB3, "ON BREAK";
        OnErrorGoto0 = 0xB4, "ON ERROR GOTO 0";
        OnSq = 0xB5, "ON SQ";
        Openin = 0xB6, "OPENIN";
        Openout = 0xB7, "OPENOUT";
        Origin = 0xB8, "ORIGIN";
        Out = 0xB9, "OUT";
        Paper = 0xBA, "PAPER";
        Peek = 0x12, "PEEK";
        Pen = 0xBB, "PEN";
        Pi = 0x44, "PI";
        Plot = 0xBC, "PLOT";
        Plotr = 0xBD, "PLOTR";
        Poke = 0xBE, "POKE";
        Pos = 0x78, "POS";
        Print = 0xBF, "PRINT";
        Rad = 0xC1, "RAD";
        Randomize = 0xC2, "RANDOMIZE";
        Read = 0xC3, "READ";
        Release = 0xC4, "RELEASE";
        Rem = 0xC5, "REM";
        Remain = 0x13, "REMAIN";
        Renum = 0xC6, "RENUM";
        Restore = 0xC7, "RESTORE";
        Resume = 0xC8, "RESUME";
        Return = 0xC9, "RETURN";
        Right = 0x79, "RIGHT$";
        Rnd = 0x45, "RND";
        Round = 0x7A, "ROUND";
        Run = 0xCA, "RUN";
        Save = 0xCB, "SAVE";
        Sgn = 0x14, "SGN";
        Sin = 0x15, "SIN";
        Sound = 0xCC, "SOUND";
        Space = 0x16, "SPACE$";
        Spc = 0xE5, "SPC";
        Speed = 0xCD, "SPEED";
        Sq = 0x17, "SQ";
        Sqr = 0x18, "SQR";
        Step = 0xE6, "STEP";
        Stop = 0xCE, "STOP";
        Str = 0x19, "STR$";
        String = 0x7B, "STRING$";
        Swap = 0xE7, "SWAP";
        Symbol = 0xCF, "SYMBOL";
        Tab = 0xEA, "TAB";
        Tag = 0xD0, "TAG";
        Tagoff = 0xD1, "TAGOFF";
        Tan = 0x1A, "TAN";
        Test = 0x7C, "TEST";
        Testr = 0x7D, "TESTR";
        Then = 0xEB, "THEN";
        Time = 0x46, "TIME";
        To = 0xEC, "TO";
        Troff = 0xD2, "TROFF";
        Tron = 0xD3, "TRON";
        Unt = 0x1B, "UNT";
        Upper = 0x1C, "UPPER$";
        Using = 0xED, "USING";
        Val = 0x1D, "VAL";
        Vpos = 0x7F, "VPOS";
        Wait = 0xD4, "WAIT";
        Wend = 0xD5, "WEND";
        While = 0xD6, "WHILE";
        Width = 0xD7, "WIDTH";
        Window = 0xD8, "WINDOW";
        Write = 0xD9, "WRITE";
        Xpos = 0x47, "XPOS";
        Ypos = 0x48, "YPOS";
        Zone = 0xDA, "ZONE";
    }

    /// An operator, whether spelt with signs or letters.
    enum Operator {
        Greater = 0xEE, ">";
        Equal = 0xEF, "=";
        GreaterOrEqual = 0xF0, ">=";
        Less = 0xF1, "<";
        NotEqual = 0xF2, "<>";
        LessOrEqual = 0xF3, "<=";
        Plus = 0xF4, "+";
        Minus = 0xF5, "-";
        Multiply = 0xF6, "*";
        Divide = 0xF7, "/";
        Power = 0xF8, "^";
        IntegerDivide = 0xF9, "\\";
        And = 0xFA, "AND";
        Mod = 0xFB, "MOD";
        Or = 0xFC, "OR";
        Xor = 0xFD, "XOR";
        Not = 0xFE, "NOT";
    }
}

impl Keyword {
    /// Whether the token is stored after the function prefix. MID$, FN and ERL are not.
    pub(crate) const fn is_function(self) -> bool {
        self.token() < 0x80
    }

    /// Whether the rest of the statement is stored as it was typed.
    pub(crate) const fn takes_verbatim_text(self) -> bool {
        matches!(self, Self::Data | Self::Defint | Self::Defreal | Self::Defstr)
    }

    /// Whether the numbers that follow are line numbers, which RENUM changes.
    pub(crate) const fn takes_line_numbers(self) -> bool {
        use Keyword::*;
        matches!(
            self,
            Auto | Delete | Edit | Else | Erl | Gosub | Goto | List | Renum | Restore | Resume | Run | Then
        )
    }
}

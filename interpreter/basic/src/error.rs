//! BASIC's numbered errors: the CPC's message for each, and what it means in plain words.

use std::fmt;

macro_rules! errors {
    ($($number:literal $name:ident $message:literal $explanation:literal;)*) => {
        /// An error as `ERR` reports it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum ErrorCode {
            $(#[doc = $explanation] $name,)*
            /// A number with no message of its own, which only `ERROR` raises.
            Other(u8),
        }

        impl ErrorCode {
            /// Every error that has a message of its own, in order of number.
            pub const NAMED: &'static [ErrorCode] = &[$(Self::$name),*];

            /// The value of `ERR`.
            pub const fn number(self) -> u8 {
                match self {
                    $(Self::$name => $number,)*
                    Self::Other(number) => number,
                }
            }

            /// The error that `ERROR number` raises.
            pub const fn from_number(number: u8) -> Self {
                match number {
                    $($number => Self::$name,)*
                    _ => Self::Other(number),
                }
            }

            /// What the CPC prints, without the line number.
            pub const fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                    Self::Other(_) => "Unknown error",
                }
            }

            /// What went wrong and what usually causes it, for a learner.
            pub const fn explanation(self) -> &'static str {
                match self {
                    $(Self::$name => $explanation,)*
                    Self::Other(_) => {
                        "The program used ERROR with a number that BASIC has no message for. Numbers from 33 \
                         to 255 are free for a program's own use with ON ERROR GOTO."
                    }
                }
            }
        }
    };
}

errors! {
    1 UnexpectedNext "Unexpected NEXT"
        "NEXT was reached while its own FOR was not running. Each FOR pairs with one NEXT, by their places \
         in the listing. Look for a jump into a loop, a second NEXT for one FOR, or loops closed in the \
         wrong order.";
    2 SyntaxError "Syntax error"
        "BASIC could not make sense of a statement. Look for a misspelt keyword, a keyword with no space \
         after it (GOTO30), a keyword used as a name, or a missing bracket, comma or colon. On a DATA line, \
         it means that READ wanted a number and found other text.";
    3 UnexpectedReturn "Unexpected RETURN"
        "RETURN was reached with no GOSUB waiting. Usually the main program has run on into a subroutine \
         for want of an END, or has entered it by GOTO.";
    4 DataExhausted "DATA exhausted"
        "READ wanted another item after the last one had been read. Count the items, look for a full stop \
         typed in place of a comma, or use RESTORE to read them again.";
    5 ImproperArgument "Improper argument"
        "A statement or function was given a value that it cannot use, as in MODE 3, LOCATE 0,0, SQR(-1) \
         or ASC of an empty string.";
    6 Overflow "Overflow"
        "A number is too large. Integers run from -32768 to 32767, and reals to about 1.7E+38. Unless ON \
         ERROR GOTO is set, a real overflow only prints this message and carries on with the largest real.";
    7 MemoryFull "Memory full"
        "The program and its variables do not fit in memory, or too many GOSUBs and loops are open at \
         once. A subroutine that is left by GOTO instead of RETURN causes this after some eighty calls.";
    8 LineDoesNotExist "Line does not exist"
        "GOTO, GOSUB, RESTORE, RUN or the like named a line that is not in the program.";
    9 SubscriptOutOfRange "Subscript out of range"
        "An array was given a subscript above its bound, or the wrong number of subscripts. An array that \
         is used without DIM runs from 0 to 10.";
    10 ArrayAlreadyDimensioned "Array already dimensioned"
        "DIM named an array that exists, because a DIM ran twice or the array was used before its DIM. \
         Move the DIM to the start of the program, or ERASE the array first.";
    11 DivisionByZero "Division by zero"
        "A number was divided by 0, often a variable that was never set. Unless ON ERROR GOTO is set, / \
         only prints this message and carries on with the largest real. MOD and \\ always stop.";
    12 InvalidDirectCommand "Invalid direct command"
        "This statement works only in a numbered line. DEF FN is one such.";
    13 TypeMismatch "Type mismatch"
        "A string stands where a number is needed, or a number where a string is. Look for a missing or \
         extra $ on a name. VAL and STR$ convert between the two.";
    14 StringSpaceFull "String space full"
        "The strings in use have filled the free memory, even after the unused ones were cleared away.";
    15 StringTooLong "String too long"
        "Joining strings would make one of more than 255 characters.";
    16 StringExpressionTooComplex "String expression too complex"
        "One expression holds more than ten unfinished strings at once. Work part of it out in a variable \
         first.";
    17 CannotContinue "Cannot CONTinue"
        "There is nothing for CONT to go back to: the program has not run, has reached its end, or has \
         been edited since it stopped. GOTO a line instead, which keeps the variables.";
    18 UnknownUserFunction "Unknown user function"
        "FN was used before its DEF FN had run. Any name that starts with the letters FN is taken for a \
         function.";
    19 ResumeMissing "RESUME missing"
        "The program ran off its end inside an ON ERROR GOTO handler. Finish the handler with RESUME or END.";
    20 UnexpectedResume "Unexpected RESUME"
        "RESUME was reached while no error was being handled. Usually the main program has run on into the \
         handler for want of an END.";
    21 DirectCommandFound "Direct command found"
        "A text file that was being loaded as a program holds a line with no number.";
    22 OperandMissing "Operand missing"
        "The statement ended where a value was still needed, as in PRINT 1+ or a bare MODE.";
    23 LineTooLong "Line too long"
        "The line takes 300 bytes or more once stored. Each mention of a variable takes three more than \
         its name, and a number with a decimal point takes six. Split the line in two.";
    24 EofMet "EOF met"
        "The program read past the end of a file. Test EOF before each INPUT #9.";
    25 FileTypeError "File type error"
        "The file is of the wrong kind for the statement. OPENIN reads only text, and MERGE and CHAIN read \
         only programs.";
    26 NextMissing "NEXT missing"
        "FOR searched the rest of the listing and found no NEXT to pair with. An inner loop that lacks its \
         own NEXT takes the outer loop's.";
    27 FileAlreadyOpen "File already open"
        "Only one file can be open for reading and one for writing. Use CLOSEIN or CLOSEOUT first.";
    28 UnknownCommand "Unknown command"
        "No |COMMAND of that name is installed. Check its spelling. One that the program adds itself exists \
         only after the CALL that adds it.";
    29 WendMissing "WEND missing"
        "WHILE searched the rest of the listing and found no WEND to pair with.";
    30 UnexpectedWend "Unexpected WEND"
        "WEND was reached while its own WHILE was not running. Look for a jump into the loop, or a second \
         WEND for one WHILE.";
    31 FileNotOpen "File not open"
        "Stream #9 was read before OPENIN, or written before OPENOUT.";
    32 BrokenIn "Broken in"
        "A disc operation failed or was interrupted. The message above this one gives the cause, such as a \
         file that was not found or a full disc, and DERR holds its number.";
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for ErrorCode {}

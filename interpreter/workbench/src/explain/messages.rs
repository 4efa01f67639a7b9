//! What a CPC prints that is not one of BASIC's numbered errors.

/// Each message as the CPC words it, without any name or number that it holds, and what it means.
pub(super) const MESSAGES: &[(&str, &str)] = &[
    (
        "Redo from start",
        "INPUT could not use what was typed, so it asks again; this is not an error, and the program goes on. Either \
         it wanted a number and got other text, or the line had more or fewer items than INPUT has variables. A comma \
         separates items, so use LINE INPUT to take text that may hold one.",
    ),
    (
        "Ready",
        "No program is running, and BASIC is waiting for a command. A line that starts with a number is stored, and \
         any other is carried out at once. LIST shows the program, and RUN starts it.",
    ),
    (
        "Break",
        "The program was stopped, by pressing Esc twice or by a STOP statement; the number after it is the line. The \
         variables keep their values, so you can PRINT them, and CONT carries on. *Break* means that Esc abandoned \
         the line that was being typed.",
    ),
    (
        "Random number seed",
        "RANDOMIZE was used with no number, so it asks for one. The same seed always gives the same numbers from RND. \
         RANDOMIZE TIME needs no answer.",
    ),
    (
        "Undefined line",
        "RENUM met a GOTO, GOSUB or the like that names a line which does not exist. It leaves that number as it \
         was, so the jump may now lead somewhere else. The second number is the line to mend.",
    ),
    (
        "Bad command",
        "The disc system could not make sense of a file name or a |COMMAND. A name has up to eight characters, then \
         perhaps a full stop and up to three more, and has no spaces in it.",
    ),
    ("not found", "The disc has no file of that name. CAT lists the files that it has."),
    (
        "already exists",
        "|REN will not give a file a name that another has. Erase or rename the other file first.",
    ),
    ("is read only", "The file is marked so that it cannot be changed or erased. Save under another name."),
    ("disc full", "The disc has no room for the file. Erase something with |ERA, or use another disc."),
    (
        "directory full",
        "A disc holds at most 64 directory entries, and each covers 16K of a file. Erase a file with |ERA.",
    ),
    (
        "disc is write protected",
        "Nothing can be written to this disc. Use --disc to name a folder or an image that can be changed.",
    ),
    (
        "read fail",
        "The folder or disc image could not be read. The message on standard error gives the cause.",
    ),
    (
        "write fail",
        "The folder or disc image could not be written. The message on standard error gives the cause.",
    ),
    ("Read error", "A block of a tape was damaged, so the file could not be loaded."),
];

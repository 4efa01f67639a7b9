//! The bank manager's commands. On a 6128 they must first be loaded from the system disc.

use locobas_machine::firmware::BankScreen;

use crate::extension::{Call, Command, Failure, Outcome};
use crate::{Interpreter, number};

type Done = Result<Outcome<()>, Failure>;

static COMMANDS: [Command<()>; 6] = [
    Command {
        name: "BANKOPEN",
        arguments: "length",
        help: "Divides the second 64K into records of this length, from 0 to 255, and goes to record 0.",
        run: open,
    },
    Command {
        name: "BANKWRITE",
        arguments: "@result,text$[,record]",
        help: "Stores text in a record, by default the next. The result is its number, or -1 past the end.",
        run: write,
    },
    Command {
        name: "BANKREAD",
        arguments: "@result,text$[,record]",
        help: "Overwrites the characters of a string variable with a record's, and keeps its length.",
        run: read,
    },
    Command {
        name: "BANKFIND",
        arguments: "@result,text$[,first[,last]]",
        help: "Finds a record that starts with the text, where CHR$(0) matches anything. The result is -2 if none does.",
        run: find,
    },
    Command {
        name: "SCREENCOPY",
        arguments: "a,b[,c]",
        help: "Copies screen b to screen a. Screen 1 is on view, and 2 to 5 are in the second 64K. With three numbers, copies only section a, from 0 to 63, of screen c to screen b.",
        run: |(), call| move_screen(call, false),
    },
    Command {
        name: "SCREENSWAP",
        arguments: "a,b[,c]",
        help: "Exchanges two screens, or one section of them. The numbers are as for |SCREENCOPY.",
        run: |(), call| move_screen(call, true),
    },
];

pub(super) fn install(basic: &mut Interpreter) {
    basic.install_checked((), &COMMANDS);
}

fn open((): &mut (), call: &mut Call<'_>) -> Done {
    let length =
        u8::try_from(call.integer(0)?).map_err(|_| Failure::improper("a record has from 0 to 255 bytes"))?;
    call.basic.machine.bank_open(length);
    Ok(Outcome::Done)
}

/// A record's number, if the argument is there.
fn record(call: &Call<'_>, index: usize) -> Result<Option<u16>, Failure> {
    if index >= call.count() {
        return Ok(None);
    }
    number::to_address(call.number(index)?)
        .map(Some)
        .ok_or_else(|| Failure::improper("the last record is 65535"))
}

fn report(call: &mut Call<'_>, result: i16) -> Done {
    call.set_number(0, result.into()).map(|()| Outcome::Done)
}

fn write((): &mut (), call: &mut Call<'_>) -> Done {
    let (text, record) = (call.bytes(1)?, record(call, 2)?);
    let result = call.basic.machine.bank_write(&text, record);
    report(call, result)
}

fn read((): &mut (), call: &mut Call<'_>) -> Done {
    let (mut text, record) = (call.bytes(1)?, record(call, 2)?);
    let result = call.basic.machine.bank_read(&mut text, record);
    call.overwrite_bytes(1, &text)?;
    report(call, result)
}

fn find((): &mut (), call: &mut Call<'_>) -> Done {
    let (text, first, last) = (call.bytes(1)?, record(call, 2)?, record(call, 3)?);
    let result = call.basic.machine.bank_find(&text, first, last);
    report(call, result)
}

fn move_screen(call: &mut Call<'_>, swap: bool) -> Done {
    let screen = |index| {
        BankScreen::numbered(call.integer(index)?)
            .ok_or_else(|| Failure::improper("a screen's number is from 1 to 5"))
    };
    let (to, from) = (screen(call.count() - 2)?, screen(call.count() - 1)?);
    let section = if call.count() == 3 { Some(call.integer(0)? as u8) } else { None };
    call.basic.machine.move_screen(to, from, section, swap);
    Ok(Outcome::Done)
}

//! The bar commands that are always there: the disc system's, `|SPEED` and `|HELP`.

use std::num::NonZeroU32;

use locobas_machine::Speed;
use locobas_machine::disc::{self, Disc, Files};

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::error::ErrorCode;
use crate::extension::{Call, Command, Failure, Outcome};

type Done = Result<Outcome<()>, Failure>;

const fn row(
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut (), &mut Call<'_>) -> Done,
) -> Command<()> {
    Command { name, arguments, help, run }
}

static COMMANDS: [Command<()>; 15] = [
    row("HELP", "", "Lists the bar commands.", help),
    row("SPEED", "n", "Runs statements n times as fast as a CPC, or with 0 as fast as possible.", speed),
    row("DIR", "[pattern$]", "Lists the files that match, in the order of the directory.", dir),
    row("ERA", "pattern$", "Erases the files that match. * and ? are wildcards.", era),
    row("REN", "new$,old$", "Renames a file.", ren),
    row("USER", "n", "Chooses one of the disc's 16 separate sets of files.", user),
    row("DRIVE", "letter$", "Chooses drive A or drive B.", drive),
    row("A", "", "Chooses drive A.", |(), call| on_disc(call, |files, _, _| files.select_drive(b"A"))),
    row("B", "", "Chooses drive B, which shows drive A's disc unless it has its own.", |(), call| {
        on_disc(call, |files, _, _| files.select_drive(b"B"))
    }),
    row("DISC", "", "Reads and writes files on the disc.", |(), call| {
        select(call, Files::select_disc, true, true)
    }),
    row("DISC.IN", "", "Reads files from the disc.", |(), call| {
        select(call, Files::select_disc, true, false)
    }),
    row("DISC.OUT", "", "Writes files to the disc.", |(), call| {
        select(call, Files::select_disc, false, true)
    }),
    row("TAPE", "", "Does both |TAPE.IN and |TAPE.OUT.", |(), call| {
        select(call, Files::select_tape, true, true)
    }),
    row("TAPE.IN", "", "Reads files from the tape, if there is one in the deck.", |(), call| {
        select(call, Files::select_tape, true, false)
    }),
    row(
        "TAPE.OUT",
        "",
        "Allows a tape's long file names. The files are still written to the disc.",
        |(), call| select(call, Files::select_tape, false, true),
    ),
];

pub(crate) fn install(basic: &mut Interpreter) {
    basic.install((), &COMMANDS);
    super::banks::install(basic);
}

fn select(call: &mut Call<'_>, device: fn(&mut Files, bool, bool), input: bool, output: bool) -> Done {
    device(&mut call.basic.machine.files, input, output);
    Ok(Outcome::Done)
}

fn help((): &mut (), call: &mut Call<'_>) -> Done {
    for command in call.basic.commands().to_vec() {
        call.basic.machine.print(format!("{}\r\n", command.usage()).as_bytes());
    }
    Ok(Outcome::Done)
}

fn speed((): &mut (), call: &mut Call<'_>) -> Done {
    call.expect_stated_count()?;
    let factor =
        u32::try_from(call.integer(0)?).map_err(|_| Failure::improper("the speed cannot be negative"))?;
    call.basic.machine.clock.set_speed(NonZeroU32::new(factor).map_or(Speed::Max, Speed::Times));
    call.basic.request_poll();
    Ok(Outcome::Done)
}

/// Runs a command that takes only strings. If it fails, the disc system says so and the program goes on.
fn on_disc(
    call: &mut Call<'_>,
    action: impl FnOnce(&mut Files, &mut dyn Disc, &[Vec<u8>]) -> Result<(), disc::Failure>,
) -> Done {
    let strings: Result<Vec<Vec<u8>>, Failure> = (0..call.count()).map(|index| call.bytes(index)).collect();
    let (command, basic) = (call.description(), &mut *call.basic);
    let outcome = match strings {
        Ok(strings) if command.arity().contains(&strings.len()) => {
            basic.ask_drive(|files, disc| action(files, disc, &strings))
        }
        _ => Err(disc::Failure::bad_command(format!("the form is {}", command.usage()))),
    };
    if let Err(failure) = outcome {
        basic.print_disc_text(&failure.message);
        basic.notify(&BasicError::new(ErrorCode::BrokenIn, failure.cause).at(basic.site().at));
    }
    Ok(Outcome::Done)
}

fn dir((): &mut (), call: &mut Call<'_>) -> Done {
    let (width, mut text) = (call.basic.machine.window_width().into(), Vec::new());
    let outcome = on_disc(call, |files, disc, patterns| {
        text = files.list(disc, patterns.first().map_or(&[], Vec::as_slice), width)?;
        Ok(())
    });
    call.basic.print_disc_text(&text);
    outcome
}

fn era((): &mut (), call: &mut Call<'_>) -> Done {
    on_disc(call, |files, disc, patterns| files.erase(disc, &patterns[0]))
}

fn ren((): &mut (), call: &mut Call<'_>) -> Done {
    on_disc(call, |files, disc, names| files.rename(disc, &names[0], &names[1]))
}

fn drive((): &mut (), call: &mut Call<'_>) -> Done {
    on_disc(call, |files, _, letters| files.select_drive(&letters[0]))
}

fn user((): &mut (), call: &mut Call<'_>) -> Done {
    let number =
        call.expect_stated_count().and_then(|()| call.integer(0)).map_or(u16::MAX, i16::cast_unsigned);
    if let Err(failure) = call.basic.machine.files.select_user(number) {
        call.basic.print_disc_text(&failure.message);
    }
    Ok(Outcome::Done)
}

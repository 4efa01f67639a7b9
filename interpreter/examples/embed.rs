//! Embeds the interpreter, and gives BASIC a keyword that solves a problem of our own.
//!
//! `cargo run --example embed`

use std::error::Error;
use std::io::Write;

use locobas_basic::extension::{Call, Command, Failure, Outcome};
use locobas_basic::{Ending, Listing, Stop};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::{FRAME, charset};
use locobas_native_ai::search::{Job, Options, Problem, Search};

const LISTING: &str = r#"
10 FOR target=20 TO 100 STEP 40
20 |REACH,target,@way$:PRINT target;"= 1 ";way$
30 NEXT
40 |TTT.MOVE,"XX.OO....",@square:PRINT "X plays";square
"#;

/// From 1 to a target, by doubling and by adding 1.
struct Reach(u32);

#[derive(Clone, Copy)]
enum Operator {
    Double,
    AddOne,
}

impl Problem for Reach {
    type State = u32;
    type Operator = Operator;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &number: &u32) -> bool {
        number == self.0
    }

    fn operators(&self, _: &u32) -> impl Iterator<Item = Operator> {
        [Operator::Double, Operator::AddOne].into_iter()
    }

    fn allows(&self, number: &u32, operator: &Operator) -> bool {
        self.apply(number, operator) <= self.0
    }

    fn apply(&self, number: &u32, operator: &Operator) -> u32 {
        match operator {
            Operator::Double => number * 2,
            Operator::AddOne => number + 1,
        }
    }

    fn state_text(&self, number: &u32) -> String {
        number.to_string()
    }

    fn operator_text(&self, operator: &Operator) -> String {
        ["*2", "+1"][*operator as usize].to_owned()
    }
}

static COMMANDS: [Command<()>; 1] = [Command {
    name: "REACH",
    arguments: "target,@way$",
    help: "Gives the shortest way from 1 to the target by doubling and adding 1.",
    run: reach,
}];

fn reach(_: &mut (), call: &mut Call) -> Result<Outcome<()>, Failure> {
    let target = u32::try_from(call.integer(0)?).map_err(Failure::improper)?;
    // A search this small can run in one go. A long one would return `Outcome::Job`.
    let mut search = Search::new(Reach(target), Options::default());
    search.finish().map_err(Failure::improper)?;
    let steps = search.steps().ok_or_else(|| Failure::improper("there is no way to that target"))?;
    call.set_text(1, &steps.join(" "))?;
    Ok(Outcome::Done)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut basic = locobas::interpreter(Box::new(MemoryDisc::default()));
    basic.install_checked((), &COMMANDS);
    basic.load(&Listing::read(LISTING.as_bytes())?.program).map_err(|code| code.message())?;
    basic.command(b"RUN");
    loop {
        let stop = basic.run(basic.machine().clock.now() + FRAME);
        let printed = basic.machine_mut().take_transcript();
        let character = |&code: &u8| if code == b'\n' { '\n' } else { charset::to_unicode(code) };
        std::io::stdout().write_all(printed.iter().map(character).collect::<String>().as_bytes())?;
        match stop {
            Stop::Paused => {}
            Stop::Sleeping { until } => basic.machine_mut().clock.advance_to(until),
            Stop::WantsKey => return Err("the program wants a key".into()),
            Stop::Finished(Ending::Error(error)) => return Err(error.code.message().into()),
            Stop::Finished(_) => return Ok(()),
        }
    }
}

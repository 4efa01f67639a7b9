//! Saved states: a run that is saved and resumed is the run that it would have been.

use std::sync::LazyLock;

use locobas_basic::{Interpreter, Stop};
use locobas_machine::Micros;
use locobas_machine::disc::Image;
use locobas_workbench::capture::state::State;
use locobas_workbench::drives::SharedImage;
use locobas_workbench::keywords;
use proptest::prelude::*;

use crate::exercises::generate::{self, Scope};
use crate::exercises::listing;
use crate::sandbox;

/// Between them, these wait in every way, and keep something in every part of the machine.
const STATEMENTS: &[&str] = &[
    "x=RND:PRINT x;TIME",
    "k$=k$+INKEY$",
    "INPUT \"name\";n$,a(t MOD 3):PRINT n$",
    "LINE INPUT #1,w$(r):PRINT w$(r)",
    "IF r=1 THEN RANDOMIZE ELSE CALL &BB18",
    "EVERY 3,1 GOSUB 900",
    "AFTER 2 GOSUB 900:ON SQ(1) GOSUB 900",
    "FRAME:WAIT &F500,1",
    "FOR i=1 TO 6:SOUND 1,100*i,3:NEXT",
    "ENV 1,5,2,1:ENT -1,2,9,1:IF 1 THEN SOUND 2,200,4,0,1,1",
    "s$=RIGHT$(s$+STRING$(90,65+t MOD 9),200):f=FRE(\"\")",
    "DEF FNa(x)=x*x+t:WHILE FNa(j)<40:j=j+1:WEND",
    "DRAW RND*640,RND*400:INK 1,RND*26,3:WINDOW #1,2,30,3,9",
    "ON ERROR GOTO 950:ERROR 5",
    "READ d$:PRINT USING \"& ##.#\";d$;r:RESTORE",
    "OPENOUT \"d\":PRINT #9,TIME:PRINT #9,r:CLOSEOUT:OPENIN \"d\":INPUT #9,d:INPUT #9,e:CLOSEIN",
    "|TABLE.ADD,\"a\",\"go\",\"b\":|TABLE.SOLVE,\"a\",\"b\",@n:|AI.STEP,1,@p$:PRINT p$",
    "POKE &BE80,&10:POKE &BE81,&FE:POKE &BE82,&C3:POKE &BE83,&18:POKE &BE84,&BB:CALL &BE80",
    "OUT &7F00,&C4:POKE &4000,r:b=b+PEEK(&4000):OUT &7F00,&C0",
    "GOSUB 900:IF t>1 THEN PRINT #8,t ELSE POKE &C000,t",
];

/// A host that answers every wait in the same way.
struct Host {
    basic: Interpreter,
    disc: SharedImage,
    transcript: Vec<u8>,
    keys_given: usize,
    is_over: bool,
}

impl Host {
    fn new(disc: Image) -> Self {
        let disc = SharedImage::new(disc);
        let basic = keywords::interpreter(Box::new(disc.clone()));
        Self { basic, disc, transcript: Vec::new(), keys_given: 0, is_over: false }
    }

    fn running(text: &str) -> Self {
        let mut host = Self::new(Image::default());
        host.basic.load(&listing(text)).unwrap();
        host.basic.command(b"RUN");
        host
    }

    fn run_to(&mut self, time: Micros) {
        while !self.is_over && self.basic.machine().clock.now() < time {
            let stop = self.basic.run(time);
            let machine = self.basic.machine_mut();
            self.transcript.extend(machine.take_transcript());
            match stop {
                Stop::Paused => {}
                Stop::Sleeping { until } => machine.clock.advance_to(until.min(time)),
                // Keys come slowly, so that many states are saved in the middle of a line.
                Stop::WantsKey => {
                    let due = (self.keys_given as Micros + 1) * 30_000;
                    machine.clock.advance_to(due.min(time));
                    if due <= time {
                        machine.keyboard.type_key(b"7,8\r"[self.keys_given % 4]);
                        self.keys_given += 1;
                    }
                }
                Stop::Finished(_) => self.is_over = true,
            }
        }
    }

    fn saved_and_resumed(mut self) -> Self {
        let bytes = State::of(&mut self.basic).to_bytes().unwrap();
        let mut resumed = Self::new(self.disc.with(Image::clone));
        State::from_bytes(&bytes).unwrap().restore(&mut resumed.basic).unwrap();
        Self { basic: resumed.basic, disc: resumed.disc, ..self }
    }
}

fn resumes_as_unbroken(text: &str, mut stops: Vec<Micros>) -> Result<(), TestCaseError> {
    stops.sort();
    let (mut unbroken, mut broken) = (Host::running(text), Host::running(text));
    for &time in &stops {
        unbroken.run_to(time);
        broken.run_to(time);
        broken = broken.saved_and_resumed();
    }
    let [want, got] = [unbroken, broken].map(|mut host| {
        host.run_to(1_500_000);
        // The last statement may be half done, and by different amounts.
        State::of(&mut host.basic);
        host.transcript.extend(host.basic.machine_mut().take_transcript());
        host
    });
    prop_assert_eq!(
        want.transcript.escape_ascii().to_string(),
        got.transcript.escape_ascii().to_string(),
        "{}",
        text
    );
    prop_assert_eq!(want.basic.variables(|_| true), got.basic.variables(|_| true), "{}", text);
    let (want, got) = (want.basic.machine(), got.basic.machine());
    prop_assert_eq!(want.clock.now(), got.clock.now(), "{}", text);
    prop_assert_eq!(want.sound.changes(), got.sound.changes(), "{}", text);
    prop_assert!(want.picture() == got.picture(), "{}", text);
    Ok(())
}

static SOME_STATE: LazyLock<Vec<u8>> =
    LazyLock::new(|| State::of(&mut Host::running("10 PRINT 1").basic).to_bytes().unwrap());

proptest! {
    #![proptest_config(locobas_seeded::seeded(48))]

    #[test]
    fn a_state_saved_in_any_wait_resumes_as_the_unbroken_run(
        statements in prop::collection::vec(prop::sample::select(STATEMENTS), 1..8),
        stops in prop::collection::vec(1..600_000_u64, 1..5),
    ) {
        let lines: String = (1..).zip(statements).map(|(number, text)| format!("{number}0 {text}\n")).collect();
        let text = format!("{lines}800 r=r+1:IF r<9 THEN 10 ELSE END\n900 t=t+1:RETURN\n950 e=ERR:RESUME NEXT:DATA z");
        resumes_as_unbroken(&text, stops)?;
    }

    #[test]
    fn a_state_saved_in_any_program_resumes_as_the_unbroken_run(
        choices in prop::collection::vec(any::<u8>(), 50..600),
        stops in prop::collection::vec(1..150_000_u64, 1..4),
    ) {
        resumes_as_unbroken(&generate::program(&choices, Scope::Pure), stops)?;
    }

    #[test]
    fn any_change_to_a_state_is_noticed(place in any::<prop::sample::Index>(), bit in 0..8_u8, is_cut: bool) {
        let mut bytes = SOME_STATE.clone();
        let place = place.index(bytes.len());
        if is_cut { bytes.truncate(place) } else { bytes[place] ^= 1_u8 << bit }
        // The last byte of the packed data may have bits that are never read.
        prop_assert!(State::from_bytes(&bytes).map_or(true, |state| state.to_bytes().unwrap() == *SOME_STATE));
    }
}

const QUIZ: &str = "10 OPENIN \"q.txt\":FOR i=1 TO 2:INPUT #9,q$\n20 PRINT q$;:INPUT a:t=t+a:NEXT\n\
                    30 CLOSEIN:OPENIN \"end.txt\":INPUT #9,e$:PRINT e$;t";

fn quiz() -> locobas_tests::Sandbox {
    let sandbox = sandbox();
    sandbox
        .write("game/quiz.bas", QUIZ)
        .write("game/q.txt", "one\r\ntwo\r\n")
        .write("game/end.txt", "total\r\n");
    let first =
        sandbox.run(&["run", "game/quiz.bas", "--headless", "--keys", "4\\r1", "--save-state", "s.state"]);
    assert_eq!(first.exits(3).stdout.trim_end(), "one? 4\ntwo?");
    sandbox
}

#[test]
fn a_state_carries_on_from_half_a_line_with_its_disc() {
    let sandbox = quiz();
    let rest =
        ["run", "s.state", "--headless", "--keys", "0\\r", "--report", "r.json", "--save-state", "end.state"];
    assert_eq!(sandbox.run(&rest).exits(0).stdout, "10\ntotal 14 \n");
    assert_eq!(sandbox.json("r.json")["screen"][1].as_str().unwrap().trim_end(), "two? 10");
    sandbox.run(&["run", "end.state", "--headless", "--command", "PRINT t*2"]).exits(0).prints(" 28");
    assert_eq!(sandbox.run(&["run", "end.state", "--headless"]).exits(0).stdout, "");
    sandbox.run(&["list", "end.state"]).exits(0).prints("20 PRINT q$;:INPUT a");
}

#[test]
fn a_state_reaches_no_folder_but_the_one_that_it_was_saved_with() {
    let sandbox = quiz();
    let mut state = State::from_bytes(&sandbox.read("s.state")).unwrap();
    sandbox.write("private/end.txt", "secret\r\n");
    state.discs[0].as_mut().unwrap().label = sandbox.path("private").display().to_string();
    sandbox.write("s.state", state.to_bytes().unwrap());
    let run = sandbox.run(&["run", "s.state", "--headless", "--keys", "0\\r"]).exits(1).complains("--disc");
    assert!(!run.stdout.contains("secret"));
    sandbox
        .run(&["run", "s.state", "--headless", "--keys", "0\\r", "--disc", "game"])
        .exits(0)
        .prints("total 14");
}

#[test]
fn a_damaged_or_newer_state_is_refused_by_name() {
    let sandbox = quiz();
    let whole = sandbox.read("s.state");
    let mut newer = whole.clone();
    newer[17] = 9;
    for (bytes, cause) in
        [(&whole[..whole.len() / 2], "cut short"), (&whole[..15], "damaged"), (&newer, "version is 9")]
    {
        sandbox
            .write("bad.state", bytes)
            .run(&["run", "bad.state", "--headless"])
            .exits(2)
            .complains("bad.state")
            .complains(cause);
    }
}

#[test]
fn the_time_limit_and_the_recordings_count_from_where_a_state_resumes() {
    let sandbox = sandbox();
    sandbox.write("p.bas", "10 SOUND 1,100,30000,15\n20 GOTO 20");
    sandbox.run(&["run", "p.bas", "--headless", "--max-time", "100", "--save-state", "s.state"]).exits(4);
    let again = [
        "run",
        "s.state",
        "--headless",
        "--max-time",
        "1",
        "--wav",
        "a.wav",
        "--report",
        "r.json",
        "--save-state",
        "s.state",
    ];
    sandbox.run(&again).exits(4);
    assert_eq!(sandbox.json("r.json")["seconds"], 1.0);
    let mut wav = hound::WavReader::open(sandbox.path("a.wav")).unwrap();
    assert!((44_000..45_000).contains(&wav.duration()));
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() > 1000));
}

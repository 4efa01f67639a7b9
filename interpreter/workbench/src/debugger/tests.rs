//! The debugger's model, under a host that keeps no real time.

use locobas_basic::inspect::{Frame, Variable};
use locobas_basic::{Interpreter, Listing, Stop};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::{FRAME, Machine, Micros, Speed};
use proptest::prelude::*;

use super::history::{History, Limits, discard_output};
use super::{Debugger, DiscRecorder, Mode, StopPoint, Viewport};
use crate::keys::{DOWN, LEFT, LINE_END, LINE_START, RIGHT};

/// Between them, these use everything that comes from outside the program or lies outside its variables.
const STATEMENTS: &[&str] = &[
    "x=RND:PRINT x;TIME",
    "RANDOMIZE TIME",
    "k$=k$+INKEY$:j=INKEY(47)",
    "INPUT \"name\";n$",
    "LINE INPUT n$:CLEAR INPUT",
    "CALL &BB18",
    "EVERY 1,1 GOSUB 900",
    "AFTER 2 GOSUB 900",
    "ON SQ(1) GOSUB 900",
    "FRAME",
    "FOR i=1 TO 6:SOUND 1,100*i,3:NEXT",
    "ENV 1,5,2,1:IF 1 THEN SOUND 2,200,4,0,1",
    "s$=RIGHT$(s$+STRING$(90,65+t),200):f=FRE(\"\")",
    "a(RND*9)=a(RND*9)+1",
    "DRAW RND*640,RND*400:INK 1,RND*26",
    "ON ERROR GOTO 950",
    "ERROR 5",
    "OPENOUT \"d\":PRINT #9,TIME:CLOSEOUT",
    "OPENIN \"d\":INPUT #9,d:CLOSEIN",
    "|ERA,\"*.*\"",
    "CAT",
    "|PUZZLE.SHUFFLE,\"123804765\",30,@p$:|PUZZLE.SOLVE,p$,\"123804765\",@n",
    "|SPEED,t MOD 3",
    "GOSUB 900:IF t>1 THEN PRINT #8,t ELSE POKE &C000,t",
];

fn load(listing: &str, recorder: &DiscRecorder) -> Interpreter {
    let mut basic = crate::keywords::interpreter(recorder.wrap(Box::new(MemoryDisc::default())));
    basic.load(&Listing::read(listing.as_bytes()).unwrap().program).unwrap();
    basic.command(b"RUN");
    basic
}

fn programs() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(STATEMENTS), 1..10).prop_map(|statements| {
        let lines: String =
            (1..).zip(statements).map(|(number, text)| format!("{number}0 {text}\n")).collect();
        format!("{lines}800 r=r+1:IF r<4 THEN 10 ELSE END\n900 t=t+1:RETURN\n950 e=ERR:RESUME NEXT")
    })
}

/// All that can be seen of a stop point.
#[derive(PartialEq)]
struct Observed(Machine, Vec<Variable>, Vec<Frame>, Option<StopPoint>);

struct Bench {
    basic: Interpreter,
    debugger: Debugger,
    recorder: DiscRecorder,
}

impl Bench {
    /// Paused before the first statement.
    fn new(listing: &str, limits: Limits) -> Self {
        let recorder = DiscRecorder::default();
        let mut basic = load(listing, &recorder);
        basic.pause_at_statements(true);
        let history = History::new(&basic, recorder.clone(), limits);
        let mut bench = Self {
            debugger: Debugger { history, ..Debugger::new(&basic, recorder.clone()) },
            basic,
            recorder,
        };
        bench.settle(&mut std::iter::repeat(0));
        bench
    }

    /// Plays the host until the debugger pauses. Each of the `host_actions` decides what it does between two calls.
    fn settle(&mut self, host_actions: &mut impl Iterator<Item = u8>) {
        while self.debugger.mode != Mode::Paused {
            self.debugger.tick(&mut self.basic, 0);
            if self.debugger.holds() {
                continue;
            }
            let action = host_actions.next().unwrap();
            let machine = self.basic.machine_mut();
            match action % 16 {
                1 => machine.keyboard.type_key(b'a' + action / 16),
                2 => machine.keyboard.press(47),
                3 => machine.keyboard.release(47),
                4 => machine.clock.advance_to(machine.clock.now() + 100 * Micros::from(action)),
                5 if action > 200 => machine.clock.set_speed(Speed::Max),
                _ => {}
            }
            let until = machine.clock.now() / FRAME * FRAME + FRAME;
            let stop = self.debugger.run(&mut self.basic, until);
            discard_output(&mut self.basic);
            self.debugger.history.hand_over(self.basic.machine());
            match stop {
                Stop::Sleeping { until } => self.basic.machine_mut().clock.advance_to(until),
                Stop::WantsKey => {
                    self.basic.machine_mut().keyboard.type_key(if action < 128 { b'\r' } else { b'z' })
                }
                Stop::Paused | Stop::Finished(_) => {}
            }
        }
    }

    fn press(&mut self, keys: &[u8]) -> &mut Self {
        for &key in keys {
            self.debugger.on_key(key, &self.basic);
            self.settle(&mut std::iter::repeat(0));
        }
        self
    }

    fn observe(&self) -> Observed {
        let shown = self.debugger.viewed(&self.basic);
        Observed(
            shown.machine().clone(),
            shown.variables(|_| true),
            shown.frames(),
            self.debugger.point().cloned(),
        )
    }

    /// The marked statement.
    fn at(&self) -> String {
        self.debugger.viewed(&self.basic).excerpt(self.debugger.statement().unwrap()).unwrap().text()
    }

    fn note(&self) -> &str {
        self.debugger.note.as_deref().unwrap_or_default()
    }
}

proptest! {
    #![proptest_config(locobas_seeded::seeded(64))]

    #[test]
    fn stepping_back_and_forward_passes_through_the_same_machines(
        listing in programs(),
        host_actions in prop::collection::vec(any::<u8>(), 1..40),
        calls in 1..400_usize,
        journal_bytes in 0..40_000_usize,
        distance in 1..120_usize,
    ) {
        let mut bench = Bench::new(&listing, Limits { snapshots: usize::MAX, calls, journal_bytes });
        let (mut host_actions, mut observations) = (host_actions.into_iter().chain([0]).cycle(), vec![bench.observe()]);
        while observations.len() < 120 && bench.debugger.ending().is_none() {
            bench.debugger.on_key(RIGHT, &bench.basic);
            bench.settle(&mut host_actions);
            observations.push(bench.observe());
        }
        let (changes, first) = (bench.recorder.changes(), observations.len().saturating_sub(distance + 1));
        for number in (first..observations.len() - 1).rev() {
            prop_assert!(bench.press(&[LEFT]).observe() == observations[number], "going back to step {number}");
        }
        for (number, sight) in observations.iter().enumerate().skip(first + 1) {
            prop_assert!(bench.press(&[RIGHT]).observe() == *sight, "going forward to step {number}");
        }
        prop_assert_eq!(bench.recorder.changes(), changes);
    }

    #[test]
    fn pausing_at_statements_changes_nothing_that_a_program_can_see(listing in programs()) {
        // At full speed, time is whatever the host says.
        let listing = listing.replace("t MOD 3", "1+t MOD 3");
        let [plain, inspected] = [false, true].map(|pause| {
            let mut basic = load(&listing, &DiscRecorder::default());
            basic.pause_at_statements(pause);
            basic.machine_mut().keyboard.script(&b"ab\r".repeat(100));
            loop {
                match basic.run(Micros::MAX) {
                    Stop::Paused => {}
                    Stop::Sleeping { until } => basic.machine_mut().clock.advance_to(until),
                    _ => break (basic.machine().clone(), basic.variables(|_| true)),
                }
            }
        });
        prop_assert!(plain == inspected);
    }
}

#[test]
fn history_keeps_within_its_limits_and_says_where_it_ends() {
    let limits = Limits { snapshots: 4, calls: 50, journal_bytes: 1000 };
    let listing =
        "10 SAVE \"s\",b,&C000,&4000:FOR i=1 TO 300:FRAME\n20 IF i MOD 100=0 THEN LOAD \"s\"\n30 NEXT";
    let mut bench = Bench::new(listing, limits);
    let (snapshots, bytes) = bench.press(b"R").debugger.history.size();
    assert!(snapshots == 4 && (1..=1000).contains(&bytes), "{snapshots} {bytes}");
    let last = bench.observe();
    assert!(bench.press(&[LINE_START, LEFT]).note().contains("as far back"));
    assert!(bench.debugger.previous() > 600);
    assert!(bench.press(b"R").observe() == last);
}

#[test]
fn a_replayed_search_takes_as_long_as_the_first_time_when_it_had_tables_to_build() {
    let listing = "10 |PUZZLE.SOLVE,\"260745813\",\"123804765\",@n\n20 a=1\n30 END";
    let mut bench = Bench::new(listing, Limits { calls: usize::MAX, ..Limits::default() });
    let first = bench.press(&[RIGHT]).observe();
    assert!(bench.press(&[RIGHT, LEFT]).observe() == first);
}

#[test]
fn each_branch_is_a_step_and_what_only_ends_a_line_is_not() {
    let listing =
        "10 IF 1 THEN a=1:b=2 ELSE c=3\n20 IF 0 THEN 10 ELSE d=4 'why\n30 'note\n40 IF 1 GOTO 50\n50 REM";
    let mut bench = Bench::new(listing, Limits::default());
    for expected in ["IF 1 THEN", "a=1", "b=2", "IF 0 THEN", "d=4", "'note", "IF 1", "GOTO 50", "REM"] {
        assert_eq!(bench.at(), expected);
        bench.press(&[RIGHT]);
    }
    assert!(bench.debugger.ending().is_some());
}

#[test]
fn a_variable_appears_once_it_has_been_assigned() {
    let mut bench = Bench::new("10 a=1:b=2", Limits::default());
    assert_eq!(bench.observe().1.len(), 0);
    assert_eq!(bench.press(&[RIGHT]).observe().1.len(), 1);
}

#[test]
fn step_over_breakpoints_and_watches_work_in_the_present_and_in_the_past() {
    let listing = "10 GOSUB 50:PRINT\n20 FOR i=1 TO 3:v(i)=i*i:NEXT\n30 CLS\n40 END\n50 n=1:RETURN";
    let mut bench = Bench::new(listing, Limits { calls: 3, ..Limits::default() });
    bench.press(&[DOWN, DOWN, b'B']).debugger.toggle_watch("V(2)");
    for _ in ["present", "past"] {
        assert_eq!(bench.press(b"O").at(), "PRINT");
        assert_eq!(bench.press(b"R").note(), "Line 20 has changed v(2) from 0 to 4.");
        assert_eq!(bench.press(b"R").at(), "CLS");
        assert_eq!(bench.press(b"R").at(), "END");
        assert_eq!(bench.press(b"U").at(), "CLS");
        assert_eq!(bench.press(b"U").note(), "This statement changes v(2) from 0 to 4.");
        assert_eq!(bench.press(b"U").at(), "GOSUB 50");
    }
    assert_eq!(bench.press(&[LINE_END]).at(), "END");
}

#[test]
fn the_next_line_is_reached_through_a_whole_loop_and_its_subroutine() {
    let mut bench = Bench::new("10 FOR i=1 TO 50:GOSUB 30:NEXT\n20 END\n30 RETURN", Limits::default());
    assert_eq!(bench.press(b"N").at(), "END");
}

#[test]
fn the_view_fits_any_room() {
    let listing = format!(
        "10 DIM m$(3,2,40):m$(0,0,1)=STRING$(255,7):FOR i=1 TO 2:GOSUB 20:NEXT\n20 {}?1/\"\"",
        "a=1:".repeat(25)
    );
    let mut bench = Bench::new(&listing, Limits::default());
    bench.press(b"R\t\t");
    for size in
        [0, 1, 2, 7, 24, 80, 200].into_iter().flat_map(|width| [0, 1, 3, 9, 24, 60].map(|it| (width, it)))
    {
        let grid = bench.debugger.draw(&bench.basic, Viewport { size, screens: &[(80, 25), (40, 25)] }, None);
        assert!(grid.rows.len() == size.1 && grid.rows.iter().all(|row| row.len() == size.0));
        assert!(
            grid.screen.left + grid.screen.width <= size.0 && grid.screen.top + grid.screen.height <= size.1
        );
        assert!(grid.rows.iter().flatten().all(|cell| !cell.character.is_control()));
    }
}

/// Prints "cba" through a subroutine that it calls in a loop, and then halts for an interrupt.
const ROUTINE: &str = "10 FOR i=0 TO 15:READ b:POKE &8000+i,b:NEXT\n20 CALL &8000\n30 END\n\
    40 DATA 6,3,&CD,9,&80,&10,&FB,&76,&C9,&78,&C6,&60,&C3,&5A,&BB,0";

impl Bench {
    fn instruction(&self) -> String {
        self.debugger.instruction(&self.basic).map_or_else(|| self.at(), |instruction| instruction.text)
    }
}

#[test]
fn steps_go_through_machine_code_and_back_but_not_into_the_firmware() {
    let mut bench = Bench::new(ROUTINE, Limits { calls: 4, ..Limits::default() });
    let mut sights = vec![bench.press(b"N").observe()];
    let pass = ["CALL &8009", "LD A,B", "ADD A,&60", "JP &BB5A", "DJNZ &8002"];
    for expected in [&["LD B,&03"][..], &pass, &pass, &pass, &["HALT", "RET", "END"]].concat() {
        sights.push(bench.press(&[RIGHT]).observe());
        assert_eq!(bench.instruction(), expected);
    }
    assert_eq!(bench.basic.machine().screen_text()[0], "cba");
    for (number, sight) in sights.iter().enumerate().rev().skip(1) {
        assert!(bench.press(&[LEFT]).observe() == *sight, "going back to step {number}");
    }
    assert_eq!(bench.press(b"O").instruction(), "END");
}

#[test]
fn stepping_over_runs_a_whole_call_or_loop_of_machine_code() {
    let mut bench = Bench::new(ROUTINE, Limits::default());
    assert_eq!(bench.press(b"N").press(&[RIGHT, b'O']).instruction(), "CALL &8009");
    assert_eq!(bench.press(b"O").instruction(), "DJNZ &8002");
    let grid = bench.debugger.draw(&bench.basic, Viewport { size: (130, 40), screens: &[(40, 25)] }, None);
    let shown: String = grid.rows.iter().flatten().map(|cell| cell.character).collect();
    for part in
        ["in line 20 at &8005", "→&8005 10FB     DJNZ &8002", "JP &BB5A ; TXT OUTPUT", "BC  03FF", "i = 16"]
    {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert_eq!(bench.press(b"O").instruction(), "HALT");
    assert_eq!(bench.press(b"N").instruction(), "END");
}

#[test]
fn code_that_never_returns_can_be_paused_and_stepped_back() {
    // AGAIN: INC HL: JR AGAIN
    let listing = "10 POKE &8000,&23:POKE &8001,&18:POKE &8002,&FD:SAVE \"c\",b,&8000,3,&8000:RUN \"c\"";
    let mut bench = Bench::new(listing, Limits::default());
    bench.debugger.on_key(b'R', &bench.basic);
    while bench.debugger.position() < 100 {
        bench.debugger.run(&mut bench.basic, Micros::MAX);
    }
    bench.debugger.execute(super::Command::RunOrPause, &bench.basic);
    bench.settle(&mut std::iter::repeat(0));
    let count = |bench: &Bench| bench.debugger.viewed(&bench.basic).machine().registers().hl();
    let before = count(&bench);
    assert_eq!(count(bench.press(&[LEFT; 6])), before.wrapping_sub(3));
}

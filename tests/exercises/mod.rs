//! What the fuzz targets do with their bytes. The seeded tests do the same with random ones.

pub mod generate;
mod tape;

use locobas_basic::{Interpreter, Listing, Program, Renumbering, Stop};
use locobas_machine::Speed;
use locobas_machine::disc::{Disc, File, Files, Image, MemoryDisc, Name};

use generate::Scope;
pub use tape::tape_reader;

const SECOND: u64 = 1_000_000;

/// What a run printed, and whether it came to an end.
pub struct Run {
    pub transcript: Vec<u8>,
    pub finished: bool,
}

/// Carries out commands for at most a few seconds of a CPC's work each.
pub fn run(program: &Program, speed: Speed, commands: &[&[u8]]) -> Run {
    run_for_slices(program, speed, commands, if speed == Speed::Max { 1 } else { 3 })
}

fn run_for_slices(program: &Program, speed: Speed, commands: &[&[u8]], slices: usize) -> Run {
    let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
    basic.machine_mut().clock.set_speed(speed);
    basic.machine_mut().keyboard.script(b"1,a\r\xFC\xFC7\r");
    let mut finished = basic.load(program).is_ok();
    for command in commands {
        basic.command(command);
        let until = basic.machine().clock.now() + 5 * SECOND;
        finished = false;
        for _ in 0..slices {
            match basic.run(until) {
                Stop::Sleeping { until } => basic.machine_mut().clock.advance_to(until),
                Stop::Finished(_) => finished = true,
                Stop::Paused | Stop::WantsKey => {}
            }
        }
    }
    Run { transcript: basic.machine_mut().take_transcript(), finished }
}

pub fn listing(text: &str) -> Program {
    Listing::read(text.as_bytes()).unwrap_or_else(|refusal| panic!("{refusal}\n{text}")).program
}

/// Any bytes as a text file.
pub fn text_loader(bytes: &[u8]) {
    if let Ok(Listing { mut program, .. }) = Listing::read(bytes) {
        assert!(!program.is_broken());
        program.losses_as_text();
        let _ = program.renumber(Renumbering::default());
    }
}

/// Any bytes as a line typed at the prompt.
pub fn tokeniser(bytes: &[u8]) {
    run(&Program::default(), Speed::CPC, &[&[b"10 ", bytes].concat(), b"LIST", b"RENUM"]);
}

/// Any bytes as the tokens of a line.
pub fn parser(bytes: &[u8]) {
    let length = (bytes.len() as u16).wrapping_add(5).to_le_bytes();
    let program = Program::from_bytes(&[&length, &[10, 0], bytes, &[0, 0, 0]].concat());
    run(&program, Speed::CPC, &[b"RUN", b"LIST"]);
}

/// Any bytes as a file with a header, which is given the right checksum.
pub fn file_reader(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    if bytes.len() >= 69 {
        let sum: u16 = bytes[..67].iter().copied().map(u16::from).sum();
        bytes[67..69].copy_from_slice(&sum.to_le_bytes());
    }
    if let Ok(file) = File::decode(&bytes) {
        let program = Program::from_bytes(&file.contents);
        program.to_text();
        run(&program, Speed::CPC, &[b"RENUM", b"RUN"]);
    }
}

/// Any bytes as the start of a disc image, which holds its headers and directory. The rest is blank.
pub fn disc_reader(bytes: &[u8]) {
    let blank = Image::default();
    let padded = [bytes, blank.bytes().get(bytes.len()..).unwrap_or_default()].concat();
    for mut image in [bytes.to_vec(), padded].into_iter().flat_map(Image::parse) {
        let _ = Files::default().catalogue(&image, 40);
        for entry in image.directory(0).into_iter().flat_map(|directory| directory.entries) {
            let _ = image.read(0, entry.name);
        }
        let (name, contents) = (Name::shortened("NEW"), [7; 1280]);
        let _ = image.write(0, name, &contents).and_then(|()| image.erase(0, name));
    }
}

/// A generated program that may do anything, at both speeds, and then listed and continued.
pub fn interpreter(bytes: &[u8]) {
    let program = listing(&generate::program(bytes, Scope::Machine));
    for speed in [Speed::CPC, Speed::Max] {
        run(&program, speed, &[b"RUN", b"CONT", b"LIST", b"15 REM", b"GOTO 20"]);
    }
}

/// Full speed has its own code for most instructions, and must print what the counted code does.
pub fn both_speeds(bytes: &[u8]) {
    let text = generate::program(bytes, Scope::Pure);
    let counted = run(&listing(&text), Speed::CPC, &[b"RUN"]);
    let fast =
        run_for_slices(&listing(&text), Speed::Max, &[b"RUN"], if counted.finished { 1000 } else { 1 });
    let shared = counted.transcript.len().min(fast.transcript.len());
    let length = |run: &Run| if counted.finished { run.transcript.len() } else { shared };
    let [counted_text, fast_text] = [&counted, &fast].map(|run| run.transcript[..length(run)].escape_ascii());
    assert_eq!(counted_text.to_string(), fast_text.to_string(), "{text}");
    assert!(fast.finished || !counted.finished, "{text}");
}

/// Any bytes as machine code, at both speeds. Whatever the code does, Esc twice gives back a BASIC that runs.
pub fn machine_code(bytes: &[u8]) {
    for speed in [Speed::CPC, Speed::Max] {
        let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
        basic.machine_mut().clock.set_speed(speed);
        basic.machine_mut().keyboard.script(b"a\r");
        let program =
            "10 MEMORY &7FFF:a$=\"x\"+\"y\":DIM n(9):CALL &8000,@a$,@n(0):PRINT a$;n(1):PLOT 1,1:|X,a$:FRAME";
        basic.load(&listing(program)).expect("one line fits");
        basic.machine_mut().ram.write(0x8000, &bytes[..bytes.len().min(0x2000)]);
        for command in [&b"RUN"[..], b"LIST"] {
            basic.command(command);
            let until = basic.machine().clock.now() + SECOND / 4;
            for _ in 0..if speed == Speed::Max { 3 } else { 50 } {
                if let Stop::Sleeping { until: wake } = basic.run(until) {
                    basic.machine_mut().clock.advance_to(wake.min(until));
                }
            }
            basic.machine_mut().keyboard.escape();
            basic.machine_mut().keyboard.escape();
            basic.run(until);
            assert!(!basic.machine().is_in_machine_code() || basic.machine().call_time() < Some(SECOND / 4));
        }
        basic.machine().frame();
    }
}

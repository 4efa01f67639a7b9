//! What a run sounds like.

use std::f64::consts::TAU;

use crate::sandbox;

const RATE: usize = 44_100;

/// The left and right samples of a listing's WAV.
fn record(listing: &str) -> [Vec<f64>; 2] {
    let sandbox = sandbox();
    sandbox.run_listing(listing, &["--wav", "out.wav"]).exits(0);
    let reader = hound::WavReader::open(sandbox.path("out.wav")).unwrap();
    assert_eq!((reader.spec().sample_rate as usize, reader.spec().channels), (RATE, 2));
    let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
    [0, 1].map(|side| samples.iter().skip(side).step_by(2).map(|&sample| sample.into()).collect())
}

/// The strongest whole frequency from 100 to 1,500 Hz.
fn pitch(samples: &[f64]) -> u32 {
    let strength = |hertz: u32| {
        // Goertzel's filter.
        let coefficient = 2.0 * (TAU * f64::from(hertz) / RATE as f64).cos();
        let (a, b) = samples.iter().fold((0.0, 0.0), |(a, b), sample| (sample + coefficient * a - b, a));
        (a * a + b * b - coefficient * a * b) as u64
    };
    (100..1500).max_by_key(|&hertz| strength(hertz)).unwrap()
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn period_142_is_440_hertz() {
    assert_eq!(pitch(&record("10 SOUND 1,142")[0]), 440);
}

#[test]
fn a_period_with_a_low_byte_of_0_is_exact() {
    assert_eq!(pitch(&record("10 SOUND 1,256")[0]), 244);
}

#[test]
fn channel_a_is_to_the_left_and_c_to_the_right() {
    assert_eq!(record("10 SOUND 1,142:SOUND 4,100").map(|side| pitch(&side)), [440, 625]);
}

#[test]
fn the_loudest_chord_neither_clips_nor_leaves_an_offset() {
    let [left, _] = record("10 SOUND 7,300,50,15");
    assert!((10_000.0..32_000.0).contains(&peak(&left)));
    assert!((left.iter().sum::<f64>() / left.len() as f64).abs() < 10.0);
    assert_eq!(left.last(), Some(&0.0));
}

#[test]
fn a_note_after_a_long_wait_comes_on_time() {
    let [left, _] = record("10 SOUND 1,0,4000,0:SOUND 1,142");
    let start = left.iter().position(|sample| sample.abs() > 100.0).unwrap() as f64 / RATE as f64;
    assert!((start - 39.94).abs() < 0.02, "{start}");
}

#[test]
fn a_wait_of_years_for_room_in_a_queue_ends_at_the_time_limit() {
    let listing = "10 ENV 1,127,1,0,127,1,0,127,1,0:ENT -1,5,1,1\n20 SOUND 7,100,-32768,15,1,1:GOTO 20";
    sandbox().run_listing(listing, &["--max-time", "1000000000"]).exits(4);
}

/// A terminal host needs a terminal, so the run is given a pseudo-terminal.
#[cfg(target_os = "linux")]
#[test]
fn live_sound_goes_to_the_first_player_that_works() {
    use std::os::unix::fs::PermissionsExt;
    use std::{fs, io, thread};

    let sandbox = sandbox();
    for (player, script) in [("pw-cat", "exit 1"), ("aplay", "exec /bin/cat > heard")] {
        sandbox.write(player, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(sandbox.path(player), fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox.write("p.bas", "10 SOUND 1,142,6000:GOTO 10");
    let terminal = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(sandbox.command(&[]).get_program());
    command.args(["run", "p.bas", "--terminal", "--max-time", "60"]);
    command.cwd(sandbox.path(""));
    command.env("TERM", "xterm");
    command.env("PATH", sandbox.path(""));
    command.env("LOCOBAS_STATE_DIR", sandbox.state_folder());
    command.env("LOCOBAS_GAMEPAD", sandbox.path("gamepad"));
    let mut locobas = terminal.slave.spawn_command(command).unwrap();
    let mut screen = terminal.master.try_clone_reader().unwrap();
    thread::spawn(move || io::copy(&mut screen, &mut io::sink()));

    let one_second = 4 * RATE as u64;
    let heard = || fs::metadata(sandbox.path("heard")).is_ok_and(|file| file.len() > one_second);
    locobas_tests::eventually("a second of sound", heard);
    locobas.kill().unwrap();
    let bytes = sandbox.read("heard");
    let left = bytes.as_chunks().0.iter().map(|&[low, high, _, _]| i16::from_le_bytes([low, high]).into());
    assert_eq!(pitch(&left.collect::<Vec<f64>>()), 440);
}

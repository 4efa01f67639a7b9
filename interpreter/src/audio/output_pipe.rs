//! Sound through a player program, which needs no audio library at build time.

use std::io::{self, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};
use std::{iter, thread};

use locobas_workbench::synth::to_pcm;
use rodio::Source;

/// Tried in turn. Newer versions of pw-cat need `--raw`, and older ones refuse it.
const PLAYERS: [(&str, &str); 4] = [
    ("pw-cat", "--playback --raw --format=s16 --rate=RATE --channels=CHANNELS --latency=40ms -"),
    ("pw-cat", "--playback --format=s16 --rate=RATE --channels=CHANNELS --latency=40ms -"),
    ("pacat", "--playback --raw --format=s16le --rate=RATE --channels=CHANNELS --latency-msec=60"),
    ("aplay", "-q -t raw -f S16_LE -r RATE -c CHANNELS --buffer-time=80000"),
];
const CHUNKS_PER_SECOND: usize = 100;
/// Chunks of silence that go first, so that a player which gives up at once takes no sound with it.
const TRIAL_CHUNKS: usize = 12;
/// A little under a chunk's length: a real device then sets the pace by filling the pipe, and a
/// player that takes all it is given still gets it at about the right rate.
const CHUNK_INTERVAL: Duration = Duration::from_micros(9_990);
/// How far the writing may run ahead, to fill the player's buffer.
const LEAD: Duration = Duration::from_millis(60);

/// Plays the source to its end through the first player that works, or returns if none does.
pub(super) fn play(mut source: impl Source) {
    for (program, options) in PLAYERS {
        let options = options
            .replace("RATE", &source.sample_rate().to_string())
            .replace("CHANNELS", &source.channels().to_string());
        let mut command = Command::new(program);
        command.args(options.split(' ')).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut player) = command.spawn() else { continue };
        let finished = player.stdin.take().is_some_and(|pipe| pour(&mut source, pipe).is_ok());
        if !finished {
            let _ = player.kill();
        }
        let _ = player.wait();
        if finished {
            return;
        }
    }
}

fn pour(source: &mut impl Source, mut pipe: ChildStdin) -> io::Result<()> {
    // A pipe of the usual size would hold a third of a second of delay.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&pipe, 4096);
    let length =
        source.sample_rate().get() as usize / CHUNKS_PER_SECOND * usize::from(source.channels().get());
    let mut samples = iter::repeat_n(0.0, TRIAL_CHUNKS * length).chain(source);
    let mut due = Instant::now();
    loop {
        let chunk: Vec<u8> =
            samples.by_ref().take(length).flat_map(|sample| to_pcm(sample).to_le_bytes()).collect();
        if chunk.is_empty() {
            return Ok(());
        }
        pipe.write_all(&chunk)?;
        due = due.max(Instant::now()) + CHUNK_INTERVAL;
        thread::sleep(due.saturating_duration_since(Instant::now() + LEAD));
    }
}

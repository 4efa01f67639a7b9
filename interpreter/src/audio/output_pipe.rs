//! Sound through a player program, which needs no audio library at build time.

use std::io::{self, ErrorKind, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};
use std::{iter, thread};

use anyhow::anyhow;
use locobas_workbench::synth::playback::BLOCK_SAMPLES;
use locobas_workbench::synth::{CHANNELS, SAMPLE_RATE, to_pcm};

use super::stream::{SharedPlayback, Stream};

/// These are tried in turn. Newer versions of pw-cat need `--raw`, and older ones refuse it. Without `--nonblock`,
/// aplay would wait for a busy device.
const PLAYERS: [(&str, &str); 4] = [
    ("pw-cat", "--playback --raw --format=s16 --rate=RATE --channels=CHANNELS --latency=40ms -"),
    ("pw-cat", "--playback --format=s16 --rate=RATE --channels=CHANNELS --latency=40ms -"),
    ("pacat", "--playback --raw --format=s16le --rate=RATE --channels=CHANNELS --latency-msec=60"),
    ("aplay", "--quiet --nonblock -t raw -f S16_LE -r RATE -c CHANNELS --buffer-time=80000"),
];
/// Blocks of silence that go first, so that a player which gives up at once takes no sound with it.
const TRIAL_BLOCKS: usize = 12;
/// This is a little under a block's length. A real device then sets the pace by filling the pipe, and a
/// player that takes all it is given still gets it at about the right rate.
const BLOCK_INTERVAL: Duration = Duration::from_micros(9_990);
/// How far the writing may run ahead, to fill the player's buffer.
const LEAD: Duration = Duration::from_millis(60);
/// A player that takes nothing for this long is given up. A wireless speaker can need seconds to wake.
const STALL_LIMIT: Duration = Duration::from_secs(4);
/// The same limit once the run is over. It is short, so that no stalled player outlives locobas.
const STALL_LIMIT_AT_CLOSE: Duration = Duration::from_millis(100);
const FULL_PIPE_WAIT: Duration = Duration::from_millis(2);

/// Plays to the end through the first player that works, or says why none does.
pub(super) fn play(playback: SharedPlayback) -> anyhow::Result<()> {
    let mut failure = anyhow!("none of pw-cat, pacat and aplay is installed");
    let mut stalled_program = None;
    for (program, options) in PLAYERS {
        if stalled_program == Some(program) {
            continue;
        }
        let options =
            options.replace("RATE", &SAMPLE_RATE.to_string()).replace("CHANNELS", &CHANNELS.to_string());
        let mut command = Command::new(program);
        command.args(options.split(' ')).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let Ok(mut player) = command.spawn() else { continue };
        let played = write_samples(&playback, player.stdin.take().expect("its input is a pipe"));
        if played.is_err() {
            let _ = player.kill();
        }
        let _ = player.wait();
        failure = match played {
            Err(_) if playback.lock().is_closed() => return Ok(()),
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                stalled_program = Some(program);
                anyhow!("{program} has stopped taking samples")
            }
            Err(_) => anyhow!("{program} cannot play"),
            Ok(()) => return Ok(()),
        };
    }
    Err(failure)
}

fn write_samples(playback: &SharedPlayback, mut pipe: ChildStdin) -> io::Result<()> {
    // A pipe of the usual size would hold a third of a second of delay.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&pipe, 4096);
    rustix::io::ioctl_fionbio(&pipe, true)?;
    let mut samples = iter::repeat_n(0.0, TRIAL_BLOCKS * BLOCK_SAMPLES).chain(Stream::new(playback.clone()));
    let mut due = Instant::now();
    loop {
        let block: Vec<u8> =
            samples.by_ref().take(BLOCK_SAMPLES).flat_map(|sample| to_pcm(sample).to_le_bytes()).collect();
        if block.is_empty() {
            return Ok(());
        }
        write_block(&block, &mut pipe, playback)?;
        due = due.max(Instant::now()) + BLOCK_INTERVAL;
        thread::sleep(due.saturating_duration_since(Instant::now() + LEAD));
    }
}

/// Writes all of `block`, unless the player stalls.
fn write_block(mut block: &[u8], pipe: &mut ChildStdin, playback: &SharedPlayback) -> io::Result<()> {
    let start = Instant::now();
    while !block.is_empty() {
        let limit = if playback.lock().is_closed() { STALL_LIMIT_AT_CLOSE } else { STALL_LIMIT };
        match pipe.write(block) {
            Ok(length) => block = &block[length..],
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
            Err(_) if start.elapsed() > limit => return Err(ErrorKind::TimedOut.into()),
            Err(_) => thread::sleep(FULL_PIPE_WAIT),
        }
    }
    Ok(())
}

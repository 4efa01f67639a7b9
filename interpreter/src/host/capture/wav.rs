//! The sound of a run as a WAV file, written as the run goes.

use std::fs::File;
use std::io::{self, BufWriter, Seek};

use hound::{SampleFormat, WavSpec};
use locobas_machine::Micros;
use locobas_machine::sound::{RegisterWrite, Sound};
use locobas_workbench::capture::LONGEST;
use locobas_workbench::synth::{CHANNELS, SAMPLE_RATE, Synth, to_pcm};
use locobas_workbench::time::SECOND;

use super::TimeShift;
use crate::atomic_file::AtomicFile;

const SPEC: WavSpec = WavSpec {
    channels: CHANNELS,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// Lets the last note die away.
const TAIL: Micros = 50_000;

/// A recording that starts at time 0.
pub(super) struct Wav {
    file: AtomicFile,
    /// The encoder goes back to write the length, which a pipe does not allow, so a pipe's WAV is collected here.
    spool: Option<File>,
    encoder: hound::WavWriter<BufWriter<File>>,
    synth: Synth,
    /// The latest time seen.
    now: Micros,
}

impl Wav {
    pub(super) fn new(file: AtomicFile) -> io::Result<Self> {
        let (target, spool) = match file.draft_handle() {
            Some(draft) => (draft?, None),
            None => tempfile::tempfile().and_then(|spool| Ok((spool.try_clone()?, Some(spool))))?,
        };
        let encoder = hound::WavWriter::new(BufWriter::new(target), SPEC).map_err(to_io)?;
        Ok(Self { file, spool, encoder, synth: Synth::default(), now: 0 })
    }

    /// Records the chip's writes up to `now`, and gives the time by which to do so again.
    pub(super) fn record(&mut self, writes: &[RegisterWrite], now: Micros) -> io::Result<Micros> {
        for &write in writes {
            self.render_to(write.at)?;
            self.synth.write(write);
        }
        self.render_to(now)?;
        Ok(if self.is_cut_short() { Micros::MAX } else { now + Sound::LONGEST_RECORDING })
    }

    /// Records the notes that are still queued, since a CPC plays on after its program has ended.
    pub(super) fn play_out(&mut self, mut sound: Sound, shift: TimeShift) -> io::Result<()> {
        while let Some(end) = sound.next_attention().filter(|_| !self.is_cut_short()) {
            let left = shift.apply(end).saturating_sub(self.now + Sound::LONGEST_RECORDING);
            sound.advance(end - left);
            self.record(&shift.take_writes(&mut sound), shift.apply(end - left))?;
        }
        self.render_to(self.now + TAIL)
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.now > LONGEST
    }

    pub(super) fn finish(mut self) -> io::Result<AtomicFile> {
        self.encoder.finalize().map_err(to_io)?;
        if let Some(mut spool) = self.spool {
            spool.rewind()?;
            match io::copy(&mut spool, &mut self.file) {
                // A reader that has heard enough is no failure.
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error),
                _ => {}
            }
        }
        Ok(self.file)
    }

    fn render_to(&mut self, time: Micros) -> io::Result<()> {
        self.now = self.now.max(time);
        let frames = self.now.min(LONGEST) * u64::from(SAMPLE_RATE) / SECOND;
        for _ in u64::from(self.encoder.duration())..frames {
            for sample in self.synth.frame() {
                self.encoder.write_sample(to_pcm(sample)).map_err(to_io)?;
            }
        }
        Ok(())
    }
}

fn to_io(fault: hound::Error) -> io::Error {
    match fault {
        hound::Error::IoError(fault) => fault,
        other => io::Error::other(other),
    }
}

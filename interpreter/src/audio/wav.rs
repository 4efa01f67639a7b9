//! The sound of a run as a WAV file, written as the run goes.

use std::cell::RefCell;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Context;
use hound::{SampleFormat, WavSpec};
use locobas_machine::Micros;
use locobas_machine::sound::{RegisterWrite, Sound};

use super::synth::{CHANNELS, SAMPLE_RATE, Synth, to_pcm};
use crate::atomic_file::{AtomicFile, cannot_write};
use crate::output;

const SPEC: WavSpec = WavSpec {
    channels: CHANNELS,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// A recording stops here, at about 300 MB, however long the machine runs or idles.
const LONGEST_MINUTES: u64 = 30;
const LONGEST: Micros = LONGEST_MINUTES * 60_000_000;
/// Lets the last note die away.
const TAIL: Micros = 50_000;

/// A recording that starts at machine time 0. Its file appears when it is finished.
pub(crate) struct WavWriter {
    path: PathBuf,
    file: Rc<RefCell<AtomicFile>>,
    encoder: hound::WavWriter<BufWriter<Lent>>,
    synth: Synth,
    /// The latest machine time seen.
    now: Micros,
}

impl WavWriter {
    /// Fails now if the file could not be written later.
    pub(crate) fn create(path: &Path) -> anyhow::Result<Self> {
        let file = Rc::new(RefCell::new(AtomicFile::create(path).with_context(|| cannot_write(path))?));
        let encoder = hound::WavWriter::new(BufWriter::new(Lent(Rc::clone(&file))), SPEC)?;
        Ok(Self { path: path.into(), file, encoder, synth: Synth::new(), now: 0 })
    }

    /// Records the chip's writes up to `now`, which is at most [`Sound::LONGEST_RECORDING`] later
    /// than the last time.
    pub(crate) fn record(&mut self, writes: &[RegisterWrite], now: Micros) -> anyhow::Result<()> {
        for &write in writes {
            self.render_to(write.at)?;
            self.synth.write(write);
        }
        self.render_to(now)
    }

    /// Records the notes that are still queued, since a CPC plays on after its program has ended.
    pub(crate) fn play_out(&mut self, mut sound: Sound) -> anyhow::Result<()> {
        while let Some(end) = sound.next_attention().filter(|_| self.now <= LONGEST) {
            let now = end.min(self.now + Sound::LONGEST_RECORDING);
            sound.advance(now);
            self.record(&sound.take_writes(), now)?;
        }
        self.render_to(self.now + TAIL)
    }

    /// Completes the file, and says so on standard error if the recording was cut short.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.encoder.finalize().with_context(|| cannot_write(&self.path))?;
        let file = Rc::into_inner(self.file).expect("the encoder has gone").into_inner();
        file.commit().with_context(|| cannot_write(&self.path))?;
        if self.now > LONGEST {
            let path = self.path.display();
            output::note(format_args!("{path} holds only the first {LONGEST_MINUTES} minutes of sound"));
        }
        Ok(())
    }

    fn render_to(&mut self, time: Micros) -> anyhow::Result<()> {
        self.now = self.now.max(time);
        let frames = self.now.min(LONGEST) * u64::from(SAMPLE_RATE) / 1_000_000;
        for _ in u64::from(self.encoder.duration())..frames {
            for sample in self.synth.frame() {
                self.encoder.write_sample(to_pcm(sample)).with_context(|| cannot_write(&self.path))?;
            }
        }
        Ok(())
    }
}

/// The encoder never gives its file back, so it gets only a share of it.
struct Lent(Rc<RefCell<AtomicFile>>);

impl Write for Lent {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

impl Seek for Lent {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.borrow_mut().seek(position)
    }
}

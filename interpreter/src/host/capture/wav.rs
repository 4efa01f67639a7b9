//! The sound of a run as a WAV file, written as the run goes.

use std::cell::RefCell;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::rc::Rc;

use hound::{SampleFormat, WavSpec};
use locobas_machine::Micros;
use locobas_machine::sound::{RegisterWrite, Sound};
use locobas_workbench::capture::LONGEST;
use locobas_workbench::synth::{CHANNELS, SAMPLE_RATE, Synth, to_pcm};
use locobas_workbench::time::SECOND;

use crate::atomic_file::AtomicFile;

const SPEC: WavSpec = WavSpec {
    channels: CHANNELS,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// Lets the last note die away.
const TAIL: Micros = 50_000;

/// A recording that starts at machine time 0.
pub(super) struct Wav {
    file: Rc<RefCell<AtomicFile>>,
    encoder: hound::WavWriter<BufWriter<Lent>>,
    synth: Synth,
    /// The latest machine time seen.
    now: Micros,
}

impl Wav {
    pub(super) fn new(file: AtomicFile) -> io::Result<Self> {
        let file = Rc::new(RefCell::new(file));
        let encoder = hound::WavWriter::new(BufWriter::new(Lent(Rc::clone(&file))), SPEC).map_err(to_io)?;
        Ok(Self { file, encoder, synth: Synth::default(), now: 0 })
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
    pub(super) fn play_out(&mut self, mut sound: Sound) -> io::Result<()> {
        while let Some(end) = sound.next_attention().filter(|_| !self.is_cut_short()) {
            let now = end.min(self.now + Sound::LONGEST_RECORDING);
            sound.advance(now);
            self.record(&sound.take_writes(), now)?;
        }
        self.render_to(self.now + TAIL)
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.now > LONGEST
    }

    pub(super) fn finish(self) -> io::Result<AtomicFile> {
        self.encoder.finalize().map_err(to_io)?;
        Ok(Rc::into_inner(self.file).expect("the encoder has gone").into_inner())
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

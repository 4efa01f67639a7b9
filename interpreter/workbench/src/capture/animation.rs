//! The screen as an animated GIF that keeps machine time. A frame holds only the lines that changed.

use std::io::{self, Write};

use locobas_machine::{Machine, Micros, Picture};

use super::{HEIGHT, LONGEST, palette};

/// A GIF counts in hundredths of a second.
const HUNDREDTH: Micros = 10_000;

/// The time between looks at the screen.
const INTERVAL: Micros = 4 * HUNDREDTH;

/// The least time for which the last picture stays before the animation starts again.
const FINAL_PAUSE: Micros = 200 * HUNDREDTH;

/// A recording in progress.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    /// What the frames written so far add up to.
    written: Option<Picture>,
    /// The picture on show, and since when. Its frame can be written only once its length is known.
    showing: Option<(Picture, Micros)>,
    next_look: Micros,
}

impl<W: Write> Animation<W> {
    pub fn new(file: W) -> io::Result<Self> {
        let (width, height) = (Picture::WIDTH as u16, HEIGHT as u16);
        let mut encoder = gif::Encoder::new(file, width, height, palette().as_flattened()).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        Ok(Self { encoder, written: None, showing: None, next_look: 0 })
    }

    /// Looks at the screen if it is time to, and says when it next will be. `now` counts from the start of
    /// the recording.
    pub fn watch(&mut self, machine: &Machine, now: Micros) -> io::Result<Micros> {
        if now >= self.next_look {
            self.look(machine, now)?;
        }
        Ok(self.next_look)
    }

    /// Ends on the screen as it is now.
    pub fn finish(mut self, machine: &Machine, now: Micros) -> io::Result<W> {
        self.look(machine, now)?;
        let since = self.showing.as_ref().map_or(0, |&(_, since)| since);
        self.write_showing(now.min(LONGEST).max(since + FINAL_PAUSE))?;
        self.encoder.into_inner().map_err(to_io)
    }

    fn look(&mut self, machine: &Machine, now: Micros) -> io::Result<()> {
        let time = now / INTERVAL * INTERVAL;
        if time > LONGEST {
            self.next_look = Micros::MAX;
            return Ok(());
        }
        self.next_look = time + INTERVAL;
        let picture = machine.picture();
        if self.showing.as_ref().is_none_or(|(showing, _)| *showing != picture) {
            self.write_showing(time)?;
            self.showing = Some((picture, time));
        }
        Ok(())
    }

    fn write_showing(&mut self, until: Micros) -> io::Result<()> {
        let Some((picture, since)) = self.showing.take().filter(|&(_, since)| since < until) else {
            return Ok(());
        };
        let changed = |&y: &usize| self.written.as_ref().is_none_or(|old| old.line(y) != picture.line(y));
        let top = (0..Picture::LINES).find(changed).unwrap_or(0);
        let bottom = (0..Picture::LINES).rfind(changed).unwrap_or(0);
        let lines: Vec<_> = (top..=bottom).flat_map(|y| [picture.line(y); 2]).collect();
        let mut frame = gif::Frame {
            top: 2 * top as u16,
            width: Picture::WIDTH as u16,
            height: lines.len() as u16,
            buffer: lines.concat().into(),
            ..gif::Frame::default()
        };
        // A frame lasts 655 seconds at most, so a longer still is written more than once.
        let length = (until - since) / HUNDREDTH;
        let count = length.div_ceil(u16::MAX.into()).max(1);
        for index in 0..count {
            frame.delay = ((length + index) / count) as u16;
            self.encoder.write_frame(&frame).map_err(to_io)?;
        }
        self.written = Some(picture);
        Ok(())
    }
}

fn to_io(fault: gif::EncodingError) -> io::Error {
    match fault {
        gif::EncodingError::Io(fault) => fault,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_still_keeps_its_length() {
        let mut machine = Machine::default();
        let mut animation = Animation::new(Vec::new()).unwrap();
        animation.watch(&machine, machine.clock.now()).unwrap();
        machine.clock.advance_to(140_004 * HUNDREDTH);
        let file = animation.finish(&machine, machine.clock.now()).unwrap();
        let mut decoder = gif::Decoder::new(&file[..]).unwrap();
        let delays = std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay));
        assert_eq!(Vec::from_iter(delays), [46_668; 3]);
    }
}

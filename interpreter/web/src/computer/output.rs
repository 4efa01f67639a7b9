//! What comes out of the machine: its picture, its sound, its text and its errors.

use std::ops::Range;

use anyhow::anyhow;
use locobas_basic::Diagnostic;
use locobas_machine::{Frame, Machine, Micros, Speed};
use locobas_workbench::capture::{self, screenshot};
use locobas_workbench::diagnostic::headline;
use locobas_workbench::driver::Observer;
use locobas_workbench::synth::playback::Playback;
use locobas_workbench::synth::{CHANNELS, SAMPLE_RATE};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Computer;
use crate::host::Result;
use crate::links::largest_file;

/// Of the text that is printed between two reports, only so many bytes from the end are kept.
const LONGEST_TRANSCRIPT: usize = 16 << 10;

/// Keeps the output until the page takes it.
#[derive(Default)]
pub(crate) struct Output {
    transcript: String,
    printer: String,
    diagnostic: Option<Diagnostic>,
    playback: Playback,
    /// The frame that the page is showing.
    shown: Option<Frame>,
}

impl Output {
    pub(super) fn restart(&mut self) {
        *self = Self { shown: self.shown.take(), ..Self::default() };
    }
}

impl Observer for Output {
    fn on_screen_text(&mut self, text: &str) {
        self.transcript.push_str(text);
        if self.transcript.len() > 2 * LONGEST_TRANSCRIPT {
            self.transcript
                .drain(..self.transcript.floor_char_boundary(self.transcript.len() - LONGEST_TRANSCRIPT));
        }
    }

    fn on_printer_text(&mut self, text: &str) {
        if self.printer.len() < largest_file() {
            self.printer.push_str(text);
        }
    }

    fn on_error(&mut self, diagnostic: &Diagnostic) {
        self.diagnostic = Some(diagnostic.clone());
    }

    fn on_warning(&mut self, diagnostic: &Diagnostic) {
        self.on_error(diagnostic);
    }

    fn on_time(&mut self, machine: &mut Machine) -> Micros {
        self.playback.push(&machine.sound.take_writes(), machine.clock.now());
        Micros::MAX
    }
}

/// A listed line in three parts, of which the middle one is `columns`.
pub(super) fn excerpt(source: &str, columns: Range<usize>) -> Value {
    let part = |from: usize, to: usize| source.chars().take(to).skip(from).collect::<String>();
    let Range { start, end } = columns;
    json!({ "before": part(0, start), "marked": part(start, end), "after": part(end, usize::MAX) })
}

#[wasm_bindgen]
impl Computer {
    /// What has happened since the last call, and how the machine stands.
    pub fn report(&mut self) -> String {
        let activity = match (self.session.is_held(), self.is_ready()) {
            (true, _) => "paused",
            (false, true) => "ready",
            (false, false) => "running",
        };
        let progress = self.session.interpreter().progress().map(|job| match job.fraction {
            Some(fraction) => format!("{} {:.0}%", job.label, fraction * 100.0),
            None => job.label.to_owned(),
        });
        let output = self.session.observer_mut();
        let diagnostic = output.diagnostic.take().map(|it| {
            let excerpt = excerpt(&it.source, it.column..it.column + 1);
            json!({ "headline": headline(&it), "line": it.line, "excerpt": excerpt, "hint": it.hint })
        });
        let report = json!({
            "transcript": std::mem::take(&mut output.transcript),
            "diagnostic": diagnostic,
            "activity": activity,
            "progress": progress,
            "fullSpeed": self.session.machine().clock.speed() == Speed::Max,
        });
        report.to_string()
    }

    /// The pixels in a row of [`changed_picture`](Self::changed_picture).
    pub fn picture_width() -> usize {
        Frame::WIDTH
    }

    /// The monitor's picture as square RGBA pixels, unless it is the same as at the last call.
    pub fn changed_picture(&mut self) -> Option<Vec<u8>> {
        let frame = self.session.viewed().machine().frame();
        let shown = &mut self.session.observer_mut().shown;
        if shown.as_ref() == Some(&frame) {
            return None;
        }
        let palette = capture::palette().map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let mut pixels: Vec<[u8; 4]> = Vec::with_capacity(2 * Frame::LINES * Frame::WIDTH);
        for line in 0..Frame::LINES {
            pixels.extend(frame.line(line).iter().map(|&colour| palette[usize::from(colour)]));
            pixels.extend_from_within(pixels.len() - Frame::WIDTH..);
        }
        *shown = Some(frame);
        Some(pixels.into_flattened())
    }

    /// The PNG file that `--screenshot` would write.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        Ok(screenshot::encode(&self.session.viewed().machine().screenshot())?)
    }

    /// What has been sent to stream 8 since the program started.
    pub fn printed(&self) -> Result<String> {
        match &self.session.observer().printer {
            text if text.is_empty() => {
                Err(anyhow!("nothing has been printed yet. PRINT #8 and LIST #8 write to the printer").into())
            }
            text => Ok(text.clone()),
        }
    }

    /// The sample frames in a second of [`sound`](Self::sound).
    pub fn sample_rate() -> u32 {
        SAMPLE_RATE
    }

    /// At least so many more frames of sound, left and right in turn.
    pub fn sound(&mut self, frames: usize) -> Vec<f32> {
        let mut samples = Vec::new();
        while samples.len() < frames * usize::from(CHANNELS)
            && let Some(block) = self.session.observer_mut().playback.next_block()
        {
            samples.extend(block);
        }
        samples
    }
}

//! What a case expects of a run, and the first way in which a run differs from it.

use std::io::Cursor;

use anyhow::ensure;
use locobas_machine::sound::Change;
use locobas_machine::{Machine, Micros, Picture};

use crate::capture::{HEIGHT, screenshot};
use crate::driver::Collector;
use crate::time::to_seconds;

/// Stands for any one character.
const WILDCARD: char = '·';

/// The share by which a run's time may be out.
const TIME_TOLERANCE: f64 = 0.10;

/// The seconds by which a change of sound may be out.
const SOUND_TOLERANCE: f64 = 0.03;

/// Of a longer line, a message quotes this many characters around the difference.
const LONGEST_QUOTE: usize = 80;

#[derive(Debug, PartialEq)]
pub(super) enum Check {
    Output(String),
    Screen(String),
    /// The name of a picture.
    Pixels(String),
    Printer(String),
    Seconds(Micros),
    Sound(Vec<Note>),
}

/// A change in what a channel plays, so many seconds after the first on any channel.
#[derive(Debug, PartialEq)]
pub(super) struct Note {
    pub at: f64,
    pub channel: char,
    pub period: u16,
    pub volume: u8,
    pub noise: u8,
}

/// What a run left behind.
pub(super) struct Evidence<'a> {
    pub text: &'a Collector,
    pub machine: &'a Machine,
    pub elapsed: Micros,
    /// The PNG file that the case names, if it names one.
    pub picture: &'a [u8],
}

impl Check {
    /// The first difference, after the name of the section.
    pub(super) fn difference(&self, run: &Evidence) -> Option<String> {
        let (section, difference) = match self {
            Self::Output(text) => ("output", text_difference(text, &run.text.transcript, false)),
            Self::Screen(text) => {
                ("screen", text_difference(text, &run.machine.screen_text().join("\n"), true))
            }
            Self::Pixels(name) => ("pixels", pixel_difference(name, run.picture, &run.machine.screenshot())),
            Self::Printer(text) => ("printer", text_difference(text, &run.text.printer, false)),
            Self::Seconds(time) => ("seconds", time_difference(to_seconds(*time), to_seconds(run.elapsed))),
            Self::Sound(notes) => ("sound", sound_difference(notes, run.machine.sound.changes())),
        };
        Some(format!("{section}: {}", difference?))
    }
}

/// Spaces at the end of a line do not count. On a screen, a wildcard also matches a blank cell there.
fn text_difference(expected: &str, actual: &str, is_screen: bool) -> Option<String> {
    let (mut expected, mut actual) = (expected.split('\n'), actual.split('\n'));
    let pairs =
        std::iter::from_fn(|| Some((expected.next(), actual.next())).filter(|pair| *pair != (None, None)));
    pairs.zip(1..).find_map(|(pair, number)| {
        let [want, got]: [Vec<char>; 2] =
            [pair.0, pair.1].map(|line| line.unwrap_or("").trim_end_matches(' ').chars().collect());
        let differs = |&at: &usize| match (want.get(at), got.get(at).or(is_screen.then_some(&' '))) {
            (Some(&want), Some(&got)) => want != got && want != WILDCARD,
            _ => true,
        };
        let place = (0..want.len().max(got.len())).find(differs)?;
        Some(format!("line {number}: expected {}, got {}", quote(&want, place), quote(&got, place)))
    })
}

fn quote(line: &[char], place: usize) -> String {
    let start = if place < LONGEST_QUOTE { 0 } else { place - LONGEST_QUOTE / 2 };
    let text: String = line.iter().skip(start).take(LONGEST_QUOTE).collect();
    let cut = |is_cut| if is_cut { "..." } else { "" };
    format!("{}\"{text}\"{}", cut(start > 0), cut(line.len() > start + LONGEST_QUOTE))
}

/// Reads the header of a PNG file, which must be the size of a screenshot.
pub(super) fn open_picture(png: &[u8]) -> anyhow::Result<png::Reader<Cursor<&[u8]>>> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let is_screenshot = (width as usize, height as usize) == (Picture::WIDTH, HEIGHT);
    ensure!(is_screenshot, "it is {width} by {height}, and a screenshot is {} by {HEIGHT}", Picture::WIDTH);
    Ok(reader)
}

/// Red, green and blue for each pixel.
fn decode_picture(png: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut reader = open_picture(png)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    Ok(match reader.next_frame(&mut samples)?.color_type.samples() {
        3 => samples,
        4 => samples.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect(),
        grey => samples.chunks(grey).flat_map(|pixel| [pixel[0]; 3]).collect(),
    })
}

fn pixel_difference(name: &str, png: &[u8], picture: &Picture) -> Option<String> {
    let (expected, actual) = match decode_picture(png) {
        Ok(expected) => (expected, screenshot::samples(picture)),
        Err(fault) => return Some(format!("cannot read {name}: {fault}")),
    };
    if expected == actual {
        return None;
    }
    let pairs = expected.chunks(3).zip(actual.chunks(3)).enumerate();
    let mut wrong = pairs.filter(|(_, (want, got))| want != got).map(|(at, _)| at);
    let first = wrong.next()?;
    let (x, y) = (first % Picture::WIDTH, first / Picture::WIDTH);
    Some(format!(
        "{} differ from {name}, the first {x} from the left and {y} from the top",
        1 + wrong.count()
    ))
}

fn time_difference(expected: f64, actual: f64) -> Option<String> {
    ((actual - expected).abs() > expected * TIME_TOLERANCE)
        .then(|| format!("expected {expected}, got {actual:.3}"))
}

fn sound_difference(expected: &[Note], changes: &[Change]) -> Option<String> {
    let start = changes.iter().map(|change| change.at).min().unwrap_or(0);
    let to_note = |&Change { at, channel, period, volume, noise }| Note {
        at: to_seconds(at - start),
        channel: channel.letter(),
        period,
        volume,
        noise,
    };
    let actual: Vec<_> = changes.iter().map(to_note).collect();
    ('A'..='C').find_map(|channel| {
        let [mut expected, mut actual] =
            [expected, &actual].map(|notes| notes.iter().filter(move |note| note.channel == channel));
        loop {
            match (expected.next(), actual.next()) {
                (None, None) => return None,
                (Some(want), Some(got)) if want.matches(got) => {}
                (want, got) => {
                    return Some(format!(
                        "channel {channel}: expected {}, got {}",
                        describe(want),
                        describe(got)
                    ));
                }
            }
        }
    })
}

impl Note {
    fn matches(&self, other: &Self) -> bool {
        (self.period, self.volume, self.noise) == (other.period, other.volume, other.noise)
            && (self.at - other.at).abs() <= SOUND_TOLERANCE
    }
}

fn describe(note: Option<&Note>) -> String {
    note.map_or("no more changes".into(), |Note { at, period, volume, noise, .. }| {
        format!("period {period}, volume {volume} and noise {noise} at {at:.2}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trailing_spaces_and_blank_lines_do_not_count() {
        assert_eq!(text_difference(" 1\n\nb ", " 1 \n\nb\n \n", false), None);
        assert!(text_difference("a", "\na", false).is_some());
        assert!(text_difference("a", "a\n\nb", false).is_some());
    }

    #[test]
    fn a_wildcard_matches_past_the_end_of_a_row_only_on_a_screen() {
        assert_eq!(text_difference("a· ·", "a£", true), None);
        assert!(text_difference("a··", "a£", false).is_some());
        assert!(text_difference("a·", "a£c", true).is_some());
    }

    #[test]
    fn a_long_line_is_quoted_around_its_difference() {
        let start = "x".repeat(500);
        let message = text_difference(&start, &format!("{start}y{start}"), false).unwrap();
        assert!(message.contains("xyx") && message.len() < 200, "{message}");
    }
}

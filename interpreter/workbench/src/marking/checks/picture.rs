//! The check of the final screen against a picture.

use std::io::Cursor;

use anyhow::ensure;
use locobas_machine::Picture;

use crate::capture::{HEIGHT, screenshot};

/// Reads the header of a PNG file, which must be the size of a screenshot.
pub(in crate::marking) fn open(png: &[u8]) -> anyhow::Result<png::Reader<Cursor<&[u8]>>> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    let is_screenshot = (width as usize, height as usize) == (Picture::WIDTH, HEIGHT);
    ensure!(is_screenshot, "it is {width} by {height}, and a screenshot is {} by {HEIGHT}", Picture::WIDTH);
    Ok(reader)
}

/// Red, green and blue for each pixel.
fn decode(png: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut reader = open(png)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    Ok(match reader.next_frame(&mut samples)?.color_type.samples() {
        3 => samples,
        4 => samples.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect(),
        grey => samples.chunks(grey).flat_map(|pixel| [pixel[0]; 3]).collect(),
    })
}

pub(super) fn difference(name: &str, png: &[u8], picture: &Picture) -> Option<String> {
    let (expected, actual) = match decode(png) {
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

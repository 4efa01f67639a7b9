//! The screen as a PNG file: 640 by 400 with no border, or the whole frame at 768 by 544.

use std::io;

use locobas_machine::{Frame, Picture};

use super::{HEIGHT, palette};

/// Red, green and blue for each pixel, row by row.
pub fn samples(picture: &Picture) -> Vec<u8> {
    let palette = palette();
    let mut pixels = Vec::with_capacity(Picture::WIDTH * HEIGHT);
    for y in 0..Picture::LINES {
        let start = pixels.len();
        pixels.extend(picture.line(y).iter().map(|&colour| palette[usize::from(colour)]));
        pixels.extend_from_within(start..);
    }
    pixels.into_flattened()
}

/// The bytes of the file.
pub fn encode(picture: &Picture) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Picture::WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples(picture))?;
    writer.finish()?;
    Ok(bytes)
}

/// The bytes of a file that shows all that the monitor does.
pub fn encode_frame(frame: &Frame) -> io::Result<Vec<u8>> {
    let (palette, mut bytes) = (palette(), Vec::new());
    let colours = (0..2 * Frame::LINES).flat_map(|y| frame.line(y / 2));
    let samples: Vec<u8> = colours.flat_map(|&colour| palette[usize::from(colour)]).collect();
    let mut encoder = png::Encoder::new(&mut bytes, Frame::WIDTH as u32, 2 * Frame::LINES as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&samples)?;
    Ok(bytes)
}

/// A much smaller file for a web page. It has a row for each scan line, so the page must stretch it to shape.
pub fn encode_compact(picture: &Picture) -> io::Result<Vec<u8>> {
    encode_lines(picture, png::Compression::Fast, png::Filter::Sub)
}

/// The picture of [`encode_compact`] in fewer bytes still, which takes much longer.
pub fn encode_smallest(picture: &Picture) -> io::Result<Vec<u8>> {
    encode_lines(picture, png::Compression::High, png::Filter::NoFilter)
}

fn encode_lines(
    picture: &Picture,
    compression: png::Compression,
    filter: png::Filter,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Picture::WIDTH as u32, Picture::LINES as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette().as_flattened().to_vec());
    encoder.set_compression(compression);
    encoder.set_filter(filter);
    let lines: Vec<_> = (0..Picture::LINES).map(|y| picture.line(y)).collect();
    encoder.write_header()?.write_image_data(&lines.concat())?;
    Ok(bytes)
}

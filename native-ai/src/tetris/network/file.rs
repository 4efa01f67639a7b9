//! A network's file. Every number in it is little-endian.
//!
//! After the signature and the version comes, for each input, a step of one byte and then a signed byte
//! for each unit, which counts steps. The later layers follow at their full precision.

use super::{FIRST, INPUTS, Network};
use crate::Error;
use crate::error::refuse;
use crate::tetris::bytes::Reader;

const VERSION: u32 = 1;

impl Network {
    /// How a network's file begins.
    pub const SIGNATURE: &[u8] = b"locobas tetris network\n";

    /// Reads a network's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::open(bytes, Self::SIGNATURE, VERSION, "network")?;
        let mut network = Self::zero();
        for input in 0..INPUTS {
            let [step] = reader.take()?;
            if step == 0 {
                refuse!("the network is damaged: one of its steps is 0");
            }
            network.set_row(
                input,
                reader.take::<FIRST>()?.map(|steps| i16::from(steps as i8) * i16::from(step)),
            );
        }
        for weight in
            network.second.0.as_flattened_mut().as_flattened_mut().iter_mut().chain(&mut network.scout_output)
        {
            *weight = i16::from_le_bytes(reader.take()?);
        }
        let Self { second_bias, output, output_bias, .. } = &mut network;
        for number in second_bias.iter_mut().chain(output).chain([output_bias]) {
            *number = i32::from_le_bytes(reader.take()?);
        }
        reader.finish()?;
        Ok(network)
    }

    /// The network's file, in which each row of the first layer is rounded to 255 levels.
    pub fn to_bytes(&self) -> Vec<u8> {
        crate::tetris::bytes::write(Self::SIGNATURE, VERSION, |bytes| {
            for row in &self.first[..INPUTS] {
                let largest = row.0.iter().fold(1, |largest, weight| weight.unsigned_abs().max(largest));
                let step = largest.div_ceil(i8::MAX as u16).min(u8::MAX.into());
                bytes.push(step as u8);
                bytes.extend(row.0.map(|weight| (f32::from(weight) / f32::from(step)).round() as i8 as u8));
            }
            let second = self.second.0.as_flattened().as_flattened();
            bytes.extend(second.iter().chain(&self.scout_output).flat_map(|weight| weight.to_le_bytes()));
            let rest = self.second_bias.iter().chain(&self.output).chain([&self.output_bias]);
            bytes.extend(rest.flat_map(|number| number.to_le_bytes()));
        })
    }
}

//! A run between two generations, as bytes. Every number is little-endian.

use std::num::NonZeroUsize;

use super::{Course, Learning};
use crate::Error;
use crate::error::refuse;
use crate::tetris::bytes::{self, Reader};

const SIGNATURE: &[u8] = b"locobas tetris network checkpoint\n";
const VERSION: u32 = 1;

impl Learning {
    /// All that it takes to resume the run.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytes::write(SIGNATURE, VERSION, |bytes| {
            let Course { seed, generations, games } = self.course;
            bytes.extend(
                [seed, generations.get() as u64, games.get() as u64].map(u64::to_le_bytes).as_flattened(),
            );
            bytes.extend(self.boards.iter().flat_map(|board| board.columns).flat_map(u32::to_le_bytes));
            bytes.extend(self.model.clone().state().flat_map(|number| number.to_le_bytes()));
            bytes.extend(self.curve.iter().flat_map(|lines| lines.to_le_bytes()));
        })
    }

    /// Resumes a run.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::open(bytes, SIGNATURE, VERSION, "network's checkpoint")?;
        let seed = u64::from_le_bytes(reader.take()?);
        let mut count = |most: usize| {
            let count =
                usize::try_from(u64::from_le_bytes(reader.take()?)).ok().filter(|&count| count <= most);
            let Some(count) = count.and_then(NonZeroUsize::new) else {
                refuse!("the network's checkpoint has impossible settings");
            };
            Ok(count)
        };
        let mut learning =
            Self::new(Course { seed, generations: count(usize::MAX)?, games: count(Course::MOST_GAMES)? });
        for board in &mut learning.boards {
            for column in &mut board.columns {
                *column = u32::from_le_bytes(reader.take()?) & ((1 << board.height) - 1);
            }
        }
        for number in learning.model.state() {
            *number = f32::from_le_bytes(reader.take()?);
        }
        while !reader.is_empty() {
            learning.curve.push(f64::from_le_bytes(reader.take()?));
        }
        Ok(learning)
    }
}

//! The bank manager, which a 6128 loads from its system disc. It uses the second 64 KB as four spare
//! screens, or as a file of records that all have one length.

use std::ops::Range;

use crate::hardware::ram::BLOCK;
use crate::{Machine, Micros};

/// The second 64 KB starts with this block.
const FIRST_BLOCK: usize = 4;
const SIZE: usize = 4 * BLOCK;
/// A screen can be moved in 64 sections, each short enough to pass within a frame.
const SECTION: usize = 256;

/// The results that are no record's number.
const PAST_THE_END: i16 = -1;
const NO_MATCH: i16 = -2;

const RECORD_COST: Micros = 1500;
const RECORD_BYTE_COST: Micros = 20;
const SEARCH_COST: Micros = 350;

/// The length of a record, and the record that is used when a command names none.
#[derive(Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct BankManager {
    record_length: u8,
    current: u16,
}

impl Default for BankManager {
    fn default() -> Self {
        Self { record_length: 4, current: 0 }
    }
}

impl BankManager {
    /// Makes `record` the current one, and gives the place of its first `length` bytes, if it fits.
    fn seek(&mut self, record: Option<u16>, length: usize) -> Option<Range<usize>> {
        self.current = record.unwrap_or(self.current);
        let (whole, number) = (usize::from(self.record_length), usize::from(self.current));
        ((number + 1) * whole <= SIZE).then(|| number * whole..number * whole + length.min(whole))
    }

    /// Gives the current record's number, and moves on to the next.
    fn advance(&mut self) -> i16 {
        let used = self.current;
        self.current = used.wrapping_add(1);
        used.cast_signed()
    }
}

/// One of the bank manager's screens.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BankScreen {
    block: usize,
}

impl BankScreen {
    const VISIBLE: Self = Self { block: 3 };

    /// Screen 1 is the one at &C000, and 2 to 5 are in the second 64 KB.
    pub fn numbered(number: i16) -> Option<Self> {
        let block = usize::try_from(number).ok().filter(|number| (1..=5).contains(number))? + 2;
        Some(Self { block })
    }
}

#[doc(hidden)]
impl Machine {
    /// `|BANKOPEN`: sets the records' length and goes to record 0. The memory is not cleared.
    pub fn bank_open(&mut self, record_length: u8) {
        self.bank_manager = BankManager { record_length, current: 0 };
    }

    /// `|BANKWRITE`: stores as much of `text` as a record holds, and gives the record's number.
    pub fn bank_write(&mut self, text: &[u8], record: Option<u16>) -> i16 {
        let Some(places) = self.seek_record(record, text.len()) else { return PAST_THE_END };
        places.zip(text).for_each(|(place, &byte)| *self.bank_byte(place) = byte);
        self.bank_manager.advance()
    }

    /// `|BANKREAD`: replaces as much of `text` as a record holds, and gives the record's number.
    pub fn bank_read(&mut self, text: &mut [u8], record: Option<u16>) -> i16 {
        let Some(places) = self.seek_record(record, text.len()) else { return PAST_THE_END };
        places.zip(text).for_each(|(place, byte)| *byte = *self.bank_byte(place));
        self.bank_manager.advance()
    }

    /// `|BANKFIND`: the first record that starts with `text`, in which a zero matches any character.
    /// The record at which the search ends becomes the current one.
    pub fn bank_find(&mut self, text: &[u8], first: Option<u16>, last: Option<u16>) -> i16 {
        let Some(mut places) = self.seek_record(first, text.len()) else { return PAST_THE_END };
        loop {
            self.clock.charge(SEARCH_COST);
            if places.zip(text).all(|(place, &byte)| byte == 0 || byte == *self.bank_byte(place)) {
                return self.bank_manager.current.cast_signed();
            }
            let current = self.bank_manager.current;
            let next = (current < last.unwrap_or(u16::MAX))
                .then(|| self.bank_manager.seek(Some(current + 1), text.len()));
            let Some(Some(next)) = next else {
                self.bank_manager.current = current;
                return NO_MATCH;
            };
            places = next;
        }
    }

    /// `|SCREENCOPY` and `|SCREENSWAP`, of the whole screen or of one section.
    pub fn move_screen(&mut self, to: BankScreen, from: BankScreen, section: Option<u8>, swap: bool) {
        let span = section.map_or(0..BLOCK, |section| {
            let start = usize::from(section) * SECTION % BLOCK;
            start..start + SECTION
        });
        // Between two spare screens, every byte goes by way of a buffer.
        let is_direct = [to, from].contains(&BankScreen::VISIBLE);
        let tenths_per_byte = [[152, 67], [300, 200]][usize::from(swap)][usize::from(is_direct)];
        self.clock.charge(span.len() as Micros * tenths_per_byte / 10);
        let mut bytes = self.ram.block_mut(from.block)[span.clone()].to_vec();
        self.ram.block_mut(to.block)[span.clone()].swap_with_slice(&mut bytes);
        if swap {
            self.ram.block_mut(from.block)[span].copy_from_slice(&bytes);
        }
    }

    fn seek_record(&mut self, record: Option<u16>, length: usize) -> Option<Range<usize>> {
        let places = self.bank_manager.seek(record, length)?;
        self.clock.charge(RECORD_COST + places.len() as Micros * RECORD_BYTE_COST);
        Some(places)
    }

    fn bank_byte(&mut self, place: usize) -> &mut u8 {
        &mut self.ram.block_mut(FIRST_BLOCK + place / BLOCK)[place % BLOCK]
    }
}

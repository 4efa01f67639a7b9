//! A record: a sync byte, then segments of 256 bytes, each followed by its checksum.

use crc::{CRC_16_GENIBUS, Crc};

pub(super) const HEADER_SYNC: u8 = 0x2C;
pub(super) const DATA_SYNC: u8 = 0x16;

const SEGMENT: usize = 256;
const CHECKSUM: Crc<u16> = Crc::<u16>::new(&CRC_16_GENIBUS);
const TRAILER: [u8; 4] = [0xFF; 4];

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Record {
    pub(super) sync: u8,
    /// The segments before the first that fails its checksum.
    #[serde(with = "serde_with::As::<serde_with::Bytes>")]
    pub(super) data: Vec<u8>,
}

impl Record {
    /// Gives `None` unless the firmware wrote the bytes. When even the first segment is bad, the
    /// record is still the firmware's if it has a header's shape or stands where data is due.
    pub(super) fn decode(bytes: &[u8], follows_header: bool) -> Option<Self> {
        let (&sync, rest) = bytes.split_first()?;
        let segments = rest.chunks_exact(SEGMENT + 2).map(|segment| segment.split_at(SEGMENT));
        let good = segments.take_while(|(data, sum)| CHECKSUM.checksum(data).to_be_bytes() == **sum);
        let data: Vec<u8> = good.flat_map(|(data, _)| data).copied().collect();
        let is_header = sync == HEADER_SYNC && rest.len() / (SEGMENT + 2) == 1;
        (!data.is_empty() || is_header || sync == DATA_SYNC && follows_header).then_some(Self { sync, data })
    }

    /// A record of whole segments, the last of them padded with zeros.
    pub(super) fn new(sync: u8, bytes: &[u8]) -> Self {
        let mut data = bytes.to_vec();
        data.resize(bytes.len().max(1).next_multiple_of(SEGMENT), 0);
        Self { sync, data }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.sync];
        for segment in self.data.chunks(SEGMENT) {
            bytes.extend(segment);
            bytes.extend(CHECKSUM.checksum(segment).to_be_bytes());
        }
        bytes.extend(TRAILER);
        bytes
    }

    pub(super) fn is_header(&self) -> bool {
        self.sync == HEADER_SYNC
    }
}

//! Damaged tapes.

use crc::{CRC_16_GENIBUS, Crc};
use locobas_basic::{Interpreter, Stop};
use locobas_machine::disc::MemoryDisc;
use locobas_machine::tape::Tape;

/// The part of a block's header that has a meaning.
const HEADER: usize = 28;

/// Any bytes as a tape image. Since changed bytes nearly always fail a checksum, they are also taken
/// as a run of headers that are recorded without fault.
pub fn tape_reader(bytes: &[u8]) {
    let blank = Tape::default().to_image();
    let blocks = bytes.chunks(HEADER).flat_map(|header| [part(0x2C, header), part(0x16, bytes)]);
    let recorded: Vec<u8> = [blank].into_iter().chain(blocks.take(32)).flatten().collect();
    for tape in [bytes, &recorded].into_iter().flat_map(Tape::parse) {
        tape.files().for_each(|file| _ = (file.name(), file.read()));
        let mut basic = Interpreter::new(Box::new(MemoryDisc::default()));
        basic.machine_mut().insert_tape(tape);
        for command in [&b"CAT"[..], b"OPENIN\"\":LINE INPUT#9,a$", b"LOAD\"\"", b"RUN\"\""] {
            basic.command(command);
            let limit = basic.machine().clock.now() + 2 * super::SECOND;
            if basic.run(limit) == Stop::Paused {
                break;
            }
        }
    }
}

/// A part of an image that holds a record of one segment.
fn part(sync: u8, data: &[u8]) -> Vec<u8> {
    let mut segment = data.to_vec();
    segment.resize(256, 0);
    let checksum = Crc::<u16>::new(&CRC_16_GENIBUS).checksum(&segment).to_be_bytes();
    [&[0x10, 0, 0][..], &259_u16.to_le_bytes(), &[sync], &segment, &checksum].concat()
}

//! Whatever a program leaves in the registers and the work area, no routine of a pack panics.

use locobas_seeded::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::disc::MemoryDisc;
use crate::firmware::{PlainBus, Registers};

/// Small numbers and the edges of a byte are where a pack's arithmetic is most likely to overflow.
fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![0..30u8, 125..131u8, 253..=255u8, any::<u8>()]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_pack_panics_on_any_registers_and_variables(
        pokes in vec((prop_oneof![0xB693..0xB7F6u16, 0xB726..0xB738u16, 0xB2B6..0xB693u16], byte()), 0..40),
        calls in vec((any::<prop::sample::Index>(), prop::array::uniform7(byte())), 1..40),
    ) {
        let packs = [keys::ENTRIES, text::ENTRIES, graphics::ENTRIES, screen::ENTRIES, cassette::ENTRIES, sound::ENTRIES, machine::ENTRIES];
        let rows: Vec<&Entry> = packs.into_iter().flatten().collect();
        let (mut machine, mut bus) = (Machine::default(), PlainBus(MemoryDisc::default()));
        machine.keyboard.script(b"ab\xF4\xE0\xF8\x7F\r");
        pokes.into_iter().for_each(|(address, byte)| machine.ram[address] = byte);
        for (row, [a, b, c, d, e, h, l]) in calls {
            let regs = Registers { a, b, c, d, e, h, l, sp: 0xBFF0, ..Registers::default() };
            let next = Context { machine: &mut machine, bus: &mut bus, regs, entry: rows[row.index(rows.len())] }.serve();
            prop_assert_ne!(next, Next::Reset);
            machine.print(b"a\r\n");
            machine.sound.advance(machine.clock.now());
        }
        prop_assert_eq!(machine.screen_text().len(), 25);
    }
}

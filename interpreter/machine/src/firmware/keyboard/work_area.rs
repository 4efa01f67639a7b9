//! The key manager's variables, as a CPC lays them out in RAM.

use super::KEY_COUNT;
use crate::Machine;
use crate::firmware::work_area::Mirror;

const KEYS: usize = KEY_COUNT as usize;
const ROWS: usize = KEYS / 8;
const TABLES: u16 = 0xB496;

pub(crate) const MIRRORS: [Mirror; 4] = [
    // The three tables of codes, then a bit for each key that repeats.
    Mirror { start: TABLES, length: 3 * KEYS + ROWS, store: store_tables, load: load_tables },
    Mirror { start: 0xB633, length: 2, store: store_speed, load: load_speed },
    // A bit for each key that is held, then the same inverted. Writing them holds no key.
    Mirror { start: 0xB635, length: 2 * ROWS, store: store_held, load: |_, _| {} },
    // The addresses of the four tables, which stay where they are.
    Mirror { start: 0xB68B, length: 8, store: store_addresses, load: |_, _| {} },
];

fn store_tables(machine: &Machine, bytes: &mut [u8]) {
    let (settings, (codes, repeats)) = (&machine.keyboard.settings, bytes.split_at_mut(3 * KEYS));
    codes.copy_from_slice(settings.codes.as_flattened());
    for (byte, keys) in repeats.iter_mut().zip(settings.repeats.chunks(8)) {
        *byte = keys.iter().rfold(0, |bits, &repeats| bits << 1 | u8::from(repeats));
    }
}

fn load_tables(machine: &mut Machine, bytes: &[u8]) {
    let (settings, (codes, repeats)) = (&mut machine.keyboard.settings, bytes.split_at(3 * KEYS));
    settings.codes.as_flattened_mut().copy_from_slice(codes);
    settings.repeats = std::array::from_fn(|key| repeats[key / 8] >> (key % 8) & 1 == 1);
}

fn store_speed(machine: &Machine, bytes: &mut [u8]) {
    [bytes[1], bytes[0]] = machine.keyboard.repeat_speed();
}

fn load_speed(machine: &mut Machine, bytes: &[u8]) {
    machine.keyboard.set_repeat_speed(bytes[1], bytes[0]);
}

fn store_held(machine: &Machine, bytes: &mut [u8]) {
    let held = machine.keyboard.held;
    bytes[..ROWS].copy_from_slice(&held.to_le_bytes()[..ROWS]);
    bytes[ROWS..].copy_from_slice(&(!held).to_le_bytes()[..ROWS]);
}

fn store_addresses(_: &Machine, bytes: &mut [u8]) {
    bytes.copy_from_slice(
        [0, 1, 2, 3].map(|table| (TABLES + table * KEYS as u16).to_le_bytes()).as_flattened(),
    );
}

//! The commonest instructions, done here because the crate takes several jumps to decode each one.
//!
//! Every opcode gets its own copy of [`perform`], from which the compiler removes all but that opcode's
//! work. A test checks that each leaves the processor, memory and time exactly as the crate does.

use rustzx_z80::{RegName8, RegName16, Regs, Z80Bus};

use super::{Pins, T_STATES};

const SIGN: u8 = 0x80;
const ZERO: u8 = 0x40;
const HALF_CARRY: u8 = 0x10;
const PARITY: u8 = 0x04;
const SUBTRACT: u8 = 0x02;
const CARRY: u8 = 0x01;
/// These two undocumented flags copy bits of a result.
const COPIED: u8 = 0x28;

/// Where an opcode names a register, this number means the byte at HL.
const AT_HL: u8 = 6;
const REGISTERS: [RegName8; 8] =
    [RegName8::B, RegName8::C, RegName8::D, RegName8::E, RegName8::H, RegName8::L, RegName8::F, RegName8::A];
const PAIRS: [RegName16; 4] = [RegName16::BC, RegName16::DE, RegName16::HL, RegName16::SP];

/// Runs the next instruction if it is one of the common ones, and says whether it was.
#[inline(always)]
pub(super) fn step(regs: &mut Regs, pins: &mut Pins<'_>) -> bool {
    let opcode = pins.read_internal(regs.get_pc());
    macro_rules! dispatch {
        ($($high:literal)*) => { $(dispatch!(@ $high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);)* };
        (@ $high:literal: $($low:literal)*) => {
            $(if opcode == $high * 16 + $low {
                return perform::<{ $high * 16 + $low }>(regs, pins);
            })*
        };
    }
    dispatch!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    false
}

#[inline(always)]
fn perform<const OPCODE: u8>(regs: &mut Regs, pins: &mut Pins<'_>) -> bool {
    let (y, z, pair) = (OPCODE >> 3 & 7, OPCODE & 7, PAIRS[usize::from(OPCODE >> 4 & 3)]);
    let (pc, flags) = (regs.get_pc(), regs.get_flags());
    let mut new_flags = None;
    // Each arm gives the address of the next instruction, and the microseconds taken.
    let (next, micros) = match OPCODE {
        0x00 => (pc.wrapping_add(1), 1),
        // DJNZ
        0x10 => {
            let count = regs.set_reg_8(RegName8::B, regs.get_b().wrapping_sub(1));
            (relative(regs, pins, count != 0), 3 + u64::from(count != 0))
        }
        // JR
        0x18 | 0x20 | 0x28 | 0x30 | 0x38 => {
            let is_taken = OPCODE == 0x18 || holds(y & 3, flags);
            (relative(regs, pins, is_taken), 2 + u64::from(is_taken))
        }
        // JP
        0xC2 | 0xC3 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
            let target = regs.set_mem_ptr(word(pins, pc.wrapping_add(1)));
            (if OPCODE == 0xC3 || holds(y, flags) { target } else { pc.wrapping_add(3) }, 3)
        }
        // LD rr,nn
        0x01 | 0x11 | 0x21 | 0x31 => {
            regs.set_reg_16(pair, word(pins, pc.wrapping_add(1)));
            (pc.wrapping_add(3), 3)
        }
        // INC rr and DEC rr
        ..0x40 if z == 3 => {
            regs.set_reg_16(pair, regs.get_reg_16(pair).wrapping_add(if y & 1 == 0 { 1 } else { u16::MAX }));
            (pc.wrapping_add(1), 2)
        }
        // ADD HL,rr
        0x09 | 0x19 | 0x29 | 0x39 => {
            let (hl, operand) = (regs.get_hl(), regs.get_reg_16(pair));
            let (sum, carries) = hl.overflowing_add(operand);
            regs.set_hl(sum);
            regs.set_mem_ptr(hl.wrapping_add(1));
            let half = ((hl ^ operand ^ sum) >> 8) as u8 & HALF_CARRY;
            new_flags =
                Some(flags & (SIGN | ZERO | PARITY) | (sum >> 8) as u8 & COPIED | half | u8::from(carries));
            (pc.wrapping_add(1), 3)
        }
        // INC r and DEC r
        ..0x40 if z == 4 || z == 5 => {
            let (result, changed) = add_or_subtract(get(regs, pins, y), 1, 0, z == 5);
            set(regs, pins, y, result);
            new_flags = Some(changed & !CARRY | flags & CARRY);
            (pc.wrapping_add(1), if y == AT_HL { 3 } else { 1 })
        }
        // LD r,n
        ..0x40 if z == 6 => {
            let value = pins.read_internal(pc.wrapping_add(1));
            set(regs, pins, y, value);
            (pc.wrapping_add(2), 2 + u64::from(y == AT_HL))
        }
        // RLCA, RRCA, RLA and RRA
        0x07 | 0x0F | 0x17 | 0x1F => {
            let (a, is_left) = (regs.get_acc(), y & 1 == 0);
            let out = if is_left { a >> 7 } else { a & 1 };
            let into = if y < 2 { out } else { flags & CARRY };
            let result = regs.set_acc(if is_left { a << 1 | into } else { a >> 1 | into << 7 });
            new_flags = Some(flags & (SIGN | ZERO | PARITY) | result & COPIED | out);
            (pc.wrapping_add(1), 1)
        }
        // LD r,r, around the place of HALT
        0x40..=0x75 | 0x77..=0x7F => {
            let value = get(regs, pins, z);
            set(regs, pins, y, value);
            (pc.wrapping_add(1), 1 + u64::from(y == AT_HL || z == AT_HL))
        }
        // Arithmetic and logic, with a register and then with a constant
        0x80..0xC0 => {
            let operand = get(regs, pins, z);
            new_flags = Some(calculate(regs, y, operand));
            (pc.wrapping_add(1), 1 + u64::from(z == AT_HL))
        }
        0xC0.. if z == 6 => {
            new_flags = Some(calculate(regs, y, pins.read_internal(pc.wrapping_add(1))));
            (pc.wrapping_add(2), 2)
        }
        _ => return false,
    };
    regs.set_pc(next);
    regs.inc_r();
    regs.step_q();
    if let Some(flags) = new_flags {
        regs.set_flags(flags);
    }
    pins.wait_mreq(pc, (micros * T_STATES) as usize);
    pins.opcodes = 0;
    true
}

#[inline(always)]
fn get(regs: &Regs, pins: &mut Pins<'_>, number: u8) -> u8 {
    if number == AT_HL {
        pins.read_internal(regs.get_hl())
    } else {
        regs.get_reg_8(REGISTERS[usize::from(number)])
    }
}

#[inline(always)]
fn set(regs: &mut Regs, pins: &mut Pins<'_>, number: u8, value: u8) {
    if number == AT_HL {
        pins.write_internal(regs.get_hl(), value);
    } else {
        regs.set_reg_8(REGISTERS[usize::from(number)], value);
    }
}

#[inline(always)]
fn word(pins: &mut Pins<'_>, address: u16) -> u16 {
    u16::from_le_bytes([pins.read_internal(address), pins.read_internal(address.wrapping_add(1))])
}

/// The conditions are NZ, Z, NC, C, PO, PE, P and M.
#[inline(always)]
fn holds(condition: u8, flags: u8) -> bool {
    (flags & [ZERO, CARRY, PARITY, SIGN][usize::from(condition / 2)] != 0) == (condition & 1 == 1)
}

/// Where a relative jump goes on.
#[inline(always)]
fn relative(regs: &mut Regs, pins: &mut Pins<'_>, is_taken: bool) -> u16 {
    let (offset, after) = (pins.read_internal(regs.get_pc().wrapping_add(1)), regs.get_pc().wrapping_add(2));
    if is_taken { regs.set_mem_ptr(after.wrapping_add_signed(offset.cast_signed().into())) } else { after }
}

/// Does ADD, ADC, SUB, SBC, AND, XOR, OR or CP, and gives the flags.
#[inline(always)]
fn calculate(regs: &mut Regs, operation: u8, operand: u8) -> u8 {
    let (a, carry) = (regs.get_acc(), regs.get_flags() & CARRY);
    let logical = |result: u8, half: u8| {
        (result, sign_and_zero(result) | half | if result.count_ones() & 1 == 0 { PARITY } else { 0 })
    };
    let (result, flags) = match operation {
        0..4 => add_or_subtract(a, operand, carry & operation, operation >= 2),
        4 => logical(a & operand, HALF_CARRY),
        5 => logical(a ^ operand, 0),
        6 => logical(a | operand, 0),
        _ => (a, add_or_subtract(a, operand, 0, true).1 & !COPIED | operand & COPIED),
    };
    regs.set_acc(result);
    flags
}

/// Gives the result and the flags.
#[inline(always)]
fn add_or_subtract(a: u8, operand: u8, carry: u8, subtracts: bool) -> (u8, u8) {
    let amount = u16::from(operand) + u16::from(carry);
    let [result, high] =
        if subtracts { u16::from(a).wrapping_sub(amount) } else { u16::from(a) + amount }.to_le_bytes();
    // A signed result overflows when the carry into its top bit differs from the carry out.
    let carries = a ^ operand ^ result;
    let overflow = (carries >> 7 ^ high & 1) * PARITY;
    (
        result,
        sign_and_zero(result)
            | carries & HALF_CARRY
            | overflow
            | (u8::from(subtracts) * SUBTRACT)
            | high & CARRY,
    )
}

#[inline(always)]
fn sign_and_zero(result: u8) -> u8 {
    result & (SIGN | COPIED) | if result == 0 { ZERO } else { 0 }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Machine;
    use crate::disc::MemoryDisc;
    use crate::hardware::bus::PlainBus;

    proptest! {
        #![proptest_config(locobas_seeded::seeded(300))]

        #[test]
        fn every_instruction_here_does_what_the_crates_does(pairs: [u16; 6], bytes: [u8; 3]) {
            let (mut machines, mut bus) = ([Machine::default(), Machine::default()], PlainBus(MemoryDisc::default()));
            let mut covered = 0;
            for opcode in 0..=u8::MAX {
                let [fast, slow] = &mut machines;
                let [af, bc, de, hl, sp, pc] = pairs;
                let mut run = |machine: &mut Machine, is_fast: bool| {
                    machine.cpu = Default::default();
                    let registers = &mut machine.cpu.registers;
                    registers.set_af(af);
                    registers.set_bc(bc);
                    registers.set_de(de);
                    registers.set_hl(hl);
                    (registers.sp, registers.pc) = (sp, pc);
                    machine.ram[hl] = bytes[0];
                    machine.ram.write(pc, &[opcode, bytes[1], bytes[2]]);
                    let (mut z80, mut pins) = (machine.cpu.load(), Pins::new(machine, &mut bus, 0));
                    if !is_fast {
                        z80.emulate(&mut pins);
                    } else if !step(&mut z80.regs, &mut pins) {
                        return None;
                    }
                    let micros = pins.t_states.div_ceil(T_STATES);
                    machine.cpu.store(z80);
                    Some((machine.cpu.clone(), machine.ram[hl], micros))
                };
                if let Some(outcome) = run(fast, true) {
                    prop_assert_eq!(Some(outcome), run(slow, false), "opcode &{:02X}", opcode);
                    covered += 1;
                }
            }
            prop_assert_eq!(covered, 195);
        }
    }
}

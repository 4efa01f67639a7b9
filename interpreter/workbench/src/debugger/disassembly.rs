//! Z80 instructions as a CPC's assemblers write them.

use dez80::instruction::{Instruction as Decoded, InstructionType as Kind, Operand};
use locobas_basic::Interpreter;
use locobas_machine::firmware::entry_name;

/// The most bytes in an instruction that has no spare prefix.
const LONGEST: u16 = 4;

pub struct Instruction {
    pub address: u16,
    pub bytes: Vec<u8>,
    /// Such as `LD A,(IX+&02)`. A relative jump shows the address that it goes to.
    pub text: String,
    /// The firmware entry that it names.
    pub entry: Option<&'static str>,
    /// It calls or repeats, so stepping over it is more than one step.
    pub is_long: bool,
}

impl Instruction {
    /// The instruction at `address`, in memory as the processor sees it.
    pub fn at(interpreter: &Interpreter, address: u16) -> Self {
        let bytes: Vec<u8> =
            (0..LONGEST).map(|offset| interpreter.read_as_processor(address.wrapping_add(offset))).collect();
        Self::decode(address, &bytes)
    }

    /// The address of the instruction that follows.
    pub fn end(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }

    fn decode(address: u16, bytes: &[u8]) -> Self {
        let decoded = Decoded::decode_one(&mut &*bytes).ok().filter(|it| it.ignored_prefixes.is_empty());
        let length = decoded.as_ref().map_or(1, |it| it.to_bytes().len());
        let mut instruction = Self {
            address,
            bytes: bytes[..length].to_vec(),
            text: String::new(),
            entry: None,
            is_long: false,
        };
        let Some(mut decoded) = decoded.filter(|it| it.r#type != Kind::Inva) else {
            let bytes: Vec<String> = instruction.bytes.iter().map(|byte| format!("&{byte:02X}")).collect();
            return Self { text: format!("DB {}", bytes.join(",")), ..instruction };
        };
        for operand in [&mut decoded.source, &mut decoded.destination].into_iter().flatten() {
            match *operand {
                Operand::ProgramCounterRelative(offset) => {
                    *operand = Operand::DoubletImmediate(instruction.end().wrapping_add_signed(offset.into()))
                }
                Operand::DoubletImmediate(target) => instruction.entry = entry_name(target),
                _ => {}
            }
        }
        instruction.is_long = matches!(
            decoded.r#type,
            Kind::Call(_)
                | Kind::Djnz
                | Kind::Ldir
                | Kind::Lddr
                | Kind::Cpir
                | Kind::Cpdr
                | Kind::Inir
                | Kind::Indr
                | Kind::Otir
                | Kind::Otdr
        );
        instruction.text =
            decoded.to_string().replace("0x", "&").replace(", ", ",").replace(" + ", "+").to_uppercase();
        // An index's offset is signed.
        if let [0xDD | 0xFD, _, offset @ 0x80..=0xFF, ..] = *bytes {
            instruction.text = instruction
                .text
                .replace(&format!("+&{offset:02X}"), &format!("-&{:02X}", offset.wrapping_neg()));
        }
        instruction
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn instructions_are_written_as_a_cpc_assembler_writes_them() {
        let cases: [(&[u8], &str); 9] = [
            (&[0x21, 0x00, 0xC0], "LD HL,&C000"),
            (&[0xDD, 0x7E, 0x02], "LD A,(IX+&02)"),
            (&[0xFD, 0xCB, 0xFF, 0x46], "BIT 0,(IY-&01)"),
            (&[0x20, 0xFC], "JR NZ,&7FFE"),
            (&[0x10, 0x03], "DJNZ &8005"),
            (&[0xED, 0x49], "OUT (C),C"),
            (&[0xCF], "RST &08"),
            (&[0xED, 0x00], "DB &ED,&00"),
            (&[0xDD], "DB &DD"),
        ];
        for (bytes, text) in cases {
            let instruction = Instruction::decode(0x8000, &[bytes, &[0; 3]].concat()[..4]);
            assert_eq!((&*instruction.bytes, &*instruction.text), (bytes, text));
        }
    }

    #[test]
    fn a_call_of_the_firmware_is_named() {
        let call = Instruction::decode(0, &[0xCD, 0x5A, 0xBB, 0]);
        assert_eq!((call.entry, call.is_long), (Some("TXT OUTPUT"), true));
    }

    #[test]
    fn any_bytes_are_some_instruction() {
        for prefix in
            [&[][..], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 0x80], &[0xDD, 0xFD], &[0xFD, 0xED]]
        {
            for opcode in 0..=u8::MAX {
                let bytes = [prefix, &[opcode, 0x81, 0x82, 0x83]].concat();
                let instruction = Instruction::decode(0xFFFF, &bytes[..4]);
                assert!(!instruction.text.is_empty() && !instruction.bytes.is_empty(), "{bytes:02X?}");
            }
        }
    }
}

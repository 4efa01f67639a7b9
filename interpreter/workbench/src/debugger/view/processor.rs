//! The panes of the machine code and of the Z80's registers, which stand in for the listing and the control stack.

use locobas_basic::Interpreter;

use super::super::disassembly::Instruction;
use super::super::grid::Area;
use super::{BLACK, CYAN, GREEN, GREY, Row, View, WHITE, YELLOW, coloured, flow, text};

/// The instructions kept in sight after the one that runs next.
const CONTEXT: usize = 2;
/// The words shown from the top of the stack.
const STACK_WORDS: u16 = 4;

impl View {
    /// The code around the program counter. It stays still while the counter is in sight, so a loop can be read.
    pub(super) fn disassembly(&mut self, interpreter: &Interpreter, area: Area) -> Vec<Row> {
        let pc = interpreter.machine().registers().pc;
        if !interpreter.machine().is_at_program_instruction()
            && let Some(name) = interpreter.machine().current_routine()
        {
            return vec![text(&format!("in the firmware: {name}"), GREY)];
        }
        let from = |start| {
            let next = |last: &Instruction| Some(Instruction::at(interpreter, last.end()));
            std::iter::successors(Some(Instruction::at(interpreter, start)), next).take(area.height)
        };
        match from(self.first_address).position(|instruction| instruction.address == pc) {
            None => self.first_address = pc,
            Some(row) => {
                let overflow = (row + 1 + CONTEXT).saturating_sub(area.height).min(row);
                self.first_address = from(self.first_address).nth(overflow).map_or(pc, |first| first.address);
            }
        }
        from(self.first_address).map(|instruction| row(&instruction, instruction.address == pc)).collect()
    }
}

fn row(instruction: &Instruction, is_next: bool) -> Row {
    let bytes: String = instruction.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    [
        text(
            &format!(" {}&{:04X} ", if is_next { '→' } else { ' ' }, instruction.address),
            if is_next { YELLOW } else { GREY },
        ),
        text(&format!("{bytes:9}"), GREY),
        if is_next { coloured(&instruction.text, BLACK, YELLOW) } else { text(&instruction.text, WHITE) },
        text(&instruction.entry.map_or(String::new(), |name| format!(" ; {name}")), GREEN),
    ]
    .concat()
}

/// Each register's name and value, then the flags, the interrupts and the top of the stack.
pub fn describe_registers(interpreter: &Interpreter) -> Vec<(&'static str, String)> {
    let processor = interpreter.machine().processor();
    let (main, other) = (processor.main, processor.alternate);
    let words = [
        ("AF", main.af()),
        ("BC", main.bc()),
        ("DE", main.de()),
        ("HL", main.hl()),
        ("IX", main.ix),
        ("IY", main.iy),
        ("SP", main.sp),
        ("PC", main.pc),
        ("AF'", other.af()),
        ("BC'", other.bc()),
        ("DE'", other.de()),
        ("HL'", other.hl()),
    ];
    let flag = |(bit, set, clear): (u8, &'static str, &'static str)| {
        if main.f >> bit & 1 == 1 { set } else { clear }
    };
    let flags = [(6, "Z", "NZ"), (0, "C", "NC"), (7, "M", "P"), (2, "PE", "PO")].map(flag).join(" ");
    let stacked = |index: u16| {
        let [low, high] =
            [0, 1].map(|half| interpreter.read_as_processor(main.sp.wrapping_add(2 * index + half)));
        format!("{high:02X}{low:02X}")
    };
    let others = [
        ("flags", flags),
        ("I", format!("{:02X}", processor.i)),
        (
            "IM",
            format!("{} {}", processor.interrupt_mode, if processor.takes_interrupts { "EI" } else { "DI" }),
        ),
        ("stack", (0..STACK_WORDS).map(stacked).collect::<Vec<_>>().join(" ")),
    ];
    words.into_iter().map(|(name, word)| (name, format!("{word:04X}"))).chain(others).collect()
}

pub(super) fn registers(interpreter: &Interpreter, width: usize) -> Vec<Row> {
    let item =
        |(name, value): (&str, String)| [text(&format!("{name:3} "), CYAN), text(&value, WHITE)].concat();
    flow(describe_registers(interpreter).into_iter().map(item), 2, width)
}

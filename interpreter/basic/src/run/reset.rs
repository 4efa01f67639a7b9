//! Changing the program, and what each of CLEAR, RUN, NEW and an edit makes BASIC forget.

use locobas_machine::GlyphTable;

use super::patches::{Inputs, SOUND_RESET, TXT_SET_M_TABLE};
use super::{Activity, Ending, Flow};
use crate::Interpreter;
use crate::basic_error::Fallible;
use crate::compile::LinkState;
use crate::cost::{self, Walk};
use crate::error::ErrorCode;
use crate::number::Angle;
use crate::program::Program;
use crate::syntax::scan::{BEFORE_PROGRAM, PROGRAM_START};

const GLYPH_BYTES: u16 = 8;

impl Interpreter {
    /// Puts `program` in the place of whatever was there, as NEW and LOAD would.
    ///
    /// # Errors
    /// `Memory full`, if it does not fit.
    pub fn load(&mut self, program: &Program) -> Result<(), ErrorCode> {
        self.extensions.cancel_job();
        self.abandon_machine_code();
        self.activity = Activity::Idle;
        self.new_program();
        self.replace_program(program).map_err(|error| error.0.code)
    }

    /// Changes the program while the prompt waits, as entered lines would. The variables and a half-typed command stay.
    #[doc(hidden)]
    pub fn edit_program(&mut self, program: &Program) -> Result<(), ErrorCode> {
        self.replace_program(program).map_err(|error| error.0.code)?;
        self.allow_break(false);
        Ok(())
    }

    /// The program as it stands in memory.
    pub fn program(&self) -> Program {
        Program::from_bytes(&self.tokens().0[PROGRAM_START.into()..])
    }

    /// Changes the lines and keeps the variables.
    pub(crate) fn replace_program(&mut self, program: &Program) -> Fallible<()> {
        self.memory.replace_program(program.bytes(), &mut self.machine.ram)?;
        self.forget_progress();
        Ok(())
    }

    /// Forgets all that refers to a place in the program.
    pub(super) fn forget_progress(&mut self) {
        self.control = super::control::Control::default();
        self.events = super::events::Events::default();
        (self.traps.handler, self.traps.handling, self.traps.continuation) = (None, None, None);
        self.data = crate::statements::data::Pointer::default();
        self.memory.variables.forget_functions();
        self.links = LinkState::default();
        self.firmware(SOUND_RESET, Inputs::none(), |machine| machine.sound.reset(machine.clock.now()));
        self.arm_break();
        self.invalidate_code();
    }

    /// CLEAR.
    pub(crate) fn clear(&mut self) {
        self.clear_variables();
        self.abandon_files();
        self.angle = Angle::Radians;
    }

    pub(crate) fn clear_variables(&mut self) {
        self.memory.clear();
        self.forget_progress();
        // A CPC does this for the variables, and again for the functions.
        self.charge_for_unbinding();
        self.charge_for_unbinding();
    }

    /// A CPC goes through the whole program to forget where its names were found.
    pub(crate) fn charge_for_unbinding(&mut self) {
        if self.style().counted {
            self.charge(Walk::Unbind.over(self.tokens(), BEFORE_PROGRAM..self.memory.program_end()));
        }
    }

    /// What loading a program does first.
    pub(crate) fn clear_program(&mut self) {
        self.memory.clear();
        self.replace_program(&Program::default()).expect("there are no strings to move");
        self.tracing = false;
        self.output.reset_zone();
    }

    /// NEW.
    pub(crate) fn new_program(&mut self) {
        self.abandon_files();
        self.clear_program();
        self.machine.ram.bytes_mut()[PROGRAM_START.into()..=self.memory.himem().into()].fill(0);
        (self.angle, self.protected) = (Angle::Radians, false);
    }

    /// `CALL 0`.
    pub(crate) fn reset(&mut self) -> Flow {
        self.machine.reset();
        self.restart_basic();
        if self.prompt.open {
            self.print_banner();
        }
        Flow::Finish(Ending::Reset)
    }

    /// Starts BASIC afresh, on the machine as it is.
    pub(super) fn restart_basic(&mut self) {
        let mut machine = std::mem::take(&mut self.machine);
        machine.set_glyph_table(None);
        machine.ram.write(BEFORE_PROGRAM, &[0; 3]);
        let (open, inspected, notices) = (self.prompt.open, self.inspector.is_on, self.take_notices());
        *self = Self::on(machine, self.disc.clone(), std::mem::take(&mut self.extensions));
        self.notices = notices;
        self.pause_at_statements(inspected);
        if open {
            self.open_prompt();
        }
    }

    /// SYMBOL AFTER.
    pub(crate) fn define_glyphs_from(&mut self, first: u16) -> Fallible<()> {
        let bytes = |first: u16| (256 - first) * GLYPH_BYTES;
        if let Some(table) = self.machine.glyph_table() {
            self.memory.release_glyphs(table.address, bytes(table.first.into()), &mut self.machine.ram)?;
            self.set_glyph_table(None);
        }
        if let Ok(code) = u8::try_from(first) {
            let address = self.memory.reserve_glyphs(bytes(first), &mut self.machine.ram)?;
            self.charge(cost::COPY * u32::from(bytes(first)));
            self.set_glyph_table(Some(GlyphTable { first: code, address }));
        }
        Ok(())
    }

    fn set_glyph_table(&mut self, table: Option<GlyphTable>) {
        // There is no table if it would start after the last character.
        let (first, address) = table.map_or((0x100, 0), |table| (table.first.into(), table.address));
        let inputs = Inputs::none().de(first).hl(address);
        self.firmware(TXT_SET_M_TABLE, inputs, |machine| machine.set_glyph_table(table));
    }
}

//! HIMEM, and the things that move it: MEMORY, the table of user glyphs and the file buffers.

use locobas_machine::Ram;

use super::Memory;
use crate::basic_error::{BasicError, Fallible};
use crate::error::ErrorCode;

/// The last byte that the firmware and the disc system leave to BASIC.
pub(super) const HIGHEST: u16 = 0xA6FB;

/// The start of BASIC's own memory.
const LOWEST: u16 = 0x40;

const BUFFER_SIZE: u16 = 0x1000;

/// The glyph table must stay clear of the lower ROM.
const LOWEST_GLYPH_TABLE: u16 = 0x4000;

/// One block serves the input file and the output file.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct Buffer {
    start: u16,
    /// Where HIMEM goes when the block is given back.
    himem_after: u16,
    used: bool,
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Top {
    buffer: Option<Buffer>,
}

fn full(hint: impl Into<String>) -> BasicError {
    BasicError::new(ErrorCode::MemoryFull, hint)
}

impl Memory {
    pub(crate) fn himem(&self) -> u16 {
        self.strings.top
    }

    /// Where the files' buffers are, or else free memory.
    pub(crate) fn buffer_start(&self) -> u16 {
        self.top.buffer.map_or(self.free_start(), |buffer| buffer.start)
    }

    fn move_himem(&mut self, himem: u16, ram: &mut Ram) -> Fallible<()> {
        self.collect_garbage(ram);
        if self.himem().saturating_sub(himem) > self.free() {
            return Err(full(format!("the program and its variables do not fit below {himem}")));
        }
        self.move_strings(himem, ram);
        Ok(())
    }

    /// MEMORY. `glyphs` is the address of the user glyphs, if there are any.
    pub(crate) fn set_himem(&mut self, himem: u16, glyphs: Option<u16>, ram: &mut Ram) -> Fallible<()> {
        let regained = self.himem() + 1..=himem;
        if himem > HIGHEST || glyphs.is_some_and(|table| regained.contains(&table)) {
            return Err(full("HIMEM cannot rise into the user glyphs or the firmware's memory"));
        }
        if let Some(buffer) = self.top.buffer.filter(|buffer| regained.contains(&buffer.start)) {
            if buffer.used {
                return Err(full("HIMEM cannot rise into the buffer of an open file"));
            }
            self.top.buffer = None;
        }
        self.move_himem(himem, ram)?;
        if let Some(buffer) = &mut self.top.buffer {
            buffer.himem_after = buffer.start - 1;
        }
        Ok(())
    }

    /// Gives back the `bytes` of the glyph table at `table`, which must lie just above HIMEM.
    pub(crate) fn release_glyphs(&mut self, table: u16, bytes: u16, ram: &mut Ram) -> Fallible<()> {
        if table != self.himem() + 1 {
            let hint = "SYMBOL AFTER must come before MEMORY, and while no file is open";
            return Err(BasicError::new(ErrorCode::ImproperArgument, hint));
        }
        self.move_himem(self.himem().saturating_add(bytes).min(HIGHEST), ram)?;
        self.release_buffer_if_idle(ram);
        Ok(())
    }

    /// Lowers HIMEM to make room for a glyph table, and gives the table's address.
    pub(crate) fn reserve_glyphs(&mut self, bytes: u16, ram: &mut Ram) -> Fallible<u16> {
        let himem = self.himem().saturating_sub(bytes);
        if himem < LOWEST_GLYPH_TABLE {
            return Err(full("user glyphs must lie above &4000"));
        }
        self.move_himem(himem, ram)?;
        Ok(himem + 1)
    }

    /// Lowers HIMEM for the file buffers, unless they have their room. If the file then fails to open, they
    /// stay until one is closed.
    pub(crate) fn reserve_buffer(&mut self, ram: &mut Ram) -> Fallible<()> {
        if self.top.buffer.is_none() {
            let himem_after = self.himem();
            self.move_himem(himem_after.saturating_sub(BUFFER_SIZE), ram)
                .map_err(|_| full("using a file needs 4096 free bytes"))?;
            self.top.buffer = Some(Buffer { start: self.himem() + 1, himem_after, used: true });
        }
        Ok(())
    }

    pub(crate) fn use_buffer(&mut self, used: bool, ram: &mut Ram) {
        if let Some(buffer) = &mut self.top.buffer {
            buffer.used = used;
        }
        self.release_buffer_if_idle(ram);
    }

    /// The buffers go only if nothing has been put below them. `OPENOUT "x":MEMORY HIMEM-1:CLOSEOUT` is
    /// the usual way to make them stay.
    fn release_buffer_if_idle(&mut self, ram: &mut Ram) {
        let lowest = self.himem() + 1;
        if let Some(buffer) = self.top.buffer.take_if(|b| !b.used && b.start == lowest) {
            self.move_strings(buffer.himem_after, ram);
        }
    }

    /// A binary file may go anywhere but BASIC's own memory. It may take over the file buffers.
    pub(crate) fn admit_binary(&mut self, start: u16, length: u16) -> Fallible<()> {
        let last = start.wrapping_add(length.saturating_sub(1));
        let is_basics = |address| (LOWEST..=self.himem()).contains(&address);
        if is_basics(start) || is_basics(last) || last.wrapping_sub(LOWEST) < start.wrapping_sub(LOWEST) {
            return Err(full(format!(
                "a binary file at {start} needs MEMORY {} first",
                start.wrapping_sub(1)
            )));
        }
        let lowest = self.himem() + 1;
        // Only the file's two ends are tested, so one that covers the whole of the buffers leaves them in place.
        let holds_an_end =
            |buffer: &Buffer| [start, last].iter().any(|end| end.wrapping_sub(buffer.start) < BUFFER_SIZE);
        match self.top.buffer.as_mut().filter(|buffer| holds_an_end(buffer)) {
            Some(buffer) if buffer.start == lowest => buffer.himem_after = start - 1,
            Some(_) => self.top.buffer = None,
            None => {}
        }
        Ok(())
    }
}

//! CALL: the firmware's jump blocks, served in Rust.
//!
//! BASIC hands a routine the number of its arguments in register A, and the last of them in DE.
//! The entries that need no more than that do their work. The rest only report something, or need
//! registers that BASIC cannot set, and they return at once.

pub(crate) mod cost;
pub mod editor;
pub(crate) mod font;
pub(crate) mod graphics;
pub mod keyboard;
pub(crate) mod screen;
pub mod sound;
pub(crate) mod text;
pub(crate) mod transcript;

use crate::Machine;
use crate::firmware::screen::{BORDER, Palette, Roll};
use crate::firmware::text::Text;

/// The first and last entry of each jump block. Entries are three bytes apart.
const JUMP_BLOCKS: [(u16, u16); 3] = [(0xB900, 0xB921), (0xBB00, 0xBD5B), (0xBDCD, 0xBDF4)];

/// Listings also call into the middle of these entries, whose bytes on a 6128 do a little
/// arithmetic and run on into the next one.
const SIDE_DOORS: [u16; 4] = [0xBC00, 0xBC06, 0xBC07, 0xBD23];

/// Entries that only hand control to machine code: MC BOOT PROGRAM and MC START PROGRAM.
const LAUNCHERS: [u16; 2] = [0xBD13, 0xBD16];

/// What is left for the caller of [`Machine::call`] to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// Nothing.
    Done,
    /// Wait for the next frame, then carry on.
    WaitForFrame,
    /// Wait for a key, then make the same call again.
    WaitForKey,
    /// Start afresh; see [`Machine::reset`].
    Reset,
    /// Attend to the keyboard's request for a break.
    Break,
    /// Run the Z80 code at the address.
    MachineCode,
}

/// Whether a CALL to `address` works without a Z80.
pub fn is_served(address: u16) -> bool {
    let is_entry = |&(first, last): &(u16, u16)| {
        (first..=last).contains(&address) && (address - first).is_multiple_of(3)
    };
    address == 0
        || SIDE_DOORS.contains(&address)
        || JUMP_BLOCKS.iter().any(is_entry) && !LAUNCHERS.contains(&address)
}

impl Machine {
    /// CALL, with `count` arguments of which `last` is the last.
    pub fn call(&mut self, address: u16, count: u8, last: u16) -> Call {
        let after_wait = |key: Option<u8>| if key.is_some() { Call::Done } else { Call::WaitForKey };
        match address {
            _ if !is_served(address) => Call::MachineCode,
            0 => Call::Reset,
            0xBB06 => after_wait(self.wait_character()), // KM WAIT CHAR
            0xBB18 => after_wait(self.wait(Self::read_key)), // KM WAIT KEY
            0xBB4B if self.keyboard.request_break() => Call::Break, // KM BREAK EVENT
            0xBD19 => Call::WaitForFrame,                // MC WAIT FLYBACK
            _ => {
                self.serve(address, count, last);
                Call::Done
            }
        }
    }

    #[rustfmt::skip]
    fn serve(&mut self, address: u16, a: u8, de: u16) {
        match address {
            0xBB00 => self.initialise_keyboard(),                   // KM INITIALISE
            0xBB03 => self.keyboard.reset(),                        // KM RESET
            0xBB09 => _ = self.read_character(),                    // KM READ CHAR
            0xBB0C => self.keyboard.put_back(a),                    // KM CHAR RETURN
            0xBB1B => _ = self.read_key(),                          // KM READ KEY
            0xBB48 => self.keyboard.set_break_armed(false),         // KM DISARM BREAK
            0xBD3D => self.keyboard.clear_input(),                  // KM FLUSH

            0xBB4E => self.text = Text::new(self.screen.mode),      // TXT INITIALISE
            0xBB51 => self.text.forget_control_code(),              // TXT RESET
            0xBB54 => self.set_output(true),                        // TXT VDU ENABLE
            0xBB57 => self.set_output(false),                       // TXT VDU DISABLE
            0xBB5A | 0xBDD9 => self.print(&[a]),                    // TXT OUTPUT, TXT OUT ACTION
            0xBB5D => self.write_glyph(a),                          // TXT WR CHAR
            0xBB60 => _ = self.copy_character(),                    // TXT RD CHAR
            0xBB63 => self.set_tag(a != 0),                         // TXT SET GRAPHIC
            0xBB6C => self.clear_window(),                          // TXT CLEAR WINDOW
            0xBB6F => self.locate(a, self.raw_position().1),        // TXT SET COLUMN
            0xBB72 => self.locate(self.raw_position().0, a),        // TXT SET ROW
            0xBB7B => self.set_user_cursor(true),                   // TXT CUR ENABLE
            0xBB7E => self.set_user_cursor(false),                  // TXT CUR DISABLE
            0xBB81 => self.set_system_cursor(true),                 // TXT CUR ON
            0xBB84 => self.set_system_cursor(false),                // TXT CUR OFF
            0xBB8A | 0xBB8D => self.invert_cursor_cell(),           // TXT PLACE, REMOVE CURSOR
            0xBB90 => self.set_pen(a),                              // TXT SET PEN
            0xBB96 => self.set_paper(a),                            // TXT SET PAPER
            0xBB9C => self.swap_pen_and_paper(),                    // TXT INVERSE
            0xBB9F => self.set_transparent(a != 0),                 // TXT SET BACK
            0xBBB4 => _ = self.select_stream(a),                    // TXT STR SELECT
            0xBDCD | 0xBDD0 => self.toggle_cursor(),                // TXT DRAW, UNDRAW CURSOR

            0xBBBA => self.graphics.initialise(self.screen.mode),   // GRA INITIALISE
            0xBBBD => self.graphics.reset_style(),                  // GRA RESET
            0xBBDB => self.clear_graphics(),                        // GRA CLEAR WINDOW
            0xBBDE => self.set_graphics_pen(a),                     // GRA SET PEN
            0xBBE4 => self.set_graphics_paper(a),                   // GRA SET PAPER
            0xBBFC => self.draw_glyph(a),                           // GRA WR CHAR
            0xBD43 => self.default_graphics(),                      // GRA DEFAULT
            0xBD46 => self.set_graphics_transparent(a != 0),        // GRA SET BACK
            0xBD49 => self.set_first_point(a != 0),                 // GRA SET FIRST
            0xBD4C => self.set_mask(a),                             // GRA SET LINE MASK
            0xBD52 => self.fill(a),                                 // GRA FILL

            0xBBFF => self.initialise_screen(),                     // SCR INITIALISE
            0xBC00 | 0xBC02 => self.reset_screen(),                 // SCR RESET
            0xBC06 | 0xBC07 => self.show_page(de as u8),            // SCR SET BASE, from E
            0xBC08 => self.show_page(a),                            // SCR SET BASE
            0xBC0E => self.set_mode(a),                             // SCR SET MODE
            0xBC14 | 0xBDEB => self.wipe_screen(),                  // SCR CLEAR, SCR MODE CLEAR
            0xBC4D => self.roll_screen(Roll::Up, 0),                // SCR HW ROLL
            0xBC59 => self.set_ink_mode(a),                         // SCR ACCESS

            0xBC7A | 0xBC7D => self.files.close_input(),            // CAS IN CLOSE, ABANDON
            0xBCA7 => self.sound.reset(self.clock.now()),           // SOUND RESET
            0xBCB3 => self.sound.release(self.clock.now(), a),      // SOUND RELEASE
            0xBCB6 => self.sound.hold(self.clock.now()),            // SOUND HOLD
            0xBCB9 => self.sound.resume(self.clock.now()),          // SOUND CONTINUE

            0xBD1C => self.show_mode(a),                            // MC SET MODE
            0xBD22 => self.force_inks(de, |entry| entry.min(1)),    // MC CLEAR INKS
            0xBD23 | 0xBD25 => self.force_inks(de, |entry| entry),  // MC SET INKS
            0xBD2B | 0xBD31 => self.print_on_paper(&[a]),           // MC PRINT CHAR, MC SEND PRINTER
            _ => {}
        }
    }

    fn reset_screen(&mut self) {
        self.screen.palette = Palette::default();
        self.set_ink_mode(0);
    }

    /// On a CPC the windows keep the old mode's size. Here they are reset, to stay on the screen.
    fn initialise_screen(&mut self) {
        self.reset_screen();
        self.screen.draw_at(0xC0);
        if self.mode() == 1 { self.wipe_screen() } else { self.set_mode(1) }
    }

    fn wipe_screen(&mut self) {
        self.clock.charge(cost::CLEAR_SCREEN);
        self.clear_screen();
    }

    /// `table` holds hardware colours, the border's first. `place` picks one for each of the 17.
    fn force_inks(&mut self, table: u16, place: fn(u16) -> u16) {
        for (number, entry) in (0..).zip([BORDER].into_iter().chain(0..BORDER)) {
            self.screen.palette.force(entry, self.ram[table.wrapping_add(place(number))], self.clock.now());
        }
    }

    fn show_page(&mut self, page: u8) {
        self.screen.draw_at(page);
        self.screen.show();
    }
}

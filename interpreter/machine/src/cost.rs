//! What the firmware's routines cost a real CPC, in microseconds, interrupts included.
//!
//! The figures are fitted to timings of the routines and of whole BASIC statements; those for the
//! printer, hidden text, defining a glyph and the editor are estimates. Tables are indexed by mode.

use crate::Micros;

/// One character, from BASIC's output routine to the screen.
pub(crate) const CHARACTER: [Micros; 3] = [4850, 3355, 1678];
/// One character at the graphics cursor.
pub(crate) const TAG_CHARACTER: [Micros; 3] = [5390, 5180, 5080];
/// What is added when such a character is not wholly in the window, and then for each pixel that is.
pub(crate) const TAG_CLIPPING: Micros = 1500;
pub(crate) const TAG_CLIPPED_PIXEL: Micros = 250;
/// A control code or one of its parameters.
pub(crate) const CONTROL_BYTE: Micros = 280;
/// Moving the cursor by a control code.
pub(crate) const STEP_CURSOR: Micros = 160;
/// A character sent to a stream whose output is off.
pub(crate) const HIDDEN_CHARACTER: Micros = 250;
pub(crate) const PRINTER_CHARACTER: Micros = 300;
pub(crate) const BELL: Micros = 5200;
pub(crate) const SELECT_STREAM: Micros = 400;
pub(crate) const LOCATE: Micros = 150;
pub(crate) const SET_WINDOW: Micros = 300;
/// Encoding a pen or a paper, for text or graphics.
pub(crate) const SET_PEN: Micros = 330;
pub(crate) const SET_INK: Micros = 175;
pub(crate) const DEFINE_GLYPH: Micros = 150;
pub(crate) const INVERT_CELL: [Micros; 3] = [1300, 900, 700];
/// Gathering a cell's pixels for COPYCHR$.
pub(crate) const READ_CELL: [Micros; 3] = [1900, 1700, 600];
/// Comparing those pixels with one glyph.
pub(crate) const COMPARE_GLYPH: Micros = 110;

pub(crate) const SET_MODE: Micros = 126_300;
pub(crate) const CLEAR_SCREEN: Micros = 107_500;
/// Clearing or copying a box costs a start, each line of pixels, and each ten bytes.
pub(crate) const BOX_START: Micros = 200;
pub(crate) const CLEAR_LINE: Micros = 70;
pub(crate) const COPY_LINE: Micros = 150;
pub(crate) const TEN_BYTES: Micros = 66;
/// A whole-screen scroll clears part of the new row before flyback and the rest after it.
pub(crate) const ROLL_BEFORE_FLYBACK: Micros = 3200;
pub(crate) const ROLL_AFTER_FLYBACK: Micros = 2400;

pub(crate) const MOVE: Micros = 105;
pub(crate) const PLOT: Micros = 520;
pub(crate) const TEST: Micros = 635;
/// PLOT or TEST outside the window.
pub(crate) const CLIPPED_POINT: Micros = 400;
pub(crate) const LINE_START: Micros = 500;
/// A line is drawn as straight runs of pixels.
pub(crate) const HORIZONTAL_RUN: Micros = 595;
pub(crate) const VERTICAL_RUN: Micros = 555;
/// A run before the line reaches the window along its major axis, and one beside the window.
pub(crate) const EARLY_RUN: Micros = 215;
pub(crate) const CLIPPED_RUN: Micros = 345;
pub(crate) const HORIZONTAL_PIXEL: [Micros; 3] = [47, 34, 27];
pub(crate) const VERTICAL_PIXEL: Micros = 71;
/// FILL works in columns of pixels.
pub(crate) const FILL_COLUMN: Micros = 1260;
pub(crate) const FILL_PIXEL: Micros = 92;

pub(crate) const READ_KEY: Micros = 170;
/// The line editor's work for one key, apart from what it prints.
pub(crate) const EDIT_KEY: Micros = 500;

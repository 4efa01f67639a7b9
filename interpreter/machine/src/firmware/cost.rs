//! What the firmware's routines cost a real CPC, in microseconds, interrupts included.
//!
//! The figures are fitted to timings of the routines and of whole BASIC statements; that for hidden
//! text is an estimate. Tables are indexed by mode.

use crate::Micros;

/// One character, from BASIC's output routine to the screen.
pub(crate) const CHARACTER: [Micros; 3] = [4826, 3339, 1644];
/// The same with no paper behind it.
pub(crate) const OVERPRINT: [Micros; 3] = [4372, 3098, 1532];
/// One character at the graphics cursor.
pub(crate) const TAG_CHARACTER: [Micros; 3] = [5255, 5084, 5028];
/// One that is not wholly in the window goes a pixel at a time: inside, beside, or above or below it.
pub(crate) const TAG_PIXEL_INSIDE: [Micros; 3] = [351, 372, 398];
pub(crate) const TAG_PIXEL_BESIDE: Micros = 97;
pub(crate) const TAG_PIXEL_BEYOND: Micros = 144;
/// A control code or one of its parameters.
pub(crate) const CONTROL_BYTE: Micros = 293;
/// Moving the cursor by a control code.
pub(crate) const STEP_CURSOR: Micros = 114;
/// A character sent to a stream whose output is off.
pub(crate) const HIDDEN_CHARACTER: Micros = 250;
pub(crate) const PRINTER_CHARACTER: Micros = 433;
pub(crate) const BELL: Micros = 106;
pub(crate) const SELECT_STREAM: Micros = 362;
pub(crate) const LOCATE: Micros = 29;
pub(crate) const SET_WINDOW: Micros = 463;
/// Encoding a pen or a paper, for text or graphics.
pub(crate) const SET_PEN: Micros = 309;
pub(crate) const SET_INK: Micros = 175;
pub(crate) const DEFINE_GLYPH: Micros = 201;
pub(crate) const INVERT_CELL: [Micros; 3] = [1465, 1121, 949];
/// Gathering a cell's pixels for COPYCHR$.
pub(crate) const READ_CELL: [Micros; 3] = [2207, 2325, 840];
/// Comparing those pixels with one glyph.
pub(crate) const COMPARE_GLYPH: Micros = 98;

pub(crate) const SET_MODE: Micros = 128_210;
pub(crate) const CLEAR_SCREEN: Micros = 107_500;
/// Clearing or copying a box costs a start, each line of pixels, and each ten bytes.
pub(crate) const BOX_START: Micros = 267;
pub(crate) const CLEAR_LINE: Micros = 68;
pub(crate) const COPY_LINE: Micros = 108;
pub(crate) const TEN_BYTES: Micros = 66;
/// A whole-screen scroll clears part of the new row before flyback and the rest after it.
pub(crate) const ROLL_BEFORE_FLYBACK: Micros = 2650;
pub(crate) const ROLL_AFTER_FLYBACK: Micros = 2650;

pub(crate) const SET_INK_MODE: Micros = 168;
pub(crate) const MOVE: Micros = 89;
pub(crate) const PLOT: Micros = 551;
/// The same without interrupts, which the processor counts for itself.
pub(crate) const BARE_PLOT: Micros = 495;
pub(crate) const TEST: Micros = 563;
/// PLOT or TEST outside the window.
pub(crate) const CLIPPED_POINT: Micros = 285;
pub(crate) const LINE_START: Micros = 416;
/// Working out how long the runs of a sloping line are.
pub(crate) const SLOPE: Micros = 345;
/// A line is drawn as straight runs of pixels.
pub(crate) const HORIZONTAL_RUN: [Micros; 3] = [548, 585, 613];
pub(crate) const VERTICAL_RUN: [Micros; 3] = [532, 551, 566];
/// A run before the line reaches the window along its major axis, and one beside the window.
pub(crate) const EARLY_RUN: Micros = 219;
pub(crate) const CLIPPED_RUN: Micros = 323;
pub(crate) const HORIZONTAL_PIXEL: [Micros; 3] = [51, 34, 27];
/// A broken line cannot be written a byte at a time.
pub(crate) const MASKED_PIXEL: Micros = 49;
pub(crate) const VERTICAL_PIXEL: Micros = 72;
/// FILL works in columns of pixels.
pub(crate) const FILL_COLUMN: Micros = 1629;
pub(crate) const FILL_PIXEL: Micros = 87;

/// A drive's real pace depends on where its head is. These are estimates for finding a file, and for each byte.
pub(crate) const FILE_REQUEST: Micros = 200_000;
pub(crate) const FILE_BYTE: Micros = 32;

pub(crate) const READ_KEY: Micros = 170;
/// The line editor's work for one key, apart from what it prints.
pub(crate) const EDIT_KEY: Micros = 625;

/// Each hundredth of a second while anything plays, and then for each channel that does.
pub(crate) const SOUND_TICK: Micros = 55;
pub(crate) const SOUND_CHANNEL: Micros = 31;
/// What is added when any envelope moves on, and then for each that does.
pub(crate) const SOUND_EVENT: Micros = 270;
pub(crate) const VOLUME_STEP: Micros = 240;
pub(crate) const TONE_STEP: Micros = 282;
pub(crate) const QUEUE_NOTE: Micros = 227;
pub(crate) const START_NOTE: Micros = 782;
pub(crate) const FLUSH_CHANNEL: Micros = 728;

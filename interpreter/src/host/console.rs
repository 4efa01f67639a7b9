//! What the window and the terminal have in common: the input that they report, and the view that they show.

use locobas_machine::Machine;
use locobas_workbench::debugger::{Cell, Grid, Viewport};
use locobas_workbench::keys::HostKey;

/// A screen and a keyboard.
pub(super) trait Console {
    /// Returns what has happened since the last frame, in order.
    fn take_input(&mut self) -> anyhow::Result<Vec<Input>>;

    /// The room for the debugger's panes.
    fn viewport(&mut self) -> Viewport;

    /// The columns and rows that there are for a menu or a notice.
    fn text_size(&mut self) -> (usize, usize);

    /// Shows a frame. Its text was laid out for the latest `viewport` or `text_size`.
    fn show(&mut self, view: View, status: &str) -> anyhow::Result<()>;

    /// Puts text on the clipboard.
    fn copy(&mut self, text: &str) -> anyhow::Result<()>;

    fn toggle_full_screen(&mut self) -> anyhow::Result<()>;

    /// Names the program that is running now, if the console has a title.
    fn set_program_name(&mut self, _name: Option<&str>) {}

    /// The keys that work differently in this console, each with what it does.
    fn own_keys(&self) -> &'static [(&'static str, &'static str)];
}

/// Rows of coloured characters.
pub(super) type Rows = Vec<Vec<Cell>>;

/// What a console shows.
pub(super) enum View<'a> {
    /// The CPC's screen, with the rows of a notice at its foot.
    Screen(&'a Machine, Rows),
    Debugger(&'a Machine, Grid),
    Menu(Rows),
}

/// Something that the user has done.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    /// A key has gone down or repeated, with the character that it types.
    Down(HostKey, Option<char>),
    Up(HostKey),
    /// A character has been typed, and the console cannot say with which key.
    Character(char),
    /// The key with this CPC code has been pressed, and the console will not say when it comes up.
    Tap(u8),
    /// The console will not hear of the keys coming up.
    FocusLost,
    /// The text on the clipboard, which may be none.
    Paste(String),
    Shortcut(Shortcut),
}

/// A key that works the host rather than the CPC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shortcut {
    Menu,
    QuickSave,
    QuickLoad,
    FullSpeed,
    JoystickMode,
    SlowMotion,
    RunOrPause,
    Debugger,
    Files,
    FullScreen,
    Screenshot,
    CopyScreen,
    CopyListing,
    Reset,
    Close,
}

impl Shortcut {
    /// What a function key does. F3 is the CPC's own COPY key.
    pub(super) fn of_function_key(number: u8) -> Option<Self> {
        Some(match number {
            1 => Self::Menu,
            2 => Self::QuickSave,
            4 => Self::QuickLoad,
            5 => Self::FullSpeed,
            6 => Self::JoystickMode,
            7 => Self::SlowMotion,
            8 => Self::RunOrPause,
            9 => Self::Debugger,
            10 => Self::Files,
            11 => Self::FullScreen,
            12 => Self::Screenshot,
            _ => return None,
        })
    }
}

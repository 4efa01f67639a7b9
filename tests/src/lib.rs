//! What the tests of locobas share: a scratch folder in which to run the binary, and what came of a run.

pub mod lsp;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A file or folder of this package, such as `files/DEMO.DSK`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Waits until something is so, and panics if that takes a minute.
#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < give_up, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Sends a signal, such as `INT`, to a process.
pub fn signal(process: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

/// A process that does not outlive the test.
pub struct Running(pub Child);

impl Running {
    /// Waits for it to end by itself.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the end of the process", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asking first lets an X server remove its socket.
        if cfg!(unix) && self.0.try_wait().is_ok_and(|status| status.is_none()) {
            signal(self.0.id(), "TERM");
            std::thread::sleep(Duration::from_millis(100));
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An empty folder in which the binary runs with no display.
pub struct Sandbox {
    binary: PathBuf,
    folder: TempDir,
    state: TempDir,
}

impl Sandbox {
    /// A new folder for runs of `binary`.
    pub fn new(binary: impl Into<PathBuf>) -> Self {
        Self { binary: binary.into(), folder: TempDir::new().unwrap(), state: TempDir::new().unwrap() }
    }

    /// Where a file of this name is.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The state folder of its runs, which stands in for the user's own.
    pub fn state_folder(&self) -> &Path {
        self.state.path()
    }

    /// Creates a file, and the folders on the way to it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// The bytes of a file.
    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The text of a file.
    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// A JSON file, such as a report.
    #[track_caller]
    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// The command, for a test that needs more control than [`run`](Self::run) gives.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .args(args)
            .current_dir(self.folder.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        // With no sound player to be found, the tests are silent.
        command.env("PATH", self.folder.path());
        // Nor do they meet the user's unsaved work, gamepad or choice of colours.
        command.env("LOCOBAS_STATE_DIR", self.state_folder()).env("LOCOBAS_GAMEPAD", self.path("gamepad"));
        command.env_remove("NO_COLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the binary to its end, with nothing on standard input.
    pub fn run(&self, args: &[&str]) -> Run {
        self.command(args).output().unwrap().into()
    }

    /// Runs the binary to its end, with a little text on standard input.
    pub fn run_with_input(&self, args: &[&str], input: &str) -> Run {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        // A run may end without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// Saves a listing as `program.bas` and runs it headless, with further options.
    pub fn run_listing(&self, listing: &str, options: &[&str]) -> Run {
        self.write("program.bas", listing).run(&[&["run", "program.bas", "--headless"], options].concat())
    }
}

/// A finished process.
#[derive(Debug)]
pub struct Run {
    /// The exit code, if no signal killed it.
    pub code: Option<i32>,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Asserts that standard output holds this text.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} on stdout: {self:#?}");
        self
    }

    /// Asserts that standard error holds this text.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} on stderr: {self:#?}");
        self
    }

    /// Standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// A picture's pixels as `0xRRGGBB`, row by row.
#[derive(PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// All the rows.
    pub pixels: Vec<u32>,
}

impl Image {
    /// Decodes a colour PNG.
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let pixels =
            samples.chunks(frame.color_type.samples()).map(|p| u32::from_be_bytes([0, p[0], p[1], p[2]]));
        Self { width: frame.width as usize, pixels: pixels.collect() }
    }

    /// Rows of pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The colour so far from the left and from the top.
    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }
}

//! Sound on the host: the chip's register writes become samples, for a speaker or a WAV file.
//!
//! Audio follows the machine's clock and never drives it.

#[cfg(any(feature = "alsa", target_os = "macos", target_os = "windows"))]
#[path = "output_device.rs"]
mod output;
#[cfg(not(any(feature = "alsa", target_os = "macos", target_os = "windows")))]
#[path = "output_pipe.rs"]
mod output;
mod speaker;
mod stream;

pub(crate) use speaker::Speaker;

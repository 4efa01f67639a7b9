//! The host's loudspeaker, opened at the first sound.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use locobas_machine::Micros;
use locobas_machine::sound::RegisterWrite;
use locobas_workbench::synth;

use super::output;
use super::stream::{Feed, Stream};

/// The longest wait for the last of the sound to be played.
const FAREWELL: Duration = Duration::from_millis(400);

/// Plays the machine's sound as it happens. With no sound device, it does nothing.
#[derive(Default)]
pub(crate) struct Speaker {
    feed: Arc<Mutex<Feed>>,
    /// Once the audio thread has started: a channel that closes when it ends.
    thread_end: Option<mpsc::Receiver<()>>,
}

impl Speaker {
    /// Takes the chip's writes up to `now`. Call it about once a frame, even with none. It never waits.
    pub(crate) fn play(&mut self, writes: &[RegisterWrite], now: Micros) {
        let starts = self.thread_end.is_none() && writes.iter().any(synth::is_audible);
        let mut feed = Feed::lock(&self.feed);
        if starts {
            feed.forget_history();
        }
        feed.push(writes, now);
        drop(feed);
        if starts {
            let (alive, thread_end) = mpsc::channel();
            let stream = Stream::new(Arc::clone(&self.feed));
            // A thread that cannot start is one more way of having no sound.
            let _ = thread::Builder::new().name("audio".into()).spawn(move || {
                output::play(stream);
                drop(alive);
            });
            self.thread_end = Some(thread_end);
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        Feed::lock(&self.feed).closed = true;
        if let Some(thread_end) = &self.thread_end {
            let _ = thread_end.recv_timeout(FAREWELL);
        }
    }
}

//! The host's loudspeaker, opened at the first sound.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use locobas_machine::Micros;
use locobas_machine::sound::RegisterWrite;
use locobas_workbench::synth;

use super::output;
use super::stream::SharedPlayback;

/// The longest wait, at the end of a run, for the last of the sound to be played.
const CLOSING_TIME: Duration = Duration::from_millis(400);

/// Plays the machine's sound as it happens.
#[derive(Default)]
pub(crate) struct Speaker {
    playback: SharedPlayback,
    /// Once the audio thread has started, this brings its one failure, and closes when the thread ends.
    failure: Option<mpsc::Receiver<anyhow::Error>>,
}

impl Speaker {
    /// Takes the chip's writes up to `now`. Call it about once a frame, even with none. It never waits.
    pub(crate) fn play(&mut self, writes: &[RegisterWrite], now: Micros) {
        let starts = self.failure.is_none() && writes.iter().any(synth::is_audible);
        let mut playback = self.playback.lock();
        if starts {
            playback.forget_history();
        }
        playback.push(writes, now);
        drop(playback);
        if starts {
            self.start();
        }
    }

    /// Says why there is no sound, once only.
    pub(crate) fn take_failure(&mut self) -> Option<anyhow::Error> {
        self.failure.as_ref()?.try_recv().ok()
    }

    fn start(&mut self) {
        let (sender, failure) = mpsc::channel();
        let (playback, thread_sender) = (self.playback.clone(), sender.clone());
        let play = move || output::play(playback).map_err(|failure| thread_sender.send(failure));
        if let Err(failure) = thread::Builder::new().name("audio".into()).spawn(play) {
            let _ = sender.send(failure.into());
        }
        self.failure = Some(failure);
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.playback.lock().close();
        if let Some(failure) = &self.failure {
            let _ = failure.recv_timeout(CLOSING_TIME);
        }
    }
}

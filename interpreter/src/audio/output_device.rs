//! Sound through the system's own audio interface.

use anyhow::Context;
use rodio::{DeviceSinkBuilder, Player};

use super::stream::{SharedPlayback, Stream};

/// Plays to the end, or fails at once if there is no device.
pub(super) fn play(playback: SharedPlayback) -> anyhow::Result<()> {
    let mut sink = DeviceSinkBuilder::open_default_sink().context("no audio device can be opened")?;
    sink.log_on_drop(false);
    let player = Player::connect_new(sink.mixer());
    player.append(Stream::new(playback));
    player.sleep_until_end();
    Ok(())
}

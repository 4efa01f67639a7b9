//! Sound through the system's own audio interface.

use rodio::{DeviceSinkBuilder, Player, Source};

/// Plays the source to its end, or returns at once if there is no device.
pub(super) fn play(source: impl Source + Send + 'static) {
    let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() else { return };
    sink.log_on_drop(false);
    let player = Player::connect_new(sink.mixer());
    player.append(source);
    player.sleep_until_end();
}

use locobas_seeded::seeded;
use proptest::prelude::*;

use super::*;

const SECOND: Micros = 1_000_000;

fn note(status: u8, period: u16, duration: i16) -> Note {
    Note { status, period, duration, ..Note::default() }
}

fn playing(notes: &[Note]) -> Sound {
    let mut sound = Sound::default();
    notes.iter().for_each(|&note| assert!(sound.queue(0, note)));
    sound
}

/// Plays to the end, and gives each change as its step, channel, period and volume.
fn heard(mut sound: Sound) -> Vec<(Micros, char, u16, u8)> {
    sound.advance(100 * SECOND);
    sound.changes().iter().map(|c| (c.at / STEP, c.channel.letter(), c.period, c.volume)).collect()
}

#[test]
fn a_channel_plays_one_note_and_queues_four() {
    let mut sound = playing(&[note(1, 200, 100); 5]);
    assert_eq!(sound.check(0, Channel::A), 128);
    assert!(!sound.queue(0, note(3, 200, 100)));
    assert_eq!(sound.check(0, Channel::B), 4);
    assert_eq!(sound.next_attention(), Some(100 * STEP));
    assert!(sound.queue(100 * STEP, note(1, 200, 100)));
}

#[test]
fn a_rendezvous_waits_for_every_partner() {
    let sound = playing(&[note(4, 50, 30), note(49, 100, 20), note(42, 200, 10), note(28, 300, 20)]);
    let starts = [(0, 'C', 50, 12), (30, 'B', 200, 12), (30, 'A', 100, 12), (30, 'C', 300, 12)];
    assert_eq!(heard(sound)[..4], starts);
}

#[test]
fn a_released_note_still_keeps_its_rendezvous() {
    let mut sound = playing(&[note(1 + 16 + 64, 100, 20)]);
    assert_eq!(sound.check(0, Channel::A), 67);
    sound.release(0, 1);
    assert_eq!(sound.check(0, Channel::A), 19);
    assert_eq!(sound.next_attention(), None);
}

#[test]
fn an_event_fires_once_when_room_appears() {
    let mut sound = playing(&[note(2, 200, 10); 5]);
    sound.arm(0, Channel::B);
    assert_eq!(sound.take_fired().count(), 0);
    sound.advance(SECOND);
    assert_eq!(sound.take_fired().collect::<Vec<_>>(), [Channel::B]);
    assert!(!sound.is_armed());
}

#[test]
fn holding_silences_a_note_and_keeps_its_place() {
    let mut sound = playing(&[note(1, 200, 30)]);
    sound.hold(10 * STEP);
    sound.resume(50 * STEP);
    assert_eq!(heard(sound), [(0, 'A', 200, 12), (10, 'A', 0, 0), (50, 'A', 200, 12), (70, 'A', 0, 0)]);
}

#[test]
fn envelopes_change_first_and_then_pause() {
    let mut sound = Sound::default();
    sound.define_volume_envelope(0, 1, &[VolumeSection::Steps { count: 1, size: 3, pause: 8 }]);
    sound.define_tone_envelope(0, 1, false, &[ToneSection::Steps { count: 2, size: -30, pause: 4 }]);
    assert!(sound.queue(0, Note { volume_envelope: 1, tone_envelope: 1, ..note(1, 50, -2) }));
    assert_eq!(heard(sound), [(0, 'A', 20, 15), (4, 'A', 4086, 15), (8, 'A', 4086, 2), (16, 'A', 0, 0)]);
}

#[test]
fn a_final_hardware_section_lasts_256_steps() {
    let mut sound = Sound::default();
    sound.define_volume_envelope(0, 1, &[VolumeSection::Hardware { shape: 8, period: 1000 }]);
    assert!(sound.queue(0, Note { volume_envelope: 1, ..note(1, 50, i16::MIN) }));
    assert!(sound.take_writes().contains(&RegisterWrite { at: 0, register: 13, value: 8 }));
    assert_eq!(heard(sound), [(0, 'A', 50, 16), (256, 'A', 0, 0)]);
}

#[test]
fn years_of_vibrato_pass_at_once_in_bounded_memory() {
    let mut sound = Sound::default();
    sound.define_volume_envelope(0, 1, &[VolumeSection::Steps { count: 127, size: 1, pause: 0 }; 5]);
    sound.define_tone_envelope(0, 1, true, &[ToneSection::Steps { count: 7, size: 3, pause: 1 }]);
    assert!(sound.queue(0, Note { volume_envelope: 1, tone_envelope: 1, ..note(7, 50, i16::MIN) }));
    let end = 32_768 * 5 * 127 * 256 * STEP;
    assert_eq!(sound.check(end - 1, Channel::C), 132);
    assert_eq!(sound.check(end, Channel::C), 4);
    assert_eq!(sound.changes().len(), 10_000);
    assert!(sound.take_writes().len() < 70_000);
}

fn volume_section() -> impl Strategy<Value = VolumeSection> {
    prop_oneof![
        4 => (0..4u8, any::<i8>(), 1..3u8).prop_map(|(count, size, pause)| VolumeSection::Steps { count, size, pause }),
        1 => Just(VolumeSection::Hardware { shape: 10, period: 5 }),
    ]
}

fn tone_section() -> impl Strategy<Value = ToneSection> {
    prop_oneof![
        4 => (0..4u8, any::<i8>(), 1..3u8).prop_map(|(count, size, pause)| ToneSection::Steps { count, size, pause }),
        1 => Just(ToneSection::Absolute { period: 99, pause: 1 }),
    ]
}

fn assert_skipping_matches_stepping(volume: &[VolumeSection], tone: &[ToneSection], end: Micros) {
    let mut stepped = Sound::default();
    stepped.define_volume_envelope(0, 1, volume);
    stepped.define_tone_envelope(0, 1, true, tone);
    let long = Note { volume_envelope: 1, tone_envelope: 1, ..note(7, 50, -30_000) };
    assert!(stepped.queue(0, long));
    let mut skipped = stepped.clone();
    skipped.advance(end);
    (0..end).step_by(STEP as usize).chain([end]).for_each(|now| stepped.advance(now));
    assert_eq!(skipped.changes(), stepped.changes());
    assert_eq!(skipped.queues, stepped.queues);
}

#[test]
fn a_skipped_tone_envelope_stops_where_its_note_is_heard_again() {
    let volume = [
        VolumeSection::Steps { count: 0, size: -16, pause: 1 },
        VolumeSection::Hardware { shape: 10, period: 5 },
    ];
    assert_skipping_matches_stepping(
        &volume,
        &[ToneSection::Steps { count: 0, size: -1, pause: 1 }],
        400_000_003,
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn skipping_ends_where_stepping_does(
        volume in prop::collection::vec(volume_section(), 1..4),
        tone in prop::collection::vec(tone_section(), 1..4),
        end in 400 * SECOND..600 * SECOND,
    ) {
        assert_skipping_matches_stepping(&volume, &tone, end);
    }

    #[test]
    fn attention_is_never_late(volume in prop::collection::vec(volume_section(), 0..5), duration in -50..500i16) {
        let mut sound = Sound::default();
        sound.define_volume_envelope(0, 1, &volume);
        let first = Note { volume_envelope: 1, ..note(1, 50, duration) };
        prop_assert!(sound.queue(0, first));
        while let Some(time) = sound.next_attention() {
            prop_assert_eq!(sound.check(time - 1, Channel::A), 132);
            sound.advance(time);
        }
    }
}

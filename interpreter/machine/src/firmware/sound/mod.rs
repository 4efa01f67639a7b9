//! The firmware's sound manager: three queues of notes, played a hundredth of a second at a time.
//!
//! Nothing happens between calls. Every operation takes the time and first catches up with it.
//! What comes out is writes to the sound chip's registers; making samples of them is the host's job.

mod channel;
#[cfg(test)]
mod tests;
mod tone;
mod volume;
mod work_area;

pub use crate::hardware::sound_chip::Change;
pub use crate::hardware::sound_chip::RegisterWrite;
pub use channel::{Channel, Note};
pub use tone::ToneSection;
pub use volume::VolumeSection;
pub(crate) use work_area::{ENVELOPE_BYTES, MIRRORS, TONE_ENVELOPES, VOLUME_ENVELOPES};
#[doc(hidden)]
pub use work_area::{tone_block, volume_block};

use crate::firmware::cost;
use crate::hardware::sound_chip::Chip;
use crate::{Micros, TICK};
use channel::{HOLD, Queue, Status};
use tone::ToneEnvelope;

/// The unit of durations and pauses: three interrupts.
const STEP: Micros = 3 * TICK;
/// Envelopes are numbered 1 to 15; number 0 is never defined.
const ENVELOPES: usize = 16;
/// The most sections that an envelope has.
pub const SECTIONS: usize = 5;
/// After so many envelope steps in one catch-up with nothing to report, whole repeats are skipped.
const UNREPORTED_STEPS: u32 = 10_000;
const FLUSH: u8 = 0x80;

/// The sound manager and the chip that it drives.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Sound {
    queues: [Queue; 3],
    volume_envelopes: [Vec<VolumeSection>; ENVELOPES],
    tone_envelopes: [ToneEnvelope; ENVELOPES],
    chip: Chip,
    /// Between `hold` and `resume`, when time stands still for the notes being played.
    held: bool,
    next_step: Micros,
    /// The channels whose ON SQ event has fired, as bits.
    fired: u8,
    /// The event blocks of the channels that machine code has armed. The other channels' events are BASIC's.
    event_blocks: [Option<u16>; 3],
    /// What playing has cost the processor since that was last asked.
    work: Micros,
}

impl Sound {
    /// The longest catch-up for which [`take_writes`](Self::take_writes) is sure to be complete.
    pub const LONGEST_RECORDING: Micros = 30_000_000;

    /// Plays on until `now`.
    pub fn advance(&mut self, now: Micros) {
        let mut unreported = 0;
        while self.next_step <= now {
            let Some(soonest) = self.playing().map(|channel| self.queues[channel].steps_to_change()).min()
            else {
                break;
            };
            let available = (now - self.next_step) / STEP + 1;
            let steps = soonest.min(available);
            self.next_step += steps * STEP;
            self.chip.set_time(self.next_step - STEP);
            let reported = self.chip.changes().len();
            let hurry = unreported > UNREPORTED_STEPS || self.chip.is_unobserved();
            self.step(steps, if hurry { available - steps } else { 0 });
            unreported = if self.chip.changes().len() == reported { unreported.saturating_add(1) } else { 0 };
        }
        self.chip.set_time(now);
    }

    /// Plays on until `now`, and gives the time that playing has taken from the program since the last call.
    pub fn take_work(&mut self, now: Micros) -> Micros {
        self.advance(now);
        std::mem::take(&mut self.work)
    }

    /// A time no later than the next end of a note, or `None` if nothing is playing.
    ///
    /// Only such an end makes room in a queue or fires an event, so a caller that waits for either
    /// can sleep until then, and ask again if it was early.
    pub fn next_attention(&self) -> Option<Micros> {
        let steps =
            self.playing().map(|channel| self.queues[channel].least_steps_left(&self.volume_envelopes));
        Some(self.next_step + (steps.min()? - 1) * STEP)
    }

    /// SOUND. Gives `false`, and queues nothing, if one of the note's channels has no room.
    #[must_use]
    pub fn queue(&mut self, now: Micros, note: Note) -> bool {
        self.resume(now);
        for channel in channels(note.status) {
            if note.status & FLUSH != 0 {
                self.work += cost::FLUSH_CHANNEL;
                self.flush(channel);
            }
            self.queues[channel].armed = false;
        }
        if channels(note.status).any(|channel| self.queues[channel].room() == 0) {
            return false;
        }
        // A note sent to several channels is a rendezvous between them.
        let conditions = (note.status >> 3 | note.status & 7) & 0x0F;
        for channel in channels(note.status) {
            self.work += cost::QUEUE_NOTE;
            self.queues[channel].push(conditions & !(1 << channel), note);
            if self.queues[channel].status == Status::Idle {
                self.start_next(channel);
            }
        }
        true
    }

    /// RELEASE: frees the held notes at the head of the channels whose bits are set.
    pub fn release(&mut self, now: Micros, channel_bits: u8) {
        self.resume(now);
        for channel in channels(channel_bits) {
            if self.queues[channel].status == Status::Held {
                self.start_next(channel);
            }
        }
    }

    /// SQ: the free places and the state of a channel. Disarms its event.
    pub fn check(&mut self, now: Micros, channel: Channel) -> u8 {
        self.advance(now);
        let queue = &mut self.queues[channel as usize];
        queue.armed = false;
        queue.report()
    }

    /// ON SQ: fires the channel's event once, as soon as its queue has room.
    pub fn arm(&mut self, now: Micros, channel: Channel) {
        self.arm_with(now, channel, None);
    }

    /// Arms a channel with the event block at an address, or else for BASIC.
    pub(crate) fn arm_with(&mut self, now: Micros, channel: Channel, block: Option<u16>) {
        self.advance(now);
        self.event_blocks[channel as usize] = block;
        let queue = &mut self.queues[channel as usize];
        queue.armed = queue.room() == 0;
        if !queue.armed {
            self.fired |= 1 << channel as u8;
        }
    }

    /// Whether any channel has an event that has yet to fire or to be taken.
    pub fn is_armed(&self) -> bool {
        self.fired != 0 || self.queues.iter().any(|queue| queue.armed)
    }

    /// The channels whose events have fired since the last call.
    pub fn take_fired(&mut self) -> impl Iterator<Item = Channel> + use<> {
        let fired = self.fired & !self.channels_with_blocks();
        self.fired ^= fired;
        channels(fired).map(|channel| Channel::ALL[channel])
    }

    /// Whether machine code has armed a channel whose event has yet to fire or to be taken.
    pub(crate) fn has_armed_blocks(&self) -> bool {
        channels(self.channels_with_blocks())
            .any(|channel| self.queues[channel].armed || self.fired >> channel & 1 == 1)
    }

    /// The event blocks that have become due by `now`.
    pub(crate) fn take_due_blocks(&mut self, now: Micros) -> impl Iterator<Item = u16> + use<> {
        if self.has_armed_blocks() {
            self.advance(now);
        }
        let (due, blocks) = (self.fired & self.channels_with_blocks(), self.event_blocks);
        self.fired ^= due;
        channels(due).filter_map(move |channel| blocks[channel])
    }

    fn channels_with_blocks(&self) -> u8 {
        self.event_blocks.iter().rfold(0, |bits, block| bits << 1 | u8::from(block.is_some()))
    }

    /// Whether any channel is making a sound at `now`.
    pub(crate) fn is_playing(&mut self, now: Micros) -> bool {
        self.advance(now);
        self.playing().next().is_some()
    }

    /// ENV, for a `number` from 1 to 15. A note that is playing follows the new definition.
    pub fn define_volume_envelope(&mut self, now: Micros, number: u8, sections: &[VolumeSection]) {
        self.advance(now);
        if let 1..ENVELOPES = usize::from(number) {
            self.volume_envelopes[usize::from(number)] = sections.iter().copied().take(SECTIONS).collect();
        }
    }

    /// ENT, for a `number` from 1 to 15.
    pub fn define_tone_envelope(&mut self, now: Micros, number: u8, repeats: bool, sections: &[ToneSection]) {
        self.advance(now);
        if let 1..ENVELOPES = usize::from(number) {
            let sections = sections.iter().copied().take(SECTIONS).collect();
            self.tone_envelopes[usize::from(number)] = ToneEnvelope { sections, repeats };
        }
    }

    /// CHR$(7).
    pub fn bell(&mut self, now: Micros) {
        let queued = self.queue(now, Note { status: FLUSH | 7, period: 90, volume: 11, ..Note::default() });
        debug_assert!(queued, "a flush makes room");
    }

    /// SOUND RESET: silence, empty queues and no events. The envelopes stay defined.
    pub fn reset(&mut self, now: Micros) {
        self.advance(now);
        (self.held, self.fired) = (false, 0);
        (0..3).for_each(|channel| self.flush(channel));
    }

    /// SOUND HOLD, as at a break: silences the notes being played, and keeps their place.
    pub fn hold(&mut self, now: Micros) {
        self.advance(now);
        for channel in self.playing() {
            self.chip.set_volume(channel, 0);
            self.held = true;
        }
    }

    /// SOUND CONTINUE. Queueing and releasing also do this.
    pub fn resume(&mut self, now: Micros) {
        self.advance(now);
        if std::mem::take(&mut self.held) {
            self.restart_timer();
            for channel in self.playing() {
                self.queues[channel].restore_volume(channel, &mut self.chip);
            }
        }
    }

    /// The notes stand still for an interrupt that the firmware never had.
    pub(crate) fn lose_tick(&mut self) {
        self.next_step += TICK;
    }

    /// The writes to the chip since the last call, oldest first.
    ///
    /// If too many have piled up, they are replaced by writes that set the chip's present state.
    pub fn take_writes(&mut self) -> Vec<RegisterWrite> {
        self.chip.take_writes()
    }

    /// Makes the next [writes](Self::take_writes) set the chip's whole state, for a listener that has only just come.
    #[doc(hidden)]
    pub fn repeat_registers(&mut self) {
        self.chip.repeat_registers();
    }

    /// The first 10,000 changes in what the channels play.
    pub fn changes(&self) -> &[Change] {
        self.chip.changes()
    }

    pub(crate) fn chip(&self) -> &Chip {
        &self.chip
    }

    /// The chip, once the notes have played until `now`.
    pub(crate) fn chip_at(&mut self, now: Micros) -> &mut Chip {
        self.advance(now);
        &mut self.chip
    }

    fn playing(&self) -> impl Iterator<Item = usize> + use<> {
        let bit = |channel: usize| u8::from(self.queues[channel].is_playing()) << channel;
        channels(if self.held { 0 } else { bit(0) | bit(1) | bit(2) })
    }

    /// Lets `steps` pass, with a change in the last at most. Envelopes may skip up to `spare` more.
    fn step(&mut self, steps: u64, spare: u64) {
        self.playing().for_each(|channel| self.queues[channel].count_down(steps));
        let were_playing = self.playing();
        let envelopes: Micros = self.playing().map(|channel| self.queues[channel].work_due()).sum();
        self.work += steps * (cost::SOUND_TICK + cost::SOUND_CHANNEL * self.playing().count() as Micros);
        self.work += if envelopes > 0 { cost::SOUND_EVENT + envelopes } else { 0 };
        for channel in self.playing() {
            let queue = &mut self.queues[channel];
            queue.step(channel, &self.volume_envelopes, &self.tone_envelopes, &mut self.chip, spare);
            if queue.status == Status::Idle {
                self.start_next(channel);
            }
        }
        for channel in were_playing.filter(|&channel| !self.queues[channel].is_playing()) {
            self.chip.mix(channel, false, false);
        }
    }

    /// Plays the note at the head of a queue, unless it is held or its partners are not ready.
    fn start_next(&mut self, channel: usize) {
        let Some(conditions) = self.queues[channel].take_condition() else { return };
        let awaits_us = |partner: usize| self.queues[partner].awaits(channel);
        if conditions == HOLD {
            self.queues[channel].status = Status::Held;
        } else if channels(conditions).all(awaits_us) {
            channels(conditions).rev().chain([channel]).for_each(|channel| self.play_head(channel));
        } else {
            self.queues[channel].status = Status::Awaiting(conditions);
        }
    }

    fn play_head(&mut self, channel: usize) {
        if self.playing().next().is_none() {
            self.restart_timer();
        }
        self.work += cost::START_NOTE;
        let queue = &mut self.queues[channel];
        queue.play_head(channel, &self.volume_envelopes, &self.tone_envelopes, &mut self.chip);
        if std::mem::take(&mut queue.armed) {
            self.fired |= 1 << channel;
        }
    }

    fn restart_timer(&mut self) {
        self.next_step = self.chip.time() / TICK * TICK + STEP;
    }

    fn flush(&mut self, channel: usize) {
        self.queues[channel] = Queue::default();
        self.chip.mix(channel, false, false);
    }
}

/// The channel numbers named by the low three bits.
fn channels(bits: u8) -> impl DoubleEndedIterator<Item = usize> {
    (0..3).filter(move |channel| bits >> channel & 1 != 0)
}

/// An envelope's pause in steps: 0 stands for 256.
fn pause_steps(pause: u8) -> u64 {
    u64::from(pause.wrapping_sub(1)) + 1
}

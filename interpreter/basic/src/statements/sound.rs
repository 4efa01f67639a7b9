//! SOUND and its envelopes.

use locobas_machine::sound::{Channel, Note, SECTIONS, ToneSection, VolumeSection, tone_block, volume_block};

use crate::Interpreter;
use crate::basic_error::BasicError;
use crate::basic_error::Fallible;
use crate::builtin::Argument;
use crate::builtin::Arguments;
use crate::error::ErrorCode;
use crate::memory::{address, within};
use crate::run::Flow;
use crate::run::patches::*;
use crate::run::{LONGEST_SLEEP, Waiting};

pub(crate) fn channel(bit: i16) -> Fallible<Channel> {
    Channel::from_bit(bit)
        .ok_or_else(|| BasicError::new(ErrorCode::ImproperArgument, "the channels are 1, 2 and 4"))
}

/// With no room in the queue the statement is tried again, which lets timers and ESC in.
pub(super) fn sound(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let usual = Note::default();
    let note = Note {
        status: arguments.byte(0),
        period: arguments.word(1),
        duration: arguments.optional(2).map_or(usual.duration, |duration| duration as i16),
        volume: arguments.optional_byte(3).unwrap_or(usual.volume),
        volume_envelope: arguments.byte(4),
        tone_envelope: arguments.byte(5),
        noise: arguments.byte(6),
    };
    let now = basic.now();
    basic.request_poll();
    let ([period_low, period_high], [duration_low, duration_high]) =
        (note.period.to_le_bytes(), note.duration.to_le_bytes());
    let Note { status, volume_envelope, tone_envelope, noise, volume, .. } = note;
    let block = [
        status,
        volume_envelope,
        tone_envelope,
        period_low,
        period_high,
        noise,
        volume,
        duration_low,
        duration_high,
    ];
    let patched = basic.ask_patch_with_block(SOUND_QUEUE, Inputs::none(), &block).map(|it| it.carry());
    if patched.unwrap_or_else(|| basic.machine.sound.queue(now, note)) {
        return Ok(Flow::Next);
    }
    let wake = [basic.machine.sound.next_attention(), basic.next_event()].into_iter().flatten().min();
    basic.follow(Flow::Goto(basic.statement_start()));
    Ok(Flow::Wait(Waiting::Until(wake.unwrap_or(now + LONGEST_SLEEP).max(now + 1))))
}

pub(super) fn release(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let (now, channels) = (basic.now(), arguments.byte(0));
    basic.firmware(SOUND_RELEASE, Inputs::a(channels), |machine| machine.sound.release(now, channels));
    basic.request_poll();
    Ok(Flow::Next)
}

/// Reads the sections after an envelope's number. One that began with `=` has no first value.
fn sections<T>(
    arguments: &Arguments,
    read: impl Fn(Option<f64>, f64, f64) -> Fallible<T>,
) -> Fallible<Vec<T>> {
    let malformed = || BasicError::new(ErrorCode::SyntaxError, "an envelope has up to five whole sections");
    let section = |values: &[Argument]| match *values {
        [Argument::Number(a), Argument::Number(b), Argument::Number(c)] => read(Some(a), b, c),
        [Argument::Absent, Argument::Number(b), Argument::Number(c)] => read(None, b, c),
        _ => Err(malformed()),
    };
    let sections = arguments.0[1..].chunks(3).map(section).collect::<Fallible<Vec<T>>>()?;
    if sections.len() > SECTIONS { Err(malformed()) } else { Ok(sections) }
}

fn byte(value: f64, most: i16) -> Fallible<u8> {
    Ok(within(value, 0, most)? as u8)
}

fn step_size(value: f64) -> Fallible<i8> {
    Ok(within(value, -128, 127)? as i8)
}

pub(super) fn env(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let sections = sections(arguments, |count, second, third| {
        Ok(match count {
            Some(count) => VolumeSection::Steps {
                count: byte(count, 127)?,
                size: step_size(second)?,
                pause: byte(third, 255)?,
            },
            None => VolumeSection::Hardware { shape: byte(second, 15)?, period: address(third)? },
        })
    })?;
    let (now, number) = (basic.now(), arguments.byte(0));
    basic.firmware_with_block(SOUND_AMPL_ENVELOPE, Inputs::a(number), &volume_block(&sections), |machine| {
        machine.sound.define_volume_envelope(now, number, &sections)
    });
    Ok(Flow::Next)
}

/// A negative number makes the envelope repeat.
pub(super) fn ent(basic: &mut Interpreter, arguments: &Arguments) -> Fallible<Flow> {
    let number = within(arguments.number(0).abs(), 1, 15)? as u8;
    let sections = sections(arguments, |count, second, third| {
        Ok(match count {
            Some(count) => ToneSection::Steps {
                count: byte(count, 239)?,
                size: step_size(second)?,
                pause: byte(third, 255)?,
            },
            None => {
                ToneSection::Absolute { period: within(second, 0, 4095)? as u16, pause: byte(third, 255)? }
            }
        })
    })?;
    let (now, repeats) = (basic.now(), arguments.integer(0) < 0);
    let block = tone_block(repeats, &sections);
    basic.firmware_with_block(SOUND_TONE_ENVELOPE, Inputs::a(number), &block, |machine| {
        machine.sound.define_tone_envelope(now, number, repeats, &sections)
    });
    Ok(Flow::Next)
}

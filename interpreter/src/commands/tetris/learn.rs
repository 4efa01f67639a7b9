//! `locobas tetris train --method net`: a network's file, and beside it the checkpoint of its run.

use std::path::Path;

use anyhow::Context;
use locobas_native_ai::tetris::{Course, Learning};

use super::checkpoint::keep_aside;
use super::plot::{Line, plot};
use super::{Hardware, note_interruption};
use crate::atomic_file::{self, cannot_write};
use crate::evaluators::read_network;
use crate::host::signals;
use crate::progress::Progress;
use crate::{evaluators, output};

pub(super) fn execute(course: Course, out: &Path, hardware: &Hardware) -> anyhow::Result<()> {
    let checkpoint = out.with_added_extension("checkpoint");
    let save = |learning: &Learning| {
        let write =
            |path, bytes: Vec<u8>| atomic_file::write(path, &bytes).with_context(|| cannot_write(path));
        // The network can be made again from the checkpoint, so a kill between the two loses nothing.
        write(&checkpoint, learning.to_bytes())?;
        write(out, learning.network().to_bytes())
    };
    // A file that cannot be written is reported before any work is done.
    atomic_file::AtomicFile::create(out).with_context(|| cannot_write(out))?;
    let mut learning = resume(course, out, &checkpoint)?;
    save(&learning)?;

    for number in learning.curve().len() + 1..=course.generations.get() {
        let mut progress = Progress::new();
        let played = learning.advance(hardware.engine(), hardware.threads(), &mut |share| {
            progress.show(|| format!("Generation {number} of {}", course.generations), Some(share));
            !signals::interrupted()
        });
        drop(progress);
        let Some(lines) = played else { break };
        save(&learning)?;
        output::eprint(format_args!("generation {number:>3}: about {lines:>7.0} lines a game"));
    }
    note_interruption(learning.curve().len());

    output::print("Lines a game on 10x10, as roughly estimated after each generation");
    output::print(plot(&[Line { mark: '*', values: learning.curve().to_vec() }]));
    output::print(format_args!("\nThe network is saved in {}", output::escape(&out.to_string_lossy())));
    Ok(())
}

/// Carries on from the checkpoint if it is of this run. Files of anything else are kept under other names.
fn resume(course: Course, out: &Path, checkpoint: &Path) -> anyhow::Result<Learning> {
    let stored = evaluators::read_bytes(checkpoint).ok().and_then(|bytes| Learning::from_bytes(&bytes).ok());
    let resumed = stored.and_then(|stored| stored.resumed_as(course));
    if resumed.is_none() || read_network(out).is_err() {
        keep_aside(out)?;
    }
    let Some(learning) = resumed else {
        keep_aside(checkpoint)?;
        return Ok(Learning::new(course));
    };
    output::note(format_args!(
        "{} holds {} generations of this run",
        checkpoint.display(),
        learning.curve().len()
    ));
    Ok(learning)
}

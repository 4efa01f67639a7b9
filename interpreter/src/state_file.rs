//! Saved states on the desktop, which also remember the folder or image in each drive.

use std::path::Path;

use locobas_basic::Interpreter;
use locobas_workbench::capture::state::{DiscNote, State};
use locobas_workbench::drives::{Drive, Drives};

/// The bytes of a state file.
pub(crate) fn encode(interpreter: &mut Interpreter, drives: &Drives) -> anyhow::Result<Vec<u8>> {
    let mut state = State::of(interpreter);
    state.discs = [Drive::A, Drive::B].map(|drive| {
        let label = drives.label(drive)?;
        Some(DiscNote { proof: proof(Path::new(&label))?, label })
    });
    state.to_bytes()
}

/// The disc that was in a drive, if it is still there and the state was saved on this computer.
pub(crate) fn disc(state: &State, drive: Drive) -> Option<&Path> {
    let note = state.discs[drive as usize].as_ref()?;
    let path = Path::new(&note.label);
    (proof(path).as_ref() == Some(&note.proof)).then_some(path)
}

/// Names each disc that cannot be put back, and the option that would choose one.
pub(crate) fn warnings(state: &State) -> impl Iterator<Item = String> {
    [(Drive::A, "--disc"), (Drive::B, "--disc-b")].into_iter().filter_map(|(drive, option)| {
        let note = state.discs[drive as usize].as_ref().filter(|_| disc(state, drive).is_none())?;
        Some(format!(
            "warning: the state had {} in drive {drive:?}, which has gone or is on another computer; {option} chooses a disc",
            note.label
        ))
    })
}

/// When the disc's folder was made, and its number in the file system. Nobody on another computer can know these.
/// An image is replaced whenever it changes, so its folder stands for it.
fn proof(disc: &Path) -> Option<String> {
    let folder = if disc.is_file() { disc.parent()? } else { disc };
    let metadata = folder.metadata().ok()?;
    let made = metadata.created().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let number = 0;
    Some(format!("{number} {}", made.unwrap_or_default().as_nanos()))
}

//! The folder in which locobas keeps the user's unsaved work, quick saves and high scores.

use std::path::PathBuf;

use anyhow::Context;

/// Returns the folder, and creates it if need be.
pub(crate) fn path() -> anyhow::Result<PathBuf> {
    let chosen = std::env::var_os("LOCOBAS_STATE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("locobas"));
    let folder = chosen.or_else(usual).context("there is no home folder; set LOCOBAS_STATE_DIR")?;
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

//! The part of `wasm-bindgen` that the site's build needs, at the version in the lock file. It also packs the module.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, folder, level] = &std::env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: locobas-bindgen MODULE.wasm FOLDER XZ-LEVEL");
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    pack(&folder.join(format!("{}_bg.wasm", bindgen.stem()?)), level.to_string_lossy().parse()?)
}

/// Writes an `.xz` file beside the module. It is a fifth smaller than gzip makes it, and Node.js cannot write one.
fn pack(module: &Path, level: u32) -> anyhow::Result<()> {
    let mut options = XzOptions::with_preset(level);
    options.check_type = CheckType::Crc32;
    // Wasm has no alignment, so the position of a byte says nothing about it.
    options.lzma_options.pb = 0;
    options.lzma_options.nice_len = 273;
    let mut writer = XzWriter::new(File::create(module.with_extension("wasm.xz"))?, options)?;
    writer.write_all(&fs::read(module)?)?;
    writer.finish()?;
    Ok(())
}

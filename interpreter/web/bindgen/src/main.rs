//! The part of `wasm-bindgen` that the site's build needs, at the version in the lock file.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: locobas-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}

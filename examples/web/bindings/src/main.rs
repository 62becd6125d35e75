//! `wasm-bindgen --target web`, with nothing to install. That program must be of the very version
//! that the module was built with, which sharing a lock file ensures.

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, directory] = &arguments[..] else {
        bail!("usage: bindings MODULE.wasm DIRECTORY")
    };
    let written = Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(false)
        .generate(directory);
    written.with_context(|| format!("cannot write bindings for {}", module.display()))
}

//! `bind MODULE NAME DIR`: what the `wasm-bindgen` command does, in the version that the module was
//! built with.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, name, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bind MODULE NAME DIR");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(&name.to_string_lossy()).web(true)?;
    bindgen.typescript(true).remove_name_section(true).generate(folder)
}

//! `bind MODULE DIR`: what the `wasm-bindgen` command does, in the version that the module was
//! built with.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bind MODULE DIR");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("gomoku").web(true)?.omit_default_module_path(false);
    bindgen.typescript(true).remove_name_section(true).generate(folder)
}

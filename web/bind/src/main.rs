//! `bind FOLDER MODULE.wasm...` writes each module, and the JavaScript that loads it, to a folder.
//!
//! wasm-bindgen's own command must match its library's version exactly. As a member of this
//! workspace, this one always does, and nobody has to install it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("usage: bind FOLDER MODULE.wasm...")?;
    for module in arguments {
        Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&folder)?;
    }
    Ok(())
}

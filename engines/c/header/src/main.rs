//! Prints `cholla.h`, from the C library's functions and the records and codes that they use.

use std::error::Error;
use std::path::Path;

use cbindgen::{Builder, Config};

const SOURCES: [&str; 4] = [
    "../../core/src/codes.rs",
    "../../core/src/records.rs",
    "../../core/src/stage.rs",
    "../src/lib.rs",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let builder = Builder::new().with_config(Config::from_file(folder.join("cbindgen.toml"))?);
    let builder = SOURCES.iter().fold(builder, |it, source| it.with_src(folder.join(source)));
    let mut header = Vec::new();
    builder.generate()?.write(&mut header);
    print!("{}", without_rust_links(&String::from_utf8(header)?));
    Ok(())
}

/// Turns a comment's link to `Placed::flags` into `ChollaPlaced.flags`.
fn without_rust_links(header: &str) -> String {
    header.replace("[`", "`Cholla").replace("`]", "`").replace("::", ".")
}

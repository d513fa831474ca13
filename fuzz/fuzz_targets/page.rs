//! Any text is refused, or unpacked as the files of a game's page.
#![no_main]

use std::sync::Arc;

use cholla::formats::PageContents;
use cholla::host::Host;
use cholla_fuzz::{host_with, open};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(contents) = PageContents::from_script(text) else { return };
    let Ok(files) = contents.unpack() else { return };
    open(&Host { storage: Arc::new(files), ..host_with([]) }, &contents.first);
});

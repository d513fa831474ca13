//! Any text is refused, or read as tries that survive writing.
#![no_main]

use cholla::formats::Tries;
use cholla_fuzz::host_with;

fn read(text: &str) -> Option<Tries> {
    let source = host_with([("tries.ron", text.as_bytes())]).load("tries.ron".as_ref());
    Tries::read(&source.ok()?).ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(tries) = read(text) else { return };
    assert_eq!(read(&tries.to_ron()), Some(tries));
});

//! Any text is refused, or read as an input script that survives being written.
#![no_main]

use cholla::Script;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(script) = text.parse::<Script>() {
        assert_eq!(script.to_string().parse(), Ok(script));
    }
});

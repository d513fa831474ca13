//! Any text in a number field is refused, or gives a number that can be typed back in.
#![no_main]

use cholla::editor::evaluate;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Larger numbers are past every limit, and have more digits than an `f64` keeps.
    if let Some(value) = evaluate(text).ok().filter(|value| value.abs() <= 10_000_000.into()) {
        assert_eq!(evaluate(&value.to_string()), Ok(value));
    }
});

//! Any text is refused, or imported as a valid level that survives each export that can be read.
#![no_main]

use cholla::formats::{Format, export};
use cholla_fuzz::{assert_reads_as, open};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(level) = open(text).map(|loaded| loaded.level) else { return };
    assert_reads_as(level.to_ron(), &level);
    for format in [Format::Json, Format::Tmx, Format::Tmj] {
        let written = export(open(text).unwrap(), format, false).unwrap().bytes;
        let written = String::from_utf8(written).unwrap();
        let again = open(&written).map(|loaded| loaded.level);
        assert_eq!(again.as_ref(), Some(&level), "in:\n{written}");
    }
});

//! Any bytes are refused, or read as a level that survives writing and `cholla fmt`.
#![no_main]

use cholla::Level;
use cholla_fuzz::{assert_reads_as, open_ron, slashes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(level) = Level::from_ron(bytes) else { return };
    assert_reads_as(level.to_ron(), &level);

    let Some(mut source) = str::from_utf8(bytes).ok().and_then(open_ron).map(|it| it.source) else {
        return;
    };
    let tidy = source.tidied("Level");
    assert_reads_as(&tidy, &level);
    assert_eq!(slashes(&tidy), slashes(bytes), "a comment was lost:\n{tidy}");
    source.text.clone_from(&tidy);
    assert_eq!(source.tidied("Level"), tidy);
});

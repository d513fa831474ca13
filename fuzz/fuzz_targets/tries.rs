//! Any text is refused, or read as tries that survive writing.
#![no_main]

use cholla::formats::{Loaded, Tries};
use cholla::{Level, Rect};

fn read(text: &str) -> Option<Tries> {
    let mut blank = Loaded { source: Default::default(), level: Level::new(Rect::default()) };
    blank.source.text = text.to_owned();
    Tries::read(&blank.source).ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(tries) = read(text) else { return };
    assert_eq!(read(&tries.to_ron()), Some(tries));
});

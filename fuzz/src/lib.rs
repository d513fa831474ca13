//! What the fuzz targets share.

use cholla::formats::{self, Loaded};
use cholla::{Level, Rect};

/// Reads a text in any format. It has no path, so no file that it names is opened. A map brings
/// its art and its mechanics.
pub fn open(text: &str) -> Option<Loaded> {
    let mut blank = Loaded { source: Default::default(), level: Level::new(Rect::default()) };
    blank.source.text = text.to_owned();
    formats::read_in_full(blank.source).ok()
}

/// Reads a text that is a RON level.
pub fn open_ron(text: &str) -> Option<Loaded> {
    let mut loaded = Loaded { source: Default::default(), level: Level::from_ron(text).ok()? };
    loaded.source.text = text.strip_prefix('\u{FEFF}').unwrap_or(text).to_owned();
    Some(loaded)
}

#[track_caller]
pub fn assert_reads_as(text: impl AsRef<[u8]>, level: &Level) {
    let shown = String::from_utf8_lossy(text.as_ref());
    assert_eq!(Level::from_ron(&text).as_ref(), Ok(level), "in:\n{shown}");
}

/// Every comment has a slash, so a text that lost one has fewer of them.
pub fn slashes(text: impl AsRef<[u8]>) -> usize {
    text.as_ref().iter().filter(|byte| **byte == b'/').count()
}

//! What the fuzz targets share.

use std::path::Path;
use std::sync::Arc;

use cholla::Level;
use cholla::formats::{self, Loaded};
use cholla::host::{Host, Jobs, Memory, SystemClock};

/// A host whose only files are these, in memory. Cholla's own lie among them.
pub fn host_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Host {
    let host = Host {
        storage: Arc::new(Memory::default()),
        data_folder: Some("/".into()),
        clock: Arc::new(SystemClock::default()),
        jobs: Jobs::Threads,
        waker: Arc::new(|| {}),
    };
    files.into_iter().for_each(|(name, bytes)| write(&host, name, bytes));
    host
}

pub fn write(host: &Host, name: &str, bytes: &[u8]) {
    host.storage.write(Path::new(name), bytes).expect("memory can be written");
}

/// Reads a file in any format. A map brings its art and its mechanics.
pub fn open(host: &Host, name: &str) -> Option<Loaded> {
    host.load(Path::new(name)).and_then(formats::read_in_full).ok()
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

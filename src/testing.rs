//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Rect;

/// The same cases on every run, so that a failure can be repeated.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0xC0_11A),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Whole numbers in a small space, so that edges and corners often meet exactly.
pub fn small_rect() -> impl Strategy<Value = Rect> {
    (-20..20, -20..20, 1..20, 1..20).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

/// The text of a level with these objects, in bounds that leave plenty of room.
#[cfg(any(feature = "solver", feature = "formats"))]
pub fn level_text(objects: &str) -> String {
    format!("Level(version: 1, bounds: (-1000, -1000, 4000, 4000), objects: [{objects}])")
}

#[cfg(any(feature = "solver", feature = "formats"))]
pub fn world(objects: &str) -> crate::World {
    crate::World::new(crate::Level::from_ron(level_text(objects)).unwrap()).unwrap()
}

#[cfg(feature = "host")]
pub use hosts::bare_host;

#[cfg(feature = "host")]
mod hosts {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::time::Duration;

    use crate::host::{Clock, Host, Jobs, Memory, Slices};

    /// It goes on by ten microseconds each time that it is read.
    #[derive(Default)]
    struct CountingClock(AtomicU64);

    impl Clock for CountingClock {
        fn now(&self) -> Duration {
            Duration::from_micros(self.0.fetch_add(10, Ordering::Relaxed))
        }

        fn date(&self) -> Duration {
            self.now()
        }
    }

    /// A host with no disk, no threads and no real time.
    pub fn bare_host() -> (Host, Arc<Slices>) {
        let slices = Arc::<Slices>::default();
        let host = Host {
            storage: Arc::new(Memory::default()),
            data_folder: Some("/data".into()),
            clock: Arc::new(CountingClock::default()),
            jobs: Jobs::Slices(Arc::clone(&slices)),
            waker: Arc::new(|| {}),
        };
        (host, slices)
    }
}

/// A PNG file whose pixels are red, green, blue and opacity.
#[cfg(feature = "formats")]
pub fn png([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Puts a runtime that runs nothing in that folder.
#[cfg(feature = "formats")]
pub fn put_runtime(host: &crate::host::Host, folder: &std::path::Path) {
    let page =
        include_str!("../web/player/page.html").replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    let file = folder.join(crate::formats::PageRuntime::FILE_NAME);
    host.storage.write_own(&file, page.as_bytes()).unwrap();
}

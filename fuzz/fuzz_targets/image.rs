//! Any bytes are refused or decoded as an image, and a map that names them imports.
#![no_main]

use std::path::Path;

use cholla::images::read_image;
use cholla_fuzz::{host_with, open};

/// In pixels. It keeps each try quick.
const ROOM: usize = 1 << 18;

/// It gives the image no size, so the import reads that from the file.
const MAP: &[u8] = b"<map width='1' height='1' tilewidth='8' tileheight='8'>\
    <imagelayer><image source='image'/></imagelayer></map>";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let host = host_with([("image", bytes), ("map", MAP)]);
    if let Ok(bitmap) = read_image(&*host.storage, Path::new("image"), ROOM) {
        let [width, height] = bitmap.size();
        assert!((1..=ROOM).contains(&(width * height)));
    }
    assert!(open(&host, "map").is_some(), "art never fails an import");
});

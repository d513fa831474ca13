//! Any bytes are refused, or read as a link that names no file and survives writing.
#![no_main]

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use cholla::formats::LevelLink;

/// A link with that data, and the right checksum.
fn link_of(deflated: &[u8]) -> String {
    let (data, mut sum) = (BASE64_URL_SAFE_NO_PAD.encode(deflated), flate2::Crc::new());
    sum.update(data.as_bytes());
    format!("cholla=1.{data}.{:08x}", sum.sum())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Hardly any text gets past the checksum, so each is also taken as a link's data, and as what
    // that inflates to.
    let text = String::from_utf8_lossy(bytes);
    let links = [
        LevelLink::read(&text),
        LevelLink::read(&link_of(bytes)),
        LevelLink::from_contents(&text),
        LevelLink::from_contents(&format!("0\n{text}")),
    ];
    for link in links.into_iter().flatten() {
        let written = link.write(Some("https://example.org/")).unwrap();
        assert_eq!(LevelLink::read(&written).as_ref(), Ok(&link));
        assert!(
            link.into_level().objects.iter().flat_map(|it| &it.logic).all(|it| it.next.is_empty())
        );
    }
});

//! Any text is refused, or read as a link that names no file and survives writing.
#![no_main]

use cholla::formats::LevelLink;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Hardly any text gets past the checksum, so each is also taken as what a link inflates to.
    let links = [
        LevelLink::read(text),
        LevelLink::from_contents(text),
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

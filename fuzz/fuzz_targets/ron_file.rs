//! Any bytes are refused, or read as one of the RON files beside a level: tuning, art, rules or best
//! scores. `cholla fmt` keeps their meaning.
#![no_main]

use std::path::Path;

use cholla::formats::Rules;
use cholla::game::Scores;
use cholla::store::{Output, Refusal};
use cholla_fuzz::{host_with, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (host, path) =
        (host_with([("file.ron", bytes), ("scores.ron", bytes)]), Path::new("file.ron"));

    let scores = || Scores::open(&host, "a.ron", "A");
    scores().offer(&host, i64::MAX).unwrap();
    assert_eq!(scores().best(), i64::MAX);

    let Ok(source) = host.load(path) else { return };
    // This reads it as whichever sort of file it is.
    if let Err(refusal @ Refusal::Altered { .. }) = Output::tidied(path, &source) {
        panic!("{refusal}");
    }
    if let Ok(rules) = Rules::read(&source) {
        write(&host, "file.ron", rules.to_ron().as_bytes());
        assert_eq!(host.load(path).and_then(|it| Rules::read(&it)), Ok(rules));
    }
});

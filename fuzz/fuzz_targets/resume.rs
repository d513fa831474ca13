//! Any text is refused, or resumed as a run that can be saved again. Each line is a saved game.
#![no_main]

use std::sync::LazyLock;

use cholla::{Buttons, Level, World};

const LEVELS: [&str; 2] = [
    include_str!("../../tests/frozen/v1/saved-level.ron"),
    include_str!("../../tests/frozen/v1/saved-endings-level.ron"),
];

static WORLDS: LazyLock<[World; 2]> = LazyLock::new(|| {
    LEVELS.map(|text| Level::from_ron(text).and_then(World::new).expect("it is frozen"))
});

/// The format's own mixing, which never changes.
fn mix(hash: u64, word: u64) -> u64 {
    let mut mixed = (hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

/// A saved game with its checksum put right. No changed state would get past that otherwise.
fn resealed(saved: &str) -> Option<String> {
    let (head, rest) = saved.split_once(", check: ")?;
    let level = head.rsplit(' ').next()?.parse().ok()?;
    let run = rest.split_once(", run: ")?.1.trim_end().strip_suffix(')')?;
    let words = run.split_whitespace().flat_map(str::bytes).map(u64::from);
    Some(format!("{head}, check: {}, run: {run})\n", words.chain([level]).fold(0, mix)))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for saved in text.lines().filter_map(resealed).chain([text.into()]) {
        for world in &*WORLDS {
            let Ok(mut run) = world.resume(&saved) else { continue };
            run.step(Buttons::RIGHT);
            let again = run.save();
            assert_eq!(world.resume(&again).map(|it| it.hash()), Ok(run.hash()));
        }
    }
});

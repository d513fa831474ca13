//! A trace with any of its words changed is still read, and all that is worked out from it holds.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{FROZEN, read, written};
use crate::frames::{Focus, FrameSource};
use crate::geometry::Fixed;
use crate::sim::World;
use crate::testing::seeded;
use crate::trace::{TakeCursor, TraceTake, exact_move, remake};

const NUMBERS: &str = "0 -0 -5 1e300 -1e300 999999999999 -9999999 1e-9 9007199254740991 NaN null";
const OTHERS: &str = r#"Slope Solid Rung Player Spawner Zone hero left rect tick \ " { ] é"#;

fn look_at(take: &TraceTake) {
    let (level, mut cursor) = (take.level(), TakeCursor::default());
    let focus = Focus { area: level.settings.bounds, ..Focus::default() };
    World::new(level).unwrap();
    assert!(cursor.chart(take, None, usize::MAX));
    for tick in take.ticks_from(0) {
        cursor.seek(take, tick.tick);
        assert_eq!(cursor.frame(&focus).unwrap().tick, tick.tick);
        let exact = exact_move(take, "hero", tick.tick);
        assert!(exact.is_none_or(|it| it.exact.size() == it.actual.size()));
    }
    remake(take, "hero", Fixed::ONE).into_iter().for_each(|it| drop(World::new(it.level).unwrap()));
}

fn change(words: &'static str) -> impl Strategy<Value = (Index, &'static str)> {
    (any::<Index>(), select(words.split(' ').collect::<Vec<_>>()))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn nothing_breaks(numbers in vec(change(NUMBERS), 0..40), others in vec(change(OTHERS), 0..6)) {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
        let mut words: Vec<_> = FROZEN.as_bytes().chunk_by(|a, b| is_in_word(a) == is_in_word(b)).collect();
        for (changes, is_number) in [(numbers, true), (others, false)] {
            let places = (0..words.len()).filter(|at| words[*at][0].is_ascii_digit() == is_number);
            let places: Vec<_> = places.collect();
            changes.iter().for_each(|(at, word)| words[*at.get(&places)] = word.as_bytes());
        }
        let trace = read(str::from_utf8(&words.concat()).unwrap());
        trace.takes().for_each(look_at);
        prop_assert!(trace.findings().iter().all(|finding| finding.says().ends_with('.')));
        let again = read(&written(&trace));
        prop_assert_eq!((again.tick_count(), again.skipped_lines()), (trace.tick_count(), 0));
    }
}

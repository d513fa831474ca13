//! Starting a level whose crates are drawn inside each other, and its first tick.

use cholla::{Buttons, Kind, Level, Object, Rect, World};
use divan::Bencher;

/// Crates that start inside each other, within 64 units or so of one spot. Their sides vary by `spread`.
fn pile(count: i32, spread: i32) -> Level {
    let floor = Rect::new(-10_000, -32, 20_000, 32);
    let mut level = Level::new(Rect { h: 2000.into(), ..floor });
    level.objects.push(Object::new(Kind::Solid, "floor", floor));
    level.objects.extend((0..count).map(|index| {
        let [w, h] = [index * 7 % 101, index * 11 % 103].map(|dice| 16 + dice % (spread + 1));
        let rect = Rect::new(index * 37 % 61, index * 23 % 67, w, h);
        Object::new(Kind::Crate, format!("crate-{index}"), rect)
    }));
    level
}

#[expect(clippy::expect_used, reason = "the scenes are valid")]
fn time(bencher: Bencher<'_, '_>, level: Level) {
    let world = World::new(level).expect("a valid scene");
    bencher.bench_local(|| world.start().step(Buttons::NONE));
}

#[divan::bench(args = [300, 3_000], sample_count = 10)]
fn of_one_size(bencher: Bencher<'_, '_>, count: i32) {
    time(bencher, pile(count, 0));
}

#[divan::bench(args = [300, 3_000], sample_count = 10)]
fn of_mixed_sizes(bencher: Bencher<'_, '_>, count: i32) {
    time(bencher, pile(count, 16));
}

//! The cost of a tick. `benches/peers` runs the same scenes beside other engines.

mod scenes;

use cholla::{Buttons, Level, Run, World};
use divan::Bencher;
use divan::counter::ItemsCount;

#[expect(clippy::expect_used, reason = "the scenes are valid")]
fn start(level: Level) -> Run {
    World::new(level).expect("a valid scene").start()
}

/// Times that many ticks from `run` on. The items that are counted are ticks.
fn time(bencher: Bencher<'_, '_>, run: &Run, ticks: u64, buttons: impl Fn(u64) -> Buttons) {
    bencher
        .counter(ItemsCount::new(ticks))
        .with_inputs(|| run.clone())
        .bench_local_refs(|run| (0..ticks).for_each(|tick| run.step(buttons(tick))));
}

#[divan::bench(args = [10_000, 300_000], sample_count = 20)]
fn runner_on_tiles(bencher: Bencher<'_, '_>, tiles: i32) {
    time(bencher, &start(scenes::track(tiles)), scenes::RUNNER_TICKS, scenes::runner_buttons);
}

#[divan::bench(args = [10_000], sample_count = 20)]
fn runner_on_slopes(bencher: Bencher<'_, '_>, tiles: i32) {
    time(bencher, &start(scenes::hills(tiles)), scenes::RUNNER_TICKS, scenes::runner_buttons);
}

#[divan::bench(args = [1_000, 10_000], sample_count = 20)]
fn scattered_crates_falling(bencher: Bencher<'_, '_>, count: i32) {
    time(bencher, &start(scenes::scattered_crates(count)), scenes::FALLING_TICKS, |_| {
        Buttons::NONE
    });
}

#[divan::bench(args = [1_000, 10_000], sample_count = 20)]
fn packed_crates_falling(bencher: Bencher<'_, '_>, count: i32) {
    time(bencher, &start(scenes::packed_crates(count)), scenes::FALLING_TICKS, |_| Buttons::NONE);
}

#[divan::bench(args = [1_000, 10_000], sample_count = 20)]
fn crates_at_rest(bencher: Bencher<'_, '_>, count: i32) {
    let mut run = start(scenes::scattered_crates(count));
    (0..2 * scenes::FALLING_TICKS).for_each(|_| run.step(Buttons::NONE));
    time(bencher, &run, 10_000, |_| Buttons::NONE);
}

#[divan::bench(args = [1_000], sample_count = 20)]
fn enemies_walking(bencher: Bencher<'_, '_>, count: i32) {
    time(bencher, &start(scenes::enemies(count, None)), 1200, |_| Buttons::NONE);
}

#[divan::bench(args = [1, 1_000, 50_000], sample_count = 20)]
fn enemies_waiting(bencher: Bencher<'_, '_>, count: i32) {
    time(bencher, &start(scenes::enemies(count, Some(300))), 10_000, |_| Buttons::NONE);
}

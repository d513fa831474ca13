//! Loading and converting large files. `benches/tiled.py` times whole commands, and their memory.
#![expect(clippy::expect_used, reason = "the files are valid, and their folder is our own")]

use std::path::{Path, PathBuf};

use cholla::formats::{self, Format, ImportOptions, Loaded};
use cholla::{Kind, Level, Object, Rect};
use divan::Bencher;
use divan::counter::ItemsCount;
use tempfile::TempDir;

const SIZES: [i32; 2] = [100_000, 1_000_000];

fn saved(contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("level");
    std::fs::write(&path, contents).expect("room for the file");
    (folder, path)
}

/// Rows of a thousand solids.
fn loaded(count: i32) -> Loaded {
    let mut level = Level::new(Rect::new(0, 0, 32_000, 64_000));
    level.objects.extend((0..count).map(|index| {
        let rect = Rect::new(index % 1000 * 32, index / 1000 * 64, 32, 32);
        Object::new(Kind::Solid, format!("tile_{index}"), rect)
    }));
    Loaded { source: Default::default(), level }
}

fn time_loading(bencher: Bencher<'_, '_>, contents: impl AsRef<[u8]>, items: i32) {
    let (_folder, path) = saved(contents);
    bencher
        .counter(ItemsCount::new(items.unsigned_abs()))
        .bench_local(|| formats::load(&path).expect("a valid file"));
}

fn load(bencher: Bencher<'_, '_>, format: Format, count: i32) {
    let contents = formats::export(loaded(count), format, false).expect("a writable format").bytes;
    time_loading(bencher, contents, count);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn load_ron(bencher: Bencher<'_, '_>, count: i32) {
    load(bencher, Format::Ron, count);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn load_json(bencher: Bencher<'_, '_>, count: i32) {
    load(bencher, Format::Json, count);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn load_tmx(bencher: Bencher<'_, '_>, count: i32) {
    load(bencher, Format::Tmx, count);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn load_tmj(bencher: Bencher<'_, '_>, count: i32) {
    load(bencher, Format::Tmj, count);
}

/// A square tile layer of winding caves. The items that are counted are cells.
#[divan::bench(args = [316, 1000], sample_count = 5)]
fn merge_tiles(bencher: Bencher<'_, '_>, side: i32) {
    let wave = |at: i32, length: f64| (f64::from(at) / length).sin();
    let is_rock = |x, y| wave(x + y / 2, 5.0) + wave(y - x / 3, 7.0) > 0.0;
    let gids = (0..side * side).map(|at| if is_rock(at % side, at / side) { "1," } else { "0," });
    let map = format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>\
         <layer name='walls'><data encoding='csv'>{}</data></layer></map>",
        gids.collect::<String>()
    );
    time_loading(bencher, map, side * side);
}

/// A map of 1,000 × 1,000 tiles in three layers, whose neighbours seldom match: a full sky, winding
/// caves that are also its ground, and sparse leaves.
fn painted_map() -> String {
    let wave = |at: u32, length: f64| (f64::from(at) / length).sin();
    let layer = |name: &str, has_tile: &dyn Fn(u32, u32) -> bool| {
        let gid = |at: u32| {
            u32::from(has_tile(at % 1000, at / 1000)) * (1 + (at.wrapping_mul(2_654_435_761) >> 24))
        };
        let gids: Vec<_> = (0..1_000_000).map(|at| gid(at).to_string()).collect();
        format!("<layer name='{name}'><data encoding='csv'>{}</data></layer>", gids.join(","))
    };
    format!(
        "<map width='1000' height='1000' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' name='cave' tilewidth='16' tileheight='16'>\
         <image source='cave.png' width='256' height='256'/></tileset>{}{}{}</map>",
        layer("Sky", &|_, _| true),
        layer("Ground", &|x, y| wave(x + y / 2, 5.0) + wave(y + x / 3, 7.0) > 0.0),
        layer("Foreground", &|x, y| (x * 7 + y * 13) % 5 == 0),
    )
}

/// With its art, as far as the level. RON and JSON are the level that the map gives.
#[divan::bench(args = [Format::Ron, Format::Json, Format::Tmx], sample_count = 5)]
fn open_three_million_tiles(bencher: Bencher<'_, '_>, format: Format) {
    let options = ImportOptions { is_full: true, ..ImportOptions::default() };
    let open = |path: &Path| formats::import(path, &options).expect("a valid file").level;
    let (_folder, path) = saved(painted_map());
    if format != Format::Tmx {
        let loaded = Loaded { source: Default::default(), level: open(&path) };
        let bytes = formats::export(loaded, format, false).expect("a writable format").bytes;
        std::fs::write(&path, bytes).expect("room for the file");
    }
    bencher.counter(ItemsCount::new(3_000_000_u32)).bench_local(|| open(&path));
}

#[divan::bench(args = Format::ALL.into_iter().filter(|it| *it != Format::Html), sample_count = 5)]
fn export_100_000(bencher: Bencher<'_, '_>, format: Format) {
    bencher
        .with_inputs(|| loaded(100_000))
        .bench_local_values(|loaded| formats::export(loaded, format, false));
}

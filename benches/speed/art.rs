//! Frames and strokes on a map of 1,000 × 1,000 tiles in three layers, with 20,000 skinned solids.

use std::fmt::Write;

use cholla::Vec2;
use cholla::editor::{Editor, FileVerb, Modifiers, Preferences, TileVerb, ToolVerb, ViewVerb};
use cholla::host::Host;
use divan::Bencher;
use tempfile::TempDir;

use crate::editor::Window;

const SIDE: usize = 1000;
const TILES: usize = 256;
/// In pixels. At 0.4 all of the map is in view, and near 10 the most tiles are drawn one by one.
const CELL_SIZES: [f64; 9] = [0.1, 0.4, 1.0, 3.0, 6.0, 9.0, 11.0, 16.0, 64.0];

/// Every cell is painted, and no two neighbours are alike.
fn level() -> String {
    let mut layers = String::new();
    for (depth, name) in ["far", "near", "front"].into_iter().enumerate() {
        let _ = writeln!(layers, r#"(name: "{name}", sheets: ["s"], origin: (0, 16000), rows: ["#);
        for row in 0..SIDE {
            let tiles = (0..SIDE).map(|column| (column * 7 + row * 31 + depth * 90) % TILES);
            let tiles: Vec<_> = tiles.map(|tile| tile.to_string()).collect();
            let _ = writeln!(layers, "\"{}\",", tiles.join(" "));
        }
        layers.push_str("]),\n");
    }
    let mut objects = String::from("Player(rect: (8, 16, 12, 16)),\n");
    for (x, y) in (0..20_000).map(|index| (index % 100 * 160, index / 100 * 80)) {
        let _ = writeln!(objects, "Solid(rect: ({x}, {y}, 96, 16)),");
    }
    format!(
        r#"Level(version: 2, bounds: (0, 0, 16000, 16000),
        sheets: [(name: "s", image: "sheet.png", size: (256, 256), tile: (16, 16))],
        skins: [(name: "rock", kind: Solid, sheet: "s", layout: Blob)],
        layers: [{layers}], objects: [{objects}])"#
    )
}

#[expect(clippy::unwrap_used, reason = "a benchmark cannot go on without its files")]
fn files() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let pixel =
        |x: u32, y: u32| [x as u8, y as u8, (x ^ y) as u8, [255, 255, 128, 0][y as usize % 4]];
    let sheet = image::RgbaImage::from_fn(256, 256, |x, y| pixel(x, y).into());
    sheet.save(folder.path().join("sheet.png")).unwrap();
    std::fs::write(folder.path().join("level.ron"), level()).unwrap();
    folder
}

/// With recovery copies on, as in real use, and without the solver, which would take a core.
fn open(folder: &TempDir) -> Window {
    let host = Host { data_folder: Some(folder.path().into()), ..Host::desktop() };
    let mut editor = Editor::new(host, Preferences { solver: false, ..Preferences::default() });
    editor.ask(FileVerb::Start(Some(folder.path().join("level.ron"))));
    editor.settle();
    let mut window = Window::on(editor);
    window.frame();
    window
}

fn zoom(window: &Window, factor: f64) {
    let at = window.editor().viewport().screen.center();
    window.editor().ask(ViewVerb::Zoom { at, factor });
}

/// Zoomed so that a cell has that many pixels, and with all that is in view baked.
fn settled(folder: &TempDir, cell: f64) -> Window {
    let mut window = open(folder);
    zoom(&window, cell / 16.0 / window.editor().viewport().scale());
    window.frame();
    while window.editor().picture().is_unfinished {}
    window.frame();
    window
}

/// Up to the first frame.
#[divan::bench(sample_count = 5, sample_size = 1)]
fn opening(bencher: Bencher<'_, '_>) {
    let folder = files();
    bencher.bench_local(|| open(&folder));
}

/// The view pans to and fro, far enough for new chunks to come into it.
#[divan::bench(args = CELL_SIZES, sample_count = 120, sample_size = 1)]
fn frame_with_cells_of(bencher: Bencher<'_, '_>, pixels: f64) {
    let folder = files();
    let (mut window, mut steps) =
        (settled(&folder, pixels), [[6.0; 30], [-6.0; 30]].concat().into_iter().cycle());
    bencher.bench_local(|| {
        window.editor().ask(ViewVerb::Pan(egui::vec2(steps.next().unwrap_or_default(), 0.0)));
        window.frame()
    });
}

/// From cells of 64 pixels to cells of 0.1, with nothing baked before. The slowest frame counts.
#[divan::bench(sample_count = 130, sample_size = 1)]
fn frame_while_zooming_out(bencher: Bencher<'_, '_>) {
    let folder = files();
    let mut window = settled(&folder, 64.0);
    bencher.bench_local(|| {
        zoom(&window, 0.95);
        window.frame()
    });
}

/// A whole stroke of 40 cells, from the press to its undo step, and the frame that shows it.
#[divan::bench(args = [0.4, 3.0, 16.0], sample_count = 30, sample_size = 1)]
fn stroke_with_cells_of(bencher: Bencher<'_, '_>, pixels: f64) {
    let folder = files();
    let (mut window, mut y, keys) = (settled(&folder, pixels), 7800, Modifiers::default());
    window.editor().ask(TileVerb::PaintWith("s".into()));
    window.frame();
    bencher.bench_local(|| {
        y += 16;
        let (from, to) = (Vec2::new(7700, y), Vec2::new(8340, y + 100));
        window.editor().ask(ToolVerb::Press(from, keys));
        window.editor().ask(ToolVerb::Drag(to, keys));
        window.editor().ask(ToolVerb::Release(to, keys));
        window.frame()
    });
}

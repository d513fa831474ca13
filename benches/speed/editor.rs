//! Edits, runs and frames in large levels. Each figure is the time that the UI thread spends.

use std::fmt::Write;
use std::time::Duration;

use cholla::Rect;
use cholla::editor::{
    Command, EditVerb, Editor, FieldVerb, PlaybackVerb, Preferences, Property, Verb, ViewVerb,
    knobs,
};
use cholla::host::Host;
use cholla::ui::Workbench;
use divan::Bencher;
use tempfile::TempDir;

const MANY: usize = 100_000;

/// Tiles in rows of 400, a player on the first row, and crates that drive along the others.
fn level(tiles: usize, crates: usize, inputs: &str) -> String {
    let mut objects = String::from("Player(rect: (320, 16, 12, 16)),\n");
    for index in 0..tiles {
        let _ = writeln!(
            objects,
            "Solid(rect: ({}, {}, 16, 16)),",
            index % 400 * 16,
            index / 400 * 160
        );
    }
    for index in 0..crates {
        let _ = writeln!(objects, "Crate(rect: (64, {}, 16, 16), drive: 90),", index * 160 + 176);
    }
    let height = tiles.div_ceil(400) * 160;
    format!(
        "Level(version: 1, bounds: (0, 0, 6400, {height}), objects: [\n{objects}],
         replays: [(name: \"run\", inputs: \"{inputs}\")])"
    )
}

fn editor_on(level: &str) -> (TempDir, Editor) {
    editor_among(&[("level.ron", level.as_bytes())])
}

/// On the first file, with recovery copies on, as in real use. The folder must outlive the editor.
#[expect(clippy::unwrap_used, reason = "a benchmark cannot go on without its level")]
fn editor_among(files: &[(&str, &[u8])]) -> (TempDir, Editor) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }
    let file = folder.path().join(files[0].0);
    let host = Host { data_folder: Some(folder.path().into()), ..Host::desktop() };
    let mut editor = Editor::new(host, Preferences::default());
    editor.ask(cholla::editor::FileVerb::Start(Some(file)));
    editor.settle();
    (folder, editor)
}

/// Times `act` and the refresh after it. `prepare` runs before each time, and is not timed.
fn time_edit(bencher: Bencher<'_, '_>, prepare: impl Fn(&mut Editor), act: impl Fn(&mut Editor)) {
    let (_folder, editor) = editor_on(&level(MANY, 0, "600R"));
    let editor = std::cell::RefCell::new(editor);
    let prepared = bencher.with_inputs(|| {
        prepare(&mut editor.borrow_mut());
        editor.borrow_mut().settle();
        // The recovery copy of the preparation is still being written.
        std::thread::sleep(Duration::from_millis(800));
    });
    prepared.bench_local_values(|()| {
        act(&mut editor.borrow_mut());
        editor.borrow_mut().update();
    });
}

#[divan::bench_group(sample_count = 7, sample_size = 1)]
mod edit_100_000_objects {
    use super::*;

    const NUDGE: Command = Command::Nudge { x: 1, y: 0, cell: false };

    fn commands(list: &[Command]) -> impl Fn(&mut Editor) {
        move |editor| list.iter().for_each(|command| editor.ask(*command))
    }

    #[divan::bench]
    fn select_all(bencher: Bencher<'_, '_>) {
        time_edit(bencher, commands(&[Command::Escape]), commands(&[Command::SelectAll]));
    }

    #[divan::bench]
    fn nudge(bencher: Bencher<'_, '_>) {
        time_edit(bencher, commands(&[Command::SelectAll]), commands(&[NUDGE]));
    }

    #[divan::bench]
    fn delete(bencher: Bencher<'_, '_>) {
        time_edit(
            bencher,
            commands(&[Command::Undo, Command::SelectAll]),
            commands(&[Command::Delete]),
        );
    }

    #[divan::bench]
    fn undo_a_delete(bencher: Bencher<'_, '_>) {
        time_edit(
            bencher,
            commands(&[Command::SelectAll, Command::Delete]),
            commands(&[Command::Undo]),
        );
    }

    fn paste(editor: &mut Editor) {
        for request in editor.take_requests() {
            if let cholla::editor::Request::Copy(text) = request {
                editor.ask(Verb::Paste(text.to_string()));
            }
        }
    }

    #[divan::bench]
    fn paste_after_a_cut(bencher: Bencher<'_, '_>) {
        time_edit(bencher, commands(&[Command::SelectAll, Command::Cut]), paste);
    }

    /// Each needs a new id, and the level grows to 200,000.
    #[divan::bench]
    fn paste_a_second_copy(bencher: Bencher<'_, '_>) {
        time_edit(bencher, commands(&[Command::Undo, Command::SelectAll, Command::Copy]), paste);
    }

    /// The edit after this one finds the recovery copy still being written.
    #[divan::bench]
    fn nudge_one_twice(bencher: Bencher<'_, '_>) {
        time_edit(
            bencher,
            |editor| editor.ask(EditVerb::Select(vec![7])),
            |editor| {
                editor.ask(NUDGE);
                editor.update();
                editor.ask(NUDGE);
            },
        );
    }
}

/// Three full layers of 1,000 × 1,000 tiles, with the brush in hand on the frontmost.
#[divan::bench_group(sample_count = 30, sample_size = 1)]
mod paint_3_000_000_tiles {
    use cholla::Vec2;
    use cholla::editor::{Modifiers, TileBlock, TileCell, TileTool, TileVerb, Tool, ToolVerb};

    use super::*;

    fn map() -> String {
        let row = |row: usize| {
            let tiles = (0..1000).map(|column| format!("{} ", (column * 7 + row * 3) % 61));
            format!("\"{}\",\n", tiles.collect::<String>())
        };
        let rows: String = (0..1000).map(row).collect();
        let layers = ["far", "middle", "near"].map(|name| {
            format!("(name: \"{name}\", sheets: [\"rock\"], origin: (0, 16000), rows: [\n{rows}])")
        });
        format!(
            "Level(version: 2, bounds: (0, 0, 16000, 16000), layers: [{}],
             sheets: [(name: \"rock\", image: \"rock.png\", size: (128, 128), tile: (16, 16))],
             objects: [Player(rect: (32, 16, 12, 16)), Solid(rect: (0, 0, 16000, 16))])",
            layers.join(",")
        )
    }

    /// A whole stroke, from its press to the refresh after its release. Each has another tile.
    fn time_strokes(bencher: Bencher<'_, '_>, tool: TileTool, way: &[Vec2]) {
        let (_folder, mut editor) = editor_on(&map());
        editor.ask(Command::Use(Tool::Tiles(tool)));
        let (mut column, keys) = (0, Modifiers::default());
        bencher.bench_local(|| {
            column = (column + 1) % 8;
            let tile = TileCell { column, row: 0 };
            editor.ask(TileVerb::Take("rock".into(), TileBlock::spanning(tile, tile)));
            editor.ask(ToolVerb::Press(way[0], keys));
            way.iter().for_each(|at| editor.ask(ToolVerb::Drag(*at, keys)));
            editor.ask(ToolVerb::Release(way[way.len() - 1], keys));
            editor.update();
        });
    }

    /// In 40 moves.
    #[divan::bench]
    fn stroke_across_a_screen(bencher: Bencher<'_, '_>) {
        let way: Vec<_> = (0..40).map(|it| Vec2::new(8000 + it * 32, 8000 + it * 16)).collect();
        time_strokes(bencher, TileTool::Brush, &way);
    }

    #[divan::bench]
    fn stroke_across_the_map(bencher: Bencher<'_, '_>) {
        time_strokes(bencher, TileTool::Brush, &[Vec2::new(8, 8), Vec2::new(15_992, 15_992)]);
    }

    #[divan::bench]
    fn rectangle_over_the_map(bencher: Bencher<'_, '_>) {
        time_strokes(bencher, TileTool::Rectangle, &[Vec2::new(8, 8), Vec2::new(15_992, 15_992)]);
    }
}

/// 60 s in a level of 10,000 objects, with the player and 19 crates awake throughout.
#[divan::bench(sample_count = 50, sample_size = 1)]
fn rerun_after_a_slider_moves(bencher: Bencher<'_, '_>) {
    let (_folder, editor) = editor_on(&level(10_000, 19, &"40RJ 20R 40LJ 20L ".repeat(30)));
    time_rerun(bencher, editor);
}

/// The intended route through the largest level of the shipped world, and on to 60 s.
#[divan::bench(sample_count = 200, sample_size = 1)]
fn rerun_in_the_canyon(bencher: Bencher<'_, '_>) {
    // A copy, since the slider edits the world's tuning file.
    let (_folder, mut editor) = editor_among(&[
        ("canyon-3.ron", include_bytes!("../../levels/canyon-3.ron")),
        ("canyon-tuning.ron", include_bytes!("../../levels/canyon-tuning.ron")),
        ("canyon-art.ron", include_bytes!("../../levels/canyon-art.ron")),
        ("art/canyon.png", include_bytes!("../../levels/art/canyon.png")),
    ]);
    editor.ask(FieldVerb::Type(Property::Length, "60".into()));
    editor.ask(FieldVerb::Finish);
    editor.settle();
    time_rerun(bencher, editor);
}

fn time_rerun(bencher: Bencher<'_, '_>, mut editor: Editor) {
    let gravity = editor.world().settings().physics.gravity;
    let mut gravities = (1..).map(|step| gravity + cholla::Fixed::from_millionths(step));
    bencher.bench_local(|| {
        editor.ask(FieldVerb::Slide(&knobs::GRAVITY, gravities.next().unwrap_or_default()));
        editor.update();
        while !editor.playback().timeline().is_some_and(|timeline| timeline.is_complete()) {
            editor.update();
            std::thread::sleep(Duration::from_micros(50));
        }
    });
}

#[divan::bench(sample_count = 200, sample_size = 1)]
fn seek_in_an_hour(bencher: Bencher<'_, '_>) {
    let (_folder, mut editor) = editor_on(&level(10_000, 19, &"40RJ 20R 40LJ 20L ".repeat(1800)));
    editor.ask(FieldVerb::Type(Property::Length, "3600".into()));
    editor.ask(FieldVerb::Finish);
    editor.ask(PlaybackVerb::ShowPlots(true));
    editor.settle();
    eprintln!("the hour holds {} bytes", editor.playback().bytes());
    let mut tick = 0;
    bencher.bench_local(|| {
        tick = (tick + 104_729) % 216_000;
        editor.ask(PlaybackVerb::Seek(tick));
        editor.update();
    });
}

/// The editor's window at 1280 × 720, with no screen.
pub struct Window {
    ctx: egui::Context,
    workbench: Workbench,
}

impl Window {
    pub fn on(editor: Editor) -> Self {
        let ctx = egui::Context::default();
        Self { workbench: Workbench::new(&ctx, editor), ctx }
    }

    pub fn editor(&self) -> &Editor {
        &self.workbench.editor
    }

    /// A whole frame, up to the triangles for the GPU.
    pub fn frame(&mut self) -> usize {
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| self.workbench.show(ui));
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, 1.0).len()
    }
}

/// While the view pans to and fro.
fn time_frames(bencher: Bencher<'_, '_>, tiles: usize, view: Option<Rect>) {
    let (_folder, editor) = editor_on(&level(tiles, 0, "600R"));
    let (mut window, mut step) = (Window::on(editor), 3.0);
    window.frame();
    if let Some(view) = view {
        window.editor().ask(ViewVerb::Frame(view));
    }
    bencher.bench_local(|| {
        step = -step;
        window.editor().ask(ViewVerb::Pan(egui::vec2(step, 0.0)));
        window.frame()
    });
}

#[divan::bench(args = [1_000, MANY], sample_count = 200, sample_size = 1)]
fn frame_of_one_screen(bencher: Bencher<'_, '_>, tiles: usize) {
    time_frames(bencher, tiles, Some(Rect::new(0, -200, 800, 450)));
}

#[divan::bench(sample_count = 100, sample_size = 1)]
fn frame_with_100_000_in_view(bencher: Bencher<'_, '_>) {
    time_frames(bencher, MANY, None);
}

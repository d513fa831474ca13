//! The real interface, driven by pointer and keys, with no display.
#![cfg(feature = "app")]
#![allow(clippy::unwrap_used)]

mod dressing;
mod editing;
mod logic;
mod panels;
mod pointing;
mod sharing;
mod tiles;
mod traces;
mod typing;
mod worlds;

use std::path::PathBuf;

use cholla::editor::{Editor, FileVerb, PlaybackVerb, Preferences};
use cholla::host::Host;
use cholla::ui::Workbench;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

const LEVEL: &str = r#"Level(
    version: 1,
    bounds: (0, 0, 800, 480),
    objects: [
        Player(id: "hero", rect: (32, 32, 24, 32)),
        Solid(id: "floor", rect: (0, 0, 800, 32)),
        Solid(id: "lift", rect: (96, 288, 96, 16), path: [(96, 400)]),
        Cactus(id: "thorn", rect: (600, 32, 32, 48)),
    ],
    replays: [
        (name: "dash", inputs: "20RJ 200R", expect: Won),
    ],
)
"#;

struct Window {
    harness: Harness<'static, Option<Workbench>>,
    folder: TempDir,
}

impl Window {
    fn new() -> Self {
        Self::with(LEVEL)
    }

    fn with(level: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("level.ron");
        std::fs::write(&file, level).unwrap();
        let frame = move |ui: &mut egui::Ui, workbench: &mut Option<Workbench>| match workbench {
            Some(workbench) => workbench.show(ui),
            None => {
                let preferences =
                    Preferences { solver: false, greeted: true, ..Preferences::default() };
                let mut editor = Editor::new(Host::desktop(), preferences);
                editor.ask(FileVerb::Start(Some(file.clone())));
                editor.update();
                *workbench = Some(Workbench::new(ui.ctx(), editor));
            }
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        let mut window = Self { harness: builder.build_ui_state(frame, None), folder };
        window.settle();
        window
    }

    fn editor(&mut self) -> &mut Editor {
        &mut self.harness.state_mut().as_mut().unwrap().editor
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn settle(&mut self) -> &mut Self {
        self.harness.run_steps(2);
        self.editor().settle();
        self.harness.run_steps(2);
        self
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn place_of(&self, label: &str) -> egui::Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    fn on_canvas(&mut self, x: i32, y: i32) -> Pos2 {
        self.editor().viewport().screen_from_world(cholla::Vec2::new(x, y))
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.settle()
    }

    fn hold(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.button(from, PointerButton::Primary, true);
        [from.lerp(to, 0.5), to]
            .into_iter()
            .for_each(|pos| self.harness.event(Event::PointerMoved(pos)));
        self.settle()
    }

    fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.hold(from, to).button(to, PointerButton::Primary, false)
    }

    fn click(&mut self, label: &str) -> &mut Self {
        let pos = self.place_of(label).center();
        self.button(pos, PointerButton::Primary, true).button(pos, PointerButton::Primary, false);
        // Long enough that the next click is no double click.
        self.harness.run_steps(20);
        self
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        self.harness.event(Event::Text(text.into()));
        self.settle()
    }

    fn command(&mut self, name: &str) -> &mut Self {
        self.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::P).type_text(name).key(Key::Enter)
    }
}

//! The editor, driven in a user's verbs.

mod debugging;
mod editing;
mod faults;
mod files;
mod importing;
mod random;
mod safety;
mod solving;

use std::fs;
use std::ops::{Deref, DerefMut};

use tempfile::TempDir;

use super::*;
use crate::game::Controls;
use crate::geometry::Axis;
use crate::input::Buttons;
use crate::level::{Object, Status};

const START: &str = r#"// A comment that must survive.
Level(
    version: 1,
    bounds: (0, 0, 800, 600),
    objects: [
        Player(id: "hero", rect: (32, 32, 24, 32)),
        Solid(id: "floor", rect: (0, 0, 800, 32)), // the ground
        Solid(id: "a", rect: (160, 320, 64, 32)),
        Solid(id: "b", rect: (320, 400, 32, 32)),
    ],
    replays: [
        (name: "walk", inputs: "120R", expect: Running),
    ],
)
"#;

const PLAIN: Modifiers = Modifiers { shift: false, ctrl: false, alt: false };

/// An editor on a file of its own. Each verb settles it, as a frame would.
struct User {
    editor: Editor,
    folder: TempDir,
}

impl Deref for User {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl DerefMut for User {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}

fn at(x: i32, y: i32) -> Vec2 {
    Vec2::new(x, y)
}

fn editor_in(folder: &TempDir) -> Editor {
    let host = Host { data_folder: Some(folder.path().join("data")), ..Host::default() };
    Editor::new(host, Preferences { solver: false, ..Preferences::default() })
}

impl User {
    fn new() -> Self {
        Self::with(START)
    }

    /// The starting level with more objects in it.
    fn among(objects: &str) -> Self {
        Self::with(START.replace("// the ground", objects))
    }

    fn with(contents: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut user = Self { editor: editor_in(&folder), folder };
        let file = user.file();
        fs::write(&file, contents).unwrap();
        user.open_file(&file).unwrap();
        user.settle();
        user
    }

    fn file(&self) -> PathBuf {
        self.beside("level.ron")
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    fn does(&mut self, command: Command) -> &mut Self {
        self.run(command);
        self.settle();
        self
    }

    fn holds(&mut self, from: Vec2, to: Vec2, modifiers: Modifiers) -> &mut Self {
        self.press(from, modifiers);
        for point in [from + (to - from).map(|it| it / 2), to] {
            self.drag(point, modifiers);
            self.settle();
        }
        self
    }

    fn drags_with(&mut self, from: Vec2, to: Vec2, modifiers: Modifiers) -> &mut Self {
        self.holds(from, to, modifiers).release(to, modifiers);
        self.settle();
        self
    }

    fn drags(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.drags_with(from, to, PLAIN)
    }

    fn clicks(&mut self, point: Vec2) -> &mut Self {
        self.drags(point, point)
    }

    fn wields(&mut self, kind: Kind) -> &mut Self {
        self.does(Command::Use(Tool::Place(kind)))
    }

    fn selects(&mut self, ids: &[&str]) -> &mut Self {
        self.select_ids(ids.iter().copied());
        self.settle();
        self
    }

    fn types(&mut self, property: Property, text: &str) -> &mut Self {
        self.type_into(property, text.into());
        self.submit_typing();
        self.settle();
        self
    }

    fn seeks(&mut self, tick: u64) -> &mut Self {
        self.seek(tick);
        self.settle();
        self
    }

    /// Lets that many frames of a sixtieth of a second pass.
    fn waits(&mut self, frames: u32, keys: Buttons) -> &mut Self {
        for _ in 0..frames {
            self.advance(Duration::from_micros(16_667), &Controls { keys, ..Controls::default() });
            self.settle();
        }
        self
    }

    fn rect(&self, id: &str) -> Rect {
        self.world().object(id).unwrap().rect
    }

    fn only_selected(&self) -> &Object {
        self.world().at(self.selection.single().unwrap())
    }

    fn hero(&self) -> Rect {
        self.current_run().unwrap().player_rect().unwrap()
    }

    /// Undoes all there is, and counts the steps.
    fn undo_all(&mut self) -> usize {
        std::iter::from_fn(|| self.can(Command::Undo).then(|| self.run(Command::Undo))).count()
    }
}

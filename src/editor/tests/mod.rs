//! The editor, driven in a user's verbs.

mod art_files;
mod browser;
mod debugging;
mod editing;
mod faults;
mod files;
mod groups;
mod hosts;
mod importing;
mod layers;
mod links;
mod logic;
mod looks;
mod random;
mod renaming;
mod safety;
mod seeing;
mod skins;
mod solving;
mod stamps;
mod terrain;
mod tiles;
mod traces;
mod tries;
mod tuning;
mod worlds;

use std::fs;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::game::Controls;
use crate::geometry::{Axis, Vec2};
use crate::input::Buttons;
use crate::level::{Kind, Level, Object, Status};
use crate::replay::Rerun;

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

fn start_with_sheets() -> String {
    let sheets = r#"version: 2,
    sheets: [
        (name: "rock", image: "rock.png", size: (64, 64), tile: (16, 16)),
        (name: "moss", image: "moss.png", size: (64, 64), tile: (16, 16)),
    ],"#;
    START.replace("version: 1,", sheets)
}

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
    let host = Host { data_folder: Some(folder.path().join("data")), ..Host::desktop() };
    Editor::new(host, Preferences { solver: false, ..Preferences::default() })
}

impl Editor {
    fn opens(&mut self, file: &Path) {
        self.apply(FileVerb::Open(Target::File(file.to_owned())));
        assert_eq!(self.files().prompt(), None);
    }

    /// What a save would write.
    fn text(&self) -> String {
        self.document().content().source().text
    }

    /// The simulation at the playhead.
    fn current_run(&self) -> Option<&crate::Run> {
        self.playback().rerun().and_then(Rerun::run)
    }
}

impl User {
    fn new() -> Self {
        Self::with(START)
    }

    /// The starting level with more objects in it.
    fn among(objects: &str) -> Self {
        Self::with(START.replace("// the ground", objects))
    }

    /// The starting level with two sheets of 4 × 4 tiles, `rock` and `moss`.
    fn with_sheets() -> Self {
        Self::with(start_with_sheets())
    }

    fn with(contents: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut user = Self { editor: editor_in(&folder), folder };
        let file = user.file();
        fs::write(&file, contents).unwrap();
        user.opens(&file);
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
        self.apply(command);
        self.settle();
        self
    }

    fn holds(&mut self, from: Vec2, to: Vec2, modifiers: Modifiers) -> &mut Self {
        self.apply(ToolVerb::Press(from, modifiers));
        for point in [from + (to - from).map(|it| it / 2), to] {
            self.apply(ToolVerb::Drag(point, modifiers));
            self.settle();
        }
        self
    }

    fn drags_with(&mut self, from: Vec2, to: Vec2, modifiers: Modifiers) -> &mut Self {
        self.holds(from, to, modifiers).apply(ToolVerb::Release(to, modifiers));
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
        self.apply(EditVerb::SelectIds(ids.iter().map(|id| (*id).into()).collect()));
        self.settle();
        self
    }

    fn types(&mut self, property: Property, text: &str) -> &mut Self {
        self.apply(FieldVerb::Type(property, text.into()));
        self.apply(FieldVerb::Submit);
        self.settle();
        self
    }

    fn seeks(&mut self, tick: u64) -> &mut Self {
        self.apply(PlaybackVerb::Seek(tick));
        self.settle();
        self
    }

    /// Lets that many frames of a sixtieth of a second pass.
    fn waits(&mut self, frames: u32, keys: Buttons) -> &mut Self {
        for _ in 0..frames {
            self.apply(PlaybackVerb::Advance(
                Duration::from_micros(16_667),
                Controls { keys, ..Controls::default() },
            ));
            self.settle();
        }
        self
    }

    fn is_warned_of(&self, words: &str) -> bool {
        self.notice().is_some_and(|it| it.is_warning && it.text.contains(words))
    }

    fn rect(&self, id: &str) -> Rect {
        self.world().object(id).unwrap().rect
    }

    fn only_selected(&self) -> &Object {
        self.world().at(self.selection().single().unwrap())
    }

    fn hero(&self) -> Rect {
        Option::as_ref(&self.frame()).unwrap().player.as_ref().unwrap().rect
    }

    /// Undoes all there is, and counts the steps.
    fn undo_all(&mut self) -> usize {
        std::iter::from_fn(|| self.can(Command::Undo).then(|| self.apply(Command::Undo))).count()
    }
}

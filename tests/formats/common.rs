//! Small maps, and ways to import them.

use std::path::PathBuf;

use cholla::formats::{self, ImportError, ImportOptions, Imported};
use cholla::{Cutout, Drawn, Kind, Level, Object, Rect, World};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

/// The same cases on every run, so that a failure can be repeated.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0xC0_11A);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub said: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, contents)| folder.write(name, contents));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn try_import(&self, name: &str, options: &ImportOptions) -> Result<Imported, ImportError> {
        formats::import(&self.path(name), options)
    }

    pub fn import(&self, name: &str) -> Imported {
        self.try_import(name, &ImportOptions::default()).unwrap()
    }

    pub fn level(&self, name: &str) -> Level {
        self.import(name).level
    }

    pub fn error(&self, name: &str) -> String {
        self.try_import(name, &ImportOptions::default()).unwrap_err().to_string()
    }

    /// As the editor imports it.
    pub fn in_full(&self, name: &str) -> Imported {
        self.try_import(name, &ImportOptions { is_full: true, ..Default::default() }).unwrap()
    }

    pub fn convert(&self, arguments: &str) -> Ran {
        self.run(&format!("convert {arguments}"))
    }

    /// Runs `cholla` in the folder. The arguments are parted by spaces.
    pub fn run(&self, arguments: &str) -> Ran {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("cholla");
        command.current_dir(self.0.path()).args(arguments.split(' '));
        let output = command.output().unwrap();
        Ran { status: output.status.code(), said: String::from_utf8(output.stderr).unwrap() }
    }

    /// Like [`Self::convert`], which must succeed. Gives what it said.
    #[track_caller]
    pub fn converts(&self, arguments: &str) -> String {
        let Ran { status, said } = self.convert(arguments);
        assert_eq!(status, Some(0), "{said}");
        said
    }
}

/// A map of 4 by 3 tiles of 16, so 64 wide and 48 high. Its content starts on line 2.
pub fn tmx(content: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>\n\
         {content}\n</map>\n"
    )
}

/// The same size as [`tmx`].
pub fn tmj(keys: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        {keys}}}"#
    )
}

pub fn object_layer(name: &str, objects: &str) -> String {
    format!("<objectgroup name='{name}'>{objects}</objectgroup>")
}

pub fn tile_layer(name: &str, csv: &str) -> String {
    format!("<layer name='{name}' width='4' height='3'><data encoding='csv'>{csv}</data></layer>")
}

pub fn import(map: &str) -> Imported {
    Folder::with(&[("map", map)]).import("map")
}

/// What a game draws of a level at its start, from the back: `IMAGE x,y FLIP at x,y wxh` with the
/// corner in the image and the place in the level, a fill's colour, or the id of an object that
/// has no art.
pub fn drawing(level: &Level) -> Vec<String> {
    let run = World::new(level.clone()).unwrap().start();
    let shown = run.drawing(level.settings.bounds).into_iter().map(|drawn| match drawn {
        Drawn::Image(Cutout { image, source, flip, rect: Rect { x, y, w, h }, .. }) => {
            format!("{image} {},{}{flip} at {x},{y} {w}x{h}", source.x, source.y)
        }
        Drawn::Fill(_, color) => color.to_string(),
        Drawn::Object(placed) => placed.id.to_string(),
        other => format!("{other:?}"),
    });
    shown.collect()
}

pub fn rects(level: &Level, kind: Kind) -> Vec<Rect> {
    let of_kind = level.objects.iter().filter(|object| object.kind == kind);
    let mut rects: Vec<_> = of_kind.map(|object| object.rect).collect();
    rects.sort_by_key(|rect| (rect.x, rect.y));
    rects
}

#[track_caller]
pub fn named<'a>(level: &'a Level, id: &str) -> &'a Object {
    level.objects.iter().find(|object| object.id == id).unwrap()
}

pub fn report(imported: &Imported) -> String {
    imported.report.notes.iter().map(|note| format!("{note}\n")).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

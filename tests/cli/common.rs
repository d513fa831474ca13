//! Writes levels into a scratch folder, and runs the program there.

use std::fs;
use std::path::PathBuf;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// Ground with its top at y = 0.
pub const FLOOR: &str = r#"Solid(id: "floor", rect: (-100, -16, 1000, 16))"#;
/// A player that stands on [`FLOOR`].
pub const HERO: &str = r#"Player(id: "hero", rect: (0, 0, 20, 20))"#;

/// A level in the standard layout. Its objects start on line 5, and its `fields` follow them.
pub fn level(objects: &[&str], fields: &[&str]) -> String {
    let lines = |indent: &str, items: &[&str]| -> String {
        items.iter().flat_map(|item| [indent, item, ",\n"]).collect()
    };
    format!(
        "Level(\n    version: 1,\n    bounds: (-100, -100, 1000, 1000),\n    objects: [\n{}    ],\n{})\n",
        lines("        ", objects),
        lines("    ", fields),
    )
}

pub struct Folder(TempDir);

impl Folder {
    /// A folder that holds `level.ron`.
    pub fn with(level: impl AsRef<[u8]>) -> Self {
        Self(TempDir::new().unwrap()).and("level.ron", level)
    }

    pub fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the program, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, status: i32, arguments: &[&str]) -> Printed {
        self.pipe("", status, arguments)
    }

    /// As [`Self::run`], with that on its standard input.
    #[track_caller]
    pub fn pipe(&self, input: &str, status: i32, arguments: &[&str]) -> Printed {
        let mut command = cargo_bin_cmd!("cholla");
        // No test may open a window, or touch the files of the person who runs it.
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("HOME", self.0.path()).env_remove("XDG_DATA_HOME");
        let done =
            command.current_dir(&self.0).args(arguments).write_stdin(input).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        Printed { out: text(&done.get_output().stdout), err: text(&done.get_output().stderr) }
    }

    /// The ticks that `simulate --json` prints for `level.ron`.
    #[track_caller]
    pub fn simulate(&self, flags: &[&str]) -> Vec<Value> {
        let printed = self.run(0, &[&["simulate", "level.ron", "--json"], flags].concat());
        printed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The tick on which `simulate` stops.
    #[track_caller]
    pub fn last_tick(&self, flags: &[&str]) -> Value {
        let [last] = self.simulate(&[flags, &["--last"]].concat()).try_into().unwrap();
        last
    }
}

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Printed {
    #[track_caller]
    pub fn complains_of(&self, phrases: &[&str]) {
        for phrase in phrases {
            assert!(self.err.contains(phrase), "{phrase:?} is not in:\n{}", self.err);
        }
    }
}

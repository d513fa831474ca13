//! From a level to fresh text.

use serde::Serialize;

use super::read::ron_options;
use super::standard_layout;
use crate::level::wire::{KindAsName, LevelFile};
use crate::level::{Level, Object};

/// A value on one line, with a space after each comma and colon.
#[expect(clippy::expect_used, reason = "writing plain data into a string cannot fail")]
pub fn inline(value: &impl Serialize) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron_options().to_string_pretty(value, one_line).expect("level data is plain")
}

pub fn object_line(object: &Object) -> String {
    inline(&KindAsName(object))
}

/// The whole file, in the standard layout.
pub fn write(level: &Level) -> String {
    let objects: Vec<_> = level.objects.iter().map(KindAsName).collect();
    standard_layout(&inline(&LevelFile::new(&level.settings, objects, &level.replays)), "Level")
}

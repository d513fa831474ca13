//! From a level to fresh text.

use super::standard_layout;
use crate::level::Level;
use crate::level::wire::{KindAsName, LevelFile, inline};

/// The whole file, in the standard layout.
pub fn write(level: &Level) -> String {
    let objects: Vec<_> = level.objects.iter().map(KindAsName).collect();
    standard_layout(&inline(&LevelFile::of(level, objects)), "Level")
}

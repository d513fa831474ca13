//! Telling which of a game's levels is the open one, which may have been edited or renamed since.

use crate::editor::files::UNTITLED;
use crate::formats::PlayedLevel;

/// How well a level that was played matches the open one. An earlier field outweighs all later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LevelMatch {
    runs_alike: bool,
    file_and_title: bool,
    /// Letter for letter.
    file: bool,
    numbered_file: bool,
    title: bool,
}

impl LevelMatch {
    pub fn of(played: &PlayedLevel, open: &PlayedLevel) -> Self {
        let has_file = !open.file.is_empty();
        let file = has_file && played.file == open.file;
        let numbered_file = has_file && without_number(&played.file) == Some(&open.file);
        let titles_agree = played.name == open.name;
        Self {
            runs_alike: played.fingerprint == open.fingerprint,
            // Every level that was never saved has that name.
            file_and_title: (file || numbered_file) && titles_agree && open.file != UNTITLED,
            file,
            numbered_file,
            title: titles_agree && !open.name.is_empty(),
        }
    }

    pub fn is_sure(self) -> bool {
        self.runs_alike || self.file_and_title
    }

    pub fn is_possible(self) -> bool {
        self != Self::default()
    }
}

/// Of two levels called `a.ron`, a page calls the second `2-a.ron`.
fn without_number(file: &str) -> Option<&str> {
    let (number, rest) = file.split_once('-')?;
    number.parse().is_ok_and(|number: u32| number > 1).then_some(rest)
}

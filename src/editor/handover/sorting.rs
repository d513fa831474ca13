//! Which of several files the user means, and which only come with it.

use std::path::{Path, PathBuf};

use crate::editor::purpose::Purpose;
use crate::formats::{Format, RonSort};
use crate::host::file_name;
use crate::level::text::Source;

/// A file from a picker or a drop.
pub struct HandedFile {
    /// With the folders that it is in, if a folder was handed over.
    pub name: PathBuf,
    pub bytes: Vec<u8>,
    /// The stored files of its name that are known to stand for other files on the user's disk.
    pub namesakes: Vec<PathBuf>,
}

/// What a file is for, in the order in which one is preferred to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HandedSort {
    Level,
    Map,
    JsonLevel,
    Trace,
    Art,
    Tuning,
    Image,
    Other,
}

impl HandedSort {
    /// Whether it takes the place of the open level.
    pub fn opens(self) -> bool {
        self <= Self::Trace
    }
}

impl HandedFile {
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        let own = self.name.extension().unwrap_or_default();
        extensions.iter().any(|it| own.eq_ignore_ascii_case(it))
    }

    pub fn sort(&self) -> HandedSort {
        if self.has_extension(&Purpose::Art.extensions()) {
            return HandedSort::Image;
        } else if self.has_extension(&["jsonl", "ndjson"]) {
            return HandedSort::Trace;
        } else if self.has_extension(&["tmx", "tmj", "ldtk"]) {
            return HandedSort::Map;
        }
        let may_be_level = self.has_extension(&["ron", "json", "xml"]);
        let text = may_be_level.then(|| Source::decode(self.bytes.clone(), Some(&self.name)).ok());
        let Some(source) = text.flatten() else { return HandedSort::Other };
        let holds = |words| source.text.contains(words);
        match Format::of(&source) {
            Format::Ron => match RonSort::of(&source) {
                RonSort::Level => HandedSort::Level,
                RonSort::Art => HandedSort::Art,
                RonSort::Tuning => HandedSort::Tuning,
                _ => HandedSort::Other,
            },
            Format::Json if holds("\"bounds\"") => HandedSort::JsonLevel,
            // Tilesets, and an LDtk project's separate levels, are in the same formats.
            Format::Tmx if holds("<map") => HandedSort::Map,
            Format::Tmj if holds("\"layers\"") => HandedSort::Map,
            Format::Ldtk if holds("\"defs\"") => HandedSort::Map,
            _ => HandedSort::Other,
        }
    }
}

/// The place of the file that is meant, and its sort. Of a world's levels that is the first.
pub fn foremost(files: &[HandedFile], purpose: Purpose) -> Option<(usize, HandedSort)> {
    /// Among more levels than this, reading each for the others' names would take too long.
    const MOST_RIVALS: usize = 100;
    let wanted = match purpose {
        Purpose::Import => Some(HandedSort::Map),
        Purpose::ArtFile => Some(HandedSort::Art),
        Purpose::Tuning => Some(HandedSort::Tuning),
        _ => None,
    };
    let rank = |file: &HandedFile| {
        let (sort, is_stamp) = (file.sort(), file.name.iter().any(|folder| folder == "stamps"));
        (Some(sort) != wanted, is_stamp, sort, file.name.iter().count())
    };
    let ranks: Vec<_> = files.iter().map(rank).collect();
    let best @ (_, _, sort, _) = *ranks.iter().min()?;
    let mut rivals: Vec<_> = (0..files.len()).filter(|place| ranks[*place] == best).collect();
    rivals.sort_by_key(|place| &files[*place].name);
    let may_lead_on = sort == HandedSort::Level && (2..=MOST_RIVALS).contains(&rivals.len());
    let texts = rivals.iter().filter(|_| may_lead_on).map(|it| &files[*it].bytes);
    let texts: Vec<_> = texts.map(|bytes| String::from_utf8_lossy(bytes)).collect();
    let is_led_to = |place: &usize| texts.iter().any(|text| names(text, &files[*place].name));
    Some((rivals.iter().copied().min_by_key(is_led_to)?, sort))
}

fn names(text: &str, file: &Path) -> bool {
    ['"', '/', '\\'].iter().any(|before| text.contains(&format!("{before}{}\"", file_name(file))))
}

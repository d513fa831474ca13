//! Reading and writing a level in each format, chosen by the file's extension and content.

mod format;
mod import;
mod json;
mod ldtk;
mod link;
mod page;
mod picture;
mod readers;
mod ron_file;
mod signature;
#[cfg(test)]
mod tests;
mod tiled;
mod tries;
mod xml;

use std::path::Path;

pub use format::Format;
pub use import::{
    Choice, Concern, ImportError, ImportListener, ImportNote, ImportOptions, ImportProgress,
    ImportReport, Imported, MappingReason, MappingRow, RuleKey, RuleSubject, Rules, choices_made,
    reimport, replaced_layers,
};
pub use link::{LevelLink, LinkError, is_link, link_in_file};
pub use page::{GamePage, Opener, PageContents, PageRuntime};
pub(crate) use picture::is_our_picture;
pub use picture::{PictureOptions, picture, tiles_picture};
pub(crate) use readers::import_by_default;
pub use readers::{import, import_all, import_in_slices, import_source};
pub(crate) use ron_file::{RonFile, RonSort};
pub(crate) use tiled::foreign_work;
pub use tries::{PlayedLevel, Tries, Try};

use crate::level::art::SharedKit;
use crate::level::text::{LevelParts, Source, TuningReader, patch};
use crate::level::{EditorData, Level, LevelError};
use crate::sim::World;

/// A level, and the text that it was read from.
pub struct Loaded {
    pub source: Source,
    pub level: Level,
}

/// Reads a level in any format. A map is imported by the default mapping, without its report.
pub fn load(path: &Path) -> Result<Loaded, LevelError> {
    read(Source::load(path)?)
}

/// Like [`load`], for a text that has been read already.
pub fn read(source: Source) -> Result<Loaded, LevelError> {
    Ok(Loaded { level: import_by_default(&source, false)?.level, source })
}

/// Like [`read`], but it takes all of a map, whichever version of the level file that needs.
pub fn read_in_full(source: Source) -> Result<Loaded, LevelError> {
    Ok(Loaded { level: import_by_default(&source, true)?.level, source })
}

/// Like [`read`], with another way to get the tuning file that a level names.
pub(crate) fn read_with(source: Source, tuning: TuningReader<'_>) -> Result<Loaded, LevelError> {
    let level = match Format::of(&source) {
        Format::Ron => ron_file::level(&source, tuning)?,
        Format::Json => json::read(&source, tuning)?,
        _ => return read(source),
    };
    Ok(Loaded { source, level })
}

/// A file that stands on its own, and the level that it holds.
pub struct Exported {
    pub bytes: Vec<u8>,
    pub level: Level,
    /// Each way in which it falls short of the level.
    pub warnings: Vec<String>,
}

/// Writes a level in any format of [`Format::ALL`] but a [`GamePage`], with its tuning file's
/// values in it.
///
/// RON keeps the comments of its source, if it has one, unless `strip` asks for only what a game
/// needs.
pub fn export(loaded: Loaded, format: Format, strip: bool) -> Result<Exported, String> {
    let Loaded { source, mut level } = loaded;
    require_tuning(&level)?;
    let with_tuning = level.settings.clone();
    let mut warnings = Vec::new();
    level.settings.tuning = None;
    if strip {
        level.settings.editor = EditorData::default();
        level.settings.art_mut().absorb_shared();
        level.replays.clear();
        if let Some(SharedKit { file, flaw: Some(flaw), .. }) = &level.settings.art.shared {
            warnings.push(format!("it still needs `{file}`, which could not be taken in: {flaw}"));
        }
    }
    let mut heeded = |(bytes, more): (Vec<u8>, Vec<String>)| {
        warnings.extend(more);
        bytes
    };
    let bytes = match format {
        Format::Ron if strip || source.text.is_empty() || Format::of(&source) != Format::Ron => {
            level.to_ron().into()
        }
        Format::Ron => {
            let old = LevelParts { settings: &with_tuning, ..LevelParts::from(&level) };
            patch(&source.text, &old, &LevelParts::from(&level)).into()
        }
        Format::Json => json::write(&level),
        Format::Tmx => heeded(tiled::write_xml(&level)),
        Format::Tmj => heeded(tiled::write_json(&level)),
        Format::Svg | Format::Png => {
            let world = World::from_valid(level.settings.clone(), level.objects.clone());
            let images = crate::images::Images::new(source.files, source.path.as_deref());
            picture(&world, images, format, &PictureOptions::default())?
        }
        Format::Html => return Err("a page holds a whole game, and needs the runtime".into()),
        Format::Ldtk => return Err("Cholla reads LDtk projects, and does not write them".into()),
    };
    Ok(Exported { bytes, level, warnings })
}

fn require_tuning(level: &Level) -> Result<(), String> {
    let refusal = |flaw| format!("without its tuning file the level would run wrongly: {flaw}");
    level.settings.tuning_flaw().map(refusal).map_or(Ok(()), Err)
}

/// Gives the files that a level names new names, in its RON text too. With `only_art`, the next
/// levels and the editor's image keep theirs.
#[cfg(feature = "app")]
pub(crate) fn relink(
    source: &mut Source,
    level: &mut Level,
    only_art: bool,
    renamed: &dyn Fn(&str) -> String,
) {
    let has_next = |object: &crate::level::Object| !object.logic_or_default().next.is_empty();
    let has_links = || level.settings.editor.image.is_some() || level.objects.iter().any(has_next);
    if level.settings.art.is_empty() && (only_art || !has_links()) {
        return;
    }
    let old = level.clone();
    let logics = level.objects.iter_mut().filter_map(|object| object.logic.as_mut());
    let image = level.settings.editor.image.iter_mut().map(|image| &mut image.file);
    let names = logics.map(|logic| &mut logic.next).chain(image).filter(|name| !name.is_empty());
    names.filter(|_| !only_art).for_each(|name| *name = renamed(name));
    level.settings.art_mut().paths_mut().for_each(|name| *name = renamed(name));
    if !source.text.is_empty() && Format::of(source) == Format::Ron {
        source.text = patch(&source.text, &LevelParts::from(&old), &LevelParts::from(&*level));
    }
}

/// The RON file of `old`, edited so that it holds `new`, which came from [`reimport`]. Comments,
/// layout and encoding stay.
pub fn updated_text(old: &Loaded, new: &Level) -> Vec<u8> {
    let mut rest = new.objects.iter().peekable();
    let mut objects: Vec<_> =
        old.level.objects.iter().map(|old| rest.next_if(|new| new.id == old.id)).collect();
    objects.extend(rest.map(Some));
    let new = LevelParts { objects, ..LevelParts::from(new) };
    old.source.encoding.encode(&patch(&old.source.text, &LevelParts::from(&old.level), &new))
}

//! Reading and writing a level in each format, chosen by the file's extension and content.

mod json;

use std::path::Path;

use crate::level::text::{Revision, Source, patch};
use crate::level::{EditorData, Level, LevelError};

/// A format that a level can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Json,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Ron, Self::Json];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Json => "json",
        }
    }

    /// The format that a file of this name should be written in.
    pub fn for_output(path: &Path) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default();
        let format =
            Self::ALL.into_iter().find(|it| extension.eq_ignore_ascii_case(it.extension()));
        format.ok_or_else(|| {
            let known = Self::ALL.map(Self::extension).join(", .");
            format!(
                "{}: the extension does not say which format to write; use .{known}",
                path.display()
            )
        })
    }

    /// The format that a text is in, whatever its file is called.
    pub fn of(source: &Source) -> Self {
        if source.text.trim_start().starts_with('{') { Self::Json } else { Self::Ron }
    }
}

/// A level, and the text that it was read from.
pub struct Loaded {
    pub source: Source,
    pub level: Level,
}

/// Reads a level in any format.
pub fn load(path: &Path) -> Result<Loaded, LevelError> {
    let source = Source::load(path)?;
    let level = match Format::of(&source) {
        Format::Ron => source.read()?,
        Format::Json => json::read(&source)?,
    };
    Ok(Loaded { source, level })
}

/// The bytes of a file that stands on its own: the tuning file's values are written into it.
///
/// RON keeps its comments, unless `strip` asks for only what a game needs.
pub fn export(Loaded { source, mut level }: Loaded, format: Format, strip: bool) -> Vec<u8> {
    let with_tuning = level.settings.clone();
    level.settings.tuning = None;
    if strip {
        level.settings.editor = EditorData::default();
        level.replays.clear();
    }
    match format {
        Format::Json => json::write(&level),
        Format::Ron if strip || Format::of(&source) != Format::Ron => level.to_ron().into(),
        Format::Ron => {
            let old = Revision { settings: &with_tuning, ..Revision::from(&level) };
            patch(&source.text, &old, &Revision::from(&level)).into()
        }
    }
}

//! Telling the formats apart.

use std::fmt;
use std::path::Path;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

use crate::level::text::Source;

/// A format that Cholla reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    /// Cholla's own.
    Json,
    /// Tiled's XML.
    Tmx,
    /// Tiled's JSON.
    Tmj,
    /// Only written.
    Svg,
    /// Only written.
    Png,
    /// A game in one page. Only written.
    Html,
    /// Only read.
    Ldtk,
}

impl Format {
    /// The formats that a level can be written in.
    pub const ALL: [Self; 7] =
        [Self::Ron, Self::Json, Self::Tmx, Self::Tmj, Self::Svg, Self::Png, Self::Html];
    /// The formats that a level can be read from.
    pub const READABLE: [Self; 5] = [Self::Ron, Self::Json, Self::Tmx, Self::Tmj, Self::Ldtk];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Json => "json",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Html => "html",
            Self::Ldtk => "ldtk",
        }
    }

    /// Whether it is another editor's, so that reading it is an import.
    pub const fn is_map(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj | Self::Ldtk)
    }

    pub const fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    /// The format that a file of this name should be written in.
    pub fn for_output(path: &Path) -> Result<Self, String> {
        Self::by_extension(path, &Self::ALL).ok_or_else(|| {
            let known = Self::ALL.map(Self::extension).join(", .");
            format!(
                "{}: the extension does not say which format to write; use .{known}",
                path.display()
            )
        })
    }

    /// The format that a text is in. Its file's name counts only if the text is too broken to tell.
    pub fn of(source: &Source) -> Self {
        let by_name = |formats| Self::by_extension(source.path.as_deref()?, formats);
        let mut text = source.text.trim_start();
        // People put comments above JSON too, and its reader is the one to tell them so.
        while text.starts_with("//")
            && let Some((_, rest)) = text.split_once(['\n', '\r'])
        {
            text = rest.trim_start();
        }
        let opens =
            |tag: &str| text.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        if opens("<!doctype html") || opens("<html") {
            Self::Html
        } else if opens("<?xml") || opens("<map") {
            Self::Tmx
        } else if text.starts_with('<') {
            by_name(&[Self::Html]).unwrap_or(Self::Tmx)
        } else if text.starts_with('{') {
            of_json(text).or_else(|| by_name(&[Self::Tmj, Self::Ldtk])).unwrap_or(Self::Json)
        } else if text.starts_with(['(', '/', '#']) || text.starts_with("Level") {
            Self::Ron
        } else {
            by_name(&Self::READABLE).unwrap_or(Self::Ron)
        }
    }

    fn by_extension(path: &Path, among: &[Self]) -> Option<Self> {
        let extension = path.extension()?;
        among.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// Reads no further than the first key that gives the format away.
fn of_json(text: &str) -> Option<Format> {
    let mut found = None;
    // Stopping early is an error to the parser, and real ones are for the format's reader to tell.
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(TellingKey(&mut found));
    found
}

struct TellingKey<'a>(&'a mut Option<Format>);

impl<'de> Visitor<'de> for TellingKey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            let found = match key.as_str() {
                "bounds" | "objects" => Some(Format::Json),
                "compressionlevel" | "infinite" | "layers" | "orientation" | "tiledversion"
                | "tilesets" | "tilewidth" => Some(Format::Tmj),
                // A world, and LDtk's simplified export. Their readers say what to open instead.
                "maps" | "onlyShowAdjacentMaps" | "patterns" => Some(Format::Tmj),
                "customFields" | "neighbourLevels" | "uniqueIdentifer" => Some(Format::Ldtk),
                "__header__" | "defs" | "jsonVersion" | "layerInstances" | "levels" | "worlds" => {
                    Some(Format::Ldtk)
                }
                _ => None,
            };
            *self.0 = found.or(*self.0);
            // A level has layers too, so a later key may overrule that one.
            if found.is_some() && key != "layers" {
                break;
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

//! A level, a replay and a tick as a line of text that can be pasted into a chat.
//!
//! `docs/sharing.md` describes the format.

mod finding;
mod packing;
#[cfg(test)]
mod tests;

pub use finding::{is_link, link_in_file};

use crate::level::field::Field;
use crate::level::text::Source;
use crate::level::wire::{KindAsName, LevelFile, compact};
use crate::level::{Level, LevelError, Replay};
use crate::limits::{self, Grouped};

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelLink {
    /// It names no file, and its one replay, if it has any, is the one to show.
    level: Level,
    playhead: u64,
}

/// Why a link cannot be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is no link to a level: it has no `cholla=1.` in it")]
    Missing,
    #[error("the link is cut short. Chats cut long messages, so ask for it again in a .txt file")]
    Cut,
    #[error("the link is damaged: a part of it was changed or lost on the way. Ask for it again")]
    Damaged,
    #[error(
        "the link is version {0}, and this Cholla reads up to version {newest}; \
         a newer Cholla opens it",
        newest = packing::VERSION
    )]
    Newer(u32),
    #[error(
        "the level is larger than the limit of {} MiB for a link, and has to go as a file",
        limits::LINK_MIB
    )]
    TooLarge,
    #[error("the link's playhead is past the limit of {} ticks", Grouped(limits::TICKS))]
    Playhead,
    #[error("the link's level cannot be used: {}", .0.cause())]
    Level(LevelError),
}

impl LevelLink {
    /// In characters. The strictest of the common chats take no longer message.
    pub const CHAT_LENGTH: usize = 2000;

    /// Takes all that a run depends on. Whatever lies in other files stays behind, and so does the
    /// art, which is nothing without its images.
    pub fn new(mut level: Level, playhead: u64) -> Self {
        let settings = &mut level.settings;
        if !std::mem::take(&mut settings.art).is_empty() {
            // Those may be the boxes that the art stood for.
            settings.editor.hidden.clear();
        }
        (settings.tuning, settings.editor.image) = (None, None);
        for object in &mut level.objects {
            object.unset(&[Field::Next, Field::Look]);
        }
        level.replays.truncate(1);
        Self { level, playhead }
    }

    /// Reads the link in a text: an address, what follows its `#`, or a message that has either.
    pub fn read(text: &str) -> Result<Self, LinkError> {
        Self::from_contents(&finding::contents_in(text)?)
    }

    /// Reads what a link inflates to.
    pub fn from_contents(contents: &str) -> Result<Self, LinkError> {
        let (digits, level) = contents.split_once('\n').ok_or(LinkError::Damaged)?;
        if digits.is_empty() || !digits.bytes().all(|it| it.is_ascii_digit()) {
            return Err(LinkError::Damaged);
        }
        let playhead = digits.parse().ok().filter(|tick| *tick <= limits::TICKS);
        let no_tuning = |_: &Source, _: &str| {
            Err(LevelError::new(None, None, "it names a tuning file, which no link may"))
        };
        // A text that came from no file reaches none.
        let level = Source::from_text(level).read_with(&no_tuning).map_err(LinkError::Level)?;
        Ok(Self::new(level, playhead.ok_or(LinkError::Playhead)?))
    }

    /// The link as an address at that site, or else bare.
    pub fn write(&self, site: Option<&str>) -> Result<String, LinkError> {
        let objects: Vec<_> = self.level.objects.iter().map(KindAsName).collect();
        let level = compact(&LevelFile::of(&self.level, objects));
        let bare = packing::pack(&format!("{}\n{level}", self.playhead))?;
        Ok(match site.and_then(|site| site.split('#').next()) {
            Some(page) => format!("{page}#{bare}"),
            None => bare,
        })
    }

    pub fn playhead(&self) -> u64 {
        self.playhead
    }

    pub fn replay(&self) -> Option<&Replay> {
        self.level.replays.first()
    }

    pub fn into_level(self) -> Level {
        self.level
    }
}

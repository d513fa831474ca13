//! Copying a link to the level at the playhead, and arriving at one.

use super::Editor;

use super::edit::capitalized;
use super::outbox::Request;
use super::playback::PlaybackVerb;
use crate::formats::LevelLink;
use crate::level::{Level, Replay};
use crate::limits::Grouped;

/// Where a released build's editor for the browser is.
pub(super) fn built_in_site() -> Option<String> {
    option_env!("CHOLLA_SITE").filter(|site| !site.is_empty()).map(str::to_owned)
}

impl Editor {
    /// Makes links lead to the editor at that address.
    pub fn set_site(&mut self, address: impl Into<String>) {
        self.site = Some(address.into());
    }

    pub(super) fn copy_link(&mut self) {
        let playhead = self.playback().playhead();
        let level = Level {
            replays: Vec::from_iter(self.shown_replay()),
            ..self.document.content().level()
        };
        let text = match LevelLink::new(level, playhead).write(self.site.as_deref()) {
            Ok(text) => text,
            Err(error) => return self.outbox.warn(capitalized(error.to_string())),
        };
        let mut news = format!("Copied a link to tick {playhead}");
        if !self.settings().art.is_empty() {
            news += ", without the art";
        }
        if self.site.is_none() {
            news += ". It opens in Cholla, not in a browser";
        }
        match text.len() {
            ..=LevelLink::CHAT_LENGTH => self.outbox.say(news),
            length => self.outbox.warn(format!(
                "{news}. At {} characters it is too long for most chats",
                Grouped(length)
            )),
        }
        self.outbox.request(Request::Copy(text));
    }

    /// The inputs on the timeline, as far as they have been played.
    fn shown_replay(&self) -> Option<Replay> {
        let showing = self.playback();
        let inputs = showing.script().clone();
        match self.document.take(showing.shown_take()) {
            Some(take) if !showing.is_driving() => Some(take.clone()),
            Some(take) => Some(Replay { inputs, expect: None, ..take.clone() }),
            None => (inputs.ticks() > 0).then(|| Replay::new("take", inputs)),
        }
    }

    /// Shows what the sender of the link that has just been opened saw.
    pub(super) fn arrive_at(&mut self, playhead: u64) {
        if playhead > self.playback().length() {
            self.playback.set_length(Some(playhead));
        }
        self.apply(PlaybackVerb::GoTo(playhead));
    }
}

use std::path::Path;

use crate::editor::Editor;
use crate::files::write_atomically;
use crate::formats::{self, Format, Loaded, PictureOptions};
use crate::level::text::Source;

const CANNOT_EXPORT: &str = "Cannot export the level";

impl Editor {
    /// RON is stripped for shipping.
    pub(super) fn export(&mut self, format: Format, path: &Path) {
        let real = |path: &Path| path.canonicalize().ok();
        if real(path).is_some() && self.path().and_then(real) == real(path) {
            return self.fail(
                CANNOT_EXPORT,
                "That is the level's own file, and an export would drop its comments and replays.",
            );
        }
        let contents = match format.is_picture() {
            true => formats::picture(self.world(), format, &self.picture_options()),
            false => formats::export(
                Loaded { source: Source::default(), level: self.level() },
                format,
                format == Format::Ron,
            ),
        };
        match contents
            .and_then(|bytes| write_atomically(path, &bytes).map_err(|error| error.to_string()))
        {
            Ok(()) => self.say(format!("Exported {}", path.display())),
            Err(error) => self.fail(CANNOT_EXPORT, error),
        }
    }

    /// The whole level as the canvas shows it at the playhead.
    fn picture_options(&self) -> PictureOptions {
        PictureOptions {
            replay: self.take(self.shown_take()).cloned(),
            tick: Some(self.playhead()),
            overlays: Some(self.preferences.overlays),
            theme: self.preferences.theme,
            ..PictureOptions::default()
        }
    }
}

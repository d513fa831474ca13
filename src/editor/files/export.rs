//! The files that the editor makes from the level: exports, its tuning, and import rules.

use std::path::{Path, PathBuf};

use super::{Purpose, Question};
use crate::editor::Editor;
use crate::formats::{self, Format, Loaded, PictureOptions};
use crate::level::text::Source;
use crate::store::{Consent, Output, Refusal};

impl Editor {
    /// RON is stripped for shipping.
    pub(super) fn export(&mut self, format: Format, path: &Path, consent: Consent) {
        let output = match format.is_picture() {
            true => formats::picture(self.world(), format, &self.picture_options())
                .map(|bytes| Ok(Output::drawn(path, format, bytes))),
            false => {
                let loaded = Loaded { source: Source::default(), level: self.level() };
                formats::export(loaded, format, format == Format::Ron)
                    .map(|exported| Output::export(path, format, exported))
            }
        };
        let purpose = Purpose::Export(format);
        match output.map(|output| self.store(purpose, path, output, consent)) {
            Ok(true) => self.say(format!("Exported {}", path.display())),
            Ok(false) => {}
            Err(cause) => self.fail(purpose.failure(), cause),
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

    /// The files that what is written for that purpose must never replace.
    fn inputs(&self, purpose: Purpose) -> Vec<PathBuf> {
        let mut inputs = self.document.content().linked_files();
        // Sharing again is how a level's own values get into its tuning file.
        inputs.retain(|file| {
            purpose != Purpose::ShareTuning || Some(file) != self.tuning_path().as_ref()
        });
        inputs.extend(self.files.path.clone().filter(|_| purpose != Purpose::SaveAs));
        inputs.extend(self.import().map(|import| import.path.clone()));
        inputs
    }

    /// Writes a file and says so with `true`, or else asks or tells the user what is in the way.
    pub(super) fn store(
        &mut self,
        purpose: Purpose,
        path: &Path,
        output: Result<Output, Refusal>,
        consent: Consent,
    ) -> bool {
        let cleared = output.and_then(|output| output.clear(&self.inputs(purpose), consent));
        if cleared.is_ok()
            && consent == Consent::Given
            && let Err(error) = self.back_up(path)
        {
            self.fail(purpose.failure(), format!("The old file could not be put aside: {error}"));
            return false;
        }
        match cleared.and_then(|cleared| cleared.write()) {
            Ok(()) => return true,
            Err(Refusal::WouldLose { path, holds }) => {
                self.files.question = Some(Question::Replace { purpose, path, holds });
            }
            Err(refusal) => self.fail(purpose.failure(), refusal),
        }
        false
    }
}

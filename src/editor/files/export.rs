//! The files that the editor makes from the level: exports, its tuning, and import rules.

use std::path::{Path, PathBuf};

use super::{Files, FilesMut, Prompt};
use crate::editor::document::Document;
use crate::editor::purpose::Purpose;
use crate::formats::{self, Format, GamePage, Loaded, Opener, PageRuntime, PictureOptions};
use crate::images::Images;
use crate::level::text::Source;
use crate::store::{Consent, Output, Refusal};

impl Files {
    pub(in crate::editor) fn set_runtime_folder(&mut self, folder: PathBuf) {
        self.runtime_folder = folder;
    }

    /// The files that what is written for that purpose must never replace.
    pub(in crate::editor) fn inputs(&self, document: &Document, purpose: Purpose) -> Vec<PathBuf> {
        let mut inputs = document.content().linked_files();
        // Sharing again is one way for what is a level's own to get into the file that it shares.
        let shared = match purpose {
            Purpose::ShareTuning => document.content().tuning_path(),
            Purpose::ShareArt => document.content().art_path(),
            _ => None,
        };
        inputs.retain(|file| Some(file) != shared.as_ref());
        inputs.extend(self.home.path.clone().filter(|_| purpose != Purpose::SaveAs));
        inputs.extend(self.home.made_from.iter().cloned());
        inputs.extend(self.import().map(|import| import.path.clone()));
        inputs
    }
}

impl FilesMut<'_> {
    /// RON is stripped for shipping.
    pub(super) fn export(&mut self, format: Format, path: &Path, consent: Consent) {
        let mut said = vec![format!("Exported {}", path.display())];
        let output = match format.is_picture() {
            true => {
                let (files, level) = self.edit.content().link_origin();
                let images = Images::new(files.clone(), level);
                formats::picture(self.edit.world(), images, format, &self.picture_options())
                    .map(|bytes| Ok(Output::drawn(path, format, bytes)))
            }
            false => {
                // Its links are those that a save would write.
                let saved = self.files.path().unwrap_or(path);
                let moved_to = |path| self.edit.content().moved_to(&*self.host.storage, path);
                let mut level = moved_to(saved).level();
                level.settings.art = moved_to(path).world.settings().art.clone();
                let loaded = Loaded { source: Source::default(), level };
                formats::export(loaded, format, format == Format::Ron)
                    .inspect(|exported| said.extend_from_slice(&exported.warnings))
                    .map(|exported| Output::export(self.host, path, format, exported))
            }
        };
        let purpose = Purpose::Export(format);
        match output.map(|output| self.store(purpose, output, consent)) {
            Ok(true) => self.edit.outbox.say(said.join("; ")),
            Ok(false) => {}
            Err(cause) => self.fail(purpose.failure(), cause),
        }
    }

    /// The level as it stands, and those that follow it as their files have them.
    pub(super) fn export_game(&mut self, path: &Path, consent: Consent) {
        let (purpose, name) = (Purpose::Export(Format::Html), self.files.file_name());
        let known = self.files.home.path.as_ref().or(self.files.home.made_from.first());
        let file = known.map_or(path, PathBuf::as_path);
        let level = self.edit.content().moved_to(&*self.host.storage, file).level();
        let page = PageRuntime::load(self.host, &self.files.runtime_folder)
            .and_then(|it| GamePage::new(self.host, &it, Opener { level, file, name: &name }));
        let GamePage { bytes, inputs, warnings } = match page {
            Ok(page) => page,
            Err(cause) => return self.fail(purpose.failure(), cause),
        };
        let output = match inputs.iter().any(|it| self.host.storage.is_same_file(it, path)) {
            true => Err(Refusal::OwnInput(path.to_owned())),
            false => Ok(Output::drawn(path, Format::Html, bytes)),
        };
        if !self.store(purpose, output, consent) {
            return;
        }
        self.edit.outbox.say(format!("Exported {}", path.display()));
        // The page is for other people, so what it lacks must not go unread.
        if !warnings.is_empty() {
            let (title, text) = ("The game is exported, with warnings", warnings.join("\n\n"));
            self.files.prompt = Some(Prompt::Account { title, text });
        }
    }

    /// The whole level as the canvas shows it at the playhead.
    fn picture_options(&self) -> PictureOptions {
        let showing = self.edit.showing();
        PictureOptions {
            replay: self.edit.take(showing.shown_take()).cloned(),
            tick: Some(showing.playhead()),
            overlays: Some(self.preferences.overlays),
            theme: self.preferences.theme,
            art_view: self.preferences.art_view,
            ..PictureOptions::default()
        }
    }

    /// Writes a file and says so with `true`, or else asks or tells the user what is in the way.
    pub(super) fn store(
        &mut self,
        purpose: Purpose,
        output: Result<Output, Refusal>,
        consent: Consent,
    ) -> bool {
        let inputs = self.files.inputs(&self.edit, purpose);
        let cleared = output.and_then(|output| output.clear(self.host, &inputs, consent));
        // An export is made again and again. A level that Save As replaces is somebody's work.
        let backs_up = consent == Consent::Given || purpose == Purpose::SaveAs;
        match cleared.and_then(|cleared| cleared.backing_up(backs_up).write(self.host)) {
            Ok(()) => return true,
            Err(Refusal::WouldLose { path, holds }) => {
                self.files.prompt = Some(Prompt::Replace { purpose, path, holds });
            }
            Err(refusal) => self.fail(purpose.failure(), refusal),
        }
        false
    }
}

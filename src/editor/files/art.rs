//! The art file: using one, following it, and writing to it what the designer changes.

use std::path::Path;

use super::FilesMut;
use super::shared::changed_outside;
use crate::editor::document::Restyling;
use crate::editor::purpose::Purpose;
use crate::level::art::{Kit, SharedKit, Sheet};
use crate::level::text::read_shared_kit;
use crate::store::{Consent, Output};

impl FilesMut<'_> {
    /// The kit as the art file at `path` would hold it. An image that `known` names keeps that name.
    fn kit_for_file(&self, kit: &Kit, path: &Path, known: &[Sheet]) -> Kit {
        let (storage, mut kit) = (&self.host.storage, kit.clone());
        let plain = |file: &Path| storage.link(Some(path), file);
        let known = known.iter().map(|it| (plain(&storage.linked_file(path, &it.image)), it));
        let known: Vec<_> = known.collect();
        for sheet in &mut kit.sheets {
            let link = plain(&self.edit.content().resolve(&sheet.image));
            let alike = known.iter().filter(|(plain, _)| *plain == link).map(|(_, it)| it);
            sheet.image = alike
                .max_by_key(|it| it.name == sheet.name)
                .map_or(link.clone(), |it| it.image.clone());
        }
        kit
    }

    fn read_art(&self, path: &Path) -> SharedKit {
        let name = self.edit.content().link_to(&*self.host.storage, path);
        read_shared_kit(&self.host.files(), path, &name)
    }

    /// The level's own entries stay, and override their namesakes.
    pub(super) fn use_art(&mut self, path: &Path) {
        let shared = self.read_art(path);
        if let Some(flaw) = shared.flaw {
            return self.fail("Cannot use the art file", flaw);
        }
        self.edit.change_settings("Use an art file", |it| it.art_mut().shared = Some(shared));
    }

    /// Moves the level's sheets, skins and sprites into a file that other levels can use too.
    pub(super) fn share_art(&mut self, path: &Path, consent: Consent) {
        let art = self.edit.settings().art.clone();
        let is_own = self
            .edit
            .content()
            .art_path()
            .is_some_and(|own| self.host.storage.is_same_file(&own, path));
        if is_own && art.shared.as_ref().is_some_and(|it| it.flaw.is_none()) {
            return self
                .edit
                .publish_entries(&art.own.entries().map(|it| it.name()).collect::<Vec<_>>());
        }
        let kit = self.kit_for_file(&art.whole_kit(), path, &[]);
        if self.store(Purpose::ShareArt, Output::kit(path, &kit), consent) {
            let shared = self.read_art(path);
            self.edit.change_settings("Share the art", |settings| {
                let art = settings.art_mut();
                if shared.flaw.is_none() {
                    art.own = Kit::default();
                }
                art.shared = Some(shared);
            });
            self.edit.outbox.say(format!("Saved {}", path.display()));
        }
    }

    pub(super) fn unlink_art(&mut self) {
        let (art, content) = (&self.edit.settings().art, self.edit.content());
        let mut kit = art.whole_kit();
        // The way to an image may lead through the art file's folder, which can now go.
        for sheet in kit.sheets.iter_mut().filter(|it| !art.own.sheets.contains(it)) {
            sheet.image = content.link_to(&*self.host.storage, &content.resolve(&sheet.image));
        }
        self.edit.change_settings("Stop sharing the art", |settings| {
            let art = settings.art_mut();
            (art.own, art.shared) = (kit, None);
        });
    }

    /// What the art file holds now. One that has just gone or broken leaves what it had.
    fn art_on_disk(&self) -> Option<SharedKit> {
        let (path, old) =
            (self.edit.content().art_path()?, self.edit.settings().art.shared.as_ref()?);
        let now = read_shared_kit(&self.host.files(), &path, &old.file);
        Some(if now.flaw.is_some() { SharedKit { flaw: now.flaw, ..old.clone() } } else { now })
    }

    pub(super) fn reload_art(&mut self) {
        let mut settings = self.edit.settings().clone();
        let Some(now) = self.art_on_disk().filter(|now| Some(now) != settings.art.shared.as_ref())
        else {
            return;
        };
        match &now.flaw {
            Some(flaw) => self.edit.outbox.warn(format!("Not reloaded: {flaw}")),
            None => self.edit.outbox.say("Reloaded the art file"),
        }
        settings.art_mut().shared = Some(now);
        self.edit.retune(settings);
    }

    pub(super) fn write_restylings(&mut self) {
        for restyling in self.edit.take_restylings() {
            let path = self.edit.content().resolve(&restyling.file);
            let outcome = self.write_restyling(&path, &restyling);
            let mut settings = self.edit.settings().clone();
            let art = settings.art_mut();
            match outcome {
                Ok(()) => {
                    art.shared = self.art_on_disk();
                    self.note_shared_write(&path, settings);
                }
                Err(cause) => {
                    // The level keeps the entries that the file could not be given.
                    let changes = restyling.from.changes_to(&restyling.to).into_iter();
                    for (name, entry) in changes {
                        entry
                            .filter(|_| art.own.entry(&name).is_none())
                            .into_iter()
                            .for_each(|it| art.own.put(it));
                    }
                    art.shared.iter_mut().for_each(|it| it.kit = restyling.from.clone());
                    self.edit.keep_unsaved(settings);
                    self.reload_art();
                    self.edit.outbox.warn(format!("The change is in this level alone. {cause}"));
                }
            }
        }
    }

    /// Changes only those entries in the file as it is now, so that nobody's work is written over.
    fn write_restyling(&mut self, path: &Path, restyling: &Restyling) -> Result<(), String> {
        let source = self.host.load(path).map_err(|error| error.to_string())?;
        let theirs = source.read_kit().map_err(|error| error.to_string())?;
        // Undo may bring back a sheet that only an earlier text has.
        let earlier = self.files.shared_writes.texts_before(path, &source);
        let kits = earlier.filter_map(|text| text.read_kit().ok()).chain([theirs.clone()]);
        let known: Vec<_> = kits.flat_map(|kit| kit.sheets).collect();
        let [from, to] =
            [&restyling.from, &restyling.to].map(|it| self.kit_for_file(it, path, &known));
        let mut merged = theirs.clone();
        for (name, wanted) in from.changes_to(&to) {
            let now = theirs.entry(&name);
            if now != wanted && now != from.entry(&name) {
                return Err(changed_outside(path, name.text()));
            }
            match wanted {
                Some(entry) => merged.put(entry),
                None => drop(merged.take(&name)),
            }
        }
        // A merge would move what is renamed or brought back to the end of its list.
        let wanted = if theirs == from { to } else { merged };
        if wanted == theirs {
            return Ok(());
        }
        let undone = (self.files.shared_writes.texts_before(path, &source))
            .find_map(|earlier| Output::kit_as(path, earlier, &wanted).ok());
        let output = undone.map_or_else(|| Output::restyled(path, &source, &wanted), Ok);
        output.and_then(|it| self.write_shared(path, source, it)).map_err(|it| it.to_string())
    }
}

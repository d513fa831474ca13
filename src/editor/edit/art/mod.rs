//! Changes to sheets, skins and sprites, and which of the two kits they go to.

mod looks;
mod names;
mod resizing;

use super::{Edit, Objection};
use crate::editor::document::Destination;
use crate::editor::kit::{KitEntry, KitName};
use crate::editor::new_image::NewLook;
use crate::level::art::{Art, Kit, SharedKit, Sheet};

#[derive(Clone, Debug)]
pub enum ArtVerb {
    /// Adds an entry or replaces its namesake, with the label of the undo step.
    Put(&'static str, Box<KitEntry>),
    /// Makes a skin or a sprite from that sheet, which may be new too.
    AddLook(Box<Sheet>, NewLook),
    /// Of an entry that overrides the art file's, this leaves the file's.
    Delete(KitName),
    /// Gives that sheet the size which its image has now. Each tile stays what it was.
    Resize(String, (u32, u32)),
    Aim(Destination),
    /// Moves an entry of the level's into the art file.
    Publish(KitName),
}

/// The art file's kit, unless the file could not be read.
fn writable(shared: &mut Option<SharedKit>) -> Option<&mut Kit> {
    shared.as_mut().filter(|shared| shared.flaw.is_none()).map(|shared| &mut shared.kit)
}

fn kit_at(art: &mut Art, destination: Destination) -> &mut Kit {
    writable(&mut art.shared).filter(|_| destination == Destination::File).unwrap_or(&mut art.own)
}

/// Puts an entry in a kit, and takes its kind or its tag from whichever had that there.
fn put_in(kit: &mut Kit, entry: KitEntry) {
    let (kind, tag) = entry.claim();
    let kinds = kit.skins.iter_mut().map(|it| &mut it.kind);
    let kinds = kinds.chain(kit.sprites.iter_mut().map(|it| &mut it.kind));
    kinds.filter(|it| **it == kind).for_each(|it| *it = None);
    for rival in kit.sprites.iter_mut().filter(|it| !tag.is_empty() && it.tag == tag) {
        (rival.kind, rival.tag) = (None, String::new());
    }
    kit.put(entry);
}

/// The art file must hold the sheets that its looks are cut from, or other levels would lack them.
fn put_at(art: &mut Art, destination: Destination, entry: KitEntry) {
    let sheet = KitName::Sheet(entry.sheet().to_owned());
    if destination == Destination::File
        && art.shared_entry(&sheet).is_none()
        && let Some(sheet) = art.own.take(&sheet)
    {
        kit_at(art, destination).put(sheet);
    }
    put_in(kit_at(art, destination), entry);
}

impl Edit<'_> {
    pub(super) fn apply_to_art(&mut self, verb: ArtVerb) {
        match verb {
            ArtVerb::Put(label, entry) => self.step(label, |edit| edit.put_entry(*entry)),
            ArtVerb::AddLook(sheet, new_look) => self.add_look(*sheet, &new_look),
            ArtVerb::Delete(name) => self.step("Delete art", |edit| edit.delete_entry(&name)),
            ArtVerb::Resize(sheet, size) => {
                self.step("Take up an image's size", |edit| edit.resize_sheet(&sheet, size));
            }
            ArtVerb::Aim(destination) => self.document.aim_art(destination),
            ArtVerb::Publish(name) => self.publish_entries(&[name]),
        }
    }

    fn preview_art(&mut self, change: impl FnOnce(&mut Art)) -> Result<(), Objection> {
        self.preview_settings(|settings| change(settings.art_mut()))
    }

    /// Adds an entry or replaces its namesake, as part of the gesture under way.
    pub fn put_entry(&mut self, entry: KitEntry) -> Result<(), Objection> {
        if self.settings().art.entry(&entry.name()).as_ref() == Some(&entry) {
            return Ok(());
        }
        let destination = self.destination_of(&entry.name());
        self.preview_art(|art| put_at(art, destination, entry))
    }

    pub fn publish_entries(&mut self, names: &[KitName]) {
        self.change_settings("Publish art", |settings| {
            let art = settings.art_mut();
            for name in names {
                if let Some(entry) = art.own.take(name) {
                    put_at(art, Destination::File, entry);
                }
            }
        });
    }
}

//! Renaming and deleting entries. Whatever names them follows.

use super::kit_at;
use crate::editor::document::Destination;
use crate::editor::edit::{Edit, Objection};
use crate::editor::kit::KitName;
use crate::editor::outbox::Request;
use crate::level::art::{Art, Kit};
use crate::level::field::{Field, Value};

/// Every place where a kit spells the name of a sheet, or else of a look.
fn spellings<'a>(kit: &'a mut Kit, name: &KitName) -> Vec<&'a mut String> {
    let skins = kit.skins.iter_mut().map(|it| (&mut it.name, &mut it.sheet));
    let looks = skins.chain(kit.sprites.iter_mut().map(|it| (&mut it.name, &mut it.sheet)));
    match name {
        KitName::Look(_) => looks.map(|(name, _)| name).collect(),
        KitName::Sheet(_) => {
            let sheets = kit.sheets.iter_mut().map(|it| &mut it.name);
            looks.map(|(_, sheet)| sheet).chain(sheets).collect()
        }
    }
}

fn rename_in(art: &mut Art, old: &KitName, new: &str) {
    let is_shared = art.shared_entry(old).is_some();
    let mut names = spellings(&mut art.own, old);
    let shared = art.shared.iter_mut().filter(|_| is_shared);
    names.extend(shared.flat_map(|shared| spellings(&mut shared.kit, old)));
    if matches!(old, KitName::Sheet(_)) {
        names.extend(art.layers.iter_mut().flat_map(|layer| &mut layer.sheets));
    }
    names.into_iter().filter(|name| *name == old.text()).for_each(|name| new.clone_into(name));
}

fn remove_sheet(kit: &mut Kit, sheet: &str) {
    kit.sheets.retain(|it| it.name != sheet);
    kit.skins.retain(|it| it.sheet != sheet);
    kit.sprites.retain(|it| it.sheet != sheet);
}

impl Edit<'_> {
    /// An entry of the art file cannot go, or change its name, in one level alone.
    fn require_say_over(&self, name: &KitName) -> Result<(), Objection> {
        let art = &self.settings().art;
        match art.shared.as_ref().filter(|_| art.shared_entry(name).is_some()) {
            Some(shared) if self.art_destination() == Destination::Level => Err(format!(
                "`{}` belongs to {}. Let edits go to that file first",
                name.text(),
                shared.file
            )),
            _ => Ok(()),
        }
    }

    /// Other levels are not open, so what they have painted with a shared sheet cannot follow it.
    pub(super) fn warn_of_other_levels(&mut self, name: &KitName, fate: &str) {
        if matches!(name, KitName::Sheet(_)) && self.settings().art.shared_entry(name).is_some() {
            let sheet = name.text();
            self.outbox.warn(format!("Tiles that other levels have painted with `{sheet}` {fate}"));
        }
    }

    /// Gives each object whose `look` is among `old` another.
    fn redress(&mut self, old: impl Fn(&str) -> bool, new: &str) -> Result<(), Objection> {
        let wearers =
            self.world().entries().filter(|(_, it)| old(&it.appearance_or_default().look));
        let changed = wearers.map(|(key, object)| {
            let mut object = object.clone();
            Field::Look.set(&mut object, Value::Text(new.to_owned()));
            (key, Some(object))
        });
        self.put(changed.collect::<Vec<_>>())
    }

    pub fn rename_entry(&mut self, old: &KitName, new: &str) -> Result<(), Objection> {
        if old.text() == new {
            return Ok(());
        }
        self.require_say_over(old)?;
        if new.is_empty() {
            return Err("A name cannot be empty".into());
        }
        if self.settings().art.entry(&old.with_text(new)).is_some() {
            return Err(format!("The name `{new}` is taken"));
        }
        self.warn_of_other_levels(old, "lose their sheet");
        self.preview_art(|art| rename_in(art, old, new))?;
        if let KitName::Look(old) = old {
            self.redress(|look| look == old, new)?;
        }
        self.outbox.request(Request::ShowArt(old.with_text(new)));
        Ok(())
    }

    /// The skins and sprites of a sheet go with it. Painted tiles never do.
    pub(super) fn delete_entry(&mut self, name: &KitName) -> Result<(), Objection> {
        let before = self.settings().art.clone();
        let is_own = before.own.entry(name).is_some();
        if is_own && before.shared_entry(name).is_some() {
            return self.preview_art(|art| drop(art.own.take(name)));
        }
        self.require_say_over(name)?;
        let home = if is_own { Destination::Level } else { Destination::File };
        match name {
            KitName::Look(_) => self.preview_art(|art| drop(kit_at(art, home).take(name)))?,
            KitName::Sheet(sheet) => {
                if let Some(layer) = before.layers.iter().find(|it| it.sheets.contains(sheet)) {
                    return Err(format!("The layer `{}` is painted with `{sheet}`", layer.name));
                }
                self.warn_of_other_levels(name, "lose their sheet");
                self.preview_art(|art| {
                    remove_sheet(kit_at(art, home), sheet);
                    remove_sheet(&mut art.own, sheet);
                })?;
            }
        }
        let changes = before.whole_kit().changes_to(&self.settings().art.whole_kit());
        let is_gone = |look: &str| {
            let mut gone = changes.iter().filter(|(_, now)| now.is_none());
            gone.any(|(name, _)| matches!(name, KitName::Look(name) if name == look))
        };
        self.redress(is_gone, "")
    }
}

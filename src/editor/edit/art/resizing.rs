//! A sheet takes up its image's new size, and what is painted with it keeps its looks.

use super::writable;
use crate::editor::document::Destination;
use crate::editor::edit::{Edit, Objection};
use crate::editor::kit::{KitEntry, KitName};
use crate::level::art::{Art, Renumbering, Sheet};

/// `None` if a tile that is in use has no place any more.
fn resized(art: &Art, old: &Sheet, size: (u32, u32), destination: Destination) -> Option<Art> {
    let (mut art, mut new) = (art.clone(), Sheet { size, ..old.clone() });
    let renumbering = Renumbering::new(old, new.columns());
    renumbering.animations(&mut new)?;
    let Some(file) = writable(&mut art.shared).filter(|_| destination == Destination::File) else {
        return art.with_sheet(new);
    };
    renumbering.looks(file)?;
    file.put(KitEntry::Sheet(new));
    renumbering.own_art(&mut art)?;
    Some(art)
}

impl Edit<'_> {
    pub fn resize_sheet(&mut self, name: &str, size: (u32, u32)) -> Result<(), Objection> {
        let Some(old) = self.settings().art.sheet(name).filter(|it| it.size != size) else {
            return Ok(());
        };
        let destination = self.destination_of(&KitName::Sheet(name.to_owned()));
        let art = resized(&self.settings().art, old, size, destination)
            .ok_or_else(|| format!("`{name}` has tiles in use that an image of this size lacks"))?;
        let is_renumbered = art.sheet(name).is_some_and(|new| new.columns() != old.columns());
        if is_renumbered && destination == Destination::File {
            self.warn_of_other_levels(&KitName::Sheet(name.to_owned()), "will shift");
        }
        self.preview_art(|it| *it = art)
    }
}

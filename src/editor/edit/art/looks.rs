//! New skins and sprites.

use super::ArtVerb;
use crate::editor::edit::Edit;
use crate::editor::kit::{KitEntry, KitName};
use crate::editor::new_image::{LookSort, LookTarget, NewLook, filling_layout};
use crate::editor::outbox::Request;
use crate::level::Kind;
use crate::level::art::{Sheet, Skin, Sprite};
use crate::level::field::{Field, Value};

/// A sheet of one row, with no more tiles than this, is taken for the frames of a walk.
const LONGEST_WALK: u32 = 16;

fn look(name: String, sheet: &Sheet, &NewLook { cut, at, audience }: &NewLook) -> KitEntry {
    let kind = audience.kind();
    match cut {
        LookSort::Skin(layout) => KitEntry::Skin(Skin {
            name,
            kind,
            sheet: sheet.name.clone(),
            layout,
            at,
            ..Skin::default()
        }),
        LookSort::Sprite => {
            let is_a_walk = matches!(kind, Some(Kind::Player | Kind::Enemy))
                && sheet.rows() == 1
                && (2..=LONGEST_WALK).contains(&sheet.columns());
            let run = if is_a_walk { (0..sheet.columns()).collect() } else { Vec::new() };
            KitEntry::Sprite(Sprite { kind, run, ..Sprite::new(&name, &sheet.name, at) })
        }
    }
}

impl ArtVerb {
    /// Cuts a look from the sheet with the most tiles. A skin takes the layout that fills that.
    pub fn new_look(sheets: &[Sheet], cut: LookSort, audience: LookTarget) -> Option<Self> {
        let sheet = sheets.iter().max_by_key(|it| it.count())?;
        let cut =
            filling_layout(sheet).filter(|_| cut != LookSort::Sprite).map_or(cut, LookSort::Skin);
        Some(Self::AddLook(sheet.clone().into(), NewLook { cut, at: 0, audience }))
    }
}

impl Edit<'_> {
    pub(super) fn add_look(&mut self, sheet: Sheet, new_look: &NewLook) {
        let wish = match (new_look.audience, self.selection().single()) {
            (LookTarget::Kind(kind), _) => kind.name().to_lowercase(),
            (LookTarget::Selection, Some(key)) => self.world().at(key).id.to_string(),
            _ => sheet.name.clone(),
        };
        let name = self.settings().art.free_name(&KitName::Look(wish));
        let look = look(name.clone(), &sheet, new_look);
        let label = if new_look.cut == LookSort::Sprite { "Add a sprite" } else { "Add a skin" };
        self.step(label, |edit| {
            edit.put_entry(KitEntry::Sheet(sheet))?;
            edit.put_entry(look)?;
            if new_look.audience == LookTarget::Selection {
                edit.change_selected(|object| Field::Look.set(object, Value::Text(name.clone())))?;
            }
            edit.outbox.request(Request::ShowArt(KitName::Look(name)));
            Ok(())
        });
    }
}

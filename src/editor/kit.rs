//! The sheets, skins and sprites of a kit, handled alike.

use crate::level::Kind;
use crate::level::art::{Art, Kit, Sheet, Skin, Sprite};

/// Skins and sprites take their names from one stock, and sheets from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum KitName {
    Sheet(String),
    Look(String),
}

impl KitName {
    pub fn text(&self) -> &str {
        let (Self::Sheet(name) | Self::Look(name)) = self;
        name
    }

    pub(super) fn with_text(&self, text: &str) -> Self {
        match self {
            Self::Sheet(_) => Self::Sheet(text.to_owned()),
            Self::Look(_) => Self::Look(text.to_owned()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum KitEntry {
    Sheet(Sheet),
    Skin(Skin),
    Sprite(Sprite),
}

impl KitEntry {
    pub fn name(&self) -> KitName {
        match self {
            Self::Sheet(it) => KitName::Sheet(it.name.clone()),
            Self::Skin(Skin { name, .. }) | Self::Sprite(Sprite { name, .. }) => {
                KitName::Look(name.clone())
            }
        }
    }

    /// The name of the sheet that it is, or is cut from.
    pub fn sheet(&self) -> &str {
        match self {
            Self::Sheet(Sheet { name: sheet, .. })
            | Self::Skin(Skin { sheet, .. })
            | Self::Sprite(Sprite { sheet, .. }) => sheet,
        }
    }

    pub fn sheet_mut(&mut self) -> &mut String {
        match self {
            Self::Sheet(Sheet { name: sheet, .. })
            | Self::Skin(Skin { sheet, .. })
            | Self::Sprite(Sprite { sheet, .. }) => sheet,
        }
    }

    /// The kind or else the tag whose objects wear it unasked.
    pub fn claim(&self) -> (Option<Kind>, &str) {
        match self {
            Self::Sheet(_) => (None, ""),
            Self::Skin(skin) => (skin.kind, ""),
            Self::Sprite(sprite) => (sprite.kind.filter(|_| sprite.tag.is_empty()), &sprite.tag),
        }
    }
}

fn place_in<T>(list: &mut Vec<T>, item: T, name_of: fn(&T) -> &str) {
    match list.iter().position(|it| name_of(it) == name_of(&item)) {
        Some(at) => list[at] = item,
        None => list.push(item),
    }
}

impl Kit {
    pub(crate) fn entries(&self) -> impl Iterator<Item = KitEntry> {
        let skins = self.skins.iter().cloned().map(KitEntry::Skin);
        let sprites = self.sprites.iter().cloned().map(KitEntry::Sprite);
        self.sheets.iter().cloned().map(KitEntry::Sheet).chain(skins).chain(sprites)
    }

    pub(crate) fn entry(&self, name: &KitName) -> Option<KitEntry> {
        match name {
            KitName::Sheet(name) => {
                self.sheets.iter().find(|it| it.name == *name).cloned().map(KitEntry::Sheet)
            }
            KitName::Look(name) => {
                let skin = self.skins.iter().find(|it| it.name == *name).cloned();
                let sprite = || self.sprites.iter().find(|it| it.name == *name).cloned();
                skin.map(KitEntry::Skin).or_else(|| sprite().map(KitEntry::Sprite))
            }
        }
    }

    /// Adds an entry, or puts it in the place of its namesake.
    pub(super) fn put(&mut self, entry: KitEntry) {
        match entry {
            KitEntry::Sheet(sheet) => place_in(&mut self.sheets, sheet, |it| &it.name),
            KitEntry::Skin(skin) => {
                self.sprites.retain(|it| it.name != skin.name);
                place_in(&mut self.skins, skin, |it| &it.name);
            }
            KitEntry::Sprite(sprite) => {
                self.skins.retain(|it| it.name != sprite.name);
                place_in(&mut self.sprites, sprite, |it| &it.name);
            }
        }
    }

    pub(super) fn take(&mut self, name: &KitName) -> Option<KitEntry> {
        let entry = self.entry(name);
        match name {
            KitName::Sheet(name) => self.sheets.retain(|it| it.name != *name),
            KitName::Look(name) => {
                self.skins.retain(|it| it.name != *name);
                self.sprites.retain(|it| it.name != *name);
            }
        }
        entry
    }

    /// Each name whose entry differs in `other`, with what that has for it.
    pub(super) fn changes_to(&self, other: &Self) -> Vec<(KitName, Option<KitEntry>)> {
        let names = self.entries().map(|it| it.name());
        let removed = names.filter(|name| other.entry(name).is_none()).map(|name| (name, None));
        let changed = other.entries().filter(|it| self.entry(&it.name()).as_ref() != Some(it));
        removed.chain(changed.map(|it| (it.name(), Some(it)))).collect()
    }
}

impl Art {
    /// The entry that is in force under a name.
    pub(crate) fn entry(&self, name: &KitName) -> Option<KitEntry> {
        self.kits().rev().find_map(|kit| kit.entry(name))
    }

    /// What the art file has under a name, whether or not the level overrides it.
    pub(crate) fn shared_entry(&self, name: &KitName) -> Option<KitEntry> {
        self.shared.as_ref()?.kit.entry(name)
    }

    /// Every entry that is in force.
    pub(crate) fn whole_kit(&self) -> Kit {
        self.kits().fold(Kit::default(), Kit::overlaid)
    }

    /// The wish itself, or the first with a number after it that is not taken.
    pub(super) fn free_name(&self, wish: &KitName) -> String {
        let numbered = (2..).map(|number| wish.with_text(&format!("{}-{number}", wish.text())));
        let free =
            std::iter::once(wish.clone()).chain(numbered).find(|it| self.entry(it).is_none());
        free.as_ref().unwrap_or(wish).text().to_owned()
    }
}
